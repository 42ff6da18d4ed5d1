"""What the PettingZoo and Gymnasium environments share."""

import copy
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from gymnasium import spaces

from astroludo import Game, ObservationLayout, SetupError, State, Viewer
from astroludo._arguments import require

RENDER_MODES = ["ansi", "human"]


class CopiedWhole:
    """A shallow copy would share the game in progress, but not what is known of it."""

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


def check_arguments(game: Game, render_mode: str | None) -> None:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, as from astroludo.make, not {game!r}")
    if render_mode is not None:
        check_choice(render_mode, RENDER_MODES, "render_mode")


def check_choice(value: str, choices: list[str], name: str) -> None:
    require(value, str, name)
    if value not in choices:
        raise SetupError(f"unknown {name} {value!r}: use {' or '.join(choices)}")


def observation_box(layout: ObservationLayout, seats: int = 1) -> spaces.Space[Any]:
    """The space of so many seats' observations, end to end."""
    low, high = np.tile(layout.low, seats), np.tile(layout.high, seats)
    return spaces.Box(low, high, dtype=layout.dtype.type)


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**64, dtype=np.uint64))


def first_state(game: Game, seed: int, options: Mapping[str, Any] | None) -> State:
    """A new game, or a copy of `options["state"]` with new dice."""
    if options is not None:
        require(options, Mapping, "options")
    start: State | None = (options or {}).get("state")
    if start is None:
        return game.new_state(seed)
    require(start, State, "options['state']")
    if start.game != game:
        raise SetupError(f"options['state'] must be a state of {game!r}, not {start!r}")
    state = start.copy(seed=seed, manual_chance=False)
    if state.is_over:
        raise SetupError("options['state'] has no decision left")
    return state


def render(state: State, viewer: Viewer, mode: str | None) -> str | None:
    if mode == "human":
        print(state.to_text(viewer))
    return state.to_text(viewer) if mode == "ansi" else None
