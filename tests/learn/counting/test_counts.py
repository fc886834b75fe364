"""Counts against plain loops."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import expect_error, is_close, measure_peak_memory
from wirework import learn
from wirework.learn.counting import cells, chunks, windows
from wirework.learn.readers.trees import Token

TREE = [Token("dogs", 1, "nsubj"), Token("chase", -1, "root"), Token("cats", 1, "obj")]
SPACE = learn.Space(["dogs", "chase", "cats"], [[1.0, 2, 0], [0, 1, 3], [2, 1, 1]])
ENTRIES = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 6), st.integers(-3, 9)), max_size=20)


def to_count_dict(space):
    dense = space.vectors.toarray()
    return {(space.words[i], space.columns[j]): dense[i, j] for i, j in zip(*dense.nonzero())}


def test_preferences_sum_the_fillers():
    other = [*TREE[:2], Token("dogs", 1, "obj")]
    assert is_close(learn.preferences([TREE, TREE, other], SPACE, "obj")["chase"], [5, 4, 2])
    assert is_close(learn.preferences([TREE, TREE, other], SPACE, "obj", 1)["chase"], [4, 2, 2])
    assert is_close(learn.preferences([TREE], SPACE, "-nsubj")["dogs"], SPACE["chase"])


@given(st.lists(st.lists(st.sampled_from("abcd"), max_size=7), max_size=7), st.integers(1, 4))
def test_window_counts_agree_with_a_loop(sentences, window):
    sentences = [["a", "b"], *sentences]
    expected = Counter(
        (word, other)
        for sentence in sentences
        for index, word in enumerate(sentence)
        for other_index, other in enumerate(sentence)
        if 0 < abs(index - other_index) <= window
    )
    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(2) as executor:
        patch.setattr(chunks, "_CHUNK_WORD_COUNT", 8)
        patch.setattr(windows, "_MAX_PAIR_COUNT", 20)
        assert (
            to_count_dict(learn.window_counts(iter(sentences), window, executor=executor))
            == expected
        )


@pytest.mark.parametrize("length", [128, 129, 257, 32_769, 65_537])
def test_window_counts_never_overflow(length, monkeypatch):
    monkeypatch.setattr(chunks, "_CHUNK_WORD_COUNT", 1)
    for copy_count in 1, 3:
        counts = learn.window_counts([["a"] * length] * copy_count, 1)
        assert counts.vectors.dtype == float
        assert to_count_dict(counts) == {("a", "a"): 2 * (length - 1) * copy_count}


@given(st.lists(ENTRIES, max_size=8), st.integers(0, 30), st.integers(1, 3))
def test_a_stream_of_counts_sums_as_a_dense_matrix_does(stream, buffer_size, stride):
    expected, parts = np.zeros((6, 7)), []
    for entries in stream:
        rows, columns, values = np.array(entries, np.int32).reshape(-1, 3).T
        np.add.at(expected, (rows, columns), values / 4)
        parts.append(cells.sum_duplicates(cells.pack_cells(rows, columns), values / 4))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cells, "_MIN_BUFFER_SIZE", buffer_size)
        patch.setattr(cells, "_SAMPLING_STRIDE", stride)
        matrix = cells.to_csr_array(cells.sum_counts(parts), 6, 7)
    assert matrix.has_canonical_format
    assert np.array_equal(matrix.toarray(), expected)


def test_dependency_paths_take_their_three_functions():
    assert to_count_dict(learn.path_counts([TREE]))["dogs", "cats"] == 0.5
    counts = learn.path_counts(
        [TREE, TREE],
        context=lambda path: path.words[0] == "dogs",
        value=lambda path: 10 * len(path.words),
        basis=lambda path: " ".join(path.relations),
    )
    assert to_count_dict(counts) == {("dogs", "-nsubj"): 40, ("dogs", "-nsubj obj"): 60}


def test_long_lines_and_wide_windows_are_counted_in_small_memory():
    line = random.Random(0).choices("abcdefgh", k=5000)
    for copy_count, window, pair_count in (400, 10, 10 * 5000 - 55), (1, 10**6, 5000 * 4999 // 2):
        counts, peak_bytes = measure_peak_memory(
            lambda n=copy_count, w=window: learn.window_counts([line] * n, w)
        )
        assert counts.vectors.sum() == 2 * copy_count * pair_count
        assert peak_bytes < 60_000_000


def test_paths_of_value_zero_give_zeros():
    assert to_count_dict(learn.path_counts([TREE], value=lambda path: 0)) == {}


@pytest.mark.parametrize(
    "error, call",
    [
        ("sentence 2 must be a list of words", lambda: learn.window_counts([[], "the dog"])),
        ("sentence 1 must be", lambda: learn.window_counts([iter("ab")])),
        ("sentence 1 must be", lambda: learn.skipgram_words(["the dog"])),
        ("window must be an integer", lambda: learn.window_counts([["a", "b"]], 2.0)),
        ("triple 1 must be a list of 3 words", lambda: learn.triple_counts(["dog"])),
        ("triple 1 must be", lambda: learn.triple_counts([("a", "b")])),
        ("no two words together", lambda: learn.window_counts([["a"], ["b"]])),
        ("no two words together", lambda: learn.skipgram_words([["a"], ["b"]])),
        ("no path of up to 0", lambda: learn.path_counts([TREE], 0)),
        ("must be a number; got None", lambda: learn.path_counts([TREE], value={}.get)),
        (
            "the relation 'dobj'",
            lambda: learn.preferences([TREE], learn.path_counts([TREE]), "dobj"),
        ),
    ],
)
def test_a_bad_corpus_is_rejected_with_its_cause(error, call):
    with expect_error(error):
        call()
