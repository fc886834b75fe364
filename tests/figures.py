"""Compiling figures, and reading their text and size."""

import subprocess
import unicodedata
from xml.etree import ElementTree


def extract_pdf_text(path):
    text = subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, text=True).stdout
    return unicodedata.normalize("NFKC", text)


def compile_tex(directory, source):
    """Compile `source` to `out.pdf` in `directory`, and return its text."""
    (directory / "out.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-no-shell-escape", "-halt-on-error", "-interaction=batchmode", "out"]
    result = subprocess.run(command, cwd=directory, capture_output=True)
    assert result.returncode == 0, (directory / "out.log").read_text(errors="replace")[-1500:]
    return extract_pdf_text(directory / "out.pdf")


def wrap_in_article(package, body):
    preamble = rf"\documentclass{{article}}\usepackage{{{package}}}"
    return rf"{preamble}\begin{{document}}{body}\end{{document}}"


def get_points(picture, dimension):
    """The "width" or "height" of the picture's SVG, in points."""
    return float(ElementTree.fromstring(picture.svg()).get(dimension).removesuffix("pt"))
