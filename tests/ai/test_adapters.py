"""What holds for every adapter."""

import subprocess
import sys

import pytest

from ai.short_games import CARCASSONNE
from astroludo import SetupError
from astroludo.adapters import gymnasium, pettingzoo


@pytest.mark.parametrize(
    ("extra", "modules"),
    [
        ("pettingzoo", ["pettingzoo", "gymnasium"]),
        ("gymnasium", ["gymnasium"]),
        ("openspiel", ["pyspiel"]),
    ],
)
@pytest.mark.slow
def test_a_missing_extra_is_named(extra, modules):
    script = f"import sys; sys.modules.update({dict.fromkeys(modules)})\n"
    script += f"import astroludo.adapters.{extra}"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert f"extra '{extra}'" in run.stderr.splitlines()[-1]


@pytest.mark.parametrize("make_env", [gymnasium.Env, pettingzoo.env])
@pytest.mark.parametrize(
    ("arguments", "error", "complaint"),
    [
        ({"seed": "1"}, TypeError, "seed must be an integer"),
        ({"seed": -1}, SetupError, "seed must be"),
        ({"options": CARCASSONNE.new_state()}, TypeError, "options must be a Mapping"),
        (
            {"options": {"state": CARCASSONNE.new_state().record()}},
            TypeError,
            "a State, not Record",
        ),
    ],
)
def test_a_wrong_argument_to_reset_is_named(make_env, arguments, error, complaint):
    with pytest.raises(error, match=complaint):
        make_env(CARCASSONNE).reset(**arguments)
