//! A static host for `stripwise.html`.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

/// Serves the file as a static host would, for the rest of the test run, and returns the host's
/// address. `/elsewhere` is another page, and `/strict` is the file with WebAssembly forbidden.
pub fn static_host() -> String {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            std::thread::spawn(move || serve_file(&stream));
        }
    });
    address
}

fn serve_file(mut stream: &TcpStream) -> std::io::Result<()> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let path = request.first().and_then(|line| line.split(' ').nth(1));
    let body = match path {
        Some("/elsewhere") => "<title>Elsewhere</title>".into(),
        _ => std::fs::read_to_string("stripwise.html")?,
    };
    let policy = match path {
        Some("/strict") => "Content-Security-Policy: script-src 'unsafe-inline' blob:\r\n",
        _ => "",
    };
    write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n{policy}\r\n{body}")
}
