"""Exact entries for `check`: Gaussian integers, and polynomials whose expansion has a budget."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from wirework.support.budget import Budget

from .zeros import is_expression, is_zero

MAX_TERM_OPERATIONS = 3_000_000
# The operations charged for one sum or product of two terms, with integer or sympy coefficients.
_INTEGER_SUM_COST, _SYMPY_SUM_COST = 1, 10
_INTEGER_PRODUCT_COST, _SYMPY_PRODUCT_COST = 2, 150
_PRODUCT_OVERHEAD = 4

# The sorted numbers of the variables in a product. `~n` is the conjugate of the variable `n`.
type Monomial = tuple[int, ...]


@dataclass(frozen=True)
class Gaussian:
    """An exact complex number. Real entries could not distinguish a dagger from a transpose."""

    real: int | Fraction
    imag: int | Fraction

    def __add__(self, other: Any) -> Gaussian:
        return Gaussian(self.real + other.real, self.imag + other.imag)

    def __mul__(self, other: Any) -> Gaussian:
        return Gaussian(
            self.real * other.real - self.imag * other.imag,
            self.real * other.imag + self.imag * other.real,
        )

    __radd__, __rmul__ = __add__, __mul__

    def conjugate(self) -> Gaussian:
        return Gaussian(self.real, -self.imag)

    def __eq__(self, other: Any) -> bool:
        return bool(self.real == other.real and self.imag == other.imag)

    def __complex__(self) -> complex:
        return complex(self.real, self.imag)

    def __repr__(self) -> str:
        return f"{self.real}{self.imag:+}j" if self.imag else str(self.real)


def create_budget() -> Budget:
    """The operations on terms that one evaluation of both sides may take."""
    return Budget(
        MAX_TERM_OPERATIONS,
        "expanding the symbolic entries takes over {limit:,} operations; "
        "check at smaller dimensions, or with numbers",
    )


class Polynomial:
    """A polynomial that is expanded after each operation. Coefficients may be sympy expressions.

    sympy's products stay nested, so comparing them can take exponential time in one call.
    """

    def __init__(self, terms: dict[Monomial, Any], budget: Budget) -> None:
        self.terms, self._budget = terms, budget
        self._has_expressions = any(map(is_expression, terms.values()))
        self._term_count = len(terms)
        if self._has_expressions:
            self._term_count = sum(map(_count_summands, terms.values()))

    def _coerce(self, other: Any) -> Polynomial:
        return other if isinstance(other, Polynomial) else Polynomial({(): other}, self._budget)

    def __add__(self, other: Any) -> Polynomial:
        other = self._coerce(other)
        has_expressions = self._has_expressions or other._has_expressions
        term_cost = _SYMPY_SUM_COST if has_expressions else _INTEGER_SUM_COST
        self._budget.consume((self._term_count + other._term_count) * term_cost)
        terms = dict(self.terms)
        for monomial, coefficient in other.terms.items():
            terms[monomial] = terms.get(monomial, 0) + coefficient
        return Polynomial(terms, self._budget)

    def __mul__(self, other: Any) -> Polynomial:
        other = self._coerce(other)
        has_expressions = self._has_expressions or other._has_expressions
        term_cost = _SYMPY_PRODUCT_COST if has_expressions else _INTEGER_PRODUCT_COST
        self._budget.consume(self._term_count * other._term_count * term_cost + _PRODUCT_OVERHEAD)
        terms: dict[Monomial, Any] = {}
        for left_monomial, left in self.terms.items():
            for right_monomial, right in other.terms.items():
                if left != 0 and right != 0:
                    monomial = tuple(sorted(left_monomial + right_monomial))
                    product = left * right
                    product = product.expand() if is_expression(product) else product
                    terms[monomial] = terms.get(monomial, 0) + product
        return Polynomial(terms, self._budget)

    __radd__, __rmul__ = __add__, __mul__

    def conjugate(self) -> Polynomial:
        terms = {
            tuple(sorted(~variable for variable in monomial)): coefficient.conjugate()
            for monomial, coefficient in self.terms.items()
        }
        return Polynomial(terms, self._budget)


def get_terms(entry: Any) -> dict[Monomial, Any]:
    """The coefficient of each monomial of `entry`, which is a polynomial or a constant."""
    return entry.terms if isinstance(entry, Polynomial) else {(): entry}


def are_equal(left: Any, right: Any) -> bool:
    """Whether two exact entries are the same value, however each is written."""
    left_terms, right_terms = get_terms(left), get_terms(right)
    return all(
        _is_zero(left_terms.get(monomial, 0) - right_terms.get(monomial, 0))
        for monomial in left_terms | right_terms
    )


def _count_summands(coefficient: Any) -> int:
    return len(coefficient.args) if getattr(coefficient, "is_Add", False) else 1


def _is_zero(difference: Any) -> bool:
    return is_zero(difference) if is_expression(difference) else bool(difference == 0)
