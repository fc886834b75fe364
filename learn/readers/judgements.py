"""Reading human judgements: similarity of words or of sentences, and RELPRON."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from wirework.learn.words import FoldedWord, get_original_spelling, split_words
from wirework.support.errors import WireworkError, truncate_text
from wirework.support.files import FilePath, add_error_context

from .headers import Layout, is_rating_name, read_header
from .tables import Row, read_rows

# One word; a subject, a verb and an object; or the words of a sentence.
type Phrase = tuple[str, ...]

_NUMBER = re.compile(r"[-+]?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,2})?")
_PROPERTY = re.compile(r"(?i)(sbj|obj) (\S+): (\S+) that (\S+) (\S+)")
_MAX_TITLE_COUNT = 20


class Pair(NamedTuple):
    """Two phrases, and the rating of their similarity."""

    first: Phrase
    second: Phrase
    rating: float


class Property(NamedTuple):
    """A `term`, and a clause that defines it: "head that verb other", or "head that other verb"."""

    term: str
    is_subject: bool
    head: str
    verb: str
    other: str


def read_judgements(path: FilePath) -> list[Pair] | list[Property]:
    """The rows of a file, by its header or else by their shape. Ratings of one pair are averaged.

    With no header, a row is two words and a rating; two triples and a rating (KS2014); verb,
    subject, object, landmark and rating (GS2011), perhaps between a rater and HIGH or LOW; or a
    RELPRON property. Rows above the first of these are taken for a title.
    """
    reader = _JudgementReader()
    for row in read_rows(path):
        with add_error_context(path):
            reader.read_row(row)
    if not reader.items:
        raise WireworkError(f"{path} has no row of 2, 4 or 6 words and a rating, nor a RELPRON one")
    properties = [item for item in reader.items if isinstance(item, Property)]
    return properties or _average_ratings(item for item in reader.items if isinstance(item, Pair))


def _average_ratings(pairs: Iterable[Pair]) -> list[Pair]:
    """One pair, with the mean rating, for each distinct original spelling."""
    groups = defaultdict(list)
    for pair in pairs:
        first, second = (tuple(map(get_original_spelling, phrase)) for phrase in pair[:2])
        groups[first, second].append(pair)
    return [
        group[-1]._replace(rating=fmean([pair.rating for pair in group]))
        for group in groups.values()
    ]


class _JudgementReader:
    """Collects `items` from rows, and tracks the header and the titles above them."""

    def __init__(self) -> None:
        self.items: list[Pair | Property] = []
        self._layout: Layout | None = None
        # The number of cells in the first item that was read with no header.
        self._column_count = 0
        self._decimal_marks: set[str] = set()
        # The rows above the first item that are not headers.
        self._titles: list[Row] = []

    def read_row(self, row: Row) -> None:
        clause = _parse_property(" ".join(row.cells))
        if not clause and (layout := self._read_header(row)):
            self._layout, self._titles = layout, []
        elif row.is_comment:
            return
        elif item := self._read_named_pair(row) or self._read_unnamed_item(row, clause):
            if not self.items:
                self._reject_malformed_titles(len(row.cells))
            self._reject_mixed_decimals(row)
            self.items.append(item)
        elif len(row.cells) > 1 and is_rating_name(row.cells[-1]):  # an unrecognised header
            self._titles = []
        else:
            self._titles = [*self._titles[-_MAX_TITLE_COUNT:], row]

    def _read_header(self, row: Row) -> Layout | None:
        if self.items and any(map(_NUMBER.fullmatch, row.cells)):
            return None
        with add_error_context(f"line {row.line_number}"):
            return read_header(row.cells, row.is_comment, allow_uncertain=not self.items)

    def _read_named_pair(self, row: Row) -> Pair | None:
        """The pair in the header's columns. An uncertain header is dropped if it does not fit."""
        if (layout := self._layout) is None:
            return None
        if pair := _parse_named_pair(row.cells, layout):
            return pair
        if layout.is_certain or self.items:
            raise WireworkError(
                f"line {row.line_number}: expected the header's {layout.column_count} cells, with "
                f"a number in cell {layout.rating_index + 1}; got {truncate_text(row.cells, 60)}"
            )
        self._layout = None
        return None

    def _read_unnamed_item(self, row: Row, clause: Property | None) -> Pair | Property | None:
        """The item in a row that has no header, or None if the row is a title."""
        item = clause or _parse_pair(row.cells)
        if item is None and not self.items:
            return None
        self._column_count = self._column_count or len(row.cells)
        is_other_kind = self.items and type(item) is not type(self.items[0])
        if is_other_kind or len(row.cells) != self._column_count:
            raise WireworkError(
                f"line {row.line_number}: not a row like those above: "
                f"{truncate_text(row.cells, 60)}"
            )
        return item

    def _reject_malformed_titles(self, column_count: int) -> None:
        for title in self._titles:
            if _resembles_row(title.cells, column_count):
                raise WireworkError(
                    f"line {title.line_number}: neither a row like those below nor their header: "
                    f"{truncate_text(title.cells, 60)}. If it is a title, start it with #"
                )

    def _reject_mixed_decimals(self, row: Row) -> None:
        """In a file with decimal points, the comma of `1,000` may separate thousands."""
        for cell in filter(_NUMBER.fullmatch, row.cells):
            if "." in cell or re.search(r",\d{3}$", cell):
                self._decimal_marks.add("." if "." in cell else ",")
        if len(self._decimal_marks) > 1:
            raise WireworkError(
                f"line {row.line_number}: the numbers have both points and commas; write them all "
                "with a decimal point, and with no separator of thousands"
            )


