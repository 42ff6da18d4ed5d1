"""A slow model of Starfarers flight, which shares no code with the engine.

It reads only where things lie from a view. Speeds, and which ships have moved, it tracks itself.
"""

from collections import defaultdict
from dataclasses import dataclass

CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
PEOPLES = ("green-folk", "merchants", "scientists", "diplomats")
SPEED_CARDS = {"speed": 2, "speed-and-combat": 1}
COMBAT_CARDS = {"combat": 2, "speed-and-combat": 1}


def corners(cell):
    column, y = cell
    return [(3 * column + dx, y + dy) for dx, dy in CORNERS]


def shared(cells, count):
    """The intersections that touch exactly `count` of the hexes."""
    points = [point for cell in cells for point in corners(cell)]
    return {point for point in points if points.count(point) == count}


class Sector:
    def __init__(self, cells):
        (self.center,) = shared(cells, 3)
        self.inner = shared(cells, 2)
        self.touching = {point for cell in cells for point in corners(cell)}


class Map:
    """The lanes and sectors that follow from the hexes alone."""

    def __init__(self, board):
        self.lanes = defaultdict(set)
        for cell in board.hexes:
            ring = corners(cell)
            for a, b in zip(ring, ring[1:] + ring[:1], strict=True):
                self.lanes[a].add(b)
                self.lanes[b].add(a)
        self.slots = [Sector(slot.hexes) for slot in board.slots]
        self.homes = [Sector(home.hexes) for home in board.home_systems]


class Table:
    """What the active player's ships meet on each intersection."""

    def __init__(self, chart, view):
        self.lanes = chart.lanes
        me = view.players[view.active]
        self.me = me
        self.speed_bonus = me.boosters + sum(SPEED_CARDS.get(c, 0) for c in me.friendship_cards)
        combat = me.cannons + sum(COMBAT_CARDS.get(c, 0) for c in me.friendship_cards)

        systems = list(chart.homes)
        self.unknown, self.triggers, self.walls, self.docks = set(), set(), set(), {}
        stations = {outpost.people: sum(outpost.stations) for outpost in view.outposts}
        for sector, seen in zip(chart.slots, view.sectors, strict=True):
            if seen.tile is None:
                self.walls.add(sector.center)
                self.unknown |= sector.inner
                self.triggers |= sector.touching
            elif seen.tile in PEOPLES:
                self.docks[sector.center] = stations[seen.tile]
            elif seen.tile != "empty":
                systems.append(sector)
        self.walls |= {system.center for system in systems}
        self.sites = {site for system in systems for site in system.inner}

        self.barred = set()
        for planet in view.planets:
            if planet.disc is None:
                self.triggers.update(corners(planet.hex))
            elif hasattr(planet.disc, "hazard"):
                self.barred.update(corners(planet.hex))
                if planet.disc.strength <= (combat if planet.disc.hazard == "pirate" else me.pods):
                    self.triggers.update(corners(planet.hex))

        settled = {at for each in view.players for at in each.colonies + each.spaceports}
        self.closed = set()
        if len(view.players) == 3:
            for system in systems:
                if system in chart.homes or len(system.inner & settled) == 2:
                    self.closed |= system.inner - settled
        self.fixed = settled | self.closed
        self.ships = {ship.at for each in view.players for ship in each.ships}
        self.all_ships = [ship.at for each in view.players for ship in each.ships]
        self.own_ports, self.foreign_ports = set(), set()
        for each in view.players:
            ports = self.own_ports if each is me else self.foreign_ports
            for at in each.spaceports:
                ports |= self.lanes[at] - self.walls

    def step(self, points):
        return {there for here in points for there in self.lanes[here]} - self.walls

    def distances(self, origin):
        found, points, lanes = {}, {origin} - self.walls, 0
        while points:
            found |= dict.fromkeys(points, lanes)
            points, lanes = self.step(points) - found.keys(), lanes + 1
        return found

    def legs(self, origin, speed):
        """The fewest lanes to each end of a walk that passes nothing to turn up or clear."""
        lengths, walkers = {}, {origin}
        for lanes in range(1, speed + 1):
            arrivals = self.step(walkers)
            for point in arrivals:
                lengths.setdefault(point, lanes)
            walkers = arrivals - self.triggers
        lengths.pop(origin, None)
        return lengths

    def may_found(self, ship, at):
        return ship.kind == "colony-ship" and at in self.sites - self.barred - self.fixed

    def may_end(self, ship, at):
        """Whether the ship may end there, whatever the face-down sectors turn out to be."""
        if at in self.walls or at in self.fixed or at in self.foreign_ports:
            return False
        if at in self.ships and self.all_ships.count(at) > (at == ship.at):
            return False
        if ship.kind == "trade-ship":
            if at in self.docks:
                return self.docks[at] < min(self.me.pods, 5)
            return at not in self.sites and at not in self.unknown
        if at == ship.start and at in self.sites:
            return self.may_found(ship, at)
        return at not in self.docks

    def has_an_end(self, ship, at, speed):
        walkers = {at}
        for _ in range(speed + 1):
            if any(self.may_end(ship, point) for point in walkers):
                return True
            walkers = self.step(walkers)
        return False

    def targets(self, ship, speed):
        return {
            at
            for at, lanes in self.legs(ship.at, speed).items()
            if self.has_an_end(ship, at, speed - lanes if at in self.triggers else 0)
        }

    def can_place_trade_ship(self):
        me = self.me
        carried = sum(ship.kind == "trade-ship" for ship in me.ships)
        pieces = len(me.ships) < 3 and len(me.friendship_cards) + carried < 7
        return bool(me.owed_trade_ships and pieces and self.own_ports - self.ships)


