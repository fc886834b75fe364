"""Reading and writing files, with uniform errors and atomic writes."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO
lazy import shutil
lazy from tempfile import TemporaryFile

from .errors import WireworkError, require_instance

FilePath = str | os.PathLike[str]

MAX_LINE_LENGTH = 50_000_000

_NOT_TEXT = (
    "not UTF-8 text; save it as UTF-8, and unpack or convert it first if it is compressed or binary"
)


def to_path(value: Any) -> Path:
    require_instance(value, str | os.PathLike, "expected a path, as the last argument")
    return Path(value)


@contextmanager
def add_error_context(location: object) -> Iterator[None]:
    """Prefix `location` to the message of any `WireworkError` raised in the block."""
    try:
        yield
    except WireworkError as error:
        error.args = (f"{location}: {error}",)
        raise


def read_lines(path: FilePath, max_line_length: int = MAX_LINE_LENGTH) -> Iterator[tuple[int, str]]:
    """The numbered lines of a UTF-8 file, one at a time and without their terminators."""
    number = 0
    try:
        with open(to_path(path), encoding="utf-8-sig") as file:
            while line := file.readline(max_line_length + 1):
                number += 1
                if len(line) > max_line_length:
                    raise WireworkError(
                        f"{path}, line {number}: over {max_line_length:,} characters"
                    )
                if "\0" in line:
                    raise WireworkError(f"{path}, line {number}: {_NOT_TEXT}")
                yield number, line.rstrip("\n")
    except UnicodeDecodeError as error:
        number += len(error.object[: error.end].splitlines())  # the lines not yet returned
        raise WireworkError(f"{path}, line {number}: {_NOT_TEXT}") from None
    except OSError as error:
        raise WireworkError(f"cannot read {path}: {error.strerror}") from None


def read_text(path: FilePath, limit: int) -> str:
    """The whole of a UTF-8 file of at most `limit` bytes."""
    if to_path(path).is_file() and os.path.getsize(path) > limit:
        raise WireworkError(f"{path} is larger than the limit of {limit:,} bytes")
    return "\n".join(line for _, line in read_lines(path, limit))


def is_stream(path: FilePath) -> bool:
    """Whether `path` is a pipe, a device, or the file behind standard output or standard error."""
    with suppress(OSError):
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return not stat.S_ISDIR(status.st_mode)
        return any(os.path.samestat(status, os.fstat(descriptor)) for descriptor in (1, 2))
    return False


@contextmanager
def write_atomically(path: FilePath) -> Iterator[BinaryIO]:
    """A seekable file whose content reaches `path` only once it has been written completely."""
    write = _write_stream if is_stream(to_path(path)) else _write_file
    try:
        with write(Path(path)) as file:
            yield file
    except OSError as error:
        raise WireworkError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def _write_stream(path: Path) -> Iterator[BinaryIO]:
    with TemporaryFile() as buffer:
        yield buffer
        buffer.seek(0)
        with open(path, "ab") as stream:
            shutil.copyfileobj(buffer, stream)


@contextmanager
def _write_file(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    # A rename ignores the target's own permissions.
    if target.exists() and not os.access(target, os.W_OK):
        raise WireworkError(f"cannot write {path}: the file is read-only")
    temporary = target.parent / f".wirework-{os.urandom(8).hex()}.tmp"
    try:
        with open(temporary, "xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)
            yield file
        os.replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)
