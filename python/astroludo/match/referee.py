"""One game, in which bots are shown only what their seats may know."""

import copy
import hashlib
import pickle
import reprlib
import struct
import traceback
from collections.abc import Sequence
from typing import Any

from astroludo.bots import Bot
from astroludo.errors import IllegalMoveError, SetupError
from astroludo.match.errors import BotError
from astroludo.match.pairing import Deal
from astroludo.state import State


def derive_seeds(seed: int, number: int, purpose: bytes) -> tuple[int, int]:
    """Two seeds that give away neither `seed` nor each other.

    The engine's generator can be run backward, so this takes a cryptographic hash instead.
    """
    digest = hashlib.blake2b(struct.pack("<QQ", seed, number), digest_size=16, person=purpose)
    return struct.unpack("<QQ", digest.digest())


def check_bot(bot: object) -> None:
    """Refuses what is plainly no bot, before any game starts."""
    if isinstance(bot, type):
        raise TypeError(f"{bot.__name__} is a class: pass a bot, as in {bot.__name__}()")
    if not callable(getattr(bot, "choose", None)):
        raise TypeError(f"{bot!r} is no bot: it needs a method choose(state, seed)")


def name_of(bot: Bot[Any]) -> str:
    """The bot's `name` if it has one, else its class's."""
    name = getattr(bot, "name", None)
    return name if isinstance(name, str) else type(bot).__name__


class OffenseError(Exception):
    """Raised on a bot's behalf. The message says what it did."""


class Referee:
    """Holds the true state, and plays the seats that have a bot.

    Each seat gets its own copy of its bot, so that nothing is carried between games or seats.
    With a `deal`, the state has manual chance and the deal plays it.
    """

    def __init__(
        self,
        state: State,
        bots: Sequence[Bot | None],
        seed: int,
        title: str,
        deal: Deal | None = None,
    ) -> None:
        self.state = state
        self.offense = ""
        """What a bot did, once one has caused a `BotError`."""
        self._bots = [None if bot is None else _fresh_copy(bot) for bot in bots]
        self._seed = seed
        self._title = title
        self._deal = deal
        self._decisions = 0

    def play_bots(self) -> None:
        """Plays on until the game ends, or a seat without a bot must decide."""
        while True:
            if self._deal is not None:
                self._deal.play_chance(self.state)
            if (seat := self.state.player) is None or (bot := self._bots[seat]) is None:
                return
            self._ask(bot, seat)

    def _ask(self, bot: Bot, seat: int) -> None:
        state_seed, choice_seed = derive_seeds(self._seed, self._decisions, b"decision")
        self._decisions += 1
        shown = self.state.determinize(seat, state_seed, manual_chance=False)
        failure = self._play_choice(bot, shown, choice_seed)
        if failure is None:
            return
        self.offense, fault = failure
        message = f"{self._title}: {name_of(bot)} in seat {seat} {self.offense}"
        details = "".join(traceback.format_exception(fault))
        error = BotError(message, self.state.record(), seat, state_seed, choice_seed, details)
        # Once Dask is imported, an exception is pickled together with its cause.
        if _survives_pickling(fault):
            raise error from fault
        error.add_note(details)
        raise error

    def _play_choice(self, bot: Bot, shown: State, seed: int) -> tuple[str, BaseException] | None:
        """Returns what the bot did wrong, if anything."""
        try:
            action = bot.choose(shown, seed)
        except OffenseError as fault:
            return str(fault), fault
        except (Exception, SystemExit) as fault:
            return f"raised {_describe(fault)}", fault
        try:
            self.state.apply(action)
        except IllegalMoveError as fault:
            return f"chose the illegal action {action}: {fault}", fault
        except TypeError as fault:
            return f"returned {reprlib.repr(action)}, which is no action id", fault
        return None


def _survives_pickling(fault: BaseException) -> bool:
    try:
        pickle.loads(pickle.dumps(fault))
    except Exception:
        return False
    return True


def _describe(fault: BaseException) -> str:
    place = traceback.extract_tb(fault.__traceback__)[-1]
    summary = f"{type(fault).__name__}: {fault}".removesuffix(": ")
    return f"{summary} ({place.filename}, line {place.lineno})"


def _fresh_copy(bot: Bot) -> Bot:
    try:
        return copy.deepcopy(bot)
    except Exception as fault:
        raise SetupError(
            f"{name_of(bot)} cannot be copied for a new game ({fault}):"
            " give it a __deepcopy__ that shares what never changes"
        ) from fault
