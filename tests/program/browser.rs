//! The explorer in real Chromium, through WebDriver.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::explorer::{Server, client, explorer};

struct Browser {
    session: String,
    _driver: Server,
}

impl Browser {
    fn open() -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = Server(driver.expect("chromedriver is on PATH"));
        let mut lines = BufReader::new(driver.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines
            .find_map(|line| {
                Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
            })
            .unwrap();
        let mut browser = Self { session: format!("http://127.0.0.1:{port}/session"), _driver: driver };

        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
        ];
        // Chromium refuses to start its sandbox as root.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            flags.push("--no-sandbox");
        }
        let phone = json!({ "deviceMetrics": { "width": 360, "height": 740, "touch": false } });
        let options = json!({ "timeouts": { "implicit": 10_000 }, "goog:chromeOptions": { "args": flags, "mobileEmulation": phone } });
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": options } }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let reply: Value = client()
            .post(format!("{}{path}", self.session))
            .send_json(body)
            .unwrap()
            .body_mut()
            .read_json()
            .unwrap();
        assert!(reply["value"].get("error").is_none(), "{path}: {reply}");
        reply["value"].clone()
    }

    /// Waits for an element, and returns its path.
    fn find(&self, using: &str, selector: &str) -> String {
        let element = self.post("/element", json!({ "using": using, "value": selector }));
        format!("/element/{}", element.as_object().unwrap().values().next().unwrap().as_str().unwrap())
    }

    fn click(&self, selector: &str) {
        self.post(&format!("{}/click", self.find("css selector", selector)), json!({}));
    }

    fn fill(&self, selector: &str, text: &str) {
        self.post(&format!("{}/value", self.find("css selector", selector)), json!({ "text": text }));
    }

    fn press(&self, key: &str) {
        let strokes = ["keyDown", "keyUp"].map(|stroke| json!({ "type": stroke, "value": key }));
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "key", "id": "keyboard", "actions": strokes }] }),
        );
    }

    /// Waits for the words, on a page that is no wider than the phone.
    fn shows(&self, words: &str) {
        self.find("xpath", &format!("//*[@id='board'][contains(., \"{words}\")]"));
        assert_eq!(
            self.post(
                "/execute/sync",
                json!({ "script": "return document.documentElement.scrollWidth", "args": [] })
            ),
            360
        );
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = client().delete(&self.session).call();
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn games_are_played_by_clicks_and_keys_on_a_phone() {
    let ((_server, url), browser) = (explorer(), Browser::open());
    browser.post("/url", json!({ "url": url }));
    browser.fill("[name=s]", "000000000111");
    browser.fill("[action='/banner'] [name=n]", "2");
    browser.fill("[name=x]", "4");
    browser.click("[action='/banner'] button");
    browser.shows("Samuel wins on move 4");
    browser.click("[data-cell='4']");
    browser.shows("Tina covers cells 4-5");
    browser.click("#back");
    browser.shows("Tina to move");
    browser.click("#auto");
    browser.shows("Engine answers: on");
    browser.click("[data-cell='1']");
    browser.shows("Move 2: Samuel covers");
    browser.click(".move");
    browser.shows("The game is over.");
    browser.shows("so Samuel wins");

    browser.post("/url", json!({ "url": format!("{url}/remove?field=oxoxox#board") }));
    let (tab, enter) = ("\u{e004}", "\u{e007}");
    [tab, tab, enter].into_iter().for_each(|key| browser.press(key));
    browser.shows("Ciel deletes cell 4");
    browser.click("#engine");
    browser.shows("Toastman deletes cell 3");
}
