//! Training rows, worked out again from their games' seeds and decisions.

use super::playing::Playing;
use super::{Layout, Observe, Strategy, Values};
use crate::{Action, Actor, Fault, Rules, Seat, SeatSet, ensure};

/// One decision of a game, given by the game's seed and all its decisions up to that one.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    /// The game's seed.
    pub seed: u64,
    /// The decisions so far, ending with this one. They may come from a file, so they are checked.
    pub actions: &'a [Action],
}

/// Replays games to compute training data for each [`Moment`].
///
/// It is quickest when the moments come in the order in which they were played.
pub struct Replay<'a, R: Rules> {
    rules: &'a R,
    game: Playing<R::Position>,
    /// The seed and the decisions that `game` has come from.
    seed: u64,
    played: &'a [Action],
}

impl<'a, R: Observe + Strategy> Replay<'a, R> {
    /// A replay that has no game in progress yet.
    pub fn new(rules: &'a R) -> Self {
        Replay { rules, game: Playing::start(rules, &rules.start(), 0), seed: 0, played: &[] }
    }

    /// Goes to just before a moment's decision, and returns it with the seat that made it.
    fn go_to(&mut self, Moment { seed, actions }: Moment<'a>) -> Result<(Seat, Action), Fault> {
        let is_same_game =
            seed == self.seed && std::ptr::eq(actions.as_ptr(), self.played.as_ptr());
        if !is_same_game || actions.len() <= self.played.len() {
            (self.game, self.seed, self.played) =
                (Playing::start(self.rules, &self.rules.start(), seed), seed, &actions[..0]);
        }
        loop {
            let (position, step) = (&self.game.position, self.played.len());
            let (Actor::Player(seat), Some(&action)) =
                (self.rules.actor(position), actions.get(step))
            else {
                return Err(format!("the game with seed {seed} has no decision {step}"));
            };
            let is_legal = self.rules.is_listed(position, action);
            ensure!(is_legal, "decision {step} of the game with seed {seed} is illegal");
            if step + 1 == actions.len() {
                return Ok((seat, action));
            }
            self.game.play(self.rules, action);
            self.played = &actions[..=step];
        }
    }

    /// Writes the mover's observation, with the table turned `turns` times.
    pub fn observe(
        &mut self,
        moment: Moment<'a>,
        turns: usize,
        layout: &Layout,
        out: Values,
    ) -> Result<(), Fault> {
        let (seat, _) = self.go_to(moment)?;
        match turns {
            0 => layout.observe(self.rules, &self.game.position, seat, out),
            _ => layout.observe(
                self.rules,
                &self.rules.turned(&self.game.position, turns),
                seat,
                out,
            ),
        }
        Ok(())
    }

    /// Appends the ids that the legal actions have on the turned table, in their unturned order.
    ///
    /// It returns the turned id of the action that was played.
    pub fn list(
        &mut self,
        moment: Moment<'a>,
        turns: usize,
        legal: &mut Vec<Action>,
    ) -> Result<Action, Fault> {
        let (_, mut played) = self.go_to(moment)?;
        let (rules, position, start) = (self.rules, &self.game.position, legal.len());
        rules.list_actions(position, legal);
        if turns > 0 {
            let turned = rules.turned(position, turns);
            for action in legal[start..].iter_mut().chain([&mut played]) {
                let mv = rules.decode(position, *action).expect("a listed action decodes");
                *action =
                    rules.encode(&turned, rules.turned_move(mv, turns)).expect("it turned too");
            }
        }
        Ok(played)
    }

    /// Appends each seat's heuristics, from the mover on, just after the decision.
    pub fn heuristics(&mut self, moment: Moment<'a>, out: &mut Vec<f32>) -> Result<(), Fault> {
        let (seat, action) = self.go_to(moment)?;
        let (mut after, players, start) =
            (self.game.position, self.rules.bounds().players, out.len());
        self.rules.apply(&mut after, action, &mut ());
        self.rules.heuristics(&after, SeatSet::all(players), out);
        let width = (out.len() - start) / players;
        out[start..].rotate_left(width * seat.index());
        Ok(())
    }
}
