//! What every page has around its content.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::practice;
use super::query::Query;
use crate::show::error::Error;
use crate::show::words::capital;
use crate::{Budget, TooLongToAnalyse};

/// A page may fetch nothing, and run nothing but `page.js`. After a change to that file, its new hash
/// comes from `openssl dgst -sha256 -binary page.js | base64`.
pub const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; \
                          script-src 'sha256-my3wUdhTrP7UOBTKE5sfrDljuJWPqw+gvmE8Ri/xoJE='";

/// A page of the explorer.
pub struct Page {
    pub path: &'static str,
    pub title: &'static str,
    /// Its own CSS, which follows the shared style sheet.
    pub style: &'static str,
    pub rules: fn() -> Markup,
    /// The form, filled in as the query has it.
    pub form: fn(&Query) -> Markup,
    /// The answer to the query.
    pub content: fn(&Query, &Budget) -> Result<Content, Error>,
}

/// What goes under a page's form.
pub enum Content {
    /// Nothing has been asked yet.
    Nothing,
    /// An answer, with a few words that name its case.
    Shown { name: String, body: Markup },
    /// Why there is nothing to show, with a way on.
    Refused(Markup),
    /// The answer is at this other address.
    Redirect(String),
}

/// A whole document. Its header links to the practice page and to all the `pages`, and picks out the one at `path`.
pub fn document(title: &str, pages: &[Page], path: &str, body: &Markup) -> String {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · stripwise" }
                link rel="icon" href="data:,";
                style {
                    (PreEscaped(include_str!("style.css")))
                    @for page in pages { (PreEscaped(page.style)) }
                    (PreEscaped(practice::STYLE))
                }
                script { (PreEscaped(include_str!("page.js"))) }
            }
            body {
                (header(pages, path))
                main { (body) }
            }
        }
    };
    document.into_string()
}

fn header(pages: &[Page], path: &str) -> Markup {
    html! {
        header {
            a.brand href="/" { "stripwise" }
            nav aria-label="Pages" {
                a href=(practice::PATH) aria-current=[(path == practice::PATH).then_some("page")] { "Practice" }
                @for page in pages {
                    @let is_current = page.path == path;
                    a href=(page.path) aria-current=[is_current.then_some("page")] { (page.title) }
                }
            }
        }
    }
}

/// A card that says what is wrong.
pub fn alert(body: &Markup) -> Markup {
    html! { div.card.alert role="alert" { (body) } }
}

/// For a job that is too much for a page: the whole command that does it.
pub fn terminal(words: &str, command: &str) -> Markup {
    html! {
        p { (words) }
        pre tabindex="0" { code { (command) } }
    }
}

/// Refuses a case that is too long to draw, with the command that solves it.
pub fn too_long_to_draw(command: &str) -> Content {
    let words = format!("{}. A terminal gives the result:", capital(TooLongToAnalyse));
    Content::Refused(alert(&terminal(&words, command)))
}
