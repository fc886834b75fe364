"""Skip-gram models of words, of tensors and of dependencies. Each passes `options` to `train`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import compress
from math import prod
from typing import Any

import numpy as np

from wirework.diagrams.connect import connect
from wirework.diagrams.diagram import Diagram
from wirework.diagrams.nodes import Word
from wirework.learn.counting.chunks import NO_PAIRS_MESSAGE
from wirework.learn.readers.corpora import validate_corpus
from wirework.learn.readers.trees import Token, is_dependency
from wirework.learn.space import N, S, Space
from wirework.learn.vocabulary import EncodedWords, encode_words
from wirework.semantics import TwoMatrices
from wirework.support.errors import WireworkError

from .training import CONTEXT, Examples, train

_WORD, _RELATION = "word", "relation"
# The number of tokens from which one block of examples is drawn.
_BLOCK_SIZE = 2**20
# The tensors of one batch have about this many entries in total.
_BATCH_ENTRY_COUNT = 2**21


def _build_score(*slots: tuple[Word, str]) -> Diagram:
    """The scalar that contracts the slots, each given with the names of its wires."""
    return connect(*((word, "", wire_names) for word, wire_names in slots))


def _initialize_table(seed: int, *shape: int) -> np.ndarray:
    """Uniform entries, divided by the number of entries in one word's array, as in word2vec."""
    return np.random.default_rng(seed).uniform(-0.5, 0.5, shape) / prod(shape[1:])


def skipgram_words(
    sentences: Iterable[Sequence[str]],
    dim: int = 100,
    window: int = 5,
    *,
    least: int = 1,
    subsample: float = 1e-3,
    seed: int = 0,
    **options: Any,
) -> Space:
    """Vectors for the words that occur `least` times or more.

    Words more frequent than `subsample` are subsampled, and nearer neighbours have more weight, as
    in word2vec.
    """
    (words, ids), sentence_lengths = _encode_sentences(sentences)
    counts = np.bincount(ids)
    if len(ids) < 2 or counts.max() < least or min(dim, window) < 1:
        raise WireworkError(f"no words to learn, with least={least}, dim={dim} and window={window}")
    if max(sentence_lengths) < 2:
        raise WireworkError(NO_PAIRS_MESSAGE)
    is_frequent = counts >= least
    ratios = subsample * len(ids) / counts
    keep_probabilities = (np.sqrt(ratios) + ratios if subsample else 1) * is_frequent
    examples = partial(_draw_window_examples, ids, sentence_lengths, keep_probabilities, window)
    tables = {_WORD: _initialize_table(seed, len(words), dim), CONTEXT: np.zeros((len(words), dim))}
    score = _build_score((Word(_WORD, N), "i"), (Word(CONTEXT, N), "i"))
    vectors = train(score, tables, examples, seed=seed, **options)[_WORD]
    return Space(list(compress(words, is_frequent)), vectors[is_frequent])


def _encode_sentences(sentences: Iterable[Sequence[str]]) -> tuple[EncodedWords, list[int]]:
    """All the tokens in one sequence, and the length of each sentence."""
    lengths = []

    def generate_tokens() -> Iterator[str]:
        for sentence in validate_corpus(sentences, "sentence"):
            lengths.append(len(sentence))
            yield from sentence

    return encode_words(generate_tokens()), lengths


def _draw_window_examples(
    ids: np.ndarray,
    sentence_lengths: list[int],
    keep_probabilities: np.ndarray,
    window: int,
    rng: np.random.Generator,
) -> Iterator[Examples]:
    """One epoch's pairs of neighbours, in both orders, with a random window for each token."""
    sentence_ids = np.arange(len(sentence_lengths), dtype=np.int32).repeat(sentence_lengths)
    max_distance = min(window, max(sentence_lengths) - 1)
    for start in range(0, len(ids), _BLOCK_SIZE):
        block_ids = ids[start : start + _BLOCK_SIZE]
        is_kept = rng.random(len(block_ids)) < keep_probabilities[block_ids]
        positions = start + np.flatnonzero(is_kept)
        window_sizes = rng.integers(1, window + 1, len(positions))
        pairs = []
        for distance in range(1, max_distance + 1):
            left, right = positions[:-distance], positions[distance:]
            is_in_window = window_sizes[distance:] >= distance
            is_pair = (sentence_ids[left] == sentence_ids[right]) & is_in_window
            pairs.append(ids[np.stack([left[is_pair], right[is_pair]])])
        left_ids, right_ids = np.concatenate(pairs, axis=1)
        yield {
            _WORD: np.concatenate([left_ids, right_ids]),
            CONTEXT: np.concatenate([right_ids, left_ids]),
        }


