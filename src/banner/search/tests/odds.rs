//! The learnt odds: they foretell results, and no answer rests on them.

use fastrand::Rng;

use super::{SIZES, random_runs, with_classes};
use crate::Budget;
use crate::banner::search::multiset::Multiset;
use crate::banner::search::odds::Odds;
use crate::banner::search::order::MoveStack;
use crate::banner::search::proof::Proof;
use crate::banner::search::reduced::ReducedPosition;
use crate::banner::search::sum::Sum;
use crate::banner::search::table::TranspositionTable;
use crate::banner::search::worker::{Limits, Worker};
use crate::banner::search::{Config, Engine};
use crate::banner::span::Parity;
use crate::literal::Remoteness;

fn reduced(engine: &Engine, runs: &[u16]) -> ReducedPosition {
    let mut lengths = Multiset::default();
    for &run in runs {
        lengths.add(usize::from(run), 1);
    }
    ReducedPosition::new(&lengths, &engine.classifier, engine.classes.width)
}

/// Searches with these `odds`, which go on learning.
fn reaches(engine: &Engine, table: &TranspositionTable, odds: &mut Odds, sum: &Sum, goal: i32) -> bool {
    let budget = Budget::new();
    let limits = Limits { budget: &budget, nodes: usize::MAX, stack_bytes: usize::MAX, table_bytes: 0 };
    let mut new_nodes = 0;
    let worker = Worker::new(table, limits, None, &mut new_nodes);
    let mut proof = Proof { classes: &engine.classes, table, stack: &mut MoveStack::default(), odds, worker };
    proof.reaches(sum, goal).ok().expect("there is no limit")
}

#[test]
fn wrong_odds_change_the_search_but_no_answer() {
    let mut rng = Rng::with_seed(7);
    let mut different_searches = 0;
    for (width, cells) in SIZES {
        // With so few taxes the bounds are loose, which leaves more to the search.
        let engine = with_classes(Engine::new(width, Config { taxed_deltas: 1, ..Config::default() }), cells);
        let mut literal = Remoteness::new(width);
        for _ in 0..200 {
            let runs = random_runs(&mut rng, cells);
            let position = reduced(&engine, &runs);
            let sum = position.to_sum(&engine.classes);
            let waste = position.slowest as i32 - literal.of(&runs) as i32;
            // The first model has every split tried at once, and the second has every split wait.
            let [hopeful, gloomy] = [1_000.0, -1_000.0].map(|weight| {
                let mut odds = Odds::with_weight(&engine.classes, weight);
                let table = TranspositionTable::new();
                assert!(waste == 0 || reaches(&engine, &table, &mut odds, &sum, waste), "{runs:?} {width}");
                assert!(!reaches(&engine, &table, &mut odds, &sum, waste + 2), "{runs:?} {width}");
                table.entries().count()
            });
            different_searches += usize::from(hopeful != gloomy);
        }
    }
    assert!(different_searches > 50, "{different_searches}");
}

#[test]
fn learnt_odds_foretell_new_sums_better_than_the_first_weights() {
    let mut rng = Rng::with_seed(8);
    let engine = with_classes(Engine::new(3, Config::default()), 200);
    let classes = &engine.classes;
    let table = TranspositionTable::new();
    let mut first = Odds::default();
    first.cover(classes);
    let mut learnt = Odds::default();
    learnt.cover(classes);

    let mut first_errors = 0;
    let mut learnt_errors = 0;
    for _ in 0..30_000 {
        let sum = reduced(&engine, &random_runs(&mut rng, 200)).to_sum(classes);
        let goal = sum.most_waste(classes).down_to_parity_of(sum.room);
        if sum.nim != 0 || goal <= sum.floor() + 1 {
            continue;
        }
        let first_guess = first.of(classes, &sum, goal) > 0.0;
        let learnt_guess = learnt.of(classes, &sum, goal) > 0.0;
        let reached = reaches(&engine, &table, &mut learnt, &sum, goal);
        first_errors += usize::from(first_guess != reached);
        learnt_errors += usize::from(learnt_guess != reached);
    }
    assert!(3 * learnt_errors < 2 * first_errors, "{learnt_errors} against {first_errors}");
}
