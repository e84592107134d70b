"""`monitor serve`: pages for a phone, JSON and Atom. Start reading at app.py."""

from monitor.ui.startup import skip_numpy

skip_numpy()
