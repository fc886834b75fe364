"""CCG derivations as Lambek terms. The rule at each node is inferred from its categories.

Every word keeps its category, so crossed composition only crosses wires. The exceptions are
conjunctions and punctuation, which have no logical type: each gets the one that its use needs.
"""

from typing import NamedTuple

from wirework.diagrams.types import OVER, UNDER, Formula, make_compound, make_slash
from wirework.grammar.lexicon import recipes
from wirework.grammar.lexicon.syntax import normalize_text
from wirework.grammar.lexicon.tokens import check_word_count
from wirework.grammar.logic.recipe import Recipe
from wirework.grammar.logic.terms import Change, Term, Var, make_application, make_pair
from wirework.grammar.proof import Proof
from wirework.support.errors import WireworkError

from .categories import (
    CLAUSES,
    CONJ,
    NOUN_MODIFIERS,
    NP,
    PUNCTUATION,
    SEPARATORS,
    SPACES,
    N,
    is_word_type,
    list_clause_features,
    parse_category,
)
from .combinators import build_composition, build_substitution, build_type_raising
from .function_words import (
    Separator,
    select_comma_recipes,
    select_conjunction_recipe,
    select_recipe,
)

FAILED_PARSE = "the parser found no derivation for this sentence"

# The features of a clause that modifies a noun as a relative clause does. A passive is not one:
# "the man attacked" would get the meaning of "the man who attacked".
_RELATIVE_FEATURES = ("", "dcl", "ng", "adj")

type WordRecipes = list[tuple[Var, Recipe | None]]


class Phrase(NamedTuple):
    """A subtree of a derivation, with its category as the parser wrote it in `label`.

    `separators` has those of the list that the phrase is, or, if `is_conjunct`, that it ends.
    """

    term: Term
    words: WordRecipes
    label: str
    separators: tuple[Separator, ...] = ()
    is_conjunct: bool = False

    @property
    def feature(self) -> str:
        """The feature of the category's first `S`."""
        return next(iter(list_clause_features(self.label)), "")


def make_leaf(word: str, label: str) -> Phrase:
    premise = Var(parse_category(label), word if word.isascii() else normalize_text(word))
    return Phrase(premise, [(premise, select_recipe(premise.name, label))], label)


def combine_phrases(rule: str, label: str, children: list[Phrase]) -> Phrase:
    """The phrase of category `label` with these children. `rule` only resolves ambiguities."""
    result = parse_category(label)
    if len(children) == 1:
        (child,) = children
        term = _change_type(child, result)
        return Phrase(term, child.words, label, child.separators, child.is_conjunct)
    if len(children) != 2:
        raise WireworkError(f"a node has one child or two; {label} has {len(children)}")
    left, right = children
    check_word_count(len(left.words) + len(right.words))
    for apply_rule in _BINARY_RULES:
        if phrase := apply_rule(rule, label, left, right):
            return phrase
    raise WireworkError(
        f"no rule makes {result} from {left.term.type} and {right.term.type}, "
        f"at {left.words[-1][0].name!r} {right.words[0][0].name!r}"
    )


def _apply_composition(rule: str, label: str, left: Phrase, right: Phrase) -> Phrase | None:
    """Application or composition. If both directions fit, a rule named `b...` is backward."""
    for slash in (UNDER, OVER) if rule.startswith("b") else (OVER, UNDER):
        function, argument = (left.term, right.term) if slash == OVER else (right.term, left.term)
        if function.type.op != slash:
            continue
        if term := build_composition(function, argument, parse_category(label)):
            words = left.words + right.words
            if slash == OVER or not right.is_conjunct:
                return Phrase(term, words, label)
            separators = left.separators + right.separators
            commas = select_comma_recipes(separators)
            words = [(word, commas.get(word, recipe)) for word, recipe in words]
            return Phrase(term, words, label, separators)
    return None


def _merge_punctuation(rule: str, label: str, left: Phrase, right: Phrase) -> Phrase | None:
    """A run of punctuation. Its term is an unnamed placeholder until its use gives it a type."""
    if PUNCTUATION.issuperset([parse_category(label), left.term.type, right.term.type]):
        return Phrase(Var(parse_category(label)), left.words + right.words, label)
    return None


def _apply_coordination(rule: str, label: str, left: Phrase, right: Phrase) -> Phrase | None:
    r"""`conj, X => X\X`."""
    if not _is_coordination(rule, label, left, right):
        return None
    result = parse_category(label)
    coordinator_type = make_compound(result, OVER, result.left)
    marks, separator = _assign_types(left, coordinator_type, recipes.coordinate)
    term = make_application(marks.term, _change_type(right, result.left))
    separators = (separator, *right.separators)
    return Phrase(term, marks.words + right.words, label, separators, is_conjunct=True)


