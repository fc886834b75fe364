"""Time every other public function and each command, on a small input and one 10 times its size.

    python benchmarks/tour.py [NAME ...]

A command's time includes starting Python. Each call is timed once, after a smaller warm-up call.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from operator import rshift
from pathlib import Path
from typing import NamedTuple

from run import print_header, print_row, format_seconds, format_ratio  # isort: skip

import inputs
import numpy as np
lazy from lambeq.backend import grammar as lambeq_grammar

import wirework as ww
from wirework import learn
from wirework.learn.readers.judgements import Pair
from wirework.learn.readers.trees import Token
from wirework.verify import reference

a = ww.Ty("a")
f, g, m = ww.Box("f", a, a), ww.Box("g", a, a), ww.Box("m", a @ a, a)
SNAKE = a @ ww.Cap(a.r, a) >> ww.Cup(a, a.r) @ f
ASSOC = ww.Rule("assoc", m @ a >> m, a @ m >> m)
PREGROUP = ww.Lexicon("n : n \n v : n.r s n.l \n p : n.r n n.l | s.r s n.l")
TREE = {
    "type": "ba",
    "cat": "S",
    "children": [{"word": "x", "cat": "NP"}, {"word": "v", "cat": "S\\NP"}],
}
MODEL = ww.Model.random({"a": 4, "N": 20, "S": 10})


def build_chain(size, segment=SNAKE):
    diagram = reduce(rshift, [segment] * (size // len(segment.nodes)), ww.Id(segment.dom))
    return ww.Diagram(diagram.graph)


def build_comb(size):
    return reduce(lambda diagram, _: diagram @ a >> m, range(size), ww.Id(a))


def build_phrase(size):
    return "dogs chase the " + "old " * (size - 4) + "cat"


def write_file(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def save_value(value, name="saved.json"):
    ww.save(value, name)
    return name


def build_space(size, dim=50):
    return learn.Space(
        [f"w{index}" for index in range(size)], np.random.default_rng(0).random((size, dim))
    )


def build_triples(size):
    return [tuple(words[:3]) for words in inputs.generate_zipf_text(20 * size, 1000)]


def build_trees(size):
    rng = random.Random(0)
    return [
        [
            Token(word, rng.randrange(index) if index else -1, f"r{index % 5}")
            for index, word in enumerate(words)
        ]
        for words in inputs.generate_zipf_text(size, 1000)
    ]


def build_pairs(size):
    sentences = map(tuple, inputs.generate_zipf_text(20 * size, 1000))
    return [Pair(words[:3], words[3:6], index % 7) for index, words in enumerate(sentences)]


def write_chyp_file(size):
    steps = "".join(
        f"rewrite x{index} : f ; f ; f = f ; f by r = f by r\n" for index in range(size // 2)
    )
    return write_file("x.chyp", "gen f : 1 -> 1\nrule r : f ; f = f\n" + steps)


def write_vectors_file(size):
    learn.write_vectors(build_space(size), "vectors.txt")
    return "vectors.txt"


def run_command(*words):
    subprocess.run([sys.executable, "-m", "wirework", *words], capture_output=True, check=True)


def make_draw_call(suffix):
    return lambda value: ww.draw(value, f"figure.{suffix}")


def build_discopy_chain(size):
    return ww.to_discopy(build_chain(size))


def build_lambeq_chain(size):
    wire = lambeq_grammar.Ty("a")
    return lambeq_grammar.Id(wire).then(*[lambeq_grammar.Box("f", wire, wire)] * size)


def build_proof(size):
    return ww.parse(build_phrase(size))[0]


def format_rows(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


class Job(NamedTuple):
    """`call` is timed on `build_input(size)`, where `size` counts `unit`s."""

    name: str
    unit: str
    size: int
    build_input: Callable
    call: Callable


JOBS = [
    Job("`formula`", "atoms", 9, lambda n: "/".join(f"x{index}" for index in range(n)), ww.formula),
    Job("`dagger`", "nodes", 10_000, build_chain, ww.Diagram.dagger),
    Job(
        "`transpose`",
        "wires",
        1000,
        lambda n: ww.Box("f", a**n, a**n),
        lambda d: d.transpose().nodes,
    ),
    Job(
        "`trace`, `curry`",
        "wires",
        1000,
        lambda n: ww.Box("f", a**n, a**n),
        lambda d: d.trace(len(d.dom)).nodes,
    ),
    Job("`hash`", "nodes", 10_000, build_chain, hash),
    Job("`==`, unequal", "nodes", 10_000, build_chain, lambda d: d >> f >> g == d >> g >> f),
    Job("`Functor`", "nodes", 10_000, build_chain, ww.Functor({a: a @ a})),
    Job(
        "`connect`",
        "nodes",
        10_000,
        lambda n: [(f, [index], [(index + 1) % n]) for index in range(n)],
        lambda x: ww.connect(*x),
    ),
    Job(
        "networkx, both ways",
        "nodes",
        10_000,
        build_chain,
        lambda d: ww.from_networkx(ww.to_networkx(d)),
    ),
    Job(
        "`normalize`, links",
        "nodes",
        10_000,
        lambda n: build_chain(n, ww.Destruct("a*a") >> ww.Construct("a*a")),
        ww.normalize,
    ),
    Job("`derive`", "nodes", 10_000, build_chain, lambda d: ww.derive(d).result),
    Job("`Rule.matches`", "nodes", 1000, build_comb, ASSOC.matches),
    Job(
        "`normalize`, convex",
        "nodes",
        100,
        build_comb,
        lambda d: ww.normalize(d, ASSOC, convex=True),
    ),
    Job(
        "`prove_equal`",
        "nodes",
        20,
        lambda n: (build_chain(n, f) >> g >> g, build_chain(n, f) >> g),
        lambda x: ww.prove_equal(*x, ww.Rule("r", g >> g, g)),
    ),
    Job(
        "`check`",
        "nodes",
        30,
        lambda n: ww.Rule("r", build_chain(n), build_chain(n // 3, f)),
        ww.check,
    ),
    Job("`check_chyp`", "steps", 200, write_chyp_file, ww.check_chyp),
    Job("`Model`", "nodes", 3000, build_chain, MODEL),
    Job(
        "`Model`, fractions",
        "nodes",
        300,
        build_chain,
        ww.Model({a: 2}, {f: [[0.5, 0.5], [0, 1]]}, dtype=Fraction),
    ),
    Job("`Model.cost`", "nodes", 3000, build_chain, MODEL.cost),
    Job(
        "`Model.map`",
        "sentences",
        10_000,
        lambda n: [build_proof(4 + index).diagram for index in range(5)] * (n // 5),
        lambda x: list(MODEL.map(x)),
    ),
    Job(
        "`CP.fit`",
        "entries",
        8000,
        lambda n: np.random.default_rng(0).random((20, 20, n // 400 + 3)),
        lambda x: ww.CP.fit(x, 3),
    ),
    Job("`reference`", "nodes", 30, build_chain, lambda d: reference(d, MODEL)),
    Job("`index_formula`", "nodes", 10_000, build_chain, ww.index_formula),
    Job(
        "`Lexicon`",
        "lines",
        1000,
        lambda n: format_rows((f"w{index}", r": (np\s)/np") for index in range(n)),
        ww.Lexicon,
    ),
    Job("`parse`", "words", 25, build_phrase, lambda x: ww.parse(x)[0].diagram),
    Job(
        "`parse`, NL", "words", 25, build_phrase, lambda x: ww.parse(x, calculus="NL")[0].deduction
    ),
    Job(
        "`parse`, pregroup",
        "words",
        15,
        lambda n: "n v n" + " p n" * (n // 2 - 1),
        lambda x: ww.parse(x, PREGROUP)[0].diagram,
    ),
    Job(
        "`prove`, products",
        "premises",
        4,
        lambda n: ", ".join(["a*b"] * n) + " => " + "*".join("ab" * n),
        lambda x: ww.prove(x)[0],
    ),
    Job("`check_net`", "words", 25, lambda n: build_proof(n).net, ww.check_net),
    Job("`Proof.meaning`", "words", 15, build_proof, lambda x: x.meaning),
    Job(
        "`read_ccg`",
        "trees",
        2000,
        lambda n: write_file("x.json", (json.dumps(TREE) + "\n") * n),
        ww.read_ccg,
    ),
    *(
        Job(f"`draw`, {x}", "nodes", 60, build_chain, make_draw_call(x))
        for x in ("png", "pdf", "tikz", "txt")
    ),
    *(
        Job(f"`draw`, {x}", "steps", 3, lambda n: ww.derive(build_chain(3 * n)), make_draw_call(x))
        for x in ("html", "gif")
    ),
    Job("`save`, `load`", "nodes", 10_000, build_chain, lambda d: ww.load(save_value(d))),
    Job(
        "`save`, `load`",
        "words",
        3000,
        lambda n: build_space(n).model(),
        lambda x: ww.load(save_value(x, "x.npz")),
    ),
    Job("`to_discopy`", "nodes", 300, build_chain, ww.to_discopy),
    Job("`from_discopy`", "nodes", 300, build_discopy_chain, ww.from_discopy),
    Job("`from_lambeq`", "nodes", 1000, build_lambeq_chain, ww.from_lambeq),
    Job("`path_counts`", "words", 5000, build_trees, learn.path_counts),
    Job("`triple_counts`", "triples", 20_000, build_triples, learn.triple_counts),
    Job(
        "`weighted`, `svd`",
        "words",
        20_000,
        lambda n: learn.window_counts(inputs.generate_zipf_text(n)),
        lambda x: x.weighted().svd(20),
    ),
    Job(
        "`relational`",
        "triples",
        20_000,
        build_triples,
        lambda x: learn.relational(x, build_space(1000)),
    ),
    Job("`latent_core`", "triples", 2000, build_triples, lambda x: learn.latent_core(x, 10)),
    Job(
        "`skipgram_verbs`",
        "triples",
        2000,
        build_triples,
        lambda x: learn.skipgram_verbs(x, build_space(1000), epochs=1),
    ),
    Job(
        "`skipgram_dependencies`",
        "words",
        2000,
        build_trees,
        lambda x: learn.skipgram_dependencies(x, 50, epochs=1),
    ),
    Job("`read_vectors`", "words", 3000, write_vectors_file, learn.read_vectors),
    Job("`score`", "pairs", 300, build_pairs, lambda x: learn.score(build_space(1000), x)),
    Job(
        "`wirework derive`",
        "words",
        6,
        build_phrase,
        lambda x: run_command("derive", x, "-o", "x.png"),
    ),
    Job(
        "`wirework prove`",
        "premises",
        20,
        lambda n: "a" + r", a\a" * (n - 1) + " => a",
        lambda x: run_command("prove", x),
    ),
    Job(
        "`wirework eval`",
        "sentences",
        1000,
        lambda n: write_file(
            "x.txt", format_rows([build_phrase(4 + index % 6)] for index in range(n))
        ),
        lambda x: run_command("eval", x, "--dims", "50", "-o", "x.npy"),
    ),
    Job("`wirework check`", "steps", 200, write_chyp_file, lambda x: run_command("check", x)),
    Job(
        "`wirework draw`",
        "nodes",
        300,
        lambda n: save_value(build_chain(n)),
        lambda x: run_command("draw", x, "-o", "x.svg"),
    ),
    Job(
        "`wirework learn`",
        "words",
        50_000,
        lambda n: write_file("x.txt", format_rows(inputs.generate_zipf_text(n))),
        lambda x: run_command("learn", x, "--dim", "20", "-o", "x.npz"),
    ),
    Job(
        "`wirework score`",
        "words",
        3000,
        write_vectors_file,
        lambda x: run_command(
            "score",
            x,
            write_file("p.txt", format_rows((f"w{n}", f"w{n + 1}", n) for n in range(20))),
        ),
    ),
]


def measure_cpu_time(call, argument):
    def read_cpu_time():
        return time.process_time() + sum(os.times()[2:4])

    start = read_cpu_time()
    call(argument)
    return read_cpu_time() - start


def main(name_filters):
    print_header("call", "small input", "time", "10x the input", "grows")
    for name, unit, size, build_input, call in JOBS:
        if not name_filters or any(word in name for word in name_filters):
            call(build_input(max(size // 2, 4)))
            small_time, large_time = (
                measure_cpu_time(call, build_input(n)) for n in (size, 10 * size)
            )
            print_row(
                name,
                f"{size:,} {unit}",
                format_seconds(small_time),
                format_seconds(large_time),
                format_ratio(large_time / small_time),
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as working_directory:
        os.chdir(working_directory)
        main(sys.argv[1:])
