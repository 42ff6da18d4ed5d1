"""Slow, plain engines that the real ones are checked against. They import nothing from them."""
