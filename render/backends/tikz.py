"""A scene as TikZ. Text is set in the document's font."""

from functools import lru_cache

from wirework.render.labels import EM
from wirework.render.scene import CORNER_RADIUS, Curve, Disc, Rect, Scene, Shape, Text
from wirework.render.style import BLACK, TRANSPARENT, WHITE, Style
from wirework.support.errors import WireworkError

from .latex import format_label, format_point, format_segment

# TeX's largest length is 16,383 points.
_MAX_LENGTH = 16_000
_MAX_FONT_SIZE = 1_000
_COLOUR_NAMES = frozendict({BLACK: "black", WHITE: "white", TRANSPARENT: "none"})


def format_tikz(scene: Scene, style: Style) -> str:
    r"""A `tikzpicture`, which needs only `\usepackage{tikz}`."""
    scale = style.size / EM
    if max(scene.width, scene.height, *map(abs, scene.bounds)) * max(scale, 1) > _MAX_LENGTH:
        raise WireworkError(
            f"too large for TeX, whose limit is {_MAX_LENGTH:,} points; use SVG or PDF"
        )
    if style.size > _MAX_FONT_SIZE or style.line_width > _MAX_FONT_SIZE:
        raise WireworkError(f"for TeX, size and line_width may be {_MAX_FONT_SIZE:,} points")
    lines = [
        rf"\begin{{tikzpicture}}[x={scale:g}pt, y=-{scale:g}pt, line width={style.line_width:g}pt, "
        rf"line join=round, color={_format_colour(style.ink)}, "
        rf"every node/.style={{anchor=base, inner sep=0pt}}]"
    ]
    if _has_coloured_paper(style):
        low = format_point(scene.bounds.top_left)
        high = format_point(complex(scene.bounds.right, scene.bounds.bottom))
        lines.append(rf"\fill[color={_format_colour(style.paper)}] {low} rectangle {high};")
    lines += [_format_shape(shape, style, scale) for shape in scene.shapes]
    return "\n".join([*lines, r"\end{tikzpicture}", ""])


def format_document(picture: str, style: Style) -> str:
    """A whole LaTeX document, whose one page is cropped to the TikZ `picture`."""
    page_colour = rf"\pagecolor[HTML]{{{style.paper[1:].upper()}}}"
    return rf"""\documentclass{{article}}
\usepackage{{tikz}}
\begin{{document}}{page_colour if _has_coloured_paper(style) else ""}
\setbox0=\hbox{{%
{picture.rstrip()}}}
\ifdefined\pdfpagewidth\else\let\pdfpagewidth\pagewidth\let\pdfpageheight\pageheight\fi
\pdfpagewidth=\dimexpr\wd0+4pt\relax \pdfpageheight=\dimexpr\ht0+\dp0+4pt\relax
\hoffset=\dimexpr2pt-1in\relax \voffset=\hoffset
\shipout\box0
\end{{document}}
"""


def _has_coloured_paper(style: Style) -> bool:
    return style.paper not in (WHITE, TRANSPARENT)


def _format_shape(shape: Shape, style: Style, scale: float) -> str:
    match shape:
        case Text():
            return _format_text(shape, style, scale)
        case Curve():
            return _format_curve(shape, style)
        case Rect():
            return (
                rf"\filldraw[{_format_colours(shape)}, "
                f"rounded corners={CORNER_RADIUS * scale:g}pt] "
                f"{format_point(shape.low)} rectangle {format_point(shape.high)};"
            )
        case Disc():
            return (
                rf"\filldraw[{_format_colours(shape)}] "
                f"{format_point(shape.centre)} circle[radius={shape.radius * scale:g}pt];"
            )


def _format_text(text: Text, style: Style, scale: float) -> str:
    label, anchor = text.label, text.origin
    options = rf"font=\fontsize{{{label.size * scale:g}}}{{0}}\selectfont"
    if text.colour != style.ink:
        options += f", text={_format_colour(text.colour)}"
    if text.is_flush_left:
        options += ", anchor=base west"
    else:
        anchor += label.width / 2
    return rf"\node[{options}] at {format_point(anchor)} {{{format_label(label, scale)}}};"


def _format_curve(curve: Curve, style: Style) -> str:
    command, options = r"\draw" if curve.weight else r"\fill", []
    if curve.colour != style.ink:
        options.append(f"color={_format_colour(curve.colour)}")
    if curve.weight not in (0, 1):
        options.append(f"line width={style.line_width * curve.weight:g}pt")
    if options:
        command += f"[{', '.join(options)}]"
    return f"{command} {format_point(curve.start)}{''.join(map(format_segment, curve.segments))};"


def _format_colours(shape: Rect | Disc) -> str:
    return f"draw={_format_colour(shape.stroke)}, fill={_format_colour(shape.fill)}"


@lru_cache(maxsize=256)
def _format_colour(colour: str) -> str:
    if colour in _COLOUR_NAMES:
        return _COLOUR_NAMES[colour]
    red, green, blue = bytes.fromhex(colour[1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"
