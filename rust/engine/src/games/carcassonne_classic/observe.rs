//! Observation layout 2.

use super::moves::Site;
use super::options::SMALL_MEEPLES;
use super::position::Part;
use super::scoring::{Standing, network_size};
use super::{CarcassonneClassic, FeatureKind, Move, Phase, Position};
use crate::ai::Observe;
use crate::ai::sheet::{Joined, Row, Sheet};
use crate::collections::bits::ones;
use crate::core::keyword::Keyword;
use crate::games::tabletop::tiles::{
    ALL_MEEPLES, Claims, MAX_SYMBOLS, MeepleId, Meeples, Size, Stakes, Terrain, TurnedPart,
    WORTH_CAP,
};
use crate::games::tabletop::{ByCell, Rotation};
use crate::{MAX_PLAYERS, Seat};

const OPEN_CAP: i32 = 15;
const STRENGTH_CAP: i32 = 6;
/// The most features that hold a meeple, plus one, as a power of two: an index then needs no check.
const CLAIMS: usize = (ALL_MEEPLES + 1).next_power_of_two();

impl Observe for CarcassonneClassic {
    fn observe(&self, position: &Position, seat: Seat, sheet: &mut impl Sheet) {
        let (table, own) = (&position.table, self.meeples.of(seat));
        let (mut room, mut claims) = (ByCell::new(), Claims::<CLAIMS>::none());
        let cells = table.frontier.blank_hints(&mut room);
        let mut holdings = [Holdings::default(); MAX_PLAYERS];
        let mut by_meeple = [FeatureColumns::default(); ALL_MEEPLES];
        for (claim, feature) in (1..).zip(self.occupied_features(position)) {
            let columns = FeatureColumns::of(&feature, own);
            feature.meeples.iter().for_each(|MeepleId(id)| by_meeple[id] = columns);
            feature.owners().iter().for_each(|owner| holdings[owner.index()].add(&feature));
            if let Part::Built(stand) = feature.part {
                let size = i32::from(feature.tiles + feature.pennants);
                let stakes = Stakes::of(size, feature.open_ends, feature.meeples, own);
                claims.note(claim, stakes, table, stand, cells);
            }
        }
        let observer = Observer { rules: self, position, seat };
        observer.summary(sheet, &holdings);
        observer.players(sheet);
        observer.meeples(sheet, &by_meeple);
        self.tiles.observe_pile(sheet, "remaining", "The pile, by kind of tile", position.pile);
        observer.drawn(sheet);
        observer.sites(sheet);
        self.tiles.observe_table(sheet, "tiles", &table.frontier);
        self.tiles.observe_stakes(sheet, table, &claims, cells, network_size);
    }

    const SYMMETRIES: usize = 4;

    fn turned(&self, position: &Position, turns: usize) -> Position {
        self.turn_table(position, Rotation::at(turns))
    }

    fn turned_move(&self, mv: Move, turns: usize) -> Move {
        mv.turned(Rotation::at(turns))
    }
}

/// What a row tells of a feature, already capped.
#[derive(Clone, Copy, Default)]
struct FeatureColumns {
    kind: Option<FeatureKind>,
    worth: u8,
    gain: u8,
    open_ends: u8,
    own_strength: u8,
    rival_strength: u8,
}

impl FeatureColumns {
    #[inline(always)]
    fn of(feature: &Standing, own: Meeples) -> FeatureColumns {
        let strength = |meeples: Meeples| meeples.strength().min(STRENGTH_CAP as u32) as u8;
        let rivals = feature.meeples.minus(own);
        let strongest = rivals.iter().map(|meeple| strength(rivals.of(meeple.seat()))).max();
        FeatureColumns {
            kind: Some(feature.kind),
            worth: feature.worth().min(WORTH_CAP) as u8,
            gain: feature.gain().min(WORTH_CAP) as u8,
            open_ends: feature.open_ends.min(OPEN_CAP as u16) as u8,
            own_strength: strength(feature.meeples.among(own)),
            rival_strength: strongest.unwrap_or(0),
        }
    }

