"""The folder of saved games. A request picks one by its name here, and never gives a path."""

import itertools
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from astroludo.errors import RecordError
from astroludo.session import Session
from astroludo.session.file import MissingBotError
from astroludo.web.catalog import title
from astroludo.web.live import LiveGame
from astroludo.web.refusal import Refusal
from astroludo.web.roster import Roster

_NAME = re.compile(r"[a-z][a-z0-9_]{0,63}-[0-9]{1,9}")
_SUFFIX = ".session.json"


class Store:
    """Keeps each game in a file of its own, and reads it again if something else has written it."""

    def __init__(self, folder: Path, roster: Roster) -> None:
        self._folder, self._roster = folder, roster
        self._games: dict[str, LiveGame] = {}
        self._stamps: dict[str, tuple[int, int] | None] = {}

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}{_SUFFIX}"

    def _stamp(self, name: str) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self._path(name).stat()
            return status.st_mtime_ns, status.st_ino
        return None

    def add(self, session: Session) -> str:
        """Saves a new game, and returns its name."""
        names = (f"{session.game.name}-{number}" for number in itertools.count(1))
        name = next(it for it in names if it not in self._games and self._stamp(it) is None)
        self._games[name] = game = LiveGame(session, partial(self._save, name))
        game.commit(session)
        return name

    def _save(self, name: str, session: Session) -> str | None:
        try:
            session.save(self._path(name))
        except (OSError, RecordError) as fault:
            cause = fault.strerror if isinstance(fault, OSError) else fault
            return f"This game cannot be saved in {self._folder}: {cause}."
        self._stamps[name] = self._stamp(name)
        return None

    def get(self, name: str) -> LiveGame:
        """The game that is called so."""
        stamp = self._stamp(name) if _NAME.fullmatch(name) else None
        if stamp is not None and stamp != self._stamps.get(name):
            self._games[name] = LiveGame(self._load(name), partial(self._save, name))
            self._stamps[name] = stamp
        if name not in self._games:
            raise Refusal("there is no such game", 404)
        return self._games[name]

    def _load(self, name: str) -> Session:
        try:
            return for_the_page(Session.load(self._path(name), bots=self._roster))
        except (OSError, RecordError) as fault:
            if isinstance(missing := fault.__context__, MissingBotError):
                raise Refusal(f"start the server with --bot {missing.label} to play on") from None
            # The cause may name a hidden card.
            logging.getLogger("astroludo").warning("%s", ascii(str(fault))[1:-1])
            raise Refusal("its file cannot be read: the terminal says why") from None

    def delete(self, name: str) -> None:
        """Removes a game and its file, even one that cannot be read."""
        if name not in self._names():
            raise Refusal("there is no such game", 404)
        try:
            self._path(name).unlink(missing_ok=True)
        except OSError as fault:
            raise Refusal(f"its file cannot be deleted: {fault.strerror}") from None
        if game := self._games.pop(name, None):
            game.close()
        self._stamps.pop(name, None)

    def _names(self) -> set[str]:
        found = (path.name.removesuffix(_SUFFIX) for path in self._folder.glob(f"*{_SUFFIX}"))
        return {*self._games, *filter(_NAME.fullmatch, found)}

    def listing(self) -> Iterator[dict[str, Any]]:
        """What anyone may know of each game, the latest first."""
        times = {name: (self._stamp(name) or (0, 0))[0] for name in self._names()}
        for name in sorted(times, key=times.__getitem__, reverse=True):
            entry = {"name": name, "title": title(name.partition("-")[0]), "at": times[name] / 1e6}
            try:
                session = self.get(name).session
            except Refusal as fault:
                yield {**entry, "fault": str(fault)}
            else:
                scores = session.state.scores
                yield {**entry, "labels": session.labels, "scores": scores, "over": session.is_over}


def for_the_page(session: Session) -> Session:
    """The page rolls the dice itself, and hides nothing where only bots play."""
    state, open_hands = session.state.copy(manual_chance=False), session.open_hands
    return Session.from_state(
        state, session.seats, open_hands=open_hands or not session.people, labels=session.labels
    )
