"""A trial of an equation, and the evaluator that decides whether its sides differ."""

from enum import Enum, auto
from itertools import count
from math import prod
from typing import NamedTuple

import numpy as np

from wirework.diagrams.nodes import Box, list_distinct_boxes
from wirework.rewrite import Rule
from wirework.semantics import Model

from .arithmetic.arrays import has_expressions, is_float_array, read_array, to_double_precision
from .arithmetic.polynomials import Gaussian, Polynomial, are_equal, create_budget, get_terms
from .arithmetic.tolerance import differ_numerically, get_precision
from .verdicts import Dims

type Arrays = dict[Box, np.ndarray]


class Trial(NamedTuple):
    """`rule` is the equation, perhaps with its boundary plugged. `arrays` has its free boxes."""

    rule: Rule
    dims: Dims
    arrays: Arrays

    def to_builtin_numbers(self) -> Trial:
        """The trial with each Gaussian integer converted to `complex`."""
        convert = np.frompyfunc(lambda x: complex(x) if isinstance(x, Gaussian) else x, 1, 1)
        arrays = {
            box: np.asarray(convert(array), array.dtype) for box, array in self.arrays.items()
        }
        return self._replace(arrays=arrays)


class Arithmetic(Enum):
    """The kind of entry in which trials are evaluated."""

    BOOLEAN = auto()
    RATIONAL = auto()
    EXPRESSION = auto()
    FLOAT = auto()


class Evaluator:
    """Evaluates the trials of `rule`, in the arithmetic that its fixed entries require.

    A box is fixed if `model` has an array for it, and free otherwise. `constant_arrays` are the
    values of the nodes that no model interprets.
    """

    def __init__(
        self, rule: Rule, model: Model, tolerance: float | None, constant_arrays: list[np.ndarray]
    ) -> None:
        self._rule_boxes = dict.fromkeys(list_boxes(rule))
        self.fixed_arrays = {
            box: read_array(model, box, are_integer_floats_exact=tolerance is None)
            for box in self._rule_boxes
            if model.has_array(box)
        }
        self._precisions = {
            box: get_precision(array.dtype, tolerance)
            for box, array in self.fixed_arrays.items()
            if is_float_array(array)
        }
        arrays = [*self.fixed_arrays.values(), *constant_arrays]
        float_dtypes = [array.dtype for array in arrays if is_float_array(array)]
        self._tolerance = max(
            (get_precision(dtype, tolerance).tolerance for dtype in float_dtypes), default=0
        )
        self.arithmetic = _select_arithmetic(model, arrays)
        if self.arithmetic is Arithmetic.FLOAT:
            self.fixed_arrays = {
                box: to_double_precision(box, array) for box, array in self.fixed_arrays.items()
            }

    def list_free_boxes(self, rule: Rule) -> list[Box]:
        return [box for box in list_boxes(rule) if box not in self.fixed_arrays]

    def is_plug(self, box: Box) -> bool:
        """Whether `box` was added to close the boundary, and is not in the original rule."""
        return box not in self._rule_boxes

    def build_model(self, trial: Trial) -> Model:
        arrays = self.fixed_arrays | trial.arrays
        match self.arithmetic:
            case Arithmetic.FLOAT:
                return Model(trial.dims, arrays)
            case Arithmetic.BOOLEAN:
                return Model(trial.dims, arrays, dtype=bool)
            case _:
                return Model(trial.dims, arrays, dtype=object)

    def sides_differ(self, trial: Trial) -> bool:
        """Whether the sides have different values. In floats, this may raise `Inconclusive`."""
        match self.arithmetic:
            case Arithmetic.FLOAT:
                plugged_count = prod(x.size for box, x in trial.arrays.items() if self.is_plug(box))
                model = self.build_model(trial)
                return differ_numerically(
                    trial.rule, model, self._tolerance, self._precisions, plugged_count
                )
            case Arithmetic.EXPRESSION:
                return _differ_exactly(*self._expand_sides(trial, is_symbolic=False))
            case _:
                return not np.array_equal(*self.evaluate_sides(trial))

    def sides_differ_symbolically(self, trial: Trial) -> bool:
        """Whether the sides differ as polynomials in the entries of the free boxes."""
        return _differ_exactly(*self._expand_sides(trial, is_symbolic=True))

    def evaluate_sides(self, trial: Trial) -> tuple[np.ndarray, np.ndarray]:
        if self.arithmetic is Arithmetic.EXPRESSION:
            get_constant_term = np.frompyfunc(lambda entry: get_terms(entry).get((), 0), 1, 1)
            left, right = map(get_constant_term, self._expand_sides(trial, is_symbolic=False))
            return np.asarray(left, object), np.asarray(right, object)
        model = self.build_model(trial)
        return model(trial.rule.lhs), model(trial.rule.rhs)

    def _expand_sides(self, trial: Trial, is_symbolic: bool) -> tuple[np.ndarray, np.ndarray]:
        """The sides as arrays of polynomials. With `is_symbolic`, each free entry is a variable."""
        budget, variables, arrays = create_budget(), count(), {}
        for box, array in (self.fixed_arrays | trial.arrays).items():
            if is_symbolic and box in trial.arrays:
                entries = [Polynomial({(next(variables),): 1}, budget) for _ in range(array.size)]
            else:
                entries = [Polynomial({(): entry}, budget) for entry in array.ravel()]
            arrays[box] = np.array(entries, object).reshape(array.shape)
        model = Model(trial.dims, arrays, dtype=object)
        return model(trial.rule.lhs), model(trial.rule.rhs)


def list_boxes(rule: Rule) -> list[Box]:
    """The distinct boxes of both sides, without daggers."""
    return list_distinct_boxes(rule.lhs.nodes + rule.rhs.nodes)


def _select_arithmetic(model: Model, arrays: list[np.ndarray]) -> Arithmetic:
    if model.backend.kind == "b":
        return Arithmetic.BOOLEAN
    if any(map(is_float_array, arrays)):
        return Arithmetic.FLOAT
    return Arithmetic.EXPRESSION if any(map(has_expressions, arrays)) else Arithmetic.RATIONAL


def _differ_exactly(left: np.ndarray, right: np.ndarray) -> bool:
    return not all(map(are_equal, left.ravel(), right.ravel(), strict=True))
