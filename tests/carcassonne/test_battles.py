"""C7 to C9 and C15: battles, dice and teams."""

import pytest

from astroludo import ALL, SetupError
from astroludo.carcassonne import Army, Game, Phase
from carcassonne.table import build, dice, feature, play, run, supplies
from scripted import legal, odds


def contested(state):
    view = state.view(ALL)
    return view.features[view.battle.feature]


def duel(kind="route", **options):
    """Seats 0 and 1 meet with a small meeple each, on three tiles that are open at both ends."""
    return build(f"{kind}-ew 1,1: small E", f"{kind}-ew 3,1: small E", f"{kind}-ew 2,1", **options)


def melee():
    """Seats 0 to 3 meet on an open field, with one, two, one and two dice."""
    return build(
        "field-s 2,1: small S",
        "space 1,1",
        "space 3,1",
        "field-ew 1,2: large E",
        "space 1,3",
        "field-w 3,2: large W",
        "field-n 2,3: small N",
        "field-nesw 2,2",
        players=4,
    )


@pytest.mark.parametrize("kind", ["route", "field"])
def test_c7_joining_rival_features_starts_a_battle_even_on_an_open_one(kind):
    state = duel(kind)
    assert (state.view(ALL).phase, state.is_chance, state.player) == (Phase.BATTLE, True, None)
    assert (contested(state).kind, contested(state).owners) == (kind, (0, 1))


def test_c7_the_meeple_is_deployed_before_the_battle():
    state = build("route-ew 1,1: small E", "route-ew 3,1: small E", "route-ew-field-s 2,1: ?")
    assert (state.player, state.view(ALL).battle) == (0, None)
    state.play("deploy small S")
    assert contested(state).kind == "route"


def test_c7_others_battle_in_the_turn_of_a_bystander():
    state = duel(players=3)
    assert (state.view(ALL).active, dice(state)) == (2, {(0,): 1, (1,): 1})
    run(state, "roll 1 2")
    assert (state.view(ALL).active, state.scores) == (0, (1, 0, 0))


def test_c7_players_of_one_faction_are_rivals():
    assert dice(duel(colors=["red", "green"])) == {(0,): 1, (1,): 1}


def test_c7_one_players_meeples_meet_in_peace():
    state = build("route-ew 1,1: small E", "wait", "route-ew 3,1: large E", "route-ew 2,1")
    assert state.view(ALL).phase == Phase.DRAW
    assert len(feature(state, (2, 1), "E").meeples) == 2


def test_c7_rivals_on_different_features_of_a_tile_do_not_fight():
    state = build("route-ew 1,1: small E", "route-ew 3,1: small E", "route-e-route-w 2,1")
    assert state.view(ALL).phase == Phase.DRAW


def test_c7_nothing_is_scored_until_the_battle_is_over():
    state = build(
        "route-e 1,1: small E",
        "route-w 3,1: small W",
        "space 1,2",
        "field-n 2,2: small N",
        "route-ew-field-s 2,1",
    )
    assert state.scores == (0, 0)
    run(state, "roll 6 1")
    assert state.scores == (3, 1 + 4)


@pytest.mark.parametrize(
    ("sizes", "planet", "count"),
    [
        (["small"], "planet", 1),
        (["large"], "planet", 2),
        (["small", "small"], "planet", 2),
        (["small", "large"], "planet", 3),
        (["small", "small", "small"], "planet", 3),
        (["small", "small", "large"], "planet", 3),
        (["small"], "planet-rebel", 2),
        (["small"], "planet-hunter", 1),
        (["small"], "planet-rebel-rebel", 2),
        (["small"], "planet-hunter-rebel", 2),
        (["large"], "planet-rebel", 3),
        (["small", "large"], "planet-rebel", 3),
    ],
)
def test_c8_dice_come_from_meeples_and_one_symbol_and_c9_pays_the_loser_for_each(
    sizes, planet, count
):
    script = [f"{planet} 2,1", "wait"]
    for cell, size in zip(["1,1", "3,1", "1,2"], sizes, strict=False):
        script += [f"space {cell}: {size} planet 2,1", "wait"]
    state = build(*script[:-1], "space 2,2: small planet 2,1")
    assert dice(state) == {(0,): count, (1,): 1}
    run(state, "roll 5 6")
    assert state.scores == (count, 0)
    assert supplies(state) == [(4, 1), (3, 1)]


