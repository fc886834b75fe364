"""pyproject.toml lists every package and data file, so that a wheel is complete."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
SOURCE_FILES = [
    path
    for package in ROOT.glob("*/__init__.py")
    for path in package.parent.rglob("*.*")
    if path.suffix != ".pyc" and not path.name.startswith(".")
]


def get_package_name(path):
    return ".".join(["wirework", *path.parent.relative_to(ROOT).parts])


def test_every_package_is_listed():
    assert set(SETTINGS["packages"]) == {"wirework", *map(get_package_name, SOURCE_FILES)}


def test_every_data_file_is_listed():
    for path in (path for path in SOURCE_FILES if path.suffix != ".py"):
        patterns = SETTINGS["package-data"].get(get_package_name(path), [])
        assert any(map(path.match, patterns)), path
