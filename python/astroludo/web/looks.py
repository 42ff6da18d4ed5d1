"""A game's pictures, words and controls, with stand-ins for those that its folder lacks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

from astroludo import ui
from astroludo.game import Game
from astroludo.registry import optional_module
from astroludo.state import State
from astroludo.ui import svg
from astroludo.ui.controls import Controls
from astroludo.ui.narration import listed, seat_names
from astroludo.ui.picture import Scene
from astroludo.ui.recent import RecentEvents
from astroludo.values import Event, Move, View
from astroludo.viewers import Viewer

_COLORS = ("#e5383b", "#2f7bff", "#ffd23f", "#3ddc75", "#f7f7f7", "#ff8fe0", "#ff9a2e", "#c58bff")
_COLUMNS = 80


class PlainLook:
    """For a game with no `ui` folder: its text as the board, and its events as they print."""

    def __init__(self, game: Game) -> None:
        module = optional_module(game.name, "ui.controls")
        self.controls: Controls[Any, Any] = (module.Controls if module else Controls)(game)
        self.names: Sequence[str] = seat_names(game.num_players)
        self.colors: Sequence[str] = _COLORS[: game.num_players]

    def scene(self, state: State, viewer: Viewer, view: View) -> Scene:
        """The board."""
        lines = state.to_text(viewer).splitlines()
        rows = [it[at : at + _COLUMNS] for it in lines for at in range(0, len(it) or 1, _COLUMNS)]
        texts = (
            svg.label((10, 20 * y + 20), row.replace(" ", "\N{NO-BREAK SPACE}"), 15, anchor=None)
            for y, row in enumerate(rows)
        )
        box = (0, 0, 9.1 * _COLUMNS + 20, 20 * len(rows) + 20)
        return Scene(box, (svg.element("g", *texts, font_family="monospace"),))

    def status(self, state: State, view: View) -> str:
        """What is due."""
        if state.is_over:
            winners = listed(self.names[it] for it in state.winners) if state.winners else "nobody"
            return f"Game over: {winners} won."
        return f"{'Chance' if state.player is None else self.names[state.player]} to play."

    def story(self, events: Iterable[Event]) -> list[str]:
        """Sentences for a viewer's events."""
        return list(map(repr, events))

    def gloss(self, move: Move, view: View) -> str:
        """What is worth knowing about a move."""
        return ""


class Look(PlainLook):
    """For a game with a painter, a narrator and a guide."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._painter, self._narrator, self._guide = ui.front_end(game)
        self.names, self.colors = self._narrator.names, self._painter.colors

    def scene(self, state: State, viewer: Viewer, view: View) -> Scene:
        events = RecentEvents(state._event_count(), partial(state.events, viewer))
        return self._painter.scene(view, events)

    def status(self, state: State, view: View) -> str:
        return self._guide.status(view)

    def story(self, events: Iterable[Event]) -> list[str]:
        return self._narrator.story(events)

    def gloss(self, move: Move, view: View) -> str:
        return self._guide.gloss(move, view)


@lru_cache(maxsize=8)
def look_of(game: Game) -> PlainLook:
    """The best that the game's folder offers."""
    return Look(game) if ui.has_front_end(game) else PlainLook(game)
