//! The aimed cases cover their bounds. What can occur is taken from every case of small bounds.

use std::collections::BTreeSet;

use stripwise::banner::{self, Fit, Lifetime, Placement, Solver};
use stripwise::remove::{self, Count, Pattern};
use stripwise::{Budget, Limit};

use crate::literal::strings;

const SEEDS: u64 = 40;

/// What a case has, such as `T = 1 and X at its most: Tina`.
type Traits = BTreeSet<String>;

fn pairs(extremes: &[(&str, bool)], outcome: &str) -> Traits {
    let names = || extremes.iter().filter(|(_, holds)| *holds).map(|(name, _)| name);
    names().flat_map(|one| names().map(move |other| format!("{one} and {other}: {outcome}"))).collect()
}

fn remove_traits(text: &str, r: usize, max_cells: usize) -> Traits {
    let pattern: Pattern = text.parse().unwrap();
    let (cells, holes, count) = (text.len(), pattern.holes(), pattern.count(r as u64));
    let extremes = [
        ("2 cells", cells == 2),
        ("the most cells", cells == max_cells),
        ("no hole", holes == 0),
        ("only holes", holes == cells - 2),
        ("one o", text.matches('o').count() == 1),
        ("one x", text.matches('x').count() == 1),
        ("R = 1", r == 1),
        ("R under the length by 1", r == cells - 1),
        ("R at the length", r == cells),
        ("R above the length", r > cells),
        ("R at its most", r == max_cells),
    ];
    let all = Count::ONE << holes;
    pairs(&extremes, if count == Count::ZERO { "none" } else { ["some", "all"][usize::from(count == all)] })
}

/// Its outcome, with a tie that has no first move told apart, and its runs that take a banner.
fn played(strip: &str, n: usize, x: usize, solver: &mut Solver) -> (String, usize) {
    let (placement, lifetime) = (Placement::new(n as u64).unwrap(), Lifetime::turns(x as u64).unwrap());
    let outcome = solver.solve(&strip.parse().unwrap(), placement, lifetime, &Budget::new()).unwrap();
    let runs = strip.split('1').filter(|run| run.len() >= n).count();
    (if runs == 0 { "no move".into() } else { outcome.to_string() }, runs)
}

fn banner_traits(
    strip: &str,
    n: usize,
    x: usize,
    (max_cells, max_x): (usize, usize),
    solver: &mut Solver,
) -> Traits {
    let (outcome, runs) = played(strip, n, x, solver);
    let extremes = [
        ("T = 1", strip.len() == 1),
        ("T at its most", strip.len() == max_cells),
        ("N = 1", n == 1),
        ("N = T", n == strip.len()),
        ("X = 1", x == 1),
        ("X at its most", x == max_x),
        ("nothing blocked", !strip.contains('1')),
        ("all blocked", !strip.contains('0')),
        ("one run or none", runs <= 1),
        ("a run for each turn", runs >= max_x),
    ];
    pairs(&extremes, &outcome)
}

fn remove_set(max_cells: usize, seed: u64, count: usize) -> Vec<(String, usize)> {
    let cases = remove::aim::Bounds::new(max_cells).unwrap().cases(seed, count, &Budget::new()).unwrap();
    cases.map(Result::unwrap).map(|case| (case.pattern.to_string(), case.r as usize)).collect()
}

fn banner_set(bounds: banner::aim::Bounds, seed: u64, count: usize) -> Vec<(String, usize, usize)> {
    let values = |case: banner::aim::Case| {
        (case.cells().into(), case.placement().width() as usize, case.lifetime().get().unwrap() as usize)
    };
    bounds.cases(seed, count, &Budget::new()).unwrap().map(Result::unwrap).map(values).collect()
}

#[track_caller]
fn assert_covers(set: &Traits, possible: &Traits, seed: u64) {
    assert_eq!(possible.difference(set).collect::<Vec<_>>(), [""; 0], "seed {seed}");
}

#[test]
fn a_hundred_patterns_have_every_pair_of_extremes_with_every_outcome() {
    let patterns = (0..=6).flat_map(|inner| strings("ox?", inner)).map(|inner| format!("o{inner}x"));
    let possible: Traits =
        patterns.flat_map(|text| (1..=8).flat_map(move |r| remove_traits(&text, r, 8))).collect();
    assert!(possible.len() > 150);
    for seed in 0..SEEDS {
        let set =
            remove_set(40, seed, 100).iter().flat_map(|(text, r)| remove_traits(text, *r, 40)).collect();
        assert_covers(&set, &possible, seed);
    }
}

#[test]
fn a_hundred_strips_have_every_pair_of_extremes_with_every_outcome() {
    let (mut possible, solver) = (Traits::new(), &mut Solver::new());
    for strip in (1..=10).flat_map(|cells| strings("01", cells)) {
        for (n, x) in (1..=strip.len()).flat_map(|n| (1..=4).map(move |x| (n, x))) {
            possible.extend(banner_traits(&strip, n, x, (10, 4), solver));
        }
    }
    assert!(possible.len() > 150);
    for seed in 0..SEEDS {
        let cases = banner_set(banner::aim::Bounds::CONTEST, seed, 100);
        let set = cases.iter().flat_map(|(strip, n, x)| banner_traits(strip, *n, *x, (200, 20), solver));
        assert_covers(&set.collect(), &possible, seed);
    }
}

