"""The words, cards and board of CATAN Starfarers."""

import enum
from dataclasses import dataclass
from typing import TypeAlias

from astroludo import values

Intersection: TypeAlias = tuple[int, int]
"""A corner of the hexes, as `(x, y)`."""

Hex: TypeAlias = tuple[int, int]
"""A hex, as `(column, y)`."""


class Setup(enum.StrEnum):
    """How the board is laid out."""

    BEGINNERS = "beginners"
    STRATEGIC = "strategic"
    EXPLORER = "explorer"
    WILD = "wild"


class Resource(enum.StrEnum):
    """A kind of resource card."""

    ORE = "ore"
    FUEL = "fuel"
    CARBON = "carbon"
    FOOD = "food"
    GOODS = "goods"


class Upgrade(enum.StrEnum):
    """A part of the mothership."""

    BOOSTER = "booster"
    CANNON = "cannon"
    POD = "pod"


class ShipKind(enum.StrEnum):
    """What a transport carries."""

    COLONY_SHIP = "colony-ship"
    TRADE_SHIP = "trade-ship"


class People(enum.StrEnum):
    """The owners of an outpost."""

    GREEN_FOLK = "green-folk"
    MERCHANTS = "merchants"
    SCIENTISTS = "scientists"
    DIPLOMATS = "diplomats"


class FriendshipCard(enum.StrEnum):
    """A reward for a trade station."""

    EXTRA_ORE = "extra-ore"
    EXTRA_FUEL = "extra-fuel"
    EXTRA_CARBON = "extra-carbon"
    EXTRA_FOOD = "extra-food"
    EXTRA_GOODS = "extra-goods"
    TRADE_ORE = "trade-ore"
    TRADE_FUEL = "trade-fuel"
    TRADE_CARBON = "trade-carbon"
    TRADE_FOOD = "trade-food"
    TRADE_GOODS = "trade-goods"
    SPEED_AND_COMBAT = "speed-and-combat"
    SPEED = "speed"
    COMBAT = "combat"
    HAND_LIMIT = "hand-limit"
    FAME = "fame"
    RELIEF = "relief"
    LEVY = "levy"


class Hazard(enum.StrEnum):
    """What keeps colonies away from a planet."""

    PIRATE = "pirate"
    ICE = "ice"


class Symbol(enum.StrEnum):
    """The mark that says which pool a planet's disc comes from."""

    TRIANGLE = "triangle"
    SQUARE = "square"
    HEXAGON = "hexagon"


class Question(enum.StrEnum):
    """What an encounter card asks."""

    MERCHANT = "merchant"
    TRAVELERS = "travelers"
    ATTACK = "attack"
    RANSOM = "ransom"
    SWAP = "swap"
    RAID = "raid"
    FLEE = "flee"
    RESCUE = "rescue"
    DEFEND = "defend"
    WORMHOLE = "wormhole"


class Branch(enum.StrEnum):
    """A part of an encounter card, named for what leads to it."""

    START = "start"
    GIFT_0 = "gift-0"
    GIFT_1 = "gift-1"
    GIFT_2 = "gift-2"
    GIFT_3 = "gift-3"
    YES = "yes"
    NO = "no"
    ESCAPED = "escaped"
    WON = "won"
    LOST = "lost"
    SHAKE_1 = "shake-1"
    SHAKE_2 = "shake-2"
    SHAKE_3 = "shake-3"
    SHAKE_4 = "shake-4"
    SHAKE_5 = "shake-5"


@dataclass(frozen=True, slots=True)
class Resources(values.Value):
    """A number of cards of each resource."""

    ore: int = 0
    fuel: int = 0
    carbon: int = 0
    food: int = 0
    goods: int = 0

    def __getitem__(self, resource: Resource) -> int:
        count: int = getattr(self, Resource(resource))
        return count

    @property
    def total(self) -> int:
        """The number of cards."""
        return self.ore + self.fuel + self.carbon + self.food + self.goods


@dataclass(frozen=True, slots=True)
class Numbers(values.Tagged):
    """A disc that produces on any of its numbers."""

    numbers: tuple[int, ...]

    def __str__(self) -> str:
        return "/".join(map(str, self.numbers))


@dataclass(frozen=True, slots=True)
class Obstacle(values.Tagged):
    """A pirate base or ice, and the cannons or freight pods that clear it."""

    hazard: Hazard
    strength: int

    def __str__(self) -> str:
        return f"{self.hazard} {self.strength}"


Disc: TypeAlias = Numbers | Obstacle
"""What lies on a planet."""


@dataclass(frozen=True, slots=True)
class Slot(values.Value):
    """A place for a sector tile."""

    stars: int
    hexes: tuple[Hex, ...]
    center: Intersection
    corners: tuple[Intersection, ...]
    """The inner corners. Corner `i` lies between hex `i` and the next."""


@dataclass(frozen=True, slots=True)
class System(values.Value):
    """A sector tile with three planets."""

    name: str
    stars: int
    resources: tuple[Resource, ...]
    symbols: tuple[Symbol, ...]


@dataclass(frozen=True, slots=True)
class HomeSystem(values.Value):
    """A system that is printed on the board."""

    name: str
    hexes: tuple[Hex, ...]
    center: Intersection
    corners: tuple[Intersection, ...]
    """The colony sites. Site `i` lies between hex `i` and the next."""
    resources: tuple[Resource, ...]
    discs: tuple[Disc, ...]


@dataclass(frozen=True, slots=True)
class DiscPool(values.Value):
    """The discs for planets with one symbol, in systems with so many stars."""

    stars: int
    symbol: Symbol
    discs: tuple[Disc, ...]


@dataclass(frozen=True, slots=True)
class Board(values.Value):
    """All that is the same in every game on one board."""

    name: str
    hexes: tuple[Hex, ...]
    intersections: tuple[Intersection, ...]
    """In the order of the action ids."""
    lanes: tuple[tuple[Intersection, Intersection], ...]
    """Every hex side, even those that a planetary system closes."""
    slots: tuple[Slot, ...]
    systems: tuple[System, ...]
    home_systems: tuple[HomeSystem, ...]
    disc_pools: tuple[DiscPool, ...]
    reserve_discs: tuple[Disc, ...]
    balls: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Script(values.Value):
    """The effects of one branch of an encounter card, in order."""

    branch: Branch
    effects: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class EncounterCard(values.Value):
    """One card of the encounter deck."""

    number: int
    question: Question | None
    """The opening question."""
    scripts: tuple[Script, ...]


@dataclass(frozen=True, slots=True)
class Components(values.Value):
    """The board and the encounter deck in use."""

    board: Board
    encounters: tuple[EncounterCard, ...]
