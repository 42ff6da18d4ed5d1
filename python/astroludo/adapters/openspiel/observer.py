"""Observations and information states, in the form of OpenSpiel's Python observers."""

import numpy as np
import pyspiel
from numpy.typing import NDArray

import astroludo
from astroludo.adapters.openspiel.state import State

_AUDIENCES = {
    pyspiel.PrivateInfoType.NONE: astroludo.PUBLIC,
    pyspiel.PrivateInfoType.ALL_PLAYERS: astroludo.ALL,
}


class Observer:
    """Every kind of observation has a string. Only a seat's view of the present has a tensor."""

    def __init__(self, game: astroludo.Game, kind: pyspiel.IIGObservationType) -> None:
        if not kind.public_info:
            raise astroludo.SetupError("there is no observation without the public information")
        self._audience = _AUDIENCES.get(kind.private_info)
        self._has_recall = bool(kind.perfect_recall)
        self.tensor: NDArray[np.float32] | None = None
        self.dict: dict[str, NDArray[np.float32]] = {}
        if self._audience is None and not self._has_recall:
            self.tensor = np.zeros(game.observation_layout.size, np.float32)
            self.dict = game.observation_layout.split(self.tensor)

    def set_from(self, state: State, player: int) -> None:
        """Fills `tensor`, and with it the parts in `dict`."""
        if self.tensor is not None:
            state._state.observation(player, out=self.tensor)

    def string_from(self, state: State, player: int) -> str:
        """The viewer and its view, and with perfect recall all that it saw on the way."""
        viewer = player if self._audience is None else self._audience
        lines = [f"viewer {viewer!r}", repr(state._state.view(viewer))]
        if self._has_recall:
            # The steps alone miss what is revealed later, such as an encounter card.
            lines += [*state._state.history(viewer), *map(repr, state._state.events(viewer))]
        return "\n".join(lines)
