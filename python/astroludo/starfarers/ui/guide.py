"""What is due, and what each move means."""

import itertools
import re
from collections.abc import Callable, Sequence

from astroludo.starfarers import moves
from astroludo.starfarers.components import (
    FriendshipCard,
    Hex,
    Intersection,
    Resource,
    ShipKind,
    Upgrade,
)
from astroludo.starfarers.game import Game
from astroludo.starfarers.moves import Move
from astroludo.starfarers.ui import text
from astroludo.starfarers.ui.narration import Narrator, cards_text, hex_text, people_text
from astroludo.starfarers.view import Phase, Stance, TaskKind, View
from astroludo.ui import guide
from astroludo.ui.narration import listed
from astroludo.ui.text import TextBoard

_COSTS = {
    Upgrade.BOOSTER: "2 fuel",
    Upgrade.CANNON: "2 carbon",
    Upgrade.POD: "2 ore",
    ShipKind.COLONY_SHIP: "ore, fuel, carbon and food",
    ShipKind.TRADE_SHIP: "ore, fuel and 2 goods",
}
_FRIENDSHIP = {
    **{f"extra-{it}": f"one more {it} whenever you produce some" for it in Resource},
    **{f"trade-{it}": f"exchange {it} at 2 for 1" for it in Resource},
    FriendshipCard.TRADE_GOODS: "exchange goods at 1 for 1, once a turn",
    FriendshipCard.SPEED_AND_COMBAT: "+1 speed and +1 combat",
    FriendshipCard.SPEED: "+2 speed",
    FriendshipCard.COMBAT: "+2 combat",
    FriendshipCard.HAND_LIMIT: "keep up to 12 cards on a 7",
    FriendshipCard.FAME: "buy a fame piece for 1 goods, once a turn",
    FriendshipCard.RELIEF: "take any card when a roll pays you nothing",
    FriendshipCard.LEVY: "take a card from two players with more points, once a turn",
}
_BY_RESOURCE: dict[TaskKind, Callable[[Resource], Move]] = {
    TaskKind.DRAW: moves.Draw,
    TaskKind.STEAL: moves.Steal,
    TaskKind.DISCARD: moves.Discard,
    TaskKind.PAY: moves.Pay,
    TaskKind.DONATE: moves.Donate,
}
_SECRET = (TaskKind.DRAW, TaskKind.STEAL, TaskKind.DONATE, TaskKind.ENCOUNTER)


