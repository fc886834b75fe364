"""The log of a run of rewrites, from which any intermediate graph is rebuilt on demand."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from wirework.diagrams.diagram import Diagram

from .encodings import Encoding, Snapshot
from .mutable_hypergraph import MutableHypergraph
from .protocol import Match


class Cursor:
    """A graph to which `matches` have been applied. If `can_undo`, it can also move back."""

    def __init__(self, graph: MutableHypergraph[Any], can_undo: bool) -> None:
        self.graph, self.can_undo = graph, can_undo
        self.matches: list[Match] = []
        self._checkpoints: list[int] = []
        if can_undo:
            graph.create_checkpoint()  # so that matches can be listed while others are tried

    def apply_match(self, match: Match) -> None:
        if self.can_undo:
            self._checkpoints.append(self.graph.create_checkpoint())
        match.rewrite.apply_match(self.graph, match)
        self.matches.append(match)

    def rewind(self, match_count: int) -> None:
        """Undo all but the first `match_count` matches."""
        if match_count < len(self.matches):
            self.graph.rollback(self._checkpoints[match_count])
            del self.matches[match_count:], self._checkpoints[match_count:]


class RewriteLog:
    """`matches` applied in turn to the encoding of `start`. State `i` follows the first `i`.

    A step takes constant memory, and reading the states in either order applies each match at most
    twice. A reader takes a cursor out of the pool and returns it only when done, so neither another
    thread nor an interrupt can leave one in an inconsistent state.
    """

    def __init__(self, start: Diagram, encoding: Encoding, matches: Sequence[Match]) -> None:
        self.start, self.encoding, self.matches = start, encoding, tuple(matches)
        self._idle_cursors: list[Cursor] = []
        self._recent_snapshots: dict[int, Snapshot] = {}
        self._root: RewriteLog | None = None

    def branch_from_start(self, match: Match) -> RewriteLog:
        """The log of one match at `start`. All such logs share the work of reading state 0."""
        log = RewriteLog(self.start, self.encoding, [match])
        log._root = self
        return log

    @contextmanager
    def open_state(self, index: int) -> Iterator[MutableHypergraph[Any]]:
        """The graph in state `index`, to be read and not edited."""
        pool = (self._root if self._root and not index else self)._idle_cursors
        try:
            cursor = pool.pop()
        except IndexError:
            cursor = Cursor(self.encoding.open(self.start), can_undo=False)
        if index < len(cursor.matches) and not cursor.can_undo:
            cursor = Cursor(self.encoding.open(self.start), can_undo=True)
        cursor.rewind(index)
        for match in self.matches[len(cursor.matches) : index]:
            cursor.apply_match(match)
        yield cursor.graph
        pool.append(cursor)

    def get_snapshot(self, index: int) -> Snapshot:
        """Consecutive steps get the same object for the state between them."""
        if not index:
            return (self._root or self)._initial_snapshot
        recent = self._recent_snapshots
        if index not in recent:
            with self.open_state(index) as graph:
                snapshot = self.encoding.take_snapshot(graph)
            self._recent_snapshots = recent = dict([*recent.items()][-1:]) | {index: snapshot}
        return recent[index]

    @cached_property
    def _initial_snapshot(self) -> Snapshot:
        return self.encoding.take_initial_snapshot(self.start)

    def __reduce__(self) -> tuple[object, ...]:
        return RewriteLog, (self.start, self.encoding, self.matches)
