"""Files of word vectors."""

import gzip

import numpy as np
import pytest

from support import expect_error
from wirework import learn


def test_vectors_are_written_and_read_exactly(tmp_path):
    space = learn.Space(["één", "2"], np.random.default_rng(0).random((2, 3)))
    for header in True, False:
        learn.write_vectors(space, tmp_path / "x", header)
        loaded = learn.read_vectors(tmp_path / "x")
        assert (loaded.words, loaded.vectors.tolist()) == (space.words, space.vectors.tolist())
    for text, error in (
        ("3 2\na 1 2\n", "cut short"),
        ("a 1 2\nb 1 2 3", "line 2"),
        ("a 1,5 2", "line 1"),
    ):
        (tmp_path / "x").write_text(text)
        with expect_error(error):
            learn.read_vectors(tmp_path / "x")


@pytest.mark.parametrize(
    "content, cause",
    [
        (gzip.compress(b"1 3\ncat 1 2 3\n"), "compressed"),
        (b"1 3\ncat %b\n" % np.float32([1, 2, 3]).tobytes(), "binary"),
    ],
    ids=["gzip", "binary"],
)
def test_vectors_that_are_not_text_are_rejected_with_the_cause(tmp_path, content, cause):
    (tmp_path / "vectors").write_bytes(content)
    with expect_error(cause):
        learn.read_vectors(tmp_path / "vectors")


def test_two_rows_for_one_word_must_be_identical(write_file):
    assert learn.read_vectors(write_file("cat 1 2\ncat 1 2\n")).words == ["cat"]
    with expect_error("line 3: 'cat' has another vector on line 1"):
        learn.read_vectors(write_file("cat 1 2\ndog 3 4\ncat 1 3\n"))


def test_written_vectors_are_read_back_under_the_same_words(tmp_path):
    words = ["#tag", "new\xa0york", "caf\xe9", "cafe\u0301"]
    learn.write_vectors(learn.Space(words, np.eye(4)), tmp_path / "out.txt")
    space = learn.read_vectors(tmp_path / "out.txt")
    assert np.array_equal(space.get_vectors(words), np.eye(4))
    with expect_error("cannot write 'cat\\\\t'"):
        learn.write_vectors(learn.Space(["cat", "cat\t"], np.eye(2)), tmp_path / "out.txt")
