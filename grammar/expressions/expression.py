"""Formulas of higher-order logic as lambda terms, and their beta reduction."""

import json
import re
from collections import deque
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import reduce
from operator import is_

from wirework.support.errors import BudgetExceeded, WireworkError, truncate_text

# Every function here recurses on depth, and reduction can grow a term without bound.
MAX_DEPTH = 200
MAX_SIZE = 20_000
MAX_STEPS = 2_000


class Operator(StrEnum):
    """The outermost constructor of an expression. The values are those of saved files."""

    NAME = "name"
    APPLY = "apply"
    LAMBDA = "λ"
    FORALL = "∀"
    EXISTS = "∃"
    NOT = "¬"
    AND = "∧"
    OR = "∨"
    IMPLIES = "→"
    IFF = "↔"
    EQUALS = "="

    @property
    def arity(self) -> int:
        if self is Operator.NAME:
            return 0
        return 1 if self is Operator.NOT or self in BINDERS else 2


BINDERS = frozenset({Operator.LAMBDA, Operator.FORALL, Operator.EXISTS})


@dataclass(frozen=True, repr=False)
class Expression:
    """A `name`, an application, a connective on its `parts`, or a binder of `name` in its part."""

    op: Operator
    name: str = ""
    parts: tuple[Expression, ...] = ()
    free_names: frozenset[str] = field(init=False, compare=False)
    depth: int = field(init=False, compare=False)
    size: int = field(init=False, compare=False)
    is_normal: bool = field(init=False, compare=False)

    def __post_init__(self) -> None:
        free = frozenset[str]().union(*(part.free_names for part in self.parts))
        bound = {self.name} if self.op in BINDERS else set()
        self.__dict__.update(
            free_names=free | {self.name} if self.op is Operator.NAME else free - bound,
            depth=1 + max((part.depth for part in self.parts), default=0),
            size=1 + sum(part.size for part in self.parts),
            is_normal=not self._is_redex and all(part.is_normal for part in self.parts),
        )
        if self.depth > MAX_DEPTH or self.size > MAX_SIZE:
            raise WireworkError(
                f"a lambda term may nest {MAX_DEPTH} deep and have {MAX_SIZE:,} parts"
            )

    def __call__(self, *arguments: Expression) -> Expression:
        return reduce(
            lambda function, x: Expression(Operator.APPLY, "", (function, x)), arguments, self
        )

    def substitute(self, variable: str, value: Expression) -> Expression:
        """This term with `value` for a free variable. A binder that would capture is renamed."""
        if variable not in self.free_names:
            return self
        if self.op is Operator.NAME:
            return value
        bound, parts = self.name, self.parts
        if self.op in BINDERS and bound in value.free_names:
            bound = find_unused_name(bound, value.free_names | parts[0].free_names)
            parts = (parts[0].substitute(self.name, make_name(bound)),)
        return Expression(
            self.op, bound, tuple([part.substitute(variable, value) for part in parts])
        )

    @property
    def _is_redex(self) -> bool:
        return self.op is Operator.APPLY and self.parts[0].op is Operator.LAMBDA

    def _reduce_leftmost(self) -> Expression:
        if self._is_redex:
            function, argument = self.parts
            return function.parts[0].substitute(function.name, argument)
        parts = list(self.parts)
        index = next(index for index, part in enumerate(parts) if not part.is_normal)
        parts[index] = parts[index]._reduce_leftmost()
        return Expression(self.op, self.name, tuple(parts))

    def _generate_reducts(self) -> Iterator[Expression]:
        term = self
        for _ in range(MAX_STEPS):
            yield term
            if term.is_normal:
                return
            term = term._reduce_leftmost()
        raise BudgetExceeded(f"{truncate_text(self)} has no normal form within {MAX_STEPS:,} steps")

    def _rename_shadowing(self, visible: frozenset[str]) -> Expression:
        """This term with each binder renamed that reuses a `visible` name or an outer binder's."""
        if self.op is Operator.NAME:
            return self
        bound, parts = self.name, self.parts
        if self.op in BINDERS:
            if bound in visible:
                bound = find_unused_name(bound, visible)
                parts = (parts[0].substitute(self.name, make_name(bound)),)
            visible |= {bound}
        renamed = tuple([part._rename_shadowing(visible) for part in parts])
        is_unchanged = bound == self.name and all(map(is_, renamed, self.parts, strict=True))
        return self if is_unchanged else Expression(self.op, bound, renamed)

    def iterate_reductions(self) -> Iterator[Expression]:
        """This term, and then the result of each beta step, leftmost first. No binder shadows."""
        return (term._rename_shadowing(term.free_names) for term in self._generate_reducts())

    def compute_normal_form(self) -> Expression:
        """The beta normal form. No binder shadows."""
        (term,) = deque(self._generate_reducts(), maxlen=1)
        return term._rename_shadowing(term.free_names)

    def split_application(self) -> tuple[Expression, list[Expression]]:
        """The head of an application, and its arguments."""
        head, arguments = self, []
        while head.op is Operator.APPLY:
            head, argument = head.parts
            arguments.append(argument)
        return head, arguments[::-1]

    def __repr__(self) -> str:
        match self.op:
            case Operator.NAME:
                return _quote_name(self.name)
            case Operator.APPLY:
                head, arguments = self.split_application()
                function = repr(head) if head.op is Operator.NAME else f"({head})"
                return f"{function}({', '.join(map(repr, arguments))})"
            case Operator.LAMBDA | Operator.FORALL | Operator.EXISTS:
                return f"{self.op}{_quote_name(self.name)}.{self.parts[0]!r}"
            case Operator.NOT:
                return f"¬{self.parts[0]!r}"
        left, right = map(repr, self.parts)
        if self.op is Operator.EQUALS:  # which binds more tightly than a negation or a binder
            left, right = (f"({x})" if x[0] in {"¬", *BINDERS} else x for x in (left, right))
        elif left.lstrip("¬")[0] in BINDERS:  # a binder extends as far right as possible
            left = f"({left})"
        return f"({left} {self.op} {right})"


def _quote_name(text: str) -> str:
    """A name as it is written: in double quotes unless it would be read as one identifier."""
    is_identifier = re.fullmatch(r"(?!λ|(forall|exists|lambda)\b)\w[\w']*", text)
    return text if is_identifier else json.dumps(text, ensure_ascii=False)


def make_name(text: str) -> Expression:
    return Expression(Operator.NAME, text)


def make_connective(op: Operator, *operands: Expression) -> Expression:
    return Expression(op, "", operands)


def bind_variables(binder: Operator, variables: Sequence[str], body: Expression) -> Expression:
    for variable in reversed(variables):
        body = Expression(binder, variable, (body,))
    return body


def make_lambda(variables: Sequence[str], body: Expression) -> Expression:
    return bind_variables(Operator.LAMBDA, variables, body)


def find_unused_name(preferred: str, used_names: Container[str]) -> str:
    """`preferred`, or else a similar name, that is not in `used_names`."""
    for candidate in [preferred, *("xyzuvw" if preferred.islower() else "")]:
        if candidate not in used_names:
            return candidate
    while preferred in used_names:
        preferred += "'"
    return preferred
