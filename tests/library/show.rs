use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use stripwise::banner::{self, Lifetime, Placement, Solver, Strip, Value};
use stripwise::explorer::{Response, page_budget, route};
use stripwise::show::{Explanation, Unknown};
use stripwise::{Analysis, Budget, Limit, Monitor, remove};

use crate::analysis::fields_with_either_mover;
use crate::literal::{Banners, Remoteness};

/// A budget that runs out once it has been checked `step` times.
fn stopping_at(step: usize) -> Budget {
    let steps = AtomicUsize::new(0);
    Budget::new().monitor(&Monitor::with_watcher(move |monitor| {
        if steps.fetch_add(1, Relaxed) == step {
            monitor.cancel();
        }
    }))
}

/// Says whether a claim about a position on an empty strip is true.
struct Referee {
    literal: Remoteness,
    unstopped: Solver,
}

impl Referee {
    fn threshold(&mut self, position: &banner::Position) -> usize {
        let cells = position.blocked().len();
        // Small games are over before a budget can stop them much. The longer ones are past the
        // literal solver's reach.
        if cells >= 80 {
            return position.threshold(&mut self.unstopped, &Budget::new()).unwrap().unwrap().moves as usize;
        }
        let width = position.placement().width() as usize;
        let mut is_empty = vec![true; cells];
        for banner in position.banners() {
            is_empty[banner.cell - 1..][..width].fill(false);
        }
        let runs: Vec<u16> = is_empty.split(|&is_empty| !is_empty).map(|run| run.len() as u16).collect();
        position.moves_made() + self.literal.of(&runs)
    }

    fn is_true(&mut self, position: &banner::Position, claim: &Result<Value, Unknown>) -> bool {
        let threshold = self.threshold(position);
        match claim {
            Ok(value) => {
                let turns = position.lifetime().get().unwrap() as usize;
                let last_move = if threshold <= turns { Some(threshold) } else { None };
                *value == Value { outcome: Banners::outcome_of(last_move), last_move }
            }
            Err(unknown) => {
                let proved = unknown.proved.as_ref().unwrap();
                let bounds = proved.at_least..=proved.at_most;
                let winner = Banners::outcome_of(Some(threshold)).to_string();
                bounds.contains(&(threshold as u128))
                    && proved.winner.as_deref().is_none_or(|claimed| claimed == winner)
            }
        }
    }

    /// `whole` is the same explanation without a limit.
    fn check(&mut self, known: &Explanation<banner::Position>, whole: &Explanation<banner::Position>) {
        assert!(self.is_true(&known.position, &known.value), "{known}");
        assert_eq!(known.moves.len(), whole.moves.len());
        for (claim, full) in known.moves.iter().zip(&whole.moves) {
            assert!(self.is_true(&known.position.play(claim.cell).unwrap(), &claim.value));
            assert!(full.is_best || !claim.is_best);
        }
        let mut position = known.position.clone();
        for step in &known.line {
            assert_eq!(step.player, position.mover().to_string());
            position = position.play(step.cell).unwrap();
            assert!(position.endless_move().is_some() || self.is_true(&position, &known.value));
        }
        match &known.value {
            Ok(_) => assert!(whole.reason.starts_with(&known.reason)),
            Err(unknown) => {
                let words = &unknown.proved.as_ref().unwrap().words;
                assert!(known.reason.ends_with(&format!("{words}.")));
            }
        }
        assert_eq!(known.line_is_whole, known.ending() == whole.ending());
    }
}

#[test]
fn whatever_a_stopped_explanation_claims_is_true() {
    let mut with_verdict = 0;
    let mut without_verdict = 0;
    for (cells, n, x, made) in [
        (74, 3, 23, vec![]),
        (73, 3, 20, vec![9]),
        (60, 2, 26, vec![]),
        (54, 2, 30, vec![3, 20]),
        (140, 2, 64, vec![]),
        (175, 3, 60, vec![7]),
    ] {
        let strip = Strip::from_runs(vec![cells]).unwrap();
        let start = banner::Position::new(&strip, Placement::new(n).unwrap(), Lifetime::turns(x).unwrap());
        let position = made.iter().fold(start.unwrap(), |position, &cell| position.play(cell).unwrap());
        let mut referee = Referee { literal: Remoteness::new(n as usize), unstopped: Solver::new() };
        let whole = Explanation::new(position.clone(), &mut Solver::new(), &Budget::new());
        for step in 0.. {
            let known = Explanation::new(position.clone(), &mut Solver::new(), &stopping_at(step));
            referee.check(&known, &whole);
            match (known.stopped, &known.value) {
                (None, _) => {
                    assert_eq!(known, whole);
                    break;
                }
                (Some(Limit::Cancelled), Ok(_)) => with_verdict += 1,
                _ => without_verdict += 1,
            }
        }
    }
    assert!(with_verdict > 0 && without_verdict > 0, "{with_verdict} {without_verdict}");
}

