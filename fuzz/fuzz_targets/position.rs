//! Any text is refused, or is a position from which play goes on.
#![no_main]

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use astroludo_engine::formats::options::read_options;
use astroludo_engine::formats::snapshot::read_position;
use astroludo_engine::games::Game;
use astroludo_engine::{State, formats::input, per_game};
use astroludo_fuzz::{exercise, mutate_json};
use serde_json::Value;

const MAX_KEPT_RULES: usize = 500;

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(document) = input::json(text) {
        let loaders = per_game!(G => load::<G>, fn(Value) -> Option<()>);
        if let Some((_, load)) = loaders.iter().find(|(name, _)| document["game"] == *name) {
            load(document);
        }
    }
});

fn load<R: Game>(mut document: Value) -> Option<()> {
    // Taken out, or the loader would build the rules again to compare them.
    let rules = rules::<R>(document.as_object_mut()?.remove("options")?)?;
    let position = read_position(&*rules, document).ok()?;
    exercise(&rules, &State::starting_at(rules.clone(), position, 0, true));
    Some(())
}

/// Building the rules takes far longer than loading a position, so they are kept.
fn rules<R: Game>(options: Value) -> Option<Arc<R>> {
    thread_local! {
        static KEPT: RefCell<HashMap<String, Arc<dyn Any + Send + Sync>>> = RefCell::default();
    }
    KEPT.with_borrow_mut(|kept| {
        let key = format!("{} {options}", R::NAME);
        if !kept.contains_key(&key) {
            if kept.len() == MAX_KEPT_RULES {
                kept.clear();
            }
            kept.insert(key.clone(), Arc::new(read_options::<R>(options).ok()?));
        }
        kept[&key].clone().downcast().ok()
    })
}
