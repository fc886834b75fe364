"""The constraints on horizontal positions.

Each strand, and the centre of each box or disc, is a point of the solver. Where they share a point,
a wire runs straight.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise

from wirework.render.appearance import PieceKind
from wirework.render.labels import LABEL_OFFSET

from .rows import Rows
from .sizes import CLEARANCE, PADDING, WIRE_PITCH, Sizes
from .sketch import BEND_KINDS, BOX_KINDS, Piece
from .solver import LineSolver

PIN_TOLERANCE = 0.01
_CENTRELESS_KINDS = BEND_KINDS | {PieceKind.CROSSING, PieceKind.SHIFT}
# From the outermost port of a box to its side, and from any other strand to its outline.
_PORT_MARGIN, _STRAND_MARGIN = PADDING + 1, CLEARANCE - 1

# The left and right sides of a piece or strand: by how much each extends beyond some points.
type Outline = tuple[dict[int, float], dict[int, float]]


class _RowOccupants:
    """The outlines of the pieces and strands that intersect one row, sorted by rank."""

    def __init__(self) -> None:
        self.ranks: list[int] = []
        self.outlines: list[Outline] = []

    def insert(self, rank: int, outline: Outline) -> None:
        index = bisect_left(self.ranks, rank)
        self.ranks.insert(index, rank)
        self.outlines.insert(index, outline)

    def remove(self, rank: int) -> None:
        index = bisect_left(self.ranks, rank)
        del self.ranks[index], self.outlines[index]

    def list_adjacent_pairs(self, ranks: Iterable[int]) -> list[tuple[Outline, Outline]]:
        """The pairs of adjacent outlines that include one with any of `ranks`."""
        indices = {bisect_left(self.ranks, rank) for rank in ranks}
        right_indices = (indices | {index + 1 for index in indices}) - {0, len(self.ranks)}
        return [(self.outlines[index - 1], self.outlines[index]) for index in sorted(right_indices)]


class Constraints:
    """Builds `solver`, and sets each piece's `centre`.

    `pinned_xs` has the requested positions of some strands and pieces, and `output_gaps` the
    minimum distances between the outputs.
    """

    def __init__(
        self,
        sizes: Sizes,
        rows: Rows,
        pinned_xs: Mapping[int | Piece, float],
        output_gaps: Sequence[float],
    ) -> None:
        self._sizes, self._rows, self._pinned_xs = sizes, rows, pinned_xs
        self.solver = LineSolver()
        self.point_of_strand: dict[int, int] = {}
        self.outlines: dict[Piece, Outline] = {}
        # For each piece with a centre, its outputs' points and their offsets when closest to it.
        self._output_offsets: dict[Piece, dict[int, float]] = {}
        for strand in rows.inputs:
            self.point_of_strand[strand] = self._reuse_point(None, strand)
        self._separate_strands(rows.inputs, None)
        for piece in rows.pieces:
            self._add_piece(piece)
        self._separate_row_occupants()
        if output_gaps:
            self._pin_outputs(output_gaps)
        if not self.solver.pins and self._has_word_row():
            self._pin_words()

    def _reuse_point(self, point: int | None, owner: int | Piece) -> int:
        """`point` for `owner`, or a new one if it is None or the two are pinned apart."""
        pins, pin = self.solver.pins, self._pinned_xs.get(owner)
        if pin is None:
            return self.solver.add_point() if point is None else point
        if point is None or abs(pins.get(point, pin) - pin) > PIN_TOLERANCE:
            point = self.solver.add_point()
        pins[point] = pin
        return point

    def _add_piece(self, piece: Piece) -> None:
        ins, outs, point_of = piece.ins, piece.outs, self.point_of_strand
        reusable_points = self._find_reusable_points(piece)
        if piece.kind not in _CENTRELESS_KINDS:
            piece.centre = reusable_points[0] = self._reuse_point(reusable_points.get(0), piece)
        for port, strand in enumerate(outs):
            point = reusable_points.get(2 * port + 1 - len(outs))
            point_of[strand] = self._reuse_point(point, strand)
        if len(outs) > 1:
            self._separate_strands(outs, piece)
        if piece.centre >= 0 and ins:
            self._centre_strands(piece.centre, ins, self._sizes.compute_gaps(ins))
        elif piece.kind is PieceKind.CUP and piece.row > 1:
            self.solver.springs.append((point_of[ins[0]], point_of[ins[1]], WIRE_PITCH))

    def _find_reusable_points(self, piece: Piece) -> dict[int, int]:
        """The inputs' points, by the offset from the middle, in half ports, that may reuse each."""
        ins, outs, shift = piece.ins, piece.outs, 0
        if not ins or piece.kind in (PieceKind.SHIFT, PieceKind.CUP):
            return {}
        is_fork = piece.kind is PieceKind.DOT and len(ins) == 1 < len(outs)
        if is_fork and self.solver.pins and any(strand in self._pinned_xs for strand in outs):
            return {}
        if piece.kind is PieceKind.CROSSING and len(ins) > 2:
            shift = 2 if piece.is_leftward else -2  # the strands underneath stay straight
        return {
            2 * port + 1 - len(ins) + shift: self.point_of_strand[strand]
            for port, strand in enumerate(ins)
        }

    def _separate_strands(self, strands: list[int], producer: Piece | None) -> None:
        """Keep strands with one producer clear of each other's labels, and otherwise close."""
        gaps = self._sizes.compute_gaps(strands, producer)
        points = [self.point_of_strand[strand] for strand in strands]
        distances = list(zip(points, points[1:], gaps))
        for left, right, gap in distances:
            self.solver.require_distance(left, right, gap)
        if producer and producer.centre >= 0:
            self._output_offsets[producer] = dict(
                self._centre_strands(producer.centre, strands, gaps)
            )
        else:
            self.solver.springs += distances

    def _centre_strands(
        self, centre: int, strands: list[int], gaps: list[float]
    ) -> list[tuple[int, float]]:
        """Pull `strands` to within `gaps` around `centre`. Returns their points and offsets."""
        xs, half = list(accumulate(gaps, initial=0.0)), len(strands) // 2
        middle = (xs[(len(xs) - 1) // 2] + xs[half]) / 2
        offsets = [(self.point_of_strand[strand], x - middle) for strand, x in zip(strands, xs)]
        if len(strands) % 2 == 0 and not self.solver.pins:
            self.solver.require_distance(offsets[half - 1][0], centre, gaps[half - 1] / 2)
            self.solver.require_distance(centre, offsets[half][0], gaps[half - 1] / 2)
        self.solver.springs += [(centre, point, x) for point, x in offsets if point != centre]
        return offsets

    def _compute_outline(self, piece: Piece) -> Outline:
        sizes = self._sizes
        left, right = dict[int, float](), dict[int, float]()
        if piece.centre >= 0:
            left[piece.centre] = right[piece.centre] = sizes.get_body_size(piece)[0] / 2
        if piece.kind is PieceKind.CIRCLE:
            label_width, _ = sizes.get_label_size(sizes.measure_circle_label(piece))
            right[piece.centre] += LABEL_OFFSET + label_width
        left_margin = right_margin = _PORT_MARGIN if piece.kind in BOX_KINDS else _STRAND_MARGIN
        if piece.outs and (recipe := sizes.recipes.get(piece.node)):
            left_margin = recipe.output_xs[0] - recipe.left + PADDING
            right_margin = recipe.right - recipe.output_xs[-1] + PADDING
        for strands in piece.ins, piece.outs:
            if strands:
                first, last = self.point_of_strand[strands[0]], self.point_of_strand[strands[-1]]
                overhang = sizes.label_overhangs.get(strands[-1], 0) if strands is piece.outs else 0
                left[first] = max(left.get(first, 0), left_margin)
                right[last] = max(right.get(last, 0), right_margin, overhang)
        return left, right

    def _compute_strand_outline(self, strand: int, overhang: float = 0) -> Outline:
        point = self.point_of_strand[strand]
        return {point: _STRAND_MARGIN}, {point: max(_STRAND_MARGIN, overhang)}

    def _separate_row_occupants(self) -> None:
        """In each row, keep each piece clear of the pieces or strands on either side."""
        rank, occupants = self._rows.rank, _RowOccupants()
        for strand in self._rows.inputs:
            occupants.insert(rank[strand], self._compute_strand_outline(strand))
        for row in self._rows.by_row:
            new_ranks = self._insert_row(row, occupants)
            for (_, right_side), (left_side, _) in occupants.list_adjacent_pairs(new_ranks):
                for left, left_extent in right_side.items():
                    for right, right_extent in left_side.items():
                        distance = left_extent + CLEARANCE + right_extent
                        self.solver.require_distance(left, right, distance)
            if row is self._rows.by_row[-1]:
                break
            for new_rank in new_ranks:
                occupants.remove(new_rank)
            for piece in row:
                if piece.kind is PieceKind.CUP:
                    for strand in piece.ins:
                        occupants.remove(rank[strand])
                for strand in piece.outs:
                    occupants.insert(rank[strand], self._compute_strand_outline(strand))

    def _insert_row(self, row: list[Piece], occupants: _RowOccupants) -> list[int]:
        """Replace the inputs of the pieces in `row` by their outlines. Returns the new ranks.

        A bend has no outline but those of its two strands, so that bends can nest.
        """
        rank, new_outlines = self._rows.rank, {}
        for piece in row:
            if piece.kind is PieceKind.CAP:
                for strand in piece.outs:
                    overhang = self._sizes.label_overhangs.get(strand, 0)
                    new_outlines[rank[strand]] = self._compute_strand_outline(strand, overhang)
            elif piece.kind is not PieceKind.CUP:
                for strand in piece.ins:
                    occupants.remove(rank[strand])
                new_outlines[rank[piece]] = self.outlines[piece] = self._compute_outline(piece)
        for new_rank, outline in new_outlines.items():
            occupants.insert(new_rank, outline)
        return list(new_outlines)

    def _pin_outputs(self, gaps: Sequence[float]) -> None:
        points = [self.point_of_strand[strand] for strand in self._rows.outputs]
        for (left, right), gap in zip(pairwise(points), gaps):
            self.solver.require_distance(left, right, gap)
        self.solver.pins.update(zip(points, accumulate(gaps, initial=0.0)))

    def _has_word_row(self) -> bool:
        """Whether the top row has only words, in a diagram with no inputs and no links."""
        rows = self._rows
        if rows.inputs or not rows.by_row or any(x.kind is PieceKind.LINK for x in rows.pieces):
            return False
        return all(piece.kind is PieceKind.WORD for piece in rows.by_row[0])

    def _pin_words(self) -> None:
        """Pack the top row tightly, so that the rows below adapt to it."""
        free_x = 0.0
        for word in sorted(self._rows.by_row[0], key=self._rows.rank.__getitem__):
            offsets = self._output_offsets.get(word, {}) | {word.centre: 0.0}
            left, right = self.outlines[word]
            centre = free_x + max([extent - offsets[point] for point, extent in left.items()])
            right_extent = max([extent + offsets[point] for point, extent in right.items()])
            free_x = centre + right_extent + CLEARANCE
            for point, offset in offsets.items():
                self.solver.pins[point] = centre + offset
