"""The combinators of CCG, as lambda terms. Each gives None if the types do not fit it."""

from wirework.diagrams.types import OVER, TIMES, UNDER, Formula, make_compound, make_slash
from wirework.grammar.lexicon import recipes
from wirework.grammar.logic.terms import Change, Let, Term, Var, make_abstraction, make_application


def build_composition(function: Term, argument: Term, result: Formula) -> Term | None:
    """Application, or composition of any degree, crossed or not: `λx y. function(argument x y)`."""
    abstractions: list[tuple[str, Var]] = []
    while argument.type is not function.type.argument or result is not function.type.result:
        slash = argument.type.op
        if slash not in (OVER, UNDER) or result.op != slash:
            return None
        if result.argument is not argument.type.argument:
            return None
        variable = Var(result.argument)
        abstractions.append((slash, variable))
        argument, result = make_application(argument, variable), result.result
    term: Term = make_application(function, argument)
    for slash, variable in reversed(abstractions):
        term = make_abstraction(slash, variable, term)
    return term


def build_substitution(function: Term, slash: str, argument: Term, result: Formula) -> Term | None:
    """The S combinator: `λz. function(z)(argument z)`, where `function(z)` has `slash`."""
    if result.op not in (OVER, UNDER) or argument.type.op != result.op:
        return None
    gap, inner_function = result.argument, make_slash(slash, argument.type.result, result.result)
    if argument.type.argument is not gap:
        return None
    if function.type is not make_slash(result.op, gap, inner_function):
        return None
    shared, first, second = Var(gap), Var(gap), Var(gap)
    body = make_application(make_application(function, first), make_application(argument, second))
    copies = Change(make_compound(gap, TIMES, gap), shared, recipes.copy)
    return make_abstraction(result.op, shared, Let(body.type, first, second, copies, body))


def build_type_raising(term: Term, result: Formula) -> Term | None:
    r"""`λf. f(term)`, of type `T/(X\T)` or `(T/X)\T`."""
    for slash, opposite in (OVER, UNDER), (UNDER, OVER):
        if result.op == slash and result.argument is make_slash(opposite, term.type, result.result):
            function = Var(result.argument)
            return make_abstraction(slash, function, make_application(function, term))
    return None
