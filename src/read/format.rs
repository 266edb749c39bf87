//! What a game tells the reader: the values of a case, and what is wrong with one.

use std::fmt::Display;

/// A value's names in a header or a label, in any letter case. Messages use the first.
pub type Column = &'static [&'static str];

/// The last column of cases that come with their answers.
pub const ANSWER: Column = &[
    "the answer",
    "answer",
    "ans",
    "count",
    "expected",
    "expected answer",
    "expected count",
    "expected outcome",
    "expected output",
    "expected result",
    "expected winner",
    "outcome",
    "output",
    "result",
    "returns",
    "winner",
];

/// The column of a case's subject, which is its pattern, field or strip.
pub const SUBJECT: usize = 0;
/// No format has more columns than this.
pub const MOST_COLUMNS: usize = 5;

const LARGEST_NUMBER: u64 = 1_000_000_000_000_000_000;

/// Validates one value for each of a format's columns, first to last.
pub type Parse<'a, T> = &'a (dyn Fn(&[&str]) -> Result<T, Fault> + Sync);

/// The values that make a case: its subject, a string of symbols, and then numbers.
#[derive(Clone, Copy)]
pub struct Format {
    pub columns: &'static [Column],
    /// Values that only other questions take. They are passed over where they are named.
    pub unused: &'static [Column],
    /// The characters of the subject.
    pub symbols: &'static str,
    /// Whether a word is an answer, if the last column is [`ANSWER`].
    pub is_answer: Option<fn(&str) -> bool>,
}

/// What a label, a key or a header's cell names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    /// The column with this index.
    Column(usize),
    /// A value that this question does not take.
    Unused,
}

impl Format {
    /// What `name` stands for, if anything.
    pub(super) fn lookup(&self, name: &str) -> Option<Named> {
        if let Some(column) = self.columns.iter().position(|column| has_name(column, name)) {
            Some(Named::Column(column))
        } else if self.unused.iter().any(|column| has_name(column, name)) {
            Some(Named::Unused)
        } else {
            None
        }
    }

    /// The column that `name` stands for.
    pub(super) fn column(&self, name: &str) -> Option<usize> {
        match self.lookup(name)? {
            Named::Column(column) => Some(column),
            Named::Unused => None,
        }
    }

    /// What messages call a column.
    pub(super) fn name(&self, column: usize) -> &'static str {
        self.columns[column][0]
    }

    /// The column of the answer, if cases come with one.
    pub(super) fn answer_column(&self) -> Option<usize> {
        self.is_answer?;
        Some(self.columns.len() - 1)
    }

    /// The number of values in a case, without its answer.
    pub(super) fn case_length(&self) -> usize {
        self.answer_column().unwrap_or(self.columns.len())
    }

    /// Whether cases come with answers, and `word` is one. It may end a sentence.
    pub(super) fn accepts_answer(&self, word: &str) -> bool {
        self.is_answer.is_some_and(|is_answer| is_answer(word.trim_end_matches('.')))
    }

    /// Whether a word has only the characters of a subject.
    pub(super) fn is_all_symbols(&self, word: &str) -> bool {
        word.chars().all(|symbol| self.symbols.contains(symbol))
    }

    /// Whether a word was meant as a subject, if perhaps with a slip in it: most of its first 16
    /// characters are a subject's.
    pub(super) fn resembles_subject(&self, word: &str) -> bool {
        let start = &word.as_bytes()[..word.len().min(16)];
        let symbols = start.iter().filter(|byte| self.symbols.as_bytes().contains(byte)).count();
        2 * symbols > start.len()
    }

    /// `problem`, followed by the values that a case has.
    pub(super) fn with_usage(&self, problem: impl Display) -> String {
        let names: Vec<&str> = self.columns.iter().map(|column| column[0]).collect();
        format!("{problem}; a case is {}", names.join(", "))
    }
}

pub(super) fn has_name(column: Column, name: &str) -> bool {
    column.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// What is wrong with one value of a case.
#[derive(Debug)]
pub struct Fault {
    /// The value's index in the format.
    pub column: usize,
    /// The character at fault, counted from 1.
    pub cell: Option<usize>,
    pub message: String,
}

impl Fault {
    pub fn new(column: usize, message: impl Display) -> Self {
        Self { column, cell: None, message: message.to_string() }
    }
}

/// A whole number from 0 to 10^18.
pub fn number(column: usize, name: &str, text: &str) -> Result<u64, Fault> {
    if let Some(number) = text.parse().ok().or_else(|| decimal(text))
        && number <= LARGEST_NUMBER
    {
        return Ok(number);
    }
    if text.is_empty() {
        return Err(Fault::new(column, format_args!("{name} is missing")));
    }
    let problem = match text.parse::<f64>() {
        Ok(..0.0) => "cannot be negative",
        Ok(1e18..) => "is too large; the limit is 10^18",
        _ => "must be a whole number in digits",
    };
    Err(Fault::new(column, format_args!("{name} is {}, but it {problem}", quoted(text))))
}

/// A whole number that is written with a point or an exponent, as `4.0`, `1.2E+01` or `1e12`.
fn decimal(text: &str) -> Option<u64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let places = usize::from(exponent.parse::<u8>().ok()?);
    // The point of `4.000` may separate thousands.
    let may_be_grouped = mantissa == text && fraction.len() == 3;
    // A spreadsheet writes the exponent with a plus, and `1.2E+02` may be its rounding of 123.
    let may_be_rounded = exponent.starts_with('+') && fraction.len() < places;
    if whole.is_empty() || may_be_grouped || may_be_rounded {
        return None;
    }
    let (before_point, after_point) = fraction.split_at_checked(places.min(fraction.len()))?;
    if after_point.bytes().any(|digit| digit != b'0') {
        return None;
    }
    format!("{whole}{before_point:0<places$}").parse().ok()
}

/// Users' text for a message: escaped, and cut if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
