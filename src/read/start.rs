//! Decides an input's form from its first lines.

use super::draft::Draft;
use super::error::ReadError;
use super::format::Format;
use super::header::Header;
use super::heading::heading_length;
use super::json::{self, Objects};
use super::page::{Page, starts_with_marker};
use super::prose::Prose;
use super::table::Table;
use super::words::{is_blank, is_comment, words};

/// How many lines may stand above a header.
const TITLE_LINES: usize = 100;
/// How much is searched for the sign of a page.
const PAGE_LINES: usize = 2_000;
const PAGE_BYTES: usize = 1 << 20;
/// However long they are, this many lines may be needed to tell a number of cases from a strip.
const COUNT_LINES: usize = 8;

pub enum Form {
    List,
    Table(Table),
    Json(Objects),
    Page(Page),
}

/// Whether the decision may wait for more lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lookahead {
    MayWait,
    Exhausted,
}

/// The number of cases that an input announces.
#[derive(Clone, Copy)]
pub struct CaseCount {
    pub count: usize,
    pub line: usize,
}

impl CaseCount {
    /// Puts spaces in its place, so that a case in the same line keeps its columns.
    pub fn erase_from(self, lines: &mut [String]) {
        let digits = self.count.to_string();
        let line = &mut lines[self.line - 1];
        *line = line.replacen(&digits, &" ".repeat(digits.len()), 1);
    }
}

pub struct Start {
    pub form: Form,
    /// The lines of the title and the header, which the form's parser is not given.
    pub lines_used: usize,
    pub announced: Option<CaseCount>,
}

impl Start {
    fn of(form: Form) -> Self {
        Self { form, lines_used: 0, announced: None }
    }
}

/// The form that `lines` start, or `None` if it takes more lines to tell. It is the first that fits
/// of JSON, a table, a page and a list.
pub fn decide<T>(
    lines: &[String],
    lookahead: Lookahead,
    draft: &Draft<T>,
) -> Result<Option<Start>, ReadError> {
    let format = &draft.format;
    let may_wait = lookahead == Lookahead::MayWait && !is_plenty(lines);
    // Nobody waits for the answers to cases that have them, so those can be read far ahead.
    let reads_far_ahead = format.answer_column().is_some();
    let has_nothing_new = lines.last().is_some_and(|line| line.trim().is_empty());
    if may_wait && (reads_far_ahead || has_nothing_new) {
        return Ok(None);
    }

    let first = lines.iter().position(|line| !is_blank(line)).unwrap_or(lines.len());
    if is_json(lines, first) {
        return Ok(Some(Start::of(Form::Json(Objects::default()))));
    }

    // The number of cases may stand above a title and a header.
    let announced = lone_number(lines, first);
    let mut title_end = if announced.is_some() { first + 1 } else { first };
    while title_end < lines.len() && (is_blank(&lines[title_end]) || may_be_title(&lines[title_end], format))
    {
        title_end += 1;
    }
    let page = page(lines, format);
    for index in 0..title_end.min(TITLE_LINES) {
        let Some(header) = Header::parse(&lines[index], format) else { continue };
        let mut table = Table::new(header);
        // A sentence on a page may name all the values too.
        if page.is_some() && !lines[index + 1..].iter().any(|line| table.is_row(line, draft)) {
            continue;
        }
        pass_over_title(&lines[..=index], &mut table, draft)?;
        let form = if table.header().is_list_order() { Form::List } else { Form::Table(table) };
        return Ok(Some(Start { form, lines_used: index + 1, announced }));
    }
    if let Some(page) = page {
        return Ok(Some(Start::of(Form::Page(page))));
    }

    let header_may_follow = title_end == lines.len() && title_end - first < TITLE_LINES;
    if may_wait && header_may_follow {
        return Ok(None);
    }
    // A list has no title, so these lines will be refused. A faulty header gets the better message.
    for (index, line) in lines[..title_end].iter().enumerate() {
        if let Some(fault) = Header::fault(line, format) {
            return Err(ReadError::new(index + 1, fault));
        }
    }
    let announced = match first_word(&lines[first..], may_wait, format) {
        FirstWord::Undecided => return Ok(None),
        FirstWord::Value => None,
        FirstWord::Count(count) => Some(CaseCount { count, line: first + 1 }),
    };
    Ok(Some(Start { announced, ..Start::of(Form::List) }))
}

