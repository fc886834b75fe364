"""What depccg, EasyCCG, C&C and CCGbank write is read, with their failed parses as errors."""

import json

import pytest

import wirework as ww

pytestmark = pytest.mark.filterwarnings("ignore:left out")
INTRANSITIVE = r"S[dcl]\NP"


@pytest.fixture
def read_text(write_file):
    return lambda text: ww.read_ccg(write_file(text))


def assert_same_meaning(first, second):
    assert first.words == second.words
    assert ww.equal(first.diagram, second.diagram)


def build_leaf(word, category):
    return {"word": word, "lemma": "XX", "pos": "XX", "entity": "XX", "cat": category}


def build_node(rule, category, *children):
    return {"type": rule, "cat": category, "children": list(children)}


def build_clause(subject, verb):
    leaves = build_leaf(subject, "NP"), build_leaf(verb, INTRANSITIVE)
    return build_node("ba", "S[dcl]", *leaves) | {"log_prob": -0.25}


@pytest.mark.parametrize("indent", [4, None])
def test_depccg_json_has_numbered_sentences_with_their_best_tree_first(read_text, indent):
    failure = {"word": "FAILED", "cat": "NP", "log_prob": float("-inf")}
    compound = build_node("fa", "N", build_leaf("Ada", "N/N"), build_leaf("hums", "N"))
    sentences = [build_clause("Ada", "hums"), compound], [failure], [build_clause("Bo", "naps")]
    treebank = read_text(json.dumps(dict(enumerate(sentences, 1)), indent=indent))
    assert [(*proof.words, str(proof.goal)) for proof in treebank] == [
        ("Ada", "hums", "s"),
        ("Bo", "naps", "s"),
    ]
    assert ["no derivation" in str(error) for error in treebank.errors] == [True]


@pytest.mark.parametrize(
    "failure",
    [
        "ID=2, log probability=-inf\n(<L NP POS POS FAILED NP>)",
        "ID=2\n(<L NP NN NN fail N>)",
        "ID=2",
    ],
    ids=["depccg", "EasyCCG", "no tree"],
)
def test_a_failed_parse_in_auto_is_an_error_but_the_word_fail_is_not(read_text, failure):
    tree = r"(<T S[dcl] 1 2> (<L NP POS POS Plans NP>) (<L S[dcl]\NP POS POS fail S[dcl]\NP>) )"
    treebank = read_text(f"ID=1\n{tree}\n{failure}\n")
    assert ([proof.words for proof in treebank], len(treebank.errors)) == ([("Plans", "fail")], 1)


def test_numbered_sentences_are_read_in_the_order_of_their_numbers(read_text):
    output = {str(number): [build_clause(f"n{number}", "hums")] for number in range(1, 12)}
    treebank = read_text(json.dumps(output, sort_keys=True))
    assert [proof.words[0] for proof in treebank] == [f"n{number}" for number in range(1, 12)]


def test_word_facts_with_no_tree_are_an_error_and_change_no_other_sentence(read_text):
    treebank = read_text(r"""ccg(1, ba('S[dcl]', lf(1,1,'NP'), lf(1,2,'S[dcl]\NP'))).
w(1, 1, 'Ada', 'Ada', 'NNP', 'I-NP', 'O', 'NP').
w(1, 2, 'hums', 'hum', 'VBZ', 'I-VP', 'O', 'S[dcl]\NP').

w(2, 1, 'Bo', 'Bo', 'NNP', 'I-NP', 'O', 'NP').
""")
    assert [proof.words for proof in treebank] == [("Ada", "hums")]
    assert ["line 5: the parser found no" in str(error) for error in treebank.errors] == [True]


@pytest.mark.parametrize("participle", [r"S[ng]\NP", r"S[pss]\NP"])
def test_a_comma_and_a_participle_make_an_adverb_and_not_a_conjunct(read_text, participle):
    parts, adverb = (build_leaf(",", ","), build_leaf("humming", participle)), r"(S\NP)\(S\NP)"
    in_one_step = build_node("lp", adverb, *parts)
    in_two_steps = build_node("lex", adverb, build_node("lp", participle, *parts))
    verb = build_leaf("left", INTRANSITIVE)
    trees = [build_node("ba", INTRANSITIVE, verb, tree) for tree in (in_one_step, in_two_steps)]
    assert_same_meaning(*read_text("\n".join(map(json.dumps, trees))))


PUNCTUATED = r"""ccg(1, ba(s:dcl,
  rp(np, t(np, 'Ada', 'ada', 'NNP', 'O', 'O'), t(%s, ';', ';', ':', 'O', 'O')),
  t(s:dcl\np, 'hums', 'hum', 'VBZ', 'O', 'O')))."""
MODAL = r"""ccg(1, ba(s:dcl, t(np,'Ada','Ada','NNP','O','O'),
  fa(s:dcl\np, t(%s,might,might,'MD','O','O'), t(s:b\np,hum,hum,'VB','O','O'))))."""
TRANSITIVE = r"(<T S[b]\NP 0 2> (<L %s VB VB fly (S[b]\NP)/NP>) (<L NP NNS NNS kites NP>) )"


@pytest.mark.parametrize(
    "tree, variant, standard",
    [
        (PUNCTUATED, "semicolon", "semi"),
        (PUNCTUATED, ",", "comma"),
        (MODAL, r"(s:dcl\np)/ (s:b\np)", r"(s:dcl\np)/(s:b\np)"),
        (TRANSITIVE, r"((S[b]\NP)/NP)/", r"(S[b]\NP)/NP"),
    ],
    ids=["semicolon", "bare comma", "space after a slash", "trailing slash"],
)
def test_each_spelling_of_a_category_has_one_meaning(read_text, tree, variant, standard):
    assert_same_meaning(read_text(tree % variant)[0], read_text(tree % standard)[0])


def test_easyccg_prolog_may_leave_an_apostrophe_unescaped(read_text):
    tree = r"""ccg(1, fa('NP',
      ba('NP/N', lf(1,1,'NP'), lf(1,2,'(NP/N)\NP')), lf(1,3,'N'))).
    w(1, 1, 'Ada', 'ada', 'NNP', 'O', 'O', 'NP').
    w(1, 2, ''s', ''s', 'POS', 'O', 'O', '(NP/N)\NP').
    w(1, 3, 'kite', 'kite', 'NN', 'O', 'O', 'N')."""
    assert read_text(tree)[0].words == ("Ada", "'s", "kite")
