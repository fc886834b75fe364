"""The settings of Hypothesis, the handling of optional tools, and shared fixtures."""

import json
import os
import shlex
import sys
from functools import cache
from importlib.util import find_spec
from shutil import which

# Test workers share the cores, and the arrays are small.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings
lazy from matplotlib.font_manager import findSystemFonts

from wirework.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("WIREWORK_EXAMPLES", 100)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@cache
def is_installed(tool):
    """Whether a program, a module, or with the prefix `font:` a font family is installed."""
    if tool.startswith("font:"):
        file_stem = tool.removeprefix("font:").replace(" ", "")
        return any(file_stem in path for path in findSystemFonts())
    return bool(which(tool) or find_spec(tool))


def pytest_collection_modifyitems(items):
    """A test whose optional tool is missing is skipped, except in CI, where it fails."""
    for item in items:
        tools = [tool for mark in item.iter_markers("needs") for tool in mark.args]
        missing_tools = [tool for tool in tools if not is_installed(tool)]
        if missing_tools and not os.environ.get("WIREWORK_CI"):
            item.add_marker(pytest.mark.skip(reason=f"needs {', '.join(missing_tools)}"))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty directory, checks its exit status, and returns its output."""
    monkeypatch.chdir(tmp_path)

    def run_command(command_line, status=0):
        monkeypatch.setattr(sys, "argv", ["wirework", *shlex.split(command_line)])
        with pytest.raises(SystemExit) as exit_info:
            main()
        stdout, stderr = capsys.readouterr()
        assert exit_info.value.code == status, stderr
        is_json_document = command_line.endswith("--json") and "eval" not in command_line
        return json.loads(stdout) if is_json_document else stdout + stderr

    return run_command


@pytest.fixture
def write_file(tmp_path):
    """Writes UTF-8 text to a file in the test's directory, and returns its path."""

    def write_text(text, name="input.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write_text
