"""The sizes of pieces and labels. In a horizontal figure, text's width and height are exchanged."""

from itertools import pairwise
from typing import NamedTuple

from wirework.render.appearance import PieceKind
from wirework.render.labels import LABEL_OFFSET, Label, measure_text, measure_wire
from wirework.render.style import Style

from .sketch import BOX_KINDS, Piece, Sketch

WIRE_PITCH = 14.0  # between adjacent wires
CLEARANCE = 4.0  # between adjacent shapes
PADDING = 4.5  # inside a box
TEXT_PADDING = 2.5  # above and below a box's label
RADII = frozendict({PieceKind.DOT: 2.3, PieceKind.LINK: 6.0, PieceKind.CIRCLE: 8.0})
_MIN_BOX_WIDTH = 16

# A width and a height.
type Size = tuple[float, float]


class RecipeExtent(NamedTuple):
    """What a sentence's layout needs of a recipe's layout, in the recipe's coordinates."""

    left: float
    right: float
    height: float
    output_xs: list[float]


class Sizes:
    """`box_labels` and `recipes` are by node index, and `wire_labels` is by strand."""

    def __init__(self, sketch: Sketch, style: Style, is_recipe: bool) -> None:
        self._appearances, self._font, self.is_recipe = sketch.appearances, style.font, is_recipe
        self.is_horizontal = style.direction in ("right", "left")
        self.recipes: dict[int | None, RecipeExtent] = {}
        self.box_labels: dict[int | None, Label] = {
            node: measure_text(appearance.label, style.font)
            for node, appearance in enumerate(sketch.appearances)
            if appearance.kind in BOX_KINDS
        }
        self._box_sizes = {node: self._measure_box(x) for node, x in self.box_labels.items()}
        wires = sketch.graph.types if style.labels and not is_recipe else ()
        self.wire_labels = {
            strand: measure_wire(wire, style.font) for strand, wire in enumerate(wires)
        }
        self.wire_label_sizes = {
            strand: self.get_label_size(label) for strand, label in self.wire_labels.items()
        }
        # The distance from each labelled strand to the right edge of its label.
        self.label_overhangs = {
            strand: LABEL_OFFSET + width for strand, (width, _) in self.wire_label_sizes.items()
        }

    def set_recipe(self, node: int, recipe: RecipeExtent) -> None:
        """Enlarge the box of `node` to a frame around `recipe`, under its label."""
        width, height = self.get_label_size(self.box_labels[node])
        self.recipes[node] = recipe
        self._box_sizes[node] = (
            max(width, recipe.right - recipe.left + 2 * PADDING),
            height + 2 * PADDING + recipe.height + 1,
        )

    def get_label_size(self, label: Label) -> Size:
        if self.is_horizontal:
            return label.height, label.reserved_width
        return label.reserved_width, label.height

    def get_body_size(self, piece: Piece) -> Size:
        """The minimum size of a piece, without its legs."""
        if piece.node in self._box_sizes:
            return self._box_sizes[piece.node]
        diameter = 2 * RADII.get(piece.kind, 0)
        return diameter, diameter

    def measure_circle_label(self, circle: Piece) -> Label:
        assert circle.node is not None
        formula = self._appearances[circle.node].formula
        assert formula is not None
        return measure_wire(formula.get_wire(), self._font)

    def compute_gaps(self, strands: list[int], producer: Piece | None = None) -> list[float]:
        """The minimum distances between adjacent `strands`, the outputs of `producer` if given."""
        overhangs = self.label_overhangs
        gaps = [max(WIRE_PITCH, overhangs.get(strand, 0) + CLEARANCE) for strand in strands[:-1]]
        if producer and (recipe := self.recipes.get(producer.node)):
            return [max(gap, b - a) for gap, (a, b) in zip(gaps, pairwise(recipe.output_xs))]
        return gaps

    def _measure_box(self, label: Label) -> Size:
        width, height = self.get_label_size(label)
        vertical_padding = PADDING if self.is_horizontal else TEXT_PADDING
        return max(width + 2 * PADDING, _MIN_BOX_WIDTH), height + 2 * vertical_padding
