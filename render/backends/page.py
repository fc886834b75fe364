"""A sequence of SVG figures as one self-contained HTML page, which shows one at a time."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

from wirework.render.style import Style


def format_page(svgs: Iterable[str], captions: Iterable[str], style: Style) -> str:
    figures = "".join(
        f"<figure><figcaption>{escape(caption)}</figcaption>\n{svg}</figure>\n"
        for svg, caption in zip(svgs, captions)
    )
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return template.substitute(figures=figures, ink=style.ink, paper=style.paper)