@pytest.mark.parametrize(
    ("color", "faction"),
    [
        ("red", "rebel"),
        ("green", "rebel"),
        ("black", "empire"),
        ("white", "empire"),
        ("orange", "hunter"),
    ],
)
def test_c8_a_symbol_anywhere_on_the_feature_helps_its_faction(color, faction):
    rival = "red" if color == "orange" else "orange"
    state = build(
        "route-ew 1,1: small E",
        f"route-ew-{faction} 3,1: small E",
        "route-ew 2,1",
        colors=[color, rival],
    )
    assert dice(state) == {(0,): 2, (1,): 1}


def test_c8_symbols_on_the_same_tiles_other_features_do_not_help():
    state = build(
        "route-ew-field-s-rebel 1,1: small E",
        "route-ew-planet-empire 3,1: small E",
        "route-ew-route-s-rebel 2,1",
    )
    assert dice(state) == {(0,): 1, (1,): 1}


def test_c8_symbols_around_a_planet_do_not_help():
    state = play(
        "field-s-rebel 0,1: small planet 0,0", "planet-empire 1,0: small planet 0,0", start="planet"
    )
    assert dice(state) == {(0,): 1, (1,): 1}


@pytest.mark.parametrize(
    ("size", "planet", "ways"),
    [
        ("small", "planet", [1, 1, 1, 1, 1, 1]),
        ("large", "planet", [1, 3, 5, 7, 9, 11]),
        ("large", "planet-rebel", [1, 7, 19, 37, 61, 91]),
    ],
)
def test_c8_a_roll_is_the_highest_of_the_armys_dice(size, planet, ways):
    state = play(f"space 0,1: {size} planet 0,0", "space 1,0: small planet 0,0", start=planet)
    assert odds(state) == {f"roll {n}": way / sum(ways) for n, way in enumerate(ways, start=1)}
    state.play("roll 6")
    assert odds(state) == {f"roll {n}": 1 / 6 for n in range(1, 7)}


@pytest.mark.parametrize(("rolls", "winner", "scores"), [("6 5", 0, (0, 1)), ("1 2", 1, (1, 0))])
def test_c9_the_winner_stays_and_the_loser_goes_home(rolls, winner, scores):
    state = duel()
    run(state, f"roll {rolls}")
    assert state.scores == scores
    assert feature(state, (2, 1), "E").owners == (winner,)
    assert (supplies(state)[winner], supplies(state)[1 - winner]) == ((3, 1), (4, 1))
    assert (state.view(ALL).phase, state.view(ALL).active) == (Phase.DRAW, 1)


def test_c9_the_losers_meeples_elsewhere_stay():
    state = build("route-ew 1,1: small E", "route-ew 3,1: small E", "route-ew-field-s 2,1: large S")
    run(state, "roll 1 2")
    assert supplies(state) == [(4, 0), (3, 1)]


def test_c9_every_tie_pays_a_point_however_long_the_battle_lasts():
    state = duel()
    for ties in range(1, 301):
        run(state, "roll 3 3")
        assert state.scores == (ties, ties)
    run(state, "roll 3 4")
    assert state.scores == (301, 300)


def test_c9_armies_roll_in_seat_order_whoever_is_active():
    state = melee()
    assert state.view(ALL).active == 3
    run(state, "roll 2 5")
    assert state.view(ALL).battle.armies == (
        Army((0,), 1, 2),
        Army((1,), 2, 5),
        Army((2,), 1, None),
        Army((3,), 2, None),
    )
    assert state.scores == (0, 0, 0, 0)


def test_c9_a_tie_below_the_best_roll_is_a_plain_loss():
    state = melee()
    run(state, "roll 4 4 5 4")
    assert (state.scores, state.view(ALL).battle) == ((1, 2, 0, 2), None)


def test_c9_losers_drop_out_while_the_tied_roll_on():
    state = melee()
    run(state, "roll 6 6 1 6")
    assert (state.scores, dice(state)) == ((1, 1, 1, 1), {(0,): 1, (1,): 2, (3,): 2})
    assert supplies(state)[2] == (4, 1)
    run(state, "roll 2 1 2")
    assert (state.scores, dice(state)) == ((2, 3, 1, 2), {(0,): 1, (3,): 2})
    run(state, "roll 4 3")
    assert state.scores == (2, 3, 1, 4)
    assert feature(state, (2, 2), "N").owners == (0,)


