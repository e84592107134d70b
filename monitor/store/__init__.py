"""The SQLite database: its schema and all of the SQL."""
