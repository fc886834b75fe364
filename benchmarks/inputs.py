"""The jobs' inputs, in no library's terms, and their answers worked out with plain numpy."""

import random

import numpy as np

CATALAN = 4862


def build_spider_graph(size):
    """A random connected graph with half as many edges again as vertices."""
    rng = random.Random(size)
    edges = {(rng.randrange(vertex), vertex) for vertex in range(1, size)}
    while len(edges) < size * 3 // 2:
        edges.add(tuple(sorted(rng.sample(range(size), 2))))
    return sorted(edges)


def build_two_orders(size):
    """Two-wire boxes on 8 wires as (name, offset), and the same with commuting neighbours mixed."""
    rng = random.Random(size)
    first = [(f"f{rng.randrange(10)}", rng.randrange(7)) for _ in range(size)]
    second = list(first)
    for _ in range(5 * size):
        index = rng.randrange(size - 1)
        if abs(second[index][1] - second[index + 1][1]) > 1:
            second[index : index + 2] = second[index + 1], second[index]
    return first, second


def build_sentence(length, dim):
    """Adjectives, a noun, a verb, adjectives and a noun, as (name, array); and their value."""
    rng = np.random.default_rng(length)

    def build_phrase(name, count):
        words = [(f"{name}{index}", rng.random((dim, dim)) / dim * 2) for index in range(count)]
        return [*words, (name, rng.random(dim))]

    subject, obj = build_phrase("x", (length - 3) // 2), build_phrase("y", (length - 2) // 2)
    words = [*subject, ("verb", rng.random((dim, dim, dim))), *obj]
    return words, evaluate_with_numpy([array for _, array in words])


def evaluate_with_numpy(arrays):
    vector, right = arrays[-1], None
    for array in arrays[-2::-1]:
        if array.ndim == 3:
            right = (array.reshape(-1, len(vector)) @ vector).reshape(array.shape[:2])
        else:
            vector = array @ vector if array.ndim == 2 else array
    return vector @ right


def build_corpus(nouns=50, sentences=50, size=2000):
    """Rows of (adjective or None, noun, verb, adjective or None, noun), and each word's array."""
    rng, selector = np.random.default_rng(0), random.Random(0)
    kinds = {"n": (200, (nouns,)), "a": (30, (nouns, nouns)), "v": (20, (nouns, sentences, nouns))}
    arrays = {
        f"{k}{index}": rng.random(shape) for k, (n, shape) in kinds.items() for index in range(n)
    }

    def select_word(kind):
        is_absent = kind == "a" and selector.random() < 0.5
        return None if is_absent else f"{kind}{selector.randrange(kinds[kind][0])}"

    return [tuple(map(select_word, "anvan")) for _ in range(size)], arrays


def check_values(rows, arrays, values):
    sample = range(0, len(rows), 97)
    expected = [
        evaluate_with_numpy([arrays[word] for word in rows[index] if word]) for index in sample
    ]
    return len(values) == len(rows) and np.allclose([values[index] for index in sample], expected)


def generate_zipf_text(words, vocabulary=20_000, seed=0):
    """Sentences of 20 words whose frequencies fall off as real ones do."""
    weights = 1 / np.arange(1, vocabulary + 1)
    ids = np.random.default_rng(seed).choice(
        vocabulary, (words // 20, 20), p=weights / weights.sum()
    )
    names = [f"w{index}" for index in range(vocabulary)]
    return [[names[index] for index in row] for row in ids.tolist()]
