//! Rows under a header: CSV with any usual delimiter, Markdown, or columns of words.

use super::Located;
use super::draft::Draft;
use super::error::ReadError;
use super::header::Header;
use super::prose::Prose;
use super::rows::Rows;
use super::words::{is_blank, is_comment};

pub struct Table {
    header: Header,
    rows: Rows,
    /// The line in which the latest row starts.
    row_start: usize,
}

impl Table {
    pub fn new(header: Header) -> Self {
        Self { rows: Rows::new(header.delimiter), header, row_start: 0 }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn line<T>(
        &mut self,
        line: &str,
        draft: &mut Draft<T>,
        cases: &mut Vec<Located<T>>,
    ) -> Result<(), ReadError> {
        if !self.rows.is_in_quote() {
            // A comment in a later cell ends with that cell, and the row goes on.
            if is_blank(line) && (is_comment(line) || !line.contains('#')) {
                return Ok(());
            }
            self.row_start = draft.line;
        }
        self.rows.push_line(line);
        if self.rows.is_in_quote() {
            return Ok(());
        }

        // The case and its errors belong to the row's first line.
        let current_line = draft.line;
        draft.line = self.row_start;
        let row = self.row(draft);
        draft.line = current_line;

        match row {
            Ok(Some(case)) => cases.push(case),
            Ok(None) => {}
            Err(error) if self.row_start < current_line => return Err(error),
            // Files that have been joined repeat their headers.
            Err(error) => {
                let header = Header::parse(line, &draft.format).ok_or(error)?;
                Prose::default().pass_over(line, current_line, draft)?;
                *self = Self::new(header);
            }
        }
        Ok(())
    }

    pub fn end(&self) -> Result<(), ReadError> {
        if self.rows.is_in_quote() {
            return Err(ReadError::new(self.row_start, "a quote in this row is never closed"));
        }
        Ok(())
    }

    /// Whether a line, taken alone, is a valid row or the start of one.
    pub fn is_row<T>(&mut self, line: &str, draft: &Draft<T>) -> bool {
        self.rows.push_line(line);
        if self.rows.is_in_quote() {
            self.rows.push_line("\"");
        }
        let row = self.row(&mut Draft::new(draft.format, draft.parse));
        self.rows.reset();
        matches!(row, Ok(Some(_)))
    }

    /// The case in the row that has just ended, unless all its cells are empty.
    fn row<T>(&self, draft: &mut Draft<T>) -> Result<Option<Located<T>>, ReadError> {
        draft.clear();
        for (index, cell) in self.rows.cells().enumerate() {
            if self.rows.has_swallowed_rows(cell) {
                let problem = "a quote in this row is not closed within its cell, and takes in the next rows";
                return Err(draft.error(problem));
            }
            if index >= self.header.columns.len() {
                if !is_blank(cell) {
                    return Err(draft.error("the row has more values than the header has names"));
                }
            } else if let Some(column) = self.header.columns[index] {
                draft.set_from_cell(column, cell)?;
            }
        }
        if draft.is_empty() && self.rows.cells().all(|cell| cell.trim().is_empty()) {
            return Ok(None);
        }
        draft.finish().map(Some)
    }
}
