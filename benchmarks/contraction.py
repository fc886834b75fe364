"""Job 19: contract closed networks beside opt_einsum and cotengra, and print the table.

    python benchmarks/contraction.py

Every index has dimension 2. A time covers the search for an order and the arithmetic, with empty
caches and under one memory limit. cotengra's time is that of its fastest preset for the network.
It runs with none of its optional accelerators, such as kahypar and cotengrust.
"""

import math
import sys
import warnings
from functools import partial

from timing import measure_best_time, serve_request  # isort: skip

import networkx as nx
import numpy as np
import run
lazy import cotengra
lazy import opt_einsum

lazy import wirework as ww

MEMORY = 2**31
# The peers limit only the largest intermediate tensor, so it may take half of the memory.
MAX_PEER_ENTRIES = MEMORY // 8 // 2
# A route is skipped if its order takes more multiplications, as it cannot then be the fastest.
MAX_PEER_OPERATIONS = 10**12
COTENGRA_PRESETS = ["greedy", "random-greedy", "auto", "auto-hq"]
NETWORKS = [("regular", 50), ("regular", 100), ("regular", 150), ("grid", 8), ("grid", 12)]
TARGET_SPEEDUP = 2
PLANNED_GRID_SIDE, MAX_PLANNED_OPERATIONS = 24, 2e11


def build_terms(family, size):
    """The indices of each tensor: a tensor for each vertex of a graph, an index for each edge."""
    is_grid = family == "grid"
    graph = nx.grid_2d_graph(size, size) if is_grid else nx.random_regular_graph(3, size, seed=size)
    index_of_edge = {frozenset(edge): index for index, edge in enumerate(graph.edges)}
    return [[index_of_edge[frozenset(edge)] for edge in graph.edges(vertex)] for vertex in graph]


def generate_arrays(terms):
    """Positive entries, so that no cancellation separates the answers of two orders."""
    rng = np.random.default_rng(0)
    return [rng.random((2,) * len(term)) for term in terms]


def build_diagram(terms):
    atom = ww.Ty("a")
    words = [ww.Word(f"t{index}", atom ** len(term)) for index, term in enumerate(terms)]
    return ww.connect(*[(word, [], term) for word, term in zip(words, terms)])


def clear_caches(package):
    for name, module in list(sys.modules.items()):
        if name.startswith(package):
            for value in list(vars(module).values()):
                if hasattr(type(value), "cache_clear"):
                    value.cache_clear()


def measure_contraction(contract, setup):
    """The least time of `contract(*setup())` and its value, or None if it gives no value."""
    values = []
    seconds = measure_best_time(contract, lambda value: values.append(value) or True, setup)
    answers = [float(value) for value in values if value is not None]
    return {"seconds": seconds, "values": answers} if len(answers) == len(values) else None


def time_wirework(family, size):
    terms = build_terms(family, size)
    arrays = {f"t{index}": array for index, array in enumerate(generate_arrays(terms))}

    def setup():
        clear_caches("wirework.semantics")
        return [build_diagram(terms)]

    return measure_contraction(lambda diagram: ww.Model(2, arrays, memory=MEMORY)(diagram), setup)


def time_opt_einsum(family, size):
    terms = build_terms(family, size)
    arrays = generate_arrays(terms)
    equation = ",".join("".join(map(opt_einsum.get_symbol, term)) for term in terms) + "->"

    def contract():
        # Its randomised search ignores `memory_limit`, so the limit is checked here.
        path, info = opt_einsum.contract_path(equation, *arrays, optimize="auto-hq")
        if info.largest_intermediate > MAX_PEER_ENTRIES or info.opt_cost > 2 * MAX_PEER_OPERATIONS:
            return None
        return opt_einsum.contract(equation, *arrays, optimize=path)

    return measure_contraction(contract, lambda: clear_caches("opt_einsum") or ())


