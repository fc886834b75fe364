"""Counts of the words that occur together in subject-verb-object triples."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from itertools import permutations

from wirework.learn.space import Space
from wirework.learn.words import tag_verb
from wirework.support.workers import map_on_executor

from .chunks import NO_PAIRS_MESSAGE, Cooccurrences, build_space, encode_cooccurrences, split_corpus


def triple_counts(
    triples: Iterable[Sequence[str]],
    roles: bool = False,
    *,
    executor: Executor | None = None,
    progress: bool = False,
) -> Space:
    """How often words share a triple. Verbs are distinguished from nouns of the same spelling.

    With `roles`, a context also has the roles of both words: `so:cat` for a subject's object.
    """
    chunks = split_corpus(triples, progress, "triple", 3)
    return build_space(map_on_executor(_count_pairs, roles, chunks, executor), NO_PAIRS_MESSAGE)


def _count_pairs(has_roles: bool, triples: list[Sequence[str]]) -> Cooccurrences:
    rows = [(subject, tag_verb(verb), obj) for subject, verb, obj in triples]
    index_pairs = [
        (word, context, f"{'svo'[word]}{'svo'[context]}:" if has_roles else "")
        for word, context in permutations(range(3), 2)
    ]
    return encode_cooccurrences(
        [
            (row[word], prefix + row[context], 1)
            for row in rows
            for word, context, prefix in index_pairs
        ]
    )
