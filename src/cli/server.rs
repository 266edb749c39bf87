//! `explore`: serves the explorer's pages on the loopback address, one request a connection.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use clap::Args;

use super::failure::{Failure, Status};
use crate::explorer::{MAX_ADDRESS, Response, notice, page_budget, route};
use crate::show::pages::frame::POLICY;

/// With more connections than this, the oldest is told that no more of it will be read.
const MOST_CONNECTIONS: usize = 64;
/// More pages at once than this are turned away.
const MOST_PAGES: usize = 32;
/// The address, and room for every other local program's cookies.
const LONGEST_REQUEST: usize = MAX_ADDRESS + (256 << 10);
/// How long a connection may stay silent, or leave its page unread.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Args)]
#[command(after_help = "Example:\n  stripwise explore --port 8080")]
pub struct Options {
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, default_value = "0", hide_default_value = true)]
    port: u16,
}

pub fn serve(&Options { port }: &Options) -> Result<Status, Failure> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        Failure::input(format_args!(
            "cannot listen on port {port}: {error}; choose another --port, or leave it out"
        ))
    })?;
    writeln!(io::stdout(), "Exploring at http://{}/ (Ctrl-C to stop)", listener.local_addr()?)?;
    // The connections whose threads still hold them, oldest first.
    let mut open = VecDeque::<Weak<TcpStream>>::new();
    loop {
        let accepted = accept(&listener, &mut open);
        open.retain(|stream| stream.strong_count() > 0);
        if accepted.is_err() {
            // The system is short of files or threads.
            stop_reading_oldest(&mut open);
            thread::sleep(Duration::from_millis(10));
        } else if open.len() > MOST_CONNECTIONS {
            stop_reading_oldest(&mut open);
        }
    }
}

/// Waits for a connection, and starts a thread for it.
fn accept(listener: &TcpListener, open: &mut VecDeque<Weak<TcpStream>>) -> io::Result<()> {
    let (stream, _) = listener.accept()?;
    let stream = Arc::new(stream);
    open.push_back(Arc::downgrade(&stream));
    // If the exchange fails, the browser has moved on.
    thread::Builder::new().spawn(move || exchange(&stream))?;
    Ok(())
}

fn stop_reading_oldest(open: &mut VecDeque<Weak<TcpStream>>) {
    if let Some(oldest) = open.pop_front()
        && let Some(stream) = oldest.upgrade()
    {
        // This fails only if the connection has closed already.
        let _ = stream.shutdown(Shutdown::Read);
    }
}

struct Reply {
    response: Response,
    /// The reply to a `HEAD` request has none.
    has_body: bool,
}

fn exchange(mut stream: &TcpStream) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let Some(reply) = reply_to_request(stream)? else { return Ok(()) };
    stream.set_nodelay(true)?;
    stream.write_all(http_message(reply).as_bytes())?;
    // Closing on unread bytes would reset the connection before the page is read.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(LONGEST_REQUEST as u64), &mut io::sink())?;
    Ok(())
}

/// Reads a request and works out its reply. There is none if the connection ends before the request.
fn reply_to_request(mut stream: &TcpStream) -> io::Result<Option<Reply>> {
    let mut bytes = Vec::new();
    let mut block = [0; 1 << 14];
    loop {
        let count = stream.read(&mut block)?;
        bytes.extend_from_slice(&block[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 128];
        let mut request = httparse::Request::new(&mut headers);
        let response = match request.parse(&bytes) {
            Ok(httparse::Status::Complete(_)) => {
                return Ok(Some(Reply {
                    response: answer(&request),
                    has_body: request.method != Some("HEAD"),
                }));
            }
            Ok(_) if count == 0 => return Ok(None),
            Ok(_) if bytes.len() <= LONGEST_REQUEST => continue,
            Ok(_) if request.path.is_none() => notice(414, "The address is too long."),
            Ok(_) => notice(431, "The request's headers are too long."),
            Err(_) => notice(400, "That is not a request for a page."),
        };
        return Ok(Some(Reply { response, has_body: true }));
    }
}

fn http_message(reply: Reply) -> String {
    let (first_lines, body) = match reply.response {
        Response::Page { status, html } => (format!("HTTP/1.1 {status} "), html),
        Response::Redirect(address) => (format!("HTTP/1.1 303 \r\nLocation: {address}"), String::new()),
    };
    format!(
        "{first_lines}\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: {}\r\n\
         Content-Security-Policy: {POLICY}\r\nConnection: close\r\n\r\n{}",
        body.len(),
        if reply.has_body { &body } else { "" },
    )
}

fn answer(request: &httparse::Request) -> Response {
    /// How many pages are being made.
    static PAGES: AtomicUsize = AtomicUsize::new(0);
    let host = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("host"));
    // A site elsewhere can point a name of its own at this machine.
    if !host.is_some_and(|host| is_local(&String::from_utf8_lossy(host.value).to_lowercase())) {
        return notice(403, "The explorer answers only to 127.0.0.1 and localhost.");
    }
    let (Some("GET" | "HEAD"), Some(address)) = (request.method, request.path) else {
        return notice(405, "The explorer only shows pages.");
    };
    let other_pages = PAGES.fetch_add(1, Relaxed);
    let response = if other_pages < MOST_PAGES {
        route(address, &page_budget())
    } else {
        notice(503, "The explorer is busy. Reload in a moment.")
    };
    PAGES.fetch_sub(1, Relaxed);
    response
}

/// Any port will do, as a tunnel may have changed it.
fn is_local(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    matches!(name, "127.0.0.1" | "localhost" | "[::1]") || name.ends_with(".localhost")
}
