//! The explorer's pages, as a function of their address. A server or a browser does the rest.

use std::time::Duration;

use maud::{Markup, html};

use crate::show::pages::frame::{alert, document};
use crate::show::pages::practice::{self, Exercise};
use crate::show::pages::{Content, Page, Query};
use crate::show::words::capital;
use crate::{Budget, banner, remove};

const REMOVE: Page = remove::show::page::PAGE;
const BANNER: Page = banner::show::page::PAGE;
const PAGES: [Page; 3] = [REMOVE, BANNER, banner::show::map::PAGE];
const EXERCISES: [Exercise; 2] = [remove::show::exercise::EXERCISE, banner::show::exercise::EXERCISE];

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
        return home();
    }
    if let Some(response) = practice_page(query.path()) {
        return response;
    }
    match PAGES.iter().find(|page| page.path == query.path()) {
        Some(page) => answer(page, &query, budget),
        None => notice(404, "There is no such page. Pick a game above."),
    }
}

/// A page's form, with its answer to the query under it.
fn answer(page: &Page, query: &Query, budget: &Budget) -> Response {
    let respond = |status: u16, title: &str, content: Option<Markup>| {
        let body = html! {
            h1 { (page.title) }
            // The rules are folded away when they would push an answer off the screen.
            details #rules open[content.is_none()] {
                summary { "The rules" }
                ((page.rules)())
            }
            ((page.form)(query))
            @if let Some(content) = content { (content) }
        };
        Response::Page { status, html: document(title, &PAGES, page.path, &body) }
    };
    match (page.content)(query, budget) {
        Ok(Content::Redirect(address)) => Response::Redirect(address),
        Ok(Content::Shown { name, body }) => respond(200, &format!("{name} · {}", page.title), Some(body)),
        Ok(Content::Nothing) => respond(200, page.title, None),
        Ok(Content::Refused(why)) => respond(400, page.title, Some(why)),
        Err(error) => respond(400, page.title, Some(alert(&html! { p { (capital(error)) "." } }))),
    }
}

/// The task or the tutorial at a path, if there is one.
fn practice_page(path: &str) -> Option<Response> {
    if path == practice::PATH {
        return Some(Response::Redirect(EXERCISES[0].task_path()));
    }
    let respond = |title: String, body: Markup| Response::Page {
        status: 200,
        html: document(&title, &PAGES, practice::PATH, &body),
    };
    for exercise in &EXERCISES {
        if path == exercise.task_path() {
            return Some(respond(format!("Practice · {}", exercise.title), exercise.task_page(&EXERCISES)));
        }
        if path == exercise.tutorial_path() {
            return Some(respond(format!("Tutorial · {}", exercise.title), exercise.tutorial_page()));
        }
    }
    None
}

/// A page that holds only a message.
pub(crate) fn notice(status: u16, message: &str) -> Response {
    let body = html! {
        h1 { "Nothing to show" }
        (alert(&html! { p { (message) } }))
    };
    Response::Page { status, html: document("Nothing to show", &PAGES, "", &body) }
}

/// Each game's rules and its empty form.
fn home() -> Response {
    let body = html! {
        h1 { "Two games on a strip, solved exactly" }
        p.rules {
            "Paste a case to get the contest's answer and the reason for it. Then play it, with the value "
            "of every move in sight. Or " a href=(practice::PATH) { "write a solution, and get it judged" } "."
        }
        @for game in [REMOVE, BANNER] {
            section.card {
                h2 { a href=(game.path) { (game.title) } }
                ((game.rules)())
                ((game.form)(&Query::new(game.path)))
            }
        }
    };
    Response::Page { status: 200, html: document("Two games on a strip", &PAGES, "/", &body) }
}
