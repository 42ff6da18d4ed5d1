"""Carcassonne in words and pictures."""
