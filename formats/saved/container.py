"""The container of a saved file: a JSON document, alone or in a zip archive with its arrays.

The document is a header, which has the format's name, its version and a checksum, followed by the
content. This module does not interpret the content.
"""

import hashlib
import json
import math
import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any, BinaryIO, NoReturn

lazy import numpy as np
lazy from numpy.lib import format as npy

from wirework.support.errors import WireworkError, truncate_text
from wirework.support.files import FilePath, add_error_context, read_text, to_path, write_atomically

from .json_values import Json
from .nodes import LATEST_VERSION

MAX_DOCUMENT_BYTES = 1_000_000_000
_FORMAT_NAME = "wirework"
_DOCUMENT_MEMBER = "wirework.json"
_ARCHIVE_SUFFIXES = (".npz", ".ww")
# What indexing and unpacking raise on a JSON value of the wrong structure.
_MALFORMED_CONTENT_ERRORS = (
    LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError,
)  # fmt: skip

# Returns the table of arrays in the archive member with this name.
type LoadTable = Callable[[str], Any]
type DecodeContent[T] = Callable[[Json, LoadTable], T]


class ArrayStore:
    """The arrays to write to an archive. Those of one shape and dtype are the rows of one table."""

    def __init__(self) -> None:
        self.rows_of_member: dict[str, list[np.ndarray]] = {}
        self._table_indices: dict[tuple[tuple[int, ...], np.dtype], int] = {}

    def add_array(self, array: np.ndarray) -> tuple[int, int]:
        """Store `array`, and return the index of its table and of its row."""
        key = array.shape, array.dtype
        table_index = self._table_indices.setdefault(key, len(self._table_indices))
        rows = self.rows_of_member.setdefault(get_member_name(table_index), [])
        rows.append(array)
        return table_index, len(rows) - 1

    def get_table(self, member_name: str) -> list[np.ndarray]:
        return self.rows_of_member[member_name]


def get_member_name(table_index: int) -> str:
    return f"{table_index}.npy"


def is_archive(path: FilePath) -> bool:
    return to_path(path).suffix.lower() in _ARCHIVE_SUFFIXES


def compute_checksum(content: Json) -> str:
    """The SHA-256 of `content`, which is independent of whitespace and of the order of keys."""
    canonical_text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical_text.encode()).hexdigest()


def write_container(path: FilePath, content: Json, version: int, arrays: ArrayStore) -> None:
    header = {"format": _FORMAT_NAME, "version": version, "sha256": compute_checksum(content)}
    document = json.dumps(header | content, separators=(",", ":"), allow_nan=False).encode() + b"\n"
    if len(document) > MAX_DOCUMENT_BYTES:
        raise WireworkError(
            f"cannot save {path}: over {MAX_DOCUMENT_BYTES:,} bytes of JSON; use .npz for arrays"
        )
    with write_atomically(path) as file:
        if is_archive(path):
            _write_archive(file, document, arrays)
        else:
            file.write(document)


def _write_archive(file: BinaryIO, document: bytes, arrays: ArrayStore) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        # A `ZipInfo` has a fixed timestamp by default, so equal values give identical files.
        archive.writestr(zipfile.ZipInfo(_DOCUMENT_MEMBER), document)
        for member_name, rows in arrays.rows_of_member.items():
            _write_table(archive, member_name, rows)


def _write_table(archive: zipfile.ZipFile, member_name: str, rows: list[np.ndarray]) -> None:
    """Write `rows` as one `.npy` array, one at a time, as stacking them would copy them all."""
    shape = (len(rows), *rows[0].shape)
    header = {"descr": rows[0].dtype.str, "fortran_order": False, "shape": shape}
    with archive.open(zipfile.ZipInfo(member_name), "w", force_zip64=True) as member:
        npy.write_array_header_1_0(member, header)
        for row in rows:
            member.write(np.ascontiguousarray(row).reshape(-1).view(np.uint8).data)


