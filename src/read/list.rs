//! Values in their order or with labels, on any number of lines.

use super::Located;
use super::draft::Draft;
use super::error::ReadError;
use super::format::{ANSWER, Format, MOST_COLUMNS, Named, has_name, quoted};
use super::header;
use super::heading::heading_length;
use super::words::{Word, Words, is_blank, words};

#[inline]
pub fn line<T>(line: &str, draft: &mut Draft<T>, cases: &mut Vec<Located<T>>) -> Result<(), ReadError> {
    if let Some(case) = plain_case(line, draft) {
        cases.push(Located { line: draft.line, case });
        return Ok(());
    }
    // Most lines start with a value, and so need no search for a heading or a rule.
    let mut start = 0;
    if !starts_with_symbol(line, &draft.format) {
        start = heading_length(line);
        if is_blank(&line[start..]) {
            return header::check_blank_line(line, draft);
        }
    }
    // A line that is a whole case does not supply what the case before it lacks.
    if draft.filled() > 0 && is_whole_case(&line[start..], &draft.format) {
        return Err(draft.incomplete());
    }
    let mut values = Values::new(line, start);
    while values.fill(draft)? {
        values.check_next_starts_case(draft)?;
        cases.push(draft.finish()?);
    }
    Ok(())
}

/// Fails if a case has been started.
pub fn end<T>(draft: &Draft<T>) -> Result<(), ReadError> {
    if draft.is_empty() { Ok(()) } else { Err(draft.incomplete()) }
}

/// The fast path, for the usual line: one valid case, with single spaces between its values.
#[inline]
fn plain_case<T>(line: &str, draft: &Draft<T>) -> Option<T> {
    if !draft.is_empty() || line.starts_with(['"', '{']) {
        return None;
    }
    // The numbers are split off from the end, so that the long subject is not searched for spaces.
    let values = &mut [""; MOST_COLUMNS][..draft.format.columns.len()];
    let mut rest = line;
    for value in values[1..].iter_mut().rev() {
        let space = rest.bytes().rposition(|byte| byte == b' ')?;
        *value = &rest[space + 1..];
        rest = &rest[..space];
    }
    values[0] = rest;
    (draft.parse)(values).ok()
}

/// Whether a line starts with a character of a subject, perhaps after a quote.
#[inline]
fn starts_with_symbol(line: &str, format: &Format) -> bool {
    let first = line.trim_start_matches('"').bytes().next();
    first.is_some_and(|first| format.symbols.bytes().any(|symbol| symbol == first))
}

/// Whether `text` is a subject and as many more words as a case has.
fn is_whole_case(text: &str, format: &Format) -> bool {
    let mut words = words(text);
    let starts_case =
        words.next().is_some_and(|first| !first.is_label && format.resembles_subject(first.text));
    starts_case && 1 + words.take(MOST_COLUMNS).count() == format.columns.len()
}

/// The words of a line, on their way into drafts.
pub struct Values<'a> {
    text: &'a str,
    words: Words<'a>,
    /// What stood before the last value.
    last_gap: &'a str,
    /// The offset of the last value in `text`, and the number of characters before it in the line.
    last_start: usize,
    last_indent: usize,
}

impl<'a> Values<'a> {
    /// The words of `line` from the offset `start` on.
    pub fn new(line: &'a str, start: usize) -> Self {
        let text = &line[start..];
        Self {
            text,
            words: words(text),
            last_gap: "",
            last_start: 0,
            last_indent: line[..start].chars().count(),
        }
    }

