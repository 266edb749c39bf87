//! Bounds for runs of any length at N = 2, where one floor and one ceiling repeat along a slope.

/// A run of L cells has a ceiling of at most (L + 38) / 34, and a floor of at least (L − 174) / 68.
const CEILING: (i128, i128) = (38, 34);
const FLOOR: (i128, i128) = (-174, 68);

/// The least and the most waste of these runs, whoever is to move.
pub(in crate::banner) fn waste_at_width_2(runs: impl Iterator<Item = u64>) -> (u128, u128) {
    let runs = runs.filter(|&run| run >= 2);
    let (cells, count) = runs.fold((0, 0), |(cells, count), run| (cells + i128::from(run), count + 1));
    let least = ((cells + count * FLOOR.0).max(0) as u128).div_ceil(FLOOR.1 as u128);
    // The winner's first move may waste 1 and make one more run.
    (least, ((cells + (count + 1) * CEILING.0) / CEILING.1 + 1) as u128)
}

#[cfg(test)]
mod tests {
    use super::super::long::Long;
    use super::super::{Switches, ceiling, floor};
    use super::{CEILING, FLOOR};
    use crate::Budget;
    use crate::banner::nim;

    /// What repeats over this window repeats for ever, by Guy and Smith's argument.
    fn window(from: usize, period: usize) -> std::ops::Range<usize> {
        from..2 * from + period + 2
    }

    fn tables(longest: usize) -> (Long, Vec<u16>) {
        let mut nims = Vec::new();
        nim::extend(&mut nims, 2, longest, usize::MAX, &Budget::new()).unwrap();
        (Long::new(2, Switches::default()), nims)
    }

    #[test]
    fn the_ceiling_repeats_under_its_line() {
        let (mut long, nims) = tables(300);
        long.ceiling_taxes = ceiling::Taxes::parse("--0020-02-2-104", 16);
        long.extend_ceilings(&nims, usize::MAX, &Budget::new()).unwrap();
        for length in window(100, 34) {
            let (run, later) = (&long.ceilings[length], &long.ceilings[length + 34]);
            assert_eq!((later.level()[0], later.heat()[0]), (run.level()[0] + ceiling::UNIT, run.heat()[0]));
            // So the earlier stage, which has another slope, plays no part.
            assert!([run, later].iter().all(|run| run.level()[0] < run.levels[ceiling::STAGES - 2][0]));
        }
        for (length, run) in (0..).zip(&long.ceilings) {
            assert!(
                i128::from(run.level()[0]) * CEILING.1 <= (length + CEILING.0) * i128::from(ceiling::UNIT)
            );
        }
    }

    #[test]
    fn the_floor_repeats_over_its_line() {
        const PERIOD: usize = 6 * FLOOR.1 as usize;
        let (mut long, nims) = tables(6_100);
        long.floor_taxes = floor::Taxes::parse("040", 16);
        long.extend_floors(&nims, usize::MAX, &Budget::new()).unwrap();
        for length in window(2_600, PERIOD) {
            let (run, later) = (&long.floors[length], &long.floors[length + PERIOD]);
            assert_eq!(later.level[0], run.level[0] + 6 * floor::UNIT);
            assert!((0..16).all(|delta| later.bonus(delta)[0] == run.bonus(delta)[0]), "{length}");
        }
        for (length, run) in (0..).zip(&long.floors) {
            assert!(i128::from(run.level[0]) * FLOOR.1 >= (length + FLOOR.0) * i128::from(floor::UNIT));
        }
    }
}