def skipgram_tensors(
    rows: Iterable[Sequence[str]],
    nouns: Space,
    contexts: Sequence[int] = (),
    *,
    seed: int = 0,
    **options: Any,
) -> dict[str, np.ndarray]:
    """A tensor for the first word of each row, over the fixed vectors of its arguments.

    With no `contexts`, a row is (word, arguments..., a context word): the full model, or with one
    argument Maillard and Clark's adjectives. Otherwise a row is (word, arguments...), and the
    arguments numbered in `contexts`, from 1, are predicted from the rest: N-1 with one of them
    and N-i with several. Axes are the arguments that are given, and then the prediction.
    """
    columns = _select_columns(rows, nouns, contexts)
    words, word_ids = encode_words(columns[0])
    noun_vectors, dim = nouns.get_vectors(nouns.words), nouns.dim
    argument_indices = range(1, len(columns) if contexts else len(columns) - 1)
    noun_ids = {i: np.array(list(map(nouns.get_row_index, columns[i]))) for i in argument_indices}
    # Each input argument is a slot, and a wire, that is named by its column.
    input_ids = {str(index): ids for index, ids in noun_ids.items() if index not in contexts}
    input_slots, order = list(input_ids), len(input_ids) + 1

    block = {_WORD: word_ids} | input_ids
    tables = dict.fromkeys(input_slots, noun_vectors)
    tables[_WORD] = _initialize_table(seed, len(words), *[dim] * order)
    if contexts:
        block = {slot: np.tile(ids, len(contexts)) for slot, ids in block.items()}
        block[CONTEXT] = np.concatenate([noun_ids[index] for index in contexts])
        tables[CONTEXT] = noun_vectors
    else:
        context_words, block[CONTEXT] = encode_words(columns[-1])
        rng = np.random.default_rng(seed + 1)
        tables[CONTEXT] = rng.normal(0, dim**-0.5, (len(context_words), dim))

    score = _build_score(
        (Word(_WORD, N ** len(input_slots) @ S), " ".join([*input_slots, "s"])),
        (Word(CONTEXT, S), "s"),
        *((Word(slot, N), slot) for slot in input_slots),
    )
    fixed = [*input_slots, CONTEXT] if contexts else input_slots
    options.setdefault("batch", min(1024, max(8, _BATCH_ENTRY_COUNT // dim**order)))
    trained_tables = train(score, tables, lambda _: [block], fixed=fixed, seed=seed, **options)
    return dict(zip(words, trained_tables[_WORD]))


def _select_columns(
    rows: Iterable[Sequence[str]], nouns: Space, contexts: Sequence[int]
) -> list[tuple[str, ...]]:
    """The columns of the rows whose arguments are all in `nouns`."""
    arguments = slice(1, None if contexts else -1)
    known_rows = [row for row in rows if all(word in nouns for word in row[arguments])]
    lengths = {len(row) for row in known_rows}
    if len(lengths) != 1 or not all(0 < index < len(known_rows[0]) for index in contexts):
        raise WireworkError("the rows must be of one length, with arguments that the space has")
    return list(zip(*known_rows))


def skipgram_verbs(
    triples: Iterable[Sequence[str]], nouns: Space, **options: Any
) -> dict[Word, TwoMatrices]:
    """Transitive verbs by the N-1 model of Wijnholds et al., for `Space.model`.

    One matrix predicts the object from the subject, and another the subject from the object.
    """
    rows = [(verb, subject, obj) for subject, verb, obj in validate_corpus(triples, "triple", 3)]
    subject_matrices = skipgram_tensors(rows, nouns, [2], **options)
    object_matrices = skipgram_tensors(rows, nouns, [1], **options)
    return {
        Word(verb, N.r @ S @ N.l): TwoMatrices(matrix, object_matrices[verb])
        for verb, matrix in subject_matrices.items()
    }


def skipgram_dependencies(
    trees: Iterable[Sequence[Token]], dim: int = 100, *, seed: int = 0, **options: Any
) -> tuple[Space, dict[str, np.ndarray], Space]:
    """Word vectors, a matrix for each relation, and context vectors, after Czarnowska et al.

    They are trained so that `word @ relation @ context` is high. `-obj` is the inverse of `obj`.
    """
    arcs: list[tuple[str, str, str]] = []
    for tree in validate_corpus(trees, "tree"):
        for word, head, relation in tree:
            if is_dependency(head, relation):
                arcs += (tree[head].word, relation, word), (word, f"-{relation}", tree[head].word)
    if not arcs:
        raise WireworkError("the trees have no dependencies")
    targets, relations, contexts = map(encode_words, zip(*arcs))
    tables = {
        _WORD: _initialize_table(seed, len(targets.words), dim),
        _RELATION: np.tile(np.eye(dim), (len(relations.words), 1, 1)),
        CONTEXT: np.zeros((len(contexts.words), dim)),
    }
    score = _build_score(
        (Word(_WORD, N), "i"), (Word(_RELATION, N @ N), "i j"), (Word(CONTEXT, N), "j")
    )
    block = {_WORD: targets.ids, _RELATION: relations.ids, CONTEXT: contexts.ids}
    options.setdefault("batch", 256)
    trained_tables = train(score, tables, lambda _: [block], seed=seed, **options)
    return (
        Space(targets.words, trained_tables[_WORD]),
        dict(zip(relations.words, trained_tables[_RELATION])),
        Space(contexts.words, trained_tables[CONTEXT]),
    )
