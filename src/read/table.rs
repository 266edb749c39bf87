//! Rows under a header: CSV with any usual delimiter, Markdown, or columns of words.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::case::{Case, Found, ReadError};
use super::format::Format;
use super::words::{is_blank, is_comment, words};

const LONGEST_HEADER: usize = 10_000;

pub struct Table {
    /// `None` if the cells are words.
    delimiter: Option<char>,
    /// For each cell, the format's column that it holds.
    columns: Vec<Option<usize>>,
    csv: Box<csv_core::Reader>,
    /// The current row as it was written, and its first line while a quoted cell keeps it open.
    written: String,
    open: Option<usize>,
    /// Its cells, one after the other, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Table {
    /// The table that `line` is the header of: one that names every column once.
    pub fn under(line: &str, format: &Format) -> Option<Self> {
        let named = |cell: &str| words(cell).find_map(|word| format.named(word.text.trim_matches('*'))?);
        // A # is the name of a column of ids, unless it starts a comment.
        let rest = line.trim_start().strip_prefix('#');
        if line.len() > LONGEST_HEADER
            || rest.is_some_and(|rest| !rest.starts_with([',', ';', '\t']))
            || words(line).any(|word| word.is_label && named(word.text).is_some())
            || line.split('#').flat_map(words).all(|word| named(word.text) != Some(0))
        {
            return None;
        }
        let with = |delimiter: Option<char>| {
            let csv = Box::new(ReaderBuilder::new().delimiter(delimiter.unwrap_or(',') as u8).build());
            let (columns, written, text, ends) = Default::default();
            let mut table = Self { delimiter, columns, csv, written, open: None, text, ends };
            table.split(line, 0).then_some(())?;
            table.columns = table.cells().map(named).collect();
            let once = |column| table.columns.iter().filter(|&&named| named == Some(column)).count() == 1;
            (0..format.columns.len()).all(once).then_some(table)
        };
        let delimiters = ['\t', ';', ',', '|'].into_iter().filter(|&delimiter| line.contains(delimiter));
        delimiters.map(Some).chain([None]).find_map(with)
    }

    /// Whether the cases would be read the same way without the header, and so may span lines.
    pub fn is_plain(&self) -> bool {
        self.delimiter.is_none() && self.columns.iter().enumerate().all(|(at, &column)| column == Some(at))
    }

    /// Takes in a line, and says whether it ends its row.
    fn split(&mut self, line: &str, number: usize) -> bool {
        if self.open.is_none() {
            self.written.clear();
            self.text.clear();
            self.ends.clear();
        }
        let Some(delimiter) =
            self.delimiter.filter(|&delimiter| self.open.is_some() || line.contains(delimiter))
        else {
            for word in words(line) {
                self.text.extend(word.text.bytes());
                self.ends.push(self.text.len());
            }
            return true;
        };
        let (from, bytes, cells) = (self.written.len(), self.text.len(), self.ends.len());
        // People type a space between a delimiter and a quote, and CSV has none.
        if line.contains('"') {
            let pieces = line.split_inclusive(delimiter);
            self.written.extend(
                pieces.map(
                    |piece| if piece.trim_start().starts_with('"') { piece.trim_start() } else { piece },
                ),
            );
        } else {
            self.written += line;
        }
        self.written.push('\n');
        let input = &self.written.as_bytes()[from..];
        self.text.resize(bytes + input.len() + 1, 0);
        self.ends.resize(cells + memchr::memchr_iter(delimiter as u8, input).count() + 2, 0);
        let (result, _, more_bytes, more_cells) =
            self.csv.read_record(input, &mut self.text[bytes..], &mut self.ends[cells..]);
        self.text.truncate(bytes + more_bytes);
        self.ends.truncate(cells + more_cells);
        self.open = self.open.or(Some(number)).filter(|_| result != ReadRecordResult::Record);
        self.open.is_none()
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts
            .zip(&self.ends)
            .map(|(start, &end)| str::from_utf8(&self.text[start..end]).unwrap_or("\u{fffd}"))
    }

