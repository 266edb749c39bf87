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
    let mut open = VecDeque::<Weak<TcpStream>>::new();
    loop {
        let accepted = listener.accept().and_then(|(stream, _)| {
            let stream = Arc::new(stream);
            open.push_back(Arc::downgrade(&stream));
            // If the exchange fails, the browser has moved on.
            thread::Builder::new().spawn(move || exchange(&stream))
        });
        open.retain(|stream| stream.strong_count() > 0);
        if accepted.is_err() || open.len() > MOST_CONNECTIONS {
            open.pop_front()
                .and_then(|oldest| oldest.upgrade())
                .map(|oldest| oldest.shutdown(Shutdown::Read));
        }
        if accepted.is_err() {
            // The system is short of files or threads.
            thread::sleep(Duration::from_millis(10));
        }
    }
}

fn exchange(mut stream: &TcpStream) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let (mut bytes, mut block) = (Vec::new(), [0; 1 << 14]);
    let (response, wants_body) = loop {
        let count = stream.read(&mut block)?;
        bytes.extend_from_slice(&block[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 128];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes) {
            Ok(httparse::Status::Complete(_)) => break (answer(&request), request.method != Some("HEAD")),
            Ok(_) if count == 0 => return Ok(()),
            Ok(_) if bytes.len() <= LONGEST_REQUEST => {}
            Ok(_) if request.path.is_none() => break (notice(414, "The address is too long."), true),
            Ok(_) => break (notice(431, "The request's headers are too long."), true),
            Err(_) => break (notice(400, "That is not a request for a page."), true),
        }
    };
    let (status, location, body) = match response {
        Response::Page { status, html } => (status, String::new(), html),
        Response::Redirect(address) => (303, format!("Location: {address}\r\n"), String::new()),
    };
    let text = format!(
        "HTTP/1.1 {status} \r\n{location}Content-Type: text/html; charset=utf-8\r\nContent-Length: {}\r\n\
         Content-Security-Policy: {POLICY}\r\nConnection: close\r\n\r\n{}",
        body.len(),
        if wants_body { &body } else { "" },
    );
    stream.set_nodelay(true)?;
    stream.write_all(text.as_bytes())?;
    // Closing on unread bytes would reset the connection before the page is read.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(LONGEST_REQUEST as u64), &mut io::sink()).map(drop)
}

fn answer(request: &httparse::Request) -> Response {
    static PAGES: AtomicUsize = AtomicUsize::new(0);
    let host = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("host"));
    // A site elsewhere can point a name of its own at this machine.
    if !host.is_some_and(|host| is_local(&String::from_utf8_lossy(host.value).to_lowercase())) {
        return notice(403, "The explorer answers only to 127.0.0.1 and localhost.");
    }
    let (Some("GET" | "HEAD"), Some(address)) = (request.method, request.path) else {
        return notice(405, "The explorer only shows pages.");
    };
    let has_room = PAGES.fetch_add(1, Relaxed) < MOST_PAGES;
    let response = if has_room {
        route(address, &page_budget())
    } else {
        notice(503, "The explorer is busy. Reload in a moment.")
    };
    PAGES.fetch_sub(1, Relaxed);
    response
}

/// Any port will do, as a tunnel may have changed it.
fn is_local(host: &str) -> bool {
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    matches!(name, "127.0.0.1" | "localhost" | "[::1]") || name.ends_with(".localhost")
}
