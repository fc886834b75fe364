"""From the term of a proof to a formula, with quantifiers given their scope.

A noun phrase such as `a(man)` or `John ∧ Mary` is not an entity. It takes scope over the predicate
that it is an argument of, so a subject scopes over its verb phrase and an object over its verb.
A relative clause or a prepositional phrase that modifies it restricts its noun. Under any other
function, such as `only(a(man))`, it takes no scope, as that function's logic is unknown.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from wirework.diagrams.types import OVER, UNDER, Formula
from wirework.grammar.expressions.expression import (
    Expression,
    Operator,
    bind_variables,
    find_unused_name,
    make_connective,
    make_lambda,
    make_name,
)
from wirework.grammar.lexicon import recipes
from wirework.grammar.logic.terms import (
    App,
    Change,
    Lam,
    Let,
    Term,
    Var,
    get_bound_variables,
    get_children,
)
from wirework.support.trampoline import Recursive, run_recursive

from .defaults import ATOM_ARITIES, compute_signature, get_relative_meaning


class _Quantifier(NamedTuple):
    """`binder x. noun(x) connective predicate(x)`, or its negation."""

    binder: Operator
    connective: Operator
    is_negated: bool = False


_QUANTIFIERS = frozendict(
    dict.fromkeys(["a", "an", "some"], _Quantifier(Operator.EXISTS, Operator.AND))
    | dict.fromkeys(["every", "each", "all"], _Quantifier(Operator.FORALL, Operator.IMPLIES))
    | {"no": _Quantifier(Operator.EXISTS, Operator.AND, is_negated=True)}
)
_PREPOSITIONS = frozenset({
    "about", "above", "across", "after", "against", "along", "among", "around", "at", "before",
    "behind", "below", "beneath", "beside", "between", "beyond", "by", "during", "for", "from",
    "in", "inside", "into", "near", "of", "off", "on", "onto", "outside", "over", "through", "to",
    "toward", "towards", "under", "underneath", "upon", "with", "within", "without",
})  # fmt: skip
_POSSESSIVES = "'s", "'"
_PHRASE_CONNECTIVES = Operator.AND, Operator.OR, Operator.NOT

type Continuation = Callable[[Expression], Expression]


def translate_term(term: Term, meanings: Mapping[Var, Expression]) -> Expression:
    """`term` with `meanings` for its premises. Only quantified arguments are reduced."""
    return run_recursive(_Translator(meanings).visit_term(term))


class _Translator:
    def __init__(self, meanings: Mapping[Var, Expression]) -> None:
        self._used_names = {name for meaning in meanings.values() for name in meaning.free_names}
        self._meanings = dict(meanings)
        self._determiners = {
            word.name
            for word, meaning in meanings.items()
            if meaning == make_name(word.name) and str(word.type).casefold() == "np/n"
        }

    def _create_variable(self) -> str:
        self._used_names.add(variable := find_unused_name("x", self._used_names))
        return variable

    def visit_term(self, term: Term) -> Recursive[Expression]:
        if isinstance(term, Var):
            return self._meanings[term]
        hypotheses, parts = get_bound_variables(term), list[Expression]()
        variables = [self._create_variable() for _ in hypotheses]
        self._meanings.update(zip(hypotheses, map(make_name, variables)))
        for child in get_children(term):
            parts.append((yield self.visit_term(child)))
        match term:
            case App(_, function):
                head, argument = parts if function.type.op == OVER else reversed(parts)
                return self._apply_function(function.type, head, argument)
            case Lam():
                return make_lambda(variables, parts[0])
            case Let():
                return parts[0](make_lambda(variables, parts[1]))
            case Change(recipe=recipes.identity):
                return parts[0]
            case Change(recipe=recipes.relative):
                return get_relative_meaning()(parts[0])
            case Change(recipe=recipes.copy):
                return self._encode_pair(parts[0], parts[0])
            case Change():
                return make_name(term.name)(*parts)
        return self._encode_pair(*parts)

    def _encode_pair(self, left: Expression, right: Expression) -> Expression:
        """The Church encoding, `λf.f(left, right)`."""
        consumer = self._create_variable()
        return make_lambda([consumer], make_name(consumer)(left, right))

    def _apply_function(
        self, type: Formula, function: Expression, argument: Expression
    ) -> Expression:
        if type.argument.name.casefold() != "np":
            return function(argument)
        if type.op == UNDER and type.result is type.argument:
            return self._restrict_noun(argument.compute_normal_form(), function) or function(
                argument
            )
        slashes, target = compute_signature(type.result)
        if target not in ATOM_ARITIES:
            return function(argument)
        phrase = _split_bare_nouns(argument.compute_normal_form())
        if not self._is_quantified(phrase):
            return function(argument)
        variables = [self._create_variable() for _ in range(len(slashes) + ATOM_ARITIES[target])]
        body = self._take_scope(phrase, lambda entity: function(entity, *map(make_name, variables)))
        return make_lambda(variables, body)

    def _restrict_noun(self, phrase: Expression, modifier: Expression) -> Expression | None:
        """`phrase` with `modifier` moved under its determiner, if the modifier restricts it."""
        determiner, nouns = phrase.split_application()
        if not self._is_determiner(determiner) or len(nouns) != 1:
            return None
        entity = make_name(self._create_variable())
        condition = modifier(entity).compute_normal_form()
        if condition.op is Operator.LAMBDA:  # a relative clause, which takes a noun
            return determiner(modifier(nouns[0]))
        preposition, arguments = condition.split_application()
        if preposition.name.casefold() not in _PREPOSITIONS or len(arguments) != 2:
            return None
        complement = _split_bare_nouns(arguments[1])
        condition = self._take_scope(complement, lambda other: preposition(entity, other))
        body = make_connective(Operator.AND, nouns[0](entity), condition)
        return determiner(make_lambda([entity.name], body))

    def _is_determiner(self, head: Expression) -> bool:
        return head.op is Operator.NAME and head.name in self._determiners

    def _is_quantified(self, phrase: Expression) -> bool:
        head, arguments = phrase.split_application()
        if self._is_determiner(head):
            return len(arguments) == 1 and head.name.casefold() in _QUANTIFIERS
        if head.name in _POSSESSIVES and len(arguments) == 2:
            return self._is_quantified(arguments[0])
        return phrase.op in _PHRASE_CONNECTIVES

    def _take_scope(self, phrase: Expression, predicate: Continuation) -> Expression:
        """The formula that asserts `predicate` of the noun phrase `phrase`."""
        if not self._is_quantified(phrase):
            return predicate(phrase)
        if phrase.op in _PHRASE_CONNECTIVES:
            operands = (self._take_scope(part, predicate) for part in phrase.parts)
            return make_connective(phrase.op, *operands)
        head, arguments = phrase.split_application()
        if head.name in _POSSESSIVES:
            owner, noun = arguments
            return self._take_scope(owner, lambda entity: predicate(head(entity, noun)))
        binder, connective, is_negated = _QUANTIFIERS[head.name.casefold()]
        entity = make_name(self._create_variable())
        body = make_connective(connective, arguments[0](entity), predicate(entity))
        formula = bind_variables(binder, [entity.name], body)
        return make_connective(Operator.NOT, formula) if is_negated else formula


def _split_bare_nouns(phrase: Expression) -> Expression:
    """A coordination of nouns that has no determiner, as a coordination of noun phrases."""
    head, arguments = phrase.split_application()
    if head.op is Operator.NAME and head.name == "and" and len(arguments) == 2:
        return make_connective(Operator.AND, *map(_split_bare_nouns, arguments))
    match phrase:
        case Expression(Operator.AND | Operator.OR):
            return make_connective(phrase.op, *map(_split_bare_nouns, phrase.parts))
        case Expression(Operator.LAMBDA, variable, (Expression(Operator.OR, _, disjuncts),)):
            nouns = (make_lambda([variable], disjunct) for disjunct in disjuncts)
            return make_connective(Operator.OR, *map(_split_bare_nouns, nouns))
        case Expression(
            Operator.LAMBDA, variable, (Expression(Operator.APPLY, _, (noun, entity)),)
        ):
            if entity == make_name(variable) and variable not in noun.free_names:
                return noun
    return phrase
