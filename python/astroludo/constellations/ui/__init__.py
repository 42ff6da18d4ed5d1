"""Constellations in words and pictures."""
