"""Text on its way between files, Python data and the engine."""

import errno
import json
import operator
import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import SupportsIndex

import numpy as np

from astroludo.errors import RecordError, SetupError
from astroludo.values import Value


@contextmanager
def reading(
    path: str | os.PathLike[str], limit: int, error: type[SetupError | RecordError]
) -> Iterator[str]:
    """Yields a file's text, and puts its name before any `error` that the block raises."""
    with Path(path).open("rb") as file:
        # A pipe tells no size, so it has to be read to find out.
        size = os.fstat(file.fileno()).st_size
        content = b"" if size > limit else file.read(size + 1)
        if len(content) > size:
            content += file.read(limit - size)
    if max(size, len(content)) > limit:
        raise error(f"{path}: the file is larger than the limit of {limit >> 20} MiB")
    try:
        yield content.decode("utf-8-sig")
    except UnicodeDecodeError as fault:
        raise error(f"{path}: byte {fault.start} is not UTF-8: save the file as UTF-8") from None
    except error as fault:
        raise error(f"{path}: {fault}") from None


def write(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replaces a file in one step, so that a failure leaves the old one whole."""
    content = content.encode() if isinstance(content, str) else content
    if Path(path).exists() and not Path(path).is_file():
        # A device or a pipe must be written to, not replaced.
        Path(path).write_bytes(content)
        return
    target = Path(path).resolve()
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        # Replacing a file asks only its folder's permission.
        raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))
    draft = target.with_name(f".astroludo-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as fault:
        raise OSError(fault.errno, fault.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def to_json(data: object) -> str:
    """Options, components or a position as the engine takes them."""
    try:
        return json.dumps(data, default=_convert, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as fault:
        raise SetupError(str(fault)) from None


def _convert(value: object) -> object:
    if isinstance(value, Value):
        return value.to_dict()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, SupportsIndex):
        return operator.index(value)
    if isinstance(value, os.PathLike):
        raise TypeError(f"{value} is a path: read it with the set's load() and pass the result")
    raise TypeError(f"a {type(value).__name__} is not a number, text, a list or a table")
