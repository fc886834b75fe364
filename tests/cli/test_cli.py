import subprocess
import sys

import numpy as np
import pytest
from theories import ASSOC, FROBENIUS, SNAKE

import wirework as ww
from support import a, f, g, is_close, needs, run_script
from wirework import learn


def test_derive_runs_in_a_new_process(tmp_path):
    command = [sys.executable, "-m", "wirework", "derive", "paper that Bob rejected"]
    command += ["-o", "paper.png"]
    text = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout.decode()
    for expected in (
        r"that : (n\n)/(s/np)",
        "fuse:",
        "Σ paper_i Bob_j rejected_jki",
        "value is unchanged",
    ):
        assert expected in text
    assert (tmp_path / "paper.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "script",
    [
        "ww.normalize(ww.Id())",
        "from wirework.cli.app import app; app(['--help'], standalone_mode=False)",
    ],
    ids=["normalize", "help"],
)
def test_startup_imports_no_heavy_library(script):
    modules = run_script(f"{script}; import sys; print(*sys.modules)").splitlines()[-1].split()
    assert not {"numpy", "lark", "matplotlib", "networkx", "sympy", "torch"} & set(modules)


@pytest.mark.parametrize("command", ["derive", "prove", "eval", "check", "draw", "learn", "score"])
def test_help_has_an_example(run, command):
    assert f"Example: wirework {command}" in run(f"{command} --help")


@pytest.mark.parametrize(
    "phrase, einsum",
    [
        ("dogs chase cats", "i,ijk,k->j"),
        ("Bob and Alice", "i,i->i"),
        ("paper that disappointed Bob", "i,ijk,k->i"),
        ("papers that Bob rejected without reading", "i,j,jki,jki->i"),
    ],
)
def test_derive_the_worked_examples(run, phrase, einsum):
    assert run(f"derive '{phrase}' --json")["einsum"] == einsum


def test_derive_with_a_lexicon_a_model_or_lambda_terms(run, tmp_path):
    assert "∀x.(man(x) → walks(x))" in run("derive 'every man walks'")
    ww.save(
        ww.Model({"N": 3, "S": 2}, {"John": [0, 1, 0], "sleeps": [[1, 0], [0, 1], [1, 0]]}),
        "m.json",
    )
    assert run("derive 'John sleeps' -m m.json --json")["value"] == [0, 1]
    (tmp_path / "x.lex").write_text(
        "John, Mary, book : n\nsaw : n.r s n.l\nreading : n.r n n.l\na : n n.l"
    )
    assert run("derive 'John saw Mary reading a book' -l x.lex --json")["goal"] == "s"


def test_prove_save_and_draw(run, tmp_path):
    assert run(r"prove 'a/b, b/c => a/c' --save p.json --json")["readings"] == 1
    assert run(r"prove 'a/b, b/c => a/c' --calculus NL --json", 1)["readings"] == 0
    assert r"\BinaryInfC" in run("draw p.json --format bussproofs")
    assert "╰" in run("draw p.json --part net")
    run("draw p.json -o p.svg --colours --direction right")
    assert (tmp_path / "p.svg").read_text(encoding="utf-8").startswith("<svg")


@pytest.mark.parametrize(
    "line, error",
    [
        ("derive 'Bob slepes'", "did you mean 'sleep"),
        ("derive 'Bob rejected'", "1 np too few"),
        ("derive 'Bob sleeps' -r 2", "only 1"),
        ("derive 'Bob sleeps' -l none.lex", "cannot read none.lex"),
        (r"prove '(n\n => n'", "column 6"),
        ("check none.json", "cannot read"),
        ("eval none.txt", "give a saved model"),
        ("eval none.txt --dims N:3", "such as N=3,S=4"),
    ],
)
def test_errors_are_messages(run, line, error):
    assert error in run(line, 1)


