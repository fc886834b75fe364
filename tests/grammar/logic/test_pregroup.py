"""Pregroup parsing."""

import itertools

from hypothesis import given
from hypothesis import strategies as st

import wirework as ww
from support import expect_error


def test_a_pregroup_parse_has_links_and_no_term():
    text = "John, Mary, book : n \n saw : n.r s n.l \n reading : n^r @ n @ n^l \n a : n nˡ"
    (reading,) = ww.parse("John saw Mary reading a book", ww.Lexicon(text))
    assert reading.linking == ((0, 1), (2, 11), (3, 6), (4, 5), (7, 8), (9, 10))
    assert reading.diagram.cod == ww.Ty("s")
    with expect_error("no term"):
        _ = reading.term


def test_a_lambek_lexicon_gives_the_same_diagram_in_a_pregroup():
    for phrase in "paper that Bob rejected", "Bob and Alice":
        readings = ww.parse(phrase, calculus="pregroup")
        assert ww.equal(readings[0].diagram, ww.parse(phrase)[0].diagram)


def enumerate_reductions(atoms):
    """Every set of cups that removes all the atoms, by cancelling any adjacent pair in turn."""
    if not atoms:
        return {frozenset()}
    return {
        rest | {(atoms[index][0], atoms[index + 1][0])}
        for index in range(len(atoms) - 1)
        if atoms[index][1] + 1 == atoms[index + 1][1]
        for rest in enumerate_reductions(atoms[:index] + atoms[index + 2 :])
    }


WINDINGS = st.lists(st.integers(-1, 1), min_size=1, max_size=3).map(tuple)


@given(st.lists(st.lists(WINDINGS, min_size=1, max_size=2, unique=True), min_size=1, max_size=4))
def test_the_pregroup_chart_is_complete(words):
    lexicon, spellings = ww.Lexicon(), {-1: "n.l", 0: "n", 1: "n.r"}
    for index, types in enumerate(words):
        for type in types:
            lexicon.add(f"w{index}", " ".join(map(spellings.get, type)))
    choices = (
        list(enumerate([*itertools.chain(*choice), 1])) for choice in itertools.product(*words)
    )
    expected = sum(len(enumerate_reductions(atoms)) for atoms in choices)
    try:
        readings = list(ww.parse(list(lexicon.entries), lexicon, "n", calculus="pregroup"))
    except ww.NoProof:
        readings = []
    assert (
        len(readings) == len({(reading.types, reading.linking) for reading in readings}) == expected
    )
