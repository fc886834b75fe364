"""Counts of the words that occur within a window of each other."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from itertools import chain
from numbers import Integral
from typing import NamedTuple

import numpy as np

from wirework.learn.space import Space
from wirework.learn.vocabulary import Vocabulary
from wirework.support.errors import WireworkError
from wirework.support.workers import iterate_chunks, map_on_executor

from .cells import Counts, pack_cells, sum_counts, sum_duplicates
from .chunks import NO_PAIRS_MESSAGE, build_matrix, split_corpus

# About this many pairs are in memory at once, before their duplicates are summed.
_MAX_PAIR_COUNT = 2**21


class _EncodedChunk(NamedTuple):
    word_ids: np.ndarray
    sentence_lengths: np.ndarray


def window_counts(
    sentences: Iterable[Sequence[str]],
    window: int = 5,
    *,
    executor: Executor | None = None,
    progress: bool = False,
) -> Space:
    """How often each word has each other within `window` words of it, in one sentence."""
    if not isinstance(window, Integral) or window < 1:
        raise WireworkError(f"the window must be an integer from 1 up; got {window!r}")
    vocabulary = Vocabulary()

    def encode_chunk(chunk: list[Sequence[str]]) -> _EncodedChunk:
        word_ids = vocabulary.encode_words(chain.from_iterable(chunk))
        return _EncodedChunk(word_ids, np.fromiter(map(len, chunk), np.int32))

    chunks = map(encode_chunk, split_corpus(sentences, progress, "sentence"))
    parts = map_on_executor(_count_pairs, window, chunks, executor)
    matrix = build_matrix(parts, vocabulary, vocabulary, NO_PAIRS_MESSAGE)
    matrix = matrix + matrix.T
    matrix.data = matrix.data.astype(float)
    return Space(list(vocabulary), matrix, list(vocabulary))


def _count_pairs(window: int, chunk: _EncodedChunk) -> Counts:
    """Each pair of neighbours once, in the row of the word with the lower id."""
    word_ids, lengths = chunk
    sentence_ids = np.arange(len(lengths), dtype=np.int32).repeat(lengths)

    def list_cells(distance: int) -> np.ndarray:
        left, right = word_ids[:-distance], word_ids[distance:]
        cells = pack_cells(np.minimum(left, right), np.maximum(left, right))
        return np.compress(sentence_ids[:-distance] == sentence_ids[distance:], cells)

    max_distance = max(1, min(window, int(lengths.max()) - 1))
    group_size = max(1, _MAX_PAIR_COUNT // (len(word_ids) + 1))
    groups = list(iterate_chunks(range(1, max_distance + 1), group_size))
    parts = (sum_duplicates(np.concatenate(list(map(list_cells, group)))) for group in groups)
    return next(parts) if len(groups) == 1 else sum_counts(parts)
