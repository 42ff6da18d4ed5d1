"""The decisions and chance outcomes of CATAN Starfarers. `str(move)` is the notation."""

from dataclasses import dataclass
from typing import TypeAlias

from astroludo import values
from astroludo.starfarers.components import (
    Disc,
    FriendshipCard,
    Intersection,
    Resource,
    ShipKind,
    Upgrade,
)


@dataclass(frozen=True, slots=True)
class RevealSector(values.Move):
    """Chance: the tile that a slot turns out to hold."""

    tile: str
    rotation: int | None = None
    """0 to 2 for a planetary system, and `None` for any other tile."""


@dataclass(frozen=True, slots=True)
class RevealDisc(values.Move):
    """Chance: the disc of the next planet."""

    disc: Disc


@dataclass(frozen=True, slots=True)
class Draw(values.Move):
    """Chance: a card from the reserve pile."""

    resource: Resource


@dataclass(frozen=True, slots=True)
class Roll(values.Move):
    """Chance: the sum of the two dice."""

    total: int


@dataclass(frozen=True, slots=True)
class Steal(values.Move):
    """Chance: the card that the active player pulls from an opponent's hand."""

    resource: Resource


@dataclass(frozen=True, slots=True)
class Shake(values.Move):
    """Chance: the sum of two balls, or `None` for black at the start of a flight."""

    value: int | None


@dataclass(frozen=True, slots=True)
class DrawEncounter(values.Move):
    """Chance: the encounter card, from 1 to 32."""

    card: int


@dataclass(frozen=True, slots=True)
class End(values.Move):
    """End the turn."""


@dataclass(frozen=True, slots=True)
class Launch(values.Move):
    """End trade and building, and start the flight."""


@dataclass(frozen=True, slots=True)
class Stop(values.Move):
    """Give up the moving ship's speed, so that an owed trade ship can be placed."""


@dataclass(frozen=True, slots=True)
class Offer(values.Move):
    """Start to draft an offer to the other players."""


@dataclass(frozen=True, slots=True)
class Propose(values.Move):
    """Put the drafted offer or counter-offer on the table."""


@dataclass(frozen=True, slots=True)
class Withdraw(values.Move):
    """Drop one's own offer or counter-offer."""


@dataclass(frozen=True, slots=True)
class Accept(values.Move):
    """Agree to the active player's offer."""


@dataclass(frozen=True, slots=True)
class Decline(values.Move):
    """Turn down the active player's offer."""


@dataclass(frozen=True, slots=True)
class Counter(values.Move):
    """Start to draft a counter-offer."""


@dataclass(frozen=True, slots=True)
class Answer(values.Move):
    """Answer an encounter's question."""

    yes: bool


@dataclass(frozen=True, slots=True)
class BuyFame(values.Move):
    """Pay one goods for a fame piece, with the Diplomats' card."""


@dataclass(frozen=True, slots=True)
class Gift(values.Move):
    """Promise a merchant or the Travelers up to three cards."""

    count: int


@dataclass(frozen=True, slots=True)
class BuildUpgrade(values.Move):
    """Add an upgrade to the mothership."""

    upgrade: Upgrade


@dataclass(frozen=True, slots=True)
class Scrap(values.Move):
    """Choose the upgrade to lose."""

    upgrade: Upgrade


@dataclass(frozen=True, slots=True)
class Rob(values.Move):
    """Choose whom to take a card from after a 7."""

    seat: int


@dataclass(frozen=True, slots=True)
class Close(values.Move):
    """Trade with an opponent who accepted, or on the terms of their counter-offer."""

    seat: int


@dataclass(frozen=True, slots=True)
class Levy(values.Move):
    """Take a card from one or two opponents with more points, with the Diplomats' card."""

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Ground(values.Move):
    """Choose the ship that does not move this turn."""

    at: Intersection


@dataclass(frozen=True, slots=True)
class Give(values.Move):
    """Add a card to what the drafted offer gives."""

    resource: Resource


@dataclass(frozen=True, slots=True)
class Ask(values.Move):
    """Add a card to what the drafted offer asks for."""

    resource: Resource


@dataclass(frozen=True, slots=True)
class Discard(values.Move):
    """Return a card after a 7."""

    resource: Resource


@dataclass(frozen=True, slots=True)
class Pay(values.Move):
    """Pay a card of an encounter's gift or price."""

    resource: Resource


@dataclass(frozen=True, slots=True)
class Donate(values.Move):
    """Hand the active player a card, as an encounter demands."""

    resource: Resource


@dataclass(frozen=True, slots=True)
class Take(values.Move):
    """Choose a free card from the supply."""

    resource: Resource


@dataclass(frozen=True, slots=True)
class Exchange(values.Move):
    """Trade with the supply for one card, at the player's best rate."""

    give: Resource
    take: Resource


@dataclass(frozen=True, slots=True)
class Befriend(values.Move):
    """Pick a friendship card after docking."""

    card: FriendshipCard


@dataclass(frozen=True, slots=True)
class Found(values.Move):
    """Found a colony, with a colony ship or in set-up."""

    at: Intersection


@dataclass(frozen=True, slots=True)
class BuildSpaceport(values.Move):
    """Turn a colony into a spaceport."""

    at: Intersection


@dataclass(frozen=True, slots=True)
class BuildShip(values.Move):
    """Put a ship on a spaceport site."""

    kind: ShipKind
    at: Intersection


@dataclass(frozen=True, slots=True)
class Fly(values.Move):
    """Fly one leg with the ship on `origin`."""

    origin: Intersection
    target: Intersection


@dataclass(frozen=True, slots=True)
class Jump(values.Move):
    """Use the space jump for the ship on `origin`."""

    origin: Intersection
    target: Intersection


Move: TypeAlias = (
    RevealSector
    | RevealDisc
    | Draw
    | Roll
    | Steal
    | Shake
    | DrawEncounter
    | End
    | Launch
    | Stop
    | Offer
    | Propose
    | Withdraw
    | Accept
    | Decline
    | Counter
    | Answer
    | BuyFame
    | Gift
    | BuildUpgrade
    | Scrap
    | Rob
    | Close
    | Levy
    | Ground
    | Give
    | Ask
    | Discard
    | Pay
    | Donate
    | Take
    | Exchange
    | Befriend
    | Found
    | BuildSpaceport
    | BuildShip
    | Fly
    | Jump
)
"""Any decision or chance outcome."""
