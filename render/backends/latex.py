"""Labels as LaTeX, for TikZ and bussproofs."""

import re
from functools import lru_cache

lazy from matplotlib.path import Path

from wirework.render.fonts import compute_outline, measure_advance, split_units
from wirework.render.labels import Label, Level, Run
from wirework.render.scene import Segment
from wirework.support.tex import escape_tex, list_unsupported_characters

_SCRIPT_PREFIXES = frozendict(
    {Level.SUBSCRIPT: "{}_", Level.BASELINE: "", Level.SUPERSCRIPT: "{}^"}
)


@lru_cache(maxsize=8192)
def format_label(label: Label, scale: float | None = None) -> str:
    """With a `scale`, in points per unit, text that the document's font lacks is drawn by TikZ."""
    if label.lines:
        lines = r"\\".join(f"{{{format_label(line, scale)}}}" for line in label.lines)
        return rf"\shortstack{{{lines}}}"
    return "".join(_format_run(run, label.font, scale) for run in label.runs)


def format_point(point: complex) -> str:
    """A TikZ coordinate."""
    return f"({point.real:.2f},{point.imag:.2f})"


def _format_run(run: Run, font: str, scale: float | None) -> str:
    text = escape_tex(run.text)
    if scale and (unsupported := list_unsupported_characters(run.text)):
        text = _format_font_test(unsupported, text, _format_outline(run, font, scale))
    if not run.is_italic and run.level is Level.BASELINE:
        return text
    if re.fullmatch("[A-Za-z0-9,]+", run.text):
        command = r"\mathit" if run.is_italic else r"\mathrm"
    else:
        command = r"\textit" if run.is_italic else r"\textup"
    return rf"\({_SCRIPT_PREFIXES[run.level]}{{{command}{{{text}}}}}\)"


def _format_font_test(characters: list[str], text: str, fallback: str) -> str:
    """`text` under xelatex or lualatex if the font has the `characters`, and else `fallback`."""
    missing = "".join(rf'\iffontchar\font"{ord(char):X} \else+1\fi' for char in characters)
    count = rf"\numexpr0\ifdefined\Umathchar{missing}\else+1\fi\relax"
    return rf"\ifnum{count}=0 {text}\else{fallback}\fi"


def _format_outline(run: Run, font: str, scale: float) -> str:
    """A run's glyphs as a filled path, from the font that the other formats use."""
    size, width, path = run.size * scale, 0.0, ""
    for unit in split_units(run.text):
        vertices, codes = compute_outline(unit, font, run.is_italic)
        path += _format_path(((vertices + width) * size).tolist(), codes.tolist())
        width += measure_advance(unit, font, run.is_italic).in_font
    low, high = format_point(0.25j * size), format_point(complex(width, -0.75) * size)
    box = rf"\useasboundingbox {low} rectangle {high};"
    return rf"\tikz[x=1pt, y=-1pt, baseline=0pt]{{{box}\fill[color=.] {path};}}"


def _format_path(vertices: list[complex], codes: list[int]) -> str:
    """A matplotlib path in TikZ's syntax."""
    operations, remaining, current = [], zip(vertices, codes), 0j
    for vertex, code in remaining:
        match code:
            case Path.CLOSEPOLY:
                operations.append(" -- cycle\n")
            case Path.MOVETO:
                operations.append(format_point(current := vertex))
            case Path.LINETO:
                operations.append(format_segment((current := vertex,)))
            case Path.CURVE3:  # a quadratic curve, converted to a cubic one
                end, _ = next(remaining)
                controls = (current + 2 * vertex) / 3, (end + 2 * vertex) / 3
                operations.append(format_segment((*controls, current := end)))
            case Path.CURVE4:
                (control, _), (current, _) = next(remaining), next(remaining)
                operations.append(format_segment((vertex, control, current)))
    return "".join(operations)


def format_segment(segment: Segment) -> str:
    """A TikZ path operation."""
    if len(segment) == 1:
        return f" -- {format_point(segment[0])}"
    first, second, end = segment
    return f" .. controls {format_point(first)} and {format_point(second)} .. {format_point(end)}"
