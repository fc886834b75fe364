"""`check` passes no equation that it has not tested, and its verdict says what was tried."""

from functools import reduce
from operator import matmul, rshift

import numpy as np
import pytest
import sympy

import wirework as ww
from support import a, b, expect_error, f, g, run_script
from wirework.verify import reference


def repeat_box(box, count):
    return reduce(rshift, [box] * count)


def assert_refuted(verdict):
    """The dense reference must confirm the counterexample."""
    assert not verdict
    rule, model = verdict.counterexample.rule, verdict.counterexample.model
    assert not np.array_equal(reference(rule.lhs, model), reference(rule.rhs, model))


@pytest.mark.parametrize("shear", [10.0, 10.5, 1e-3])
def test_a_power_of_a_shear_is_not_the_identity(shear):
    model = ww.Model(2, {f: [[1.0, shear], [0.0, 1.0]]})
    assert_refuted(ww.check(ww.Rule("shear", repeat_box(f, 12), a), model))


@pytest.mark.parametrize("scale", [1, 1.5])
def test_minus_the_identity_is_not_the_identity_in_single_precision(scale):
    model = ww.Model(2, {f: np.float32([[1, -2 * scale], [1 / scale, -1]])})
    assert_refuted(ww.check(ww.Rule("half turn", repeat_box(f, 18), a), model))
    assert ww.check(ww.Rule("full turn", repeat_box(f, 16), a), model)


def test_a_true_float_equation_whose_sides_cancel_to_zero_passes():
    nilpotent = np.outer([0.1, 0.3], [0.3, -0.1])
    model = ww.Model(2, {f: nilpotent, g: np.zeros((2, 2))})
    assert ww.check(ww.Rule("nilpotent", f >> f, g), model)


@pytest.mark.parametrize("entry, cause", [(1e-200, "underflows"), (1e200, "overflows")])
def test_a_float_equation_out_of_range_gets_no_verdict(entry, cause):
    model = ww.Model(1, {f: [[entry]], g: [[2 * entry]]})
    with expect_error(cause):
        ww.check(ww.Rule("squares", f >> f, g >> g), model)


@pytest.mark.parametrize("idle_count", [0, 6, 40])
def test_a_law_of_two_by_two_matrices_is_refuted_beside_idle_wires(idle_count):
    left, right = (f >> f >> g >> f >> g >> g).trace(), (g >> g >> f >> g >> f >> f).trace()
    rule = ww.Rule("reversal", left @ a**idle_count, right @ a**idle_count)
    assert ww.check(rule, dims=2)
    assert_refuted(verdict := ww.check(rule))
    assert verdict.counterexample.dims["a"] >= 3


def test_circles_on_two_atoms_differ_beside_idle_wires():
    idle_wires = a**4 @ b**4
    rule = ww.Rule("circles", ww.Spider(0, 0, a) @ idle_wires, ww.Spider(0, 0, b) @ idle_wires)
    assert_refuted(ww.check(rule))


def test_a_rule_with_forty_axes_gets_a_verdict():
    left, right = (ww.Box(name, a**20, a**20) for name in "lr")
    wide_side = reduce(matmul, [f] * 20)
    assert ww.check(ww.Rule("wide", wide_side, wide_side))
    assert not ww.check(ww.Rule("wide", wide_side, reduce(matmul, [f] * 19) @ g))
    assert ww.check(ww.Rule("dense", left, right)).counterexample.dims == {"a": 1}
    with expect_error("dims="):
        ww.check(ww.Rule("commute", left >> right, right >> left))


def test_a_law_of_relations_on_three_points_does_not_pass_for_all_relations():
    rule = ww.Rule("period", repeat_box(f, 5), repeat_box(f, 11))
    assert ww.check(rule, ww.Model({a: 3}, dtype=bool))
    assert not ww.check(rule, ww.Model({a: 4}, dtype=bool))
    assert not ww.check(rule, ww.Model({}, dtype=bool))


def test_a_verdict_lists_the_dimensions_tried():
    rule = ww.Rule("cyclic", (f >> g).trace(), (g >> f).trace())
    verdict = ww.check(rule, dims=13)
    assert verdict.summary == "cyclic held on 8 random models, at dimensions a = 13"
    assert verdict.dims == ({"a": 13},) * 8


def test_conflicting_or_misspelt_dimensions_are_rejected():
    noun = ww.Ty("noun")
    rule = ww.Rule("same", ww.Box("f", noun, noun), noun)
    with expect_error("dims= gives noun the dimension 3, and the model 2"):
        ww.check(rule, ww.Model({noun: 2}), dims=3)
    with expect_error("'nuon'.*'noun'"):
        ww.check(rule, dims={"nuon": 2})


