//! Any text is refused, or is a record that replays to a sound state.
#![no_main]

use std::sync::Arc;

use astroludo_engine::formats::record::{self, Record};
use astroludo_engine::games::Game;
use astroludo_engine::per_game;
use astroludo_fuzz::{exercise, mutate_json};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(record) = record::check_size(text).and_then(|()| Record::parse(text)) {
        for (_, replay) in per_game!(G => replay::<G>, fn(&Record) -> Option<()>) {
            replay(&record);
        }
    }
});

fn replay<R: Game>(record: &Record) -> Option<()> {
    let rules = Arc::new(record.rules::<R>().ok()?);
    exercise(&rules, &record.replay(rules.clone(), 0).ok()?);
    Some(())
}
