"""What several test files share."""

import random
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import wirework as ww
from wirework.diagrams.graphs.port_graph import PortGraph
from wirework.verify import reference

a, b = ww.Ty("a"), ww.Ty("b")
f, g = ww.Box("f", a, a), ww.Box("g", a, a)
MODEL = ww.Model.random({"a": 3, "b": 4}, seed=1)


def is_close(left, right):
    left, right = np.asarray(left), np.asarray(right)
    scale = np.abs(right).max(initial=0)
    return left.shape == right.shape and np.allclose(left, right, rtol=1e-9, atol=1e-10 * scale)


def have_same_value(left, right, model=MODEL):
    """Judged by the dense reference alone."""
    same_boundary = (left.dom, left.cod) == (right.dom, right.cod)
    return same_boundary and is_close(reference(left, model), reference(right, model))


def expect_error(match):
    return pytest.raises(ww.WireworkError, match=match)


def shuffle_nodes(diagram, seed=0, legs=False):
    """The same graph with its nodes, and if asked its spiders' legs, in another order."""
    rng, graph = random.Random(seed), diagram.graph
    ports = [(node, list(ins), list(outs)) for node, ins, outs in graph.iterate_ports()]
    rng.shuffle(ports)
    for index, (node, ins, outs) in enumerate(ports):
        if legs and isinstance(node, ww.Spider) and (ins or outs):
            rng.shuffle(ins), rng.shuffle(outs)
            sides = (
                ww.diagrams.types.make_type(tuple(graph.types[w] for w in x)) for x in (ins, outs)
            )
            ports[index] = ww.Spider.between(*sides), ins, outs
    sources = [*range(len(graph.dom)), *(wire for _, _, outs in ports for wire in outs)]
    targets = [*(wire for _, ins, _ in ports for wire in ins), *graph.outputs]
    nodes = tuple(node for node, _, _ in ports)
    return ww.Diagram(PortGraph(graph.dom, graph.cod, nodes, tuple(map(sources.index, targets))))


needs = pytest.mark.needs


def measure_peak_memory(function):
    tracemalloc.start()
    try:
        return function(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def run_script(script, directory=None):
    """The standard output of a Python script, run in a new process with 2 GB of memory."""
    limit = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))\n"
    command = [sys.executable, "-c", f"{limit}import wirework as ww\n{script}"]
    result = subprocess.run(command, cwd=directory, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    return result.stdout
