"""A scene: shapes and measured labels, which each backend only writes out.

Points are complex numbers, with the imaginary part downward.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from .labels import Label

CORNER_RADIUS = 2.0
_MARGIN = 1.5
# From the centre of a line of text down to its baseline, in ems.
_BASELINE_DEPTH = 0.27

# A straight line to a point, or a cubic Bézier curve by two control points to a point.
type Segment = tuple[complex, ...]
type Transform = Callable[[complex], complex]


class Role(StrEnum):
    """What a shape depicts."""

    # Curves
    WIRE = auto()
    OVERPASS = auto()  # the upper wire at a crossing
    HALO = auto()  # the gap around an overpass
    ARROW = auto()
    LINE = auto()
    # Rectangles
    BOX = auto()
    FRAME = auto()
    # Discs
    SPIDER = auto()
    LINK = auto()
    CIRCLE = auto()
    # A curve or a disc behind a matched node
    HIGHLIGHT = auto()
    # Text
    NAME = auto()  # inside a node
    TYPE = auto()  # beside a wire
    CAPTION = auto()


class Curve(NamedTuple):
    """A line of `weight` times the style's line width, or with weight 0 a filled shape.

    `wire` is the index of the diagram's wire that it draws.
    """

    start: complex
    segments: tuple[Segment, ...]
    colour: str
    weight: float = 1
    role: Role = Role.LINE
    wire: int | None = None

    def transform(self, function: Transform) -> Curve:
        segments = tuple([tuple(map(function, segment)) for segment in self.segments])
        return Curve(function(self.start), segments, self.colour, self.weight, self.role, self.wire)

    def list_corners(self) -> list[complex]:
        return [self.start, *[segment[-1] for segment in self.segments]]


class Rect(NamedTuple):
    """A rounded rectangle from the top left corner `low`. `node` is the index of its node."""

    low: complex
    high: complex
    fill: str
    stroke: str
    role: Role = Role.BOX
    node: int | None = None

    def transform(self, function: Transform) -> Rect:
        first, second = function(self.low), function(self.high)
        left, right = sorted((first.real, second.real))
        top, bottom = sorted((first.imag, second.imag))
        low, high = complex(left, top), complex(right, bottom)
        return Rect(low, high, self.fill, self.stroke, self.role, self.node)

    def list_corners(self) -> list[complex]:
        return [self.low, self.high]

    def list_vertices(self) -> list[complex]:
        """All four corners, clockwise from the top left."""
        low, high = self.low, self.high
        return [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]


class Disc(NamedTuple):
    centre: complex
    radius: float
    fill: str
    stroke: str
    role: Role
    node: int | None = None

    def transform(self, function: Transform) -> Disc:
        return Disc(
            function(self.centre), self.radius, self.fill, self.stroke, self.role, self.node
        )

    def list_corners(self) -> list[complex]:
        half_diagonal = complex(self.radius, self.radius)
        return [self.centre - half_diagonal, self.centre + half_diagonal]


class Text(NamedTuple):
    """A label, which is centred in its reserved width unless `is_flush_left`."""

    centre: complex
    label: Label
    colour: str
    role: Role = Role.CAPTION
    is_flush_left: bool = False

    @property
    def origin(self) -> complex:
        """The left end of the baseline."""
        width = self.label.reserved_width if self.is_flush_left else self.label.width
        return self.centre + complex(-width / 2, _BASELINE_DEPTH * self.label.size)

    def transform(self, function: Transform) -> Text:
        return Text(function(self.centre), self.label, self.colour, self.role, self.is_flush_left)

    def list_corners(self) -> list[complex]:
        half_diagonal = complex(self.label.reserved_width, self.label.height) / 2
        return [self.centre - half_diagonal, self.centre + half_diagonal]

    def split_lines(self) -> list[Text]:
        """One text for each line of the label."""
        texts, top = [], self.centre - 0.5j * self.label.height
        for index, line in enumerate(self.label.lines):
            shift = (line.reserved_width - self.label.reserved_width) / 2 * self.is_flush_left
            centre = top + shift + 1j * (index + 0.5) * line.height
            texts.append(self._replace(centre=centre, label=line))
        return texts or [self]


# Each has `transform`, and `list_corners`, whose points span its bounding box.
type Shape = Curve | Rect | Disc | Text


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def top_left(self) -> complex:
        return complex(self.left, self.top)


class Scene(NamedTuple):
    """Shapes from back to front, in which each `Text` is one line, and the number of crossings."""

    shapes: list[Shape]
    bounds: Bounds
    crossings: int = 0

    @staticmethod
    def from_shapes(shapes: list[Shape], crossings: int = 0) -> Scene:
        """The scene of `shapes`, with a margin around them."""
        points = [point for shape in shapes for point in shape.list_corners()] or [0j]
        xs, ys = [point.real for point in points], [point.imag for point in points]
        bounds = Bounds(min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) + _MARGIN, max(ys) + _MARGIN)
        if any(type(shape) is Text and shape.label.lines for shape in shapes):
            groups = (shape.split_lines() if type(shape) is Text else [shape] for shape in shapes)
            shapes = [shape for group in groups for shape in group]
        return Scene(shapes, bounds, crossings)

    @staticmethod
    def from_parts(parts: Iterable[tuple[Scene, complex]]) -> Scene:
        """Several scenes as one, each with its top left corner at its point."""
        shapes, crossings = [], 0
        for scene, top_left in parts:
            shapes += translate_shapes(scene.shapes, top_left - scene.bounds.top_left)
            crossings += scene.crossings
        return Scene.from_shapes(shapes, crossings)

    @property
    def width(self) -> float:
        return self.bounds.right - self.bounds.left

    @property
    def height(self) -> float:
        return self.bounds.bottom - self.bounds.top


class CaptionedScene(NamedTuple):
    """One scene of a sequence, with its title or the name of the rule that produces it."""

    scene: Scene
    caption: str = ""


def translate_shapes(shapes: Iterable[Shape], offset: complex) -> list[Shape]:
    return [shape.transform(offset.__add__) for shape in shapes]
