"""The file of finished games, from which a match or a tournament resumes."""

import itertools
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from astroludo import _native
from astroludo.errors import SetupError
from astroludo.match.games import Forfeit, Terms, TournamentGame
from astroludo.match.seating import Fixture
from astroludo.match.settings import describe
from astroludo.record import Record

FORMAT = 1
_OPENING = b'{"journal": '
_GAME_KEYS = {"number", "bots", "scores", "winning_seats", "is_truncated", "forfeit", "steps"}
_Line = dict[str, Any]


def header_of(kind: str, terms: Terms, names: Sequence[str], bots: Iterable[object]) -> _Line:
    """The first line: all that decides the games. Their number does not, so a run can grow."""
    record = json.loads(Record(terms.game).to_json())
    return {
        "journal": kind,
        "format": FORMAT,
        **{key: record[key] for key in ("game", "rules", "options")},
        "seed": terms.seed,
        "names": list(names),
        "bots": list(map(describe, bots)),
        "paired": terms.paired,
        "move_seconds": terms.move_seconds,
    }


def seed_of(path: str | os.PathLike[str]) -> int | None:
    """The seed of the run that a journal holds, if there is one."""
    if not Path(path).is_file():
        return None
    with Path(path).open("rb") as file:
        _, header = next(Journal(file, path).lines(), (0, {}))
    return seed if type(seed := header.get("seed")) is int else None


@contextmanager
def open_journal(path: str | os.PathLike[str]) -> Iterator["Journal"]:
    """Opens a journal, or makes it and its folder."""
    if Path(path).exists() and not Path(path).is_file():
        raise SetupError(f"{path}: a journal must be a plain file")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with Path(path).open("a+b") as file:
        yield Journal(file, path)


