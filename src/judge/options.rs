//! How a solution is to be judged.

use std::time::Duration;

use super::layout::Layout;
use crate::Budget;

/// The judge's settings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The same seed and bounds give the same cases.
    pub seed: u64,
    /// How many cases to try. By default it is the small cases, and some thousands of drawn ones.
    pub cases: Option<usize>,
    /// About how long to go on trying cases.
    pub time_budget: Option<Duration>,
    /// The processor time that the solution may take on a case.
    pub time_limit: Option<Duration>,
    /// The bytes that the runner lets the solution hold. The judge only names it.
    pub memory_limit: Option<u64>,
    /// The function to judge, by its name or its path. Otherwise the judge chooses.
    pub function: Option<String>,
    /// Judges the file as a program that takes this layout. Otherwise the judge finds out.
    pub layout: Option<Layout>,
    /// The threads, memory and monitor for the judge's own solving.
    pub budget: Budget,
    /// How long the judge may take to find one case's right answer.
    pub solver_timeout: Option<Duration>,
}

impl Options {
    /// The default for [`time_budget`](Self::time_budget).
    pub const TIME_BUDGET: Duration = Duration::from_secs(30);

    /// The default cases for this seed, with 2 s for each and 30 s for them all.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            cases: None,
            time_budget: Some(Self::TIME_BUDGET),
            time_limit: Some(Duration::from_secs(2)),
            memory_limit: None,
            function: None,
            layout: None,
            budget: Budget::new(),
            solver_timeout: None,
        }
    }
}
