"""Vertical positions: a band for each row of pieces, and under it a strip for wire labels."""

from collections.abc import Iterable, Mapping
from math import sqrt

from wirework.render.appearance import PieceKind

from .columns import Columns
from .rows import Rows
from .sizes import Sizes
from .sketch import Piece

_LABEL_MARGIN = 3
# The heights of a strip that has no labels.
_EMPTY_STRIP, _EMPTY_RECIPE_STRIP = 8, 4
_MIN_CROSSING_HALF_HEIGHT = 8
_IDENTITY_HEIGHT = 8

# A top and a bottom.
type Span = tuple[float, float]


class Bands:
    """`spans[row]` is a band, and `strip_heights[row]` the height of the strip under it.

    Row -1 is the diagram's inputs. A band covers at least its span in `pinned_spans`, if it can.
    """

    def __init__(
        self, sizes: Sizes, rows: Rows, columns: Columns, pinned_spans: Mapping[int, Span]
    ) -> None:
        self._sizes, self._columns = sizes, columns
        # The extent of each piece above and below its centre.
        self.extents = {piece: self._compute_extents(piece) for piece in rows.pieces}
        self.strip_heights = [
            self._measure_strip([strand for piece in row for strand in piece.outs])
            for row in rows.by_row
        ]
        top = self._measure_strip(rows.inputs) if rows.inputs else 0
        self.strip_heights.append(top)
        self.spans: list[Span] = []
        for index, row in enumerate(rows.by_row):
            pinned_top, pinned_bottom = pinned_spans.get(index, (0, 0))
            top = max(top, pinned_top)
            height = max([sum(self.extents[piece]) for piece in row], default=0)
            bottom = max(top + height, pinned_bottom)
            self.spans.append((top, bottom))
            top = bottom + self.strip_heights[index] if row else bottom
        self.spans.append((0, 0))
        self.bottom = top if rows.by_row else top + _IDENTITY_HEIGHT

    def _measure_strip(self, strands: Iterable[int]) -> float:
        label_sizes = self._sizes.wire_label_sizes
        if heights := [label_sizes[strand][1] for strand in strands if strand in label_sizes]:
            return max(heights) + _LABEL_MARGIN
        return _EMPTY_RECIPE_STRIP if self._sizes.is_recipe else _EMPTY_STRIP

    def _compute_extents(self, piece: Piece) -> tuple[float, float]:
        x, ins, outs = self._columns.x, piece.ins, piece.outs
        match piece.kind:
            case PieceKind.BOX | PieceKind.WORD:
                half_height = self._sizes.get_body_size(piece)[1] / 2
                return half_height, half_height
            case PieceKind.CUP:
                return _compute_arc_depth((x[ins[1]] - x[ins[0]]) / 2), 0
            case PieceKind.CAP:
                return 0, _compute_arc_depth((x[outs[1]] - x[outs[0]]) / 2)
            case PieceKind.CROSSING | PieceKind.SHIFT:
                width = max(abs(x[ins[0]] - x[outs[-1]]), abs(x[ins[-1]] - x[outs[0]]))
                half_height = max(_MIN_CROSSING_HALF_HEIGHT, 2 * width**0.5)
                return half_height, half_height
            case PieceKind.DOT | PieceKind.LINK | PieceKind.CIRCLE:
                return self._measure_legs(piece, ins), self._measure_legs(piece, outs)

    def _measure_legs(self, disc: Piece, legs: list[int]) -> float:
        """The vertical distance from the centre of `disc` at which its `legs` become straight."""
        radius = self._sizes.get_body_size(disc)[1] / 2
        if not legs:
            return radius
        x, centre = self._columns.x, self._columns.get_centre(disc)
        return max(
            radius + 1.5, 0.8 * _compute_arc_depth(max([abs(x[leg] - centre) for leg in legs]))
        )


def _compute_arc_depth(radius: float) -> float:
    """The depth grows as the square root, so nested arcs stay nested and stay shallow."""
    return min(radius, 4.2 * sqrt(radius))