def _is_coordination(rule: str, label: str, left: Phrase, right: Phrase) -> bool:
    result = parse_category(label)
    if result.op != UNDER or result.left is not result.right or right.term.type is result:
        return False
    if left.term.type is CONJ:
        return True
    if left.term.type not in SEPARATORS or right.term.type is not result.left:
        return False
    if rule == "conj" or label.endswith("[conj]"):
        return True
    # A comma also turns a participle into an adverb, which has the same type without features.
    keeps_feature = right.feature in ("", *list_clause_features(label)[:1])
    return keeps_feature and rule not in ("lp", "ltc")


def _absorb_punctuation(rule: str, label: str, left: Phrase, right: Phrase) -> Phrase | None:
    """Punctuation on either side becomes a modifier of the other phrase."""
    result = parse_category(label)
    for punctuation, slash, other in (left, OVER, right), (right, UNDER, left):
        if punctuation.term.type in PUNCTUATION:
            modifier_type = make_slash(slash, result, result)
            marks, _ = _assign_types(punctuation, modifier_type, recipes.identity)
            words = marks.words + other.words if slash == OVER else other.words + marks.words
            term = make_application(marks.term, _change_type(other, result))
            return other._replace(term=term, words=words, label=label)
    return None


def _apply_substitution(rule: str, label: str, left: Phrase, right: Phrase) -> Phrase | None:
    for function, slash, argument in (left, OVER, right), (right, UNDER, left):
        if term := build_substitution(function.term, slash, argument.term, parse_category(label)):
            return Phrase(term, left.words + right.words, label)
    return None


def _apply_apposition(rule: str, label: str, left: Phrase, right: Phrase) -> Phrase | None:
    """`X, X => X`, as a box."""
    result = parse_category(label)
    if left.term.type is right.term.type is result and rule in ("", "appo", "other"):
        term = Change(result, make_pair(left.term, right.term))
        return Phrase(term, left.words + right.words, label)
    return None


# The first that fits is applied.
_BINARY_RULES = (
    _apply_composition,
    _merge_punctuation,
    _apply_coordination,
    _absorb_punctuation,
    _apply_substitution,
    _apply_apposition,
)


def _change_type(phrase: Phrase, result: Formula) -> Term:
    """The term of `phrase` at the type `result`, by a unary rule if it has another."""
    term, source = phrase.term, phrase.term.type
    if source is result:
        return term
    if source is N and result is NP:
        return Change(result, term, recipes.identity)
    if source in PUNCTUATION and isinstance(term, Var) and not term.name:
        raise WireworkError(f"no rule makes {result} from a run of punctuation")
    if source in CLAUSES and result in NOUN_MODIFIERS and phrase.feature in _RELATIVE_FEATURES:
        return Change(result, term, recipes.relative)
    return build_type_raising(term, result) or Change(result, term)


def _assign_types(marks: Phrase, type: Formula, head_recipe: Recipe) -> tuple[Phrase, Separator]:
    """A run of punctuation and conjunctions, whose head gets `type` while the others modify it.

    The head is the last conjunction, or else the last word, or else the last mark. A word other
    than "and" is a box.
    """
    tokens = [token for token, _ in marks.words]
    is_word = [is_word_type(token.type) for token in tokens]
    head = max(range(len(tokens)), key=lambda i: (tokens[i].type is CONJ, is_word[i], i))
    words: WordRecipes = []
    for index, token in enumerate(tokens):
        modifier_type = make_slash(OVER if index < head else UNDER, type, type)
        premise = Var(type if index == head else modifier_type, token.name)
        is_box = is_word[index] and not select_conjunction_recipe(token.name)
        recipe = head_recipe if index == head else recipes.identity
        words.append((premise, None if is_box else recipe))
    term: Term = words[head][0]
    for modifier, _ in words[:head][::-1] + words[head + 1 :]:
        term = make_application(modifier, term)
    separator = Separator(words[head][0], tokens[head].name if is_word[head] else None)
    return Phrase(term, words, marks.label), separator


def convert_to_proof(tree: Phrase) -> Proof:
    """The proof of a whole derivation."""
    match tree.term:
        case Var(name=""):
            raise WireworkError("the tree has only punctuation, or a word with no name")
        case Var(type, "FAILED") if type is NP:  # depccg's placeholder
            raise WireworkError(FAILED_PARSE)
    words, word_recipes = zip(*tree.words)
    return Proof(words, tree.term, "CCG", SPACES, word_recipes)
