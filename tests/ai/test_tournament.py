"""`run_tournament`: seating, pairing, and what the result shows."""

import csv
import itertools
import json
import math
import pickle
from collections import Counter
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest
from scipy.stats import chisquare

import astroludo
from ai.match_bots import Answering, Counting, Spy
from ai.short_games import GAMES, short
from astroludo import SPRT, SetupError, run_match, run_tournament
from astroludo.bots import Greedy, Random, Search
from astroludo.match.pairing import Deal
from astroludo.match.seating import tournament_fixtures

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
TILES = astroludo.make("constellations")
HERE = {"seed": 1, "isolate": False}


def seatings(bots, seats, games):
    return [it.bots for it in itertools.islice(tournament_fixtures(bots, seats, True), games)]


@pytest.mark.parametrize(("bots", "seats"), [(b, s) for s in range(2, 7) for b in range(s, 8)])
def test_every_seating_comes_up_once_before_any_repeats(bots, seats):
    everyone = list(itertools.permutations(range(bots), seats))
    assert sorted(seatings(bots, seats, len(everyone))) == everyone


@pytest.mark.parametrize(("bots", "seats"), [(b, s) for s in range(3, 7) for b in range(2, s)])
def test_too_few_bots_share_the_seats_evenly(bots, seats):
    tables = seatings(bots, seats, bots * seats)
    assert all(max(Counter(it).values()) - min(Counter(it).values()) <= 1 for it in tables)
    assert all(len(set(it)) == bots for it in tables)
    assert set(Counter(pair for it in tables for pair in enumerate(it)).values()) == {seats}


def test_a_large_field_is_even_long_before_a_round_ends():
    tables = seatings(31, 6, 31 * 6 * 3)
    assert set(Counter(pair for it in tables for pair in enumerate(it)).values()) == {6 * 3}


def test_no_deal_repeats_a_seating():
    for bots, seats in itertools.product(range(2, 8), range(2, 7)):
        fixtures = list(itertools.islice(tournament_fixtures(bots, seats, True), 120))
        assert len({(it.deal, it.bots) for it in fixtures}) == 120


@each_game
def test_paired_games_replay_to_their_results(game):
    bots = [Greedy(), Random(), Counting()]
    result = run_tournament(game, bots, games=6, keep_records=True, **HERE)
    for played in result.games:
        end = played.record.replay()
        assert end.is_over
        assert (played.scores, played.winning_seats) == (end.scores, end.winners)
    assert sum(result.wins) + result.truncated == pytest.approx(6)
    assert pickle.loads(pickle.dumps(result)) == result


def steps(played, word):
    return [step for step in played.record.steps if step.startswith(word)]


def paired_games(game):
    bots = [Greedy(), *[Random()] * (game.num_players - 1)]
    games = 3 * game.num_players
    played = run_match(game, bots, games=games, seed=1, paired=True, keep_records=True).games
    return [played[it : it + game.num_players] for it in range(0, games, game.num_players)]


@pytest.mark.parametrize("name", ["carcassonne", "carcassonne_classic", "constellations"])
def test_a_deal_draws_alike_whatever_battles_are_fought(name):
    deals = paired_games(astroludo.make(name))
    assert all(steps(one, "draw") == steps(other, "draw") for one, other in deals)
    assert len({tuple(steps(one, "draw")) for one, _ in deals}) == 3
    if name == "carcassonne":
        assert any(len(steps(one, "roll")) != len(steps(other, "roll")) for one, other in deals)


@pytest.mark.parametrize("word", ["roll", "encounter"])
def test_a_deal_of_starfarers_has_the_same_rolls_and_encounters(word):
    for deal in paired_games(short("starfarers", max_turns=60)):
        assert len({len(it.record.steps) for it in deal}) > 1
        columns = list(zip(*(steps(it, word) for it in deal), strict=False))
        assert columns
        assert all(len(set(column)) == 1 for column in columns)


def test_a_deal_keeps_the_odds_exact_as_they_change():
    def draws(seed):
        deal, bag, drawn = Deal(seed), Counter({0: 3, 1: 2, 2: 1}), []
        for _ in range(3):
            drawn.append(deal.pick([(it, count / bag.total()) for it, count in (+bag).items()]))
            bag[drawn[-1]] -= 1
        return tuple(drawn)

    seen = Counter(map(draws, range(6000)))
    ways = Counter(itertools.permutations([0, 0, 0, 1, 1, 2], 3))
    assert chisquare([seen[it] for it in ways], [50 * it for it in ways.values()]).pvalue > 0.01


def test_a_paired_bot_is_shown_a_state_that_rolls_its_own_dice():
    spy = Spy()
    run_match(TILES, [spy, Random()], games=2, seed=1, paired=True)
    assert {state.manual_chance for state, _ in spy.calls} == {False}


def test_a_bot_splits_every_deal_with_itself():
    result = run_match(TILES, [Greedy()] * 2, games=60, seed=1, paired=True)
    assert result.wins == (30, 30)
    low, high = result.confidence_intervals()[0]
    # One deal in 30 that went the other way would be no surprise.
    assert 0.4 < low < 0.5 - 1 / 60 < 0.5 + 1 / 60 < high < 0.6


