//! Seeded games with biased choices, checked at every step.

use std::collections::BTreeSet;

use serde_json::Value;

use super::board::{BOARDS, Region, spots};
use super::components::{FriendshipCard, Hazard};
use super::game::Starfarers;
use super::moves::Event;
use super::options::{Options, Setup};
use super::position::{Position, TaskKind};
use crate::core::keyword::Keyword;
use crate::formats::snapshot::{read_position, write_position};
use crate::formats::{FromOptions, Storable};
use crate::fuzzing::Bias;
use crate::games::starfarers::moves::ids;
use crate::{Action, Actor, Rng, Rules, Seat, Secrets, Viewer};

/// Every set-up with both player counts.
fn all_games() -> Vec<Starfarers> {
    let options = |players, setup| Options { players, setup, ..Options::default() };
    let games = Setup::ALL.iter().flat_map(|&setup| [options(3, setup), options(4, setup)]);
    games.map(|options| Starfarers::new(options).unwrap()).collect()
}

fn listed(rules: &Starfarers, position: &Position) -> Vec<Action> {
    let mut ids = Vec::new();
    rules.for_each_action(position, |id, _| ids.push(id));
    ids
}

fn biased_pick(rules: &Starfarers, position: &Position, rng: &mut Rng) -> Action {
    if rules.actor(position) == Actor::Chance {
        return rules.pick(position, |total| rng.below(total));
    }
    let (ids, mut total) = (listed(rules, position), 0);
    let weight = |&id: &Action| rules.move_weight(position, rules.decode(position, id).unwrap());
    let ends: Vec<u32> = (ids.iter().map(weight))
        .map(|weight| {
            total += weight;
            total
        })
        .collect();
    let number = rng.below(total);
    ids[ends.partition_point(|&end| end <= number)]
}

/// Plays to the end, and shows `inspect` each position with the events that led to it.
fn play_out(
    rules: &Starfarers,
    mut position: Position,
    rng: &mut Rng,
    mut inspect: impl FnMut(&Position, &[Event]),
) -> Position {
    let mut events = Vec::new();
    loop {
        if let Err(fault) = rules.check(&position) {
            panic!("{fault}\n{}", write_position(rules, &position));
        }
        inspect(&position, &events);
        if rules.actor(&position) == Actor::Nobody {
            return position;
        }
        events.clear();
        let action = biased_pick(rules, &position, rng);
        rules.apply(&mut position, action, &mut events);
    }
}

/// Shows `inspect` every position of a few games.
fn for_each_position(games: u64, mut inspect: impl FnMut(&Starfarers, &Position)) {
    for (number, rules) in (0..games).zip(all_games().iter().cycle()) {
        let rng = &mut Rng::branch(2, number);
        play_out(rules, rules.start(), rng, |position, _| inspect(rules, position));
    }
}

fn reach_everything(games: u64) {
    let all = all_games();
    let (mut branches, mut cards, mut hazards) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let (mut wins, mut steps, mut turns) = (0, 0u64, 0);
    for (number, rules) in (0..games).zip(all.iter().cycle()) {
        let note = |_: &Position, events: &[Event]| {
            steps += 1;
            for &event in events {
                match event {
                    Event::BranchReached { card, branch } => branches.insert((card, branch)),
                    Event::FriendshipGained { card, .. } => cards.insert(card),
                    Event::HazardCleared { hazard, strength, .. } => {
                        hazards.insert((hazard, strength))
                    }
                    _ => false,
                };
            }
        };
        let end = play_out(rules, rules.start(), &mut Rng::branch(1, number), note);
        let outcome = rules.outcome(&end);
        for winner in outcome.winners.iter() {
            assert!(outcome.scores[winner.index()] >= 15);
            wins += 1;
        }
        turns += rules.turns(&end);
    }
    println!("{games} games, {wins} won on points, {turns} turns, {steps} positions checked");

    let deck = &all[0].deck;
    for card in &deck.cards {
        // A branch that only asks is passed while the card is still hidden, on the way to others.
        for script in
            card.scripts.iter().filter(|it| deck.question(card.number, it.branch).is_none())
        {
            let branch = (card.number, script.branch);
            assert!(branches.contains(&branch), "no game reached {branch:?}");
        }
    }
    assert!(cards.iter().eq(FriendshipCard::ALL), "only {cards:?} were picked");
    let (pirate, ice) = (Hazard::Pirate, Hazard::Ice);
    assert_eq!(hazards, [(pirate, 4), (pirate, 5), (pirate, 6), (ice, 3), (ice, 4)].into());
    assert!(wins > games / 2, "only {wins} of {games} games were won on points");
}

