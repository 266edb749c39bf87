//! Decides an input's form from its first lines.

use super::case::{Case, ReadError};
use super::format::Format;
use super::page::has_marker;
use super::table::{Table, check_comment, header_fault};
use super::words::{is_blank, is_comment, words};

/// How many lines may stand above a header, and how many are searched for the signs of a page.
const TITLE_LINES: usize = 100;
const PAGE_LINES: usize = 2_000;
const PAGE_BYTES: usize = 1 << 20;

pub enum Form {
    List,
    Table(Table),
    /// With the lines of an object that has not ended.
    Json(Vec<String>),
    /// With its latest loose numbers.
    Page(String),
}

pub struct Start {
    pub form: Form,
    /// The lines of the title and the header.
    pub skipped: usize,
    /// The number of cases, and the line that gives it.
    pub count: Option<(usize, usize)>,
}

/// A title starts with a word that is no value, or goes on in words, as `100 hard cases` does.
pub fn is_title(line: &str, format: &Format) -> bool {
    let is_value = |word: &str| format.is_subject(word) || word.parse::<i64>().is_ok();
    let mut texts = words(line).map(|word| word.text);
    let starts_case = texts.next().is_some_and(is_value) && texts.next().is_none_or(is_value);
    !is_blank(line)
        && !starts_case
        && !words(line).any(|word| word.is_label && format.named(word.text).is_some())
}

/// Whether the first word, in the line `first`, is the quoted name of an object's member.
fn is_json(lines: &[String], first: usize) -> bool {
    let opening = lines.iter().take(first + 1).filter(|line| !line.trim_start().starts_with('#'));
    let signs = opening.flat_map(|line| line.chars()).filter(|&sign| !sign.is_whitespace() && sign != '[');
    let word = lines.get(first).and_then(|line| words(line).next());
    signs.take(2).eq(['{', '"']) && word.is_some_and(|word| word.is_label)
}

/// `None` if it takes more lines to tell, unless it `must`. A count of cases is blanked out.
pub fn decide<T>(lines: &mut [String], must: bool, case: &Case<T>) -> Result<Option<Start>, ReadError> {
    let is_plenty = lines.len() >= PAGE_LINES || lines.iter().map(String::len).sum::<usize>() > PAGE_BYTES;
    let (format, must) = (&case.format, must || (is_plenty && lines.len() > 8));
    let start = |form: Form| Ok(Some(Start { form, skipped: 0, count: None }));
    // Nobody waits for the answers to cases that have them, so those can be read far ahead.
    if !must && (format.is_answer.is_some() || lines.last().is_some_and(|line| line.trim().is_empty())) {
        return Ok(None);
    }
    let first = lines.iter().position(|line| !is_blank(line)).unwrap_or(lines.len());
    if is_json(lines, first) {
        return start(Form::Json(Vec::new()));
    }
    let is_page = format.is_answer.is_some() && lines.iter().any(|line| has_marker(line));
    // The number of cases may stand above a header.
    let announced = lines
        .get(first)
        .and_then(|line| line.trim_matches([' ', ',', ';', '\t']).parse().ok())
        .map(|count| (count, first + 1));
    let above = first + usize::from(announced.is_some());
    let titles =
        above + lines[above..].iter().take_while(|line| is_blank(line) || is_title(line, format)).count();
    for at in 0..titles.min(TITLE_LINES) {
        let Some(mut table) = Table::under(&lines[at], format) else { continue };
        // A sentence on a page may name the values too.
        if is_page && !lines[at + 1..].iter().any(|line| table.is_row(line, case)) {
            continue;
        }
        let is_commented_out = |line: &str| line.starts_with('#') && check_comment(line, case).is_ok();
        let is_case = |line: &String| {
            !is_comment(line) && (table.is_row(line, case) || (case.is_in(line) && !is_commented_out(line)))
        };
        if let Some(above) = lines[..at].iter().position(is_case) {
            return Err(ReadError::new(
                above + 1,
                "this row stands above the header; move the header to the top",
            ));
        }
        let form = if table.is_plain() { Form::List } else { Form::Table(table) };
        return Ok(Some(Start { form, skipped: at + 1, count: announced }));
    }
    if is_page {
        return start(Form::Page(String::new()));
    }
    if !must && titles == lines.len() && titles - first < TITLE_LINES {
        return Ok(None);
    }
    if let Some(fault) =
        (0..titles).find_map(|at| Some(ReadError::new(at + 1, header_fault(&lines[at], format)?)))
    {
        return Err(fault);
    }
    let Some(count) = count(&lines[first..], must, format) else { return Ok(None) };
    if let Some(count) = count {
        lines[first] =
            lines[first].replacen(|digit: char| digit.is_ascii_digit(), " ", count.to_string().len());
    }
    Ok(Some(Start { form: Form::List, skipped: 0, count: count.map(|count| (count, first + 1)) }))
}

/// The number of cases, if the lines start with it. `None` if it takes more lines to tell.
fn count(lines: &[String], must: bool, format: &Format) -> Option<Option<usize>> {
    // The words of the fewest lines that have `wanted` between them.
    let ahead = |wanted: usize| {
        let mut texts: Vec<&str> = Vec::new();
        for line in lines {
            texts.extend(words(line).take(if texts.len() < wanted { 8 } else { 0 }).map(|word| word.text));
        }
        (must || texts.len() >= wanted).then_some(texts)
    };
    let (arity, first) = (format.columns.len(), ahead(1)?.first().copied().unwrap_or_default());
    let count = first.parse::<usize>().ok().filter(|count| count.to_string() == first);
    if count.is_none() || !(words(&lines[0]).count() - 1).is_multiple_of(arity) {
        return Some(None);
    }
    // 1, 10 and 100 are subjects if their length comes next, and counts if a case does.
    let is_count = !first.chars().all(|digit| format.symbols.contains(digit))
        || match ahead(2)?.get(1) {
            None => true,
            // `1 1 1 …` starts with a count if there is one word more than a case needs. Unless the
            // words come one a line, the line that completes the case shows that.
            Some(&"1") if count == Some(1) => {
                let is_one_a_line = ahead(2)?.len() == 2 && ahead(3)?.len() == 3;
                ahead(if is_one_a_line { arity + 2 } else { arity })?.len() == arity + 1
            }
            Some(&next) => {
                next != first.len().to_string()
                    && count != Some(0)
                    && (format.is_subject(next) || next.starts_with(char::is_alphabetic))
            }
        };
    Some(count.filter(|_| is_count))
}
