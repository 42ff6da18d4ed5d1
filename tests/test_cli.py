"""`astroludo simulate` and `astroludo replay`."""

import inspect
import json
import os
import re
import subprocess
import sys

import pytest

import astroludo
from astroludo import Record, carcassonne
from conformance.games import finish


@pytest.mark.parametrize("name", astroludo.GAMES)
def test_simulate_sums_up_the_playouts_of_its_seed(run, name):
    status, out, err = run("simulate", name, "--players", 3, "--games", 70, "--seed", 1, "--json")
    played = astroludo.make(name, players=3).new_state(manual_chance=True).playouts(70, seed=1)
    summary = json.loads(out)
    assert (status, err) == (0, "")
    assert summary["wins"] == played.winners.sum(axis=0).tolist()
    assert summary["mean_scores"] == pytest.approx(played.scores.mean(axis=0))
    assert summary["games_per_second"] > 0


def test_simulate_prints_a_row_for_each_seat_whatever_the_threads(run):
    arguments = ("simulate", "carcassonne", "--players", 3, "--games", 500, "--seed", 1)
    lines = run(*arguments)[1].splitlines()
    assert lines[1].split() == ["seat", "wins", "share", "mean", "score"]
    assert [line.split()[0] for line in lines[2:5]] == ["0", "1", "2"]
    assert "games a second" in lines[-1]
    assert run(*arguments, "--threads", 2)[1].splitlines()[:-1] == lines[:-1]


@pytest.mark.parametrize("name", astroludo.GAMES)
def test_every_option_is_a_flag(run, name):
    status, out, _ = run("simulate", name, "--help")
    assert status == 0
    for option in inspect.signature(astroludo.GAMES[name]).parameters:
        assert f"--{option.replace('_', '-')}" in out


def test_flags_reach_the_game(run, tmp_path):
    carcassonne.TileSet.builtin("classic-shapes").save(tmp_path / "mine.toml")
    flags = "--players 4 --teams --colors white,red,black,green --unplaceable reshuffle --json"
    out = run(
        "simulate", "carcassonne", *flags.split(), "--tiles", tmp_path / "mine.toml", "--games", 1
    )[1]
    assert json.loads(out)["options"] == {
        "players": 4,
        "colors": ["white", "red", "black", "green"],
        "teams": True,
        "unplaceable": "reshuffle",
        "tiles": "classic-shapes",
    }


def test_a_terminal_gets_a_progress_bar():
    pty = pytest.importorskip("pty", reason="needs a Unix terminal")
    reader, terminal = pty.openpty()
    command = [sys.executable, "-m", "astroludo", "simulate", "carcassonne", "--games", "321"]
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=environment, check=True)
    assert b"321/321" in os.read(reader, 1 << 16)
    os.close(reader)
    os.close(terminal)


