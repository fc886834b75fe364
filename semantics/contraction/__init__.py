"""Tensor contraction: from a network to an order, from an order to a plan, and its execution."""
