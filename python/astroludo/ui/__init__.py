"""A game's words and pictures: what printing, `astroludo play` and the web pages share.

A game's `ui` folder has a `picture.Painter`, a `narration.Narrator` and a `guide.Guide`. Each is
built from the `Game`, and is then given views and events but never a state, so it has no secret to
spill, but for `Guide.candidates`. Its `text.to_text` prints a state, and its `controls.Controls`
make moves of clicks. They are imported on first use.
"""

from __future__ import annotations

from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from astroludo.errors import SetupError
from astroludo.game import Game
from astroludo.registry import optional_module
from astroludo.ui.recent import RecentEvents
from astroludo.values import Move
from astroludo.viewers import ALL, Viewer

if TYPE_CHECKING:
    from astroludo.state import State
    from astroludo.ui.guide import Guide
    from astroludo.ui.narration import Narrator
    from astroludo.ui.picture import Painter


class FrontEnd(NamedTuple):
    """One game's pictures and words."""

    painter: Painter[Any, Any, Any]
    narrator: Narrator[Any]
    guide: Guide[Any, Any]


_CLASSES = {"ui.picture": "Painter", "ui.narration": "Narrator", "ui.guide": "Guide"}


def has_front_end(game: Game) -> bool:
    """Whether the game can be drawn, and played at the terminal."""
    return all(optional_module(game.name, module) for module in _CLASSES)


@lru_cache(maxsize=8)
def front_end(game: Game) -> FrontEnd:
    """The front end in the game's `ui` folder."""
    parts = []
    for module, class_name in _CLASSES.items():
        if (found := optional_module(game.name, module)) is None:
            raise SetupError(
                f"{game.name} cannot be drawn or played at the terminal:"
                f" there is no module astroludo.{game.name}.{module}"
            )
        parts.append(getattr(found, class_name)(game))
    return FrontEnd(*parts)


def hidden_choice(state: State, viewer: Viewer) -> list[Move] | None:
    """None if `viewer` may know the legal moves, and else the moves that they cannot rule out."""
    if viewer is ALL or viewer == state.player:
        return None
    return front_end(state.game).guide.candidates(state, viewer)


def to_text(state: State, viewer: Viewer) -> str:
    """`State.to_text`. A game with no text of its own shows the fields of its view."""
    if module := optional_module(state.game.name, "ui.text"):
        return str(module.to_text(state, viewer))
    return "\n".join(f"{name}: {value}" for name, value in state.view(viewer).to_dict().items())


def to_svg(
    state: State, viewer: Viewer, legal_moves: bool, last_move: bool, width: int | None
) -> str:
    """`State.to_svg`."""
    view = state.view(viewer)
    events = RecentEvents(state._event_count() if last_move else 0, partial(state.events, viewer))
    marked = legal_moves and not state.is_chance and hidden_choice(state, viewer) is None
    moves = state.legal_moves() if marked else []
    return front_end(state.game).painter.draw(view, events, moves).to_svg(width)
