from fractions import Fraction
from functools import reduce
from operator import rshift

import numpy as np
import pytest
from theories import ASSOC, build_comb, m, n

import wirework as ww
from support import a, b, expect_error, f, g
from wirework.verify import reference

merge = ww.Spider(2, 1, a)
COMM = ww.Rule("comm", ww.Swap(a, a) >> m, m)
BIALGEBRA = ww.Rule("bialgebra", m >> n, n @ n >> a @ ww.Swap(a, a) @ a >> m @ m)
XOR = [[[1, 0], [0, 1]], [[0, 1], [1, 0]]]
COPY = [[[1, 0], [0, 0]], [[0, 0], [0, 1]]]


@pytest.mark.parametrize("rule", [ASSOC, COMM])
@pytest.mark.parametrize("symbolic", [False, True])
def test_laws_of_an_arbitrary_box_have_a_small_counterexample(rule, symbolic):
    verdict = ww.check(rule, symbolic=symbolic)
    counterexample = verdict.counterexample
    assert not verdict
    assert counterexample.dims == {"a": 2}
    assert set(counterexample.arrays[m].flat) <= {-1, 0, 1}
    assert not np.array_equal(
        reference(rule.lhs, counterexample.model), reference(rule.rhs, counterexample.model)
    )
    assert np.array_equal(counterexample.replay(), (counterexample.left, counterexample.right))
    assert f"m = {counterexample.arrays[m].tolist()}" in repr(verdict)


@pytest.mark.parametrize("rule", [ASSOC, COMM])
@pytest.mark.parametrize("symbolic", [False, True])
def test_the_same_laws_hold_for_a_spider(rule, symbolic):
    to_spiders = ww.Functor({}, {m: merge >> f})
    sides = (ww.Functor({}, {m: merge})(side) >> f for side in (rule.lhs, rule.rhs))
    assert ww.check(ww.Rule(rule.name, *sides), symbolic=symbolic)
    assert bool(ww.check(ww.Rule("r", to_spiders(rule.lhs), to_spiders(rule.rhs)))) == (
        rule is COMM
    )


def test_the_bialgebra_law_holds_for_copy_and_xor():
    assert ww.check(BIALGEBRA, ww.Model({a: 2}, {m: XOR, n: COPY}))
    assert ww.check(BIALGEBRA, ww.Model({a: 2}, {m: XOR, n: COPY}), symbolic=True)
    verdict = ww.check(BIALGEBRA, ww.Model({a: 2}, {m: XOR}))
    assert not verdict
    assert verdict.counterexample.arrays[m].tolist() == XOR


def test_floats_are_compared_to_a_tolerance():
    rotation = np.array([[np.cos(1), -np.sin(1)], [np.sin(1), np.cos(1)]])
    unitary = ww.Rule("unitary", g >> f >> f.dagger(), g)
    assert ww.check(unitary, ww.Model({a: 2}, {f: rotation}))
    assert not ww.check(unitary, ww.Model({a: 2}, {f: rotation + 1e-6}))
    assert ww.check(unitary, ww.Model({a: 2}, {f: rotation + 1e-6}), tolerance=1e-4)


def test_exact_models_have_no_tolerance():
    near_identity = ww.Model({a: 1}, {f: [[1 + Fraction(1, 10**30)]]})
    assert not ww.check(ww.Rule("r", f, a), near_identity)


def test_unequal_dimensions_and_complex_entries_refute_nearly_true_rules():
    assert not ww.check(ww.Rule("circles", ww.Spider(0, 0, a), ww.Spider(0, 0, b)))
    transposed = ww.connect((f, "y", "x"), inputs="x", outputs="y")
    assert not ww.check(ww.Rule("real", f.dagger(), transposed))
    assert not ww.check(ww.Rule("real", f.dagger(), transposed), symbolic=True)


def test_a_derivation_is_checked_step_by_step():
    assert ww.check(ww.derive(ww.parse("paper that Bob rejected")[0].diagram))
    assert "step 1 (assoc) is false" in repr(ww.check(ww.derive(build_comb(3), ASSOC)))
    with expect_error("takes a Rule or a Derivation"):
        ww.check(f)


def test_floats_are_compared_relative_to_their_precision_and_magnitude():
    rotation = np.linalg.qr(np.random.default_rng(0).random((3, 3)))[0].astype(np.float32)
    assert ww.check(ww.Rule("unitary", f >> f.dagger(), a), ww.Model(3, {f: rotation}))
    long_chain = reduce(rshift, [g, *[f] * 200])
    assert ww.check(ww.Rule("same", long_chain, long_chain), ww.Model(3, {g: rotation}))
    x, y = ww.Word("x", a), ww.Word("y", a)
    assert not ww.check(ww.Rule("tiny", x @ y, y @ x), ww.Model(2, {x: [1e-9, 0], y: [0, 1e-9]}))


@pytest.mark.parametrize("seed", range(5))
def test_relations_get_enough_trials(seed):
    rule = ww.Rule("r", f >> f >> f, f >> f >> f >> f)
    assert not ww.check(rule, ww.Model({}, dtype=bool), seed=seed)
