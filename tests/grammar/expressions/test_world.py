"""Truth in a finite model."""

import pytest

import wirework as ww
from support import expect_error


def test_two_scopes_differ_in_a_world():
    facts = {"man": {"al", "bo"}, "woman": {"cy", "di"}, "loves": {("al", "cy"), ("bo", "di")}}
    world = ww.World(["al", "bo", "cy", "di"], facts | {"John": "al"})
    truth = {str(p.meaning)[0]: world.holds(p) for p in ww.parse("every man loves some woman")}
    assert truth == {"∀": True, "∃": False}
    assert not world.holds(ww.parse("John loves every woman")[0])
    assert world.holds("~loves(al, di) & (man(cy) | John = al) <-> exists x. man(x)")
    with expect_error("does not say what 'walks' is"):
        world.holds(ww.parse("every man walks")[0])
    with expect_error("all its arguments"):
        world.holds("loves(al)")


@pytest.mark.parametrize(
    "sentence",
    ["a man sleeps", "John and Mary sleep", "every old man sleeps", "the old man sleeps"],
)
def test_a_world_decides_a_sentence_of_the_built_in_lexicon(sentence):
    for sleepers, expected in ({"John", "Mary"}, True), ({"Mary"}, False):
        facts = {"man": {"John", "Bob"}, "old": {"John"}, "sleeps": sleepers, "sleep": sleepers}
        assert ww.World(["John", "Bob", "Mary"], facts).holds(ww.parse(sentence)[0]) == expected


def test_a_definite_description_needs_exactly_one_entity():
    world = ww.World(["al", "bo"], {"man": {"al", "bo"}, "sleeps": {"al"}})
    with expect_error(r"the\(man\) must fit exactly one entity; it fits 2"):
        world.holds(ww.parse("the man sleeps")[0])
