"""Job 18: compare regular graphs of spiders, beside networkx and nauty, and print the table.

    python benchmarks/isomorphism.py

A diagram has a spider for each vertex, and a box each way along each edge. The peers are given the
plain undirected graphs, which is their fastest route.
"""

import operator
import random
import signal
import sys

from timing import measure_best_time, serve_request  # isort: skip

import networkx as nx
import run
lazy import pynauty

lazy import wirework as ww

TIMEOUT_SECONDS = 20
TARGET_SPEEDUP, MAX_SECONDS, MAX_LIMITED_SIZE = 10, 1, 200
CASES = [
    *((family, size) for family in ("shuffled", "different") for size in (16, 40, 200, 2_000)),
    ("Shrikhande and rook's", 16),
    ("two tori", 36),
]


def build_graphs(family, size):
    """Two graphs, with vertices and edges in random orders, and whether they are isomorphic."""
    if family == "two tori":
        graphs = [nx.grid_2d_graph(rows, size // rows, periodic=True) for rows in (3, 6)]
    elif family.startswith("Shrikhande"):
        graphs = [
            nx.grid_2d_graph(4, 4, periodic=True),
            nx.cartesian_product(*[nx.complete_graph(4)] * 2),
        ]
        graphs[0].add_edges_from([((i, j), ((i + 1) % 4, (j + 1) % 4)) for i, j in graphs[0]])
    else:
        seeds = size, size + (family == "different")
        graphs = [nx.random_regular_graph(3, size, seed=seed) for seed in seeds]
    rng, shuffled = random.Random(0), []
    for graph in graphs:
        numbers = dict(zip(graph, rng.sample(range(size), size)))
        edges = [(numbers[u], numbers[v]) for u, v in graph.edges]
        shuffled.append(nx.Graph(rng.sample(edges, len(edges))))
    return shuffled, family == "shuffled"


def time_wirework(family, size, comparison):
    graphs, expected = build_graphs(family, size)
    box = ww.Box("f", ww.Ty("a"), ww.Ty("a"))
    compare = {"equal": ww.equal, "==": operator.eq, "hash": lambda x, y: hash(x) == hash(y)}

    def build_diagrams():
        return [ww.connect(*[(box, [u], [v]) for u, v in x.to_directed().edges]) for x in graphs]

    return measure_best_time(compare[comparison], lambda answer: answer == expected, build_diagrams)


def time_networkx(family, size):
    """None if it takes longer than the timeout."""
    graphs, expected = build_graphs(family, size)

    def raise_timeout(*_):
        raise TimeoutError

    # A timer on CPU time would reduce the resolution of `process_time` to one scheduler tick.
    signal.signal(signal.SIGALRM, raise_timeout)
    signal.alarm(TIMEOUT_SECONDS)
    try:
        return measure_best_time(
            lambda: nx.vf2pp_is_isomorphic(*graphs), lambda answer: answer == expected
        )
    except TimeoutError:
        return None


def time_nauty(family, size):
    graphs, expected = build_graphs(family, size)
    converted = [pynauty.Graph(size, adjacency_dict=nx.to_dict_of_lists(x)) for x in graphs]
    return measure_best_time(
        lambda: pynauty.isomorphic(*converted), lambda answer: answer == expected
    )


def print_case_row(family, size, peer_python):
    ours = [
        run.run_request(
            sys.executable, "isomorphism.py", ["time_wirework", family, size, comparison]
        )
        for comparison in ("equal", "==", "hash")
    ]
    networkx, nauty = (
        run.run_request(peer_python, "isomorphism.py", [job, family, size])
        for job in ("time_networkx", "time_nauty")
    )
    speedup, bound = (networkx or TIMEOUT_SECONDS) / max(ours), "" if networkx else "over "
    is_met = speedup >= TARGET_SPEEDUP and (size > MAX_LIMITED_SIZE or max(ours) < MAX_SECONDS)
    run.print_row(
        f"{family}, {size:,}", *map(run.format_seconds, ours),
        bound + run.format_seconds(networkx or TIMEOUT_SECONDS), run.format_seconds(nauty),
        bound + run.format_ratio(speedup), "yes" if is_met else "**no**",
    )  # fmt: skip


def main():
    peer_python = run.install_peers("python3.15")
    run.print_header("graphs", "`equal`", "`==`", "`hash`", "networkx", "nauty", "speed-up", "met")
    for family, size in CASES:
        print_case_row(family, size, peer_python)


if __name__ == "__main__":
    serve_request(globals()) if sys.argv[1:] else main()
