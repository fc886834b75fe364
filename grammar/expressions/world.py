"""The truth of a formula in a finite model."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import and_, eq, le, not_, or_

from wirework.support.errors import (
    WireworkError,
    format_suggestions,
    require_instance,
    truncate_text,
)

from .expression import Expression, Operator, find_unused_name, make_name
from .syntax import parse_logic

# The value of each name: an entity, a truth value or a set of tuples of entities.
type Environment = Mapping[Hashable, object]

_TRUTH_FUNCTIONS: Mapping[Operator, Callable[..., bool]] = frozendict(
    {
        Operator.NOT: not_,
        Operator.AND: and_,
        Operator.OR: or_,
        Operator.IMPLIES: le,
        Operator.IFF: eq,
    }
)


class World:
    """A finite model: its entities, and what each constant denotes.

    A name denotes an entity. A predicate denotes a set of entities or of tuples, or a dict from
    those to truth values. An entity is its own name unless `facts` says otherwise, and `the(P)` is
    the one entity that satisfies `P`.

    >>> World(["al", "bo"], {"man": {"al"}, "walks": {"al", "bo"}}).holds("∀x.man(x) → walks(x)")
    True
    """

    def __init__(self, entities: Iterable[Hashable], facts: Mapping[str, object]) -> None:
        if isinstance(entities, str):
            raise WireworkError(f"the entities are a list, not one string; got {entities!r}")
        require_instance(facts, Mapping, "the facts are a dict, keyed by constant")
        self.entities = list(dict.fromkeys(entities))
        self.facts: dict[Hashable, object] = {entity: entity for entity in self.entities}
        self.facts |= {name: self._read_fact(name, value) for name, value in facts.items()}

    def _read_fact(self, constant: str, value: object) -> object:
        if _is_truth_value(value):
            return bool(value)
        if isinstance(value, str) or not isinstance(value, Iterable):
            self._read_member(constant, value)
            return value
        members = [self._read_member(constant, member) for member in value]
        if not isinstance(value, Mapping):
            return set(members)
        for key, truth in value.items():
            if truth not in (False, True):
                raise WireworkError(f"{constant} must be True or False at {key!r}; got {truth!r}")
        return {member for member, truth in zip(members, value.values()) if truth}

    def _read_member(self, constant: str, member: object) -> tuple[object, ...]:
        """An entity or a sequence of entities, as a tuple."""
        entities = tuple(member) if isinstance(member, tuple | list) else (member,)
        for entity in entities:
            if entity not in self.entities:
                raise WireworkError(f"{constant} mentions {entity!r}, which is not an entity")
        return entities

    def holds(self, claim: object) -> bool:
        """Whether a formula, its text, or the meaning of a proof is true here."""
        claim = parse_logic(claim) if isinstance(claim, str) else getattr(claim, "meaning", claim)
        require_instance(claim, Expression, "holds takes a formula, its text, or one Lambek proof")
        assert isinstance(claim, Expression)
        formula = claim.compute_normal_form()
        for constant in sorted(formula.free_names - self.facts.keys()):
            if constant.casefold() != "the":
                suggestions = format_suggestions(constant, map(str, self.facts))
                raise WireworkError(f"the world does not say what {constant!r} is{suggestions}")
        return self._evaluate_truth(formula, self.facts)

    def _evaluate_truth(self, formula: Expression, environment: Environment) -> bool:
        match formula.op:
            case Operator.FORALL | Operator.EXISTS:
                scopes = ({**environment, formula.name: entity} for entity in self.entities)
                cases = (self._evaluate_truth(formula.parts[0], scope) for scope in scopes)
                return all(cases) if formula.op is Operator.FORALL else any(cases)
            case Operator.EQUALS:
                left, right = (self._evaluate_entity(part, environment) for part in formula.parts)
                return bool(left == right)
            case op if op in _TRUTH_FUNCTIONS:
                values = [self._evaluate_truth(part, environment) for part in formula.parts]
                return _TRUTH_FUNCTIONS[op](*values)
        return self._evaluate_predicate(formula, environment)

    def _evaluate_predicate(self, formula: Expression, environment: Environment) -> bool:
        head, arguments = formula.split_application()
        relation = environment.get(head.name) if head.op is Operator.NAME else None
        if isinstance(relation, bool) and not arguments:
            return relation
        if not isinstance(relation, set) or any(len(row) != len(arguments) for row in relation):
            raise WireworkError(
                f"{truncate_text(formula)} is not a predicate with all its arguments"
            )
        return tuple(self._evaluate_entity(term, environment) for term in arguments) in relation

    def _evaluate_entity(self, term: Expression, environment: Environment) -> object:
        head, arguments = term.split_application()
        if head.op is Operator.NAME and head.name not in environment and len(arguments) == 1:
            return self._evaluate_description(term, arguments[0], environment)
        if term.op is not Operator.NAME or isinstance(environment.get(term.name, set()), set):
            raise WireworkError(f"{truncate_text(term)} is not an entity")
        return environment[term.name]

    def _evaluate_description(
        self, term: Expression, predicate: Expression, environment: Environment
    ) -> object:
        """The entity that `term`, which is `the(predicate)`, denotes."""
        variable = find_unused_name("x", predicate.free_names)
        formula = predicate(make_name(variable)).compute_normal_form()
        matches = [
            entity
            for entity in self.entities
            if self._evaluate_truth(formula, {**environment, variable: entity})
        ]
        if len(matches) != 1:
            raise WireworkError(
                f"{truncate_text(term)} must fit exactly one entity; it fits {len(matches)}"
            )
        return matches[0]


def _is_truth_value(value: object) -> bool:
    """Whether `value` is a Boolean of Python or numpy."""
    return type(value).__name__ == "bool"
