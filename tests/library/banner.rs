use std::time::Duration;

use fastrand::Rng;
use stripwise::banner::*;
use stripwise::{Budget, Limit, Monitor};

use crate::literal::{Banners, Remoteness, nim_values, strings};

fn runs(runs: &[u64]) -> Strip {
    Strip::from_runs(runs.to_vec()).unwrap()
}

fn width(width: u64) -> Placement {
    Placement::new(width).unwrap()
}

fn threshold(solver: &mut Solver, lengths: &[u64], n: u64, budget: &Budget) -> u128 {
    solver.threshold(&runs(lengths), width(n), budget).unwrap().map_or(0, |threshold| threshold.moves)
}

fn solve(solver: &mut Solver, lengths: &[u64], n: u64, x: u64) -> Outcome {
    solver.solve(&runs(lengths), width(n), Lifetime::turns(x).unwrap(), &Budget::new()).unwrap()
}

fn partial(lengths: &[u64], n: u64, budget: &Budget) -> Partial {
    match Solver::new().threshold(&runs(lengths), width(n), budget) {
        Err(SolveError::Unfinished(partial)) => partial,
        other => panic!("{other:?}"),
    }
}

/// Up to `most` runs that have `cells` between them.
fn random_runs(rng: &mut Rng, cells: u64, most: usize) -> Vec<u64> {
    let mut cuts: Vec<u64> = (0..rng.usize(0..most)).map(|_| rng.u64(0..=cells)).chain([0, cells]).collect();
    cuts.sort_unstable();
    cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn published_samples_need_exact_fit() {
    let answers = |fit| {
        [("0011000", 2), ("0000011111", 3)].map(|(strip, n)| {
            let outcome = Solver::new().solve(
                &strip.parse().unwrap(),
                width(n).with_fit(fit),
                Lifetime::turns(1).unwrap(),
                &Budget::new(),
            );
            outcome.unwrap().to_string()
        })
    };
    assert_eq!(answers(Fit::Any), ["Tie", "Tina"]);
    assert_eq!(answers(Fit::Exact), ["Tina", "Tie"]);
}

#[test]
fn every_small_strip_agrees_with_the_real_game_graph() {
    let mut solver = Solver::new();
    let longer = (10..=16).flat_map(|cells| ["0".repeat(cells), format!("00001{}", "0".repeat(cells - 5))]);
    for strip in (1..=9).flat_map(|cells| strings("01", cells)).chain(longer) {
        for (n, x, exact) in (1..=5).flat_map(|n| (1..=7).flat_map(move |x| [(n, x, false), (n, x, true)])) {
            if n == 1 && x > 2 && strip.matches('0').count() > 6 {
                continue;
            }
            let literal = Banners { strip: strip.clone().into(), width: n, turns: x, exact };
            let placement = width(n as u64).with_fit(if exact { Fit::Exact } else { Fit::Any });
            let outcome = solver.solve(
                &strip.parse().unwrap(),
                placement,
                Lifetime::turns(x as u64).unwrap(),
                &Budget::new(),
            );
            assert_eq!(outcome, Ok(literal.outcome()), "{strip} {n} {x} {exact}");
        }
    }
}

#[test]
fn thresholds_agree_with_the_textbook_recursion() {
    let mut rng = Rng::with_seed(1);
    for (n, longest) in [(2, 62), (3, 74), (4, 82), (5, 88), (7, 100), (11, 125), (19, 170)] {
        let mut literal = Remoteness::new(n as usize);
        let mut solver = Solver::new();
        let singles = (0..=longest).map(|cells| vec![cells]);
        for lengths in
            singles.chain((0..1_500).map(|at| random_runs(&mut rng, longest - at % (longest / 3), 6)))
        {
            let moves = literal.of(&lengths.iter().map(|&run| run as u16).collect::<Vec<_>>());
            // Half of the cases skip this, so that their thresholds get no help from the table.
            if lengths.len() % 2 == 0 {
                for x in moves.saturating_sub(2).max(1)..=moves + 1 {
                    let expected = if moves <= x { Banners::outcome_of(Some(moves)) } else { Outcome::Tie };
                    assert_eq!(solve(&mut solver, &lengths, n, x as u64), expected, "{lengths:?} {n} {x}");
                }
            }
            assert_eq!(threshold(&mut solver, &lengths, n, &Budget::new()), moves as u128, "{lengths:?} {n}");
        }
    }
}

#[test]
fn many_short_runs_agree_with_the_textbook_recursion() {
    for (n, kinds) in [(2, [4, 8]), (2, [6, 10]), (3, [6, 9]), (3, [7, 15]), (4, [9, 12])] {
        let mut literal = Remoteness::new(n);
        let mut solver = Solver::new();
        for (first, second) in (0..=10).flat_map(|first| (0..=2).map(move |second| (first, second))) {
            let lengths = [vec![kinds[0]; first], vec![kinds[1]; second + 1]].concat();
            let wide: Vec<u64> = lengths.iter().map(|&run| run.into()).collect();
            assert_eq!(
                threshold(&mut solver, &wide, n as u64, &Budget::new()),
                literal.of(&lengths) as u128,
                "{lengths:?} {n}"
            );
        }
    }
}

/// Past the literal solvers' reach, the thresholds must still satisfy their own recurrence.
#[test]
fn a_long_threshold_follows_from_those_of_its_moves() {
    let mut rng = Rng::with_seed(2);
    for (n, cells) in [(2, 200), (3, 230), (4, 260), (6, 330), (9, 430)].repeat(4) {
        let lengths = random_runs(&mut rng, cells, 4);
        let mut solver = Solver::new();
        let mut options = vec![];
        for (at, &run) in lengths.iter().enumerate().filter(|&(_, &run)| run >= n) {
            for left in 0..=(run - n) / 2 {
                let next = [&lengths[..at], &[left, run - n - left], &lengths[at + 1..]].concat();
                options.push(1 + threshold(&mut solver, &next, n, &Budget::new()));
            }
        }
        let expected = options.iter().filter(|&moves| moves % 2 == 1).min().or(options.iter().max());
        assert_eq!(
            Some(&threshold(&mut Solver::new(), &lengths, n, &Budget::new().threads(2))),
            expected,
            "{lengths:?} {n}"
        );
    }
}

#[test]
fn a_small_memory_is_enough_however_many_threads_are_offered() {
    for (cells, n, moves) in [(160, 2, 75), (200, 3, 61), (300, 3, 93)] {
        for (threads, memory) in [(1, 1 << 30), (1, 1 << 20), (256, 1 << 20)] {
            assert_eq!(
                threshold(&mut Solver::new(), &[cells], n, &Budget::new().threads(threads).memory(memory)),
                moves
            );
        }
    }
}

#[test]
fn huge_runs_play_like_their_small_twins() {
    let mut solver = Solver::new();
    let mut literal = Remoteness::new(13);
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let shapes = [(rng.u64(0..7), rng.u64(1..9)), (rng.u64(0..4), rng.u64(1..9))];
        let small = literal.of(&shapes.map(|(room, lack)| ((room + 1) * 13 - lack) as u16));
        for n in [14, 1_000, 45_000_000_000, 100_000_000_000_000_000] {
            let lengths = shapes.map(|(room, lack)| (room + 1) * n - lack);
            assert_eq!(threshold(&mut solver, &lengths, n, &Budget::new()), small as u128, "{shapes:?} {n}");
        }
    }
}

