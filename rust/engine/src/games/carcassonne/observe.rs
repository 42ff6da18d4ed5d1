//! Observation layout 2.

use super::battle::{MAX_DICE, dice};
use super::components::MAX_SYMBOLS;
use super::faces::{Edge, TurnedPart};
use super::meeples::{MeepleId, Meeples, PER_SEAT, Party, Stand};
use super::moves::{DIE_FACES, Target};
use super::scoring::Standing;
use super::table::{BLOCK, TileTable};
use super::{Carcassonne, Faction, FeatureKind, Phase, Position, Size};
use crate::ai::sheet::{Joined, Row, Sheet};
use crate::ai::{FloatSheet, Observe, Part};
use crate::collections::bits::ones;
use crate::core::keyword::Keyword;
use crate::games::tabletop::{MAX_CELLS, Side};
use crate::{MAX_PLAYERS, Seat};

/// Hints stop here. Few features are worth more, and a low cap keeps the usual values apart.
const WORTH_CAP: i32 = 63;
const OPEN_ENDS_CAP: i32 = 15;
const STRENGTH_CAP: i32 = 6;

impl Observe for Carcassonne {
    fn observe(&self, position: &Position, seat: Seat, sheet: &mut impl Sheet) {
        let observer = Observer { rules: self, position, seat, party: &self.parties[seat.index()] };
        let mut cells = [Stakes::default(); MAX_CELLS];
        let holdings = observer.survey(&mut cells);
        observer.summary(sheet, &holdings);
        observer.players(sheet);
        observer.meeples(sheet);
        self.tiles.observe_pile(sheet, "remaining", "The pile, by kind of tile", position.pile);
        observer.drawn(sheet);
        observer.targets(sheet);
        self.tiles.observe_table(sheet, "tiles", &position.table.frontier);
        self.tiles.observe_open_cells(sheet, &position.table.frontier, |row, number| {
            let (Stakes { own, rival, free, closing }, worth) = (cells[number], || 0..=WORTH_CAP);
            row.capped(
                "own_worth",
                "The observer's features that a tile here adds to",
                worth(),
                own,
            );
            row.capped("rival_worth", "The same for all rivals", worth(), rival);
            row.capped(
                "free_worth",
                "The best route or field here that has no meeple",
                worth(),
                free,
            );
            let about = "The observer's features with no other open end, less the rivals'";
            row.capped("closing_worth", about, -WORTH_CAP..=WORTH_CAP, closing);
        });
    }

    fn float_parts(&self) -> Option<Vec<Part>> {
        Some(self.layout_1())
    }

    fn observe_floats(&self, position: &Position, seat: Seat, sheet: &mut FloatSheet) {
        self.write_layout_1(position, seat, sheet);
    }
}

/// What the features beside an open cell are worth. One that ends on two of its sides counts twice.
#[derive(Clone, Copy, Default)]
struct Stakes {
    own: i16,
    rival: i16,
    free: i16,
    closing: i16,
}

impl Stakes {
    #[inline(always)]
    fn add(&mut self, feature: &Standing, party: &Party) {
        let worth = feature.worth().min(WORTH_CAP) as i16;
        if feature.meeples.is_empty() {
            return self.free = self.free.max(worth);
        }
        let own = if feature.meeples.among(party.meeples).is_empty() { 0 } else { worth };
        let rival = if feature.meeples.minus(party.meeples).is_empty() { 0 } else { worth };
        (self.own, self.rival) = (self.own + own, self.rival + rival);
        self.closing += if feature.open_ends == 1 { own - rival } else { 0 };
    }
}

/// Totals over the features that one party holds alone. The arrays are by [`FeatureKind`].
#[derive(Clone, Copy, Default)]
struct Holdings {
    features: [i32; 3],
    worth: [i32; 3],
    open_ends: [i32; 3],
    nearly_closed: i32,
    /// The features that it must fight for, and its dice there.
    contested_worth: i32,
    dice: u32,
}

struct Observer<'a> {
    rules: &'a Carcassonne,
    position: &'a Position,
    seat: Seat,
    party: &'a Party,
}

