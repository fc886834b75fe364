"""The steps of a derivation: entries of a rewrite log, or pairs of snapshots."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.equality import equal
from wirework.diagrams.graphs.node import Node

from .encodings import COLLAPSED, Snapshot, get_edge_id
from .laws import Law
from .log import RewriteLog
from .protocol import Match

# The name of a step between diagrams that are `equal`.
BY_THE_LAWS = "built-in laws"


class Step(ABC):
    """One application of the rule named `rule`, from `before` to `diagram`."""

    __slots__ = ()

    @property
    @abstractmethod
    def rule(self) -> str: ...

    @property
    @abstractmethod
    def ids(self) -> Collection[int | None]:
        """The ids of the matched nodes in the first snapshot."""

    @abstractmethod
    def get_snapshot(self, is_after: bool) -> Snapshot: ...

    @abstractmethod
    def reverse(self, rule_names: Collection[str]) -> Step:
        """The step from `diagram` to `before`. `rule_names` has users' rules, both ways."""

    @property
    def snapshots(self) -> tuple[Snapshot, Snapshot]:
        return self.get_snapshot(False), self.get_snapshot(True)

    @property
    def before(self) -> Diagram:
        return self.get_snapshot(False).diagram

    @property
    def diagram(self) -> Diagram:
        return self.get_snapshot(True).diagram

    @property
    def positions(self) -> tuple[int, ...]:
        """The indices of the matched nodes in `before.nodes`."""
        ids = set(self.ids)
        return tuple(index for index, id in enumerate(self.get_snapshot(False).ids) if id in ids)

    @property
    def matched(self) -> tuple[Node, ...]:
        """The nodes that the rule matched."""
        nodes = self.before.nodes
        return tuple(nodes[index] for index in self.positions)

    def starts_at(self, previous: Step | Diagram) -> bool:
        """Whether this step starts at `previous`, or at its result if it is a step."""
        diagram = previous.diagram if isinstance(previous, Step) else previous
        return self.before is diagram or equal(self.before, diagram)

    def __repr__(self) -> str:
        return f"<Step {self.rule}>"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class SnapshotStep(Step):
    """A step given by its two diagrams."""

    name: str
    matched_ids: Collection[int | None]
    first: Snapshot
    second: Snapshot

    @property
    def rule(self) -> str:
        return self.name

    @property
    def ids(self) -> Collection[int | None]:
        return self.matched_ids

    def get_snapshot(self, is_after: bool) -> Snapshot:
        return self.second if is_after else self.first

    def reverse(self, rule_names: Collection[str]) -> Step:
        is_law = self.name not in rule_names or equal(self.before, self.diagram)
        name = BY_THE_LAWS if is_law else reverse_name(self.name)
        added_ids = set(self.second.ids).difference(self.first.ids, [None])
        return SnapshotStep(name, added_ids, self.second, self.first)


def make_step(rule: str, edges: Collection[int], before: Diagram, after: Diagram) -> Step:
    """The step between two diagrams that matched `edges` of the collapsed encoding of the first."""
    return SnapshotStep(rule, edges, *map(COLLAPSED.take_initial_snapshot, (before, after)))


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class LoggedStep(Step):
    """Match `index` of a log, read forwards or backwards. Only its diagrams take linear time."""

    log: RewriteLog
    index: int
    is_reversed: bool = False

    @property
    def match(self) -> Match:
        return self.log.matches[self.index]

    @property
    def rule(self) -> str:
        rewrite = self.match.rewrite
        if not self.is_reversed:
            return rewrite.name
        return BY_THE_LAWS if isinstance(rewrite, Law) else reverse_name(rewrite.name)

    @property
    def ids(self) -> list[int]:
        return [id for id, _ in self._list_matched_nodes()]

    @property
    def matched(self) -> tuple[Node, ...]:
        return tuple(node for _, node in self._list_matched_nodes())

    def _list_matched_nodes(self) -> list[tuple[int, Node]]:
        """Read backwards, a step matches the edges that it created or changed."""
        edges = list(self.match.edges)
        if self.is_reversed:
            with self.log.open_state(self.index) as graph:
                first_new_edge = len(graph.edge_nodes)
        with self.log.open_state(self.index + self.is_reversed) as graph:
            if self.is_reversed:
                edges += range(first_new_edge, len(graph.edge_nodes))
            edges = sorted(
                (x for x in edges if graph.edge_nodes[x] is not None), key=graph.get_rank
            )
            return [(get_edge_id(graph, edge), graph.get_node(edge)) for edge in edges]

    def get_snapshot(self, is_after: bool) -> Snapshot:
        return self.log.get_snapshot(self.index + (is_after != self.is_reversed))

    def reverse(self, rule_names: Collection[str]) -> Step:
        return LoggedStep(self.log, self.index, not self.is_reversed)

    def instantiate_sides(self) -> tuple[Diagram, Diagram]:
        """The two sides of the equation that the step uses, in the direction of the log."""
        with self.log.open_state(self.index) as graph:
            return self.match.rewrite.instantiate_sides(graph, self.match)

    def follows_in_log(self, previous: Step | Diagram) -> bool:
        """Whether this step starts in the state of its log in which `previous` ends."""
        return (
            isinstance(previous, LoggedStep)
            and previous.log is self.log
            and previous.index + (not previous.is_reversed) == self.index + self.is_reversed
        )

    def starts_at(self, previous: Step | Diagram) -> bool:
        return self.follows_in_log(previous) or Step.starts_at(self, previous)


def list_steps(log: RewriteLog) -> list[Step]:
    return [LoggedStep(log, index) for index in range(len(log.matches))]


def reverse_name(name: str) -> str:
    return name[1:] if name.startswith("-") else f"-{name}"
