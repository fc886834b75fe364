"""The goals of the search, and the rules that conclude them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wirework.diagrams.types import Formula
from wirework.grammar.logic.structures import Structure


class Gap(NamedTuple):
    """A hypothesis marked `<>[]`, which has no position yet, and the slash that introduced it."""

    item: int
    slash: str
    is_fresh: bool


type Gaps = tuple[Gap, ...]


class Neutral(NamedTuple):
    """`structure; gaps ⊢ formula`, by a premise applied to arguments.

    Each leaf of `structure` is an item: the number of a set of types.
    """

    structure: Structure
    gaps: Gaps
    formula: Formula


class Normal(NamedTuple):
    """`structure; gaps ⊢ formula`, by any proof in normal form.

    A leaf or a gap is fresh if it was introduced after the last chance to open a product. A
    product may be opened only if it uses a fresh gap or a leaf in the bit mask `fresh_leaves`, and
    if it ends after the leaf at `last_opening`.
    """

    structure: Structure
    gaps: Gaps
    formula: Formula
    fresh_leaves: int = 0
    last_opening: int = 0


type Goal = Neutral | Normal


@dataclass(frozen=True)
class Axiom:
    """`A ⊢ A`."""


@dataclass(frozen=True)
class Coercion:
    """A neutral proof is a normal one, and a proof of `<>[]A` is one of `A`."""


@dataclass(frozen=True)
class Abstraction:
    r"""From `Γ, A ⊢ B` infer `Γ ⊢ B/A`, and from `A, Γ ⊢ B` infer `Γ ⊢ A\B`."""


class Application(NamedTuple):
    r"""From `Γ ⊢ B/A` and `Δ ⊢ A` infer `Γ, Δ ⊢ B`, and symmetrically for `A\B`.

    The left side has the first `leaf_count` leaves and the gaps in `gap_mask`.
    """

    leaf_count: int
    gap_mask: int


class Pairing(NamedTuple):
    """From `Γ ⊢ A` and `Δ ⊢ B` infer `Γ, Δ ⊢ A*B`. The fields are those of `Application`."""

    leaf_count: int
    gap_mask: int


class Opening(NamedTuple):
    """From `Δ ⊢ A*B` and `Γ[A, B] ⊢ C` infer `Γ[Δ] ⊢ C`.

    `Δ` has the leaves from `start` to `end` and the gaps in `gap_mask`.
    """

    start: int
    end: int
    gap_mask: int


type Rule = Axiom | Coercion | Abstraction | Application | Pairing | Opening


def partition_gaps[T](gaps: Sequence[T], mask: int) -> tuple[tuple[T, ...], tuple[T, ...]]:
    """The gaps whose bits are set in `mask`, and the others."""
    if not mask:
        return (), tuple(gaps)
    return (
        tuple([gap for index, gap in enumerate(gaps) if mask >> index & 1]),
        tuple([gap for index, gap in enumerate(gaps) if not mask >> index & 1]),
    )
