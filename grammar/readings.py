"""One reading of a phrase, and the lazy sequence of all its readings."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NoReturn, overload

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.drawable import Drawable
from wirework.diagrams.functor import Functor
from wirework.diagrams.sentence import Sentence
from wirework.diagrams.types import Ty
from wirework.support.errors import WireworkError

from .logic.nets import KEEP_LINKS, compute_linking
from .logic.recipe import WordRecipe, apply_recipe


class Reading(Drawable):
    """What all parses share: `words` with their `types`, a `goal`, a `net` and a `diagram`.

    `recipes` has each word's recipe or None. It is None itself for a bare sequent, whose
    premises are the domain of its diagrams instead of word boxes.
    """

    words: tuple[str, ...]
    types: tuple[Ty, ...]
    goal: Ty
    recipes: Sequence[WordRecipe] | None
    spaces: Functor
    calculus: str
    # The number of its line in a treebank.
    line: int | None = None

    def _build_diagram(self, functor: Functor) -> Diagram:
        """The image of the net under `functor`, with a box for each word."""
        raise NotImplementedError

    @cached_property
    def net(self) -> Diagram:
        """The proof net: links, cups and caps on the grammar's own types."""
        return self._build_diagram(KEEP_LINKS)

    @cached_property
    def diagram(self) -> Diagram:
        """The meaning: links expanded, atoms mapped to their spaces, and recipes substituted."""
        skeleton = self._build_diagram(self.spaces)
        if self.recipes is None:
            return skeleton
        word_diagrams = {
            index: apply_recipe(recipe, self.words[index], self.types[index], self.spaces)
            for index, recipe in enumerate(self.recipes)
            if recipe is not None
        }
        return Sentence(skeleton, word_diagrams)

    @property
    def linking(self) -> tuple[tuple[int, int], ...]:
        """The axiom links: pairs of atoms, numbered through the flattened types and the goal."""
        return compute_linking(self.net, 0 if self.recipes is None else len(self.words))

    def __str__(self) -> str:
        return f"{', '.join(map(str, self.types))} => {self.goal}"

    def __repr__(self) -> str:
        words = "" if self.recipes is None else f" of {' '.join(self.words)!r}"
        return f"<{type(self).__name__}{words}: {self}>"


class NoProof(WireworkError, IndexError):
    """The search finished, and found no such reading."""


class Readings[R]:
    """`count` readings. Any one is built on demand, without those before it."""

    def __init__(
        self, count: int, build_reading: Callable[[int], R], explain_failure: Callable[[], str]
    ) -> None:
        self.count, self._build_reading, self._explain_failure = (
            count,
            build_reading,
            explain_failure,
        )

    @cached_property
    def why(self) -> str | None:
        """Why there is no reading, or None if there is one."""
        return None if self.count else self._explain_failure()

    def map[T](self, function: Callable[[R], T]) -> Readings[T]:
        """These readings, with `function` applied to each as it is built."""
        return Readings(
            self.count, lambda rank: function(self._build_reading(rank)), self._explain_failure
        )

    @overload
    def __getitem__(self, index: int) -> R: ...
    @overload
    def __getitem__(self, index: slice) -> list[R]: ...
    def __getitem__(self, index: int | slice) -> R | list[R]:
        if isinstance(index, slice):
            return [self._build_reading(rank) for rank in range(self.count)[index]]
        if not -self.count <= index < self.count:
            raise NoProof(self.why or f"no such reading: there are only {self.count:,}")
        return self._build_reading(index % self.count)

    def __iter__(self) -> Iterator[R]:
        return map(self._build_reading, range(self.count))

    def __len__(self) -> int:
        if self.count > sys.maxsize:
            raise WireworkError(f"{self.count:,} readings are too many for len(); use .count")
        return self.count

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"these are all the readings; take one first, as in [0].{name}")

    def __bool__(self) -> bool:
        return self.count > 0

    def __repr__(self) -> str:
        return f"<{self.count:,} reading(s); [0] is the first>" if self else f"<{self.why}>"
