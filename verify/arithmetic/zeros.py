"""Deciding whether a sympy expression is zero for all values of its symbols."""

from contextlib import suppress
from functools import lru_cache
from math import lcm
from typing import Any

lazy import sympy

from wirework.support.errors import WireworkError, truncate_text

_SAMPLE_COUNT = 4
_MAX_ROOT_ORDER = 1_000


def is_expression(value: object) -> bool:
    """Whether `value` is a sympy expression. The test does not import sympy."""
    return hasattr(value, "free_symbols")


@lru_cache(maxsize=4096)
def is_zero(expression: Any) -> bool:
    """Whether `expression` is identically 0. It is an error if sympy cannot decide."""
    expression = expression.expand()
    symbols = sorted(expression.free_symbols, key=str)
    parts = [expression]
    if symbols and expression.is_polynomial(*symbols):
        parts = expression.as_poly(*symbols, domain="EX").coeffs()
    if any(map(_has_nonzero_sample, parts)):
        return False
    results = [_cancels_as_roots_of_unity(part) or part.equals(0) for part in parts]
    if None in results and False not in results:
        raise WireworkError(f"sympy cannot decide whether {truncate_text(expression)} is 0")
    return all(results)


def _has_nonzero_sample(expression: Any) -> bool:
    """Whether the expression has a value, with certified digits, that is not zero."""
    symbols = sorted(expression.free_symbols, key=str)
    for sample in range(_SAMPLE_COUNT if symbols else 1):
        values = {x: _choose_value(x, sample + 5 * index) for index, x in enumerate(symbols)}
        with suppress(sympy.PrecisionExhausted):
            value = expression.xreplace(values).evalf(15, strict=True)
            if value.is_number and value.is_finite and value.is_zero is False:
                return True
    return False


def _choose_value(symbol: Any, index: int) -> Any:
    """A number that meets the symbol's assumptions, or the symbol if no candidate does."""
    integer, sign = sympy.Integer(index + 2), (-1) ** index
    candidates = (
        integer / 7 + sympy.I * sign,
        sign * integer / 7,
        integer / 7,
        sign * integer,
        integer,
    )
    return next((x for x in candidates if sympy.check_assumptions(x, symbol)), symbol)


def _cancels_as_roots_of_unity(expression: Any) -> bool:
    """Whether `expression` is a multiple of a cyclotomic polynomial, where `equals` is slow."""
    turns = {root: root.exp / (2 * sympy.pi * sympy.I) for root in expression.atoms(sympy.exp)}
    turns = {root: turn for root, turn in turns.items() if turn.is_Rational}
    order, primitive = lcm(4, *(turn.q for turn in turns.values())), sympy.Dummy()
    if not turns or order > _MAX_ROOT_ORDER:
        return False
    powers = {root: primitive ** (turn * order % order) for root, turn in turns.items()}
    polynomial = expression.xreplace(powers | {sympy.I: primitive ** (order // 4)})
    modulus = sympy.cyclotomic_poly(order, primitive)
    return polynomial.is_polynomial(primitive) and not sympy.rem(polynomial, modulus, primitive)
