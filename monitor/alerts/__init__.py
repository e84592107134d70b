"""The rules that decide what deserves attention."""
