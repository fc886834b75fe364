"""CCG categories as Lambek formulas."""

import re
from functools import lru_cache
from typing import Any

from wirework.diagrams.functor import Functor
from wirework.diagrams.types import OVER, UNDER, Formula, Ty, make_atom, make_compound, make_slash
from wirework.support.parsing import TextParser

S, NP, N, CONJ = map(make_atom, ["s", "np", "n", "conj"])
SEPARATORS = frozenset([CONJ, *map(make_atom, [",", ";", "comma", "semi", "semicolon"])])
SENTENCE_ENDS = frozenset(map(make_atom, [".", "period"]))
PUNCTUATION = SEPARATORS.union(
    SENTENCE_ENDS, map(make_atom, [":", "colon", "lrb", "rrb", "lqu", "rqu", "punct", "``", "''"])
)
SPACES = Functor(lambda atom: Ty("S" if atom == Ty("s") else "N"), dissolve=True)

VERB_PHRASE = make_compound(NP, UNDER, S)
CLAUSES = VERB_PHRASE, make_compound(S, OVER, NP)
NOUN_MODIFIERS = make_compound(NP, UNDER, NP), make_compound(N, UNDER, N)


class _Actions:
    def atom(self, children: list[str]) -> Formula:
        return make_atom(children[0].lower())

    def slash(self, children: list[Any]) -> Formula:
        return make_slash(str(children[1]), children[2], children[0])


_PARSER = TextParser(
    r"""
?category: featured | category SLASH featured -> slash
?featured: unit | featured _FEATURE
?unit: CATEGORY -> atom | "(" category ")"
SLASH: /[\\\/]/
CATEGORY: /[^\s\\\/()\[\]{}<>:]+|:/
_FEATURE: /\[[^\]]*\]|:\w+|\{[^}]*\}|<\d+>/
%ignore /\s+/
""",
    _Actions(),
    "category",
)


@lru_cache(maxsize=4096)
def parse_category(text: str) -> Formula:
    r"""The Lambek formula of a CCG category, without its features: `S[dcl]\NP` is `np\s`."""
    # CCGbank has a category with a stray slash, `((S[b]\NP)/NP)/`.
    formula: Formula = _PARSER.parse(text[:-1] if text.endswith(")/") else text)
    return make_compound(formula, UNDER, formula) if text.endswith("[conj]") else formula


@lru_cache(maxsize=4096)
def list_clause_features(text: str) -> tuple[str, ...]:
    r"""The feature of each `S` in a category, left to right. A variable or no feature is empty.

    >>> list_clause_features(r"(S[dcl]\NP)/(S[ng]\NP)"), list_clause_features(r"(s:X\np)\(s\np)")
    (('dcl', 'ng'), ('', ''))
    """
    return tuple(re.findall(r"(?<![\w\[:=])[Ss]\b(?:[\[:](?!conj)([a-z]+))?", text))


def is_word_type(type: Formula) -> bool:
    """Whether a token of this type is a word, as a conjunction is, and not punctuation."""
    return type is CONJ or type not in PUNCTUATION
