//! The paths that only hard games take, reached by easy ones with a lowered [`Config`].

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use fastrand::Rng;

use super::{SIZES, random_runs, with_classes};
use crate::banner::search::sum::Sum;
use crate::banner::search::{Config, Engine};
use crate::banner::{Lifetime, Outcome, Placement, SolveError, Solver, Strip};
use crate::literal::{Banners, Remoteness};
use crate::{Budget, Limit, Monitor};

fn strip(runs: &[u16]) -> Strip {
    Strip::from_runs(runs.iter().map(|&run| run.into()).collect()).unwrap()
}

fn placement(width: usize) -> Placement {
    Placement::new(width as u64).unwrap()
}

fn threshold(solver: &mut Solver, runs: &[u16], width: usize, budget: &Budget) -> Result<u128, SolveError> {
    let threshold = solver.threshold(&strip(runs), placement(width), budget)?;
    Ok(threshold.map_or(0, |threshold| threshold.moves))
}

/// A game that needs a real search.
const HARD: [u16; 1] = [387];
const HARD_WIDTH: usize = 3;
const HARD_MOVES: u128 = 121;

/// What the transposition table holds: each key, with its least and its most waste.
fn stored(solver: &Solver) -> HashSet<(u128, i32, i32)> {
    let entries = solver.engine(HARD_WIDTH as u64).pool.table.entries();
    entries.map(|(key, waste)| (key, waste.low, waste.high)).collect()
}

fn stored_keys(solver: &Solver) -> HashSet<u128> {
    stored(solver).into_iter().map(|(key, ..)| key).collect()
}

/// A budget that cancels the work when it is looked at for the time number `poll`, counted from 0.
fn cancelled_at(poll: usize) -> Budget {
    let polls = AtomicUsize::new(0);
    Budget::new().monitor(&Monitor::with_watcher(move |monitor| {
        let earlier_polls = polls.fetch_add(1, Relaxed);
        if earlier_polls == poll {
            monitor.cancel();
        }
    }))
}

#[test]
fn no_setting_changes_a_threshold() {
    let mut rng = Rng::with_seed(1);
    // With so few taxes the bounds are loose, which leaves more to the search.
    let loosest = Config { taxed_deltas: 1, ..Config::default() };
    let configs = [
        Config { key_bits: 8, ..loosest },
        Config { table_bytes: 0, ..loosest },
        Config { taxed_deltas: 4, ..loosest },
        Config { compared_room: 0, ..loosest },
        Config { solo_nodes: 0, marked_room: 0, ..loosest },
        Config { first_quota: 1, solo_nodes: 1, ..loosest },
        Config { long_moves: 0, ..Config::default() },
    ];
    for (width, cells) in SIZES {
        let mut literal = Remoteness::new(width);
        for config in configs.repeat(40) {
            let runs = random_runs(&mut rng, cells);
            let moves = threshold(&mut Solver::with_config(config), &runs, width, &Budget::new().threads(3));
            assert_eq!(moves, Ok(literal.of(&runs) as u128), "{runs:?} {width} {config:?}");
        }
    }
}

#[test]
fn threads_do_not_change_a_threshold() {
    for threads in [2, 5] {
        // Only a thread that searches looks at the budget.
        let searchers = Arc::new(Mutex::new(HashSet::new()));
        let monitor = Monitor::with_watcher({
            let searchers = Arc::clone(&searchers);
            move |_| {
                searchers.lock().unwrap().insert(thread::current().id());
            }
        });
        let budget = Budget::new().threads(threads).monitor(&monitor);
        assert_eq!(threshold(&mut Solver::new(), &HARD, HARD_WIDTH, &budget), Ok(HARD_MOVES));
        let searchers = searchers.lock().unwrap().len();
        assert!(searchers >= threads, "{searchers} of {threads} threads searched");
    }
}

#[test]
fn a_full_table_does_not_change_a_threshold() {
    for threads in [1, 2] {
        // This table cannot grow, so a key that is gone has been replaced.
        let mut solver = Solver::with_config(Config { table_bytes: 0, solo_nodes: 0, ..Config::default() });
        let budget = Budget::new().threads(threads);
        assert_eq!(threshold(&mut solver, &[300], HARD_WIDTH, &budget), Ok(93));
        let earlier = stored_keys(&solver);
        assert_eq!(threshold(&mut solver, &[320], HARD_WIDTH, &budget), Ok(99));
        let replaced = earlier.difference(&stored_keys(&solver)).count();
        assert!(replaced >= 10, "{replaced} of {} were replaced", earlier.len());
    }
}

