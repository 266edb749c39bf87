//! The explorer in Chromium and Firefox, from the server and from the file that `cargo page` writes.

use serde_json::json;

use crate::explorer::explorer;
use crate::webdriver::Browser;

const FILE: &str = concat!("file://", env!("CARGO_MANIFEST_DIR"), "/stripwise.html#");
const TAB: &str = "\u{e004}";
const ENTER: &str = "\u{e007}";

struct Visit<'a> {
    browser: &'a Browser,
    home: &'a str,
}

impl std::ops::Deref for Visit<'_> {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        self.browser
    }
}

impl Visit<'_> {
    #[track_caller]
    fn go(&self, address: &str, words: &str) {
        self.post("/url", json!({ "url": format!("{}{address}", self.home) }));
        self.shows(words);
    }

    /// Waits for the words in the title or on the page, which is no wider than the screen.
    #[track_caller]
    fn shows(&self, words: &str) {
        self.until(&format!(
            "document.readyState == 'complete' && !$('[aria-busy]') && (document.title + $('main').innerText).includes({words:?})"
        ));
        assert_eq!(self.value("$('html').scrollWidth - $('html').clientWidth"), 0, "{words}");
    }

    fn a_pasted_case_gets_its_count(&self) {
        self.go("/", "solved exactly");
        self.fill("[name=field]", &format!("\"o??x\", 2{ENTER}"));
        self.shows("Answer: 2");
        assert_eq!(self.value("[$('[name=field]').value, $('[name=r]').value]"), json!(["o??x", "2"]));
        self.click("#results tr:nth-child(3) a");
        self.shows("oxox, R = 2");
        self.click("[data-cell='2']");
        self.shows("The game is over.");
    }

    fn back_brings_the_form_back(&self) {
        self.go("/banner?s=0011000&n=2&x=1", "The statement prints Tina");
        self.click("option[value=exact]");
        self.click("form button");
        self.shows("Tina wins on move 1");
        self.post("/back", json!({}));
        self.shows("Play never ends");
        self.until("$('select').value == 'any'");
    }

    fn the_second_player_keeps_their_side(&self) {
        self.go("/banner?s=000000000111&n=2&x=4", "Samuel wins on move 4");
        self.click("#as-samuel");
        self.shows("You are Samuel. Your move.");
        self.click(".move:not(.best)");
        self.shows("That throws away the win");
        assert_eq!(self.value("document.querySelectorAll('.strip .first.new').length"), 2);
        self.click("#back");
        self.shows("after 1 move");
        self.click(".move.best");
        self.shows("after 3 moves");
        self.click("#restart");
        self.shows("after 1 move");
        self.click("#engine");
        self.shows("after 3 moves");
        self.click("form button");
        self.shows("after 1 move");
        self.shows("You are Samuel");
    }

    fn the_controls_stay_put(&self) {
        self.go("/remove?field=oxoxoxox", "Ciel to move");
        let place = "(box => [box.x + 20 | 0, box.y + 20 | 0])($('#engine').getBoundingClientRect())";
        let spot = self.value(place);
        for made in 1..=5 {
            self.click_at(&spot);
            self.shows(&format!("after {made} move"));
            assert_eq!(self.value(place), spot);
        }
        self.click_at(&spot);
        self.shows("The game is over.");
    }

    fn the_keys_play_a_game(&self) {
        self.go("/remove?field=oxoxox&moves=4#board", "Toastman to move");
        for id in ["engine", "back", "restart", "as-both", "as-ciel", "as-toastman", ""] {
            self.press(TAB);
            assert_eq!(self.value("document.activeElement.id"), id);
        }
        assert_eq!(self.value("document.activeElement.ariaLabel"), "Cell 3: Ciel wins with 2 left (best)");
        self.press(ENTER);
        self.shows("after 2 moves");
        self.until("document.activeElement.id == 'board'");
        [TAB, ENTER].into_iter().for_each(|key| self.press(key));
        self.shows("The game is over.");
    }

    fn long_lines_and_the_map_fit_the_screen(&self) {
        for (address, name) in [
            (format!("/remove?field={}", "ox".repeat(20)), "Both have 20"),
            ("/banner?cells=60&n=3&x=20".into(), "60 empty cells"),
        ] {
            self.go(&address, name);
            assert_eq!(self.value("$('#line').scrollWidth - $('#line').clientWidth"), 0);
        }
        self.go("/map?n=3", "cut off");
        assert_eq!(
            self.value("(box => Math.min(box.width, box.height) >= 24)($('.map a').getBoundingClientRect())"),
            true
        );
        self.click("[aria-label='9 cells, X = 3: Tina wins']");
        self.shows("Tina wins on move 3");
    }

    fn there_is_always_a_way_on(&self) {
        self.go("/banner?s=0000&n=2&x=3&moves=1-1", "Move 2 is not legal");
        self.click("#legal");
        self.shows("after 1 move");
        self.go("/banner?cells=1500&n=3&x=470&moves=1-9", "only what has been proved");
        self.click("[data-cell='4']");
        self.shows("after 3 moves");
        self.go(
            &format!("/remove?field=o{}x&r=1", "?".repeat(101)),
            "Answer: 1,267,650,600,228,229,401,496,703,205,376",
        );
    }
}

fn tour(browser: &Browser) {
    let (_server, url) = explorer();
    for home in [&url, FILE] {
        let visit = Visit { browser, home };
        visit.a_pasted_case_gets_its_count();
        visit.back_brings_the_form_back();
        visit.the_second_player_keeps_their_side();
        visit.the_controls_stay_put();
        visit.the_keys_play_a_game();
        visit.long_lines_and_the_map_fit_the_screen();
        visit.there_is_always_a_way_on();
    }
    // While the file searches, the page still answers, and another page can take its place.
    browser.value("location.hash = '/banner?cells=1600&n=3&x=500'");
    browser.until("!!$('[aria-busy]')");
    Visit { browser, home: FILE }.go("/remove?field=oxox", "Ciel wins with 2 left");
    assert_eq!(browser.value("performance.getEntriesByType('resource').length"), 0);
}

#[test]
#[ignore = "needs Chromium, chromedriver and stripwise.html"]
fn in_chromium_on_a_phone() {
    assert!(std::fs::metadata("stripwise.html").unwrap().len() < 1_500_000);
    tour(&Browser::chromium());
}

#[test]
#[ignore = "needs Firefox, geckodriver and stripwise.html"]
fn in_firefox_with_a_dark_theme() {
    let browser = Browser::firefox();
    tour(&browser);
    assert_eq!(browser.value("getComputedStyle(document.body).backgroundColor"), "rgb(16, 21, 28)");
}
