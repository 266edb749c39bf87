//! A problem page that was saved as text: a list of examples, with prose around them.

use super::case::{Case, Found, ReadError};
use super::format::Format;
use super::list;
use super::table::check_comment;
use super::words::{Word, is_blank, numbering, words};

fn is_one_of(word: &Word, names: &[&str]) -> bool {
    names.iter().any(|name| word.text.eq_ignore_ascii_case(name))
}

/// The line without stars and bullets, and the length of a start such as `1)` or `Example 1: Input:`.
fn plain(line: &str) -> (String, usize) {
    let line = line.replace(['*', '•'], " ");
    let is_heading = |word: &Word| {
        is_one_of(word, &["example", "sample", "input", "-"])
            || (word.start > 0 && !word.is_label && line[word.end()..].starts_with(':'))
    };
    let lead = words(&line).take_while(is_heading).last().map_or(numbering(&line), |word| word.end());
    (line, lead)
}

/// If `text` starts with words that announce an answer, such as `Returns:`, what follows them.
fn after_marker(text: &str) -> Option<&str> {
    let marker = words(text).take_while(|word| is_one_of(word, &["expected", "returns", "output"])).last()?;
    let following = words(&text[marker.end()..]).count();
    // `expected` with a colon is a label like any other. Without one, a report of `stress` has it.
    let is_marker = if is_one_of(&marker, &["expected"]) {
        !marker.is_label && following == 1
    } else {
        marker.is_label || following == 0
    };
    is_marker.then(|| &text[marker.end()..])
}

pub fn has_marker(line: &str) -> bool {
    let (line, lead) = plain(line);
    after_marker(&line[lead..]).is_some()
}

fn is_answer(word: Word, format: &Format) -> bool {
    format.is_answer.is_some_and(|is_answer| is_answer(word.text.trim_end_matches('.')))
}

/// Whether the words are all values, or labels and their values.
fn are_values(text: &str, format: &Format) -> bool {
    let mut is_labelled = false;
    words(text).enumerate().all(|(at, word)| {
        let is_label = word.is_label && format.named(word.text).is_some();
        let is_value = match at {
            0 => word.text.chars().all(|symbol| symbol.is_ascii_digit() || format.symbols.contains(symbol)),
            _ => word.text.parse::<f64>().is_ok() || is_answer(word, format),
        };
        std::mem::replace(&mut is_labelled, is_label) || is_label || is_value
    })
}

/// A subject and at least one more value are an example. Fewer values are prose.
fn is_example<T>(case: &Case<T>) -> bool {
    case.has(0) && case.filled() > 1
}

/// Fails if an example has been started.
pub fn end<T>(case: &mut Case<T>) -> Result<(), ReadError> {
    if is_example(case) { case.end() } else { Ok(()) }
}

/// `loose` holds the latest lines that were prose but only numbers, which may be a case together.
pub fn line<T>(
    loose: &mut String,
    line: &str,
    case: &mut Case<T>,
    found: &mut Found<T>,
) -> Result<(), ReadError> {
    let ((line, lead), format) = (plain(line), case.format);
    let (text, answer) = (&line[lead..], format.columns.len() - 1);
    let Some(first) = words(text).next().filter(|_| !is_blank(text)) else {
        return check_comment(&line, case);
    };

    let marked = after_marker(text).or((case.label == Some(Some(answer))).then_some(text));
    if let Some(rest) =
        marked.filter(|rest| is_example(case) || words(rest).all(|word| is_answer(word, &format)))
    {
        // A remark may follow the answer, but no more digits: `2,000` is not 2.
        let remark = words(rest).skip(1).find(|word| word.text.starts_with(char::is_alphabetic));
        let (given, remark) = rest.split_at(remark.map_or(rest.len(), |word| word.start));
        case.label = Some(Some(answer));
        case.set_cell(answer, given.trim_end().trim_matches([':', '.']))?;
        if case.has(answer) {
            found.push(case.finish()?);
            prose(remark, case)?;
        }
        return Ok(());
    }
    // A number such as 10 is a subject only in quotes, or in a row.
    let is_number =
        !first.text.starts_with('0') && first.text.parse::<u64>().is_ok() && words(text).count() < 4;
    let starts_anew = match format.named(first.text).filter(|_| first.is_label) {
        Some(column) => column.is_some_and(|column| case.has(column)),
        None => {
            case.label.is_none()
                && format.is_subject(first.text)
                && (!is_number || first.gap.ends_with(['"', '“']))
        }
    };
    let goes_on = first.is_label
        || case.label.is_some()
        || case.first_missing().is_some_and(|next| 0 < next && next < answer);
    if after_marker(text).is_some() || !are_values(text, &format) || !(starts_anew || goes_on) {
        let together = format!("{} {text}", std::mem::take(loose));
        if are_values(text, &format) && together.len() < 1_000 {
            loose.clone_from(&together);
        }
        return prose(&together, case);
    }
    if starts_anew || case.label == Some(Some(answer)) {
        end(case)?;
        case.clear();
    }
    list::gather(&line, lead, case, |case| case.finish().map(|done| found.push(done)))
}

/// Passes over prose, unless it holds a whole example.
fn prose<T>(text: &str, case: &mut Case<T>) -> Result<(), ReadError> {
    let format = case.format;
    let is_named =
        |column| words(text).any(|word| word.is_label && format.named(word.text) == Some(Some(column)));
    if case.is_in(text) || (is_named(1) && is_named(format.columns.len() - 1)) {
        return Err(
            case.error("this line mixes an example with other words; give the example a line of its own")
        );
    }
    if !is_example(case) {
        case.clear();
    }
    Ok(())
}
