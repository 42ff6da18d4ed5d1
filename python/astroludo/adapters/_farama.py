"""What the PettingZoo and Gymnasium environments share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from astroludo import Game, SetupError, State, Viewer

RENDER_MODES = ["ansi", "human"]


def check_arguments(game: Game, render_mode: str | None) -> None:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, as from astroludo.make, not {game!r}")
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise SetupError(f"unknown render_mode {render_mode!r}: use {' or '.join(RENDER_MODES)}")


def finite_box(size: int) -> spaces.Space[Any]:
    """Observations are finite, but scores and coordinates have no useful bound."""
    limit = float(np.finfo(np.float32).max)
    return spaces.Box(-limit, limit, (size,), np.float32)


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**64, dtype=np.uint64))


def first_state(game: Game, seed: int, options: Mapping[str, Any] | None) -> State:
    """A new game, or a copy of `options["state"]` with new dice."""
    start = (options or {}).get("state")
    if start is None:
        return game.new_state(seed)
    if not isinstance(start, State) or start.game != game:
        raise SetupError(f"options['state'] must be a state of {game!r}, not {start!r}")
    state = start.copy(seed=seed, manual_chance=False)
    if state.is_over:
        raise SetupError("options['state'] has no decision left")
    return state


def render(state: State, viewer: Viewer, mode: str | None) -> str | None:
    if mode == "human":
        print(state.to_text(viewer))
    return state.to_text(viewer) if mode == "ansi" else None
