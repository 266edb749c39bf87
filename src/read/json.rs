//! JSON objects, one a case: on lines of their own, or in an array.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Located;
use super::draft::Draft;
use super::error::ReadError;
use super::format::quoted;
use super::header::check_blank_line;
use super::list::Values;
use super::prose::Prose;
use super::words::{is_comment, words};

/// An object is parsed again with each line that may end it, so its length is bounded.
const MOST_LINES: usize = 1_000;

/// Whether `text` starts with an object's first key. `{"o??x", 2}` does not.
pub fn starts_object(text: &str) -> bool {
    let signs = text.chars().filter(|&sign| !sign.is_whitespace() && sign != '[');
    signs.take(2).eq(['{', '"']) && words(text).next().is_some_and(|word| word.is_label)
}

#[derive(Default)]
pub struct Objects {
    /// The lines of an object that has not ended.
    unfinished: Vec<String>,
}

impl Objects {
    pub fn line<T>(
        &mut self,
        line: &str,
        draft: &mut Draft<T>,
        cases: &mut Vec<Located<T>>,
    ) -> Result<(), ReadError> {
        if is_comment(line) {
            return check_blank_line(line, draft);
        }
        let current_line = draft.line;
        // A case and its errors belong to its object's first line.
        draft.line -= self.unfinished.len();
        self.unfinished.push(line.into());
        let text = self.unfinished.join("\n");
        let mut rest = text.as_str();
        loop {
            rest = rest.trim_start_matches(|symbol: char| symbol.is_whitespace() || "[],".contains(symbol));
            if rest.is_empty() || is_comment(rest) {
                self.unfinished.clear();
                break;
            }
            match parse_object(rest) {
                Ok((object, after)) => {
                    object.fill(draft)?;
                    cases.push(draft.finish()?);
                    draft.line = current_line;
                    rest = after;
                }
                Err(error) if error.is_eof() && self.unfinished.len() <= MOST_LINES => {
                    self.unfinished = rest.split('\n').map(String::from).collect();
                    break;
                }
                Err(error) => return Err(invalid(&error, draft)),
            }
        }
        draft.line = current_line;
        Ok(())
    }

    pub fn end<T>(&self, draft: &Draft<T>) -> Result<(), ReadError> {
        if self.unfinished.is_empty() {
            Ok(())
        } else {
            Err(draft.error("the last JSON object is not closed"))
        }
    }
}

/// Fills `draft` from text that is one object, perhaps in an array.
pub fn fill_single<T>(text: &str, draft: &mut Draft<T>) -> Result<(), ReadError> {
    let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || "[],".contains(symbol));
    let object: Object = serde_json::from_str(text).map_err(|error| invalid(&error, draft))?;
    object.fill(draft)
}

/// The object that `text` starts with, and the text after it.
fn parse_object(text: &str) -> serde_json::Result<(Object<'_>, &str)> {
    let mut objects = serde_json::Deserializer::from_str(text).into_iter();
    let object = objects.next().unwrap_or_else(|| Err(serde::de::Error::custom("there is none")))?;
    Ok((object, &text[objects.byte_offset()..]))
}

fn invalid<T>(error: &serde_json::Error, draft: &Draft<T>) -> ReadError {
    // The parser counts lines from the object's start, which would mislead.
    let place = format!(" at line {} column {}", error.line(), error.column());
    let problem = error.to_string().replace(&place, "");
    draft.error(format_args!("the JSON object that starts here is not valid: {problem}"))
}

/// An object's keys and values. A map would keep only one of two values with the same key.
#[derive(Default)]
struct Object<'a> {
    members: Vec<(String, &'a RawValue)>,
}

impl Object<'_> {
    /// Takes `input` first, the named values next and the ignored keys last, so that the order in
    /// which they are written makes no difference.
    fn fill<T>(&self, draft: &mut Draft<T>) -> Result<(), ReadError> {
        let is_input = |key: &str| key.eq_ignore_ascii_case("input");
        for (key, value) in &self.members {
            if is_input(key) {
                if !draft.is_empty() {
                    return Err(draft.error("input is given twice"));
                }
                for line in text_of(value).lines() {
                    Values::new(line, 0).fill_single(draft)?;
                }
            }
        }
        let mut ignored = Vec::new();
        for (key, value) in &self.members {
            match draft.format.column(key) {
                Some(column) => draft.set_from_cell(column, &text_of(value))?,
                None if is_input(key) => {}
                None => ignored.push((key, value)),
            }
        }
        for (key, value) in ignored {
            pass_over(key, value, draft)?;
        }
        Ok(())
    }
}

/// A string's content, or any other value as it is written.
fn text_of(value: &RawValue) -> Cow<'_, str> {
    let written = value.get();
    if !written.starts_with('"') {
        return written.into();
    }
    if !written.contains('\\') {
        return written.trim_matches('"').into();
    }
    match serde_json::from_str::<String>(written) {
        Ok(content) => content.into(),
        Err(_) => written.into(),
    }
}

fn pass_over<T>(key: &str, value: &RawValue, draft: &Draft<T>) -> Result<(), ReadError> {
    // A number, `true`, `false` or `null` is too little to be a case.
    if !value.get().starts_with(['"', '[', '{']) {
        return Ok(());
    }
    let mut text = text_of(value);
    if text.contains('\\') {
        // Strings within an array or an object still have their escapes.
        text = text.replace("\\n", " ").replace("\\r", " ").replace("\\t", " ").into();
    }
    if Prose::explaining(draft).pass_over(&text, draft.line, draft).is_err() {
        return Err(
            draft.error(format_args!("{} holds another case; give it an object of its own", quoted(key)))
        );
    }
    Ok(())
}

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.members.push(member);
        }
        Ok(self)
    }
}
