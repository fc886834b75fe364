"""The English function words that get a recipe at some CCG category."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wirework.diagrams.types import OVER, UNDER
from wirework.grammar.lexicon import recipes
from wirework.grammar.logic.recipe import Recipe
from wirework.grammar.logic.terms import Var

from .categories import (
    CLAUSES,
    NOUN_MODIFIERS,
    NP,
    VERB_PHRASE,
    N,
    list_clause_features,
    parse_category,
)

# For each auxiliary, the features of the verb phrases whose meaning it leaves unchanged. With any
# other it is a passive ("was attacked"), a modal ("has to sleep") or a main verb.
_AUXILIARY_FEATURES = frozendict[str, tuple[str, ...]]({
    **dict.fromkeys(["am", "is", "are", "was", "were", "'re", "'m"], ("ng", "adj")),
    **dict.fromkeys(["be", "been", "being"], ("ng", "adj")),
    **dict.fromkeys(["has", "have", "had", "having", "'ve"], ("pt",)),
    **dict.fromkeys(["do", "does", "did", "to"], ("b", "")),
})  # fmt: skip


@lru_cache(maxsize=65_536)
def select_recipe(word: str, label: str) -> Recipe | None:
    """The recipe of an English function word, if that wiring is its meaning at this category."""
    type, word = parse_category(label), word.lower()
    if type.op not in (OVER, UNDER):
        return None
    argument, result = type.argument, type.result
    if word in ("a", "an", "the") and (result, type.op, argument) == (NP, OVER, N):
        return recipes.identity
    if word in ("that", "which", "who", "whom") and result in NOUN_MODIFIERS:
        return recipes.relative if type.op == OVER and argument in CLAUSES else None
    if argument is result is VERB_PHRASE:
        if word in ("not", "n't"):
            return recipes.negation
        if type.op == OVER and list_clause_features(label)[-1] in _AUXILIARY_FEATURES.get(word, ()):
            return recipes.identity
    return None


def select_conjunction_recipe(word: str) -> Recipe | None:
    """Only "and" is the entrywise product. Any other conjunction is a box."""
    return recipes.coordinate if word.lower() in ("and", "&") else None


class Separator(NamedTuple):
    """A word that coordinates. `conjunction` is its text, or None if it is punctuation."""

    word: Var
    conjunction: str | None


def select_comma_recipes(separators: Sequence[Separator]) -> dict[Var, Recipe]:
    """Each comma of one list means the conjunction that follows it, or "and" if none does."""
    comma_recipes, following = {}, "and"
    for word, conjunction in reversed(separators):
        following = conjunction or following
        if conjunction is None:
            comma_recipes[word] = select_conjunction_recipe(following) or recipes.Synonym(following)
    return comma_recipes