/// Whether a line may be a title or a header, because it does not start a case. A case starts with
/// two values or a lone one, or has a label. `100 hard cases` does neither.
pub fn may_be_title(line: &str, format: &Format) -> bool {
    let has_label = words(line).any(|word| word.is_label && format.column(word.text).is_some());
    if is_blank(line) || has_label {
        return false;
    }
    let is_value = |word: &str| format.resembles_subject(word) || word.parse::<i64>().is_ok();
    let mut body = words(&line[heading_length(line)..]);
    match (body.next(), body.next()) {
        (Some(first), Some(second)) => !(is_value(first.text) && is_value(second.text)),
        (Some(only), None) => !is_value(only.text),
        (None, _) => true,
    }
}

/// Whether no more lines should be held back.
fn is_plenty(lines: &[String]) -> bool {
    let bytes: usize = lines.iter().map(String::len).sum();
    lines.len() >= PAGE_LINES || (bytes > PAGE_BYTES && lines.len() > COUNT_LINES)
}

/// Whether the first word, which is in `lines[first]`, is an object's key.
fn is_json(lines: &[String], first: usize) -> bool {
    let opening: String =
        lines.iter().take(first + 1).filter(|line| !is_comment(line)).map(String::as_str).collect();
    json::starts_object(&opening)
}

/// The number in `lines[index]`, if the line holds nothing else.
fn lone_number(lines: &[String], index: usize) -> Option<CaseCount> {
    let count = lines.get(index)?.trim_matches([' ', ',', ';', '\t']).parse().ok()?;
    Some(CaseCount { count, line: index + 1 })
}

/// A parser for a page, if cases come with answers and one of the lines starts with a marker.
fn page(lines: &[String], format: &Format) -> Option<Page> {
    let answer_column = format.answer_column()?;
    if lines.iter().any(|line| starts_with_marker(line)) { Some(Page::new(answer_column)) } else { None }
}

/// Passes over the lines down to a table's header, or refuses them.
fn pass_over_title<T>(lines: &[String], table: &mut Table, draft: &Draft<T>) -> Result<(), ReadError> {
    let mut prose = Prose::default();
    for (index, line) in lines.iter().enumerate() {
        if is_comment(line) {
            continue;
        }
        if table.is_row(line, draft) {
            return Err(ReadError::new(
                index + 1,
                "this row stands above the header; move the header to the top",
            ));
        }
        prose.pass_over(line, index + 1, draft)?;
    }
    Ok(())
}

/// What the first word of a list is.
enum FirstWord {
    /// The number of cases.
    Count(usize),
    Value,
    /// It takes more lines to tell.
    Undecided,
}

fn first_word(lines: &[String], may_wait: bool, format: &Format) -> FirstWord {
    let first_line = leading_words(lines, 1);
    let Some(&first) = first_line.first() else {
        return if may_wait { FirstWord::Undecided } else { FirstWord::Value };
    };
    let Ok(count) = first.parse::<usize>() else { return FirstWord::Value };
    // A count has no leading zero, and only whole cases follow it in its line.
    let words_after = words(&lines[0]).count() - 1;
    if count.to_string() != first || !words_after.is_multiple_of(format.columns.len()) {
        return FirstWord::Value;
    }
    if !format.is_all_symbols(first) {
        return FirstWord::Count(count);
    }

    // 1, 10 and 100 are strips if their length comes next, and counts if a case does.
    let Some(&second) = leading_words(lines, 2).get(1) else {
        return if may_wait { FirstWord::Undecided } else { FirstWord::Count(count) };
    };
    if first == "1" && second == "1" {
        return first_of_two_ones(lines, may_wait, format);
    }
    let is_length = second == first.len().to_string();
    let starts_case = format.resembles_subject(second) || second.starts_with(char::is_alphabetic);
    if count > 0 && !is_length && starts_case { FirstWord::Count(count) } else { FirstWord::Value }
}

/// `1 1 …` starts with a count if there is exactly one word more than a case needs. The line that
/// completes a case shows that, unless the words come one a line: then it takes two more lines.
fn first_of_two_ones(lines: &[String], may_wait: bool, format: &Format) -> FirstWord {
    let case_words = format.columns.len();
    let is_one_a_line = leading_words(lines, 2).len() == 2 && leading_words(lines, 3).len() == 3;
    let wanted = if is_one_a_line { case_words + 2 } else { case_words };
    let seen = leading_words(lines, wanted).len();
    if may_wait && seen < wanted {
        FirstWord::Undecided
    } else if seen == case_words + 1 {
        FirstWord::Count(1)
    } else {
        FirstWord::Value
    }
}

/// The words of the fewest lines that have `wanted` between them, or of all if they have fewer.
fn leading_words(lines: &[String], wanted: usize) -> Vec<&str> {
    let mut texts = Vec::new();
    for line in lines {
        if texts.len() >= wanted {
            break;
        }
        texts.extend(words(line).map(|word| word.text));
    }
    texts
}
