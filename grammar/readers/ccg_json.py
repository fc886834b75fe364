"""depccg's JSON: one tree, or a sentence's number and its list of trees, best first."""

import json
import re
from typing import Any

from wirework.support.errors import WireworkError

from .ccg import FAILED_PARSE, Phrase, combine_phrases, make_leaf

SENTENCE_KEY = re.compile(r'\s*"\d{1,18}"\s*:\s*\[\s*')


def read_json_tree(text: str, line_number: int) -> Phrase:
    key, decoder = SENTENCE_KEY.match(text), json.JSONDecoder(object_hook=_read_node)
    if key and text.startswith("]", key.end()):
        raise WireworkError(FAILED_PARSE)
    try:
        tree = decoder.raw_decode(text, key.end())[0] if key else decoder.decode(text)
    except json.JSONDecodeError as error:
        location = f"line {line_number + error.lineno - 1}, column {error.colno}"
        raise WireworkError(f"{location}: bad JSON: {error.msg}") from None
    except RecursionError, ValueError:
        raise WireworkError("the JSON is nested too deep, or has too long a number") from None
    if not isinstance(tree, Phrase):
        raise WireworkError("the JSON object has no 'cat'")
    return tree


def _read_node(fields: dict[str, Any]) -> Phrase | dict[str, Any]:
    label, word, children = fields.get("cat"), fields.get("word"), fields.get("children")
    if label is None and children is None and word is None:
        return fields
    if type(label) is str and type(word) is str and word:
        return make_leaf(word, label)
    if (
        type(label) is str
        and type(children) is list
        and all(type(child) is Phrase for child in children)
    ):
        return combine_phrases(str(fields.get("type", "")), label, children)
    raise WireworkError("each node needs a 'cat', and a 'word' or 'children'")
