"""Measured text. Every length in a scene is in tenths of the font size."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

lazy from wcwidth import wcswidth

from wirework.diagrams.types import Wire
from wirework.support.errors import WireworkError, truncate_text

from .fonts import measure_advance, split_units
from .style import TERMINAL_FONT

EM = 10.0
SMALL_SIZE = 8.5
CELL_WIDTH = 3.5  # of one character in a terminal
LABEL_OFFSET = 3.2  # from a wire to its label
MAX_LABEL_LENGTH = 10_000
_SCRIPT_SCALE = 0.72
_LINE_SPACING = 1.1
# In ems: the space after italic text, in the figure's font and in TeX's, and after a TeX script.
_ITALIC_CORRECTION, _TEX_ITALIC_CORRECTION, _TEX_SCRIPT_SPACE = 0.04, 0.05, 0.15
_SUPERSCRIPT_CHARACTERS = str.maketrans("lr0123456789", "ˡʳ⁰¹²³⁴⁵⁶⁷⁸⁹")


class Level(IntEnum):
    SUBSCRIPT = -1
    BASELINE = 0
    SUPERSCRIPT = 1


# The height of each level above the baseline, in ems.
BASELINE_SHIFTS = frozendict({Level.SUBSCRIPT: -0.2, Level.BASELINE: 0.0, Level.SUPERSCRIPT: 0.38})


class Fragment(NamedTuple):
    """Text in one face, before it is measured."""

    text: str
    is_italic: bool = False
    level: Level = Level.BASELINE


class Run(NamedTuple):
    """Measured text in one face, with no line break."""

    text: str
    is_italic: bool
    level: Level
    size: float
    width: float


class Label(NamedTuple):
    """`width` is that of the runs, and `reserved_width` is sufficient in TeX's font too.

    A label with line breaks has `lines` instead of `runs`.
    """

    runs: tuple[Run, ...]
    font: str
    size: float
    width: float
    reserved_width: float
    height: float
    lines: tuple[Label, ...] = ()


def measure_fragments(fragments: Iterable[Fragment], font: str, size: float) -> Label:
    lines: list[list[Fragment]] = [[]]
    length = 0
    for text, is_italic, level in fragments:
        if (length := length + len(text)) > MAX_LABEL_LENGTH:
            raise WireworkError(
                f"a label may have {MAX_LABEL_LENGTH:,} characters; got {truncate_text(text, 40)!r}"
            )
        first, *others = [text] if text.isprintable() else re.split("\r\n|[\n\r\u2028\u2029]", text)
        lines[-1].append(Fragment(first, is_italic, level))
        lines += [[Fragment(other, is_italic, level)] for other in others]
    if len(lines) == 1:
        return _measure_line(lines[0], font, size)
    labels = tuple(_measure_line(line, font, size) for line in lines)
    width, reserved_width = max(x.width for x in labels), max(x.reserved_width for x in labels)
    return Label((), font, size, width, reserved_width, _LINE_SPACING * size * len(lines), labels)


@lru_cache(maxsize=8192)
def measure_text(text: str, font: str, size: float = EM) -> Label:
    return measure_fragments([Fragment(text)], font, size)


@lru_cache(maxsize=8192)
def measure_wire(wire: Wire, font: str) -> Label:
    """The label of a wire's type, with its winding as a superscript."""
    if not wire.winding:
        return measure_fragments(split_formula(str(wire.formula)), font, SMALL_SIZE)
    marks = Fragment(
        ("r" if wire.winding > 0 else "l") * abs(wire.winding), True, Level.SUPERSCRIPT
    )
    return measure_fragments(
        [*split_formula(wire.formula.format_operand()), marks], font, SMALL_SIZE
    )


def split_formula(text: str) -> list[Fragment]:
    """A formula's text, with its names in italic and its connectives upright."""
    return [
        Fragment(token.replace("*", "⊗")) if index % 2 else Fragment(token, is_italic=True)
        for index, token in enumerate(re.split(r"([()\\/*]+)", text))
    ]


def _measure_line(fragments: list[Fragment], font: str, size: float) -> Label:
    runs, tex_width = [], 0.0
    for text, is_italic, level in fragments:
        text = _normalize_text(text)
        run_size = size * _SCRIPT_SCALE if level else size
        if font == TERMINAL_FONT:
            text = _format_for_terminal(text, level)
            width = CELL_WIDTH * wcswidth(text)
        else:
            advances = [measure_advance(unit, font, is_italic) for unit in split_units(text)]
            width = run_size * (sum(x.in_font for x in advances) + _ITALIC_CORRECTION * is_italic)
            tex_space = _TEX_SCRIPT_SPACE if level else _TEX_ITALIC_CORRECTION * is_italic
            tex_width += run_size * (sum(x.in_tex for x in advances) + tex_space)
        if text:
            runs.append(Run(text, is_italic, level, run_size, width))
    width = sum(run.width for run in runs)
    return Label(tuple(runs), font, size, width, max(width, tex_width), _LINE_SPACING * size)


def _format_for_terminal(text: str, level: Level) -> str:
    match level:
        case Level.SUPERSCRIPT:
            return text.translate(_SUPERSCRIPT_CHARACTERS)
        case Level.SUBSCRIPT:
            return f"_{text}"
        case Level.BASELINE:
            return text


def _normalize_text(text: str) -> str:
    """`text` in NFC, with a plain space for each control character or other space."""
    text = unicodedata.normalize("NFC", text)
    if text.isprintable():
        return text
    if invalid := re.search("[\ud800-\udfff\ufffe\uffff]", text):
        raise WireworkError(
            f"the label {truncate_text(ascii(text))} has {invalid[0]!a}, "
            "which is not a valid Unicode character"
        )
    return "".join(" " if unicodedata.category(char) in ("Cc", "Zs") else char for char in text)
