"""Input over each documented limit is rejected, in a process with limited memory and CPU time."""

import resource
import subprocess
import sys
from functools import reduce
from operator import matmul, rshift

import wirework as ww
from wirework.verify import reference

MAX_MEMORY_BYTES, MAX_CPU_SECONDS = 10**9, 60

a = ww.Ty("a")
f, v = ww.Box("f", a, a), ww.Word("v", a)


def create_file(name, text="", size=0):
    """Write `text`, extend the file sparsely to `size` bytes, and return its name."""
    with open(name, "w") as stream:
        stream.write(text)
        stream.truncate(size or len(text))
    return name


def double_diagram(diagram, doubling_count):
    for _ in range(doubling_count):
        diagram >>= diagram
    return diagram


def double_formula(text, doubling_count):
    for _ in range(doubling_count):
        text = f"({text})*({text})"
    return text


def build_reversal(width):
    return ww.connect(inputs=dict.fromkeys(range(width), a), outputs=range(width)[::-1])


def raise_first_chyp_error(text):
    raise ww.WireworkError(ww.check_chyp(create_file("x.chyp", text)).errors[0])


def derive_spider_chain(size):
    return ww.derive(reduce(rshift, [ww.Spider(1, 1, a)] * size))


def build_alternating_derivation(size):
    """One step on a large diagram, forwards and backwards in turn, so that no steps form a run."""
    first_step = derive_spider_chain(size)[:1]
    return ww.Derivation(first_step.start, [*first_step, *first_step.reversed()] * (size // 2))


def compute_meaning(term):
    return ww.parse("x", ww.Lexicon(f"x : s = {{{term}}}"))[0].meaning


CHYP_DOUBLINGS = "".join(f"let x{index + 1} = x{index} * x{index}\n" for index in range(60))
# A part of the expected error message, and a call that exceeds the limit.
CASES = [
    ("nest 100 deep", lambda: ww.formula("a/" * 100_000 + "a")),
    ("10,000 atoms", lambda: ww.formula(double_formula("a", 14))),
    ("50,000,000 nodes", lambda: double_diagram(f, 60).nodes),
    ("50,000,000 nodes", lambda: ww.Spider(10**12, 1, a)),
    ("50,000,000 wires", lambda: a**10**12),
    ("300 words", lambda: ww.parse("Bob " * 1_000_000)),
    ("300 words", lambda: ww.prove("a, " * 5_000 + "a => a")),
    ("20,000 instances", lambda: ww.parse("x", ww.Lexicon("x : a/b/c/d | X/Y/Z/X1/X2/X3/X4"))),
    ("200 deep", lambda: compute_meaning("~" * 100_000 + "p")),
    ("2,000 steps", lambda: compute_meaning(r"(\x. x(x))(\x. x(x))")),
    ("20,000 parts", lambda: compute_meaning(rf"(\x. f({'x, ' * 150}x))(g({'a, ' * 150}a))")),
    ("63 axes", lambda: ww.Model.random(1)(reduce(matmul, [v] * 70))),
    ("63 axes", lambda: ww.Model.random(2)(reduce(matmul, [v] * 100_000))),
    ("memory limit", lambda: ww.Model.random(10**5)(f)),
    ("memory limit", lambda: ww.Model({a: 10**12})(ww.Spider(0, 0, a))),
    ("dense reference", lambda: reference(ww.Spider(0, 4, a), ww.Model(300))),
    ("dense reference", lambda: reference(ww.Id(a), ww.Model(10**6))),
    ("5,000 nodes", lambda: ww.draw(double_diagram(f, 13)).svg()),
    ("20,000 crossings", lambda: ww.draw(build_reversal(500)).svg()),
    ("50,000 in all", lambda: ww.draw(derive_spider_chain(300)).svg()),
    ("16,000 points", lambda: ww.draw(double_diagram(f, 10)).tikz()),
    ("50,000,000 characters", lambda: ww.read_ccg(create_file("x.auto", size=10**10))),
    ("50,000,000 bytes", lambda: ww.Lexicon.read(create_file("x.lex", size=10**10))),
    ("1,000,000 characters", lambda: ww.read_ccg(create_file("x.json", '{"a":' * 10**6))),
    ("10,000,000 bytes", lambda: ww.check_chyp(create_file("x.chyp", size=10**10))),
    ("10,000 wires", lambda: raise_first_chyp_error("gen f : 999999999 -> 1")),
    ("100,000 boxes", lambda: raise_first_chyp_error("gen x0 : 1 -> 1\n" + CHYP_DOUBLINGS)),
    ("1,000,000,000 bytes", lambda: ww.load(create_file("x.json", size=10**10))),
    ("truncated or damaged", lambda: ww.load(create_file("x.json", "[" * 10**6))),
    ("20,000,000 in all", lambda: ww.save(build_alternating_derivation(5_000), "x.json")),
]


def test_each_limit_is_enforced_within_bounded_resources(tmp_path):
    result = subprocess.run(
        [sys.executable, __file__], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr[-2000:]
    assert result.stdout.splitlines() == [f"rejected: {message}" for message, _ in CASES]


def run_cases():
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
    for message, exceed_limit in CASES:
        try:
            exceed_limit()
        except ww.WireworkError as error:
            print(f"rejected: {message}" if message in str(error) else str(error)[:200])


if __name__ == "__main__":
    run_cases()