/// Solutions that count banners instead of playing the game fail only on such cases.
#[test]
fn a_hundred_strips_have_games_that_the_winner_shortens() {
    let mut solver = Solver::new();
    for seed in 0..SEEDS {
        let mut is_telling = |(strip, n, x): &(String, usize, usize)| {
            let placement = Placement::new(*n as u64).unwrap();
            let room: usize = strip.split('1').map(|run| run.len() / n).sum();
            let mut threshold =
                || solver.threshold(&strip.parse().unwrap(), placement, &Budget::new()).unwrap();
            (x + 1..2 * x).contains(&room)
                && threshold().is_some_and(|threshold| {
                    let moves = threshold.moves as usize;
                    (moves..room - (room - moves) % 2).contains(x)
                })
        };
        assert!(banner_set(banner::aim::Bounds::CONTEST, seed, 100).iter().any(&mut is_telling), "{seed}");
    }
}

#[test]
fn five_hundred_cases_reach_the_middle_of_the_bounds_too() {
    let solver = &mut Solver::new();
    for seed in 0..SEEDS / 4 {
        let counts: Vec<(usize, usize, Count)> = remove_set(40, seed, 500)
            .into_iter()
            .map(|(text, r)| (text.len(), r, text.parse::<Pattern>().unwrap().count(r as u64)))
            .collect();
        for low in (1..40).step_by(4) {
            let has = |test: &dyn Fn(&(usize, usize, Count)) -> bool| counts.iter().any(test);
            let band = low..low + 4;
            assert!(has(&|(cells, _, count)| band.contains(cells) && *count > Count::ZERO), "{seed} {low}");
            assert!(has(&|(_, r, count)| band.contains(r) && *count > Count::ZERO), "{seed} {low}");
            assert!(has(&|(_, r, count)| band.contains(r) && *count == Count::ZERO), "{seed} {low}");
        }
        assert!(counts.iter().any(|(_, r, count)| *r >= 22 && *count > Count::from(1_000_000u32)), "{seed}");

        let mut seen = BTreeSet::new();
        for (strip, n, x) in banner_set(banner::aim::Bounds::CONTEST, seed, 500) {
            let (outcome, runs) = played(&strip, n, x, solver);
            let blocked_n = if strip.contains('1') { n / 26 } else { 0 };
            let bands =
                [("T", (strip.len() - 1) / 40), ("N", blocked_n), ("X", (x - 1) / 4), ("runs", runs / 17)];
            seen.extend(bands.map(|(name, band)| format!("{name} {band}: {outcome}")));
        }
        let names = [("T", 5), ("N", 3), ("X", 5), ("runs", 2)];
        let bands = names.into_iter().flat_map(|(name, bands)| (0..bands).map(move |band| (name, band)));
        let wanted = bands
            .flat_map(|(name, band)| ["Tina", "Samuel", "Tie"].map(|end| format!("{name} {band}: {end}")));
        assert_covers(&seen, &wanted.collect(), seed);
    }
}

#[test]
fn cases_differ_and_keep_to_their_bounds() {
    for (cells, all) in [(2, 2), (3, 12), (4, 52), (5, 200), (40, 300), (301, 300)] {
        let cases = remove_set(cells, 1, 300);
        assert_eq!((cases.len(), BTreeSet::from_iter(&cases).len()), (all, all));
        assert_eq!(cases.iter().map(|(text, _)| text.len()).max(), Some(cells));
        assert!(cases.iter().all(|(_, r)| (1..=cells).contains(r)));
    }
    for (cells, max_x, all) in
        [(1, 1, 2), (2, 1, 10), (3, 2, 68), (200, 20, 120), (9, u32::MAX, 120), (3_000, 300, 120)]
    {
        for fit in [Fit::Any, Fit::Exact] {
            let cases = banner_set(banner::aim::Bounds::new(cells, max_x).unwrap().with_fit(fit), 1, 120);
            assert_eq!((cases.len(), BTreeSet::from_iter(&cases).len()), (all, all));
            assert!(cases.iter().all(|(s, n, x)| *n <= s.len() && s.len() <= cells && *x <= max_x as usize));
        }
    }
    assert_eq!(
        remove::aim::Bounds::new(1).unwrap_err().to_string(),
        "the most cells must be from 2 to 1000000"
    );
}

#[test]
fn large_patterns_are_dense_as_well_as_sparse() {
    let large = remove_set(20_000, 1, 60).into_iter().filter(|(text, _)| text.len() > 19_000);
    let holes: BTreeSet<u32> = large.map(|(text, _)| (text.matches('?').count() + 1).ilog(10)).collect();
    assert!(holes.is_superset(&[0, 3, 4].into()), "{holes:?}");
}

#[test]
fn a_budget_never_changes_the_cases() {
    let set =
        |budget: &Budget| banner::aim::Bounds::CONTEST.cases(3, 200, budget)?.collect::<Result<Vec<_>, _>>();
    assert_eq!(set(&Budget::new().threads(3).memory(16 << 20)), Ok(set(&Budget::new()).unwrap()));
    assert_eq!(set(&Budget::new().timeout(std::time::Duration::ZERO)), Err(Limit::Time));
}
