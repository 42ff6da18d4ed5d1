"""Classic Carcassonne by flood fill. Every placement works out all features afresh."""

import tomllib
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from reference.carcassonne import ROTATIONS, beside, block, read_cell
from rust_source import RUST

SIDES = ("N", "E", "S", "W")
HALVES = ("NNW", "NNE", "ENE", "ESE", "SSE", "SSW", "WSW", "WNW")
MEETS = {"N": "S", "E": "W", "NNW": "SSW", "NNE": "SSE", "ENE": "WNW", "ESE": "WSW"}
MEETS |= {theirs: ours for ours, theirs in MEETS.items()}

BASE, EXPANSION = (
    tomllib.loads((RUST / "engine" / "components" / f"carcassonne-{name}-1.toml").read_text())
    for name in ("classic", "inns-cathedrals")
)


class Part(NamedTuple):
    kind: str
    name: str | None
    edges: tuple = ()
    pennants: int = 0
    inn: bool = False
    cathedral: bool = False
    cities: frozenset = frozenset()  # The names of those that a farm borders on its tile.


def turned(tile, rotation):
    """The parts of a tile from a set's file, as they lie when it is turned clockwise."""

    def moved(edges, ring):
        steps = rotation * len(ring) // 360
        return tuple(edge for at, edge in enumerate(ring) if ring[at - steps] in list(edges))

    parts = [Part("cloister", None)] if tile.get("cloister") else []
    for road in tile.get("roads", ()):
        sides = moved(road["sides"], SIDES)
        parts.append(Part("road", sides[0], sides, inn=road.get("inn", False)))
    names = []
    for city in tile.get("cities", ()):
        sides = moved(city["sides"], SIDES)
        names.append(sides[0])
        pennants, cathedral = city.get("pennants", 0), city.get("cathedral", False)
        parts.append(Part("city", sides[0], sides, pennants, cathedral=cathedral))
    for farm in tile.get("farms", ()):
        halves = moved(farm["edges"], HALVES)
        cities = frozenset(names[index] for index in farm.get("cities", ()))
        parts.append(Part("farm", halves[0] if halves else "inner", halves, cities=cities))
    return Face(parts)


class Face:
    """A tile in one rotation."""

    def __init__(self, parts):
        self.parts = {part.name: part for part in parts}
        self.at = {edge: part for part in parts for edge in part.edges}
        self.shows = {side: self.at[side].kind if side in self.at else "grass" for side in SIDES}


class Feature(NamedTuple):
    kind: str
    spots: frozenset  # (cell, the part's name)
    cells: frozenset
    leads_to: tuple  # An empty cell for each open end.
    pennants: int = 0
    inn: bool = False
    cathedral: bool = False
    city_spots: frozenset = frozenset()

    @property
    def is_complete(self):
        return self.kind != "farm" and not self.leads_to


class Meeple(NamedTuple):
    seat: int
    kind: str
    cell: tuple
    edge: str | None
    large: bool


