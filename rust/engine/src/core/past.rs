//! A game's past in short stretches, so that its end can be told without replaying its start.

use std::sync::OnceLock;

use rpds::ListSync;
use serde::{Deserialize, Serialize};

use crate::core::history::{CHUNK_STEPS, Checkpoint, Elapsed, History, Step};
use crate::{Rules, Secret, Sink, Viewer};

/// One step, with what it caused.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry<E> {
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<Secret>,
    pub events: Vec<E>,
}

/// Steps from before a state was determinized. They can be told, but not undone or recorded.
#[allow(clippy::large_enum_variant, reason = "each is already alone in a list node")]
pub enum EarlierHistory<R: Rules> {
    /// Kept as played and redacted on demand, so that `determinize` costs the same at any length.
    Played { history: History<R>, seen_by: Viewer },
    /// Already redacted, as a pickle holds them.
    Told { entries: Vec<Entry<R::Event>>, elapsed: OnceLock<Elapsed> },
}

/// Newest first.
pub type EarlierHistories<R> = ListSync<EarlierHistory<R>>;

/// A pickle's entries, cut as short as the chunks of a history.
pub fn told<R: Rules>(entries: &[Entry<R::Event>]) -> EarlierHistories<R> {
    let piece =
        |chunk: &[_]| EarlierHistory::Told { entries: chunk.to_vec(), elapsed: OnceLock::new() };
    entries.chunks(CHUNK_STEPS).rev().map(piece).collect()
}

/// At most one chunk of steps.
pub struct Stretch<'a, R: Rules> {
    pub steps: Steps<'a, R>,
    /// The most that anyone may know of it. Each determinization forgot what its seat had not seen.
    pub seen_by: Viewer,
    elapsed: &'a OnceLock<Elapsed>,
}

pub enum Steps<'a, R: Rules> {
    /// A checkpoint, and the steps taken from it.
    Played(&'a Checkpoint<R>, &'a [Step]),
    Told(&'a [Entry<R::Event>]),
}

impl<R: Rules> Stretch<'_, R> {
    /// Gives `tail` the events of every step.
    pub fn emit(&self, rules: &R, tail: &mut Tail<R::Event>) {
        match self.steps {
            Steps::Played(checkpoint, steps) => {
                let mut position = checkpoint.position;
                steps.iter().for_each(|step| rules.apply(&mut position, step.action, tail));
            }
            Steps::Told(entries) => {
                let events = entries.iter().flat_map(|entry| &entry.events);
                events.for_each(|event| tail.emit(|| event.clone()));
            }
        }
    }

    /// What lies before its end, given what lies before its start.
    pub fn end(&self, rules: &R, start: Elapsed) -> Elapsed {
        let mut tail = Tail { count: start.events, since: usize::MAX, events: Vec::new() };
        self.emit(rules, &mut tail);
        let steps = match self.steps {
            Steps::Played(_, steps) => steps.len(),
            Steps::Told(entries) => entries.len(),
        };
        Elapsed { steps: start.steps + steps, events: tail.count }
    }
}

/// Counts every event, and builds only those from number `since` on.
pub struct Tail<E> {
    pub count: usize,
    pub since: usize,
    pub events: Vec<E>,
}

impl<E> Sink<E> for Tail<E> {
    #[inline]
    fn emit(&mut self, event: impl FnOnce() -> E) {
        if self.count >= self.since {
            self.events.push(event());
        }
        self.count += 1;
    }
}

/// The stretches of one history, newest first.
pub fn played<R: Rules>(
    history: &History<R>,
    seen_by: Viewer,
) -> impl Iterator<Item = Stretch<'_, R>> {
    history.chunks().map(move |(checkpoint, steps)| Stretch {
        steps: Steps::Played(checkpoint, steps),
        seen_by,
        elapsed: &checkpoint.elapsed,
    })
}

/// The stretches of the earlier histories, newest first.
pub fn earlier<R: Rules>(histories: &EarlierHistories<R>) -> impl Iterator<Item = Stretch<'_, R>> {
    let mut viewer = Viewer::ALL;
    histories.iter().flat_map(move |past| {
        let (chunks, told) = match past {
            EarlierHistory::Played { history, seen_by } => {
                viewer = viewer.and(*seen_by);
                (Some(played(history, viewer)), None)
            }
            EarlierHistory::Told { entries, elapsed } => {
                (None, Some(Stretch { steps: Steps::Told(entries), seen_by: viewer, elapsed }))
            }
        };
        chunks.into_iter().flatten().chain(told)
    })
}

/// Oldest first: the stretches from the newest whose start `is_early_enough`, and that start.
///
/// Each stretch but the newest is counted once, for all the copies that share it. Threads that
/// count the same one at once get the same result.
pub fn resume<'a, R: Rules>(
    rules: &R,
    newest_first: impl Iterator<Item = Stretch<'a, R>>,
    is_early_enough: impl Fn(Elapsed) -> bool,
) -> (Elapsed, Vec<Stretch<'a, R>>) {
    let (mut start, mut stretches) = (Elapsed::default(), Vec::new());
    for stretch in newest_first {
        let known = stretch.elapsed.get().copied().filter(|&known| is_early_enough(known));
        stretches.push(stretch);
        if let Some(known) = known {
            start = known;
            break;
        }
    }
    stretches.reverse();
    let mut first = 0;
    while let [stretch, next, ..] = &stretches[first..] {
        let end = *next.elapsed.get_or_init(|| {
            // The game has moved on, and only its newest checkpoint needs a recap.
            if let Steps::Played(checkpoint, _) = stretch.steps {
                checkpoint.recap.forget();
            }
            stretch.end(rules, start)
        });
        if !is_early_enough(end) {
            break;
        }
        (start, first) = (end, first + 1);
    }
    stretches.drain(..first);
    (start, stretches)
}
