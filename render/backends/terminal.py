"""A scene as text. Curves become right angles, and each height in use becomes a line."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from wcwidth import wcswidth

from wirework.render.labels import CELL_WIDTH, LABEL_OFFSET
from wirework.render.scene import Curve, Disc, Rect, Role, Scene, Shape, Text
from wirework.render.style import WHITE

# A set of directions is a bit mask, and the index of its character in `_BOX_CHARACTERS`.
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_BOX_CHARACTERS = " │││─╯╮┤─╰╭├─┴┬┼"
_DISC_CHARACTERS = frozendict({Role.SPIDER: "●", Role.CIRCLE: "◯"})
# A curve whose ends are horizontally closer than this is drawn as a vertical line.
_MIN_BEND_WIDTH = 0.5
_TOLERANCE = 0.01

# A row and a column.
type Cell = tuple[int, int]


def format_text(scene: Scene) -> str:
    shapes = [shape for shape in scene.shapes if shape.role is not Role.HIGHLIGHT]
    polylines = [
        list(_iterate_vertices(shape))
        for shape in shapes
        if isinstance(shape, Curve) and shape.role in (Role.WIRE, Role.LINE)
    ]
    for shape in shapes:
        if isinstance(shape, Rect):
            polylines.append([*shape.list_vertices(), shape.low])
    grid = _Grid(_list_row_heights(shapes, polylines), scene.bounds.left)
    grid.draw_polylines(polylines)
    for shape in shapes:
        grid.draw_symbol(shape)
    return grid.format_lines()


def _iterate_vertices(curve: Curve) -> Iterator[complex]:
    """A polyline of horizontal and vertical segments that approximates `curve`."""
    start = curve.start
    yield start
    for *controls, end in curve.segments:
        if controls and abs(end.real - start.real) > _MIN_BEND_WIDTH:
            starts_vertically = abs(controls[0].real - start.real) < _TOLERANCE
            ends_vertically = abs(controls[1].real - end.real) < _TOLERANCE
            if starts_vertically:
                y = (start.imag + end.imag) / 2 if ends_vertically else end.imag
            else:
                y = start.imag
            yield from (complex(start.real, y), complex(end.real, y))
        yield end
        start = end


def _list_row_heights(shapes: list[Shape], polylines: list[list[complex]]) -> list[float]:
    """The heights of the horizontal segments, the ends of lines, and the discs and texts."""
    heights = [shape.centre.imag for shape in shapes if isinstance(shape, Disc | Text)]
    for polyline in polylines:
        heights += polyline[0].imag, polyline[-1].imag
        heights += [a.imag for a, b in pairwise(polyline) if abs(a.real - b.real) > _MIN_BEND_WIDTH]
    return heights


class _Grid:
    """Characters by cell, with one row for each of `heights` that is distinct after rounding."""

    def __init__(self, heights: list[float], left: float) -> None:
        distinct_heights = sorted({round(height, 1) for height in heights})
        self._row_of_height = {height: row for row, height in enumerate(distinct_heights)}
        self._left = left
        self._characters: dict[Cell, str] = {}

    def draw_polylines(self, polylines: list[list[complex]]) -> None:
        directions: dict[Cell, int] = defaultdict(int)
        for polyline in polylines:
            vertices = (point for point in polyline if round(point.imag, 1) in self._row_of_height)
            for ends in pairwise(map(self._find_cell, vertices)):
                (first_row, first_column), (last_row, last_column) = sorted(ends)
                for row in range(first_row, last_row):
                    directions[row, first_column] |= _DOWN
                    directions[row + 1, first_column] |= _UP
                for column in range(*sorted((first_column, last_column))):
                    directions[last_row, column] |= _RIGHT
                    directions[last_row, column + 1] |= _LEFT
        self._characters |= {cell: _BOX_CHARACTERS[mask] for cell, mask in directions.items()}

    def draw_symbol(self, shape: Shape) -> None:
        """Draw a crossing, a disc or a text over the lines. Any other shape has no symbol."""
        characters = self._characters
        match shape:
            case Text():
                text = "".join(run.text for run in shape.label.runs)
                offset = CELL_WIDTH - LABEL_OFFSET if shape.role is Role.TYPE else CELL_WIDTH / 2
                row, column = self._find_cell(shape.centre - shape.label.width / 2 + offset)
                # The first cell holds the whole text, and the others that it covers are empty.
                for index in range(wcswidth(text)):
                    characters[row, column + index] = "" if index else text
            case Curve(role=Role.OVERPASS):
                characters[self._find_cell((shape.start + shape.segments[0][-1]) / 2)] = "╳"
            case Disc(role=Role.LINK):
                row, column = self._find_cell(shape.centre)
                brackets = ("(", ")") if shape.fill == WHITE else ("[", "]")
                characters[row, column - 1], characters[row, column + 1] = brackets
            case Disc():
                characters[self._find_cell(shape.centre)] = _DISC_CHARACTERS[shape.role]

    def format_lines(self) -> str:
        widths = [0] * len(self._row_of_height)
        for row, column in self._characters:
            widths[row] = max(widths[row], column + 1)
        lines = (
            "".join(self._characters.get((row, column), " ") for column in range(width))
            for row, width in enumerate(widths)
        )
        return "\n".join(line.rstrip() for line in lines) + "\n"

    def _find_cell(self, point: complex) -> Cell:
        column = int((point.real - self._left) / CELL_WIDTH + _TOLERANCE)
        return self._row_of_height[round(point.imag, 1)], column
