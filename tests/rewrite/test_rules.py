import functools
import itertools
import operator

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from theories import ASSOC, FROBENIUS, SNAKE, build_comb, m, n, u, v

import wirework as ww
from support import MODEL, a, b, expect_error, f, g, have_same_value
from wirework.diagrams.collapsed import encode_collapsed
from wirework.rewrite.encodings import open_collapsed
from wirework.verify import reference
from wirework.verify.strategies import MONOIDAL_MOVES, diagrams

copy, merge = ww.Spider(1, 2, a), ww.Spider(2, 1, a)
h = ww.Box("h", a, a)


def test_unequal_boundaries_are_refused():
    with expect_error("sides of rule r differ in codomain"):
        ww.Rule("r", f, ww.Box("f", a, b))


def test_a_rule_matches_however_wires_are_bent_or_spiders_split():
    rule = ww.Rule("fg", f >> g, h)
    bent = f @ ww.Cap(a.r, a) >> ww.Cup(a, a.r) @ (copy >> merge >> g)
    assert rule.apply(bent) == h
    assert ww.equal(rule.apply(g.transpose() >> f.transpose()), h.transpose())
    assert ww.equal(rule.apply((g >> f).trace()), h.trace())
    assert (-rule).apply(h) == f >> g
    (step,) = rule.matches(h >> bent)
    assert (step.rule, step.matched, step.diagram) == ("fg", (f, g), h >> h)
    with expect_error("no match"):
        rule.apply(g >> f)


def test_rules_pass_through_links():
    tv = ww.formula(r"(a\b)/a")
    x, y = ww.Word("x", tv), ww.Word("y", tv)
    opened = ww.Destruct(tv) >> ww.Destruct(r"a\b") @ a.l
    assert ww.Rule("r", x, y).apply(x >> opened) == y >> opened
    assert ww.Rule("r", x >> opened, y >> opened).apply(x) == y


def test_a_repeated_boundary_wire_shares_out_its_uses():
    natural = ww.Rule("natural", f >> copy, copy >> f @ f)
    assert natural.apply(f >> copy >> g @ h) == ww.normalize(copy >> (f >> g) @ (f >> h))
    assert len(natural.matches(f >> copy >> g @ h)) == 5
    assert ww.equal(ww.normalize(copy >> f @ f, [-natural]), f >> copy)


def test_a_bare_wire_matches_any_wire():
    insert = ww.Rule("insert", a, h)
    results = [step.diagram for step in insert.matches(f, convex=True)]
    assert results == [h >> f, f >> h]
    assert (-insert).apply(h.trace()) == ww.Spider(0, 0, a)
    assert insert.apply(ww.Spider(0, 0, a)) == ww.normalize(h.trace())


def test_convex_matches_keep_to_monoidal_diagrams():
    both = ww.Rule("both", f @ g, g @ f)
    assert len(both.matches(f >> h >> g)) == 1
    assert both.matches(f >> h >> g, convex=True) == []
    for diagram, what in (copy, "a spider"), (f.trace(), "a cycle"):
        with expect_error(f"symmetric monoidal.* has {what}"):
            ww.normalize(diagram, [both], convex=True)


def test_normalize_and_derive_take_rules():
    assert ww.normalize(build_comb(30), [ASSOC]) == build_comb(30, left=False)
    derivation = ww.derive(build_comb(3) >> copy >> merge, ASSOC)
    assert [step.rule for step in derivation] == ["fuse", "loop", "identity", "assoc", "assoc"]
    assert derivation.result == build_comb(3, left=False)
    derivation.replay()


@pytest.mark.parametrize("run", [ww.normalize, ww.derive])
def test_rules_that_loop_stop_at_the_budget(run):
    with pytest.raises(ww.BudgetExceeded, match="most recently by grow") as raised:
        run(f, [ww.Rule("grow", f, f >> g)], budget=3)
    assert raised.value.derivation.result == f >> g >> g >> g


