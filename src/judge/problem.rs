//! What a game tells the judge about its contest's problem.

use crate::question::Question;
use crate::read::Format;

/// The question that a contest asks, and that solutions are judged on.
pub trait Problem: Question<Answer: PartialEq> + Sized {
    /// The question's format, with the answer as one more column.
    const WITH_ANSWER: Format;

    /// The answer that someone has written down, or what is wrong with it.
    fn read_answer(text: &str) -> Result<Self::Answer, String>;

    /// The same problem under the other reading of the rules, with the option that selects it.
    fn other_reading(&self) -> Option<(Self, &'static str)> {
        None
    }
}
