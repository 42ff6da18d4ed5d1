//! Biased play, the fuzz loop and the shrinker, for any game's state.

use astroludo_engine::core::keyword::Keyword;
use astroludo_engine::fuzzing::{self, BiasedPlayer, Ending, GoOn, Tally};
use astroludo_engine::games::Game;
use astroludo_engine::{Action, Actor, Error, Notation, Rng};

use super::game::TypedState;
use crate::convert::arguments::Text;
use crate::convert::watch::Watch;

/// The longest that the fuzz loop spends on shrinking a failure.
const SHRINK_SECONDS: f64 = 20.0;

/// The actions of a game, and the numbers of steps after which it is not at a chance step.
pub type Steps = (Vec<Action>, Vec<usize>);
/// A failure's kind, message and steps.
type Failure = (&'static str, String, Vec<String>);
/// The games finished, the steps taken, the events by name, and what went wrong.
pub type Report = (u64, u64, Vec<(String, u64)>, Option<Failure>);

pub trait Fuzzable {
    fn biased_steps(&self, seed: u64, limit: usize, go_on: GoOn) -> Steps;
    fn fuzz(&self, seed: u64, games: u64, seconds: f64, watch: &Watch) -> Report;
    fn shrink(
        &self,
        steps: &[Text],
        ending: Ending,
        fails: &mut dyn FnMut(Vec<String>) -> bool,
        go_on: GoOn,
    ) -> Result<Vec<String>, Error>;
}

impl<R: Game> Fuzzable for TypedState<R> {
    fn biased_steps(&self, seed: u64, limit: usize, go_on: GoOn) -> Steps {
        let (rules, mut position) = (self.state.rules(), *self.state.position());
        let mut player = BiasedPlayer::new(Rng::branch(seed, 0));
        let (mut actions, mut rests) = (Vec::new(), Vec::new());
        loop {
            if rules.actor(&position) != Actor::Chance {
                rests.push(actions.len());
            }
            let may_step = actions.len() < limit && go_on();
            let Some(action) = may_step.then(|| player.choose(rules, &position)).flatten() else {
                return (actions, rests);
            };
            rules.apply(&mut position, action, &mut ());
            actions.push(action);
        }
    }

    fn fuzz(&self, seed: u64, games: u64, seconds: f64, watch: &Watch) -> Report {
        let (rules, start) = (self.state.rules(), self.state.position());
        let (mut tally, mut go_on, mut found) =
            (Tally::default(), watch.for_seconds(seconds), None);
        while found.is_none() && tally.games < games && go_on() {
            let rng = Rng::branch(seed, tally.games);
            found = fuzzing::fuzz_game(rules, start, rng, &mut tally, &mut go_on).err();
        }
        let failure = found.map(|found| {
            let go_on = &mut watch.for_seconds(SHRINK_SECONDS);
            let failure = fuzzing::shrink_failure(rules, start, found, go_on);
            (failure.kind.word(), failure.message, texts(rules, &failure.steps))
        });
        let events = tally.events().map(|(name, count)| (name.to_owned(), count)).collect();
        (tally.games, tally.steps, events, failure)
    }

    fn shrink(
        &self,
        steps: &[Text],
        ending: Ending,
        fails: &mut dyn FnMut(Vec<String>) -> bool,
        go_on: GoOn,
    ) -> Result<Vec<String>, Error> {
        let (rules, start) = (self.state.rules(), self.state.position());
        let moves = steps.iter().map(|step| rules.parse_move(&step.0).map_err(Error::Notation));
        let moves = moves.collect::<Result<_, _>>()?;
        let fails = &mut |moves: &[R::Move]| fails(texts(rules, moves));
        Ok(texts(rules, &fuzzing::shrink(rules, start, moves, ending, fails, go_on)))
    }
}

fn texts<R: Notation>(rules: &R, moves: &[R::Move]) -> Vec<String> {
    moves.iter().map(|&mv| rules.write_move(mv)).collect()
}
