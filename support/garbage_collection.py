"""Pausing the cycle collector while a large graph is built.

Graphs hold no reference cycles, so it frees nothing; but it traces every live object repeatedly as
they grow, which can cost more than the work itself.
"""

import gc
from collections.abc import Callable
from functools import wraps


def pause_gc[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """A decorator that disables the collector for the duration of each call."""

    @wraps(function)
    def call_without_gc(*arguments: P.args, **options: P.kwargs) -> R:
        if not gc.isenabled():
            return function(*arguments, **options)
        gc.disable()
        try:
            return function(*arguments, **options)
        finally:
            gc.enable()

    return call_without_gc
