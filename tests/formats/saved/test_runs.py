"""A long run of steps is saved as its matches, and every step comes back."""

import json
import random
from functools import reduce
from operator import matmul, rshift
from pathlib import Path

import pytest
from hypothesis import given, settings
from random_rules import derive_within_budget, generate_cases

import wirework as ww
from support import a, expect_error, f, g
from wirework.verify.strategies import diagrams

VERSION_2 = Path(__file__).parent / "version2" / "runs.json"


def save_and_load(value, path):
    ww.save(value, path)
    return ww.load(path), json.loads(path.read_text(encoding="utf-8"))["version"]


def describe_steps(derivation):
    return derivation.start, [(step.rule, step.diagram) for step in derivation]


def test_runs_of_rules_load_whole_sliced_or_reversed(tmp_path):
    rng, run_count = random.Random(0), 0
    for diagram, rule in generate_cases(80):
        derivation = derive_within_budget(diagram, [rule, -rule][: rng.randint(1, 2)], budget=18)
        part = derivation[rng.randint(0, 8) :]
        part = part.reversed() if rng.random() < 0.5 else part
        loaded, version = save_and_load(part, tmp_path / "steps.json")
        assert describe_steps(loaded) == describe_steps(part)
        run_count += version == 2
    assert run_count > 20


@settings(max_examples=30)
@given(diagrams(max_moves=16))
def test_runs_of_laws_load_whole_sliced_or_reversed(tmp_path, diagram):
    wiring = ww.Spider(0, 0, ww.formula("a*b")) @ reduce(rshift, [ww.Spider(1, 1, a)] * 16)
    derivation = ww.derive(diagram @ wiring, seed=1)
    for part in derivation, derivation[4:], derivation[2:-1].reversed():
        loaded, version = save_and_load(part, tmp_path / "steps.json")
        assert (version, describe_steps(loaded)) == (2, describe_steps(part))


def test_the_size_is_linear_and_a_short_derivation_keeps_version_1(tmp_path):
    sizes, versions = [], []
    for step_count in 3, 30, 300:
        derivation = ww.derive(reduce(rshift, [f] * step_count), [ww.Rule("rename", f, g)])
        versions.append(save_and_load(derivation, tmp_path / "steps.json")[1])
        sizes.append((tmp_path / "steps.json").stat().st_size)
    assert versions == [1, 2, 2]
    assert sizes[2] < 12 * sizes[1]


def test_a_file_of_version_2_loads():
    laws, insertions = ww.load(VERSION_2)
    assert laws.result == ww.Spider(0, 0, a) @ ww.Spider(0, 0, ww.Ty("b")) @ f
    assert insertions.start == f
    assert insertions.result == reduce(rshift, [g] * 12) >> f


@pytest.mark.parametrize(
    "index, match, message",
    [
        (0, ["yank", 0], r"step 2 \(yank\): the rule does not match"),
        (1, {"rule": 0, "edges": [1], "wires": [[0, 0]]}, r"step 2 \(insert\)"),
        (
            1,
            {"rule": 0, "edges": [], "wires": [[0, 0]], "cuts": [[[[0], []], [[1], []]]]},
            "step 2",
        ),
    ],
)
def test_an_invalid_match_is_named(tmp_path, index, match, message):
    document = json.loads(VERSION_2.read_text(encoding="utf-8"))
    document["value"][index]["value"]["steps"][0]["matches"][1] = match
    (tmp_path / "edited.json").write_text(json.dumps(document), encoding="utf-8")
    with expect_error(message):
        ww.load(tmp_path / "edited.json")


def test_a_few_steps_at_a_large_spider_are_saved_without_a_search(tmp_path):
    copy = ww.Spider(1, 2, a)
    rule = ww.Rule("r", ww.Spider(1, 3, a) >> f @ f @ a, copy >> (f >> copy) @ a)
    part = ww.derive(ww.Spider(1, 40, a) >> reduce(matmul, [f] * 40), [rule])[8:11]
    loaded, _ = save_and_load(part, tmp_path / "steps.json")
    assert describe_steps(loaded) == describe_steps(part)
