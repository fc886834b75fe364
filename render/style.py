"""The options that determine the appearance of a figure."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

lazy from matplotlib.colors import to_hex

from wirework.diagrams.syntax import to_formula
from wirework.diagrams.types import Ty
from wirework.support.errors import WireworkError, require_instance

from .fonts import DEFAULT_FONT

# From the colour-blind-safe sets of Okabe and Ito and of Tol: those dark enough to print in grey.
PALETTE = ("#0072b2", "#d55e00", "#007a58", "#882255", "#332288", "#806400")
DIRECTIONS = ("down", "up", "right", "left")
# The font of text output, in which widths are whole character cells.
TERMINAL_FONT = "terminal"
BLACK, WHITE, TRANSPARENT = "#000000", "#ffffff", "none"
PAGE_WIDTH = 460


@dataclass(frozen=True)
class Style:
    """Lengths are in points, and colours are `#rrggbb`, a matplotlib colour name, or "none".

    `colours` is False for black wires, True for a colour to each type, or a dict from type to
    colour. A figure keeps within `width`; with none, derivations wrap at `PAGE_WIDTH`. With
    `merge`, a run of steps by one rule is shown as one.
    """

    font: str = DEFAULT_FONT
    size: float = 10
    direction: str = "down"
    colours: bool | Mapping[Any, str] = False
    labels: bool = True
    ink: str = BLACK
    paper: str = WHITE
    fill: str = WHITE
    highlight: str = "#ffd98a"
    line_width: float = 0.6
    width: float | None = None
    merge: bool = False
    dpi: float | None = None

    def __post_init__(self) -> None:
        if self.direction not in DIRECTIONS:
            raise WireworkError(
                f"direction is one of {', '.join(DIRECTIONS)}; got {self.direction!r}"
            )
        require_instance(self.font, str, "a style's font is the name of a font family")
        for name in "size", "line_width", "dpi", "width":
            if (value := getattr(self, name)) is None and name in ("dpi", "width"):
                continue
            if not isinstance(value, Real) or not 0 < float(value) < 1e6:
                raise WireworkError(f"a style's {name} must be a positive number; got {value!r}")
            object.__setattr__(self, name, float(value))
        for name in "ink", "paper", "fill", "highlight":
            object.__setattr__(self, name, _normalize_colour(getattr(self, name)))
        if isinstance(self.colours, Mapping):
            colours = {
                _normalize_type(key): _normalize_colour(colour)
                for key, colour in self.colours.items()
            }
            object.__setattr__(self, "colours", colours)
        elif self.colours in (True, False, None):
            object.__setattr__(self, "colours", bool(self.colours))
        else:
            raise WireworkError(f"colours is True, False or a dict by type; got {self.colours!r}")
        wire_colours = self.colours.values() if isinstance(self.colours, Mapping) else ()
        if TRANSPARENT in (self.ink, *wire_colours):
            raise WireworkError("the ink and the wires' colours cannot be transparent")

    def mix_shade(self, ink_fraction: float) -> str:
        """The colour that is `ink_fraction` of the way from the paper, or the fill, to the ink."""
        base = next(x for x in (self.paper, self.fill, WHITE) if x != TRANSPARENT)
        channels = zip(bytes.fromhex(base[1:]), bytes.fromhex(self.ink[1:]))
        return "#" + bytes(round(low + ink_fraction * (high - low)) for low, high in channels).hex()


def _normalize_type(key: object) -> str:
    """The text of the formula that a key names. An adjoint has the colour of its formula."""
    if isinstance(key, Ty):
        if len(key) != 1:
            raise WireworkError(f"a colour is for the type of one wire; got {key}")
        return str(key.wires[0].formula)
    return str(to_formula(key)) if isinstance(key, str) and re.search(r"[\\/]", key) else str(key)


def _normalize_colour(colour: Any) -> str:
    """A colour as `#rrggbb`, or `TRANSPARENT`."""
    if isinstance(colour, str) and re.fullmatch("#[0-9a-f]{6}", colour):
        return colour
    try:
        code = to_hex(TRANSPARENT if colour is None or colour is False else colour, keep_alpha=True)
    except ValueError:
        raise WireworkError(f"{colour!r} is not a colour; write it as #rrggbb") from None
    if code[7:] not in ("00", "ff"):
        raise WireworkError(f"{colour!r} is partly transparent; use an opaque colour or 'none'")
    return TRANSPARENT if code[7:] == "00" else code[:7]
