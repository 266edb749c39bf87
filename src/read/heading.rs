//! The words around an example: a heading such as `Example 1: Input:` before its values, and a
//! marker such as `Returns:` before its answer.

use super::words::{Word, is_separator, words};

const HEADING_WORDS: [&str; 5] = ["example", "sample", "test", "case", "input"];
/// The words that start a marker.
pub const MARKER_WORDS: [&str; 3] = ["expected", "output", "returns"];
/// The words that may follow one of those, as in `Expected result:`.
pub const MARKER_ENDINGS: [&str; 3] = ["answer", "output", "result"];

/// Whether a word of `line` numbers an example, as in `Input #1` or `Example 1:`.
pub fn is_example_number(word: &Word, line: &str) -> bool {
    let digits = word.text.strip_prefix('#').unwrap_or(word.text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number && (word.text.starts_with('#') || line[word.end()..].starts_with(':'))
}

/// The length of the heading that `line` starts with, which is 0 if it has none. A heading ends in
/// a colon, an example's number or the word `input`, or where a marker starts.
pub fn heading_length(line: &str) -> usize {
    let mut length = 0;
    for (index, word) in words(line).enumerate() {
        if word.is_one_of(&HEADING_WORDS) {
            if word.is_label || word.is_one_of(&["input"]) {
                length = word.end();
            }
        } else if index > 0 && is_example_number(&word, line) {
            length = word.end();
        } else if index > 0 && word.is_one_of(&MARKER_WORDS) {
            return word.start;
        } else {
            break;
        }
    }
    length
}

/// A line of a page, with white space in place of its stars and bullets.
pub struct PageLine {
    pub text: String,
    /// The offset at which its number, such as `1)`, and its heading end.
    pub body_start: usize,
}

impl PageLine {
    pub fn new(line: &str) -> Self {
        // A space after a # would make a comment of the rest, and a tab does not.
        let mut text = line.replace(['*', '•'], "\t");
        let bullets = bullets_length(&text);
        let spaces = " ".repeat(text[..bullets].chars().count());
        text.replace_range(..bullets, &spaces);
        let numbering = numbering_length(&text);
        let body_start = numbering + heading_length(&text[numbering..]);
        Self { text, body_start }
    }

    /// What follows the number and the heading.
    pub fn body(&self) -> &str {
        &self.text[self.body_start..]
    }
}

/// The length of the `>` and `-` signs that start a quotation or a list's item.
fn bullets_length(line: &str) -> usize {
    let mut rest = line.trim_start();
    while let Some(after) = rest.strip_prefix('>').or(rest.strip_prefix("- ")) {
        rest = after.trim_start();
    }
    line.len() - rest.len()
}

/// The length of a number such as `0.` or `1)` that starts the line, which is 0 if it has none.
fn numbering_length(line: &str) -> usize {
    let text = line.trim_start();
    if !text.starts_with(|first: char| first.is_ascii_digit()) {
        return 0;
    }
    let after_digits = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    match after_digits.strip_prefix(['.', ')']) {
        Some(rest) if rest.is_empty() || rest.starts_with(is_separator) => line.len() - rest.len(),
        _ => 0,
    }
}

/// The offsets of a marker in its text.
#[derive(Clone, Copy)]
pub struct Marker {
    pub start: usize,
    pub end: usize,
}

/// The first marker in `text`. It ends in a colon or an example's number, with two exceptions:
/// `Output` may be alone in its line, and a report of `stress` has `expected` and just the answer.
pub fn find_marker(text: &str) -> Option<Marker> {
    let mut rest = words(text).peekable();
    let is_at_start = rest.peek()?.is_one_of(&MARKER_WORDS);
    let first = rest.find(|word| word.is_one_of(&MARKER_WORDS))?;
    let mut last = first;
    if !last.is_label {
        last = rest.next_if(|word| word.is_one_of(&MARKER_ENDINGS)).unwrap_or(last);
    }
    if !last.is_label
        && let Some(number) = rest.next_if(|word| is_example_number(word, text))
    {
        return Some(Marker { start: first.start, end: number.end() });
    }
    let words_without_colon = if last.is_one_of(&["expected"]) { 1 } else { 0 };
    if last.is_label || (is_at_start && rest.count() == words_without_colon) {
        Some(Marker { start: first.start, end: last.end() })
    } else {
        None
    }
}

/// What follows a marker.
pub struct AfterMarker<'a> {
    pub answer: &'a str,
    /// It starts at the next word that starts with a letter, so `2,000` is not taken for 2.
    pub remark: &'a str,
}

impl<'a> AfterMarker<'a> {
    pub fn new(text: &'a str) -> Self {
        let remark = words(text).skip(1).find(|word| word.text.starts_with(char::is_alphabetic));
        let (answer, remark) = text.split_at(remark.map_or(text.len(), |word| word.start));
        Self { answer: answer.trim_end().trim_matches([':', '.']), remark }
    }
}
