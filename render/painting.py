"""Converting a layout to the shapes of a scene."""

from collections.abc import Collection, Hashable, Mapping

from wirework.diagrams.types import Formula
from wirework.support.spelling import reject_misspellings, select_checked_names

from .appearance import PieceKind
from .labels import LABEL_OFFSET, SMALL_SIZE, Label, measure_text
from .layout.layout import Layout
from .layout.sizes import PADDING, RADII, TEXT_PADDING
from .layout.sketch import BEND_KINDS, Piece
from .scene import Curve, Disc, Rect, Role, Scene, Segment, Shape, Text, translate_shapes
from .style import PALETTE, TRANSPARENT, Style

# The relative length of the control vectors of a cubic that approximates a quarter ellipse.
_ARC_CONTROL = 0.5523
# Inner legs are steeper than the outer ones by this fraction of their depth, to stay separate.
_INNER_LEG_TILT = 0.4
# Fractions of ink, for `Style.mix_shade`.
_LINK_SHADE, _FRAME_FILL_SHADE, _FRAME_STROKE_SHADE = 0.215, 0.035, 0.34
_HALO_WEIGHT, _HIGHLIGHT_WEIGHT, _HIGHLIGHT_MARGIN = 6, 7, 2.5
# The outline of an upward arrow around the origin.
_ARROW_TIP, _ARROW_BASE = -2.4j, (1.7 + 2.2j, 1.1j, -1.7 + 2.2j)
_EMPTY_DIAGRAM_SIZE = 14 + 14j
_DIRECTION_TRANSFORMS = frozendict(
    up=complex.conjugate,
    right=lambda point: complex(point.imag, point.real),
    left=lambda point: complex(-point.imag, point.real),
)

# The palette colours that have been assigned so far, which the scenes of one figure share.
type TypeColours = dict[Formula, str]


def paint_layout(
    layout: Layout, type_colours: TypeColours, highlighted_ids: Collection[Hashable] = ()
) -> Scene:
    """The scene of `layout`. The empty diagram is a faint square, to be visible in an equation."""
    style = layout.style
    if isinstance(style.colours, Mapping):
        names = map(str, dict.fromkeys(wire.formula for wire in layout.graph.types))
        reject_misspellings(select_checked_names(style.colours), names, "the colour for")
    if style.highlight == TRANSPARENT:
        highlighted_ids = ()
    shapes = _Painter(layout, type_colours, highlighted_ids).paint_shapes()
    if not shapes:
        return Scene.from_shapes([_make_frame(0j, _EMPTY_DIAGRAM_SIZE, style.paper, style, None)])
    if transform := _DIRECTION_TRANSFORMS.get(style.direction):
        shapes = [shape.transform(transform) for shape in shapes]
    layouts = layout, *layout.recipes.values()
    return Scene.from_shapes(shapes, sum(part.crossing_count for part in layouts))


