"""Text, triples and CoNLL-U."""

import pytest

from support import expect_error, needs
from wirework import learn

CHASE, FOLLOW = ("dog", "chase", "cat"), ("dog", "follow", "cat")


@needs("conllu")
def test_each_corpus_reader_reads_its_format(tmp_path):
    assert next(learn.read_sentences(learn.sample("text"))) == ["the", "dog", "chases", "a", "cat"]
    assert next(learn.read_trees(learn.sample("trees")))[1] == ("dog", 2, "nsubj")
    (tmp_path / "x").write_text("Title\nVerb,Subject,Object,Note\nchase,Dog,cat,\n")
    assert list(learn.read_triples(tmp_path / "x")) == [("dog", "chase", "cat")]
    with expect_error("line 1: not a CoNLL-U line"):
        list(learn.read_trees(tmp_path / "x"))


@pytest.mark.parametrize(
    "header", ["verb\tsubj\tobj", "# Verb\tSubject\tObject", "V\tS\tO", "Verbs\tSubjects\tObjects"]
)
def test_triples_follow_their_header(write_file, header):
    assert list(learn.read_triples(write_file(f"{header}\nchase\tdog\tcat\n"))) == [CHASE]


def test_a_word_keeps_its_joiners_and_a_number_its_sign(write_file):
    words = [
        "می\u200cخواهم",
        "क्\u200dष",
        "-5",
        "3.5",
        "5%",
        "c#",
        "5:30",
        "col·lecció",
        'צה"ל',
        "u.s.a",
        "€",
        "👩\u200d🎨",
    ]
    assert list(learn.read_sentences(write_file(" ".join(words) + "."))) == [words]


@needs("conllu")
def test_conllu_is_read_by_its_declared_columns(write_file):
    rows = ["1\t2\tnsubj\t\tDogs", "2\t0\troot\tbark\tbarked"]
    text = "\n".join(["# global.columns = ID HEAD DEPREL LEMMA FORM", *rows])
    assert list(learn.read_trees(write_file(text))) == [
        [("dogs", 1, "nsubj"), ("bark", -1, "root")]
    ]


@needs("conllu")
def test_a_cycle_of_heads_is_rejected(write_file):
    rows = [f"{n}\tword\t_\t_\t_\t_\t{head}\tdep\t_\t_" for n, head in [(1, 0), (2, 3), (3, 2)]]
    with expect_error("line 2: the heads form a cycle"):
        list(learn.read_trees(write_file("\n".join(rows))))
