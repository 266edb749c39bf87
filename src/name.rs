//! Parsing for values that have only a few spellings.

use std::fmt::Display;

/// Text that spells none of a type's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("must be {0}")]
pub struct UnknownName(&'static str);

impl UnknownName {
    /// The value that displays as `text`, in any letter case.
    pub(crate) fn find<T: Display, const N: usize>(
        text: &str,
        values: [T; N],
        expected: &'static str,
    ) -> Result<T, Self> {
        values.into_iter().find(|value| value.to_string().eq_ignore_ascii_case(text)).ok_or(Self(expected))
    }
}
