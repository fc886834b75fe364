r"""Parasitic gaps: a coordinator lifted over a gap that both its conjuncts share.

    (X\X)/Y  --expand-->  ((X\X)/Z)/(Y/Z)  --distribute-->  ((X/Z)\(X/Z))/(Y/Z)

Both steps are arrows, so the lifted word's recipe is its plain one followed by their diagram.
"""

from dataclasses import dataclass

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.functor import Functor
from wirework.diagrams.nodes import Word
from wirework.diagrams.types import OVER, TIMES, UNDER, Formula, Ty, make_compound
from wirework.grammar.logic.arrows import Arrow, divide_arrows, make_identity_arrow, make_premise
from wirework.grammar.logic.nets import build_net, make_wire_type
from wirework.grammar.logic.recipe import WordRecipe, apply_recipe
from wirework.grammar.logic.terms import Change, Let, Var, make_abstraction, make_application
from wirework.support.errors import WireworkError

from .recipes import copy


def _build_expansion(type: Formula, gap: Formula) -> Arrow:
    """`A/Y -> (A/Z)/(Y/Z)`, a theorem of L."""
    word, clause, z = make_premise(type), Var(make_compound(type.argument, OVER, gap)), Var(gap)
    body = make_application(word, make_application(clause, z))
    return Arrow(word, make_abstraction(OVER, clause, make_abstraction(OVER, z, body)))


def _build_distribution(modifier: Formula, gap: Formula) -> Arrow:
    r"""`(X\X)/Z -> (X/Z)\(X/Z)`, which copies the gap and so is not a theorem."""
    word = make_premise(make_compound(modifier, OVER, gap))
    clause = Var(make_compound(modifier.argument, OVER, gap))
    z, first, second = Var(gap), Var(gap), Var(gap)
    body = make_application(make_application(word, second), make_application(clause, first))
    shared = Let(body.type, first, second, Change(make_compound(gap, TIMES, gap), z, copy), body)
    return Arrow(word, make_abstraction(UNDER, clause, make_abstraction(OVER, z, shared)))


def lift_type(type: Formula, gap: Formula) -> Formula:
    """`type` after both steps. A mark on `gap` is preserved."""
    if type.op != OVER or type.result.op != UNDER:
        raise WireworkError(rf"only a type (X\X)/Y can be lifted over a gap; got {type}")
    main_clause, result, adjunct = (
        make_compound(part, OVER, gap) for part in (*type.result.children, type.argument)
    )
    return make_compound(make_compound(main_clause, UNDER, result), OVER, adjunct)


@dataclass(frozen=True)
class LiftedRecipe:
    """The recipe of a lifted word, derived from its `plain` one."""

    plain: WordRecipe

    def __call__(self, word: str, type: Ty, spaces: Functor) -> Diagram:
        if len(type) != 1:
            raise WireworkError("a word lifted over a gap needs a Lambek type, not a pregroup one")
        lifted = type.wires[0].formula
        adjunct, gap = lifted.argument, lifted.argument.argument
        modifier = make_compound(lifted.result.argument.result, UNDER, lifted.result.result.result)
        base = make_compound(modifier, OVER, adjunct.result)
        premise, expanded = _build_expansion(base, gap)
        distribution = _build_distribution(modifier, gap)
        term = divide_arrows(OVER, make_identity_arrow(adjunct), distribution).apply_to(expanded)
        source = make_wire_type(base)
        if self.plain:
            diagram = apply_recipe(self.plain, word, source, spaces)
        else:
            diagram = Word(word, spaces(source))
        return diagram >> build_net([premise], term, spaces, as_words=False)
