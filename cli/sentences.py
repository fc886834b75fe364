"""The input of `wirework eval`: plain sentences, or a CCG parser's output."""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from wirework.grammar import Lexicon, parse
from wirework.grammar.lexicon.entries import to_lexicon
from wirework.grammar.readers.records import read_records
from wirework.grammar.readers.treebanks import select_reader, stream_ccg
from wirework.grammar.readings import Reading
from wirework.support.errors import WireworkError
from wirework.support.files import add_error_context, read_lines

_COMMENT_PREFIXES = "#", "%"
# The number of lines that are examined to detect a CCG format.
_SAMPLE_LINE_COUNT = 50


def open_sentences(
    path: Path, lexicon_path: Path | None, goal: str | None, statistics: Counter[str]
) -> tuple[Iterator[Reading | WireworkError], int]:
    """A stream of each sentence's first reading or its error, and the number of sentences.

    The stream counts ambiguous sentences in `statistics`.
    """
    if not path.is_file():
        raise WireworkError(f"cannot read {path}: it is not a file")
    if _is_ccg_file(path):
        return stream_ccg(path, lexicon_path), sum(1 for _ in read_records(path))
    readings = _parse_lines(path, to_lexicon(lexicon_path), goal, statistics)
    return readings, sum(1 for _ in _read_nonblank_lines(path))


def _read_nonblank_lines(path: Path) -> Iterator[tuple[int, str]]:
    for line_number, line in read_lines(path):
        if text := line.strip():
            yield line_number, text


def _is_ccg_file(path: Path) -> bool:
    lines = (line for _, line in _read_nonblank_lines(path))
    content_lines = (line for line in lines if not line.startswith(_COMMENT_PREFIXES))
    return any(map(select_reader, islice(content_lines, _SAMPLE_LINE_COUNT)))


def _parse_lines(
    path: Path, lexicon: Lexicon, goal: str | None, statistics: Counter[str]
) -> Iterator[Reading | WireworkError]:
    for line_number, line in _read_nonblank_lines(path):
        location = f"{path}, line {line_number}"
        if line.startswith(_COMMENT_PREFIXES) and line.split()[0] not in lexicon:
            print(f"{location}: skipped as a comment", file=sys.stderr)
            continue
        try:
            with add_error_context(location):
                readings = parse(line, lexicon, goal)
        except WireworkError as error:
            yield error
            continue
        if readings.count > 1:
            statistics["ambiguous, so the first reading was used"] += 1
        reading = readings[0]
        reading.line = line_number
        yield reading
