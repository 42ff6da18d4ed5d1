"""Whose eyes a state is seen through."""

from enum import Enum
from typing import Final, TypeAlias


class Audience(Enum):
    """The two viewers that are not seats."""

    PUBLIC = "public"
    ALL = "all"

    def __repr__(self) -> str:
        return f"astroludo.{self.name}"


PUBLIC: Final = Audience.PUBLIC
"""An onlooker, who sees no hand."""

ALL: Final = Audience.ALL
"""The referee, who sees everything."""

Viewer: TypeAlias = int | Audience
