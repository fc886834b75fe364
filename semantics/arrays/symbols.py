"""sympy symbols: generating them for boxes, and resolving the ones that a user names."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
lazy import sympy

from wirework.diagrams.nodes import Box
from wirework.diagrams.types import flatten_wires
from wirework.semantics.backends.libraries import Array
from wirework.semantics.contraction.network import Shape
from wirework.support.errors import WireworkError, format_suggestions

# A sympy object, which has no static type, or a symbol's name.
type Expression = Any


class _Pattern(NamedTuple):
    """The names made of `root`, the fixed `indices`, and more indices up to `index_count`."""

    root: str
    indices: list[str]
    index_count: int

    def overlaps_with(self, other: _Pattern) -> bool:
        is_same_prefix = all(a == b for a, b in zip(self.indices, other.indices))
        return self.index_count == other.index_count and is_same_prefix


def _parse_pattern(stem: str, axis_count: int = 0) -> _Pattern:
    root = re.sub(r"(_\d+)+$", "", stem)
    indices = stem[len(root) :].split("_")[1:]
    return _Pattern(root, indices, len(indices) + axis_count)


class Symbols:
    """A symbol for each entry of a box: its stem and the entry's indices, as in `f_0_1`.

    The stem is the box's name, primed until no other box and no given array has those symbols.
    It depends on the order of evaluation, so `stems` is saved and sent to workers.
    """

    def __init__(self) -> None:
        self.stems: dict[Box, str] = {}
        # By root. The owner is None for a symbol of a given array.
        self._owners: dict[str, list[tuple[_Pattern, Box | None]]] = defaultdict(list)

    def generate_array(self, box: Box, shape: Shape) -> np.ndarray:
        stem = self.assign_stem(box)
        names = ("_".join([stem, *map(str, index)]) for index in np.ndindex(shape))
        return np.array(list(map(sympy.Symbol, names)), object).reshape(shape)

    def assign_stem(self, box: Box) -> str:
        if box not in self.stems:
            stem, axis_count = box.name, len(flatten_wires(box.ins + box.outs))
            while self._find_owners(_parse_pattern(stem, axis_count)):
                stem += "'"
            self.restore_stems({box: stem})
        return self.stems[box]

    def restore_stems(self, stems: Mapping[Box, str]) -> None:
        for box, stem in stems.items():
            if box not in self.stems:
                pattern = _parse_pattern(stem, len(flatten_wires(box.ins + box.outs)))
                self.stems[box] = stem
                self._owners[pattern.root].append((pattern, box))

    def reserve_names(self, names: Iterable[str]) -> None:
        for pattern in map(_parse_pattern, names):
            if not self._find_owners(pattern):
                self._owners[pattern.root].append((pattern, None))

    def find_boxes(self, names: Iterable[str]) -> list[Box]:
        """The boxes that have a symbol with one of these names."""
        owners = (owner for name in names for owner in self._find_owners(_parse_pattern(name)))
        return [owner for owner in owners if owner is not None]

    def _find_owners(self, pattern: _Pattern) -> list[Box | None]:
        return [box for other, box in self._owners[pattern.root] if pattern.overlaps_with(other)]


def collect_symbols(arrays: Iterable[Array]) -> set[Expression]:
    entries = (entry for array in arrays if array.dtype == object for entry in array.ravel())
    return {symbol for entry in entries for symbol in getattr(entry, "free_symbols", ())}


def collect_names(terms: Iterable[Expression]) -> list[str]:
    """The names in the keys of `subs` or the arguments of `derivative`."""
    heads = [term[0] if isinstance(term, tuple) else term for term in terms]
    symbols = (symbol for head in heads for symbol in getattr(head, "free_symbols", ()))
    return sorted({*map(str, symbols), *(head for head in heads if isinstance(head, str))})


def resolve_symbols(
    term: Expression, available: Collection[Expression], is_generated: bool
) -> Expression:
    """`term`, with each name or foreign symbol replaced by the `available` one of that name."""

    def resolve_symbol(symbol: Expression) -> Expression:
        name = str(symbol)
        candidates = [symbol] if symbol in available else [x for x in available if str(x) == name]
        if len(candidates) > 1:
            raise WireworkError(f"{len(candidates)} symbols are named {name}; pass the symbol")
        if not candidates:
            hint = " yet; a box gets its symbols when evaluated" * is_generated
            suggestions = format_suggestions(name, map(str, available))
            raise WireworkError(f"no array has the symbol {name}{hint}{suggestions}")
        return candidates[0]

    if isinstance(term, tuple):
        return resolve_symbols(term[0], available, is_generated), *term[1:]
    if isinstance(term, str):
        return resolve_symbol(term)
    symbols = sorted(getattr(term, "free_symbols", ()), key=str)
    return (
        term.xreplace({symbol: resolve_symbol(symbol) for symbol in symbols}) if symbols else term
    )


def map_entries(function: Callable[[Expression], Expression], array: Array) -> Array:
    """Apply `function` to each entry as a sympy expression. Numeric arrays are unchanged."""
    ufunc = np.frompyfunc(lambda entry: function(sympy.sympify(entry, strict=True)), 1, 1)
    return np.asarray(ufunc(array), object) if array.dtype == object else array
