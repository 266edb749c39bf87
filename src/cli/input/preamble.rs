//! What may stand before the cases: a title over a header, or the number of cases.

use super::header::Header;
use super::tokens::Token;
use super::{Format, Lines, Tokens};
use crate::cli::failure::Failure;

/// How far ahead the start of the input is searched.
const LINES: usize = 100;

/// A header that comes before any case, with the number of lines above it.
pub fn header(lines: &mut Lines, format: &Format) -> Result<Option<(usize, Header)>, Failure> {
    // Nobody types a title, and someone who has mistyped a case should hear of it at once.
    for at in 0..if lines.is_typed { 1 } else { LINES } {
        let Some(line) = lines.peek(at)? else { break };
        if let Some(header) = Header::parse(line, format) {
            // Sorting a sheet can move its header under some of its rows.
            let is_whole = |row: Vec<(usize, Token)>| {
                row.len() == format.columns.len()
                    && row.iter().any(|(column, word)| *column == 0 && format.is_subject(word.text))
            };
            for above in 0..at {
                if lines
                    .peek(above)?
                    .is_some_and(|line| !line.starts_with('#') && header.row(line).is_ok_and(is_whole))
                {
                    return Err(lines
                        .failure(above + 1, "this row stands above the header; move the header to the top"));
                }
            }
            return Ok(Some((at, header)));
        }
        if !may_be_title(line, format) {
            break;
        }
    }
    Ok(None)
}

/// A title starts with a word that is no value, or goes on in words, as `100 hard cases` does.
fn may_be_title(line: &str, format: &Format) -> bool {
    let is_value = |word: &str| {
        format.is_subject(word) || word.parse::<i64>().is_ok() || word.eq_ignore_ascii_case("forever")
    };
    let mut words = Tokens::new(line).map(|token| token.text);
    let starts_case = words.next().is_some_and(is_value) && words.next().is_none_or(is_value);
    let is_labelled = Tokens::new(line).any(|token| token.is_label && format.column(token.text).is_some());
    line.len() < 1_000 && !starts_case && !is_labelled
}

/// The number of cases, if the next line starts with it.
pub fn count(lines: &mut Lines, format: &Format) -> Result<Option<u64>, Failure> {
    let arity = format.columns.len();
    let Some(line) = lines.peek(0)? else { return Ok(None) };
    let first = Tokens::new(line).next().map_or("", |token| token.text);
    let count = first.parse::<u64>().ok().filter(|count| count.to_string() == first);
    let (digits, could_be_strip) =
        (first.len().to_string(), first.chars().all(|digit| format.symbols.contains(digit)));
    if count.is_none() || !(Tokens::new(line).count() - 1).is_multiple_of(arity) {
        return Ok(None);
    }
    if !could_be_strip {
        return Ok(count);
    }
    // 1, 10 and 100 are strips if their length comes next, and counts if a case does.
    let is_count = match words(lines, 2)?.get(1) {
        None => true,
        // `1 1 1 …` starts with a count if there is one word more than a case needs. Unless the
        // words come one a line, the line that completes the case shows that.
        Some(next) if count == Some(1) && next == "1" => {
            let one_a_line = words(lines, 3)?.len() == 3 && words(lines, 2)?.len() == 2;
            words(lines, if one_a_line { arity + 2 } else { arity })?.len() == arity + 1
        }
        Some(next) => {
            *next != digits
                && count != Some(0)
                && (format.is_subject(next) || next.starts_with(char::is_alphabetic))
        }
    };
    Ok(count.filter(|_| is_count))
}

/// The first few words of the fewest coming lines that have `wanted` words between them.
fn words(lines: &mut Lines, wanted: usize) -> Result<Vec<String>, Failure> {
    let mut words = Vec::new();
    for at in 0..LINES {
        if words.len() < wanted
            && let Some(line) = lines.peek(at)?
        {
            words.extend(Tokens::new(line).take(8).map(|token| token.text.chars().take(32).collect()));
        }
    }
    Ok(words)
}
