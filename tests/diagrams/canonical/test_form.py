"""The canonical form is equal exactly for isomorphic hypergraphs."""

import itertools
import operator
import random
from collections import Counter
from functools import reduce

import networkx as nx
import pytest

import wirework as ww
from support import a, b, f, g, run_script
from wirework.diagrams.canonical.form import compute_canonical_form
from wirework.diagrams.graphs.hypergraph import Hypergraph

LABELS = [a.wires[0].formula, b.wires[0].formula]
BOXES = [f, f, f, g, ww.Word("u", a), ww.Box("m", a @ a, a), ww.Word("s", ww.Ty())]


def make_hypergraph(labels, edges, boundary):
    nodes, legs = [node for node, _ in edges], [legs for _, legs in edges]
    return Hypergraph((), (), labels, nodes, legs, tuple(boundary), ())


def permute_vertices(hypergraph, permutation):
    labels = [hypergraph.labels[permutation.index(x)] for x in range(len(permutation))]
    legs = [tuple(permutation[x] for x in legs) for legs in hypergraph.legs]
    inputs = tuple(permutation[x] for x in hypergraph.inputs)
    return hypergraph._replace(labels=labels, legs=legs, inputs=inputs)


def shuffle_hypergraph(hypergraph, rng):
    count = len(hypergraph.labels)
    permuted = permute_vertices(hypergraph, rng.sample(range(count), count))
    edges = rng.sample(list(zip(permuted.nodes, permuted.legs)), len(permuted.nodes))
    return make_hypergraph(permuted.labels, edges, permuted.inputs)


def is_isomorphic_by_brute_force(first, second):
    def describe_hypergraph(hypergraph):
        edges = Counter(zip([node.name for node in hypergraph.nodes], hypergraph.legs))
        return hypergraph.labels, hypergraph.inputs, edges

    expected, permutations = (
        describe_hypergraph(second),
        itertools.permutations(range(len(first.labels))),
    )
    return any(describe_hypergraph(permute_vertices(first, x)) == expected for x in permutations)


def draw_hypergraph(rng):
    """Half are closed under a random permutation, so that they have automorphisms."""
    count = rng.randint(1, 6)
    is_symmetric, permutation = rng.random() < 0.5, rng.sample(range(count), count)
    edges = []
    for box in rng.choices(BOXES, k=rng.randint(0, 3 if is_symmetric else 7)):
        orbit = [tuple(rng.choices(range(count), k=box.n_in + box.n_out))]
        while is_symmetric and (legs := tuple(permutation[x] for x in orbit[-1])) != orbit[0]:
            orbit.append(legs)
        edges += [(box, legs) for legs in orbit]
    labels = rng.choices(LABELS, [9, 1], k=count)
    return make_hypergraph(labels, edges, rng.choices(range(count), k=rng.choice([0, 0, 1, 2])))


def exchange_two_legs(hypergraph, rng):
    """A hypergraph with the same degrees, which may or may not be isomorphic."""
    legs = list(map(list, hypergraph.legs))
    if ports := [(edge, port) for edge in legs for port in range(len(edge))]:
        (first, i), (second, j) = rng.choices(ports, k=2)
        first[i], second[j] = second[j], first[i]
    return hypergraph._replace(legs=list(map(tuple, legs)))


def test_forms_agree_with_trying_every_bijection():
    rng, outcomes = random.Random(0), Counter()
    for _ in range(1500):
        first = draw_hypergraph(rng)
        form = compute_canonical_form(first)
        assert form == compute_canonical_form(shuffle_hypergraph(first, rng)), first
        second = shuffle_hypergraph(exchange_two_legs(first, rng), rng)
        expected = is_isomorphic_by_brute_force(first, second)
        assert (form == compute_canonical_form(second)) == expected, (first, second)
        outcomes[expected] += 1
    assert min(outcomes.values()) > 300


def encode_graph(graph):
    graph = nx.convert_node_labels_to_integers(graph)
    return make_hypergraph(LABELS[:1] * len(graph), [(f, x) for x in graph.to_directed().edges], ())


def test_the_atlas_of_all_graphs_up_to_seven_vertices_has_no_two_equal_forms():
    rng, hypergraphs = random.Random(0), list(map(encode_graph, nx.graph_atlas_g()))
    forms = list(map(compute_canonical_form, hypergraphs))
    assert len(set(forms)) == len(forms) == 1253
    assert forms == [compute_canonical_form(shuffle_hypergraph(x, rng)) for x in hypergraphs]


