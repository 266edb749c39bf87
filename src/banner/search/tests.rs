//! The paths that only long games take, reached by small ones and checked by the textbook recursion.

use fastrand::Rng;

use super::sum::Sum;
use super::{Book, Switches};
use crate::Budget;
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

fn book(width: usize, longest: u16, switches: Switches) -> Book {
    let (mut book, budget) = (Book::new(width, switches), Budget::new());
    book.extend_nims(longest.into(), usize::MAX, &budget).unwrap();
    book.runs.extend(&mut book.classes, &book.nims, usize::MAX, &budget).unwrap();
    book
}

#[test]
fn no_switch_changes_a_threshold() {
    let (usual, mut rng) = (Switches::default(), Rng::with_seed(1));
    let variants = [
        Switches { key_bits: 8, ..usual },
        Switches { taxed_deltas: 4, ..usual },
        Switches { compared_room: 0, ..usual },
        Switches { solo_nodes: 0, shared_room: 0, ..usual },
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
        let book = book(3, 60, Switches { key_bits, ..Switches::default() });
        Sum::of(&book.classes, [book.runs.by_length[30].class; 2]).glance().key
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
            let mut solver = Solver::with_switches(Switches { searched_room, ..Switches::default() });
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
fn ceilings_hold_and_are_often_met() {
    let mut rng = Rng::with_seed(3);
    for (width, cells) in SIZES {
        let (mut literal, mut met) = (Remoteness::new(width), 0);
        for taxed_deltas in [2, 4, 16] {
            let book = book(width, cells, Switches { taxed_deltas, ..Switches::default() });
            for runs in (0..500).map(|_| random_runs(&mut rng, cells)) {
                let (counts, slowest) = book.reduce(runs.iter().map(|&run| run.into()));
                let (waste, ceiling) = (slowest - literal.of(&runs) as u128, book.ceiling(&counts));
                assert!(waste <= ceiling, "{runs:?} {width} {taxed_deltas}");
                met += usize::from(waste == ceiling);
            }
        }
        assert!(met > 100, "{met} {width}");
    }
}

#[test]
fn a_run_plays_like_its_class_beside_any_others() {
    let mut rng = Rng::with_seed(4);
    for (width, cells) in SIZES {
        let (book, mut literal) = (book(width, cells, Switches::default()), Remoteness::new(width));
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
