"""Starfarers in words and pictures."""
