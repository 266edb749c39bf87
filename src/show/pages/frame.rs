//! What every page has around its content, and the pieces of its form.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::query::Query;
use crate::Budget;
use crate::show::error::Error;

/// After Back, a browser shows a form as it was left, above the answer to what it said before.
const ON_SHOW: &str = "for (const form of document.forms) form.reset()";
/// A page may fetch nothing, and run nothing but [`ON_SHOW`], whose SHA-256 this holds.
pub const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; \
                          script-src 'unsafe-hashes' 'sha256-eVAbcUVLuhwUNoHXJ6n8EdOkGobKay3YcqAmyFPvZlQ='";

/// A page of the explorer.
pub struct Page {
    pub path: &'static str,
    pub title: &'static str,
    /// The rules and the form, filled in as the query has it.
    pub form: fn(&Query) -> Markup,
    pub content: fn(&Query, &Budget) -> Result<Content, Error>,
}

/// What goes under a page's form.
pub enum Content {
    /// Nothing has been asked yet.
    Nothing,
    /// With a few words that name it.
    Shown(String, Markup),
    /// Why there is nothing to show, with a way on.
    Refused(Markup),
    Redirect(String),
}

pub fn document(tab: &str, pages: &[Page], path: &str, body: &Markup) -> String {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (tab) " · stripwise" }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body onpageshow=(ON_SHOW) {
                header {
                    a.brand href="/" { "stripwise" }
                    nav aria-label="Pages" {
                        @for page in pages { a href=(page.path) aria-current=[(page.path == path).then_some("page")] { (page.title) } }
                    }
                }
                main { (body) }
            }
        }
    };
    document.0
}

pub fn alert(body: &Markup) -> Markup {
    html! { div.card.alert role="alert" { (body) } }
}

/// For a job that is too much for a page: the whole command that does it.
pub fn terminal(words: &str, command: &str) -> Markup {
    html! { p { (words) } pre tabindex="0" { code { (command) } } }
}

/// A labelled text box that keeps what was typed. A `wide` one takes the rest of its row.
pub fn input(name: &str, value: &str, label: &str, wide: bool) -> Markup {
    html! {
        label.wide[wide] {
            (label)
            input name=(name) value=(value) required[wide] autocomplete="off" autocapitalize="off" spellcheck="false";
        }
    }
}

/// Links, each as its text and its address.
pub fn examples(examples: &[(&str, &str)]) -> Markup {
    html! { p.examples { span { "Try:" } @for (text, url) in examples { " " a href=(url) { (text) } } } }
}
