"""Pregroup parsing: every planar reduction of adjacent adjoints to the goal.

All the words' types, and last the goal's right adjoint, form one lattice with an atom on each
edge. A span reduces if its first atom is cupped to a later one, and the spans inside the cup and
after it both reduce.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wirework.diagrams.types import Ty, Wire

from .forest import Forest, Production


class Position(NamedTuple):
    """The atom at `offset` in one of a word's types. Positions are ordered from left to right."""

    word_index: int
    offset: int
    type_index: int


@dataclass(frozen=True, slots=True)
class _Edge:
    """An atom between two points of the lattice, which are numbered from left to right."""

    start: int
    end: int
    position: Position
    wire: Wire


type Span = tuple[int, int]
# The two atoms that a production cups, or None for the production of an empty span.
type CuppedAtoms = tuple[Position, Position] | None


class Chart:
    """The reductions to `goal` of words that each have one or more flat types."""

    def __init__(self, words: Sequence[Sequence[Ty]], goal: Ty, budget: int) -> None:
        self.forest = Forest(self._expand_span, budget)
        self._goal_length = len(goal)
        self._edges_by_start: dict[int, list[_Edge]] = defaultdict(list)
        self._edges_by_wire: dict[Wire, list[_Edge]] = defaultdict(list)
        point = 0
        for word_index, types in enumerate([*words, [goal.r]]):
            point = self._add_word(word_index, types, point)
        self._root = 0, point

    def _add_word(self, word_index: int, types: Sequence[Ty], start: int) -> int:
        """Add a path for each type from the point `start`, and return the point where all end."""
        end = start + len(types) * max(map(len, types), default=0) + 1
        for type_index, type in enumerate(types):
            inner = [start + offset * len(types) + type_index for offset in range(1, len(type))]
            points = [start, *inner, end]
            for offset, wire in enumerate(type.wires):
                position = Position(word_index, offset, type_index)
                edge = _Edge(points[offset], points[offset + 1], position, wire)
                self._edges_by_start[edge.start].append(edge)
                self._edges_by_wire[wire].append(edge)
        return end

    def _expand_span(self, span: Span) -> Iterator[Production[Span, CuppedAtoms]]:
        start, end = span
        if start == end:
            yield Production(None, ())
            return
        for left in self._edges_by_start[start]:
            for right in self._edges_by_wire[left.wire.r]:
                if left.end <= right.start and right.end <= end:
                    inside, after = (left.end, right.start), (right.end, end)
                    yield Production((left.position, right.position), (inside, after))

    def count_reductions(self) -> int:
        return self.forest.count_solutions(self._root)

    def extract_reduction(self, rank: int) -> tuple[list[int], list[tuple[int, int]]]:
        """The index of each word's type in the reduction of this `rank`, and its links."""
        cups, stack = [], [(self._root, rank)]
        while stack:
            cup, subspans = self.forest.select_production(*stack.pop())
            cups += [cup] if cup else []
            stack += subspans
        atoms = sorted(atom for cup in cups for atom in cup)
        word_atoms, goal_atoms = atoms[: -self._goal_length], atoms[-self._goal_length :]
        # The lattice has the goal's adjoint, whose atoms are in reverse order.
        numbers = {atom: number for number, atom in enumerate(word_atoms + goal_atoms[::-1])}
        links = [(numbers[left], numbers[right]) for left, right in cups]
        type_indices = [atom.type_index for atom in word_atoms if atom.offset == 0]
        return type_indices, sorted((min(link), max(link)) for link in links)
