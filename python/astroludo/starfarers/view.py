"""What one viewer may know of a game of CATAN Starfarers."""

import enum
from dataclasses import dataclass, field

from astroludo import values
from astroludo.starfarers.components import (
    Branch,
    Disc,
    FriendshipCard,
    Hex,
    Intersection,
    People,
    Question,
    Resource,
    Resources,
    ShipKind,
)


class Phase(enum.StrEnum):
    """The part of the game or turn."""

    SETUP = "setup"
    ROLL = "roll"
    PRODUCTION = "production"
    TRADE = "trade"
    FLIGHT = "flight"


class TaskKind(enum.StrEnum):
    """A kind of step. The first seven are chance steps."""

    SECTOR = "sector"
    DISC = "disc"
    DRAW = "draw"
    ROLL = "roll"
    STEAL = "steal"
    SHAKE = "shake"
    ENCOUNTER = "encounter"
    COLONY = "colony"
    SPACEPORT = "spaceport"
    SHIP = "ship"
    UPGRADE = "upgrade"
    DISCARD = "discard"
    ROB = "rob"
    TAKE = "take"
    TRADE = "trade"
    DRAFT = "draft"
    RESPOND = "respond"
    CLOSE = "close"
    TRADE_SHIP = "trade-ship"
    GIFT = "gift"
    ANSWER = "answer"
    PAY = "pay"
    DONATE = "donate"
    SCRAP = "scrap"
    GROUND = "ground"
    BEFRIEND = "befriend"
    FLY = "fly"

    @property
    def is_chance(self) -> bool:
        """Whether chance takes this step."""
        return list(TaskKind).index(self) <= list(TaskKind).index(TaskKind.ENCOUNTER)


class ShipStatus(enum.StrEnum):
    """Whether a ship may still start a move in this turn."""

    READY = "ready"
    MOVED = "moved"
    GROUNDED = "grounded"


class Stance(enum.StrEnum):
    """Where a player stands in the talks about an offer."""

    WAITING = "waiting"
    DRAFTING = "drafting"
    PROPOSED = "proposed"
    ACCEPTED = "accepted"
    DECLINED = "declined"


@dataclass(frozen=True, slots=True)
class Task(values.Value):
    """A step, or a run of like steps, that is due."""

    kind: TaskKind
    seat: int
    """Who decides, draws, shakes or is stolen from."""
    count: int
    # These follow from the rest of the view, so a task equals one that was made without them.
    slot: int | None = field(default=None, compare=False)
    """For a `sector` step, the slot whose tile is turned up."""
    hex: Hex | None = field(default=None, compare=False)
    """For a `disc` step, the planet whose disc is turned up."""


@dataclass(frozen=True, slots=True)
class Ship(values.Value):
    """A ship on the board."""

    kind: ShipKind
    at: Intersection
    status: ShipStatus


@dataclass(frozen=True, slots=True)
class Stock(values.Value):
    """A player's pieces that are not on the board."""

    colonies: int
    stations: int
    transports: int
    shipyards: int


@dataclass(frozen=True, slots=True)
class PlayerView(values.Value):
    """One player's cards, mothership and pieces."""

    seat: int
    points: int
    fame: int
    hand: Resources | None
    """`None` if the viewer may not see it."""
    hand_size: int
    known: Resources
    """The cards that the viewer knows to be in the hand."""
    shown: Resources
    """The cards that everyone knows to be in the hand."""
    boosters: int
    cannons: int
    pods: int
    speed_bonus: int
    """Boosters plus Scientists' cards."""
    combat_bonus: int
    """Cannons plus Scientists' cards."""
    colonies: tuple[Intersection, ...]
    spaceports: tuple[Intersection, ...]
    spaceport_sites: tuple[Intersection, ...]
    ships: tuple[Ship, ...]
    """In the order of the action ids."""
    friendship_cards: tuple[FriendshipCard, ...]
    markers: tuple[People, ...]
    cleared: tuple[Disc, ...]
    """The pirate bases and ice planets that the player has cleared."""
    owed_trade_ships: int
    stock: Stock


@dataclass(frozen=True, slots=True)
class ReserveView(values.Value):
    """The face-down reserve pile."""

    size: int
    cards: Resources | None
    """Only the referee sees them."""
    stocked: Resources
    """What was put in when the pile was last built."""
    at_most: Resources
    """That, less what the viewer has drawn from it."""


@dataclass(frozen=True, slots=True)
class SectorView(values.Value):
    """What lies in one slot of the board."""

    slot: int
    tile: str | None
    """`None` while it is face down."""
    rotation: int | None


@dataclass(frozen=True, slots=True)
class Planet(values.Value):
    """A planet of a face-up system."""

    hex: Hex
    resource: Resource
    disc: Disc | None
    """`None` while it is face down."""


@dataclass(frozen=True, slots=True)
class Outpost(values.Value):
    """One people's outpost."""

    people: People
    dock: Intersection | None
    """`None` until the outpost is found."""
    stations: tuple[int, ...]
    """By seat."""
    marker: int | None
    """The seat that holds the friendship marker."""
    cards: tuple[FriendshipCard, ...]
    """Those still to be had."""


@dataclass(frozen=True, slots=True)
class Bid(values.Value):
    """One player's side of the talks: what they would give, and what they ask for it."""

    stance: Stance
    give: Resources
    ask: Resources


@dataclass(frozen=True, slots=True)
class Moving(values.Value):
    """The ship that moved last, while it may still fly on or found a colony."""

    at: Intersection
    speed_left: int
    left_site: Intersection | None
    """The colony site on which it began, to which it may return only to found."""


@dataclass(frozen=True, slots=True)
class FlightView(values.Value):
    """The flight, once the mothership has been shaken."""

    base_speed: int
    speed: int
    """Of a ship that starts its move now."""
    can_jump: bool
    moving: Moving | None
    docked: People | None
    """The people whose friendship card is still to be picked."""
    encounters_drawn: int


@dataclass(frozen=True, slots=True)
class EncounterView(values.Value):
    """The encounter in progress."""

    card: int | None
    """`None` until its last question is answered and paid for."""
    opening: Question | None
    question: Question | None
    """The one that waits for an answer."""
    branch: Branch
    paid: Resources
    taken: Resources
    """The cards of a swap, which may yet be lost."""
    shake: int | None
    """The active player's, while the opponent's is due."""


@dataclass(frozen=True, slots=True)
class View(values.View):
    """A game as one viewer sees it. With `game.board`, it is enough to draw the table."""

    phase: Phase
    turn: int
    """The turns finished."""
    active: int
    task: Task | None
    """The step that is due, or `None` at the end."""
    pending: tuple[Task, ...]
    """The tasks that are queued behind it."""
    roll: int | None
    players: tuple[PlayerView, ...]
    supply: Resources
    reserve: ReserveView
    sectors: tuple[SectorView, ...]
    planets: tuple[Planet, ...]
    outposts: tuple[Outpost, ...]
    closed_sites: tuple[Intersection, ...]
    offer: tuple[Bid, ...] | None
    """By seat."""
    offers_left: int
    used_cards: tuple[FriendshipCard, ...]
    """Those that have had their one use this turn."""
    flight: FlightView | None
    encounter: EncounterView | None
    used_encounters: tuple[int, ...]
    winner: int | None
