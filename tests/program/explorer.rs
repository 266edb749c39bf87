use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use crate::{run, start};

/// Ends a server with its test.
pub struct Server(pub Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A running explorer, and its address without the last slash.
pub fn explorer() -> (Server, String) {
    listening(start("explore", &[]))
}

fn listening(child: Child) -> (Server, String) {
    let mut server = Server(child);
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let url = line.split(' ').find(|word| word.starts_with("http://127.0.0.1:")).unwrap();
    (server, url.trim_end_matches('/').into())
}

fn connect(url: &str) -> TcpStream {
    TcpStream::connect(&url["http://".len()..]).unwrap()
}

fn reply(url: &str, request: &str) -> String {
    let mut stream = connect(url);
    stream.write_all(request.as_bytes()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn requests_get_their_status() {
    let (_server, url) = explorer();
    for (start, headers, status, text) in [
        ("GET /banner?s=0000&n=2&x=1", "Host: localhost:80\r\nCookie: name=José", 200, "Tina wins on move 1"),
        (
            "GET /remove?field=oxoxox&as=toastman",
            "host: 127.0.0.1",
            303,
            "Location: /remove?field=oxoxox&as=toastman&moves=4&by=e#board",
        ),
        ("GET /", "Host: localhost.example", 403, "answers only to"),
        ("GET /", "Accept: */*", 400, "one valid Host"),
        ("GET /", "Host: localhost\r\nHost: localhost", 400, "one valid Host"),
        ("GET /", "Host: a b.localhost", 400, "one valid Host"),
        ("GET HTTP://localhost:80/banner?s=0000&n=2&x=1", "Host: other.example", 200, "Tina wins on move 1"),
        ("GET http://127.0.0.1", "Host: 127.0.0.1", 200, "Two games"),
        ("GET http://other.example/", "Host: localhost", 403, "answers only to"),
        ("POST /", "Host: localhost", 405, "\r\nAllow: GET, HEAD\r\n"),
        ("GET /", &["Host: localhost"; 200].join("\r\n"), 431, "too long"),
        (&format!("GET /?{}", "0".repeat(1 << 20)), "Host: localhost", 414, "too long"),
    ] {
        let reply = reply(&url, &format!("{start} HTTP/1.1\r\n{headers}\r\n\r\n"));
        assert!(reply.starts_with(&format!("HTTP/1.1 {status} ")) && reply.contains(text), "{reply}");
        let date = reply.lines().find_map(|line| line.strip_prefix("Date: ")).unwrap();
        assert!(httpdate::parse_http_date(date).is_ok(), "{reply}");
    }
    assert!(reply(&url, "GET / HTTP/1.0\r\n\r\n").starts_with("HTTP/1.1 200 "));
}

#[test]
fn no_reply_to_head_has_a_body() {
    let (_server, url) = explorer();
    let long = format!("/?{}", "0".repeat(1 << 20));
    for (target, headers, status) in
        [("/", "Host: localhost", 200), ("/", "Accept: */*", 400), ("/", "no colon", 400), (&long, "", 414)]
    {
        let reply = reply(&url, &format!("HEAD {target} HTTP/1.1\r\n{headers}\r\n\r\n"));
        assert!(reply.starts_with(&format!("HTTP/1.1 {status} ")) && reply.ends_with("\r\n\r\n"), "{reply}");
    }
}

#[test]
#[cfg(unix)]
fn idle_connections_do_not_stop_the_server() {
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", "ulimit -n 40; exec \"$0\" explore", crate::PROGRAM])
        .stdout(std::process::Stdio::piped());
    let (_server, url) = listening(shell.spawn().unwrap());
    let _idle: Vec<TcpStream> = (0..120).map(|_| connect(&url)).collect();
    assert!(reply(&url, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").starts_with("HTTP/1.1 200"));
}

#[test]
fn a_busy_port_is_an_error() {
    let (_server, url) = explorer();
    run(&format!("explore --port {}", url.rsplit(':').next().unwrap())).is_refused("choose another --port");
}
