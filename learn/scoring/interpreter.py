"""The vectors of the words, sentences and relative clauses in a file of judgements."""

from functools import cache, reduce

import numpy as np

from wirework.diagrams.functor import Functor
from wirework.diagrams.nodes import Word
from wirework.grammar import Lexicon, Proof, parse
from wirework.grammar.logic.terms import Term
from wirework.learn.arrays import to_floats
from wirework.learn.composition import COMPOSITIONS, Combine, fold_term
from wirework.learn.readers.judgements import Phrase, Property
from wirework.learn.space import N, S, Space
from wirework.learn.words import fold_word, get_original_spelling, tag_verb
from wirework.semantics import Model
from wirework.support.errors import WireworkError, truncate_text

# The compositions that contract a verb's tensor: three recipes for matrices, and one for cubes.
_CONTRACTIONS = "relational", "copy-subject", "copy-object", "tensor"


class Interpreter:
    """Composes phrases in a model or a space, and records the `unknown_words` in order."""

    def __init__(self, meanings: Model | Space, composition: str | Combine | None) -> None:
        self.unknown_words: dict[str, None] = {}
        self._space = meanings if isinstance(meanings, Space) else Space.from_model(meanings)
        self._word_by_folded = {fold_word(word): word for word in reversed(self._space.words)}
        self.composition = composition or _select_default_composition(meanings)
        # The source of verb tensors, or None if verbs are vectors.
        self._model = None
        if self.composition in _CONTRACTIONS:
            if not isinstance(meanings, Model):
                raise WireworkError(
                    f"{self.composition} needs a model with verb tensors, not a space"
                )
            self._model = meanings
        elif isinstance(self.composition, str) and self.composition not in COMPOSITIONS:
            names = ", ".join([*COMPOSITIONS, *_CONTRACTIONS])
            raise WireworkError(f"a composition is one of {names}; got {composition!r}")

    def evaluate_phrase(self, words: Phrase) -> np.ndarray | None:
        """The vector of a word, a triple or a sentence, or None if a word is unknown."""
        if len(words) == 3:
            word_by_role = dict(zip(("subject", "verb", "object"), words))
            return self._evaluate_template("subject verb object", word_by_role)
        if len(words) > 1 and (self._model is not None or self.composition == "roles"):
            raise WireworkError(
                f"composing by {self.composition} needs a subject, a verb and an object; got "
                f"{truncate_text(' '.join(words))!r}. Compose whole sentences by add or multiply"
            )
        names = [self._find_name(word, is_verb=False) for word in words]
        if None in names:
            return None
        vectors = (self._space[name] for name in filter(None, names))
        return reduce(lambda left, right: self._combine_vectors(left, right, False), vectors)

    def evaluate_clause(self, item: Property) -> np.ndarray | None:
        """The vector of a property's relative clause, or None if a word is unknown."""
        template = "head that verb object" if item.is_subject else "head that object verb"
        word_by_role = {"head": item.head, "verb": item.verb, "object": item.other}
        return self._evaluate_template(template, word_by_role)

    def _evaluate_template(self, template: str, word_by_role: dict[str, str]) -> np.ndarray | None:
        names = {
            role: name
            for role, word in word_by_role.items()
            if (name := self._find_name(word, is_verb=role == "verb")) is not None
        }
        if len(names) < len(word_by_role):
            return None
        if self._model is None:
            proof = _parse_template(template, "tensor")
            vectors: dict[Term, np.ndarray] = {
                word: self._space[names[word.name]] for word in proof.premises if word.name in names
            }
            return to_floats(fold_term(proof.term, vectors, self._combine_vectors))
        rename = Functor(None, lambda box: Word(names[box.name], box.cod))
        return to_floats(self._model(rename(_parse_template(template, self.composition).diagram)))

    def _combine_vectors(self, left: np.ndarray, right: np.ndarray, forward: bool) -> np.ndarray:
        composition = self.composition
        combine = COMPOSITIONS[composition] if isinstance(composition, str) else composition
        return combine(left, right, forward)

    def _find_name(self, word: str, is_verb: bool) -> str | None:
        """The name of a word's vector or verb tensor. A word with none is recorded as unknown."""
        if is_verb and self._model is not None:
            name = self._find_tensor_name(self._model, word)
        else:
            name = self._find_vector_name(word, is_verb)
        if name is None:
            self.unknown_words[str(word)] = None
        return name

    def _find_tensor_name(self, model: Model, verb: str) -> str | None:
        verb_type = N.r @ S @ N.l if self.composition == "tensor" else N @ N
        spellings = get_original_spelling(verb), fold_word(verb)
        return next((name for name in spellings if model.has_array(Word(name, verb_type))), None)

    def _find_vector_name(self, word: str, is_verb: bool) -> str | None:
        """The space's name for `word`: as it was spelt, or else in lower case, or in any case."""

        def list_names(spelling: str) -> list[str]:
            return [tag_verb(spelling), spelling] if is_verb else [spelling, tag_verb(spelling)]

        folded_names = list_names(fold_word(word))
        candidates = [
            *list_names(get_original_spelling(word)),
            *folded_names,
            *map(self._word_by_folded.get, folded_names),
        ]
        return next((name for name in candidates if name is not None and name in self._space), None)


def _select_default_composition(meanings: Model | Space) -> str:
    """The composition that uses the verb tensors of the highest order in `meanings`."""
    arrays = meanings.arrays if isinstance(meanings, Model) else {}
    # A box with inputs, such as a dependency's matrix, is not a verb.
    orders = {len(array.shape) for key, array in arrays.items() if not getattr(key, "ins", ())}
    return "tensor" if 3 in orders else "relational" if 2 in orders else "add"


@cache
def _parse_template(template: str, contraction: str) -> Proof:
    """The parse of a phrase whose words are named for their roles."""
    lexicon = Lexicon(
        r"""
        subject, object : np
        head : n
        that : (n\n)/(np\s) | (n\n)/(s/np) = relative
        """,
        {"n": N, "np": N, "s": {"tensor": S, "relational": N @ N}.get(contraction, N)},
    )
    lexicon.add("verb", r"(np\s)/np", None if contraction == "tensor" else contraction)
    proof: Proof = parse(template, lexicon)[0]
    return proof