#[test]
fn a_best_line_follows_the_plan_in_its_reason() {
    let mut planned = 0;
    for mut position in fields_with_either_mover(8) {
        let explanation = Explanation::new(position.clone(), &mut (), &Budget::new());
        for step in &explanation.line {
            let moves = position.legal_moves();
            for (end, cell) in [("left", moves[0]), ("right", moves[moves.len() - 1])] {
                if explanation.reason.contains(&format!("{} deletes from the {end}", step.player)) {
                    assert_eq!(step.cell, cell, "{explanation}");
                    planned += 1;
                }
            }
            position = position.play(step.cell).unwrap();
        }
    }
    assert!(planned > 1_000);
}

#[test]
fn values_parse_as_they_display() {
    fn same<T: std::str::FromStr<Err: std::fmt::Debug> + ToString>(texts: &[&str], bad: &str) {
        for text in texts {
            assert_eq!(text.to_uppercase().parse::<T>().unwrap().to_string(), *text);
        }
        assert!(bad.parse::<T>().is_err());
    }
    same::<remove::Outcome>(&["Ciel 2", "Draw", "Toastman 11"], "Ciel");
    same::<banner::Outcome>(&["Tina", "Samuel", "Tie"], "Draw");
    same::<Lifetime>(&["7", "forever"], "0");
    same::<Strip>(&["0011000", "1", "10"], "");
    assert_eq!("001000".parse(), Strip::from_runs(vec![2, 3]));
}

/// The address that is reached, and its status and page.
fn visit(address: &str) -> (String, u16, String) {
    match route(address, &page_budget()) {
        Response::Redirect(next) => visit(&next),
        Response::Page { status, html } => (address.into(), status, html),
    }
}

/// Where the link with this id leads.
fn link(page: &str, id: &str) -> String {
    let (_, after_id) = page.split_once(&format!("id=\"{id}\" href=\"")).unwrap();
    let (address, _) = after_id.split_once('"').unwrap();
    address.replace("&amp;", "&")
}

#[track_caller]
fn shows(address: &str, status: u16, texts: &[&str]) -> String {
    let (_, got, page) = visit(address);
    assert_eq!(got, status, "{address}");
    let body = &page[page.find("<body").unwrap()..];
    for text in texts {
        assert!(page.contains(text), "{address} lacks {text}: {body}");
    }
    assert!(!body.contains("<script"), "{address}");
    // Only source code keeps its backticks.
    let mut prose = body.split("</pre>").map(|piece| piece.split("<pre").next().unwrap());
    assert!(prose.all(|text| !text.contains('`')), "{address}");
    page
}

#[test]
fn pages_answer_the_contests_questions() {
    shows(
        "/remove?field=o??x&r=2",
        200,
        &["Answer: <span class=\"count\">2<", "<title>o??x, R = 2 ·", "field=oxox#board"],
    );
    shows(&format!("/remove?field=o{}x&r=2", "?".repeat(38)), 200, &["274,877,906,944 fillings"]);
    for (sample, printed) in [("s=0011000&n=2", "Tina"), ("s=0000011111&n=3", "Tie")] {
        let page =
            shows(&format!("/banner?{sample}&x=1"), 200, &[&format!("The statement prints {printed}")]);
        shows(&link(&page, "other-fit"), 200, &[&format!("verdict\">{printed}")]);
    }
    assert!(!visit("/banner?s=0011000&n=2&x=2").2.contains("statement prints"));
}

