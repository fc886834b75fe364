"""The antecedent of a sequent: a sequence of leaves, with nested sequences for NL's brackets."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

# Each leaf is an integer. One tuple may be split at any index, so in L there is no nesting.
type Structure = tuple[int | Structure, ...]


def list_leaves(structure: Structure) -> list[int]:
    leaves, stack = [], list(reversed(structure))
    while stack:
        element = stack.pop()
        if isinstance(element, tuple):
            stack += reversed(element)
        else:
            leaves.append(element)
    return leaves


def add_bracket(structure: Structure) -> Structure:
    """The structure as a single element."""
    return (structure,) if len(structure) > 1 else structure


def strip_bracket(structure: Structure) -> Structure:
    """The inverse of `add_bracket`."""
    return structure[0] if len(structure) == 1 and isinstance(structure[0], tuple) else structure


class Segment(NamedTuple):
    """The elements `bracket[indices]`, which cover the leaves from `start` to `end`.

    `outer` is the segment that is `bracket` alone, or None if `bracket` is the whole structure.
    """

    start: int
    end: int
    bracket: Structure
    indices: slice[int, int, None]
    outer: Segment | None


def iterate_segments(structure: Structure) -> Iterator[Segment]:
    """Each segment that can be a constituent, once, outermost first."""
    queue: list[tuple[Structure, Segment | None]] = [(structure, None)]
    for bracket, outer in queue:
        sizes = (len(list_leaves(part)) if isinstance(part, tuple) else 1 for part in bracket)
        offsets = list(accumulate(sizes, initial=outer.start if outer else 0))
        for first, element in enumerate(bracket):
            for stop in range(first + 1, len(bracket) + 1):
                segment = Segment(offsets[first], offsets[stop], bracket, slice(first, stop), outer)
                # A bracket alone is the segment of all its elements, so it is yielded from inside.
                if stop == first + 1 and isinstance(element, tuple):
                    queue.append((element, segment))
                else:
                    yield segment


def replace_segment(
    segment: Segment | None, elements: Structure, is_associative: bool
) -> Structure:
    """The whole structure, with `elements` substituted for `segment`."""
    while segment:
        _, _, bracket, indices, segment = segment
        inner = elements if is_associative else (elements,)
        elements = strip_bracket(bracket[: indices.start] + inner + bracket[indices.stop :])
    return elements
