//! The examples on a problem page that was saved as text, prose and all.

use super::tokens::{Token, Tokens};
use super::values::Values;
use super::{Fault, Format, Lines, Next};
use crate::cli::failure::Failure;

/// How much of a file is searched for the signs of a page.
const PEEKED_BYTES: usize = 1 << 20;

/// If the line starts with `Returns:` or `Output:`, or is just that word, the words after it.
fn after_marker(line: &str) -> Option<impl Iterator<Item = Token<'_>>> {
    let is_one_of = |word: &Token, names: &[&str]| {
        names.iter().any(|name| word.text.trim_matches('*').eq_ignore_ascii_case(name))
    };
    let mut words = Tokens::new(line).filter(move |word| !is_one_of(word, &[""])).peekable();
    let marker = words.find(|word| !is_one_of(word, &["sample", "expected"]))?;
    let is_label = line[marker.end()..].trim_start().starts_with([':', '=']);
    (is_one_of(&marker, &["returns", "output"]) && (is_label || words.peek().is_none())).then_some(words)
}

/// Whether the input marks its answers as a problem page does.
pub fn is_page(lines: &mut Lines) -> Result<bool, Failure> {
    let (mut at, mut bytes) = (0, 0);
    while bytes < PEEKED_BYTES
        && let Some(line) = lines.peek(at)?
    {
        if after_marker(line).is_some() {
            return Ok(true);
        }
        (at, bytes) = (at + 1, bytes + line.len() + 32);
    }
    Ok(false)
}

/// Gives each example, with its line, to `found`. The last column of `format` is the answer.
pub fn examples<T>(
    mut lines: Lines,
    format: Format,
    parse: impl Fn(&[&str]) -> Result<T, Fault>,
    is_answer: impl Fn(&str) -> bool,
    mut found: impl FnMut(usize, T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let answer = format.columns.len() - 1;
    let (mut values, mut line) = (Values::new(format), String::new());
    // Whether a marker has come, and whether a number or a label has shown this to be an example.
    let (mut marked, mut sure) = (false, false);
    while let Next::Ready(()) = lines.next(true, &mut line)? {
        let indent = |word: Token| line[..word.start].chars().count();
        let marker = after_marker(&line);
        if marked || marker.is_some() {
            let words: Vec<Token> =
                marker.map_or_else(|| Tokens::new(&line).take(2).collect(), |words| words.take(2).collect());
            marked = words.is_empty();
            let Some(&(mut word)) = words.first() else { continue };
            word.text = word.text.trim_end_matches('.');
            if let Some(group) =
                words.get(1).filter(|next| next.text.starts_with(|digit: char| digit.is_ascii_digit()))
            {
                word.text = &line[word.start..group.end()];
            }
            // The statement may use the same marker to describe the output.
            if sure && values.has(0) || is_answer(word.text) && (words.len() == 1 || values.has(0)) {
                values.set(answer, word, lines.number(), indent(word));
                let (line, example) = values.finish(&lines, &parse)?;
                found(line, example)?;
                sure = false;
                continue;
            }
        }
        let (given, is_numbered) =
            values_in(&line, &format, values.first_missing().filter(|&next| 0 < next && next < answer));
        if given.is_empty() && !values.has(0) && Tokens::new(&line).next().is_some() {
            // Numbers that prose follows belong to the prose.
            values.clear();
        }
        for (column, word) in given {
            if values.has(column) {
                // What came before was prose after all, unless it lacked only its answer.
                if sure && values.first_missing() == Some(answer) {
                    return values.finish(&lines, &parse).map(|_| ());
                }
                values.clear();
            }
            sure = (sure && !values.is_empty()) || is_numbered;
            values.set(column, word, lines.number(), indent(word));
        }
    }
    if (marked || sure) && values.first_missing() == Some(answer) {
        values.finish(&lines, &parse)?;
    }
    Ok(())
}

/// The values in a line that holds nothing else, and whether the line is numbered or labelled.
/// `next` is the column that a bare number would fill.
fn values_in<'a>(line: &'a str, format: &Format, next: Option<usize>) -> (Vec<(usize, Token<'a>)>, bool) {
    let is_number =
        |word: &Token| word.text.trim_start_matches('-').trim_end_matches('.').parse::<u128>().is_ok();
    let is_quoted = |word: &Token| line[..word.start].ends_with('"') && line[word.end()..].starts_with('"');
    let words: Vec<Token> = Tokens::new(line)
        .skip_while(|word| word.is_label && format.column(word.text).is_none())
        .take(16)
        .collect();
    match (&words[..], next) {
        (&[subject], _) if is_quoted(&subject) && format.is_subject(subject.text) => {
            (vec![(0, subject)], false)
        }
        (&[number, subject], _) if is_number(&number) && is_quoted(&subject) => (vec![(0, subject)], true),
        (&[_, subject, r], _) if format.columns.len() == 3 && is_quoted(&subject) && is_number(&r) => {
            (vec![(0, subject), (1, r)], true)
        }
        (&[number], Some(next))
            if is_number(&number) && line.trim() == number.text && !number.text.ends_with('.') =>
        {
            (vec![(next, number)], false)
        }
        _ => {
            let labelled = |pair: &[Token<'a>]| match *pair {
                [label, value] if label.is_label => Some((
                    format.column(label.text).filter(|&column| column + 1 < format.columns.len())?,
                    value,
                )),
                _ => None,
            };
            (words.chunks(2).map(labelled).collect::<Option<_>>().unwrap_or_default(), true)
        }
    }
}
