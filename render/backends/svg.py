"""A scene as SVG."""

from html import escape

from wirework.render.fonts import DEFAULT_FONT
from wirework.render.labels import BASELINE_SHIFTS, EM
from wirework.render.scene import CORNER_RADIUS, Curve, Disc, Rect, Scene, Segment, Text
from wirework.render.style import Style

_SERIF_FAMILIES = (
    "STIXGeneral, 'STIX Two Text', 'Times New Roman', Times, 'Liberation Serif', serif"
)
# matplotlib's names for the CSS keywords, which a browser ignores if they are quoted.
_GENERIC_FAMILIES = frozendict(
    {name: name for name in ("serif", "sans-serif", "monospace", "cursive", "fantasy")}
    | dict.fromkeys(["sans", "sans serif"], "sans-serif")
)


def format_svg(scene: Scene, style: Style) -> str:
    scale, left, top = style.size / EM, scene.bounds.left, scene.bounds.top
    stroke_width = style.line_width / scale
    view_box = f"{left:.2f} {top:.2f} {scene.width:.2f} {scene.height:.2f}"
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{scene.width * scale:.2f}pt" '
        f'height="{scene.height * scale:.2f}pt" viewBox="{view_box}" '
        f'font-family="{_format_font_family(style.font)}" '
        f'stroke-width="{stroke_width:g}" stroke-linejoin="round">',
        f'<rect x="{left:.2f}" y="{top:.2f}" width="100%" height="100%" fill="{style.paper}"/>',
    ]
    for shape in scene.shapes:
        match shape:
            case Curve():
                elements.append(_format_curve(shape, stroke_width))
            case Text():
                elements += _format_runs(shape)
            case Rect():
                elements.append(_format_rect(shape))
            case Disc():
                elements.append(_format_disc(shape))
    return "\n".join([*elements, "</svg>", ""])


def _format_font_family(font: str) -> str:
    if font == DEFAULT_FONT:
        return _SERIF_FAMILIES
    if font.lower() in _GENERIC_FAMILIES:
        return _GENERIC_FAMILIES[font.lower()]
    css_string = font.replace("\\", "\\\\").replace("'", "\\'")
    return f"'{escape(css_string)}', {_SERIF_FAMILIES}"


def _format_point(point: complex) -> str:
    return f"{point.real:.2f} {point.imag:.2f}"


def _format_segment(segment: Segment) -> str:
    if len(segment) == 1:
        return f"L{_format_point(segment[0])}"
    first, second, end = segment
    return f"C{_format_point(first)} {_format_point(second)} {_format_point(end)}"


def _format_curve(curve: Curve, stroke_width: float) -> str:
    path = f"M{_format_point(curve.start)}{''.join(map(_format_segment, curve.segments))}"
    if not curve.weight:
        return f'<path d="{path}" fill="{curve.colour}"/>'
    width = "" if curve.weight == 1 else f' stroke-width="{stroke_width * curve.weight:g}"'
    return f'<path d="{path}" fill="none" stroke="{curve.colour}"{width}/>'


def _format_rect(rect: Rect) -> str:
    low, size = rect.low, rect.high - rect.low
    return (
        f'<rect x="{low.real:.2f}" y="{low.imag:.2f}" width="{size.real:.2f}" '
        f'height="{size.imag:.2f}" rx="{CORNER_RADIUS:g}" '
        f'fill="{rect.fill}" stroke="{rect.stroke}"/>'
    )


def _format_disc(disc: Disc) -> str:
    return (
        f'<circle cx="{disc.centre.real:.2f}" cy="{disc.centre.imag:.2f}" '
        f'r="{disc.radius:g}" fill="{disc.fill}" stroke="{disc.stroke}"/>'
    )


def _format_runs(text: Text) -> list[str]:
    """Each run has its own position and length, so that a fallback font takes the same space."""
    label, origin, elements = text.label, text.origin, []
    x = origin.real
    for run in label.runs:
        attributes = ' font-style="italic"' if run.is_italic else ""
        if " " in run.text:
            attributes += ' xml:space="preserve"'  # Chromium does not inherit it from the root
        if len(label.runs) == 1 and not text.is_flush_left:
            attributes += ' text-anchor="middle"'
            x += run.width / 2
        y = origin.imag - BASELINE_SHIFTS[run.level] * label.size
        elements.append(
            f'<text x="{x:.2f}" y="{y:.2f}" font-size="{run.size:g}"{attributes} '
            f'textLength="{run.width:.2f}" lengthAdjust="spacingAndGlyphs" '
            f'fill="{text.colour}">{escape(run.text)}</text>'
        )
        x += run.width
    return elements
