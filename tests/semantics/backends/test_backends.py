"""Each evaluation method gives one value, with no entry narrowed and no gradient lost."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
import sympy
lazy import jax
lazy import torch
lazy from distributed import Client, get_task_stream

import wirework as ww
from support import a, expect_error, f, g, measure_peak_memory, needs
from wirework.verify import reference

v, w, W = ww.Word("v", a), ww.Word("w", a), ww.Word("W", a @ a)
TOTAL = v >> ww.Spider(1, 0, a)
A, B = np.array([[1.0, 2.0], [3.0, 4.0]]), np.array([[5.0, 6.0], [7.0, 9.0]])


def evaluate_by_each_method(model, diagram):
    """The values of a plain call, `map`, an executor and `compile`."""
    with ThreadPoolExecutor(2) as executor:
        threaded = list(model.map([diagram] * 2, executor=executor))
    compiled = model.compile(diagram)(v=["v", "v"])
    return [model(diagram), *model.map([diagram] * 3), *threaded, *compiled]


@pytest.mark.parametrize(
    "entries, diagram, expected",
    [
        ([2**60 + 1, -(2**60)], TOTAL, 1),
        ([2**60 + 1, 0], TOTAL, 2**60 + 1),
        ([2**31 + 1, 0], TOTAL @ TOTAL @ TOTAL, (2**31 + 1) ** 3),
        ([2**70, 1], TOTAL, 2**70 + 1),
        (np.uint64([2**64 - 1, 2]), TOTAL, 2**64 + 1),
    ],
)
def test_integers_are_exact(entries, diagram, expected):
    values = evaluate_by_each_method(ww.Model(2, {v: entries}), diagram)
    assert [np.asarray(value).item() for value in values] == [expected] * 8


def test_an_integer_dtype_never_wraps_around():
    with expect_error("does not fit the dtype int8"):
        ww.Model(2, {v: [100, 100]}, dtype=np.int8)(TOTAL)


def test_an_infinite_entry_gives_one_value():
    model = ww.Model(2, {v: [np.inf, 1.0], w: [1.0, 2.0], f: A})
    for diagram in v >> f, v >> ww.Spider(1, 2, a), v @ w >> ww.Spider(2, 1, a):
        expected = model(diagram)
        assert not np.isnan(expected).any()
        assert all(np.array_equal(x, expected) for x in evaluate_by_each_method(model, diagram))
    assert list(model.map([v >> f, w >> f]))[1].tolist() == [7, 10]


@pytest.mark.parametrize("column", [[[1j, 2]], np.array([[2**60 + 1, 0]]), [[Fraction(1, 3), 0]]])
def test_a_compiled_column_is_promoted_as_in_a_plain_call(column):
    matrix = [[1, 2], [3, 4]]
    compiled = ww.Model(2, {v: [1, 1], f: matrix}).compile(v >> f)
    x, y = np.asarray(column).tolist()[0]
    assert compiled(v=column).tolist() == [[x + 3 * y, 2 * x + 4 * y]]


def test_compile_distinguishes_a_box_from_a_factored_word_of_the_same_name():
    vector = ww.Word("W", a)
    model = ww.Model(2, {W: ww.CP([A, B]), vector: [1.0, -1.0], v: [2.0, 1.0]})
    diagram = v @ W @ vector >> ww.Spider(2, 0, a) @ ww.Spider(2, 0, a)
    expected = np.array([2, 1]) @ A @ B.T @ [1, -1]
    assert np.allclose(evaluate_by_each_method(model, diagram), expected)


@pytest.mark.parametrize("step", [1, -1])
def test_a_box_named_like_a_factor_is_independent_of_it(step):
    model = ww.Model(2, dict([("W", ww.CP([A, B])), ("W[1]", np.eye(2))][::step]))
    assert np.allclose(model(W), A @ B.T)
    assert np.allclose(model(ww.Word("W[1]", a @ a)), np.eye(2))


@pytest.mark.parametrize("dtype", [None, int, Fraction, np.float32, complex])
@pytest.mark.parametrize("array_dtype", [int, float])
def test_a_change_in_place_is_seen_for_every_dtype(dtype, array_dtype):
    array = np.array([1, 2, 3], array_dtype)
    model = ww.Model(3, {v: array}, dtype=dtype)
    assert model(TOTAL) == 6
    array[0] = 100
    assert evaluate_by_each_method(model, TOTAL) == [105] * 8


def test_random_relations_have_both_truth_values():
    relation = ww.Model.random(20, dtype=bool)(f)
    assert relation.dtype == bool
    assert 0.3 < relation.mean() < 0.7


@pytest.mark.parametrize(
    "array, cause",
    [
        ([1.0, None], "None"),
        (np.ma.array([1.0, 1000.0], mask=[False, True]), "mask"),
    ],
)
@pytest.mark.parametrize("dtype", [None, float])
def test_an_entry_that_is_not_a_number_is_rejected(array, cause, dtype):
    with expect_error(f"the array for v.*{cause}"):
        ww.Model(2, {v: array}, dtype=dtype)(TOTAL)


def test_a_noncommutative_entry_is_saved_but_not_evaluated(tmp_path):
    symbol = sympy.Symbol("p", commutative=False)
    ww.save(ww.Model(2, {v: [symbol, 1]}), tmp_path / "model.json")
    model = ww.load(tmp_path / "model.json")
    for evaluate in model, lambda diagram: list(model.map([diagram])):
        with expect_error("the array for v: p is not commutative"):
            evaluate(TOTAL)
    with expect_error("the array for v: p is not commutative"):
        ww.check(ww.Rule("equal", v, w), model)
    assert model.subs({symbol: 2})(TOTAL) == 3


@pytest.mark.parametrize("entry", [10**600, Fraction(10**300, 7**300)], ids=["int", "fraction"])
def test_the_memory_limit_counts_the_size_of_exact_entries(entry):
    model = ww.Model(60, {v: [entry + n for n in range(60)]}, memory=1_000_000)
    with expect_error("memory limit"):
        model(v @ v)
    value, peak_bytes = measure_peak_memory(lambda: model(TOTAL @ TOTAL))
    assert value == (60 * entry + 1770) ** 2
    assert peak_bytes < 1_000_000


def test_generated_symbols_stay_distinct_in_a_file_and_in_other_processes(tmp_path):
    first, second = ww.Box("f", a, a), ww.Word("f", a @ a)
    model = ww.Model.symbolic(2)
    expected = [model(first).tolist(), model(second).tolist()]
    assert not set(np.ravel(expected[0])) & set(np.ravel(expected[1]))
    ww.save(model, tmp_path / "model.json")
    loaded = ww.load(tmp_path / "model.json")
    assert [loaded(second).tolist(), loaded(first).tolist()] == expected[::-1]
    with ProcessPoolExecutor(2) as executor:
        values = ww.Model.symbolic(2).map([first] * 5000 + [second], executor=executor)
        *_, last_first, last_second = values
    assert [last_first.tolist(), last_second.tolist()] == expected


@needs("tensorly")
@pytest.mark.parametrize("form", [ww.Tucker, ww.TensorTrain])
@pytest.mark.parametrize("rank", [3, np.int64(2)])
def test_a_fit_at_full_rank_or_above_returns_the_array(form, rank):
    assert np.allclose(ww.Model(2, {W: form.fit(A, rank)})(W), A)


@needs("tensorly", "torch")
@pytest.mark.parametrize("form", [ww.CP, ww.Tucker, ww.TensorTrain])
def test_a_torch_tensor_is_fitted(form):
    fitted = form.fit(torch.tensor(A, requires_grad=True), 2)
    assert np.allclose(reference(W, ww.Model(2, {W: fitted})), A, atol=1e-4)


@needs("torch")
@pytest.mark.parametrize("array", [B[::-1], B.astype(">f8"), B + 1j, B / 3])
def test_a_torch_tensor_mixes_with_any_numpy_array(array):
    model = ww.Model(2, {f: torch.tensor(A, dtype=torch.float32), g: array})
    assert np.allclose(model(f >> g).numpy(), A @ array, rtol=1e-14, atol=0)


@needs("torch", "jax")
@pytest.mark.parametrize("library", ["torch", "jax.numpy"])
def test_torch_and_jax_neither_truncate_nor_round_integers(library):
    asarray = __import__(library, fromlist=["asarray"]).asarray
    with expect_error("the array for v.*do not fit"):
        ww.Model(2, {v: asarray([0.5, 1.5])}, dtype=np.int32)(TOTAL)
    integers = {v: asarray([4097, 0])}
    assert int(ww.Model(2, integers, dtype=np.int32)(TOTAL @ TOTAL)) == 4097**2
    with expect_error("the integer result does not fit"):
        ww.Model(2, integers)(TOTAL @ TOTAL @ TOTAL @ TOTAL @ TOTAL)


@needs("torch", "jax")
def test_a_nested_list_of_scalars_keeps_its_gradient():
    def compute_trace(x):
        return ww.Model(2, {f: [[x, 1], [2, 3 * x]]})((f >> f).trace())

    x = torch.tensor(2.0, requires_grad=True)
    compute_trace(x).backward()
    assert x.grad.item() == jax.grad(compute_trace)(2.0).item() == 40


@needs("torch", "discopy")
def test_tensors_with_gradients_or_lazy_signs_are_read():
    negated = torch.tensor(1j * A).conj().imag
    assert negated.is_neg()
    model = ww.Model(2, {f: torch.tensor(A, requires_grad=True), g: negated})
    assert np.allclose(reference(f >> g, model), -A @ A)
    assert np.allclose(ww.to_discopy(f >> g, model=model).eval(dtype=float).array, -A @ A)
    assert not ww.check(ww.Rule("sign", f, g), model)


@needs("torch")
def test_an_executor_keeps_gradients_or_is_rejected():
    vector = torch.tensor([1.0, 2.0], requires_grad=True)
    model = ww.Model(2, {v: vector})
    with ThreadPoolExecutor(2) as executor:
        sum(model.map([TOTAL] * 3, executor=executor)).backward()
    assert vector.grad.tolist() == [3, 3]
    with ProcessPoolExecutor(1) as executor, expect_error("gradient"):
        list(model.map([TOTAL], executor=executor))


@needs("torch", "distributed")
def test_a_dask_executor_keeps_its_options_and_rejects_gradients():
    options = {"processes": False, "n_workers": 2, "dashboard_address": None}
    with Client(protocol="inproc://", **options) as client:
        address = max(client.nthreads())
        with get_task_stream(client) as stream:
            values = ww.Model(2, {v: [1, 2]}).map(
                [TOTAL] * 20_000, executor=client.get_executor(workers=[address])
            )
            assert list(values) == [3] * 20_000
        assert {task["worker"] for task in stream.data} == {address}
        with expect_error("gradient"):
            model = ww.Model(2, {v: torch.ones(2, requires_grad=True)})
            list(model.map([TOTAL], executor=client))
