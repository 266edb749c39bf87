//! Values in their order or with labels, on any number of lines.

use super::case::{Case, Found, MOST_VALUES, ReadError};
use super::format::{Format, quoted};
use super::table::check_comment;
use super::words::{Word, is_blank, numbering, words};

#[inline]
pub fn line<T>(line: &str, case: &mut Case<T>, found: &mut Found<T>) -> Result<(), ReadError> {
    if let Some(tidy) = tidy(line, case) {
        found.push((case.line, tidy));
        return Ok(());
    }
    if is_blank(line) {
        return check_comment(line, case);
    }
    // A line that has all the values of a case does not finish the one before it.
    let format = case.format;
    if case.filled() > 0
        && words(line).next().is_some_and(|first| !first.is_label && format.is_subject(first.text))
        && words(line).take(MOST_VALUES + 1).count() == format.columns.len()
    {
        case.finish()?;
    }
    gather(line, 0, case, |case| case.finish().map(|done| found.push(done)))
}

/// A shortcut for the usual line: one valid case, with single spaces between its values.
#[inline]
fn tidy<T>(mut line: &str, case: &Case<T>) -> Option<T> {
    if case.filled() > 0 || case.label.is_some() || line.starts_with(['"', '{']) {
        return None;
    }
    let values = &mut [""; MOST_VALUES][..case.format.columns.len()];
    for value in values[1..].iter_mut().rev() {
        let space = line.bytes().rposition(|byte| byte == b' ')?;
        (line, *value) = (&line[..space], &line[space + 1..]);
    }
    values[0] = line;
    (case.parse)(values).ok()
}

/// Puts each word from offset `from` on into its column, and calls `whole` when all are filled.
pub fn gather<T>(
    line: &str,
    from: usize,
    case: &mut Case<T>,
    mut whole: impl FnMut(&mut Case<T>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let (format, mut rest, mut counted) = (case.format, words(&line[from..]), (0, 0));
    while let Some(word) = rest.next() {
        let too_many = |case: &Case<T>, word: Word| {
            case.refuse(case.line, format_args!("{} is one value too many", quoted(word.text)))
        };
        if word.text.eq_ignore_ascii_case("input") {
            continue;
        }
        if case.label.is_some() && word.is_label {
            return Err(
                case.refuse(case.line, format_args!("the label before {} has no value", quoted(word.text)))
            );
        }
        if word.is_label {
            let unknown =
                || case.refuse(case.line, format_args!("{} is not one of the labels", quoted(word.text)));
            let column = format.named(word.text).ok_or_else(unknown)?;
            if column.is_some_and(|column| case.has(column)) {
                case.finish()?;
            }
            case.label = Some(column);
            continue;
        }
        let column = case.label.take().or(case.first_missing().map(Some));
        let (Some(column), start) = (column.ok_or_else(|| too_many(case, word))?, from + word.start) else {
            continue;
        };
        if case.filled() > 0 && word.gap.bytes().filter(|byte| b",;|".contains(byte)).count() > 1 {
            return Err(case.refuse(case.line, format_args!("{} is empty", format.columns[column][0])));
        }
        counted = (start, counted.1 + line[counted.0..start].chars().count());
        case.set(column, word.text, Some(counted.1));
        if case.first_missing().is_none() {
            stray(rest.clone(), &format).map_or(Ok(()), |stray| Err(too_many(case, stray)))?;
            whole(case)?;
        }
    }
    Ok(())
}

/// The word after a case, if it cannot start another. A few digits, as in `1,000`, can only if a
/// whole case follows.
fn stray<'a>(mut rest: impl Iterator<Item = Word<'a>>, format: &Format) -> Option<Word<'a>> {
    let word = rest.next().filter(|word| !word.is_label)?;
    let is_group = word.text.len() <= 3 && word.text.parse::<u16>().is_ok();
    let is_cut_short = rest.take(MOST_VALUES).count() + 1 < format.columns.len();
    (!format.is_subject(word.text) || (is_group && is_cut_short)).then_some(word)
}

/// The values of one case as it was typed or pasted, by column. Those that it lacks are empty.
pub fn pasted(format: Format, text: &str) -> Result<[String; MOST_VALUES], ReadError> {
    let mut case = Case::new(format, &|_| Ok(()));
    if text.contains('#') {
        return Err(case.error("# has no place in a case"));
    }
    gather(text, numbering(text), &mut case, |_| Ok(()))?;
    Ok(case.texts().map(String::from))
}