class Classic:
    """One game. `tiles` is a set in its file format, and every step is text."""

    def __init__(self, players=2, farmers=True, inns_and_cathedrals=False, tiles=BASE):
        self.players, self.farmers = players, farmers
        self.allowance = {False: 7, True: int(inns_and_cathedrals)}
        kinds = tiles["tiles"] + EXPANSION["tiles"] * inns_and_cathedrals
        self.faces = {it["name"]: {turn: turned(it, turn) for turn in ROTATIONS} for it in kinds}
        self.pile = Counter({it["name"]: it["count"] for it in kinds})
        self.pile[tiles["start"]] -= 1
        self.discarded = Counter()
        self.board, self.laid, self.meeples = {}, [], []
        self.paid, self.events = [], []
        self.active, self.drawn = 0, None
        self.lay(tiles["start"], (0, 0), 0)
        self.draw_or_end()

    # The table

    def lay(self, name, cell, rotation):
        self.board[cell] = self.faces[name][rotation]
        self.laid.append((name, cell, rotation))
        self.newest = cell
        self.demands = {}
        for at, face in self.board.items():
            for side in SIDES:
                if (near := beside(at, side)) not in self.board:
                    self.demands.setdefault(near, {})[MEETS[side]] = face.shows[side]
        self.features, self.feature_at = [], {}
        for spot in [(at, part) for at, face in self.board.items() for part in face.parts]:
            if spot not in self.feature_at:
                self.features.append(feature := self.flood(spot))
                self.feature_at |= dict.fromkeys(feature.spots, feature)

    def flood(self, spot):
        cell, name = spot
        if name is None:
            around = frozenset(block(cell))
            empty = tuple(around.difference(self.board))
            return Feature("cloister", frozenset([spot]), around.difference(empty), empty)
        found, todo, leads_to = {}, [(cell, self.board[cell].parts[name])], []
        while todo:
            cell, part = todo.pop()
            if (cell, part.name) in found:
                continue
            found[cell, part.name] = part
            for edge in part.edges:
                if (near := beside(cell, edge[0])) in self.board:
                    todo.append((near, self.board[near].at[MEETS[edge]]))
                else:
                    leads_to.append(near)
        return Feature(
            part.kind,
            frozenset(found),
            frozenset(at for at, _ in found),
            tuple(leads_to),
            sum(it.pennants for it in found.values()),
            any(it.inn for it in found.values()),
            any(it.cathedral for it in found.values()),
            frozenset((at, city) for (at, _), it in found.items() for city in it.cities),
        )

    def fitting_rotations(self, name, cell):
        """K3."""
        demands = self.demands[cell].items()
        return [turn for turn, face in self.faces[name].items() if demands <= face.shows.items()]

    def fits_somewhere(self, name):
        return any(self.fitting_rotations(name, cell) for cell in self.demands)

    # Scoring

    def standing_on(self, feature):
        return [it for it in self.meeples if (it.cell, it.edge) in feature.spots]

    def owners(self, feature):
        """K7 and K12."""
        strength = Counter()
        for meeple in self.standing_on(feature):
            strength[meeple.seat] += 2 if meeple.large else 1
        return tuple(sorted(it for it in strength if strength[it] == max(strength.values())))

    def cities_beside(self, feature):
        return {self.feature_at[spot] for spot in feature.city_spots}

    def complete_cities(self, feature):
        return sum(city.is_complete for city in self.cities_beside(feature))

    def worth(self, feature):
        """K6, K9, K10, K13 and K14."""
        if feature.kind == "farm":
            return 3 * self.complete_cities(feature)
        if feature.kind == "road":
            complete, incomplete = (2, 0) if feature.inn else (1, 1)
        elif feature.kind == "city":
            complete, incomplete = (3, 0) if feature.cathedral else (2, 1)
        else:
            complete, incomplete = 1, 1
        rate = complete if feature.is_complete else incomplete
        return rate * (len(feature.cells) + feature.pennants)

    def line(self, feature):
        """The fields of the `PointsScored` that the feature would cause."""
        return (
            self.owners(feature),
            self.worth(feature),
            "completed" if feature.is_complete else "game_end",
            feature.kind,
            feature.cells,
            feature.pennants,
            feature.inn,
            feature.cathedral,
            self.complete_cities(feature),
        )

    def occupied(self):
        return {self.feature_at[it.cell, it.edge] for it in self.meeples}

    def unpaid(self):
        return [] if self.phase == "over" else [self.line(it) for it in self.occupied()]

    def totals(self, lines):
        seats = range(self.players)
        return tuple(sum(points for paid, points, *_ in lines if it in paid) for it in seats)

    @property
    def scores(self):
        return self.totals(self.paid)

    @property
    def projected_scores(self):
        return self.totals(self.paid + self.unpaid())

    @property
    def winners(self):
        """K11."""
        scores = self.scores if self.phase == "over" else ()
        return tuple(seat for seat, score in enumerate(scores) if score == max(scores))

    def pay(self, feature):
        self.paid.append(self.line(feature))
        self.events.append(("PointsScored", *self.paid[-1]))

    # Odds

    def fitting_tiles(self, cell):
        return {name: n for name, n in (+self.pile).items() if self.fitting_rotations(name, cell)}

    def closing_odds(self, feature):
        if feature.kind == "farm" or len(set(feature.leads_to)) != 1:
            return Fraction(feature.is_complete)
        gap, spot = feature.leads_to[0], next(iter(feature.spots))
        closing = total = 0
        for name, count in (+self.pile).items():
            closes = False
            for rotation in self.fitting_rotations(name, gap):
                self.board[gap] = self.faces[name][rotation]
                closes |= self.flood(spot).is_complete
                del self.board[gap]
            closing += count * closes
            total += count * self.fits_somewhere(name)
        return Fraction(closing, total or 1)

    # Playing

    @property
    def player(self):
        return self.active if self.phase in ("place", "deploy") else None

    def supply(self, seat, large):
        """K1 and K12."""
        out = [it for it in self.meeples if (it.seat, it.large) == (seat, large)]
        return self.allowance[large] - len(out)

    def probabilities(self):
        pile = +self.pile if self.phase == "draw" else Counter()
        return {f"draw {name}": Fraction(count, pile.total()) for name, count in pile.items()}

    def spellings(self):
        """Each legal step, and its listed form."""
        if self.phase == "place":
            return dict(self.placements())
        if self.phase == "deploy":
            return {"pass": "pass", **dict(self.deployments())}
        return {step: step for step in self.probabilities()}

    def placements(self):
        faces = self.faces[self.drawn]
        for x, y in self.demands:
            for turn in self.fitting_rotations(self.drawn, (x, y)):
                least = min(it for it in ROTATIONS if faces[it].parts == faces[turn].parts)
                yield f"place {x},{y} {turn}", f"place {x},{y} {least}"

    def deployments(self):
        """K5."""
        face = self.board[self.newest]
        for feature in {self.feature_at[self.newest, name] for name in face.parts}:
            if self.standing_on(feature) or (feature.kind == "farm" and not self.farmers):
                continue
            parts = [it for it in face.parts.values() if (self.newest, it.name) in feature.spots]
            edges = [it for it in SIDES + HALVES if face.at.get(it) in parts] or [parts[0].name]
            names = [f"{feature.kind} {edge}" if edge else feature.kind for edge in edges]
            for name in names:
                if self.supply(self.active, large=False):
                    yield f"deploy {name}", f"deploy {names[0]}"
                    yield f"deploy small {name}", f"deploy {names[0]}"
                if self.supply(self.active, large=True):
                    yield f"deploy large {name}", f"deploy large {names[0]}"

    def play(self, step):
        """Plays a listed step, and returns its events."""
        self.events = []
        match step.replace("deploy large", "large").split():
            case ["draw", name]:
                self.draw(name)
            case ["place", cell, rotation]:
                self.lay(self.drawn, read_cell(cell), int(rotation))
                self.events.append(("TilePlaced", self.active, *self.laid[-1]))
                self.phase, self.drawn = "deploy", None
            case ["pass"]:
                self.end_turn()
            case [verb, kind, *edge]:
                name = edge[0] if edge else None
                self.meeples.append(Meeple(self.active, kind, self.newest, name, verb == "large"))
                self.events.append(("MeepleDeployed", *self.meeples[-1]))
                self.end_turn()
        return self.events

    def draw(self, name):
        """K4."""
        self.pile[name] -= 1
        self.events.append(("TileDrawn", self.active, name))
        if self.fits_somewhere(name):
            self.phase, self.drawn = "place", name
        else:
            self.discarded[name] += 1
            self.events.append(("TileDiscarded", self.active, name))
            self.draw_or_end()

    def end_turn(self):
        for feature in self.occupied():
            if feature.is_complete:
                self.pay(feature)
                for meeple in self.standing_on(feature):
                    self.meeples.remove(meeple)
                    self.events.append(("MeepleReturned", *meeple))
        self.active = (self.active + 1) % self.players
        self.draw_or_end()

    def draw_or_end(self):
        self.phase = "draw" if self.pile.total() else "over"
        if self.phase == "over":
            for feature in self.occupied():
                self.pay(feature)
            self.events.append(("GameEnded", self.scores, self.winners))
