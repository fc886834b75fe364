"""No meaningful token is dropped from a sentence."""

import re

import pytest

import wirework as ww
from support import expect_error


@pytest.mark.parametrize(
    "sentence",
    ["Dogs chase cats.", "“DOGS chase, cats!”", " dogs\u00a0chase\tcats… ", "dogs (chase cats)"],
)
def test_case_whitespace_and_punctuation_are_ignored(sentence):
    assert ww.parse(sentence)[0].words == ("dogs", "chase", "cats")


def test_words_may_be_in_any_script():
    lexicon = ww.Lexicon(
        "Zoë, राम, New York : np \n спит, 睡觉 : np\\s \n 's : np\\(np/n) \n chat : n"
    )
    assert ww.parse("Zoe\u0308 спит.", lexicon)[0].words == ("Zoë", "спит")
    assert ww.parse("राम 睡觉。", lexicon)[0].words == ("राम", "睡觉")
    assert ww.parse("new york’s chat", lexicon)[0].words == ("New York", "'s", "chat")


@pytest.mark.parametrize("mark", ".!?;")
def test_two_sentences_are_not_parsed_as_one(mark):
    with expect_error("word 3: 'Mary' starts a second sentence"):
        ww.parse(f"Bob said{mark} Mary walks.")


@pytest.mark.parametrize("token", ["-5", ".5", "5%", "C#", "−5"])
def test_a_sign_in_a_token_is_not_dropped(token):
    lexicon = ww.Lexicon("5, C : np \n wins : np\\s")
    with expect_error(f"word 1.*{re.escape(token)}"):
        ww.parse(f"{token} wins", lexicon)
    lexicon.add(token, "np")
    assert ww.parse(f"{token} wins.", lexicon)[0].words == (token, "wins")


@pytest.mark.parametrize(
    "text, words",
    [
        ("Dr. Smith.", ("Dr. Smith",)),
        ("“John F. Kennedy”", ("John F. Kennedy",)),
        ("l'homme", ("l'", "homme")),
    ],
)
def test_an_entry_with_a_mark_in_it_is_found(text, words):
    lexicon = ww.Lexicon("Dr. Smith, John F. Kennedy, homme : np\nl' : np/np")
    assert ww.parse(text, lexicon)[0].words == words
