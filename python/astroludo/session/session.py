"""Whose turn it is, what each viewer may see and do, undo and hints."""

from __future__ import annotations

import copy
import os
import random
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from astroludo import _files, _native, ui
from astroludo._arguments import require, to_int, to_tuple
from astroludo.bots import Bot, Search
from astroludo.errors import IllegalMoveError, Reason, RecordError, SetupError, UndoError
from astroludo.game import Game, StateT_co
from astroludo.match.referee import check_bot, derive_seeds, name_of
from astroludo.record import Record
from astroludo.session.file import Contents, read, write
from astroludo.state import State
from astroludo.values import Event, Move, View
from astroludo.viewers import ALL, PUBLIC, Viewer

_StateT = TypeVar("_StateT", bound=State)


class Session(Generic[StateT_co]):
    """One game between people and bots, with no screen attached: the core of a front end.

    It knows whose turn it is and what each viewer may see, and has undo, hints and saving. It is
    not thread-safe, so let a bot think on a `copy()`.

    A bot's seeds follow from the session's seed and the number of the step. So no hint, undo or
    resume changes a game: the same moves meet the same dice, draws and replies, unless a bot has a
    clock or a memory.

    Args:
        game: The rules to play by.
        seats: For each seat a bot, or `None` for a person.
        seed: Fixes the dice, the draws and the bots' seeds. The default is a random one.
        manual_chance: Whether each die and draw waits for `play` or `play_chance`.
        open_hands: Whether everyone may see everything.
        labels: Who sits where. They are saved with the session.

    Examples:
        >>> import astroludo
        >>> game, bot = astroludo.make("carcassonne"), astroludo.bots.Greedy()
        >>> session = astroludo.Session(game, [None, bot], seed=1)
        >>> session.play("place 0,1 90")
        >>> session.play("pass")
        >>> session.is_bot_due
        True
        >>> session.play_bots()
        >>> session.player
        0
    """

    state: StateT_co
    """The true state, with every secret and the seed. `undo` puts another in its place."""

    def __init__(
        self,
        game: Game[StateT_co],
        seats: Sequence[Bot[StateT_co] | None],
        *,
        seed: int | None = None,
        manual_chance: bool = False,
        open_hands: bool = False,
        labels: Sequence[str] | None = None,
    ) -> None:
        require(game, Game, "game")
        self._sit_down(game.new_state(seed, manual_chance=manual_chance), seats, open_hands, labels)

    @staticmethod
    def from_state(
        state: _StateT,
        seats: Sequence[Bot[_StateT] | None],
        *,
        open_hands: bool = False,
        labels: Sequence[str] | None = None,
    ) -> Session[_StateT]:
        """Plays on from a copy of `state`, with its generator, its chance mode and its history.

        To play on from a record, pass `record.replay().copy(seed=1, manual_chance=False)`.
        """
        require(state, State, "state")
        session: Session[_StateT] = Session.__new__(Session)
        session._sit_down(state.copy(), seats, open_hands, labels)
        return session

    def _sit_down(
        self,
        state: Any,
        seats: Sequence[Bot[Any] | None],
        open_hands: bool,
        labels: Sequence[str] | None,
    ) -> None:
        self._seats = to_tuple(seats, "seats")
        for bot in self._seats:
            if bot is not None:
                check_bot(bot)
        if labels is None:
            labels = ["human" if bot is None else name_of(bot) for bot in self._seats]
        self._labels = to_tuple(labels, "labels")
        for label in self._labels:
            require(label, str, "each label")
        for name, given in (("seats", self._seats), ("labels", self._labels)):
            if len(given) != (players := state.game.num_players):
                raise SetupError(f"{players} players need as many {name}, not {len(given)}")
        self.state, self._open_hands, self._counted_steps = state, bool(open_hands), 0

    @property
    def game(self) -> Game:
        """The rules being played."""
        return self.state.game

    @property
    def seats(self) -> tuple[Bot[StateT_co] | None, ...]:
        """Each seat's bot, or None for a person."""
        return self._seats

    @property
    def labels(self) -> tuple[str, ...]:
        """Who sits where. By default `"human"`, or a bot's `name`, or else the name of its class."""
        return self._labels

    @property
    def people(self) -> list[int]:
        """The seats that have no bot."""
        return [seat for seat, bot in enumerate(self._seats) if bot is None]

    @property
    def open_hands(self) -> bool:
        """Whether everyone may see everything."""
        return self._open_hands

    @property
    def player(self) -> int | None:
        """The seat that must decide. None at a chance step and at the end."""
        return self.state.player

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.state.is_over

    @property
    def is_bot_due(self) -> bool:
        """Whether `play_bot` has a move to make."""
        return self.player is not None and self._seats[self.player] is not None

    @property
    def has_secrets(self) -> bool:
        """Whether one seat may know what another may not. A game that does not say counts as yes."""
        if self._open_hands:
            return False
        return not ui.has_front_end(self.game) or ui.front_end(self.game).guide.has_secrets

    @property
    def keeps_secrets(self) -> bool:
        """Whether the people have something to hide from each other."""
        return self.has_secrets and len(self.people) > 1

    @property
    def viewer(self) -> Viewer:
        """Whose view to show on a screen that the people share.

        That is `ALL` with open hands, and the person's own seat if there is only one. Several
        people with secrets take turns at the screen, so it is the one who must decide. Otherwise it
        is `PUBLIC`, as it is for several people with manual chance, who hold their own cards.
        """
        if self._open_hands:
            return ALL
        if len(self.people) == 1:
            return self.people[0]
        seat = self.player
        takes_turns = self.keeps_secrets and not self.state.manual_chance
        return seat if takes_turns and seat is not None and seat in self.people else PUBLIC

    def view(self, viewer: Viewer) -> View:
        """What `viewer` may know of the position, which with `open_hands` is everything."""
        return self.state.view(self._eyes(viewer))

    def events(self, viewer: Viewer, since: int = 0) -> list[Event]:
        """The events that `viewer` has seen, without the first `since`, as in `State.events`."""
        return self.state.events(self._eyes(viewer), since)

    def legal_moves(self, viewer: Viewer) -> list[Move]:
        """The moves that `viewer` may play now.

        A person gets none unless it is their turn. `ALL` gets those of whichever person must
        decide, and the outcomes of manual chance.
        """
        self.state._viewer(viewer)
        may_play = not self.is_bot_due and (viewer is ALL or viewer == self.player)
        return self.state.legal_moves() if may_play else []

    def _eyes(self, viewer: Viewer) -> Viewer:
        self.state._viewer(viewer)
        return ALL if self._open_hands else viewer

    def play(self, move: Move | str, *, seat: int | None = None) -> None:
        """Plays a person's move, or with manual chance an outcome. Bots wait for `play_bots`.

        Args:
            move: A typed move or its text.
            seat: Who is playing it, if that is to be checked.

        Raises:
            IllegalMoveError: It is the turn of a bot or of another seat than `seat`, or the rules
                refuse the move. The turn is checked first, so that a refusal tells nothing of
                someone else's hand.
        """
        is_another = seat is not None and to_int(seat, "seat") != self.player
        if not self.is_over and (is_another or self.is_bot_due):
            due = "chance" if self.player is None else f"seat {self.player}"
            bot = ", which is a bot's" * self.is_bot_due
            raise IllegalMoveError(f"it is the turn of {due}{bot}", Reason.WRONG_PHASE)
        self.state.play(move)

    def play_bot(self) -> bool:
        """Lets a bot make one move, and returns whether one was due.

        The bot gets a state that is determinized for its seat. If it raises, so does this, and
        nothing of that move is played.
        """
        seat = self.player
        bot = None if seat is None else self._seats[seat]
        if seat is None or bot is None:
            return False
        self.state.apply(self.ask(bot, seat))
        return True

    def play_bots(self) -> None:
        """Lets the bots play until a person or manual chance is due, or the game is over."""
        while self.play_bot():
            pass

    def play_chance(self) -> None:
        """Plays the step of manual chance that is due, with an outcome drawn by its odds."""
        if not self.state.is_chance:
            raise IllegalMoveError("no chance step is due", Reason.WRONG_PHASE)
        actions, odds = zip(*self.state.chance_outcomes(), strict=True)
        self.state.apply(self._generator().choices(actions, odds)[0])

    def hint(self, bot: Bot[StateT_co] | None = None) -> Move:
        """What `bot`, by default `Search()`, would play for the person who is to decide."""
        if self.player is None or self.is_bot_due:
            reason = Reason.GAME_OVER if self.is_over else Reason.WRONG_PHASE
            raise IllegalMoveError("no person is to decide, so there is no hint", reason)
        return self.state.decode_action(self.ask(Search() if bot is None else bot, self.player))

    def ask(self, bot: Bot[StateT_co], seat: int) -> int:
        """The action that `bot` would play in `seat`, knowing only what that seat does."""
        check_bot(bot)
        seeds = self._generator()
        dealt = self.state.determinize(seat, seeds.getrandbits(64), manual_chance=False)
        return bot.choose(dealt, seeds.getrandbits(64))

    def _generator(self) -> random.Random:
        """It depends on the seed and the step alone, so no hint, undo or resume changes a game."""
        self._counted_steps += len(self.state.history(PUBLIC, self._counted_steps))
        return random.Random(derive_seeds(self.state.seed, self._counted_steps, b"session")[0])

    def can_undo(self, seat: int | None = None) -> bool:
        """Whether `undo` has something to take back."""
        return self._before_last_move(seat) is not None

    def undo(self, seat: int | None = None) -> None:
        """Goes back to the last decision of the person in `seat`, past all that followed.

        With no seat, it takes back the last step that any person gave, manual chance included. The
        same move then meets the same dice.

        Raises:
            UndoError: There is nothing to take back.
        """
        if (earlier := self._before_last_move(seat)) is None:
            raise UndoError("there is no move of yours to take back")
        self.state, self._counted_steps = earlier, 0

    def _before_last_move(self, seat: int | None) -> StateT_co | None:
        if seat is not None and to_int(seat, "seat") not in self.people:
            raise SetupError(f"no person sits in seat {seat}")
        seats, twin = self.people if seat is None else [seat], self.state.copy()
        if not seats and not twin.manual_chance:
            return None
        try:
            twin.undo()
            while twin.player not in seats and not (seat is None and twin.is_chance):
                twin.undo()
        except UndoError:
            return None
        return twin

    def copy(self) -> Self:
        """An independent session with the same dice to come, and the very same bot objects."""
        return copy.copy(self)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), state=self.state.copy())
        return twin

    def record(self) -> Record:
        """The game so far, secrets included, but not the seats or the seed."""
        return self.state.record()

    def to_json(self) -> str:
        """The text that `save` writes. It holds every secret, and the seed."""
        return write(Contents(self.state, self._seats, self._labels, self._open_hands))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the session as JSON. A failure leaves an earlier file whole."""
        _files.write(path, self.to_json())

    @staticmethod
    def from_json(text: str, *, bots: Mapping[str, Bot[Any]] | None = None) -> Session:
        """Reads what `to_json` gives. `bots` are as for `load`."""
        state, seats, labels, open_hands = read(text, {} if bots is None else bots)
        return Session.from_state(state, seats, open_hands=open_hands, labels=labels)

    @staticmethod
    def load(
        path: str | os.PathLike[str], *, bots: Mapping[str, Bot[Any]] | None = None
    ) -> Session:
        """Resumes a saved session, which draws, rolls and plays as if it had never stopped.

        Args:
            path: A file that `save` wrote.
            bots: Your own bots, by their labels, since a file never imports code. Built-in bots are
                made again.

        Raises:
            RecordError: The file is no session.
        """
        with _files.reading(path, _native.MAX_RECORD_BYTES, RecordError) as text:
            return Session.from_json(text, bots=bots)

    def __repr__(self) -> str:
        return f"<Session of {', '.join(self._labels)}: {self.state!r}>"
