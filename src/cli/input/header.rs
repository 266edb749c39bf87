//! A header line, and the rows that it describes.

use std::ops::Range;

use super::tokens::{Token, Tokens};
use super::{Format, quoted};

pub struct Header {
    /// `None` if the cells are words.
    delimiter: Option<char>,
    /// For each cell, the format's column that it holds.
    columns: Vec<Option<usize>>,
}

impl Header {
    /// The header in `line`, if it names every column once. Other cells are passed over, and the
    /// first may be `#`.
    pub fn parse(line: &str, format: &Format) -> Option<Self> {
        let line = line.strip_prefix('#').filter(|rest| rest.starts_with([',', ';'])).unwrap_or(line);
        if line.len() > 10_000
            || Tokens::new(line).all(|token| format.column(token.text) != Some(0))
            || Tokens::new(line).any(|token| token.is_label)
        {
            return None;
        }
        let with = |delimiter: Option<char>| {
            let named =
                |cell: Range<usize>| Tokens::within(line, cell).find_map(|token| format.column(token.text));
            let columns: Vec<Option<usize>> = cells(line, delimiter).map(named).collect();
            let once = |column: usize| columns.iter().filter(|&&named| named == Some(column)).count() == 1;
            (0..format.columns.len()).all(once).then_some(Self { delimiter, columns })
        };
        ['\t', ';', ',', '|']
            .into_iter()
            .filter(|&delimiter| line.contains(delimiter))
            .map(Some)
            .chain([None])
            .find_map(with)
    }

    /// What is wrong with a line that is no header, if it was meant as one.
    pub fn fault(line: &str, format: &Format) -> Option<String> {
        let times =
            |column: usize| Tokens::new(line).filter(|word| format.column(word.text) == Some(column)).count();
        let column = (0..format.columns.len()).find(|&column| times(column) != 1)?;
        let (name, how) = (
            format.columns[column][0],
            if times(column) == 0 { "lacks" } else { "has more than one column for" },
        );
        (times(0) > 0 && Tokens::new(line).all(|word| !word.is_label))
            .then(|| format!("the header {how} {name}; a case is {}", format.usage()))
    }

    /// Whether a line is a comment that may be a header, and as one would change the order.
    pub fn is_in_comment(line: &str, format: &Format) -> bool {
        let Some(comment) = line.trim_start().strip_prefix('#') else { return false };
        let names = comment.rsplit([':', '#']).next().unwrap_or_default();
        let reorders = |header: Self| {
            header.columns.len() <= format.columns.len() + 1 && !header.columns.iter().flatten().is_sorted()
        };
        Self::parse(names, format).is_some_and(reorders)
    }

    /// Whether a line is a comment that may be a row, with `#2` or `#N/A` as its first cell.
    pub fn may_hide_row(&self, line: &str, format: &Format) -> bool {
        let Some(rest) = line.strip_prefix('#').filter(|_| self.delimiter.is_some()) else { return false };
        let is_id = self.columns[0].is_none() && rest.starts_with(|digit: char| digit.is_ascii_digit());
        let is_error = rest.starts_with(char::is_uppercase)
            && Tokens::new(rest)
                .next()
                .is_some_and(|word| !format.is_subject(word.text) && word.text.ends_with(['!', '?', 'A']));
        (is_id || is_error) && cells(line, self.delimiter).count() == self.columns.len()
    }

    /// `None` if the cases would be read the same way without it, and so may span lines.
    pub fn unless_plain(self) -> Option<Self> {
        let in_order = self.columns.iter().enumerate().all(|(at, &column)| column == Some(at));
        (self.delimiter.is_some() || !in_order).then_some(self)
    }

    /// The values in a row, each with its column.
    pub fn row<'a>(&self, line: &'a str) -> Result<Vec<(usize, Token<'a>)>, String> {
        let (mut values, delimiter) =
            (Vec::new(), self.delimiter.filter(|&delimiter| line.contains(delimiter)));
        for (at, cell) in cells(line, delimiter).enumerate() {
            let mut words = Tokens::within(line, cell.clone());
            match (self.columns.get(at), words.next(), words.next()) {
                (Some(&Some(column)), Some(word), None) => values.push((column, word)),
                (Some(None), ..) | (_, None, _) => {}
                (Some(_), ..) => {
                    return Err(format!(
                        "{} is more than one value; write numbers in digits only",
                        quoted(&line[cell])
                    ));
                }
                (None, ..) => return Err("the row has more values than the header has names".into()),
            }
        }
        Ok(values)
    }
}

/// Where the cells of a line are. A delimiter in double quotes is text.
fn cells(line: &str, delimiter: Option<char>) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
    let Some(delimiter) = delimiter else {
        return Box::new(Tokens::new(line).map(|token| token.start..token.end()));
    };
    let mut in_quotes = false;
    let cells = line.split(move |symbol: char| {
        in_quotes ^= symbol == '"';
        symbol == delimiter && !in_quotes
    });
    Box::new(cells.scan(0, |start, cell| {
        let range = *start..*start + cell.len();
        *start = range.end + 1;
        Some(range)
    }))
}
