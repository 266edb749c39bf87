//! Splits lines into rows of cells. Quoting is that of CSV, so a row may take several lines.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::words::words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    /// Each word is a cell.
    Spaces,
    Sign(char),
}

impl Delimiter {
    /// The signs that `line` has, likeliest first, or else spaces.
    pub fn candidates(line: &str) -> Vec<Self> {
        let signs: Vec<Self> =
            ['\t', ';', ',', '|'].into_iter().filter(|&sign| line.contains(sign)).map(Self::Sign).collect();
        if signs.is_empty() { vec![Self::Spaces] } else { signs }
    }
}

/// Holds the latest row.
pub struct Rows {
    delimiter: Delimiter,
    csv: Box<csv_core::Reader>,
    is_in_quote: bool,
    /// The row as the CSV parser was given it.
    source: String,
    /// Its cells, one after the other, and the offset at which each ends.
    cell_bytes: Vec<u8>,
    cell_ends: Vec<usize>,
}

impl Rows {
    pub fn new(delimiter: Delimiter) -> Self {
        let mut builder = ReaderBuilder::new();
        if let Delimiter::Sign(sign) = delimiter {
            builder.delimiter(sign as u8);
        }
        Self {
            delimiter,
            csv: Box::new(builder.build()),
            is_in_quote: false,
            source: String::new(),
            cell_bytes: Vec::new(),
            cell_ends: Vec::new(),
        }
    }

    /// Whether the row goes on in the next line, because one of its quotes is open.
    pub fn is_in_quote(&self) -> bool {
        self.is_in_quote
    }

    /// Starts a row with `line`, or continues the one that is in a quote. A row that lacks the
    /// delimiter is split into words.
    pub fn push_line(&mut self, line: &str) {
        if !self.is_in_quote {
            self.source.clear();
            self.cell_bytes.clear();
            self.cell_ends.clear();
        }
        match self.delimiter {
            Delimiter::Sign(sign) if self.is_in_quote || line.contains(sign) => self.push_csv(line, sign),
            _ => self.push_words(line),
        }
    }

    /// Forgets a row that is in a quote.
    pub fn reset(&mut self) {
        self.csv.reset();
        self.is_in_quote = false;
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        let starts = std::iter::once(0).chain(self.cell_ends.iter().copied());
        let cells = starts.zip(&self.cell_ends).map(|(start, &end)| &self.cell_bytes[start..end]);
        cells.map(|cell| str::from_utf8(cell).unwrap_or("\u{fffd}"))
    }

    /// Whether a cell of this row is really two stray quotes, with the rows between them inside it.
    pub fn has_swallowed_rows(&self, cell: &str) -> bool {
        let Delimiter::Sign(sign) = self.delimiter else { return false };
        if !cell.contains('\n') {
            return false;
        }
        let properly_quoted = format!("\"{}\"", cell.replace('"', "\"\""));
        // A quote that is alone in its cell is a ditto mark.
        let starts_at_ditto_mark = cell.starts_with(['\n', sign]) && cell.contains(sign);
        starts_at_ditto_mark || !self.source.contains(&properly_quoted)
    }

    fn push_words(&mut self, line: &str) {
        for word in words(line) {
            self.cell_bytes.extend(word.text.bytes());
            self.cell_ends.push(self.cell_bytes.len());
        }
    }

    fn push_csv(&mut self, line: &str, sign: char) {
        let line_start = self.source.len();
        if line.contains('"') {
            // People type a space between a delimiter and a quote, and CSV has none.
            for piece in line.split_inclusive(sign) {
                let trimmed = piece.trim_start();
                self.source += if trimmed.starts_with('"') { trimmed } else { piece };
            }
        } else {
            self.source += line;
        }
        self.source.push('\n');
        let input = &self.source.as_bytes()[line_start..];

        // The parser writes into room that is made for it, and what it leaves is cut off again.
        let old_bytes = self.cell_bytes.len();
        let old_cells = self.cell_ends.len();
        let signs = memchr::memchr_iter(sign as u8, input).count();
        self.cell_bytes.resize(old_bytes + input.len() + 1, 0);
        self.cell_ends.resize(old_cells + signs + 2, 0);
        let (result, _, new_bytes, new_cells) =
            self.csv.read_record(input, &mut self.cell_bytes[old_bytes..], &mut self.cell_ends[old_cells..]);
        self.cell_bytes.truncate(old_bytes + new_bytes);
        self.cell_ends.truncate(old_cells + new_cells);
        self.is_in_quote = result != ReadRecordResult::Record;
    }
}
