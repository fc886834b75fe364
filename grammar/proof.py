"""A Lambek proof in all its forms, and the combinators that build one by hand."""

from collections.abc import Sequence

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.functor import Functor, expand_links
from wirework.diagrams.syntax import to_formula
from wirework.diagrams.types import OVER, TIMES, UNDER, Formula, Ty
from wirework.support.errors import WireworkError, require_instance

from .expressions.expression import Expression
from .logic.arrows import (
    Arrow,
    curry_arrow,
    divide_arrows,
    make_identity_arrow,
    multiply_arrows,
    uncurry_arrow,
)
from .logic.nets import build_net, make_wire_type
from .logic.normalization import normalize_term
from .logic.recipe import WordRecipe
from .logic.terms import Term, Var
from .readings import Reading
lazy from .logic.deduction import Deduction, build_deduction
lazy from .montague.defaults import derive_default_meaning
lazy from .montague.translation import translate_term


class Proof(Reading):
    """A proof in the Lambek calculus. One with a single premise is an arrow `A -> B`."""

    def __init__(
        self,
        premises: Sequence[Var],
        term: Term,
        calculus: str = "NL",
        spaces: Functor = expand_links,
        recipes: Sequence[WordRecipe] | None = None,
        meanings: Sequence[Expression | None] = (),
    ) -> None:
        self.premises, self.term, self.calculus = tuple(premises), term, calculus
        self.spaces, self.recipes, self.meanings = spaces, recipes, meanings
        self.words = tuple([premise.name for premise in premises])
        self.types = tuple([make_wire_type(premise.type) for premise in premises])
        self.goal = make_wire_type(term.type)

    def _build_diagram(self, functor: Functor) -> Diagram:
        return build_net(self.premises, self.term, functor, as_words=self.recipes is not None)

    @property
    def deduction(self) -> Deduction:
        """The natural deduction tree."""
        return build_deduction(self.term, show_brackets=self.calculus == "NL")

    @property
    def word_meanings(self) -> list[Expression]:
        """Each word's lambda term: the lexicon's, or else one derived from its type."""
        absent = [None] * len(self.premises)
        rows = zip(self.premises, self.meanings or absent, self.recipes or absent)
        return [
            meaning or derive_default_meaning(word.name, word.type, recipe)
            for word, meaning, recipe in rows
        ]

    @property
    def reductions(self) -> list[Expression]:
        """The proof's term with the words' lambda terms substituted, and then each beta step."""
        return list(self._translate_term().iterate_reductions())

    @property
    def meaning(self) -> Expression:
        """The Montague meaning, in normal form."""
        return self._translate_term().compute_normal_form()

    def _translate_term(self) -> Expression:
        return translate_term(self.term, dict(zip(self.premises, self.word_meanings)))

    def normalize(self) -> Proof:
        """The same proof with its cuts removed, by beta-eta reduction of its term."""
        return self._replace_term(normalize_term(self.term), self.calculus)

    def _replace_term(self, term: Term, calculus: str) -> Proof:
        return Proof(self.premises, term, calculus, self.spaces, self.recipes, self.meanings)

    @staticmethod
    def identity(formula: str | Ty | Formula) -> Proof:
        """The arrow `A -> A`."""
        return _wrap_arrow(make_identity_arrow(to_formula(formula).plain), "NL")

    def __rshift__(self, other: Proof) -> Proof:
        """Composition, which is a cut: from `Γ => A` and `A -> B`, the proof of `Γ => B`."""
        require_instance(other, Proof, "a proof composes with a proof, and its .net with a diagram")
        source = other._arrow.premise.type
        if source is not self.term.type:
            raise WireworkError(f"cannot compose {self} with {other}: {self.goal} is not {source}")
        return self._replace_term(other._arrow.apply_to(self.term), _join_calculi(self, other))

    def curry(self, left: bool = False) -> Proof:
        r"""Residuation: from `A*B -> C`, the arrow `A -> C/B`, or `B -> A\C` if `left`."""
        if self._arrow.premise.type.op != TIMES:
            raise WireworkError(f"cannot curry {self}: its premise is not a product")
        return _wrap_arrow(curry_arrow(self._arrow, UNDER if left else OVER), self.calculus)

    def uncurry(self) -> Proof:
        r"""The inverse: from `A -> C/B` or `B -> A\C`, the arrow `A*B -> C`."""
        if self.term.type.op not in (OVER, UNDER):
            raise WireworkError(f"cannot uncurry {self}: its conclusion has no slash")
        return _wrap_arrow(uncurry_arrow(self._arrow), self.calculus)

    def __mul__(self, other: Proof) -> Proof:
        """From `A -> B` and `C -> D`, the arrow `A*C -> B*D`."""
        return _wrap_arrow(multiply_arrows(self._arrow, other._arrow), _join_calculi(self, other))

    def __truediv__(self, other: Proof) -> Proof:
        """From `A -> B` and `C -> D`, the arrow `A/D -> B/C`."""
        arrow = divide_arrows(OVER, on_result=self._arrow, on_argument=other._arrow)
        return _wrap_arrow(arrow, _join_calculi(self, other))

    def under(self, other: Proof) -> Proof:
        r"""From `A -> B` and `C -> D`, the arrow `B\C -> A\D`."""
        arrow = divide_arrows(UNDER, on_result=other._arrow, on_argument=self._arrow)
        return _wrap_arrow(arrow, _join_calculi(self, other))

    @property
    def _arrow(self) -> Arrow:
        if len(self.premises) != 1:
            raise WireworkError(f"{self} is not an arrow: it has {len(self.premises)} premises")
        return Arrow(self.premises[0], self.term)


def _wrap_arrow(arrow: Arrow, calculus: str) -> Proof:
    return Proof([arrow.premise], arrow.term, calculus)


def _join_calculi(first: Proof, second: Proof) -> str:
    """The weakest calculus that has both proofs."""
    return "NL" if first.calculus == second.calculus == "NL" else "L"
