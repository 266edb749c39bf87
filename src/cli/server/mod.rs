//! `explore`: serves the explorer's pages on the loopback address, one request a connection.

mod http;

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use clap::Args;

use self::http::LONGEST_REQUEST;
use super::failure::{Failure, Status};
use crate::explorer::{Response, notice, page_budget, route};

/// With more connections than this, the oldest is told that no more of it will be read.
const MOST_CONNECTIONS: usize = 64;
/// More pages at once than this are turned away.
const MOST_PAGES: usize = 32;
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

fn exchange(mut stream: &TcpStream) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let Some(request) = http::read_request(stream)? else { return Ok(()) };
    let response = match request.address {
        Ok(address) => page(&address),
        Err(refusal) => refusal,
    };
    stream.set_nodelay(true)?;
    stream.write_all(http::message(response, request.wants_body).as_bytes())?;
    // Closing on unread bytes would reset the connection before the page is read.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(LONGEST_REQUEST as u64), &mut io::sink())?;
    Ok(())
}

fn page(address: &str) -> Response {
    /// How many pages are being made.
    static PAGES: AtomicUsize = AtomicUsize::new(0);
    let other_pages = PAGES.fetch_add(1, Relaxed);
    let response = if other_pages < MOST_PAGES {
        route(address, &page_budget())
    } else {
        notice(503, "The explorer is busy. Reload in a moment.")
    };
    PAGES.fetch_sub(1, Relaxed);
    response
}
