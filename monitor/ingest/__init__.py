"""Turning feeds and files into items."""
