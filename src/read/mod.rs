//! Turns text, as people type and save it, into cases. `docs/input.md` states the rules.
//!
//! The first lines decide the form ([`start`]), and that form's parser takes every line from then
//! on: [`list`], [`table`], [`json`] or [`page`]. Each parser puts values into a [`Draft`], which the
//! game validates when it is complete. Text that a parser passes over goes through [`prose`], which
//! refuses it if it holds a case.

mod draft;
mod error;
mod format;
mod header;
mod heading;
mod json;
mod list;
mod page;
mod pasted;
mod prose;
mod rows;
mod start;
mod table;
mod words;

use draft::Draft;
pub use error::ReadError;
pub use format::{ANSWER, Column, Fault, Format, Parse, SUBJECT, number, quoted};
pub use pasted::{Pasted, pasted};
use start::{CaseCount, Form, Lookahead};

/// A case, with the line on which it starts.
pub struct Located<T> {
    pub line: usize,
    pub case: T,
}

/// Takes lines one at a time, and gives out each case as soon as its last line has come.
pub struct Reader<'a, T> {
    draft: Draft<'a, T>,
    /// `None` until the first lines have decided it.
    form: Option<Form>,
    /// The lines that wait for that decision.
    first_lines: Vec<String>,
    /// The number of cases, if the input starts with it.
    announced: Option<CaseCount>,
    cases_read: usize,
}

impl<'a, T> Reader<'a, T> {
    pub fn new(format: Format, parse: Parse<'a, T>) -> Self {
        Self {
            draft: Draft::new(format, parse),
            form: None,
            first_lines: Vec::new(),
            announced: None,
            cases_read: 0,
        }
    }

    /// For input that is known to be a list, and whose first number is never the number of cases.
    pub fn for_list(format: Format, parse: Parse<'a, T>) -> Self {
        Self { form: Some(Form::List), ..Self::new(format, parse) }
    }

    /// Adds the cases that end in this line to `cases`. A bad line adds none.
    #[inline]
    pub fn line(&mut self, line: &str, cases: &mut Vec<Located<T>>) -> Result<(), ReadError> {
        let Some(form) = &mut self.form else {
            self.first_lines.push(line.into());
            return self.decide_form(Lookahead::MayWait, cases);
        };
        let before = cases.len();
        let draft = &mut self.draft;
        draft.line += 1;
        let mut result = match form {
            Form::List => list::line(line, draft, cases),
            Form::Table(table) => table.line(line, draft, cases),
            Form::Json(objects) => objects.line(line, draft, cases),
            Form::Page(page) => page.line(line, draft, cases),
        };
        self.cases_read += cases.len() - before;
        if result.is_ok() {
            result = self.check_not_too_many();
        }
        if result.is_err() {
            cases.truncate(before);
        }
        result
    }

    /// For when more input must be waited for: reports a bad value without the rest of its case.
    pub fn check_so_far(&self) -> Result<(), ReadError> {
        match self.form {
            Some(Form::List) => self.draft.check_so_far(),
            _ => Ok(()),
        }
    }

    /// For input that is being typed. Nobody types a title, so a first line that is no case is
    /// reported at once, without waiting for a header below it.
    pub fn rule_out_title(&mut self, cases: &mut Vec<Located<T>>) -> Result<(), ReadError> {
        if self.first_lines.iter().any(|line| start::may_be_title(line, &self.draft.format)) {
            self.decide_form(Lookahead::Exhausted, cases)?;
        }
        Ok(())
    }

    /// For when there is no more input.
    pub fn end(&mut self, cases: &mut Vec<Located<T>>) -> Result<(), ReadError> {
        if self.form.is_none() {
            self.decide_form(Lookahead::Exhausted, cases)?;
        }
        match &mut self.form {
            Some(Form::Table(table)) => table.end()?,
            Some(Form::Json(objects)) => objects.end(&self.draft)?,
            Some(Form::Page(page)) => page.close_example(&mut self.draft)?,
            Some(Form::List) | None => list::end(&self.draft)?,
        }
        match self.announced {
            Some(CaseCount { count, line }) if count != self.cases_read => Err(ReadError::new(
                line,
                format_args!(
                    "this gives the number of cases as {count}, but the input has {}",
                    self.cases_read
                ),
            )),
            _ => Ok(()),
        }
    }

    #[inline]
    fn check_not_too_many(&self) -> Result<(), ReadError> {
        match self.announced {
            Some(CaseCount { count, line }) if self.cases_read > count => {
                Err(self.draft.error(format_args!(
                    "this is case {}, but line {line} gives the number of cases as {count}",
                    self.cases_read
                )))
            }
            _ => Ok(()),
        }
    }

    /// Decides the form if the first lines allow it, and then reads them.
    fn decide_form(&mut self, lookahead: Lookahead, cases: &mut Vec<Located<T>>) -> Result<(), ReadError> {
        let Some(start) = start::decide(&self.first_lines, lookahead, &self.draft)? else {
            return Ok(());
        };
        let mut lines = std::mem::take(&mut self.first_lines);
        if let Some(announced) = start.announced {
            announced.erase_from(&mut lines);
        }
        self.form = Some(start.form);
        self.announced = start.announced;
        self.draft.line = start.lines_used;
        for line in &lines[start.lines_used..] {
            self.line(line, cases)?;
        }
        Ok(())
    }
}
