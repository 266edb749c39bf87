//! The one check on text that is passed over: a title, a page's prose or an ignored JSON key holds
//! no case. Without it, an example in a form that no parser knows would be lost in silence.
//!
//! Text holds a case if valid values stand in their order with only names between them, or if a
//! subject stands among labels for all the other values. An answer after a marker such as `Output:`
//! also shows that there is one. Text may repeat the case that it explains, as a report of `stress`
//! does, unless an answer comes straight after it, or later with a label or a marker.

use super::draft::Draft;
use super::error::ReadError;
use super::format::{Format, MOST_COLUMNS, SUBJECT};
use super::heading::{MARKER_ENDINGS, MARKER_WORDS, is_example_number};
use super::words::{Word, is_label, words};

/// A stretch of text that is being passed over. A case may be spread over several of its lines.
#[derive(Default)]
pub struct Prose {
    /// The values of the case that has just been read, without its answer.
    explained: Vec<String>,
    /// The latest words that were not names, up to as many as a case has.
    in_order: Vec<String>,
    /// The latest subject and labelled values, by column. A line without a label ends them.
    by_label: [String; MOST_COLUMNS],
    previous: Previous,
    /// Whether the explained case has been repeated.
    has_repeated: bool,
}

/// What the last word says about the next one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Previous {
    #[default]
    Nothing,
    /// A label for this column.
    Label(usize),
    /// A word such as `Output`, which an example's number would make a marker.
    MarkerStart,
    Marker,
}

impl Prose {
    /// For the text that goes with the case in `draft`.
    pub fn explaining<T>(draft: &Draft<T>) -> Self {
        let values = &draft.texts()[..draft.format.case_length()];
        Self { explained: values.iter().map(|value| value.to_string()).collect(), ..Self::default() }
    }

    /// Passes over `text`, comments included, or refuses it. It stands in the line `line`.
    pub fn pass_over<T>(&mut self, text: &str, line: usize, draft: &Draft<T>) -> Result<(), ReadError> {
        // A tab separates words as a space does, but makes no comment of a # before it.
        let text = text.replace([' ', '*'], "\t");
        let mut has_label = false;
        for word in words(&text).skip_while(is_bullet) {
            if self.previous == Previous::MarkerStart && is_example_number(&word, &text) {
                self.previous = Previous::Marker;
                continue;
            }
            let bare = without_marks(word.text);
            let word = Word { text: bare, is_label: is_label(bare, &text[word.end()..]), ..word };
            has_label |= word.is_label;
            let holds_case = self.take_word(&word, draft);
            if holds_case {
                let problem = "a case or its answer stands among other words here, and would be passed over";
                return Err(ReadError::new(
                    line,
                    format_args!("{problem}; give it a line or an object of its own"),
                ));
            }
        }
        if !has_label {
            self.by_label = Default::default();
        }
        Ok(())
    }

    /// Takes in a word, and says whether it shows that the text holds a case.
    fn take_word<T>(&mut self, word: &Word, draft: &Draft<T>) -> bool {
        let format = &draft.format;
        if word.is_label || format.lookup(word.text).is_some() {
            self.take_name(word, format);
            return self.has_repeated && self.previous == Previous::Marker;
        }
        if format.accepts_answer(word.text) && self.expects_answer(format) {
            return true;
        }
        self.take_value(word.text, format);

        let Some(case) = self.latest_case(draft) else { return false };
        let has_answer =
            format.answer_column().is_some_and(|column| format.accepts_answer(&self.by_label[column]));
        if has_answer || !self.is_explained(case) {
            return true;
        }
        self.in_order.clear();
        self.by_label = Default::default();
        self.has_repeated = true;
        false
    }

    fn take_name(&mut self, word: &Word, format: &Format) {
        let is_marker_word = word.is_one_of(&MARKER_WORDS) || word.is_one_of(&MARKER_ENDINGS);
        self.previous = match (word.is_label, format.column(word.text)) {
            (true, _) if is_marker_word => Previous::Marker,
            (false, _) if is_marker_word => Previous::MarkerStart,
            (true, Some(column)) => Previous::Label(column),
            _ => Previous::Nothing,
        };
    }

    /// Whether an answer in the next word would be given to some case.
    fn expects_answer(&self, format: &Format) -> bool {
        match self.previous {
            Previous::Marker => true,
            Previous::Label(column) if Some(column) == format.answer_column() => self.has_repeated,
            _ => self.has_repeated && self.in_order.is_empty(),
        }
    }

    fn take_value(&mut self, text: &str, format: &Format) {
        if self.in_order.len() == format.case_length() {
            self.in_order.remove(0);
        }
        self.in_order.push(text.into());
        if let Previous::Label(column) = self.previous {
            self.by_label[column] = text.into();
        } else if text.len() > 1 && format.is_all_symbols(text) {
            self.by_label[SUBJECT] = text.into();
        }
        self.previous = Previous::Nothing;
    }

    /// The valid case that the latest words make, in their order or by their labels.
    fn latest_case<T>(&self, draft: &Draft<T>) -> Option<&[String]> {
        let by_label = &self.by_label[..draft.format.case_length()];
        [self.in_order.as_slice(), by_label].into_iter().find(|values| is_case(values, draft))
    }

    fn is_explained(&self, case: &[String]) -> bool {
        case.len() == self.explained.len()
            && case
                .iter()
                .zip(&self.explained)
                .all(|(value, explained)| value.eq_ignore_ascii_case(explained))
    }
}

/// Whether a word is only marks, such as the `>` or `//` before a line.
fn is_bullet(word: &Word) -> bool {
    without_marks(word.text).is_empty()
}

/// A word without the marks around it, such as a quotation's `>` or a sentence's full stop.
fn without_marks(word: &str) -> &str {
    word.trim_matches(|symbol: char| !symbol.is_alphanumeric() && symbol != '?')
}

/// Whether `values` are a valid case, which lacks at most its answer.
fn is_case<T>(values: &[String], draft: &Draft<T>) -> bool {
    let format = &draft.format;
    if values.len() < format.case_length() || values.iter().any(String::is_empty) {
        return false;
    }
    if !format.is_all_symbols(&values[SUBJECT]) {
        return false;
    }
    let mut texts: Vec<&str> = values.iter().map(String::as_str).collect();
    texts.resize(format.columns.len(), "");
    match (draft.parse)(&texts) {
        Ok(_) => true,
        Err(fault) => Some(fault.column) == format.answer_column(),
    }
}
