"""Time each job beside its fastest peer, checking every answer, and print the tables.

    python benchmarks/run.py --data DIRECTORY [JOB ...]

The peers are installed on first use into environments of their own, in benchmarks/.peers.
"""

import argparse
import json
import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from shutil import which

from timing import ONE_THREAD

DIRECTORY = Path(__file__).resolve().parent
# For each interpreter, the arguments of `pip install` that make its environment of peers.
PEERS = {
    "python3.15": [
        ["discopy==1.2.2", "lambeq==0.5.0", "pyzx==0.9.0", "quizx==0.3.0", "nltk", "lark"],
        ["opt_einsum==3.4.0", "cotengra==0.8.4", "networkx==3.7", "pynauty==2.8.8.1"],
        ["--no-deps", "chyp==0.5.2"],  # its core needs no Qt
    ],
    "python3.13": [["gensim==4.4.0"]],  # it has no build for a later Python
}
DATA = sentinel("DATA")

# The job, its description, our request, the peer, its request if it differs, and the target.
ROWS = [
    ("1", "10,000 boxes by `>>`", ["time_compose", 10_000], "lambeq", None, 3),
    ("2", "10,000 boxes by `@`", ["time_tensor", 10_000], "chyp", None, 3),
    ("3", "normalise 10 zig-zags", ["time_snakes", 10], "lambeq", None, 2),
    ("3", "normalise 100 zig-zags", ["time_snakes", 100], "lambeq", None, 10),
    ("3", "normalise 1,000 zig-zags", ["time_snakes", 1000], "lambeq", None, 500),
    ("4", "fuse 100,000 spiders", ["time_fusion", 100_000], "QuiZX", None, 2),
    ("5", "equality of 1,000 boxes", ["time_equality", 1000], "chyp", None, 100),
    ("6", "one step on a comb of 400", ["time_reassociation", 400], "chyp", None, 200),
    *(
        (
            "7",
            f"{n} words at dimension 50, {how}",
            ["time_evaluation", n, 50, warm],
            "DisCoPy",
            ["time_evaluation", n, 50],
            5,
        )
        for n in (3, 20)
        for how, warm in (("planning too", False), ("plan cached", True))
    ),
    *(
        (
            "8",
            f"{n} words at dimension 300",
            ["time_evaluation", n, 300],
            "numpy",
            ["time_numpy_evaluation", n, 300],
            0.8,
        )
        for n in (3, 20)
    ),
    ("9", "build and `map` 2,000 sentences", ["time_map"], "DisCoPy", None, 30),
    ("10", "`compile`, N = S = 50", ["time_compile", 50, 50], "numpy", None, 0.95),
    ("10", "`compile`, N = 300, S = 2", ["time_compile", 300, 2], "numpy", None, 0.95),
    ("11", "1,000 SICK parses to tensors", ["time_sick", DATA], "lambeq", None, 50),
    ("12", "count 4,862 readings", ["time_reading_count", 8], "NLTK", None, 2),
    ("13", "draw 20 words, PNG", ["time_drawing", "png"], "lambeq", None, 2),
    ("13", "draw 20 words, SVG", ["time_drawing", "svg"], "lambeq", None, 10),
    ("13", "draw 20 words, TikZ", ["time_drawing", "tikz"], "lambeq", None, 2),
    ("14", "import, and build a diagram", ["import"], "DisCoPy", None, 3),
    ("15", "a training epoch on MC", ["time_epoch", DATA], "lambeq", None, 10),
    ("16", "count windows in 1,000,000 words", ["time_window_counts", 10**6], "`Counter`", None, 2),
    ("17", "a skip-gram epoch on 200,000 words", ["time_skipgram", 200_000], "gensim", None, 1),
]
# The job, its call, the sizes, and the most that time and memory may grow from each to the next.
LARGE = 10**4, 10**5, 10**6
GROWTH = [
    ("1", "time_compose", LARGE, 13),
    ("2", "time_tensor", LARGE, 13),
    ("3", "time_snakes", (3_333, 33_333, 333_333), 13),
    ("4", "time_fusion", LARGE, 13),
    ("5", "time_equality", LARGE, 13),
    ("6", "time_reassociation", LARGE, 13),
    ("6", "time_reassociation", (1_000, 100_000), 200),
    ("9", "time_stream", (10**5, 10**6), 13),
    ("12", "time_reading_count", (8, 30), 200),
    ("13", "time_layout", (200, 2_000), 15),
    ("16", "time_window_counts", (10**6, 10**7), 12),
]
IMPORT = """
import time; start = time.process_time()
from {} import Box, Ty
x = Ty("x"); Box("f", x, x) >> Box("g", x, x)
print(time.process_time() - start)
"""