class Backward(Executor):
    """Finishes its tasks from last to first, once it has `count` of them."""

    def __init__(self, count):
        self.count, self.tasks = count, []

    def submit(self, call):
        self.tasks.append((Future(), call))
        if len(self.tasks) == self.count:
            for task, work in reversed(self.tasks):
                task.set_result(work())
        return self.tasks[-1][0]


@pytest.mark.parametrize("game", [TILES, astroludo.make("constellations", players=3)], ids=str)
def test_the_test_stops_at_the_same_game_in_any_order(game):
    run = {"games": 60, "stop": SPRT(0, 100), **HERE}
    local = run_tournament(game, [Greedy(), Random()], **run)
    assert local.sprt.accepted == "H1"
    assert len(local.games) < 60
    assert len(local.games) % game.num_players == 0
    with ThreadPoolExecutor(3) as threads:
        for split in [{"executor": Backward(60)}, {"executor": threads, "chunk_size": 7}]:
            assert run_tournament(game, [Greedy(), Random()], **run, **split) == local


def test_a_match_tests_one_bot_against_several_of_another():
    game = astroludo.make("constellations", players=3)
    run = {"games": 300, "seed": 1, "stop": SPRT(0, 100)}
    assert run_match(game, [Random(), Greedy(), Greedy()], **run).sprt.accepted == "H0"
    assert run_match(game, [Greedy(), Random(), Random()], **run).sprt.accepted == "H1"
    assert (
        run_match(game, [Greedy(), Random(), Random()], **run | {"games": 2}).sprt.accepted is None
    )
    with pytest.raises(SetupError, match="compares 2 bots, not 3"):
        run_match(game, [Search(1), Search(2), Random()], **run)


def test_the_figures_of_a_clear_order():
    result = run_tournament(TILES, [Random(), Greedy(), Answering()], games=12, **HERE)
    assert (result.played, result.wins, result.forfeits) == ((8, 8, 8), (4, 8, 0), (0, 0, 8))
    assert result.head_to_head[1][0] == astroludo.HeadToHead(games=4, wins=4, losses=0)
    assert [it.share for it in result.head_to_head[0]] == [None, 0, 1]
    assert result.ratings[0] == astroludo.Rating(0, 0, 0)
    assert result.difference("Greedy", "Random") == result.ratings[1]
    assert [line.split()[1] for line in str(result).splitlines()[2:5]] == [
        "Greedy",
        "Random",
        "Answering",
    ]
    assert "Answering forfeited 8: in game 2 it chose the illegal action" in str(result)
    data = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert (data["ratings"][1]["high"], data["ratings"][2]["low"]) == (None, None)
    for wrong in ("Nobody", 3, -1):
        with pytest.raises(SetupError):
            result.difference(wrong, 0)


def test_a_bot_that_never_played_has_no_limits():
    result = run_tournament(TILES, [Random()] * 3, games=1, **HERE)
    assert (result.ratings[2].low, result.ratings[2].high) == (-math.inf, math.inf)
    assert "nan" not in f"{result}{result.to_csv()}{result.to_dict()}"


def test_two_bots_play_a_team_game_as_two_teams():
    game = short("carcassonne", players=4, teams=True)
    assert run_tournament(game, [Greedy(), Random()], games=4, **HERE).wins == (4, 0)


def test_bots_of_one_class_get_names_of_their_own():
    bots = [Search(1), Search(2), Random(), Random(), Greedy()]
    assert run_tournament(TILES, bots, games=1, **HERE).names == (
        "Search(simulations=1)",
        "Search(simulations=2)",
        "Random #3",
        "Random #4",
        "Greedy",
    )


@pytest.mark.parametrize("run", [run_match, run_tournament])
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " =1", '=A1,"x"', "\uff1d1"])
def test_a_name_stays_text_in_the_csv(run, name):
    result = run(TILES, [Greedy(), Random()], games=2, names=[name, "a;=1\n\x1b"], **HERE)
    header, first, second = csv.reader(result.to_csv().splitlines())
    assert (first[0], second[0]) == (f"'{name}", r"a;=1\n\x1b")
    assert all(cell[0].isalpha() for cell in header)
    assert float(second[header.index("elo")]) == result.ratings[1].elo < 0
    assert "\x1b" not in str(result)


@pytest.mark.parametrize(
    ("change", "error", "complaint"),
    [
        ({"bots": [Random()]}, SetupError, "at least 2 bots"),
        ({"paired": "no"}, TypeError, "paired must be True or False"),
        ({"on_error": "ignore"}, SetupError, "on_error must be"),
        ({"move_seconds": 0}, SetupError, "move_seconds must be above 0"),
        ({"move_seconds": math.nan}, SetupError, "move_seconds must be above 0"),
        ({"move_seconds": "1"}, TypeError, "move_seconds must be a number"),
        ({"move_seconds": 1, "isolate": False}, SetupError, "needs isolate"),
        ({"isolate": "no"}, TypeError, "isolate must be True or False"),
        ({"journal": 3}, TypeError, "journal must be a path"),
        ({"journal": "."}, SetupError, "a plain file"),
        ({"stop": (0, 5)}, TypeError, "stop must be a SPRT"),
        ({"stop": SPRT(0, 5), "bots": [Random()] * 3}, SetupError, "compares 2 bots, not 3"),
    ],
)
def test_mistakes_are_named(change, error, complaint):
    with pytest.raises(error, match=complaint):
        run_tournament(**{"game": TILES, "bots": [Random()] * 2, "games": 1, "seed": 1, **change})
