"""The jobs in the peers and in plain numpy, each by the fastest route found."""

import json
import sys
import tempfile
from collections import Counter, defaultdict
from functools import reduce
from operator import matmul, rshift
from pathlib import Path

from timing import measure_best_time, serve_request  # isort: skip

import inputs
import numpy as np

sys.setrecursionlimit(100_000)


def time_compose(size):
    from lambeq.backend.grammar import Box, Ty

    boxes = [Box(f"f{index}", Ty("n"), Ty("n")) for index in range(size)]
    return measure_best_time(
        lambda: reduce(rshift, boxes).boxes, lambda result: len(result) == size
    )


def time_tensor(size):
    """chyp's `*` takes time in the size of the graph, so the boxes are added as edges."""
    from chyp.graph import Graph

    def run_job():
        graph = Graph()
        ins, outs = ([graph.add_vertex() for _ in range(size)] for _ in range(2))
        for index in range(size):
            graph.add_edge([ins[index]], [outs[index]], f"f{index}")
        graph.set_inputs(ins)
        graph.set_outputs(outs)
        return graph.num_edges()

    return measure_best_time(run_job, lambda count: count == size)


def time_snakes(size):
    from lambeq.backend.grammar import Box, Cap, Cup, Id, Ty

    n = Ty("n")
    diagram = Id(n)
    for _ in range(size):
        diagram = diagram >> n @ Cap(n.r, n) >> Cup(n, n.r) @ n >> Box("f", n, n)
    return measure_best_time(diagram.remove_snakes, lambda normal: len(normal.boxes) == size)


def time_fusion(size):
    import quizx
    from pyzx import EdgeType, VertexType

    edges = inputs.build_spider_graph(size)

    def setup():
        graph = quizx.VecGraph()
        for _ in range(size):
            graph.add_vertex(VertexType.Z)
        graph.set_outputs((graph.add_vertex(VertexType.BOUNDARY),))
        for edge in [*edges, (0, size)]:
            graph.add_edge(edge, EdgeType.SIMPLE)
        return [graph]

    def run_job(graph):
        quizx.interior_clifford_simp(graph)
        return graph.num_vertices()

    return measure_best_time(run_job, lambda count: count == 2, setup)


def time_equality(size):
    from chyp.graph import gen, perm
    from chyp.matcher import find_iso

    def build_graph(order):
        graph = perm(list(range(8)))
        for name, index in order:
            graph.compose(perm(list(range(index))) * gen(name, 2, 2) * perm(list(range(6 - index))))
        return graph

    graphs = list(map(build_graph, inputs.build_two_orders(size)))
    return measure_best_time(lambda: find_iso(*graphs), lambda result: result is not None)


def time_reassociation(size, steps=100):
    """The time of one step, over the first hundred."""
    from chyp.graph import gen, identity
    from chyp.matcher import match_rule
    from chyp.rewrite import rewrite
    from chyp.rule import Rule

    m, comb = gen("m", 2, 1), identity()
    rule = Rule(m * identity() >> m, identity() * m >> m)
    for _ in range(size):
        comb.tensor(identity())
        comb.compose(m)

    def run_job():
        graph = comb
        for _ in range(steps):
            graph = rewrite(rule, next(iter(match_rule(rule, graph, convex=False))))
        return graph.num_edges()

    return measure_best_time(run_job, lambda count: count == size) / steps


def _make_discopy_builder(arrays):
    """A function from words to their sentence. The boxes and cups are built once, beforehand."""
    from discopy.tensor import Box, Cup, Dim, Id

    n = Dim(len(next(iter(arrays.values()))))
    boxes = {name: Box[float](name, Dim(1), Dim(*x.shape), x) for name, x in arrays.items()}
    modify, predicate = Id(n) @ Cup(n, n), Cup(n, n) @ Id(n) @ Cup(n, n)

    def build_sentence(words):
        verb = [arrays[word].ndim for word in words].index(3)
        subject, obj = (
            reduce(lambda noun, adjective: adjective @ noun >> modify, map(boxes.get, part[::-1]))
            for part in (words[:verb], words[verb + 1 :])
        )
        return subject @ boxes[words[verb]] @ obj >> predicate

    return build_sentence


