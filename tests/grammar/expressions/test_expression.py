"""Printing, parsing and reducing formulas."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wirework as ww
from wirework.grammar.expressions.expression import BINDERS, Expression, Operator, make_name
from wirework.grammar.expressions.syntax import parse_logic

NAMES = st.sampled_from(["a", "x'", "New York", "forall", "λx", "n't", '"', "1,000", "¬", "a.b"])
BINARY_OPERATORS = st.sampled_from([op for op in Operator if op.arity == 2])
EXPRESSIONS = st.recursive(
    NAMES.map(make_name),
    lambda parts: st.one_of(
        st.builds(Expression, st.just(Operator.NOT), st.just(""), st.tuples(parts)),
        st.builds(Expression, st.sampled_from(sorted(BINDERS)), NAMES, st.tuples(parts)),
        st.builds(Expression, BINARY_OPERATORS, st.just(""), st.tuples(parts, parts)),
    ),
)


@given(EXPRESSIONS)
def test_a_printed_formula_parses_to_itself(expression):
    assert parse_logic(str(expression)) == expression


def test_an_equality_with_a_negated_side_is_bracketed():
    assert str(parse_logic("(~a) = b")) == "((¬a) = b)"


def test_reduction_avoids_capture_and_has_a_step_limit():
    assert str(parse_logic(r"(\x. \y. f(x, y))(y)").compute_normal_form()) == "λz.f(y, z)"
    with pytest.raises(ww.BudgetExceeded):
        parse_logic(r"(\x. x(x))(\x. x(x))").compute_normal_form()
