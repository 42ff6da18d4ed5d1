"""All that a browser is told of a position, as JSON data.

Each function takes a viewer or serves the seat to move, and reads only what that one may know.
"""

import dataclasses
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from astroludo.state import State
from astroludo.ui.controls import Button, Chip, Click, Row, Target, Turn
from astroludo.values import Event, Move, View
from astroludo.viewers import ALL, Viewer
from astroludo.web.looks import look_of

RECENT_EVENTS = 150
"""So many are told unasked, so that a frame costs the same on any turn."""


def position(state: State, viewer: Viewer, labels: Sequence[str]) -> dict[str, Any]:
    """The board, the players, the score sheet and the latest news."""
    look, view = look_of(state.game), state.view(viewer)
    sheet = state.score_sheet()
    own = viewer if isinstance(viewer, int) else state.player if viewer is ALL else None
    seats = [
        {
            "name": name,
            "label": labels[seat],
            "color": look.colors[seat],
            "icon": look.controls.icon(seat),
            "score": sheet.scores[seat],
            "projected": sheet.projected_scores[seat],
            "has_won": seat in state.winners,
            "rows": _rows(look.controls.holdings(view, seat)),
        }
        for seat, name in enumerate(look.names)
    ]
    return {
        "scene": dataclasses.asdict(look.scene(state, viewer, view)),
        "status": look.status(state, view),
        "player": state.player,
        "is_over": state.is_over,
        "seats": seats,
        "stock": _rows(look.controls.stock(view)),
        "business": _rows(() if state.is_over else look.controls.business(view, own)),
        "sheet": [
            {"title": it._title(), "seats": it.seats, "points": it.points, "settled": it.is_settled}
            for it in sheet.lines
        ],
        "log": log(state, viewer, max(0, state._event_count() - RECENT_EVENTS)),
    }


def scene(state: State, viewer: Viewer) -> dict[str, Any]:
    """The board alone."""
    return dataclasses.asdict(look_of(state.game).scene(state, viewer, state.view(viewer)))


def log(state: State, viewer: Viewer, since: int) -> dict[str, Any]:
    """The events after the first `since`, in a paragraph for each run of one seat's."""
    paragraphs: list[dict[str, Any]] = []
    for seat, events in groupby(state.events(viewer, since), _seat_of):
        if lines := look_of(state.game).story(events):
            paragraphs.append({"seat": seat, "lines": lines})
    return {"is_whole": since == 0, "paragraphs": paragraphs}


def _seat_of(event: Event) -> int | None:
    seats: Sequence[int] = getattr(event, "seats", ())
    return getattr(event, "seat", seats[0] if len(seats) == 1 else None)


def choices(state: State, view: View) -> dict[str, Any]:
    """The legal moves, each with the numbers of the clicks that play it."""
    controls = look_of(state.game).controls
    numbers: dict[Click, int] = {}

    def number(click: Click) -> int:
        return numbers.setdefault(click, len(numbers))

    idle = list(map(number, controls.idle_buttons(view)))
    moves = [
        {"text": str(move), "path": list(map(number, controls.clicks(move, view)))}
        for move in state.legal_moves()
    ]
    clicks = list(map(_click, numbers))
    return {"prompt": controls.prompt(view), "clicks": clicks, "moves": moves, "idle": idle}


def _click(click: Click) -> dict[str, Any]:
    data = {name: getattr(click, name) for name in click.__slots__}
    if isinstance(click, Button):
        data["detail"] = list(map(_chip, click.detail))
    return {"kind": type(click).__name__.lower(), **data}


def preview(state: State, seat: int, move: Move) -> dict[str, Any]:
    """What a legal move of `seat` would do."""
    look, dealt = look_of(state.game), state.determinize(seat, 0)
    effects, outlook = dealt.preview(move), look.controls.outlook(dealt, move)
    changes = zip(effects.projected_scores, state.projected_scores, strict=True)
    return {
        "gloss": sketch(state, state.view(seat), move)["gloss"],
        "lines": look.story(effects.events),
        "remarks": outlook.sentences,
        "reveals": effects.reveals,
        "score_changes": effects.score_changes,
        "projected_changes": [after - before for after, before in changes],
        "artwork": outlook.artwork,
    }


def sketch(state: State, view: View, move: Move) -> dict[str, Any]:
    """A legal move in words, and where it goes on the board if it does."""
    look = look_of(state.game)
    clicks = look.controls.clicks(move, view)
    target = next((it for it in reversed(clicks) if isinstance(it, Target)), None)
    last = clicks[-1]
    return {
        "text": str(move),
        # How a piece lies is plain to see here, and needs no words.
        "gloss": "" if isinstance(last, Turn) else look.gloss(move, view),
        "point": target and target.point,
        "radius": target and target.radius,
        "ghost": last.ghost if isinstance(last, Target | Turn) else "",
    }


def _rows(rows: Iterable[Row]) -> list[dict[str, Any]]:
    return [{"caption": row.caption, "chips": list(map(_chip, row.chips))} for row in rows]


def _chip(chip: Chip) -> dict[str, Any]:
    return {**chip._asdict(), "text": str(chip.text)}
