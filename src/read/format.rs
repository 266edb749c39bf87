//! What a game tells the reader: the values of a case, and what is wrong with one.

use std::fmt::Display;

/// A value's names in a header or a label, in any letter case. Messages use the first.
pub type Column = &'static [&'static str];

/// The last column of cases that come with their answers.
pub const ANSWER: Column =
    &["the answer", "answer", "expected", "count", "outcome", "output", "result", "returns", "winner"];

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

impl Format {
    /// The column that a name stands for, or `Some(None)` for an unused one.
    pub(super) fn named(&self, name: &str) -> Option<Option<usize>> {
        let is_it = |column: &Column| column.iter().any(|known| known.eq_ignore_ascii_case(name));
        self.columns.iter().position(is_it).map(Some).or(self.unused.iter().any(is_it).then_some(None))
    }

    /// Whether a word was meant as a subject, if perhaps with a slip in it.
    pub(super) fn is_subject(&self, word: &str) -> bool {
        let start = &word.as_bytes()[..word.len().min(16)];
        2 * start.iter().filter(|byte| self.symbols.as_bytes().contains(byte)).count() > start.len()
    }

    /// `problem`, followed by the values that a case has.
    pub(super) fn usage(&self, problem: impl Display) -> String {
        let names: Vec<&str> = self.columns.iter().map(|column| column[0]).collect();
        format!("{problem}; a case is {}", names.join(", "))
    }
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
    let problem = match text.parse().ok().or_else(|| decimal(text)) {
        Some(number @ ..=1_000_000_000_000_000_000) => return Ok(number),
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
