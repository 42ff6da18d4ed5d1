"""What `--help` and the page for a new game say of the game and its options."""

TITLE = "Carcassonne: Star Wars"

HELP = {
    "players": "2 to 5.",
    "colors": "Each seat's color, as in red,black,orange.",
    "teams": "Seats 0 and 2 against 1 and 3. Needs 4 players.",
    "unplaceable": "What becomes of a tile that fits nowhere.",
    "tiles": "standin-1, classic-shapes, or a TOML file.",
}

BUILT_IN = {"tiles": ("standin-1", "classic-shapes")}
