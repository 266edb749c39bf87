//! One case of the contest's task.

use std::fmt;

use super::LongPattern;

/// A pattern and R. It displays as its line of input, such as `o??x 2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// The pattern.
    pub pattern: LongPattern,
    /// The fewest characters that Ciel must keep.
    pub r: u64,
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.pattern, self.r)
    }
}
