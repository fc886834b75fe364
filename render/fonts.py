"""Text in installed fonts: which font has each character, and the width and outline of text.

Text is handled in units. A unit is one character, or a whole run in a script that needs shaping.
"""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

lazy import numpy as np
lazy import regex
lazy from matplotlib import get_data_path, rc_context, rcParams, rcParamsDefault
lazy from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager
lazy from matplotlib.ft2font import FT2Font, Glyph, LoadFlags
lazy from matplotlib.textpath import text_to_path
lazy from numpy.typing import NDArray
lazy from wcwidth import wcswidth

from wirework.support.errors import WireworkError

DEFAULT_FONT = "STIXGeneral"
# The size at which fonts are loaded, in points.
_LOAD_SIZE = 100
# The characters that are not at their ASCII positions in TeX's default font.
_NOT_IN_CMR10 = '\\<>|{}_"~^`'


class Face(NamedTuple):
    family: str
    path: str


class Advance(NamedTuple):
    """A width in ems: in the figure's font, and in TeX's, which a TikZ figure is set in."""

    in_font: float
    in_tex: float


class Outline(NamedTuple):
    """Vertices, as complex numbers with y downward, and their matplotlib path codes."""

    vertices: NDArray[np.complex128]
    codes: NDArray[np.uint8]


@contextmanager
def isolate_matplotlib() -> Iterator[None]:
    """Use matplotlib's default settings, with TrueType in PDF, whatever the user has set."""
    defaults: Any = {
        key: value
        for key, value in dict.items(rcParamsDefault)
        if key not in ("backend", "interactive") and dict.get(rcParams, key) != value
    }
    with rc_context(defaults | {"pdf.fonttype": 42}):
        yield


def split_units(text: str) -> list[str]:
    """The characters of `text`, or all of it if a glyph's form or order may depend on others."""
    if text.isascii() or not regex.search(
        r"[\p{M}\p{Cf}]|[^\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}]", text
    ):
        return list(text)
    return [text]


@cache
def _open_font(path: str) -> FT2Font:
    font = FT2Font(path)
    font.set_size(_LOAD_SIZE, 72)
    return font


@cache
def _read_character_set(path: str) -> frozenset[int]:
    """The characters that a font file has outlines for. A bitmap or broken font has none."""
    with suppress(OSError, RuntimeError):
        if (font := FT2Font(path)).scalable:
            return frozenset(font.get_charmap())
    return frozenset()


def _get_bundled_path(name: str) -> str:
    return str(Path(get_data_path(), "fonts", "ttf", f"{name}.ttf"))


@cache
def _find_named_face(font: str, is_italic: bool) -> Face:
    if font == DEFAULT_FONT:  # found without the slow scan of the system's fonts
        return Face(font, _get_bundled_path(font + "Italic" * is_italic))
    properties = FontProperties(family=[font], style="italic" if is_italic else "normal")
    for is_rescanned in False, True:
        with suppress(ValueError), isolate_matplotlib():
            if is_rescanned:
                _register_new_fonts()
            return Face(font, findfont(properties, fallback_to_default=False))
    raise WireworkError(f"no font called {font!r} is installed")


@cache
def _register_new_fonts() -> None:
    """Add the fonts that were installed after matplotlib cached its list."""
    for path in sorted(set(findSystemFonts()) - {entry.fname for entry in fontManager.ttflist}):
        with suppress(OSError, RuntimeError):
            fontManager.addfont(path)


@cache
def _find_face(char: str, font: str, is_italic: bool) -> Face | None:
    """`font` if it has the character, or else another installed font that does."""
    for face in (
        _find_named_face(font, is_italic),
        Face("DejaVu Serif", _get_bundled_path("DejaVuSerif")),
        Face("DejaVu Sans", _get_bundled_path("DejaVuSans")),
    ):
        if _open_font(face.path).get_char_index(ord(char)):
            return face
    _register_new_fonts()
    # matplotlib's Last Resort font has only placeholders.
    entries = [entry for entry in fontManager.ttflist if not entry.name.startswith("Last Resort")]
    entries.sort(
        key=lambda x: (x.style != "normal", x.weight != 400, "Serif" not in x.name, x.name, x.fname)
    )
    faces = (Face(entry.name, entry.fname) for entry in entries)
    return next((face for face in faces if ord(char) in _read_character_set(face.path)), None)


