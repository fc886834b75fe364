"""The `wirework` command. Heavy libraries are imported lazily, so that `--help` is fast."""

from .app import main

__all__ = ["main"]