def build_shrikhande_graph():
    graph = nx.grid_2d_graph(4, 4, periodic=True)
    graph.add_edges_from([((i, j), ((i + 1) % 4, (j + 1) % 4)) for i, j in graph])
    return graph


def build_cfi_graph(base, twist_count):
    """The graphs of Cai, Fürer and Immerman, which refinement cannot tell apart by parity."""
    graph = nx.Graph()
    for vertex in base:
        for bits in itertools.product((0, 1), repeat=len(base[vertex])):
            if sum(bits) % 2 == 0:
                graph.add_edges_from(
                    ((vertex, bits), (vertex, *x)) for x in zip(base[vertex], bits)
                )
    for index, (u, v) in enumerate(base.edges):
        graph.add_edges_from(((u, v, bit), (v, u, bit ^ (index < twist_count))) for bit in (0, 1))
    return graph


ROOKS = nx.cartesian_product(nx.complete_graph(4), nx.complete_graph(4))
SYMMETRIC_GRAPHS = [
    build_shrikhande_graph(),
    ROOKS,
    nx.disjoint_union_all([ROOKS, build_shrikhande_graph(), ROOKS]),
    nx.disjoint_union_all([ROOKS, build_shrikhande_graph(), build_shrikhande_graph()]),
    nx.complement(nx.disjoint_union(ROOKS, build_shrikhande_graph())),
    nx.grid_2d_graph(3, 12, periodic=True),
    nx.grid_2d_graph(6, 6, periodic=True),
    nx.complete_graph(12),
    nx.complete_bipartite_graph(6, 7),
    nx.complete_multipartite_graph(*[2] * 32),
    nx.complement(nx.disjoint_union_all(map(nx.cycle_graph, [3, 4] * 7))),
    nx.lexicographic_product(nx.cycle_graph(12), nx.disjoint_union(*map(nx.cycle_graph, [3, 4]))),
    nx.hypercube_graph(5),
    nx.balanced_tree(2, 6),
    nx.corona_product(nx.cycle_graph(8), nx.cycle_graph(4)),
    nx.corona_product(nx.complete_graph(6), nx.path_graph(3)),
    nx.paley_graph(29).to_undirected(),
    nx.random_regular_graph(3, 40, seed=1),
    nx.random_regular_graph(3, 40, seed=2),
    build_cfi_graph(nx.petersen_graph(), 0),
    build_cfi_graph(nx.petersen_graph(), 1),
]


def test_symmetric_graphs_have_one_form_each():
    rng, forms = random.Random(0), []
    for hypergraph in map(encode_graph, SYMMETRIC_GRAPHS):
        (form,) = {compute_canonical_form(shuffle_hypergraph(hypergraph, rng)) for _ in range(4)}
        forms.append(form)
    assert len(set(forms)) == len(forms)


def test_two_twists_of_a_cfi_graph_cancel():
    first, second = (encode_graph(build_cfi_graph(nx.petersen_graph(), x)) for x in (0, 2))
    assert compute_canonical_form(first) == compute_canonical_form(second)


@pytest.mark.parametrize("are_same", [operator.eq, ww.equal])
def test_diagrams_of_spiders_compare_as_their_graphs_do(are_same):
    def build_spiders(graph, seed):
        arcs = random.Random(seed).sample(list(graph.to_directed().edges), 2 * graph.size())
        return ww.connect(*[(f, [source], [target]) for source, target in arcs])

    assert are_same(build_spiders(ROOKS, 1), build_spiders(ROOKS, 2))
    assert not are_same(build_spiders(ROOKS, 1), build_spiders(build_shrikhande_graph(), 2))


def test_chains_that_differ_in_the_position_of_one_box_hash_apart():
    chains = [reduce(operator.rshift, [f] * x + [g] + [f] * (99 - x)) for x in range(100)]
    assert len(set(map(hash, chains))) == 100


def test_the_form_does_not_depend_on_the_order_of_interning():
    script = """
from wirework.diagrams.canonical.form import compute_canonical_form
from wirework.diagrams.collapsed import encode_collapsed
parts = [ww.Word(x, ww.Ty(y)) >> ww.Spider(1, 0, ww.Ty(y)) for x in {0} for y in {0}]
print(compute_canonical_form(encode_collapsed(parts[0] @ parts[1] @ parts[2] @ parts[3])))
"""
    assert run_script(script.format('"xy"')) == run_script(script.format('"yx"'))
