//! Classes, floors and ceilings.

use fastrand::Rng;

use super::heaps::HeapSolver;
use super::plain::PlainSolver;
use super::{SIZES, random_runs, with_classes};
use crate::banner::search::long_runs::LongRuns;
use crate::banner::search::multiset::Multiset;
use crate::banner::search::raised_floors::RaisedFloors;
use crate::banner::search::reduced::ReducedPosition;
use crate::banner::search::taxes::{BARRED, MAX_LEVEL, MAX_TAX};
use crate::banner::search::{Config, Engine, MAX_SEARCH_MOVES, ceiling, fitting, floor};
use crate::banner::span::{Query, Span};
use crate::banner::{Placement, Solver, Strip};
use crate::literal::Remoteness;
use crate::{Budget, Limit};

/// Any taxes that the proofs allow.
fn draw_taxes(rng: &mut Rng, ceilings: &mut ceiling::Taxes, floors: &mut floor::Taxes) {
    // Small taxes give tight bounds, and large ones try the arithmetic.
    let most = rng.i16(1..=MAX_TAX);
    for (delta, stages) in ceilings.by_delta.iter_mut().enumerate().skip(1) {
        let least = if delta == 1 { 0 } else { -most };
        for tax in stages[1..].as_flattened_mut() {
            *tax = if rng.u8(..3) == 0 { BARRED } else { rng.i16(least..=most) };
        }
    }
    for tax in floors.by_delta[2..].as_flattened_mut().as_flattened_mut() {
        *tax = rng.i16(-most..=most);
    }
}

/// A position and its threshold.
struct Solved {
    runs: Vec<u16>,
    moves: u128,
}

fn lengths_of(runs: &[u16]) -> Multiset<usize> {
    let mut lengths = Multiset::default();
    for &run in runs {
        lengths.add(usize::from(run), 1);
    }
    lengths
}

/// A query that knows little more than the parity of its threshold, which is `moves`.
fn open_query(moves: u128) -> Query {
    Query { span: Span { low: moves % 2, high: moves + 1_000 }, horizon: None }
}

/// How often each kind of bound has been exact, which shows that a bound that was off would be caught.
#[derive(Debug, Default)]
struct Exact {
    floors: usize,
    ceilings: usize,
    long_floors: usize,
    long_ceilings: usize,
    raised_floors: usize,
}

/// Checks every kind of bound on the `positions`, under the built-in taxes and then under random ones.
fn check_bounds(width: usize, cells: u16, positions: &[Solved], rng: &mut Rng) -> Exact {
    let mut exact = Exact::default();
    for round in 0..12 {
        let config = Config { taxed_deltas: [32, 4][round % 2], ..Config::default() };
        let mut engine = Engine::new(width, config);
        let mut long_runs = LongRuns::new(width, config);
        if round >= 2 {
            draw_taxes(rng, &mut engine.classes.ceiling_taxes, &mut engine.classes.floor_taxes);
            draw_taxes(rng, &mut long_runs.ceiling_taxes, &mut long_runs.floor_taxes);
        }
        let engine = with_classes(engine, cells);
        // In some rounds the longer runs are not searched.
        let config = Config { paired_cells: [cells, cells, cells / 2][round % 3], ..config };
        let mut raised = RaisedFloors::new(width, config, &long_runs.floor_taxes, round % floor::LANES);
        raised.extend(&engine.nims, usize::MAX, &Budget::new()).unwrap();
        for &Solved { ref runs, moves } in positions {
            let context = (runs, width, round);
            let lengths = lengths_of(runs);

            let position = ReducedPosition::new(&lengths, &engine.classifier, width);
            let waste = position.slowest - moves;
            let range = position.waste_range(&engine.classes);
            assert!((range.low..=range.high).contains(&waste), "{context:?}");
            exact.floors += usize::from(waste == range.low);
            exact.ceilings += usize::from(waste == range.high);

            // The search's own bounds also count heat.
            let sum = position.to_sum(&engine.classes);
            let range = sum.least_waste(&engine.classes)..=sum.most_waste(&engine.classes);
            assert!(range.contains(&(waste as i32)), "{context:?}");

            let mut query = open_query(moves);
            long_runs.narrow(&lengths, &engine.nims, &mut query, usize::MAX, &Budget::new()).unwrap();
            assert!((query.span.low..=query.span.high).contains(&moves), "{context:?}");
            exact.long_floors += usize::from(moves == query.span.high);
            exact.long_ceilings += usize::from(moves == query.span.low);

            let waste = lengths.room(|length| (length / width) as u64) - moves;
            let least_waste = raised.least_waste(&lengths, &engine.nims);
            assert!(least_waste <= waste, "{context:?}");
            exact.raised_floors += usize::from(least_waste == waste);
        }
    }
    exact
}

