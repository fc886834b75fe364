"""Pruning by the count invariant, for all atoms at once.

A weight is one integer with a bit field for the count of each atom, so adding two weights adds
their counts. With the top bit of every field set in `guard_bits`, `guard_bits + a - b` keeps all
those bits exactly when `a >= b` for every atom.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from wirework.diagrams.types import Formula
from wirework.grammar.logic.balance import compute_bounds, count_atoms
from wirework.grammar.logic.structures import Structure, list_leaves

from .goals import Gaps

_FIELD_WIDTH = 24

# The lower and the upper bound on the weight of each prefix of a structure.
type PrefixBounds = tuple[list[int], list[int]]


class _WeightTable(dict[int | Structure, int]):
    """A weight for each item. That of a bracket is the sum over its leaves."""

    def __missing__(self, bracket: Structure) -> int:
        self[bracket] = weight = sum(map(self.__getitem__, list_leaves(bracket)))
        return weight


class Pruner:
    """Tests whether the atoms of a structure can balance those of one of `formulas`."""

    def __init__(self, formulas: Iterable[Formula]) -> None:
        self._shifts: dict[Formula, int] = {}
        self._weights = {formula: self._pack_counts(count_atoms(formula)) for formula in formulas}
        self._guard_bits = sum(1 << (shift + _FIELD_WIDTH - 1) for shift in self._shifts.values())
        self._lower, self._upper = _WeightTable(), _WeightTable()

    def _pack_counts(self, counts: Mapping[Formula, int]) -> int:
        shifts, weight = self._shifts, 0
        for atom, count in counts.items():
            weight += count << shifts.setdefault(atom, _FIELD_WIDTH * len(shifts))
        return weight

    def add_item(self, item: int, types: Sequence[Formula]) -> None:
        self._lower[item], self._upper[item] = map(self._pack_counts, compute_bounds(types))

    def compute_weight(self, formula: Formula, gaps: Gaps) -> int:
        """The weight that a structure needs to prove `formula` together with `gaps`."""
        weight = self._weights[formula]
        for gap in gaps:
            weight -= self._lower[gap.item]
        return weight

    def can_balance(self, structure: Structure, weight: int) -> bool:
        guard = self._guard_bits
        lower = sum(map(self._lower.__getitem__, structure))
        upper = sum(map(self._upper.__getitem__, structure))
        return (guard + weight - lower) & (guard + upper - weight) & guard == guard

    def compute_prefix_bounds(self, structure: Structure) -> PrefixBounds:
        return (
            [0, *accumulate(map(self._lower.__getitem__, structure))],
            [0, *accumulate(map(self._upper.__getitem__, structure))],
        )

    def find_cuts(self, bounds: PrefixBounds, left_weight: int, right_weight: int) -> list[int]:
        """The indices at which the prefix can weigh `left_weight` and the suffix `right_weight`."""
        (lowers, uppers), guard = bounds, self._guard_bits
        if lowers[-1] == uppers[-1]:  # the bounds are exact
            if left_weight + right_weight != lowers[-1]:
                return []
            return [cut for cut, weight in enumerate(lowers) if weight == left_weight]
        # The conditions of `can_balance` on each side, with their constant terms computed once.
        left_above, left_below = guard + left_weight, guard - left_weight
        right_above, right_below = (
            guard + right_weight - lowers[-1],
            guard + uppers[-1] - right_weight,
        )
        return [
            cut
            for cut, lower in enumerate(lowers)
            if (left_above - lower) & (right_above + lower) & guard == guard
            and (left_below + uppers[cut]) & (right_below - uppers[cut]) & guard == guard
        ]
