"""Files of judgements, with and without a header."""

import pytest

from support import expect_error
from wirework import learn

CHASE, FOLLOW = ("dog", "chase", "cat"), ("dog", "follow", "cat")


@pytest.mark.parametrize(
    "text",
    [
        "cat dog 3.5\ntea pot 2\n",
        '\ufeffMy ratings\r\n\r\nWord 1;Word 2;Score\r\nCat;Dog;3,5;;\r\n;;\r\n"tea";pot;2\r\n',
        "cat,dog,3\ncat, dog, 4\ntea,pot,2.0",
        "cat\tdog\t3,5\ntea\tpot\t2",
        "cat dog 3,5\ntea pot 2",
    ],
)
def test_judgements_are_read_with_any_delimiter(tmp_path, text):
    (tmp_path / "x").write_bytes(text.encode())
    assert learn.read_judgements(tmp_path / "x") == [
        (("cat",), ("dog",), 3.5),
        (("tea",), ("pot",), 2),
    ]


def test_each_judgement_format_and_a_bad_row(write_file):
    def read_text(text):
        return learn.read_judgements(write_file(text))

    sentences = [(("s", "v", "o"), ("s", "l", "o"), 3)]
    assert (
        read_text("v s o l 3")
        == read_text("s v o s l o 3")
        == read_text("p1 v s o l 2 HIGH\np2 v s o l 4 HIGH")
        == sentences
    )
    assert read_text("OBJ t_N: h_N that s_N v_V") == [("t", False, "h", "v", "s")]
    with expect_error("line 2: not a row like those above"):
        read_text("a b 1\na b\nc d 2")
    with expect_error("line 1: neither a row"):
        read_text("a b n/a\nc d 2")
    assert read_text("ice cream,frozen yogurt,8") == [(("ice cream",), ("frozen yogurt",), 8)]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("subject,verb,object,landmark,score\ndog,chase,cat,follow,6", (CHASE, FOLLOW, 6)),
        ("score;verb2;verb1;object;subject\n6,5;follow;chase;cat;dog", (CHASE, FOLLOW, 6.5)),
        ("word1,word2,score,pos,raters\ncat,dog,7.5,n,12", (("cat",), ("dog",), 7.5)),
        (
            "word1 word2 POS SimLex999 conc(w1) SD(SimLex)\nold new A 1.5 2 3",
            (("old",), ("new",), 1.5),
        ),
        ('word1,word2,score\n"ice\ncream",cake,6', (("ice cream",), ("cake",), 6)),
        (
            "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment_judgment\n"
            "1\tA dog runs\tTwo men, cooking rice\t4.5\tNEUTRAL",
            (("a", "dog", "runs"), ("two", "men", "cooking", "rice"), 4.5),
        ),
    ],
)
def test_judgements_follow_their_header(write_file, text, expected):
    assert learn.read_judgements(write_file(text)) == [expected]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("word1,word2,similarity,relatedness\ncat,dog,1,2", "name exactly one column 'score'"),
        ("sentence_B,score,entailment\nA dog runs,1,NEUTRAL", "expected two columns"),
        ("cat dog 7.5 not very sure\nRatings\ncup mug 9", "neither a row like those below"),
    ],
)
def test_an_ambiguous_first_line_is_rejected(write_file, text, cause):
    with expect_error(f"line 1: {cause}"):
        learn.read_judgements(write_file(text))


def test_a_comma_that_may_separate_thousands_is_rejected(write_file):
    with expect_error("line 2: the numbers have both points and commas"):
        learn.read_judgements(write_file("cat\tdog\t2.5\ncup\tmug\t1,000\n"))
