"""Dependency trees, read as a stream from CoNLL-U and CoNLL-U Plus."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

lazy from conllu.exceptions import ParseException
lazy from conllu.parser import DEFAULT_FIELDS, parse_line

from wirework.learn.extras import require_package
from wirework.learn.words import fold_word
from wirework.support.errors import WireworkError, truncate_text
from wirework.support.files import FilePath, add_error_context, read_lines


class Token(NamedTuple):
    """`head` is the index of this word's head in its sentence, or -1 at the root."""

    word: str
    head: int
    relation: str


def is_dependency(head: int, relation: str) -> bool:
    """Whether a token has an edge to its head. A root and punctuation have none."""
    return head >= 0 and relation != "punct"


def read_trees(path: FilePath) -> Iterator[list[Token]]:
    """The dependency trees of a CoNLL-U file, by lemma where there is one."""
    require_package("conllu")
    columns: Sequence[str] = DEFAULT_FIELDS
    for is_blank, lines in groupby(read_lines(path), lambda line: not line[1].strip()):
        if is_blank:
            continue
        tree, line_numbers = list[Token](), []
        for line_number, line in lines:
            if declaration := re.match(r"\s*#\s*global\.columns\s*=(.*)", line):
                columns = declaration[1].lower().split()
            elif not line.lstrip().startswith("#") or (columns[0] != "id" and "\t" in line):
                with add_error_context(f"{path}, line {line_number}"):
                    token = _parse_token(line, columns, len(tree) + 1)
                if token:
                    tree.append(token)
                    line_numbers.append(line_number)
        _validate_heads(tree, path, line_numbers)
        if tree:
            yield tree


def _parse_token(line: str, columns: Sequence[str], expected_id: int) -> Token | None:
    """The word on a line, or None for a multiword token or an empty node."""
    # The parser also splits at two spaces, which a word in a line with tabs may contain.
    text = re.sub(" {2,}", " ", line) if "\t" in line else line
    try:
        fields: Any = parse_line(text.strip(" "), columns)
        if not isinstance(word_id := fields.get("id", expected_id), int):
            return None
        lemma = fields.get("lemma", "").strip()
        word = fields["form"] if lemma in ("", "_") else lemma
        token = Token(fold_word(word.strip()), fields["head"] - 1, fields["deprel"].strip().lower())
    except ParseException, KeyError, TypeError, ValueError:
        raise WireworkError(
            f"not a CoNLL-U line with a head: {truncate_text(line, 40)!r}"
        ) from None
    if word_id != expected_id:
        raise WireworkError(f"expected word {expected_id} here")
    return token


def _validate_heads(tree: list[Token], path: FilePath, line_numbers: list[int]) -> None:
    """Reject a tree in which the heads from some word do not lead to a root."""
    for token, line_number in zip(tree, line_numbers):
        if not -1 <= token.head < len(tree):
            raise WireworkError(
                f"{path}, line {line_number}: a head is not a word of this sentence"
            )
    rooted_indices = {-1}
    for index in range(len(tree)):
        visited_indices = set()
        while index not in rooted_indices:
            if index in visited_indices:
                raise WireworkError(f"{path}, line {line_numbers[index]}: the heads form a cycle")
            visited_indices.add(index)
            index = tree[index].head
        rooted_indices |= visited_indices
