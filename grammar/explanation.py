"""Why a sequent or a sentence has no proof."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from wirework.diagrams.types import Formula, Ty
from wirework.support.errors import BudgetExceeded

from .logic.balance import compute_bounds, count_atoms

# An atom that the words from one index to another derive, if there is one.
type SpanParser = Callable[[int, int], Formula | None]


class _Constituent(NamedTuple):
    start: int
    end: int
    atom: Formula


def explain_failure(
    word_types: Sequence[Collection[Formula | Ty]],
    goal: Formula | Ty,
    names: Sequence[str],
    parse_span: SpanParser,
) -> str:
    """A message with the atoms that do not balance, and the longest spans that parse."""
    if not all(word_types):
        return f"no proof of {goal}: a type variable has no type to range over"
    reasons = []
    if imbalances := _describe_imbalances(word_types, goal):
        reasons.append(f"the atoms do not balance, with {' and '.join(imbalances)}")
    if constituents := _find_constituents(len(word_types), parse_span):
        spans = [f"'{' '.join(names[i:j]).rstrip(',')}' as {atom}" for i, j, atom in constituents]
        reasons.append(f"the longest spans that parse are {', '.join(spans)}")
    return f"no proof of {goal}: {'; '.join(reasons) or 'the atoms balance, but not in this order'}"


def _describe_imbalances(
    word_types: Sequence[Collection[Formula | Ty]], goal: Formula | Ty
) -> list[str]:
    bounds, expected, imbalances = list(map(compute_bounds, word_types)), count_atoms(goal), []
    for atom in dict.fromkeys([*expected, *(atom for word in bounds for atom in word.lower)]):
        surplus = sum(word.lower.get(atom, 0) for word in bounds) - expected[atom]
        deficit = expected[atom] - sum(word.upper.get(atom, 0) for word in bounds)
        if surplus > 0:
            imbalances.append(f"{surplus} {atom} too many")
        elif deficit > 0:
            imbalances.append(f"{deficit} {atom} too few")
    return imbalances


def _find_constituents(word_count: int, parse_span: SpanParser) -> list[_Constituent]:
    """Disjoint spans of two or more words that parse, chosen longest first, in word order."""
    constituents: list[_Constituent] = []
    # The failure is already established, so the budget only shortens the explanation.
    with suppress(BudgetExceeded):
        for length in range(word_count, 1, -1):
            for start in range(word_count - length + 1):
                end = start + length
                overlaps = any(start < other.end and other.start < end for other in constituents)
                if not overlaps and (atom := parse_span(start, end)):
                    constituents.append(_Constituent(start, end, atom))
    return sorted(constituents)
