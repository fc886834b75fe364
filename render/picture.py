"""`draw`, and the `Picture` that it returns: one value in one style, for output in any format."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import cached_property
from typing import Any, BinaryIO

lazy from matplotlib.axes import Axes

from wirework.support.errors import WireworkError, format_suggestions
from wirework.support.files import FilePath, to_path, write_atomically
lazy from wirework.grammar.logic.deduction import Deduction

from .figures import build_scene, build_scene_sequence
from .labels import EM
from .scene import Scene
from .style import TERMINAL_FONT, WHITE, Style
lazy from .backends.bussproofs import format_bussproofs
lazy from .backends.mpl import plot_scene, write_gif, write_pdf, write_png
lazy from .backends.page import format_page
lazy from .backends.svg import format_svg
lazy from .backends.terminal import format_text
lazy from .backends.tikz import format_document, format_tikz
lazy from .composition import add_caption, unify_bounds

_MIN_FONT_SIZE = 5
_DEFAULT_STYLE = Style()


class Picture:
    """A figure, which a notebook displays as SVG and `str` converts to text."""

    def __init__(self, value: object, style: Style) -> None:
        self.value, self.style = value, style

    @cached_property
    def scene(self) -> Scene:
        return build_scene(self.value, self.style)

    @property
    def crossings(self) -> int:
        return self.scene.crossings

    def svg(self) -> str:
        return format_svg(self.scene, self._fit_style(self.scene))

    _repr_svg_ = svg

    def tikz(self) -> str:
        r"""A snippet that needs only `\usepackage{tikz}`."""
        return format_tikz(self.scene, self._fit_style(self.scene))

    def tex(self) -> str:
        """A whole LaTeX document."""
        return format_document(self.tikz(), self.style)

    def bussproofs(self) -> str:
        """A deduction, or a proof's, as a snippet that needs only the bussproofs package."""
        deduction = getattr(self.value, "deduction", self.value)
        if not isinstance(deduction, Deduction):
            raise WireworkError("bussproofs is for a Lambek proof or its deduction")
        return format_bussproofs(deduction, self.style)

    def html(self) -> str:
        """One self-contained page that steps through the frames."""
        scenes, captions = self._build_frames()
        svgs = (format_svg(scene, self._fit_style(scene)) for scene in scenes)
        return format_page(svgs, captions, self.style)

    def text(self) -> str:
        """The figure in box-drawing characters."""
        style = replace(self.style, font=TERMINAL_FONT, direction="down", fill=WHITE)
        return format_text(build_scene(self.value, style))

    def __str__(self) -> str:
        return self.text().rstrip("\n")

    def format_as(self, format: str) -> str:
        """The picture in one of the text formats."""
        if format not in TEXTS:
            raise WireworkError(f"the formats that are text are {', '.join(TEXTS)}; got {format!r}")
        return TEXTS[format](self)

    def plot(self, axes: Axes) -> None:
        """Draw on matplotlib `axes`."""
        plot_scene(self.scene, self.style, axes)

    def save(self, path: FilePath, format: str | None = None) -> None:
        """Write the picture to `path` atomically, in `format` or else that of its suffix."""
        name = (format or to_path(path).suffix).lower().lstrip(".")
        if name not in IMAGES and name not in TEXTS:
            formats = ", ".join([*IMAGES, *TEXTS])
            raise WireworkError(f"cannot draw {path} as {name!r}: the formats are {formats}")
        with write_atomically(path) as file:
            if name in TEXTS:
                file.write(TEXTS[name](self).encode())
            else:
                IMAGES[name](self, file)

    def _write_png(self, file: BinaryIO) -> None:
        write_png(self.scene, self._fit_style(self.scene), file)

    def _write_pdf(self, file: BinaryIO) -> None:
        write_pdf(self.scene, self._fit_style(self.scene), file)

    def _write_gif(self, file: BinaryIO) -> None:
        frames = zip(*self._build_frames())
        scenes = unify_bounds(
            [add_caption(scene, caption, self.style) for scene, caption in frames]
        )
        write_gif(scenes, self._fit_style(scenes[0]), file)

    def _build_frames(self) -> tuple[list[Scene], list[str]]:
        """The scenes of an animation or a page, all with the same bounds, and their captions."""
        frames = build_scene_sequence(self.value, self.style)
        return unify_bounds([frame.scene for frame in frames]), [frame.caption for frame in frames]

    def _fit_style(self, scene: Scene) -> Style:
        """The style, with its size reduced if necessary to keep `scene` within its width."""
        style, width = self.style, scene.width * self.style.size / EM
        if style.width is None or width <= style.width:
            return style
        size = style.size * style.width / width
        if size < min(_MIN_FONT_SIZE, style.size):
            raise WireworkError(
                f"the figure is {width:.0f} points wide; at width={style.width:g} its text would "
                f"be {size:.1f} points, under the minimum of {_MIN_FONT_SIZE}. Increase width=, or "
                "change direction="
            )
        return replace(style, size=size)


# The writer of each format, by its suffix.
IMAGES: frozendict[str, Callable[[Picture, BinaryIO], None]] = frozendict(
    png=Picture._write_png, pdf=Picture._write_pdf, gif=Picture._write_gif
)
TEXTS: frozendict[str, Callable[[Picture], str]] = frozendict(
    svg=Picture.svg,
    tikz=Picture.tikz,
    tex=Picture.tex,
    bussproofs=Picture.bussproofs,
    html=Picture.html,
    txt=Picture.text,
)


def draw(
    thing: object,
    path: FilePath | None = None,
    *,
    style: Style = _DEFAULT_STYLE,
    format: str | None = None,
    ax: Axes | None = None,
    **overrides: Any,
) -> Picture:
    """Draw a diagram, a proof, a deduction, a rule, a derivation, or a list of them.

    A tuple of diagrams is an equation, and the keys of a dict are titles. The output format is
    `format`, or else the suffix of `path`. `ax` is matplotlib axes to draw on. Other keywords
    override fields of `style`.
    """
    if overrides:
        field_names = [field.name for field in fields(Style)]
        for name in overrides:
            if name not in field_names:
                suggestions = format_suggestions(name, field_names)
                raise WireworkError(f"a style has no {name!r}{suggestions}")
        style = replace(style, **overrides)
    picture = Picture(thing, style)
    if path is not None:
        picture.save(path, format)
    if ax is not None:
        picture.plot(ax)
    return picture
