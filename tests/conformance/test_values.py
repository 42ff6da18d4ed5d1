"""Moves, events and views as typed, frozen data."""

import dataclasses
import functools
import json
import pickle
import types
import typing

import pytest

import astroludo
from astroludo import ALL, PUBLIC
from conformance.games import midgame, samples, viewers

hints = functools.cache(typing.get_type_hints)


def conforms(value, annotation):
    """Whether a value is, all the way down, what its annotation says."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (types.UnionType, typing.Union):
        return any(conforms(value, member) for member in arguments)
    if origin is tuple:
        if type(value) is not tuple:
            return False
        members = arguments[:1] * len(value) if arguments[-1] is ... else arguments
        return len(members) == len(value) and all(map(conforms, value, members))
    if type(value) is not annotation:
        return False
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
    return all(conforms(getattr(value, it.name), hints(annotation)[it.name]) for it in fields)


def values_of(game):
    """Yields values with the type that the game's package promises for each."""
    package = getattr(astroludo, game.name)
    states = samples(game, 1, 12, manual_chance=True)
    for state in states:
        yield from ((move, package.Move) for move in state.legal_moves()[:20])
        yield from ((state.view(viewer), package.View) for viewer in (0, ALL))
    for viewer in (PUBLIC, ALL):
        yield from ((event, package.Event) for event in set(states[-1].events(viewer)))


def test_values_are_what_their_annotations_say(game):
    for value, promised in values_of(game):
        assert conforms(value, promised), value


def test_values_are_frozen_hashable_picklable_and_json(game):
    for value, _ in values_of(game):
        twin = pickle.loads(pickle.dumps(value))
        assert (twin, hash(twin)) == (value, hash(value))
        assert json.loads(json.dumps(value.to_dict())) == value.to_dict()
        assert ("type" in value.to_dict()) == isinstance(value, astroludo.Move | astroludo.Event)
        for field in dataclasses.fields(value)[:1]:
            with pytest.raises(dataclasses.FrozenInstanceError):
                setattr(value, field.name, None)


def test_a_view_is_a_snapshot(game):
    state = midgame(game)
    view, before = state.view(ALL), state.view(ALL).to_dict()
    state.apply(state.legal_actions()[0])
    assert view.to_dict() == before
    assert view != state.view(ALL)


def test_a_viewer_must_be_named(game):
    state = midgame(game)
    for ask in (state.view, state.history, state.events, state.to_text):
        for wrong in (None, "all", True, 0.0):
            with pytest.raises(TypeError, match="viewer"):
                ask(wrong)
        for absent in (-1, game.num_players):
            with pytest.raises(astroludo.SetupError, match="seat"):
                ask(absent)
    for viewer in (None, PUBLIC):
        with pytest.raises(TypeError, match="seat"):
            state.determinize(viewer, 1)


def test_every_state_can_be_printed(game):
    for state in samples(game, 2, 25, manual_chance=True):
        assert str(state) == state.to_text(PUBLIC)
        assert all(state.to_text(viewer).count("\n") > 3 for viewer in viewers(game))
        assert str(state.scores) in repr(state)
