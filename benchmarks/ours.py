"""The jobs in Wirework. What it defers or caches is inside the timing, unless a job says warm."""

import random
import sys
import tempfile
from collections import defaultdict
from functools import reduce
from operator import matmul, rshift
from pathlib import Path

from timing import measure_best_time, serve_request  # isort: skip

import inputs
import numpy as np

import wirework as ww
from wirework.diagrams.graphs.port_graph import PortGraph
from wirework.verify import reference

n, s = ww.Ty("n"), ww.Ty("s")
TYPES = {1: n, 2: n @ n.l, 3: n.r @ s @ n.l}
measure = measure_best_time


def clear_caches():
    """Empty the caches that depend on a job's input."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("wirework.semantics", "wirework.grammar.")):
            for value in list(vars(module).values()):
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
    return ()


def time_compose(size, operator=rshift):
    boxes = [ww.Box(f"f{index}", n, n) for index in range(size)]
    return measure(lambda: reduce(operator, boxes).nodes, lambda nodes: len(nodes) == size)


def time_tensor(size):
    return time_compose(size, matmul)


def time_snakes(size):
    f = ww.Box("f", n, n)

    def setup():
        diagram = ww.Id(n)
        for _ in range(size):
            diagram = diagram >> n @ ww.Cap(n.r, n) >> ww.Cup(n, n.r) @ n >> f
        return [diagram]

    return measure(ww.normalize, lambda normal: normal.nodes == (f,) * size, setup)


def time_fusion(size):
    ins, outs = defaultdict(list), defaultdict(list)
    for edge, (source, target) in enumerate([*inputs.build_spider_graph(size), (0, None)]):
        outs[source].append(edge)
        ins[target].append(edge)
    spiders = {(i, o): ww.Spider(i, o, n) for i in range(40) for o in range(40)}
    parts = [(spiders[len(ins[v]), len(outs[v])], ins[v], outs[v]) for v in range(size)]
    graph = ww.connect(*parts, outputs=ins[None]).graph
    del parts, ins, outs

    def setup():
        return [ww.Diagram(PortGraph(graph.dom, graph.cod, graph.nodes, graph.wire_of_target))]

    return measure(ww.normalize, lambda normal: normal == ww.Spider(0, 1, n), setup)


def time_equality(size):
    orders = inputs.build_two_orders(size)
    boxes = {name: ww.Box(name, n @ n, n @ n) for name, _ in orders[0]}

    def setup():
        return [
            reduce(rshift, (n**index @ boxes[f] @ n ** (6 - index) for f, index in x))
            for x in orders
        ]

    return measure(ww.equal, lambda same: same is True, setup)


def time_reassociation(size):
    """The time of one step. There are `size - 1` when the root goes first."""
    m = ww.Box("m", n @ n, n)
    steps = [(m, [-index, index + 1], [-index - 1]) for index in range(size)]

    def setup():
        rule = ww.Rule("assoc", m @ n >> m, n @ m >> m)
        return ww.connect(*steps, inputs=range(size + 1), outputs=[-size]), [rule]

    def is_right_comb(normal):
        return (
            all(ins[0] <= size for _, ins, _ in normal.graph.iterate_ports())
            and len(normal.nodes) == size
        )

    return measure(ww.normalize, is_right_comb, setup) / (size - 1)


def build_sentence(words):
    """The sentence of these (name, order) pairs."""
    row = reduce(matmul, [ww.Word(name, TYPES[order]) for name, order in words])
    verb = [order for _, order in words].index(3)
    left = reduce(matmul, [ww.Cup(n.l, n)] * (verb - 1), ww.Id(n)) @ n.r @ s
    right = reduce(matmul, [ww.Cup(n.l, n)] * (len(words) - verb - 1))
    return row >> left @ right >> ww.Cup(n, n.r) @ s


def time_evaluation(length, dim, warm=False):
    words, expected = inputs.build_sentence(length, dim)
    model = ww.Model(dim, dict(words))

    def setup():
        timed_model = model if warm else ww.Model(dim, dict(words), *clear_caches())
        return timed_model, build_sentence([(name, array.ndim) for name, array in words])

    return measure(ww.Model.__call__, lambda value: np.allclose(value, expected), setup)


def time_map():
    rows, arrays = inputs.build_corpus()

    def build_phrase(adjective, noun):
        word = ww.Word(noun, n)
        return ww.Word(adjective, TYPES[2]) @ word >> n @ ww.Cup(n.l, n) if adjective else word

    def build_clause(a, subject, verb, b, obj):
        words = build_phrase(a, subject) @ ww.Word(verb, TYPES[3]) @ build_phrase(b, obj)
        return words >> ww.Cup(n, n.r) @ s @ ww.Cup(n.l, n)

    def run_job():
        return list(ww.Model(50, arrays).map(build_clause(*row) for row in rows))

    return measure(run_job, lambda values: inputs.check_values(rows, arrays, values), clear_caches)


def time_stream(size):
    """Sentences through `map`, each built on demand and its value discarded."""
    rows, arrays = inputs.build_corpus()
    orders = [[(word, arrays[word].ndim) for word in row if word] for row in rows]

    def run_job():
        sentences = (build_sentence(orders[index % len(rows)]) for index in range(size))
        return sum(1 for _ in ww.Model(50, arrays).map(sentences))

    return measure(run_job, lambda count: count == size)


def time_compile(nouns, sentences):
    rows, arrays = inputs.build_corpus(nouns, sentences)
    rows = [(subject, verb, obj) for _, subject, verb, _, obj in rows]
    columns = dict(zip("xvy", zip(*rows)))

    def run_job():
        model = ww.Model({n: nouns, s: sentences}, arrays)
        return model.compile(build_sentence([("x", 1), ("v", 3), ("y", 1)]))(columns)

    return measure(run_job, lambda values: inputs.check_values(rows, arrays, values), clear_caches)


def time_sick(data):
    path = Path(data, "sick", "SICK_trial.depccg.trihf.sep.json")

    def run_job():
        model, proofs = ww.Model.random(4), ww.read_ccg(path)
        return model, proofs, [model(ww.normalize(proof.diagram)) for proof in proofs]

    def check(result):
        model, proofs, values = result
        sample = range(0, 1000, 50)
        return all(
            np.allclose(values[index], reference(proofs[index].diagram, model)) for index in sample
        )

    return measure(run_job, check, clear_caches)


def time_reading_count(phrases):
    from math import comb

    lexicon = ww.Lexicon("n : np \n v : (np\\s)/np \n p : (np\\np)/np | ((np\\s)\\(np\\s))/np")
    catalan = comb(2 * phrases + 2, phrases + 1) // (phrases + 2)
    text = "n v n" + " p n" * phrases
    return measure(lambda: ww.parse(text, lexicon, "s").count, lambda x: x == catalan, clear_caches)


def time_drawing(suffix):
    words = [(name, array.ndim) for name, array in inputs.build_sentence(20, 1)[0]]
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, f"x.{suffix}")
        return measure(
            ww.draw, lambda _: path.stat().st_size > 1000, lambda: (build_sentence(words), path)
        )


def time_layout(size):
    """A planar diagram of this many nodes, drawn as SVG."""
    rng, diagram = random.Random(size), ww.Id(n)
    shapes = [ww.Box("f", n, n), ww.Spider(1, 2, n), ww.Box("m", n @ n, n), ww.Spider(2, 0, n)]
    for _ in range(size):
        width = len(diagram.cod)
        node = rng.choice([ww.Spider(0, 2, n), *shapes[:2]] if width < 4 else shapes)
        index = rng.randint(0, width - len(node.dom))
        diagram >>= n**index @ node @ n ** (width - index - len(node.dom))

    def run_job():
        picture = ww.draw(diagram)
        return picture.svg() and picture.crossings

    return measure(run_job, lambda crossings: crossings == 0)


def time_epoch(data):
    sys.path.append(str(Path(__file__).parents[1] / "examples"))
    import classify

    task = classify.Task(Path(data, "mc-rp"), "mc")
    return measure(classify.Learner(task, seed=0).train_epoch, lambda loss: loss < 5)


def time_skipgram(words):
    text = inputs.generate_zipf_text(words)
    return measure(lambda: ww.learn.skipgram_words(text, 100, epochs=1), lambda x: x.dim == 100)


def time_window_counts(words):
    text = inputs.generate_zipf_text(words)
    pairs = words // 20 * 2 * (19 + 18 + 17 + 16 + 15)
    return measure(lambda: ww.learn.window_counts(text, 5), lambda x: x.vectors.sum() == pairs)


def measure_memory(job, size):
    """The most memory that a job's timed part allocates, in bytes."""
    import tracemalloc

    peaks = []

    def trace_memory(run_job, check, setup=tuple):
        arguments = setup()
        tracemalloc.start()
        run_job(*arguments)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        return 0

    globals()["measure"] = trace_memory
    # So that imports are not counted. Large diagrams load scipy.
    import scipy.sparse.csgraph  # noqa: F401

    globals()[job](100 if job == "time_window_counts" else 10)
    globals()[job](size)
    return peaks[-1]


if __name__ == "__main__":
    serve_request(globals())
