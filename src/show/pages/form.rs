//! The pieces of a page's form.

use maud::{Markup, html};

use super::query::Query;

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

/// A field that hands one of the query's values on unseen.
pub fn hidden(query: &Query, name: &str) -> Markup {
    html! {
        @if let Some(value) = query.get(name) {
            input type="hidden" name=(name) value=(value);
        }
    }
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
