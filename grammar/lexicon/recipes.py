"""The built-in recipes: the meanings of function words, as wiring derived from the word's type.

They read the type's atoms and windings, so they serve Lambek and pregroup types alike. Each
function is named as lexicon files and saved files name it.
"""

from dataclasses import dataclass

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.functor import Functor
from wirework.diagrams.nodes import Box, Cap, Spider, Word
from wirework.diagrams.port_labels import build_from_port_labels
from wirework.diagrams.types import OVER, UNDER, Ty, make_atom, make_type
from wirework.grammar.logic.nets import make_wire_type
from wirework.grammar.logic.recipe import Recipe, get_recipe_name
from wirework.support.errors import WireworkError, format_suggestions


def identity(word: str, type: Ty, spaces: Functor) -> Diagram:
    """Passes its argument through, as a determiner or an auxiliary does."""
    cod = spaces(type)
    first, second = cod[: len(cod) // 2], cod[len(cod) // 2 :]
    if second != first.l:
        raise WireworkError(r"it needs a type X/X or X\X, with both X in the same spaces")
    return Cap(first, second)


def negation(word: str, type: Ty, spaces: Functor) -> Diagram:
    """Passes its argument through, with a box named after the word on the sentence wire."""
    atoms, index = type.flatten(), _find_head_index(type)
    before, wire, after = spaces(atoms[:index]), spaces(atoms[index]), spaces(atoms[index + 1 :])
    return identity(word, type, spaces) >> before @ Box(word, wire, wire) @ after


def _find_head_index(type: Ty) -> int:
    """The index of the atom that `type` finally gives."""
    if len(type) == 1:
        formula, index = type.wires[0].formula, 0
        while formula.op in (OVER, UNDER):
            index += formula.left.size if formula.op == UNDER else 0
            formula = formula.result
        candidates = [] if formula.op else [index]
    else:
        atoms = type.flatten().wires
        candidates = [index for index, wire in enumerate(atoms) if not wire.winding]
        if len(candidates) > 1:
            candidates = [index for index in candidates if atoms[index].formula.name in ("s", "S")]
    if len(candidates) != 1:
        raise WireworkError("it has no unique sentence wire")
    return candidates[0]


def coordinate(word: str, type: Ty, spaces: Functor) -> Diagram:
    """Merges two conjuncts entry by entry, at any type."""
    cod = spaces(type)
    operand = cod[len(cod) // 3 : 2 * len(cod) // 3]
    if cod != operand.r @ operand @ operand.l:
        raise WireworkError(r"it needs a type (X\X)/X, with each X in the same spaces")
    return Spider(2, 1, operand).curry(len(operand), left=True).curry(len(operand))


@dataclass(frozen=True)
class Synonym:
    """The recipe of a token that stands for the box of another `word`, as a comma for "or"."""

    word: str

    def __call__(self, word: str, type: Ty, spaces: Functor) -> Diagram:
        return Word(self.word, spaces(type))


def copy(word: str, type: Ty, spaces: Functor) -> Diagram:
    """The type change from `X` to `X*X`, which fills two gaps with one value."""
    cod = spaces(type)
    operand = cod[: len(cod) // 3]
    return Spider(1, 2, operand).curry(len(operand))


# From the windings of a relative pronoun's atoms to the index of the clause's atom.
type _Shapes = frozendict[tuple[int, ...], int]

_SUBJECT_SHAPE: _Shapes = frozendict({(1, 0, -1, 0): 2})
_OBJECT_SHAPE: _Shapes = frozendict({(1, 0, -2, -1): 3})


def _build_pronoun(type: Ty, spaces: Functor, shapes: _Shapes, example: str) -> Diagram:
    """One spider on all of a type's atoms but the clause's, which is summed over."""
    atoms = type.flatten()
    clause_index = shapes.get(tuple(wire.winding for wire in atoms.wires))
    if clause_index is None:
        raise WireworkError(f"it needs a type shaped like {example}")
    images = [spaces(make_wire_type(wire.formula)) for wire in atoms.wires]
    if len({image for index, image in enumerate(images) if index != clause_index}) > 1:
        raise WireworkError("its nouns must all be in the same space")
    # The wiring is on two placeholder atoms, so that each may map to any number of wires.
    roles = ["clause" if index == clause_index else "noun" for index in range(len(atoms))]
    legs = tuple(make_atom(role).get_wire(wire.winding) for role, wire in zip(roles, atoms.wires))
    return Functor({"noun": images[0], "clause": images[clause_index]})(
        build_from_port_labels((), legs, [], [], roles)
    )


def subject_relative(word: str, type: Ty, spaces: Functor) -> Diagram:
    """Makes the head noun the clause's subject, and sums over the sentence wire."""
    return _build_pronoun(type, spaces, _SUBJECT_SHAPE, r"(n\n)/(np\s)")


def object_relative(word: str, type: Ty, spaces: Functor) -> Diagram:
    """Makes the head noun the clause's object, and sums over the sentence wire."""
    return _build_pronoun(type, spaces, _OBJECT_SHAPE, r"(n\n)/(s/np)")


def relative(word: str, type: Ty, spaces: Functor) -> Diagram:
    """The subject or the object relative pronoun, whichever the type is."""
    return _build_pronoun(
        type, spaces, _SUBJECT_SHAPE | _OBJECT_SHAPE, r"(n\n)/(np\s) or (n\n)/(s/np)"
    )


def head(word: str, type: Ty, spaces: Functor) -> Diagram:
    """A noun that takes a relative clause with no pronoun, as in "the movie I saw"."""
    noun = type.flatten()[:1]
    pronoun = relative(word, noun.r @ type, spaces)
    return Word(word, spaces(noun)) >> pronoun.uncurry(len(spaces(noun)), left=True)


def _build_matrix_verb(word: str, type: Ty, spaces: Functor, copied: tuple[int, ...]) -> Diagram:
    """A matrix whose `copied` axes, 0 for the subject and 1 for the object, are the sentence."""
    cod = spaces(type)
    nouns = (cod[:1].l @ cod[-1:].r).wires
    if len(cod) < 3 or cod[1:-1].wires != tuple(nouns[index] for index in copied):
        expected = " @ ".join("N" for _ in copied)
        raise WireworkError(f"it needs a transitive verb whose sentence space is {expected}")
    return build_from_port_labels(
        (), cod.wires, [Word(word, make_type(nouns))], [0, 1], [0, *copied, 1]
    )


def copy_subject(word: str, type: Ty, spaces: Functor) -> Diagram:
    """A verb stored as a matrix V: the sentence is `subject * (V @ object)`."""
    return _build_matrix_verb(word, type, spaces, (0,))


def copy_object(word: str, type: Ty, spaces: Functor) -> Diagram:
    """A verb stored as a matrix V: the sentence is `(subject @ V) * object`."""
    return _build_matrix_verb(word, type, spaces, (1,))


def relational(word: str, type: Ty, spaces: Functor) -> Diagram:
    """A verb stored as a matrix V: the sentence is the matrix `V * outer(subject, object)`."""
    return _build_matrix_verb(word, type, spaces, (0, 1))


RECIPES: frozendict[str, Recipe] = frozendict(
    (get_recipe_name(recipe), recipe)
    for recipe in (
        identity, negation, coordinate, relative, subject_relative, object_relative, head,
        copy_subject, copy_object, relational,
    )
)  # fmt: skip


def find_recipe(name: str) -> Recipe:
    """The built-in recipe called `name`, in any letter case and with "-" or "_"."""
    key = name.lower().replace("_", "-")
    if key not in RECIPES:
        hint = format_suggestions(key, RECIPES) or f"; there are {', '.join(RECIPES)}"
        raise WireworkError(f"no recipe is called {name!r}{hint}")
    return RECIPES[key]