#[test]
fn biased_games_reach_every_branch_card_and_hazard() {
    // The rarest branches come up once in about 40 games, so this leaves nothing to luck.
    reach_everything(480);
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn ten_thousand_biased_games_keep_every_invariant() {
    reach_everything(10_000);
}

#[test]
fn the_board_has_the_printed_size() {
    let board = &all_games()[0].map.board;
    assert_eq!((board.hexes.len(), board.intersections.len(), board.lanes.len()), (135, 320, 454));
    assert!(board.intersections.iter().map(|at| (at.xy().0.div_euclid(3), at.xy().1)).is_sorted());
}

/// The list is built from bit sets, and `judge` goes rule by rule, so each checks the other.
#[test]
fn the_list_holds_exactly_the_decisions_that_no_rule_is_against() {
    let mut seen = 0;
    for_each_position(8, |rules, position| {
        let Some(task) = position.task.filter(|task| !task.kind.is_chance()) else { return };
        seen += 1;
        if seen % 5 != 0 && position.moving().is_none() {
            return;
        }
        let is_allowed = |&id: &Action| {
            let mv = rules.decode(position, id).filter(|&mv| task.kind.admits(mv));
            mv.is_some_and(|mv| rules.judge(position, task, mv).is_ok())
        };
        let allowed: Vec<_> = (0..ids::DECISIONS).filter(is_allowed).collect();
        assert_eq!(listed(rules, position), allowed, "{}", write_position(rules, position));
    });
}

#[test]
fn a_new_deal_looks_the_same_and_depends_only_on_the_view() {
    let mut rng = Rng::at(3, 0);
    for_each_position(8, |rules, position| {
        let seat = Seat(rng.below(rules.players as u32) as u8);
        let redeal = |mut position, seed| {
            rules.determinize(&mut position, seat, &mut Rng::at(seed, 0));
            position
        };
        let (twin, viewer) = (redeal(*position, rng.next_u64()), Viewer::seat(seat));
        rules.check(&twin).unwrap();
        assert_eq!(rules.view(&twin, viewer), rules.view(position, viewer));
        assert_eq!(redeal(twin, 7), redeal(*position, 7));
    });
}

/// The JSON pointer of every value in a document.
fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
    match value {
        Value::Object(keys) => {
            keys.iter().for_each(|(key, it)| pointers(it, format!("{here}/{key}"), all))
        }
        Value::Array(items) => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, it)| pointers(it, format!("{here}/{index}"), all));
        }
        _ => {}
    }
    all.push(here);
}

#[test]
fn positions_round_trip_and_edited_ones_are_refused_or_playable() {
    let mut rng = Rng::at(4, 0);
    let (mut earlier, mut accepted, mut refused) = (Vec::new(), 0, 0);
    for_each_position(8, |rules, position| {
        assert_eq!(rules.restore(rules.snapshot(position)).as_ref(), Ok(position));
        if rng.below(4) > 0 {
            return;
        }
        // Parts of other positions are the edits most likely to slip through.
        let mut edited = write_position(rules, position);
        edited.as_object_mut().unwrap().retain(|key, _| key != "options" && key != "knowledge");
        earlier.push(edited.clone());
        let mut places = Vec::new();
        pointers(&edited, String::new(), &mut places);
        places.retain(|place| !place.is_empty() && place.matches('/').count() <= 4);
        for _ in 0..=rng.below(12) {
            let place = &places[rng.below(places.len() as u32) as usize];
            let donor = &earlier[rng.below(earlier.len() as u32) as usize];
            if let (Some(old), Some(new)) = (edited.pointer_mut(place), donor.pointer(place)) {
                let is_wild = old.is_number() && rng.below(8) == 0;
                *old = if is_wild { (rng.below(17).pow(2) % 256).into() } else { new.clone() };
            }
        }
        let Ok(mut loaded) = read_position(rules, edited) else { return refused += 1 };
        accepted += 1;
        for _ in 0..30 {
            if rules.actor(&loaded) != Actor::Nobody {
                let action = rules.pick(&loaded, |total| rng.below(total));
                rules.apply(&mut loaded, action, &mut ());
                assert_eq!(rules.check(&loaded), Ok(()), "{}", write_position(rules, &loaded));
            }
        }
    });
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_flood_agrees_with_a_search_ring_by_ring() {
    let (lanes, mut rng) = (&BOARDS[0].1.as_ref().unwrap().lanes, Rng::at(1, 0));
    for start in spots(lanes.all) {
        // Dense enough in obstacles to wall some starts in.
        let is_passable = |_: &usize| rng.below(3) > 0;
        let passable: Region = lanes.all.iter().filter(is_passable).collect();
        let rings: Vec<_> = lanes.rings(start.region(), passable).collect();
        for speed in 0..=16 {
            let near = rings.iter().take(speed + 1).fold(Region::EMPTY, |all, &it| all | it);
            assert_eq!(lanes.reach(start, speed as u8, passable), near, "{start} at {speed}");
        }
        for goal in spots(lanes.all).step_by(7) {
            let expected = rings.iter().position(|ring| goal.is_in(ring));
            assert_eq!(lanes.distance(start, goal, passable).map(usize::from), expected);
        }
    }
}

#[test]
fn every_id_is_that_of_its_own_move() {
    let mut seen = BTreeSet::new();
    for_each_position(2, |rules, position| {
        let Some(task) = position.task else { return };
        if seen.insert((task.kind, position.player().ships.len())) {
            for id in 0..=ids::DECISIONS {
                if let Some(mv) = rules.move_of(position, id) {
                    assert_eq!(rules.id_of(position, mv), Some(id), "{mv:?}");
                }
            }
        }
    });
    assert!(seen.contains(&(TaskKind::Fly, 3)));
}
