"""Growth of the work on long derivations and large rules, at ten times the size.

python benchmarks/derivations.py
"""

import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from itertools import pairwise
from operator import rshift
from pathlib import Path

from timing import measure_best_time  # isort: skip

import run

import wirework as ww

SIZES = 100, 1_000, 10_000
MAX_GROWTH = 13

a = ww.Ty("a")
f, g = ww.Box("f", a, a), ww.Box("g", a, a)
RENAME = ww.Rule("rename", f, g)
SNAKE = a @ ww.Cap(a.r, a) >> ww.Cup(a, a.r) @ a


def build_chain(part, length):
    return reduce(rshift, [part] * length)


def derive_renaming(size):
    return ww.derive(build_chain(f, size), [RENAME])


def read_matches(size):
    return [step.matched for step in derive_renaming(size)] == [(f,)] * size


def read_matches_backwards(size):
    return [step.matched for step in derive_renaming(size).reversed()] == [(g,)] * size


def read_from_threads(size):
    derivation = derive_renaming(size)
    with ThreadPoolExecutor(2) as executor:
        results = executor.map(lambda _: [step.matched for step in derivation], range(2))
        return list(results) == [[(f,)] * size] * 2


def replay_steps(size):
    derivation = derive_renaming(size)
    derivation.replay()
    return len(derivation) == size


def save_and_load(path, size):
    ww.save(derive_renaming(size), path)
    return ww.load(path).result == build_chain(g, size)


def check_steps(size):
    return bool(ww.check(ww.derive(build_chain(f >> SNAKE, size)), trials=1))


def normalize_convexly(size):
    return ww.normalize(build_chain(f, size), [RENAME], convex=True) == build_chain(g, size)


def match_repeated_box(size):
    """The diagram has one chain as long as the left side, and one that is a box too short."""
    diagram = build_chain(f, size - 1) >> g >> build_chain(f, size)
    return len(ww.Rule("merge", build_chain(f, size), g).matches(diagram)) == 1


def rewrite_repeated_box(size):
    rule = ww.Rule("shorten", build_chain(f, size + 1), build_chain(f, size))
    return ww.normalize(build_chain(f, size + 3), [rule]) == rule.rhs


def hash_chains(size):
    """Ten chains that differ in the position of one box."""
    offsets = random.Random(0).sample(range(1, size), 10)
    return len({hash(build_chain(f, x) >> g >> build_chain(f, size - x)) for x in offsets}) == 10


def print_growth_row(description, values, format_value):
    growths = [large / small for small, large in pairwise(values)]
    verdict = "yes" if max(growths) <= MAX_GROWTH else "**no**"
    run.print_row(
        description, format_value(values[-1]), ", ".join(map(run.format_ratio, growths)), verdict
    )


def main():
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "steps.json")
        jobs = {
            "read what each step matched": read_matches,
            "the same, reversed": read_matches_backwards,
            "the same, from two threads": read_from_threads,
            "`replay`": replay_steps,
            "`save` and `load`": partial(save_and_load, path),
            "`check`": check_steps,
            "`normalize`, convex": normalize_convexly,
            "match a chain of one box": match_repeated_box,
            "rewrite by a chain of one box": rewrite_repeated_box,
            "hash ten chains apart": hash_chains,
        }
        run.print_header("what", f"at {SIZES[-1]:,}", "grows", "met")
        for description, job in jobs.items():
            print_growth_row(
                description,
                [measure_best_time(partial(job, x), bool) for x in SIZES],
                run.format_seconds,
            )
        file_sizes = [save_and_load(path, size) and path.stat().st_size for size in SIZES]
        print_growth_row("size of the saved file", file_sizes, run.format_bytes)


if __name__ == "__main__":
    main()
