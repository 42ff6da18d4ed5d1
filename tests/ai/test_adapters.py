"""What holds for every adapter."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("extra", "modules"),
    [
        ("pettingzoo", ["pettingzoo", "gymnasium"]),
        ("gymnasium", ["gymnasium"]),
        ("openspiel", ["pyspiel"]),
    ],
)
def test_a_missing_extra_is_named(extra, modules):
    script = f"import sys; sys.modules.update({dict.fromkeys(modules)})\n"
    script += f"import astroludo.adapters.{extra}"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert f"extra '{extra}'" in run.stderr.splitlines()[-1]
