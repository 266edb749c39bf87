//! How cases are laid out on a program's standard input.

use std::fmt;

use super::problem::{Problem, value_names};

/// A way to write cases as a program's input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Layout {
    /// The case on one line
    #[default]
    Line,
    /// The strip or pattern on a line of its own, and the numbers on the next
    Split,
    /// Each value on a line of its own
    Column,
    /// Each value on a line of its own, as NAME = VALUE, with text in quotes
    Labelled,
    /// The number of cases, then each as in `line`
    Counted,
    /// The number of cases, then each as in `split`
    CountedSplit,
    /// The number of cases, then each as in `column`
    CountedColumn,
}

impl Layout {
    pub(super) const ALL: [Self; 7] = [
        Self::Line,
        Self::Split,
        Self::Column,
        Self::Labelled,
        Self::Counted,
        Self::CountedSplit,
        Self::CountedColumn,
    ];

    /// Whether an input starts with its number of cases.
    pub(crate) fn is_counted(self) -> bool {
        matches!(self, Self::Counted | Self::CountedSplit | Self::CountedColumn)
    }

    /// How many cases go into a file of a test set.
    pub(crate) fn cases_per_file(self) -> usize {
        if self.is_counted() { 10 } else { 1 }
    }

    /// What comes before this many cases.
    pub(crate) fn head(self, count: usize) -> String {
        if self.is_counted() { format!("{count}\n") } else { String::new() }
    }

    /// One case, with the end of its last line.
    pub(crate) fn case<P: Problem>(self, case: &P::Case) -> String {
        let text = P::text(case);
        let numbers: Vec<String> = P::numbers(case).iter().map(u64::to_string).collect();
        match self {
            Self::Line | Self::Counted => format!("{text} {}\n", numbers.join(" ")),
            Self::Split | Self::CountedSplit => format!("{text}\n{}\n", numbers.join(" ")),
            Self::Column | Self::CountedColumn => format!("{text}\n{}\n", numbers.join("\n")),
            Self::Labelled => {
                let names = value_names::<P>();
                let mut lines = format!("{} = \"{text}\"\n", names[0]);
                for (name, number) in names[1..].iter().zip(numbers) {
                    lines += &format!("{name} = {number}\n");
                }
                lines
            }
        }
    }

    /// A whole input.
    pub(crate) fn file<P: Problem>(self, cases: &[P::Case]) -> String {
        let mut file = self.head(cases.len());
        for case in cases {
            file += &self.case::<P>(case);
        }
        file
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Line => "line",
            Self::Split => "split",
            Self::Column => "column",
            Self::Labelled => "labelled",
            Self::Counted => "counted",
            Self::CountedSplit => "counted-split",
            Self::CountedColumn => "counted-column",
        })
    }
}
