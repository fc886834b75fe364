"""Every built-in step keeps the tensor, and the normal form does not depend on the order."""

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import wirework as ww
from support import MODEL, a, b, expect_error, f, g, have_same_value, is_close, shuffle_nodes
from wirework.rewrite import explicit, laws
from wirework.rewrite.mutable_hypergraph import BOUNDARY
from wirework.verify import reference
from wirework.verify.strategies import diagrams, models, types


def is_value_kept_at_each_step(diagram, model=MODEL, seed=None):
    value = reference(diagram, model)
    return all(
        (step.diagram.dom, step.diagram.cod) == (diagram.dom, diagram.cod)
        and is_close(reference(step.diagram, model), value)
        for step in ww.derive(diagram, seed=seed)
    )


@given(diagrams(), models(), st.none() | st.integers(0, 9))
def test_each_step_keeps_the_boundary_and_the_tensor(diagram, model, seed):
    assert is_value_kept_at_each_step(diagram, model, seed)


@given(diagrams(max_moves=16))
def test_the_normal_form_is_idempotent_and_the_same_in_any_order(diagram):
    normal = ww.normalize(diagram)
    assert ww.normalize(normal) == normal
    assert len(ww.derive(normal)) == 0
    assert ww.equal(normal, diagram)
    for seed in None, 1, 2:
        result = ww.derive(shuffle_nodes(diagram, seed or 0), seed=seed).result
        assert result == normal
        assert hash(result) == hash(normal)


@given(diagrams())
def test_normalising_keeps_the_tensor(diagram):
    assert have_same_value(ww.normalize(diagram), diagram)


SEARCH = settings(max_examples=3000, phases=["generate"])


@pytest.mark.parametrize("law", laws.LAWS)
def test_each_law_fires_on_the_random_diagrams(law):
    example = find(diagrams(), lambda d: any(s.rule == law for s in ww.derive(d)), settings=SEARCH)
    assert is_value_kept_at_each_step(example)


def drop_circles(monkeypatch):
    monkeypatch.setattr(explicit, "add_circle", lambda graph, formula: [])


def exchange_cut_wires(monkeypatch):
    def apply_match(self, graph, match):
        (ins, inner), (_, outs) = map(graph.get_legs, match.edges)
        if len({graph.vertex_labels[wire] for wire in outs}) == 1:
            outs.reverse()
        return explicit.bypass_edges(graph, match.edges, inner, ins, outs)

    monkeypatch.setattr(laws.BetaCut, "apply_match", apply_match)


def drop_a_looped_spider(monkeypatch):
    apply_loop = laws.Loop.apply_match

    def apply_match(self, graph, match):
        sites = apply_loop(self, graph, match)
        graph.remove_edges([site for site in sites if site >= 0])
        return sites

    monkeypatch.setattr(laws.Loop, "apply_match", apply_match)


def exchange_yanked_wires(monkeypatch):
    apply_yank = laws.Yank.apply_match

    def apply_match(self, graph, match):
        sites = apply_yank(self, graph, match)
        if len(graph.cod) > 1 and graph.cod[-1] is graph.cod[-2]:
            ports = graph.get_ports(BOUNDARY)[-2:]
            for port, wire in zip(ports, [graph.port_vertices[x] for x in reversed(ports)]):
                graph.move_port(port, wire)
        return sites

    monkeypatch.setattr(laws.Yank, "apply_match", apply_match)


@pytest.mark.parametrize(
    "break_law", [drop_circles, exchange_cut_wires, drop_a_looped_spider, exchange_yanked_wires]
)
def test_a_broken_law_is_caught(break_law, monkeypatch):
    break_law(monkeypatch)
    example = find(
        diagrams(atoms="a"), lambda d: not is_value_kept_at_each_step(d), settings=SEARCH
    )
    monkeypatch.undo()
    assert is_value_kept_at_each_step(example)


@given(types(max_atoms=1) | types(max_size=1))
def test_snakes_frobenius_speciality_and_bends_as_spiders(x):
    copy, merge = ww.Spider(1, 2, x), ww.Spider(2, 1, x)
    equations = [
        (x @ ww.Cap(x.r, x) >> ww.Cup(x, x.r) @ x, ww.Id(x)),
        (ww.Cap(x, x.l) @ x >> x @ ww.Cup(x.l, x), ww.Id(x)),
        (copy @ x >> x @ merge, merge >> copy),
        (x @ copy >> merge @ x, merge >> copy),
        (copy >> merge, ww.Id(x)),
        (copy >> ww.Swap(x, x), copy),
    ]
    if len(x) == 1:
        equations += [
            (ww.Cup(x, x.r), ww.Spider.between(x @ x.r, x) >> ww.Spider(1, 0, x)),
            (ww.Cap(x, x.l), ww.Spider(0, 1, x) >> ww.Spider.between(x, x @ x.l)),
        ]
    for left, right in equations:
        assert ww.normalize(left) == ww.normalize(right)
        assert ww.equal(left, right)
        assert have_same_value(left, right)


def test_a_spider_on_a_product_is_two_spiders_and_a_swap():
    both = ww.Spider(1, 2, a) @ ww.Spider(1, 2, b) >> a @ ww.Swap(a, b) @ b
    assert ww.Spider(1, 2, a @ b) == both
    opened = ww.Destruct("a*b")
    through = ww.Spider(1, 2, ww.formula("a*b")) >> opened @ opened
    assert ww.equal(through, opened >> both)
    assert have_same_value(through, opened >> both)


def test_steps_name_their_rule_and_their_nodes():
    cap, cup = ww.Cap(a.r, a), ww.Cup(a, a.r)
    diagram = f @ cap >> cup @ g >> ww.Spider(1, 2, a) >> ww.Spider(2, 1, a)
    derivation = ww.derive(diagram)
    assert [step.rule for step in derivation] == ["yank", "fuse", "loop", "identity"]
    assert derivation[0].matched == (cap, cup)
    assert derivation.result == f >> g
    assert derivation[1].before == derivation[0].diagram
    yanked = ww.derive(diagram, families="yank")
    assert yanked.result == f >> g >> ww.Spider(1, 2, a) >> ww.Spider(2, 1, a)
    with expect_error("did you mean 'yank'"):
        ww.derive(diagram, families=["yanks"])


def test_a_spider_that_changes_the_winding_stays():
    turn = ww.Spider.between(a.r, a.l)
    assert ww.normalize(turn) == turn


def test_a_large_diagram_meets_no_recursion_limit():
    snake, diagram, plain = a @ ww.Cap(a.r, a) >> ww.Cup(a, a.r) @ f, ww.Id(a), ww.Id(a)
    for _ in range(15_000):
        diagram, plain = diagram >> snake, f >> plain
    assert ww.normalize(diagram) == plain
    assert ww.derive(diagram).result == plain
