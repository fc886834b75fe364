"""The term of a proof as a JSON list of steps. It is type-checked as it is read.

The premises and then the steps are numbered from 0, and a step refers to earlier ones by number.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from wirework.diagrams.types import OVER, TIMES, UNDER
from wirework.grammar.lexicon import recipes
from wirework.grammar.logic.recipe import Recipe
from wirework.grammar.logic.terms import (
    App,
    Change,
    Lam,
    Let,
    Pair,
    Term,
    Var,
    get_bound_variables,
    get_children,
    iterate_subterms,
    make_abstraction,
    make_application,
    make_pair,
)
from wirework.support.errors import WireworkError
from wirework.support.trampoline import Recursive, run_recursive

from .diagrams import Decoder, Encoder
from .json_values import Json, get_entry

# The recipes that a type change can have, by their names in a file.
_CHANGE_RECIPES: Mapping[str | None, Recipe | None] = frozendict(
    {"identity": recipes.identity, "relative": recipes.relative, "copy": recipes.copy, None: None}
)
_CHANGE_RECIPE_NAMES = frozendict({recipe: name for name, recipe in _CHANGE_RECIPES.items()})

_SCOPE_ERROR = "ill-formed proof: each hypothesis must be used once, in its scope"


def encode_term(encoder: Encoder, premises: Sequence[Var], root: Term) -> Json:
    numbers: dict[Term, int] = {premise: number for number, premise in enumerate(premises)}
    subterms, steps = list(iterate_subterms(root))[::-1], []
    for term in sorted(subterms, key=lambda subterm: not isinstance(subterm, Var)):
        if term not in numbers:
            steps.append(_encode_step(encoder, term, numbers))
            numbers[term] = len(numbers)
    return steps


def _encode_step(encoder: Encoder, term: Term, numbers: Mapping[Term, int]) -> Json:
    match term:
        case App(_, function, argument):
            return ["apply", numbers[function], numbers[argument]]
        case Lam(type, variable, body):
            return ["abstract", numbers[variable], numbers[body], type.op]
        case Let(_, left, right, value, body):
            return ["open", numbers[left], numbers[right], numbers[value], numbers[body]]
        case Pair(_, left, right):
            return ["pair", numbers[left], numbers[right]]
        case Change(type, body, recipe):
            return [
                "change",
                numbers[body],
                encoder.encode_formula(type),
                _CHANGE_RECIPE_NAMES[recipe],
            ]
    return ["hypothesis", encoder.encode_formula(term.type)]


def decode_term(decoder: Decoder, premises: Sequence[Var], steps: Json) -> Term:
    terms: list[Term] = list(premises)
    for step in steps:
        term = _decode_step(decoder, step, terms)
        if term is None:
            raise WireworkError(f"ill-typed proof: step {len(terms)} ({step[0]}) does not follow")
        terms.append(term)
    use_counts = Counter(child for term in terms for child in get_children(term))
    if any(use_counts[term] != 1 for term in terms[:-1]):
        raise WireworkError(_SCOPE_ERROR)
    run_recursive(_check_scopes(terms[-1], set(premises), set(premises)))
    return terms[-1]


def _decode_step(decoder: Decoder, step: Json, terms: Sequence[Term]) -> Term | None:
    """The term that `step` builds from earlier `terms`, or None if no rule allows it."""
    match step:
        case ["hypothesis", formula]:
            return Var(decoder.decode_formula(formula))
        case ["apply", *numbers]:
            function, argument = (get_entry(terms, number) for number in numbers)
            if function.type.op in (OVER, UNDER) and function.type.argument is argument.type:
                return make_application(function, argument)
        case ["abstract", variable, body, slash] if slash in (OVER, UNDER):
            return make_abstraction(slash, get_entry(terms, variable), get_entry(terms, body))
        case ["open", *numbers]:
            left, right, value, body = (get_entry(terms, number) for number in numbers)
            if value.type.op == TIMES and value.type.children == (left.type, right.type):
                return Let(body.type, left, right, value, body)
        case ["pair", left, right]:
            return make_pair(get_entry(terms, left), get_entry(terms, right))
        case ["change", body, formula, recipe]:
            return Change(
                decoder.decode_formula(formula), get_entry(terms, body), _CHANGE_RECIPES[recipe]
            )
    return None


def _check_scopes(term: Term, unused: set[Term], bound: set[Term]) -> Recursive[None]:
    """Require that `term` uses only `unused` variables, and binds none that is already `bound`."""
    if isinstance(term, Var):
        if term not in unused:
            raise WireworkError(_SCOPE_ERROR)
        unused.remove(term)
        return
    variables = get_bound_variables(term)
    *outside, body = get_children(term)
    for child in outside:
        yield _check_scopes(child, unused, bound)
    for variable in variables:
        if variable in bound or not isinstance(variable, Var):
            raise WireworkError(_SCOPE_ERROR)
        bound.add(variable)
        unused.add(variable)
    yield _check_scopes(body, unused, bound)
    if not unused.isdisjoint(variables):
        raise WireworkError(_SCOPE_ERROR)