#[test]
fn a_pasted_case_gets_a_plain_address() {
    for (pasted, plain) in [
        ("/remove?r=&field=\"o??x\",+2", "/remove?field=o%3F%3Fx&r=2"),
        ("/remove?r=9&field=0)+“o??x”+2+Returns:+2", "/remove?field=o%3F%3Fx&r=2"),
        ("/banner?s=s+=+\"0011000\"&n=2&x=1", "/banner?n=2&x=1&s=0011000"),
        ("/banner?s=0,1,1,1&n=&x=", "/banner?s=0&n=1&x=1"),
        ("/banner?s=Example+1:+Input:+s+=+\"0011000\",+T+=+7,+N+=+2,+X+=+1", "/banner?s=0011000&n=2&x=1"),
        ("/banner?s=input+0011000+7+2+1&n=&x=", "/banner?s=0011000&n=2&x=1"),
    ] {
        assert_eq!(visit(pasted).0, plain);
    }
}

#[test]
fn a_pasted_numbers_thousands_are_no_answer() {
    shows("/remove?field=o??x+1,000", 400, &["thousands"]);
}

#[test]
fn released_addresses_still_open() {
    shows("/remove?field=oxoxox&moves=4-3", 200, &["Toastman deletes cell 3", "Ciel wins with 2 left"]);
    shows("/remove?field=ox????o?????x??x", 200, &["Fillings by result"]);
    shows("/remove?field=oxoxox&moves=4&reply=on", 200, &["Toastman deletes cell 3"]);
    shows("/remove?field=oxoxox&auto=on&moves=4&reply=on", 200, &["Toastman deletes cell 3", "Your move"]);
    shows("/banner?s=0011000&n=2&x=1&fit=any&moves=1", 200, &["Tina covers cells 1-2"]);
    shows("/banner?cells=30&n=2&x=forever&auto=on", 200, &["You are <span class=\"side0\">Tina"]);
    shows("/map", 200, &["name=\"n\" value=\"2\"", "aria-label=\"9 cells, X = 4: Samuel wins\"", "cut off"]);
}

#[test]
fn a_side_is_kept_and_a_step_back_undoes_the_users_move() {
    let page = shows("/banner?s=000000000&n=2&x=4&as=samuel&moves=1-4&by=eu", 200, &["(you)", "(engine)"]);
    assert_eq!(link(&page, "back"), "/banner?s=000000000&n=2&x=4&as=samuel&moves=1&by=e#board");
    assert_eq!(visit(&link(&page, "restart")).0, link(&page, "back"));
    shows("/remove?field=oxoxox&as=ciel&moves=2", 200, &["That throws away the win"]);
}

#[test]
fn a_move_is_credited_only_as_its_address_records() {
    let (address, _, page) = visit("/remove?field=oxoxoxox&as=toastman&moves=2-4");
    assert!(address.contains("&by=__e#"), "{address}");
    assert!(page.contains("Ciel deletes cell 2<span class=\"faint\"></span>") && !page.contains("(you)"));
    assert!(page.contains("(engine)"));
}

#[test]
fn the_end_says_how_the_user_has_done() {
    for (address, result) in [
        ("/remove?field=oxox&moves=2&as=ciel", "You win."),
        ("/remove?field=oxox&moves=2&as=toastman", "You lose."),
        ("/remove?field=oxxoxx&as=toastman", "You win."),
        ("/remove?field=oxoxox&moves=2-4&as=ciel", "Nobody wins."),
        ("/banner?s=00100&n=2&x=2&moves=1&as=tina", "You lose."),
        ("/banner?s=00100&n=2&x=2&moves=1-4&as=samuel", "You win."),
        ("/banner?s=00100&n=2&x=1&moves=1-4&as=tina", "Nobody wins."),
    ] {
        let mut page = shows(address, 200, &[]);
        while !page.contains("class=\"result\"") {
            page = shows(&link(&page, "engine"), 200, &[]);
        }
        assert!(page.contains(result), "{address}");
    }
    assert!(!shows("/remove?field=oxox&moves=2", 200, &["The game is over."]).contains("class=\"result\""));
}

