"""Carcassonne: Star Wars by flood fill. Every placement works out all features afresh."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

SIDES = "NESW"
OFFSETS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}
ROTATIONS = (0, 90, 180, 270)
COLORS = ("red", "black", "green", "white", "orange")
FACTIONS = {
    "red": "rebel",
    "green": "rebel",
    "black": "empire",
    "white": "empire",
    "orange": "hunter",
}


def beside(cell, side):
    return cell[0] + OFFSETS[side][0], cell[1] + OFFSETS[side][1]


def block(cell):
    """A cell and the eight around it."""
    return [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def read_cell(text):
    x, y = text.split(",")
    return int(x), int(y)


@cache
def highest_of(dice):
    """The chance of each highest die."""
    counts = Counter(map(max, product(range(1, 7), repeat=dice)))
    return {value: Fraction(count, 6**dice) for value, count in counts.items()}


@cache
def fight(dice, rolls=()):
    """For each army, its chance to win and its mean points from ties and losing.

    The first armies have `rolls` in this round already.
    """
    armies = range(len(dice))
    if len(dice) == 1:
        return ((Fraction(1), Fraction(0)),)
    odds = [{roll: 1} for roll in rolls] + [highest_of(n) for n in dice[len(rolls) :]]
    left_in = Counter()
    for throw in product(*odds):
        best = tuple(army for army in armies if throw[army] == max(throw))
        left_in[best] += prod(odds[army][throw[army]] for army in armies)
    wins, points, again = [0] * len(dice), [0] * len(dice), 0
    for best, chance in left_in.items():
        for army in armies:
            points[army] += chance * (dice[army] if army not in best else len(best) > 1)
        if len(best) == len(dice) and not rolls:
            again = chance
            continue
        for army, (win, more) in zip(best, fight(tuple(dice[it] for it in best)), strict=True):
            wins[army] += chance * win
            points[army] += chance * more
    # When all tie, the same battle begins again: x = known + again * x.
    return tuple((wins[army] / (1 - again), points[army] / (1 - again)) for army in armies)


@dataclass(frozen=True)
class Part:
    kind: str
    sides: str  # In NESW order, and empty for a planet.
    symbols: tuple

    @property
    def name(self):
        return self.sides[0] if self.sides else None


def turned(tile, rotation):
    """The parts of a tile from a set's file, as they lie when it is turned clockwise."""
    parts = set()
    for kind in ("route", "field"):
        for part in tile.get(kind + "s", ()):
            moved = {SIDES[(SIDES.index(side) + rotation // 90) % 4] for side in part["sides"]}
            sides = "".join(side for side in SIDES if side in moved)
            parts.add(Part(kind, sides, tuple(sorted(part.get("symbols", ())))))
    if tile.get("planet") is not None:
        parts.add(Part("planet", "", tuple(sorted(tile["planet"].get("symbols", ())))))
    return frozenset(parts)


def part_at(parts, side):
    for part in parts:
        if side in part.sides:
            return part
    return None


def edge(parts, side):
    part = part_at(parts, side)
    return part.kind if part else "space"


@dataclass(frozen=True)
class Feature:
    kind: str
    spots: frozenset  # (cell, the part's first side or None)
    cells: frozenset
    symbols: tuple
    open_ends: int

    @property
    def is_complete(self):
        return self.open_ends == 0

    @property
    def worth(self):
        per_tile = 2 if self.kind == "field" and self.is_complete else 1
        return per_tile * len(self.cells) + 2 * len(self.symbols)

    @property
    def description(self):
        return self.kind, self.cells, len(self.symbols)


@dataclass(frozen=True)
class Meeple:
    seat: int
    size: str
    cell: tuple
    side: str | None


class Carcassonne:
    """One game. `tiles` is a set in its file format, and every step is text."""

    def __init__(self, tiles, players=2, colors=None, teams=False, unplaceable="discard"):
        self.players = players
        self.factions = [FACTIONS[color] for color in colors or COLORS[:players]]
        self.teams = [(0, 2), (1, 3)] if teams else [(seat,) for seat in range(players)]
        self.reshuffle = unplaceable == "reshuffle"
        self.faces = {
            tile["name"]: {rotation: turned(tile, rotation) for rotation in ROTATIONS}
            for tile in tiles["tiles"]
        }
        self.pile = Counter({tile["name"]: tile["count"] for tile in tiles["tiles"]})
        self.discarded = Counter()
        self.board = {}
        self.laid = []
        self.meeples = []
        self.scores = [0] * players
        self.paid = []
        self.active = 0
        self.drawn = None
        self.contested = None
        self.rolls = {}
        self.events = []
        self.pile[tiles["start"]] -= 1
        self.lay(tiles["start"], (0, 0), 0)
        self.await_draw()

    # The table

    def lay(self, name, cell, rotation):
        self.board[cell] = self.faces[name][rotation]
        self.laid.append((name, cell, rotation))
        self.newest = cell
        self.frontier = {beside(c, side) for c in self.board for side in SIDES} - set(self.board)
        self.features = []
        self.feature_at = {}
        for at, parts in self.board.items():
            for part in parts:
                if (at, part.name) not in self.feature_at:
                    feature = self.flood(at, part) if part.sides else self.planet(at, part)
                    self.features.append(feature)
                    self.feature_at.update(dict.fromkeys(feature.spots, feature))

    def planet(self, cell, part):
        cells = frozenset(near for near in block(cell) if near in self.board)
        return Feature("planet", frozenset({(cell, None)}), cells, part.symbols, 9 - len(cells))

    def flood(self, cell, part):
        found = [(cell, part)]
        open_ends = 0
        for at, here in found:
            for side in here.sides:
                near = beside(at, side)
                if near not in self.board:
                    open_ends += 1
                elif (there := (near, part_at(self.board[near], OPPOSITE[side]))) not in found:
                    found.append(there)
        return Feature(
            part.kind,
            frozenset((at, here.name) for at, here in found),
            frozenset(at for at, _ in found),
            tuple(sorted(symbol for _, here in found for symbol in here.symbols)),
            open_ends,
        )

    def fits(self, parts, cell):
        return cell in self.frontier and all(
            edge(parts, side) == edge(self.board[beside(cell, side)], OPPOSITE[side])
            for side in SIDES
            if beside(cell, side) in self.board
        )

    def fitting_faces(self, name, cell):
        return [parts for parts in self.faces[name].values() if self.fits(parts, cell)]

    def fits_somewhere(self, name):
        return any(self.fitting_faces(name, cell) for cell in self.frontier)

    def named_features(self):
        """The newest tile's routes and fields, each under the first side that it touches."""
        named = {}
        for side in SIDES:
            if (feature := self.feature_on(side)) and feature not in named.values():
                named[side] = feature
        return named

    def feature_on(self, side):
        part = part_at(self.board[self.newest], side)
        return part and self.feature_at[self.newest, part.name]

    def standing_on(self, feature):
        return [m for m in self.meeples if (m.cell, m.side) in feature.spots]

    def teams_on(self, feature):
        seats = {meeple.seat for meeple in self.standing_on(feature)}
        return [team for team in self.teams if seats & set(team)]

    def supply(self, seat, size):
        out = sum(m.seat == seat and m.size == size for m in self.meeples)
        return {"small": 4, "large": 1}[size] - out

    def dice(self, team, feature):
        own = [m for m in self.standing_on(feature) if m.seat in team]
        dice = sum(2 if meeple.size == "large" else 1 for meeple in own)
        if self.factions[team[0]] in feature.symbols:
            dice += 1
        return min(dice, 3)

    # What may happen next

    @property
    def player(self):
        return self.active if self.phase in ("place", "deploy") else None

    @property
    def winners(self):
        if self.phase != "over":
            return ()
        return tuple(s for s in range(self.players) if self.scores[s] == max(self.scores))

    @property
    def roller(self):
        return next(team for team in self.teams_on(self.contested) if team not in self.rolls)

    def drawable(self):
        return {
            name: count
            for name, count in self.pile.items()
            if count and (not self.reshuffle or self.fits_somewhere(name))
        }

    def probabilities(self):
        if self.phase == "draw":
            counts = {f"draw {name}": count for name, count in self.drawable().items()}
        elif self.phase == "battle":
            odds = highest_of(self.dice(self.roller, self.contested))
            counts = {f"roll {value}": chance for value, chance in odds.items()}
        else:
            counts = {}
        total = sum(counts.values())
        return {step: Fraction(count, total) for step, count in counts.items()}

    def spellings(self):
        """Every legal step, mapped to its listed form."""
        if self.phase == "place":
            return self.placements()
        if self.phase == "deploy":
            return self.deployments()
        return {step: step for step in self.probabilities()}

    def legal_moves(self):
        return sorted(set(self.spellings().values()))

    def placements(self):
        faces = self.faces[self.drawn]
        moves = {}
        for rotation, parts in faces.items():
            smallest = min(other for other in ROTATIONS if faces[other] == parts)
            for x, y in self.frontier:
                if self.fits(parts, (x, y)):
                    moves[f"place {x},{y} {rotation}"] = f"place {x},{y} {smallest}"
        return moves

    def deployments(self):
        targets = {
            side: name
            for name, feature in self.named_features().items()
            for side in SIDES
            if self.feature_on(side) == feature and not self.standing_on(feature)
        }
        for x, y in block(self.newest):
            if ((x, y), None) in self.feature_at:
                targets[f"planet {x},{y}"] = f"planet {x},{y}"
        moves = {"pass": "pass"}
        for size in ("small", "large"):
            if self.supply(self.active, size):
                for target, listed in targets.items():
                    moves[f"deploy {size} {target}"] = f"deploy {size} {listed}"
        return moves

    # What players ask

    def unpaid(self):
        """What the end of the game would pay now, in the form of `paid`."""
        return [
            (teams[0], it.worth, "completed" if it.is_complete else "game_end", *it.description)
            for it in self.features
            if len(teams := self.teams_on(it)) == 1 and self.phase != "over"
        ]

    @property
    def projected_scores(self):
        unpaid = self.unpaid()
        return tuple(
            score + sum(points for team, points, *_ in unpaid if seat in team)
            for seat, score in enumerate(self.scores)
        )

    def battles(self):
        """The features that are still to be fought over, in that order."""
        features = dict.fromkeys([*self.named_features().values(), *self.features])
        return [feature for feature in features if len(self.teams_on(feature)) > 1]

    def battle_odds(self, feature):
        """For each army: its team, its dice, its chance to win and its mean points."""
        teams = self.teams_on(feature)
        dice = tuple(self.dice(team, feature) for team in teams)
        rolls = tuple(self.rolls.values()) if feature == self.contested else ()
        return [
            (team, count, win, points + win * feature.worth)
            for team, count, (win, points) in zip(teams, dice, fight(dice, rolls), strict=True)
        ]

    def fitting_tiles(self, cell):
        return {name: n for name, n in self.pile.items() if n and self.fitting_faces(name, cell)}

    def closing_odds(self, feature):
        if feature.is_complete:
            return Fraction(1)
        cell, side = min(feature.spots, key=str)
        if side is None:
            gaps = set(block(cell))
        else:
            gaps = {beside(c, s) for c, n in feature.spots for s in part_at(self.board[c], n).sides}
        gap, *others = gaps - set(self.board)
        if others:
            return Fraction(0)

        def closes(parts):
            self.board[gap] = parts
            closed = side is None or self.flood(cell, part_at(self.board[cell], side)).is_complete
            del self.board[gap]
            return closed

        pile = {name: n for name, n in self.pile.items() if n and self.fits_somewhere(name)}
        closing = sum(
            n for name, n in pile.items() if any(map(closes, self.fitting_faces(name, gap)))
        )
        return Fraction(closing, sum(pile.values()) or 1)

    # Playing

    def play(self, step):
        """Takes a legal step in its listed form, and returns what it caused as tuples."""
        self.events = []
        match self.phase, step.split():
            case "draw", ["draw", name]:
                self.draw(name)
            case "place", ["place", cell, rotation]:
                self.lay(self.drawn, read_cell(cell), int(rotation))
                self.events.append(("TilePlaced", self.active, *self.laid[-1]))
                self.drawn = None
                self.phase = "deploy"
            case "deploy", ["deploy", size, "planet", cell]:
                self.deploy(size, read_cell(cell), None)
            case "deploy", ["deploy", size, side]:
                self.deploy(size, self.newest, side)
            case "deploy", ["pass"]:
                self.settle()
            case "battle", ["roll", value]:
                self.roll(int(value))
            case _:
                raise ValueError(f"{step!r} in phase {self.phase}")
        return self.events

    def draw(self, name):
        self.pile[name] -= 1
        self.events.append(("TileDrawn", self.active, name))
        if self.fits_somewhere(name):
            self.drawn = name
            self.phase = "place"
        else:
            self.discarded[name] += 1
            self.events.append(("TileDiscarded", self.active, name))
            self.await_draw()

    def deploy(self, size, cell, side):
        self.meeples.append(Meeple(self.active, size, cell, side))
        kind = self.feature_at[cell, side].kind
        self.events.append(("MeepleDeployed", self.active, size, kind, cell, side))
        self.settle()

    def settle(self):
        """Starts the next battle or, if there is none, scores and ends the turn."""
        if battles := self.battles():
            self.phase = "battle"
            feature = self.contested = battles[0]
            armies = tuple((it, self.dice(it, feature), None) for it in self.teams_on(feature))
            self.events.append(("BattleStarted", feature.kind, feature.cells, armies))
            return
        self.contested = None
        for feature in self.features:
            if feature.is_complete:
                for team in self.teams_on(feature):
                    self.pay(team, feature.worth, "completed", feature)
                    self.send_home(team, feature)
        self.active = (self.active + 1) % self.players
        self.await_draw()

    def roll(self, value):
        feature = self.contested
        self.events.append(("DiceRolled", self.roller, self.dice(self.roller, feature), value))
        self.rolls[self.roller] = value
        if len(self.rolls) < len(self.teams_on(feature)):
            return
        best = [team for team, roll in self.rolls.items() if roll == max(self.rolls.values())]
        for team in self.rolls:
            if team not in best:
                self.pay(team, self.dice(team, feature), "battle_lost", feature)
                self.send_home(team, feature)
            elif len(best) > 1:
                self.pay(team, 1, "battle_tied", feature)
        self.rolls = {}
        if len(best) == 1:
            self.events.append(("BattleWon", best[0]))
            self.settle()

    def pay(self, team, points, cause, feature):
        for seat in team:
            self.scores[seat] += points
        self.paid.append((team, points, cause, *feature.description))
        self.events.append(("PointsScored", *self.paid[-1]))

    def send_home(self, team, feature):
        for m in self.standing_on(feature):
            if m.seat in team:
                self.meeples.remove(m)
                self.events.append(("MeepleReturned", m.seat, m.size, m.cell, m.side))

    def await_draw(self):
        if self.drawable():
            self.phase = "draw"
            return
        self.phase = "over"
        for feature in self.features:
            for team in self.teams_on(feature):
                self.pay(team, feature.worth, "game_end", feature)
        self.events.append(("GameEnded", tuple(self.scores), self.winners))
