"""The games and their options as a form, and the game that a filled-in form asks for."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache, partial
from typing import Any

from astroludo import _options
from astroludo.bots import Greedy
from astroludo.game import Game
from astroludo.registry import GAMES, make, optional_module
from astroludo.tabletop import PieceSet
from astroludo.viewers import PUBLIC
from astroludo.web.frames import scene
from astroludo.web.refusal import Refusal, field

_COVER_DECISIONS = 44


def title(name: str) -> str:
    """What people call the game."""
    return str(_declared(name, "TITLE") or name.replace("_", " ").title())


def _declared(name: str, constant: str) -> Any:
    return getattr(optional_module(name, "ui.flags"), constant, {})


@cache
def entry(name: str) -> dict[str, Any]:
    """All that the form for a new game shows."""
    options = _options.defaults(GAMES[name])
    options.pop("players", None)
    fields = [_field(name, option, default) for option, default in options.items()]
    switched_on = [{it["name"]: True} for it in fields if it["kind"] == "switch"]
    counts = {
        count
        for others in ({}, *switched_on)
        for count in _options.accepted(GAMES[name], "players", _options.PLAYER_COUNTS, others)
    }
    game = make(name)
    return {
        "name": name,
        "title": title(name),
        "players": game.num_players,
        "player_counts": sorted(counts),
        "options": [it for it in fields if it["kind"] != "choice" or len(it["choices"]) > 1],
        "cover": _cover(game),
    }


def _field(name: str, option: str, default: object) -> dict[str, Any]:
    allows: Any = partial(_options.annotated_class, GAMES[name], option)
    choices = list(allows(StrEnum) or _declared(name, "BUILT_IN").get(option, ()))
    if allows(PieceSet):
        kind, choices = "set", choices or [default]
    elif choices:
        kind = "choice"
    elif allows(bool):
        kind = "switch"
    elif allows(int) or allows(float):
        kind = "number"
    else:
        kind = "list" if allows(Sequence) and not allows(str) else "text"
    advice = _declared(name, "HELP").get(option, "")
    return {"name": option, "kind": kind, "default": default, "choices": choices, "help": advice}


def _cover(game: Game) -> dict[str, Any]:
    state = game.new_state(seed=1)
    for step in range(_COVER_DECISIONS):
        if not state.is_over:
            state.apply(Greedy().choose(state, step))
    return scene(state, PUBLIC)


def build(name: str, options: Mapping[str, Any]) -> Game:
    """A set of one's own comes as `{"toml": text}`, never as a path."""
    if name not in GAMES:
        raise Refusal(f"there is no such game: use one of {', '.join(GAMES)}")

    def read(option: str, value: object) -> object:
        set_type = _options.annotated_class(GAMES[name], option, PieceSet)
        if set_type is None or not isinstance(value, dict):
            return value
        return set_type.from_toml(field(value, "toml", str))

    return make(name, **{option: read(option, value) for option, value in options.items()})
