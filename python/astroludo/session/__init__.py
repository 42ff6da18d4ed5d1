"""One game between people and bots, with no screen attached."""

from astroludo.session.session import Session

__all__ = ["Session"]