@pytest.mark.parametrize(("down", "across"), [("field", "route"), ("route", "field")])
def test_several_battles_go_by_side_and_the_planets_is_last(down, across):
    state = build(
        "planet 1,1",
        "space 3,1",
        f"{across}-e 1,2: small E",
        f"{across}-w 3,2: small W",
        f"{down}-s 2,1: small S",
        "space 0,1: small planet 1,1",
        "space 1,3",
        f"{down}-n 2,3: small N",
        f"{across}-ew-{down}-ns 2,2: small planet 1,1",
    )
    for kind, losses in [(down, 0), (across, 1), ("planet", 2)]:
        assert (contested(state).kind, state.scores) == (kind, (0, losses))
        run(state, "roll 2 1")
    assert state.scores == (3 + 6, 3)


def test_a_battle_in_the_last_turn_comes_before_the_final_scoring():
    state = duel(left=[])
    assert not state.is_over
    run(state, "roll 1 6")
    assert (state.is_over, state.scores) == (True, (1, 3))


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2},
        {"players": 3},
        {"players": 5},
        {"players": 4, "colors": ["red", "green", "black", "white"]},
        {"players": 4, "colors": ["red", "black", "green", "orange"]},
    ],
)
def test_c15_teams_need_four_players_with_rebels_and_empire_alternating(options):
    with pytest.raises(SetupError, match="team"):
        Game(teams=True, **options)


def teams(*script, **options):
    return build(*script, players=4, teams=True, **options)


def test_c15_teammates_share_a_feature_in_peace_and_it_pays_once():
    state = teams("route-e 1,1: small E", "wait", "route-w 3,1: large W", "route-ew 2,1")
    assert state.scores == (3, 0, 3, 0)
    assert supplies(state) == [(4, 1)] * 4


def test_c15_a_teammates_meeple_bars_a_route():
    assert legal(teams("route-ew 1,1: small E", "wait", "route-ew 2,1: ?")) == {"pass"}


@pytest.mark.parametrize(
    ("first", "second", "planet", "count"),
    [
        ("small", "small", "planet", 2),
        ("small", "small", "planet-rebel", 3),
        ("large", "large", "planet", 3),
    ],
)
def test_c15_teammates_pool_their_dice_and_lose_together(first, second, planet, count):
    state = teams(
        f"{planet} 2,1: {first} planet 2,1",
        "wait",
        f"space 1,1: {second} planet 2,1",
        "space 3,1: small planet 2,1",
    )
    assert dice(state) == {(0, 2): count, (1, 3): 1}
    run(state, "roll 4 4")
    assert state.scores == (1, 1, 1, 1)
    run(state, "roll 4 5")
    assert state.scores == (1 + count, 1, 1 + count, 1)
    assert supplies(state) == [(4, 1), (4, 1), (4, 1), (3, 1)]


def test_c15_the_team_of_seat_0_rolls_first_whichever_member_fights():
    state = teams("wait", "planet 2,1: large planet 2,1", "space 1,1: small planet 2,1")
    assert state.view(ALL).battle.armies == (Army((0, 2), 1, None), Army((1, 3), 2, None))


def test_c15_the_empire_may_start():
    state = teams(
        "planet-empire 2,1: small planet 2,1",
        "space 1,1: small planet 2,1",
        colors=["white", "green", "black", "red"],
    )
    assert dice(state) == {(0, 2): 2, (1, 3): 1}


def test_c15_each_teammate_has_their_own_supply():
    state = teams("field-s 1,1: large S", "wait", "field-s 2,1: large S", "wait", "field-s 3,1: ?")
    assert legal(state) == {"pass", "deploy small S"}


def test_c15_a_team_wins_together_and_a_shared_feature_pays_once_at_the_end():
    state = teams("route-ew 1,1: small E", "wait", "route-ew 3,1: small E", "route-ew 2,1", left=[])
    assert (state.scores, state.winners) == ((3, 0, 3, 0), (0, 2))
    assert state.returns == (0.5, -0.5, 0.5, -0.5)
