"""The session that the terminal plays."""

import random
from collections.abc import Sequence

from astroludo import Session, State
from astroludo.bots import Bot


class TerminalGame(Session[State]):
    """Its bots take their seeds from one stream, so `--seed` gives one game in every release."""

    def __init__(self, state: State, bots: Sequence[Bot | None], open_hands: bool) -> None:
        self._sit_down(state, bots, open_hands, None)
        self._stream = random.Random(state.seed)

    def _generator(self) -> random.Random:
        return self._stream