def read_container[T](path: FilePath, decode_content: DecodeContent[T]) -> T:
    """The result of `decode_content` on a file's content, if the file's header is valid."""
    if not is_archive(path):
        document = read_text(path, MAX_DOCUMENT_BYTES)
        with add_error_context(path), _translate_read_errors():
            return _read_document(document, decode_content, _reject_table)
    with add_error_context(path), _translate_read_errors(), zipfile.ZipFile(path) as archive:
        load_table = cache(partial(_read_table, archive))
        return _read_document(_extract_document(archive), decode_content, load_table)


@contextmanager
def _translate_read_errors() -> Iterator[None]:
    """Raise each error that an invalid file can cause as a `WireworkError`."""
    try:
        yield
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}, column {error.colno}: {error.msg}"
        raise WireworkError(f"truncated, or not JSON: {cause}") from None
    except OSError as error:
        raise WireworkError(f"cannot read it: {error.strerror or error}") from None
    except (zipfile.BadZipFile, EOFError, NotImplementedError, RuntimeError) as error:
        raise WireworkError(f"truncated or damaged: {error}") from None
    except _MALFORMED_CONTENT_ERRORS as error:
        raise WireworkError(f"malformed: {type(error).__name__}: {truncate_text(error)}") from None


def _read_document[T](
    document: str | bytes, decode_content: DecodeContent[T], load_table: LoadTable
) -> T:
    content = json.loads(document)
    if not isinstance(content, dict) or content.pop("format", None) != _FORMAT_NAME:
        raise WireworkError("not a Wirework file")
    version, checksum = content.pop("version"), content.pop("sha256")
    if version not in range(1, LATEST_VERSION + 1):
        raise WireworkError(
            f"it has format version {version!r}, and this Wirework reads up to {LATEST_VERSION}; "
            "a newer file needs a newer Wirework"
        )
    if checksum == compute_checksum(content):
        return decode_content(content, load_table)
    # An error that names an ill-typed graph or an invalid step is more useful than the checksum's.
    with suppress(*_MALFORMED_CONTENT_ERRORS):
        decode_content(content, load_table)
    raise WireworkError("it was edited after it was saved: its checksum does not match")


def _extract_document(archive: zipfile.ZipFile) -> bytes:
    if _DOCUMENT_MEMBER not in archive.namelist():
        raise WireworkError(f"not a Wirework file: it has no {_DOCUMENT_MEMBER}")
    if archive.getinfo(_DOCUMENT_MEMBER).file_size > MAX_DOCUMENT_BYTES:
        raise WireworkError(f"its {_DOCUMENT_MEMBER} is over {MAX_DOCUMENT_BYTES:,} bytes")
    return archive.read(_DOCUMENT_MEMBER)


def _read_table(archive: zipfile.ZipFile, member_name: str) -> np.ndarray:
    """A member's array. The file's size bounds the allocation, whatever the headers declare."""
    info = archive.getinfo(member_name)
    if info.compress_type != zipfile.ZIP_STORED:
        raise WireworkError("it was repacked with compression; use the file that was saved")
    header_readers = {(1, 0): npy.read_array_header_1_0, (2, 0): npy.read_array_header_2_0}
    with archive.open(info) as member:
        shape, _, dtype = header_readers[npy.read_magic(member)](member)
        declared_size = member.tell() + math.prod(shape) * dtype.itemsize
        if dtype.kind not in "biufc" or declared_size != info.file_size:
            raise WireworkError(
                f"{member_name} is not an array of numbers of the size that its header declares"
            )
        if info.file_size > os.path.getsize(archive.filename or ""):
            raise EOFError(f"{member_name} is longer than the file")
        member.seek(0)
        return npy.read_array(member)


def _reject_table(member_name: str) -> NoReturn:
    raise WireworkError("its arrays are in the .npz file that it was extracted from")
