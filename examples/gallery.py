"""Draw the pictures of docs/gallery.md.

python examples/gallery.py docs/gallery
"""

import sys
from pathlib import Path

import wirework as ww

a, b = ww.Ty("a"), ww.Ty("b")
f, g, h = ww.Box("f", a, a), ww.Box("g", a, b), ww.Box("h", a @ b, a @ b)
m, u = ww.Box("m", a @ a, a), ww.Box("u", ww.Ty(), a)
n, v = ww.Box("n", a, a @ a), ww.Box("v", a, ww.Ty())
copy, merge = ww.Spider(1, 2, a), ww.Spider(2, 1, a)
FROBENIUS = [
    ww.Rule("unit", u @ a >> m, a),
    ww.Rule("counit", n >> a @ v, a),
    ww.Rule("frobenius", n @ a >> a @ m, a @ n >> m @ a),
]


def build_data_flow():
    """The picture in docs/architecture.md. Wires are representations, and boxes are functions."""
    stages = [
        ("flatten", "Diagram", "PortGraph"),
        ("lay out", "PortGraph", "Scene"),
        ("save", "PortGraph", "JSON"),
        ("encode", "PortGraph", "Hypergraph"),
        ("canonicalise", "Hypergraph", "CanonicalForm"),
        ("plan", "Hypergraph", "Plan"),
        ("execute", "Plan", "array"),
        ("open", "Hypergraph", "MutableHypergraph"),
        ("rewrite", "MutableHypergraph", "RewriteLog"),
    ]
    parts = [(ww.Box(name, ww.Ty(dom), ww.Ty(cod)), dom, cod) for name, dom, cod in stages]
    return ww.connect(*parts, inputs="Diagram", outputs="Scene JSON CanonicalForm array RewriteLog")


def draw_pictures():
    yield "data-flow", ww.draw(build_data_flow(), labels=True)
    paper = ww.parse("paper that Bob rejected")[0]
    parasitic = ww.parse("papers that Bob rejected without reading")[0]
    yield "sentence", ww.draw((paper.diagram, ww.normalize(paper.diagram)))
    yield "story", ww.draw(paper)
    yield "steps", ww.draw(ww.derive(paper.diagram))
    yield (
        "parasitic",
        ww.draw((parasitic.diagram, ww.normalize(parasitic.diagram)), colours=True, width=700),
    )
    yield "deduction", ww.draw(ww.prove(r"a*b, b\c => a*c", "L")[0].deduction)
    yield "cut", ww.draw(ww.derive(ww.Proof.identity("a/b").uncurry().curry().net))
    yield "proof", ww.draw(ww.prove_equal((u >> n) @ a >> a @ (m >> v), a, FROBENIUS), labels=False)
    yield "rule", ww.draw(ww.Rule("Frobenius", copy @ a >> a @ merge, merge >> copy))
    feedback_body = ww.Swap(b, a) >> f @ b >> h >> g @ b
    yield (
        "feedback",
        ww.draw(ww.normalize(feedback_body.trace(left=True)) @ ww.Spider(0, 0, a), colours=True),
    )
    yield "sideways", ww.draw(copy >> f @ g >> h >> ww.Swap(a, b), direction="right")


if __name__ == "__main__":
    output_directory = Path(sys.argv[1])
    output_directory.mkdir(exist_ok=True)
    for name, picture in draw_pictures():
        picture.save(output_directory / f"{name}.png")