#[test]
fn bounds_decide_huge_cases_without_tables() {
    let mut solver = Solver::new();
    let nothing = Budget::new().memory(0).timeout(Duration::ZERO);
    let twenty = Lifetime::turns(20).unwrap();
    assert_eq!(solver.solve(&runs(&[Strip::MAX_RUN]), width(3), twenty, &nothing), Ok(Outcome::Tie));
    assert_eq!(solver.solve(&runs(&[5; 100_000]), width(2), twenty, &nothing), Ok(Outcome::Tie));
    assert_eq!(solver.solve(&runs(&[5]), width(u64::MAX), twenty, &nothing), Ok(Outcome::Tie));
    assert_eq!(threshold(&mut solver, &[Strip::MAX_RUN; 40], 1, &nothing), 40 * u128::from(Strip::MAX_RUN));
}

#[test]
fn equal_runs_past_the_search_limit_are_solved_in_pairs() {
    let mut literal = Remoteness::new(2);
    let twelve = literal.of(&[4; 12]);
    let fourteen = literal.of(&[4; 14]);
    let expected = twelve + (fourteen - twelve) * (100_000 - 12) / 2;
    assert_eq!(threshold(&mut Solver::new(), &[4; 100_000], 2, &Budget::new()), expected as u128);
}

#[test]
fn many_equal_runs_are_solved_even_if_the_built_in_taxes_do_not_suit_them() {
    assert_eq!(threshold(&mut Solver::new(), &[134; 125], 7, &Budget::new()), 2_125);
}