def time_cotengra(family, size, preset):
    terms = build_terms(family, size)
    arrays = generate_arrays(terms)
    shapes = [array.shape for array in arrays]
    warnings.filterwarnings("ignore", "Couldn't import `kahypar`")
    # Worker processes would escape the measurement of CPU time.
    create_optimizer = {
        "greedy": lambda: "greedy",
        "random-greedy": partial(cotengra.RandomGreedyOptimizer, seed=0, parallel=False),
        "auto": partial(cotengra.AutoOptimizer, cache=False, parallel=False),
        "auto-hq": partial(cotengra.AutoHQOptimizer, cache=False, parallel=False),
    }[preset]

    def contract():
        tree = cotengra.array_contract_tree(terms, (), shapes=shapes, optimize=create_optimizer())
        if tree.max_size() > MAX_PEER_ENTRIES:
            tree = tree.slice(target_size=MAX_PEER_ENTRIES, seed=0)
        return tree.contract(arrays) if tree.contraction_cost() <= MAX_PEER_OPERATIONS else None

    return measure_contraction(contract, lambda: clear_caches("cotengra") or ())


def count_sweep_operations(terms):
    """The multiplications of absorbing the tensors one at a time, in the order of `terms`."""
    boundary, operation_count = set(terms[0]), 0
    for term in terms[1:]:
        operation_count += 2 ** len(boundary.union(term))
        boundary.symmetric_difference_update(term)
    return operation_count


def print_network_row(family, size, peer_python):
    ours = run.run_request(sys.executable, "contraction.py", ["time_wirework", family, size])
    requests = {"opt_einsum `auto-hq`": ["time_opt_einsum", family, size]}
    for preset in COTENGRA_PRESETS:
        requests[f"cotengra `{preset}`"] = ["time_cotengra", family, size, preset]
    peer_seconds = {}
    for route, request in requests.items():
        if result := run.run_request(peer_python, "contraction.py", request):
            if not np.allclose(ours["values"], result["values"][0], rtol=1e-9, atol=0):
                raise AssertionError(f"Wirework and {route} disagree on {family} {size}")
            peer_seconds[route] = result["seconds"]
    cells = []
    for peer in "opt_einsum", "cotengra":
        routes = [route for route in peer_seconds if route.startswith(peer)]
        route = min(routes, key=peer_seconds.get, default=None)
        cells.append(
            f"{route.split()[1]} {run.format_seconds(peer_seconds[route])}"
            if route
            else "over the limit"
        )
    speedup = min(peer_seconds.values(), default=math.inf) / ours["seconds"]
    description = f"{size}×{size} grid" if family == "grid" else f"3-regular, {size} boxes"
    verdict = run.format_ratio(TARGET_SPEEDUP), "yes" if speedup >= TARGET_SPEEDUP else "**no**"
    run.print_row(
        "19",
        description,
        run.format_seconds(ours["seconds"]),
        *cells,
        run.format_ratio(speedup),
        *verdict,
    )


def print_planning_table():
    terms = build_terms("grid", PLANNED_GRID_SIDE)
    planned = ww.Model(2).cost(build_diagram(terms)).operations
    sweep = count_sweep_operations(terms)
    run.print_header("job", "what", "planned operations", "sweep by rows", "ratio", "target", "met")
    run.print_row(
        "19", f"{PLANNED_GRID_SIDE}×{PLANNED_GRID_SIDE} grid", f"{planned:.2g}", f"{sweep:.2g}",
        run.format_ratio(sweep / planned), f"{MAX_PLANNED_OPERATIONS:.0e}",
        "yes" if planned <= MAX_PLANNED_OPERATIONS else "**no**",
    )  # fmt: skip


def main():
    peer_python = run.install_peers("python3.15")
    run.print_header(
        "job", "what", "Wirework", "opt_einsum", "cotengra", "speed-up", "target", "met"
    )
    for family, size in NETWORKS:
        print_network_row(family, size, peer_python)
    print()
    print_planning_table()


if __name__ == "__main__":
    serve_request(globals()) if sys.argv[1:] else main()
