"""A whole game as one web page.

Successive pictures differ in a few layers, so a step lists only those, and each distinct layer and
fragment is stored once. The lot is compressed, and `page.js` unpacks it.
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Callable, Hashable
from importlib import resources
from string import Template
from typing import Any, Generic, TypeVar

from astroludo.record import Record
from astroludo.ui import front_end, svg
from astroludo.ui.picture import ROOT_ATTRIBUTES, Layer
from astroludo.viewers import ALL, PUBLIC, Viewer

_T = TypeVar("_T", bound=Hashable)
_PROGRESS_STEPS = 256


class _Numbering(dict[_T, int], Generic[_T]):
    """Numbers things in the order in which they are first looked up."""

    def __missing__(self, key: _T) -> int:
        self[key] = len(self)
        return self[key]


def replay_page(record: Record, viewer: Viewer, report: Callable[[int], None]) -> str:
    """The HTML. It holds only what `viewer` may know. `report` is told the steps done."""
    packed = zlib.compress(
        json.dumps(_frames(record, viewer, report), separators=(",", ":")).encode()
    )
    game = record.game
    options = (
        _option_text(key, value)
        for key, value in game.options.items()
        if not isinstance(value, list) and value is not False
    )
    eyes = {PUBLIC: "an onlooker", ALL: "the referee"}
    seen_by = f"seat {viewer}" if isinstance(viewer, int) else eyes[viewer]
    script = _asset("page.js")
    return Template(_asset("page.html")).substitute(
        title=game.name.replace("_", " ").title(),
        details=svg.escape(f"{', '.join(options)}; as seen by {seen_by}"),
        board=svg.element("svg", "", id="board", **ROOT_ATTRIBUTES),
        style=_asset("page.css"),
        data=base64.b64encode(packed).decode(),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _option_text(key: str, value: Any) -> str:
    name = key.replace("_", " ")
    if value is True:
        return name
    return f"{name}: {value['name'] if isinstance(value, dict) else value}"


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


def _frames(record: Record, viewer: Viewer, report: Callable[[int], None]) -> dict[str, Any]:
    """Columns with an entry for the start and one for each step."""
    painter, narrator, guide = front_end(record.game)
    end, state = record.replay(), record.replay(0)
    # What `play` returns is the referee's, so it serves only to count the viewer's events.
    all_events = end.events(viewer)
    events = state.events(viewer)
    layers, texts = _Numbering[Layer](), _Numbering[str]()
    shown: tuple[Layer, ...] = ()
    names = ("changes", "size", "status", "turn", "actor", "scores", "projected", "lines")
    columns: dict[str, list[Any]] = {name: [] for name in names}
    for index, step in enumerate((None, *record.steps)):
        actor = None if step is None else state.player
        count = 0 if step is None else len(state.play(step))
        caused = all_events[len(events) : len(events) + count]
        events += caused
        view = state.view(viewer)
        picture = painter.draw(view, events, ())
        changes = [
            number
            for slot, layer in enumerate(picture.layers)
            if not shown or layer != shown[slot]
            for number in (slot, layers[layer])
        ]
        shown = picture.layers
        row = (
            changes,
            texts[f"0 0 {picture.width} {picture.height}"],
            texts[picture.description],
            guide.turn(view),
            actor,
            state.scores,
            state.projected_scores,
            [texts[line] for line in narrator.story(caused)],
        )
        for column, value in zip(columns.values(), row, strict=True):
            column.append(value)
        if index % _PROGRESS_STEPS == 0:
            report(index)
    steps = [texts[text] for text in ("start", *end.history(viewer))]
    fragments = [[texts[fragment] for fragment in layer] for layer in layers]
    seats = {"names": narrator.names, "colors": painter.colors}
    return {**columns, **seats, "steps": steps, "layers": fragments, "texts": list(texts)}
