"""Reading CCG parsers' output: JSON, AUTO, Prolog terms and supertagged text."""

import warnings
from collections.abc import Callable, Iterator

from wirework.grammar.lexicon.entries import Lexicon, to_lexicon
from wirework.grammar.lexicon.polymorphism import is_instance
from wirework.grammar.lexicon.recipes import Synonym
from wirework.grammar.proof import Proof
from wirework.support.errors import WireworkError, truncate_text
from wirework.support.files import FilePath

from .ccg import FAILED_PARSE, Phrase, convert_to_proof
from .ccg_auto import read_auto_tree
from .ccg_json import SENTENCE_KEY, read_json_tree
from .ccg_prolog import read_prolog_tree
from .records import TAGGED_TOKEN, Record, read_records
lazy from .tagged import parse_tagged

MAX_TREE_LENGTH = 1_000_000


class Treebank(list[Proof]):
    """The proofs of a file. `errors` has one for each tree that could not be read."""

    errors: list[WireworkError]


def read_ccg(path: FilePath, lexicon: Lexicon | FilePath | None = None) -> Treebank:
    """A proof for each sentence of a parser's output, each with the `line` that it is on.

    An invalid tree is omitted, with a warning that names its line.
    """
    treebank = Treebank()
    treebank.errors = []
    for result in stream_ccg(path, lexicon):
        if isinstance(result, Proof):
            treebank.append(result)
        else:
            treebank.errors.append(result)
    if not treebank:
        raise next(iter(treebank.errors), WireworkError(f"{path} has no CCG derivation in it"))
    for error in treebank.errors:
        warnings.warn(f"left out: {error}", stacklevel=2)
    return treebank


def stream_ccg(
    path: FilePath, lexicon: Lexicon | FilePath | None = None
) -> Iterator[Proof | WireworkError]:
    """Each sentence's proof, or the error that it gave, in bounded memory."""
    lexicon = None if lexicon is None else to_lexicon(lexicon)
    previous: tuple[Record, Proof] | None = None
    for record in read_records(path):
        try:
            proof = _read_proof(record)
        except WireworkError as error:
            location = "" if str(error).startswith("line ") else f"line {record.line}: "
            yield type(error)(f"{path}, {location}{error}")
            continue
        if not (previous and _is_alternative(record, proof, *previous)):
            previous = record, proof
            proof = _apply_lexicon(proof, lexicon) if lexicon else proof
            proof.line = record.line
            yield proof


def _read_proof(record: Record) -> Proof:
    if record.text.startswith(("ID=", "w(")) and not TAGGED_TOKEN.match(record.text):
        raise WireworkError(FAILED_PARSE)  # a header or words, with no tree
    reader = select_reader(record.text)
    if reader is None:
        raise WireworkError(f"not a CCG derivation: {truncate_text(record.text, 40)!r}")
    if len(record.text) > MAX_TREE_LENGTH:
        raise WireworkError(f"a tree may have {MAX_TREE_LENGTH:,} characters")
    result = reader(record.text, record.line)
    return result if isinstance(result, Proof) else convert_to_proof(result)


def _is_alternative(record: Record, proof: Proof, best_record: Record, best: Proof) -> bool:
    """Whether a tree is a later one in the n-best list of the same sentence."""
    is_same_sentence = record.sentence_id == best_record.sentence_id and proof.words == best.words
    return bool(record.sentence_id) and is_same_sentence and record.text != best_record.text


def _apply_lexicon(proof: Proof, lexicon: Lexicon) -> Proof:
    """The proof with the lexicon's spaces, and its recipes and terms where word and type agree."""
    recipes, meanings = list(proof.recipes or ()), list(proof.meanings or [None] * len(proof.words))
    for index, word in enumerate(proof.premises):
        # A comma that stands for a conjunction takes that conjunction's entry.
        name = recipe.word if isinstance(recipe := recipes[index], Synonym) else word.name
        for entry in lexicon[name] if name in lexicon else ():
            if is_instance(word.type, entry.type):
                recipes[index], meanings[index] = entry.recipe, entry.meaning
    spaces = lexicon.functor if lexicon.spaces else proof.spaces
    return Proof(proof.premises, proof.term, proof.calculus, spaces, recipes, meanings)


def select_reader(text: str) -> Callable[[str, int], Phrase | Proof] | None:
    """The reader for the format that a record starts in, if it is one of them."""
    if text.startswith("(<"):
        return read_auto_tree
    if text.startswith("ccg("):
        return read_prolog_tree
    if TAGGED_TOKEN.match(text) and not text.startswith('{"'):
        return lambda text, _: parse_tagged(text)[0]
    return read_json_tree if text.startswith("{") or SENTENCE_KEY.match(text) else None
