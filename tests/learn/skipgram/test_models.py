"""Each skip-gram model on a corpus whose structure is known."""

import numpy as np

import wirework as ww
from support import needs
from wirework import learn
from wirework.learn.readers.trees import Token

N, S = ww.Ty("N"), ww.Ty("S")
TREE = [Token("dogs", 1, "nsubj"), Token("chase", -1, "root"), Token("cats", 1, "obj")]
NOUNS = learn.Space(list("pqr"), np.eye(3))
PERMUTED_ROWS = [
    (v, x, "pqr"[(i + k) % 3]) for k, v in enumerate("uvw") for i, x in enumerate("pqr")
] * 60


@needs("torch")
def test_skipgram_converges_to_shifted_pmi():
    """With one negative context for each true one, the best score is log(P(c | w) / noise(c))."""
    block = {"word": np.repeat([0, 0, 1, 1], [3000, 1000, 1000, 3000])}
    block["context"] = np.repeat([0, 1, 0, 1], [3000, 1000, 1000, 3000])
    score = ww.Word("word", N) >> ww.Box("context", N, ww.Ty())
    tables = {"word": np.zeros((2, 2)), "context": np.eye(2)}
    trained_tables = learn.train(
        score, tables, lambda _: [block], fixed=["context"], negatives=1, epochs=20
    )
    assert np.allclose(trained_tables["word"], np.log([[1.5, 0.5], [0.5, 1.5]]), atol=0.08)


@needs("torch")
def test_skipgram_words_find_two_topics_repeatably():
    rng = np.random.default_rng(0)
    sentences = [list(rng.choice(list(topic), 8)) for topic in ["abc", "xyz"] * 200]
    first, second = (learn.skipgram_words(sentences, 8, subsample=0, batch=64) for _ in range(2))
    assert {word for word, _ in first.neighbours("a", 2)} == {"b", "c"}
    assert np.array_equal(first.vectors, second.vectors)


@needs("torch")
def test_verb_tensors_recover_known_permutations():
    by_subject = learn.skipgram_tensors(PERMUTED_ROWS, NOUNS, [2], batch=32)
    assert by_subject["v"].argmax(axis=1).tolist() == [1, 2, 0]
    verbs = learn.skipgram_verbs([(s, v, o) for v, s, o in PERMUTED_ROWS], NOUNS, batch=32)
    assert verbs[ww.Word("v", N.r @ S @ N.l)].factors[1].argmax(axis=1).tolist() == [2, 0, 1]
    predictions = learn.skipgram_tensors(
        [("u", "p", "q"), ("v", "r", "r")] * 200, NOUNS, [1, 2], batch=32
    )
    assert (predictions["u"].argmin(), predictions["v"].argmax()) == (2, 2)


@needs("torch")
def test_full_tensors_and_adjectives_group_phrases_by_their_contexts():
    adjectives = learn.skipgram_tensors(PERMUTED_ROWS, NOUNS, batch=32, epochs=10)
    phrases = learn.Space(
        [v + x for v in "uvw" for x in "pqr"], np.vstack(list(adjectives.values()))
    )
    assert {word for word, _ in phrases.neighbours("up", 2)} == {"vr", "wq"}
    rows = [("v", x, y, "same" if x == y else "other") for x in "pqr" for y in "pqr"] * 60
    cube = learn.skipgram_tensors(rows, NOUNS, batch=32, epochs=10)["v"]
    assert learn.similarity(cube[0, 0], cube[1, 1]) > 0.9 > learn.similarity(cube[0, 0], cube[0, 1])


@needs("torch")
def test_dependencies_as_matrices_distinguish_subjects_from_objects():
    words, relations, contexts = learn.skipgram_dependencies([TREE] * 200, 6, batch=32)
    for relation, filler in ("nsubj", "dogs"), ("obj", "cats"):
        scores = contexts.vectors @ (words["chase"] @ relations[relation])
        assert contexts.words[scores.argmax()] == filler


@needs("torch")
def test_a_skipgram_window_may_be_wider_than_any_sentence():
    assert learn.skipgram_words([["a", "b", "c"]] * 5, 4, 10**12, subsample=0).words == list("abc")
