"""Each output format, and the errors of `draw`."""

import os
import subprocess
import sys
from shutil import which
from xml.etree import ElementTree

import numpy as np
import pytest
from figures import compile_tex, extract_pdf_text, wrap_in_article
from matplotlib.figure import Figure
from PIL import Image
lazy from selenium import webdriver
lazy from selenium.webdriver.common.keys import Keys

import wirework as ww
from support import a, b, expect_error, f, g, needs

SPECIAL_LABELS = ["a_b & 50%", r"np\s", "$x", "[x]", "<b>", r"\input{x}", "één", "~^#μ--'\""]
PROOF = ww.parse("paper that Bob rejected")[0]
DERIVATION = ww.derive(PROOF.diagram)


def build_special_label_diagram():
    diagram = ww.Id(ww.Ty("a_b & $"))
    for name in SPECIAL_LABELS:
        diagram >>= ww.Box(name, diagram.cod, diagram.cod)
    return diagram


def test_labels_are_verbatim_in_svg_html_and_text():
    picture = ww.draw(build_special_label_diagram())
    texts = [node.text for node in ElementTree.fromstring(picture.svg()).iter()]
    assert all(name in texts and name in picture.text() for name in SPECIAL_LABELS)
    page = ww.draw(
        ww.Rule("<script>$x", build_special_label_diagram(), build_special_label_diagram())
    ).html()
    assert "<b>" not in page
    assert "&lt;script&gt;$x" in page


@needs("pdftotext")
def test_labels_are_verbatim_in_pdf(tmp_path):
    ww.draw(build_special_label_diagram(), tmp_path / "x.pdf")
    assert all(name in extract_pdf_text(tmp_path / "x.pdf") for name in SPECIAL_LABELS)


@needs("pdflatex", "pdftotext")
def test_tikz_compiles_as_a_snippet_and_as_a_document(tmp_path):
    values = (
        build_special_label_diagram(),
        DERIVATION,
        PROOF,
        ww.Spider(0, 0, a) @ ww.Swap(a, b),
        ww.Id(),
    )
    snippets = "\n\n".join(ww.draw(value, colours=True).tikz() for value in values)
    latex = f"\n\n${ww.index_formula(build_special_label_diagram()).latex}$"
    text = compile_tex(tmp_path, wrap_in_article("tikz", snippets + latex))
    assert all(
        name in text for name in ["& 50%", "$x", "[x]", "<b>", r"\input{x}", r"np\s", "fuse"]
    )
    assert "rejected" in compile_tex(tmp_path, ww.draw(PROOF).tex())


@needs("pdflatex", "pdftotext")
def test_bussproofs_compiles(tmp_path):
    lexicon = ww.Lexicon("$x, één : a_b \n <b> : a_b\\(s*t)")
    proofs = PROOF, ww.parse("$x <b> één", lexicon, "s*(t*a_b)")[0]
    body = "".join(ww.draw(proof).bussproofs() for proof in proofs)
    text = compile_tex(tmp_path, wrap_in_article("bussproofs", body))
    assert all(name in text for name in ["rejected", "$x", "<b>", "/I"])


@needs("chromium", "chromedriver", "selenium")
def test_the_page_steps_by_buttons_and_keys(tmp_path):
    ww.draw(DERIVATION, tmp_path / "page.html")
    options = webdriver.ChromeOptions()
    options.binary_location = which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    for flag in [*flags.split(), "disable-component-update", "disable-sync"]:
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(which("chromedriver"))) as browser:

        def list_visible_figures():
            figures = browser.find_elements("tag name", "figure")
            return [index for index, figure in enumerate(figures) if figure.is_displayed()]

        browser.get((tmp_path / "page.html").as_uri())
        assert list_visible_figures() == [0]
        browser.find_element("id", "next").click()
        assert list_visible_figures() == [1]
        assert "fuse" in browser.find_element("tag name", "body").text
        browser.find_element("tag name", "body").send_keys(Keys.ARROW_RIGHT * 5, Keys.ARROW_LEFT)
        assert list_visible_figures() == [len(DERIVATION) - 1]
        browser.find_element("id", "previous").click()
        assert browser.find_element("id", "count").text == "2 / 4"


def test_a_png_fits_the_scene_and_a_gif_has_a_frame_for_each_step(tmp_path):
    picture = ww.draw(PROOF, tmp_path / "x.PNG", dpi=144)
    with Image.open(tmp_path / "x.PNG") as image:
        assert image.width == pytest.approx(2 * picture.scene.width, abs=1)
        is_dark = np.asarray(image.convert("L")) < 128
    assert (
        is_dark[:12].any()
        and is_dark[-12:].any()
        and not is_dark[0].any()
        and not is_dark[:, -1].any()
    )
    ww.draw(DERIVATION, tmp_path / "x.gif", dpi=72)
    with Image.open(tmp_path / "x.gif") as image:
        assert image.n_frames == len(DERIVATION) + 1


def test_drawing_on_axes_sets_their_limits():
    axes = Figure().subplots()
    left, top, right, bottom = (f >> g).draw(ax=axes).scene.bounds
    assert (axes.get_xlim(), axes.get_ylim()) == ((left, right), (bottom, top))
    assert axes.patches


def test_text_output_uses_box_drawing_characters():
    assert [line[1:] for line in str(ww.draw(ww.Cup(a, a.r), labels=False)).splitlines()] == [
        "   │",
        "───╯",
    ]


def test_each_drawable_has_an_svg_repr():
    for value in f, PROOF, PROOF.deduction, DERIVATION, ww.Rule("r", f, g), ww.draw(f):
        assert ElementTree.fromstring(value._repr_svg_()).tag.endswith("svg")


def test_colours_follow_types():
    text = ww.draw(ww.Swap(a, b), colours={a: "red"}).svg()
    assert 'stroke="#ff0000"' in text
    with expect_error("not a colour"):
        ww.Style(ink='"/><script>')


def test_output_is_independent_of_the_hash_seed_and_changes_no_global_state(tmp_path):
    script = f"""
import sys, matplotlib, wirework as ww
before = dict(dict.items(matplotlib.rcParams))
picture = ww.draw(ww.parse("papers that Bob rejected without reading")[0], colours=True)
for name in "x.png", "x.pdf":
    picture.save({str(tmp_path)!r} + "/" + name)
assert before == dict(dict.items(matplotlib.rcParams)) and "matplotlib.pyplot" not in sys.modules
sys.stdout.buffer.write((picture.svg() + picture.tikz()).encode())
"""
    outputs = [
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "12"
    ]
    assert outputs[0] == outputs[1]


def test_invalid_arguments_are_rejected_and_preserve_the_existing_file(tmp_path):
    (tmp_path / "x.svg").write_text("old")
    with expect_error("draw takes a diagram"):
        ww.draw(3, tmp_path / "x.svg")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    with expect_error("the formats are png"):
        ww.draw(f, tmp_path / "x.doc")
    with expect_error("cannot write"):
        ww.draw(f, tmp_path / "missing" / "x.svg")
    with expect_error("did you mean 'colours'"):
        ww.draw(f, colors=True)
