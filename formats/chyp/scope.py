"""Name resolution: one file's view of the tables of a theory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.nodes import Box
from wirework.diagrams.types import Ty
from wirework.rewrite import Rule
from wirework.support.errors import WireworkError, format_suggestions

from . import syntax
from .syntax import UnsupportedSyntaxError
from .terms import build_open_diagram, resolve_types
from .theory import Theory


class Scope(NamedTuple):
    """The file at `path`, whose names are stored in `theory` with `prefix` in front.

    Inside a proof, `goal` has the diagrams that the names `LHS` and `RHS` refer to.
    """

    theory: Theory
    path: Path
    prefix: str = ""
    goal: frozendict[str, Diagram] = frozendict()

    def record_error(self, line: int, cause: str) -> None:
        self.theory.errors.append(f"{self.path}, line {line}: {cause}")

    @contextmanager
    def catch_errors(self, line: int) -> Iterator[None]:
        """Record an error that is raised inside, and continue after the block."""
        try:
            yield
        except WireworkError as error:
            self.record_error(line, str(error))

    def qualify_name(self, name: str) -> str:
        return self.prefix + name

    def look_up_term(self, name: str) -> Diagram:
        """The open diagram called `name`. A declared term shadows a side of the goal."""
        qualified_name = self.qualify_name(name)
        if name in self.goal and qualified_name not in self.theory.terms:
            return self.goal[name]
        term = self._look_up_entry(self.theory.terms, name, "term")
        return self.theory.open_terms.get(qualified_name, term)

    def look_up_rule(self, name: str) -> Rule:
        """The rule called `name`, reversed if `name` starts with a minus sign."""
        rule = self._look_up_entry(self.theory.rules, name.lstrip("-"), "rule")
        return -rule if name.startswith("-") else rule

    def build_diagram(self, term: syntax.Term, parallel: Diagram | None = None) -> Diagram:
        """The diagram of `term`, which takes any unknown types from `parallel`."""
        return resolve_types(build_open_diagram(term, self.look_up_term), parallel)

    def build_sides(self, equation: syntax.Equation) -> tuple[Diagram, Diagram]:
        """The diagrams of both sides, each of which takes any unknown types from the other."""
        require_symmetric(equation.relation)
        open_rhs = build_open_diagram(equation.rhs, self.look_up_term)
        lhs = self.build_diagram(equation.lhs, open_rhs)
        return lhs, resolve_types(open_rhs, lhs)

    def declare_generator(self, name: str, dom: Ty, cod: Ty) -> Diagram:
        """A new box, or the term that is already bound to `name`, for example by an importer."""
        box = Box(self.qualify_name(name), dom, cod)
        term = self.theory.terms.setdefault(box.name, box)
        if (term.dom, term.cod) != (dom, cod):
            raise WireworkError(f"{box.name} is defined already, as {term.dom} -> {term.cod}")
        return term

    def define_term(self, name: str, term: syntax.Term) -> None:
        open_diagram = build_open_diagram(term, self.look_up_term)
        self._add_entry(self.theory.terms, name, resolve_types(open_diagram))
        self.theory.open_terms[self.qualify_name(name)] = open_diagram

    def define_rule(self, name: str, lhs: Diagram, rhs: Diagram) -> None:
        self._add_entry(self.theory.rules, name, Rule(self.qualify_name(name), lhs, rhs))

    def _look_up_entry[T](self, table: dict[str, T], name: str, entry_kind: str) -> T:
        qualified_name = self.qualify_name(name)
        if qualified_name not in table:
            suggestions = format_suggestions(qualified_name, table)
            raise WireworkError(f"no {entry_kind} is called {name}{suggestions}")
        return table[qualified_name]

    def _add_entry[T](self, table: dict[str, T], name: str, value: T) -> None:
        qualified_name = self.qualify_name(name)
        if qualified_name in table:
            raise WireworkError(f"{qualified_name} is defined already")
        table[qualified_name] = value


def require_symmetric(relation: str) -> None:
    if relation not in ("=", "=="):
        raise UnsupportedSyntaxError(f"the one-way relation {relation}")
