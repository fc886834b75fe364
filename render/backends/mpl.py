"""A scene through matplotlib: PNG, PDF, GIF, or a user's axes.

Nothing here uses pyplot, so no window opens and no global state changes.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from numpy.typing import ArrayLike
from PIL import Image
lazy from matplotlib.backends.backend_agg import FigureCanvasAgg
lazy from matplotlib.backends.backend_pdf import FigureCanvasPdf
lazy from matplotlib.font_manager import FontProperties

from wirework.render.fonts import (
    Outline,
    compute_outline,
    get_font_properties,
    is_invisible,
    isolate_matplotlib,
    measure_advance,
    split_units,
)
from wirework.render.labels import BASELINE_SHIFTS, EM, Label
from wirework.render.scene import CORNER_RADIUS, Curve, Disc, Rect, Scene, Shape, Text
from wirework.render.style import TRANSPARENT, Style
from wirework.support.errors import WireworkError

DEFAULT_DPI = 200
MAX_PIXELS = 60_000_000
MAX_SIDE_PIXELS = 60_000
MAX_GIF_PIXELS = 1_000_000_000
_MIN_PIXELS_PER_EM = 10
_POINTS_PER_INCH = 72
_FRAME_MILLISECONDS, _LAST_FRAME_MILLISECONDS = 1200, 3000

_UNIT_CIRCLE = Path.unit_circle()
_RECT_CODES = (
    Path.MOVETO, Path.CURVE3, Path.CURVE3, *[Path.LINETO, Path.CURVE3, Path.CURVE3] * 3,
    Path.CLOSEPOLY,
)  # fmt: skip


# A fill colour, a stroke colour, and the stroke's weight.
type _Paint = tuple[str, str, float]


class _PositionedUnit(NamedTuple):
    """A unit of text, and its origin relative to that of its label."""

    text: str
    is_italic: bool
    size: float
    origin: complex


@isolate_matplotlib()
def plot_scene(scene: Scene, style: Style, axes: Axes) -> None:
    """Draw on a user's `axes`, in data coordinates."""
    for patch in _iterate_patches(scene.shapes, style):
        axes.add_artist(patch)
    left, top, right, bottom = scene.bounds
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    axes.set_axis_off()


def write_png(scene: Scene, style: Style, file: BinaryIO) -> None:
    dpi = _choose_dpi(scene, style)
    _rasterize_scene(scene, style, dpi).save(file, "png", dpi=(dpi, dpi), compress_level=3)


def write_gif(scenes: list[Scene], style: Style, file: BinaryIO) -> None:
    """An animation of `scenes`, which must have the same bounds."""
    is_transparent = style.paper == TRANSPARENT
    dpi = _choose_dpi(scenes[0], style, len(scenes))
    first, *rest = (_to_gif_frame(_rasterize_scene(scene, style, dpi)) for scene in scenes)
    durations = [_FRAME_MILLISECONDS] * len(rest) + [_LAST_FRAME_MILLISECONDS]
    first.save(
        file,
        "gif",
        save_all=True,
        append_images=rest,
        duration=durations if rest else 0,
        loop=0,
        optimize=is_transparent,
        disposal=2 if is_transparent else 0,  # 2 clears a frame before the next one
    )


@isolate_matplotlib()
def write_pdf(scene: Scene, style: Style, file: BinaryIO) -> None:
    """Text stays text, in embedded TrueType, as publishers require."""

    def get_font(unit: _PositionedUnit) -> tuple[FontProperties, float, float]:
        properties = get_font_properties(unit.text, style.font, unit.is_italic)
        return properties, unit.size, unit.origin.imag

    texts, paths = list[Text](), list[Shape]()
    for shape in scene.shapes:
        if isinstance(shape, Text) and not _has_joiner(shape.label):
            texts.append(shape)
        else:
            paths.append(shape)
    figure, transform = _build_figure(scene._replace(shapes=paths), style, _POINTS_PER_INCH)
    for text in texts:
        for (properties, size, _), group in groupby(_iterate_units(text.label), get_font):
            units = list(group)
            origin = text.origin + units[0].origin
            figure.text(
                origin.real, origin.imag, "".join(unit.text for unit in units), color=text.colour,
                transform=transform, fontproperties=properties, size=size * style.size / EM,
                parse_math=False,
            )  # fmt: skip
    canvas: Any = FigureCanvasPdf(figure)
    canvas.print_pdf(file, metadata={"CreationDate": None})


def _has_joiner(label: Label) -> bool:
    """matplotlib's PDF text misplaces the glyphs after an invisible one, unlike its outlines."""
    return any(is_invisible(char) for run in label.runs for char in run.text)


def _iterate_units(label: Label) -> Iterator[_PositionedUnit]:
    run_x = 0.0
    for run in label.runs:
        x, y = run_x, -BASELINE_SHIFTS[run.level] * label.size
        for unit in split_units(run.text):
            yield _PositionedUnit(unit, run.is_italic, run.size, complex(x, y))
            x += run.size * measure_advance(unit, label.font, run.is_italic).in_font
        run_x += run.width


@lru_cache(maxsize=8192)
def _compute_label_outline(label: Label) -> Outline:
    vertices, codes = [np.zeros(0, complex)], [np.zeros(0, Path.code_type)]
    for unit in _iterate_units(label):
        outline = compute_outline(unit.text, label.font, unit.is_italic)
        vertices.append(outline.vertices * unit.size + unit.origin)
        codes.append(outline.codes)
    return Outline(np.concatenate(vertices), np.concatenate(codes))


