"""Saved files: the container, and a JSON encoding for each kind of value."""