def test_what_a_bot_prints_under_the_bar_is_no_markup(run, tmp_path, monkeypatch):
    (tmp_path / "talker.py").write_text(
        "class Bot:\n"
        "    def choose(self, state, seed):\n"
        "        print('[/x]', end='', flush=True)\n"
        "        return state.legal_actions()[0]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("rich.console.Console.is_terminal", True)
    status, out, _ = run("match", "constellations", "--bots", "talker:Bot", "--games", 1)
    assert (status, out[:4]) == (0, "[/x]")


@pytest.mark.parametrize("name", astroludo.GAMES)
def test_replay_prints_the_board(run, name, tmp_path):
    state = finish(astroludo.make(name).new_state(1))
    state.record().save(tmp_path / "game.json")
    status, out, _ = run("replay", tmp_path / "game.json")
    assert status == 0
    assert out.startswith(str(state))
    assert "3 of " in run("replay", tmp_path / "game.json", "--upto", 3)[1]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("simulate chess", "chess"),
        ("simulate carcassonne --players 9", "players must be from 2 to 5"),
        ("simulate carcassonne --players many", "--players"),
        ("simulate carcassonne --teams", "teams need 4 players"),
        ("simulate carcassonne --colors red,pink", "pink"),
        ("simulate carcassonne --tiles real", "standin-1"),
        ("simulate carcassonne --tiles absent.toml", "absent.toml: No such file"),
        ("simulate carcassonne --tiles binary.json", "UTF-8"),
        ("simulate carcassonne --games 0", "--games"),
        ("simulate carcassonne --seed -1", "--seed"),
        ("simulate carcassonne --threads 0", "threads"),
        ("simulate constellations --teams", "--teams"),
        ("replay", "FILE"),
        ("replay absent.json", "absent.json: No such file"),
        ("replay illegal.json --viewer me", "'me' is not a seat's number"),
        ("replay .", "Is a directory"),
        ("replay binary.json", "UTF-8"),
        ("replay illegal.json", 'illegal.json: step 2: "place 5,5 0" is illegal'),
        ("dance", "dance"),
    ],
)
def test_a_mistake_is_one_line(run, arguments, complaint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "binary.json").write_bytes(b"\xff\xfe\x00")
    Record(carcassonne.Game(), ("draw curve", "place 5,5 0")).save("illegal.json")
    status, out, err = run(*arguments.split())
    assert status != 0
    assert (out, err.count("\n")) == ("", 1)
    assert complaint in err


@pytest.mark.parametrize(
    "arguments",
    [
        ["replay", "key.json"],
        ["play", "resume", "key.json"],
        ["replay", "\x1b[2Jx.json"],
        ["replay", "good.json", "--html", "\x9b2J\u202ex.html"],
        ["replay", "good.json", "\x1b]0;x\x07"],
        ["simulate", "carcassonne", "--tiles", "\x1b[2Jx.toml"],
        ["match", "carcassonne", "--bots", "\x1b[2Jx:Bot"],
        ["fuzz", "carcassonne", "--out", "\x07x/out.json"],
        ["play", "carcassonne", "--seats", "random,random", "--save", "\x1b]0;x\x07.json"],
    ],
    ids=ascii,
)
def test_control_characters_are_written_out(run, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # As on a terminal, where click does not strip color codes.
    monkeypatch.setattr("click.utils.should_strip_ansi", lambda *_: False)
    Record(carcassonne.Game(), ()).save("good.json")
    record = json.loads((tmp_path / "good.json").read_text())
    (tmp_path / "key.json").write_text(json.dumps(record | {"\x1b[31mx": 1}))
    _, out, err = run(*arguments)
    last = (out + err).splitlines()[-2:]
    assert all(map(str.isprintable, last))
    assert re.search(r"\\(x1b|x9b|x07|u\{1b\}|u001b)", "".join(last))


@pytest.mark.parametrize(
    "arguments",
    ["play resume game.json", "replay game.json", "replay game.json --html Łuk.html"],
)
def test_a_letter_that_the_terminal_lacks_is_written_as_its_code(arguments, tmp_path):
    tile = carcassonne.Tile("Łuk", 3, routes=(carcassonne.Part("EW"),))
    game = carcassonne.Game(tiles=carcassonne.TileSet("mine", "Łuk", (tile,)))
    game.new_state(1).record().save(tmp_path / "game.json")
    done = subprocess.run(
        [sys.executable, "-m", "astroludo", *arguments.split()],
        input="é\n".encode("cp1252"),
        capture_output=True,
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\u0141uk" in done.stdout
    assert ('fits "é"' in done.stdout.decode("cp1252")) == arguments.startswith("play")


def test_the_library_imports_nothing_that_only_the_command_or_an_extra_needs():
    script = "import astroludo, sys; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    unwanted = {"click", "rich", "hypothesis", "pettingzoo", "gymnasium", "pyspiel", "distributed"}
    assert not unwanted & set(run.stdout.split())
