"""Derivations: chains of named steps from one diagram to another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import overload

from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.drawable import Drawable
from wirework.support.errors import WireworkError

from .replay import replay_steps
from .rule import Rule, to_rules
from .steps import Step, reverse_name

_MAX_LISTED_STEPS = 12


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Derivation(Sequence[Step], Drawable):
    """The steps from `start` to `result`, and the users' `rules` that they may cite. Immutable."""

    start: Diagram
    rules: tuple[Rule, ...]
    _steps: tuple[Step, ...]

    def __init__(
        self, start: Diagram, steps: Iterable[Step], rules: Rule | Iterable[Rule] = ()
    ) -> None:
        vars(self).update(
            start=to_diagram(start), rules=tuple(to_rules(rules)), _steps=tuple(steps)
        )
        previous: Step | Diagram = self.start
        for number, step in enumerate(self._steps, 1):
            if not isinstance(step, Step):
                raise WireworkError(f"step {number} must be a step, as Rule.matches returns")
            if not step.starts_at(previous):
                expected = f"the result of step {number - 1}" if number > 1 else "the start"
                raise WireworkError(f"step {number} ({step.rule}) does not start at {expected}")
            previous = step

    @property
    def result(self) -> Diagram:
        return self._steps[-1].diagram if self._steps else self.start

    def reversed(self) -> Derivation:
        """The same steps from the result to the start. A user's rule gains or loses its `-`."""
        names = {name for rule in self.rules for name in (rule.name, reverse_name(rule.name))}
        steps = [step.reverse(names) for step in reversed(self._steps)]
        return Derivation(self.result, steps, self.rules)

    def replay(self) -> None:
        """Re-verify each step. The first invalid one raises an error that names it."""
        replay_steps(self._steps, self.rules)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> Derivation: ...
    def __getitem__(self, index: int | slice) -> Step | Derivation:
        if not isinstance(index, slice):
            return self._steps[index]
        first, _, stride = index.indices(len(self))
        if stride != 1:
            raise WireworkError(
                f"a slice of a derivation must have stride 1, not {stride}; "
                "to reverse it, use .reversed()"
            )
        start = self._steps[first].before if first < len(self) else self.result
        return Derivation(start, self._steps[index], self.rules)

    def __iter__(self) -> Iterator[Step]:
        return iter(self._steps)

    def __len__(self) -> int:
        return len(self._steps)

    def __bool__(self) -> bool:
        return True  # a proof with no steps is still a proof

    def __str__(self) -> str:
        lines = [f"= {step.diagram}    [{step.rule}]" for step in self]
        return "\n".join([f"  {self.start}", *lines])

    def __repr__(self) -> str:
        names = [step.rule for step in self._steps[:_MAX_LISTED_STEPS]]
        names += ["..."] * (len(self) > _MAX_LISTED_STEPS)
        return f"<Derivation of {len(self)} step(s): {', '.join(names)}>"
