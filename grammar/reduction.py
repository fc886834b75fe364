"""The reading that a pregroup grammar gives."""

from collections.abc import Sequence
from typing import NoReturn

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.functor import Functor
from wirework.diagrams.nodes import Word
from wirework.diagrams.port_labels import build_from_port_labels
from wirework.diagrams.types import Ty
from wirework.support.errors import WireworkError

from .logic.recipe import WordRecipe
from .readings import Reading


class Reduction(Reading):
    """A pregroup parse. `links` pairs the atoms of the words and then of the goal, in order."""

    calculus = "pregroup"

    def __init__(
        self,
        words: Sequence[str],
        types: Sequence[Ty],
        goal: Ty,
        links: Sequence[tuple[int, int]],
        spaces: Functor,
        recipes: Sequence[WordRecipe],
    ) -> None:
        self.words, self.types, self.goal = tuple(words), tuple(types), goal
        self.links, self.spaces, self.recipes = tuple(links), spaces, recipes

    def _build_diagram(self, functor: Functor) -> Diagram:
        words = [Word(name, self.types[index], index) for index, name in enumerate(self.words)]
        link_of_atom = {atom: link for link in self.links for atom in link}
        labels = [link_of_atom[atom] for atom in sorted(link_of_atom)]
        atom_count = sum(map(len, self.types))
        sources, targets = labels[:atom_count], labels[atom_count:]
        return functor(build_from_port_labels((), self.goal.wires, words, sources, targets))

    def __getattr__(self, name: str) -> NoReturn:
        if name in ("term", "deduction", "meaning", "reductions"):
            raise _LambekAttributeError(
                f"a pregroup parse has no {name}; parse with Lambek types for one"
            )
        raise AttributeError(name)


class _LambekAttributeError(WireworkError, AttributeError):
    pass
