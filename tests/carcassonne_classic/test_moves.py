"""The notation, action ids, and what a refusal says."""

import pytest

from astroludo import ALL, NotationError, Reason
from astroludo.carcassonne_classic import Deploy, Draw, Edge, FeatureKind, Game, Pass, Place
from carcassonne_classic.table import play
from scripted import check_explanation, check_spellings


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("draw d", Draw("d")),
        ("place 1,-2 90", Place((1, -2), 90)),
        ("deploy road E", Deploy(FeatureKind.ROAD, Edge.E)),
        ("deploy farm NNW", Deploy(FeatureKind.FARM, Edge.NNW)),
        ("deploy farm inner", Deploy(FeatureKind.FARM, Edge.INNER)),
        ("deploy cloister", Deploy(FeatureKind.CLOISTER)),
        ("deploy large city N", Deploy(FeatureKind.CITY, Edge.N, large=True)),
        ("deploy large cloister", Deploy(FeatureKind.CLOISTER, large=True)),
        ("pass", Pass()),
    ],
)
def test_a_move_is_written_one_way_and_read_in_any_case(text, move):
    game = Game()
    assert (str(move), game.move_from_dict(move.to_dict())) == (text, move)
    spellings = [text, text.upper(), text.lower(), f" {text.replace(' ', '  ')} "]
    assert set(map(game.parse_move, spellings)) == {move}


NO_MOVES = """deploy; deploy N; deploy road; deploy farm; deploy large; deploy road NNW;
deploy city ESE; deploy city inner; deploy farm N; deploy farm NE; deploy cloister N;
deploy huge city N; deploy city N large; deploy field N; place 1,0; place 1,0 45; draw; roll 3"""


@pytest.mark.parametrize("text", [it.strip() for it in NO_MOVES.split(";")])
def test_text_that_is_no_move(text):
    with pytest.raises(NotationError):
        Game().parse_move(text)


def placing():
    state = play(start="d", left=["u", "c"])
    state.play("draw u")
    return state


def deploying(**options):
    """Seat 1 has extended the road of seat 0, with a tile that has a city to the north."""
    return play("u 1,0: road E", "d 2,0: ?", start="road-ew", **options)


@pytest.mark.parametrize(
    ("state", "listed", "others"),
    [
        (placing, "place 1,0 0", ["place 1,0 180", Place((1, 0), 180)]),
        (deploying, "deploy city N", ["deploy small city N"]),
        (deploying, "deploy farm ESE", ["deploy farm WSW", Deploy(FeatureKind.FARM, Edge.SSE)]),
        (lambda: play("u 1,0: ?", start="road-e"), "deploy road E", ["deploy road W"]),
        (lambda: play("u 1,0: ?", start="road-e"), "deploy farm NNW", ["deploy farm SSW"]),
    ],
    ids=["half turn", "small", "another half-edge", "another side", "another part"],
)
def test_any_spelling_of_a_move_plays_the_listed_one(state, listed, others):
    check_spellings(state, listed, others)


@pytest.mark.parametrize(
    ("name", "start", "target", "number"),
    [
        ("d", "city-s", "city N", 0),
        ("l", "city-s", "road W", 3),
        ("b", "grass", "cloister", 4),
        ("b", "grass", "farm NNW", 5),
        ("road-e-road-w-city-ns", "city-s", "farm WNW", 12),
        ("city-n-city-e-city-s-city-w", "city-s", "farm inner", 13),
    ],
)
def test_the_action_id_of_a_deployment(name, start, target, number):
    state = play(f"{name} 0,1: ?", start=start, inns_and_cathedrals=True)
    moves = ["pass", f"deploy {target}", f"deploy large {target}"]
    assert list(map(state.encode_move, moves)) == [0, 1 + 2 * number, 2 + 2 * number]


def test_the_action_ids_of_a_draw_and_a_placement():
    state = Game().new_state(0, manual_chance=True)
    assert [state.encode_move(f"draw {name}") for name in "adx"] == [0, 3, 23]
    state.play("draw v")
    assert state.encode_move("place -1,0 270") == 29 + 4 * state.view(ALL).cells.index((-1, 0)) + 3


@pytest.mark.parametrize(
    ("state", "move", "reason", "named"),
    [
        (placing, "place 0,0 0", "CELL_TAKEN", ["0,0"]),
        (placing, "place 1,1 0", "CELL_DETACHED", ["1,1"]),
        (placing, "place 1,0 90", "EDGE_MISMATCH", [r"west|\bW\b", "grass", "road"]),
        (placing, "place 0,-1 90", "EDGE_MISMATCH", [r"south|\bS\b", "road", "city"]),
        (placing, "deploy road E", "WRONG_PHASE", ["place"]),
        (deploying, "draw grass", "WRONG_PHASE", ["deploy"]),
        (deploying, "deploy road W", "FEATURE_OCCUPIED", ["road"]),
        (deploying, "deploy large city N", "NO_MEEPLE", ["large"]),
        (deploying, "deploy road N", "NO_FEATURE", ["road"]),
        (deploying, "deploy city E", "NO_FEATURE", ["city"]),
        (deploying, "deploy city S", "NO_FEATURE", ["south", "grass"]),
        (deploying, "deploy farm NNE", "NO_FEATURE", ["farm"]),
        (deploying, "deploy farm inner", "NO_FEATURE", ["farm"]),
        (deploying, "deploy cloister", "NO_FEATURE", ["cloister"]),
        (lambda: deploying(farmers=False), "deploy farm ESE", "NO_FARMERS", ["farmers"]),
        (lambda: play("b 1,0"), "draw b", "IMPOSSIBLE_OUTCOME", ["left"]),
        (lambda: play("b 1,0", left=[]), "pass", "GAME_OVER", ["over"]),
    ],
)
def test_a_refusal_gives_its_reason_and_names_the_cause(state, move, reason, named):
    check_explanation(state(), move, Reason[reason], named)
