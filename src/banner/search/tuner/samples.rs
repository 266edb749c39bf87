//! The sums that the search's taxes are tuned on, taken from the transposition table after seeded games.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;

use crate::banner::search::Engine;
use crate::banner::search::classes::{Classes, Id, SPARE};
use crate::banner::search::sum::Sum;
use crate::banner::span::{Parity, Query, Span};
use crate::{Budget, Limit, Monitor};

const GAMES: usize = 50;
/// A game is given up after this many looks at its budget. Unlike a time limit, that is repeatable.
const POLLS: usize = 1_000;
const MEMORY: usize = 1 << 30;
/// One set of games gives up to this many searched sums of each kind.
const SAMPLES: usize = 700;
/// Samples have only the classes that hold the first this many moves, which keeps a step quick.
const SAMPLED_MOVES: usize = 20_000;

/// Sums of nim-sum 0 for which better bounds would have spared a search.
#[derive(Default)]
pub(super) struct Samples {
    pub under_ceiling: Vec<Sum>,
    pub over_floor: Vec<Sum>,
}

impl Samples {
    /// Has a new `engine` search games with up to this much `room`, and adds some of the sums that it met.
    pub(super) fn add_games(&mut self, engine: &mut Engine, room: usize, rng: &mut Rng) {
        let longest = engine.classes.width * room;
        engine.extend_nims(longest, MEMORY, &Budget::new()).expect("the games are small enough");
        for _ in 0..GAMES {
            search_a_game(engine, room, rng);
        }

        let classes = &engine.classes;
        let sampled = sampled_classes(classes);
        let mut found = Self::default();
        for (key, waste) in engine.pool.table.entries() {
            let Some(sum) = sum_with_key(classes, &sampled, key) else { continue };
            if waste.high + 2 <= sum.ceiling(classes) {
                found.under_ceiling.push(sum);
            } else if waste.low >= sum.floor() + 2 {
                found.over_floor.push(sum);
            }
        }
        self.under_ceiling.extend(select(classes, found.under_ceiling, rng));
        self.over_floor.extend(select(classes, found.over_floor, rng));
    }
}

/// Searches one run or two, for a while.
fn search_a_game(engine: &mut Engine, room: usize, rng: &mut Rng) {
    let most_cells = engine.classes.width * room;
    let cells = rng.usize(most_cells * 3 / 4..most_cells);
    let shorter = if rng.bool() { rng.usize(..cells / 2) } else { 0 };
    let longer = cells - shorter;

    let polls = AtomicUsize::new(0);
    let monitor = Monitor::with_watcher(move |monitor| {
        let earlier_polls = polls.fetch_add(1, Relaxed);
        if earlier_polls == POLLS {
            monitor.cancel();
        }
    });
    let parity = u128::from(engine.nims[shorter] != engine.nims[longer]);
    let span = Span { low: parity, high: (room as u128).up_to_parity_of(parity) };
    let mut query = Query { span, horizon: None };
    match engine.narrow([shorter, longer].into_iter(), &mut query, MEMORY, &Budget::new().monitor(&monitor)) {
        Ok(()) | Err(Limit::Cancelled) => {}
        Err(limit) => panic!("a sample game stopped: {limit}"),
    }
}

fn sampled_classes(classes: &Classes) -> Vec<Id> {
    let mut sampled = Vec::new();
    let mut moves = 0;
    for id in SPARE + 1..classes.len() as Id {
        moves += classes[id].moves.len();
        if moves >= SAMPLED_MOVES {
            break;
        }
        sampled.push(id);
    }
    sampled
}

/// Factors a key from the table. `None` if it has a class that is not `sampled`.
fn sum_with_key(classes: &Classes, sampled: &[Id], mut key: u128) -> Option<Sum> {
    let mut sum = Sum::of(classes, []);
    for &id in sampled {
        let prime = u128::from(classes[id].prime);
        while key.is_multiple_of(prime) {
            key /= prime;
            sum.add(classes, id);
        }
    }
    // A key leaves out the spare move, and every stored sum has nim-sum 0.
    if sum.nim == 1 {
        sum.add(classes, SPARE);
    }
    if key == 1 { Some(sum) } else { None }
}

/// Some of the `sums`, and one that follows from each. Without the latter, the lanes that have spared
/// a search would seem useless.
fn select(classes: &Classes, mut sums: Vec<Sum>, rng: &mut Rng) -> Vec<Sum> {
    rng.shuffle(&mut sums);
    sums.truncate(SAMPLES);
    let later: Vec<Sum> = sums.iter().filter_map(|sum| after_two_moves(classes, sum, rng)).collect();
    sums.extend(later);
    sums
}

/// The sum after a random move and a random reply, unless nothing is left.
fn after_two_moves(classes: &Classes, sum: &Sum, rng: &mut Rng) -> Option<Sum> {
    let after_move = after_random_move(classes, sum, rng)?;
    let after_reply = after_random_move(classes, &after_move, rng)?;
    if after_reply.ids.is_empty() { None } else { Some(after_reply) }
}

/// The loser may make any move, and the winner one back to nim-sum 0.
fn after_random_move(classes: &Classes, sum: &Sum, rng: &mut Rng) -> Option<Sum> {
    let mut moves = Vec::new();
    for id in sum.distinct() {
        for played in &classes[id].moves {
            if sum.nim == 0 || played.delta == sum.nim {
                moves.push((id, played));
            }
        }
    }
    let (id, played) = rng.choice(moves)?;
    Some(sum.play(classes, id, played))
}
