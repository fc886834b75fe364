"""The manual's examples, and those in docstrings, run as they are written."""

import doctest
import os
import pkgutil
import re
import runpy
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import wirework as ww
from support import needs

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGE_MARKS = frozendict(
    {"learning.md": needs("torch", "sklearn", "conllu"), "switching.md": needs("discopy")}
)


class UnqualifiedErrorChecker(doctest.OutputChecker):
    """Compares exceptions without their modules, as the manual prints them."""

    def check_output(self, expected, actual, flags):
        unqualified = re.sub(r"^wirework[\w.]*\.(?=\w+: )", "", actual)
        return super().check_output(expected, unqualified, flags)


def extract_code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


def run_doctest_blocks(page):
    source = "\n".join(extract_code_blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, None, 0)
    assert doctest.DocTestRunner(UnqualifiedErrorChecker()).run(test).failed == 0


def run_python_blocks(page):
    """Execute the blocks, and call the test functions that they define."""
    exec("\n".join(extract_code_blocks(page, "python")), namespace := {})
    for name, value in namespace.items():
        if name.startswith("test_"):
            value()


def run_shell_blocks(page):
    """Run each block but those that start with `python`, which install, test or benchmark."""
    search_path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": search_path}
    for script in extract_code_blocks(page, "sh"):
        if not script.startswith("python"):
            subprocess.run(["sh", "-ec", script], env=environment, check=True)


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=PAGE_MARKS.get(page.name, ()), id=page.name) for page in PAGES],
)
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_doctest_blocks(page)
    run_python_blocks(page)
    run_shell_blocks(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_relative_links_of_a_page_resolve(page):
    for link in re.findall(r"\]\((?!http)([\w./-]+)[#)]", page.read_text(encoding="utf-8")):
        assert (page.parent / link).exists()


def test_the_examples_in_docstrings_run():
    packages = [path.parent.name for path in sorted(ROOT.glob("*/__init__.py"))]
    module_names = [
        module.name
        for package in packages
        for module in pkgutil.walk_packages([str(ROOT / package)], f"wirework.{package}.")
        if module.name != "wirework.learn.networks"
    ]
    results = [doctest.testmod(import_module(name)) for name in module_names]
    assert sum(result.attempted for result in results) > 20
    assert sum(result.failed for result in results) == 0


def test_every_public_name_is_documented():
    documented_names = set(
        re.findall(r"`(\w+)`", (ROOT / "docs/api.md").read_text(encoding="utf-8"))
    )
    assert {*ww.__all__, *ww.learn.__all__} <= documented_names
    assert all(getattr(ww, name) for name in ww.__all__)


def test_the_gallery_script_generates_every_figure(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["gallery.py", str(tmp_path)])
    runpy.run_path(str(ROOT / "examples/gallery.py"), run_name="__main__")
    assert sorted(os.listdir(tmp_path)) == sorted(os.listdir(ROOT / "docs/gallery"))


@needs("torch")
def test_the_example_classifier_fits_a_small_data_set(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    classify = vars(import_module("classify"))
    rows = [
        "1 cook bakes tasty pie .",
        "0 coder debugs tool .",
        "1 coder bakes pie .",
        "0 cook runs tool .",
    ]
    (tmp_path / "mc_train_data.txt").write_text("\n".join(rows))
    learner = classify["Learner"](classify["Task"](tmp_path, "mc"), seed=0)
    losses = [learner.train_epoch() for _ in range(80)]
    assert losses[-1] < losses[0] / 2
    assert learner.compute_accuracy("train") == 1