#[test]
fn nim_values_match_the_published_ones() {
    let lines = include_str!("../data/nim-values.txt").lines().filter(|line| !line.starts_with('#'));
    let lists: Vec<Vec<u64>> =
        lines.map(|line| line.split(' ').map(|value| value.parse().unwrap()).collect()).collect();
    let mut solver = Solver::new();
    let mut nim = |cells, n| u64::from(solver.nim_value(&runs(&[cells]), width(n), &Budget::new()).unwrap());
    assert_eq!((1..).take(lists[0].len()).map(|cells| nim(cells, 2)).collect::<Vec<_>>(), lists[0]);
    assert_eq!((3..).take(lists[1].len()).map(|cells| nim(cells, 3)).collect::<Vec<_>>(), lists[1]);
    assert_eq!((0..).filter(|&cells| nim(cells, 2) == 0).take(lists[2].len()).collect::<Vec<_>>(), lists[2]);
}

/// At N = 2 this passes 176 cells, which by the Guy–Smith theorem proves the period for all lengths.
#[test]
fn nim_values_match_their_definition() {
    for (n, longest) in [(1, 50), (2, 500), (3, 12_000), (4, 7_000), (40, 6_000)] {
        let mut solver = Solver::new();
        for (cells, expected) in nim_values(n, longest).into_iter().enumerate() {
            assert_eq!(
                solver.nim_value(&runs(&[cells as u64]), width(n as u64), &Budget::new()),
                Ok(expected as u16),
                "{cells} {n}"
            );
        }
    }
}

#[test]
fn permanent_banners_take_any_length_where_the_values_are_periodic() {
    let forever =
        |cells, n| Solver::new().solve(&runs(&[cells]), width(n), Lifetime::FOREVER, &Budget::new());
    assert_eq!(forever(59 + 34 * 10u64.pow(16), 2), Ok(Outcome::Win(Player::Samuel)));
    assert_eq!(forever(60 + 34 * 10u64.pow(16), 2), Ok(Outcome::Win(Player::Tina)));
    assert_eq!(forever(Strip::MAX_RUN - 1, 1), Ok(Outcome::Win(Player::Tina)));
    assert_eq!(forever(MAX_NIM_CELLS + 1, 3), Err(SolveError::RunTooLong(MAX_NIM_CELLS + 1)));
}

#[test]
fn a_limit_leaves_bounds_that_hold() {
    let monitor = Monitor::new();
    monitor.cancel();
    let limits = [
        (Budget::new().timeout(Duration::ZERO), Limit::Time),
        (Budget::new().memory(10_000), Limit::Memory),
        (Budget::new().monitor(&monitor), Limit::Cancelled),
    ];
    for (budget, limit) in limits {
        let known = partial(&[200], 3, &budget);
        assert_eq!((known.limit, known.winner), (limit, Some(Player::Tina)));
        assert!((known.at_least..=known.at_most).contains(&61), "{known}");
    }
    assert_eq!(partial(&[10_000_000], 2, &Budget::new()).limit, Limit::Length);
}

#[test]
fn runs_too_long_to_search_have_close_bounds() {
    let cases: [(&[u64], u64, u128); 5] = [
        (&[2_002], 2, 3),
        (&[Strip::MAX_RUN, 77], 2, 4),
        (&[3_500, 900], 3, 6),
        (&[4_100], 4, 8),
        (&[8_100], 8, 11),
    ];
    for (lengths, n, percent) in cases {
        let known = partial(lengths, n, &Budget::new());
        assert_eq!(known.limit, Limit::Length);
        assert!(100 * known.at_most <= (100 + percent) * known.at_least, "{known} {n}");
        let mut solver = Solver::new();
        let winner = Outcome::Win(known.winner.unwrap());
        assert_eq!(solve(&mut solver, lengths, n, known.at_least as u64 - 1), Outcome::Tie);
        assert_eq!(solve(&mut solver, lengths, n, known.at_most as u64), winner);
    }
}

#[test]
fn bad_input_names_its_fault() {
    assert_eq!("01２".parse::<Strip>().unwrap_err(), StripError::Symbol { symbol: '２', cell: 3 });
    assert_eq!("".parse::<Strip>().unwrap_err(), StripError::Empty);
    assert_eq!(Strip::from_runs(vec![]).unwrap_err(), StripError::Empty);
    assert_eq!(Strip::from_runs(vec![Strip::MAX_RUN + 1]).unwrap_err(), StripError::RunTooLong);
    assert_eq!(Placement::new(0), Err(RulesError::Width));
    assert_eq!(Lifetime::turns(0), Err(RulesError::Lifetime));
}
