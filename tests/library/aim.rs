//! Sets of test cases cover their bounds, and catch wrong solutions.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::time::Duration;

use stripwise::banner::{self, Fit, Outcome, Placement, Solver, Strip};
use stripwise::remove::{self, Count, Pattern};
use stripwise::{Budget, Limit};

use crate::literal::strings;
use crate::mistakes::banner::Banner;
use crate::mistakes::remove::Remove;
use crate::mistakes::{Game, Tests, Trial};

const SEEDS: u64 = 40;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct RemoveCase {
    pattern: String,
    r: usize,
}

impl RemoveCase {
    fn of(case: remove::aim::Case) -> Self {
        Self { pattern: case.pattern.to_string(), r: case.r as usize }
    }

    fn count(&self) -> Count {
        self.pattern.parse::<Pattern>().unwrap().count(self.r as u64)
    }

    fn extremes(&self, max_cells: usize) -> Vec<String> {
        let cells = self.pattern.len();
        let holes = self.pattern.matches('?').count();
        let outcome = match self.count() {
            count if count == Count::ZERO => "none",
            count if count == Count::ONE << holes => "all",
            _ => "some",
        };
        let extremes = [
            ("2 cells", cells == 2),
            ("the most cells", cells == max_cells),
            ("no hole", holes == 0),
            ("only holes", holes > 0 && holes == cells - 2),
            ("R = 1", self.r == 1),
            ("R under the length by 1", self.r == cells - 1),
            ("R at the length", self.r == cells),
            ("R above the length", self.r > cells),
            ("R at its most", self.r == max_cells),
        ];
        with_outcome(&extremes, outcome)
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct BannerCase {
    strip: String,
    n: usize,
    x: usize,
}

impl BannerCase {
    fn of(case: banner::aim::Case) -> Self {
        let x = case.lifetime().get().unwrap();
        Self { strip: case.cells().into(), n: case.placement().width() as usize, x: x as usize }
    }

    fn playable_runs(&self) -> usize {
        self.strip.split('1').filter(|run| run.len() >= self.n).count()
    }

    /// A tie without a first move is told apart.
    fn outcome(&self, solver: &mut Solver) -> String {
        if self.playable_runs() == 0 {
            return "no move".into();
        }
        let placement = Placement::new(self.n as u64).unwrap();
        let lifetime = self.x.to_string().parse().unwrap();
        solver.solve(&self.strip.parse().unwrap(), placement, lifetime, &Budget::new()).unwrap().to_string()
    }

    fn extremes(&self, max_cells: usize, max_x: usize, solver: &mut Solver) -> Vec<String> {
        let cells = self.strip.len();
        let extremes = [
            ("T = 1", cells == 1),
            ("T at its most", cells == max_cells),
            ("N = 1", self.n == 1),
            ("N = T", self.n > 1 && self.n == cells),
            ("X = 1", self.x == 1),
            ("X at its most", self.x == max_x),
            ("nothing blocked", !self.strip.contains('1')),
            ("all blocked", !self.strip.contains('0')),
            ("one run or none", self.playable_runs() <= 1),
            ("a run for each turn", self.playable_runs() >= max_x),
        ];
        with_outcome(&extremes, &self.outcome(solver))
    }
}

/// The extremes that hold, such as `T = 1: Tina`.
fn with_outcome(extremes: &[(&str, bool)], outcome: &str) -> Vec<String> {
    extremes.iter().filter(|(_, holds)| *holds).map(|(name, _)| format!("{name}: {outcome}")).collect()
}

fn remove_set(max_cells: usize, seed: u64, count: usize) -> Vec<RemoveCase> {
    let cases = remove::aim::Bounds::new(max_cells).unwrap().cases(seed, count, &Budget::new()).unwrap();
    cases.map(|case| RemoveCase::of(case.unwrap())).collect()
}

fn banner_set(bounds: banner::aim::Bounds, seed: u64, count: usize) -> Vec<BannerCase> {
    bounds.cases(seed, count, &Budget::new()).unwrap().map(|case| BannerCase::of(case.unwrap())).collect()
}

fn every_pattern(max_cells: usize) -> impl Iterator<Item = String> {
    (0..=max_cells - 2).flat_map(|inner| strings("ox?", inner)).map(|inner| format!("o{inner}x"))
}

fn threshold(strip: &str, n: usize, fit: Fit, solver: &mut Solver) -> Option<usize> {
    let strip: Strip = strip.parse().unwrap();
    let placement = Placement::new(n as u64).unwrap().with_fit(fit);
    // The longest games would take a long search, and are beyond every X here.
    let is_too_long =
        solver.solve(&strip, placement, "30".parse().unwrap(), &Budget::new()) == Ok(Outcome::Tie);
    if is_too_long {
        return None;
    }
    solver.threshold(&strip, placement, &Budget::new()).unwrap().map(|threshold| threshold.moves as usize)
}

#[track_caller]
fn assert_covers(set: &BTreeSet<String>, wanted: &BTreeSet<String>, seed: u64) {
    assert_eq!(wanted.difference(set).collect::<Vec<_>>(), [""; 0], "seed {seed}");
}

#[test]
fn a_hundred_patterns_have_every_extreme_with_every_outcome() {
    let mut possible = BTreeSet::new();
    for pattern in every_pattern(8) {
        for r in 1..=8 {
            possible.extend(RemoveCase { pattern: pattern.clone(), r }.extremes(8));
        }
    }
    assert!(possible.len() > 15);
    for seed in 0..SEEDS {
        let set = remove_set(40, seed, 100).iter().flat_map(|case| case.extremes(40)).collect();
        assert_covers(&set, &possible, seed);
    }
}

#[test]
fn a_hundred_strips_have_every_extreme_with_every_outcome() {
    let solver = &mut Solver::new();
    let mut possible = BTreeSet::new();
    for strip in (1..=10).flat_map(|cells| strings("01", cells)) {
        for n in 1..=strip.len() {
            for x in 1..=4 {
                possible.extend(BannerCase { strip: strip.clone(), n, x }.extremes(10, 4, solver));
            }
        }
    }
    assert!(possible.len() > 25);
    for seed in 0..SEEDS {
        let cases = banner_set(banner::aim::Bounds::CONTEST, seed, 100);
        let set = cases.iter().flat_map(|case| case.extremes(200, 20, solver)).collect();
        assert_covers(&set, &possible, seed);
    }
}

#[test]
fn the_default_runs_patterns_reach_the_middle_of_the_bounds_too() {
    for seed in 0..SEEDS / 4 {
        let mut reached = BTreeSet::new();
        for case in remove_set(40, seed, remove::aim::Bounds::DRAWN) {
            let counts = case.count() > Count::ZERO;
            reached.insert(format!("cells {}: {counts}", (case.pattern.len() - 1) / 4));
            reached.insert(format!("R {}: {counts}", (case.r - 1) / 4));
        }
        assert_eq!(reached.len(), 40, "seed {seed}: {reached:?}");
    }
}

#[test]
fn the_default_runs_strips_reach_the_middle_of_the_bounds_too() {
    let solver = &mut Solver::new();
    let mut wanted = BTreeSet::new();
    for (value, bands) in [("T", 5), ("N", 3), ("X", 5), ("runs", 2)] {
        for band in 0..bands {
            wanted.extend(["Tina", "Samuel", "Tie"].map(|outcome| format!("{value} {band}: {outcome}")));
        }
    }
    for seed in 0..SEEDS / 4 {
        let mut reached = BTreeSet::new();
        for case in banner_set(banner::aim::Bounds::CONTEST, seed, banner::aim::Bounds::DRAWN) {
            let outcome = case.outcome(solver);
            let bands = [
                ("T", (case.strip.len() - 1) / 40),
                ("N", if case.strip.contains('1') { case.n / 26 } else { 0 }),
                ("X", (case.x - 1) / 4),
                ("runs", case.playable_runs() / 17),
            ];
            reached.extend(bands.map(|(value, band)| format!("{value} {band}: {outcome}")));
        }
        assert_covers(&reached, &wanted, seed);
    }
}

#[test]
fn a_few_cases_span_all_sizes() {
    for count in [10, 20, 100, 2_000] {
        let patterns: Vec<usize> = remove_set(40, 1, count).iter().map(|case| case.pattern.len()).collect();
        assert!(patterns[0] < 15 && patterns[count - 1] > 38, "{patterns:?}");
        let cases = banner_set(banner::aim::Bounds::CONTEST, 1, count);
        let strips: Vec<usize> = cases.iter().map(|case| case.strip.len()).collect();
        assert!(strips[0] < 50 && strips.iter().any(|&cells| cells > 190), "{strips:?}");
    }
}

#[test]
fn cases_differ_and_keep_to_their_bounds() {
    for (max_cells, all) in
        [(2, 2), (3, 12), (4, 52), (5, 200), (9, 300), (40, 300), (301, 300), (1_001, 300)]
    {
        let cases = remove_set(max_cells, 1, 300);
        assert_eq!(cases.len(), all);
        assert_eq!(BTreeSet::from_iter(&cases).len(), all);
        assert_eq!(cases.iter().map(|case| case.pattern.len()).max(), Some(max_cells));
        assert!(cases.iter().all(|case| (1..=max_cells).contains(&case.r)));
    }
    for (max_cells, max_x, all) in [
        (1, 1, 2),
        (2, 1, 10),
        (3, 2, 68),
        (50, 9, 120),
        (200, 20, 120),
        (9, u32::MAX, 120),
        (3_000, 300, 120),
    ] {
        for fit in [Fit::Any, Fit::Exact] {
            let cases = banner_set(banner::aim::Bounds::new(max_cells, max_x).unwrap().with_fit(fit), 1, 120);
            assert_eq!(cases.len(), all);
            assert_eq!(BTreeSet::from_iter(&cases).len(), all);
            for case in cases {
                assert!(case.n <= case.strip.len() && case.strip.len() <= max_cells, "{case:?}");
                assert!(case.x <= max_x as usize, "{case:?}");
            }
        }
    }
    let error = remove::aim::Bounds::new(1).unwrap_err();
    assert_eq!(error.to_string(), "the most cells must be from 2 to 1000000");
}

#[test]
fn every_count_is_met_in_all_small_bounds() {
    for max_cells in 2..=24 {
        for count in [0, 1, 2, 3, 7, 40] {
            let bounds = remove::aim::Bounds::new(max_cells).unwrap();
            let cases = bounds.cases(count as u64, count, &Budget::new()).unwrap();
            assert_eq!(cases.total(), cases.map(Result::unwrap).count());
            let bounds = banner::aim::Bounds::new(max_cells - 1, 1 + max_cells as u32 % 7).unwrap();
            let cases = bounds.cases(count as u64, count, &Budget::new()).unwrap();
            assert_eq!(cases.total(), cases.map(Result::unwrap).count());
        }
    }
}

#[test]
fn long_patterns_are_dense_and_sparse_and_seldom_count_0_or_1() {
    let cases = remove_set(3_000, 1, 100);
    let longest = cases.iter().filter(|case| case.pattern.len() > 2_900);
    let digits: BTreeSet<u32> =
        longest.map(|case| (case.pattern.matches('?').count() + 1).ilog10()).collect();
    assert!(digits.is_superset(&[1, 3].into()), "{digits:?}");
    let trivial = cases.iter().filter(|case| case.count() <= Count::ONE).count();
    assert!(trivial <= 12, "{trivial}");
}

#[test]
fn a_budget_never_changes_the_cases() {
    let bounds = banner::aim::Bounds::CONTEST;
    let set = |budget: &Budget| bounds.cases(3, 200, budget)?.collect::<Result<Vec<_>, _>>();
    assert_eq!(set(&Budget::new().threads(3).memory(16 << 20)), Ok(set(&Budget::new()).unwrap()));
    let no_time = Budget::new().timeout(Duration::ZERO);
    assert_eq!(set(&no_time), Err(Limit::Time));
    assert_eq!(bounds.small_cases(&no_time), Err(Limit::Time));
}

#[test]
fn mined_cases_are_at_the_threshold_or_just_under_it() {
    let solver = &mut Solver::new();
    let lines = include_str!("../../src/banner/cases/mined.txt").lines();
    let mut checked = 0;
    for line in lines.filter(|line| !line.starts_with('#')) {
        let numbers: Vec<usize> = line.split(' ').map(|number| number.parse().unwrap()).collect();
        let [n, x, runs @ ..] = numbers.as_slice() else { panic!("{line}") };
        let strip = runs.iter().map(|&run| "0".repeat(run)).collect::<Vec<_>>().join("1");
        let threshold = threshold(&strip, *n, Fit::Any, solver).unwrap();
        assert!(threshold == *x || threshold == x + 1, "{line}");
        assert!(strip.len() <= 200 && *x <= 20, "{line}");
        checked += 1;
    }
    assert!(checked >= 100);
}

#[test]
fn the_small_patterns_are_those_described() {
    let described = [
        (2, "every pattern of up to 2 cells, with each R up to its length"),
        (8, "every pattern of up to 8 cells, with each R up to its length"),
        (11, "every pattern of up to 8 cells and every o?…?x of up to 11, with each R up to its length"),
        (900, "every pattern of up to 8 cells and every o?…?x of up to 40, with each R up to its length"),
    ];
    for (max_cells, description) in described {
        let small = remove::aim::Bounds::new(max_cells).unwrap().small_cases(&Budget::new()).unwrap();
        assert_eq!(small.description, description);
        let mut cases: Vec<_> = small.cases.into_iter().map(RemoveCase::of).collect();
        assert!(cases.is_sorted_by_key(|case| case.pattern.len()));

        let only_holes = (9..=max_cells.min(40)).map(|cells| format!("o{}x", "?".repeat(cells - 2)));
        let mut wanted = Vec::new();
        for pattern in every_pattern(max_cells.min(8)).chain(only_holes) {
            wanted.extend((1..=pattern.len()).map(|r| RemoveCase { pattern: pattern.clone(), r }));
        }
        cases.sort();
        wanted.sort();
        assert_eq!(cases, wanted);
    }
}

/// The strips that the description of the small cases names, each with its N.
fn small_games(max_cells: usize) -> Vec<(String, usize)> {
    let mut games = Vec::new();
    for strip in (1..=max_cells.min(7)).flat_map(|cells| strings("01", cells)) {
        games.extend((1..=strip.len()).map(|n| (strip.clone(), n)));
    }
    for cells in 1..=max_cells.min(200) {
        games.extend((1..=10).map(|n| ("0".repeat(cells), n)));
    }
    for n in 1..=6 {
        for cells in 2 * n + 1..=max_cells.min(40) {
            let pair = |first: usize| format!("{}1{}", "0".repeat(first), "0".repeat(cells - 1 - first));
            games.extend((n..cells - n).map(|first| (pair(first), n)));
        }
    }
    games
}

#[test]
fn the_small_strips_are_those_described() {
    let solver = &mut Solver::new();
    for (max_cells, max_x) in [(1, 1), (5, 2), (30, 6), (200, 20), (5_000, 500)] {
        for fit in [Fit::Any, Fit::Exact] {
            let bounds = banner::aim::Bounds::new(max_cells, max_x).unwrap().with_fit(fit);
            let max_x = max_x.min(20) as usize;
            let cases: Vec<_> =
                bounds.small_cases(&Budget::new()).unwrap().cases.into_iter().map(BannerCase::of).collect();
            assert!(cases.is_sorted_by_key(|case| case.strip.len()));
            assert!(cases.iter().all(|case| case.strip.len() <= max_cells && case.x <= max_x));
            let listed = BTreeSet::from_iter(&cases);
            assert_eq!(listed.len(), cases.len());

            for (strip, n) in small_games(max_cells) {
                let Some(threshold) = threshold(&strip, n, fit, solver) else { continue };
                for x in [threshold - 1, threshold].into_iter().filter(|x| (1..=max_x).contains(x)) {
                    let case = BannerCase { strip: strip.clone(), n, x };
                    let mirrored = BannerCase { strip: strip.chars().rev().collect(), n, x };
                    assert!(listed.contains(&case) || listed.contains(&mirrored), "{case:?} {fit}");
                }
            }
        }
    }
    let description = |cells, x| {
        banner::aim::Bounds::new(cells, x).unwrap().small_cases(&Budget::new()).unwrap().description
    };
    assert_eq!(
        description(1, 3),
        "every strip of 1 cell, at each X up to 3 that is the threshold or just under it"
    );
    assert_eq!(
        description(300, 50),
        "every strip of up to 7 cells, every single run of up to 200 cells with N up to 10, and every pair of runs \
         of N or more in up to 40 cells with N up to 6, at each X up to 20 that is the threshold or just under it"
    );
}

/// A quick form of the example `catch_mistakes`, with one seed and one mistake in `stride`.
fn assert_mistakes_are_caught<G: Game>(stride: usize, random_cases: usize) {
    let set = Tests::<G>::set_of_100(1);
    let default_run = LazyCell::new(|| Tests::default_run(1));
    let random = Tests::random(random_cases);
    for solution in G::SOLUTIONS {
        // This also checks that the solution is right.
        let on_set = Trial::new(solution, &set);
        if !solution.is_held_out {
            continue;
        }
        let on_default_run = LazyCell::new(|| Trial::new(solution, &default_run));
        let on_random = Trial::new(solution, &random);
        let mut caught = 0;
        let mut missed = Vec::new();
        for mistake in solution.mistakes().iter().step_by(stride) {
            if on_set.witness(mistake).is_some() {
                caught += 1;
            } else if let Some(witness) = on_random.witness(mistake) {
                assert!(on_default_run.witness(mistake).is_some(), "{} fails only {witness}", mistake.name);
                missed.push(format!("{:?}: {}", mistake.origin, mistake.name));
            }
        }
        assert!(caught >= 30, "only {caught} mistakes of {} were caught", solution.file);
        assert!(missed.len() * 9 <= caught, "{missed:#?}");
    }
}

#[test]
fn wrong_counts_are_caught() {
    assert_mistakes_are_caught::<Remove>(1, 2_000);
}

#[test]
fn wrong_searches_are_caught() {
    assert_mistakes_are_caught::<Banner>(5, 100);
}