def _compute_shape_outline(shape: Shape) -> tuple[ArrayLike, ArrayLike]:
    """A shape's vertices, as complex numbers, and matplotlib's codes for them."""
    match shape:
        case Text():
            outline = _compute_label_outline(shape.label)
            return outline.vertices + shape.origin, outline.codes
        case Disc():
            circle = np.asarray(_UNIT_CIRCLE.vertices) @ (1, 1j)
            return circle * shape.radius + shape.centre, np.asarray(_UNIT_CIRCLE.codes)
        case Curve():
            vertices, codes = [shape.start], [Path.MOVETO]
            for segment in shape.segments:
                vertices += segment
                codes += [Path.LINETO] if len(segment) == 1 else [Path.CURVE4] * 3
            return vertices, codes
        case Rect():
            # Each corner is a quadratic curve, and is the previous one rotated by a right angle.
            vertices = [
                corner + CORNER_RADIUS * 1j**index * direction
                for index, corner in enumerate(shape.list_vertices())
                for direction in (1j, 0, 1)
            ]
            return [*vertices, shape.low], _RECT_CODES


def _get_paint(shape: Shape) -> _Paint:
    match shape:
        case Rect() | Disc():
            return shape.fill, shape.stroke, 1
        case Curve() if shape.weight:
            return TRANSPARENT, shape.colour, shape.weight
        case _:
            return shape.colour, TRANSPARENT, 0


def _iterate_patches(shapes: list[Shape], style: Style) -> Iterator[PathPatch]:
    """One patch for each run of shapes with the same paint. Text is in front of all the rest."""
    ordered_shapes = sorted(shapes, key=lambda shape: type(shape) is Text)
    for (fill, stroke, weight), group in groupby(ordered_shapes, _get_paint):
        vertices, codes = map(np.concatenate, zip(*map(_compute_shape_outline, group)))
        yield PathPatch(
            Path(np.column_stack([vertices.real, vertices.imag]), codes),
            facecolor=fill,
            edgecolor=stroke,
            linewidth=style.line_width * weight,
            capstyle="butt",
            joinstyle="round",
            snap=False,
            antialiased=True,
        )


def _build_figure(scene: Scene, style: Style, dpi: float) -> tuple[Figure, Transform]:
    """A figure of the size of `scene`, and the transform from the scene's coordinates to it."""
    inches = style.size / EM / _POINTS_PER_INCH
    size = scene.width * inches, scene.height * inches
    figure = Figure(size, dpi, facecolor=style.paper, frameon=True)
    to_inches = Affine2D().translate(-scene.bounds.left, -scene.bounds.bottom)
    transform = to_inches.scale(inches, -inches) + figure.dpi_scale_trans
    for patch in _iterate_patches(scene.shapes, style):
        patch.set_transform(transform)
        figure.add_artist(patch)
    return figure, transform


def _choose_dpi(scene: Scene, style: Style, frame_count: int = 1) -> float:
    """The style's dpi. With none, `DEFAULT_DPI`, or less for a large figure while it is legible."""
    width, height = (x * style.size / EM / _POINTS_PER_INCH for x in (scene.width, scene.height))

    def compute_max_dpi(max_pixels: float) -> float:
        return float(
            min((max_pixels / width / height) ** 0.5, MAX_SIDE_PIXELS / max(width, height))
        )

    legible_dpi = _MIN_PIXELS_PER_EM * _POINTS_PER_INCH / style.size
    dpi = style.dpi or min(DEFAULT_DPI, max(legible_dpi, compute_max_dpi(MAX_PIXELS / frame_count)))
    max_pixels = min(MAX_PIXELS, MAX_GIF_PIXELS / frame_count)
    if dpi > (max_dpi := compute_max_dpi(max_pixels)):
        raise WireworkError(
            f"too large to draw at {dpi:.0f} dpi: the limit is {max_pixels:,.0f} pixels, and "
            f"{MAX_SIDE_PIXELS:,} on a side; draw to PDF or SVG, or use dpi={int(max_dpi)} or less"
        )
    if dpi * min(width, height) < 1:
        raise WireworkError(f"at {dpi:g} dpi the figure is smaller than a pixel")
    return dpi


def _rasterize_scene(scene: Scene, style: Style, dpi: float) -> Image.Image:
    """An image with the fewest channels that hold the scene's colours."""
    with isolate_matplotlib():
        figure, _ = _build_figure(scene, style, dpi)
        canvas: Any = FigureCanvasAgg(figure)
        canvas.draw()
    image = Image.fromarray(np.asarray(canvas.buffer_rgba()))
    if style.paper == TRANSPARENT:
        return image
    paints = set(map(_get_paint, scene.shapes))
    colours = {style.paper}.union(*((fill, stroke) for fill, stroke, _ in paints)) - {TRANSPARENT}
    is_grey = all(colour[1:3] == colour[3:5] == colour[5:] for colour in colours)
    return image.getchannel("R") if is_grey else image.convert("RGB")


def _to_gif_frame(image: Image.Image) -> Image.Image:
    if image.mode != "RGBA":
        return image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    # A GIF's pixel is either opaque or fully transparent.
    mask = image.getchannel("A").point(lambda alpha: 255 * (alpha >= 128))
    image.putalpha(255)
    return Image.composite(image, Image.new("RGBA", image.size), mask)
