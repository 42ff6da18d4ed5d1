"""`astroludo play` as a process on a real terminal."""

import os
import select
import signal
import subprocess
import sys
import time

import psutil
import pytest

from astroludo import Record

pty = pytest.importorskip("pty", reason="needs a Unix terminal")


@pytest.fixture
def terminal(tmp_path):
    ours, theirs = pty.openpty()
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "astroludo", "play", *arguments]
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        # A process that was started in the background would pass on that it ignores Ctrl-C.
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        started.append(subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **streams))
        signal.signal(signal.SIGINT, previous)
        return started[0]

    def talk(line, until):
        os.write(ours, line.encode())
        heard = b""
        while until.encode() not in heard:
            assert select.select([ours], [], [], 60)[0], heard
            heard += os.read(ours, 1 << 16)
        return heard.decode()

    yield start, talk
    for process in started:
        process.kill()
        process.wait()
    os.close(ours)
    os.close(theirs)


def wait_until_reading(process):
    """Python holds a signal that comes between a prompt and its read until the next key."""
    while psutil.Process(process.pid).status() == psutil.STATUS_RUNNING:
        time.sleep(0.01)


def test_a_stray_byte_is_refused(terminal, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii:strict")
    start, talk = terminal
    process = start("constellations", "--manual-chance")
    talk("", "(hidden)> ")
    talk("random;" * 5 + "random\n", "Seat 0> ")
    wait_until_reading(process)
    assert "No: " in talk("é\nquit\n", "To play on")


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_an_interrupt_saves_the_game_and_secrets_are_not_echoed(terminal, tmp_path, name):
    start, talk = terminal
    process = start("constellations", "--manual-chance")
    talk("", "(hidden)> ")
    assert "gbbg" not in talk("gbbg\n", "(hidden)> ")
    wait_until_reading(process)
    process.send_signal(getattr(signal, name))
    farewell = talk("", "interrupted")
    assert process.wait(60) == 130
    assert "astroludo play resume constellations-1.json" in farewell
    assert "Traceback" not in farewell
    assert Record.load(tmp_path / "constellations-1.json").steps == ("draw bbgg",)
