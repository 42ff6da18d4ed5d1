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


def _text(at: Intersection) -> str:
    return ",".join(map(str, at))


@dataclass(frozen=True, slots=True)
class RevealSector(values.Move):
    """Chance: the tile that a slot turns out to hold."""

    tile: str
    rotation: int | None = None
    """0 to 2 for a planetary system, and `None` for any other tile."""

    def __str__(self) -> str:
        return f"sector {self.tile}" + ("" if self.rotation is None else f" {self.rotation}")


@dataclass(frozen=True, slots=True)
class RevealDisc(values.Move):
    """Chance: the disc of the next planet."""

    disc: Disc

    def __str__(self) -> str:
        return f"disc {self.disc}"


@dataclass(frozen=True, slots=True)
class Draw(values.Move):
    """Chance: a card from the reserve pile."""

    resource: Resource

    def __str__(self) -> str:
        return f"draw {self.resource}"


@dataclass(frozen=True, slots=True)
class Roll(values.Move):
    """Chance: the sum of the two dice."""

    total: int

    def __str__(self) -> str:
        return f"roll {self.total}"


@dataclass(frozen=True, slots=True)
class Steal(values.Move):
    """Chance: the card that the active player pulls from an opponent's hand."""

    resource: Resource

    def __str__(self) -> str:
        return f"steal {self.resource}"


@dataclass(frozen=True, slots=True)
class Shake(values.Move):
    """Chance: the sum of two balls, or `None` for black at the start of a flight."""

    value: int | None

    def __str__(self) -> str:
        return "shake black" if self.value is None else f"shake {self.value}"


@dataclass(frozen=True, slots=True)
class DrawEncounter(values.Move):
    """Chance: the encounter card, from 1 to 32."""

    card: int

    def __str__(self) -> str:
        return f"encounter {self.card}"


@dataclass(frozen=True, slots=True)
class End(values.Move):
    """End the turn."""

    def __str__(self) -> str:
        return "end"


@dataclass(frozen=True, slots=True)
class Launch(values.Move):
    """End trade and building, and start the flight."""

    def __str__(self) -> str:
        return "launch"


@dataclass(frozen=True, slots=True)
class Stop(values.Move):
    """Give up the moving ship's speed, so that an owed trade ship can be placed."""

    def __str__(self) -> str:
        return "stop"


@dataclass(frozen=True, slots=True)
class Offer(values.Move):
    """Start to draft an offer to the other players."""

    def __str__(self) -> str:
        return "offer"


@dataclass(frozen=True, slots=True)
class Propose(values.Move):
    """Put the drafted offer or counter-offer on the table."""

    def __str__(self) -> str:
        return "propose"


@dataclass(frozen=True, slots=True)
class Withdraw(values.Move):
    """Drop one's own offer or counter-offer."""

    def __str__(self) -> str:
        return "withdraw"


@dataclass(frozen=True, slots=True)
class Accept(values.Move):
    """Agree to the active player's offer."""

    def __str__(self) -> str:
        return "accept"


@dataclass(frozen=True, slots=True)
class Decline(values.Move):
    """Turn down the active player's offer."""

    def __str__(self) -> str:
        return "decline"


@dataclass(frozen=True, slots=True)
class Counter(values.Move):
    """Start to draft a counter-offer."""

    def __str__(self) -> str:
        return "counter"


@dataclass(frozen=True, slots=True)
class Answer(values.Move):
    """Answer an encounter's question."""

    yes: bool

    def __str__(self) -> str:
        return "yes" if self.yes else "no"


@dataclass(frozen=True, slots=True)
class BuyFame(values.Move):
    """Pay one goods for a fame piece, with the Diplomats' card."""

    def __str__(self) -> str:
        return "buy fame"


@dataclass(frozen=True, slots=True)
class Gift(values.Move):
    """Promise a merchant or the Travelers up to three cards."""

    count: int

    def __str__(self) -> str:
        return f"gift {self.count}"


@dataclass(frozen=True, slots=True)
class BuildUpgrade(values.Move):
    """Add an upgrade to the mothership."""

    upgrade: Upgrade

    def __str__(self) -> str:
        return f"build {self.upgrade}"