def _evaluate_in_discopy(diagram):
    from tensornetwork import contractors

    return contractors.greedy(*diagram.to_tn(dtype=float)).tensor


def time_evaluation(length, dim):
    words, expected = inputs.build_sentence(length, dim)
    diagram = _make_discopy_builder(dict(words))([name for name, _ in words])
    return measure_best_time(
        lambda: _evaluate_in_discopy(diagram), lambda value: np.allclose(value, expected)
    )


def time_numpy_evaluation(length, dim):
    arrays = [array for _, array in inputs.build_sentence(length, dim)[0]]
    return measure_best_time(
        lambda: inputs.evaluate_with_numpy(arrays), lambda value: value.shape == (dim,)
    )


def time_map():
    rows, arrays = inputs.build_corpus()

    build_sentence = _make_discopy_builder(arrays)

    def run_job():
        return [
            _evaluate_in_discopy(build_sentence([word for word in row if word])) for row in rows
        ]

    return measure_best_time(run_job, lambda values: inputs.check_values(rows, arrays, values))


def time_compile(nouns, sentences):
    """One matrix product for each verb, from the same columns of words."""
    rows, arrays = inputs.build_corpus(nouns, sentences)
    rows = [(subject, verb, obj) for _, subject, verb, _, obj in rows]

    def run_job():
        number = {word: index for index, word in enumerate(x for x in arrays if x[0] == "n")}
        table, uses = np.stack([arrays[word] for word in number]), defaultdict(list)
        left, right = (table[[number[row[side]] for row in rows]] for side in (0, 2))
        for index, row in enumerate(rows):
            uses[row[1]].append(index)
        values = np.empty((len(rows), sentences))
        for verb, indices in uses.items():
            half = (left[indices] @ arrays[verb].reshape(nouns, -1)).reshape(
                len(indices), sentences, nouns
            )
            values[indices] = (half @ right[indices][:, :, None])[:, :, 0]
        return values

    return measure_best_time(run_job, lambda values: inputs.check_values(rows, arrays, values))


def time_sick(data, step=5):
    """Every fifth sentence, scaled to 1,000."""
    from lambeq import CCGTree, CCGType, Rewriter, TensorAnsatz
    from lambeq.backend.grammar import Ty
    from lambeq.backend.tensor import Dim

    rules = {"fa": "FA", "ba": "BA", "fc": "FC", "bx": "BX", "lex": "U", "conj": "CONJ"}
    rules |= {"lp": "LP", "rp": "RP"}
    text = Path(data, "sick", "SICK_trial.depccg.trihf.sep.json").read_text(encoding="utf-8")
    recipes = "auxiliary determiner coordination object_rel_pronoun subject_rel_pronoun"

    def convert_node(fields):
        type = CCGType.parse(fields["cat"], lambda x: atoms.get(x.partition("[")[0], "punc"))
        rule = rules.get(fields.get("type"), "L")
        return CCGTree(
            fields.get("word"), rule=rule, biclosed_type=type, children=fields.get("children")
        )

    atoms = {"N": "n", "NP": "np", "S": "s", "PP": "p", "conj": "conj"}

    def run_job():
        rewriter, values = Rewriter(recipes.split()), []
        ansatz = TensorAnsatz({Ty(name): Dim(4) for name in ("n", "s", "p", "conj", "punc")})
        for line in text.splitlines()[::step]:
            try:
                diagram = json.loads(line, object_hook=convert_node).to_diagram()
                circuit = ansatz(rewriter(diagram).normal_form())
                arrays = {x: np.ones(x.size) for x in circuit.free_symbols}
                values.append(circuit.lambdify(*arrays)(*arrays.values()).eval())
            except Exception as error:
                print(f"lambeq failed: {error!r}"[:100], file=sys.stderr)
        return values

    return measure_best_time(run_job, lambda values: len(values) > 900 / step) * step


