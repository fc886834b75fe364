"""The written form of formulas of higher-order logic."""

import json
from typing import Any

from wirework.support.parsing import TextParser, TokenError

from .expression import Expression, Operator, bind_variables, make_connective, make_name

_GRAMMAR = r"""
?expression: implication | implication CONNECTIVE_1 expression -> connective
?implication: disjunction | disjunction CONNECTIVE_2 implication -> connective
?disjunction: conjunction | disjunction CONNECTIVE_3 conjunction -> connective
?conjunction: negation | conjunction CONNECTIVE_4 negation -> connective
?negation: call | call CONNECTIVE_5 call -> connective | _NOT negation -> negate
    | BINDER VARIABLE+ "." expression -> binder
?call: VARIABLE -> name | "(" expression ")" | call "(" expression ("," expression)* ")" -> apply
BINDER.2: /\\|λ|∀|∃|(forall|exists|lambda)\b/
CONNECTIVE_1: "<->" | "↔"
CONNECTIVE_2: "->" | "→"
CONNECTIVE_3: "|" | "∨"
CONNECTIVE_4: "&" | "∧"
CONNECTIVE_5: "="
_NOT: "~" | "¬"
VARIABLE: /\w[\w']*|"(?:[^"\\]|\\.)*"/
%ignore /\s+/
"""
_ASCII_SPELLINGS = frozendict({
    "\\": "λ", "lambda": "λ", "forall": "∀", "exists": "∃",
    "<->": "↔", "->": "→", "|": "∨", "&": "∧",
})  # fmt: skip


def _read_operator(token: str) -> Operator:
    return Operator(_ASCII_SPELLINGS.get(token, str(token)))


def _unquote_name(token: str) -> str:
    try:
        return str(json.loads(token) if token.startswith('"') else token)
    except ValueError:
        raise TokenError(token, "a quoted name is a JSON string") from None


class _Actions:
    def name(self, children: list[Any]) -> Expression:
        return make_name(_unquote_name(children[0]))

    def apply(self, children: list[Expression]) -> Expression:
        return children[0](*children[1:])

    def negate(self, children: list[Expression]) -> Expression:
        return make_connective(Operator.NOT, children[0])

    def connective(self, children: list[Any]) -> Expression:
        return make_connective(_read_operator(children[1]), children[0], children[2])

    def binder(self, children: list[Any]) -> Expression:
        variables = list(map(_unquote_name, children[1:-1]))
        return bind_variables(_read_operator(children[0]), variables, children[-1])


_PARSER = TextParser(_GRAMMAR, _Actions(), "expression")


def parse_logic(text: str) -> Expression:
    """The formula or lambda term that `text` denotes."""
    expression: Expression = _PARSER.parse(text)
    return expression
