"""The worked examples, and the errors of a failed parse."""

import tracemalloc

import numpy as np
import pytest

import wirework as ww
from support import expect_error, is_close
from wirework.verify import reference

N, S = ww.Ty("N"), ww.Ty("S")
MODEL = ww.Model.random({"N": 3, "S": 4})
TV, IV = N.r @ S @ N.l, N.r @ S
SPACES = "n, np -> N \n s -> S \n"
DUTCH = (
    SPACES
    + "ring : n \n Frodo : np \n vernietigt : np\\(np\\s) \n die : (n\\n)/(<>[]np\\s) = relative"
)


def get_word_array(name, type=N):
    return MODEL(ww.Word(name, type))


@pytest.mark.parametrize(
    "phrase, subscripts, words",
    [
        ("dogs chase cats", "i,ijk,k->j", {"dogs": N, "chase": TV, "cats": N}),
        ("Bob and Alice", "i,i->i", {"Bob": N, "Alice": N}),
        ("paper that Bob rejected", "k,m,mlk->k", {"paper": N, "Bob": N, "rejected": TV}),
        ("paper that disappointed Bob", "k,klm,m->k", {"paper": N, "disappointed": TV, "Bob": N}),
        (
            "papers that Bob rejected without reading",
            "k,m,mlk,mlk->k",
            {"papers": N, "Bob": N, "rejected": TV, "reading": TV},
        ),
        (
            "papers that Bob rejected without reading carefully",
            "k,m,mlk,pqk,qpml->k",
            {"papers": N, "Bob": N, "rejected": TV, "reading": TV, "carefully": IV.r @ IV},
        ),
        (
            "the movie I saw and John said he likes",
            "k,i,isk,j,jst,h,htk->k",
            {"movie": N, "I": N, "saw": TV, "John": N, "said": IV @ S.l, "he": N, "likes": TV},
        ),
        ("Bob sleeps and walks", "i,is,is->s", {"Bob": N, "sleeps": IV, "walks": IV}),
    ],
)
def test_each_worked_example_equals_its_einsum(phrase, subscripts, words):
    (proof,) = ww.parse(phrase)
    expected = np.einsum(subscripts, *(get_word_array(*item) for item in words.items()))
    assert is_close(reference(proof.diagram, MODEL), expected)
    assert is_close(MODEL(ww.normalize(proof.diagram)), expected)


def test_a_coordination_of_reduced_relatives_has_one_reading():
    assert ww.parse("the movie I saw and John said he really likes").count == 1


def test_relative_clauses_at_dimension_300_need_no_dense_pronoun():
    rng = np.random.default_rng(0)
    paper, bob, verb = *rng.random((2, 300)), rng.random((300, 300, 300))
    verbs = dict.fromkeys(["rejected", "disappointed", "reading"], verb)
    model = ww.Model({"N": 300, "S": 300}, {"paper": paper, "Bob": bob} | verbs)
    tracemalloc.start()
    phrases = "paper that Bob rejected", "paper that disappointed Bob"
    values = [model(ww.parse(phrase)[0].diagram) for phrase in phrases]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000
    assert is_close(values[0], np.einsum("k,m,mlk->k", paper, bob, verb))
    assert is_close(values[1], np.einsum("k,klm,m->k", paper, verb, bob))
    assert "65 GB" in str(model.cost(ww.parse(phrases[0])[0].diagram))
    parasitic_gap = ww.parse("paper that Bob rejected without reading")[0].diagram
    assert is_close(model(parasitic_gap), np.einsum("k,m,mlk,mlk->k", paper, bob, verb, verb))


def test_dutch_has_two_readings():
    values = [MODEL(p.diagram) for p in ww.parse("ring die Frodo vernietigt", ww.Lexicon(DUTCH))]
    operands = (
        get_word_array("ring"),
        get_word_array("Frodo"),
        get_word_array("vernietigt", N.r @ N.r @ S),
    )
    expected = [np.einsum(subscripts, *operands) for subscripts in ("k,m,mkl->k", "k,m,kml->k")]
    assert not is_close(*values)
    assert is_close(values, expected) or is_close(values[::-1], expected)


def test_an_intransitive_verb_is_applied_to_its_subject():
    model = ww.Model({"N": 3, "S": 2}, {"John": [0, 1, 0], "sleeps": [[1, 0], [0, 1], [1, 0]]})
    assert model(ww.parse("John sleeps")[0].diagram).tolist() == [0, 1]


def test_no_proof_gives_the_reason_and_differs_from_an_exceeded_budget():
    assert "1 np too few" in ww.prove(r"np\s => s").why
    with pytest.raises(ww.NoProof, match="'rejected Bob' as"):
        ww.parse(
            "Alice Mary rejected Bob John",
            ww.Lexicon("Alice, Mary, John, Bob : np\nrejected : s/np"),
        )
    with pytest.raises(ww.NoProof, match="atoms balance, but not in this order"):
        ww.parse("sleeps Bob", goal="s")
    with pytest.raises(ww.BudgetExceeded) as error:
        ww.parse("paper that Bob rejected", budget=3)
    assert not isinstance(error.value, ww.NoProof)
    with expect_error("may have 300 words"):
        ww.parse("Bob " * 301)
