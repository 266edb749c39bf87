//! Turns text, as people type and save it, into the values of cases.

mod cases;
mod header;
mod lines;
mod page;
mod preamble;
mod tokens;
mod values;

use std::fmt::Display;

pub use cases::Cases;
pub use lines::Lines;
pub use page::{examples, is_page};
pub use tokens::Tokens;

use crate::cli::failure::Failure;

/// The largest number that any value may be.
const LARGEST: u64 = 1_000_000_000_000_000_000;

/// A value's names in a header or a label, in any letter case. Messages use the first.
pub type Column = &'static [&'static str];

/// The column that `check` adds to a format.
pub const ANSWER: Column =
    &["the answer", "answer", "expected", "count", "outcome", "output", "result", "returns", "winner"];

/// The values that make a case. The first is the strip or the pattern, and the rest are numbers.
#[derive(Clone, Copy)]
pub struct Format {
    pub columns: &'static [Column],
    /// Values that only the game's other commands take. They are passed over where they are named.
    pub unused: &'static [Column],
    /// The characters of the first value.
    pub symbols: &'static str,
}

impl Format {
    fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| is_named(column, name))
    }

    fn is_unused(&self, name: &str) -> bool {
        self.unused.iter().any(|column| is_named(column, name))
    }

    /// Whether a word was meant as a first value, if perhaps with a slip in it.
    fn is_subject(&self, word: &str) -> bool {
        let start = &word.as_bytes()[..word.len().min(16)];
        2 * start.iter().filter(|byte| self.symbols.as_bytes().contains(byte)).count() > start.len()
    }

    /// Such as `s T N X`.
    fn usage(&self) -> String {
        self.columns.iter().map(|column| column[0]).collect::<Vec<_>>().join(", ")
    }
}

fn is_named(column: Column, name: &str) -> bool {
    column.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The state of a stream.
pub enum Next<T> {
    Ready(T),
    /// Going on would mean waiting for input.
    NotYet,
    End,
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

/// For a case that came as arguments or from a form, not from a file.
impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        match fault.cell {
            Some(cell) => Self::input(fault.message).at(format_args!("column {cell}")),
            None => Self::Input(fault.message),
        }
    }
}

/// A whole number from 0 to 10^18.
pub fn number(column: usize, name: &str, text: &str) -> Result<u64, Fault> {
    let problem = match text.parse().ok().or_else(|| decimal(text)) {
        Some(number) if number <= LARGEST => return Ok(number),
        _ if text.is_empty() => return Err(Fault::new(column, format_args!("{name} is missing"))),
        _ => match text.parse::<f64>() {
            Ok(..0.0) => "cannot be negative",
            Ok(1e18..) => "is too large; the limit is 10^18",
            _ => "must be a whole number in digits",
        },
    };
    Err(Fault::new(column, format_args!("{name} is {}, but it {problem}", quoted(text))))
}

/// A whole number written as `4.0`, `1.2E+01` or `1e12`. It is not one if a spreadsheet may have
/// rounded it, as in `1.2E+02`, or if its point may separate thousands, as in `4.000`.
fn decimal(text: &str) -> Option<u64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let places = exponent.parse::<u8>().ok()?.into();
    let is_typed = !exponent.starts_with('+');
    let (kept, dropped) = fraction.split_at_checked(places).or(is_typed.then_some((fraction, "")))?;
    let is_sure = !whole.is_empty()
        && dropped.bytes().all(|digit| digit == b'0')
        && (mantissa != text || fraction.len() != 3);
    format!("{whole}{kept:0<places$}").parse().ok().filter(|_| is_sure)
}

/// Users' text for a message: escaped, and cut if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
