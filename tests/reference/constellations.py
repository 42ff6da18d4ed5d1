"""Constellations by flood fill, on a grid of single planets: card x,y starts at planet 2x,2y."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

CORNERS = {"NW": (0, 0), "NE": (1, 0), "SE": (1, 1), "SW": (0, 1)}
ROTATIONS = (0, 90, 180, 270)


def around(point):
    x, y = point
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def point_of(cell, corner):
    return 2 * cell[0] + CORNERS[corner][0], 2 * cell[1] + CORNERS[corner][1]


def spot_of(point):
    """A planet's cell and corner."""
    x, y = point
    corner = next(name for name, offset in CORNERS.items() if offset == (x % 2, y % 2))
    return (x // 2, y // 2), corner


def turned(planets, rotation):
    nw, ne, se, sw = planets
    for _ in range(rotation // 90):
        nw, ne, se, sw = sw, nw, ne, se
    return nw, ne, se, sw


@dataclass(frozen=True)
class Constellation:
    color: str
    points: frozenset
    open_ends: int


class Constellations:
    """One game. `cards` is a set in its file format, and every step is text."""

    def __init__(self, cards, players=2):
        self.players = players
        self.faces = {card["name"]: card["planets"] for card in cards["cards"]}
        self.deck = Counter({card["name"]: card["count"] for card in cards["cards"]})
        self.hands = [[] for _ in range(players)]
        self.sky = {}  # point: color
        self.laid = []
        self.ships = {}  # (seat, color): point
        self.phase = "draw"
        self.active = 0
        self.events = []
        self.deck[cards["start"]] -= 1
        self.lay(cards["start"], (0, 0), 0)

    # The table

    def lay(self, name, cell, rotation):
        planets = turned(self.faces[name], rotation)
        for corner, color in zip(CORNERS, planets, strict=True):
            self.sky[point_of(cell, corner)] = color
        self.laid.append((name, cell, rotation, planets))
        self.newest = cell
        self.cells = {at for _, at, _, _ in self.laid}
        self.frontier = {near for at in self.cells for near in around(at)} - self.cells
        self.constellations = []
        self.constellation_at = {}
        for point in self.sky:
            if point not in self.constellation_at:
                constellation = self.flood(point)
                self.constellations.append(constellation)
                self.constellation_at.update(dict.fromkeys(constellation.points, constellation))

    def flood(self, start):
        found = [start]
        open_ends = 0
        for point in found:
            for near in around(point):
                if near not in self.sky:
                    open_ends += 1
                elif self.sky[near] == self.sky[start] and near not in found:
                    found.append(near)
        return Constellation(self.sky[start], frozenset(found), open_ends)

    def owners(self, constellation):
        return sorted(s for (s, _), point in self.ships.items() if point in constellation.points)

    def holdings(self):
        """The size of the constellation under each ship."""
        return {ship: len(self.constellation_at[at].points) for ship, at in self.ships.items()}

    def sizes(self, seat):
        return [size for (owner, _), size in self.holdings().items() if owner == seat]

    def matches(self, planets, cell):
        return any(
            self.sky.get(near) == color
            for corner, color in zip(CORNERS, planets, strict=True)
            for near in around(point_of(cell, corner))
        )

    # What may happen next

    @property
    def player(self):
        return self.active if self.phase in ("place", "land") else None

    @property
    def scores(self):
        return tuple(sum(self.sizes(seat)) for seat in range(self.players))

    @property
    def winners(self):
        if self.phase != "over":
            return ()
        ranks = [
            (sum(sizes), max(sizes, default=0)) for sizes in map(self.sizes, range(self.players))
        ]
        return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))

    def probabilities(self):
        if self.phase != "draw":
            return {}
        total = self.deck.total()
        return {f"draw {name}": Fraction(n, total) for name, n in self.deck.items() if n}

    def spellings(self):
        """Every legal step, mapped to its listed form."""
        if self.phase == "place":
            return self.placements()
        if self.phase == "land":
            return self.landings()
        return {step: step for step in self.probabilities()}

    def legal_moves(self):
        return sorted(set(self.spellings().values()))

    def placements(self):
        anywhere, matching = {}, {}
        for name in self.hands[self.active]:
            faces = {rotation: turned(self.faces[name], rotation) for rotation in ROTATIONS}
            for rotation, planets in faces.items():
                smallest = min(other for other in ROTATIONS if faces[other] == planets)
                for x, y in self.frontier:
                    moves = matching if self.matches(planets, (x, y)) else anywhere
                    moves[f"place {name} {x},{y} {rotation}"] = f"place {name} {x},{y} {smallest}"
        return matching or anywhere

    def landings(self):
        moves = {"pass": "pass"}
        names = {}
        for corner in CORNERS:
            constellation = self.constellation_at[point_of(self.newest, corner)]
            names.setdefault(constellation, corner)
            # Another's ship forbids the landing, and one's own makes it no move.
            if not self.owners(constellation):
                moves[f"land {corner}"] = f"land {names[constellation]}"
        return moves

    # What players ask

    @property
    def projected_scores(self):
        """The end of the game adds nothing (G9)."""
        return self.scores

    def unseen(self, seats):
        """The cards that someone who sees the hands of `seats` has not seen."""
        hidden = (hand for seat, hand in enumerate(self.hands) if seat not in seats)
        return sum(map(Counter, hidden), +self.deck)

    def fitting_cards(self, cell, seats):
        return {
            name: count
            for name, count in self.unseen(seats).items()
            if any(self.matches(turned(self.faces[name], it), cell) for it in ROTATIONS)
        }

    # Playing

    def play(self, step):
        """Takes a legal step in its listed form, and returns what it caused as tuples."""
        self.events = []
        match self.phase, step.split():
            case "draw", ["draw", name]:
                self.draw(name)
            case "place", ["place", name, cell, rotation]:
                x, y = cell.split(",")
                self.place(name, (int(x), int(y)), int(rotation))
            case "land", ["land", corner]:
                self.land(corner)
                self.await_draw()
            case "land", ["pass"]:
                self.await_draw()
            case _:
                raise ValueError(f"{step!r} in phase {self.phase}")
        return self.events

    def draw(self, name):
        self.deck[name] -= 1
        self.hands[self.active].append(name)
        self.events.append(("CardDrawn", self.active, name))
        # Only in the deal is a hand still short after a draw.
        if len(self.hands[self.active]) == 3:
            self.active = (self.active + 1) % self.players
            if self.hands[self.active]:
                self.phase = "place"

    def place(self, name, cell, rotation):
        before = self.holdings()
        matched = self.matches(turned(self.faces[name], rotation), cell)
        self.hands[self.active].remove(name)
        self.lay(name, cell, rotation)
        self.events.append(("CardPlaced", self.active, name, cell, rotation, matched))
        for (seat, color), size in self.holdings().items():
            if gain := size - before[seat, color]:
                self.events.append(("PointsScored", seat, gain, "grown", color))
        self.phase = "land"

    def land(self, corner):
        point = point_of(self.newest, corner)
        ship = seat, color = self.active, self.sky[point]
        if ship in self.ships:
            self.events.append(("ShipLeft", seat, color, *spot_of(self.ships[ship])))
            self.events.append(("PointsScored", seat, -self.holdings()[ship], "left", color))
        self.ships[ship] = point
        self.events.append(("ShipLanded", seat, color, self.newest, corner))
        self.events.append(("PointsScored", seat, self.holdings()[ship], "landed", color))

    def await_draw(self):
        if self.deck.total():
            self.phase = "draw"
        elif any(self.hands):
            self.active = (self.active + 1) % self.players
            self.phase = "place"
        else:
            self.phase = "over"
            self.events.append(("GameEnded", self.scores, self.winners))
