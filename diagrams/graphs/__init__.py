"""The immutable graph types, and the operations on them that need no particular kind of node."""
