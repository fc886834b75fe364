"""A name that matches nothing is an error, which suggests similar names."""

import pytest
import sympy

import wirework as ww
from support import a, expect_error, f

NOUN = ww.Ty("noun")
DOGS, DOUBLE = ww.Word("dogs", NOUN), ww.Box("double", a, a)
LOOP = (f >> f).trace()


@pytest.mark.parametrize("key", ["theta", sympy.Symbol("theta")])
def test_a_symbol_with_assumptions_is_found_by_name(key):
    theta = sympy.Symbol("theta", real=True)
    model = ww.Model(2, {f: [[theta, 1], [1, 0]]})
    assert model.derivative(LOOP, key).item() == 2 * theta
    assert model.subs({key: 3})(LOOP).item() == 11


def test_an_unknown_symbol_is_rejected():
    model = ww.Model(2, {f: [[sympy.Symbol("theta"), 1], [1, 0]]})
    with expect_error("thetta.*theta"):
        model.subs({"thetta": 3})
    with expect_error("thetta.*theta"):
        model.derivative(LOOP, "thetta")


@pytest.mark.parametrize(
    "call, names",
    [
        (lambda: ww.Functor({"nuon": a})(DOGS), "'nuon'.*'noun'"),
        (lambda: ww.Functor({}, {"duoble": f >> f})(DOUBLE), "'duoble'.*'double'"),
        (lambda: ww.draw(DOGS, colours={"nuon": "red"}).svg(), "'nuon'.*'noun'"),
        (lambda: ww.Model.random(1, arrays={"Dogs": [1]})(DOGS), "'Dogs'.*'dogs'"),
        (lambda: ww.Model.symbolic(1, {"dgos": [1]})(DOGS), "'dgos'.*'dogs'"),
        (lambda: ww.parse("dogs", ww.Lexicon("nuon -> N\ndogs : noun"), "noun")[0].diagram, "nuon"),
    ],
)
def test_a_misspelt_key_is_rejected(call, names):
    with expect_error(names):
        call()


def test_an_unused_key_that_resembles_no_other_name_is_allowed():
    functor = ww.Functor({"verb": a, "nouns": a, ww.Ty("nuon"): a}, {"triple": f})
    assert functor(DOGS @ DOUBLE) == DOGS @ DOUBLE


@pytest.mark.parametrize(
    "key, name", [("ket+", "ket-"), ("mult_L", "mult_R"), ("AND", "NAND"), ("beta", "eta")]
)
def test_names_of_one_family_are_not_misspellings(key, name):
    box = ww.Box(name, a, a)
    assert ww.Functor({}, {key: f})(box) == box


def test_substitutions_are_simultaneous():
    x, y = sympy.symbols("x y")
    assert ww.Model(2, {"dogs": [x, y]}).subs({x: y, y: x})(DOGS).tolist() == [y, x]
