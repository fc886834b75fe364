"""Corpora, read as streams: plain text and triples."""

from collections.abc import Iterable, Iterator, Sized
from functools import lru_cache
from itertools import chain, islice

from wirework.learn.words import fold_word, split_words
from wirework.support.errors import WireworkError, truncate_text
from wirework.support.files import FilePath, read_lines

from .tables import TRIPLE_ROLES, Role, Row, get_role, normalize_name, read_rows

_MAX_TITLE_ROW_COUNT = 5


def validate_corpus[T: Sized](
    corpus: Iterable[T], item_name: str, expected_length: int | None = None
) -> Iterator[T]:
    """The items of `corpus`, each checked to be a list of words.

    `item_name` is "sentence", "tree" or "triple".
    """
    for number, item in enumerate(corpus, 1):
        is_sequence = hasattr(item, "__len__") and not isinstance(item, str)
        if not is_sequence or expected_length not in (None, len(item)):
            contents = f"{expected_length} words" if expected_length else "words"
            raise WireworkError(
                f"{item_name} {number} must be a list of {contents}, "
                f"as `read_{item_name}s` gives from a file; got {truncate_text(repr(item), 60)}"
            )
        yield item


def read_sentences(path: FilePath) -> Iterator[list[str]]:
    """The words of each line of a text, without punctuation."""
    return filter(None, (split_words(fold_word(line)) for _, line in read_lines(path)))


def join_phrases(
    sentences: Iterable[list[str]], phrases: Iterable[tuple[str, str]]
) -> Iterator[list[str]]:
    """The sentences with each of these pairs as one word, `red_car`, to count it as a phrase."""
    phrase_set = set(phrases)
    for sentence in validate_corpus(sentences, "sentence"):
        words: list[str] = []
        for word in sentence:
            if words and (words[-1], word) in phrase_set:
                words[-1] += f"_{word}"
            else:
                words.append(word)
        yield words


def read_triples(path: FilePath) -> Iterator[tuple[str, str, str]]:
    """Rows of subject, verb and object. A header that names those roles gives their columns."""
    rows = read_rows(path)
    leading_rows = list(islice(rows, _MAX_TITLE_ROW_COUNT))
    header_index = next((i for i, row in enumerate(leading_rows) if _find_role_columns(row)), 0)
    column_count, role_columns = 3, [0, 1, 2]
    for row in chain(leading_rows[header_index:], rows):
        cells = row.cells
        if header_columns := _find_role_columns(row):
            column_count, role_columns = len(cells), header_columns
        elif not row.is_comment:
            has_columns = max(role_columns) < len(cells) <= column_count
            if not has_columns or not all(cells[index] for index in role_columns):
                raise WireworkError(
                    f"{path}, line {row.line_number}: expected subject, verb and object; "
                    f"got {truncate_text(cells, 60)}. A comment starts with #"
                )
            subject, verb, obj = role_columns
            yield fold_word(cells[subject]), fold_word(cells[verb]), fold_word(cells[obj])


def _find_role_columns(row: Row) -> list[int] | None:
    """The columns of the subject, the verb and the object, if the row is a header."""
    roles = list(map(_get_cell_role, row.cells))
    if Role.VERB not in roles:
        return None
    if len(roles) == 3 and roles.count(None) == 1:  # the one unnamed column has the other role
        roles[roles.index(None)] = next((role for role in TRIPLE_ROLES if role not in roles), None)
    return list(map(roles.index, TRIPLE_ROLES)) if set(TRIPLE_ROLES) <= set(roles) else None


@lru_cache(maxsize=65_536)
def _get_cell_role(cell: str) -> Role | None:
    return get_role(normalize_name(cell))
