"""Whatever is saved loads, a loaded model is independent of its file, and no write loses data."""

import io
import os
import shutil
import stat
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import wirework as ww
from support import a, expect_error, f, g, needs, run_script

v = ww.Word("v", a)


@pytest.mark.parametrize("other_size", [200_000, 2])
def test_a_loaded_model_keeps_its_value_when_its_file_is_overwritten(tmp_path, other_size):
    ww.save(ww.Model(200_000, {v: np.ones(200_000)}), tmp_path / "model.npz")
    ww.save(ww.Model(other_size, {v: np.full(other_size, 2.0)}), tmp_path / "other.npz")
    model = ww.load(tmp_path / "model.npz")
    shutil.copyfile(tmp_path / "other.npz", tmp_path / "model.npz")
    assert model(v).sum() == 200_000


def test_a_large_winding_is_saved_and_loaded(tmp_path):
    adjoint = a
    for _ in range(1001):
        adjoint = adjoint.r
    ww.save(ww.Word("v", adjoint), tmp_path / "word.json")
    assert ww.load(tmp_path / "word.json").cod == adjoint


def test_an_array_replaced_inside_an_archive_is_reported(tmp_path):
    ww.save(ww.Model(2, {f: np.eye(2), g: np.ones((2, 2))}), tmp_path / "model.npz")
    np.save(replacement := io.BytesIO(), np.stack([np.eye(2), np.zeros((2, 2))]))
    with (
        zipfile.ZipFile(tmp_path / "model.npz") as original,
        zipfile.ZipFile(tmp_path / "edited.npz", "w") as edited,
    ):
        edited.writestr("wirework.json", original.read("wirework.json"))
        edited.writestr("0.npy", replacement.getvalue())
    with expect_error("the array for g"):
        ww.load(tmp_path / "edited.npz")


@needs("torch")
@pytest.mark.parametrize("file_name", ["model.npz", "model.json"])
@pytest.mark.parametrize("dtype_name", ["float16", "float32", "complex64"])
@pytest.mark.parametrize("is_explicit", [False, True])
def test_a_torch_model_keeps_its_dtype(tmp_path, file_name, dtype_name, is_explicit):
    import torch

    dtype = getattr(torch, dtype_name)
    array = torch.eye(2, dtype=torch.float64 if is_explicit else dtype)
    ww.save(ww.Model(2, {f: array}, dtype=dtype if is_explicit else None), tmp_path / file_name)
    assert ww.load(tmp_path / file_name)(f >> f).dtype == dtype_name


@needs("jax")
@pytest.mark.parametrize("file_name", ["model.npz", "model.json"])
def test_a_bfloat16_model_loads(tmp_path, file_name):
    import jax.numpy as jnp

    ww.save(ww.Model(2, {v: jnp.asarray([1.5, 2.0], jnp.bfloat16)}), tmp_path / file_name)
    assert ww.load(tmp_path / file_name)(v).tolist() == [1.5, 2]


def test_a_figure_is_written_to_a_named_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "figure.svg")
    with ThreadPoolExecutor(1) as executor:
        read_result = executor.submit(pipe.read_text, "utf-8")
        picture = ww.draw(f, pipe)
        assert read_result.result(timeout=60) == picture.svg()
    assert stat.S_ISFIFO(pipe.stat().st_mode)


def test_a_figure_is_written_to_standard_output():
    output = run_script('ww.draw(ww.Word("v", ww.Ty("a")), "/dev/stdout", format="svg")')
    assert output == ww.draw(v).svg()


def test_a_read_only_file_is_not_replaced():
    # Root may write to any file, so under root the second save runs as another user.
    script = """
import os
ww.save(ww.Word("old", ww.Ty("a")), "read_only.json")
os.chmod("read_only.json", 0o444)
os.chmod(".", 0o777)
if os.getuid() == 0:
    os.setuid(65534)
try:
    ww.save(ww.Word("new", ww.Ty("a")), "read_only.json")
except ww.WireworkError as error:
    print(error)
"""
    with tempfile.TemporaryDirectory() as directory:
        assert "read-only" in run_script(script, directory)
        assert ww.load(Path(directory, "read_only.json")) == ww.Word("old", a)
