"""Splitting a CCG parser's output file into the text of each sentence, in bounded memory."""

import re
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import groupby
from typing import NamedTuple

from wirework.support.files import FilePath, read_lines

from .ccg_json import SENTENCE_KEY

_COMMENT_PREFIXES = ("%", ":-", "#")
TAGGED_TOKEN = re.compile(r"(<c> )?\S+\|\S")
_SENTENCE_ID = re.compile(r"ID=([^\s,]*)|(?:ccg|w)\(\s*(\d*)")
_BEFORE_SENTENCE_KEY = re.compile(rf"(?<=[{{,])(?={SENTENCE_KEY.pattern})")


class Record(NamedTuple):
    """The text of one tree, the line that it starts on, and its sentence's number if it has one."""

    line: int
    text: str
    sentence_id: str | None = None


def read_records(path: FilePath) -> Iterator[Record]:
    """A record for each sentence, whether it has a tree or not."""
    header: Record | None = None
    for line_number, text, _ in _sort_numbered_sentences(_group_lines(path)):
        if text == "{":
            continue  # the opening of depccg's object of numbered sentences
        match = None if TAGGED_TOKEN.match(text) else _SENTENCE_ID.match(text)
        record = Record(line_number, text, (match[1] or match[2]) if match else None)
        if match and text.startswith("ID="):
            if header:
                yield header
            header = record
        else:
            yield record._replace(sentence_id=header.sentence_id) if header else record
            header = None
    if header:
        yield header


def _sort_numbered_sentences(groups: Iterable[Record]) -> Iterator[Record]:
    """The groups, with the sentences of each JSON object in the order of their numbers."""
    for is_numbered, run in groupby(groups, lambda group: bool(SENTENCE_KEY.match(group.text))):
        if not is_numbered:
            yield from run
            continue
        # Only a sentence that precedes one with a lower number is buffered.
        pending, next_number = list[tuple[int, Record]](), 1
        for group in run:
            heappush(pending, (int(group.text.split('"', 2)[1]), group))
            while pending and pending[0][0] <= next_number:
                next_number = pending[0][0] + 1
                yield heappop(pending)[1]
        yield from (group for _, group in sorted(pending))


def _group_lines(path: FilePath) -> Iterator[Record]:
    """Each line, or each group of lines that one tree spans."""
    start, group = 0, list[str]()
    for line_number, line in read_lines(path):
        is_numbered_object = line.startswith("{") and SENTENCE_KEY.match(line, 1)
        for part in _BEFORE_SENTENCE_KEY.split(line) if is_numbered_object else [line]:
            text = part.strip()
            if text.startswith(_COMMENT_PREFIXES) and not TAGGED_TOKEN.match(text):
                text = ""
            if group and _is_continuation(group[0], part):
                group.append(text)
                continue
            if group:
                yield Record(start, "\n".join(group).rstrip())
            start, group = line_number, [text] if text else []
    if group:
        yield Record(start, "\n".join(group).rstrip())


def _is_continuation(first_line: str, line: str) -> bool:
    """Whether `line` belongs to the group of lines that begins with `first_line`."""
    if first_line == "{" or SENTENCE_KEY.match(first_line):
        return not (line.startswith("{") or SENTENCE_KEY.match(line))
    if first_line.startswith(("ccg(", "w(")) and (opening := _SENTENCE_ID.match(first_line)):
        # C&C writes the `w` facts of a sentence that it failed to parse after those of the last.
        fact = _SENTENCE_ID.match(line := line.lstrip())
        return not fact or (line.startswith("w(") and opening[2] in ("", fact[2]))
    return False
