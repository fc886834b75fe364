"""The normal form under the built-in laws alone."""

from collections import deque

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.nodes import Link, Spider
from wirework.diagrams.port_labels import fuse_spiders

from .explicit import close_explicit, open_explicit
from .laws import apply_laws


def compute_normal_form(diagram: Diagram) -> Diagram:
    """Fuse all spiders in one pass; then, if a formula is left, cut and fuse step by step."""
    fused = fuse_spiders(diagram.graph)
    for node in fused.nodes:
        if isinstance(node, (Spider, Link)) and node.formula.op:
            graph = open_explicit(fused)
            deque(apply_laws(graph), maxlen=0)
            return close_explicit(graph)
    return fused
