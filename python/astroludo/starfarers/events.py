"""What the steps of CATAN Starfarers cause."""

import enum
from dataclasses import dataclass
from typing import TypeAlias

from astroludo import values
from astroludo.starfarers.components import (
    Branch,
    Disc,
    FriendshipCard,
    Hazard,
    Hex,
    Intersection,
    People,
    Question,
    Resource,
    Resources,
    ShipKind,
    Upgrade,
)


class CardCause(enum.StrEnum):
    """Why cards came from the supply or went to it."""

    PRODUCTION = "production"
    FRIENDSHIP = "friendship"
    DISCARD = "discard"
    EXCHANGE = "exchange"
    BUILDING = "building"
    ENCOUNTER = "encounter"


class PointCause(enum.StrEnum):
    """What points were won or lost for."""

    COLONY = "colony"
    SPACEPORT = "spaceport"
    MARKER = "marker"
    HAZARD = "hazard"
    FAME = "fame"


class Contest(enum.StrEnum):
    """What two motherships are compared in."""

    COMBAT = "combat"
    SPEED = "speed"
    ESCAPE = "escape"


@dataclass(frozen=True, slots=True)
class TurnStarted(values.Event):
    """A turn began. Turns count from 0."""

    seat: int
    turn: int


@dataclass(frozen=True, slots=True)
class SectorRevealed(values.Event):
    """A sector tile was turned up."""

    slot: int
    tile: str
    rotation: int | None


@dataclass(frozen=True, slots=True)
class DiscRevealed(values.Event):
    """A planet's disc was turned up."""

    hex: Hex
    disc: Disc


@dataclass(frozen=True, slots=True)
class DiceRolled(values.Event):
    """The production roll."""

    seat: int
    total: int


@dataclass(frozen=True, slots=True)
class SupplyShort(values.Event):
    """The supply could not pay everyone this resource, so it paid nobody."""

    resource: Resource


@dataclass(frozen=True, slots=True)
class CardsGained(values.Event):
    """A player took cards from the supply."""

    seat: int
    cards: Resources
    cause: CardCause


@dataclass(frozen=True, slots=True)
class CardsSpent(values.Event):
    """A player returned cards to the supply."""

    seat: int
    cards: Resources
    cause: CardCause


@dataclass(frozen=True, slots=True)
class ReserveDrawn(values.Event):
    """A player drew from the reserve pile. Only they see the resource."""

    seat: int
    resource: Resource | None


@dataclass(frozen=True, slots=True)
class ReserveRebuilt(values.Event):
    """These cards of the supply became the new reserve pile."""

    cards: Resources


@dataclass(frozen=True, slots=True)
class CardPassed(values.Event):
    """A card was stolen or donated. Only the two players see the resource."""

    giver: int
    receiver: int
    resource: Resource | None


@dataclass(frozen=True, slots=True)
class OfferMade(values.Event):
    """A player proposed an offer or a counter-offer."""

    seat: int
    give: Resources
    ask: Resources


@dataclass(frozen=True, slots=True)
class OfferAnswered(values.Event):
    """An opponent accepted or declined."""

    seat: int
    accepted: bool


@dataclass(frozen=True, slots=True)
class OfferWithdrawn(values.Event):
    """The active player's offer ended without a trade."""

    seat: int


@dataclass(frozen=True, slots=True)
class Traded(values.Event):
    """The active player traded with an opponent."""

    seat: int
    partner: int
    gave: Resources
    got: Resources


@dataclass(frozen=True, slots=True)
class ShipBuilt(values.Event):
    """A ship was put on a spaceport site."""

    seat: int
    kind: ShipKind
    at: Intersection


@dataclass(frozen=True, slots=True)
class SpaceportBuilt(values.Event):
    """A colony became a spaceport."""

    seat: int
    at: Intersection


@dataclass(frozen=True, slots=True)
class ColonyFounded(values.Event):
    """A colony was founded."""

    seat: int
    at: Intersection


@dataclass(frozen=True, slots=True)
class UpgradeGained(values.Event):
    """A mothership gained an upgrade."""

    seat: int
    upgrade: Upgrade


