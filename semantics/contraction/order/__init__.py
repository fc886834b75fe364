"""Strategies for choosing a contraction order. Each is a function from a network to a path."""
