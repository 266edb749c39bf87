//! `explore`: serves pages for both games on the loopback address. They need no script.

mod board;
mod frame;
mod query;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::Budget;
use clap::Args;
use maud::{Markup, html};
use tiny_http::{Header, Method, Request, Response, Server};

pub use board::game;
pub use frame::{Example, examples, input};
pub use query::Query;

use crate::cli::failure::{Failure, Status};
use crate::cli::{banner, remove};

/// What one request may spend.
const TIME: Duration = Duration::from_secs(2);
const MEMORY: usize = 128 << 20;
/// More requests at once than this are turned away.
const MOST_REQUESTS: usize = 32;

#[derive(Args)]
#[command(after_help = "Example:\n  stripwise explore --port 8080")]
pub struct Options {
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, default_value = "0", hide_default_value = true)]
    port: u16,
}

/// What goes under a page's form.
pub enum Content {
    Shown(Markup),
    Redirect(String),
}

/// A page of the explorer.
pub struct Page {
    pub path: &'static str,
    pub title: &'static str,
    /// The introduction and the form, filled in as the query has it.
    pub form: fn(&Query) -> Markup,
    pub content: fn(&Query, &Budget) -> Result<Content, Failure>,
}

const PAGES: [Page; 3] = [remove::PAGE, banner::PAGE, banner::MAP_PAGE];

pub fn serve(options: &Options) -> Result<Status, Failure> {
    let cannot_listen = |error: &dyn std::fmt::Display| {
        Failure::input(format_args!(
            "cannot listen on port {}: {error}; choose another --port, or leave it out",
            options.port
        ))
    };
    let listener =
        TcpListener::bind((Ipv4Addr::LOCALHOST, options.port)).map_err(|error| cannot_listen(&error))?;
    // Connections inherit this. Without it the end of a page can wait 40 ms for an acknowledgement.
    let _ = socket2::SockRef::from(&listener).set_tcp_nodelay(true);
    let server = Server::from_listener(listener, None).map_err(|error| cannot_listen(&error))?;
    writeln!(io::stdout(), "Exploring at http://{}/ (Ctrl-C to stop)", server.server_addr())?;
    let active = &AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for request in server.incoming_requests() {
            let has_room = active.fetch_add(1, Relaxed) < MOST_REQUESTS;
            scope.spawn(move || {
                respond(request, has_room);
                active.fetch_sub(1, Relaxed);
            });
        }
    });
    Err(cannot_listen(&"the server has stopped"))
}

fn respond(request: Request, has_room: bool) {
    let (status, content) = match request.method() {
        Method::Get | Method::Head if has_room => route(request.url()),
        Method::Get | Method::Head => notice(503, "The explorer is busy. Reload in a moment."),
        _ => notice(405, "The explorer only shows pages."),
    };
    let (body, location) = match content {
        Content::Shown(page) => (page.0, None),
        Content::Redirect(url) => (String::new(), Some(url)),
    };
    let policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'";
    let headers = [("Content-Type", "text/html; charset=utf-8"), ("Content-Security-Policy", policy)];
    let mut response = Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    for (name, value) in headers.into_iter().chain(location.as_deref().map(|url| ("Location", url))) {
        Header::from_bytes(name, value).into_iter().for_each(|header| response.add_header(header));
    }
    // The browser may have moved on.
    let _ = request.respond(response);
}

fn route(url: &str) -> (u16, Content) {
    let query = Query::parse(url);
    if query.path() == "/" {
        return (200, Content::Shown(frame::page("Two games on a strip", "/", &frame::home())));
    }
    let Some(page) = PAGES.iter().find(|page| page.path == query.path()) else {
        return notice(404, "There is no such page. Pick a game above.");
    };
    let (status, content) = match (page.content)(&query, &Budget::new().memory(MEMORY).timeout(TIME)) {
        Ok(Content::Redirect(url)) => return (303, Content::Redirect(url)),
        Ok(Content::Shown(content)) => (200, content),
        Err(Failure::Stopped(_, partial)) => {
            let known = partial.map_or_else(String::new, |partial| format!(" {partial}."));
            (
                200,
                frame::alert(&format!(
                    "Unknown: this is too hard for a page.{known} The command line can take longer over it."
                )),
            )
        }
        Err(failure) => (400, frame::alert(&format!("That cannot be shown: {failure}."))),
    };
    (status, Content::Shown(frame::page(page.title, page.path, &html! { ((page.form)(&query)) (content) })))
}

fn notice(status: u16, message: &str) -> (u16, Content) {
    (status, Content::Shown(frame::page("Nothing to show", "", &frame::alert(message))))
}
