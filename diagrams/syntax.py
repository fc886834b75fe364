"""The written form of formulas."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from wirework.support.errors import WireworkError
from wirework.support.parsing import TextParser, TokenError

from .types import OVER, TIMES, UNDER, Formula, Ty, make_atom, make_compound, make_gap, make_type

FORMULA_GRAMMAR = r"""
formula: unit (CONNECTIVE unit)*
?unit: ATOM -> atom | "(" formula ")" | _GAP_MARK unit -> gap
CONNECTIVE: /[\\\/*•⊗]/
_GAP_MARK: /<>\s*\[\]|◇□|♢□/
ATOM: /[^\W\d]\w*/
%ignore /[^\S\n\f\r\v]+/
"""


class FormulaActions:
    """Builds formulas. Grammars that contain `FORMULA_GRAMMAR` extend it."""

    def atom(self, children: list[Any]) -> Formula:
        return make_atom(str(children[0]))

    def gap(self, children: list[Any]) -> Formula:
        return make_gap(children[0])

    def formula(self, children: list[Any]) -> Formula:
        units: list[Formula] = children[::2]
        ops = [str(op) if op in (UNDER, OVER) else TIMES for op in children[1::2]]
        for before, after, token in zip(ops, ops[1:], children[3::2]):
            if before != after and (before, after) != (UNDER, OVER):
                raise TokenError(token, f"a{before}b{after}c is ambiguous; add brackets")
        under_count = ops.count(UNDER)
        result = units[under_count]
        for unit in reversed(units[:under_count]):
            result = make_compound(unit, UNDER, result)
        for op, unit in zip(ops[under_count:], units[under_count + 1 :]):
            result = make_compound(result, op, unit)
        return result


parse_formula: Callable[[str], Formula] = lru_cache(maxsize=4096)(
    TextParser(FORMULA_GRAMMAR, FormulaActions(), "formula").parse
)


def formula(text: str) -> Ty:
    r"""The type of one wire that carries a Lambek formula.

    >>> print(formula(r"np\s/np"), "flattens to", formula(r"np\s/np").flatten())
    (np\s)/np flattens to np.r @ s @ np.l
    """
    return make_type((to_formula(text).get_wire(),))


def to_formula(value: str | Ty | Formula) -> Formula:
    """Validate a user's formula: text, or the type of one wire."""
    if isinstance(value, Formula):
        return value
    if isinstance(value, str):
        return parse_formula(value)
    if isinstance(value, Ty) and len(value) == 1 and not value.wires[0].winding:
        return value.wires[0].formula
    raise WireworkError(f"expected one formula with no adjoint, such as np\\s; got {value}")