impl Exact {
    fn assert_each_above(&self, least: usize) {
        let counts = [self.floors, self.ceilings, self.long_floors, self.long_ceilings, self.raised_floors];
        assert!(counts.iter().all(|&count| count > least), "{self:?}");
    }
}

#[test]
fn bounds_hold_under_any_taxes_by_the_textbook_recursion() {
    let mut rng = Rng::with_seed(3);
    for (width, cells) in SIZES {
        let mut literal = Remoteness::new(width);
        let mut plain = PlainSolver::new(width, cells);
        let mut positions = Vec::new();
        for _ in 0..600 {
            let runs = random_runs(&mut rng, cells);
            let moves = literal.of(&runs);
            assert_eq!(plain.threshold(&runs), moves, "{runs:?} {width}");
            positions.push(Solved { runs, moves: moves as u128 });
        }
        check_bounds(width, cells, &positions, &mut rng).assert_each_above(600);
    }
}

/// Single runs of up to `cells` cells, the longest among them, and as many sums.
fn long_positions(rng: &mut Rng, cells: u16, count: usize) -> Vec<Vec<u16>> {
    let mut positions = vec![vec![cells]];
    for _ in 0..count {
        positions.push(vec![rng.u16(cells / 2..cells)]);
        positions.push(random_runs(rng, cells));
    }
    positions
}

#[test]
fn bounds_on_longer_runs_hold_under_any_taxes_by_the_plain_solver() {
    let mut rng = Rng::with_seed(5);
    for (width, cells) in [(2, 80), (3, 112), (4, 140), (6, 200), (9, 300), (16, 520), (30, 950)] {
        let mut plain = PlainSolver::new(width, cells);
        let mut positions = Vec::new();
        for runs in long_positions(&mut rng, cells, 20) {
            positions.push(Solved { moves: plain.threshold(&runs) as u128, runs });
        }
        check_bounds(width, cells, &positions, &mut rng).assert_each_above(20);
    }
}

/// The search relies on bounds too, but under other taxes.
#[test]
fn bounds_on_yet_longer_runs_hold_under_any_taxes_by_the_search() {
    let mut rng = Rng::with_seed(6);
    for (width, cells) in [(2, 300), (3, 320), (5, 400), (8, 560)] {
        let mut solver = Solver::new();
        let placement = Placement::new(width as u64).unwrap();
        let mut positions = Vec::new();
        for runs in long_positions(&mut rng, cells, 20) {
            let strip = Strip::from_runs(runs.iter().map(|&run| run.into()).collect()).unwrap();
            let threshold = solver.threshold(&strip, placement, &Budget::new()).unwrap().unwrap();
            positions.push(Solved { runs, moves: threshold.moves });
        }
        check_bounds(width, cells, &positions, &mut rng);
    }
}

#[test]
fn raised_levels_pass_the_plain_ones_but_not_the_taxed_waste_beside_a_heap() {
    let mut rng = Rng::with_seed(7);
    let mut raised_to_the_truth = 0;
    for (width, cells) in SIZES.repeat(3) {
        let nims = with_classes(Engine::new(width, Config::default()), cells).nims;
        let mut plain = LongRuns::new(width, Config::default());
        draw_taxes(&mut rng, &mut plain.ceiling_taxes, &mut plain.floor_taxes);
        plain.extend_floors(&nims, usize::MAX, &Budget::new()).unwrap();
        let mut raised = RaisedFloors::new(width, Config::default(), &plain.floor_taxes, 0);
        raised.extend(&nims, usize::MAX, &Budget::new()).unwrap();

        let mut literal = HeapSolver::new(width, cells.into(), &plain.floor_taxes, 0);
        for (length, run) in raised.floors.iter().enumerate() {
            let [level] = run.level;
            let truth = literal.taxed_waste(length);
            assert!(level <= truth, "{length} {width}");
            raised_to_the_truth += usize::from(level == truth && level > plain.floors[length].level[0]);
        }
    }
    assert!(raised_to_the_truth > 100, "{raised_to_the_truth}");
}

