"""Models as JSON values. An array's entries are written inline, or kept in a separate store."""

import re
import zlib
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
lazy import sympy

from wirework.diagrams.nodes import Box
from wirework.semantics import Model
from wirework.semantics.arrays.factored import Factored
from wirework.semantics.arrays.random_arrays import RandomArrays
from wirework.semantics.arrays.symbols import Symbols
from wirework.semantics.backends.libraries import get_kind, to_numpy, to_numpy_dtype
from wirework.support.errors import WireworkError, truncate_text
from wirework.support.files import add_error_context

from .container import LoadTable, get_member_name
from .diagrams import Decoder, Encoder
from .json_values import Json, get_entry, require_type

_EXACT_DTYPES = frozendict({"int": int, "Fraction": Fraction, "object": object})
_SYMPY_FUNCTIONS = frozenset([
    "Add", "Mul", "Pow", "Abs", "exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "asin",
    "acos", "atan", "conjugate", "re", "im", "sign",
])  # fmt: skip
_SYMPY_CONSTANTS = frozenset(["ImaginaryUnit", "Pi", "Exp1", "Infinity", "NegativeInfinity", "NaN"])
_MAX_FLOAT_PRECISION, _MAX_FLOAT_EXPONENT = 100_000, 10**6

# Stores an array, and returns the number of its table and its row there.
type StoreArray = Callable[[np.ndarray], tuple[int, int]]


def encode_model(encoder: Encoder, model: Model, store_array: StoreArray | None) -> Json:
    arrays = []
    for key, array in model.arrays.items():
        fields = {"name": key} if isinstance(key, str) else {"box": encoder.encode_node(key)}
        if isinstance(array, Factored):
            factors = [_encode_array(to_numpy(factor), store_array) for factor in array.factors]
            arrays.append(fields | {"factors": factors, "terms": array.terms})
        else:
            arrays.append(fields | _encode_array(to_numpy(array), store_array))
    value = {"dims": model.dims, "dtype": _encode_dtype(model), "memory": model.memory}
    return value | _encode_source(encoder, model.source) | {"arrays": arrays}


def decode_model(decoder: Decoder, value: Json, load_table: LoadTable) -> Model:
    arrays: dict[Box | str, np.ndarray | Factored] = {}
    for fields in value["arrays"]:
        is_named = "name" in fields
        key = (
            require_type(fields["name"], str)
            if is_named
            else get_entry(decoder.nodes, fields["box"])
        )
        with add_error_context(f"the array for {key}"):
            if "factors" in fields:
                factors = [_decode_array(factor, load_table) for factor in fields["factors"]]
                arrays[key] = Factored(factors, fields["terms"])
            else:
                arrays[key] = _decode_array(fields, load_table)
    source, dtype_name = _decode_source(decoder, value), value["dtype"]
    dtype = dtype_name and (_EXACT_DTYPES.get(dtype_name) or _decode_dtype(dtype_name))
    memory = require_type(value["memory"], int)
    return Model(value["dims"], arrays, dtype=dtype, memory=memory, source=source)


def _encode_source(encoder: Encoder, source: RandomArrays | Symbols | None) -> Json:
    match source:
        case Symbols():
            stems = [[encoder.encode_node(box), stem] for box, stem in source.stems.items()]
            return {"others": "symbols", "stems": stems}
        case RandomArrays(seed):
            return {"others": seed}
        case None:
            return {"others": None}


def _decode_source(decoder: Decoder, value: Json) -> RandomArrays | Symbols | None:
    match value["others"]:
        case "symbols":
            symbols, stems = Symbols(), value.get("stems", ())
            symbols.restore_stems(
                {get_entry(decoder.nodes, box): require_type(stem, str) for box, stem in stems}
            )
            return symbols
        case None:
            return None
        case seed:
            return RandomArrays(require_type(seed, int))


def _encode_dtype(model: Model) -> str | None:
    """The dtype with which numpy arrays give the values that `model` gives."""
    if model.dtype is int or model.dtype is Fraction:
        return str(model.dtype.__name__)
    number_type = model.number_type
    if model.dtype is None and number_type.backend.xp is np:
        return None
    name = to_numpy_dtype(number_type.backend.dtype).name
    has_narrow_floats = any(
        get_kind(array.dtype) == "f" and array.dtype.itemsize < 8 for array in number_type.samples
    )
    is_default = model.dtype is None and name == "float64" and not has_narrow_floats
    return None if is_default else name


def _decode_dtype(name: Json) -> np.dtype:
    if not re.fullmatch(r"bool|object|(u?int|float|complex)\d+", name):
        raise ValueError(f"{name!r} is not a dtype")
    return np.dtype(str(name))


