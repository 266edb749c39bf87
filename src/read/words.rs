//! The words of a line. Spaces, quotes, brackets and list punctuation all just separate them.

const SEPARATORS: &str = ",;|\"'`{}[]()=:“”„‘’«»\u{feff}\u{200b}";

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    /// Its offset in the line.
    pub start: usize,
    /// What stands between it and the word before.
    pub gap: &'a str,
    /// Whether it starts with a letter and `=` or `:` follows, which makes it the next word's name.
    pub is_label: bool,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_one_of(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.text.eq_ignore_ascii_case(name))
    }
}

/// The words before any comment.
#[inline]
pub fn words(line: &str) -> Words<'_> {
    Words { line, end: 0 }
}

#[derive(Clone)]
pub struct Words<'a> {
    line: &'a str,
    /// The end of the last word that was given out.
    end: usize,
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        if self.end == self.line.len() {
            return None;
        }
        let start = self.end + self.line[self.end..].find(|symbol| !is_separator(symbol))?;
        let gap = &self.line[self.end..start];
        let length = word_length(&self.line[start..]);
        if length == 0 {
            // A comment starts here.
            return None;
        }
        self.end = start + length;
        let text = &self.line[start..self.end];
        Some(Word { text, start, gap, is_label: is_label(text, &self.line[self.end..]) })
    }
}

/// Whether a comment starts at the offset `at`. It does at a `#` before a space or the line's end,
/// unless that is the last of several, as in a spreadsheet's `########`.
fn starts_comment(line: &str, at: usize) -> bool {
    let (before, rest) = line.split_at(at);
    (rest == "#" || rest.starts_with("# ")) && !before.ends_with('#')
}

/// The line up to its comment.
pub fn without_comment(line: &str) -> &str {
    for (at, _) in line.match_indices('#') {
        if starts_comment(line, at) {
            return &line[..at];
        }
    }
    line
}

/// Whether the whole line is a comment.
pub fn is_comment(line: &str) -> bool {
    starts_comment(line.trim_start(), 0)
}

/// Whether a line has no words, or only those of a rule such as `|:-:|---|`.
pub fn is_blank(line: &str) -> bool {
    if line.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        return false;
    }
    words(line).all(|word| word.text.bytes().all(|byte| matches!(byte, b'-' | b'+')))
}

#[inline]
pub fn is_separator(symbol: char) -> bool {
    // The usual characters are settled without a search.
    match symbol {
        ' ' | ',' | '"' => true,
        _ if symbol.is_ascii_alphanumeric() => false,
        _ => symbol.is_whitespace() || SEPARATORS.contains(symbol),
    }
}

/// Whether `word` starts with a letter, and `after` with `=` or `:`, apart from spaces and a quote.
#[inline]
pub fn is_label(word: &str, after: &str) -> bool {
    word.as_bytes().first().is_some_and(u8::is_ascii_alphabetic)
        && after.trim_start_matches([' ', '\t', '\u{a0}', '"', '\'', '”', '’']).starts_with(['=', ':'])
}

/// For each byte, whether it is a letter, a digit or `?`. Valid values have little else.
const IS_PLAIN: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'?';
        byte += 1;
    }
    table
};

/// The length of the word that `text` starts with, which is 0 if it starts with a comment.
#[inline]
fn word_length(text: &str) -> usize {
    let is_plain = |byte: &u8| IS_PLAIN[usize::from(*byte)];
    // Subjects are long, so they are passed eight bytes at a time, with one branch for all eight.
    let mut length = 0;
    for eight in text.as_bytes().chunks_exact(8) {
        if !eight.iter().fold(true, |all, byte| all & is_plain(byte)) {
            break;
        }
        length += 8;
    }
    length += text.as_bytes()[length..].iter().take_while(|byte| is_plain(byte)).count();
    if matches!(text.as_bytes().get(length), None | Some(b' ' | b',' | b'"')) {
        return length;
    }
    for (more, symbol) in text[length..].char_indices() {
        if is_separator(symbol) || starts_comment(text, length + more) {
            return length + more;
        }
    }
    text.len()
}
