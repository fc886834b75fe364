"""Integer ids for words."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np


class Vocabulary(defaultdict[str, int]):
    """The id of each word. Ids are assigned on first look-up, from 0."""

    def __init__(self) -> None:
        super().__init__(count().__next__)

    def encode_words(self, words: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self.__getitem__, words), np.int32)


class EncodedWords(NamedTuple):
    """A sequence of words, as `ids` that index the distinct `words`."""

    words: list[str]
    ids: np.ndarray


def encode_words(words: Iterable[str]) -> EncodedWords:
    """Encode `words` with a new vocabulary."""
    vocabulary = Vocabulary()
    ids = vocabulary.encode_words(words)
    return EncodedWords(list(vocabulary), ids)
