"""Each CCG rule has the same meaning in each file format."""

import json

import numpy as np
import pytest

import wirework as ww
from support import expect_error, is_close
from wirework.grammar.readers.categories import parse_category
from wirework.verify import reference

N, S = ww.Ty("N"), ww.Ty("S")
MODEL = ww.Model.random({"N": 3, "S": 4})
IV, TV = r"S[dcl]\NP", r"(S[dcl]\NP)/NP"
VERB = N.r @ S
WORD_TYPES = {
    "run": VERB,
    "chase": VERB @ N.l,
    "give": VERB @ N.l @ N.l,
    "fast": VERB.r @ VERB,
    "both": VERB.r @ VERB @ N.l,
}


def to_json(tree):
    if isinstance(tree[1], str) and len(tree) == 2:
        return {"word": tree[0], "cat": tree[1]}
    return {"type": tree[0], "cat": tree[1], "children": [to_json(child) for child in tree[2:]]}


def format_auto(tree):
    if len(tree) == 2:
        return f"(<L {tree[1]} POS POS {tree[0]} {tree[1]}>)"
    return f"(<T {tree[1]} 0 {len(tree) - 2}> {' '.join(map(format_auto, tree[2:]))} )"


def format_boxer(tree):
    label = "comma" if tree[1] == "," else tree[1].lower().replace("[", ":").replace("]", "")
    if len(tree) == 2:
        return f"t({label}, '{tree[0]}', [from:0, lemma:'a, b]'])"
    return f"{tree[0]}({label},\n {', '.join(map(format_boxer, tree[2:]))})"


def format_candc(tree):
    words = []

    def format_node(tree):
        if len(tree) == 2:
            words.append(f"w(1, {len(words) + 1}, '{tree[0]}', 'x', 'NN', 'O', 'O', '{tree[1]}').")
            return f"lf(1,{len(words)},'{tree[1]}')"
        source_label = f"'{tree[2][1]}'," * (len(tree) == 3)
        return f"{tree[0]}({source_label}'{tree[1]}',\n {', '.join(map(format_node, tree[2:]))})"

    return "\n".join([f"ccg(1,\n{format_node(tree)}).\n", *words])


FORMATS = {
    "json": lambda tree: json.dumps(to_json(tree)),
    "auto": lambda tree: f"ID=1, log probability=-0.1\n{format_auto(tree)}",
    "boxer": lambda tree: f"% a comment\n:- op(601, xfx, (/)).\nccg(1,\n{format_boxer(tree)}).",
    "candc": format_candc,
}
DOGS, CATS = ("lex", "NP", ("dogs", "N")), ("fa", "NP", ("the", "NP[nb]/N"), ("cats", "N"))
CHASE, ADVERB = ("chase", TV), ("fast", r"(S\NP)\(S\NP)")
RAISED = ("tr", r"S/(S\NP)", DOGS)
PLAIN = ("ba", "S", DOGS, ("fa", IV, CHASE, CATS))
CASES = {
    "application": (PLAIN, "dogs chase cats", "i,isk,k->s"),
    "punctuation": (
        ("rp", "S", ("lp", "S", (",", ","), PLAIN), (".", ".")),
        "dogs chase cats",
        "i,isk,k->s",
    ),
    "auxiliary": (
        ("ba", "S", DOGS, ("fa", IV, ("are", rf"({IV})/(S[ng]\NP)"), ("run", r"S[ng]\NP"))),
        "dogs run",
        "i,is->s",
    ),
    "object relative": (
        (
            "ba",
            "NP",
            CATS,
            ("fa", r"NP\NP", ("that", r"(NP\NP)/(S/NP)"), ("fc", "S/NP", RAISED, CHASE)),
        ),
        "cats dogs chase",
        "k,i,isk->k",
    ),
    "reduced relative": (("ba", "NP", DOGS, ("lex", r"NP\NP", ("run", IV))), "dogs run", "i,is->i"),
    "conjunction": (
        ("ba", "NP", DOGS, ("conj", r"NP\NP", ("lp", "conj", (",", ","), ("and", "conj")), CATS)),
        "dogs cats",
        "i,i->i",
    ),
    "crossed": (
        ("ba", "S", DOGS, ("fa", IV, ("bx", TV, CHASE, ADVERB), CATS)),
        "dogs chase fast cats",
        "i,jtk,tjis,k->s",
    ),
    "generalised": (
        (
            "ba",
            "S",
            DOGS,
            (
                "fa",
                IV,
                ("fa", TV, ("gbx", f"({TV})/NP", ("give", f"({TV})/NP"), ADVERB), CATS),
                CATS,
            ),
        ),
        "dogs give fast cats cats",
        "i,jtkl,tjis,k,l->s",
    ),
    "substitution": (
        ("fa", IV, ("bs", TV, CHASE, ("both", r"((S\NP)\(S\NP))/NP")), CATS),
        "chase both cats",
        "jtk,tjisk,k->is",
    ),
}