#[test]
fn raised_floors_narrow_a_span_unless_memory_is_short() {
    let mut engine = Engine::new(4, Config::default());
    engine.extend_nims(1_500, usize::MAX, &Budget::new()).unwrap();
    let lengths = lengths_of(&[1_500]);
    let mut runs = LongRuns::new(4, Config { paired_cells: 1_000, ..Config::default() });
    let mut query = open_query(1);
    runs.narrow(&lengths, &engine.nims, &mut query, usize::MAX, &Budget::new()).unwrap();
    let plain_high = query.span.high;

    let memory = runs.bytes() + 100_000;
    runs.narrow_further(&lengths, &engine.nims, &mut query, memory, &Budget::new()).unwrap();
    assert_eq!(query.span.high, plain_high);
    assert!(runs.raised_floors.is_none());

    runs.narrow_further(&lengths, &engine.nims, &mut query, usize::MAX, &Budget::new()).unwrap();
    assert!(query.span.high + 4 <= plain_high, "{:?} {plain_high}", query.span);
}

/// The low end of `query` under no taxes, and then under taxes that are fitted from there.
fn untaxed_and_fitted(width: usize, runs: &[u16], mut query: Query) -> [u128; 2] {
    let longest = runs.iter().copied().max().unwrap();
    let nims = with_classes(Engine::new(width, Config::default()), longest).nims;
    let lengths = lengths_of(runs);
    let mut trial = LongRuns::new(width, Config::default());
    trial.ceiling_taxes = ceiling::Taxes::parse("", 32).unwrap();
    trial.narrow_by_ceilings(&lengths, &nims, &mut query, usize::MAX, &Budget::new()).unwrap();
    let untaxed = query.span.low;
    fitting::narrow(trial, &lengths, &nims, &mut query, usize::MAX, &Budget::new()).unwrap();
    [untaxed, query.span.low]
}

#[test]
fn fitted_ceilings_hold_and_are_often_exact() {
    let mut rng = Rng::with_seed(8);
    let mut fitted_to_the_truth = 0;
    for (width, cells) in SIZES {
        let mut literal = Remoteness::new(width);
        for _ in 0..20 {
            let copies = rng.u16(2..=5);
            let mut runs = vec![rng.u16(2 * width as u16..=cells / copies); copies.into()];
            runs.push(cells - runs[0] * copies);
            let moves = literal.of(&runs) as u128;
            let [untaxed, fitted] = untaxed_and_fitted(width, &runs, open_query(moves));
            assert!(fitted <= moves, "{runs:?} {width}");
            fitted_to_the_truth += usize::from(untaxed < moves && fitted == moves);
        }
    }
    assert!(fitted_to_the_truth > 20, "{fitted_to_the_truth}");
}

/// A pair's threshold bounds that of many pairs from above, so a ceiling that meets it is exact.
#[test]
fn fitting_settles_many_equal_runs_without_the_built_in_taxes() {
    for (width, length) in [(2, 36), (3, 55), (5, 69), (7, 134)] {
        let moves = 62 * PlainSolver::new(width, length).threshold(&[length; 2]) as u128;
        let [untaxed, fitted] = untaxed_and_fitted(width, &[length; 124], open_query(moves));
        assert!(untaxed < moves, "{length} {width}");
        assert_eq!(fitted, moves, "{length} {width}");
    }
}

#[test]
fn a_search_that_pauses_for_closer_bounds_stays_exact() {
    let mut rng = Rng::with_seed(9);
    // With so few taxes the bounds are loose, and the search has no first try.
    let config = Config { taxed_deltas: 1, long_moves: 0, first_try: 0, ..Config::default() };
    for (width, cells) in SIZES {
        let mut literal = Remoteness::new(width);
        let mut solver = Solver::with_config(config);
        let placement = Placement::new(width as u64).unwrap();
        for runs in long_positions(&mut rng, cells, 30) {
            let strip = Strip::from_runs(runs.iter().map(|&run| run.into()).collect()).unwrap();
            let threshold = solver.threshold(&strip, placement, &Budget::new()).unwrap();
            assert_eq!(
                threshold.map_or(0, |threshold| threshold.moves),
                literal.of(&runs) as u128,
                "{runs:?}"
            );
        }
        let long_runs = solver.engine(width as u64).long_runs.as_ref().unwrap();
        assert!(long_runs.raised_floors.is_some(), "{width}");
    }
}