def find_matches_by_brute_force(pattern, host):
    """The sets of boxes that a pattern with no bare wire can be sent to, by trying them all."""
    ends, matches = pattern.inputs + pattern.outputs, []
    for chosen in itertools.permutations(range(len(host.nodes)), len(pattern.nodes)):
        if [host.nodes[index] for index in chosen] != pattern.nodes:
            continue
        pairs = {
            p for index, legs in zip(chosen, pattern.legs) for p in zip(legs, host.legs[index])
        }
        image = dict(pairs)
        outside = [*host.inputs, *host.outputs]
        outside += [x for index, legs in enumerate(host.legs) if index not in chosen for x in legs]
        inner = [image[x] for x in image if x not in ends]
        if len(image) == len(pairs) and all(
            x not in outside and list(image.values()).count(x) == 1 for x in inner
        ):
            matches.append(sorted(chosen))
    return sorted(matches)


@st.composite
def draw_networks(draw, max_box_count, boundary):
    """A few boxes wired at random on a few shared indices."""
    names = st.sampled_from("pqrs")
    boxes = draw(st.lists(st.sampled_from([f, f, m, u]), min_size=1, max_size=max_box_count))
    parts = [(x, [draw(names) for _ in x.dom], [draw(names) for _ in x.cod]) for x in boxes]
    used = sorted({name for _, ins, outs in parts for name in ins + outs})
    outputs = draw(st.lists(st.sampled_from(used), max_size=boundary, unique=True))
    return ww.connect(*parts, *((ww.Spider(1, 0, a), [name], []) for name in used), outputs=outputs)


@settings(max_examples=300)
@given(draw_networks(2, 4), draw_networks(5, 1))
def test_the_matcher_finds_what_brute_force_finds(pattern, diagram):
    matches = ww.Rule("r", pattern, pattern).find_matches(open_collapsed(diagram))
    assert sorted(
        sorted(edge - 1 for edge in x.edges) for x in matches
    ) == find_matches_by_brute_force(*map(encode_collapsed, (pattern, diagram)))


@given(st.lists(st.sampled_from("fffffg"), max_size=30), st.integers(1, 8), st.booleans())
def test_a_repeated_box_matches_as_a_repeated_letter_does(letters, length, is_closed):
    text, boxes = "".join(letters), {"f": f, "g": g}
    diagram = functools.reduce(operator.rshift, map(boxes.get, text), ww.Id(a))
    rule = ww.Rule("r", functools.reduce(operator.rshift, [f] * length), h)
    searched = text + text[: length - 1] if is_closed and len(text) >= length else text
    expected = sum(searched.startswith("f" * length, start) for start in range(len(text)))
    diagram = diagram.trace() if is_closed else diagram
    assert len(rule.matches(diagram)) == expected
    # A rule that keeps most of the chain is tried at every position in it.
    shorten = ww.Rule("s", rule.lhs >> f, rule.lhs)
    assert not shorten.matches(ww.normalize(diagram, [shorten]))


@given(st.lists(st.sampled_from([f, f, f, g, h]), max_size=30))
def test_a_chain_that_an_edit_completes_is_found(boxes):
    chain = functools.reduce(operator.rshift, [f] * 5)
    rules = [ww.Rule("chain", chain, g), ww.Rule("rename", h, f), ww.Rule("drop", g, a)]
    result = ww.normalize(functools.reduce(operator.rshift, boxes, ww.Id(a)), rules)
    assert result.nodes == (f,) * (sum(box != g for box in boxes) % 5)


@st.composite
def draw_plantings(draw, moves):
    """A left side, a hole of its type, and a context for either."""
    options = {"max_axes": 3, "max_moves": 4, "moves": moves, "max_atoms": 1 + ("link" in moves)}
    above = draw(diagrams(**options))
    index = draw(st.integers(0, len(above.cod)))
    side = draw(diagrams(above.cod[index:], **options))
    below = draw(diagrams(above.cod[:index] @ side.cod, **options))
    return (
        side,
        ww.Box("hole", side.dom, side.cod),
        lambda x: above >> above.cod[:index] @ x >> below,
    )


