"""Types and nodes as JSON values. `NODE_FORMATS` has one entry for each kind of node."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Box, Construct, Destruct, Spider, Word, make_spider
from wirework.diagrams.types import (
    OVER,
    TIMES,
    UNDER,
    Formula,
    Ty,
    Wires,
    make_atom,
    make_compound,
    make_type,
)
from wirework.support.errors import WireworkError

from .json_values import Json, get_entry, require_type

MAX_WINDING = 100_000


class NodeEncoder:
    """Each formula and each distinct node is written once, in a table, and then by its index."""

    def __init__(self) -> None:
        self.tables: dict[str, list[Json]] = {"formulas": [], "nodes": []}
        self._indices: dict[Hashable, int] = {}
        # The earliest format version that has everything encoded so far.
        self.version = 1

    def require_version(self, version: int) -> None:
        self.version = max(self.version, version)

    def _add_entry(self, table: str, key: Hashable, value: Json) -> int:
        self._indices[key] = len(self.tables[table])
        self.tables[table].append(value)
        return self._indices[key]

    def encode_formula(self, formula: Formula) -> int:
        assert formula is formula.plain
        if formula in self._indices:
            return self._indices[formula]
        parts = [formula.op, *map(self.encode_formula, formula.children)]
        return self._add_entry("formulas", formula, parts if formula.op else formula.name)

    def encode_wires(self, wires: Wires) -> Json:
        return [[self.encode_formula(wire.formula), wire.winding] for wire in wires]

    def encode_ports(self, node: Node) -> dict[str, Json]:
        return {"dom": self.encode_wires(node.ins), "cod": self.encode_wires(node.outs)}

    def encode_node(self, node: Node) -> int:
        key = node.key, isinstance(node, Word) and (node.position,)
        if key in self._indices:
            return self._indices[key]
        for node_format in NODE_FORMATS:
            if isinstance(node, node_format.kind):
                self.require_version(node_format.version)
                return self._add_entry("nodes", key, node_format.encode(self, node))
        raise WireworkError(f"cannot save {node}: the kind {type(node).__name__} has no saved form")


class NodeDecoder:
    def __init__(self, tables: Json) -> None:
        self.formulas: list[Formula] = []
        for entry in require_type(tables["formulas"], list):
            if isinstance(entry, str):
                self.formulas.append(make_atom(entry))
                continue
            op, left, right = entry
            if op not in (OVER, UNDER, TIMES):
                raise ValueError(f"{op!r} is not a connective")
            self.formulas.append(
                make_compound(self.decode_formula(left), op, self.decode_formula(right))
            )
        self.nodes = [self._decode_node(entry) for entry in require_type(tables["nodes"], list)]

    def decode_formula(self, index: Json) -> Formula:
        formula: Formula = get_entry(self.formulas, index)
        return formula

    def decode_wires(self, pairs: Json) -> Wires:
        if any(abs(require_type(winding, int)) > MAX_WINDING for _, winding in pairs):
            raise WireworkError(f"a winding in a file may be {MAX_WINDING:,} at most")
        return tuple([self.decode_formula(index).get_wire(winding) for index, winding in pairs])

    def decode_type(self, pairs: Json) -> Ty:
        return make_type(self.decode_wires(pairs))

    def _decode_node(self, entry: Json) -> Node:
        for node_format in NODE_FORMATS:
            if node_format.tag in entry:
                return node_format.decode(self, entry)
        raise ValueError(f"unknown kind of node: {entry}")


class NodeFormat(NamedTuple):
    """How one kind of node is saved. `tag` is a key that only its entries have."""

    kind: type[Node]
    tag: str
    encode: Callable[[NodeEncoder, Any], dict[str, Json]]
    decode: Callable[[NodeDecoder, Json], Node]
    # The format version that introduced the kind.
    version: int = 1


def _decode_word(decoder: NodeDecoder, entry: Json) -> Node:
    position = (
        entry["position"] if entry["position"] is None else require_type(entry["position"], int)
    )
    return Word(entry["word"], decoder.decode_type(entry["cod"]), position)


def _decode_box(decoder: NodeDecoder, entry: Json) -> Node:
    dom, cod = decoder.decode_type(entry["dom"]), decoder.decode_type(entry["cod"])
    return Box(entry["box"], dom, cod, require_type(entry["dagger"], bool))


def _decode_spider(decoder: NodeDecoder, entry: Json) -> Node:
    dom, cod = decoder.decode_type(entry["dom"]), decoder.decode_type(entry["cod"])
    if dom or cod:
        return Spider.between(dom, cod)
    return make_spider(decoder.decode_formula(entry["spider"]), (), ())


# A subclass comes before its base class.
NODE_FORMATS = (
    NodeFormat(
        Word,
        "word",
        lambda encoder, word: {
            "word": word.name,
            "cod": encoder.encode_wires(word.outs),
            "position": word.position,
        },
        _decode_word,
    ),
    NodeFormat(
        Box,
        "box",
        lambda encoder, box: {
            "box": box.name,
            **encoder.encode_ports(box),
            "dagger": box.is_dagger,
        },
        _decode_box,
    ),
    NodeFormat(
        Spider,
        "spider",
        lambda encoder, node: {
            "spider": encoder.encode_formula(node.formula),
            **encoder.encode_ports(node),
        },
        _decode_spider,
    ),
    NodeFormat(
        Construct,
        "construct",
        lambda encoder, link: {"construct": encoder.encode_formula(link.formula)},
        lambda decoder, entry: Construct(decoder.decode_formula(entry["construct"])),
    ),
    NodeFormat(
        Destruct,
        "destruct",
        lambda encoder, link: {"destruct": encoder.encode_formula(link.formula)},
        lambda decoder, entry: Destruct(decoder.decode_formula(entry["destruct"])),
    ),
)

# The format version that introduced runs of steps, and the latest that `load` reads.
RUN_VERSION = 2
LATEST_VERSION = max(RUN_VERSION, *(node_format.version for node_format in NODE_FORMATS))
