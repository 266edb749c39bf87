//! `gen`, and `check` on what it writes.

use std::collections::BTreeSet;
use std::fs;

use crate::{feed, run, run_with};

#[test]
fn check_reads_what_gen_writes_in_every_layout() {
    let layouts = ["line", "split", "column", "labelled", "counted", "counted-split", "counted-column"];
    for (game, layout) in
        ["remove", "banner"].into_iter().flat_map(|game| layouts.map(|layout| (game, layout)))
    {
        let (folder, generate) =
            (tempfile::tempdir().unwrap(), format!("{game} gen --seed 1 --cases 41 --layout"));
        let path = folder.path().to_str().unwrap();
        run_with(&generate, &[layout, "--dir", path]).words();
        assert_eq!(run_with(&format!("{game} check"), &[path]).words(), "41 of 41 agree", "{layout}");
        assert_eq!(fs::read_dir(path).unwrap().count(), if layout.starts_with("counted") { 10 } else { 82 });
        let solve = if game == "remove" { "remove count" } else { "banner solve" };
        let answers = |layout: &str| feed(solve, run_with(&generate, &[layout]).out).words();
        assert_eq!(answers(layout), answers("line"), "{layout}");
    }
}

#[test]
fn gen_says_when_the_bounds_allow_fewer_cases() {
    let ran = run("remove gen --max-cells 2 --cases 5 --layout counted");
    assert!(ran.out.starts_with("2\nox ") && ran.err.contains("only 2 cases"), "{ran:?}");
}

#[test]
fn our_own_solving_keeps_to_its_limits() {
    let folder = tempfile::tempdir().unwrap();
    let (path, large) = (folder.path().to_str().unwrap(), "--seed 1 --cases 20 --max-cells 100000");
    let ran = run_with(&format!("remove gen {large} --timeout 0.001 --dir"), &[path]);
    assert!(ran.code == 3 && ran.err.contains("--timeout") && ran.err.contains("not complete"), "{ran:?}");
    let ran = run_with(&format!("remove gen {large} --memory 1MiB --force --dir"), &[path]);
    assert!(ran.code == 3 && ran.err.contains("--memory"), "{ran:?}");
}

#[test]
fn gen_repeats_only_with_a_seed() {
    assert_eq!(run("banner gen --seed 7").out, run("banner gen --seed 7").out);
    assert!((0..12).map(|_| run("banner gen").words()).collect::<BTreeSet<_>>().len() > 6);
}

#[test]
fn gen_overwrites_nothing_unless_told_to() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mine) = (folder.path().to_str().unwrap(), folder.path().join("002.ans"));
    fs::write(&mine, "mine").unwrap();
    run_with("remove gen --cases 3 --ans --dir", &[path]).is_refused("--force");
    assert_eq!((fs::read_dir(path).unwrap().count(), &*fs::read_to_string(&mine).unwrap()), (1, "mine"));
    run_with("remove gen --cases 3 --ans --force --dir", &[path]).words();
    assert_eq!(run_with("remove check", &[path]).words(), "3 of 3 agree");
    run_with("remove gen --cases 3 --force --dir", &[path]).is_refused("001.ans would not match");
    let fewer = run_with("remove gen --cases 1 --ans --force --dir", &[path]);
    assert!(
        fewer.code == 0 && fewer.err.contains("kept 4 stale files") && fewer.err.contains("003.in"),
        "{fewer:?}"
    );
    fs::remove_file(&mine).unwrap();
    run_with("remove check", &[path]).is_refused("002.in: there is no .out or .ans");
}
