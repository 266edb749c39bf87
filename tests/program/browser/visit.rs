//! A browser on the explorer: the steps and checks that the scenes are made of.

use serde_json::{Value, json};

use crate::webdriver::Browser;

pub struct Visit<'a> {
    pub browser: &'a Browser,
    pub home: &'a str,
}

impl std::ops::Deref for Visit<'_> {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        self.browser
    }
}

impl Visit<'_> {
    #[track_caller]
    pub fn go(&self, address: &str, words: &str) {
        self.post("/url", json!({ "url": format!("{}{address}", self.home) }));
        self.until(&format!("location.href.startsWith({:?})", self.home));
        self.shows(words);
    }

    /// Waits for the words in the title or on the page, which is no wider than the screen.
    #[track_caller]
    pub fn shows(&self, words: &str) {
        self.until(&format!(
            "document.readyState == 'complete' && !$('[aria-busy]') && (document.title + $('main').innerText).includes({words:?})"
        ));
        assert_eq!(self.value("$('html').scrollWidth - $('html').clientWidth"), 0, "{words}");
    }

    /// Asserts that the element is wholly in the window, and that nothing lies over its bottom edge.
    #[track_caller]
    pub fn has_in_view(&self, selector: &str) {
        let is_in_view = format!(
            "(element => {{
                const box = element.getBoundingClientRect();
                const uppermost = document.elementFromPoint(box.left + box.width / 2, box.bottom - 2);
                return box.top >= -1 && element.contains(uppermost);
            }})($({selector:?}))"
        );
        self.until(&is_in_view);
    }

    /// How far down the window the element is.
    #[track_caller]
    pub fn top_of(&self, selector: &str) -> f64 {
        self.number(&format!("$({selector:?}).getBoundingClientRect().top"))
    }

    /// Clicks the element where it is, without scrolling to it.
    pub fn click_in_place(&self, selector: &str) {
        let middle = "box => [box.x + box.width / 2 | 0, box.y + box.height / 2 | 0]";
        self.click_at(&self.value(&format!("({middle})($({selector:?}).getBoundingClientRect())")));
    }

    /// What the form's text boxes hold.
    pub fn boxes(&self) -> Value {
        self.value("[...document.querySelectorAll('input')].map(box => box.value)")
    }

    /// Types in each of the form's text boxes, and sends it.
    pub fn submit(&self, texts: &[&str]) {
        for (number, text) in (1..).zip(texts) {
            self.fill(&format!("label:nth-of-type({number}) input"), text);
        }
        self.click("form button");
    }

    pub fn history_of_moves(&self) -> String {
        self.value("$('#history').textContent").as_str().unwrap().into()
    }
}
