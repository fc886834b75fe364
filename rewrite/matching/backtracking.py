"""Depth-first search without recursion."""

from collections.abc import Callable, Iterable, Iterator


def backtrack[T](start: T, depth: int, expand: Callable[[int, T], Iterable[T]]) -> Iterator[T]:
    """Every state reached from `start` by `depth` calls of `expand(level, state)`, lazily."""
    stack = [iter([start])]
    while stack:
        state = next(stack[-1], None)
        if state is None:
            stack.pop()
        elif len(stack) > depth:
            yield state
        else:
            stack.append(iter(expand(len(stack) - 1, state)))