#[test]
fn a_refused_case_leaves_the_boxes_as_typed() {
    for (path, boxes, message) in [
        ("/remove", &[("field", "o??x ??ox ?oxx"), ("r", "10")][..], "pattern has a space in it"),
        ("/remove", &[("field", "o,?,?,x"), ("r", "")], "pattern has a comma in it"),
        ("/remove", &[("field", "o??x two"), ("r", "10")], "R is"),
        ("/remove", &[("field", "o??x 1,000"), ("r", "")], "1,000"),
        ("/remove", &[("field", " 'o??x' "), ("r", "1,000")], "R is"),
        ("/banner", &[("s", "00000 11111"), ("n", "3"), ("x", "1")], "strip has a space in it"),
        ("/banner", &[("s", "00000 11111"), ("n", ""), ("x", "")], "strip has a space in it"),
        ("/banner", &[("s", "[0, 0, 1, 0, 0]"), ("n", "2"), ("x", "2")], "strip has a comma in it"),
        ("/banner", &[("s", "0,1,1,1"), ("n", "2"), ("x", "3")], "or empty the boxes for N and X"),
        ("/banner", &[("s", "0011000 7 2 never"), ("n", "5"), ("x", "6")], "or forever"),
        ("/banner", &[("s", "0011000"), ("n", "2"), ("x", "inf")], "or forever"),
    ] {
        let parameters: Vec<String> = boxes.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let page = shows(&format!("{path}?{}", parameters.join("&")), 400, &[message]);
        for (name, value) in boxes {
            assert!(page.contains(&format!("name=\"{name}\" value=\"{value}\"")), "{boxes:?}");
        }
    }
}

#[test]
fn a_long_strips_links_lead_to_the_move_without_a_script() {
    let page = shows("/banner?cells=600&n=3&x=5&as=tina&moves=590-1&by=ue", 200, &[]);
    assert!(page.contains("id=\"move\" aria-hidden=\"true\"><small>590<"));
    assert!(link(&page, "engine").ends_with("#move"));
    // Toastman's cell 4 is the fifth that is drawn, since Ciel has deleted one before it.
    shows("/remove?field=oxoxoxox&moves=2-4", 200, &["id=\"move\" aria-hidden=\"true\"><small><s>4<"]);
}

#[test]
fn bad_addresses_get_a_message_and_keep_the_form() {
    let kept = [
        "is not a cell",
        "value=\"0&quot;&gt;&lt;script&gt;0\"",
        "value=\"7\"",
        "value=\"9\"",
        "selected>exact",
    ];
    shows("/banner?s=0%22%3E%3Cscript%3E0&n=7&x=9&fit=exact", 400, &kept[1..]);
    shows("/banner?s=02&n=7&x=9", 400, &kept[..1]);
    let page =
        shows("/banner?s=0000&n=2&x=1&moves=1-1-3", 400, &["Move 2 is not legal: cell 1 is under a banner"]);
    assert_eq!(link(&page, "legal"), "/banner?s=0000&n=2&x=1&moves=1#board");
    shows(
        "/banner?cells=999999999999&n=2&x=1",
        400,
        &["stripwise banner solve --runs 999999999999 -n 2 -x 1"],
    );
    shows("/banner?s=00&n=2&x=0", 400, &["X must be at least 1"]);
    shows("/remove?field=oxox&moves=%ff", 400, &["whole number"]);
    shows("/map?n=1000000000000000000", 400, &["N up to 2000"]);
    shows("/elsewhere", 404, &[]);
}

#[test]
fn a_hard_position_keeps_its_board() {
    let Response::Page { status: 200, html } =
        route("/banner?cells=600&n=3&x=180&moves=1-9", &stopping_at(0))
    else {
        panic!()
    };
    assert!(
        ["data-cell=\"20\"", "id=\"back\"", "explain --runs 600 -n 3 -x 180 --moves 1-9 --timeout 0"]
            .iter()
            .all(|text| html.contains(text))
    );
}

#[test]
fn every_link_near_the_home_page_works_and_is_local() {
    let links = |address: &str| -> Vec<String> {
        let page = visit(address).2;
        page.split("href=\"")
            .skip(2)
            .take(40)
            .map(|rest| rest.split('"').next().unwrap().replace("&amp;", "&"))
            .collect()
    };
    let near: std::collections::BTreeSet<String> = links("/").iter().flat_map(|link| links(link)).collect();
    assert!(near.len() > 100);
    for link in near {
        assert!(link.starts_with('/') && !shows(&link, 200, &[]).contains("role=\"alert\""), "{link}");
    }
}
