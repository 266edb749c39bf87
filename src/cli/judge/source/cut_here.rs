//! TopCoder's editor plugins mark their test code, and leave it out when they submit.

const BEGIN: &str = "BEGIN CUT HERE";
const END: &str = "END CUT HERE";

/// The text with every line of such a region made empty, so that the others keep their numbers.
pub(super) fn remove_regions(text: &str) -> Result<String, String> {
    let mut kept = String::new();
    let mut region_start = None;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        if is_marker(line, BEGIN) {
            region_start.get_or_insert(number);
        }
        kept += if region_start.is_some() { "\n" } else { line };
        if is_marker(line, END) {
            region_start = None;
        }
    }
    match region_start {
        Some(number) => Err(format!("line {number} has {BEGIN}, but no {END} follows")),
        None => Ok(kept),
    }
}

/// A marker is a comment on a line of its own.
fn is_marker(line: &str, marker: &str) -> bool {
    line.trim_matches(|symbol: char| symbol.is_whitespace() || "/*#".contains(symbol)) == marker
}
