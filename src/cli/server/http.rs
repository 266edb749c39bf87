//! The part of HTTP/1.1 (RFC 9110 and 9112) that it takes to show pages to this machine alone.

use std::io::{self, Read};
use std::time::SystemTime;

use httparse::Status;

use crate::explorer::{MAX_ADDRESS, Response, notice};
use crate::show::pages::frame::POLICY;

/// The address, and room for every other local program's cookies.
pub const LONGEST_REQUEST: usize = MAX_ADDRESS + (256 << 10);

pub struct Request {
    /// The path and query that are asked for, or the notice that turns the request down.
    pub address: Result<String, Response>,
    /// False for `HEAD`, even if the request is turned down.
    pub wants_body: bool,
}

/// There is none if the connection ends before the request does.
pub fn read_request(mut stream: impl Read) -> io::Result<Option<Request>> {
    let mut bytes = Vec::new();
    let mut block = [0; 1 << 14];
    loop {
        let count = stream.read(&mut block)?;
        bytes.extend_from_slice(&block[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 128];
        let mut request = httparse::Request::new(&mut headers);
        let address = match request.parse(&bytes) {
            Ok(Status::Complete(_)) => address(&request),
            Ok(Status::Partial) if count == 0 => return Ok(None),
            Ok(Status::Partial) if bytes.len() <= LONGEST_REQUEST => continue,
            Ok(Status::Partial) if request.path.is_none() => Err(notice(414, "The address is too long.")),
            Ok(Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                Err(notice(431, "The request's headers are too long."))
            }
            Err(_) => Err(notice(400, "That is not a request for a page.")),
        };
        return Ok(Some(Request { address, wants_body: request.method != Some("HEAD") }));
    }
}

fn address(request: &httparse::Request) -> Result<String, Response> {
    let target = request.path.unwrap_or_default();
    let header = host_header(request)?;
    // A target that is a whole URL overrides the header.
    let (host, address) = match split_url(target) {
        Some((host, address)) => (Some(host), address),
        None => (header, target.to_owned()),
    };
    // A site elsewhere can point a name of its own at this machine.
    if host.is_some_and(|host| !is_local(host)) {
        return Err(notice(403, "The explorer answers only to 127.0.0.1 and localhost."));
    }
    match request.method {
        Some("GET" | "HEAD") => Ok(address),
        _ => Err(notice(405, "The explorer only shows pages.")),
    }
}

/// The host of a URL that starts with `http://`, and its path and query.
fn split_url(target: &str) -> Option<(&str, String)> {
    let (scheme, rest) = target.split_once("://")?;
    if !scheme.eq_ignore_ascii_case("http") {
        return None;
    }
    let (host, address) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    Some((host, format!("/{}", address.strip_prefix('/').unwrap_or(address))))
}

/// Only HTTP/1.0 may leave it out.
fn host_header<'a>(request: &'a httparse::Request) -> Result<Option<&'a str>, Response> {
    let is_host = |header: &&httparse::Header| header.name.eq_ignore_ascii_case("host");
    let headers: Vec<&httparse::Header> = request.headers.iter().filter(is_host).collect();
    let refusal = || notice(400, "The request needs one valid Host header.");
    match headers.as_slice() {
        [] if request.version == Some(0) => Ok(None),
        [only] => match str::from_utf8(only.value) {
            Ok(host) if host.chars().all(is_host_character) => Ok(Some(host)),
            _ => Err(refusal()),
        },
        _ => Err(refusal()),
    }
}

fn is_host_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-._~%!$&'()*+,;=:[]".contains(character)
}

/// Any port will do, as a tunnel may have changed it.
fn is_local(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.bytes().all(|digit| digit.is_ascii_digit()) => name,
        _ => host,
    };
    let name = name.to_ascii_lowercase();
    matches!(name.as_str(), "127.0.0.1" | "localhost" | "[::1]") || name.ends_with(".localhost")
}

/// The whole reply, after which the connection closes.
pub fn message(response: Response, wants_body: bool) -> String {
    let (head, body) = match response {
        Response::Page { status: 405, html } => ("HTTP/1.1 405 \r\nAllow: GET, HEAD".into(), html),
        Response::Page { status, html } => (format!("HTTP/1.1 {status} "), html),
        Response::Redirect(address) => (format!("HTTP/1.1 303 \r\nLocation: {address}"), String::new()),
    };
    format!(
        "{head}\r\nDate: {}\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: {}\r\n\
         Content-Security-Policy: {POLICY}\r\nConnection: close\r\n\r\n{}",
        httpdate::fmt_http_date(SystemTime::now()),
        body.len(),
        if wants_body { &body } else { "" },
    )
}