def time_reading_count(phrases):
    """NLTK, by application alone. Counting means listing."""
    from nltk.ccg import chart, lexicon

    entries = ":- S, NP\nn => NP\nv => (S\\NP)/NP\np => (NP\\NP)/NP\np => ((S\\NP)\\(S\\NP))/NP"
    parser = chart.CCGChartParser(lexicon.fromstring(entries), chart.ApplicationRuleSet)
    words = ("n v n" + " p n" * phrases).split()
    return measure_best_time(
        lambda: sum(1 for _ in parser.parse(words)), lambda count: count == inputs.CATALAN
    )


def _build_lambeq_sentence(words):
    from lambeq.backend.grammar import Cup, Id, Ty, Word

    n, s = Ty("n"), Ty("s")
    types = {1: n, 2: n @ n.l, 3: n.r @ s @ n.l}
    verb = [order for _, order in words].index(3)
    row = reduce(matmul, [Word(name, types[order]) for name, order in words])
    left = reduce(matmul, [Cup(n.l, n)] * (verb - 1), Id(n)) @ Id(n.r @ s)
    return (
        row >> reduce(matmul, [Cup(n.l, n)] * (len(words) - verb - 1), left) >> Cup(n, n.r) @ Id(s)
    )


def time_drawing(suffix):
    import matplotlib

    matplotlib.use("Agg")
    diagram = _build_lambeq_sentence(
        [(name, array.ndim) for name, array in inputs.build_sentence(20, 1)[0]]
    )
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, f"x.{suffix}")
        options = {"path": str(path), "show": False, "to_tikz": suffix == "tikz"}
        return measure_best_time(
            lambda: diagram.draw(**options), lambda _: path.stat().st_size > 1000
        )


def time_epoch(data):
    """One pass over the MC training set, with the model and the batches of examples/classify.py."""
    import torch
    from lambeq import PytorchModel, SpiderAnsatz
    from lambeq.backend.grammar import Ty
    from lambeq.backend.tensor import Dim

    text = Path(data, "mc-rp", "mc_train_data.txt").read_text(encoding="utf-8")
    rows = [line.split()[:-1] for line in text.splitlines()]
    orders = {word: order for _, *x in rows if len(x) == 3 for word, order in zip(x, (1, 3, 1))}
    ansatz = SpiderAnsatz({Ty("n"): Dim(2), Ty("s"): Dim(2)})
    circuits = [
        ansatz(_build_lambeq_sentence([(x, orders.get(x, 2)) for x in row[1:]])) for row in rows
    ]
    labels = torch.eye(2)[[int(row[0]) for row in rows]]
    model = PytorchModel.from_diagrams(circuits)
    model.initialise_weights()
    optimiser = torch.optim.AdamW(model.parameters(), 3e-2)

    def run_job():
        for start in range(0, len(rows), 30):
            optimiser.zero_grad()
            values = model(circuits[start : start + 30])
            loss = torch.nn.functional.binary_cross_entropy_with_logits(
                values, labels[start : start + 30]
            )
            loss.backward()
            optimiser.step()
        return loss.item()

    return measure_best_time(run_job, lambda loss: loss < 5)


def time_skipgram(words):
    from gensim.models import Word2Vec

    text = inputs.generate_zipf_text(words)
    options = {"vector_size": 100, "sg": 1, "min_count": 1, "workers": 1, "epochs": 1}
    return measure_best_time(
        lambda: Word2Vec(text, **options), lambda model: model.wv.vector_size == 100
    )


def time_window_counts(words):
    text = inputs.generate_zipf_text(words)

    def run_job():
        counts = Counter()
        for sentence in text:
            for gap in range(1, 6):
                counts.update(zip(sentence, sentence[gap:]))
                counts.update(zip(sentence[gap:], sentence))
        return counts

    return measure_best_time(run_job, lambda counts: counts.total() == words // 20 * 170)


if __name__ == "__main__":
    serve_request(globals())
