"""Combining scenes: captions, columns, equations, and the frames of an animation."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from .labels import EM, SMALL_SIZE, Fragment, measure_fragments, measure_text
from .scene import Bounds, CaptionedScene, Scene, Shape, Text
from .style import PAGE_WIDTH, Style

_SPACING = 8.0
_MIN_LINE_HEIGHT = 30
# The font size of a rule's name, and its centre relative to that of the equals sign.
_RULE_SIZE, _RULE_CENTRE = 7.5, -10.5j
# From the centre of the equals sign to the bottom of its scene.
_SIGN_DEPTH = 7


class _Side(NamedTuple):
    """One side of an equation, and the equals sign before it. The first side has none."""

    sign: Scene | None
    scene: Scene


def add_caption(scene: Scene, caption: str, style: Style) -> Scene:
    """`scene` at the same coordinates, with `caption` above its top left corner."""
    if not caption:
        return scene
    label = measure_fragments([Fragment(caption, is_italic=True)], style.font, SMALL_SIZE)
    centre = scene.bounds.top_left + complex(label.reserved_width / 2, -label.height)
    text = Text(centre, label, style.ink, is_flush_left=True)
    return Scene.from_shapes([*scene.shapes, text], scene.crossings)


def stack_scenes(scenes: Sequence[Scene]) -> Scene:
    """`scenes` in a column, aligned on the left."""
    parts, top = [], 0.0
    for scene in scenes:
        parts.append((scene, top * 1j))
        top += scene.height + 1.5 * _SPACING
    return Scene.from_parts(parts)


def unify_bounds(scenes: Sequence[Scene]) -> list[Scene]:
    """`scenes` with the union of their bounds, so that a fixed shape does not move between them."""
    lefts, tops, rights, bottoms = zip(*(scene.bounds for scene in scenes))
    bounds = Bounds(min(lefts), min(tops), max(rights), max(bottoms))
    return [scene._replace(bounds=bounds) for scene in scenes]


def join_equation(sides: Sequence[CaptionedScene], style: Style, is_top_aligned: bool) -> Scene:
    """`sides` with `=` between them, wrapped to the page. A new line starts with its `=`.

    Each caption goes above the `=` before its scene. Unless `is_top_aligned`, the scenes of a line
    are centred vertically.
    """
    lines = _wrap_sides(sides, style)
    leading_signs = (line[0].sign for line in lines)
    indent = max((sign.width + _SPACING for sign in leading_signs if sign), default=0.0)
    parts, top = [], 0.0
    for line in lines:
        heights = [side.scene.height for side in line]
        line_height = max(*heights, _MIN_LINE_HEIGHT)
        sign_y = (max(_MIN_LINE_HEIGHT, median(heights)) if is_top_aligned else line_height) / 2
        left = indent
        for index, (sign, scene) in enumerate(line):
            if sign:
                left += _SPACING if index else -sign.width - _SPACING
                parts.append((sign, complex(left, top + sign_y + _SIGN_DEPTH - sign.height)))
                left += sign.width + _SPACING
            top_margin = 0 if is_top_aligned else (line_height - scene.height) / 2
            parts.append((scene, complex(left, top + top_margin)))
            left += scene.width
        top += line_height + 2 * _SPACING
    return Scene.from_parts(parts)


def _wrap_sides(sides: Sequence[CaptionedScene], style: Style) -> list[list[_Side]]:
    max_width = (style.width or PAGE_WIDTH) * EM / style.size
    first_scene = sides[0].scene
    lines, line_width = [[_Side(None, first_scene)]], first_scene.width
    for scene, caption in sides[1:]:
        sign = _build_equals_sign(caption, style)
        width = scene.width + (sign.width + 2 * _SPACING)
        if line_width + width > max_width:
            lines.append([])
            line_width = 0.0
        lines[-1].append(_Side(sign, scene))
        line_width += width
    return lines


def _build_equals_sign(rule_name: str, style: Style) -> Scene:
    shapes: list[Shape] = [Text(0j, measure_text("=", style.font), style.ink)]
    if rule_name:
        shapes.append(
            Text(_RULE_CENTRE, measure_text(rule_name, style.font, _RULE_SIZE), style.ink)
        )
    return Scene.from_shapes(shapes)
