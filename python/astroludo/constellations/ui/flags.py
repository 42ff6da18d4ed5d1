"""What `--help` and the page for a new game say of the game and its options."""

TITLE = "Constellations"

HELP = {
    "players": "2 to 4.",
    "cards": "standin-1, or a TOML file.",
}

BUILT_IN = {"cards": ("standin-1",)}
