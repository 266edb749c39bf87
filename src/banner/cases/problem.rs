//! What the judge needs to know of the banner game.

use crate::banner::Fit;
use crate::banner::question::{ANSWERED, Decision, SolveGame};
use crate::judge::Problem;
use crate::read::Format;

impl Problem for SolveGame {
    const WITH_ANSWER: Format = ANSWERED;

    fn read_answer(text: &str) -> Result<Decision, String> {
        Decision::read(text)
    }

    fn other_reading(&self) -> Option<(Self, &'static str)> {
        match self.fit {
            Fit::Any => Some((Self { fit: Fit::Exact }, "--fit exact")),
            Fit::Exact => Some((Self { fit: Fit::Any }, "--fit any")),
        }
    }
}
