"""A run of steps as its first diagram and its matches, numbered as in `docs/formats.md`."""

from collections.abc import Sequence

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.nodes import make_spider
from wirework.diagrams.types import Formula
from wirework.rewrite import Rule, Step
from wirework.rewrite.encodings import COLLAPSED, EXPLICIT, CollapsedGraph
from wirework.rewrite.explicit import ExplicitGraph
from wirework.rewrite.laws import LAWS, WireLaw
from wirework.rewrite.log import Cursor, RewriteLog
from wirework.rewrite.mutable_hypergraph import BOUNDARY
from wirework.rewrite.protocol import Block, Match, VertexCut
from wirework.rewrite.steps import LoggedStep
from wirework.support.errors import WireworkError

from .diagrams import Decoder, Encoder
from .json_values import Json, get_entry, require_type
from .nodes import RUN_VERSION

MAX_TOTAL_NODE_COUNT = 20_000_000


def encode_run(encoder: Encoder, steps: Sequence[LoggedStep]) -> Json:
    log, is_reversed = steps[0].log, steps[0].is_reversed
    indices = sorted(step.index for step in steps)
    # The flat graph, since matches are numbered in it and not in a sentence's skeleton.
    start = Diagram(log.get_snapshot(indices[0]).diagram.graph)
    value = {"start": encoder.encode_diagram(start), "reversed": is_reversed}
    encoder.require_version(RUN_VERSION)
    if isinstance(steps[0].match.rewrite, Rule):
        return value | _encode_rule_matches(encoder, log, indices)
    return value | {"matches": _encode_law_matches(encoder, log, indices)}


def _encode_law_matches(encoder: Encoder, log: RewriteLog, indices: list[int]) -> Json:
    with log.open_state(indices[0]) as graph:
        wires = (x for edge in (BOUNDARY, *graph.list_edges()) for x in graph.get_legs(edge)[1])
        numbers = {wire: number for number, wire in enumerate(wires)}
    entries = []
    for index in indices:
        law, edges, vertices, _ = log.matches[index]
        if vertices:
            entries.append([law.name, numbers[vertices[0]]])
        else:
            with log.open_state(index) as graph:
                entries.append([law.name, encoder.encode_node(graph.get_node(edges[0]))])
    return entries


def _encode_rule_matches(encoder: Encoder, log: RewriteLog, indices: list[int]) -> Json:
    with log.open_state(indices[0]) as graph:
        numbering = _Numbering(graph)
    rules: dict[Rule, int] = {}
    entries = []
    for index in indices:
        rule, edges, vertices, cuts = log.matches[index]
        assert isinstance(rule, Rule)
        entry = {
            "rule": rules.setdefault(rule, len(rules)),
            "edges": [*map(numbering.encode_edge, edges)],
        }
        if isolated := rule.left_pattern.isolated:
            with log.open_state(index) as graph:
                entry["wires"] = [numbering.encode_vertex(graph, vertices[x]) for x in isolated]
        if cuts:
            with log.open_state(index) as graph:
                entry["cuts"] = [numbering.encode_cut(graph, cut) for cut in cuts]
        entries.append(entry)
    return {"rules": list(map(encoder.encode_rule, rules)), "matches": entries}


class _Numbering:
    """The numbers that edges have when the run's first diagram is encoded anew."""

    def __init__(self, graph: CollapsedGraph) -> None:
        edges = [BOUNDARY, *graph.list_edges()]
        self._numbers = {edge: number for number, edge in enumerate(edges)}
        self._shift = len(graph.edge_nodes) - len(edges)

    def encode_edge(self, edge: int) -> int:
        return self._numbers.get(edge, edge - self._shift)

    def encode_port(self, graph: CollapsedGraph, port: int) -> Json:
        edge = graph.port_edges[port]
        return [self.encode_edge(edge), port - graph.first_ports[edge]]

    def encode_vertex(self, graph: CollapsedGraph, vertex: int) -> Json:
        if ports := graph.vertex_ports[vertex]:
            return self.encode_port(graph, ports[0])
        return _list_circles(graph, graph.vertex_labels[vertex]).index(vertex)

    def encode_cut(self, graph: CollapsedGraph, cut: VertexCut) -> Json:
        return [
            [positions, [self.encode_port(graph, port) for port in ports]]
            for positions, ports in cut.blocks
        ]


