"""Recursion without the call stack, for trees as deep as a sentence is long."""

from collections.abc import Generator
from typing import Any

type Recursive[T] = Generator[Any, Any, T]


def run_recursive[T](call: Recursive[T]) -> T:
    """The value of a generator that makes each recursive call as `result = yield call(...)`."""
    stack: list[Recursive[Any]] = [call]
    value: Any = None
    while stack:
        try:
            stack.append(stack[-1].send(value))
            value = None
        except StopIteration as stop:
            stack.pop()
            value = stop.value
    return value  # type: ignore[no-any-return]
