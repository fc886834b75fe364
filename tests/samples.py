"""A value of each kind that can be saved, keyed by its file in `formats/saved/version1`."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import sympy
from theories import ASSOC, FROBENIUS, SNAKE

import wirework as ww
from support import a, b, f
from wirework.formats.saved.container import compute_checksum

VERSION_1_DIRECTORY = Path(__file__).parent / "formats" / "saved" / "version1"
HEADER_KEYS = ("format", "version", "sha256")
PROOF_ATTRIBUTES = ("words", "types", "goal", "net", "diagram", "linking", "term", "meaning")

x = sympy.Symbol("x", positive=True)
EVERY_NODE = (
    (ww.Word("één", ww.formula(r"a\b")) >> ww.Destruct(r"a\b") >> ww.Construct(r"a\b"))
    @ (ww.Cap(a, a.l) >> f.dagger() @ a.l >> ww.Spider.between(a @ a.l, a.r))
    @ (ww.Swap(a, b) >> ww.Spider(1, 0, b) @ f.trace() @ a)
    @ ww.Spider(0, 0, ww.formula("a*b"))
)
ARRAYS = {
    "één": np.arange(6).reshape(2, 3) * 0.1 + 1j,
    f: np.array([[0.5, 0.25], [-1, 3]], np.float32),
    "factored": ww.CP([np.ones((2, 4)), np.arange(12.0).reshape(3, 4)]),
}
EXACT_ARRAYS = {
    "één": [[x**2 / 3, sympy.sqrt(2) * sympy.I, 1], [Fraction(1, 3), 10**30, sympy.exp(x) + 0.5]]
}
SAMPLES = {
    "diagram.json": EVERY_NODE,
    "rule.json": ASSOC,
    "derivation.json": ww.prove_equal(SNAKE, ww.Id(a), FROBENIUS),
    "laws.json": ww.derive(EVERY_NODE),
    "proof.json": ww.parse("papers that Bob rejected without reading")[0],
    "arrow.json": ww.Proof.identity("a*b").curry().uncurry(),
    "pregroup.json": ww.parse("Bob and Alice", calculus="pregroup")[0],
    "model.json": ww.Model({a: 2, b: 3}, ARRAYS),
    "model.npz": ww.Model({a: 2, b: 3}, ARRAYS),
    "symbolic.json": ww.Model({a: 2, b: 3}, EXACT_ARRAYS | {f: [[1, 2], [3, 4]]}),
    "list.json": [ASSOC, ww.Model.random({a: 2, b: 3}, seed=7)],
}


def read_sample_document(name):
    return json.loads((VERSION_1_DIRECTORY / name).read_text(encoding="utf-8"))


def recompute_checksum(document):
    return compute_checksum({key: document[key] for key in document if key not in HEADER_KEYS})


def assert_equivalent(actual, expected):
    """Assert that two values agree in every observable way, as not every kind defines `==`."""
    assert isinstance(actual, type(expected)) or isinstance(expected, ww.Diagram)
    match expected:
        case list():
            for pair in zip(actual, expected, strict=True):
                assert_equivalent(*pair)
        case ww.Model():
            assert_equal_entries(actual(EVERY_NODE), expected(EVERY_NODE))
            if "factored" in expected.arrays:
                box = ww.Box("factored", a, b)
                assert_equal_entries(actual(box), expected(box))
        case ww.Derivation():
            assert (actual.start, actual.rules) == (expected.start, expected.rules)
            assert list_step_fields(actual) == list_step_fields(expected)
        case ww.Diagram() | ww.Rule():
            assert actual == expected
            assert hash(actual) == hash(expected)
        case _:
            assert_equal_proofs(actual, expected)


def assert_equal_entries(actual, expected):
    assert actual.dtype == expected.dtype
    assert all(p == q or sympy.simplify(p - q) == 0 for p, q in zip(actual.flat, expected.flat))


def list_step_fields(derivation):
    return [(step.rule, step.diagram, step.matched) for step in derivation]


def assert_equal_proofs(actual, expected):
    for attribute in PROOF_ATTRIBUTES:
        if hasattr(expected, attribute):
            left, right = getattr(actual, attribute), getattr(expected, attribute)
            assert left == right or (attribute == "term" and str(left) == str(right))
