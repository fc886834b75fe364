"""Check the engine on real corpora, and print the results.

    python benchmarks/corpora.py DATA_DIRECTORY

The directory has sick/, geometry/, questions/, tlgbank/ and chyp/. Steps of chyp files are mutated
at random, and checked by chyp too, in the peers' environment.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import numpy as np
from run import install_peers

import wirework as ww
from wirework.verify import reference

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from geometry import list_faults

MODEL = ww.Model.random({"N": 3, "S": 4})
SICK = "sick/SICK_trial.depccg.trihf.sep.json"
CHYP_SCRIPT = """
import json, sys
from chyp import parser
for text in json.load(sys.stdin):
    state = parser.parse(text)
    lines = [line for _, line, _ in state.errors]
    for step in state.rewrites.values():
        step.check()
        if step.status != step.VALID:
            lines.append(text.count("\\n", 0, step.term_pos[0]) + 1)
    print(json.dumps(lines))
"""


def check_treebanks(data_directory):
    for name in SICK, "sick/SICK_trial_ccg.pl", "geometry/geo-train.auto":
        treebank = ww.read_ccg(data_directory / name)
        correct_count = sum(
            np.allclose(MODEL(ww.normalize(proof.diagram)), reference(proof.diagram, MODEL))
            for proof in treebank
        )
        print(
            f"{name}: {len(treebank)} read, {len(treebank.errors)} bad, "
            f"{correct_count} agree with the reference"
        )


def check_questions(data_directory):
    path = data_directory / "questions/qus_train.staggedGold"
    with warnings.catch_warnings(action="ignore"):
        treebank = ww.read_ccg(path)
    lines, causes = path.read_text("utf-8").splitlines(), Counter()
    for error in treebank.errors:
        line = lines[int(re.search(r"line (\d+)", str(error))[1]) - 1]
        if "s too many" in str(error) and re.search(r"S\[(pss|ng|adj|to)\]\\NP", line):
            causes["a clause too many, with a participle or infinitive"] += 1
        elif "not balance" in str(error):
            causes["atoms that do not balance otherwise"] += 1
        else:
            causes["word order"] += 1
    evaluated_count = len(list(MODEL.map(proof.diagram for proof in treebank)))
    print(
        f"questions: {evaluated_count} of {len(lines)} parse and evaluate; the rest: {dict(causes)}"
    )


def check_sequents(data_directory):
    rows = [
        line.split("\t")
        for line in (data_directory / "tlgbank/sequents.tsv").read_text().splitlines()[1:]
    ]
    results = [ww.prove(sequent) for _, _, sequent in rows]
    correct_count = sum(proofs.count == int(row[1]) for proofs, row in zip(results, rows))
    nets = [proofs[0].net for proofs in results if proofs]
    valid_count = sum(bool(ww.check_net(net) and ww.check_net(ww.normalize(net))) for net in nets)
    print(
        f"tlgbank: {correct_count} of {len(rows)} counts right; "
        f"{valid_count} of {len(nets)} first nets check"
    )


def check_figures(data_directory):
    diagrams = [proof.diagram for proof in ww.read_ccg(data_directory / SICK)]
    for stage, stage_diagrams in (
        ("as parsed", diagrams),
        ("in normal form", map(ww.normalize, diagrams)),
    ):
        scenes = [ww.draw(diagram).scene for diagram in stage_diagrams]
        crossings = [scene.crossings for scene in scenes]
        print(
            f"SICK {stage}: {sum(bool(list_faults(scene)) for scene in scenes)} with an overlap; "
            f"{crossings.count(0)} with no crossing, {sum(crossings)} in all, "
            f"{max(crossings)} at most"
        )


def mutate_step(text, rng):
    """The file with one step's rule, or one generator of its term, changed; and its line number."""
    lines = text.split("\n")
    index = rng.choice([index for index, line in enumerate(lines) if re.match(r"\s+= ", line)])
    rules, boxes = (re.findall(rf"^{word} (\w+)", text, re.M) for word in ("rule", "gen"))
    token = rng.choice(list(re.finditer(r"-?[a-z]\w*", lines[index].replace(" by ", "    "))))
    is_rule = lines[index][: token.start()].endswith(" by ")
    if is_rule:
        replacement = rng.choice(["", "-"]) + rng.choice(rules)
    else:
        replacement = rng.choice([*boxes, "id", "sw"])
    lines[index] = lines[index][: token.start()] + replacement + lines[index][token.end() :]
    return "\n".join(lines), index + 1


def check_chyp_files(data_directory):
    for path in sorted((data_directory / "chyp").glob("*.chyp")):
        print(f"{path.name}: {ww.check_chyp(path)}")
    rng = random.Random(0)
    sources = [
        (data_directory / "chyp" / f"{name}.chyp").read_text()
        for name in ("frobenius", "hopf", "smc")
    ]
    texts, line_numbers = zip(*(mutate_step(text, rng) for text in sources for _ in range(100)))
    process = subprocess.run(
        [install_peers("python3.15"), "-c", CHYP_SCRIPT],
        input=json.dumps(texts),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as temporary_directory:
        for text, line, peer_errors in zip(
            texts, line_numbers, process.stdout.splitlines(), strict=True
        ):
            (path := Path(temporary_directory, "x.chyp")).write_text(text)
            try:
                errors = ww.check_chyp(path).errors
            except ww.WireworkError as error:
                errors = [str(error)]
            is_rejected = any(
                f"line {line}:" in error or f"line {line}," in error for error in errors
            )
            outcome = "refused at that line by both" if is_rejected else "accepted by both"
            outcomes[outcome if is_rejected == (line in json.loads(peer_errors)) else "differ"] += 1
    print(f"altered chyp files: {dict(outcomes)}")


if __name__ == "__main__":
    for run_check in (
        check_treebanks,
        check_questions,
        check_sequents,
        check_figures,
        check_chyp_files,
    ):
        run_check(Path(sys.argv[1]))