#[test]
fn the_floors_of_the_worked_example_are_as_the_method_page_says() {
    let engine = with_classes(Engine::new(2, Config::default()), 8);
    let mut runs = LongRuns::new(2, Config::default());
    // Lane 0 has no taxes, and lane 1 has τ(2) = 1.
    runs.floor_taxes = floor::Taxes::parse("0\n040", 16).unwrap();
    runs.extend_floors(&engine.nims, usize::MAX, &Budget::new()).unwrap();
    for (length, run) in runs.floors.iter().enumerate() {
        let level = if length == 8 { floor::UNIT } else { 0 };
        assert_eq!(run.level[..2], [level, level], "{length}");
        for delta in 1..4 {
            let bonus = if delta == 2 && [4, 6].contains(&length) { floor::UNIT } else { 0 };
            assert_eq!(run.bonus(delta)[..2], [bonus, 0], "{length} {delta}");
        }
    }
}

#[test]
fn a_poor_schedule_does_not_end_the_floors_of_long_runs() {
    let mut engine = Engine::new(2, Config::default());
    engine.extend_nims(6_000, usize::MAX, &Budget::new()).unwrap();
    let mut runs = LongRuns::new(2, Config::default());
    runs.floor_taxes = floor::Taxes::parse("0h\n08\n0h8h8h8h8", 16).unwrap();
    assert_eq!(runs.extend_floors(&engine.nims, usize::MAX, &Budget::new()), Ok(()));
}

#[test]
fn the_most_extreme_taxes_keep_the_largest_classes_within_their_levels() {
    let mut engine = Engine::new(2, Config::default());
    engine.classes.ceiling_taxes = ceiling::Taxes::parse("0h\n8\n-h\n0h8h8h8h8", 16).unwrap();
    engine.classes.floor_taxes = floor::Taxes::parse("0h\n08\n0h8h8h8h8", 16).unwrap();
    let longest = 2 * MAX_SEARCH_MOVES as usize + 1;
    engine.extend_nims(longest, usize::MAX, &Budget::new()).unwrap();
    assert_eq!(engine.extend_classes(longest, usize::MAX, &Budget::new()), Ok(()));
}

#[test]
fn levels_that_could_wrap_are_refused() {
    // No file can give these taxes. With the first, a sum of many short runs would be past `MAX_LEVEL`.
    let mut engine = Engine::new(2, Config::default());
    engine.classes.ceiling_taxes.by_delta[2][1][0] = -10 * MAX_TAX;
    engine.extend_nims(4, usize::MAX, &Budget::new()).unwrap();
    assert_eq!(engine.extend_classes(4, usize::MAX, &Budget::new()), Err(Limit::Length));

    let mut runs = LongRuns::new(2, Config::default());
    runs.ceiling_taxes.by_delta[2][ceiling::STAGES - 1][0] = -MAX_LEVEL;
    assert_eq!(runs.extend_ceilings(&engine.nims, usize::MAX, &Budget::new()), Err(Limit::Length));
}

#[test]
fn a_run_plays_like_its_class_beside_any_others() {
    let mut rng = Rng::with_seed(4);
    for (width, cells) in SIZES {
        let by_length = with_classes(Engine::new(width, Config::default()), cells).classifier.by_length;
        let mut literal = Remoteness::new(width);
        let room = |runs: &[u16]| runs.iter().map(|&run| usize::from(run) / width).sum::<usize>();
        let mut waste = |runs: &[u16]| room(runs) - literal.of(runs);
        let mut simpler = 0;
        for (length, reduced) in (0..=cells).zip(&by_length) {
            let shortest = by_length.iter().position(|other| other.class == reduced.class).unwrap() as u16;
            simpler += usize::from(room(&[shortest]) < room(&[length]));
            let stand_in = [shortest, if reduced.spare { width as u16 } else { 0 }];
            for _ in 0..20 {
                let others = random_runs(&mut rng, cells - length);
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
