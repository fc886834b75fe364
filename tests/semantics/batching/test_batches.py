"""`map` and `compile` agree with plain calls, on any executor."""

import itertools
import os
import signal
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
lazy from distributed import Client, LocalCluster

import wirework as ww
from support import MODEL, a, b, expect_error, is_close, needs
from wirework.semantics.batching import mapping, pools, stages
from wirework.semantics.contraction.network import Network
from wirework.semantics.contraction.planner import find_unsliced_plan
from wirework.verify import reference
from wirework.verify.strategies import diagrams


def build_sentence(subject, verb, obj, adjective=None):
    left = ww.Word(subject, a)
    if adjective:
        left = ww.Word(adjective, a @ a.l) @ left >> a @ ww.Cup(a.l, a)
    words = left @ ww.Word(verb, a.r @ b @ a.l) @ ww.Word(obj, a)
    return words >> ww.Cup(a, a.r) @ b @ ww.Cup(a.l, a)


def build_corpus(size):
    return [
        build_sentence(f"n{i % 7}", f"v{i % 3}", f"n{i % 5}", f"a{i % 4}" if i % 2 else None)
        for i in range(size)
    ]


@settings(max_examples=60)
@given(st.lists(diagrams(max_axes=3, max_moves=8), max_size=3), st.sampled_from([0, 512]))
def test_map_agrees_with_the_reference(originals, max_stacked_entries):
    rename_boxes = ww.Functor({}, lambda box: ww.Box(box.name + "2", box.dom, box.cod))
    stream = [*originals, *map(rename_boxes, originals), *originals]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stages, "MAX_STACKED_ENTRIES", max_stacked_entries)
        stages.split_stages.cache_clear()
        values = list(MODEL.map(stream))
    stages.split_stages.cache_clear()
    assert len(values) == len(stream)
    assert all(is_close(value, reference(d, MODEL)) for value, d in zip(values, stream))


def test_each_large_word_is_one_product_across_shapes(monkeypatch):
    model, stream, first_operands = ww.Model.random({"a": 30, "b": 20}), build_corpus(120), []
    expected = [model(diagram) for diagram in stream]
    execute_plan = pools.execute_plan

    def record_execution(plan, operands, backend):
        first_operands.append(operands[0])
        return execute_plan(plan, operands, backend)

    monkeypatch.setattr(pools, "execute_plan", record_execution)
    assert is_close(list(model.map(stream)), expected)
    assert sorted(array.shape for array in first_operands) == [(30, 20, 30)] * 3 + [(30, 30)] * 2


def test_map_is_lazy_and_names_an_invalid_diagram(capsys):
    values = MODEL.map(itertools.cycle(build_corpus(5)), progress=True)
    assert is_close(next(values), reference(build_corpus(1)[0], MODEL))
    values.close()
    assert "Evaluating" in capsys.readouterr().err
    with expect_error("diagram 2: .*no dimension for 'c'"):
        list(MODEL.map([ww.Id(a), ww.Id(ww.Ty("c"))]))


@settings(max_examples=40)
@given(diagrams(a @ a, max_axes=3, max_moves=6))
def test_compile_agrees_with_the_reference(suffix):
    def build_diagram(word, box):
        return ww.Word(word, a) @ ww.Box(box, a, b).dagger() >> suffix

    words, boxes = ["x", "y", "x"], ["p", "p", "q"]
    expected = [reference(build_diagram(*row), MODEL) for row in zip(words, boxes)]
    function = MODEL.compile(build_diagram("word", "box"))
    assert is_close(function(word=words, box=boxes), expected)
    stack = [MODEL(ww.Box(box, a, b)) for box in boxes]
    assert is_close(function({"word": words}, box=stack), expected)


def test_compile_mixes_dense_and_factored_words():
    factors = np.random.default_rng(0).standard_normal((3, 9, 2))
    arrays = {
        "v0": ww.CP(factors),
        "v1": ww.CP(factors + 1),
        "v2": ww.TwoMatrices(*np.ones((2, 9, 9))),
    }
    model = ww.Model.random(9, arrays=arrays)
    verbs = ["v0", "v3", "v2", "v1", "v3"]
    objects = np.arange(45.0).reshape(5, 9)
    dense = [model(ww.Word(verb, a.r @ b @ a.l)) for verb in verbs]
    expected = np.einsum("i,rijk,rk->rj", model(ww.Word("x", a)), dense, objects)
    assert is_close(
        model.compile(build_sentence("x", "verb", "y"))(verb=verbs, y=objects), expected
    )


def test_compile_rejects_invalid_columns():
    function = MODEL.compile(build_sentence("subject", "verb", "object"))
    with expect_error("did you mean 'verb'"):
        function(verbs=["x"])
    with expect_error("one length"):
        function(verb=["x"], subject=["y", "z"])
    with expect_error(r"subject has shape \(4,\)"):
        function(subject=np.ones((2, 4)))


def test_threads_keep_the_order():
    stream = build_corpus(2500)
    with ThreadPoolExecutor(2) as pool:
        assert is_close(list(MODEL.map(stream, executor=pool)), list(map(MODEL, stream)))


class UnpickleCounter:
    """Creates a subdirectory each time that it is unpickled, in any process."""

    def __init__(self, directory):
        self.directory = str(directory)

    def __reduce__(self):
        return tempfile.mkdtemp, ("", "", self.directory)


def test_processes_unpickle_the_model_once_each(tmp_path, monkeypatch):
    monkeypatch.setattr(mapping, "TASK_ROW_COUNT", 10)
    model, stream = ww.Model.random(MODEL.dims, seed=1), build_corpus(200)
    model.table.unpickle_counter = UnpickleCounter(tmp_path)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert is_close(list(model.map(stream, executor=pool)), list(map(MODEL, stream)))
    assert 1 <= len(os.listdir(tmp_path)) <= 2


@needs("distributed")
def test_dask_survives_a_killed_worker(monkeypatch):
    monkeypatch.setattr(mapping, "TASK_ROW_COUNT", 20)
    stream = build_corpus(600)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        killed_pid = min(client.run(os.getpid).values())
        values = MODEL.map(stream, executor=client.get_executor())
        first_values = list(itertools.islice(values, 100))
        os.kill(killed_pid, signal.SIGKILL)
        assert is_close([*first_values, *values], list(map(MODEL, stream)))
        assert is_close(list(MODEL.map(stream[:50], executor=client)), first_values[:50])


def test_a_value_does_not_depend_on_its_batch():
    model = ww.Model(2, {"x": [1.5, 2], "y": [1j, 2]})
    values = list(model.map([ww.Word("x", a), ww.Word("y", a)]))
    assert [value.dtype for value in values] == [float, complex]


def test_compile_distinguishes_factored_boxes_of_one_name():
    first, second, scalar = ww.Word("w", a), ww.Word("w", b), ww.Word("z", ww.Ty())
    model = ww.Model(2, {first: ww.CP([[[1], [2]]]), second: ww.CP([[[3], [5]]]), scalar: 2})
    assert model.compile(first @ second @ scalar)(z=["z"]).tolist() == [[[6, 10], [12, 20]]]


def test_a_large_word_is_multiplied_with_the_batch_index_first():
    verb_on_two_stacks = Network(
        ((1, 2, 3), (0, 1), (0, 3)), (0, 2), (2, 30, 20, 30), batch_index=0
    )
    products = find_unsliced_plan(verb_on_two_stacks, 10**6).products
    assert [product.result_shape[0] for product in products] == [-1, -1]
    assert not any(x.left_view.permutation or x.right_view.permutation for x in products)
