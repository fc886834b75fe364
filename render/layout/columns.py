"""Horizontal positions. A strand is a vertical line; boxes, arcs and legs stretch to meet it."""

from .constraints import Constraints
from .sizes import PADDING, Sizes
from .sketch import Piece


class Columns:
    """The solution of `constraints`. `x[strand]` is the position of a strand."""

    def __init__(self, sizes: Sizes, constraints: Constraints) -> None:
        self._sizes, self._outlines = sizes, constraints.outlines
        self._point_xs = xs = constraints.solver.solve()
        self.x = {strand: xs[point] for strand, point in constraints.point_of_strand.items()}

    def get_centre(self, piece: Piece) -> float:
        return self._point_xs[piece.centre]

    def compute_box_extent(self, box: Piece) -> tuple[float, float]:
        """The left and right of a box, or of the frame of a recipe."""
        left_side, _ = self._outlines[box]
        left = min([self._point_xs[point] - extent for point, extent in left_side.items()])
        right = self.get_centre(box) + self._sizes.get_body_size(box)[0] / 2
        if recipe := self._sizes.recipes.get(box.node):
            shift = self.compute_recipe_shift(box)
            left = min(left, recipe.left + shift - PADDING)
            return left, max(right, recipe.right + shift + PADDING)
        for strands in box.ins, box.outs:
            if strands:
                right = max(right, self.x[strands[-1]] + PADDING + 1)
        return left, right

    def compute_recipe_shift(self, word: Piece) -> float:
        """The translation that centres the layout of a recipe over the outputs of its `word`."""
        recipe = self._sizes.recipes[word.node]
        if not word.outs:
            return self.get_centre(word) - (recipe.left + recipe.right) / 2
        return sum(self.x[word.outs[end]] - recipe.output_xs[end] for end in (0, -1)) / 2

    def compute_extent(self) -> tuple[float, float]:
        """The left and right of the whole diagram."""
        xs = list(self.x.values())
        for left_side, right_side in self._outlines.values():
            xs += [self._point_xs[point] - extent for point, extent in left_side.items()]
            xs += [self._point_xs[point] + extent for point, extent in right_side.items()]
        return min(xs, default=0.0), max(xs, default=0.0)