    /// Puts words into `draft` until it is complete or they run out. Returns whether it is complete.
    #[inline]
    pub fn fill<T>(&mut self, draft: &mut Draft<T>) -> Result<bool, ReadError> {
        while let Some(word) = self.words.next() {
            self.take(word, draft)?;
            if draft.is_complete() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Puts all the words into `draft`, for text that holds at most one case.
    pub fn fill_single<T>(mut self, draft: &mut Draft<T>) -> Result<(), ReadError> {
        while let Some(word) = self.words.next() {
            self.take(word, draft)?;
        }
        Ok(())
    }

    /// After a complete case, fails unless the next word can start another one. A few digits, as in
    /// `1,000`, can do so only if a whole case follows.
    pub fn check_next_starts_case<T>(&self, draft: &Draft<T>) -> Result<(), ReadError> {
        let mut rest = self.words.clone();
        let Some(next) = rest.next() else { return Ok(()) };
        if next.is_label {
            return Ok(());
        }
        let may_be_thousands = next.text.len() <= 3 && next.text.parse::<u16>().is_ok();
        let is_cut_short = 1 + rest.take(MOST_COLUMNS).count() < draft.format.columns.len();
        if !draft.format.resembles_subject(next.text) || (may_be_thousands && is_cut_short) {
            return Err(too_many(&next, draft));
        }
        Ok(())
    }

    #[inline]
    fn take<T>(&mut self, word: Word<'a>, draft: &mut Draft<T>) -> Result<(), ReadError> {
        if word.is_one_of(&["input"]) {
            return Ok(());
        }
        if word.is_label {
            return take_label(&word, draft);
        }
        let column = match draft.label.take() {
            Some(Named::Column(column)) => column,
            Some(Named::Unused) => return Ok(()),
            None => draft.first_missing().ok_or_else(|| too_many(&word, draft))?,
        };
        let delimiters = word.gap.bytes().filter(|byte| matches!(byte, b',' | b';' | b'|')).count();
        if draft.filled() > 0 && delimiters > 1 {
            return Err(draft.malformed(format_args!("{} is empty", draft.format.name(column))));
        }
        if Some(column) == draft.format.answer_column() && self.may_be_thousands(&word) {
            let problem = "may be the answer or a number's thousands; write numbers in digits only";
            return Err(draft.malformed(format_args!("{} {problem}", quoted(word.text))));
        }
        self.last_indent += self.text[self.last_start..word.start].chars().count();
        self.last_start = word.start;
        self.last_gap = word.gap;
        draft.set(column, word.text, Some(self.last_indent));
        Ok(())
    }

    /// Whether a word may be the end of the number before it, as in `o??x 1,234` or `o??x,1,000`.
    /// It is not if bare commas separate the other values too, as in `o??x,1,234`.
    fn may_be_thousands(&self, word: &Word) -> bool {
        let is_group = word.gap == "," && word.text.len() == 3 && word.text.parse::<u16>().is_ok();
        is_group && (word.text.starts_with('0') || !self.last_gap.ends_with(','))
    }
}

fn take_label<T>(word: &Word, draft: &mut Draft<T>) -> Result<(), ReadError> {
    if draft.label.is_some() {
        return Err(draft.malformed(format_args!("the label before {} has no value", quoted(word.text))));
    }
    let named = match draft.format.lookup(word.text) {
        Some(named) => named,
        None if draft.skips_answer && has_name(ANSWER, word.text) => Named::Unused,
        None => return Err(draft.malformed(format_args!("{} is not one of the labels", quoted(word.text)))),
    };
    match named {
        Named::Column(column) if draft.has(column) && draft.is_complete() => {
            Err(draft.error(format_args!("{} is given twice", draft.format.name(column))))
        }
        // The label starts the next case.
        Named::Column(column) if draft.has(column) => Err(draft.incomplete()),
        _ => {
            draft.label = Some(named);
            Ok(())
        }
    }
}

fn too_many<T>(word: &Word, draft: &Draft<T>) -> ReadError {
    draft.malformed(format_args!("{} is one value too many", quoted(word.text)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::number;

    #[test]
    fn the_usual_line_takes_the_fast_path() {
        let format = Format { columns: &[&["s"], &["R"]], unused: &[], symbols: "ox", is_answer: None };
        let parse = |values: &[&str]| Ok((values[0].to_string(), number(1, "R", values[1])?));
        let draft = Draft::new(format, &parse);
        assert_eq!(plain_case("oxx 12", &draft), Some(("oxx".into(), 12)));
        assert_eq!(plain_case("oxx,12", &draft), None);
    }
}
