"""What `--help` and the page for a new game say of the game and its options."""

TITLE = "Carcassonne"

HELP = {
    "players": "2 to 5, or 6 with Inns & Cathedrals.",
    "farmers": "Whether meeples may go on farms.",
    "inns_and_cathedrals": "Adds that expansion's 18 tiles and large meeples.",
    "tiles": "classic-1, or a TOML file.",
}

BUILT_IN = {"tiles": ("classic-1",)}
