"""Seeded random mutations of valid inputs, on which a reader may raise only `WireworkError`."""

import json
import os
import random
import re
import warnings
from contextlib import suppress

import pytest
from samples import HEADER_KEYS, VERSION_1_DIRECTORY, read_sample_document, recompute_checksum

import wirework as ww
from support import needs
from wirework import learn
from wirework.grammar.expressions.syntax import parse_logic

TRIAL_COUNT = 3 * int(os.environ.get("WIREWORK_EXAMPLES", 100))
NOISE_TOKENS = [
    *"()[]{}<>\\/*,.:;=|'\"#-^@ \t\n0", "é", "\ufeff", "\x00", "²", "99999999999", "=>", "X", "nan",
]  # fmt: skip
NOISE_VALUES = [None, -1, 0, 1, 2, 10**12, "x", "", [], {}, [[]], True, 0.5]


def mutate_text(text, rng):
    """`text` with up to three spans of tokens deleted, or replaced by noise or another token."""
    tokens = re.findall(r"\w+|.", text, re.S)
    for _ in range(rng.randint(1, 3)):
        start, length = rng.randrange(len(tokens) + 1), rng.choice([0, 1, 1, 2, 9])
        replacements = [[], [rng.choice(NOISE_TOKENS)], rng.choices(tokens or NOISE_TOKENS)]
        tokens[start : start + length] = rng.choice(replacements)
    return "".join(tokens)


def wrap_file_reader(read_file):
    """A function of `text` and `path` that writes the text to the file, and then reads it."""

    def read_text(text, path):
        path.write_bytes(text.encode())
        return read_file(path)

    return read_text


def evaluate_proofs(proofs):
    for proof in proofs[:2]:
        ww.Model.random(2)(proof.diagram)


def parse_with_lexicon(path):
    evaluate_proofs(ww.parse("x and x v", path, budget=10_000))


LEXICON = r"""n, np -> N
x : np | n.r n = {\f. f(x)}
and : (X\X)/X = coordinate with X = np
v : np\s | (X\X)/<>[]np = negation over np"""
CCG_JSON = r"""{"type": "ba", "cat": "S", "children": [
{"type": "lex", "cat": "NP", "children": [{"word": "a", "cat": "N"}]},
{"type": "rp", "cat": "S\\NP", "children": [{"word": "b", "cat": "S\\NP"},
{"word": ".", "cat": "."}]}]}""".replace("\n", " ")
CCG_AUTO = r"(<T S 0 2> (<L S P P a S>) (<T S\S 0 2> (<L conj P P and conj>) (<L S P P b S>) ) )"
CCG_PROLOG = r"""ccg(1, ba(s, t(np, 'a', [x:1]), lx(s\np, n, t(n, 'b', 'c')))).
ccg(2, lex('N','NP', lf(2,1,'N'))).
w(2, 1, 'a', 'N')."""
CHYP = """gen m : 2 -> 1 gen t : A^2 -> None def d = sw[1, 0] ; m
rule r : m * id ; m = id * m ; m rewrite x : d = sw ; m by d_def
theorem y : m = m proof apply simp(r) rewrite LHS = m by refl() qed import z"""
read_treebank = wrap_file_reader(lambda path: evaluate_proofs(ww.read_ccg(path)))
# For each format, a valid text and a function of a text and a scratch path that reads it.
READERS = {
    "formula": (r"(np\s)/(<>[]np*n)", lambda text, _: ww.formula(text)),
    "sequent": (
        r"a, (a\b/c, c*d), e/<>[]a => (b*d)*(e/a)",
        lambda text, _: evaluate_proofs(ww.prove(text, "NL")),
    ),
    "sentence": (
        "“The (movie I saw) and Bob’s dog.”",
        lambda text, _: evaluate_proofs(ww.parse(text)),
    ),
    "logic": (
        r"(\P. forall x. P(x, a) & ~a = x)(p)",
        lambda text, _: ww.World("a", {"p": set()}).holds(text),
    ),
    "reduction": (
        r"(\f x. f(f(x)))(\f x. f(f(x)))",
        lambda text, _: parse_logic(text).compute_normal_form(),
    ),
    "lexicon": (LEXICON, wrap_file_reader(parse_with_lexicon)),
    "json": (CCG_JSON, read_treebank),
    "auto": (CCG_AUTO, read_treebank),
    "prolog": (CCG_PROLOG, read_treebank),
    "tagged": (r"a|X|NP ,|,|, b|X|N c|X|(S[q]\NP)/(S/NP) d|X|S/NP", read_treebank),
    "chyp": (CHYP, wrap_file_reader(ww.check_chyp)),
    "vectors": ("2 2\na 1 2\nb 3 4.5\n", wrap_file_reader(learn.read_vectors)),
    "judgements": (
        'a,b,"1,5"\nc d 2\nSBJ a_N: b_N that c_V d_N',
        wrap_file_reader(learn.read_judgements),
    ),
    "triples": (
        "a,b,c\nd e f",
        wrap_file_reader(lambda path: learn.triple_counts(learn.read_triples(path))),
    ),
    "trees": (
        "1\ta\ta\tX\t_\t_\t2\tx\t_\t_\n2\tb\tb\tX\t_\tk=v\t0\troot\t0:root\t_\n",
        wrap_file_reader(lambda path: learn.path_counts(learn.read_trees(path))),
    ),
}