@dataclass
class Ship:
    kind: str
    at: tuple
    start: tuple
    speed_left: int = 0
    grounded: bool = False


class Flight:
    """One turn's flight. Moves are tuples such as `("fly", origin, target)` and `("end",)`."""

    def __init__(self, base_speed, fleet):
        self.base_speed = base_speed
        self.can_jump = False
        self.unmoved = {}
        self.current = None
        for ship in fleet:
            self.add(ship.kind, ship.at)

    def add(self, kind, at):
        self.unmoved[at] = Ship(kind, at, at)

    def ground(self, at):
        self.unmoved[at].grounded = True

    def moves(self, table):
        moves = set()
        if ship := self.current:
            moves |= {("fly", ship.at, at) for at in table.targets(ship, ship.speed_left)}
            if not table.may_end(ship, ship.at):
                return moves
            if table.may_found(ship, ship.at):
                moves.add(("found", ship.at))
                if ship.at == ship.start:
                    return moves
            if ship.speed_left and table.can_place_trade_ship():
                return moves | {("stop",)}

        blockade = False
        for ship in self.unmoved.values():
            if table.may_found(ship, ship.at):
                moves.add(("found", ship.at))
            if ship.grounded:
                continue
            targets = table.targets(ship, self.base_speed + table.speed_bonus)
            ways_out = {("fly", ship.at, at) for at in targets}
            if self.can_jump:
                places = table.lanes.keys() - table.unknown - {ship.at}
                ways_out |= {("jump", ship.at, at) for at in places if table.may_end(ship, at)}
            moves |= ways_out
            blockade |= bool(ways_out) and ship.at in table.sites | table.foreign_ports
        return moves if blockade else moves | {("end",)}

    def play(self, table, move):
        """Follows a move made on `table`. Returns the lanes flown, if it is a leg."""
        verb, *places = move
        ship, self.current = self.current, None
        if not places:
            return None
        if ship is None or ship.at != places[0]:
            ship = self.unmoved.pop(places[0])
            ship.speed_left = self.base_speed + table.speed_bonus
        if verb == "found":
            return None
        target, lanes = places[1], None
        if verb == "jump":
            self.can_jump, ship.speed_left = False, 0
        else:
            lanes = table.legs(ship.at, ship.speed_left)[target]
            ship.speed_left = ship.speed_left - lanes if target in table.triggers else 0
        ship.at = target
        if target not in table.docks:
            self.current = ship
        return lanes