class Journal:
    """JSON Lines: a header, and then the games in the order in which they finished."""

    def __init__(self, file: IO[bytes], path: str | os.PathLike[str]) -> None:
        self._file, self._path = file, path
        self._torn_bytes = 0
        self._needs_newline = False

    def resume(
        self, header: _Line, terms: Terms, fixtures: Iterable[Fixture]
    ) -> dict[int, TournamentGame]:
        """Those of `fixtures` that were played, by number. A refused file is left as it is."""
        lines = self.lines()
        if (first := next(lines, None)) is not None:
            self._check_header(first[1], header)
        found: dict[int, tuple[int, _Line]] = {}
        for place, line in lines:
            if type(number := line.get("number")) is not int or not 0 <= number < 2**62:
                raise self._damaged(place, "it has no game's number")
            found.setdefault(number, (place, line))
        played = {
            fixture.number: self._read_game(*found[fixture.number], fixture, terms)
            for fixture in itertools.islice(fixtures, max(found, default=-1) + 1)
            if fixture.number in found
        }
        if self._torn_bytes:
            self._file.truncate(self._file.tell() - self._torn_bytes)
        if first is None:
            self._append(header)
        return played

    def add(self, played: TournamentGame) -> None:
        """Returns once the game is on the disk."""
        line: _Line = {
            "number": played.number,
            "bots": played.bots,
            "scores": played.scores,
            "winning_seats": played.winning_seats,
            "is_truncated": played.is_truncated,
        }
        if played.forfeit is not None:
            line["forfeit"] = {"seat": played.forfeit.seat, "reason": played.forfeit.reason}
        if played.record is not None:
            line["steps"] = played.record.steps
        self._append(line)

    def lines(self) -> Iterator[tuple[int, _Line]]:
        """Each line that says something, with its number. One that a crash cut short does not."""
        self._file.seek(0)
        has_header, limit = False, _native.MAX_RECORD_BYTES
        for place, text in enumerate(iter(lambda: self._file.readline(limit), b""), 1):
            if len(text) == limit:
                raise SetupError(f"{self._path}: line {place} is over {limit >> 20} MiB long")
            if b"\r" in text.strip():
                raise SetupError(f"{self._path} is no journal: its lines must end in LF or CRLF")
            is_whole = text.endswith(b"\n")
            try:
                decoded = text.decode("utf-8-sig").strip()
                line = json.loads(decoded, object_pairs_hook=_without_repeats) if decoded else {}
                if not isinstance(line, dict):
                    raise ValueError("it is no JSON object")
            except (ValueError, RecursionError) as fault:
                if not is_whole and (has_header or _OPENING.startswith(text[: len(_OPENING)])):
                    self._torn_bytes = len(text)
                    return
                if has_header:
                    raise self._damaged(place, str(fault)) from None
                raise SetupError(
                    f"{self._path} is no journal: line {place} is not JSON in UTF-8"
                ) from None
            self._needs_newline = not is_whole
            if decoded:
                has_header = True
                yield place, line

    def _append(self, line: _Line) -> None:
        self._file.write(b"\n" * self._needs_newline + json.dumps(line).encode() + b"\n")
        self._needs_newline = False
        self._file.flush()
        os.fsync(self._file.fileno())

    def _check_header(self, found: _Line, wanted: _Line) -> None:
        if "journal" not in found or type(found.get("format")) is not int:
            raise SetupError(f"{self._path} is no journal: its header lacks 'journal' or 'format'")
        if found["format"] > FORMAT:
            raise SetupError(f"{self._path} has format {found['format']}: upgrade astroludo")
        if differences := _differences(found, wanted):
            raise SetupError(
                f"{self._path} is the journal of another match: {'; '.join(differences)}"
            )

    def _read_game(self, place: int, line: _Line, fixture: Fixture, terms: Terms) -> TournamentGame:
        seats = range(len(fixture.bots))
        scores, winners = line.get("scores"), line.get("winning_seats", "")
        steps = line.get("steps", [])
        forfeit = None
        match line.get("forfeit"):
            case {"seat": int(seat), "reason": str(reason), **rest} if seat in seats and not rest:
                forfeit = Forfeit(fixture.bots[seat], seat, reason)
        checks = {
            **dict.fromkeys(line.keys() - _GAME_KEYS, False),
            "bots": line.get("bots") == list(fixture.bots),
            "scores": _is_list(scores, int) and len(line["scores"]) == len(seats),
            "winning_seats": _is_list(winners, int) and winners == sorted({*seats} & {*winners}),
            "is_truncated": type(line.get("is_truncated")) is bool,
            "forfeit": forfeit is not None or line.get("forfeit") is None,
            "steps": _is_list(steps, str),
        }
        for key, is_right in checks.items():
            if not is_right:
                raise self._damaged(place, f"{key!r} does not fit this game")
        if forfeit is not None and terms.on_error == "raise":
            raise SetupError(f"{self._path}: line {place} is a forfeit, which on_error forbids")
        if terms.with_records and "steps" not in line:
            raise SetupError(f"{self._path}: line {place} is of a run that kept no records")
        return TournamentGame(
            fixture.number,
            fixture.deal,
            fixture.bots,
            tuple(line["scores"]),
            tuple(winners),
            line["is_truncated"],
            forfeit,
            Record(terms.game, steps) if terms.with_records else None,
        )

    def _damaged(self, place: int, cause: str) -> SetupError:
        return SetupError(
            f"{self._path}: line {place} is damaged ({cause}): delete it to play its game again"
        )


def _is_list(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)


def _without_repeats(pairs: list[tuple[str, Any]]) -> _Line:
    line: _Line = {}
    for key, value in pairs:
        if key in line:
            raise ValueError(f"{key!r} is repeated")
        line[key] = value
    return line


def _differences(found: _Line, wanted: _Line) -> list[str]:
    differences = []
    for key in wanted | found:
        there, here = found.get(key, "missing"), wanted.get(key, "unknown")
        if isinstance(there, dict) and isinstance(here, dict):
            differences += _differences(there, here)
        elif there != here:
            differences.append(f"{key!r} is {there!r:.500} there, but {here!r:.500} here")
            if key == "game":
                break
    return differences
