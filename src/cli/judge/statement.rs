//! How a case reaches a solution: as a function's arguments, or laid out on standard input.

use std::fmt;

use clap::ValueEnum;

/// What a problem's statement says of its cases.
pub struct Statement {
    /// The names of each value, the statement's first. The first value is text, and the rest are numbers.
    pub values: &'static [&'static [&'static str]],
    /// A value that a function can do without.
    pub optional: Option<usize>,
    /// The function that the statement asks for.
    pub method: Option<&'static str>,
    /// Tiny cases with one text, whose answers differ only for a program that has read their numbers.
    pub samples: [&'static str; 3],
}

impl Statement {
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.values.iter().map(|names| names[0])
    }

    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.values.iter().position(|names| names.iter().any(|known| known.eq_ignore_ascii_case(name)))
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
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
    /// How many cases go into a file that starts with their number.
    const TOGETHER: usize = 10;

    /// How many cases go into one file.
    pub fn together(self) -> usize {
        if matches!(self, Self::Counted | Self::CountedSplit | Self::CountedColumn) {
            Self::TOGETHER
        } else {
            1
        }
    }

    /// What comes before this many cases.
    pub fn head(self, count: usize) -> String {
        if self.together() > 1 { format!("{count}\n") } else { String::new() }
    }

    pub fn case(self, line: &str, statement: &Statement) -> String {
        match self {
            Self::Line | Self::Counted => format!("{line}\n"),
            Self::Split | Self::CountedSplit => line.replacen(' ', "\n", 1) + "\n",
            Self::Column | Self::CountedColumn => line.replace(' ', "\n") + "\n",
            Self::Labelled => (statement.names().zip(line.split(' ')).enumerate())
                .map(|(at, (name, value))| {
                    format!("{name} = {quote}{value}{quote}\n", quote = ["\"", ""][at.min(1)])
                })
                .collect(),
        }
    }

    /// A whole input, for cases that have a line each.
    pub fn file(self, cases: &str, statement: &Statement) -> String {
        cases.lines().fold(self.head(cases.lines().count()), |file, line| file + &self.case(line, statement))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}
