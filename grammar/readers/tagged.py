"""Parsing supertagged text, `word|POS|category`, in the Lambek calculus.

CCG has rules that L lacks, and types emulate three of them. A word that gives `n` may give
`np`, as by the unary rule. A missing argument of a clause may be medial, as by crossed
composition. A conjunction is `(X\\X)/X`. Punctuation is dropped, unless a comma is needed as a
conjunction.
"""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from wirework.diagrams.syntax import parse_formula, to_formula
from wirework.diagrams.types import OVER, UNDER, Formula, Ty, make_compound, make_gap, make_slash
from wirework.grammar.calculi import find_proofs
from wirework.grammar.lexicon.entries import Entry
from wirework.grammar.lexicon.polymorphism import instantiate_entries
from wirework.grammar.lexicon.recipes import coordinate
from wirework.grammar.lexicon.syntax import normalize_text
from wirework.grammar.lexicon.tokens import check_word_count
from wirework.grammar.logic.forest import DEFAULT_BUDGET
from wirework.grammar.logic.terms import App, Lam, Term, get_children
from wirework.grammar.proof import Proof
from wirework.grammar.readings import NoProof, Readings
from wirework.support.errors import WireworkError, require_instance
from wirework.support.files import add_error_context

from .categories import (
    CONJ,
    NP,
    PUNCTUATION,
    SENTENCE_ENDS,
    SEPARATORS,
    SPACES,
    N,
    S,
    is_word_type,
    parse_category,
)
from .function_words import (
    Separator,
    select_comma_recipes,
    select_conjunction_recipe,
    select_recipe,
)


class _Token(NamedTuple):
    word: str
    label: str
    type: Formula

    @property
    def is_word(self) -> bool:
        return is_word_type(self.type)


def parse_tagged(
    line: str, goal: str | Ty | None = None, *, budget: int = DEFAULT_BUDGET
) -> Readings[Proof]:
    """The readings of one supertagged sentence, as an `s` or else an `np`.

    >>> parse_tagged("Dogs|NNS|N sleep|VBP|S[dcl]\\\\NP .|.|.").count
    1
    """
    require_instance(line, str, "a supertagged sentence is a string")
    attempts = _list_attempts(_read_tokens(line))
    failures = []
    for target in [S, NP] if goal is None else [to_formula(goal)]:
        for attempt in attempts:
            words = instantiate_entries(list(map(_list_entries, attempt)), target)
            if readings := find_proofs(words, range(len(words)), target, "L", budget, SPACES):
                return readings.map(partial(_resolve_commas, attempt))
            failures.append(readings)
    raise NoProof(failures[0].why)


def _list_attempts(tokens: list[_Token]) -> list[list[_Token]]:
    """The words alone, and then with the separators that could be conjunctions, if any."""
    words = [token for token in tokens if token.is_word]
    if not words:
        raise WireworkError("the sentence has no words")
    with_commas = [
        token
        for token, following in pairwise(tokens)
        if token.is_word or (token.type in SEPARATORS and following.type not in PUNCTUATION)
    ]
    if tokens[-1].is_word:
        with_commas.append(tokens[-1])
    return [words] if with_commas == words else [words, with_commas]


def _read_tokens(line: str) -> list[_Token]:
    """A token is a word, any tags, and a category. C&C starts such a line with `<c>`."""
    texts = normalize_text(line).strip().removeprefix("<c> ").split()
    check_word_count(len(texts))
    # A word may itself contain the separator, but all tokens have the same number of tags.
    tag_count = max(2, min((text.count("|") for text in texts), default=0))
    tokens: list[_Token] = []
    has_ended = False
    for number, text in enumerate(texts, 1):
        with add_error_context(f"word {number}"):
            word, *tags = text.rsplit("|", tag_count)
            if not word or not tags:
                raise WireworkError(f"expected word|POS|category; got {text!r}")
            tokens.append(token := _Token(word, tags[-1], parse_category(tags[-1])))
            if has_ended and token.is_word:
                raise WireworkError(f"{word!r} starts a second sentence; put one on each line")
        has_ended |= token.type in SENTENCE_ENDS and any(token.is_word for token in tokens)
    return tokens


def _list_entries(token: _Token) -> list[Entry]:
    word, label, type = token
    if type not in SEPARATORS:
        recipe, marked = select_recipe(word, label), _mark_gaps(type)
        variants = dict.fromkeys([marked, _promote_noun(marked)])
        return [Entry(word, variant, recipe) for variant in variants]
    recipe = select_conjunction_recipe(word) if type is CONJ else coordinate
    return [Entry(word, parse_formula(pattern), recipe) for pattern in (r"(X\X)/X", r"(n\np)/n")]


def _resolve_commas(tokens: list[_Token], proof: Proof) -> Proof:
    """The proof, with each comma given the meaning of the next conjunction in its own list."""
    separators = [
        Separator(word, token.word if token.is_word else None)
        for word, token in zip(proof.premises, tokens)
        if token.type in SEPARATORS
    ]
    if all(separator.conjunction for separator in separators):
        return proof
    recipes = dict(zip(proof.premises, proof.recipes or ()))
    for members in _group_lists(proof.term, [separator.word for separator in separators]):
        recipes |= select_comma_recipes(
            [separator for separator in separators if separator.word in members]
        )
    return Proof(proof.premises, proof.term, proof.calculus, proof.spaces, list(recipes.values()))


def _group_lists(root: Term, words: Sequence[Term]) -> list[frozenset[Term]]:
    """The separators of each list. Two share a list if one heads the other's conjunct."""
    lists, terms = {word: frozenset([word]) for word in words}, [root]
    for term in terms:
        terms += get_children(term)
        if isinstance(term, App):
            outer, inner = _find_head(term.function), _find_head(term.argument)
            if {outer, inner} <= lists.keys() and _have_same_conjuncts(outer, inner):
                merged = lists[outer] | lists[inner]
                lists |= dict.fromkeys(merged, merged)
    return list(dict.fromkeys(lists.values()))


def _find_head(term: Term) -> Term:
    while isinstance(term, App | Lam):
        term = term.function if isinstance(term, App) else term.body
    return term


def _have_same_conjuncts(first: Term, second: Term) -> bool:
    return _promote_noun(first.type.argument) is _promote_noun(second.type.argument)


def _mark_gaps(type: Formula) -> Formula:
    """`type` with a gap mark on the missing argument of each clause that it takes."""
    if type.op not in (OVER, UNDER):
        return type
    argument = type.argument
    if argument.op == OVER and argument is not type.result and argument.result is not N:
        argument = make_compound(argument.result, OVER, make_gap(argument.argument))
    return make_slash(type.op, argument, _mark_gaps(type.result))


def _promote_noun(type: Formula) -> Formula:
    """`type` with a final result of `np` for one of `n`."""
    if type.op in (OVER, UNDER):
        return make_slash(type.op, type.argument, _promote_noun(type.result))
    return NP if type is N else type
