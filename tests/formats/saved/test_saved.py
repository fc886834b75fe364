"""`save` and `load` round-trip every kind of value, and `load` rejects invalid files."""

import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from samples import (
    SAMPLES,
    VERSION_1_DIRECTORY,
    assert_equivalent,
    read_sample_document,
    recompute_checksum,
)

import wirework as ww
from support import a, expect_error, f
from wirework.formats.saved import container
from wirework.formats.saved.nodes import LATEST_VERSION
from wirework.verify.strategies import diagrams


@pytest.mark.parametrize("name", SAMPLES)
def test_each_kind_round_trips(name, tmp_path):
    ww.save(SAMPLES[name], tmp_path / name)
    assert_equivalent(ww.load(tmp_path / name), SAMPLES[name])


@pytest.mark.parametrize("name", SAMPLES)
def test_files_of_version_1_load(name):
    assert_equivalent(ww.load(VERSION_1_DIRECTORY / name), SAMPLES[name])


@given(diagrams())
def test_any_diagram_and_its_derivation_round_trip(tmp_path_factory, diagram):
    path = tmp_path_factory.getbasetemp() / "any.json"
    ww.save([diagram, ww.derive(diagram)], path)
    loaded, derivation = ww.load(path)
    assert loaded == diagram
    assert derivation.result == ww.normalize(diagram)


def test_pickles_load_in_a_new_process(tmp_path):
    (tmp_path / "samples.pickle").write_bytes(pickle.dumps(SAMPLES))
    script = (
        "import pickle, sys; from samples import SAMPLES, assert_equivalent\n"
        "for name, value in pickle.load(open(sys.argv[1], 'rb')).items():\n"
        "    assert_equivalent(value, SAMPLES[name])"
    )
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / "samples.pickle"],
        cwd=VERSION_1_DIRECTORY.parents[2],
        check=True,
    )


def test_a_model_can_overwrite_its_file_and_corruption_is_detected(tmp_path):
    array, path = np.random.default_rng(0).random((400, 400)), tmp_path / "model.npz"
    ww.save(ww.Model(400, {f: array, "v": array[0]}), path)
    model = ww.load(path)
    ww.save(model, path)
    assert np.array_equal(model(f), array)
    assert np.array_equal(ww.load(path)(f), array)
    corrupted_bytes = bytearray(path.read_bytes())
    corrupted_bytes[500_000] ^= 1
    path.write_bytes(corrupted_bytes)
    with expect_error("damaged.*CRC"):
        ww.load(path)


def write_edited_sample(tmp_path, name, edit, update_checksum=False):
    """Write a sample's document, indented, after `edit` has modified it."""
    document = read_sample_document(name)
    edit(document)
    if update_checksum:
        document["sha256"] = recompute_checksum(document)
    (tmp_path / name).write_text(json.dumps(document, indent=1))
    return tmp_path / name


@pytest.mark.parametrize(
    "name, edit, update_checksum, expected_error",
    [
        ("rule.json", lambda doc: doc.update(version=LATEST_VERSION + 1), False, "format version"),
        ("rule.json", lambda doc: doc["value"].update(name="other"), False, "edited"),
        ("rule.json", lambda doc: doc.pop("nodes"), False, "edited"),
        ("rule.json", lambda doc: doc.pop("nodes"), True, "malformed"),
        ("rule.json", lambda doc: doc.update(kind="law"), True, "malformed.*'law' is not a kind"),
        ("diagram.json", lambda doc: doc["value"]["feeds"].reverse(), True, "ill-typed graph"),
        ("diagram.json", lambda doc: doc["value"]["feeds"].pop(), True, "ill-formed graph"),
        (
            "derivation.json",
            lambda doc: doc["value"]["steps"][1].update(rule="assoc"),
            False,
            r"step 2 \(assoc\)",
        ),
        ("derivation.json", lambda doc: doc["value"]["steps"].pop(1), True, "step 2"),
        (
            "laws.json",
            lambda doc: doc["value"]["steps"][0].update(rule="loop"),
            True,
            r"step 1 \(loop\)",
        ),
        (
            "proof.json",
            lambda doc: doc["value"]["term"][1].__setitem__(2, 0),
            True,
            "ill-typed proof",
        ),
        (
            "symbolic.json",
            lambda doc: doc["value"]["arrays"][0]["entries"].__setitem__(0, ["sympify", "1"]),
            True,
            "not a kind",
        ),
    ],
)
def test_an_edited_file_is_rejected_with_the_cause(
    tmp_path, name, edit, update_checksum, expected_error
):
    with expect_error(expected_error):
        ww.load(write_edited_sample(tmp_path, name, edit, update_checksum))


def test_the_checksum_ignores_whitespace(tmp_path):
    path = write_edited_sample(tmp_path, "rule.json", lambda doc: None)
    assert ww.load(path) == SAMPLES["rule.json"]


@pytest.mark.parametrize("name", ["proof.json", "model.npz"])
def test_a_truncated_file_is_rejected(tmp_path, name):
    (tmp_path / name).write_bytes((VERSION_1_DIRECTORY / name).read_bytes()[:-40])
    with expect_error("truncated"):
        ww.load(tmp_path / name)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def write_partially(file, *_):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    ww.save(f, tmp_path / "x.npz")
    monkeypatch.setattr(container, "_write_archive", write_partially)
    with expect_error("No space left"):
        ww.save(ww.Id(a), tmp_path / "x.npz")
    assert [ww.load(path) for path in tmp_path.iterdir()] == [f]
