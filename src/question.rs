//! A question that has one line as its answer, such as a pattern's count or a strip's outcome.
//!
//! Each game describes its questions once, in its `question.rs`. Batches, `check` and the judge are
//! all written against that description.

use std::fmt::Display;
use std::io::Write;

use serde::Serialize;

use crate::Budget;
use crate::read::{Fault, Format};
use crate::show::Error;

/// How to read a case, and how to answer it.
pub trait Question: Sync {
    /// A case that has been validated.
    type Case: Send;
    /// Tables that are worth keeping from case to case.
    type Solver: Default + Send;
    /// It displays as the answer's line, and serializes as its JSON object.
    type Answer: Display + Serialize;

    /// The values that make a case, with their names.
    const FORMAT: Format;
    /// Whether a solver that has answered one hard case is quicker on the next.
    const CASES_SHARE_WORK: bool = false;

    /// Validates one value for each of the format's columns, first to last.
    fn parse(&self, values: &[&str]) -> Result<Self::Case, Fault>;

    /// The exact answer.
    fn answer(
        &self,
        case: &Self::Case,
        solver: &mut Self::Solver,
        budget: &Budget,
    ) -> Result<Self::Answer, Error>;

    /// What the case's size says about the work that it takes.
    fn workload(&self, _case: &Self::Case) -> Workload {
        Workload::LikelyBrief
    }

    /// Appends the answer as it displays.
    fn write_answer(answer: &Self::Answer, text: &mut Vec<u8>) {
        write!(text, "{answer}").expect("a vector takes any text");
    }
}

/// How a case is best solved among others. It never changes an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    /// Nothing suggests that it takes long.
    LikelyBrief,
    /// It takes a while, but threads gain more from taking one such case each than from sharing it.
    ForOneThread,
    /// It takes long, and threads share it well.
    ForAllThreads,
}
