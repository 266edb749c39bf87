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
    !symbol.is_ascii_alphanumeric()
        && symbol != '?'
        && (symbol.is_whitespace() || SEPARATORS.contains(symbol))
}

/// The words before any comment.
pub fn words(line: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + line[end..].find(|symbol| symbol == '#' || !separates(symbol))?;
        let (gap, rest) = (&line[end..start], &line[start..]);
        let length = match rest.find(separates) {
            Some(0) => CELL_ERRORS.iter().find(|error| rest.starts_with(*error))?.len(),
            length => length.unwrap_or(rest.len()),
        };
        end = start + length;
        let is_label = rest.starts_with(|first: char| first.is_ascii_alphabetic())
            && line[end..]
                .trim_start_matches([' ', '\t', '\u{a0}', '"', '\'', '”', '’'])
                .starts_with(['=', ':']);
        Some(Word { text: &rest[..length], start, gap, is_label })
    })
}

/// Whether a line has no words, or only those of a rule such as `|:-:|---|`.
pub fn is_blank(line: &str) -> bool {
    words(line).all(|word| word.text.bytes().all(|byte| matches!(byte, b'-' | b'+')))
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
