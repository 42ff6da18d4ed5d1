"""Classic Carcassonne in words and pictures."""
