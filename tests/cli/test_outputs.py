"""No command overwrites its input, and each output is valid for the program that reads it."""

import csv
import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import wirework as ww


@pytest.mark.parametrize(
    "command",
    [
        "derive 'John sleeps' --model model.json --save model.json",
        "derive 'John sleeps' --lexicon words.txt -o words.txt",
        "derive 'John sleeps' --lexicon words.txt -o link.txt",
        "derive 'John sleeps' -o new.txt --steps ./new.txt",
        "eval in.txt --dims 3 --lexicon words.txt -o words.txt",
        "eval in.txt --dims 3 -o in.txt",
        "draw model.json --format svg -o model.json",
        "check main.chyp -o link.txt --model words.txt",
        "draw main.chyp --format txt -o base.chyp",
        "learn in.txt -o in.txt",
    ],
)
def test_an_output_that_is_an_input_or_another_output_is_rejected(run, write_file, command):
    write_file("n, np -> N\ns -> S\nJohn : np\nsleeps : np\\s\n", "words.txt")
    write_file("John sleeps\n", "in.txt")
    write_file("gen f : 1 -> 1\nrule r : f = id\n", "base.chyp")
    write_file("import base\n", "main.chyp")
    Path("link.txt").symlink_to("words.txt")
    ww.save(ww.Model.random(3), "model.json")
    original_contents = {path: path.read_bytes() for path in Path().iterdir()}
    assert "write to another file" in run(command, 1)
    assert {path: path.read_bytes() for path in Path().iterdir()} == original_contents


@pytest.mark.parametrize("line", ["% Mary walks", "#Mary walks"])
def test_eval_reports_a_line_that_it_skips(run, write_file, line):
    write_file(f"John sleeps\n{line}\n")
    assert "line 2: skipped as a comment" in run("eval input.txt --dims 3")


def test_the_tsv_keeps_each_sentence_in_one_cell_and_as_text(run, write_file):
    words = ["New\tYork", '"Bob', "=1+1", "+1+1", "-1+1", "@SUM(A1)"]
    write_file("".join(json.dumps({"cat": "NP", "word": word}) + "\n" for word in words))
    run("eval input.txt --dims 3 -o out.tsv")
    with open("out.tsv", encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))
    assert [len(row) for row in rows] == [5] * 6
    assert [row[1] for row in rows] == [*words[:2], *(f"'{word}" for word in words[2:])]


def test_eval_writes_strict_json(run, write_file):
    write_file("John\n")
    ww.save(ww.Model(3, {"John": [np.nan, -np.inf, 1.0]}, dtype=float), "model.npz")
    run("eval input.txt --model model.npz -o out.jsonl")
    row = json.loads(Path("out.jsonl").read_text("utf-8"), parse_constant=pytest.fail)
    assert row["value"] == ["NaN", "-Infinity", 1]


def test_sigterm_leaves_no_temporary_file(tmp_path, write_file):
    source = write_file("dogs chase cats\n" * 200_000)
    command = [sys.executable, "-m", "wirework", "eval", source, "--dims", "3", "-o", "out.tsv"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and list(tmp_path.iterdir()) == [source]:
            time.sleep(0.05)
        process.terminate()
    assert process.returncode == 143
    assert list(tmp_path.iterdir()) == [source]
