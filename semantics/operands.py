"""The operands of a contraction: each edge's array, in the model's number type."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

import numpy as np

from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Box
from wirework.diagrams.types import flatten_wires
from wirework.support.errors import WireworkError, format_suggestions
from wirework.support.files import add_error_context

from .arrays.factored import Factored
from .arrays.random_arrays import RandomArrays
from .arrays.table import ArrayTable
from .backends.backend import FLOAT64_INTEGER_BITS
from .backends.bounds import EntryBound, bound_entries
from .backends.conversions import ConversionCache
from .backends.libraries import Array, Library, to_numpy
from .cost import MemoryLimit
from .number_type import NumberType


class Operands:
    """Converts, generates and caches arrays. A change in place to a given array is still seen."""

    def __init__(self, table: ArrayTable, number_type: NumberType, limit: MemoryLimit) -> None:
        self.table, self.number_type, self._limit = table, number_type, limit
        self._backend = number_type.backend
        self._conversions = ConversionCache(self._backend)
        # The arrays that cannot go stale: generated, fixed, or given and used as they are.
        self._arrays: dict[Hashable, Array] = {}
        self._is_copied: dict[Hashable, bool] = {}

    def get_arrays(self, edges: Sequence[Node]) -> list[Array]:
        """The array of each edge. A dagger may be a copy, so equal edges share one."""
        arrays = []
        uncached: dict[Hashable, Array] = {}
        for edge in edges:
            array = self._arrays.get(edge.key)
            if array is None and (array := uncached.get(edge.key)) is None:
                array = uncached[edge.key] = self._load_array(edge)
            arrays.append(array)
        return arrays

    def get_array(self, node: Node) -> Array:
        """The array of an edge that is not factored."""
        array = self._arrays.get(node.key)
        return self._load_array(node) if array is None else array

    def _load_array(self, node: Node) -> Array:
        original = array = self.table.find_array(node)
        if not isinstance(node, Box):
            return self._store_array(node, self._convert_fixed_array(node, original))
        if node.is_dagger:
            return self._compute_dagger(node)
        if original is None:
            return self._store_array(node, self._generate_array(node))
        if self.number_type.has_converted_arrays:
            array = _convert_array(node, partial(self._conversions.convert, node.key), original)
        if array is original:
            self._arrays[node.key] = array
        return array

    def _compute_dagger(self, box: Box) -> Array:
        """Not cached, so that it follows the changes that training makes to the array."""
        array = self.get_array(box.dagger())
        if isinstance(array, np.ndarray) and array.dtype.kind == "c":
            shape = self.table.dimensions.get_shape(box)
            self._limit.require_shape(f"the conjugate array for {box}", shape)
        return self._backend.apply_dagger(array[None], len(flatten_wires(box.outs)))[0, ...]

    def _store_array(self, node: Node, array: Array) -> Array:
        # A torch or JAX array belongs to the gradient context that it was created in.
        if self._backend.library is Library.NUMPY:
            self._arrays[node.key] = array
        return array

    def _convert_fixed_array(self, node: Node, fixed_array: Array) -> Array:
        array = _normalize_fixed_array(fixed_array)
        self.table.dimensions.require_shape(node, array.shape)
        return _convert_array(node, self.number_type.convert_fixed_array, array)

    def _generate_array(self, box: Box) -> Array:
        shape = self.table.dimensions.get_shape(box)
        if self.table.source is None:
            suggestions = format_suggestions(box.name, map(str, self.table.arrays))
            raise WireworkError(
                f"the model has no array for {box.name!r}{suggestions}; give one of shape {shape}"
            )
        self._limit.require_shape(f"the array for {box}", shape)
        array = self.table.source.generate_array(box, shape)
        if self._backend.kind == "b":
            array = np.asarray(array > 0)
        return _convert_array(box, self._backend.convert, array)

    def is_copied(self, node: Node) -> bool:
        """Whether a product may have to copy the edge's array, for its layout or its dtype."""
        is_copied = self._is_copied.get(node.key)
        if is_copied is None:
            array = self.table.find_array(node)
            is_dense = array is not None and not isinstance(array, Factored)
            is_copied = self._is_copied[node.key] = is_dense and self.number_type.is_copied(array)
        return is_copied

    def _find_values(self, node: Node) -> Array | None:
        array = self.table.find_array(node)
        return array if isinstance(node, Box) else _normalize_fixed_array(array)

    def is_integer(self, node: Node) -> bool:
        """Whether the edge's array is given or fixed, and has integer entries."""
        array = self._find_values(node)
        return array is not None and self.number_type.is_integer(array)

    def bound_entries(self, node: Node) -> EntryBound:
        """The bound for an edge that `is_integer`, or for any edge of an exact model."""
        node = node.undaggered if isinstance(node, Box) else node
        array, source = self._find_values(node), self.table.source
        if array is None and isinstance(source, RandomArrays):
            return bound_entries(self.get_array(node))
        if array is None:
            return EntryBound(0, is_symbolic=source is not None)
        with add_error_context(f"the array for {node}"):
            if self.number_type.is_exact:
                return self._conversions.get_bound(node.key, array)
            return bound_entries(to_numpy(array))


def _convert_array(node: Node, convert: Callable[[Array], Array], array: Array) -> Array:
    """`convert(array)`. The node's name is formatted only if there is an error."""
    try:
        return convert(array)
    except WireworkError as error:
        raise WireworkError(f"the array for {node}: {error}") from None


def _normalize_fixed_array(array: Array) -> np.ndarray:
    """A fixed tensor in C order, and in integers if its entries are, so that they stay exact."""
    result = np.array(array, order="C")
    if result.dtype.kind in "fc" and (abs(result) < 2**FLOAT64_INTEGER_BITS).all():
        integers = result.real.astype(int)
        return integers if np.array_equal(integers, result) else result
    return result
