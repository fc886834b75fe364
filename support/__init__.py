"""Utilities that know nothing of diagrams: errors, files, parsing, TeX and control flow."""
