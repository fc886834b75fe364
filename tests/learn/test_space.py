"""Weighting, reduction and similarity, for each dtype and storage of the vectors."""

from math import log

import numpy as np
import pytest
from scipy import sparse

from support import expect_error, is_close, needs
from wirework import learn
from wirework.learn.readers.judgements import Property

SPACE = learn.Space(["dogs", "chase", "cats"], [[1.0, 2, 0], [0, 1, 3], [2, 1, 1]])


def test_each_weighting_follows_its_formula():
    counts = learn.Space(["x", "y"], [[3, 1], [2, 4]])
    assert is_close(counts.weighted("pmi")["x"], [log(0.75 / 0.5), log(0.25 / 0.5)])
    assert is_close(counts.weighted("ppmi")["x"], [log(1.5), 0])
    g2 = 2 * (3 * log(3 / 2) + 1 * log(1 / 2) + 2 * log(2 / 3) + 4 * log(4 / 3))
    assert is_close(counts.weighted("log-likelihood").get_vectors(["x", "y"]), np.full((2, 2), g2))
    assert counts.frequent(5, contexts=1).get_vectors(["y"]).tolist() == [[2]]


def test_similarities_and_neighbours():
    assert SPACE.similarity("dogs", "cats") == pytest.approx(4 / 30**0.5)
    assert SPACE.similarity("dogs", "chase", "lin") == pytest.approx((2 + 1) / (3 + 4))
    assert [word for word, _ in SPACE.neighbours("dogs")] == ["cats", "chase"]
    with expect_error("did you mean 'dogs'"):
        SPACE["dog"]


@needs("sklearn")
def test_svd_and_nmf_recover_a_known_rank():
    rng = np.random.default_rng(0)
    low_rank_matrix = rng.random((9, 2)) @ rng.random((2, 7))
    space = learn.Space(list("abcdefghi"), low_rank_matrix)
    reduced = space.svd(2).vectors
    assert is_close(reduced @ reduced.T, low_rank_matrix @ low_rank_matrix.T)
    blocks = np.kron(np.eye(2), np.outer([1, 2, 3], [2, 1, 1]))
    factors = learn.Space(list("abcdef"), blocks).nmf(2).normalised().vectors
    assert np.allclose(factors @ factors.T, np.kron(np.eye(2), np.ones((3, 3))), atol=1e-3)


def test_vectors_of_different_lengths_are_rejected():
    for operation in (
        lambda: learn.Subspace([1, 0]) | learn.Subspace([1, 0, 0]),
        lambda: learn.Subspace([1, 0]) & learn.Subspace([1, 0, 0]),
        lambda: learn.Subspace([1, 0]).similarity([1, 0, 0]),
        lambda: learn.similarity([1, 0], [1, 0, 0]),
        lambda: SPACE.neighbours([1, 0]),
    ):
        with expect_error("vectors? of [23]"):
            operation()
    clauses = [Property(term, True, "dogs", "chase", "cats") for term in ("dogs", "cats")]
    with expect_error("composing by roles puts a clause in another space"):
        learn.score(SPACE, clauses, "roles")


@pytest.mark.parametrize("dtype, scale", [(np.int8, 30), (np.float16, 1000), (float, 1e200)])
def test_a_cosine_does_not_overflow(dtype, scale):
    vectors = (np.array([[3, 4], [4, 3]]) * scale).astype(dtype)
    assert learn.similarity(*vectors) == pytest.approx(24 / 25)
    space = learn.Space(["x", "y"], vectors)
    assert space.similarity("x", "y") == pytest.approx(24 / 25)
    assert space.neighbours("x") == [("y", pytest.approx(24 / 25))]
    assert is_close(space.normalised()["x"], [0.6, 0.8])


def test_duplicate_sparse_entries_are_summed_before_weighting():
    counts = sparse.coo_array((np.uint8([200, 200, 100]), ([0, 0, 1], [0, 0, 1])))
    weighted = learn.Space(["x", "y"], counts).weighted("pmi")
    assert is_close(weighted.get_vectors(["x", "y"]), np.diag([log(500 / 400), log(500 / 100)]))


def test_unsigned_counts_are_ordered_by_frequency():
    space = learn.Space(["x"], np.uint32([[0, 5, 9]]), ["never", "seldom", "often"])
    assert space.frequent(contexts=1).columns == ["often"]
