//! The practice page and the tutorials: what a server gives, and the judge in Chromium and Firefox.

use serde_json::{Value, json};
use stripwise::explorer::{Response, page_budget, route};

use crate::feed;
use crate::webdriver::{Browser, FILE, LAPTOP, PHONE};

const CONTROL: &str = "\u{e009}";
const GAMES: [&str; 2] = ["remove", "banner"];

fn served(address: &str) -> String {
    match route(address, &page_budget()) {
        Response::Page { status: 200, html } => html,
        Response::Redirect(next) => served(&next),
        other => panic!("{address}: {other:?}"),
    }
}

/// Each piece of the text that stands between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

#[test]
fn a_server_points_to_the_file_and_to_stress() {
    assert_eq!(served("/practice"), served("/practice/remove"));
    for game in GAMES {
        let page = served(&format!("/practice/{game}"));
        assert!(page.contains("stripwise.html") && page.contains(&format!("stripwise {game} stress")));
        assert!(!page.contains("<form") && !page.contains("<textarea"));
        assert_eq!(served(&format!("/practice/{game}?source=print(1)")), page);
    }
}

#[test]
fn the_tasks_examples_are_right() {
    for (game, command) in [("remove", "remove count"), ("banner", "banner solve")] {
        let page = served(&format!("/practice/{game}"));
        let rows = between(&page, "<tr><td><code>", "</a>");
        assert_eq!(rows.len(), 3);
        for row in rows {
            let case = row.split('<').next().unwrap().replace("&quot;", "").replace(',', "");
            let answer = row.rsplit('>').next().unwrap();
            assert_eq!(feed(command, &case).words(), answer);
            let [address] = between(row, "href=\"", "\"")[..] else { panic!("{row}") };
            assert!(served(&address.replace("&amp;", "&")).contains(case.split(' ').next().unwrap()));
        }
    }
}

#[test]
fn a_tutorial_has_its_markdown_and_only_links_that_work() {
    for game in GAMES {
        let page = served(&format!("/tutorial/{game}"));
        let markdown = std::fs::read_to_string(format!("docs/tutorial-{game}.md")).unwrap();
        assert_eq!(page.matches("<h2>").count(), markdown.matches("\n## ").count());
        assert!(page.contains("<table>") && page.contains("method page") && page.contains("__main__"));
        assert_eq!(page.matches("<a ").count(), page.matches("</a>").count());
        assert!(page.contains(&format!("href=\"/tutorial/{game}#solution\"")));
        for link in between(&page, "<a href=\"", "\"") {
            let target = served(link);
            if let Some((_, id)) = link.split_once('#') {
                assert!(target.contains(&format!("id=\"{id}\"")), "{link}");
            }
        }
    }
}

/// The tutorial's solution to RemoveGame, without the part that reads and prints.
fn remove_functions() -> &'static str {
    include_str!("../../examples/remove.py").split("if __name__").next().unwrap()
}

struct Practice(Browser);

impl std::ops::Deref for Practice {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.0
    }
}

impl Practice {
    fn open(&self, game: &str) {
        self.post("/url", json!({ "url": format!("{FILE}/practice/{game}") }));
        self.until(&format!("!!$('.cm-content') && !!$('[href$=\"tutorial/{game}\"]')"));
    }

    fn reload(&self) {
        self.post("/refresh", json!({}));
        self.until("!!$('.cm-content')");
    }

    fn text(&self, selector: &str) -> String {
        self.value(&format!("$({selector:?}).innerText")).as_str().unwrap().into()
    }