def _list_circles(graph: CollapsedGraph, atom: Formula | None) -> list[int]:
    vertices = enumerate(zip(graph.vertex_labels, graph.vertex_ports))
    return [vertex for vertex, (label, ports) in vertices if label is atom and not ports]


def decode_run(decoder: Decoder, value: Json, earlier_count: int) -> list[Step]:
    """Each match is checked before it is applied. `earlier_count` steps precede the run."""
    start, entries = decoder.decode_diagram(value["start"]), require_type(value["matches"], list)
    is_reversed = require_type(value["reversed"], bool)
    rules = list(map(decoder.decode_rule, value["rules"])) if "rules" in value else None
    if rules is not None:
        decoder.added_size += sum(get_entry(rules, x["rule"]).right_pattern.size for x in entries)
    encoding = EXPLICIT if rules is None else COLLAPSED
    cursor = Cursor(encoding.open(start), can_undo=False)
    for index, entry in enumerate(entries):
        if decoder.added_size > MAX_TOTAL_NODE_COUNT:
            raise WireworkError(
                f"saved steps may add {MAX_TOTAL_NODE_COUNT:,} nodes and ports in all"
            )
        if rules is None:
            name, match = entry[0], _decode_law_match(decoder, cursor.graph, *entry)
        else:
            rule = get_entry(rules, entry["rule"])
            name, match = rule.name, _decode_rule_match(cursor.graph, rule, entry)
        if match is None or not match.rewrite.check_match(cursor.graph, match):
            number = earlier_count + (len(entries) - index if is_reversed else index + 1)
            raise WireworkError(f"step {number} ({name}): the rule does not match there")
        cursor.apply_match(match)
    log, indices = RewriteLog(start, encoding, cursor.matches), range(len(entries))
    return [LoggedStep(log, x, is_reversed) for x in (indices[::-1] if is_reversed else indices)]


def _decode_law_match(
    decoder: Decoder, graph: ExplicitGraph, name: str, number: int
) -> Match | None:
    law = LAWS[name]
    if isinstance(law, WireLaw):
        return law.find_match_on_wire(graph, get_entry(range(len(graph.vertex_labels)), number))
    formula = get_entry(decoder.nodes, number).formula
    decoder.added_size += formula.size
    circles = graph.find_edges(make_spider(formula, (), ()).key)
    return next((law.find_match(graph, edge) for edge in circles), None)


def _decode_rule_match(graph: CollapsedGraph, rule: Rule, entry: Json) -> Match | None:
    pattern, all_edges = rule.left_pattern, range(len(graph.edge_nodes))
    edges = tuple([get_entry(all_edges, edge) for edge in entry["edges"]])

    def decode_port(edge: int, axis: int) -> int:
        port: int = get_entry(
            range(*graph.first_ports[get_entry(all_edges, edge) : edge + 2]), axis
        )
        return port

    image: dict[int, int] = {}
    for edge, legs in zip(edges, pattern.hypergraph.legs):
        image |= {leg: graph.port_vertices[port] for leg, port in zip(legs, graph.get_ports(edge))}
    for vertex, reference in zip(pattern.isolated, entry.get("wires", ())):
        if isinstance(reference, list):
            image[vertex] = graph.port_vertices[decode_port(*reference)]
        else:
            image[vertex] = get_entry(
                _list_circles(graph, pattern.hypergraph.labels[vertex]), reference
            )
    if len(image) != len(pattern.hypergraph.labels):
        return None
    cuts = []
    for saved_blocks in entry.get("cuts", ()):
        blocks = [
            Block([require_type(x, int) for x in positions], [decode_port(*port) for port in ports])
            for positions, ports in saved_blocks
        ]
        cuts.append(VertexCut(image[get_entry(pattern.ends, blocks[0].positions[0])], blocks))
    return Match(rule, edges, tuple([image[vertex] for vertex in sorted(image)]), tuple(cuts))
