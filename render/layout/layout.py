"""The layout of one diagram: order, rows, columns and bands.

Layout runs from top to bottom. For another direction, the finished scene is transformed.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.port_graph import PortGraph
from wirework.diagrams.sentence import Sentence
from wirework.render.appearance import PieceKind
from wirework.render.style import TERMINAL_FONT, Style
from wirework.support.errors import WireworkError

from .bands import Bands, Span
from .columns import Columns
from .constraints import PIN_TOLERANCE, Constraints
from .order import choose_sweep
from .rows import pack_rows
from .sizes import RecipeExtent, Sizes
from .sketch import BEND_KINDS, BOX_KINDS, Piece, Sketch
from .sweep import MAX_CROSSINGS

MAX_NODES = 5_000
MAX_WIRES = 20_000
# A recipe is laid out again if its word's outputs are further apart than its own by this much.
_RECIPE_TOLERANCE = 0.1

# A box's id, whether the port is an input, and its index.
type Port = tuple[Hashable, bool, int]


class Pins(NamedTuple):
    """Positions from one step of a derivation, by node id, which the next step preserves."""

    rows: Mapping[Hashable, int] = frozendict()
    spans: Sequence[Span] = ()
    node_xs: Mapping[Hashable, float] = frozendict()
    port_xs: Mapping[Port, float] = frozendict()
    is_planar: bool = False
    # The approximate position of every node, including bends and the nodes of recipes.
    hints: Mapping[Hashable, float] = frozendict()


NO_PINS = Pins()


class Layout:
    """The positions of a diagram's pieces. `ids` has the id of each node, the key of `pins`.

    A sentence is laid out as its skeleton, with the layouts of its `recipes` inside. Those have no
    wire labels, and their outputs are `output_gaps` apart, which leaves space for the labels below.
    """

    def __init__(
        self,
        diagram: Diagram,
        style: Style,
        *,
        ids: Sequence[Hashable] = (),
        pins: Pins = NO_PINS,
        output_gaps: Sequence[float] | None = None,
    ) -> None:
        self.style, self.ids, self._pins = style, ids, pins
        self._recipe_diagrams: Mapping[int, Diagram] = {}
        if isinstance(diagram, Sentence):
            self.ids, self._recipe_ids = _split_ids(diagram, ids)
            self._recipe_diagrams, diagram = diagram.recipes, diagram.skeleton
        self.graph = diagram.graph
        _check_size(self.graph)
        sketch = Sketch(self.graph)
        self.sizes = Sizes(sketch, style, is_recipe=output_gaps is not None)
        self.recipes: dict[int | None, Layout] = {}
        for node in self._recipe_diagrams:
            self._lay_out_recipe(node, self.sizes.compute_gaps(sketch.pieces[node].outs))

        pinned_xs = self._pin_strands(sketch) if pins.port_xs else {}
        # Box-drawing characters can show only one crossing at a time.
        max_overpass = 1 if style.font == TERMINAL_FONT else MAX_CROSSINGS
        sweep = choose_sweep(sketch, max_overpass, pins.is_planar, self._index_by_node(pins.hints))
        self.sketch, self.crossing_count = sweep.sketch, sweep.crossing_count
        self.rows = pack_rows(sweep, self._index_by_node(pins.rows))
        self._stable_pieces = self._find_stable_pieces()
        for node_id, piece in self._stable_pieces.items():
            if node_id in pins.node_xs:
                pinned_xs[piece] = pins.node_xs[node_id]
        constraints = Constraints(self.sizes, self.rows, pinned_xs, output_gaps or ())
        self.columns = Columns(self.sizes, constraints)
        self._widen_recipes()
        self.bands = Bands(self.sizes, self.rows, self.columns, self._select_pinned_spans())

    def get_id(self, piece: Piece) -> Hashable:
        """The id of a piece's node, or None."""
        return self.ids[piece.node] if self.ids and piece.node is not None else None

    def compute_pins(self) -> Pins:
        """The pins for the next step. A displaced node keeps its old pin, and returns if it can."""
        old, columns = self._pins, self.columns
        return Pins(
            rows={node_id: piece.row for node_id, piece in self._stable_pieces.items()},
            spans=self.bands.spans,
            node_xs={
                node_id: old.node_xs.get(node_id, columns.get_centre(piece))
                for node_id, piece in self._stable_pieces.items()
            },
            port_xs={
                port: old.port_xs.get(port, columns.x[strand])
                for port, strand in self._find_port_strands(self.rows.pieces).items()
            },
            is_planar=not self.crossing_count,
            hints=dict(self._iterate_hints()),
        )

    def _lay_out_recipe(self, node: int, output_gaps: list[float]) -> None:
        diagram, ids = self._recipe_diagrams[node], self._recipe_ids[node]
        self.recipes[node] = recipe = Layout(diagram, self.style, ids=ids, output_gaps=output_gaps)
        left, right = recipe.columns.compute_extent()
        output_xs = [recipe.columns.x[strand] for strand in recipe.rows.outputs]
        self.sizes.set_recipe(node, RecipeExtent(left, right, recipe.bands.bottom, output_xs))

    def _widen_recipes(self) -> None:
        """Repeat the layout of each recipe whose outputs were pulled apart by the rows below."""
        for node in self._recipe_diagrams:
            word = self.sketch.pieces[node]
            gaps = [self.columns.x[b] - self.columns.x[a] for a, b in pairwise(word.outs)]
            if sum(gaps) > sum(self.sizes.compute_gaps(word.outs, word)) + _RECIPE_TOLERANCE:
                self._lay_out_recipe(node, gaps)

    def _index_by_node[T](self, values: Mapping[Hashable, T]) -> dict[int | None, T]:
        """`values`, with node indices as keys instead of ids."""
        return {node: values[key] for node, key in enumerate(self.ids) if key in values}

    def _find_stable_pieces(self) -> dict[Hashable, Piece]:
        """The pieces that should keep their positions, by id. A bend only follows its strands."""
        return {
            node_id: piece
            for piece in (self.rows.pieces if self.ids else ())
            if piece.kind not in BEND_KINDS and (node_id := self.get_id(piece)) is not None
        }

    def _select_pinned_spans(self) -> dict[int, Span]:
        """The pinned bands, down to the last one that has a stable piece."""
        pinned_rows = [
            self._pins.rows[node_id]
            for node_id, piece in self._stable_pieces.items()
            # A word is aligned with the top of its band, so the first band's height is free.
            if node_id in self._pins.rows and (piece.row or piece.kind is not PieceKind.WORD)
        ]
        first, last = 0 if 0 in pinned_rows else 1, max(pinned_rows, default=-1)
        return {row: self._pins.spans[row] for row in range(first, last + 1)}

    def _find_port_strands(self, pieces: list[Piece]) -> dict[Port, int]:
        """The strand at each port of each box that has an id."""
        return {
            (node_id, is_input, index): strand
            for piece in pieces
            if piece.kind in BOX_KINDS and (node_id := self.get_id(piece)) is not None
            for is_input, strands in ((True, piece.ins), (False, piece.outs))
            for index, strand in enumerate(strands)
        }

    def _pin_strands(self, sketch: Sketch) -> dict[int | Piece, float]:
        """The pinned positions of strands. One whose ends are pinned apart is split by a shift."""
        upper_xs, lower_xs = dict[int, float](), dict[int, float]()
        for port, strand in self._find_port_strands(sketch.pieces).items():
            if port in self._pins.port_xs:
                _, is_input, _ = port
                (lower_xs if is_input else upper_xs)[strand] = self._pins.port_xs[port]
        pinned_xs: dict[int | Piece, float] = dict((lower_xs | upper_xs).items())
        target_lists = sketch.build_target_lists()
        for strand, x in lower_xs.items():
            if abs(x - pinned_xs[strand]) > PIN_TOLERANCE:
                lower = sketch.split_strand(strand, target_lists)
                sketch.pieces.append(Piece(PieceKind.SHIFT, None, [strand], [lower]))
                pinned_xs[lower] = x
        return pinned_xs

    def _iterate_hints(self) -> Iterator[tuple[Hashable, float]]:
        columns = self.columns
        for piece in self.rows.pieces:
            if recipe := self.recipes.get(piece.node):
                shift = columns.compute_recipe_shift(piece)
                yield from ((node_id, x + shift) for node_id, x in recipe._iterate_hints())
            elif (node_id := self.get_id(piece)) is not None:
                xs = [columns.x[strand] for strand in piece.ins + piece.outs]
                yield node_id, fmean(xs) if xs else columns.get_centre(piece)


def _check_size(graph: PortGraph) -> None:
    node_count, wire_count = len(graph.nodes), len(graph.wire_of_target)
    if node_count > MAX_NODES or wire_count > MAX_WIRES:
        raise WireworkError(
            f"too large to draw: {node_count:,} nodes and {wire_count:,} wires; "
            f"the limit is {MAX_NODES:,} nodes and {MAX_WIRES:,} wires"
        )


def _split_ids(
    sentence: Sentence, ids: Sequence[Hashable]
) -> tuple[list[Hashable], dict[int, list[Hashable]]]:
    """The `ids` of a sentence's nodes, divided between its skeleton and its recipes."""
    remaining_ids, skeleton_ids, recipe_ids = iter(ids), list[Hashable](), {}
    for node in range(len(sentence.skeleton.nodes)):
        if node in sentence.recipes:
            recipe_ids[node] = [next(remaining_ids, None) for _ in sentence.recipes[node].nodes]
            skeleton_ids.append(None)
        else:
            skeleton_ids.append(next(remaining_ids, None))
    return skeleton_ids, recipe_ids
