"""The header of a file of judgements: which columns hold the two phrases, and which the rating."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wirework.support.errors import WireworkError, truncate_text

from .tables import TRIPLE_ROLES, Role, get_role, normalize_name

# Names of the rating's column, from the most specific to the least.
_RATING_PATTERNS = (
    r"score|rating",
    r".*\b(scores?|ratings?|similarity|relatedness)\b.*",
    r"sim|simlex( \d+)?|input|rate|related",
    r".*\b(mean|average|avg|human|gold|sim)\b.*",
    r".*(score|rating|sim|relat|label|judg).*",
)
_STATISTIC = re.compile(r".*\b(sd|std|stdev|stddev|var|variance|count|n|num|min|max|rank|id)\b.*")
_METADATA = re.compile(
    r"|hilo|pos|(.* )?(id|index|no|number|participant|annotator|raters?|notes?|comments?)( .*)?"
)
# A name that belongs to one of the two phrases: "word 1", "term b", "first word" or "left".
_SIDE = re.compile(
    r"(?P<prefix>.+?) ?\b(?:[1a]|(?P<second_number>[2b]))"
    r"|(?:first|left|(?P<second_word>second|right))(?: (?P<suffix>.+))?"
)
_WORD_NAMES = ("word", "w", "term", "item", "lemma", "concept", "")
_SENTENCE_NAMES = ("sentence", "sent", "text", "phrase", "s")


class PhraseColumns(NamedTuple):
    """The indices of each phrase's cells. With `has_sentences`, one cell is a whole sentence."""

    first: list[int]
    second: list[int]
    has_sentences: bool = False


class Layout(NamedTuple):
    """The columns of a file of judgements."""

    phrases: PhraseColumns
    rating_index: int
    column_count: int
    # False if only the rating's name was recognised, so that the row may be a title.
    is_certain: bool = True


def read_header(cells: list[str], is_comment: bool, allow_uncertain: bool) -> Layout | None:
    """The layout that a row names, or None if it is not a header."""
    if "1" in cells and "2" in cells:  # "Word 1", in a file delimited by spaces
        cells = re.split(r"\t(?![12]\b)", "\t".join(cells))
    names = list(map(normalize_name, cells))
    if len(names) < 3 or any(name.replace(" ", "").isdigit() for name in names):
        return None
    phrases = _find_named_phrases(names)
    if phrases is None:
        return _infer_layout(names, cells) if allow_uncertain and not is_comment else None
    others = [index for index in range(len(names)) if index not in phrases.first + phrases.second]
    ratings = _find_ratings(names, others) or _exclude_metadata(names, others)
    if len(ratings) == 1:
        return Layout(phrases, ratings[0], len(names))
    if is_comment:
        return None
    raise WireworkError(f"name exactly one column 'score'; the header is {truncate_text(cells)}")


def is_rating_name(cell: str) -> bool:
    return bool(_find_ratings([normalize_name(cell)], [0]))


def _infer_layout(names: list[str], cells: list[str]) -> Layout | None:
    """The layout of a header that names only its rating: 2 or 6 other columns are the phrases."""
    ratings = _find_ratings(names, range(len(names)))
    if len(ratings) != 1:
        return None
    words = _exclude_metadata(names, (index for index in range(len(names)) if index != ratings[0]))
    if len(words) == 2:
        if bool(_SIDE.fullmatch(names[words[0]])) != bool(_SIDE.fullmatch(names[words[1]])):
            raise WireworkError(
                "expected two columns such as word1 and word2; "
                f"the header is {truncate_text(cells)}"
            )
    elif sum(get_role(name.rstrip("12 ")) is not None for name in names) > 2:
        raise WireworkError(
            "expected the columns verb, subject, object and landmark, or subject1, verb1, "
            f"object1, subject2, verb2 and object2; the header is {truncate_text(cells)}"
        )
    elif len(words) != 6:
        return None
    phrases = PhraseColumns(words[: len(words) // 2], words[len(words) // 2 :])
    return Layout(phrases, ratings[0], len(names), is_certain=False)


def _find_named_phrases(names: list[str]) -> PhraseColumns | None:
    """The columns of the two phrases, if the header names them all."""
    first_stems, second_stems = _group_by_side(names)
    # A role with no number, such as a subject that both phrases share, is on both sides.
    shared_roles = {get_role(name): index for index, name in enumerate(names)}
    first_roles = shared_roles | {get_role(stem): index for stem, index in first_stems.items()}
    second_roles = shared_roles | {get_role(stem): index for stem, index in second_stems.items()}
    if Role.LANDMARK in shared_roles:
        second_roles[Role.VERB] = shared_roles[Role.LANDMARK]
    if all(role in first_roles and role in second_roles for role in TRIPLE_ROLES):
        first = [first_roles[role] for role in TRIPLE_ROLES]
        second = [second_roles[role] for role in TRIPLE_ROLES]
        if first != second:
            return PhraseColumns(first, second)
    for stem in (*_SENTENCE_NAMES, *_WORD_NAMES):
        if stem in first_stems and stem in second_stems:
            return PhraseColumns([first_stems[stem]], [second_stems[stem]], stem in _SENTENCE_NAMES)
    return None


def _group_by_side(names: list[str]) -> tuple[dict[str, int], dict[str, int]]:
    """For each phrase, the index of each of its columns by stem: "word" for "word 1"."""
    first_stems: dict[str, int] = {}
    second_stems: dict[str, int] = {}
    for index, name in enumerate(names):
        if match := _SIDE.fullmatch(name):
            stems = second_stems if match["second_number"] or match["second_word"] else first_stems
            stems.setdefault(match["prefix"] or match["suffix"] or "", index)
    return first_stems, second_stems


def _find_ratings(names: list[str], indices: Iterable[int]) -> list[int]:
    """The columns among `indices` that have the most specific name of a rating."""
    candidates = [index for index in indices if not _STATISTIC.fullmatch(names[index])]
    for pattern in _RATING_PATTERNS:
        if matches := [index for index in candidates if re.fullmatch(pattern, names[index])]:
            return matches
    return []


def _exclude_metadata(names: list[str], indices: Iterable[int]) -> list[int]:
    return [index for index in indices if not _METADATA.fullmatch(names[index])]
