//! The explorer's pages, as a function of their address. A server or a browser does the rest.

use std::time::Duration;

use maud::{Markup, html};

use crate::show::pages::frame::{alert, document};
use crate::show::pages::{Content, Page, Query};
use crate::show::words::capital;
use crate::{Budget, banner, remove};

const PAGES: [Page; 3] = [remove::show::page::PAGE, banner::show::page::PAGE, banner::show::map::PAGE];

/// The longest address that [`route`] takes, in bytes.
pub const MAX_ADDRESS: usize = 400_000;

/// What an address leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    /// A whole document. It needs no script and fetches nothing.
    Page {
        /// Its HTTP status.
        status: u16,
        /// Its text.
        html: String,
    },
    /// Another address.
    Redirect(String),
}

/// What one page may spend: 2 seconds from now, and 128 MiB.
pub fn page_budget() -> Budget {
    Budget::new().memory(128 << 20).timeout(Duration::from_secs(2))
}

/// The page for a path with its query.
///
/// ```
/// use stripwise::explorer::{Response, page_budget, route};
///
/// let page = route("/banner?s=0000&n=2&x=1", &page_budget());
/// assert!(matches!(page, Response::Page { status: 200, html } if html.contains("Tina wins on move 1")));
/// ```
pub fn route(address: &str, budget: &Budget) -> Response {
    if address.len() > MAX_ADDRESS {
        return notice(414, "The address is too long.");
    }
    let query = Query::parse(address);
    if query.path() == "/" {
        return Response::Page { status: 200, html: document("Two games on a strip", &PAGES, "/", &home()) };
    }
    let Some(page) = PAGES.iter().find(|page| page.path == query.path()) else {
        return notice(404, "There is no such page. Pick a game above.");
    };
    let (status, tab, content) = match (page.content)(&query, budget) {
        Ok(Content::Redirect(address)) => return Response::Redirect(address),
        Ok(Content::Shown(name, content)) => (200, format!("{name} · {}", page.title), content),
        Ok(Content::Nothing) => (200, page.title.into(), html! {}),
        Ok(Content::Refused(content)) => (400, page.title.into(), content),
        Err(error) => (400, page.title.into(), alert(&html! { p { (capital(error)) "." } })),
    };
    let body = html! { h1 { (page.title) } ((page.form)(&query)) (content) };
    Response::Page { status, html: document(&tab, &PAGES, page.path, &body) }
}

/// A page that holds only a message.
pub(crate) fn notice(status: u16, message: &str) -> Response {
    let body = html! { h1 { "Nothing to show" } (alert(&html! { p { (message) } })) };
    Response::Page { status, html: document("Nothing to show", &PAGES, "", &body) }
}

fn home() -> Markup {
    html! {
        h1 { "Two games on a strip, solved exactly" }
        p.rules { "Paste a case to get the contest's answer and the reason for it. Then play it, with the value of every move in sight." }
        @for page in &PAGES[..2] {
            section.card { h2 { a href=(page.path) { (page.title) } } ((page.form)(&Query::parse(page.path))) }
        }
    }
}
