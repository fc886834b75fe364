"""Reading lexicon files, and looking up words."""

import pytest

import wirework as ww
from support import expect_error


def test_a_lexicon_file_may_have_a_byte_order_mark_and_crlf(tmp_path):
    path = tmp_path / "words.lex"
    path.write_bytes("\ufeff# Words\r\n\r\nx\tnp\t\r\nv :np\\s  # a verb\r\nnp → N\r\n".encode())
    assert str(ww.parse("x v", path)[0].diagram.nodes[1].cod) == "N.r @ s"
    path.write_text("x : np", encoding="utf-16")
    with expect_error("line 1: not UTF-8"):
        ww.Lexicon.read(path)


@pytest.mark.parametrize(
    "text, error",
    [
        ("x : np\ny : (n\\n", "line 2, column 9"),
        ("My lexicon\nx : np", "line 1: expected 'word : type'"),
        ("x : n/n = identiy", "line 1: no recipe .*did you mean 'identity'"),
        ("x : n = {λx. (x}", "line 1, column 9.*lambda term"),
        ("n -> N\nn -> M", "line 2: n already has the space N"),
    ],
)
def test_a_lexicon_error_names_its_location(text, error):
    with expect_error(error):
        ww.Lexicon(text)


def test_an_unknown_word_gets_spelling_suggestions():
    with expect_error(r"word 4: 'rejcted' is not in the lexicon \(did you mean 'rejected'"):
        ww.parse("paper that Bob rejcted")


def test_a_number_with_a_comma_is_one_word_of_a_lexicon():
    lexicon = ww.Lexicon("1,000, 7 : np")
    assert [word in lexicon for word in ("1,000", "7", "000", "1")] == [True, True, False, False]


def test_two_lines_for_one_word_and_type_must_be_identical():
    assert ww.parse("does", ww.Lexicon("does : s/s = identity\n" * 2), "s/s").count == 1
    with expect_error("line 3.*line 1"):
        ww.Lexicon("does : s/s = identity\nBob : np\ndoes : s/s = negation")
