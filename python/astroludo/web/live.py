"""A session that a page is playing: who may see it, and changes that are safe to ask for twice."""

import asyncio
import secrets
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from astroludo.bots import Bot
from astroludo.errors import NotationError
from astroludo.session import Session
from astroludo.values import Move
from astroludo.viewers import ALL, PUBLIC, Viewer
from astroludo.web import frames
from astroludo.web.looks import look_of
from astroludo.web.refusal import Refusal, shortened
from astroludo.web.review import Review
from astroludo.web.roster import thought

_BURST_SECONDS = 0.25
"""Bots that hurry play on for so long before the page is shown where they are."""


class LiveGame:
    """A change is made on a copy, which then takes the session's place under a new `version`.

    `holder` is the seat that the page says is looking, which a person claims by a click.
    """

    def __init__(self, session: Session, save: Callable[[Session], str | None]) -> None:
        self._save = save
        self._bots_in_use = threading.Lock()
        self.warning: str | None = None
        """Why the game is not on the disk, if it is not."""
        self._adopt(session)

    def _adopt(self, session: Session) -> None:
        self.session, self.version = session, secrets.token_hex(8)
        self._thinking: asyncio.Task[None] | None = None
        self._reviews: dict[Viewer, Review] = {}

    def commit(self, session: Session) -> None:
        """Makes `session` the game, and saves it."""
        self._adopt(session)
        self.warning = self._save(session)

    def close(self) -> None:
        """Drops what a bot is still thinking of, which would save the game again."""
        self._adopt(self.session)

    def require(self, version: str) -> None:
        """Refuses a click that was meant for another position."""
        if version != self.version:
            raise Refusal("the game had already moved on, so that click changed nothing", 409)

    def viewer(self, holder: int | None) -> Viewer:
        """Whose view to send."""
        session = self.session
        if session.is_over or not session.has_secrets:
            return ALL
        return PUBLIC if session.keeps_secrets and holder != session.viewer else session.viewer

    def _mover(self, holder: int | None) -> int | None:
        """The person who is to decide, if they are the one looking."""
        seat = self.session.player
        return seat if seat in self.session.people and self.viewer(holder) in (ALL, seat) else None

    def _require_mover(self, holder: int | None) -> int:
        if (seat := self._mover(holder)) is None:
            raise Refusal(
                "the game is over" if self.session.is_over else "it is not your turn", 409
            )
        return seat

    def frame(self, holder: int | None) -> dict[str, Any]:
        """All that the page shows."""
        session, viewer, mover = self.session, self.viewer(holder), self._mover(holder)
        state = session.state
        return {
            **frames.position(state, viewer, session.labels),
            "version": self.version,
            "holder": viewer if isinstance(viewer, int) else None,
            "people": session.people,
            "choices": None if mover is None else frames.choices(state, state.view(mover)),
            "awaits_handover": mover is None and session.player in session.people,
            "is_bot_due": session.is_bot_due,
            "can_undo": self._may_undo(),
            "warning": self.warning,
        }

    def _legal_move(self, text: str) -> Move:
        state = self.session.state
        try:
            if state.is_legal(text):
                return state.decode_action(state.encode_move(text))
        except NotationError:
            pass
        raise Refusal(f"{shortened(text)} is not one of the legal moves")

    def preview(self, holder: int | None, text: str) -> dict[str, Any]:
        """What a move of the person at the page would do."""
        seat = self._require_mover(holder)
        return frames.preview(self.session.state, seat, self._legal_move(text))

    def play(self, holder: int | None, text: str) -> None:
        """Plays a move of the person at the page."""
        seat, twin = self._require_mover(holder), self.session.copy()
        twin.play(self._legal_move(text))
        while twin.player == seat and (move := _formality(twin)):
            twin.play(move)
        self.commit(twin)

    def _may_undo(self) -> bool:
        # The end shows every hand, so a game with secrets cannot come back from it.
        is_shown = self.session.is_over and self.session.has_secrets
        return not is_shown and self.session.can_undo()

    def undo(self) -> None:
        """Takes back the last move that a person chose."""
        if not self._may_undo():
            raise Refusal("there is no move to take back", 409)
        twin = self.session.copy()
        twin.undo()
        while _formality(twin) and twin.can_undo():
            twin.undo()
        self.commit(twin)

    async def hint(self, holder: int | None, name: str, bot: Bot) -> str:
        """What `bot` would play for the person at the page."""
        self._require_mover(holder)
        return str(await thought(name, partial(self.session.copy().hint, bot)))

    async def let_bots_play(self, hurry: bool) -> None:
        """Waits for a bot's move. A second request, as after a reload, waits for the same one."""
        if self.session.is_bot_due:
            self._thinking = self._thinking or asyncio.create_task(self._think(hurry))
            await asyncio.shield(self._thinking)

    async def _think(self, hurry: bool) -> None:
        version, twin = self.version, self.session.copy()

        def play() -> None:
            # After an undo, the same bot may still be at the position that was taken back.
            with self._bots_in_use:
                _play_bots(twin, hurry)

        try:
            await thought(twin.labels[twin.player or 0], play)
        finally:
            if is_current := version == self.version:
                self._thinking = None
        if is_current:
            self.commit(twin)

    def review(self, holder: int | None) -> Review:
        """The game so far, through the eyes of whoever is at the page."""
        viewer = self.viewer(holder)
        if viewer not in self._reviews:
            self._reviews[viewer] = Review(self.session.state, viewer)
        return self._reviews[viewer]


def _formality(session: Session) -> Move | None:
    moves = session.state.legal_moves()
    is_one = len(moves) == 1 and look_of(session.game).controls.goes_without_saying(moves[0])
    return moves[0] if is_one else None


def _play_bots(session: Session, hurry: bool) -> None:
    """Plays until there is something to tell, or in a `hurry` for a burst."""
    deadline, told = time.monotonic() + _BURST_SECONDS, session.state._event_count()
    # Another bot waits for its own call, so that a failure is laid at the right door.
    label = session.labels[session.player or 0]
    while session.play_bot() and time.monotonic() < deadline:
        has_news = session.state._event_count() > told
        if (has_news and not hurry) or session.labels[session.player or 0] != label:
            break
