"""A model gives the value that the reference evaluator gives."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wirework as ww
from support import MODEL, a, b, expect_error, f, g, is_close
from wirework.diagrams.nodes import list_distinct_boxes
from wirework.verify import reference
from wirework.verify.strategies import diagrams, models

FEW_EXAMPLES = settings(max_examples=30)
small_diagrams = diagrams(max_axes=3, max_moves=7)


def build_arrays(diagram, transform):
    return {box: transform(MODEL.get_array(box)) for box in list_distinct_boxes(diagram.nodes)}


@given(diagrams(), models() | models(min_dim=1))
def test_the_model_agrees_with_the_reference(diagram, model):
    assert is_close(model(diagram), reference(diagram, model))


def test_the_frobenius_maps():
    n = ww.Ty("n")
    model = ww.Model({n: 3}, {"v": [3, 4, 5], "m": [[6, 1, 5], [3, -9, -4], [-2, 10, 7]]})
    v, m = ww.Word("v", n), ww.Word("m", n @ n)
    for evaluate in model, lambda diagram: reference(diagram, model):
        assert is_close(evaluate(v >> ww.Spider(1, 2, n)), np.diag([3, 4, 5]))
        assert evaluate(v >> ww.Spider(1, 0, n)) == 12
        assert is_close(evaluate(m >> ww.Spider(2, 1, n)), [6, -9, 7])
        assert is_close(evaluate(ww.Spider(0, 1, n)), [1, 1, 1])


def test_errors_name_the_cause_and_the_remedy():
    with expect_error(r"no array for 'dog' \(did you mean 'dogs'\?\); give one of shape \(3,\)"):
        ww.Model({"a": 3}, {"dogs": [1, 2, 3]})(ww.Word("dog", a))
    with expect_error("no dimension for 'b'"):
        ww.Model({"a": 3})(ww.Id(b))
    with expect_error("array for v: its entries are not numbers"):
        ww.Model({"a": 1}, {"v": ["x"]})
    with expect_error("memory is a number of bytes"):
        ww.Model(3, memory=float("inf"))
    with expect_error("integer from 1 up"):
        ww.Model({"a": 2.5})


def test_a_result_never_aliases_the_model():
    model = ww.Model({"a": 3}, {f: np.eye(3)})
    model(f)[0, 0] = 7
    next(model.map([f]))[0, 0] = 7
    assert is_close(model(f), np.eye(3))


def test_random_arrays_depend_on_the_seed_and_the_box_alone():
    other = ww.Model.random({"b": 4, "a": 3}, seed=1)
    other(g)
    assert is_close(other(f), MODEL(f))
    assert not is_close(other(f), other(g))
    assert not is_close(ww.Model.random(3, seed=2)(f), MODEL(f))


@FEW_EXAMPLES
@given(small_diagrams)
def test_complex_and_single_precision_are_kept(diagram):
    diagram @= ww.Word("scalar", ww.Ty())
    complex_model = ww.Model(MODEL.dims, build_arrays(diagram, lambda x: x + 1j * np.cos(x)))
    assert complex_model(diagram).dtype == np.complex128
    assert is_close(complex_model(diagram), reference(diagram, complex_model))
    float32_model = ww.Model(MODEL.dims, build_arrays(diagram, lambda x: x.astype(np.float32)))
    expected = reference(diagram, MODEL)
    assert float32_model(diagram).dtype == np.float32
    assert np.allclose(float32_model(diagram), expected, atol=1e-3 * np.abs(expected).max())


@FEW_EXAMPLES
@given(small_diagrams, st.sampled_from([int, Fraction]))
def test_exact_numbers_agree_exactly(diagram, entry_type):
    scale = 1 if entry_type is int else 8
    arrays = build_arrays(diagram, lambda x: np.round(x * 10**12) / scale)
    model = ww.Model(MODEL.dims, arrays, dtype=entry_type)
    assert np.array_equal(model(diagram), reference(diagram, model))
    assert all(isinstance(entry, int | Fraction) for entry in model(diagram).flat)


@FEW_EXAMPLES
@given(small_diagrams)
def test_relations_hold_where_a_witness_exists(diagram):
    arrays = build_arrays(diagram, lambda x: np.asarray(x > 0.2))
    value = ww.Model(MODEL.dims, arrays, dtype=bool)(diagram)
    assert value.dtype == bool
    assert np.array_equal(value, reference(diagram, ww.Model(MODEL.dims, arrays)) > 0)


def test_a_dtype_never_truncates():
    for dtype in int, np.int64:
        with expect_error("array for v"):
            ww.Model({"a": 1}, {"v": [0.5]}, dtype=dtype)(ww.Word("v", a))


def test_boxes_of_one_name_have_separate_arrays():
    left, right = (ww.Word("w", ww.formula(text)) for text in (r"(a\b)/a", r"a\(b/a)"))
    arrays = {left: np.ones((2, 2, 2)), right: np.full((2, 2, 2), 2), "x": ww.CP([np.ones((2, 1))])}
    assert [ww.Model(2, arrays)(word).sum() for word in (left, right)] == [8, 16]
    symbols = ww.Model.symbolic(2)
    assert not {*symbols(f).flat} & {*symbols(ww.Box("f", b, b)).flat}


def test_a_model_sees_changes_to_entries_and_rejects_replacement_of_arrays():
    array = np.array([1, 2])
    model = ww.Model(2, {"v": array}, dtype=np.dtype("int64"))
    array[0] = 5
    assert model(ww.Word("v", a)).tolist() == model.arrays["v"].tolist() == [5, 2]
    with pytest.raises(TypeError):
        model.arrays["v"] = array
    with expect_error("do not fit"):
        ww.Model(1, {"v": [300]}, dtype=np.int8)(ww.Word("v", a))


def test_exact_numbers_never_pass_through_floats():
    v = ww.Word("v", a)
    assert ww.Model(2, {v: [2**63 + 1, 1]}, dtype=int)(v).tolist() == [2**63 + 1, 1]
    assert ww.Model(2, {v: [2**53 + 1, 0.5]}, dtype=Fraction)(v)[0] == 2**53 + 1
    assert ww.Model(1, {v: np.float32([0.1])}, dtype=Fraction)(v)[0] == Fraction(1, 10)
    assert ww.Model(2, {v: [2**53 + 1, Fraction(1, 3)]}, dtype=float)(v).tolist() == [2**53, 1 / 3]
