//! Small pieces of English.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// Such as `cell 3` or `cells 3-5`.
pub fn cells(range: RangeInclusive<usize>) -> String {
    if range.start() == range.end() {
        format!("cell {}", range.start())
    } else {
        format!("cells {}-{}", range.start(), range.end())
    }
}

/// Such as `1 move` or `2 moves`.
pub fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Such as `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `text` with a capital first letter.
pub fn capital(text: impl Display) -> String {
    let mut text = text.to_string();
    text.get_mut(..1).map(str::make_ascii_uppercase);
    text
}

/// `text`, with its middle left out if it has more than `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    let length = text.chars().count();
    let (start, end) = (text.chars().take(most / 2), text.chars().skip(length.saturating_sub(most / 2)));
    if length > most { start.chain(['…']).chain(end).collect() } else { text.into() }
}

/// `text` in lines of up to 80 characters.
pub fn wrapped(text: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line += word,
            Some(line) if line.len() + word.len() < 80 => *line = format!("{line} {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
