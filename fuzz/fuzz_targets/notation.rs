//! Any text is refused, or is a move that writes back and that every position can judge.
#![no_main]

use std::sync::{Arc, LazyLock};

use astroludo_engine::formats::options::read_options;
use astroludo_engine::fuzzing::BiasedPlayer;
use astroludo_engine::games::Game;
use astroludo_engine::{Rng, State, per_game};

type Reader = Box<dyn Fn(&str) + Send + Sync>;

static READERS: LazyLock<Vec<(&str, Reader)>> =
    LazyLock::new(|| per_game!(G => reader::<G>(), Reader));

libfuzzer_sys::fuzz_target!(|text: &str| READERS.iter().for_each(|(_, read)| read(text)));

fn reader<R: Game>() -> Reader {
    let rules = Arc::new(read_options::<R>(serde_json::json!({})).unwrap());
    let states = one_for_each_kind_of_move(&rules);
    Box::new(move |text| {
        let Ok(mv) = rules.parse_move(text) else { return };
        assert_eq!(rules.parse_move(&rules.write_move(mv)), Ok(mv));
        for state in &states {
            if let Ok(action) = state.encode(mv) {
                let mut is_listed = false;
                rules.for_each_action(state.position(), |listed, _| is_listed |= listed == action);
                assert!(is_listed, "{text:?} is accepted but not listed");
            }
        }
    })
}

/// The last state in which each kind of move was played, over a few games.
fn one_for_each_kind_of_move<R: Game>(rules: &Arc<R>) -> Vec<State<R>> {
    let mut states = std::collections::HashMap::new();
    for seed in 0..3 {
        let mut state = State::new(rules.clone(), seed, true);
        let mut player = BiasedPlayer::new(Rng::at(seed, 0));
        while let Some(action) = player.choose(&**rules, state.position()) {
            let mv = state.decode(action.into()).unwrap();
            states.insert(std::mem::discriminant(&mv), state.clone());
            state.apply(action.into()).unwrap();
        }
    }
    states.into_values().collect()
}