def install_peers(interpreter):
    """The Python of that interpreter's environment of peers, which is made on first use."""
    directory = DIRECTORY / ".peers" / interpreter
    python = directory / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (directory / "ready").exists():
        subprocess.run([interpreter, "-m", "venv", directory], check=True)
        for packages in PEERS[interpreter]:
            subprocess.run([python, "-m", "pip", "install", "-q", *packages], check=True)
        (directory / "ready").touch()
    return python


def run_request(python, script, request):
    def run_python(*arguments):
        result = subprocess.run(
            [python, *arguments],
            cwd=DIRECTORY,
            env=os.environ | ONE_THREAD,
            stdout=subprocess.PIPE,
            check=True,
        )
        return json.loads(result.stdout.splitlines()[-1])

    if request == ["import"]:
        module = "wirework" if script == "ours.py" else "discopy.monoidal"
        return min(run_python("-c", IMPORT.format(module)) for _ in range(5))
    return run_python(script, json.dumps(request))


def format_seconds(time):
    unit, scale = next(x for x in (("s", 1), ("ms", 1e-3), ("µs", 0)) if time >= x[1])
    return f"{time / (scale or 1e-6):.3g} {unit}"


def format_bytes(count):
    return f"{count / 1e9:.3g} GB" if count >= 1e9 else f"{count / 1e6:.3g} MB"


def format_ratio(ratio):
    return f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.3g}x"


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header(*titles):
    print_row(*titles)
    print_row(*["---"] * len(titles))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help="only these jobs")
    parser.add_argument("--data", type=Path, help="a directory with sick/ and mc-rp/ in it")
    parser.add_argument("--no-growth", action="store_true", help="skip the runs at a million nodes")
    options = parser.parse_args()
    data = options.data and str(options.data.resolve())
    print_header("job", "what", "Wirework", "peer", "speed-up", "target", "met")
    for job, description, request, peer, peer_request, target in ROWS:
        if options.jobs and job not in options.jobs:
            continue
        if DATA in request and not data:
            print_row(job, description, "needs `--data`", *[""] * 4)
            continue
        interpreter = "python3.13" if peer == "gensim" else "python3.15"
        if not which(interpreter):
            print_row(job, description, f"needs `{interpreter}`", *[""] * 4)
            continue
        request = [data if part is DATA else part for part in request]
        our_time, peer_time = (
            run_request(sys.executable, "ours.py", request),
            run_request(install_peers(interpreter), "peers.py", peer_request or request),
        )
        verdict = format_ratio(target), "yes" if peer_time / our_time >= target else "**no**"
        print_row(
            job,
            description,
            format_seconds(our_time),
            f"{peer} {format_seconds(peer_time)}",
            format_ratio(peer_time / our_time),
            *verdict,
        )
    if not options.no_growth:
        print_growth_table(options.jobs)
    if not options.jobs:
        for script in "isomorphism.py", "contraction.py", "derivations.py", "tour.py":
            print(flush=True)
            subprocess.run([sys.executable, DIRECTORY / script], check=True)


def print_growth_table(jobs):
    print()
    print_header("job", "sizes", "time", "grows", "memory", "grows", "target", "met")
    for job, name, sizes, max_growth in GROWTH:
        if jobs and job not in jobs:
            continue
        durations = [run_request(sys.executable, "ours.py", [name, size]) for size in sizes]
        if name == "time_reassociation":
            durations = [step * size for step, size in zip(durations, sizes)]
        byte_counts = [
            run_request(sys.executable, "ours.py", ["measure_memory", name, size]) for size in sizes
        ]
        growths = [[b / a for a, b in pairwise(values)] for values in (durations, byte_counts)]
        time_growth, memory_growth = (", ".join(map(format_ratio, values)) for values in growths)
        print_row(
            job, " → ".join(f"{size:,}" for size in sizes), format_seconds(durations[-1]),
            time_growth, format_bytes(byte_counts[-1]), memory_growth, format_ratio(max_growth),
            "yes" if max(growths[0] + growths[1]) <= max_growth else "**no**",
        )  # fmt: skip


if __name__ == "__main__":
    main()
