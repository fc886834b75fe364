"""Lexicons: words with their types, recipes and lambda terms, and spaces for atoms."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from wirework.diagrams.functor import Functor
from wirework.diagrams.syntax import to_formula
from wirework.diagrams.types import Formula, Ty, make_atom
from wirework.grammar.expressions.expression import Expression
from wirework.grammar.expressions.syntax import parse_logic
from wirework.grammar.logic.balance import list_atom_wires
from wirework.grammar.logic.gaps import keep_hypothesis_marks
from wirework.grammar.logic.recipe import WordRecipe
from wirework.support.errors import WireworkError, format_suggestions
from wirework.support.files import FilePath, add_error_context, read_text
from wirework.support.spelling import reject_misspellings, select_checked_names

from .parasitic import LiftedRecipe, lift_type
from .recipes import find_recipe
from .syntax import EntryLine, SpaceLine, normalize_text, parse_line, parse_type

MAX_BYTES = 50_000_000


class Entry(NamedTuple):
    """One use of a word. Its type is a Lambek formula, or a pregroup type."""

    word: str
    type: Formula | Ty
    recipe: WordRecipe = None
    meaning: Expression | None = None


# For each word of a sentence, its entries.
type WordEntries = Sequence[Sequence[Entry]]


class Lexicon:
    r"""A grammar, from text in the form of a lexicon file. `add` takes more from Python.

    >>> lexicon = Lexicon("dogs, cats : np \n chase : (np\\s)/np \n np -> N")
    >>> lexicon["Chase"][0].type
    (np\s)/np
    """

    def __init__(self, text: str = "", spaces: Mapping[str, Ty] | None = None) -> None:
        if not isinstance(text, str):
            raise WireworkError("Lexicon takes the text of a lexicon; Lexicon.read takes a path")
        self.entries: dict[str, list[Entry]] = {}
        self.spaces: dict[str, Ty] = {}
        # The greatest number of space-separated tokens in a word.
        self.max_token_count = 1
        self._spellings: dict[str, list[str]] = {}
        self._cached_functor: tuple[dict[str, Ty], Functor] | None = None
        self._first_definitions: dict[tuple[str, Formula | Ty], tuple[int, Entry]] = {}
        for line_number, line_text in enumerate(normalize_text(text).split("\n"), 1):
            if line := parse_line(line_text, line_number):
                with add_error_context(f"line {line_number}"):
                    self._add_line(line, line_number)
        self.spaces.update(spaces or {})
        types = dict.fromkeys(entry.type for entries in self.entries.values() for entry in entries)
        atoms = (wire.formula.name for type in types for wire in list_atom_wires(type))
        reject_misspellings(select_checked_names(self.spaces), atoms, "the space for")

    @staticmethod
    def read(path: FilePath) -> Lexicon:
        """The lexicon in a UTF-8 file."""
        text = read_text(path, MAX_BYTES)
        with add_error_context(path):
            lexicon = Lexicon(text)
        if not lexicon.entries and not lexicon.spaces:
            raise WireworkError(f"{path} has no entry in it")
        return lexicon

    @staticmethod
    def english() -> Lexicon:
        """A copy of the built-in lexicon, to add to."""
        return Lexicon.read(Path(__file__).with_name("english.lex"))

    def _add_line(self, line: SpaceLine | EntryLine, line_number: int) -> None:
        match line:
            case SpaceLine(atoms, space):
                for atom in atoms:
                    if self.spaces.setdefault(atom, space) != space:
                        raise WireworkError(f"{atom} already has the space {self.spaces[atom]}")
            case EntryLine(words, types, recipe, meaning, bindings, gap):
                for word, type in product(words, types):
                    self.add(word, type, recipe, meaning, where=bindings, over=gap)
                    self._reject_conflict(self.entries[_normalize_word(word)][-1], line_number)

    def _reject_conflict(self, entry: Entry, line_number: int) -> None:
        key = entry.word, entry.type.plain if isinstance(entry.type, Formula) else entry.type
        first_line, first = self._first_definitions.setdefault(key, (line_number, entry))
        if (first.recipe, first.meaning) != (entry.recipe, entry.meaning):
            raise WireworkError(
                f"{entry.word} : {entry.type} has another recipe or term on line {first_line}"
            )

    def add(
        self,
        word: str,
        type: str | Ty | Formula,
        recipe: str | WordRecipe = None,
        meaning: str | Expression | None = None,
        *,
        where: Mapping[str, str | Formula] | None = None,
        over: str | Formula | None = None,
    ) -> None:
        """Add an entry, which replaces any earlier one for the same `word` and `type`.

        `recipe` is a recipe or its name, or a diagram from `Ty()` to the word's spaces. `where`
        fixes type variables, and `over` lifts the word over a parasitic gap.
        """
        word = _normalize_word(word)
        recipe = find_recipe(recipe) if isinstance(recipe, str) else recipe
        type = parse_type(type)
        if where or over:
            type = _bind_type_variables(to_formula(type), where or {})
            if over:
                type = keep_hypothesis_marks(lift_type(type, to_formula(over)))
                recipe = LiftedRecipe(recipe)
        meaning = parse_logic(meaning) if isinstance(meaning, str) else meaning
        if word not in self.entries:
            self._spellings.setdefault(word.casefold(), []).append(word)
            self.max_token_count = max(self.max_token_count, len(word.split()))
        entries = self.entries.setdefault(word, [])
        entries[:] = [entry for entry in entries if entry.type != type]
        entries.append(Entry(word, type, recipe, meaning))

    def __contains__(self, word: str) -> bool:
        return word.casefold() in self._spellings

    def __getitem__(self, word: str) -> list[Entry]:
        """A word's entries, under its exact spelling or else in another letter case."""
        if word not in self:
            raise WireworkError(
                f"{word!r} is not in the lexicon{format_suggestions(word, self.entries)}"
            )
        spellings = [word] if word in self.entries else self._spellings[word.casefold()]
        return [entry for spelling in spellings for entry in self.entries[spelling]]

    @property
    def functor(self) -> Functor:
        """The functor that expands links and maps each atom to its space."""
        if self._cached_functor is None or self._cached_functor[0] != self.spaces:
            self._cached_functor = dict(self.spaces), build_space_functor(self.spaces)
        return self._cached_functor[1]

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self.entries)} words>"


