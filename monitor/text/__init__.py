"""Turning an item's text into weighted terms."""