    #[inline(always)]
    fn write(self, row: &mut impl Row) {
        let (worth, strength) = (|| 0..=WORTH_CAP, || 0..=STRENGTH_CAP);
        row.one_hot("is", "The kind of feature", self.kind);
        row.number("worth", "What it pays as it stands, capped", worth(), self.worth);
        let about = "What completing it, or a farm's cities, would add to that, capped";
        row.number("gain", about, worth(), self.gain);
        row.number("open_ends", "Its open ends, capped", 0..=OPEN_CAP, self.open_ends);
        let about = "The observer's meeples on it, a large one as two, capped";
        row.number("own_strength", about, strength(), self.own_strength);
        row.number(
            "rival_strength",
            "The strongest rival's, capped",
            strength(),
            self.rival_strength,
        );
    }
}

/// Totals over the features that one seat owns or shares, by [`FeatureKind`].
#[derive(Clone, Copy, Default)]
struct Holdings {
    features: [i32; 4],
    worth: [i32; 4],
    gain: [i32; 4],
    open_ends: [i32; 4],
}

impl Holdings {
    #[inline(always)]
    fn add(&mut self, feature: &Standing) {
        let kind = feature.kind.index();
        self.features[kind] += 1;
        self.worth[kind] += feature.worth();
        self.gain[kind] += feature.gain();
        self.open_ends[kind] += i32::from(feature.open_ends);
    }
}

struct Observer<'a> {
    rules: &'a CarcassonneClassic,
    position: &'a Position,
    seat: Seat,
}