#[test]
fn a_solver_stays_exact_after_being_stopped_in_mid_search() {
    for threads in [1, 2] {
        let mut solver = Solver::with_config(Config { solo_nodes: 0, ..Config::default() });
        solver.nim_value(&strip(&HARD), placement(HARD_WIDTH), &Budget::new()).unwrap();
        let mut stops_in_search = 0;
        for attempt in 0.. {
            let before = stored(&solver);
            match threshold(&mut solver, &HARD, HARD_WIDTH, &cancelled_at(3 * attempt).threads(threads)) {
                Ok(moves) => {
                    assert_eq!(moves, HARD_MOVES);
                    break;
                }
                Err(SolveError::Unfinished(known)) => {
                    assert_eq!(known.limit, Limit::Cancelled);
                    assert!((known.at_least..=known.at_most).contains(&HARD_MOVES), "{known}");
                    // Only the search writes to the table.
                    stops_in_search += usize::from(stored(&solver) != before);
                }
                Err(error) => panic!("{error}"),
            }
        }
        assert!(stops_in_search >= 5, "{stops_in_search} stops came in mid-search");
    }
}

#[test]
fn a_table_left_by_one_case_does_not_crowd_out_the_next() {
    // The ceilings of long runs settle the second case, so it stores nothing.
    let solve_second = |solver: &mut Solver, budget: &Budget| {
        solver.solve(&strip(&[800]), placement(HARD_WIDTH), Lifetime::turns(210).unwrap(), budget)
    };
    let after_first = || {
        let mut solver = Solver::new();
        assert_eq!(threshold(&mut solver, &HARD, HARD_WIDTH, &Budget::new()), Ok(HARD_MOVES));
        solver
    };

    let mut roomy = after_first();
    assert_eq!(solve_second(&mut roomy, &Budget::new()), Ok(Outcome::Tie));
    assert!(!stored(&roomy).is_empty(), "with memory to spare, the table is kept");

    let mut crowded = after_first();
    let taken = crowded.engine(HARD_WIDTH as u64).bytes();
    assert_eq!(solve_second(&mut crowded, &Budget::new().memory(taken)), Ok(Outcome::Tie));
    assert!(stored(&crowded).is_empty(), "without it, the table is cleared");
}

#[test]
fn a_lowered_key_size_leaves_sums_without_a_key() {
    let key = |key_bits| {
        let engine = with_classes(Engine::new(3, Config { key_bits, ..Config::default() }), 60);
        Sum::of(&engine.classes, [engine.classifier.by_length[60].class; 2]).exact_key()
    };
    assert!(key(128).is_some());
    assert!(key(8).is_none());
}

#[test]
fn games_too_long_to_search_get_true_answers_or_true_bounds() {
    let mut rng = Rng::with_seed(2);
    let mut answered = 0;
    let mut bounded = 0;
    for (width, cells) in SIZES {
        let mut literal = Remoteness::new(width);
        for _ in 0..200 {
            // Equal runs, often with one left over, and another.
            let copies = rng.u16(1..=5);
            let mut runs = vec![rng.u16(1..=cells / copies); copies.into()];
            runs.push(rng.u16(0..=cells - runs[0] * copies));
            let moves = literal.of(&runs);
            let config =
                Config { searched_room: rng.u64(4..14), long_moves: rng.u128(0..20), ..Config::default() };
            let mut solver = Solver::with_config(config);

            let turns = rng.usize(1..=usize::from(cells) / width);
            let lifetime = Lifetime::turns(turns as u64).unwrap();
            if let Ok(outcome) = solver.solve(&strip(&runs), placement(width), lifetime, &Budget::new()) {
                let expected = if moves <= turns { Banners::outcome_of(Some(moves)) } else { Outcome::Tie };
                assert_eq!(outcome, expected, "{runs:?} {width}");
            }
            match threshold(&mut solver, &runs, width, &Budget::new()) {
                Ok(found) => {
                    assert_eq!(found, moves as u128, "{runs:?} {width}");
                    answered += 1;
                }
                Err(SolveError::Unfinished(known)) => {
                    assert!((known.at_least..=known.at_most).contains(&(moves as u128)), "{runs:?} {width}");
                    bounded += 1;
                }
                Err(error) => panic!("{error}"),
            }
        }
    }
    assert!(answered > 50 && bounded > 50, "{answered} {bounded}");
}
