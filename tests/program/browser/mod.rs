//! The explorer in Chromium and Firefox, from the server and from the file that `cargo page` writes.

mod host;
mod scenes;
mod visit;

use serde_json::json;

use self::host::static_host;
use self::scenes::tour;
use self::visit::Visit;
use crate::explorer::explorer;
use crate::webdriver::{Browser, FILE, LAPTOP, PHONE};

fn tour_the_server(browser: &Browser) {
    let (_server, url) = explorer();
    let visit = Visit { browser, home: &url };
    tour(&visit);
    visit.back_from_the_cache_matches_the_form(&format!("{}/elsewhere", static_host()));
}

fn tour_the_file(browser: &Browser) {
    let visit = Visit { browser, home: FILE };
    tour(&visit);
    visit.only_games_that_were_shown_enter_the_history();
    // While the file searches, the page still answers, and another page can take its place.
    browser.value("location.hash = '/banner?cells=1600&n=3&x=500'");
    browser.until("!!$('[aria-busy]')");
    visit.go("/remove?field=oxox", "Ciel wins with 2 left");
    assert_eq!(browser.value("performance.getEntriesByType('resource').length"), 0);

    // A browser need not cache a file from a disk, but it does cache one from a host.
    let host = static_host();
    let elsewhere = format!("{}/elsewhere", static_host());
    visit.back_from_another_site_matches_the_form(&elsewhere);
    let hosted = Visit { browser, home: &format!("{host}/stripwise.html#") };
    hosted.back_from_the_cache_matches_the_form(&elsewhere);
    says_that_it_needs_webassembly(browser, &format!("{host}/strict"));
}

fn says_that_it_needs_webassembly(browser: &Browser, url: &str) {
    browser.post("/url", json!({ "url": url }));
    browser.until("document.body.innerText.startsWith('This file needs WebAssembly') && !$('[aria-busy]')");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_server_in_chromium_on_a_phone() {
    tour_the_server(&Browser::chromium(PHONE));
}

#[test]
#[ignore = "needs Chromium, chromedriver and stripwise.html"]
fn the_file_in_chromium_on_a_phone() {
    tour_the_file(&Browser::chromium(PHONE));
}

#[test]
#[ignore = "needs Firefox and geckodriver"]
fn the_server_in_firefox_on_a_laptop() {
    let browser = Browser::firefox(LAPTOP, json!({}));
    tour_the_server(&browser);
    assert_eq!(browser.value("getComputedStyle(document.body).backgroundColor"), "rgb(16, 21, 28)");
}

#[test]
#[ignore = "needs Firefox, geckodriver and stripwise.html"]
fn the_file_in_firefox_on_a_laptop() {
    tour_the_file(&Browser::firefox(LAPTOP, json!({})));
}

#[test]
#[ignore = "needs Firefox, geckodriver and stripwise.html"]
fn the_file_in_firefox_without_webassembly() {
    let browser = Browser::firefox(LAPTOP, json!({ "javascript.options.wasm": false }));
    says_that_it_needs_webassembly(&browser, FILE);
}
