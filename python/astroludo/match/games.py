"""One game of a match or a tournament: how it is played, and what is kept of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from astroludo.bots import Bot
from astroludo.game import Game
from astroludo.match.errors import BotError
from astroludo.match.pairing import Deal
from astroludo.match.referee import Referee, derive_seeds
from astroludo.match.seating import Fixture
from astroludo.record import Record

OnError: TypeAlias = Literal["raise", "forfeit"]


@dataclass(frozen=True, slots=True)
class Forfeit:
    """A bot's failure, which ended a game."""

    bot: int
    """The bot that failed, by its place in the list of bots."""
    seat: int
    """Where it sat."""
    reason: str
    """What the bot did, as in `took longer than 2 s`."""


@dataclass(frozen=True, slots=True)
class TournamentGame:
    """One game of a tournament, by seat."""

    number: int
    """The game's place in the tournament, from 0."""
    deal: int
    """The number of its deal. Games with the same one had the same draws and dice."""
    bots: tuple[int, ...]
    """The bot in each seat, counted in the order given."""
    scores: tuple[int, ...]
    """Each seat's score."""
    winning_seats: tuple[int, ...]
    """The seats that won. After a forfeit, those of all other bots."""
    is_truncated: bool = False
    """Whether a turn limit ended the game, with no winner."""
    forfeit: Forfeit | None = None
    """The failure that ended the game, if any."""
    record: Record | None = None
    """The game's record, if the tournament was asked to keep it."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The bots that won."""
        return tuple(sorted({self.bots[seat] for seat in self.winning_seats}))


@dataclass(frozen=True, slots=True)
class Terms:
    """All that decides a game, but for its fixture and the bots."""

    game: Game
    seed: int
    paired: bool
    on_error: OnError
    move_seconds: float | None
    with_records: bool

    def play(self, bots: Sequence[Bot[Any]], fixture: Fixture) -> TournamentGame:
        """Plays the game in this thread."""
        # A deal's games share the bots' seeds too, so like bots play alike until they disagree.
        purpose = b"deal" if self.paired else b"game"
        chance_seed, bots_seed = derive_seeds(self.seed, fixture.deal, purpose)
        state = self.game.new_state(chance_seed, manual_chance=self.paired)
        seated = [bots[bot] for bot in fixture.bots]
        deal = Deal(chance_seed) if self.paired else None
        referee = Referee(state, seated, bots_seed, f"game {fixture.number}", deal)
        try:
            referee.play_bots()
            forfeit, winners = None, state.winners
        except BotError as error:
            if self.on_error == "raise":
                raise
            forfeit = Forfeit(fixture.bots[error.seat], error.seat, referee.offense)
            winners = tuple(seat for seat, bot in enumerate(fixture.bots) if bot != forfeit.bot)
        return TournamentGame(
            fixture.number,
            fixture.deal,
            fixture.bots,
            state.scores,
            winners,
            state.is_truncated,
            forfeit,
            state.record() if self.with_records else None,
        )
