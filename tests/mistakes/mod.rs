//! Measures how many wrong solutions the test cases catch.
//!
//! Each game has several right solutions, and each of those can make hundreds of mistakes, one at a
//! time. A mistake counts only if it has a witness: a case within the contest's bounds on which it
//! gives a wrong answer or crashes. Witnesses are sought in the sets on trial, and in plain random
//! cases that owe nothing to the library's generator.

pub mod banner;
mod int;
pub mod mutation;
pub mod remove;

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use fastrand::Rng;
use mutation::{Mistake, Stop, run, survey};

/// A survey leaves a case after this many steps.
const SURVEY_STEPS: u64 = 50_000;
/// A wrong solution may take this many times the right one's steps. After that it counts as not caught.
const PATIENCE: u64 = 3;

pub trait Game: Sized + 'static {
    type Case: Clone + Eq + Hash + Display;
    type Answer: PartialEq + Debug;

    const SOLUTIONS: &[Solution<Self>];
    /// How many drawn cases the default run has.
    const DRAWN: usize;

    fn drawn_cases(seed: u64, count: usize) -> Vec<Self::Case>;
    fn small_cases() -> Vec<Self::Case>;
    fn random_cases(count: usize, rng: &mut Rng) -> Vec<Self::Case>;
    /// The library's answers.
    fn answers(cases: &[Self::Case]) -> Vec<Self::Answer>;
}

pub struct Solution<G: Game> {
    /// Its source. Mistakes in code that it shares with another solution are not its own.
    pub file: &'static str,
    /// Whether its mistakes were unknown while the cases were designed.
    pub is_held_out: bool,
    pub solve: fn(&G::Case) -> G::Answer,
}

/// Cases with their answers.
pub struct Tests<G: Game> {
    cases: Vec<G::Case>,
    answers: Vec<G::Answer>,
}

impl<G: Game> Tests<G> {
    fn new(cases: Vec<G::Case>) -> Self {
        Self { answers: G::answers(&cases), cases }
    }

    pub fn set_of_100(seed: u64) -> Self {
        Self::new(G::drawn_cases(seed, 100))
    }

    /// The cases that `stress` runs unless it is told otherwise.
    pub fn default_run(seed: u64) -> Self {
        let mut cases =
            [G::drawn_cases(seed, 100), G::small_cases(), G::drawn_cases(seed, G::DRAWN)].concat();
        let mut known = HashSet::new();
        cases.retain(|case| known.insert(case.clone()));
        Self::new(cases)
    }

    pub fn random(count: usize) -> Self {
        Self::new(G::random_cases(count, &mut Rng::with_seed(1)))
    }
}

impl<G: Game> Solution<G> {
    pub fn mistakes(&self) -> Vec<Mistake> {
        let mut mistakes = survey(&G::drawn_cases(0, 100), SURVEY_STEPS, self.solve);
        mistakes.retain(|mistake| mistake.file() == self.file);
        mistakes
    }
}

/// Tests that a solution passes as long as it makes no mistake.
pub struct Trial<'a, G: Game> {
    solution: &'a Solution<G>,
    tests: &'a Tests<G>,
    /// How many steps it took.
    steps: u64,
}

impl<'a, G: Game> Trial<'a, G> {
    pub fn new(solution: &'a Solution<G>, tests: &'a Tests<G>) -> Self {
        let mut steps_left = u64::MAX;
        for (case, expected) in tests.cases.iter().zip(&tests.answers) {
            let answer = run(None, &mut steps_left, || (solution.solve)(case));
            assert_eq!(answer.as_ref(), Ok(expected), "{}: {case}", solution.file);
        }
        Self { solution, tests, steps: u64::MAX - steps_left }
    }

    /// The first case on which the mistake shows.
    pub fn witness(&self, mistake: &Mistake) -> Option<&'a G::Case> {
        let mut steps_left = PATIENCE * self.steps;
        for (case, expected) in self.tests.cases.iter().zip(&self.tests.answers) {
            match run(Some(mistake), &mut steps_left, || (self.solution.solve)(case)) {
                Ok(answer) if answer == *expected => {}
                Ok(_) | Err(Stop::Crash) => return Some(case),
                Err(Stop::OutOfSteps) => return None,
            }
        }
        None
    }
}
