"""Starfarers' points by S23 and S35, from a ledger of what the players founded and cleared."""

from collections import Counter, defaultdict


class Ledger:
    """Begins after set-up, when nobody has a station or has cleared a planet."""

    def __init__(self, players):
        self.fame = [each.fame for each in players]
        self.colonies = {at: each.seat for each in players for at in each.colonies}
        self.spaceports = {at: each.seat for each in players for at in each.spaceports}
        self.cleared = {}
        self.markers = {}
        self.stations = defaultdict(Counter)

    def follow(self, event):
        match type(event).__name__:
            case "ColonyFounded":
                self.colonies[event.at] = event.seat
            case "SpaceportBuilt":
                self.spaceports[event.at] = self.colonies.pop(event.at)
            case "HazardCleared":
                self.cleared[event.hex] = event.seat
            case "FameChanged":
                self.fame[event.seat] += event.change
            case "StationFounded":
                stations = self.stations[event.people]
                stations[event.seat] += 1
                holder = self.markers.setdefault(event.people, event.seat)
                if stations[event.seat] > stations[holder]:
                    self.markers[event.people] = event.seat

    def lines(self):
        """Each is a seat, its points, their cause and what earned them."""
        owned = (
            (1, "colony", self.colonies),
            (2, "spaceport", self.spaceports),
            (2, "marker", self.markers),
            (1, "hazard", self.cleared),
        )
        return [
            *(
                (seat, worth, cause, it)
                for worth, cause, kind in owned
                for it, seat in kind.items()
            ),
            *((seat, fame // 2, "fame", fame) for seat, fame in enumerate(self.fame) if fame > 1),
        ]

    @property
    def projected_scores(self):
        """The end of the game adds nothing (S36)."""
        scores = [0] * len(self.fame)
        for seat, points, _, _ in self.lines():
            scores[seat] += points
        return tuple(scores)
