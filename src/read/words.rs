//! The words of a line. Spaces, quotes, brackets and list punctuation all just separate them.

const SEPARATORS: &str = ",;|\"'`{}[]()=:#“”„‘’«»\u{feff}\u{200b}";
/// What a spreadsheet leaves in a cell that it cannot compute. These start no comment.
const CELL_ERRORS: [&str; 8] =
    ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"];

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    /// Its offset in the line.
    pub start: usize,
    /// What stands between it and the word before.
    pub gap: &'a str,
    /// Whether `=` or `:` follows, which makes it the name of the next word.
    pub is_label: bool,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

fn separates(symbol: char) -> bool {
    symbol.is_whitespace() || SEPARATORS.contains(symbol)
}

/// For each byte, whether it is a character that is sure to be part of a word.
const IN_WORD: [bool; 256] = {
    let (mut table, mut at) = ([false; 256], 0);
    while at < 128 {
        table[at] = (at as u8).is_ascii_alphanumeric() || at as u8 == b'?';
        at += 1;
    }
    table
};

/// The length of the word that `text` starts with. Subjects are long, so it passes eight bytes at a time.
#[inline]
fn word_length(text: &str) -> usize {
    let (bytes, in_word) = (text.as_bytes(), |byte: &u8| IN_WORD[usize::from(*byte)]);
    let eights = bytes
        .chunks_exact(8)
        .take_while(|eight| eight.iter().fold(true, |all, byte| all & in_word(byte)))
        .count();
    let sure = 8 * eights + bytes[8 * eights..].iter().take_while(|byte| in_word(byte)).count();
    match bytes.get(sure) {
        None | Some(b' ' | b',' | b'"') => sure,
        _ => text[sure..].find(separates).map_or(text.len(), |more| sure + more),
    }
}

/// The words before any comment.
#[inline]
pub fn words(line: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let starts = |symbol: char| {
            symbol.is_ascii_alphanumeric()
                || symbol == '#'
                || !(matches!(symbol, ' ' | ',' | '"') || separates(symbol))
        };
        let start = end + line[end..].find(starts)?;
        let (gap, rest) = (&line[end..start], &line[start..]);
        let length = match word_length(rest) {
            0 => CELL_ERRORS.iter().find(|error| rest.starts_with(*error))?.len(),
            length => length,
        };
        end = start + length;
        let follows = || {
            line[end..]
                .chars()
                .find(|symbol| !matches!(symbol, ' ' | '\t' | '\u{a0}' | '"' | '\'' | '”' | '’'))
        };
        let is_label = rest.as_bytes()[0].is_ascii_alphabetic() && matches!(follows(), Some('=' | ':'));
        Some(Word { text: &rest[..length], start, gap, is_label })
    })
}

/// Whether a line has no words, or only those of a rule such as `|:-:|---|`.
pub fn is_blank(line: &str) -> bool {
    !line.starts_with(|first: char| first.is_ascii_alphanumeric())
        && words(line).all(|word| word.text.bytes().all(|byte| matches!(byte, b'-' | b'+')))
}

/// Whether a line is a comment beyond doubt. Others without words may start with an id, as `#2`.
pub fn is_comment(line: &str) -> bool {
    line.trim_start().trim_start_matches('#').starts_with(char::is_whitespace)
        && line.trim_start().starts_with('#')
}

/// The length of a number such as `0.` or `1)` that starts an example, or 0.
pub fn numbering(line: &str) -> usize {
    let rest = line.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit());
    let after = rest.strip_prefix(['.', ')']).filter(|after| after.chars().next().is_none_or(separates));
    after.filter(|_| rest.len() < line.trim_start().len()).map_or(0, |after| line.len() - after.len())
}
