"""A label is drawn in full or rejected with a reason, and the TikZ that is written compiles."""

import re
import subprocess
from functools import reduce
from operator import matmul
from xml.etree import ElementTree

import numpy as np
import pytest
from figures import compile_tex, extract_pdf_text, get_points, wrap_in_article
from PIL import Image
from wcwidth import wcswidth

import wirework as ww
from support import a, expect_error, needs
from wirework.support import tex

SCRIPTS = {"Hindi": "बिल्ली", "Arabic": "قطة", "Russian": "кошка", "Thai": "แมว", "Hebrew": "חתול"}
# Unassigned, so that no font has it.
UNASSIGNED = "\U000e0fff\U0003fffd"


def draw_box(label, *arguments, **options):
    return ww.draw(ww.Box(label, a, a), *arguments, **options)


def compile_tikz(directory, picture):
    text = compile_tex(directory, wrap_in_article("tikz", picture.tikz()))
    assert "Missing character" not in (directory / "out.log").read_text(errors="replace")
    return text


@needs("pdflatex", "pdftotext")
def test_pdflatex_sets_every_character_that_is_written_as_text(tmp_path):
    characters = [
        char for char in map(chr, range(0x20, 0x3000)) if not tex.list_unsupported_characters(char)
    ]
    assert set("λογοςbędąþað") <= set(characters)
    labels = ["".join(characters[start : start + 40]) for start in range(0, len(characters), 40)]
    boxes = [ww.Box(label, ww.Ty(re.sub(r"\W", "", label) or "a"), a) for label in labels]
    compile_tikz(tmp_path, ww.draw(boxes))


@needs("pdflatex", "pdftotext", "pdftoppm", "font:Noto Sans Devanagari")
@pytest.mark.parametrize("label", SCRIPTS.values(), ids=SCRIPTS)
def test_a_script_that_tex_lacks_has_the_same_ink_in_png_pdf_and_tikz(tmp_path, label):
    def measure_ink(path):
        if path.suffix == ".pdf":
            subprocess.run(["pdftoppm", "-r", "600", "-png", "-singlefile", path, path], check=True)
            path = path.with_suffix(".pdf.png")
        return np.sum(1 - np.asarray(Image.open(path).convert("L")) / 255)

    options = {"labels": False, "line_width": 0.001, "dpi": 600, "size": 30}
    picture = draw_box(label, tmp_path / "box.png", **options)
    picture.save(tmp_path / "box.pdf")
    compile_tex(tmp_path, picture.tex())
    expected = measure_ink(tmp_path / "box.png")
    for name in "box.pdf", "out.pdf":
        assert measure_ink(tmp_path / name) == pytest.approx(expected, rel=0.3)


@pytest.mark.parametrize("suffix", ["png", "pdf", "gif", "tikz"])
def test_a_label_with_no_font_is_rejected_except_in_svg(tmp_path, suffix):
    with expect_error("no installed font has an outline for .*U\\+3FFFD"):
        draw_box(UNASSIGNED, tmp_path / f"box.{suffix}")
    assert UNASSIGNED in draw_box(UNASSIGNED).svg()


def test_a_joiner_is_kept_and_takes_no_width():
    joined, plain = draw_box("long\u200cerlabel"), draw_box("longerlabel")
    assert "long\u200cerlabel" in joined.svg()
    assert get_points(joined, "width") == pytest.approx(get_points(plain, "width"), rel=0.2)


def test_a_label_of_two_lines_has_two_lines():
    picture = draw_box("x\ny")
    assert {"x", "y"} <= {node.text for node in ElementTree.fromstring(picture.svg()).iter()}
    assert get_points(picture, "height") > get_points(draw_box("x y"), "height")
    assert re.search(r"x.*\n.*y", str(picture))


@needs("pdftotext")
def test_a_long_label_is_drawn_in_full_or_rejected(tmp_path):
    label = "word " * 500 + "end"
    assert label in draw_box(label, tmp_path / "box.pdf").svg()
    assert "end" in extract_pdf_text(tmp_path / "box.pdf")
    with expect_error("a label may have 10,000 characters"):
        draw_box(label * 5).svg()


@needs("pdflatex", "pdftotext")
@pytest.mark.parametrize("direction", ["down", "right"])
def test_tikz_compiles_up_to_the_size_at_which_it_is_rejected(tmp_path, direction):
    def draw_row(box_count):
        row = reduce(matmul, [ww.Box("f", a, a)] * box_count)
        return ww.draw(row, direction=direction, labels=False, size=100)

    dimension = "width" if direction == "down" else "height"
    box_count = int(15_900 / get_points(draw_row(100), dimension) * 100)
    compile_tikz(tmp_path, draw_row(box_count))
    with expect_error("too large for TeX"):
        draw_row(box_count + 2).tikz()


@needs("chromium")
def test_a_browser_keeps_the_spaces_of_a_label(tmp_path):
    script = "document.title = document.querySelector('text').getNumberOfChars()"
    page = tmp_path / "page.html"
    page.write_text(f"{draw_box(' x  y ', labels=False).svg()}<script>{script}</script>", "utf-8")
    command = ["chromium", "--headless", "--no-sandbox", "--dump-dom", page]
    assert "<title>6</title>" in subprocess.run(command, capture_output=True, text=True).stdout


@pytest.mark.parametrize("label", ["小猫小猫", "e\u0301x\u0301", SCRIPTS["Hindi"]])
def test_a_box_in_text_output_has_the_display_width_of_its_label(label):
    lines = str(draw_box(label, labels=False)).splitlines()
    top = next(index for index, line in enumerate(lines) if "╭" in line)
    assert wcswidth(lines[top + 1]) == len(lines[top])
