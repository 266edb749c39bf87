//! One case, as it is typed on the command line or pasted into a page's box.

use super::draft::Draft;
use super::error::ReadError;
use super::format::{Fault, Format, SUBJECT, number};
use super::heading::{AfterMarker, PageLine, find_marker};
use super::json;
use super::list::Values;
use super::prose::Prose;
use super::words::{is_blank, without_comment};

/// The values of one case as they were written. They are not validated, and some may be missing.
pub struct Pasted {
    format: Format,
    /// One for each column, and empty where it is missing.
    values: Vec<String>,
}

impl Pasted {
    /// The pattern, field or strip, which is empty if it is missing.
    pub fn subject(&self) -> &str {
        &self.values[SUBJECT]
    }

    /// The value that has this name in the format, if it was given.
    pub fn get(&self, name: &str) -> Option<&str> {
        let value = &self.values[self.format.column(name)?];
        if value.is_empty() { None } else { Some(value) }
    }

    /// One value for each column, as a [`Parse`](super::Parse) takes them. Missing ones are empty.
    pub fn values(&self) -> Vec<&str> {
        self.values.iter().map(String::as_str).collect()
    }
}

/// Reads a case as in a list, an example as on a page, or a JSON object.
pub fn pasted(format: Format, text: &str) -> Result<Pasted, ReadError> {
    let has_numbers = |values: &[&str]| check_numbers(values, &format);
    let mut draft;
    if json::starts_object(text) {
        draft = Draft::new(format, &has_numbers);
        json::fill_single(text, &mut draft)?;
    } else {
        draft = Draft::new(format, &|_| Ok(()));
        draft.skips_answer = true;
        let remark = fill_from_example(text, &mut draft)?;
        if Prose::explaining(&draft).pass_over(&remark, 1, &Draft::new(format, &has_numbers)).is_err() {
            return Err(draft.error("this is more than one example; give one at a time"));
        }
    }
    let values = draft.texts()[..format.columns.len()].iter().map(|value| value.to_string()).collect();
    Ok(Pasted { format, values })
}

/// Stands in for the game's validation in text that is passed over. There, any subject with enough
/// numbers counts as a case.
fn check_numbers(values: &[&str], format: &Format) -> Result<(), Fault> {
    for (column, value) in values[..format.case_length()].iter().enumerate() {
        if column != SUBJECT {
            number(column, format.name(column), value)?;
        }
    }
    Ok(())
}

/// Fills `draft` from an example's lines, and returns the remark after its answer.
fn fill_from_example(text: &str, draft: &mut Draft<()>) -> Result<String, ReadError> {
    let mut example = String::new();
    for line in text.lines() {
        let line = PageLine::new(line);
        if !is_blank(line.body()) {
            example += without_comment(line.body());
            example.push(' ');
        }
    }
    let Some(marker) = find_marker(&example) else {
        Values::new(&example, 0).fill_single(draft)?;
        return Ok(String::new());
    };
    Values::new(&example[..marker.start], 0).fill_single(draft)?;
    let AfterMarker { answer, remark } = AfterMarker::new(&example[marker.end..]);
    if let Some(column) = draft.format.answer_column() {
        draft.set_from_cell(column, answer)?;
    }
    Ok(remark.into())
}
