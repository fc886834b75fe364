"""The error for a missing library of the `learn` extra."""

from importlib import import_module

from wirework.support.errors import WireworkError


def require_package(name: str) -> None:
    """Import the package `name`. Call this before the first use of a lazy import from it."""
    try:
        import_module(name)
    except ImportError:
        raise WireworkError(f"this needs {name}: install wirework's `learn` extra") from None
