//! The paths that only long games take, reached by small ones and checked by the textbook recursion.

use std::iter::repeat_n;

use fastrand::Rng;

use super::long::Long;
use super::sum::Sum;
use super::taxes::BARRED;
use super::tuner::{ceiling_tax, floor_tax, with_classes};
use super::{Book, Switches, ceiling, floor};
use crate::Budget;
use crate::banner::span::Span;
use crate::banner::{Lifetime, Placement, SolveError, Solver, Strip};
use crate::literal::{Banners, Remoteness};

/// Widths, and how many cells the textbook recursion can take at each.
const SIZES: [(usize, u16); 5] = [(2, 56), (3, 66), (4, 74), (6, 90), (9, 108)];

/// Up to six runs with at most `cells` between them.
fn random_runs(rng: &mut Rng, mut cells: u16) -> Vec<u16> {
    let take = |_| {
        let run = rng.u16(0..=cells);
        cells -= run;
        run
    };
    (0..6).map(take).collect()
}

fn strip(runs: &[u16]) -> Strip {
    Strip::from_runs(runs.iter().map(|&run| run.into()).collect()).unwrap()
}

#[test]
fn no_switch_changes_a_threshold() {
    // With so few taxes the bounds are loose, which leaves more to the search.
    let (usual, mut rng) = (Switches { taxed_deltas: 1, ..Switches::default() }, Rng::with_seed(1));
    let variants = [
        Switches { key_bits: 8, ..usual },
        Switches { taxed_deltas: 4, ..usual },
        Switches { compared_room: 0, ..usual },
        Switches { solo_nodes: 0, shared_room: 0, ..usual },
        Switches { first_quota: 1, solo_nodes: 1, ..usual },
        Switches { long_moves: 0, ..Switches::default() },
    ];
    for (width, cells) in SIZES {
        let (mut literal, placement) = (Remoteness::new(width), Placement::new(width as u64).unwrap());
        for switches in variants.repeat(40) {
            let runs = random_runs(&mut rng, cells);
            let threshold = Solver::with_switches(switches).threshold(
                &strip(&runs),
                placement,
                &Budget::new().threads(3),
            );
            let moves = threshold.unwrap().map_or(0, |threshold| threshold.moves);
            assert_eq!(moves, literal.of(&runs) as u128, "{runs:?} {width} {switches:?}");
        }
    }
}

#[test]
fn a_lowered_key_size_leaves_sums_without_a_key() {
    let key = |key_bits| {
        let book = with_classes(Book::new(3, Switches { key_bits, ..Switches::default() }), 60);
        Sum::of(&book.classes, [book.runs.by_length[60].class; 2]).exact_key()
    };
    assert!(key(128).is_some() && key(8).is_none());
}

