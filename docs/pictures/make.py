"""Draws the README's pictures: `.venv/bin/python docs/pictures/make.py`."""

from pathlib import Path

from astroludo import Game, State, carcassonne, carcassonne_classic, constellations, starfarers
from astroludo.bots import Greedy


def midgame(game: Game, seed: int, decisions: int) -> State:
    """A position from a game between greedy bots."""
    state, bot = game.new_state(seed), Greedy()
    for step in range(decisions):
        assert state.player is not None, "the game ended early"
        state.apply(bot.choose(state.determinize(state.player, step), step))
    return state


def main() -> None:
    """Writes one SVG file for each game, as the player to move sees it."""
    for game, seed, decisions in (
        (carcassonne.Game(players=4), 1, 100),
        (carcassonne_classic.Game(players=4, inns_and_cathedrals=True), 1, 120),
        (constellations.Game(players=4), 2, 56),
        (starfarers.Game(setup="explorer"), 1, 300),
    ):
        state = midgame(game, seed, decisions)
        picture = state.to_svg(state.player or 0, legal_moves="carcassonne" in game.name)
        Path(__file__).with_name(f"{game.name}.svg").write_text(picture + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
