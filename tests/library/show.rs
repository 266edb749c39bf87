use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use stripwise::banner::{self, Lifetime, Placement, Solver, Strip, Value};
use stripwise::explorer::{Response, page_budget, route};
use stripwise::show::{Explanation, Unknown};
use stripwise::{Analysis, Budget, Limit, Monitor, remove};

use crate::literal::{Banners, Remoteness, strings};

/// A budget that runs out at one of the looks that the work takes at it.
fn stopping_at(step: usize) -> Budget {
    let steps = AtomicUsize::new(0);
    Budget::new().monitor(&Monitor::with_watcher(move |monitor| {
        if steps.fetch_add(1, Relaxed) == step {
            monitor.cancel();
        }
    }))
}

#[test]
fn whatever_a_stopped_explanation_claims_is_true() {
    let (mut with_verdict, mut without) = (0, 0);
    for (cells, n, x, made) in [
        (74, 3, 23, vec![]),
        (73, 3, 20, vec![9]),
        (60, 2, 26, vec![]),
        (54, 2, 30, vec![3, 20]),
        (140, 2, 64, vec![]),
        (175, 3, 60, vec![7]),
    ] {
        let start = banner::Position::new(
            &Strip::from_runs(vec![cells]).unwrap(),
            Placement::new(n).unwrap(),
            Lifetime::turns(x).unwrap(),
        );
        let position = made.iter().fold(start.unwrap(), |position, &cell| position.play(cell).unwrap());
        let (mut literal, mut unstopped) = (Remoteness::new(n as usize), Solver::new());
        let mut is_true = |position: &banner::Position, claim: &Result<Value, Unknown>| {
            let mut empty = vec![true; cells as usize];
            position.banners().for_each(|banner| empty[banner.cell - 1..][..n as usize].fill(false));
            let runs: Vec<u16> = empty.split(|&empty| !empty).map(|run| run.len() as u16).collect();
            // Small games are over in a few steps. The longer ones are past the literal solver's reach.
            let threshold = match cells {
                ..80 => position.moves_made() + literal.of(&runs),
                _ => position.threshold(&mut unstopped, &Budget::new()).unwrap().unwrap().moves as usize,
            };
            let last_move = Some(threshold).filter(|&last| last <= x as usize);
            let winner = Banners::outcome_of(Some(threshold)).to_string();
            match claim {
                Ok(value) => *value == Value { outcome: Banners::outcome_of(last_move), last_move },
                Err(unknown) => unknown.proved.as_ref().is_some_and(|proved| {
                    let bounds = proved.number("at_least").unwrap()..=proved.number("at_most").unwrap();
                    bounds.contains(&(threshold as u128))
                        && proved.name("winner").is_none_or(|claimed| claimed == winner)
                }),
            }
        };
        let whole = Explanation::new(position.clone(), &mut Solver::new(), &Budget::new());
        for step in 0.. {
            let known = Explanation::new(position.clone(), &mut Solver::new(), &stopping_at(step));
            assert!(is_true(&position, &known.value), "{cells} {step}: {known}");
            for (claim, full) in known.moves.iter().zip(&whole.moves) {
                assert!(
                    is_true(&position.play(claim.cell).unwrap(), &claim.value)
                        && claim.is_best <= full.is_best
                );
            }
            assert_eq!(known.moves.len(), whole.moves.len());
            known.line.iter().fold(position.clone(), |before, step| {
                let after = before.play(step.cell).unwrap();
                assert!(after.endless_move().is_some() || is_true(&after, &known.value));
                after
            });
            match &known.value {
                Ok(_) => assert!(whole.reason.starts_with(&known.reason)),
                Err(unknown) => {
                    assert!(known.reason.ends_with(&format!("{}.", unknown.proved.as_ref().unwrap().words)))
                }
            }
            assert_eq!(known.line_is_whole, known.ending() == whole.ending());
            match (known.stopped, &known.value) {
                (None, _) if known == whole => break,
                (None, _) => panic!("{known}"),
                (Some(Limit::Cancelled), Ok(_)) => with_verdict += 1,
                _ => without += 1,
            }
        }
    }
    assert!(with_verdict > 0 && without > 0, "{with_verdict} {without}");
}

#[test]
fn a_best_line_follows_the_plan_in_its_reason() {
    let starts = (0..=8)
        .flat_map(|length| strings("ox", length))
        .map(|inner| remove::Position::new(format!("o{inner}x").parse().unwrap()).unwrap());
    let mut planned = 0;
    for start in starts {
        for mut position in
            start.legal_moves().into_iter().map(|cell| start.play(cell).unwrap()).chain([start.clone()])
        {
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
    }
    assert!(planned > 1_000);
}

#[test]
fn values_parse_as_they_display() {
    fn same<T: std::str::FromStr<Err: std::fmt::Debug> + ToString>(texts: &[&str], bad: &str) {
        texts
            .iter()
            .for_each(|text| assert_eq!(text.to_uppercase().parse::<T>().unwrap().to_string(), *text));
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

fn link(page: &str, id: &str) -> String {
    let tag = page.split_once(&format!("id=\"{id}\"")).unwrap().1.split_once('>').unwrap().0;
    tag.split_once("href=\"").map_or("", |(_, rest)| rest.split_once('"').unwrap().0).replace("&amp;", "&")
}

#[track_caller]
fn shows(address: &str, status: u16, texts: &[&str]) -> String {
    let (_, got, page) = visit(address);
    assert_eq!(got, status, "{address}");
    texts.iter().for_each(|text| {
        assert!(page.contains(text), "{address} lacks {text}: {}", &page[page.find("<body").unwrap()..])
    });
    assert!(!page.contains('`') && !page.contains("<script"));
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
        ("/banner?s=input+0011000+7+2+1&n=&x=", "/banner?s=0011000&n=2&x=1"),
    ] {
        assert_eq!(visit(pasted).0, plain);
    }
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
    let page = shows(
        "/banner?s=000000000&n=2&x=4&as=samuel&moves=1-4",
        200,
        &["(you)", "(engine)", "name=\"as\" value=\"samuel\""],
    );
    assert_eq!(link(&page, "back"), "/banner?s=000000000&n=2&x=4&as=samuel&moves=1#board");
    assert_eq!(visit(&link(&page, "restart")).0, link(&page, "back"));
    shows("/remove?field=oxoxox&as=ciel&moves=2", 200, &["That throws away the win"]);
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