#[test]
fn games_too_long_to_search_get_true_answers_or_true_bounds() {
    let (mut rng, mut answered, mut bounded) = (Rng::with_seed(2), 0, 0);
    for (width, cells) in SIZES {
        let (mut literal, placement) = (Remoteness::new(width), Placement::new(width as u64).unwrap());
        for _ in 0..200 {
            // Equal runs, often with one left over, and another.
            let (copies, searched_room) = (rng.usize(1..=5), rng.u64(4..14));
            let mut runs = vec![rng.u16(1..=cells / copies as u16); copies];
            runs.push(rng.u16(0..=cells - runs[0] * copies as u16));
            let (moves, turns) = (literal.of(&runs), rng.usize(1..=usize::from(cells) / width));
            let mut solver = Solver::with_switches(Switches {
                searched_room,
                long_moves: rng.u128(0..20),
                ..Switches::default()
            });
            let lifetime = Lifetime::turns(turns as u64).unwrap();
            if let Ok(outcome) = solver.solve(&strip(&runs), placement, lifetime, &Budget::new()) {
                assert_eq!(
                    outcome,
                    Banners::outcome_of((moves <= turns).then_some(moves)),
                    "{runs:?} {width}"
                );
            }
            match solver.threshold(&strip(&runs), placement, &Budget::new()) {
                Ok(threshold) => {
                    assert_eq!(threshold.map_or(0, |found| found.moves), moves as u128, "{runs:?} {width}");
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

#[test]
fn floors_and_ceilings_hold_under_any_taxes() {
    let (mut rng, budget) = (Rng::with_seed(3), Budget::new());
    for (width, cells) in SIZES {
        let (mut literal, mut met) = (Remoteness::new(width), [0; 2]);
        for round in 0..12 {
            let switches = Switches { taxed_deltas: [32, 4][round % 2], ..Switches::default() };
            let (mut book, mut long) = (Book::new(width, switches), Long::new(width, switches));
            for (delta, taxes) in
                book.classes.ceiling_taxes.by_delta.iter_mut().enumerate().filter(|_| round > 1)
            {
                taxes[1..].as_flattened_mut().fill_with(|| ceiling_tax(&mut rng, delta));
            }
            for (delta, taxes) in
                book.classes.floor_taxes.by_delta.iter_mut().enumerate().filter(|_| round > 1)
            {
                taxes.as_flattened_mut().fill_with(|| floor_tax(&mut rng, delta));
            }
            let book = with_classes(book, cells);
            for runs in (0..200).map(|_| random_runs(&mut rng, cells)) {
                let (moves, context) = (literal.of(&runs) as u128, (&runs, width, round));
                let lengths: Vec<(usize, u64)> = runs.iter().map(|&run| (run.into(), 1)).collect();
                let (counts, slowest) = book.reduce(&lengths);
                let (waste, (floor, ceiling)) = (slowest - moves, book.bound(&counts));
                assert!((floor..=ceiling).contains(&waste), "{context:?}");
                met = [met[0] + usize::from(waste == floor), met[1] + usize::from(waste == ceiling)];

                // The search's own bounds also count heat.
                let ids = counts.iter().flat_map(|&(id, count)| repeat_n(id, count as usize));
                let (floor, ceiling) = Sum::of(&book.classes, ids).bounds(&book.classes);
                assert!((floor..=ceiling).contains(&(waste as i32)), "{context:?}");

                let mut span = Span { low: moves % 2, high: moves + 100 };
                long.narrow(&lengths, &book.nims, &mut span, None, usize::MAX, &budget).unwrap();
                assert!((span.low..=span.high).contains(&moves), "{context:?}");
            }
        }
        assert!(met[0] > 200 && met[1] > 200, "{met:?} {width}");
    }
}

#[test]
fn a_poor_schedule_does_not_end_the_floors_of_long_runs() {
    let (mut book, mut long) = (Book::new(2, Switches::default()), Long::new(2, Switches::default()));
    book.extend_nims(6_000, usize::MAX, &Budget::new()).unwrap();
    long.floor_taxes = floor::Taxes::parse("0h\n08\n0h8h8h8h8", 16);
    assert_eq!(long.extend_floors(&book.nims, usize::MAX, &Budget::new()), Ok(()));
}

#[test]
fn the_taxes_keep_to_what_the_proofs_need() {
    for (width, title) in (2..=64).flat_map(|width| [(width, "search"), (width, "long")]) {
        let ceilings = ceiling::Taxes::read(&format!("{title} ceilings"), width, 32);
        assert!(ceilings.by_delta.iter().all(|taxes| taxes[0] == [0; ceiling::LANES]));
        assert!(ceilings.on(1).as_flattened().iter().all(|&tax| tax >= 0));
        let floors = floor::Taxes::read(&format!("{title} floors"), width, 32);
        assert!(floors.on(1) == &[[0; floor::LANES]]);
        assert!(!floors.by_delta.as_flattened().as_flattened().contains(&BARRED));
        assert!(
            ceilings.by_delta.as_flattened().as_flattened().contains(&BARRED),
            "{title} {width} is missing"
        );
    }
}

#[test]
fn a_run_plays_like_its_class_beside_any_others() {
    let mut rng = Rng::with_seed(4);
    for (width, cells) in SIZES {
        let (book, mut literal) =
            (with_classes(Book::new(width, Switches::default()), cells), Remoteness::new(width));
        let mut waste =
            |runs: &[u16]| runs.iter().map(|&run| usize::from(run) / width).sum::<usize>() - literal.of(runs);
        let mut simpler = 0;
        for (length, reduced) in (0..=cells).zip(&book.runs.by_length) {
            let same = |other: &super::runs::Reduced| other.class == reduced.class;
            let shortest = book.runs.by_length.iter().position(same).unwrap() as u16;
            simpler += usize::from(shortest / (width as u16) < length / width as u16);
            for others in (0..20).map(|_| random_runs(&mut rng, cells - length)) {
                let stand_in = [shortest, u16::from(reduced.spare) * width as u16];
                assert_eq!(
                    waste(&[&[length], &others[..]].concat()),
                    waste(&[&stand_in, &others[..]].concat()) + usize::from(reduced.waste),
                    "{length} {width} {others:?}"
                );
            }
        }
        assert!(simpler > 2 * width, "{simpler} {width}");
    }
}
