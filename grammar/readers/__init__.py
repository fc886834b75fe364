"""Readers for the output of CCG parsers and supertaggers."""
