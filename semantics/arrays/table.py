"""Looking up the array of a node. This is where evaluation tells the kinds of node apart."""

from collections import ChainMap
from collections.abc import Hashable, Iterable, Mapping, MutableMapping
from copy import copy
from typing import Any, Self

from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Box
from wirework.semantics.backends.libraries import Array
from wirework.semantics.backends.validation import to_array
from wirework.semantics.dimensions import Dimensions
from wirework.support.errors import WireworkError, require_instance, truncate_text
from wirework.support.spelling import reject_misspellings, select_checked_names

from .factored import Factor, Factored, list_dense_arrays
from .random_arrays import RandomArrays
from .symbols import Symbols, collect_symbols

# Generates the array of a box that was given none.
type ArraySource = RandomArrays | Symbols


class ArrayTable:
    """The `arrays` that a model was given, by box or by name, and the `source` of any others."""

    def __init__(
        self, dimensions: Dimensions, arrays: Mapping[Any, object], source: ArraySource | None
    ) -> None:
        require_instance(arrays, Mapping, "arrays are a dict, by box or by name")
        self.dimensions, self.source = dimensions, source
        self.arrays: dict[Box | str, Array] = {
            key: _validate_entry(key, value) for key, value in arrays.items()
        }
        self._by_key: MutableMapping[Hashable, Array] = {
            key if isinstance(key, str) else key.key: array for key, array in self.arrays.items()
        }
        self.has_factors = any(isinstance(array, Factored) for array in self.arrays.values())
        # With no source, a misspelt name is reported as a missing array.
        self.checked_names = select_checked_names(self.arrays) if source else []
        if isinstance(source, Symbols):
            source.reserve_names(map(str, collect_symbols(self.list_dense_arrays())))

    def find_array(self, node: Node) -> Array | Factored | None:
        """The array of an edge of the collapsed encoding, before any conversion.

        For a box, it is what was given for the box or for its dagger, or None if nothing was. A
        kind of node with a fixed tensor returns that here, as a numpy array of the shape
        `self.dimensions.get_shape(node)`. It is converted to the model's number type.
        """
        match node:
            case Box():
                return self._find_box_array(node)
            case _:
                raise WireworkError(
                    f"a model cannot evaluate {node}: "
                    f"no array is defined for a node of the kind {type(node).__name__}"
                )

    def _find_box_array(self, box: Box) -> Array | Factored | None:
        if type(box) is Factor:
            return self.get_factors(box)[box.index]
        if box.is_dagger:
            box = box.dagger()
        array = self._by_key.get(box.key)
        if array is None:
            array = self._by_key.get(box.name)
        if array is not None:
            self.dimensions.require_shape(box, array.shape)
        return array

    def get_factors(self, factor: Factor) -> list[Array]:
        """All the factors of the word that `factor` is a part of."""
        factored = self._find_box_array(factor.word)
        assert isinstance(factored, Factored)
        return factored.factors

    def has_array(self, box: Box) -> bool:
        """Whether an array was given for a box, by the box or by its name."""
        return box.key in self._by_key or box.name in self._by_key

    def list_dense_arrays(self) -> list[Array]:
        return list_dense_arrays(self.arrays.values())

    def check_names(self, box_names: Iterable[str]) -> None:
        """Raise if the name of a given array is a misspelling of one of `box_names`."""
        if self.checked_names:
            reject_misspellings(self.checked_names, box_names, "the array name")

    def override_arrays(self, arrays: Mapping[Box, Array]) -> Self:
        """A table that looks in `arrays` first. They are not validated, and no name is checked."""
        clone = copy(self)
        clone._by_key = ChainMap({box.key: array for box, array in arrays.items()}, self._by_key)
        clone.checked_names = []
        return clone


def _validate_entry(key: object, value: object) -> Array | Factored:
    if not isinstance(key, str):
        if not isinstance(key, Box):
            raise WireworkError(f"arrays are keyed by a box or its name; got {truncate_text(key)}")
        if key.is_dagger:
            raise WireworkError(f"give the array for {key.name}; that for {key} follows from it")
    try:
        return value if isinstance(value, Factored) else to_array(value)
    except WireworkError as error:
        raise WireworkError(f"the array for {key}: {error}") from None
