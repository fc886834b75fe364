"""The count invariant: in a provable sequent, each atom is supplied as often as it is required."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from wirework.diagrams.types import Formula, Ty, Wires


class Bounds(NamedTuple):
    """The minimum and the maximum count of each atom."""

    lower: dict[Formula, int]
    upper: dict[Formula, int]


def list_atom_wires(type: Formula | Ty) -> Wires:
    """The atomic wires that a Lambek or pregroup type flattens to."""
    return type.flatten().wires if isinstance(type, Ty) else type.get_wire().atoms


@cache
def count_atoms(type: Formula | Ty) -> Counter[Formula]:
    """For each atom of `type`, its positive occurrences minus its negative ones."""
    counts: Counter[Formula] = Counter()
    for wire in list_atom_wires(type):
        counts[wire.formula] += -1 if wire.winding % 2 else 1
    return counts


def compute_bounds(types: Iterable[Formula | Ty]) -> Bounds:
    """The bounds of `count_atoms` over the types of one word."""
    counters = list(map(count_atoms, types))
    atoms = dict.fromkeys(atom for counter in counters for atom in counter)
    counts = {atom: [counter[atom] for counter in counters] for atom in atoms}
    return Bounds(
        {atom: min(values) for atom, values in counts.items()},
        {atom: max(values) for atom, values in counts.items()},
    )