def _encode_array(array: np.ndarray, store_array: StoreArray | None) -> Json:
    if store_array and array.dtype != object:
        return {"stored": store_array(array), "crc32": _compute_checksum(array)}
    if (array.dtype.kind == "f" and array.itemsize > 8) or array.itemsize > 16:
        raise WireworkError(f"JSON cannot hold {array.dtype}; save the model as .npz")
    entries = array.ravel().tolist()
    if array.dtype.kind in "cO" or not np.isfinite(array).all():
        entries = list(map(_encode_entry, entries))
    return {"dtype": array.dtype.name, "shape": list(array.shape), "entries": entries}


def _decode_array(fields: Json, load_table: LoadTable) -> np.ndarray:
    if "stored" in fields:
        table, row = fields["stored"]
        name = get_member_name(require_type(table, int))
        array = np.asarray(get_entry(load_table(name), row))
        if "crc32" in fields and fields["crc32"] != _compute_checksum(array):
            raise WireworkError(f"it was replaced in {name} after the file was saved")
        return array
    entries = [x if type(x) in (int, float, bool) else _decode_entry(x) for x in fields["entries"]]
    return np.array(entries, _decode_dtype(fields["dtype"])).reshape(fields["shape"])


def _compute_checksum(array: np.ndarray) -> int:
    header = zlib.crc32(f"{array.dtype.str}{array.shape}".encode())
    return zlib.crc32(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data, header)


def _encode_entry(entry: object) -> Json:
    match entry.item() if isinstance(entry, np.generic) else entry:
        case int(value):
            return value if abs(value) < 2**53 else ["int", hex(value)]
        case float(value):
            return value if np.isfinite(value) else ["float", repr(value)]
        case complex(real=real, imag=imaginary):
            return ["complex", _encode_entry(real), _encode_entry(imaginary)]
        case Fraction(numerator=numerator, denominator=denominator):
            return ["fraction", _encode_entry(numerator), _encode_entry(denominator)]
        case expression:
            return _encode_expression(expression)


def _decode_entry(value: Json) -> Any:
    if type(value) in (int, float, bool):
        return value
    tag, *arguments = value
    match tag:
        case "int":
            return int(arguments[0], 16)
        case "float":
            return float(arguments[0])
        case "complex":
            return complex(*map(_decode_entry, arguments))
        case "fraction":
            return Fraction(*map(_decode_entry, arguments))
        case _:
            return _decode_expression(tag, arguments)


def _encode_expression(expression: Any) -> Json:
    """A sympy expression as the name of its class, and then its arguments."""
    tag = type(expression).__name__
    if getattr(expression, "is_Rational", False):
        return ["Rational", _encode_entry(int(expression.p)), _encode_entry(int(expression.q))]
    if tag == "Float":
        is_negative, mantissa, exponent, _ = expression._mpf_
        signed_mantissa = int(-mantissa if is_negative else mantissa)
        return [tag, _encode_entry(signed_mantissa), int(exponent), expression._prec]
    if tag == "Symbol":
        return [tag, expression.name, dict(sorted(expression.assumptions0.items()))]
    if tag in _SYMPY_FUNCTIONS or tag in _SYMPY_CONSTANTS:
        return [tag, *map(_encode_entry, expression.args)]
    raise WireworkError(
        f"cannot save the entry {truncate_text(expression)}: {tag} is not in the file format"
    )


def _decode_expression(tag: Json, arguments: list[Json]) -> Any:
    if tag == "Symbol":
        assumptions = {name: require_type(holds, bool) for name, holds in arguments[1].items()}
        return sympy.Symbol(require_type(arguments[0], str), **assumptions)
    parts = list(map(_decode_entry, arguments))
    if tag == "Rational":
        return sympy.Rational(*(require_type(part, int) for part in parts))
    if tag == "Float":
        mantissa, exponent, precision = (require_type(part, int) for part in parts)
        if 0 < precision < _MAX_FLOAT_PRECISION and abs(exponent) < _MAX_FLOAT_EXPONENT:
            value = sympy.Integer(mantissa) * sympy.Integer(2) ** exponent
            return sympy.Float(value, precision=precision)
    if tag in _SYMPY_CONSTANTS:
        return getattr(sympy.S, tag)
    if tag not in _SYMPY_FUNCTIONS or not all(isinstance(part, sympy.Expr) for part in parts):
        raise ValueError(f"{truncate_text(tag)} is not a kind of entry")
    # A saved expression is already evaluated, and evaluating a crafted power may not terminate.
    return getattr(sympy, tag)(*parts, evaluate=False)
