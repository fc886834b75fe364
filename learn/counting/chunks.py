"""Counting a corpus one chunk at a time, and summing the chunks into one sparse matrix."""

from collections.abc import Iterable, Iterator, Sized
from typing import Any, NamedTuple

import numpy as np

from wirework.learn.readers.corpora import validate_corpus
from wirework.learn.space import Space
from wirework.learn.vocabulary import EncodedWords, Vocabulary, encode_words
from wirework.support.errors import WireworkError
from wirework.support.workers import track_progress

from .cells import Counts, pack_cells, sum_counts, sum_duplicates, to_csr_array

NO_PAIRS_MESSAGE = "the corpus has no two words together"
_CHUNK_WORD_COUNT = 200_000


class Cooccurrences(NamedTuple):
    """The matrix entries of one chunk, in vocabularies of its own. A cell may repeat."""

    rows: EncodedWords
    columns: EncodedWords
    values: np.ndarray


def split_corpus[T: Sized](
    corpus: Iterable[T], progress: bool, item_name: str, expected_length: int | None = None
) -> Iterator[list[T]]:
    """The validated items of `corpus`, in lists of about `_CHUNK_WORD_COUNT` words."""
    items = track_progress(corpus, "Counting") if progress else corpus
    chunk, word_count = [], 0
    for item in validate_corpus(items, item_name, expected_length):
        chunk.append(item)
        word_count += len(item) + 1
        if word_count >= _CHUNK_WORD_COUNT:
            yield chunk
            chunk, word_count = [], 0
    if chunk:
        yield chunk


def encode_cooccurrences(entries: list[tuple[str, str, float]]) -> Cooccurrences:
    """Encode `entries`, each a word, a context and a value."""
    rows = encode_words(word for word, _, _ in entries)
    columns = encode_words(context for _, context, _ in entries)
    return Cooccurrences(rows, columns, np.array([value for _, _, value in entries], float))


def build_matrix(
    parts: Iterable[Counts], rows: Vocabulary, columns: Vocabulary, empty_message: str
) -> Any:
    """The sum of `parts`, as a CSR array. Iterating over them fills `rows` and `columns`."""
    counts = sum_counts(parts)
    matrix = to_csr_array(counts, len(rows), len(columns))
    if not matrix.nnz:
        raise WireworkError(empty_message)
    matrix.eliminate_zeros()
    return matrix


def build_space(chunks: Iterable[Cooccurrences], empty_message: str) -> Space:
    """The sum of `chunks`, with their vocabularies merged."""
    rows, columns = Vocabulary(), Vocabulary()

    def to_global_counts(chunk: Cooccurrences) -> Counts:
        row_ids = rows.encode_words(chunk.rows.words)[chunk.rows.ids]
        column_ids = columns.encode_words(chunk.columns.words)[chunk.columns.ids]
        return sum_duplicates(pack_cells(row_ids, column_ids), chunk.values)

    matrix = build_matrix(map(to_global_counts, chunks), rows, columns, empty_message)
    return Space(list(rows), matrix, list(columns))