def _normalize_word(word: str) -> str:
    return " ".join(normalize_text(word).split())


def _bind_type_variables(type: Formula, bindings: Mapping[str, str | Formula]) -> Formula:
    values = {make_atom(name): to_formula(value) for name, value in bindings.items()}
    for variable in values:
        if variable not in type.iterate_subformulas():
            raise WireworkError(f"the type {type} has no variable {variable}")
    return keep_hypothesis_marks(type.replace(values))


def build_space_functor(spaces: Mapping[str, Ty]) -> Functor:
    """The functor for `spaces`, keyed by atom because any one sentence uses only some of them."""
    by_atom = {Ty(key) if isinstance(key, str) else key: space for key, space in spaces.items()}
    return Functor(by_atom, dissolve=True)


_get_built_in_lexicon = cache(Lexicon.english)


def to_lexicon(source: Lexicon | FilePath | None) -> Lexicon:
    """A lexicon, the one in a file, or for None the built-in one."""
    if source is None:
        return _get_built_in_lexicon()
    if not isinstance(source, Lexicon | str | Path):
        raise WireworkError(f"expected a Lexicon or the path of one; got {type(source).__name__}")
    if isinstance(source, str) and not Path(source[:255]).exists() and "." not in source:
        raise WireworkError(f"expected a Lexicon or the path of one; there is no file {source!r}")
    return source if isinstance(source, Lexicon) else Lexicon.read(source)