def test_two_forms_of_one_exact_number_are_equal():
    polar, cartesian = sympy.exp(sympy.I * sympy.pi / 4), (1 + sympy.I) / sympy.sqrt(2)
    rule = ww.Rule("phase", f, g)
    assert ww.check(rule, ww.Model(1, {f: [[polar]], g: [[cartesian]]}))
    perturbed = cartesian + sympy.Rational(1, 10**40)
    assert not ww.check(rule, ww.Model(1, {f: [[polar]], g: [[perturbed]]}))


def test_a_large_symbolic_check_terminates_in_bounded_memory():
    output = run_script("""
from functools import reduce
from operator import rshift
a = ww.Ty("a")
f, *others = (ww.Box(name, a, a) for name in "fghijklmno")
chain = reduce(rshift, others)
cyclic = ww.Rule("cyclic", (f >> chain).trace(), (chain >> f).trace())
print(ww.check(cyclic, symbolic=True, dims=4))
scalar = ww.Model(4, {"s": [[int(i == j) for i in range(4)] for j in range(4)]})
try:
    ww.check(ww.Rule("unit", chain >> ww.Box("s", a, a), chain), scalar, symbolic=True)
except ww.BudgetExceeded:
    print("stopped")
""")
    assert output.splitlines() == [
        "cyclic is proved for all entries, at dimensions {'a': 4}",
        "stopped",
    ]


@pytest.mark.parametrize("noise, tolerance", [(1e-14, None), (1e-6, 1e-3)])
def test_noise_in_an_entry_that_should_be_zero_is_within_the_tolerance(noise, tolerance):
    rule = ww.Rule("identity", f, a)
    assert ww.check(rule, ww.Model(2, {f: [[1, noise], [0, 1]]}), tolerance=tolerance)
    assert not ww.check(rule, ww.Model(2, {f: [[1, 1e6 * noise], [0, 1]]}), tolerance=tolerance)


@pytest.mark.parametrize("dtype, width", [(np.complex64, 32), (complex, 64)])
def test_a_difference_in_one_entry_of_a_wide_float_rule_does_not_pass(dtype, width):
    def build_rule(width):
        """A phase on the one entry in which all the wires are 1."""
        gates = [
            (ww.Box("and", a @ b, a @ b), f"x{n} c{n}", f"y{n} c{n + 1}") for n in range(width)
        ]
        boundary_boxes = (
            (ww.Word("start", b), "", "c0"),
            (ww.Box("end", b, ww.Ty()), f"c{width}", ""),
        )
        inputs, outputs = ([f"{side}{n}" for n in range(width)] for side in "xy")
        return ww.Rule(
            "phase", ww.connect(*gates, *boundary_boxes, inputs=inputs, outputs=outputs), a**width
        )

    conjunction = np.zeros((2, 2, 2, 2))
    conjunction[0, 0, 0, 0] = conjunction[1, 0, 1, 0] = conjunction[1, 1, 1, 1] = 1
    arrays = {"and": conjunction, "start": [1, 1], "end": np.array([1, 1j - 1], dtype)}
    assert not ww.check(build_rule(12), ww.Model(2, arrays))
    assert not ww.check(build_rule(width), ww.Model(2, arrays))


def test_a_true_float_rule_passes_with_its_boundary_plugged_unless_it_is_too_wide():
    def build_rule(width):
        return ww.Rule("involution", reduce(matmul, [f >> f] * width), a**width)

    model = ww.Model(2, {f: np.array([[1, 1], [1, -1]]) / 2**0.5})
    assert ww.check(build_rule(12), model)
    with expect_error("too wide to test in floats"):
        ww.check(build_rule(40), model)


def test_all_relations_are_tried_at_a_small_fixed_dimension():
    """By Wielandt's bound, powers of a relation on 4 points are periodic only from the tenth."""
    model = ww.Model(4, dtype=bool)
    assert not ww.check(ww.Rule("early", repeat_box(f, 9), repeat_box(f, 21)), model)
    assert ww.check(ww.Rule("late", repeat_box(f, 10), repeat_box(f, 22)), model)


def test_the_exact_fourier_transform_is_unitary():
    root = sympy.exp(2 * sympy.pi * sympy.I / 7)
    model = ww.Model(
        7, {f: [[root ** (i * j) / sympy.sqrt(7) for i in range(7)] for j in range(7)]}
    )
    assert ww.check(ww.Rule("unitary", f >> f.dagger(), a), model)
    assert not ww.check(ww.Rule("involution", f >> f, a), model)


def test_transcendental_entries_are_compared_under_their_assumptions():
    real, positive = sympy.Symbol("x", real=True), sympy.Symbol("y", positive=True)
    for left, right, expected in [
        (sympy.exp(sympy.I * real), 1, False),
        (sympy.exp(sympy.I / 100), 1, False),
        (abs(real), real, False),
        (sympy.log(positive**2), 2 * sympy.log(positive), True),
        (sympy.sin(real) ** 2, 1 - sympy.cos(real) ** 2, True),
    ]:
        verdict = ww.check(ww.Rule("equal", f, g), ww.Model(1, {f: [[left]], g: [[right]]}))
        assert bool(verdict) == expected, left