class _Painter:
    """Paints the pieces from top to bottom. Each ends its input strands and begins its outputs."""

    def __init__(
        self, layout: Layout, type_colours: TypeColours, highlighted_ids: Collection[Hashable]
    ) -> None:
        self._layout, self._style, self._x = layout, layout.style, layout.columns.x
        self._type_colours, self._highlighted_ids = type_colours, highlighted_ids
        self._highlighted_nodes = {
            node for node, node_id in enumerate(layout.ids) if node_id in highlighted_ids
        }
        self._background: list[Shape] = []
        self._wires: list[Shape] = []
        self._foreground: list[Shape] = []
        # The start point and the segments so far, of each strand that has begun and not ended.
        self._open_paths: dict[int, tuple[complex, list[Segment]]] = {}
        self._upward_strands = set(layout.sketch.upward_strands)
        if any(piece.kind is PieceKind.LINK for piece in layout.rows.pieces):
            # In a proof net, a wire of odd winding runs upward too.
            wires = enumerate(layout.graph.types)
            self._upward_strands.update(strand for strand, wire in wires if wire.winding % 2)

    def paint_shapes(self) -> list[Shape]:
        layout = self._layout
        for strand in layout.rows.inputs:
            self._begin_strand(strand, complex(self._x[strand], 0), [], row=-1)
        for piece in layout.rows.pieces:
            match piece.kind:
                case PieceKind.WORD | PieceKind.BOX:
                    self._paint_box(piece)
                case PieceKind.CROSSING | PieceKind.SHIFT:
                    self._paint_crossing(piece)
                case _:
                    self._paint_junction(piece)
        for strand in layout.rows.outputs:
            self._end_strand(strand, (complex(self._x[strand], layout.bands.bottom),))
        return self._background + self._wires + self._foreground

    def _get_formula_colour(self, formula: Formula) -> str:
        colours, assigned = self._style.colours, self._type_colours
        if colours is True:
            return assigned.setdefault(formula, PALETTE[len(assigned) % len(PALETTE)])
        return colours.get(str(formula), self._style.ink) if colours else self._style.ink

    def _get_strand_colour(self, strand: int) -> str:
        if not self._style.colours:
            return self._style.ink
        wire = self._layout.sketch.wire_of_strand[strand]
        return self._get_formula_colour(self._layout.graph.types[wire].formula)

    def _begin_strand(self, strand: int, start: complex, segments: list[Segment], row: int) -> None:
        """Open the path of `strand`, and paint its label and arrow in the strip under `row`."""
        self._open_paths[strand] = start, segments
        sizes, bands = self._layout.sizes, self._layout.bands
        point = complex(self._x[strand], bands.spans[row][1] + bands.strip_heights[row] / 2)
        if label := sizes.wire_labels.get(strand):
            centre = point + LABEL_OFFSET + sizes.wire_label_sizes[strand][0] / 2
            self._paint_type(centre, label, self._get_strand_colour(strand))
        if strand in self._upward_strands:
            base = tuple((point + offset,) for offset in _ARROW_BASE)
            colour = self._get_strand_colour(strand)
            self._foreground.append(Curve(point + _ARROW_TIP, base, colour, 0, Role.ARROW))

    def _end_strand(self, strand: int, *last_segments: Segment) -> None:
        start, segments = self._open_paths.pop(strand)
        colour, wire = self._get_strand_colour(strand), self._layout.sketch.wire_of_strand[strand]
        self._wires.append(Curve(start, (*segments, *last_segments), colour, 1, Role.WIRE, wire))

    def _paint_type(self, centre: complex, label: Label, colour: str) -> None:
        is_flush_left = not self._layout.sizes.is_horizontal
        self._foreground.append(Text(centre, label, colour, Role.TYPE, is_flush_left))

    def _paint_box(self, box: Piece) -> None:
        """A word is at the top of its band, and any other box in the middle."""
        layout, style, x = self._layout, self._style, self._x
        (top, band_bottom), (above, below) = layout.bands.spans[box.row], layout.bands.extents[box]
        if box.kind is not PieceKind.WORD:
            top += (band_bottom - top - above - below) / 2
        bottom, (left, right) = top + above + below, layout.columns.compute_box_extent(box)
        for strand in box.ins:
            self._end_strand(strand, (complex(x[strand], top),))
        if box.node in layout.recipes:
            self._paint_recipe(box, left, top, right, bottom)
            return
        fill = style.highlight if box.node in self._highlighted_nodes else style.fill
        centre = complex((left + right) / 2, (top + bottom) / 2)
        self._foreground += (
            Rect(complex(left, top), complex(right, bottom), fill, style.ink, Role.BOX, box.node),
            Text(centre, layout.sizes.box_labels[box.node], style.ink, Role.NAME),
        )
        for strand in box.outs:
            self._begin_strand(strand, complex(x[strand], bottom), [], box.row)

    def _paint_recipe(
        self, word: Piece, left: float, top: float, right: float, bottom: float
    ) -> None:
        """The word's label, and under it a frame with the recipe inside."""
        layout, style = self._layout, self._style
        recipe, label = layout.recipes[word.node], layout.sizes.box_labels[word.node]
        _, label_height = layout.sizes.get_label_size(label)
        frame_top, fill = top + label_height + PADDING, style.mix_shade(_FRAME_FILL_SHADE)
        self._background.append(
            _make_frame(complex(left, frame_top), complex(right, bottom), fill, style, word.node)
        )
        offset = complex(layout.columns.compute_recipe_shift(word), frame_top + PADDING - 1)
        shapes = _Painter(recipe, self._type_colours, self._highlighted_ids).paint_shapes()
        self._wires += translate_shapes(map(_clear_graph_index, shapes), offset)
        centre = complex((left + right) / 2, top + (label_height + 2 * TEXT_PADDING) / 2)
        self._foreground.append(Text(centre, label, style.ink, Role.NAME))
        for strand, output in zip(word.outs, recipe.rows.outputs):
            start = complex(recipe.columns.x[output], recipe.bands.bottom) + offset
            segment = _make_s_curve(start, complex(self._x[strand], bottom))
            self._begin_strand(strand, start, [segment], word.row)

    def _paint_junction(self, piece: Piece) -> None:
        """A cup, a cap, a spider or a link: legs that curve in to one point."""
        layout = self._layout
        (top, bottom), (above, below) = layout.bands.spans[piece.row], layout.bands.extents[piece]
        # An effect is at the top of its band, a state at the bottom, and any other in the middle.
        alignment = 1 if not piece.ins else 0.5 if piece.outs else 0
        y = top + above + (bottom - top - above - below) * alignment
        if piece.kind in BEND_KINDS:
            first, last = piece.ins or piece.outs
            centre = complex((self._x[first] + self._x[last]) / 2, y)
        else:
            centre = complex(layout.columns.get_centre(piece), y)
            self._paint_disc(piece, centre)
        input_legs = self._make_legs(centre, piece.ins, -above * 1j)
        output_legs = self._make_legs(centre, piece.outs, below * 1j)
        for strand, (near_control, far_control, end) in zip(piece.ins, input_legs):
            self._end_strand(strand, (end,), (far_control, near_control, centre))
        for strand, leg in zip(piece.outs, output_legs):
            self._begin_strand(strand, centre, [leg], piece.row)
        if piece.node in self._highlighted_nodes and piece.kind in BEND_KINDS:
            self._background += (
                Curve(centre, (leg,), self._style.highlight, _HIGHLIGHT_WEIGHT, Role.HIGHLIGHT)
                for leg in input_legs + output_legs
            )

    def _make_legs(self, centre: complex, strands: list[int], depth: complex) -> list[Segment]:
        """A curve from `centre` to each of `strands`, which it meets at the offset `depth`."""
        legs: list[Segment] = []
        for index, strand in enumerate(strands):
            width = self._x[strand] - centre.real
            is_outermost = index == (0 if width < 0 else len(strands) - 1)
            tilt = 0 if is_outermost else _INNER_LEG_TILT * depth
            end = centre + width + depth
            legs.append((centre + _ARC_CONTROL * width + tilt, end - _ARC_CONTROL * depth, end))
        return legs

    def _paint_disc(self, piece: Piece, centre: complex) -> None:
        style, sizes, node, radius = self._style, self._layout.sizes, piece.node, RADII[piece.kind]
        assert node is not None
        appearance = self._layout.sketch.appearances[node]
        colour = self._get_formula_colour(appearance.formula) if appearance.formula else style.ink
        if node in self._highlighted_nodes:
            fill = style.highlight
            self._background.append(
                Disc(centre, radius + _HIGHLIGHT_MARGIN, fill, fill, Role.HIGHLIGHT)
            )
        match piece.kind:
            case PieceKind.LINK:
                fill = style.mix_shade(_LINK_SHADE) if appearance.is_shaded else style.fill
                label = measure_text(appearance.label, style.font, SMALL_SIZE)
                self._foreground.append(Disc(centre, radius, fill, style.ink, Role.LINK, node))
                self._foreground.append(Text(centre, label, style.ink, Role.NAME))
            case PieceKind.CIRCLE:
                self._foreground.append(
                    Disc(centre, radius, style.paper, colour, Role.CIRCLE, node)
                )
                label = sizes.measure_circle_label(piece)
                offset = radius + LABEL_OFFSET + sizes.get_label_size(label)[0] / 2
                self._paint_type(centre + offset, label, colour)
            case _:
                self._foreground.append(Disc(centre, radius, colour, colour, Role.SPIDER, node))

    def _paint_crossing(self, piece: Piece) -> None:
        """Continue the path of each input as that of its output. A shift has only one of each."""
        (top, bottom), paper = self._layout.bands.spans[piece.row], self._style.paper
        rotation, upper_strand = (1, piece.ins[-1]) if piece.is_leftward else (-1, piece.ins[0])
        for source, target in zip(piece.ins, piece.outs[rotation:] + piece.outs[:rotation]):
            start = complex(self._x[source], top)
            curve = _make_s_curve(start, complex(self._x[target], bottom))
            _, segments = self._open_paths[target] = self._open_paths.pop(source)
            segments += [(start,), curve]
            if piece.kind is PieceKind.CROSSING and source == upper_strand:
                if paper != TRANSPARENT:
                    self._foreground.append(Curve(start, (curve,), paper, _HALO_WEIGHT, Role.HALO))
                colour = self._get_strand_colour(source)
                self._foreground.append(Curve(start, (curve,), colour, 1, Role.OVERPASS))


def _make_frame(low: complex, high: complex, fill: str, style: Style, node: int | None) -> Rect:
    return Rect(low, high, fill, style.mix_shade(_FRAME_STROKE_SHADE), Role.FRAME, node)


def _make_s_curve(start: complex, end: complex) -> Segment:
    """A cubic curve that is vertical at both ends."""
    half_height = 0.5j * (end.imag - start.imag)
    return start + half_height, end - half_height, end


def _clear_graph_index(shape: Shape) -> Shape:
    """A recipe's shape without its wire or node index, which is invalid in the sentence."""
    match shape:
        case Curve():
            return shape._replace(wire=None)
        case Rect() | Disc():
            return shape._replace(node=None)
        case Text():
            return shape
