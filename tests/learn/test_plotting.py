"""A scatter plot of words."""

from wirework import learn

SPACE = learn.Space(["dogs", "chase", "cats"], [[1.0, 2, 0], [0, 1, 3], [2, 1, 1]])


def test_a_plot_has_its_labels(tmp_path):
    learn.plot(learn.Space(["$a", "b", "c"], SPACE.vectors), ["$a", "b", "c"], tmp_path / "x.svg")
    assert "<!-- $a -->" in (tmp_path / "x.svg").read_text()