impl Observer<'_> {
    #[inline(always)]
    fn summary(&self, sheet: &mut impl Sheet, holdings: &[Holdings; MAX_PLAYERS]) {
        let (Observer { rules, position, seat }, players) = (self, self.rules.players);
        let score = |seat: &Seat| position.scores[seat.index()];
        let projected = |seat: &Seat| match position.phase {
            Phase::Over => score(seat),
            _ => score(seat).saturating_add(holdings[seat.index()].worth.iter().sum()),
        };
        // Among equals `max_by_key` takes the last, which is here the first to follow the observer.
        let others = (1..players).rev().map(|later| Seat(((seat.index() + later) % players) as u8));
        let rival = &others.max_by_key(projected).expect("a game has two seats");
        let tiles_left = position.pile.len() as usize + position.drawn.iter().count();
        let has_placed = position.phase == Phase::Deploy;
        let next = if has_placed { position.active.next(players) } else { position.active };
        let turns = tiles_left.saturating_sub(seat.counted_from(next, players)).div_ceil(players);
        let about = "What decides the game. The rival is the one with the best projected score";
        sheet.vector("summary", about, |row| {
            let (most, lead) = (rules.tiles.total() as i32 - 1, || -WORTH_CAP..=WORTH_CAP);
            row.one_hot("phase", "The kind of step that is due", Some(position.phase));
            row.flag("own_turn", "Whether it is the observer's turn", position.active == *seat);
            row.number("tiles_left", "Tiles still to be placed", 0..=most, tiles_left);
            row.number(
                "turns_left",
                "How many of them fall to the observer",
                0..=(most + 1) / 2,
                turns,
            );
            row.capped(
                "lead",
                "The observer's score less the rival's",
                lead(),
                score(seat) - score(rival),
            );
            let about = "The same if the game ended now";
            row.capped("projected_lead", about, lead(), projected(seat) - projected(rival));
            self.holdings(row, "own", *seat, &holdings[seat.index()]);
            self.holdings(row, "rival", *rival, &holdings[rival.index()]);
        });
    }

    #[inline(always)]
    fn holdings(&self, row: &mut impl Row, whose: &str, seat: Seat, held: &Holdings) {
        let (meeples, worth) =
            (|| 0..=self.rules.meeples.of(seat).count() as i32, || 0..=WORTH_CAP);
        let in_hand = self.rules.in_hand(self.position, seat).count();
        row.number(Joined(whose, "in_hand"), "Meeples in hand", meeples(), in_hand);
        for &kind in FeatureKind::ALL {
            let (name, kind) = (|column| Joined(Joined(whose, kind), column), kind.index());
            row.number(
                name("count"),
                "Such features owned or shared",
                meeples(),
                held.features[kind],
            );
            row.capped(name("worth"), "Their worth", worth(), held.worth[kind]);
            row.capped(name("gain"), "Their gain, as in `meeples`", worth(), held.gain[kind]);
            row.capped(
                name("open_ends"),
                "Their open ends",
                0..=2 * OPEN_CAP,
                held.open_ends[kind],
            );
        }
    }

    #[inline(always)]
    fn players(&self, sheet: &mut impl Sheet) {
        let Observer { rules, position, seat: observer } = *self;
        let seats =
            Seat::all(rules.players).map(|it| (it.counted_from(observer, rules.players), it));
        let about = "Each seat, from the observer on";
        sheet.table("players", about, rules.players, seats, |row, seat: Seat| {
            let in_hand = |size| rules.in_hand(position, seat).sized(size).count();
            row.flag("active", "Whether it is this seat's turn", seat == position.active);
            row.wide("score", "Its score", rules.most_points, position.scores[seat.index()]);
            row.number(
                "small",
                "Small meeples in hand",
                0..=SMALL_MEEPLES as i32,
                in_hand(Size::Small),
            );
            row.flag("large", "Whether a large one is in hand", in_hand(Size::Large) > 0);
        });
    }

    #[inline(always)]
    fn meeples(&self, sheet: &mut impl Sheet, columns: &[FeatureColumns; ALL_MEEPLES]) {
        let Observer { rules, position, seat } = *self;
        let each = rules.meeples.of(seat).count() as usize;
        let deployed = position.crew.rows(seat, rules.players, each);
        let about =
            "Seven for each row of `players`, then its large one if any. One in hand is all 0";
        sheet.table("meeples", about, rules.players * each, deployed, |row, MeepleId(id)| {
            let (cell, edge) = rules.locate(position, position.crew.stands[id]);
            columns[id].write(row);
            rules.tiles.observe_cell(row, cell);
            row.category(
                "site",
                "Where it stands, as a row of `sites`",
                Site::COUNT,
                Site::named(edge).0,
            );
        });
    }

    #[inline(always)]
    fn drawn(&self, sheet: &mut impl Sheet) {
        let (tiles, drawn) = (&self.rules.tiles, self.position.drawn);
        let shape = drawn.map(|kind| tiles.shape(kind));
        sheet.vector("drawn", "The tile to be placed. All 0 outside that phase", |row| {
            tiles.observe_kind(row, drawn.unwrap_or_default());
            row.flag("cloister", "Whether it has one", shape.is_some_and(|it| it.center.is_some()));
        });
        let parts = shape.into_iter().flat_map(|shape| &shape.faces[0].parts);
        let sides = parts.flat_map(|it| ones(it.side_bits).map(move |side| (side, Some(it))));
        sheet.table(
            "drawn_sides",
            "Its sides N, E, S and W, unturned",
            4,
            sides,
            |row, part: Option<&TurnedPart>| {
                let (terrain, symbols) = part.map(|it| (it.terrain, it.symbols)).unzip();
                row.flag("road", "Whether a road ends there", terrain == Some(Terrain::Path));
                row.flag("city", "Whether a city does", terrain == Some(Terrain::Area));
                row.number(
                    "pennants",
                    "Its pennants",
                    0..=MAX_SYMBOLS as i32,
                    symbols.unwrap_or_default().count(),
                );
            },
        );
    }

    #[inline(always)]
    fn sites(&self, sheet: &mut impl Sheet) {
        let Observer { rules, position, seat } = *self;
        let is_due = position.phase == Phase::Deploy;
        let parts = rules.parts_of(position, position.table.frontier.last()).filter(|_| is_due);
        let rows = parts.map(|part| {
            let columns =
                FeatureColumns::of(&rules.standing(position, part), rules.meeples.of(seat));
            (Site::named(rules.locate(position, part).1).0, columns)
        });
        let about = "While deploying, each part of the new tile where action ids name it: the sides, \
                     the cloister, the half-edges from NNW, and the inner farm";
        sheet.table("sites", about, Site::COUNT, rows, |row, columns: FeatureColumns| {
            columns.write(row)
        });
    }
}
