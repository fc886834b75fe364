"""Array types: one interface to numpy, torch and JAX arrays, and to exact entries."""
