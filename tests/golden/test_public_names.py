"""Every public module of a release can still be imported, and has the names that it had."""

import importlib
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import astroludo

MODULES = [
    pytest.param(module, names, id=f"{file.parent.name}-{module}")
    for file in sorted(Path(__file__).parent.glob("*/public-names.json"))
    for module, names in json.loads(file.read_text()).items()
]


@pytest.mark.parametrize(("path", "names"), MODULES)
def test_a_released_module_has_its_names(path, names):
    module = importlib.import_module(path)
    assert [name for name in names if not hasattr(module, name)] == []


OLD_PROGRAM = """
import sys
import astroludo

loaded = [name for name in sys.modules if name.startswith(("click", "rich", "hypothesis"))]
loaded += [name for name in sys.modules if name.endswith((".picture", ".svg", "astroludo.cli"))]
assert not loaded, loaded

assert astroludo.constellations.text.draw
import astroludo.carcassonne.text
from astroludo.cli.play.table import Table
from astroludo.starfarers import guide
from astroludo.starfarers.ui.guide import Guide

assert guide.Guide is Guide
assert astroludo.carcassonne.text is sys.modules["astroludo.carcassonne.ui.text"]
assert not hasattr(astroludo.constellations, "artwork")
"""


def test_old_paths_lead_to_the_same_modules_and_load_them_only_when_asked():
    subprocess.run([sys.executable, "-c", OLD_PROGRAM], check=True)


@pytest.mark.parametrize("name", ["carcassonne", "constellations", "starfarers"])
def test_text_is_drawn_from_the_released_arguments(name):
    state = astroludo.make(name).new_state(1)
    state.apply(state.legal_actions()[0])
    options = {"carcassonne": ["tiles", "colors"], "constellations": ["cards"]}.get(name, ["board"])
    text = importlib.import_module(f"astroludo.{name}.text").draw(
        state.view(astroludo.PUBLIC), *(getattr(state.game, it) for it in options)
    )
    assert text.splitlines()[-1] == str(state).splitlines()[-1]


def test_pickles_call_the_names_that_stored_ones_do():
    game = astroludo.make("carcassonne")
    state = game.new_state(1)
    batch = astroludo.Batch(game, 1, seed=1)
    values = {"game": game, "state": state, "record": state.record(), "batch": batch}
    for name, value in values.items():
        assert pickle.dumps(value, protocol=0).startswith(
            f"castroludo._unpickle\n{name}\n".encode()
        )