def _resembles_row(cells: list[str], column_count: int) -> bool:
    """Whether `cells` may be a malformed row of `column_count` cells, and not a title."""
    has_rating = len(cells) > 2 and bool(_NUMBER.fullmatch(cells[:column_count][-1]))
    return has_rating or (len(cells) > 1 and abs(len(cells) - column_count) <= 1)


def _parse_named_pair(cells: list[str], layout: Layout) -> Pair | None:
    columns = layout.phrases
    max_index = max(*columns.first, *columns.second, layout.rating_index)
    if not max_index < len(cells) <= layout.column_count:
        return None
    first = [cells[index] for index in columns.first]
    second = [cells[index] for index in columns.second]
    if columns.has_sentences:
        first, second = split_words(first[0]), split_words(second[0])
    return _build_pair(first, second, cells[layout.rating_index])


def _parse_pair(cells: list[str]) -> Pair | None:
    """The pair in a row that has no header, by the number of its cells."""
    has_rater = len(cells) == 7 and cells[-1].lower() in ("high", "low")
    *words, rating = cells[1:-1] if has_rater else cells
    # A number among several words is a column of another layout, such as an id.
    if any(map(_NUMBER.fullmatch, words[1:] if len(words) == 2 else words)):
        return None
    match words:
        case [first, second]:
            return _build_pair([first], [second], rating)
        case [verb, subject, obj, landmark]:
            return _build_pair([subject, verb, obj], [subject, landmark, obj], rating)
        case [_, _, _, _, _, _]:
            return _build_pair(words[:3], words[3:], rating)
        case _:
            return None


def _build_pair(first: Sequence[str], second: Sequence[str], rating: str) -> Pair | None:
    if [len(cell.split()) for cell in (*first, *second)] == [3, 3]:  # a triple in each cell
        first, second = first[0].split(), second[0].split()
    if not (_NUMBER.fullmatch(rating) and first and second and all(first) and all(second)):
        return None
    return Pair(_build_phrase(first), _build_phrase(second), float(rating.replace(",", ".")))


def _build_phrase(cells: Sequence[str]) -> Phrase:
    return tuple(FoldedWord(" ".join(cell.split())) for cell in cells)


def _parse_property(line: str) -> Property | None:
    if not (match := _PROPERTY.fullmatch(line)):
        return None
    role, term, head, first, second = (
        FoldedWord(re.sub("_[NVnv]$", "", word)) for word in match.groups()
    )
    verb, other = (first, second) if role == "sbj" else (second, first)
    return Property(term, role == "sbj", head, verb, other)
