"""What each request does. All are POSTs of a JSON object, and answer with one."""

import time
from collections.abc import Mapping
from typing import Any, TypeAlias, cast

from astroludo.record import Record
from astroludo.registry import GAMES
from astroludo.session import Session
from astroludo.session.file import MissingBotError, is_session
from astroludo.state import State
from astroludo.viewers import ALL
from astroludo.web import catalog, frames
from astroludo.web.live import LiveGame
from astroludo.web.rating import Analyst
from astroludo.web.refusal import Refusal, field, optional_field, shortened
from astroludo.web.review import Review
from astroludo.web.roster import HUMAN, Roster, thought
from astroludo.web.store import Store, for_the_page

Data: TypeAlias = Mapping[str, Any]

MAX_STEPS = 50_000
"""Of an uploaded game. A thousand turns of random Starfarers have about 20,000."""

_RATING_SECONDS = 0.3
"""The chart grows by so much thought at a time."""


class Api:
    """Each public method is the request of its name."""

    def __init__(self, store: Store, roster: Roster) -> None:
        self._store, self._roster = store, roster

    async def bots(self, data: Data) -> Data:
        """Who can take a seat, and who can analyze."""
        return {"bots": list(self._roster), "analysts": self._roster.analysts}

    async def lobby(self, data: Data) -> Data:
        """The games that can be started, and those that are saved."""
        return {"games": list(map(catalog.entry, GAMES)), "saved": list(self._store.listing())}

    async def create(self, data: Data) -> Data:
        """Starts a game. The seed comes as text, since JavaScript's numbers are too short."""
        options = {**field(data, "options", dict), "players": len(field(data, "seats", list))}
        game = catalog.build(field(data, "game", str), options)
        seed = (optional_field(data, "seed", str) or "").strip()
        if seed and not (seed.isascii() and seed.isdecimal() and len(seed) <= 20):
            raise Refusal("a seed is a whole number from 0 to 2**64 - 1")
        return self._seated(game.new_state(int(seed) if seed else None), data)

    def _seated(self, state: State, data: Data) -> Data:
        labels = field(data, "seats", list)
        seats = [None if it == HUMAN else self._roster.pick(it) for it in labels]
        open_hands = bool(optional_field(data, "open_hands", bool))
        session = Session.from_state(state, seats, open_hands=open_hands, labels=labels)
        return {"name": self._store.add(for_the_page(session))}

    async def upload(self, data: Data) -> Data:
        """Opens a session to play on, or a record to analyze."""
        text = field(data, "text", str).removeprefix("\ufeff")
        if resumes := is_session(text):
            try:
                session = Session.from_json(text, bots=self._roster)
            except MissingBotError as missing:
                raise Refusal(f"it needs --bot {shortened(missing.label)} to play on") from None
            _require_short(session.record())
        else:
            state = _require_short(Record.from_json(text)).replay()
            players = state.game.num_players
            labels = ["player"] * players
            session = Session.from_state(state, [None] * players, open_hands=True, labels=labels)
        name = self._store.add(for_the_page(session))
        return {"name": name, "resumes": resumes and not session.is_over}

    async def delete(self, data: Data) -> Data:
        """Removes a saved game."""
        self._store.delete(field(data, "name", str))
        return {}

    def _game(self, data: Data) -> LiveGame:
        return self._store.get(field(data, "name", str))

    def _current(self, data: Data) -> LiveGame:
        game = self._game(data)
        game.require(field(data, "version", str))
        return game

    async def frame(self, data: Data) -> Data:
        """The game as it stands."""
        game = self._game(data)
        return {**game.frame(_holder(data)), "title": catalog.title(game.session.game.name)}

    async def move(self, data: Data) -> Data:
        """Plays a person's move."""
        self._current(data).play(_holder(data), field(data, "move", str))
        return await self.frame(data)

    async def think(self, data: Data) -> Data:
        """Lets the bots play, if one is due."""
        await self._game(data).let_bots_play(bool(optional_field(data, "hurry", bool)))
        return await self.frame(data)

    async def undo(self, data: Data) -> Data:
        """Takes a person's move back."""
        self._current(data).undo()
        return await self.frame(data)

    async def preview(self, data: Data) -> Data:
        """What a move would do."""
        return self._current(data).preview(_holder(data), field(data, "move", str))

    async def hint(self, data: Data) -> Data:
        """What a bot would play."""
        name = field(data, "bot", str)
        return {
            "move": await self._current(data).hint(_holder(data), name, self._roster.pick(name))
        }

    async def log(self, data: Data) -> Data:
        """Every event so far, or up to a stop."""
        game, stop = self._current(data), optional_field(data, "stop", int)
        state = game.session.state if stop is None else self._review(data).state_at(stop)
        return frames.log(state, game.viewer(_holder(data)), 0)

    async def download(self, data: Data) -> Data:
        """A record. It has no seed, and while hands are hidden it has them dealt again."""
        game, review = self._current(data), self._review(data)
        is_true = review.viewer is ALL
        state = game.session.state if is_true else review.branch(len(review.movers) - 1)
        return {"text": state.record().to_json() + "\n", "is_true": is_true}

    def _review(self, data: Data) -> Review:
        return self._current(data).review(_holder(data))

    async def outline(self, data: Data) -> Data:
        """What there is to step through."""
        game = self._game(data)
        return {
            **game.review(_holder(data)).outline(),
            "version": game.version,
            "title": catalog.title(game.session.game.name),
        }

    async def step(self, data: Data) -> Data:
        """The game as it stood at a stop."""
        review, labels = self._review(data), self._game(data).session.labels
        return frames.position(review.state_at(field(data, "stop", int)), review.viewer, labels)

    def _analysis(self, data: Data) -> tuple[Review, int, str, Analyst]:
        review, name = self._review(data), field(data, "bot", str)
        bot = self._roster.pick(name)
        if name not in self._roster.analysts:
            raise Refusal(f"{name} has no method analyze: use {', '.join(self._roster.analysts)}")
        return review, review.require(field(data, "stop", int)), name, cast(Analyst, bot)

    async def advice(self, data: Data) -> Data:
        """A bot's best moves at a stop."""
        review, stop, name, analyst = self._analysis(data)
        return await thought(name, lambda: review.advice(stop, name, analyst))

    async def rate(self, data: Data) -> Data:
        """Some more of the chart, from a stop on."""
        review, stop, name, analyst = self._analysis(data)

        def some() -> Data:
            deadline, points = time.monotonic() + _RATING_SECONDS, []
            for point in review.points(stop, name, analyst):
                points.append(point)
                if time.monotonic() > deadline:
                    break
            return {"points": points}

        return await thought(name, some)

    async def branch(self, data: Data) -> Data:
        """Starts a new game from a stop."""
        state = self._review(data).branch(field(data, "stop", int))
        if state.is_over:
            raise Refusal("the game is over there: go back a step")
        return self._seated(state, data)


def _holder(data: Data) -> int | None:
    return optional_field(data, "holder", int)


def _require_short(record: Record) -> Record:
    if len(record.steps) > MAX_STEPS:
        raise Refusal(f"the page opens games of up to {MAX_STEPS:,} steps", 413)
    return record