def is_accepted(read, *arguments):
    """Whether `read` returns. A `WireworkError` is a rejection, and any other error propagates."""
    with suppress(ww.WireworkError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        read(*arguments)
        return True
    return False


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=needs("conllu") if name == "trees" else ()) for name in READERS],
)
def test_mutated_text_is_accepted_or_rejected(name, tmp_path):
    (text, read), rng = READERS[name], random.Random(name)
    path = tmp_path / "input"
    outcomes = {is_accepted(read, mutate_text(text, rng), path) for _ in range(TRIAL_COUNT)}
    assert False in outcomes


def load_and_use(path):
    match ww.load(path):
        case ww.Model() as model:
            model(ww.Word("één", ww.formula(r"a\b")))
        case list():
            pass
        case drawable:
            ww.draw(drawable).svg()


def list_content_locations(document):
    """The container and the key of every value below the header, in breadth-first order."""
    locations = [(document, key) for key in document if key not in HEADER_KEYS]
    # The list is also the queue of the search.
    for container, key in locations:
        match container[key]:
            case dict() as mapping:
                locations += [(mapping, child_key) for child_key in mapping]
            case list() as elements:
                locations += [(elements, index) for index in range(len(elements))]
    return locations


@pytest.mark.parametrize("name", sorted(path.name for path in VERSION_1_DIRECTORY.glob("*.json")))
def test_a_mutated_document_with_a_valid_checksum_is_accepted_or_rejected(name, tmp_path):
    rng, outcomes = random.Random(name), set()
    for _ in range(TRIAL_COUNT // 3):
        document = read_sample_document(name)
        container, key = rng.choice(list_content_locations(document))
        container[key] = rng.choice(NOISE_VALUES)
        document["sha256"] = recompute_checksum(document)
        (tmp_path / name).write_text(json.dumps(document))
        outcomes.add(is_accepted(load_and_use, tmp_path / name))
    assert False in outcomes


def test_a_mutated_archive_is_accepted_or_rejected(tmp_path):
    rng, outcomes = random.Random(0), set()
    for _ in range(TRIAL_COUNT):
        data = bytearray((VERSION_1_DIRECTORY / "model.npz").read_bytes())
        data[rng.randrange(len(data))] = rng.randrange(256)
        (tmp_path / "x.npz").write_bytes(data)
        outcomes.add(is_accepted(load_and_use, tmp_path / "x.npz"))
    assert False in outcomes
