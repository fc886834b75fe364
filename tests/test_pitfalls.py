"""Small inputs that break string-diagram libraries, each with its expected result.

The cases for labels are in `render/backends/test_formats.py`, and those for saved files are in
`formats/saved/test_saved.py`.
"""

import json
import tracemalloc
from functools import reduce
from operator import matmul, rshift

import numpy as np
import pytest
from geometry import count_crossings, list_faults
from theories import ASSOC, m

import wirework as ww
from support import MODEL, a, b, expect_error, f, g, have_same_value, is_close
from wirework.grammar.readers.categories import parse_category
from wirework.render.scene import Rect

c, unit = ww.Ty("c"), ww.Ty()


def test_swaps_are_involutive_and_satisfy_the_braid_relation():
    assert ww.Swap(a, b) >> ww.Swap(b, a) == ww.Id(a @ b)
    left = ww.Swap(a, b) @ c >> b @ ww.Swap(a, c) >> ww.Swap(b, c) @ a
    assert left == a @ ww.Swap(b, c) >> ww.Swap(a, c) @ b >> c @ ww.Swap(a, b)


def test_scalars_commute():
    x, y = ww.Box("x", unit, unit), ww.Box("y", unit, unit)
    assert ww.normalize(x @ y) == ww.normalize(y @ x) == x >> y
    assert ww.equal(x @ y, y @ x)


def test_a_circle_evaluates_to_its_dimension():
    circles = [ww.Cap(x, x.l) >> ww.Spider.between(x @ x.l, unit) for x in (a, b)]
    assert not ww.equal(*circles)
    assert [MODEL(circle) for circle in circles] == [3, 4]
    assert MODEL(ww.Spider(0, 0, a)) == MODEL(ww.Spider(0, 1, a) >> ww.Spider(1, 0, a)) == 3


def test_joining_two_legs_of_three_leaves_no_scalar():
    contracted = ww.Spider(0, 3, a) >> a @ ww.Spider(2, 0, a)
    assert ww.normalize(contracted) == ww.derive(contracted).result == ww.Spider(0, 1, a)


def test_feedback_leaves_a_circle():
    circle = ww.Spider(0, 0, a)
    feedback_loop = ww.connect((ww.Spider(1, 1, a), "x", "x"))
    assert ww.normalize(feedback_loop) == ww.derive(feedback_loop).result == circle
    cut = (ww.Construct("b*a") >> ww.Destruct("b*a")).trace()
    assert ww.normalize(cut) == ww.derive(cut).result == b @ circle


def test_a_swap_between_links_is_not_the_identity():
    swapped = ww.Destruct("a*a") >> ww.Swap(a, a) >> ww.Construct("a*a")
    assert ww.normalize(swapped) == swapped
    assert not ww.equal(swapped, swapped.dom)
    assert not have_same_value(swapped, ww.Id(swapped.dom))


def test_the_empty_diagram_is_the_monoidal_unit():
    empty = ww.Id(unit)
    assert empty >> empty == empty @ empty == empty
    assert MODEL(empty) == 1
    assert "<svg" in empty.draw().svg()
    assert len({f, f @ empty, empty @ f}) == 1


def test_left_and_right_transposes_of_a_swapped_state_cancel():
    state = ww.Word("v", a @ b) >> ww.Swap(a, b)
    assert state.transpose(left=True).dom == a.l @ b.l
    assert ww.equal(state.transpose(left=True).transpose(), state)


def test_a_transposed_state_is_an_effect_with_the_same_entries():
    model = ww.Model.random(MODEL.dims, arrays={"x": [1, 2, 3]})
    x, verb = ww.Word("x", a), ww.Word("verb", a.r @ b)
    assert model(x.transpose()).tolist() == [1, 2, 3]
    assert is_close(model(verb >> x.transpose() @ b), model(x @ verb >> ww.Cup(a, a.r) @ b))


def test_an_identity_preserves_non_integer_entries():
    model = ww.Model({a: 2}, {"e": [0.5, 0.25]})
    assert model(ww.Id(a) >> ww.Box("e", a, unit)).tolist() == [0.5, 0.25]


def test_a_transposed_array_is_rejected():
    with expect_error(r"array for h has shape \(3, 2\), but its type a -> b needs \(2, 3\)"):
        ww.Model({a: 2, b: 3}, {"h": np.ones((3, 2))})(ww.Box("h", a, b))


def test_narrow_integers_do_not_overflow():
    model = ww.Model({a: 10}, {"v": np.full(10, 10, np.int8)})
    assert model(ww.Word("v", a) @ ww.Word("v", a.r) >> ww.Cup(a, a.r)) == 1000


def test_a_spider_on_forty_vectors_uses_linear_memory():
    vectors = np.random.default_rng(0).random((40, 300)) + 0.5
    model = ww.Model({a: 300}, {str(index): row for index, row in enumerate(vectors)})
    diagram = reduce(matmul, (ww.Word(str(index), a) for index in range(40))) >> ww.Spider(40, 1, a)
    tracemalloc.start()
    value, peak = model(diagram), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert is_close(value, vectors.prod(axis=0))
    assert peak < 5 * vectors.nbytes


def test_long_chains_and_many_scalars_evaluate_to_powers():
    rotation = [[np.cos(0.1), np.sin(0.1)], [-np.sin(0.1), np.cos(0.1)]]
    model = ww.Model({a: 2}, {f: rotation, "x": 1.1})
    for length in 60, 5000:
        assert is_close(
            model(reduce(rshift, [f] * length)), np.linalg.matrix_power(rotation, length)
        )
    assert is_close(model(reduce(matmul, [ww.Word("x", unit)] * 70)), 1.1**70)