def is_invisible(char: str) -> bool:
    return not char.isascii() and bool(regex.match(r"\p{Default_Ignorable_Code_Point}", char))


def _require_face(char: str, font: str, is_italic: bool) -> Face:
    face = _find_face(char, font, is_italic)
    if face is None:
        description = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
        raise WireworkError(
            f"no installed font has an outline for {char!r} ({description}); "
            "install such a font, or draw to SVG"
        )
    return face


def list_families(text: str, font: str, is_italic: bool) -> list[str]:
    """`font`, and then the font families that `text` needs for the characters it lacks."""
    faces = (_require_face(char, font, is_italic) for char in text if not is_invisible(char))
    return list(dict.fromkeys([font, *(face.family for face in faces)]))


def _is_shaped(unit: str) -> bool:
    return split_units(unit * 2) == [unit * 2]


@lru_cache(maxsize=8192)
def get_font_properties(unit: str, font: str, is_italic: bool) -> FontProperties:
    """The fonts that draw `unit`, at `_LOAD_SIZE`."""
    with isolate_matplotlib():
        if _is_shaped(unit):
            style: Any = "italic" if is_italic else "normal"
            return FontProperties(
                family=list_families(unit, font, is_italic), style=style, size=_LOAD_SIZE
            )
        return FontProperties(
            fname=Path(_require_face(unit, font, is_italic).path), size=_LOAD_SIZE
        )


def _load_glyph(path: str, char: str) -> Glyph:
    return _open_font(path).load_char(ord(char), flags=LoadFlags.NO_HINTING)


def _measure_glyph(path: str, char: str) -> float:
    """The advance of `char` in ems. FreeType gives it in 16.16 fixed point."""
    return _load_glyph(path, char).linearHoriAdvance / 65536 / _LOAD_SIZE


def _measure_unit(unit: str, font: str, is_italic: bool) -> float:
    if not all(is_invisible(char) or _find_face(char, font, is_italic) for char in unit):
        return 0.55 * wcswidth(unit)  # an SVG viewer may still have a font for it
    if not _is_shaped(unit):
        return _measure_glyph(_require_face(unit, font, is_italic).path, unit)
    properties = get_font_properties(unit, font, is_italic)
    with isolate_matplotlib():
        return text_to_path.get_text_width_height_descent(unit, properties, False)[0] / _LOAD_SIZE


@lru_cache(maxsize=65_536)
def measure_advance(unit: str, font: str, is_italic: bool) -> Advance:
    width = _measure_unit(unit, font, is_italic)
    if unit.isascii() and unit not in _NOT_IN_CMR10:
        return Advance(width, _measure_glyph(_get_bundled_path("cmr10"), unit))
    return Advance(width, max(width * 1.15, 0.78 if unit in "<>" else 0.5))  # an upper estimate


@lru_cache(maxsize=65_536)
def compute_outline(unit: str, font: str, is_italic: bool) -> Outline:
    """The outline of `unit`, in ems."""
    if _is_shaped(unit):
        properties = get_font_properties(unit, font, is_italic)
        with isolate_matplotlib():
            vertices, codes = text_to_path.get_text_path(properties, unit)
    else:
        _load_glyph(path := _require_face(unit, font, is_italic).path, unit)
        vertices, codes = _open_font(path).get_path()
    return Outline(
        np.asarray(vertices) @ (1 / _LOAD_SIZE, -1j / _LOAD_SIZE), np.asarray(codes, np.uint8)
    )
