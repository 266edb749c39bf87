//! A problem page that was saved as text: a list of examples, with prose around them.
//!
//! An example is values on lines that hold nothing else, then a marker such as `Returns:`, and then
//! the answer. A subject and at least one more value start one, which must then be completed.
//! Fewer values than that turn out to be prose, such as a field that an explanation shows.

use super::Located;
use super::draft::Draft;
use super::error::ReadError;
use super::format::{Format, Named, SUBJECT};
use super::header::check_blank_line;
use super::heading::{AfterMarker, PageLine, find_marker};
use super::list::Values;
use super::prose::Prose;
use super::words::{Word, is_blank, words};

/// Whether a line starts with a marker, which is the sign of a page. `expected: 2` is not enough,
/// since lists have that label too.
pub fn starts_with_marker(line: &str) -> bool {
    let line = PageLine::new(line);
    let body = line.body();
    let Some(first) = words(body).next() else { return false };
    let is_list_label = first.is_label && first.is_one_of(&["expected"]);
    !is_list_label && find_marker(body).is_some_and(|marker| marker.start == first.start)
}

pub struct Page {
    answer_column: usize,
    /// Whether a marker has come, but not yet its answer.
    awaits_answer: bool,
    /// The text of the values in the draft, for when they turn out to be prose.
    drafted: String,
    prose: Prose,
}

impl Page {
    pub fn new(answer_column: usize) -> Self {
        Self { answer_column, awaits_answer: false, drafted: String::new(), prose: Prose::default() }
    }

    pub fn line<T>(
        &mut self,
        line: &str,
        draft: &mut Draft<T>,
        cases: &mut Vec<Located<T>>,
    ) -> Result<(), ReadError> {
        let line = PageLine::new(line);
        let body = line.body();
        if is_blank(body) {
            return check_blank_line(&line.text, draft);
        }
        let marker = find_marker(body);
        if marker.is_none() && self.awaits_answer {
            self.awaits_answer = false;
            if is_answer_due(body, draft) {
                return self.answer(body, draft, cases);
            }
        }

        let values_end = line.body_start + marker.map_or(body.len(), |marker| marker.start);
        let values = &line.text[line.body_start..values_end];
        if let Some(first) = words(values).next() {
            if !are_values(values, &draft.format) {
                return self.prose(body, draft);
            }
            if starts_example(&first, values, draft) {
                self.close_example(draft)?;
            } else if !continues_example(&first, draft) {
                return self.prose(body, draft);
            }
            self.take_values(&line.text[..values_end], line.body_start, draft, cases)?;
        }

        match marker {
            Some(marker) if is_answer_due(&body[marker.end..], draft) => {
                self.answer(&body[marker.end..], draft, cases)
            }
            Some(marker) => self.prose(&body[marker.start..], draft),
            None => Ok(()),
        }
    }

    /// Empties the draft. It is an error if it holds an example, and otherwise it was prose.
    pub fn close_example<T>(&mut self, draft: &mut Draft<T>) -> Result<(), ReadError> {
        if has_example(draft) {
            return Err(draft.incomplete());
        }
        draft.clear();
        let drafted = std::mem::take(&mut self.drafted);
        if drafted.is_empty() { Ok(()) } else { self.prose.pass_over(&drafted, draft.line, draft) }
    }

    /// Takes the values of `line` from the offset `start` on. They may include answers, as in a list.
    fn take_values<T>(
        &mut self,
        line: &str,
        start: usize,
        draft: &mut Draft<T>,
        cases: &mut Vec<Located<T>>,
    ) -> Result<(), ReadError> {
        self.awaits_answer = false;
        self.drafted += &line[start..];
        self.drafted.push(' ');
        let mut values = Values::new(line, start);
        while values.fill(draft)? {
            values.check_next_starts_case(draft)?;
            self.finish_example(draft, cases)?;
        }
        Ok(())
    }

    /// Takes the text after a marker. If it is empty, the answer is in a later line.
    fn answer<T>(
        &mut self,
        text: &str,
        draft: &mut Draft<T>,
        cases: &mut Vec<Located<T>>,
    ) -> Result<(), ReadError> {
        let AfterMarker { answer, remark } = AfterMarker::new(text);
        draft.set_from_cell(self.answer_column, answer)?;
        self.awaits_answer = !draft.has(self.answer_column);
        if self.awaits_answer {
            return Ok(());
        }
        self.finish_example(draft, cases)?;
        self.prose.pass_over(remark, draft.line, draft)
    }

    fn finish_example<T>(
        &mut self,
        draft: &mut Draft<T>,
        cases: &mut Vec<Located<T>>,
    ) -> Result<(), ReadError> {
        self.prose = Prose::explaining(draft);
        self.drafted.clear();
        cases.push(draft.finish()?);
        Ok(())
    }

    /// Passes over prose. An example that has been started stays open.
    fn prose<T>(&mut self, text: &str, draft: &mut Draft<T>) -> Result<(), ReadError> {
        if !has_example(draft) {
            self.close_example(draft)?;
        }
        self.prose.pass_over(text, draft.line, draft)
    }
}

fn has_example<T>(draft: &Draft<T>) -> bool {
    draft.has(SUBJECT) && draft.filled() > 1
}

/// Whether the text after a marker is to be read as an answer. In `Returns: long` it is not, unless
/// an example is waiting for one.
fn is_answer_due<T>(text: &str, draft: &Draft<T>) -> bool {
    has_example(draft) || words(text).all(|word| draft.format.accepts_answer(word.text))
}

/// Whether the words are all values, or labels and their values.
fn are_values(text: &str, format: &Format) -> bool {
    let mut is_after_label = false;
    for (index, word) in words(text).enumerate() {
        let is_label = word.is_label && format.lookup(word.text).is_some();
        let is_value = if index == 0 {
            word.text.chars().all(|symbol| symbol.is_ascii_digit() || format.symbols.contains(symbol))
        } else {
            word.text.parse::<f64>().is_ok() || format.accepts_answer(word.text)
        };
        if !(is_label || is_after_label || is_value) {
            return false;
        }
        is_after_label = is_label;
    }
    true
}

/// Whether `values`, whose first word is `first`, start another example: with a subject, or with a
/// label for a value that the draft already has.
fn starts_example<T>(first: &Word, values: &str, draft: &Draft<T>) -> bool {
    if first.is_label {
        return matches!(draft.format.lookup(first.text), Some(Named::Column(column)) if draft.has(column));
    }
    if draft.label.is_some() || !draft.format.resembles_subject(first.text) {
        return false;
    }
    // A word such as 10 is a number, unless it is in quotes or starts a whole case.
    let may_be_number = !first.text.starts_with('0') && first.text.parse::<u64>().is_ok();
    let is_quoted = first.gap.ends_with(['"', '“']);
    !may_be_number || is_quoted || words(values).count() >= draft.format.case_length()
}

/// Whether values that start with the word `first` belong in the draft. Numbers need a subject.
fn continues_example<T>(first: &Word, draft: &Draft<T>) -> bool {
    first.is_label || draft.label.is_some() || draft.has(SUBJECT)
}