def test_copied_and_disconnected_outputs_have_their_own_axes():
    v = ww.Word("v", a)
    assert is_close(MODEL(v >> ww.Spider(1, 2, a)), np.diag(MODEL(v)))
    assert is_close(MODEL(v @ ww.Spider(0, 1, b)), np.outer(MODEL(v), np.ones(4)))


def test_a_functor_may_map_an_atom_to_two_wires():
    functor, v, w = ww.Functor({c: a.r @ b}), ww.Word("v", c), ww.Word("w", c.r)
    left, right = MODEL(functor(v)), MODEL(functor(w))
    assert is_close(MODEL(functor(v @ w >> ww.Cup(c, c.r))), np.sum(left * right.T))
    assert is_close(MODEL(functor(v @ w >> ww.Spider.between(c @ c.r, c))), left * right.T)
    snake = c @ ww.Cap(c.r, c) >> ww.Cup(c, c.r) @ c
    assert ww.normalize(functor(snake)) == ww.Id(a.r @ b)
    assert is_close(MODEL(functor(v >> snake)), left)


def test_a_copied_middle_wire_blocks_a_match():
    assert ww.Rule("r", f >> g, g).matches(f >> ww.Spider(1, 2, a) >> g @ a) == []


def test_an_unrelated_box_does_not_block_a_match():
    assert len(ASSOC.matches(m @ a @ a >> a @ a @ f >> m @ a)) == 1


def test_an_unclosed_parenthesis_is_reported_at_its_column():
    with expect_error(r"column 5 .*expected '\)'"):
        ww.formula("(n\\n")


def test_a_category_ignores_redundant_parentheses_and_features():
    assert (
        parse_category(r"((S\NP)/NP)")
        is parse_category(r"(S[dcl]\NP)[x]/NP")
        is parse_category(r"(S\NP)/NP")
    )


def read_ccg_tree(tmp_path, rule_name, root_category, *words):
    children = [{"word": word, "cat": word_category} for word, word_category in words]
    (tmp_path / "x").write_text(
        json.dumps({"type": rule_name, "cat": root_category, "children": children})
    )
    return ww.read_ccg(tmp_path / "x")[0]


def test_crossed_composition_crosses_wires_not_types(tmp_path):
    proof = read_ccg_tree(tmp_path, "bx", "S/NP", ("x", "PP/NP"), ("y", r"S\PP"))
    assert proof.types == (ww.formula("pp/np"), ww.formula(r"pp\s"))
    assert count_crossings(ww.draw(proof.diagram).scene) > 0


def test_an_unknown_unary_rule_is_a_typed_box(tmp_path):
    proof = read_ccg_tree(tmp_path, "lex", "S/S", ("x", "NP"))
    assert ww.Box("np → s/s", ww.Ty("np"), ww.formula("s/s")) in proof.net.nodes


def test_long_labels_on_adjacent_wires_do_not_overlap():
    long_type = ww.formula(r"(((np\s)/np)\((np\s)/np))/(gp/np)")
    assert list_faults(ww.draw(ww.Id(long_type @ long_type)).scene) == []


def test_words_share_a_row_when_cups_are_composed_between_them():
    subject_and_verb = (
        ww.Word("dogs", a) @ ww.Word("chase", a.r @ b @ a.l) >> ww.Cup(a, a.r) @ b @ a.l
    )
    scene = ww.draw(subject_and_verb >> b @ a.l @ ww.Word("cats", a) >> b @ ww.Cup(a.l, a)).scene
    boxes = sorted(
        (shape.low.real, shape.low.imag, shape.node)
        for shape in scene.shapes
        if isinstance(shape, Rect)
    )
    assert [(top, node) for _, top, node in boxes] == [(0, 0), (0, 1), (0, 3)]


def test_spider_arguments_in_lambeqs_order_are_rejected():
    with expect_error(r"Spider\(n_in, n_out, type\)"):
        ww.Spider(a, 1, 2)


@pytest.mark.parametrize(
    "call, expected_hint",
    [
        (lambda: ww.Ty("n.r"), r"Ty\('n'\).r"),
        (lambda: ww.formula("n\n"), "raw string"),
        (lambda: ww.save("x.json", f), "expected a path"),
        (lambda: ww.draw("x.png", f), "expected a path"),
        (lambda: ww.Model.random(2, {"v": [1, 2]}), "the seed"),
        (lambda: ww.Model(2, memory="1GB"), "number of bytes"),
        (lambda: MODEL.map(f), "stream of diagrams"),
        (lambda: MODEL.compile(f)(["g"]), "name each column"),
        (lambda: ww.check(ASSOC, {"a": 2}), "dims="),
        (lambda: ww.derive(f, None), "list of rules"),
        (lambda: f.trace(a), "number of wires"),
        (lambda: ww.Functor({}, {f.dagger(): g}), "image of f"),
        (lambda: ww.normalize(ww.parse("Bob sleeps")[0]), "its .diagram"),
        (lambda: ww.parse("Bob sleeps", "s"), "expected a Lexicon"),
    ],
)
def test_an_invalid_argument_is_rejected_with_a_hint(call, expected_hint):
    with expect_error(expected_hint):
        call()
