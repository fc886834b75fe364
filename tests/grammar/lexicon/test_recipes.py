"""Recipes give the wiring of function words."""

import numpy as np
import pytest

import wirework as ww
from support import expect_error, is_close

N, S = ww.Ty("N"), ww.Ty("S")
MODEL = ww.Model.random({"N": 3, "S": 4})
IV = N.r @ S
SPACES = "n, np -> N \n s -> S \n"


def get_word_array(name, type=N):
    return MODEL(ww.Word(name, type))


def test_a_word_lifted_over_a_gap_has_the_distributed_type():
    proof = ww.parse("papers that Bob rejected without reading")[0]
    assert proof.types[4] == ww.formula(r"(((np\s)/np)\((np\s)/np))/(gp/np)")


def test_a_lifted_word_has_no_diagram_in_a_pregroup():
    reading = ww.parse("papers that Bob rejected without reading", calculus="pregroup")[0]
    with expect_error("without.*needs a Lambek type"):
        _ = reading.diagram


def test_negation_is_a_box_on_the_sentence_wire():
    expected = get_word_array("Bob") @ get_word_array("sleep", IV) @ MODEL(ww.Box("not", S, S))
    assert is_close(MODEL(ww.parse("Bob does not sleep")[0].diagram), expected)


@pytest.mark.parametrize(
    "recipe, space, subscripts",
    [("copy-subject", "N", "i"), ("copy-object", "N", "k"), ("relational", "N @ N", "ik")],
)
def test_each_matrix_verb_equals_its_einsum(recipe, space, subscripts):
    lexicon = ww.Lexicon(f"np -> N \n s -> {space} \n x, y : np \n v : (np\\s)/np = {recipe}")
    expected = np.einsum(
        f"i,ik,k->{subscripts}",
        get_word_array("x"),
        get_word_array("v", N @ N),
        get_word_array("y"),
    )
    assert is_close(MODEL(ww.parse("x v y", lexicon)[0].diagram), expected)


def test_a_recipe_depends_on_the_shape_of_a_type_and_not_on_its_atoms():
    text = "K, D -> N N \n T -> S \n a : K \n b : D\\T \n wat : (K\\K)/(D\\T) = relative"
    value = MODEL(ww.parse("a wat b", ww.Lexicon(text), "K")[0].diagram)
    assert is_close(
        value,
        np.einsum("ij,jis->ij", get_word_array("a", N @ N), get_word_array("b", N.r @ N.r @ S)),
    )
    mismatched = ww.Lexicon(SPACES + "x : np \n v : np\\s = identity")
    with expect_error(r"identity recipe does not fit v : np\\s"):
        _ = ww.parse("x v", mismatched)[0].diagram


def test_a_diagram_can_be_a_recipe():
    lexicon = ww.Lexicon.english()
    lexicon.add("red", "n/n", ww.Word("red", N) >> ww.Spider.between(N, N @ N.l))
    assert is_close(
        MODEL(ww.parse("red paper", lexicon)[0].diagram),
        get_word_array("red") * get_word_array("paper"),
    )
    lexicon.add("red", "n/n", ww.Word("red", N))
    with expect_error(r"expected Ty\(\) -> N @ N.l"):
        _ = ww.parse("red paper", lexicon)[0].diagram
