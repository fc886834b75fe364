"""A function word gets wiring and logic only where those are its meaning."""

import json
from itertools import product

import pytest

import wirework as ww

TAGGED = r"Bob|NNP|NP sleeps|VBZ|S[dcl]\NP {0}|CC|conj walks|VBZ|S[dcl]\NP"
AUTO = (
    r"(<T S[dcl] 1 2> (<L NP NNP NNP Bob NP>) (<T S[dcl]\NP 0 2> "
    r"(<L S[dcl]\NP VBZ VBZ sleeps S[dcl]\NP>) (<T S[dcl]\NP[conj] 1 2> "
    r"(<L conj CC CC {0} conj>) (<L S[dcl]\NP VBZ VBZ walks S[dcl]\NP>) ) ) )"
)


def list_box_names(proof):
    return {node.name for node in proof.diagram.nodes if isinstance(node, ww.Box)}


@pytest.mark.parametrize("template", [TAGGED, AUTO], ids=["tagged", "AUTO"])
@pytest.mark.parametrize("word, combine", [("and", all), ("but", all), ("or", any), ("Or", any)])
def test_a_conjunction_has_its_truth_table(write_file, template, word, combine):
    (proof,) = ww.read_ccg(write_file(template.format(word)))
    for values in product([False, True], repeat=2):
        facts = {verb: {"Bob": value} for verb, value in zip(["sleeps", "walks"], values)}
        assert ww.World(["Bob"], facts).holds(proof) == combine(values)


@pytest.mark.parametrize("template", [TAGGED, AUTO], ids=["tagged", "AUTO"])
@pytest.mark.parametrize("word", ["and", "or", "nor", "than"])
def test_only_and_is_wiring(write_file, template, word):
    (proof,) = ww.read_ccg(write_file(template.format(word)))
    assert list_box_names(proof) == {"Bob", "sleeps", "walks", word} - {"and"}
    assert ("∧" in str(proof.meaning)) == (word == "and")


def test_a_lexicon_can_make_another_conjunction_a_product(write_file):
    lexicon = ww.Lexicon(r"or : (X\X)/X = coordinate")
    (proof,) = ww.read_ccg(write_file(AUTO.format("or")), lexicon)
    assert list_box_names(proof) == {"Bob", "sleeps", "walks"}


def test_a_comma_in_a_list_means_the_conjunction_that_follows(write_file):
    def build_coordination(first, mark, category, rest):
        conjunct = {"cat": r"NP\NP", "children": [{"word": mark, "cat": category}, rest]}
        return {"cat": "NP", "children": [{"word": first, "cat": "NP"}, conjunct]}

    names = build_coordination(
        "Al", ",", ",", build_coordination("Bo", "or", "conj", {"word": "Cy", "cat": "NP"})
    )
    tree = {"cat": "S", "children": [names, {"word": "hums", "cat": r"S\NP"}]}
    (proof,) = ww.read_ccg(write_file(json.dumps(tree)))
    assert str(proof.meaning) == "(hums(Al) ∨ (hums(Bo) ∨ hums(Cy)))"
    assert list_box_names(proof) == {"Al", "Bo", "Cy", "hums", "or"}
    (proof,) = ww.read_ccg(write_file(json.dumps(tree)), ww.Lexicon(r"or : (X\X)/X = coordinate"))
    assert list_box_names(proof) == {"Al", "Bo", "Cy", "hums"}


@pytest.mark.parametrize(
    "auxiliary, feature, is_wiring",
    [
        ("was", "ng", True),
        ("has", "pt", True),
        ("does", "b", True),
        ("was", "pss", False),
        ("has", "to", False),
        ("is", "to", False),
    ],
)
def test_a_passive_or_modal_auxiliary_stays_a_box(auxiliary, feature, is_wiring):
    phrase = rf"S[{feature}]\NP"
    proof = ww.parse_tagged(rf"Bob|N|NP {auxiliary}|V|(S[dcl]\NP)/({phrase}) verb|V|{phrase}")[0]
    assert (auxiliary not in list_box_names(proof)) == is_wiring
    assert (str(proof.meaning) == "verb(Bob)") == is_wiring


def test_a_unary_rule_leaves_no_name_in_a_meaning(write_file):
    dogs, sleep = "(<L N NNS NNS dogs N>)", r"(<L S[dcl]\NP VBP VBP sleep S[dcl]\NP>)"
    (proof,) = ww.read_ccg(write_file(f"(<T S[dcl] 1 2> (<T NP 0 1> {dogs} ) {sleep} )"))
    assert str(proof.meaning) == "sleep(dogs)"


SLEEPS = r"sleeps|V|S[dcl]\NP"


def test_a_comma_takes_no_meaning_from_a_conjunction_outside_its_list():
    line = rf"John|N|NP {SLEEPS} ;|;|; Bob|N|NP walks|V|S\NP or|C|conj runs|V|S\NP"
    assert str(ww.parse_tagged(line)[0].meaning) == "(sleeps(John) ∧ (walks(Bob) ∨ runs(Bob)))"


@pytest.mark.parametrize("word, combine", [("and", all), ("or", any)])
def test_each_reading_of_a_list_of_bare_nouns_has_its_truth_table(word, combine):
    names = ["Al", "Bo", "Cy"]
    readings = ww.parse_tagged(f"Al|N|N ,|,|, Bo|N|N {word}|C|conj Cy|N|N {SLEEPS}")
    for values in product([False, True], repeat=3):
        world = ww.World(names, {"sleeps": dict(zip(names, values))})
        assert set(map(world.holds, readings)) == {combine(values)}
