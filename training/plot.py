"""The curve of strength against time."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from astroludo import Game


def plot(path: Path, game: Game, curve: list[dict[str, float]], simulations: int) -> None:
    minutes = [point["cpu_seconds"] / 60 for point in curve]
    rates, lows, highs = ([it[key] for it in curve] for key in ("win_rate", "low", "high"))
    figure = Figure(figsize=(6.4, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.fill_between(minutes, lows, highs, alpha=0.2, linewidth=0, label="95% interval")
    axes.plot(minutes, rates, marker=".", label=f"The network, with {simulations} simulations")
    axes.axhline(1 / game.num_players, color="gray", linestyle=":", label="Even")
    axes.set(title=game.name, xlabel="CPU minutes", ylabel="Wins against Greedy", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower right")
    figure.savefig(path)