def get_word_array(name):
    return MODEL(ww.Word(name, WORD_TYPES.get(name, N)))


def read_text(tmp_path, text, **options):
    (tmp_path / "trees").write_bytes(text.encode())
    return ww.read_ccg(tmp_path / "trees", **options)


@pytest.mark.parametrize("format_tree", FORMATS.values(), ids=FORMATS)
@pytest.mark.parametrize("tree, words, subscripts", CASES.values(), ids=CASES)
def test_each_rule_in_each_format_equals_its_einsum(tmp_path, format_tree, tree, words, subscripts):
    (proof,) = read_text(tmp_path, "\ufeff" + format_tree(tree).replace("\n", "\r\n") + "\r\n\r\n")
    assert is_close(
        reference(proof.diagram, MODEL), np.einsum(subscripts, *map(get_word_array, words.split()))
    )


def test_an_invalid_tree_is_reported_and_the_others_are_kept(tmp_path):
    valid, invalid = FORMATS["json"](PLAIN), FORMATS["json"](("fa", "S", DOGS, CATS))
    with pytest.warns(UserWarning, match="left out") as caught:
        treebank = read_text(
            tmp_path, "\n".join([valid, invalid, valid[:-9], "[" * 9, '{"a":' * 5000, valid])
        )
    assert [proof.line for proof in treebank] == [1, 6]
    assert len(caught) == len(treebank.errors) == 4
    assert "line 2: no rule makes s from np and np" in str(treebank.errors[0])
    with expect_error("line 1: no rule"):
        read_text(tmp_path, invalid)


def test_a_lexicon_overrides_spaces_and_recipes(tmp_path):
    lexicon = ww.Lexicon("n, np, s -> N \n the : np/n \n chase : (np\\s)/np = copy-subject")
    (proof,) = read_text(tmp_path, FORMATS["auto"](PLAIN), lexicon=lexicon)
    assert ww.index_formula(proof.diagram).einsum == "i,ij,jk,k->i"


def test_supertagged_text_is_parsed_with_a_comma_as_a_conjunction(tmp_path):
    line = rf"dogs|NNS|N ,|,|, the|DT|NP[nb]/N cats|NNS|N run|VBP|{IV} .|.|."
    (proof,) = read_text(tmp_path, line)
    assert is_close(
        MODEL(proof.diagram),
        (get_word_array("dogs") * get_word_array("cats")) @ get_word_array("run"),
    )
    with pytest.raises(ww.NoProof):
        ww.parse_tagged(f"run|VBP|{IV}")
    with expect_error("word 2: expected word"):
        ww.parse_tagged("dogs|NNS|N run")


def test_a_ccgbank_conjunct_is_a_modifier():
    assert parse_category(r"S[dcl]\NP[conj]") is parse_category(r"(S\NP)\(S\NP)")
