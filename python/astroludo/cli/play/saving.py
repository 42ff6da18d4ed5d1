"""Saving a game without ever replacing someone else's file."""

import errno
import itertools
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from astroludo import Record


class SaveFile:
    """Where a game is saved. It replaces only a file that still holds what this game put there."""

    def __init__(self, path: Path | None, resumed: Path | None = None) -> None:
        self._ours: dict[str, bytes] = {}
        if resumed is not None and resumed.is_file():
            self._remember(resumed)
        if path is not None and not self._is_ours(path):
            # Fail now rather than at the end of the game.
            _claim(path)
            path.unlink()
        self._path = path or resumed

    def save(self, record: Record, path: Path | None = None) -> Path:
        """Saves to `path`, or to the last file used, or to a new one."""
        path = path or self._path
        if path is None:
            return self._save_anew(record, Path())
        if not self._is_ours(path):
            _claim(path)
        record.save(path)
        self._remember(path)
        self._path = path
        return path

    def rescue(self, record: Record) -> Path:
        """Saves wherever it can."""
        with suppress(OSError):
            return self.save(record)
        with suppress(OSError):
            return self._save_anew(record, Path())
        return self._save_anew(record, Path(tempfile.mkdtemp(prefix="astroludo-")))

    def _save_anew(self, record: Record, folder: Path) -> Path:
        numbers = itertools.count(1)
        while True:
            with suppress(FileExistsError):
                return self.save(record, folder / f"{record.game.name}-{next(numbers)}.json")

    def _remember(self, path: Path) -> None:
        self._ours[os.path.realpath(path)] = path.read_bytes()

    def _is_ours(self, path: Path) -> bool:
        content = self._ours.get(os.path.realpath(path))
        return content is not None and path.is_file() and path.read_bytes() == content


def _claim(path: Path) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        advice = "that file exists, and is not this game's: choose another name"
        raise FileExistsError(errno.EEXIST, advice, os.fspath(path)) from None
