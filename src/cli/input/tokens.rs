//! The words of a line. Spaces, quotes, brackets and list punctuation all just separate them.

use std::ops::Range;

const IN_WORD: [bool; 256] = {
    let (mut table, mut at, separators) = ([true; 256], 0, b" \t\x0b\x0c,;|\"'`{}[]()=:#");
    while at < separators.len() {
        table[separators[at] as usize] = false;
        at += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its offset in the line.
    pub start: usize,
    /// Whether `=` or `:` follows, which makes it the name of the next word.
    pub is_label: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// The words before any `#`.
#[derive(Clone)]
pub struct Tokens<'a> {
    line: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { line, at: 0 }
    }

    pub fn within(line: &'a str, range: Range<usize>) -> Self {
        Self { line: &line[..range.end], at: range.start }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let bytes = self.line.as_bytes();
        let in_word = |byte: &u8| IN_WORD[usize::from(*byte)];
        let start = self.at + bytes[self.at..].iter().position(|byte| in_word(byte) || *byte == b'#')?;
        if bytes[start] == b'#' {
            return None;
        }
        // Strips and patterns are long, so pass eight bytes at a time first.
        let eights = bytes[start..]
            .chunks_exact(8)
            .take_while(|eight| eight.iter().fold(true, |all, byte| all & in_word(byte)));
        let rest = start + 8 * eights.count();
        self.at = rest + bytes[rest..].iter().take_while(|byte| in_word(byte)).count();
        let follows = bytes[self.at..].iter().find(|byte| !matches!(byte, b' ' | b'\t' | b'"' | b'\''));
        let is_label = matches!(follows, Some(b'=' | b':')) && bytes[start].is_ascii_alphabetic();
        Some(Token { text: &self.line[start..self.at], start, is_label })
    }
}
