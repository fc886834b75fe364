"""Compositions that are not contraction. Each folds the same parse, two phrases at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wirework.diagrams.types import OVER
from wirework.grammar import Proof
from wirework.grammar.logic.terms import App, Term, get_children
from wirework.semantics.model import DEFAULT_MEMORY_BYTES
from wirework.support.errors import WireworkError
from wirework.support.trampoline import Recursive, run_recursive

from .space import Space
from .words import fold_word, tag_verb

# A function of the left phrase's vector, the right one's, and whether the left one is the function.
type Combine[V = np.ndarray] = Callable[[V, V, bool], V]


@dataclass(frozen=True)
class WeightedSum:
    """The sum of two phrases' vectors, with the weights `left` and `right`."""

    left: float = 1
    right: float = 1

    def __call__(self, left: np.ndarray, right: np.ndarray, forward: bool) -> np.ndarray:
        return self.left * left + self.right * right


def multiply_entrywise(left: np.ndarray, right: np.ndarray, forward: bool) -> np.ndarray:
    product: np.ndarray = left * right
    return product


def convolve_circularly(left: np.ndarray, right: np.ndarray, forward: bool) -> np.ndarray:
    """Plate's circular convolution."""
    return np.fft.irfft(np.fft.rfft(left) * np.fft.rfft(right), len(left))


@dataclass(frozen=True)
class Roles:
    """Clark and Pulman's tensor product, with each argument bound to the role of its side."""

    subject: Sequence[float] | np.ndarray = (1.0, 0.0)
    object: Sequence[float] | np.ndarray = (0.0, 1.0)

    def __call__(self, left: np.ndarray, right: np.ndarray, forward: bool) -> np.ndarray:
        if 8 * left.size * right.size * len(self.subject) > DEFAULT_MEMORY_BYTES:
            raise WireworkError("the tensor product of these words is too large; reduce the space")
        outer = np.multiply.outer
        if forward:
            return outer(left, outer(right, self.object))
        return outer(outer(left, self.subject), right)


COMPOSITIONS: Mapping[str, Combine] = frozendict(
    add=WeightedSum(), multiply=multiply_entrywise, convolve=convolve_circularly, roles=Roles()
)


def collect_word_vectors(proof: Proof, space: Space) -> dict[Term, np.ndarray]:
    """The vectors of a parse's words, in order, except function words, which have recipes."""
    vectors: dict[Term, np.ndarray] = {}
    for word, recipe in zip(proof.premises, proof.recipes or [None] * len(proof.premises)):
        if recipe is None:
            names = [word.name, fold_word(word.name)]
            if word.type.op:
                names.insert(0, tag_verb(fold_word(word.name)))
            vectors[word] = space[next((name for name in names if name in space), word.name)]
    return vectors


def fold_term[V](term: Term, vectors: Mapping[Term, V], combine: Combine[V]) -> V | None:
    """Combine the `vectors` of the words of `term`, bottom up. None if it has none of them."""

    def visit_term(term: Term) -> Recursive[V | None]:
        parts: list[V] = []
        for child in get_children(term):
            if (part := (yield visit_term(child))) is not None:
                parts.append(part)
        if len(parts) < 2:
            return parts[0] if parts else vectors.get(term)
        return combine(parts[0], parts[1], isinstance(term, App) and term.function.type.op == OVER)

    return run_recursive(visit_term(term))


def compose(proof: Proof, space: Space, how: str | Combine = "add") -> np.ndarray:
    """A parse's vector, by "add", "multiply", "convolve", "roles", or a function of two vectors."""
    if isinstance(how, str) and how not in COMPOSITIONS:
        raise WireworkError(f"a composition is one of {', '.join(COMPOSITIONS)}; got {how!r}")
    combine = COMPOSITIONS[how] if isinstance(how, str) else how
    return np.asarray(fold_term(proof.term, collect_word_vectors(proof, space), combine))
