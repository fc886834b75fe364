"""The lambda term of a word that the lexicon gives none, derived from its type and its recipe."""

from functools import cache
from typing import NamedTuple

from wirework.diagrams.types import OVER, UNDER, Formula
from wirework.grammar.expressions.expression import (
    Expression,
    Operator,
    find_unused_name,
    make_connective,
    make_lambda,
    make_name,
)
from wirework.grammar.expressions.syntax import parse_logic
from wirework.grammar.lexicon import recipes
from wirework.grammar.logic.recipe import WordRecipe

# The number of entities that a phrase of each atomic type takes to give a truth value.
ATOM_ARITIES = frozendict({"s": 0, "n": 1, "gp": 1})

_CONNECTIVES = frozendict({"or": Operator.OR, "but": Operator.AND})


class Signature(NamedTuple):
    """The slash of each argument of a type, and the name of its final atom in lower case."""

    slashes: list[str]
    target: str


def compute_signature(type: Formula) -> Signature:
    slashes = []
    while type.op in (OVER, UNDER):
        slashes.append(type.op)
        type = type.result
    return Signature(slashes, type.name.casefold())


@cache
def get_relative_meaning() -> Expression:
    return parse_logic(r"\P Q x. Q(x) & P(x)")


def derive_default_meaning(word: str, type: Formula, recipe: WordRecipe) -> Expression:
    """A constant that takes its arguments in word order.

    Coordination, negation and relative pronouns get their usual logic instead.
    """
    if isinstance(recipe, recipes.Synonym):
        word, recipe = recipe.word, None
    slashes, target = compute_signature(type)
    variables = [find_unused_name(f"x{index}", {word}) for index in range(len(slashes))]
    connective = _select_connective(word, type, recipe)
    # "every man and woman" is about the union, so a conjunction of nouns has no single logic.
    joins_nouns = connective is Operator.AND and target == "n" and len(slashes) == 2
    if joins_nouns and recipe is recipes.coordinate:
        word = "and"
    means_except = word.casefold() == "but" and target == "np"
    if connective and target in (*ATOM_ARITIES, "np") and not (joins_nouns or means_except):
        entities = [find_unused_name("z", {word})] * ATOM_ARITIES.get(target, 0)
        return _lift_connective(connective, variables + entities)
    if recipe is recipes.identity and variables and type.argument is type.result:
        return make_lambda(variables[:1], make_name(variables[0]))
    if recipe in (recipes.relative, recipes.subject_relative, recipes.object_relative):
        return get_relative_meaning()
    if recipe is recipes.head and variables:
        entity, clause = make_name(find_unused_name("x", {word})), make_name(variables[0])
        body = make_connective(Operator.AND, make_name(word)(entity), clause(entity))
        return make_lambda([*variables, entity.name], body)
    return _build_constant(word, variables, slashes)


def _select_connective(word: str, type: Formula, recipe: WordRecipe) -> Operator | None:
    """The connective that `word` means at `type`, if it means one."""
    if recipe is recipes.negation:
        return Operator.NOT if type.op in (OVER, UNDER) else None
    if word.casefold() == "not" and str(type).casefold() == "np/np":
        return Operator.NOT
    if type.op != OVER or type.result.op != UNDER:
        return None
    if recipe is recipes.coordinate:
        return _CONNECTIVES.get(word.casefold(), Operator.AND)
    return _CONNECTIVES.get(word.casefold()) if type.argument is type.result.argument else None


def _lift_connective(connective: Operator, variables: list[str]) -> Expression:
    """The connective applied pointwise, as in `λQ P x. P(x) ∧ Q(x)`."""
    names = list(map(make_name, variables))
    operands, arguments = names[: connective.arity], names[connective.arity :]
    body = make_connective(connective, *(operand(*arguments) for operand in reversed(operands)))
    return make_lambda(variables, body)


def _build_constant(word: str, variables: list[str], slashes: list[str]) -> Expression:
    """The constant `word`, with its arguments permuted into word order."""
    if len(variables) < 2:
        return make_name(word)
    left = [variable for variable, slash in zip(variables, slashes) if slash == UNDER]
    right = [variable for variable, slash in zip(variables, slashes) if slash == OVER]
    return make_lambda(variables, make_name(word)(*map(make_name, left[::-1] + right)))
