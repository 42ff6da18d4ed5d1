"""Runs the tutorial, and draws its pictures: `.venv/bin/python docs/pictures/tutorial.py`."""

import contextlib
import runpy
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.ticker import PercentFormatter

import astroludo
from astroludo.bots import Greedy

HERE = Path(__file__).resolve().parent
STYLE = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "figure.constrained_layout.use": True,
    "figure.figsize": (6.4, 3),
    "svg.fonttype": "none",
    "svg.hashsalt": "tutorial",
}


def draw_learning(names: dict[str, Any]) -> None:
    """Each generation's win rate, with its interval."""
    generations = names["generations"]
    games = np.linspace(0, len(names["histories"]) // 2, len(generations))
    matches = [
        astroludo.run_match(names["game"], [bot, Greedy()], games=300, seed=1)
        for bot in generations
    ]
    rates = np.array([match.win_rates[0] for match in matches])
    bounds = np.array([match.confidence_intervals()[0] for match in matches])
    _, axes = plt.subplots()
    axes.axhline(0.5, color="gray", linestyle="dashed")
    axes.errorbar(games, rates, abs(bounds.T - rates), marker="o", capsize=4)
    axes.set(xlabel="Games learned from", ylabel="Wins against Greedy", xticks=games, ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    plt.savefig(HERE / "tutorial-learning.svg", metadata={"Date": None})


def draw_meeples(names: dict[str, Any]) -> None:
    """What the bot thinks a meeple in hand is worth."""
    in_hand = range(1, 8)
    _, axes = plt.subplots()
    axes.bar(in_hand, [names["meeple_worth"](it) for it in in_hand])
    axes.set(xlabel="Meeples in hand", ylabel="Points that one of them is worth")
    plt.savefig(HERE / "tutorial-meeples.svg", metadata={"Date": None})


def main() -> None:
    """Also prints what the tutorial's examples print, to be copied to the page."""
    run_page = runpy.run_path(str(HERE.parent.parent / "tests" / "pages.py"))["run_page"]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        sys.path.insert(0, folder)
        names = run_page(HERE.parent / "tutorial.md", program=None)
        shutil.copy("board.svg", HERE / "tutorial-start.svg")
    with plt.rc_context(STYLE):
        draw_learning(names)
        draw_meeples(names)


if __name__ == "__main__":
    main()
