"""A game at the terminal, with the people and bots who sit at it."""

import random
from collections.abc import Sequence

from astroludo import ALL, PUBLIC, State, UndoError, Viewer
from astroludo.bots import Bot
from astroludo.ui import front_end


class TerminalGame:
    """Lets the bots play, takes moves back, and knows whose view the terminal may show."""

    def __init__(self, state: State, bots: Sequence[Bot | None], open_hands: bool) -> None:
        self.state = state
        self.people = [seat for seat, bot in enumerate(bots) if bot is None]
        self._bots = bots
        self._open_hands = open_hands
        self._seeds = random.Random(state.seed)
        has_secrets = front_end(state.game).guide.has_secrets
        self.keeps_secrets = has_secrets and not open_hands and len(self.people) > 1
        """Whether the people at the terminal have something to hide from each other."""

    @property
    def viewer(self) -> Viewer:
        """Whose view to show. At a real table people hold their own cards, so it is nobody's."""
        if self._open_hands:
            return ALL
        if len(self.people) == 1:
            return self.people[0]
        seat = self.state.player
        takes_turns = self.keeps_secrets and not self.state.manual_chance
        return seat if takes_turns and seat is not None and seat in self.people else PUBLIC

    def play_bot(self) -> bool:
        """Lets a bot move, and tells whether one was due."""
        seat = self.state.player
        bot = None if seat is None else self._bots[seat]
        if seat is None or bot is None:
            return False
        self.state.apply(self.ask(bot, seat))
        return True

    def ask(self, bot: Bot, seat: int) -> int:
        """What `bot` would play in `seat`, knowing only what that seat does."""
        dealt = self.state.determinize(seat, self._seeds.getrandbits(64), manual_chance=False)
        return bot.choose(dealt, self._seeds.getrandbits(64))

    def play_chance(self) -> None:
        """Takes the chance step that is due, by its odds."""
        actions, odds = zip(*self.state.chance_outcomes(), strict=True)
        self.state.apply(self._seeds.choices(actions, odds)[0])

    def undo(self, seat: int | None) -> None:
        """Goes back to the last decision of `seat`, or with None to the last thing typed."""
        seats = self.people if seat is None else [seat]
        twin = self.state.copy()
        try:
            twin.undo()
            while twin.player not in seats and not (seat is None and twin.is_chance):
                twin.undo()
        except UndoError:
            raise UndoError("there is no move of yours to take back") from None
        self.state = twin