    /// The case in the row that has just ended, unless all its cells are empty.
    fn row<T>(&self, case: &mut Case<T>) -> Result<Option<(usize, T)>, ReadError> {
        case.clear();
        for (at, cell) in self.cells().enumerate() {
            // Two stray quotes would make a note of all the rows between them.
            let is_closed = || self.written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
            let is_ditto = |delimiter| cell.starts_with(['\n', delimiter]) && cell.contains(delimiter);
            if cell.contains('\n') && (!is_closed() || self.delimiter.is_some_and(is_ditto)) {
                return Err(case
                    .error("a quote in this row is not closed within its cell, and takes in the next rows"));
            }
            match self.columns.get(at) {
                Some(&Some(column)) => case.set_cell(column, cell)?,
                None if !is_blank(cell) => {
                    return Err(case.error("the row has more values than the header has names"));
                }
                _ => {}
            }
        }
        if case.filled() == 0 && self.cells().all(|cell| cell.trim().is_empty()) {
            Ok(None)
        } else {
            case.finish().map(Some)
        }
    }

    /// Whether a line, taken alone, is a valid row, or the start of one.
    pub fn is_row<T>(&mut self, line: &str, case: &Case<T>) -> bool {
        let is_row = (self.split(line, 0) || self.split("\"", 0))
            && matches!(self.row(&mut Case::new(case.format, case.parse)), Ok(Some(_)));
        self.csv.reset();
        self.open = None;
        is_row
    }

    pub fn line<T>(&mut self, line: &str, case: &mut Case<T>, found: &mut Found<T>) -> Result<(), ReadError> {
        // A # starts a comment only before the first cell: in a later one it is text.
        let is_hashed = line.trim_start().starts_with('#');
        if self.open.is_none() && is_blank(line) && (is_hashed || !line.contains('#')) {
            let is_row = is_hashed && !is_comment(line) && (self.is_row(line, case) || has_id(line, case));
            return if is_row { Err(case.error(ROW_OR_COMMENT)) } else { Ok(()) };
        }
        let (last, first) = (case.line, self.open.unwrap_or(case.line));
        if self.split(line, last) {
            case.line = first;
            match self.row(case) {
                Ok(row) => found.extend(row),
                Err(error)
                    if first < last
                        || self
                            .cells()
                            .any(|cell| case.format.is_subject(cell.trim()) && cell.trim().len() > 1) =>
                {
                    return Err(error);
                }
                // Files that have been joined repeat their headers.
                Err(error) => *self = Self::under(line, &case.format).ok_or(error)?,
            }
            case.line = last;
        }
        Ok(())
    }

    pub fn end(&self) -> Result<(), ReadError> {
        self.open.map_or(Ok(()), |line| Err(ReadError::new(line, "a quote in this row is never closed")))
    }
}

const ROW_OR_COMMENT: &str = "this may be a row or a comment; remove its #, or put a space after it";

/// Whether a line without words is a case after an id such as `#2`, and not a case behind a #.
fn has_id<T>(line: &str, case: &Case<T>) -> bool {
    let rest = line.split_once('#').filter(|_| !is_comment(line)).map_or("", |(_, rest)| rest);
    let is_commented_out =
        line.trim_start().starts_with('#') && words(rest).count() == case.format.columns.len();
    !is_commented_out && case.is_in(rest)
}

/// Refuses a comment that may be data: a row with an id, or a header that would change the order.
pub fn check_comment<T>(line: &str, case: &Case<T>) -> Result<(), ReadError> {
    let Some((_, comment)) = line.split_once('#') else { return Ok(()) };
    let reorders = |table: Table| {
        table.columns.len() <= case.format.columns.len() + 1 && !table.columns.iter().flatten().is_sorted()
    };
    if Table::under(comment.rsplit([':', '#']).next().unwrap_or_default(), &case.format).is_some_and(reorders)
    {
        Err(case.error("this comment names the values in another order; remove its # to make it the header"))
    } else if has_id(line, case) {
        Err(case.error(ROW_OR_COMMENT))
    } else {
        Ok(())
    }
}

/// What is wrong with a line that is no header, if it was meant as one.
pub fn header_fault(line: &str, format: &Format) -> Option<String> {
    let times = |column| words(line).filter(|word| format.named(word.text) == Some(Some(column))).count();
    let column = (0..format.columns.len()).find(|&column| times(column) != 1)?;
    let how = if times(column) == 0 { "lacks" } else { "has more than one column for" };
    (times(0) > 0 && words(line).all(|word| !word.is_label))
        .then(|| format.usage(format_args!("the header {how} {}", format.columns[column][0])))
}