@dataclass(frozen=True, slots=True)
class UpgradeLost(values.Event):
    """A mothership lost an upgrade."""

    seat: int
    upgrade: Upgrade


@dataclass(frozen=True, slots=True)
class Shaken(values.Event):
    """A mothership was shaken. `None` is black at the start of a flight."""

    seat: int
    value: int | None


@dataclass(frozen=True, slots=True)
class ShipFlew(values.Event):
    """A ship flew one leg."""

    seat: int
    origin: Intersection
    target: Intersection
    lanes: int


@dataclass(frozen=True, slots=True)
class ShipJumped(values.Event):
    """A ship made a space jump."""

    seat: int
    origin: Intersection
    target: Intersection


@dataclass(frozen=True, slots=True)
class ShipGrounded(values.Event):
    """A ship may not move this turn."""

    seat: int
    at: Intersection


@dataclass(frozen=True, slots=True)
class HazardCleared(values.Event):
    """A pirate base fell, or an ice planet was terraformed."""

    seat: int
    hex: Hex
    hazard: Hazard
    strength: int


@dataclass(frozen=True, slots=True)
class StationFounded(values.Event):
    """A trade ship docked at an outpost."""

    seat: int
    people: People


@dataclass(frozen=True, slots=True)
class MarkerTaken(values.Event):
    """A friendship marker got a new holder."""

    seat: int
    people: People
    previous: int | None


@dataclass(frozen=True, slots=True)
class FriendshipGained(values.Event):
    """A player picked a friendship card."""

    seat: int
    card: FriendshipCard


@dataclass(frozen=True, slots=True)
class QuestionAsked(values.Event):
    """The hidden encounter card asks something."""

    seat: int
    question: Question


@dataclass(frozen=True, slots=True)
class QuestionAnswered(values.Event):
    """The active player answered it."""

    seat: int
    answer: Branch


@dataclass(frozen=True, slots=True)
class EncounterRevealed(values.Event):
    """The encounter card became public."""

    seat: int
    card: int


@dataclass(frozen=True, slots=True)
class BranchReached(values.Event):
    """This part of the public encounter card applies."""

    card: int
    branch: Branch


@dataclass(frozen=True, slots=True)
class ContestDecided(values.Event):
    """The active player's strength was compared with an opponent's."""

    seat: int
    opponent: int
    contest: Contest
    strength: int
    opposing: int
    won: bool


@dataclass(frozen=True, slots=True)
class JumpGranted(values.Event):
    """One ship may jump in this flight."""

    seat: int


@dataclass(frozen=True, slots=True)
class TradeShipGranted(values.Event):
    """The player is owed a free trade ship."""

    seat: int


@dataclass(frozen=True, slots=True)
class EncountersShuffled(values.Event):
    """All encounter cards went back into the deck."""


@dataclass(frozen=True, slots=True)
class FameChanged(values.Event):
    """A player gained or lost fame pieces."""

    seat: int
    change: int


@dataclass(frozen=True, slots=True)
class PointsChanged(values.Event):
    """A player gained or lost victory points."""

    seat: int
    change: int
    cause: PointCause


@dataclass(frozen=True, slots=True)
class GameEnded(values.Event):
    """The game was won or, with no winner, truncated."""

    winner: int | None


Event: TypeAlias = (
    TurnStarted
    | SectorRevealed
    | DiscRevealed
    | DiceRolled
    | SupplyShort
    | CardsGained
    | CardsSpent
    | ReserveDrawn
    | ReserveRebuilt
    | CardPassed
    | OfferMade
    | OfferAnswered
    | OfferWithdrawn
    | Traded
    | ShipBuilt
    | SpaceportBuilt
    | ColonyFounded
    | UpgradeGained
    | UpgradeLost
    | Shaken
    | ShipFlew
    | ShipJumped
    | ShipGrounded
    | HazardCleared
    | StationFounded
    | MarkerTaken
    | FriendshipGained
    | QuestionAsked
    | QuestionAnswered
    | EncounterRevealed
    | BranchReached
    | ContestDecided
    | JumpGranted
    | TradeShipGranted
    | EncountersShuffled
    | FameChanged
    | PointsChanged
    | GameEnded
)
"""Anything that a step causes."""
