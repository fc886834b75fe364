"""Comparing the values of two sides: exactly, as polynomials, or within a tolerance."""
