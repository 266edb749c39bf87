//! Bounds for runs of any length at N = 2, where one floor and one ceiling repeat along a slope.
//!
//! The method page's "Any length at N = 2" has the proof, and the tests below are its finite part.

use crate::banner::span::WasteRange;

/// For a run of L cells, a waste of (L + `offset`) / `cells_per_waste`.
struct Line {
    offset: i128,
    cells_per_waste: i128,
}

/// No run's ceiling is above this line.
const CEILING: Line = Line { offset: 38, cells_per_waste: 34 };
/// No run's floor is below this line.
const FLOOR: Line = Line { offset: -174, cells_per_waste: 68 };

/// The least and the most waste of these runs, whoever is to move.
pub(in crate::banner) fn waste_at_width_2(runs: impl Iterator<Item = u64>) -> WasteRange<u128> {
    let mut cells = 0;
    let mut count = 0;
    for run in runs.filter(|&run| run >= 2) {
        cells += i128::from(run);
        count += 1;
    }
    let floor_cells = (cells + count * FLOOR.offset).max(0) as u128;
    // If the winner is to move, that move may waste 1 and make one more run.
    let high = 1 + (cells + (count + 1) * CEILING.offset) / CEILING.cells_per_waste;
    WasteRange { low: floor_cells.div_ceil(FLOOR.cells_per_waste as u128), high: high as u128 }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::super::long_runs::LongRuns;
    use super::super::{Config, ceiling, floor};
    use super::{CEILING, FLOOR};
    use crate::Budget;
    use crate::banner::nim;

    const CEILING_SCHEDULE: &str = "--0020-02-2-104";
    const FLOOR_SCHEDULE: &str = "040";
    /// No nim-value at N = 2 is above 9, so every δ is under this.
    const DELTAS: u16 = 16;

    /// What repeats over this window repeats for ever, by Guy and Smith's argument.
    fn window(from: usize, period: usize) -> Range<usize> {
        from..2 * from + period + 2
    }

    /// The bounds of the runs of up to `longest` cells, with the two schedules in lane 0.
    fn bounds(longest: usize) -> LongRuns {
        let mut nims = Vec::new();
        nim::extend(&mut nims, 2, longest, usize::MAX, &Budget::new()).unwrap();
        let mut runs = LongRuns::new(2, Config::default());
        runs.ceiling_taxes = ceiling::Taxes::parse(CEILING_SCHEDULE, DELTAS).unwrap();
        runs.floor_taxes = floor::Taxes::parse(FLOOR_SCHEDULE, DELTAS).unwrap();
        runs.extend_ceilings(&nims, usize::MAX, &Budget::new()).unwrap();
        runs.extend_floors(&nims, usize::MAX, &Budget::new()).unwrap();
        runs
    }

    #[test]
    fn the_ceiling_repeats_under_its_line() {
        const PERIOD: usize = 34;
        let ceilings = bounds(300).ceilings;
        for length in window(100, PERIOD) {
            let run = &ceilings[length];
            let later = &ceilings[length + PERIOD];
            assert_eq!(later.level()[0], run.level()[0] + ceiling::UNIT);
            assert_eq!(later.heat()[0], run.heat()[0]);
            for run in [run, later] {
                let earlier_stage = run.levels[ceiling::STAGES - 2][0];
                assert!(run.level()[0] < earlier_stage, "φ′ plays a part near {length} cells");
            }
        }
        for (length, run) in (0..).zip(&ceilings) {
            let level = i128::from(run.level()[0]);
            assert!(level * CEILING.cells_per_waste <= (length + CEILING.offset) * i128::from(ceiling::UNIT));
        }
    }

    #[test]
    fn the_floor_repeats_over_its_line() {
        const PERIOD: usize = 6 * FLOOR.cells_per_waste as usize;
        let LongRuns { floors, floor_taxes, .. } = bounds(6_100);
        // So the floor also holds with the winner to move.
        assert!((0..DELTAS).all(|delta| floor_taxes.on(delta)[0][0] >= 0));
        for length in window(2_600, PERIOD) {
            let run = &floors[length];
            let later = &floors[length + PERIOD];
            assert_eq!(later.level[0], run.level[0] + 6 * floor::UNIT);
            assert!((0..DELTAS).all(|delta| later.bonus(delta)[0] == run.bonus(delta)[0]), "{length}");
        }
        for (length, run) in (0..).zip(&floors) {
            let level = i128::from(run.level[0]);
            assert!(level * FLOOR.cells_per_waste >= (length + FLOOR.offset) * i128::from(floor::UNIT));
        }
    }
}
