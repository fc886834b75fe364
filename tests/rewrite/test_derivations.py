"""A derivation is a chain, and `normalize` and `derive` agree and stay within their budget."""

import itertools
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from operator import rshift

import pytest
from random_rules import derive_within_budget, generate_cases

import wirework as ww
from support import a, expect_error, f, g, run_script

h, k = ww.Box("h", a, a), ww.Box("k", a, a)


def test_steps_that_do_not_form_a_chain_are_refused():
    first, second = ww.Rule("first", f, g), ww.Rule("second", h, k)
    with expect_error("step 2"):
        ww.Derivation(f, [first.matches(f)[0], second.matches(h)[0]], [first, second])
    with expect_error("step 1"):
        ww.Derivation(g, first.matches(f), [first])


def test_normalize_and_derive_agree_and_leave_no_match():
    finished_count = 0
    for diagram, rule in generate_cases(600, max_layer_count=20):
        derivation = derive_within_budget(diagram, [rule], budget=20)
        try:
            normalized = ww.normalize(diagram, [rule], budget=20)
        except ww.BudgetExceeded as error:
            normalized = error.derivation.result
        else:
            assert not any(rule.steps(normalized)), (rule, diagram)
            finished_count += normalized != ww.normalize(diagram)
        assert normalized == derivation.result, (rule, diagram)
    assert finished_count > 50


def test_matched_nodes_are_those_at_the_positions_in_either_direction():
    for diagram, rule in generate_cases(60):
        derivation = derive_within_budget(diagram, [rule], budget=4)
        for step in *derivation, *derivation.reversed():
            assert step.matched == tuple(step.before.nodes[index] for index in step.positions)


def build_renaming(step_count):
    """A derivation, and the diagram after each of its steps, which rename from the last box up."""
    chains = [[f] * (step_count - x) + [g] * x for x in range(step_count + 1)]
    start, *results = (reduce(rshift, chain) for chain in chains)
    return ww.derive(start, [ww.Rule("rename", f, g)]), results


def test_threads_read_the_same_steps():
    derivation, expected = build_renaming(40)

    def read_steps(seed):
        indices = random.Random(seed).choices(range(40), k=60)
        return all(derivation[index].diagram == expected[index] for index in indices)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as executor:
            assert all(executor.map(read_steps, range(8)))
    finally:
        sys.setswitchinterval(interval)


def test_an_interrupt_at_any_line_leaves_the_derivation_intact():
    def read_until_interrupted(derivation, line_count):
        lines = iter(range(line_count))

        def trace_line(frame, event, argument):
            if next(lines, None) is None:
                raise KeyboardInterrupt
            return trace_line

        sys.settrace(trace_line)
        try:
            return derivation[2].diagram and derivation[0].diagram
        except KeyboardInterrupt:
            return None
        finally:
            sys.settrace(None)

    for line_count in itertools.count(0, 7):
        derivation, expected = build_renaming(4)
        is_finished = read_until_interrupted(derivation, line_count)
        assert [step.diagram for step in derivation] == expected
        if is_finished:
            break
    assert line_count > 500


def test_a_derivation_survives_pickling():
    derivation = ww.derive(f >> ww.Spider(1, 1, a) >> f, [ww.Rule("rename", f, g)])
    copy = pickle.loads(pickle.dumps(derivation))
    copy.replay()
    assert [step.diagram for step in copy] == [f >> f, f >> g, g >> g]


def test_replay_refuses_a_step_by_another_rule_of_the_same_name():
    step = ww.Rule("rule", f, g).matches(f)[0]
    with expect_error(r"step 1 \(rule\): no application"):
        ww.Derivation(f, [step], [ww.Rule("rule", f, h)]).replay()


def test_a_long_derivation_is_checked_step_by_step():
    snake = a @ ww.Cap(a.r, a) >> ww.Cup(a, a.r) @ a
    assert ww.check(ww.derive(reduce(rshift, [f >> snake] * 20)))
    derivation, _ = build_renaming(20)
    assert "step 1 (rename) is false" in str(ww.check(derivation))
    # The rule is false, but its context is zero.
    zero = ww.Word("zero", a)
    in_context = ww.derive(zero >> derivation.start, derivation.rules)
    assert ww.check(in_context, ww.Model({a: 2}, {zero: [0, 0]}))


@pytest.mark.parametrize("replaced", ["John", "Mary"])
def test_a_rewritten_word_keeps_its_position_in_a_figure(replaced):
    noun = ww.Ty("N")
    rule = ww.Rule("rename", ww.Word(replaced, noun), ww.Word("Bob", noun))
    sentence = ww.parse("John loves Mary")[0].diagram
    expected = "John loves Mary".replace(replaced, "Bob").split()
    for result in rule.apply(sentence), ww.normalize(sentence, [rule]):
        assert str(ww.draw(result)).splitlines()[1].replace("│", " ").split() == expected


def test_a_rule_that_grows_the_diagram_stops_before_memory_runs_out():
    output = run_script("""
from functools import reduce
from operator import rshift
f = ww.Box("f", ww.Ty("a"), ww.Ty("a"))
try:
    ww.normalize(f, [ww.Rule("grow", f, reduce(rshift, [f] * 100))])
except ww.BudgetExceeded:
    print("stopped")
""")
    assert output == "stopped\n"


@pytest.mark.parametrize(
    "owner, attribute",
    [(f, "name"), (ww.Rule("r", f, g), "lhs"), (ww.derive(f), "start"), (ww.Model(2), "dtype")],
)
def test_attributes_are_read_only(owner, attribute):
    with pytest.raises(AttributeError):
        setattr(owner, attribute, getattr(owner, attribute))
