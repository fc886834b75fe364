"""Each option of a style is honoured, or rejected with an error."""

import re
from functools import reduce
from operator import matmul

import matplotlib
import numpy as np
import pytest
from figures import get_points
from PIL import Image

import wirework as ww
from support import expect_error, f, needs
from wirework import learn


def test_a_wide_diagram_is_scaled_to_the_width_or_is_rejected():
    row = reduce(matmul, [f] * 20)
    assert get_points(ww.draw(row, width=250), "width") == pytest.approx(250, abs=0.1)
    with expect_error("at width=100 its text would be"):
        ww.draw(row, width=100).svg()


def test_the_dpi_is_honoured_or_rejected(tmp_path):
    picture = ww.draw(f, tmp_path / "f.png", dpi=np.int64(7200))
    with Image.open(tmp_path / "f.png") as image:
        assert image.width == pytest.approx(100 * get_points(picture, "width"), abs=2)
    with expect_error("too large to draw at 100000 dpi"):
        ww.draw(f, tmp_path / "f.png", dpi=100_000)


@pytest.mark.parametrize("suffix", ["png", "gif"])
def test_paper_may_be_transparent(tmp_path, suffix):
    ww.draw(f, tmp_path / f"f.{suffix}", paper="none")
    with Image.open(tmp_path / f"f.{suffix}") as image:
        alpha = np.asarray(image.convert("RGBA"))[..., 3]
    assert (alpha[0, 0], alpha.max() > 250) == (0, True)


def test_a_tex_document_has_the_colour_of_the_paper():
    assert r"\pagecolor[HTML]{FFEECC}" in ww.draw(f, paper="#ffeecc").tex()


def test_a_generic_font_family_is_not_quoted_in_svg():
    assert 'font-family="serif' in ww.draw(f, font="serif").svg()


def test_the_highlight_can_be_disabled():
    derivation = ww.derive(ww.parse("paper that Bob rejected")[0].diagram)
    assert ww.Style().highlight in ww.draw(derivation).svg()
    assert ww.Style().highlight not in ww.draw(derivation, highlight=None).svg()


@pytest.mark.parametrize("suffix", ["png", "pdf"])
def test_the_users_rcparams_have_no_effect(tmp_path, suffix):
    ww.draw(f, tmp_path / f"plain.{suffix}")
    with matplotlib.rc_context({"path.sketch": (5, 10, 2), "text.usetex": True, "pdf.fonttype": 3}):
        ww.draw(f, tmp_path / f"styled.{suffix}")
        assert matplotlib.rcParams["pdf.fonttype"] == 3
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == 1


@needs("sklearn")
def test_a_plot_of_words_embeds_truetype(tmp_path):
    learn.plot(learn.Space(list("xyz"), np.eye(3)), list("xyz"), tmp_path / "words.pdf")
    content = (tmp_path / "words.pdf").read_bytes()
    assert (b"/FontFile2" in content, b"/Type3" in content) == (True, False)


def test_the_default_dpi_is_lowered_for_a_large_figure_only_while_it_is_legible(tmp_path):
    ww.draw(reduce(matmul, [f] * 1500), tmp_path / "row.png")
    with Image.open(tmp_path / "row.png") as image:
        assert image.width == pytest.approx(60_000, abs=2)
        assert 72 < image.info["dpi"][0] < 200
    with expect_error("too large to draw at 72 dpi"):
        ww.draw(reduce(matmul, [f] * 4000), tmp_path / "row.png")


def test_frames_and_links_follow_a_dark_style():
    proof = ww.parse("paper that Bob rejected")[0]
    svg = ww.draw(proof, paper="black", ink="white", fill="black").svg()
    fills = re.findall(r'<rect [^>]*fill="#(..)', svg)
    assert len(set(fills)) > 1
    assert max(fills) < "40"
