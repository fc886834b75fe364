"""The arrays that are fixed in a check: exact numbers where possible, and float64 otherwise."""

from collections.abc import Iterable
from typing import Any, cast

import numpy as np

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.hypergraph import Hypergraph
from wirework.diagrams.graphs.node import NodeKey
from wirework.diagrams.nodes import Box
from wirework.diagrams.types import Formula
from wirework.semantics import Model
from wirework.semantics.backends.backend import ExactBackend
from wirework.semantics.backends.libraries import to_numpy
from wirework.support.errors import WireworkError
from wirework.support.files import add_error_context

from .zeros import is_expression

# A larger array of integer-valued floats is not worth the cost of exact arithmetic.
_MAX_EXACT_FLOAT_COUNT = 10_000


def read_array(model: Model, box: Box, are_integer_floats_exact: bool) -> np.ndarray:
    """The array that `model` has for `box`: of exact objects, unless it has inexact entries."""
    original = model.find_array(box)
    keeps_dtype = model.dtype is None and hasattr(original, "dtype")
    array = to_numpy(original if keeps_dtype else model.get_array(box))
    if array.dtype == object and any(map(_is_inexact, array.ravel())):
        array = to_double_precision(box, array)
    if are_integer_floats_exact and _is_integer_valued(array):
        array = array.astype(np.int64)
    if is_float_array(array):
        return array
    with add_error_context(f"the array for {box}"):
        return np.asarray(ExactBackend().convert(array))


def collect_constants(sides: Iterable[Hypergraph[Formula]]) -> dict[NodeKey, Diagram]:
    """The edges of collapsed `sides` that are not boxes. No model changes their arrays."""
    edges = (node for side in sides for node in side.nodes if not isinstance(node, Box))
    return {node.key: cast(Diagram, node) for node in edges}


def is_float_array(array: np.ndarray) -> bool:
    return array.dtype.kind in "fc"


def has_expressions(array: np.ndarray) -> bool:
    return any(map(is_expression, array.ravel()))


def to_double_precision(box: Box, array: np.ndarray) -> np.ndarray:
    """`array` as float64, or as complex128 if an entry has an imaginary part."""
    try:
        values = array.astype(complex)
    except TypeError, OverflowError:
        raise WireworkError(
            f"the model mixes floats with symbols or huge integers in the array for {box}; "
            "use fractions for the floats, or substitute numbers for the symbols"
        ) from None
    return values if values.imag.any() else values.real


def _is_inexact(entry: Any) -> bool:
    if is_expression(entry):
        return any(atom.is_Float for atom in entry.atoms())
    return isinstance(entry, float | complex | np.inexact)


def _is_integer_valued(array: np.ndarray) -> bool:
    """Whether `array` is a small array of real floats, each an integer within the mantissa."""
    if array.dtype.kind != "f" or array.size > _MAX_EXACT_FLOAT_COUNT:
        return False
    max_exact_integer = 2.0 ** min(52, np.finfo(array.dtype).nmant)
    return bool((np.abs(array) < max_exact_integer).all() and (array == array.round()).all())
