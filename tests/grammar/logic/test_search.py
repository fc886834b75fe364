"""The search reaches each axiom linking exactly once."""

import csv
from functools import cache
from itertools import count, product
from math import comb
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given

import wirework as ww
from wirework.verify.strategies import sequents

with open(Path(__file__).with_name("sequents.tsv"), encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("calculus", ["L", "NL"])
def test_counts_match_the_table_and_each_proof_is_a_net(calculus):
    assert len(ROWS) == 600
    for row in ROWS:
        proofs = ww.prove(row["sequent"], calculus)
        assert proofs.count == int(row[calculus]), row
        assert len({proof.linking for proof in proofs}) == proofs.count
        for proof in proofs:
            assert ww.check_net(proof.net, calculus)
            assert ww.check_net(ww.normalize(proof.net), calculus)


def test_the_checker_selects_the_nets_of_nl_from_those_of_l():
    for row in ROWS:
        nets = [proof.net for proof in ww.prove(row["sequent"])]
        assert sum(bool(ww.check_net(net, "NL")) for net in nets) == int(row["NL"]), row


class NumberedAtom(NamedTuple):
    name: str
    number: int


class Compound(NamedTuple):
    op: str
    left: NumberedAtom | Compound
    right: NumberedAtom | Compound


def number_atoms(formula, numbers):
    if not formula.op:
        return NumberedAtom(formula.name, next(numbers))
    return Compound(formula.op, *(number_atoms(child, numbers) for child in formula.children))


def iterate_rule_premises(antecedent, goal):
    """The premises of each rule of the cut-free sequent calculus, applied at each position."""
    match goal:
        case Compound("/", result, argument):
            yield [((*antecedent, argument), result)]
        case Compound("\\", argument, result):
            yield [((argument, *antecedent), result)]
        case Compound("*", left, right):
            for cut in range(len(antecedent)):
                yield [(antecedent[:cut], left), (antecedent[cut:], right)]
    for index, formula in enumerate(antecedent):
        before, after = antecedent[:index], antecedent[index + 1 :]
        match formula:
            case Compound("*", left, right):
                yield [((*before, left, right, *after), goal)]
            case Compound("/", result, argument):
                for cut in range(1, len(after) + 1):
                    yield [(after[:cut], argument), ((*before, result, *after[cut:]), goal)]
            case Compound("\\", argument, result):
                for cut in range(len(before)):
                    yield [(before[cut:], argument), ((*before[:cut], result, *after), goal)]


def enumerate_linkings(sequent):
    """Every axiom linking, by exhaustive search in the sequent calculus."""

    @cache
    def derive_sequent(antecedent, goal):
        match antecedent, goal:
            case (), _:
                return set()
            case (NumberedAtom() as atom,), NumberedAtom() if atom.name == goal.name:
                return {frozenset([(atom.number, goal.number)])}
        return {
            frozenset().union(*linkings)
            for premises in iterate_rule_premises(antecedent, goal)
            for linkings in product(*(derive_sequent(*premise) for premise in premises))
        }

    numbers, texts = count(), sequent.replace("=>", ",").split(",")
    *antecedent, goal = (number_atoms(ww.formula(text).wires[0].formula, numbers) for text in texts)
    return derive_sequent(tuple(antecedent), goal)


@given(sequents(atoms="p") | sequents())
def test_counts_agree_with_brute_force(sequent):
    proofs = ww.prove(sequent)
    assert proofs.count == len(enumerate_linkings(sequent)) > 0
    assert len({proof.linking for proof in proofs}) == proofs.count


def test_readings_are_counted_and_indexed_without_enumeration():
    lexicon = ww.Lexicon("n : np \n v : (np\\s)/np \n p : (np\\np)/np | ((np\\s)\\(np\\s))/np")
    assert ww.parse("n v n" + " p n" * 8, lexicon).count == 4862
    proofs = ww.parse("n v n" + " p n" * 30, lexicon)
    assert proofs.count == comb(62, 31) // 32 == 14_544_636_039_226_909
    assert len({proof.linking for proof in (next(iter(proofs)), proofs[10**15], proofs[-1])}) == 3
    assert ww.check_net(proofs[10**15].net)


def test_brackets_are_significant_only_in_nl():
    assert ww.prove(r"a, (a\b/c, c) => b", "NL").count == 1
    assert ww.prove(r"(a, a\b/c), c => b", "NL").count == 0
    assert ww.prove(r"(a, a\b/c), c => b", "L").count == 1
    assert ww.parse("dogs (chase cats)", calculus="NL").count == 1
    with pytest.raises(ww.NoProof):
        ww.parse("(dogs chase) cats", calculus="NL")


def test_a_medial_gap_needs_its_mark():
    phrase, lexicon = "papers that Bob rejected immediately", ww.Lexicon.english()
    (proof,) = ww.parse(phrase, lexicon)
    assert proof.types[1] == ww.formula(r"(n\n)/(s/np)")
    assert "right end" in ww.check_net(proof.net).why
    lexicon.entries["that"] = []
    lexicon.add("that", r"(n\n)/(s/np)", "relative")
    with pytest.raises(ww.NoProof):
        ww.parse(phrase, lexicon)
    with pytest.raises(ww.NoProof):
        ww.parse("paper that Bob said sleeps", goal="n")


@pytest.mark.parametrize("sequent", ["np => <>[]np", "a/<>[]b => a/b"])
def test_a_plain_formula_does_not_derive_a_marked_one(sequent):
    assert ww.prove(sequent).count == 0


def test_the_reading_with_the_fewest_abstracted_words_is_first_and_none_is_repeated():
    meaning = ww.parse("John and Mary sleep and walk")[0].meaning
    assert str(meaning) == "((sleep(John) ∧ walk(John)) ∧ (sleep(Mary) ∧ walk(Mary)))"
    lexicon = ww.Lexicon.english()
    lexicon.add("that", r"(n\n)/(s/np)", "relative")
    assert ww.parse("paper that Bob rejected", lexicon).count == 1
