//! Every short strip, single run and short pair of runs, with each X at which the outcome changes.

use rustc_hash::FxHashSet;

use super::Bounds;
use super::effort::limit;
use super::strips::joined;
use crate::banner::case::Case;
use crate::banner::{Outcome, Solver};
use crate::cases::{SmallCases, texts};
use crate::{Budget, Limit};

/// Every strip of up to this many cells is tried with every N.
const STRIP_CELLS: usize = 7;
/// Single runs are tried up to this length.
const RUN_CELLS: usize = 200;
/// Single runs are tried with each N up to this.
const RUN_WIDTH: usize = 10;
/// Pairs of runs are tried up to this length, with the blocked cell between them.
const PAIR_CELLS: usize = 40;
/// Pairs of runs are tried with each N up to this.
const PAIR_WIDTH: usize = 6;
/// Games that need a larger X are not small.
const MAX_X: usize = 20;

pub(super) fn cases(bounds: Bounds, budget: &Budget) -> Result<SmallCases<Case>, Limit> {
    let bounds = Bounds { max_x: bounds.max_x.min(MAX_X), ..bounds };
    let mut list = List { bounds, budget, solver: Solver::new(), cases: Vec::new() };

    let strip_cells = bounds.max_cells.min(STRIP_CELLS);
    for strip in (1..=strip_cells).flat_map(|cells| texts(b"01", cells)) {
        for n in 1..=strip.len() {
            list.add(&strip, n)?;
        }
    }
    let run_cells = bounds.max_cells.min(RUN_CELLS);
    for n in 1..=RUN_WIDTH {
        for run in n..=run_cells {
            list.add(&joined(&[run]), n)?;
        }
    }
    let pair_cells = bounds.max_cells.min(PAIR_CELLS);
    for n in 1..=PAIR_WIDTH {
        for shorter in n..pair_cells {
            for longer in shorter..pair_cells - shorter {
                // Half of the pairs have the longer run first.
                let runs = if (shorter + longer) % 2 == 0 { [shorter, longer] } else { [longer, shorter] };
                list.add(&joined(&runs), n)?;
            }
        }
    }

    let mut cases = list.cases;
    let mut known = FxHashSet::default();
    cases.retain(|case| known.insert(case.clone()));
    cases.sort_by_key(|case| case.cells().len());
    Ok(SmallCases { cases, description: description(bounds) })
}

fn description(bounds: Bounds) -> String {
    let cells = |most: usize| match bounds.max_cells.min(most) {
        1 => "1 cell".to_owned(),
        cells => format!("up to {cells} cells"),
    };
    let mut text = format!("every strip of {}", cells(STRIP_CELLS));
    if bounds.max_cells > STRIP_CELLS {
        text += &format!(", every single run of {} with N up to {RUN_WIDTH}", cells(RUN_CELLS));
        text += &format!(
            ", and every pair of runs of N or more in {} with N up to {PAIR_WIDTH}",
            cells(PAIR_CELLS)
        );
    }
    text + &format!(", at each X up to {} that is the threshold or just under it", bounds.max_x)
}

struct List<'a> {
    bounds: Bounds,
    budget: &'a Budget,
    solver: Solver,
    cases: Vec<Case>,
}

impl List<'_> {
    /// Adds the game with X at its threshold and just under it, where the bounds allow that. A short
    /// strip that has no such X is added with X = 1.
    fn add(&mut self, strip: &str, n: usize) -> Result<(), Limit> {
        self.budget.check()?;
        // Most long games are known to be too long without a search.
        let game = Case::from_cells(strip, n, self.bounds.max_x + 1, self.bounds.fit);
        let outcome =
            self.solver.solve(&game.strip, game.placement, game.lifetime, self.budget).map_err(limit)?;
        if outcome == Outcome::Tie {
            if strip.len() <= STRIP_CELLS {
                self.cases.push(self.bounds.case(strip, n, 1));
            }
        } else if let Some(threshold) = game.threshold(&mut self.solver, self.budget)? {
            for x in [threshold - 1, threshold] {
                if (1..=self.bounds.max_x).contains(&x) {
                    self.cases.push(self.bounds.case(strip, n, x));
                }
            }
        }
        Ok(())
    }
}
