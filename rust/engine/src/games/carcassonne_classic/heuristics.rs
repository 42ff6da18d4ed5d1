//! What a value network is told of a position.

use super::edges::across;
use super::position::Part;
use super::scoring::network_size;
use super::{CarcassonneClassic, Phase, Position};
use crate::ai::Notes;
use crate::games::tabletop::tiles::{Claim, Prospects, Scene};
use crate::games::tabletop::{SPOTS, Side};
use crate::{Seat, SeatSet};

impl CarcassonneClassic {
    pub(super) fn note_heuristics(
        &self,
        position: &Position,
        seats: SeatSet,
        notes: &mut impl Notes,
    ) {
        let (table, players, mut pile) = (&position.table, self.players, position.pile);
        position.drawn.into_iter().for_each(|tile| self.tiles.copies().put_back(&mut pile, tile));
        let mut prospects = Prospects::new(&self.tiles, table, pile, players);
        // By a farm's root: 1 and the place of its claim's bit, or 0.
        let (mut farms, mut has_farmers) = ([0; SPOTS], false);
        for feature in self.occupied_features(position).filter(|_| position.phase != Phase::Over) {
            let (owners, own) = (feature.owners(), |seat| feature.meeples.of(seat));
            let bit = prospects.claim(Claim {
                kind: feature.kind.index(),
                stand: if let Part::Built(stand) = feature.part { Some(stand) } else { None },
                worth: feature.worth() as f32,
                gain: feature.gain() as f32,
                owners,
                might: owners.iter().next().map_or(0.0, |seat| own(seat).strength() as f32),
            });
            for seat in Seat::all(players).filter(|&seat| !own(seat).is_empty()) {
                prospects.stake(seat, f32::from(owners.contains(seat)), own(seat));
            }
            if let Part::Farm(spot) = feature.part {
                (farms[position.farms.root(spot.into())], has_farmers) =
                    (1 + bit.ilog2() as u8, true);
            }
        }
        prospects.survey(network_size, |cell, side: Side| {
            let Some(tile) = has_farmers.then(|| table.frontier.piece_beyond(cell, side)).flatten()
            else {
                return 0;
            };
            let halves = [0, 1].map(|half| across(2 * side.index() + half));
            let spots = halves
                .into_iter()
                .filter_map(|half| self.farms_on(position, tile).spot(tile, half));
            spots.fold(0, |bits, spot| bits | (1 << farms[position.farms.root(spot)]) >> 1)
        });

        let has_placed = position.phase == Phase::Deploy;
        let scene = Scene {
            kinds: &["road", "city", "cloister", "farm"],
            points: position.scores.map(|score| score as f32),
            in_hand: std::array::from_fn(|seat| self.in_hand(position, Seat(seat as u8))),
            parties: SeatSet::all(players),
            next: if has_placed { position.active.next(players) } else { position.active },
        };
        seats.iter().for_each(|seat| prospects.note(&scene, seat, seat, notes));
    }
}
