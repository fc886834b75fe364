"""Word tensors against their formulas."""

from math import log

import numpy as np
import pytest

import wirework as ww
from support import is_close, needs
from wirework import learn

N, S = ww.Ty("N"), ww.Ty("S")
SPACE = learn.Space(["dogs", "chase", "cats"], [[1.0, 2, 0], [0, 1, 3], [2, 1, 1]])


@needs("sklearn")
@pytest.mark.parametrize("head, phrase", [(0, "red car"), (1, "car runs")])
def test_regression_recovers_a_known_matrix(head, phrase):
    matrix, nouns = np.split(np.random.default_rng(0).standard_normal((9, 3)), [3])
    names = ["car", *"bcdef"]
    phrases = [f"{x}_runs" if head else f"red_{x}" for x in names]
    space = learn.Space(names + phrases, np.vstack([nouns, nouns @ matrix.T]))
    model = space.model(learn.regression(space, head, ridge=1e-12))
    lexicon = ww.Lexicon("n -> N \n s -> S \n car : n \n red : n/n \n runs : n\\s")
    assert np.allclose(model(ww.parse(phrase, lexicon)[0].diagram), matrix @ nouns[0])
    assert list(learn.join_phrases([["a", "red", "car"]], [("red", "car")])) == [["a", "red_car"]]


def test_relational_and_kronecker_verbs():
    triples = [("dogs", "chase", "cats")] * 2 + [("cats", "chase", "cats"), ("cats", "see", "dogs")]
    dogs, chase, cats = SPACE.vectors
    verb = ww.Word("chase", N @ N)
    assert is_close(learn.relational(triples, SPACE)[verb], np.outer(2 * dogs + cats, cats))
    weighted = np.outer(log(2 * 16 / (2 * 3 * 3)) * dogs, cats)
    assert is_close(learn.relational(triples, SPACE, pmi=True)[verb], weighted)
    assert is_close(learn.kronecker(SPACE, ["chase", "see"])[verb], np.outer(chase, chase))


@needs("sklearn")
def test_the_latent_core_separates_two_topics():
    animals, people = ["dog", "cat", "fox"], ["student", "editor", "author"]
    triples = [
        (x, v, y)
        for v, nouns in (("bite", animals), ("cite", people))
        for x in nouns
        for y in nouns
    ]
    model = learn.latent_core(triples, 2)
    dog = model(ww.Word("dog", N))
    bite, cite = (model(ww.Word(verb, N @ N)) for verb in ("bite", "cite"))
    assert dog @ bite @ dog == pytest.approx(9 * log(2 * 2), rel=1e-2)
    assert dog @ cite @ dog == pytest.approx(0, abs=1e-2)
