//! The pieces of a page's form.

use maud::{Markup, html};

/// A link to a case that is worth a look.
pub struct Example {
    pub text: &'static str,
    pub address: &'static str,
}

/// The box for a case's cells. It must be filled in, and takes the rest of its row.
pub fn main_box(name: &str, value: &str, label: &str) -> Markup {
    html! {
        label.wide {
            (label)
            input name=(name) value=(value) required autocomplete="off" autocapitalize="off" spellcheck="false";
        }
    }
}

/// A box for a number.
pub fn small_box(name: &str, value: &str, label: &str) -> Markup {
    html! {
        label {
            (label)
            input name=(name) value=(value) autocomplete="off" autocapitalize="off" spellcheck="false";
        }
    }
}

/// The first separator in a text that is nothing but cells and separators, as `0,1,1` or `ox ox` is.
/// Such a text is more likely one row of cells than the several values of a case.
pub fn separator_among_cells(text: &str, symbols: &str) -> Option<char> {
    let is_separator = |character: char| character.is_whitespace() || ",;|\"'[](){}".contains(character);
    let inside = text.trim_matches(is_separator);
    if inside.chars().all(|character| symbols.contains(character) || is_separator(character)) {
        inside.chars().find(|&character| is_separator(character))
    } else {
        None
    }
}

/// Says that the `row`, such as `strip`, must be written without this separator.
pub fn separator_error(row: &str, separator: char) -> String {
    let separator = match separator {
        ',' => "a comma".into(),
        _ if separator.is_whitespace() => "a space".into(),
        _ => format!("the character {separator}"),
    };
    format!("the {row} has {separator} in it; write its cells with nothing between them")
}

pub fn examples(examples: &[Example]) -> Markup {
    html! {
        p.examples {
            span { "Try:" }
            @for example in examples {
                " " a href=(example.address) { (example.text) }
            }
        }
    }
}
