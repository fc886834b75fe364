"""Reading untrusted JSON values. `load` reports these errors as a malformed file."""

from collections.abc import Sequence
from typing import Any

type Json = Any


def require_type(value: Json, expected_type: type) -> Any:
    if type(value) is not expected_type:
        raise TypeError(f"expected {expected_type.__name__}, found {type(value).__name__}")
    return value


def get_entry(table: Sequence[Any], index: Json) -> Any:
    """An entry of a table, at an index that a file gives."""
    if not 0 <= require_type(index, int) < len(table):
        raise IndexError(f"there is no entry {index}")
    return table[index]
