//! Splits C++ or Java into words and signs, and leaves out its comments.

/// A word, a literal, `::`, or any other single sign.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// Where it starts in the code.
    pub offset: usize,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| is_in_word(first) && !first.is_ascii_digit())
            && !self.text.contains('"')
    }
}

fn is_in_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_' || symbol == '$'
}

pub(super) fn tokens(code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut offset = 0;
    while let Some(first) = code[offset..].chars().next() {
        let rest = &code[offset..];
        if let Some(length) = ignored_length(rest, first) {
            offset += length;
            continue;
        }
        let length = literal_length(rest, first).unwrap_or_else(|| word_or_sign_length(rest, first));
        tokens.push(Token { text: &rest[..length], offset });
        offset += length;
    }
    tokens
}

fn word_or_sign_length(rest: &str, first: char) -> usize {
    if is_in_word(first) {
        rest.find(|symbol| !is_in_word(symbol)).unwrap_or(rest.len())
    } else if rest.starts_with("::") {
        2
    } else {
        first.len_utf8()
    }
}

/// The length of `rest` through the first `end` from `start` on, or all of it.
fn through(rest: &str, start: usize, end: &str) -> usize {
    rest[start..].find(end).map_or(rest.len(), |at| start + at + end.len())
}

/// The length of the white space or the comment that `rest` starts with, if it starts with one.
fn ignored_length(rest: &str, first: char) -> Option<usize> {
    if first.is_whitespace() {
        Some(first.len_utf8())
    } else if rest.starts_with("//") {
        Some(through(rest, 2, "\n"))
    } else if rest.starts_with("/*") {
        Some(through(rest, 2, "*/"))
    } else {
        None
    }
}

fn literal_length(rest: &str, first: char) -> Option<usize> {
    if rest.starts_with("\"\"\"") && rest[3..].trim_start_matches([' ', '\r']).starts_with('\n') {
        // Java's text block.
        Some(through(rest, 3, "\"\"\""))
    } else if let Some(raw) = rest.strip_prefix("R\"") {
        // C++'s raw string.
        let delimiter = &raw[..raw.find('(')?];
        Some(through(rest, 2, &format!("){delimiter}\"")))
    } else if first == '"' || first == '\'' {
        Some(quoted_length(rest, first))
    } else if first.is_ascii_digit() {
        // A number may have quotes between its digits.
        Some(rest.find(|symbol| !is_in_word(symbol) && symbol != '\'').unwrap_or(rest.len()))
    } else {
        None
    }
}

fn quoted_length(rest: &str, quote: char) -> usize {
    let mut symbols = rest.char_indices().skip(1);
    while let Some((at, symbol)) = symbols.next() {
        if symbol == '\\' {
            symbols.next();
        } else if symbol == quote || symbol == '\n' {
            return at + 1;
        }
    }
    rest.len()
}
