"""Scores against values computed from their definitions."""

import numpy as np
import pytest
lazy import torch

import wirework as ww
from support import needs
from wirework import learn
from wirework.learn.readers.judgements import Pair, Property

N, S = ww.Ty("N"), ww.Ty("S")


def test_correlations_coverage_and_unknown_words():
    angles = {"a": 0, "b": 0.3, "c": 0.9, "d": 1.4, "e": 1.5}
    space = learn.Space(
        [*angles, "zero"], [*([np.cos(t), np.sin(t)] for t in angles.values()), [0, 0]]
    )
    pairs = [
        Pair(("a",), (word,), rating)
        for word, rating in zip([*"bcde", "zero", "x"], [4, 2, 3, 1, 5, 5])
    ]
    result = learn.score(space, pairs)
    assert result.value == pytest.approx(1 - 6 * 2 / (4 * 15))
    assert result.measures["pearson"][0] == pytest.approx(
        np.corrcoef(np.cos([0.3, 0.9, 1.4, 1.5]), [4, 2, 3, 1])[0, 1]
    )
    assert (result.covered, result.total, result.unknown) == (4, 6, ("x",))
    assert result.measures["spearman"][1] <= result.value <= result.measures["spearman"][2]


def test_sentences_are_scored_through_the_verb_recipe():
    rng = np.random.default_rng(0)
    space, verbs = learn.Space(list("abcd"), rng.random((4, 3))), rng.random((2, 3, 3))
    model = space.model({ww.Word(name, N @ N): verb for name, verb in zip("av", verbs)})
    pairs = []
    for s, o in ["ab", "bc", "cd", "da", "ac"]:
        values = [space[s] * (verb @ space[o]) for verb in verbs]
        pairs.append(Pair((s, "a", o), (s, "v", o), learn.similarity(*values)))
    assert learn.score(model, pairs, "copy-subject").measures["pearson"][0] == pytest.approx(1)
    assert learn.score(model, pairs, "copy-object").measures["pearson"][0] < 0.999


def test_relpron_uses_the_frobenius_pronoun():
    space = learn.Space(["x", "y", "thing"], [[1, 0], [0, 1], [1, 1]])
    model = space.model({ww.Word("v", N @ N): [[0, 1], [0.1, 0]]})
    # "thing that v y" is x, "thing that x v" is y, and "thing that v x" is y too.
    items = [Property("x", True, "thing", "v", "y"), Property("y", False, "thing", "v", "x")]
    assert learn.score(model, items).value == 1
    items.append(Property("x", True, "thing", "v", "x"))
    assert learn.score(model, items).value == pytest.approx(((1 + 2 / 3) / 2 + 1 / 2) / 2)


@needs("torch")
def test_a_model_with_gradients_is_scored(write_file):
    vectors = torch.tensor([[1.0, 0], [1, 1], [-1, 0]], requires_grad=True)
    model = ww.Model(2, dict(zip("xyz", vectors)))
    assert learn.score(model, write_file("x y 9\ny z 5\nx z 1\n")).value == pytest.approx(1)


def test_scoring_prefers_the_exact_spelling(write_file):
    words = ["apple", "Apple", "pear", "Google"]
    space = learn.Space(words, [[1, 0], [0, 1], [1, 0], [0, 1]])
    path = write_file("Apple Google 9\napple pear 9\nApple pear 1\napple google 1\n")
    assert learn.score(space, path).value == pytest.approx(1)
