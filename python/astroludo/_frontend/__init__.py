"""What the pictures, `astroludo play` and the replay page share.

A game's package has a `picture.Painter`, a `narration.Narrator` and a `guide.Guide`. Each is built
from the `Game`, and is then given views and events but never a state, so it has no secret to spill.
The one exception is `Guide.candidates`. They are imported on first use.
"""

from __future__ import annotations

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from astroludo.viewers import ALL, Viewer

if TYPE_CHECKING:
    from astroludo import Game, Move, State
    from astroludo._frontend.guide import Guide
    from astroludo._frontend.narration import Narrator
    from astroludo._frontend.picture import Painter


class FrontEnd(NamedTuple):
    """One game's pictures and words."""

    painter: Painter[Any, Any, Any]
    narrator: Narrator[Any]
    guide: Guide[Any, Any]


@lru_cache(maxsize=8)
def front_end(game: Game) -> FrontEnd:
    """The front end in the package that has the game's name."""
    package = f"astroludo.{game.name}"
    return FrontEnd(
        import_module(f"{package}.picture").Painter(game),
        import_module(f"{package}.narration").Narrator(game),
        import_module(f"{package}.guide").Guide(game),
    )


def hidden_choice(state: State, viewer: Viewer) -> list[Move] | None:
    """None if `viewer` may know the legal moves, and else the moves that they cannot rule out."""
    if viewer is ALL or viewer == state.player:
        return None
    return front_end(state.game).guide.candidates(state, viewer)


def to_svg(
    state: State, viewer: Viewer, legal_moves: bool, last_move: bool, width: int | None
) -> str:
    """`State.to_svg`."""
    view = state.view(viewer)
    events = state.events(viewer) if last_move else []
    marked = legal_moves and not state.is_chance and hidden_choice(state, viewer) is None
    moves = state.legal_moves() if marked else []
    return front_end(state.game).painter.draw(view, events, moves).to_svg(width)
