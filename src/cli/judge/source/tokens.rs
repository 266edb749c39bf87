//! Splits C++ or Java into words and signs, and leaves out its comments and literals.

/// A word, `::`, or any other single sign.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// Where it starts in the code.
    pub offset: usize,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(is_in_word)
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
        let length = if is_in_word(first) {
            rest.find(|symbol| !is_in_word(symbol)).unwrap_or(rest.len())
        } else if rest.starts_with("::") {
            2
        } else {
            first.len_utf8()
        };
        tokens.push(Token { text: &rest[..length], offset });
        offset += length;
    }
    tokens
}

/// The length of the white space, comment or literal that `rest` starts with, if it starts with one.
fn ignored_length(rest: &str, first: char) -> Option<usize> {
    let through =
        |start: usize, end: &str| rest[start..].find(end).map_or(rest.len(), |at| start + at + end.len());
    if first.is_whitespace() {
        Some(first.len_utf8())
    } else if rest.starts_with("//") {
        Some(through(2, "\n"))
    } else if rest.starts_with("/*") {
        Some(through(2, "*/"))
    } else if rest.starts_with("\"\"\"") && rest[3..].trim_start_matches([' ', '\r']).starts_with('\n') {
        // Java's text block.
        Some(through(3, "\"\"\""))
    } else if let Some(raw) = rest.strip_prefix("R\"") {
        // C++'s raw string.
        let delimiter = &raw[..raw.find('(')?];
        Some(through(2, &format!("){delimiter}\"")))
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
