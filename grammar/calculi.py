"""From the entries of words to their readings, in a Lambek calculus or in a pregroup."""

from collections.abc import Callable, Sequence

from wirework.diagrams.functor import Functor, expand_links
from wirework.diagrams.types import Formula, Ty, make_type
from wirework.support.errors import WireworkError

from .lexicon.entries import Entry, WordEntries
from .logic.balance import count_atoms, list_atom_wires
from .logic.gaps import keep_hypothesis_marks, normalize_marks
from .logic.nets import make_wire_type
from .logic.normalization import normalize_term
from .logic.search.extraction import extract_solution
from .logic.search.rules import Search
from .proof import Proof
from .readings import Readings
lazy from .explanation import explain_failure
lazy from .logic.pregroup import Chart
lazy from .reduction import Reduction

# The steps of the budget that each word of a span costs, when an explanation builds its chart.
_CHART_STEPS_PER_WORD = 100


def find_proofs(
    words: WordEntries,
    tokens: Sequence[int | str],
    goal: Formula,
    calculus: str,
    budget: int,
    spaces: Functor | None,
) -> Readings[Proof]:
    """The proofs of `goal` from `tokens`: indices of `words`, "(" and ")".

    With no `spaces`, the words are the premises of a bare sequent.
    """
    tables = [_index_lambek_entries(word) for word in words]
    search = Search([list(table) for table in tables], goal, calculus, budget)
    forest, root = search.forest, search.make_root(tokens, search.formula)
    spellings = [{type: entry.word for type, entry in table.items()} for table in tables]

    def build_proof(rank: int) -> Proof:
        premises, types, term = extract_solution(forest, root, rank, spellings)
        entries = [table[type] for table, type in zip(tables, types)]
        recipes = None if spaces is None else [entry.recipe for entry in entries]
        meanings = [entry.meaning for entry in entries]
        functor = spaces or expand_links
        return Proof(premises, normalize_term(term), calculus.upper(), functor, recipes, meanings)

    def parse_span(start: int, end: int) -> Formula | None:
        for atom in search.subformulas.formulas:
            if not atom.op and forest.count_solutions(search.make_root(range(start, end), atom)):
                return atom
        return None

    def explain_result() -> str:
        names = [word[0].word if spaces else f"{word[0].type}," for word in words if word]
        return explain_failure(tables, goal, names, parse_span)

    return Readings(forest.count_solutions(root), build_proof, explain_result)


def find_reductions(
    words: WordEntries, goal: Formula | Ty, budget: int, spaces: Functor
) -> Readings[Reduction]:
    """The pregroup reductions of `words` to `goal`."""
    tables = [_index_entries(word, lambda entry: _flatten_type(entry.type)) for word in words]
    word_types, flat_goal = [list(table) for table in tables], _flatten_type(goal)
    chart = Chart(word_types, flat_goal, budget)

    def build_reduction(rank: int) -> Reduction:
        type_indices, links = chart.extract_reduction(rank)
        types = [options[index] for options, index in zip(word_types, type_indices)]
        entries = [table[type] for table, type in zip(tables, types)]
        names, recipes = [entry.word for entry in entries], [entry.recipe for entry in entries]
        return Reduction(names, types, flat_goal, links, spaces, recipes)

    def parse_span(start: int, end: int) -> Formula | None:
        span = word_types[start:end]
        atoms = (atom for types in span for type in types for atom in count_atoms(type))
        for atom in dict.fromkeys(atoms):
            chart.forest.budget.consume(_CHART_STEPS_PER_WORD * len(span))
            if Chart(span, make_wire_type(atom), budget).count_reductions():
                return atom
        return None

    def explain_result() -> str:
        return explain_failure(tables, goal, [word[0].word for word in words if word], parse_span)

    return Readings(chart.count_reductions(), build_reduction, explain_result)


def _index_entries[T](entries: Sequence[Entry], get_type: Callable[[Entry], T]) -> dict[T, Entry]:
    """The first of the entries with each type."""
    table: dict[T, Entry] = {}
    for entry in entries:
        table.setdefault(get_type(entry), entry)
    return table


def _get_lambek_type(entry: Entry) -> Formula:
    if isinstance(entry.type, Ty):
        raise WireworkError(f"{entry.word} : {entry.type} is a pregroup type, not a Lambek formula")
    return normalize_marks(entry.type)


def _index_lambek_entries(entries: Sequence[Entry]) -> dict[Formula, Entry]:
    table = _index_entries(entries, _get_lambek_type)
    for type in list(table):
        # A marked hypothesis allows every proof that the plain one does, so both would repeat it.
        if type.plain is not type and keep_hypothesis_marks(type) is type:
            table.pop(type.plain, None)
    return table


def _flatten_type(type: Formula | Ty) -> Ty:
    return make_type(list_atom_wires(type))