    fn press_with_control(&self, key: &str) {
        let strokes = [("keyDown", CONTROL), ("keyDown", key), ("keyUp", key), ("keyUp", CONTROL)];
        let strokes = strokes.map(|(stroke, key)| json!({ "type": stroke, "value": key }));
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "key", "id": "keyboard", "actions": strokes }] }),
        );
    }

    /// Pastes the source over all that the editor has.
    fn paste(&self, language: &str, source: &str) {
        self.click(&format!("option[value={language}]"));
        self.value("$('.cm-content').focus()");
        self.press_with_control("a");
        let clipboard = format!("{{ clipboardData: {{ getData: () => {} }} }}", Value::from(source));
        self.value(&format!(
            "$('.cm-content').dispatchEvent(Object.assign(new Event('paste'), {clipboard}))"
        ));
    }

    /// Waits for the verdict, which has all of these words and is no wider than the screen.
    #[track_caller]
    fn ends_with(&self, words: &[&str]) {
        // This can take longer than `until` waits.
        for _ in 0..1_800 {
            if self.value("$('#running').hidden") == true {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        let verdict = self.text("#verdict");
        assert!(words.iter().all(|words| verdict.contains(words)), "wanted {words:?}: {verdict}");
        assert_eq!(self.value("$('#stop').checkVisibility()"), false);
        assert_eq!(self.value("$('html').scrollWidth - $('html').clientWidth"), 0);
    }

    #[track_caller]
    fn judge(&self, language: &str, source: &str, words: &[&str]) {
        self.paste(language, source);
        self.click("#submit");
        self.ends_with(words);
    }

    fn the_starting_code_gets_a_verdict(&self) {
        for (game, call) in [("banner", "winner(s, T, N, X)"), ("remove", "countWinning(field, R)")] {
            self.open(game);
            for language in ["javascript", "python"] {
                self.click(&format!("option[value={language}]"));
                self.click("#submit");
                self.ends_with(&["WA: the function returned a wrong answer", call]);
            }
            assert!(self.text("#limits").contains("Python is slower"));
        }
    }

    fn a_failing_case_opens_in_the_explorer(&self) {
        let overflows = format!(
            "{}\ndef countWinning(field, R):\n    return (majority_wins(field, R) + level_wins(field, R)) % 2**32",
            remove_functions()
        );
        self.judge("python", &overflows, &["WA", "likely", "32"]);
        let verdict = self.text("#verdict");
        let input = self.text("[data-row=input]");
        self.click("#why");
        self.until("!!$('[name=field]')");
        assert_eq!(self.value("$('[name=field]').value + ' ' + $('[name=r]').value"), input);
        self.post("/back", json!({}));
        self.until("$('.cm-content')?.innerText.includes('wins')");
        assert_eq!(self.text("#verdict"), verdict);
    }

    fn errors_have_their_lines(&self) {
        self.judge("python", "def f(field, R):\n    return 1 +\n", &["No verdict", "line 2", "SyntaxError"]);
        self.judge("python", "def f(field, R):\n\n    return 1 // 0", &["RE", "line 3", "ZeroDivisionError"]);
        let unfinished = "function f(field, R) {\n  return 1 +* 2;\n}";
        self.judge("javascript", unfinished, &["No verdict", "solution.js:2", "SyntaxError"]);
        let throws = "function f(field, R) {\n\n  throw new Error('<img src=x>');\n}";
        self.judge("javascript", throws, &["RE", "solution.js:3", "Error: <img src=x>"]);
        assert_eq!(self.value("$('#verdict img')"), Value::Null);
    }

    fn programs_read_standard_input(&self) {
        let wrong = ["WA: the program printed a wrong answer"];
        self.judge("python", "print(open(0).read().split()[1])", &wrong);
        let in_a_thread =
            "import threading\nthreading.Thread(target=lambda: print(input().split()[1])).start()";
        self.judge("python", in_a_thread, &wrong);
        self.judge("javascript", "console.log(require('fs').readFileSync(0, 'utf8').split(' ')[1])", &wrong);
        let by_lines = "const lines = require('readline').createInterface({ input: process.stdin });
                        lines.on('line', (line) => console.log(line.split(' ')[1]));";
        self.judge("javascript", by_lines, &wrong);
    }

    fn a_runaway_gets_a_verdict(&self) {
        let recursion = "def f(field, R):\n    return f(field, R)";
        self.judge("python", recursion, &["RE", "RecursionError"]);
        let through_c =
            format!("import sys, functools\nsys.setrecursionlimit(10**6)\n@functools.cache\n{recursion}");
        self.judge("python", &through_c, &["RE", "line 5", "RecursionError"]);
        let deep = "import sys\nsys.setrecursionlimit(10**5)\ndown = lambda n: n and down(n - 1)\n\
                    def f(field, R):\n    return down(5000)";
        self.judge("python", deep, &["WA"]);
        self.judge("python", "import os\ndef f(field, R):\n    os.abort()", &["RE", "crashed Python itself"]);
        self.judge("python", "def f(field, R):\n    while True: pass", &["TLE", "was stopped after"]);
        self.judge("python", "def f(field, R):\n    return [bytes(2**28) for _ in range(99)]", &["MLE"]);
        let flood = "line = input()\nwhile True: print(line * 1000)";
        self.judge("python", flood, &["WA", "printed more than 1 MiB"]);

        self.judge(
            "javascript",
            "function f(field, R) { return 1 + f(field, R); }",
            &["RE", "solution.js:1"],
        );
        self.judge("javascript", "function f(field, R) { for (;;); }", &["TLE", "was stopped after"]);
        self.judge(
            "javascript",
            "for (;;) console.log('x'.repeat(1000));",
            &["WA", "printed more than 1 MiB"],
        );
    }

    /// Only the slow cases are wrong, so the verdict shows that none was dropped or taken for a TLE.
    fn a_slow_case_is_put_off_and_then_judged(&self) {
        let python = format!(
            "{}\nimport time\ndef countWinning(field, R):\n    start = time.time()\n    \
             while len(field) >= 30 and time.time() < start + 0.3: pass\n    \
             return -1 if len(field) >= 30 else majority_wins(field, R) + level_wins(field, R)",
            remove_functions()
        );
        self.judge("python", &python, &["WA", "-1"]);
        assert_eq!(self.text("[data-row=input]").find(' '), Some(30));
    }

    /// Even a `data:` address, which needs no network, is refused.
    fn a_solution_fetches_nothing(&self) {
        let fetches = "async function countWinning(field, R) { await fetch('data:,1'); return 0; }";
        self.judge("javascript", fetches, &["RE", "TypeError"]);
        let requests = "import js\ndef countWinning(field, R):\n    request = js.XMLHttpRequest.new()\n    \
                        request.open('GET', 'data:,1', False)\n    request.send()\n    return 0";
        self.judge("python", requests, &["RE", "NetworkError"]);
        assert_eq!(self.value("performance.getEntriesByType('resource').length"), 0);
    }

    fn judging_can_be_stopped(&self) {
        self.paste("javascript", "function f(field, R) { for (;;); }");
        self.press_with_control("\u{e007}");
        self.until("$('#activity').textContent == 'finding what to run'");
        self.click("#stop");
        self.ends_with(&["Stopped"]);
        self.judge("javascript", "const f = (field, R) => 0;", &["WA"]);
    }

    fn a_reload_keeps_each_draft_and_runs_nothing(&self) {
        self.paste("python", "# é, in Python");
        self.paste("javascript", "// in JavaScript");
        self.reload();
        assert_eq!(self.text(".cm-content"), "// in JavaScript");
        assert_eq!(self.value("$('#running').hidden && !$('#verdict').textContent"), true);
        assert_eq!(self.value("location.hash"), "#/practice/remove");
        self.click("option[value=python]");
        assert_eq!(self.text(".cm-content"), "# é, in Python");
        self.click("#reset");
        assert!(self.text(".cm-content").contains("countWinning"));
        self.press_with_control("z");
        assert_eq!(self.text(".cm-content"), "# é, in Python");
        self.open("banner");
        assert!(self.text(".cm-content").contains("def winner"));
    }

    fn the_tutorials_solutions_pass(&self) {
        for game in GAMES {
            self.open(game);
            self.click("#tutorial");
            self.until("!!$('#solution')");
            assert_eq!(self.value("$('html').scrollWidth - $('html').clientWidth"), 0);
            let solution = self.text("#solution + pre");
            self.open(game);
            self.judge("python", &solution, &["AC: all"]);
        }
    }

    fn the_licences_are_there(&self) {
        self.click("#credits summary");
        for words in ["Mozilla Public License", "PYTHON SOFTWARE FOUNDATION LICENSE", "@codemirror/view"] {
            self.until(&format!("$('#credits pre').textContent.includes({words:?})"));
        }
    }

    fn tour(&self) {
        self.the_starting_code_gets_a_verdict();
        self.a_failing_case_opens_in_the_explorer();
        self.errors_have_their_lines();
        self.programs_read_standard_input();
        self.a_runaway_gets_a_verdict();
        self.a_slow_case_is_put_off_and_then_judged();
        self.a_solution_fetches_nothing();
        self.judging_can_be_stopped();
        self.a_reload_keeps_each_draft_and_runs_nothing();
        self.the_tutorials_solutions_pass();
        self.the_licences_are_there();
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and stripwise.html"]
fn in_chromium_on_a_phone() {
    assert!(std::fs::metadata("stripwise.html").unwrap().len() < 12_000_000);
    Practice(Browser::chromium(PHONE)).tour();
}

#[test]
#[ignore = "needs Firefox, geckodriver and stripwise.html"]
fn in_firefox_on_a_laptop() {
    Practice(Browser::firefox(LAPTOP, json!({}))).tour();
}

#[test]
#[ignore = "needs Firefox, geckodriver and stripwise.html"]
fn without_storage() {
    let practice = Practice(Browser::firefox(LAPTOP, json!({ "dom.storage.enabled": false })));
    practice.open("remove");
    practice.judge("javascript", "const f = (field, R) => 0;", &["WA"]);
    assert_eq!(practice.value("$('#unsaved').checkVisibility()"), true);
}
