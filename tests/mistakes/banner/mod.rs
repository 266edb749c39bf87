//! Solutions to the banner game.

mod deadline;
mod waste;
mod window;

use std::fmt;

use fastrand::Rng;
use stripwise::Budget;
use stripwise::banner::aim::{Bounds, Case};
use stripwise::banner::{Lifetime, Outcome, Placement, Solver, Strip};

use super::{Game, Solution};

/// Making a move takes about as long as this many turns of a plain loop.
const MOVE_STEPS: u64 = 30;

pub struct Banner;

/// A case as a solution sees it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Input {
    strip: String,
    n: i64,
    x: i64,
}

impl Input {
    fn of(case: Case) -> Self {
        let x = case.lifetime().get().unwrap();
        Self { strip: case.cells().into(), n: case.placement().width() as i64, x: x as i64 }
    }

    /// The length of each stretch between blocked cells, even an empty one.
    fn gaps(&self) -> Vec<i64> {
        self.strip.split('1').map(|gap| gap.len() as i64).collect()
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "runs {:?} N {} X {}", self.gaps(), self.n, self.x)
    }
}

impl Game for Banner {
    type Case = Input;
    type Answer = Outcome;

    const SOLUTIONS: &[Solution<Self>] = &[deadline::SOLUTION, window::SOLUTION, waste::SOLUTION];
    const DRAWN: usize = Bounds::DRAWN;

    fn drawn_cases(seed: u64, count: usize) -> Vec<Input> {
        let cases = Bounds::CONTEST.cases(seed, count, &Budget::new()).unwrap();
        cases.map(|case| Input::of(case.unwrap())).collect()
    }

    fn small_cases() -> Vec<Input> {
        Bounds::CONTEST.small_cases(&Budget::new()).unwrap().cases.into_iter().map(Input::of).collect()
    }

    /// Empty strips with a few walls, and X at the threshold or just under it.
    fn random_cases(count: usize, rng: &mut Rng) -> Vec<Input> {
        let mut solver = Solver::new();
        let mut cases = Vec::new();
        while cases.len() < count {
            let widest = if rng.bool() { 6 } else { 14 };
            let n = rng.u64(2..=widest);
            let mut cells = vec!['0'; rng.u64(4 * n..=200.min(28 * n)) as usize];
            let most_walls = if rng.bool() { 3 } else { 14 };
            for _ in 0..rng.usize(..=most_walls) {
                let at = rng.usize(..cells.len());
                cells[at] = '1';
            }
            let text: String = cells.into_iter().collect();
            let strip: Strip = text.parse().unwrap();
            let placement = Placement::new(n).unwrap();
            let threshold = solver.threshold(&strip, placement, &Budget::new());
            let x = threshold.unwrap().map_or(0, |threshold| threshold.moves as i64) - rng.i64(0..=1);
            if (1..=20).contains(&x) {
                cases.push(Input { strip: text, n: n as i64, x });
            }
        }
        cases
    }

    fn answers(cases: &[Input]) -> Vec<Outcome> {
        let mut solver = Solver::new();
        let answer = |case: &Input| {
            let placement = Placement::new(case.n as u64).unwrap();
            let lifetime = Lifetime::turns(case.x as u64).unwrap();
            solver.solve(&case.strip.parse().unwrap(), placement, lifetime, &Budget::new()).unwrap()
        };
        cases.iter().map(answer).collect()
    }
}
