"""Counts of the paths in dependency trees, and the preference vectors that are built on them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from math import isfinite
from typing import NamedTuple

from wirework.learn.readers.trees import Token, is_dependency
from wirework.learn.space import Space
from wirework.support.errors import WireworkError, truncate_text
from wirework.support.files import add_error_context
from wirework.support.workers import map_on_executor

from .chunks import Cooccurrences, build_space, encode_cooccurrences, split_corpus


class DependencyPath(NamedTuple):
    """An undirected path: its words from the target on, and the relation of each edge.

    A relation has the prefix `-` where the path goes from a dependent to its head.
    """

    words: tuple[str, ...]
    relations: tuple[str, ...]


class _PathOptions(NamedTuple):
    max_length: int
    is_selected: Callable[[DependencyPath], bool]
    get_value: Callable[[DependencyPath], float]
    get_column: Callable[[DependencyPath], str]


def accept_path(path: DependencyPath) -> bool:
    return True


def compute_inverse_length(path: DependencyPath) -> float:
    return 1 / len(path.relations)


def get_last_word(path: DependencyPath) -> str:
    return path.words[-1]


def path_counts(
    trees: Iterable[Sequence[Token]],
    length: int = 3,
    context: Callable[[DependencyPath], bool] = accept_path,
    value: Callable[[DependencyPath], float] = compute_inverse_length,
    basis: Callable[[DependencyPath], str] = get_last_word,
    *,
    executor: Executor | None = None,
    progress: bool = False,
) -> Space:
    """Padó and Lapata's space. The defaults are their best settings.

    Each path of up to `length` edges that `context` selects adds its `value` to the element that
    `basis` names.
    """
    options = _PathOptions(length, context, value, basis)
    chunks = split_corpus(trees, progress, "tree")
    return build_space(
        map_on_executor(_count_paths, options, chunks, executor),
        f"the corpus has no path of up to {length} edge(s) that the context selects",
    )


def _count_paths(options: _PathOptions, trees: list[Sequence[Token]]) -> Cooccurrences:
    max_length, is_selected, get_value, get_column = options
    entries = []
    for tree in trees:
        for path in filter(is_selected, _generate_paths(tree, max_length)):
            value = get_value(path)
            if not hasattr(value, "__float__") or not isfinite(value):
                raise WireworkError(
                    f"the value of {path} must be a number; got {truncate_text(repr(value))}"
                )
            entries.append((path.words[0], get_column(path), value))
    return encode_cooccurrences(entries)


def _generate_paths(tree: Sequence[Token], max_length: int) -> Iterator[DependencyPath]:
    """The paths of 1 to `max_length` edges that repeat no token, shortest first."""
    neighbours: list[list[tuple[int, str]]] = [[] for _ in tree]
    for index, (_, head, relation) in enumerate(tree):
        if is_dependency(head, relation):
            neighbours[index].append((head, f"-{relation}"))
            neighbours[head].append((index, relation))
    # The paths of the current length, each with the indices of its tokens.
    frontier: list[tuple[tuple[int, ...], DependencyPath]] = [
        ((index,), DependencyPath((token.word,), ())) for index, token in enumerate(tree)
    ]
    for _ in range(min(max_length, len(tree))):
        frontier = [
            (
                (*indices, index),
                DependencyPath((*path.words, tree[index].word), (*path.relations, relation)),
            )
            for indices, path in frontier
            for index, relation in neighbours[indices[-1]]
            if index not in indices
        ]
        yield from (path for _, path in frontier)


def preferences(
    trees: Iterable[Sequence[Token]], space: Space, relation: str, threshold: float = 0
) -> Space:
    """Erk and Padó's preference vectors.

    For each head, this is the sum of the vectors of its dependents in `relation`, each times its
    count if that is over `threshold`. With `-obj` for `obj`, it is for each object the sum over its
    heads. A word in context is its vector times the other word's preference, entry by entry.
    """
    with add_error_context(f"the relation {relation!r}"):
        counts = path_counts(trees, 1, lambda path: path.relations[0] == relation)
    known_columns = [index for index, word in enumerate(counts.columns) if word in space]
    weights = counts.vectors[:, known_columns]
    weights = weights.multiply(weights > threshold).tocsr()
    filler_rows = [space.get_row_index(counts.columns[index]) for index in known_columns]
    return Space(counts.words, weights @ space.vectors[filler_rows], space.columns)
