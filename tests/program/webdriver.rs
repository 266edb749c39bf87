//! Just enough of WebDriver to use a page as a person would.

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, TcpListener};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::explorer::Server;

/// The file that `cargo page` writes, up to where a page's address starts.
pub const FILE: &str = concat!("file://", env!("CARGO_MANIFEST_DIR"), "/stripwise.html#");
pub const PHONE: Screen = Screen { width: 375, height: 667 };
pub const LAPTOP: Screen = Screen { width: 1280, height: 800 };

pub struct Browser {
    session: String,
    _driver: Server,
}

fn client() -> ureq::Agent {
    ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into()
}

/// The size of a window's inside, in CSS pixels.
#[derive(Clone, Copy)]
pub struct Screen {
    pub width: u32,
    pub height: u32,
}

impl Browser {
    /// With the back-forward cache on, as people have it.
    pub fn chromium(screen: Screen) -> Self {
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--enable-features=BackForwardCache",
        ];
        // Chromium refuses to start its sandbox as root.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            flags.push("--no-sandbox");
        }
        let metrics = json!({ "width": screen.width, "height": screen.height, "touch": false });
        let options = json!({ "args": flags, "mobileEmulation": { "deviceMetrics": metrics } });
        Self::open(Command::new("chromedriver"), "successfully", json!({ "goog:chromeOptions": options }))
    }

    /// With a dark theme, and with these preferences besides.
    pub fn firefox(screen: Screen, mut preferences: Value) -> Self {
        let mut driver = Command::new("geckodriver");
        driver.arg(format!("--websocket-port={}", free_port()));
        preferences["layout.css.prefers-color-scheme.content-override"] = 0.into();
        preferences["network.dns.disabled"] = true.into();
        let options = json!({ "args": ["-headless"], "prefs": preferences });
        let browser = Self::open(driver, "Listening", json!({ "moz:firefoxOptions": options }));
        let toolbars = browser.number("outerHeight - innerHeight") as u32;
        browser.post("/window/rect", json!({ "width": screen.width, "height": screen.height + toolbars }));
        browser
    }

    fn open(mut driver: Command, ready: &str, options: Value) -> Self {
        let port = free_port();
        let driver =
            driver.arg(format!("--port={port}")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut driver = Server(driver.expect("the driver is on PATH"));
        let mut lines = BufReader::new(driver.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        lines.find(|line| line.contains(ready)).unwrap();
        std::thread::spawn(move || lines.count());
        let mut browser = Self { session: format!("http://127.0.0.1:{port}/session"), _driver: driver };
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": options } }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    fn ask(&self, path: &str, body: Value) -> Value {
        let mut reply = client().post(format!("{}{path}", self.session)).send_json(body).unwrap();
        reply.body_mut().read_json::<Value>().unwrap()["value"].take()
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        let reply = self.ask(path, body);
        assert!(reply.get("error").is_none(), "{path}: {reply}");
        reply
    }

    /// The value of an expression, in which `$` finds an element.
    pub fn value(&self, expression: &str) -> Value {
        let script = format!("const $ = selector => document.querySelector(selector); return {expression}");
        self.ask("/execute/sync", json!({ "script": script, "args": [] }))
    }

    #[track_caller]
    pub fn number(&self, expression: &str) -> f64 {
        let value = self.value(expression);
        value.as_f64().unwrap_or_else(|| panic!("{expression}: {value}"))
    }

    #[track_caller]
    pub fn until(&self, condition: &str) {
        for _ in 0..600 {
            if self.value(condition) == true {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("{condition}\n{}", self.value("location.href + document.body.innerText"));
    }

    #[track_caller]
    fn act_on(&self, selector: &str, action: &str, body: Value) {
        let element = self.post("/element", json!({ "using": "css selector", "value": selector }));
        let id = element.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/{action}"), body);
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.value(&format!("$({selector:?}).scrollIntoView({{ block: 'center' }})"));
        self.act_on(selector, "click", json!({}));
    }

    pub fn click_at(&self, spot: &Value) {
        let steps = json!([
            { "type": "pointerMove", "x": spot[0], "y": spot[1] },
            { "type": "pointerDown", "button": 0 },
            { "type": "pointerUp", "button": 0 },
        ]);
        self.post("/actions", json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": steps }] }));
    }

    /// Types in place of what the box holds.
    #[track_caller]
    pub fn fill(&self, selector: &str, text: &str) {
        self.act_on(selector, "clear", json!({}));
        self.act_on(selector, "value", json!({ "text": text }));
    }

    pub fn press(&self, key: &str) {
        let strokes = ["keyDown", "keyUp"].map(|stroke| json!({ "type": stroke, "value": key }));
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "key", "id": "keyboard", "actions": strokes }] }),
        );
    }
}

fn free_port() -> u16 {
    TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap().port()
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = client().delete(&self.session).call();
    }
}
