"""Batch clustering into broad themes."""
