"""A session as versioned JSON. `docs/formats.md` describes it."""

import dataclasses
import json
import numbers
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from astroludo import _files, _native
from astroludo import bots as built_in
from astroludo.bots import Bot
from astroludo.errors import RecordError, SetupError
from astroludo.record import Record
from astroludo.state import State

FORMAT = 1

_KINDS = {str: "text", bool: "true or false", list: "a list", dict: "an object", int: "an integer"}
_BUILT_IN = {
    name: kind
    for name in built_in.__all__
    if dataclasses.is_dataclass(kind := getattr(built_in, name)) and hasattr(kind, "choose")
}


class MissingBotError(RecordError):
    """A seat's bot is neither built in nor given."""

    label: str


class Contents(NamedTuple):
    """All that a file holds."""

    state: State
    seats: Sequence[Bot[Any] | None]
    labels: Sequence[str]
    open_hands: bool


def write(contents: Contents) -> str:
    """The text of the file."""
    seats = zip(contents.seats, contents.labels, strict=True)
    header = {
        "format": FORMAT,
        "seats": [{"label": label, **_written_bot(bot)} for bot, label in seats],
        "open_hands": contents.open_hands,
    }
    text = f'{_files.to_json(header)[:-1]},\n "state": {contents.state._pickle()}}}\n'
    _native.check_record_size(text)
    return text


def _written_bot(bot: Any) -> dict[str, object]:
    if bot is None:
        return {"bot": None}
    if _BUILT_IN.get(name := type(bot).__name__) is type(bot):
        values = {it.name: getattr(bot, it.name) for it in dataclasses.fields(bot) if it.init}
        settings = {key: value for key, value in values.items() if value is not None}
        if all(isinstance(it, numbers.Real) for it in settings.values()):
            return {"bot": name, "settings": settings}
    return {"bot": "custom"}


def is_session(text: str) -> bool:
    """Whether the text means to be a session, and not a record."""
    try:
        return "seats" in json.loads(text)
    except (ValueError, TypeError, RecursionError):
        return False


def read(text: str, bots: Mapping[str, Bot[Any]]) -> Contents:
    """Checks the text, and replays its game. Any fault is a `RecordError`."""
    _native.check_record_size(text)
    try:
        data = json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except RecordError:
        raise
    except (ValueError, RecursionError) as fault:
        raise RecordError(f"a session is JSON, and this is not: {fault}") from None
    if isinstance(data, dict):
        if "steps" in data:
            raise RecordError("this is a record: replay it, and give that to Session.from_state")
        if type(version := data.get("format")) is int and version > FORMAT:
            raise RecordError(f"the session has format {version}: upgrade astroludo to read it")
    _check(data, "a session", format=int, seats=list, open_hands=bool, state=dict)
    if data["format"] != FORMAT:
        raise RecordError(f"format must be {FORMAT}, not {data['format']}")
    game = Record._read(json.dumps(data["state"].get("record"))).game
    state = game._state(game._rules.unpickle(json.dumps(data["state"])))
    if len(data["seats"]) != game.num_players:
        raise RecordError(f"{game.num_players} players need as many seats")
    seats = [_read_bot(it, f"seat {seat}", bots) for seat, it in enumerate(data["seats"])]
    return Contents(state, seats, [it["label"] for it in data["seats"]], data["open_hands"])


def _read_bot(data: Any, seat: str, bots: Mapping[str, Bot[Any]]) -> Bot[Any] | None:
    if isinstance(data, dict) and data.get("bot", "") is None:
        _check(data, seat, label=str, bot=type(None))
        return None
    data = {"settings": {}, **data} if isinstance(data, dict) else data
    _check(data, seat, label=str, bot=str, settings=dict)
    label, name, settings = data["label"], data["bot"].strip().lower(), data["settings"]
    if label in bots:
        return bots[label]
    kind: Any = next((kind for it, kind in _BUILT_IN.items() if it.lower() == name), None)
    if kind is None:
        missing = MissingBotError(f"{seat} needs the bot {label!r}, which is not built in or given")
        missing.label = label
        raise missing
    if not all(isinstance(it, numbers.Real) for it in settings.values()):
        raise RecordError(f"{seat}: a bot's settings must be numbers")
    try:
        bot: Bot[Any] = kind(**settings)
    except (TypeError, SetupError) as fault:
        raise RecordError(f"{seat}: {fault}") from None
    return bot


def _check(data: Any, title: str, **kinds: type) -> None:
    """Requires exactly these keys."""
    if not isinstance(data, dict):
        raise RecordError(f"{title} must be an object with the keys {', '.join(kinds)}")
    for key in data:
        if key not in kinds:
            raise RecordError(f"{title} has the unknown key {key!r}: use {', '.join(kinds)}")
    for key, kind in kinds.items():
        if key not in data:
            raise RecordError(f"{title} lacks the key {key!r}")
        if type(data[key]) is not kind:
            raise RecordError(f"{key} of {title} must be {_KINDS[kind]}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(f"the key {key!r} is repeated")
    return data
