"""The output formats. Each module writes a scene, or a deduction, in one of them."""
