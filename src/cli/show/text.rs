//! Positions drawn in characters.

use crate::Standing;
use anstyle::{AnsiColor, Style};

use super::{Look, Span, width};

pub const HEADING: Style = Style::new().bold();

/// Colour repeats what the words say. It is stripped unless the output is a terminal.
pub fn standing_style(standing: Standing) -> Style {
    match standing {
        Standing::Win => AnsiColor::Green.on_default(),
        Standing::Even => Style::new(),
        Standing::Loss => AnsiColor::Red.on_default(),
    }
}

/// One character a cell.
pub fn row(spans: &[Span]) -> String {
    let mut row = vec![b' '; width(spans)];
    for span in spans {
        let (first, rest) = match span.look {
            Look::Ring => (b'o', b'o'),
            Look::Cross => (b'x', b'x'),
            Look::Gone => (b'_', b'_'),
            Look::Empty => (b'.', b'.'),
            Look::Blocked => (b'#', b'#'),
            Look::Banner { initial, .. } => (initial as u8, initial.to_ascii_lowercase() as u8),
        };
        row[span.start..][..span.cells].fill(rest);
        row[span.start] = first;
    }
    String::from_utf8_lossy(&row).into_owned()
}

/// Cell numbers that read downwards: the tens, where there are any, over the units.
pub fn ruler(cells: usize) -> Vec<String> {
    let units = (1..=cells).map(|cell| char::from(b'0' + (cell % 10) as u8)).collect();
    let tens = (1..=cells / 10).map(|ten| format!("{ten:>10}")).collect();
    if cells < 10 { vec![units] } else { vec![tens, units] }
}

/// `text` in lines of up to 80 characters.
pub fn wrapped(text: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 80 => {
                *line = format!("{line} {word}").trim_start().into()
            }
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