class Guide(guide.Guide[View, Move]):
    """Hands, the reserve pile and the unanswered encounter card are secret."""

    has_secrets = True
    notation = (
        ("exchange ore food", "trade with the supply"),
        ("offer", "trade with the players: give ore; ask food; propose"),
        ("build colony-ship 5,26", f"costs {_COSTS[ShipKind.COLONY_SHIP]}"),
        ("build trade-ship 5,26", f"costs {_COSTS[ShipKind.TRADE_SHIP]}"),
        ("build spaceport 4,27", "costs 3 carbon and 2 food"),
        ("build booster", "; ".join(f"{it}: {_COSTS[it]}" for it in Upgrade)),
        ("launch", "stop building, and start the flight"),
        ("fly 5,26 7,24", "move the ship on x,y"),
        ("found 5,20", "turn that ship into a colony"),
        ("end", "end the turn"),
    )

    def __init__(self, game: Game) -> None:
        self._narrator = Narrator(game)
        self._board = game.board
        self._encounters = [card.number for card in game.encounters]
        seats = enumerate(("bright_yellow", "bright_red", "bright_white", "bright_cyan"))
        self.highlights = {f"[CSct]{seat}": color for seat, color in seats}
        planets = zip(Resource, ("red", "yellow", "blue", "green", "magenta"), strict=True)
        self.highlights |= {rf"{it[:2].title()}(?:[\d/]+| [PI]\d| \?)": c for it, c in planets}
        self.highlights[r"\+"] = "bright_green"

    def turn(self, view: View) -> int:
        return view.active

    def board(self, view: View, moves: Sequence[Move]) -> TextBoard:
        return text.board(view, moves, self._board)

    def players(self, view: View, *, brief: bool) -> list[str]:
        return text.in_brief(view) if brief else text.players(view)

    def status(self, view: View) -> str:
        task = view.task
        if task is None:
            return self._narrator.ending(view.winner)
        what = text.TASKS[task.kind]
        if task.kind is TaskKind.FLY and view.flight:
            what += f" at speed {view.flight.speed}" + ", or jump" * view.flight.can_jump
        elif task.kind is TaskKind.DISC:
            what += self._next_disc(view)
        elif task.kind is TaskKind.SECTOR and view.phase is Phase.SETUP:
            slot = next(it.slot for it in view.sectors if it.tile is None)
            what += " around {},{}".format(*self._board.slots[slot].center)
        elif task.count > 1:
            what += f" ({task.count} to go)"
        return f"{text.question(view)} {self._narrator.names[task.seat]} to {what}.".lstrip()

    def _next_disc(self, view: View) -> str:
        """Names the planet, so that someone at a real table knows which disc to type."""
        planets = view.planets
        if view.phase is Phase.SETUP:
            due = planets[-3 * len(self._board.home_systems) :]
        else:
            due = tuple(
                planet
                for ship in view.players[view.active].ships
                for system in (planets[i : i + 3] for i in range(0, len(planets), 3))
                if any(_touches(ship.at, it.hex) for it in system)
                for planet in system
            )
        planet = next(it for it in due if it.disc is None)
        return f" for the {planet.resource} planet at {hex_text(planet.hex)}"

    def gloss(self, move: Move, view: View) -> str:
        is_paid_for = view.task is not None and view.task.kind is TaskKind.TRADE
        match move:
            case moves.BuildUpgrade(item) | moves.BuildShip(item) if is_paid_for:
                return f"for {_COSTS[item]}"
            case moves.BuildSpaceport() if is_paid_for:
                return "for 3 carbon and 2 food"
            case moves.Exchange(resource):
                return f"{_rate(view, resource)} for 1"
            case moves.Fly(_, at) | moves.Jump(_, at) | moves.Found(at):
                return self._site(view, at)
            case moves.Befriend(card):
                return _FRIENDSHIP[card]
            case moves.RevealSector(tile, rotation):
                return self._sector(tile, rotation)
            case moves.Close(seat) if view.offer:
                bid, own = view.offer[seat], view.offer[view.active]
                countered = bid.stance is Stance.PROPOSED
                give, get = (bid.ask, bid.give) if countered else (own.give, own.ask)
                return f"give {cards_text(give)}, get {cards_text(get)}"
            case moves.Accept() if view.offer:
                bid = view.offer[view.active]
                return f"give {cards_text(bid.ask)}, get {cards_text(bid.give)}"
            case _:
                return ""

    def _sector(self, tile: str, rotation: int | None) -> str:
        if rotation is None:
            return ""
        system = next(it for it in self._board.systems if it.name == tile)
        planets = (system.resources[(index - rotation) % 3] for index in range(3))
        return f"{' '.join(planets)}, clockwise from the top"

    def _site(self, view: View, at: Intersection) -> str:
        for outpost in view.outposts:
            if outpost.dock == at:
                return f"dock with the {people_text(outpost.people)}"
        planets = [planet for planet in view.planets if _touches(at, planet.hex)]
        if len(planets) == 2:
            return "colony site: " + listed(f"{it.resource} ({it.disc or '?'})" for it in planets)
        hidden = (self._board.slots[it.slot] for it in view.sectors if it.tile is None)
        explores = any(_touches(at, hex_) for slot in hidden for hex_ in slot.hexes)
        return "explore" if explores or any(it.disc is None for it in planets) else ""

    def candidates(self, view: View) -> list[Move] | None:
        if view.task is None:
            return None
        if view.task.kind in _BY_RESOURCE:
            return [_BY_RESOURCE[view.task.kind](resource) for resource in Resource]
        match view.task.kind:
            case TaskKind.ENCOUNTER:
                unused = (it for it in self._encounters if it not in view.used_encounters)
                return [moves.DrawEncounter(card) for card in unused]
            case TaskKind.TRADE:
                return _trade_and_building(view)
            case TaskKind.DRAFT:
                give, ask = map(moves.Give, Resource), map(moves.Ask, Resource)
                return [moves.Propose(), moves.Withdraw(), *give, *ask]
            case TaskKind.RESPOND:
                return [moves.Accept(), moves.Decline(), moves.Counter()]
            case TaskKind.CLOSE:
                willing = (Stance.ACCEPTED, Stance.PROPOSED)
                seats = [i for i, bid in enumerate(view.offer or ()) if bid.stance in willing]
                return [moves.Withdraw(), *(moves.Close(it) for it in seats if it != view.active)]
            case _:
                return None

    def is_secret(self, view: View) -> bool:
        return view.task is not None and view.task.kind in _SECRET

    def respell(self, text: str) -> str:
        """Takes both dice, as in `roll 2 6`."""
        throw = re.fullmatch(r"roll +([1-6]) +([1-6])", text.lower())
        return f"roll {int(throw[1]) + int(throw[2])}" if throw else text


def _touches(at: Intersection, hex_: Hex) -> bool:
    return (abs(at[0] - 3 * hex_[0]), abs(at[1] - hex_[1])) in ((2, 0), (1, 1))


def _rate(view: View, resource: Resource) -> int:
    card = FriendshipCard(f"trade-{resource}")
    has_card = card in view.players[view.active].friendship_cards and card not in view.used_cards
    return (2 if resource is Resource.GOODS else 3) - has_card


def _trade_and_building(view: View) -> list[Move]:
    player = view.players[view.active]
    found: list[Move] = [moves.Launch() if player.ships else moves.End()]
    found += [moves.Offer()] * bool(view.offers_left)
    usable = set(player.friendship_cards) - set(view.used_cards)
    if FriendshipCard.FAME in usable:
        found.append(moves.BuyFame())
    if FriendshipCard.LEVY in usable:
        ahead = [it.seat for it in view.players if it.points > player.points]
        found += [moves.Levy(it) for size in (1, 2) for it in itertools.combinations(ahead, size)]
    found += map(moves.BuildUpgrade, Upgrade)
    found += map(moves.BuildSpaceport, player.colonies)
    found += [moves.BuildShip(kind, at) for kind in ShipKind for at in player.spaceport_sites]
    return found + [moves.Exchange(*pair) for pair in itertools.permutations(Resource, 2)]
