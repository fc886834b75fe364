"""The formulas that sentences mean."""

import re

import pytest

import wirework as ww

SLEEPS = r"sleeps|V|S[dcl]\NP"


def test_a_quantified_sentence_reduces_to_its_formula():
    steps = [str(step) for step in ww.parse("every man walks")[0].reductions]
    assert steps == [
        "(λP.λQ.∀x.(P(x) → Q(x)))(man, walks)",
        "(λQ.∀x.(man(x) → Q(x)))(walks)",
        "∀x.(man(x) → walks(x))",
    ]
    assert str(ww.parse("John loves every woman")[0].meaning) == "∀x.(woman(x) → loves(John, x))"


def test_nested_binders_are_printed_with_different_variables():
    meaning = str(ww.parse("every man said every woman sleeps")[0].meaning)
    assert len(set(re.findall(r"∀([\w']+)", meaning))) == 2


@pytest.mark.parametrize(
    "subject, expected",
    [
        (r"every|D|NP/N man|N|N who|W|(NP\NP)/(S\NP) walks|V|S\NP", True),
        (r"the|D|NP/N man|N|N who|W|(NP\NP)/(S\NP) walks|V|S\NP", True),
        (r"no|D|NP/N man|N|N in|P|(NP\NP)/NP a|D|NP/N hat|N|N", True),
        (r"a|D|NP/N man|N|N in|P|(NP\NP)/NP a|D|NP/N hat|N|N", False),
        (r"not|R|NP/NP every|D|NP/N man|N|N", True),
        (r"not|R|NP/NP a|D|NP/N man|N|N", False),
    ],
)
def test_a_modifier_of_a_noun_phrase_restricts_or_negates_its_quantifier(subject, expected):
    facts = {"man": {"al", "bo"}, "walks": {"al"}, "sleeps": {"al"}, "hat": {"fez"}}
    world = ww.World(["al", "bo", "fez"], facts | {"in": {("bo", "fez")}})
    assert world.holds(ww.parse_tagged(f"{subject} {SLEEPS}")[0]) == expected


@pytest.mark.parametrize(
    "subject, expected",
    [
        (r"no|D|NP/N man|N|N but|P|(NP\NP)/NP John|N|NP", "but(no(man), John)"),
        (r"a|D|NP/N man|N|N nor|C|conj a|D|NP/N dog|N|N", "nor(a(man), a(dog))"),
        (r"only|R|NP/NP a|D|NP/N man|N|N", "only(a(man))"),
    ],
)
def test_a_quantifier_takes_no_scope_over_a_word_of_unknown_logic(subject, expected):
    assert str(ww.parse_tagged(f"{subject} {SLEEPS}")[0].meaning) == f"sleeps({expected})"
