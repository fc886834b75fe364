"""Delimited text files: their rows, and the names of their columns."""

import csv
import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, islice
from typing import NamedTuple

import regex

from wirework.support.errors import WireworkError
from wirework.support.files import FilePath, read_lines
from wirework.support.parsing import normalize_quotes

_DELIMITERS = "\t;|,"
_SAMPLE_LINE_COUNT = 50
_NAME_TOKEN = regex.compile(r"[\p{L}\p{Nl}\p{No}]+|\d+")


class Role(Enum):
    """What a column of words holds. The landmark is the verb that replaces the first in GS2011."""

    SUBJECT = auto()
    VERB = auto()
    OBJECT = auto()
    LANDMARK = auto()


TRIPLE_ROLES = Role.SUBJECT, Role.VERB, Role.OBJECT
_COLUMN_NAMES = frozendict(
    {
        Role.SUBJECT: "subject subjects subj sbj nsubj s agent head",
        Role.VERB: "verb verbs v vb predicate pred relation",
        Role.OBJECT: "object objects obj dobj o patient tail",
        Role.LANDMARK: "landmark l",
    }
)
_ROLE_BY_NAME = frozendict(
    {name: role for role, names in _COLUMN_NAMES.items() for name in names.split()}
)


class Row(NamedTuple):
    """One row of a file. The cells of a comment exclude its `#`, as it may be a header."""

    line_number: int
    cells: list[str]
    is_comment: bool


def read_rows(path: FilePath) -> Iterator[Row]:
    """The rows that are not blank. The delimiter is a tab, semicolon, bar, comma or space."""
    lines = ((line_number, normalize_quotes(line)) for line_number, line in read_lines(path))
    sample_lines = list(islice((line for line in lines if line[1].strip()), _SAMPLE_LINE_COUNT))
    delimiter = _select_delimiter([line for _, line in sample_lines if not _is_comment(line)])
    remaining_lines = chain(sample_lines, lines)
    for line_number, line in remaining_lines:
        if is_comment := _is_comment(line):
            cells = line.lstrip().lstrip("#").split(delimiter)
        elif '"' in line:
            cells = _read_quoted_row(path, line_number, line, remaining_lines, delimiter)
        else:
            cells = line.split(delimiter)
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line_number, cells, is_comment)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "sep="))


def _select_delimiter(lines: list[str]) -> str | None:
    """The first delimiter that is in over half as many lines as the commonest, or None for spaces.

    The lines are delimited by spaces if no other delimiter is in a third of them.
    """
    # In "cat dog 3,5" the comma is a decimal one.
    lines = [re.sub(r'"[^"]*"|(?<=\s)\d+,\d+\s*$', "", line).strip(" ") for line in lines]
    line_counts = {delimiter: sum(delimiter in line for line in lines) for delimiter in _DELIMITERS}
    max_count = max(line_counts.values())
    if not max_count or 3 * max_count < len(lines):
        return None
    return next(delimiter for delimiter in _DELIMITERS if 2 * line_counts[delimiter] > max_count)


def _read_quoted_row(
    path: FilePath,
    line_number: int,
    line: str,
    remaining_lines: Iterator[tuple[int, str]],
    delimiter: str | None,
) -> list[str]:
    """The cells of a row whose quoted cells may continue on the `remaining_lines` lines."""

    def generate_lines() -> Iterator[str]:
        yield f"{line}\n"
        yield from (f"{text}\n" for _, text in remaining_lines)
        raise csv.Error("a quote is never closed")

    try:
        return next(csv.reader(generate_lines(), delimiter=delimiter or " ", skipinitialspace=True))
    except csv.Error as error:
        raise WireworkError(f"{path}, line {line_number}: {error}") from None


def normalize_name(cell: str) -> str:
    """A column's name in lower case, with its words and numbers separated by single spaces."""
    return " ".join(_NAME_TOKEN.findall(cell.lower()))


def get_role(name: str) -> Role | None:
    """The grammatical role that a normalised column name stands for."""
    return _ROLE_BY_NAME.get(name.removesuffix(" lemma").removesuffix(" word"))
