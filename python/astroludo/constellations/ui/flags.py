"""What `--help` says of each option."""

HELP = {
    "players": "2 to 4.",
    "cards": "standin-1, or a TOML file.",
}
