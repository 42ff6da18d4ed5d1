//! A position as users read and edit it.

use serde::{Deserialize, Serialize};

use crate::formats::words::Words;
use crate::games::starfarers::board::{AREAS, SLOTS, Spot};
use crate::games::starfarers::components::{Cards, Disc, FriendshipCard, People, Tile};
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::position::{
    Bid, Encounter, Flight, PUBLIC, Phase, Position, Sector, Ship, Task,
};
use crate::{Fault, Seat};

/// A position that has not been validated. `docs/starfarers.md` describes the keys.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub(crate) phase: Phase,
    #[serde(default)]
    pub(crate) turn: u16,
    #[serde(default)]
    pub(crate) active: Seat,
    pub(crate) roll: Option<u8>,
    pub(crate) players: Vec<PlayerEntry>,
    pub(crate) sectors: [SectorEntry; SLOTS],
    pub(super) home_discs: [[Option<DiscEntry>; 3]; AREAS - SLOTS],
    #[serde(default)]
    pub(crate) reserve: Cards,
    #[serde(default)]
    pub(crate) offers_made: u8,
    #[serde(default)]
    pub(crate) used_cards: Vec<FriendshipCard>,
    pub(crate) offer: Option<Vec<Bid>>,
    pub(crate) flight: Option<Flight>,
    pub(crate) encounter: Option<Encounter>,
    #[serde(default)]
    pub(crate) used_encounters: Vec<u8>,
    #[serde(default)]
    pub(crate) pending: Vec<Task>,
    pub(crate) knowledge: Option<KnowledgeEntry>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerEntry {
    pub hand: Cards,
    pub fame: u16,
    pub boosters: u8,
    pub cannons: u8,
    pub pods: u8,
    pub colonies: Vec<Spot>,
    pub spaceports: Vec<Spot>,
    pub ships: Vec<Ship>,
    pub friendship_cards: Vec<FriendshipCard>,
    pub markers: Vec<People>,
    pub owed_trade_ships: u8,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SectorEntry {
    pub tile: Option<String>,
    pub rotation: u8,
    pub discs: [Option<DiscEntry>; 3],
    pub cleared: Option<ClearedEntry>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClearedEntry {
    pub seat: Seat,
    pub disc: DiscEntry,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnowledgeEntry {
    pub public: Bounds,
    pub seats: Vec<Bounds>,
}

/// What one observer knows: the least in each hand, and the most in the reserve pile.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    pub hands: Vec<Cards>,
    pub reserve: Cards,
}

/// A disc, stored as its one number or else in the notation of moves.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "DiscText", try_from = "DiscText")]
pub struct DiscEntry(pub Disc);

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "write a disc as 8, \"3/12\", \"pirate 4\" or \"ice 3\"")]
enum DiscText {
    Number(u8),
    Words(String),
}

impl From<DiscEntry> for DiscText {
    fn from(DiscEntry(disc): DiscEntry) -> DiscText {
        let text = disc.to_string();
        text.parse().map_or(DiscText::Words(text), DiscText::Number)
    }
}

impl TryFrom<DiscText> for DiscEntry {
    type Error = Fault;

    fn try_from(text: DiscText) -> Result<DiscEntry, Fault> {
        let disc = match text {
            DiscText::Number(number) => Disc::numbered(vec![number]),
            DiscText::Words(text) => Words::parse(&text, Disc::read)
                .map_err(|fault| fault.replacen("a move", "a disc", 1)),
        };
        disc.map(DiscEntry)
    }
}

impl Starfarers {
    pub(super) fn write_snapshot(&self, position: &Position) -> Snapshot {
        let discs = |sector: &Sector| sector.discs.map(|disc| disc.map(DiscEntry));
        let names = self.map.kind_names();
        let sector = |sector: &Sector| SectorEntry {
            tile: sector.tile.map(|tile: Tile| names[tile.kind().index()].to_owned()),
            rotation: sector.rotation,
            discs: discs(sector),
            cleared: sector
                .cleared
                .map(|it| ClearedEntry { seat: it.seat, disc: DiscEntry(it.disc) }),
        };
        let knowledge = &position.knowledge;
        let bounds = |observer: usize| Bounds {
            hands: knowledge.hands[..self.players].iter().map(|hand| hand[observer]).collect(),
            reserve: knowledge.reserve[observer],
        };
        Snapshot {
            phase: position.phase,
            turn: position.turn,
            active: position.active,
            roll: position.roll,
            players: Seat::all(self.players)
                .map(|seat| self.player_entry(position, seat))
                .collect(),
            sectors: std::array::from_fn(|slot| sector(&position.sectors[slot])),
            home_discs: std::array::from_fn(|home| discs(&position.sectors[SLOTS + home])),
            reserve: position.reserve,
            offers_made: position.offers_made,
            used_cards: position.used_cards.iter().collect(),
            offer: position.offer.map(|bids| bids[..self.players].to_vec()),
            flight: position.flight,
            encounter: position.encounter,
            used_encounters: position.used_encounter_list(),
            pending: position.pending.to_vec(),
            knowledge: Some(KnowledgeEntry {
                public: bounds(PUBLIC),
                seats: (0..self.players).map(bounds).collect(),
            }),
        }
    }

    fn player_entry(&self, position: &Position, seat: Seat) -> PlayerEntry {
        let player = &position[seat];
        let [boosters, cannons, pods] = player.upgrades;
        PlayerEntry {
            hand: player.hand,
            fame: player.fame,
            boosters,
            cannons,
            pods,
            colonies: self.map.site_list(player.colonies & !player.spaceports),
            spaceports: self.map.site_list(player.spaceports),
            ships: player.ships.to_vec(),
            friendship_cards: player.friendships.iter().collect(),
            markers: position.markers_of(seat),
            owed_trade_ships: player.owed_trade_ships,
        }
    }
}
