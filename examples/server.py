"""A small game server: a visitor plays Constellations against a bot, in JSON over HTTP.

python examples/server.py 8000
curl 'localhost:8000/game?since=0'
curl localhost:8000/move --json '{"type": "pass"}'

`GET /game` gives the visitor's view and moves, and the news but for the first `since` events. Its
`next` is the `since` to ask with next time. `POST /move` takes one of those moves. The server holds
one game and asks for no password, so it listens only on this computer.
"""

import json
import random
import sys
import threading
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socket import socket
from socketserver import BaseServer
from urllib.parse import parse_qs

import astroludo
from astroludo import constellations
from astroludo.bots import Bot

VISITOR, HOUSE = 0, 1
NAMES = ("Visitor", "House")
MAX_BODY_BYTES = 4096


class Lander:
    """Lands a ship whenever it can, and else plays as near the middle of the table as it can."""

    def choose(self, state: constellations.State, seed: int) -> int:
        moves = state.legal_moves()
        random.Random(seed).shuffle(moves)
        return state.encode_move(min(moves, key=self.reluctance))

    @staticmethod
    def reluctance(move: constellations.Move) -> int:
        match move:
            case constellations.Land():
                return 0
            case constellations.Place(cell=(x, y)):
                return abs(x) + abs(y)
            case _:
                return 1


class Table:
    """Holds the true state, and hands out only what the visitor may know."""

    def __init__(self, bot: Bot[constellations.State], seed: int | None = None) -> None:
        self.game = astroludo.make("constellations")
        self.state = self.game.new_state(seed)
        self._bot = bot
        self._seeds = random.Random(seed)
        self._lock = threading.Lock()

    def show(self, since: int) -> dict[str, object]:
        with self._lock:
            state = self.state.copy()
        events = state.events(VISITOR, since)
        moves = state.legal_moves() if state.player == VISITOR else []
        return {
            "view": state.view(VISITOR).to_dict(),
            "moves": [move.to_dict() for move in moves],
            "events": [event.to_dict() for event in events],
            "news": [self.game.describe(event, names=NAMES) for event in events],
            "next": since + len(events),
            "is_over": state.is_over,
        }

    def play(self, data: object) -> dict[str, object]:
        move = self.game.move_from_dict(data)
        with self._lock:
            # The events that `play` returns are the referee's, so they stay here.
            self.state.play(move)
            while self.state.player == HOUSE:
                dealt = self.state.determinize(HOUSE, self._seeds.getrandbits(64))
                self.state.apply(self._bot.choose(dealt, self._seeds.getrandbits(64)))
        return {"played": str(move)}


class Refusal(Exception):
    """A request that is turned down."""

    def __init__(self, message: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(message)
        self.status = status


def whole_number(text: str, name: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal(f"{name} must be a whole number of up to 9 digits")
    return int(text)


class Handler(BaseHTTPRequestHandler):
    timeout = 10

    def __init__(
        self, table: Table, request: socket, address: tuple[str, int], server: BaseServer
    ) -> None:
        self.table = table
        super().__init__(request, address, server)

    def do_GET(self) -> None:
        try:
            status, answer = HTTPStatus.OK, self.route()
        except Refusal as error:
            status, answer = error.status, {"error": str(error)}
        except astroludo.NotationError as error:
            status, answer = HTTPStatus.BAD_REQUEST, {"error": str(error)}
        except astroludo.IllegalMoveError as error:
            status, answer = HTTPStatus.CONFLICT, {"error": str(error), "reason": error.reason}
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def route(self) -> dict[str, object]:
        path, _, query = self.path.partition("?")
        match self.command, path:
            case "GET", "/game":
                since = parse_qs(query).get("since", ["0"])[0]
                return self.table.show(whole_number(since, "since"))
            case "POST", "/move":
                return self.table.play(self.read_json())
            case _:
                raise Refusal("use GET /game or POST /move", HTTPStatus.NOT_FOUND)

    def read_json(self) -> object:
        size = whole_number(self.headers.get("Content-Length", ""), "Content-Length")
        if size > MAX_BODY_BYTES:
            message = f"a body has at most {MAX_BODY_BYTES} bytes"
            raise Refusal(message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        body = self.rfile.read(size)
        # A browser lets no other site's page send this type unasked.
        if self.headers.get_content_type() != "application/json":
            raise Refusal("send application/json", HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
        try:
            return json.loads(body)
        except (ValueError, RecursionError):
            raise Refusal("the body is not JSON, or is nested too deeply") from None


def make_server(table: Table, port: int) -> ThreadingHTTPServer:
    """With port 0 the operating system picks one, and `server_port` tells which."""
    return ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, table))


if __name__ == "__main__":
    with make_server(Table(Lander()), int(sys.argv[1]) if sys.argv[1:] else 8000) as server:
        print(f"Serving http://127.0.0.1:{server.server_port}/game", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
