"""`prove` and `parse`: from a sequent or a sentence to its readings."""

from collections.abc import Sequence
from typing import Any

from wirework.diagrams.syntax import FORMULA_GRAMMAR, FormulaActions, to_formula
from wirework.diagrams.types import Formula, Ty, make_atom
from wirework.support.errors import WireworkError, require_instance, truncate_text
from wirework.support.files import FilePath
from wirework.support.parsing import TextParser

from .calculi import find_proofs, find_reductions
from .lexicon.entries import Entry, Lexicon, WordEntries, to_lexicon
from .lexicon.polymorphism import instantiate_entries
from .lexicon.syntax import parse_type
from .lexicon.tokens import check_word_count, tokenize_sentence
from .logic.balance import list_atom_wires
from .logic.forest import DEFAULT_BUDGET
from .proof import Proof
from .readings import NoProof, Readings

DEFAULT_GOALS = ("s", "np", "n")

# Formulas, with "(" and ")" around each group.
type _Premises = list[Formula | str]


class _Actions(FormulaActions):
    def group(self, children: list[Formula | _Premises]) -> _Premises:
        return ["(", *_concatenate_premises(children), ")"]

    def sequent(self, children: list[Any]) -> tuple[_Premises, Formula]:
        return _concatenate_premises(children[:-1]), children[-1]


def _concatenate_premises(parts: list[Formula | _Premises]) -> _Premises:
    return [token for part in parts for token in (part if isinstance(part, list) else [part])]


_SEQUENT_PARSER = TextParser(
    r"""
sequent: (premise ("," premise)*)? _TURNSTILE formula
?premise: formula | "(" premise ("," premise)+ ")" -> group
_TURNSTILE: "=>" | "|-" | "->" | "⊢" | "⇒" | "→"
"""
    + FORMULA_GRAMMAR,
    _Actions(),
    "sequent",
)


def prove(sequent: str, calculus: str = "L", *, budget: int = DEFAULT_BUDGET) -> Readings[Proof]:
    r"""The proofs of a sequent in L or NL, one for each axiom linking.

    In NL, premises may be bracketed, as in `a, (b, c) => d`; where they are not, any bracketing
    is allowed. With no proof, `.count` is 0 and `.why` explains.

    >>> prove(r"np, (np\s)/np, np => s")[0].term
    x1 ▹ (x2 ◃ x3)
    """
    tokens, goal = _SEQUENT_PARSER.parse(sequent.strip() if isinstance(sequent, str) else sequent)
    words: list[list[Entry]] = []
    for index, token in enumerate(tokens):
        if isinstance(token, Formula):
            tokens[index] = len(words)
            words.append([Entry(f"x{len(words) + 1}", token)])
    check_word_count(len(words))
    if not words:
        return Readings(0, list[Proof]().__getitem__, lambda: "no proof: there is no premise")
    return find_proofs(words, tokens, goal, calculus, budget, spaces=None)


def parse(
    sentence: str | list[str],
    lexicon: Lexicon | FilePath | None = None,
    goal: str | Ty | None = None,
    *,
    calculus: str | None = None,
    budget: int = DEFAULT_BUDGET,
) -> Readings[Any]:
    """The readings of a sentence. If it has none, `NoProof` says why.

    With no goal, `s`, `np` and `n` are tried in turn. The calculus is "L", "NL" or "pregroup";
    by default L, unless one of the words has a pregroup type.

    >>> parse("paper that Bob rejected")[0].term
    paper ▹ (that ◃ (λʳx.Bob ▹ (rejected ◃ x)))
    """
    lexicon = to_lexicon(lexicon)
    for word in sentence if isinstance(sentence, list | tuple) else [sentence]:
        require_instance(word, str, "a sentence is a string or a list of words")
    words, tokens = tokenize_sentence(sentence, lexicon)
    types = list(dict.fromkeys(entry.type for entries in words for entry in entries))
    calculus = calculus or ("pregroup" if any(isinstance(type, Ty) for type in types) else "L")
    if str(calculus).upper() not in ("L", "NL", "PREGROUP"):
        raise WireworkError(f"the calculus is 'L', 'NL' or 'pregroup'; got {calculus!r}")
    failures, spaces = [], lexicon.functor
    for target in _list_default_goals(types) if goal is None else [parse_type(goal)]:
        instances = instantiate_entries(words, target)
        readings: Readings[Any]
        if calculus.lower() == "pregroup":
            readings = find_reductions(instances, target, budget, spaces)
        else:
            readings = find_proofs(instances, tokens, to_formula(target), calculus, budget, spaces)
        if readings:
            return readings
        failures.append(readings)
    reasons = [str(failure.why) for failure in failures]
    raise NoProof(
        "\n".join([*reasons, f"the types are {truncate_text(_format_types(words), 400)}"])
    )


def _list_default_goals(types: Sequence[Formula | Ty]) -> list[Formula]:
    """The default goals, in either letter case, that occur in `types`; or else the first."""
    atoms = {wire.formula for type in types for wire in list_atom_wires(type)}
    goals = [make_atom(name) for goal in DEFAULT_GOALS for name in (goal, goal.upper())]
    return [goal for goal in goals if goal in atoms] or goals[:1]


def _format_types(words: WordEntries) -> str:
    return "; ".join(
        f"{entries[0].word} : {' | '.join(str(entry.type) for entry in entries)}"
        for entries in words
        if entries
    )
