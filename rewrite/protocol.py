"""What a built-in law and a user's rule have in common."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Protocol

from wirework.diagrams.diagram import Diagram

from .mutable_hypergraph import MutableHypergraph

# Where to look for a match: an edge's number, or the complement `~port` of a port's.
type Site = int


class Block(NamedTuple):
    """The boundary positions of a rule, and the other ports, that stay together in a cut."""

    positions: list[int]
    ports: list[int]


class VertexCut(NamedTuple):
    """A division of `vertex` into one vertex for each block."""

    vertex: int
    blocks: list[Block]


class Match(NamedTuple):
    """One way to apply `rewrite`: the images of its edges and vertices, and the cuts it needs."""

    rewrite: Rewrite
    edges: tuple[int, ...]
    vertices: tuple[int, ...]
    cuts: tuple[VertexCut, ...] = ()


class Matcher(Protocol):
    """What the driver needs in order to find matches."""

    @property
    def triggers(self) -> Iterable[str]:
        """The names of the nodes at whose sites there may be a match."""

    @property
    def is_local(self) -> bool:
        """False if an edit can enable a match that is at none of the sites that it returns."""

    def find_matches(
        self, graph: MutableHypergraph[Any], site: Site | None = None
    ) -> Iterator[Match]:
        """The matches at `site`, or all of them."""


class Rewrite(Matcher, Protocol):
    """A law, on the explicit encoding, or a rule, on the collapsed one."""

    @property
    def name(self) -> str: ...

    def apply_match(self, graph: MutableHypergraph[Any], match: Match) -> Iterable[Site]:
        """Edit the graph, and return the sites at which there may be a new match."""

    def check_match(self, graph: MutableHypergraph[Any], match: Match) -> bool:
        """Whether `match`, which may come from a file, is a match."""

    def instantiate_sides(
        self, graph: MutableHypergraph[Any], match: Match
    ) -> tuple[Diagram, Diagram]:
        """The two sides of the equation that `match` uses, without their context."""
