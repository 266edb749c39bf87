use std::io::{BufRead, BufReader};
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
    let mut server = Server(start("explore", &[]));
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let url = line.split(' ').find(|word| word.starts_with("http://127.0.0.1:")).unwrap();
    (server, url.trim_end_matches('/').into())
}

pub fn client() -> ureq::Agent {
    ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into()
}

fn get(url: &str, path: &str) -> (u16, String) {
    let mut response = client().get(format!("{url}{path}")).call().unwrap();
    (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
}

fn links(page: &str) -> impl Iterator<Item = String> {
    page.split("href=\"")
        .skip(1)
        .map(|rest| rest.split(['"', '#']).next().unwrap().replace("&amp;", "&"))
        .filter(|link| link != "data:,")
}

#[test]
fn every_link_near_the_home_page_works_and_is_local() {
    let (_server, url) = explorer();
    let near: std::collections::BTreeSet<String> = links(&get(&url, "/").1)
        .flat_map(|link| links(&get(&url, &link).1).take(40).collect::<Vec<_>>())
        .collect();
    assert!(near.len() > 100);
    for link in near {
        let (status, page) = get(&url, &link);
        assert!(link.starts_with('/') && status == 200 && !page.contains("role=\"alert\""), "{link}");
    }
}

#[test]
fn a_position_has_its_own_address() {
    let (_server, url) = explorer();
    let start = get(&url, "/banner?s=0000&n=2&x=1").1;
    assert!(
        ["Cell 1: Tie<", "Cell 2: Tina wins on move 1 (best)<", "Cell 3: Tie<"]
            .iter()
            .all(|mark| start.contains(mark))
    );
    assert!(get(&url, "/banner?s=0000&n=2&x=1&moves=2").1.contains("The game is over."));
    assert!(
        get(&url, "/remove?field=oxoxox&moves=4&reply=on").1.contains("Move 2: Toastman deletes cell 3.")
    );
    assert!(get(&url, "/remove?field=o%3F%3Fx").1.contains("4 fillings, by result"));
    assert!(get(&url, "/map?n=2").1.contains(r#"<a class="S" href="/banner?cells=9&amp;n=2&amp;x=4""#));
}

#[test]
fn bad_input_gets_a_message_and_keeps_the_form() {
    let (_server, url) = explorer();
    let (status, page) = get(&url, "/banner?s=0%22%3E%3Cscript%3E0&n=7&x=9&fit=exact");
    assert!(status == 400 && page.contains("is not a cell") && !page.contains("<script"));
    assert!(
        ["value=\"0&quot;&gt;&lt;script&gt;0\"", "value=\"7\"", "value=\"9\"", "selected>exact"]
            .iter()
            .all(|kept| page.contains(kept))
    );
    for (path, message) in [
        ("/banner?s=0000&n=2&x=1&moves=1-1", "move 2 is not legal: cell 1 is under a banner"),
        ("/banner?cells=999999999999&n=2&x=1", "more than 2000 cells"),
        ("/banner?s=00&n=0&x=1", "N must be at least 1"),
        ("/remove?field=oxox&moves=%ff", "whole number"),
        ("/map?n=1000000000000000000", "N up to 2000"),
    ] {
        let (status, page) = get(&url, path);
        assert!(status == 400 && page.contains(message), "{path}");
    }
    assert_eq!(get(&url, "/elsewhere").0, 404);
}

#[test]
fn a_hard_position_gives_up() {
    let (_server, url) = explorer();
    assert!(get(&url, "/banner?cells=900&n=3&x=281").1.contains("too hard for a page"));
}

#[test]
fn a_busy_port_is_an_error() {
    let (_server, url) = explorer();
    run(&format!("explore --port {}", url.rsplit(':').next().unwrap())).is_refused("choose another --port");
}
