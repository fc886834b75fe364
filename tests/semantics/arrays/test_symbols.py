"""Symbolic entries: generating, substituting and differentiating."""

import sympy
from hypothesis import given, settings

import wirework as ww
from support import expect_error, f, g
from wirework.verify import reference
from wirework.verify.strategies import diagrams

FEW_EXAMPLES = settings(max_examples=30)


@FEW_EXAMPLES
@given(diagrams(max_axes=2, max_moves=4, max_atoms=1))
def test_symbols_agree_with_the_reference(diagram):
    model = ww.Model.symbolic({"a": 2, "b": 3})
    pairs = zip(model(diagram).flat, reference(diagram, model).flat, strict=True)
    assert all(sympy.expand(left - right) == 0 for left, right in pairs)


def test_substitution_and_derivatives():
    x = sympy.Symbol("x")
    model = ww.Model({"a": 2}, {f: [[x, 1], [0, x**2]], g: [[1, 2], [3, 4]]})
    assert model((f >> g).trace()) == 4 * x**2 + x + 3
    assert model.derivative((f >> g).trace(), x) == 8 * x + 1
    assert model.subs({x: 3})(f >> f).tolist() == [[9, 12], [0, 81]]


def test_symbols_that_the_model_generated_can_be_substituted(tmp_path):
    model, (first, second) = ww.Model.symbolic(2), sympy.symbols("f_0_0 f_1_1")
    with expect_error("no array has the symbol f_1_1 yet"):
        model.subs({second: 2})
    assert model(f.trace()).item() == first + second
    ww.save(model.subs({second: 2}), tmp_path / "model.json")
    for changed in model.subs({"f_1_1": 2}), ww.load(tmp_path / "model.json"):
        assert changed(f.trace()).item() == first + 2
