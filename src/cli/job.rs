//! A question that has one line as its answer. Reading, batches and judging are written against it.

use std::fmt::Display;

use crate::Budget;

use crate::cli::failure::Failure;
use crate::cli::input::{Fault, Format};

pub trait Job: Sync {
    type Case: Send;
    /// Tables that are worth keeping from case to case.
    type Solver: Default + Send;
    /// Displays as the answer's line.
    type Answer: Display;

    const FORMAT: Format;

    /// Validates one value for each of the format's columns, first to last.
    fn parse(&self, values: &[&str]) -> Result<Self::Case, Fault>;

    fn answer(
        &self,
        case: &Self::Case,
        solver: &mut Self::Solver,
        budget: &Budget,
    ) -> Result<Self::Answer, Failure>;

    fn json(answer: &Self::Answer) -> serde_json::Value;
}
