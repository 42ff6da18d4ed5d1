"""What `--help` says of each option."""

HELP = {
    "players": "2 to 5, or 6 with Inns & Cathedrals.",
    "farmers": "Whether meeples may go on farms.",
    "inns_and_cathedrals": "Adds that expansion's 18 tiles and large meeples.",
    "tiles": "classic-1, or a TOML file.",
}
