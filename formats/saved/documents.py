"""`save` and `load`: the dispatch from each kind of value to its codec."""

from typing import Any

from wirework.diagrams.diagram import Diagram
from wirework.grammar.readings import Reading
from wirework.rewrite import Derivation, Rule
from wirework.support.errors import WireworkError, truncate_text
from wirework.support.files import FilePath, add_error_context, is_stream, to_path
from wirework.support.garbage_collection import pause_gc
lazy from wirework.semantics import Model

from .container import ArrayStore, LoadTable, is_archive, read_container, write_container
from .derivations import decode_derivation, encode_derivation
from .diagrams import Decoder, Encoder
from .json_values import Json
from .proofs import decode_reading, encode_reading
lazy from .models import StoreArray, decode_model, encode_model


@pause_gc
def save(thing: object, path: FilePath) -> None:
    """Save a diagram, rule, proof, derivation or model, or a list of them.

    `.json` is one text file. `.npz` or `.ww` is a zip archive that stores arrays in binary.
    """
    if not (is_archive(path) or to_path(path).suffix.lower() == ".json" or is_stream(path)):
        raise WireworkError(
            f"cannot save {path}: use .json, or .npz for arrays; `draw` makes figures"
        )
    encoder, arrays = Encoder(), ArrayStore()
    try:
        content = _encode_content(encoder, thing, arrays.add_array if is_archive(path) else None)
        # Decoding applies every limit and check of `load`, so whatever is saved loads.
        with add_error_context(f"cannot save {path}, as it would not load"):
            _decode_content(content, arrays.get_table)
    except (RecursionError, ValueError) as error:
        raise WireworkError(f"cannot save {path}: {truncate_text(error)}") from None
    write_container(path, content, encoder.version, arrays)


@pause_gc
def load(path: FilePath) -> Any:
    """The value that `save` wrote. Graphs and terms are type-checked, and derivations replayed."""
    return read_container(path, _decode_content)


def _encode_content(encoder: Encoder, value: object, store_array: StoreArray | None) -> Json:
    """The `kind` and `value` of a document, and the tables of formulas and nodes that they use."""
    if isinstance(value, list | tuple):
        entries = [_encode_entry(encoder, element, store_array) for element in value]
        return {"kind": "list", "value": entries} | encoder.tables
    return _encode_entry(encoder, value, store_array) | encoder.tables


def _decode_content(content: Json, load_table: LoadTable) -> object:
    return _decode_entry(Decoder(content), content, load_table)


def _encode_entry(encoder: Encoder, value: object, store_array: StoreArray | None) -> Json:
    match value:
        case Diagram():
            return {"kind": "diagram", "value": encoder.encode_diagram(value)}
        case Rule():
            return {"kind": "rule", "value": encoder.encode_rule(value)}
        case Derivation():
            return {"kind": "derivation", "value": encode_derivation(encoder, value)}
        case Reading():
            return {"kind": "proof", "value": encode_reading(encoder, value)}
        # This case is last because it imports `semantics` and numpy.
        case Model():
            return {"kind": "model", "value": encode_model(encoder, value, store_array)}
        case _:
            raise WireworkError(
                "save takes a diagram, a rule, a proof, a derivation, a model or a list of them, "
                f"and then a path; got {truncate_text(repr(value))}"
            )


def _decode_entry(decoder: Decoder, entry: Json, load_table: LoadTable) -> object:
    kind, value = entry["kind"], entry["value"]
    match kind:
        case "list":
            return [_decode_entry(decoder, element, load_table) for element in value]
        case "diagram":
            return decoder.decode_diagram(value)
        case "rule":
            return decoder.decode_rule(value)
        case "derivation":
            return decode_derivation(decoder, value)
        case "proof":
            return decode_reading(decoder, value)
        case "model":
            return decode_model(decoder, value, load_table)
        case _:
            raise ValueError(f"{kind!r} is not a kind of saved value")
