"""The kinds of node, one to a file, and the two generators that are only wiring."""

from .box import Box, Word, list_distinct_boxes
from .link import Construct, Destruct, Link
from .permutations import Id, Swap
from .spider import Cap, Cup, Spider, make_bend, make_spider

__all__ = [
    "Box", "Cap", "Construct", "Cup", "Destruct", "Id", "Link", "Spider", "Swap", "Word",
    "list_distinct_boxes", "make_bend", "make_spider",
]  # fmt: skip
