"""Type variables: the atoms X, Y and Z of a lexicon, with or without digits."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

from wirework.diagrams.types import GAP, Formula, Ty, make_type
from wirework.grammar.logic.gaps import keep_hypothesis_marks
from wirework.support.errors import WireworkError

from .entries import Entry, WordEntries

MAX_INSTANCES = 20_000


def instantiate_entries(words: WordEntries, goal: Formula | Ty) -> WordEntries:
    """The entries with each type variable replaced by each subformula of the other types."""
    types = dict.fromkeys([goal, *(entry.type for entries in words for entry in entries)])
    variable_count = max(len(_list_variables(type)) for type in types)
    if not variable_count:
        return words
    domain = _list_ground_subformulas(types)
    if len(domain) ** variable_count > MAX_INSTANCES:
        raise WireworkError(
            f"a type has over {MAX_INSTANCES:,} instances; fix a variable by 'with'"
        )
    return [_instantiate_word(entries, domain) for entries in words]


def _instantiate_word(entries: Sequence[Entry], domain: list[Formula]) -> list[Entry]:
    """The entries with no variable, and then the instances of the others."""
    instances = [entry for entry in entries if not _list_variables(entry.type)]
    for entry in entries:
        if variables := _list_variables(entry.type):
            for values in product(domain, repeat=len(variables)):
                type = _substitute_variables(entry.type, dict(zip(variables, values)))
                instances.append(entry._replace(type=type))
    return instances


def _list_ground_subformulas(types: Iterable[Formula | Ty]) -> list[Formula]:
    """The subformulas that have no variable, one for each form without marks."""
    ground: dict[Formula, Formula] = {}
    for type in types:
        for part in _list_subformulas(type):
            if part.op != GAP and not _list_variables(part):
                # Of two that differ only in marks, the more marked allows all that the other does.
                previous = ground.setdefault(part.plain, part)
                if part is not previous and len(str(part)) > len(str(previous)):
                    ground[part.plain] = part
    return list(ground.values())


def is_instance(type: Formula, pattern: Formula | Ty) -> bool:
    """Whether some values of the variables in `pattern` make it `type`, apart from gap marks."""
    if isinstance(pattern, Ty):
        return False
    pairs, values = [(type, pattern.plain)], dict[Formula, Formula]()
    for part, pattern_part in pairs:
        if _list_variables(pattern_part) == [pattern_part]:
            if values.setdefault(pattern_part, part) is not part:
                return False
        elif (pattern_part.op, pattern_part.name) != (part.op, part.name):
            return False
        else:
            pairs += zip(part.children, pattern_part.children)
    return True


def _list_subformulas(type: Formula | Ty) -> list[Formula]:
    formulas = [type] if isinstance(type, Formula) else [wire.formula for wire in type.wires]
    return list(
        dict.fromkeys(part for formula in formulas for part in formula.iterate_subformulas())
    )


@lru_cache(maxsize=4096)
def _list_variables(type: Formula | Ty) -> list[Formula]:
    return [part for part in _list_subformulas(type) if re.fullmatch(r"[XYZ]\d*", part.name)]


def _substitute_variables(type: Formula | Ty, values: dict[Formula, Formula]) -> Formula | Ty:
    if isinstance(type, Formula):
        return keep_hypothesis_marks(type.replace(values))
    return make_type(
        tuple(wire.formula.replace(values).get_wire(wire.winding) for wire in type.wires)
    )