@dataclass(frozen=True, slots=True)
class Scrap(values.Move):
    """Choose the upgrade to lose."""

    upgrade: Upgrade

    def __str__(self) -> str:
        return f"scrap {self.upgrade}"


@dataclass(frozen=True, slots=True)
class Rob(values.Move):
    """Choose whom to take a card from after a 7."""

    seat: int

    def __str__(self) -> str:
        return f"rob {self.seat}"


@dataclass(frozen=True, slots=True)
class Close(values.Move):
    """Trade with an opponent who accepted, or on the terms of their counter-offer."""

    seat: int

    def __str__(self) -> str:
        return f"close {self.seat}"


@dataclass(frozen=True, slots=True)
class Levy(values.Move):
    """Take a card from one or two opponents with more points, with the Diplomats' card."""

    seats: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(["levy", *map(str, self.seats)])


@dataclass(frozen=True, slots=True)
class Ground(values.Move):
    """Choose the ship that does not move this turn."""

    at: Intersection

    def __str__(self) -> str:
        return f"ground {_text(self.at)}"


@dataclass(frozen=True, slots=True)
class Give(values.Move):
    """Add a card to what the drafted offer gives."""

    resource: Resource

    def __str__(self) -> str:
        return f"give {self.resource}"


@dataclass(frozen=True, slots=True)
class Ask(values.Move):
    """Add a card to what the drafted offer asks for."""

    resource: Resource

    def __str__(self) -> str:
        return f"ask {self.resource}"


@dataclass(frozen=True, slots=True)
class Discard(values.Move):
    """Return a card after a 7."""

    resource: Resource

    def __str__(self) -> str:
        return f"discard {self.resource}"


@dataclass(frozen=True, slots=True)
class Pay(values.Move):
    """Pay a card of an encounter's gift or price."""

    resource: Resource

    def __str__(self) -> str:
        return f"pay {self.resource}"


@dataclass(frozen=True, slots=True)
class Donate(values.Move):
    """Hand the active player a card, as an encounter demands."""

    resource: Resource

    def __str__(self) -> str:
        return f"donate {self.resource}"


@dataclass(frozen=True, slots=True)
class Take(values.Move):
    """Choose a free card from the supply."""

    resource: Resource

    def __str__(self) -> str:
        return f"take {self.resource}"


@dataclass(frozen=True, slots=True)
class Exchange(values.Move):
    """Trade with the supply for one card, at the player's best rate."""

    give: Resource
    take: Resource

    def __str__(self) -> str:
        return f"exchange {self.give} {self.take}"


@dataclass(frozen=True, slots=True)
class Befriend(values.Move):
    """Pick a friendship card after docking."""

    card: FriendshipCard

    def __str__(self) -> str:
        return f"befriend {self.card}"


@dataclass(frozen=True, slots=True)
class Found(values.Move):
    """Found a colony, with a colony ship or in set-up."""

    at: Intersection

    def __str__(self) -> str:
        return f"found {_text(self.at)}"


@dataclass(frozen=True, slots=True)
class BuildSpaceport(values.Move):
    """Turn a colony into a spaceport."""

    at: Intersection

    def __str__(self) -> str:
        return f"build spaceport {_text(self.at)}"


@dataclass(frozen=True, slots=True)
class BuildShip(values.Move):
    """Put a ship on a spaceport site."""

    kind: ShipKind
    at: Intersection

    def __str__(self) -> str:
        return f"build {self.kind} {_text(self.at)}"


@dataclass(frozen=True, slots=True)
class Fly(values.Move):
    """Fly one leg with the ship on `origin`."""

    origin: Intersection
    target: Intersection

    def __str__(self) -> str:
        return f"fly {_text(self.origin)} {_text(self.target)}"


@dataclass(frozen=True, slots=True)
class Jump(values.Move):
    """Use the space jump for the ship on `origin`."""

    origin: Intersection
    target: Intersection

    def __str__(self) -> str:
        return f"jump {_text(self.origin)} {_text(self.target)}"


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
