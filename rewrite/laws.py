"""The built-in laws. Each is one local edit, on the explicit encoding."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from typing import ClassVar

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Construct, Destruct, Spider

from . import explicit
from .driver import OldestFirst, RandomOrder, rewrite_exhaustively
from .explicit import ExplicitGraph
from .protocol import Match, Site


class Law(ABC):
    """A `Rewrite` whose match is one wire and the edges on it, or one edge with no wire."""

    name: ClassVar[str]
    family: ClassVar[str]
    triggers: ClassVar[tuple[str, ...]] = ("spider",)
    is_local = True

    def find_matches(self, graph: ExplicitGraph, site: Site | None = None) -> Iterator[Match]:
        if site is None:
            return filter(None, (self.find_match(graph, x) for x in explicit.list_sites(graph)))
        match = self.find_match(graph, site)
        return iter((match,) if match else ())

    @abstractmethod
    def find_match(self, graph: ExplicitGraph, site: Site) -> Match | None: ...

    @abstractmethod
    def apply_match(self, graph: ExplicitGraph, match: Match) -> list[Site]: ...

    def find_match_on_wire(self, graph: ExplicitGraph, wire: int) -> Match | None:
        if graph.vertex_labels[wire] is None:
            return None
        return self.find_match(graph, ~explicit.get_end_ports(graph, wire)[0])

    def check_match(self, graph: ExplicitGraph, match: Match) -> bool:
        if match.vertices:
            return self.find_match_on_wire(graph, match.vertices[0]) == match
        return self.find_match(graph, match.edges[0]) == match

    def instantiate_sides(self, graph: ExplicitGraph, match: Match) -> tuple[Diagram, Diagram]:
        left, wires = explicit.extract_edges(graph, match.edges)
        redex = explicit.open_explicit(left)
        numbers = tuple(map(wires.index, match.vertices))
        self.apply_match(redex, next(x for x in self.find_matches(redex) if x.vertices == numbers))
        return left, explicit.close_explicit(redex)


class WireLaw(Law):
    """A law at a wire from a node of class `upper_kind` to one of class `lower_kind`."""

    upper_kind: ClassVar[type[Node]] = Spider
    lower_kind: ClassVar[type[object]] = Spider

    def find_match(self, graph: ExplicitGraph, site: Site) -> Match | None:
        if site >= 0:
            return None
        upper, wire = graph.port_edges[~site], graph.port_vertices[~site]
        if not isinstance(graph.edge_nodes[upper], self.upper_kind):
            return None
        lower = graph.port_edges[explicit.get_end_ports(graph, wire)[1]]
        if not isinstance(graph.edge_nodes[lower], self.lower_kind):
            return None
        edges = self.match_edges(graph, wire, upper, lower)
        return Match(self, edges, (wire,)) if edges else None

    @abstractmethod
    def match_edges(
        self, graph: ExplicitGraph, wire: int, upper: int, lower: int
    ) -> tuple[int, ...]:
        """The edges that the law rewrites, or none if it does not apply."""


class Yank(WireLaw):
    """a @ Cap(a.r, a) >> Cup(a, a.r) @ a  =  Id(a)"""

    name = family = "yank"

    def match_edges(
        self, graph: ExplicitGraph, wire: int, upper: int, lower: int
    ) -> tuple[int, ...]:
        if upper == lower or not len(graph.get_ports(upper)) == 2 == len(graph.get_ports(lower)):
            return ()
        ins, outs = self._get_outer_wires(graph, wire, upper, lower)
        if not (ins and outs) or ins == outs:
            return ()
        return (upper, lower) if graph.vertex_labels[ins[0]] is graph.vertex_labels[outs[0]] else ()

    def apply_match(self, graph: ExplicitGraph, match: Match) -> list[Site]:
        ins, outs = self._get_outer_wires(graph, *match.vertices, *match.edges)
        return explicit.bypass_edges(graph, match.edges, match.vertices, ins, outs)

    def _get_outer_wires(
        self, graph: ExplicitGraph, wire: int, cap: int, cup: int
    ) -> tuple[list[int], list[int]]:
        ins, outs = graph.get_legs(cup)[0], graph.get_legs(cap)[1]
        return [x for x in ins if x != wire], [x for x in outs if x != wire]


class Identity(WireLaw):
    """Spider(1, 1, a)  =  Id(a)"""

    name, family = "identity", "fuse"
    lower_kind = object

    def match_edges(
        self, graph: ExplicitGraph, wire: int, upper: int, lower: int
    ) -> tuple[int, ...]:
        if upper == lower or len(graph.get_ports(upper)) != 2:
            return ()
        ins, _ = graph.get_legs(upper)
        return (upper,) if ins and graph.vertex_labels[ins[0]] is graph.vertex_labels[wire] else ()

    def apply_match(self, graph: ExplicitGraph, match: Match) -> list[Site]:
        return explicit.bypass_edges(graph, match.edges, (), *graph.get_legs(match.edges[0]))


class Fuse(WireLaw):
    """Spider(m, n + 1, a) @ a**p >> a**n @ Spider(1 + p, q, a)  =  Spider(m + p, n + q, a)"""

    name = family = "fuse"

    def match_edges(
        self, graph: ExplicitGraph, wire: int, upper: int, lower: int
    ) -> tuple[int, ...]:
        return (upper, lower) if upper != lower else ()

    def apply_match(self, graph: ExplicitGraph, match: Match) -> list[Site]:
        explicit.remove_spider_wire(graph, *match.vertices)
        # Moving the fewer legs keeps a run of fusions near linear.
        upper, lower = match.edges
        small, large = sorted((lower, upper), key=lambda edge: len(graph.get_ports(edge)))
        for port in list(graph.get_ports(small)):
            graph.transfer_port(port, large)
        graph.remove_edges([small])
        return explicit.update_spider(graph, large)


class Loop(WireLaw):
    """Spider(m + 1, n + 1, a).trace()  =  Spider(m, n, a)"""

    name, family = "loop", "fuse"

    def match_edges(
        self, graph: ExplicitGraph, wire: int, upper: int, lower: int
    ) -> tuple[int, ...]:
        return (upper,) if upper == lower else ()

    def apply_match(self, graph: ExplicitGraph, match: Match) -> list[Site]:
        explicit.remove_spider_wire(graph, *match.vertices)
        return explicit.update_spider(graph, *match.edges)


class _Cut(WireLaw):
    family = "cut"

    def apply_match(self, graph: ExplicitGraph, match: Match) -> list[Site]:
        (ins, inner), (_, outs) = map(graph.get_legs, match.edges)
        return explicit.bypass_edges(graph, match.edges, inner, ins, outs)


class BetaCut(_Cut):
    """Construct(F) >> Destruct(F)  =  the identity on the parts of F"""

    name, triggers = "beta cut", ("Construct",)
    upper_kind, lower_kind = Construct, Destruct

    def match_edges(
        self, graph: ExplicitGraph, wire: int, upper: int, lower: int
    ) -> tuple[int, ...]:
        return upper, lower


class EtaCut(_Cut):
    """Destruct(F) >> Construct(F)  =  Id(F)"""

    name, triggers = "eta cut", ("Destruct",)
    upper_kind, lower_kind = Destruct, Construct

    def match_edges(
        self, graph: ExplicitGraph, wire: int, upper: int, lower: int
    ) -> tuple[int, ...]:
        is_same_formula = graph.get_node(upper).ins == graph.get_node(lower).outs
        is_joined = graph.get_legs(upper)[1] == graph.get_legs(lower)[0]
        return (upper, lower) if is_same_formula and is_joined else ()


class SplitCircle(Law):
    """A circle on a formula  =  a circle on each of its atoms"""

    name, family = "split circle", "cut"

    def find_match(self, graph: ExplicitGraph, site: Site) -> Match | None:
        node = graph.edge_nodes[site] if site >= 0 and not graph.get_ports(site) else None
        return Match(self, (site,), ()) if isinstance(node, Spider) and node.formula.op else None

    def apply_match(self, graph: ExplicitGraph, match: Match) -> list[Site]:
        circle = graph.get_node(*match.edges)
        assert isinstance(circle, Spider)
        graph.remove_edges(match.edges)
        atoms = circle.formula.get_wire().atoms
        return [site for atom in atoms for site in explicit.add_circle(graph, atom.formula)]


# Where several match at one wire, the first is applied.
LAWS = frozendict(
    (law.name, law)
    for law in (Yank(), Identity(), Fuse(), Loop(), BetaCut(), EtaCut(), SplitCircle())
)
FAMILIES = tuple(dict.fromkeys(law.family for law in LAWS.values()))


def apply_laws(
    graph: ExplicitGraph, families: Collection[str] = FAMILIES, seed: int | None = None
) -> Iterator[Match]:
    """Rewrite until no law of `families` applies, yielding each match just before it is applied.

    Fusions wait for cuts and yanks, as they would on a board. A `seed` selects a random order.
    """
    sites = explicit.list_sites(graph)
    strategy = OldestFirst(sites, [Fuse.name]) if seed is None else RandomOrder(sites, seed)
    laws = [law for law in LAWS.values() if law.family in families]
    return rewrite_exhaustively(graph, laws, strategy)
