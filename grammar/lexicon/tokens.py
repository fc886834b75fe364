"""Splitting a sentence, as a person types it, into the words of a lexicon."""

import re
import unicodedata
from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import NamedTuple

from wirework.support.errors import WireworkError
from wirework.support.files import add_error_context

from .entries import Entry, Lexicon
from .syntax import normalize_text

MAX_WORDS = 300

# Unicode counts these as punctuation, but they are part of a token's meaning.
_SIGNS = "#%&*/@\\_§¶†‡‰‱′″‴·•٪＃％＆＊／＠＼＿"
_HYPHENS = "-‐‑"
_SENTENCE_ENDS = ".!?;…‼⁇⁈⁉。．｡！？；؟؛۔।॥።։"


class TokenizedSentence(NamedTuple):
    """Each word's entries, and the sequence of the words' indices and the round brackets."""

    words: list[list[Entry]]
    tokens: list[int | str]


def tokenize_sentence(sentence: str | list[str], lexicon: Lexicon) -> TokenizedSentence:
    """The words of `sentence`.

    Quotes, commas and final marks count only where the lexicon has them. An entry of several
    words is one token.
    """
    words: list[list[Entry]] = []
    tokens: list[int | str] = []
    end_mark = None
    for text, following in pairwise([*_split_sentence(sentence, lexicon), ""]):
        if text in ("(", ")") and text not in lexicon:
            tokens.append(text)
        elif text not in lexicon and _is_ignorable(text, following):
            end_mark = text if words and text and text in _SENTENCE_ENDS else end_mark
        else:
            tokens.append(len(words))
            with add_error_context(f"word {len(words) + 1}"):
                if end_mark and not all(map(_is_punctuation, text)):
                    raise WireworkError(
                        f"{text!r} starts a second sentence after {end_mark!r}; parse each "
                        "separately, or give the mark or the abbreviation an entry in the lexicon"
                    )
                words.append(lexicon[text])
    depths = list(accumulate(((token == "(") - (token == ")") for token in tokens), initial=0))
    if min(depths) < 0 or depths[-1]:
        raise WireworkError("the sentence's round brackets do not match")
    if not words:
        raise WireworkError("the sentence has no words")
    check_word_count(len(words))
    return TokenizedSentence(words, tokens)


def check_word_count(word_count: int) -> None:
    if word_count > MAX_WORDS:
        raise WireworkError(f"a sentence may have {MAX_WORDS} words; this has {word_count:,}")


def _split_sentence(sentence: str | list[str], lexicon: Lexicon) -> list[str]:
    if isinstance(sentence, str):
        chunks = normalize_text(sentence).split()
    else:
        chunks = list(map(normalize_text, sentence))
    check_word_count(len(chunks))
    # Entries are joined before marks are split off, to keep "Dr. Smith", and after, for "do n't".
    chunks = _join_entries(chunks, lexicon.max_token_count, lambda span: _is_entry(span, lexicon))
    tokens = [token for chunk in chunks for token in _split_chunk(chunk, lexicon)]
    return _join_entries(tokens, lexicon.max_token_count, lambda span: " ".join(span) in lexicon)


def _join_entries(
    tokens: list[str], max_length: int, is_entry: Callable[[list[str]], bool]
) -> list[str]:
    """The tokens, with each longest run that is an entry joined into one, from left to right."""
    joined, index = [], 0
    while index < len(tokens):
        spans = (tokens[index : index + length] for length in range(max_length, 1, -1))
        span = next(filter(is_entry, spans), tokens[index : index + 1])
        joined.append(" ".join(span))
        index += len(span)
    return joined


def _is_entry(chunks: list[str], lexicon: Lexicon) -> bool:
    """Whether the chunks are one entry, apart from punctuation at either end."""
    tokens = _split_chunk(" ".join(chunks), lexicon)
    return any(token in lexicon and len(token.split()) == len(chunks) for token in tokens)


def _split_chunk(chunk: str, lexicon: Lexicon) -> list[str]:
    """`chunk`, with the punctuation and the clitics at either end as separate tokens."""
    prefixes: list[str] = []
    suffixes: list[str] = []
    for _ in range(MAX_WORDS):
        if len(chunk) < 2 or chunk in lexicon:
            break
        is_numeric = re.match(r"[.,]\d", chunk) or (
            _is_dash(chunk[0]) and chunk[1] in "0123456789."
        )
        if _is_detachable(chunk[0], chunk, lexicon) and not is_numeric:
            prefixes.append(chunk[0])
            chunk = chunk[1:]
        elif _is_detachable(chunk[-1], chunk, lexicon):
            suffixes.append(chunk[-1])
            chunk = chunk[:-1]
        elif (clitic := re.search(r"(?<=.)(n't|'\w+)$", chunk)) and clitic[0] in lexicon:
            suffixes.append(clitic[0])
            chunk = chunk[: clitic.start()]
        elif (clitic := re.match(r"\w+'(?=\w)", chunk)) and clitic[0] in lexicon:
            prefixes.append(clitic[0])
            chunk = chunk[clitic.end() :]
        else:
            break
    return [*prefixes, chunk, *reversed(suffixes)]


def _is_detachable(char: str, chunk: str, lexicon: Lexicon) -> bool:
    """Whether a character at one end of `chunk` is a token of its own."""
    if not _is_punctuation(char):
        return False
    is_affix = char in _SIGNS or (char in _HYPHENS and not all(map(_is_punctuation, chunk)))
    return char in lexicon or not is_affix


def _is_ignorable(text: str, following: str) -> bool:
    """Whether a token is punctuation that adds nothing to the `following` one."""
    is_minus = all(map(_is_dash, text)) and following[:1].isdigit()
    return all(_is_punctuation(char) and char not in _SIGNS for char in text) and not (
        text and is_minus
    )


def _is_dash(char: str) -> bool:
    return unicodedata.category(char) == "Pd"


def _is_punctuation(char: str) -> bool:
    return unicodedata.category(char).startswith("P")
