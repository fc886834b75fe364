"""Conversion from DisCoPy and lambeq, and to DisCoPy."""
