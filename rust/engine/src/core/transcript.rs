//! A game's steps and events as one viewer saw them.

use rpds::ListSync;
use serde::{Deserialize, Serialize};

use crate::core::history::History;
use crate::{Notation, Rules, Secret, Secrets, State, Viewer};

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
    Told(Vec<Entry<R::Event>>),
}

/// Newest first.
pub type EarlierHistories<R> = ListSync<EarlierHistory<R>>;

impl<R: Notation + Secrets> State<R> {
    /// The text of every step so far, with `?` for what `viewer` has not seen, then or since.
    pub fn history(&self, viewer: Viewer) -> Vec<String> {
        let (rules, mut steps) = (self.rules(), Vec::new());
        self.tell(viewer, Detail::Both, &mut |entry| {
            steps.push(entry.text);
            for mv in entry.events.iter().filter_map(|event| rules.disclosed(event)) {
                unmask(&mut steps, rules.write_move(mv));
            }
        });
        steps
    }

    /// The events so far but for the first `since`, without what `viewer` did not see.
    pub fn events(&self, viewer: Viewer, since: usize) -> Vec<R::Event> {
        let (mut events, mut to_skip) = (Vec::new(), since);
        self.tell(viewer, Detail::Events, &mut |entry| {
            let skipped = to_skip.min(entry.events.len());
            to_skip -= skipped;
            events.extend(entry.events.into_iter().skip(skipped));
        });
        events
    }

    /// The text of the steps that a record holds: those since the starting position.
    pub(crate) fn recorded_steps(&self) -> Vec<String> {
        let mut steps = Vec::new();
        let mut keep = |entry: Entry<_>| steps.push(entry.text);
        narrate(self.rules(), &self.history, Viewer::ALL, Detail::Text, &mut keep);
        steps
    }

    /// The earlier histories as one list, holding no more than the state can tell.
    pub(crate) fn earlier_entries(&self) -> Vec<Entry<R::Event>> {
        let mut entries = Vec::new();
        self.tell_earlier(Viewer::ALL, Detail::Both, &mut |entry| entries.push(entry));
        entries
    }

    fn tell(&self, viewer: Viewer, detail: Detail, listen: Listener<R>) {
        self.tell_earlier(viewer, detail, listen);
        narrate(self.rules(), &self.history, viewer, detail, listen);
    }

    fn tell_earlier(&self, mut viewer: Viewer, detail: Detail, listen: Listener<R>) {
        // Each determinization also forgot whatever its seat had not seen of the ones before.
        let mut earlier = Vec::new();
        for past in &self.earlier {
            if let EarlierHistory::Played { seen_by, .. } = past {
                viewer = viewer.and(*seen_by);
            }
            earlier.push((past, viewer));
        }
        for (past, viewer) in earlier.into_iter().rev() {
            match past {
                EarlierHistory::Played { history, .. } => {
                    narrate(self.rules(), history, viewer, detail, listen);
                }
                EarlierHistory::Told(entries) => {
                    for entry in entries {
                        listen(redacted(self.rules(), entry.clone(), viewer));
                    }
                }
            }
        }
    }
}

/// Puts `text` in place of the latest step of its kind, if that was taken since the start.
fn unmask(steps: &mut [String], text: String) {
    let is_same_kind = |step: &&mut String| step.split(' ').next() == text.split(' ').next();
    if let Some(step) = steps.iter_mut().rfind(is_same_kind) {
        *step = text;
    }
}

type Listener<'a, R> = &'a mut dyn FnMut(Entry<<R as Rules>::Event>);

/// The parts of an entry that the listener needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Text,
    Events,
    Both,
}

fn narrate<R: Notation + Secrets>(
    rules: &R,
    history: &History<R>,
    viewer: Viewer,
    detail: Detail,
    listen: Listener<R>,
) {
    let mut position = *history.start();
    for step in history.steps() {
        let mut entry = Entry { text: String::new(), secret: None, events: Vec::new() };
        if detail != Detail::Events {
            let mv = rules.decode(&position, step.action).expect("a played action decodes");
            entry.text = rules.write_move(mv);
            entry.secret = rules.secret(&position, mv);
        }
        match detail {
            Detail::Text => rules.apply(&mut position, step.action, &mut ()),
            _ => rules.apply(&mut position, step.action, &mut entry.events),
        }
        listen(redacted(rules, entry, viewer));
    }
}

fn redacted<R: Secrets>(rules: &R, mut entry: Entry<R::Event>, viewer: Viewer) -> Entry<R::Event> {
    if let Some(secret) = entry.secret.take_if(|secret| !viewer.sees(secret.witnesses)) {
        entry.text = secret.masked;
    }
    entry.events.iter_mut().for_each(|event| rules.redact(event, viewer));
    entry
}
