"""Every strategy gives a valid order, and the search gives a cheap one."""

from random import Random

import networkx as nx
import numpy as np
import opt_einsum
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wirework as ww
from support import a, is_close
from wirework.semantics.backends.backend import Backend
from wirework.semantics.contraction.builder import build_plan
from wirework.semantics.contraction.executor import execute_plan
from wirework.semantics.contraction.network import Network, list_path_terms
from wirework.semantics.contraction.order.annealing import ContractionTree
from wirework.semantics.contraction.order.cost_model import WRITE_COST
from wirework.semantics.contraction.order.greedy import find_greedy_order
from wirework.semantics.contraction.order.masks import IndexMasks
from wirework.semantics.contraction.order.optimal import find_optimal_path
from wirework.semantics.contraction.order.search import is_worth_searching, search_orders
from wirework.semantics.contraction.order.sweep import SweepGenerator
from wirework.semantics.contraction.simplification import simplify_network


def list_terms(graph):
    """A term for each vertex in order, with an index for each edge."""
    index_of_edge = {frozenset(edge): index for index, edge in enumerate(graph.edges)}
    return [tuple(index_of_edge[frozenset(edge)] for edge in graph.edges(x)) for x in graph]


def build_shuffled_diagram(terms):
    parts = [(ww.Word(f"t{n}", a ** len(term)), [], term) for n, term in enumerate(terms)]
    Random(0).shuffle(parts)
    return ww.connect(*parts)


def count_sweep_operations(terms):
    """The multiplications, at dimension 2, of absorbing the tensors in the order of `terms`."""
    boundary, operation_count = set(), 0
    for term in terms:
        operation_count += 2 ** len(boundary.union(term))
        boundary.symmetric_difference_update(term)
    return operation_count


@st.composite
def draw_network(draw):
    """A network with spiders, diagonals, indices of size 1, circles and disconnected parts."""
    sizes = [3, *draw(st.lists(st.sampled_from([1, 2, 3, 5]), min_size=1, max_size=6))]
    indices = st.integers(0, len(sizes) - 1)
    terms = [
        (0,),
        *draw(st.lists(st.lists(indices, max_size=3).map(tuple), min_size=2, max_size=6)),
    ]
    used_indices = st.sampled_from(sorted({index for term in terms for index in term}))
    return Network(terms, tuple(draw(st.lists(used_indices, max_size=3, unique=True))), sizes)


@given(draw_network(), st.integers(0, 9))
def test_every_strategy_gives_the_value_of_einsum_at_the_cost_that_it_states(network, seed):
    rng = np.random.default_rng(seed)
    arrays = [rng.random(network.get_shape(term)) for term in network.terms]
    circles = [index for index, count in enumerate(network.count_uses()) if not count]
    expected = np.einsum(*(x for pair in zip(arrays, network.terms) for x in pair), network.output)
    simplification = simplify_network(network)
    simplified = simplification.network
    masks = IndexMasks(simplified)
    annealed = ContractionTree(masks, SweepGenerator(simplified).generate_path(Random(seed)))
    sweep = annealed.to_order()
    annealed.anneal(5, Random(seed))
    optimal = ContractionTree(masks, find_optimal_path(simplified)).to_order()
    for cost, path in find_greedy_order(simplified), sweep, annealed.to_order(), optimal:
        plan = build_plan(simplification, path)
        value = execute_plan(plan, arrays, Backend())
        assert is_close(value, expected * network.count_entries(circles))
        product_terms = list_path_terms(simplified, path)[len(simplified.terms) :]
        written_entries = sum(map(network.count_entries, product_terms))
        assert cost == plan.operation_count + WRITE_COST * written_entries


def test_a_24_by_24_grid_costs_no_more_than_a_sweep_by_rows():
    terms = list_terms(nx.grid_2d_graph(24, 24))
    operation_count = ww.Model(2).cost(build_shuffled_diagram(terms)).operations
    assert operation_count <= count_sweep_operations(terms) < 2e11


@pytest.mark.parametrize(
    "graph",
    [
        nx.grid_2d_graph(30, 16),
        nx.grid_2d_graph(10, 10, periodic=True),
        nx.grid_graph((4, 4, 8)),
        nx.triangular_lattice_graph(14, 18),
        nx.disjoint_union(nx.grid_2d_graph(16, 16), nx.grid_2d_graph(16, 16)),
    ],
    ids=["rectangle", "torus", "cubic", "triangular", "disconnected"],
)
def test_a_lattice_costs_about_what_a_sweep_by_rows_does(graph):
    terms = list_terms(graph)
    operation_count = ww.Model(2).cost(build_shuffled_diagram(terms)).operations
    assert operation_count <= 3 * count_sweep_operations(terms)


def test_a_random_network_costs_less_than_by_opt_einsums_randomised_search():
    network = Network(list_terms(nx.random_regular_graph(3, 130, seed=0)), (), [2] * 195)
    equation = ",".join("".join(map(opt_einsum.get_symbol, term)) for term in network.terms)
    shapes, optimizer = (
        map(network.get_shape, network.terms),
        opt_einsum.RandomGreedy(max_repeats=32),
    )
    _, peer = opt_einsum.contract_path(f"{equation}->", *shapes, shapes=True, optimize=optimizer)
    operation_count = ww.Model(2).cost(build_shuffled_diagram(network.terms)).operations
    assert operation_count < peer.opt_cost / 2  # which counts additions too


def test_the_search_is_repeatable_and_its_effort_follows_the_cost():
    terms = list_terms(nx.random_regular_graph(3, 40, seed=0))
    cheap, moderate, costly = (Network(terms, (), [size] * 60) for size in (2, 7, 12))
    assert not is_worth_searching(cheap, find_greedy_order(cheap))
    first, second, longer = (
        search_orders(network, find_greedy_order(network))
        for network in (moderate, moderate, costly)
    )
    assert first == second
    assert 1 < len(first) < len(longer)


def test_a_searched_order_is_sliced_to_fit_the_memory_limit():
    diagram = build_shuffled_diagram(list_terms(nx.random_regular_graph(3, 120, seed=1)))
    unlimited = ww.Model.random(2)
    memory = unlimited.cost(diagram).peak_bytes // 4
    limited = ww.Model.random(2, memory=memory)
    assert limited.prepare_diagram(diagram)[0].is_sliced
    assert limited.cost(diagram).operations <= 4 * unlimited.cost(diagram).operations
    assert is_close(limited(diagram), unlimited(diagram))
