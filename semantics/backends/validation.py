"""Validating what a user passes as an array."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from wirework.support.errors import WireworkError, truncate_text

from .backend import FLOAT64_INTEGER_BITS
from .libraries import Array, Library, get_kind, get_library, to_numpy
from .selection import select_backend

# numpy allows 64 axes, and a batch takes one of them.
MAX_AXIS_COUNT = 63


def to_array(value: object) -> Array:
    """`value` as an array. One that is an array already is not copied.

    A nested list that contains torch or JAX arrays is stacked by that library, with its gradients.
    """
    if type(value) is np.ndarray and value.dtype.kind in "biufc":
        return value
    if get_library(value) is not Library.NUMPY:
        return value
    if np.ma.is_masked(value):
        raise WireworkError("it has masked entries; replace them, as in array.filled(0)")
    if isinstance(value, list | tuple) and (tensors := _find_tensors(value)):
        return _stack_nested(value, tensors)
    array = _create_numpy_array(value)
    if get_kind(array.dtype) not in "biufcO":
        raise WireworkError(f"its entries are not numbers but {array.dtype}")
    if array.dtype != object:
        return to_numpy(array)
    if array.ndim and (tensors := _find_tensors(array.tolist())):
        return _stack_nested(array.tolist(), tensors)
    for entry in array.ravel():
        if not hasattr(entry, "conjugate") or getattr(entry, "shape", ()) != ():
            raise WireworkError(f"the entry {truncate_text(repr(entry))} is not a number")
    return array


def _create_numpy_array(value: object) -> np.ndarray:
    """`np.asarray(value)`, or an array of objects where that would round a list's integers."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise WireworkError("its rows differ in length") from None
    limit = 2**FLOAT64_INTEGER_BITS
    if isinstance(value, list | tuple) and array.dtype == float and (abs(array) >= limit).any():
        objects = np.array(value, object)
        entries: list[object] = objects.ravel().tolist()
        if any(isinstance(x, int | np.integer) and abs(int(x)) >= limit for x in entries):
            return objects
    return array


def _find_tensors(items: Sequence[object]) -> list[Array]:
    """The torch and JAX arrays in a nested list."""
    tensors: list[Array] = []
    for _ in range(MAX_AXIS_COUNT):
        types = set(map(type, items))
        if types <= {int, float}:
            break
        if not types <= {list, tuple}:
            tensors += [item for item in items if get_library(item) is not Library.NUMPY]
        items = list(chain.from_iterable(item for item in items if isinstance(item, list | tuple)))
    return tensors


def _stack_nested(nested_list: object, tensors: list[Array]) -> Array:
    """Stack a nested list. Its plain numbers take the dtype of its `tensors`."""
    xp = select_backend(tensors).xp

    def stack_item(item: object) -> Array:
        if not isinstance(item, list | tuple):
            return item
        parts = [stack_item(part) for part in item]
        if plain_parts := [part for part in parts if get_library(part) is Library.NUMPY]:
            is_complex = any(map(np.iscomplexobj, plain_parts))
            backend = select_backend(tensors + [np.zeros((), np.complex64)] * is_complex)
            parts = [backend.convert(to_array(part)) for part in parts]
        if len({part.shape for part in parts}) != 1:
            raise WireworkError("its rows differ in length")
        return xp.stack(parts)

    return stack_item(nested_list)
