//! Turns text, as people type and save it, into cases.
//!
//! The first lines decide the form, and one parser takes every line from then on. Each line becomes
//! part of a case, is passed over by a rule that `docs/input.md` states, or is an error.

mod case;
mod format;
mod json;
mod list;
mod page;
mod start;
mod table;
mod words;

use case::Case;
pub use case::{Found, ReadError};
pub use format::{ANSWER, Column, Fault, Format, Parse, number, quoted};
pub use list::pasted;
use start::Form;

/// Takes lines one at a time, and gives out each case as soon as its last line has come.
pub struct Reader<'a, T> {
    case: Case<'a, T>,
    /// `None` while the lines in `held` leave it open.
    form: Option<Form>,
    held: Vec<String>,
    /// The number of cases that the input announces, and the line that does so.
    announced: Option<(usize, usize)>,
    given: usize,
}

impl<'a, T> Reader<'a, T> {
    pub fn new(format: Format, parse: Parse<'a, T>) -> Self {
        Self { case: Case::new(format, parse), form: None, held: Vec::new(), announced: None, given: 0 }
    }

    /// For input that is a list of values, whose first number is never the number of cases.
    pub fn bare(format: Format, parse: Parse<'a, T>) -> Self {
        Self { form: Some(Form::List), ..Self::new(format, parse) }
    }

    /// Adds the cases that end in this line to `found`. A bad line adds none.
    #[inline]
    pub fn line(&mut self, line: &str, found: &mut Found<T>) -> Result<(), ReadError> {
        let Some(form) = &mut self.form else {
            self.held.push(line.into());
            return self.start(false, found);
        };
        let (case, before) = (&mut self.case, found.len());
        case.line += 1;
        let read = match form {
            Form::List => list::line(line, case, found),
            Form::Table(table) => table.line(line, case, found),
            Form::Json(object) => json::line(object, line, case, found),
            Form::Page(loose) => page::line(loose, line, case, found),
        };
        self.given += found.len() - before;
        let counted = read.and_then(|()| match self.announced {
            Some((count, line)) if self.given > count => Err(case.error(format_args!(
                "this is case {}, but line {line} gives the number of cases as {count}",
                self.given
            ))),
            _ => Ok(()),
        });
        counted.inspect_err(|_| found.truncate(before))
    }

    /// For when more input must be waited for: a slip is reported without the rest of its case.
    /// Nobody types a title, so if the input `is_typed`, a line that is no case is a slip too.
    pub fn pause(&mut self, is_typed: bool, found: &mut Found<T>) -> Result<(), ReadError> {
        let format = self.case.format;
        if is_typed && self.held.iter().any(|line| start::is_title(line, &format)) {
            self.start(true, found)?;
        }
        if matches!(self.form, Some(Form::List)) { self.case.check_so_far() } else { Ok(()) }
    }

    /// For when there is no more input.
    pub fn end(&mut self, found: &mut Found<T>) -> Result<(), ReadError> {
        self.start(true, found)?;
        match &self.form {
            Some(Form::Table(table)) => table.end()?,
            Some(Form::Json(object)) => json::end(object, &self.case)?,
            Some(Form::Page(_)) => page::end(&mut self.case)?,
            _ => self.case.end()?,
        }
        match self.announced {
            Some((count, line)) if count != self.given => Err(ReadError::new(
                line,
                format_args!("this gives the number of cases as {count}, but the input has {}", self.given),
            )),
            _ => Ok(()),
        }
    }

    /// Decides the form if the held lines allow it, or if it `must`, and then reads them.
    fn start(&mut self, must: bool, found: &mut Found<T>) -> Result<(), ReadError> {
        if self.form.is_none()
            && let Some(start) = start::decide(&mut self.held, must, &self.case)?
        {
            (self.form, self.announced, self.case.line) = (Some(start.form), start.count, start.skipped);
            let held = std::mem::take(&mut self.held);
            held[start.skipped..].iter().try_for_each(|line| self.line(line, found))?;
        }
        Ok(())
    }
}