def test_eval_continues_after_an_error_and_preserves_row_indices(run, tmp_path):
    (tmp_path / "x.txt").write_text("Bob slepes\nDogs chase cats.\n\nBob\tsleeps\nsleeps\n")
    model = ww.Model.random({"N": 3, "S": 4})
    ww.save(model, "m.npz")
    text = run("eval x.txt -m m.npz --check -o x.npy", 1)
    assert "x.txt, line 1: word 2" in text
    assert "2 agree with the dense reference" in text
    values = np.load("x.npy")
    assert np.isnan(values[[0, 3]]).all()
    assert is_close(
        values[1:3], [model(ww.parse(x)[0].diagram) for x in ("dogs chase cats", "Bob sleeps")]
    )
    run("eval x.txt --dims N=3,S=4 -o x.tsv", 1)
    line, sentence, *entries = (tmp_path / "x.tsv").read_text().splitlines()[1].split("\t")
    assert (line, sentence, list(map(float, entries))) == ("4", "Bob sleeps", values[2].tolist())
    assert "is the input" in run("eval x.txt -m m.npz -o x.txt", 1)


def test_check_replays_tests_and_names_the_bad_step(run, tmp_path):
    ww.save(ww.prove_equal(SNAKE, a, FROBENIUS), "snake.json")
    assert "step(s) replay" in run("check snake.json -o snake.html")
    text = (tmp_path / "snake.json").read_text()
    (tmp_path / "snake.json").write_text(text.replace('"rule":"frob"', '"rule":"assoc"'))
    assert "step 1 (assoc)" in run("check snake.json --json", 1)["errors"][0]
    ww.save([ww.Rule("same", f >> g, f >> g), ASSOC], "rules.json")
    assert "assoc is false" in run("check rules.json", 1)
    (tmp_path / "x.chyp").write_text(
        "gen f : 1 -> 1\nrule r : f ; f = f\nrewrite x : f;f;f = f;f by r"
    )
    assert "x, in 1 step(s)" in run("check x.chyp -o x.pdf")
    (tmp_path / "x.chyp").write_text("gen f : 1 -> 1\nrewrite x : f = id")
    assert "line 2" in run("check x.chyp", 1)


@needs("sklearn", "torch", "conllu")
@pytest.mark.parametrize(
    "corpus, method",
    [("text", "window"), ("text", "skipgram"), ("trees", "paths"), ("trees", "dependencies")]
    + [("triples", x) for x in ("triples", "relational", "kronecker", "core", "verb-skipgram")],
)
def test_learn_and_score_repeatably(run, tmp_path, corpus, method):
    suffix = "npz" if corpus == "triples" else "txt"
    for name in "xy":
        run(f"learn '{learn.sample(corpus)}' --method {method} --dim 6 -o {name}.{suffix}")
    assert (tmp_path / f"x.{suffix}").read_bytes() == (tmp_path / f"y.{suffix}").read_bytes()
    result = run(f"score x.{suffix} '{learn.sample('pairs')}' --json")
    assert result["total"] == 13
    if corpus == "triples":
        rows = "dog chase cat fox hunt bird 6\ndog chase cat editor read book 1\n"
        rows += "author read paper student read book 7"
        (tmp_path / "sentences").write_text(rows)
        assert run("score x.npz sentences --json")["covered"] == 3
        assert result["measures"]["spearman"][0] > 0.5


@needs("torch", "conllu")
def test_a_dependency_model_keeps_its_matrices(run, tmp_path):
    run(f"learn '{learn.sample('trees')}' --method dependencies --dim 6 -o x.npz")
    space, matrices, _ = learn.skipgram_dependencies(learn.read_trees(learn.sample("trees")), 6)
    value = ww.load(tmp_path / "x.npz")(
        ww.Word("dog", ww.Ty("N")) >> ww.Box("-obj", *[ww.Ty("N")] * 2)
    )
    assert np.allclose(value, space["dog"] @ matrices["-obj"], atol=1e-6)
    (tmp_path / "rated").write_text(
        "dog chase cat dog eat bone 6\ndog chase cat cat eat bird 4\ncat eat bird dog eat bone 7"
    )
    assert run("score x.npz rated --json")["covered"] == 3
