"""Searches for a proof that two diagrams are equal."""
