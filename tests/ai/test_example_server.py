"""The example server, driven over HTTP on a loopback port of its own."""

import http.client
import json
import random
import runpy
import threading
from contextlib import closing
from pathlib import Path

import pytest

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "server.py"))


@pytest.fixture
def table():
    return EXAMPLE["Table"](EXAMPLE["Lander"](), seed=1)


@pytest.fixture
def ask(table):
    def ask(path, body=None, headers=None):
        body = json.dumps(body) if isinstance(body, dict) else body
        headers = {"Content-Type": "application/json"} | (headers or {})
        with closing(http.client.HTTPConnection(*server.server_address, timeout=30)) as client:
            client.request("GET" if body is None else "POST", path, body, headers)
            response = client.getresponse()
            return response.status, json.load(response)

    with EXAMPLE["make_server"](table, 0) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield ask
        server.shutdown()
        thread.join()


def test_a_visitor_plays_a_whole_game_and_hears_each_event_once(ask, table):
    rng, events, news, since = random.Random(1), [], [], 0
    while True:
        status, shown = ask(f"/game?since={since}")
        assert status == 200
        events, news, since = events + shown["events"], news + shown["news"], shown["next"]
        if shown["is_over"]:
            break
        assert ask("/move", rng.choice(shown["moves"]))[0] == 200
    assert events == [event.to_dict() for event in table.state.events(0)]
    assert {it for it in news if it.startswith("House drew")} == {"House drew a card."}
    assert any(it.startswith("House landed") for it in news)
    assert news[-1].startswith("Game over")
    status, answer = ask("/move", {"type": "pass"})
    assert (status, answer["reason"]) == (409, "game_over")


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        (["/secrets"], 404, "GET /game"),
        (["/game?since=-1"], 400, "since"),
        (["/move", "{"], 400, "not JSON"),
        (["/move", b"\xff\xfe\xfd"], 400, "not JSON"),
        (["/move", "[" * 4000], 400, "nested"),
        (["/move", '"pass"'], 400, "must be an object"),
        (["/move", {"type": "land", "corner": 1}], 400, "move.corner"),
        (["/move", {"type": "pass"}], 409, "card"),
        (["/move", "", {"Content-Length": "5000"}], 413, "4096 bytes"),
        (["/move", "", {"Content-Length": "-1"}], 400, "Content-Length"),
        (["/move", "{}", {"Content-Type": "text/plain"}], 415, "application/json"),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(ask, request_, status, cause):
    before = ask("/game")
    got, answer = ask(*request_)
    assert got == status
    assert cause in answer["error"]
    assert ask("/game") == before
