"""Formulas of higher-order logic: their reduction, their syntax, and their truth in a model."""
