//! JSON objects, one a case: on lines of their own, or in an array.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::case::{Case, Found, ReadError};
use super::list;
use super::table::check_comment;

/// An object is parsed again with each line that may end it, so its length is bounded.
const MOST_LINES: usize = 1_000;

/// An object's members in their order. A map would keep only one of two with the same name.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Self)
    }
}

/// `open` holds the lines of an object that has not ended.
pub fn line<T>(
    open: &mut Vec<String>,
    line: &str,
    case: &mut Case<T>,
    found: &mut Found<T>,
) -> Result<(), ReadError> {
    if line.trim_start().starts_with('#') {
        return check_comment(line, case);
    }
    open.push(line.into());
    let (text, last) = (open.join("\n"), case.line);
    let mut rest = &*text;
    case.line = last + 1 - open.len();
    loop {
        rest = rest.trim_start_matches(|symbol: char| symbol.is_whitespace() || "[],".contains(symbol));
        let mut objects = serde_json::Deserializer::from_str(rest).into_iter();
        match objects.next().filter(|_| !rest.starts_with('#')) {
            Some(Ok(members)) => found.push(object(members, case)?),
            Some(Err(error)) if !error.is_eof() || open.len() > MOST_LINES => {
                let problem = error
                    .to_string()
                    .replace(&format!(" at line {} column {}", error.line(), error.column()), "");
                return Err(
                    case.error(format_args!("the JSON object that starts here is not valid: {problem}"))
                );
            }
            unfinished => {
                *open = rest.split('\n').map(String::from).filter(|_| unfinished.is_some()).collect();
                case.line = last;
                return Ok(());
            }
        }
        (rest, case.line) = (&rest[objects.byte_offset()..], last);
    }
}

fn object<T>(Members(members): Members, case: &mut Case<T>) -> Result<(usize, T), ReadError> {
    for (name, value) in members {
        let text = serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned());
        match case.format.named(&name).flatten() {
            Some(column) if case.has(column) => {
                return Err(case.error(format_args!("{} is given twice", case.format.columns[column][0])));
            }
            Some(column) => case.set_cell(column, &text)?,
            None if name == "input" && case.filled() == 0 => list::gather(&text, 0, case, |_| Ok(()))?,
            None if case.is_in(&text) => return Err(case.error(format_args!("{name:?} holds another case"))),
            None => {}
        }
    }
    case.finish()
}

pub fn end<T>(open: &[String], case: &Case<T>) -> Result<(), ReadError> {
    if open.is_empty() { Ok(()) } else { Err(case.error("the last JSON object is not closed")) }
}
