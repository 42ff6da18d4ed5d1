"""What `--help` and the page for a new game say of the game and its options."""

TITLE = "CATAN Starfarers"

HELP = {
    "players": "3 or 4.",
    "setup": "How the board is laid out.",
    "offers_per_turn": "0 to 20. With 0, players do not trade.",
    "victory_points": "The points that win, 5 to 100.",
    "max_turns": "The turns before a game is truncated, up to 10,000.",
    "board": "A built-in board.",
    "encounters": "A built-in encounter deck.",
}

BUILT_IN = {"board": ("2019",), "encounters": ("2019-1",)}
