"""`monitor serve`: pages for a phone, JSON and Atom. Start reading at app.py."""
