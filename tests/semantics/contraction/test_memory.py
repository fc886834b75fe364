"""Cost, and the memory limit, against measured allocations."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wirework as ww
from support import a, b, expect_error, f, is_close, measure_peak_memory
from wirework.verify import reference

FEW_EXAMPLES = settings(max_examples=30)
# What Python itself allocates, beside the arrays.
OVERHEAD_BYTES = 100_000
v, z = ww.Word("v", a), ww.Word("z", b)
CUBE = np.random.default_rng(0).random((100, 100, 100))
VECTOR = CUBE[0, 0]


def build_clique(size, outputs=""):
    pairs = [(x, y) for x in range(size) for y in range(x)]
    parts = [(ww.Word(f"e{x}{y}", a @ a), "", f"{x} {y}") for x, y in pairs]
    return ww.connect(*parts, outputs=outputs)


@FEW_EXAMPLES
@given(st.integers(4, 5), st.sampled_from(["", "0", "1 1"]), st.integers(3, 5), st.integers(2, 4))
def test_slicing_keeps_the_value(size, outputs, dimension, memory_divisor):
    diagram, unlimited = build_clique(size, outputs), ww.Model.random(dimension)
    memory = max(
        unlimited.cost(diagram).peak_bytes // memory_divisor, 8 * 200 * bool(outputs), 8 * 40
    )
    limited = ww.Model.random(dimension, memory=memory)
    if limited.cost(diagram).peak_bytes > memory:
        with expect_error("memory limit"):
            limited(diagram)
    else:
        assert is_close(limited(diagram), reference(diagram, unlimited))
        assert is_close(next(limited.map([diagram])), reference(diagram, unlimited))


def test_slicing_keeps_within_the_limit():
    diagram, unlimited = build_clique(4, "0"), ww.Model.random(100)
    limited = ww.Model.random(100, memory=2_000_000)
    assert limited.prepare_diagram(diagram)[0].is_sliced
    assert is_close(limited(diagram), unlimited(diagram))
    assert (
        measure_peak_memory(lambda: limited(diagram))[1]
        < 2_000_000
        < measure_peak_memory(lambda: unlimited(diagram))[1]
    )


def test_a_result_too_large_is_rejected_by_name_and_size():
    v = ww.Word("v", a)
    with expect_error(r"the result, of shape \(300, 300, 300, 300, 300\), needs 19 TB"):
        ww.Model.random(300)(v @ v @ v @ v @ v)


def test_cost_counts_without_any_array():
    cost = ww.Model({"a": 1000}).cost(ww.Word("v", a) >> f >> f)
    assert (cost.parameters, cost.operations, cost.peak_bytes) == (1_001_000, 2_000_000, 16_000)


@pytest.mark.parametrize(
    "array, vector, is_dagger",
    [
        (np.asfortranarray(CUBE), VECTOR, False),
        (CUBE.astype(np.float32), VECTOR, False),
        (CUBE, VECTOR * 1j, False),
        (CUBE, VECTOR, True),
    ],
    ids=["layout", "precision", "complex", "dagger"],
)
def test_a_word_that_must_be_copied_is_copied_in_slices(array, vector, is_dagger):
    box = ww.Box("h", a, a @ a).dagger() if is_dagger else ww.Box("h", a @ a, a)
    expected = np.einsum("kij,i,j" if is_dagger else "ijk,i,j", array, vector, vector)
    model = ww.Model(100, {"h": array, "v": vector}, memory=1_000_000)
    compiled = model.compile(v @ v >> ww.Box("slot", box.dom, box.cod, is_dagger))
    for evaluate in (
        lambda: model(v @ v >> box),
        lambda: next(model.map([v @ v >> box] * 2)),
        lambda: compiled(slot=["h", "h"])[1],
    ):
        evaluate()
        value, peak = measure_peak_memory(evaluate)
        assert is_close(value, expected)
        assert peak < 1_000_000 + OVERHEAD_BYTES
    unlimited = ww.Model(100, {"h": array, "v": vector})
    assert (
        measure_peak_memory(lambda: unlimited(v @ v >> box))[1]
        < unlimited.cost(v @ v >> box).peak_bytes + OVERHEAD_BYTES
    )


def test_the_copy_of_a_diagonal_is_counted():
    array = np.random.default_rng(2).random((100, 4, 4, 100))
    word = ww.Word("w", a @ b @ b @ a)
    diagram = ww.connect((word, "", "i k k o"), (v, "", "i"), outputs="k o")
    model = ww.Model({a: 100, b: 4}, {word: array, v: VECTOR}, memory=100_000)
    model(diagram)
    value, peak = measure_peak_memory(lambda: model(diagram))
    assert is_close(value, np.einsum("ikko,i->ko", array, VECTOR))
    assert peak < 100_000 + OVERHEAD_BYTES


def test_a_complex_dagger_is_copied_once_or_rejected():
    matrix = CUBE[:3].reshape(300, 100)[:, :50].repeat(6, 1) * (1 + 1j) / 200
    chain, expected = v, np.ones(300)
    for _ in range(20):
        chain, expected = chain >> f.dagger(), matrix.conj() @ expected
    arrays = {f: matrix, v: np.ones(300)}
    value, peak = measure_peak_memory(lambda: ww.Model(300, arrays)(chain))
    assert is_close(value, expected)
    assert peak < 2 * matrix.nbytes
    with expect_error(r"the conjugate array for f†, of shape \(300, 300\), needs 1.4 MB"):
        ww.Model(300, arrays, memory=1_000_000)(v >> f.dagger())


@pytest.mark.parametrize("order", ["o i j k", "k i o j", "i k j o"])
def test_a_large_word_takes_its_longest_argument_first(order):
    types = ww.Ty(*("b" if index == "k" else "a" for index in order.split()))
    array = np.random.default_rng(1).random([2 if x == "k" else 80 for x in order.split()])
    word = ww.Word("w", types)
    diagram = ww.connect((word, "", order), (v, "", "i"), (v, "", "j"), (z, "", "k"), outputs="o")
    model = ww.Model({a: 80, b: 2}, {word: array, v: VECTOR[:80], z: VECTOR[:2]})
    expected = np.einsum(f"{order},i,j,k", array, VECTOR[:80], VECTOR[:80], VECTOR[:2])
    for evaluate in lambda: model(diagram), lambda: next(model.map([diagram] * 2)):
        evaluate()
        value, peak = measure_peak_memory(evaluate)
        assert is_close(value, expected)
        assert peak < array.nbytes / 10


def test_compile_keeps_within_the_limit_or_raises():
    arrays = {"v": VECTOR, "u": VECTOR[::-1].copy(), "f": CUBE[0]}
    compiled = ww.Model(100, arrays, memory=2_000_000).compile(v >> f)
    value, peak = measure_peak_memory(lambda: compiled(v=["v", "u"] * 600))
    assert is_close(value, np.tile([VECTOR @ CUBE[0], VECTOR[::-1] @ CUBE[0]], (600, 1)))
    assert peak < 2_000_000 + OVERHEAD_BYTES
    with expect_error(r"the result, of shape \(3000, 100\), needs 2.4 MB"):
        compiled(v=["v"] * 3000)
