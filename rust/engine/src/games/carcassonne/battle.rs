//! Battles (C7 to C9).

use super::party::Party;
use super::scoring::Standing;
use super::{Carcassonne, Cause, Event, Phase, Position};
use crate::collections::bits::ones;
use crate::games::tabletop::tiles::{Meeples, Stand, Target, TileTable};
use crate::{MAX_PLAYERS, Sink};

pub const MAX_DICE: u32 = 3;
pub const TIE_POINTS: i32 = 1;

impl Carcassonne {
    /// C7: whether these meeples belong to several parties.
    #[inline]
    pub(super) fn is_contested(&self, meeples: Meeples) -> bool {
        let party = meeples.first().map(|meeple| &self.parties[meeple.seat().index()]);
        party.is_some_and(|party| !meeples.minus(party.meeples).is_empty())
    }

    /// The first of some [`Target`]s on which there must be a battle.
    #[inline]
    pub(super) fn first_contested(&self, table: &TileTable, targets: u64) -> Option<Stand> {
        let mut stands = ones(targets).map(|target| Target(target).stand(table));
        stands.find(|&stand| self.is_contested(table.meeples_at(stand)))
    }

    /// The feature being fought over. Losers leave it at once, so it is the first contested one.
    pub(super) fn battlefield(&self, table: &TileTable) -> Option<Standing> {
        let stand = self.first_contested(table, table.occupied_targets())?;
        Some(self.standing(table, stand))
    }

    /// The parties with a meeple on `feature`, in the order in which they roll.
    pub(super) fn contenders(&self, feature: &Standing) -> impl Iterator<Item = &Party> {
        let meeples = feature.meeples;
        self.each_party().filter(move |party| !meeples.among(party.meeples).is_empty())
    }

    /// Each party once.
    pub(super) fn each_party(&self) -> impl Iterator<Item = &Party> {
        let parties = self.parties.iter().enumerate();
        parties.filter(|(seat, party)| party.leader.index() == *seat).map(|(_, party)| party)
    }

    fn next_to_roll(&self, position: &Position, feature: &Standing) -> Option<&Party> {
        self.contenders(feature).find(|party| position.rolls[party.leader.index()] == 0)
    }

    fn current_roll(&self, position: &Position) -> (Standing, &Party) {
        let feature = self.battlefield(&position.table).expect("a battle has its feature");
        (feature, self.next_to_roll(position, &feature).expect("a round ends with its last roll"))
    }

    pub(super) fn dice_to_roll(&self, position: &Position) -> u32 {
        let (feature, party) = self.current_roll(position);
        dice(party, &feature)
    }

    pub(super) fn start_battle(
        &self,
        position: &mut Position,
        stand: Stand,
        sink: &mut impl Sink<Event>,
    ) {
        position.phase = Phase::Battle;
        sink.emit(|| {
            let feature = self.standing(&position.table, stand);
            let (cells, armies) =
                (position.table.cells_of(feature.stand), self.armies(position, &feature));
            Event::BattleStarted { kind: feature.kind, cells, armies }
        });
    }

    pub(super) fn roll(&self, position: &mut Position, value: u8, sink: &mut impl Sink<Event>) {
        let (feature, party) = self.current_roll(position);
        position.rolls[party.leader.index()] = value;
        sink.emit(|| Event::DiceRolled { seats: party.seats, dice: dice(party, &feature), value });
        if self.next_to_roll(position, &feature).is_none() {
            self.settle_round(position, &feature, sink);
        }
    }

    /// C9: each party below the best roll loses, and a tie for best pays one point.
    fn settle_round(
        &self,
        position: &mut Position,
        feature: &Standing,
        sink: &mut impl Sink<Event>,
    ) {
        let rolls = std::mem::replace(&mut position.rolls, [0; MAX_PLAYERS]);
        let best = rolls.into_iter().max();
        let is_best = |party: &&Party| Some(rolls[party.leader.index()]) == best;

        for loser in self.contenders(feature).filter(|party| !is_best(party)) {
            let consolation = consolation(dice(loser, feature));
            self.award(position, loser, consolation, Cause::BattleLost, feature, sink);
            position.send_home(feature.stand, feature.meeples.among(loser.meeples), sink);
        }
        let leaders = || self.contenders(feature).filter(is_best);
        if leaders().count() > 1 {
            for party in leaders() {
                self.award(position, party, TIE_POINTS, Cause::BattleTied, feature, sink);
            }
        } else {
            leaders().for_each(|winner| sink.emit(|| Event::BattleWon { seats: winner.seats }));
            self.battle_or_finish_turn(position, sink);
        }
    }
}

/// C9: a loser scores a point for each die.
pub fn consolation(dice: u32) -> i32 {
    dice as i32
}

/// C8: the meeples' strength, and one more die for any symbol of the party's faction.
pub fn dice(party: &Party, feature: &Standing) -> u32 {
    let strength = feature.meeples.among(party.meeples).strength();
    (strength + u32::from(feature.symbols.have(party.faction.index()))).min(MAX_DICE)
}

/// The ways in which `dice` dice can all show `value` or less.
#[inline]
pub fn ways_at_most(value: u8, dice: u32) -> u32 {
    u32::from(value).pow(dice)
}
