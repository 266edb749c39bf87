//! A table's header: the line that says which cell holds which value.

use super::draft::Draft;
use super::error::ReadError;
use super::format::{Format, SUBJECT};
use super::prose::Prose;
use super::rows::{Delimiter, Rows};
use super::words::{is_comment, words};

const LONGEST_HEADER: usize = 10_000;

pub struct Header {
    pub delimiter: Delimiter,
    /// For each cell, the format's column that it names.
    pub columns: Vec<Option<usize>>,
}

impl Header {
    /// Reads `line` as a header, which names every column once.
    pub fn parse(line: &str, format: &Format) -> Option<Self> {
        Self::readings(line, format).into_iter().find(|header| header.first_fault(format).is_none())
    }

    /// What is wrong with a line that names the subject, but is no header.
    pub fn fault(line: &str, format: &Format) -> Option<String> {
        let readings = Self::readings(line, format);
        let closest = readings.iter().max_by_key(|header| header.columns.iter().flatten().count())?;
        let column = closest.first_fault(format)?;
        let name = format.name(column);
        if closest.times_named(column) > 1 {
            return Some(format.with_usage(format_args!("the header has more than one column for {name}")));
        }
        Some(format.with_usage(format_args!("the header lacks {name}, whose name must be a whole cell")))
    }

    /// Whether its rows are a list's cases as they stand, and so may span lines.
    pub fn is_list_order(&self) -> bool {
        let is_in_order = self.columns.iter().enumerate().all(|(cell, &column)| column == Some(cell));
        self.delimiter == Delimiter::Spaces && is_in_order
    }

    /// The line as split by each delimiter that it has, wherever that names the subject.
    fn readings(line: &str, format: &Format) -> Vec<Self> {
        if line.len() > LONGEST_HEADER || is_comment(line) {
            return Vec::new();
        }
        // `s = 0000` is a value with its label.
        if words(line).any(|word| word.is_label && format.column(word.text).is_some()) {
            return Vec::new();
        }
        let mut readings = Vec::new();
        for delimiter in Delimiter::candidates(line) {
            let columns = cells(line, delimiter).iter().map(|cell| format.column(&name_in(cell))).collect();
            let header = Self { delimiter, columns };
            if header.times_named(SUBJECT) > 0 {
                readings.push(header);
            }
        }
        readings
    }

    fn times_named(&self, column: usize) -> usize {
        self.columns.iter().filter(|&&named| named == Some(column)).count()
    }

    /// The first column that is not named exactly once.
    fn first_fault(&self, format: &Format) -> Option<usize> {
        (0..format.columns.len()).find(|&column| self.times_named(column) != 1)
    }
}

/// The cells of a header. There are none if it leaves a quote open.
fn cells(line: &str, delimiter: Delimiter) -> Vec<String> {
    if delimiter == Delimiter::Spaces {
        return words(&without_remarks(line)).map(|word| word.text.into()).collect();
    }
    let mut rows = Rows::new(delimiter);
    rows.push_line(line);
    if rows.is_in_quote() { Vec::new() } else { rows.cells().map(String::from).collect() }
}

/// The name that a cell holds: all its words, without quotes, stars and remarks.
fn name_in(cell: &str) -> String {
    let cell = without_remarks(cell).replace(['*', '_'], " ");
    // No comment starts in a name, so `count #` is not `count`.
    let cell = cell.replace('#', "##");
    words(&cell).map(|word| word.text).collect::<Vec<_>>().join(" ")
}

/// `text` without the remarks in brackets that follow its words, as in `N (width)`.
fn without_remarks(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some(open) = rest.find(['(', '[']) {
        kept += &rest[..open];
        rest = &rest[open + 1..];
        let follows_word = words(&kept).next().is_some();
        if follows_word && let Some(close) = rest.find([')', ']']) {
            rest = &rest[close + 1..];
        }
        kept.push(' ');
    }
    kept + rest
}

/// Checks a line that has no values, and perhaps a comment. A case may be commented out from the
/// start of its line, but `Input # 1: o??x 2` was not meant as a comment.
pub fn check_blank_line<T>(line: &str, draft: &Draft<T>) -> Result<(), ReadError> {
    let Some((_, comment)) = line.split_once('#') else { return Ok(()) };
    if !is_comment(line) {
        Prose::default().pass_over(comment, draft.line, draft)?;
    }
    if names_another_order(comment, &draft.format) {
        let problem = "this comment names the values in another order; remove its # to make it the header";
        return Err(draft.error(problem));
    }
    Ok(())
}

/// Whether a comment such as `columns: s T X N` would change the values' order if it were a header.
fn names_another_order(comment: &str, format: &Format) -> bool {
    let names = comment.rsplit([':', '#']).next().unwrap_or(comment);
    let Some(header) = Header::parse(names, format) else { return false };
    let is_sentence = header.columns.len() > format.columns.len() + 1;
    !is_sentence && !header.columns.iter().flatten().is_sorted()
}
