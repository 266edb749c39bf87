//! Solutions to RemoveGame.

mod complement;
mod first_passage;
mod saved;

use std::fmt;

use fastrand::Rng;
use stripwise::Budget;
use stripwise::remove::Pattern;
use stripwise::remove::aim::{Bounds, Case};

use super::{Game, Solution};

pub struct Remove;

/// A case as a solution sees it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Input {
    cells: Vec<u8>,
    r: i64,
}

impl Input {
    fn of(case: Case) -> Self {
        Self { cells: case.pattern.cells().into(), r: case.r as i64 }
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.cells).unwrap()
    }

    fn count(&self, symbol: u8) -> i64 {
        self.cells.iter().filter(|&&cell| cell == symbol).count() as i64
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.text(), self.r)
    }
}

impl Game for Remove {
    type Case = Input;
    type Answer = i64;

    const SOLUTIONS: &[Solution<Self>] = &[saved::SOLUTION, complement::SOLUTION, first_passage::SOLUTION];
    const DRAWN: usize = Bounds::DRAWN;

    fn drawn_cases(seed: u64, count: usize) -> Vec<Input> {
        let cases = Bounds::CONTEST.cases(seed, count, &Budget::new()).unwrap();
        cases.map(|case| Input::of(case.unwrap())).collect()
    }

    fn small_cases() -> Vec<Input> {
        Bounds::CONTEST.small_cases(&Budget::new()).unwrap().cases.into_iter().map(Input::of).collect()
    }

    fn random_cases(count: usize, rng: &mut Rng) -> Vec<Input> {
        (0..count).map(|_| random_case(rng)).collect()
    }

    fn answers(cases: &[Input]) -> Vec<i64> {
        let count = |case: &Input| case.text().parse::<Pattern>().unwrap().count(case.r as u64);
        cases.iter().map(|case| count(case).try_into().unwrap()).collect()
    }
}

/// Any shares of holes and of `o`, at any length.
fn random_case(rng: &mut Rng) -> Input {
    let length = rng.usize(2..=48).min(40);
    let share_of_holes = 1.2 * rng.f64() - 0.1;
    let share_of_os = rng.f64();
    let mut cells = vec![b'o'];
    for _ in 2..length {
        let letter = if rng.f64() < share_of_os { b'o' } else { b'x' };
        cells.push(if rng.f64() < share_of_holes { b'?' } else { letter });
    }
    cells.push(b'x');
    let most = rng.i64(1..=length as i64 + 10).min(40);
    Input { cells, r: rng.i64(1..=most) }
}