impl Observer<'_> {
    /// Fills in the stakes of each open cell, and returns the holdings by party's leader.
    #[inline(always)]
    fn survey(&self, cells: &mut [Stakes; MAX_CELLS]) -> [Holdings; MAX_PLAYERS] {
        let (rules, table) = (self.rules, &self.position.table);
        for side in Side::CLOCKWISE {
            // Open space is barred exactly where a route or a field ends.
            table.barred.for_each_open(
                &table.frontier,
                side.index(),
                Edge::Space as u8,
                |number| {
                    // An unfinished field is worth the same as a route.
                    let root = table.network_facing(number, side);
                    cells[number].add(
                        &Standing::of_network(table, root, false, Stand::default()),
                        self.party,
                    );
                },
            );
        }
        let mut holdings = [Holdings::default(); MAX_PLAYERS];
        for feature in rules.occupied_features(self.position) {
            if feature.kind == FeatureKind::Planet {
                around(table, feature.stand)
                    .for_each(|number| cells[number].add(&feature, self.party));
            }
            if let Some(party) = rules.holder(feature.meeples) {
                let (held, kind) = (&mut holdings[party.leader.index()], feature.kind.index());
                held.features[kind] += 1;
                held.worth[kind] += feature.worth();
                held.open_ends[kind] += i32::from(feature.open_ends);
                held.nearly_closed += i32::from(feature.open_ends <= 1);
                continue;
            }
            for party in rules.contenders(&feature) {
                holdings[party.leader.index()].contested_worth += feature.worth();
                holdings[party.leader.index()].dice += dice(party, &feature);
            }
        }
        holdings
    }

    #[inline(always)]
    fn summary(&self, sheet: &mut impl Sheet, holdings: &[Holdings; MAX_PLAYERS]) {
        let Observer { rules, position, seat, party } = *self;
        let (players, is_over) = (rules.players(), position.phase == Phase::Over);
        let score = |party: &Party| position.scores[party.leader.index()];
        let projected = |party: &Party| {
            let held = holdings[party.leader.index()].worth.iter().sum();
            score(party).saturating_add(if is_over { 0 } else { held })
        };
        let mut others = (1..players).map(|later| &rules.parties[(seat.index() + later) % players]);
        let first = others.next().expect("a game has two seats");
        let rival = others.filter(|other| other.leader != party.leader);
        let rival =
            rival.fold(first, |best, it| if projected(it) > projected(best) { it } else { best });

        let tiles_left = position.pile.len() as usize + usize::from(position.drawn.is_some());
        let has_placed = matches!(position.phase, Phase::Deploy | Phase::Battle);
        let next = if has_placed { position.active.next(players) } else { position.active };
        let turns_left =
            tiles_left.saturating_sub(seat.counted_from(next, players)).div_ceil(players);
        let about = "What decides the game. The rival is the one with the best projected score";
        sheet.vector("summary", about, |row| {
            let most = rules.tiles.total() as i32 - 1;
            row.one_hot("phase", "The kind of step that is due", Some(position.phase));
            row.flag("own_turn", "Whether it is the observer's turn", position.active == seat);
            row.number("tiles_left", "Tiles still to be placed", 0..=most, tiles_left);
            row.number(
                "turns_left",
                "How many of them fall to the observer",
                0..=(most + 1) / 2,
                turns_left,
            );
            let lead = || -WORTH_CAP..=WORTH_CAP;
            row.capped(
                "lead",
                "The observer's score less the rival's",
                lead(),
                score(party) - score(rival),
            );
            let projected_lead = projected(party) - projected(rival);
            row.capped("projected_lead", "The same if the game ended now", lead(), projected_lead);
            self.holdings(row, "own", party, &holdings[party.leader.index()]);
            self.holdings(row, "rival", rival, &holdings[rival.leader.index()]);
        });
    }

    #[inline(always)]
    fn holdings(&self, row: &mut impl Row, whose: &str, party: &Party, held: &Holdings) {
        let meeples = || 0..=party.meeples.count() as i32;
        let in_hand = party.meeples.minus(self.position.deployed).count();
        row.number(Joined(whose, "in_hand"), "Meeples in hand", meeples(), in_hand);
        for &kind in FeatureKind::ALL {
            let (name, index) = (Joined(whose, kind), kind.index());
            row.number(
                Joined(name, "count"),
                "Such features held",
                meeples(),
                held.features[index],
            );
            row.capped(Joined(name, "worth"), "Their worth", 0..=WORTH_CAP, held.worth[index]);
            row.capped(
                Joined(name, "open_ends"),
                "Their open ends",
                0..=2 * OPEN_ENDS_CAP,
                held.open_ends[index],
            );
        }
        let about = "Features held that have at most one open end";
        row.number(Joined(whose, "nearly_closed"), about, meeples(), held.nearly_closed);
        let about = "The worth of the features to be fought for this turn";
        row.capped(Joined(whose, "contested"), about, 0..=WORTH_CAP, held.contested_worth);
        row.capped(
            Joined(whose, "dice"),
            "Dice in those battles",
            0..=2 * MAX_DICE as i32,
            held.dice,
        );
    }

    #[inline(always)]
    fn players(&self, sheet: &mut impl Sheet) {
        let (rules, position, players) = (self.rules, self.position, self.rules.players());
        let seats = Seat::all(players).map(|seat| (seat.counted_from(self.seat, players), seat));
        sheet.table(
            "players",
            "Each seat, from the observer on",
            players,
            seats,
            |row, seat: Seat| {
                let (party, in_hand) =
                    (&rules.parties[seat.index()], |size| position.supply(seat, size).count());
                row.flag("active", "Whether it is this seat's turn", seat == position.active);
                row.flag(
                    "ally",
                    "Whether it scores with the observer",
                    party.leader == self.party.leader,
                );
                row.wide("score", "Its score", rules.most_points, position.scores[seat.index()]);
                row.number(
                    "small",
                    "Small meeples in hand",
                    0..=PER_SEAT as i32 - 1,
                    in_hand(Size::Small),
                );
                row.flag("large", "Whether the large one is in hand", in_hand(Size::Large) > 0);
                row.category(
                    "faction",
                    "Rebel, Empire or Hunter",
                    Faction::ALL.len(),
                    party.faction.index(),
                );
                let roll = position.rolls[party.leader.index()];
                row.number(
                    "roll",
                    "Its roll in this round of a battle, or 0",
                    0..=DIE_FACES.into(),
                    roll,
                );
            },
        );
    }

    #[inline(always)]
    fn meeples(&self, sheet: &mut impl Sheet) {
        let (rules, position, players) = (self.rules, self.position, self.rules.players());
        let deployed = Seat::all(players).flat_map(|seat| {
            let (first, rows) =
                (PER_SEAT * seat.counted_from(self.seat, players), position.meeple_rows(seat));
            let own = Meeples::of(seat, Size::Small).plus(Meeples::of(seat, Size::Large));
            position.deployed.among(own).iter().map(move |MeepleId(id)| {
                let feature = rules.standing(&position.table, position.stands[id]);
                (first + rows[id % PER_SEAT], feature)
            })
        });
        let about = "Five for each row of `players`, the large one last. One in hand is all 0";
        sheet.table("meeples", about, players * PER_SEAT, deployed, |row, feature: Standing| {
            let Stand { tile, side } = feature.stand;
            self.feature(row, &feature);
            rules.tiles.observe_cell(row, position.table.frontier.cell_of(tile.into()));
            let side = side.map_or(0, |side| 1 + side.index());
            row.category("side", "Where it stands: the planet, N, E, S or W", 5, side);
        });
    }

    #[inline(always)]
    fn drawn(&self, sheet: &mut impl Sheet) {
        let (rules, drawn) = (self.rules, self.position.drawn);
        let shape = drawn.map(|kind| rules.shape(kind));
        sheet.vector("drawn", "The tile to be placed. All 0 outside that phase", |row| {
            rules.tiles.observe_kind(row, drawn.unwrap_or_default());
            row.flag(
                "planet",
                "Whether it has a planet",
                shape.is_some_and(|it| it.planet.is_some()),
            );
        });
        let parts = shape.into_iter().flat_map(|shape| &shape.faces[0].parts);
        let sides = parts.flat_map(|part| ones(part.side_bits).map(move |side| (side, Some(part))));
        let about = "Its sides N, E, S and W, unturned";
        sheet.table("drawn_sides", about, 4, sides, |row, part: Option<&TurnedPart>| {
            let is = |kind| part.is_some_and(|part| part.kind == kind);
            row.flag("route", "Whether a route ends there", is(FeatureKind::Route));
            row.flag("field", "Whether a field does", is(FeatureKind::Field));
            let symbols = part.map_or(0, |part| part.symbols.count());
            row.number("symbols", "The symbols on it", 0..=MAX_SYMBOLS as i32, symbols);
        });
    }

    #[inline(always)]
    fn targets(&self, sheet: &mut impl Sheet) {
        let table = &self.position.table;
        let is_mid_turn = matches!(self.position.phase, Phase::Deploy | Phase::Battle);
        let targets = ones(if is_mid_turn { table.targets() } else { 0 });
        let features = targets.map(|it| (it, self.rules.standing(table, Target(it).stand(table))));
        let about = "The places to deploy, as action ids number them, until the turn ends";
        sheet.table("targets", about, Target::COUNT, features, |row, it| self.feature(row, &it));
    }

    #[inline(always)]
    fn feature(&self, row: &mut impl Row, feature: &Standing) {
        let (own, strength) = (self.party.meeples, || 0..=STRENGTH_CAP);
        row.one_hot("is", "The kind of feature", Some(feature.kind));
        row.capped("worth", "What the feature pays as it stands", 0..=WORTH_CAP, feature.worth());
        row.capped("open_ends", "Its open ends", 0..=OPEN_ENDS_CAP, feature.open_ends);
        let about = "The observer's meeples on it, a large one as two";
        row.capped("own_strength", about, strength(), feature.meeples.among(own).strength());
        row.capped(
            "rival_strength",
            "All rivals'",
            strength(),
            feature.meeples.minus(own).strength(),
        );
    }
}

/// The numbered cells in the block of the tile at `stand`.
#[inline(always)]
fn around(table: &TileTable, stand: Stand) -> impl Iterator<Item = usize> {
    let center = table.frontier.piece(stand.tile.into()).number();
    BLOCK.into_iter().filter_map(move |step| table.frontier.number_near(center, step))
}