ALL = ("box", "word", "spider", "cup", "cap", "swap", "link", "circle")


@given(draw_plantings(ALL))
def test_a_planted_left_side_is_found_and_the_value_kept(planting):
    side, hole, context = planting
    rule, planted, expected = ww.Rule("r", side, hole), context(side), context(hole)
    steps = rule.steps(planted)
    model = ww.Model.random(MODEL.dims, arrays={hole: reference(side, ww.Model.random(MODEL.dims))})
    first_steps = list(itertools.islice(steps, 6))
    assert all(have_same_value(step.diagram, planted, model) for step in first_steps)
    assert any(ww.equal(step.diagram, expected) for step in itertools.chain(first_steps, steps))
    assert have_same_value(ww.normalize(expected, [-rule]), planted, model)


@given(draw_plantings(MONOIDAL_MOVES))
def test_a_planted_left_side_is_found_convexly(planting):
    side, hole, context = planting
    steps = ww.Rule("r", side, hole).steps(context(side), convex=True)
    assert any(ww.equal(step.diagram, context(hole)) for step in steps)


@pytest.mark.parametrize("convex", [False, True])
def test_the_snake_follows_from_the_frobenius_axioms(convex):
    proof = ww.prove_equal(SNAKE, ww.Id(a), FROBENIUS, convex=convex)
    assert (proof.start, proof.result) == (SNAKE, ww.Id(a))
    proof.replay()
    spiders = {"m": merge, "n": copy, "u": ww.Spider(0, 1, a), "v": ww.Spider(1, 0, a)}
    model = ww.Model(MODEL.dims, {name: reference(x, MODEL) for name, x in spiders.items()})
    assert all(have_same_value(step.diagram, ww.Id(a), model) for step in proof)


def test_a_proof_that_must_grow_first():
    ww.prove_equal(n @ a >> a @ m, m >> n, FROBENIUS).replay()


def test_not_found_is_not_unequal():
    assert ww.prove_equal(build_comb(3), build_comb(3) >> f, [ASSOC]) is None
    with pytest.raises(ww.BudgetExceeded, match="may still be equal"):
        ww.prove_equal(m, ww.Swap(a, a) >> m, FROBENIUS, budget=200)
    assert ww.prove_equal(f, f)
    assert ww.prove_equal(f, copy >> merge >> f).result == copy >> merge >> f
    assert ww.prove_equal(u >> v, ww.Id(), []) is None


def test_a_model_of_a_rule_keeps_its_value_under_rewriting():
    addition = np.array(
        [[[(i + j) % 3 == k for k in range(3)] for j in range(3)] for i in range(3)]
    )
    model = ww.Model.random(MODEL.dims, arrays={m: addition})
    diagram = f @ copy @ a >> build_comb(3) >> g
    derivation = ww.derive(diagram, [ASSOC])
    assert len(derivation) == 2
    assert all(have_same_value(step.diagram, diagram, model) for step in derivation)
    assert not have_same_value(derivation.result, diagram)


def test_derivations_slice_and_reverse():
    derivation = ww.derive(ww.Spider(1, 1, a) >> f >> g, ww.Rule("identity", f, a))
    assert [step.rule for step in derivation.reversed()] == ["-identity", "built-in laws"]
    derivation.reversed().replay()
    assert derivation[2:].result == derivation[1:].result == g


def test_a_left_side_with_more_like_boxes_than_the_diagram_fails_at_once():
    left, diagram = (functools.reduce(operator.matmul, [f] * count) for count in (30, 29))
    assert ww.Rule("r", left, left).matches(diagram @ g) == []


def test_arguments_of_the_wrong_type_are_named():
    with expect_error("limit must be an integer"):
        ASSOC.matches(m, limit=None)
    with expect_error("families is a name"):
        ww.derive(m, families=None)
    assert ww.Derivation(m, [], ASSOC).rules == (ASSOC,)
