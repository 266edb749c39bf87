use std::fs::{self, File};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::{feed, run, run_with};

/// Each with how the name of its misreading starts, if it is one.
const MISTAKES: [(&str, &str, Option<&str>); 24] = [
    ("remove", "table-32", Some("32-bit overflow in a table")),
    ("remove", "signed-32", Some("32-bit overflow: ")),
    ("remove", "unsigned-32", Some("32-bit overflow: ")),
    ("remove", "draws-win", Some("draws counted as wins")),
    ("remove", "level-missed", Some("equal counts missed")),
    ("remove", "over-is-won", None),
    ("remove", "strictly-longer-tail", None),
    ("remove", "more-than-r", Some("R off by one: a win needs")),
    ("remove", "r-too-low", Some("R off by one: wins with only")),
    ("remove", "first-move-forgotten", None),
    ("remove", "first-move-always", None),
    ("remove", "final-counts", None),
    ("banner", "nim-values-alone", Some("banners never vanish")),
    ("banner", "x-too-short", Some("X off by one: banners vanish a turn too early")),
    ("banner", "x-too-long", Some("X off by one: banners stay up a turn too long")),
    ("banner", "x-in-rounds", Some("X counted in rounds")),
    ("banner", "exact-fit", Some("exact fit")),
    ("banner", "fewest-banners", None),
    ("banner", "most-banners", None),
    ("banner", "most-banners-by-parity", None),
    ("banner", "parity-of-room", None),
    ("banner", "shallow-search", None),
    ("banner", "no-first-move-loses", Some("no first move taken for a loss")),
    ("banner", "last-run-dropped", None),
];

static SOLUTIONS: LazyLock<String> = LazyLock::new(|| {
    // Test runners that use one process a test may build it several times at once.
    let (folder, path) = (
        tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
        concat!(env!("CARGO_TARGET_TMPDIR"), "/solutions.exe"),
    );
    let built = folder.path().join("solutions.exe");
    assert!(
        Command::new("rustc")
            .args(["--edition=2024", "-O", "tests/data/solutions.rs", "-o"])
            .arg(&built)
            .status()
            .unwrap()
            .success()
    );
    fs::rename(built, path).unwrap();
    path.into()
});

/// The solutions' plain search is too slow for longer strips.
fn bounds(game: &str) -> &'static str {
    if game == "banner" { "--max-cells 44" } else { "--max-cells 40" }
}

fn stress(game: &str, mistake: &str, options: &str) -> (i32, Value) {
    // Each case takes a process, so most tests do with fewer than the default.
    let cases = if options.contains("--cases") { "" } else { "--cases 600 " };
    let words = format!("{game} stress --json --time-limit 60 {cases}{} {options} --", bounds(game));
    let ran = run_with(&words, &[&SOLUTIONS, game, mistake]);
    (ran.code, ran.last_object())
}

#[test]
fn stress_catches_every_wrong_solution_and_names_the_misreadings() {
    for (seed, (game, mistake, likely)) in MISTAKES.into_iter().enumerate() {
        let (code, found) = stress(game, mistake, &format!("--seed {seed}"));
        assert_eq!((code, &found["verdict"]), (1, &"WA".into()), "{mistake}");
        let solve = if game == "remove" { "remove count" } else { "banner solve" };
        let exact = feed(solve, found["input"].as_str().unwrap()).words();
        assert!(found["expected"] == exact && found["actual"] != exact, "{found}");
        let named =
            found["likely"].as_str().map(|name| &name[..likely.map_or(name.len(), str::len).min(name.len())]);
        assert_eq!(named, likely, "{mistake}: {found}");
    }
}

#[test]
fn a_wrong_count_is_traced_to_a_filling_or_to_the_adding_up() {
    let single = stress("remove", "level-missed", "--seed 1").1;
    assert_eq!(single["input"], "oxox 1");
    assert_eq!(single["fault"], "this single filling is misjudged: Ciel wins it with 2 left");
    assert_eq!(single["why"], "stripwise remove explain 'oxox' 1");
    let sum = stress("remove", "holes-counted-once", "--seed 1").1;
    assert_eq!(sum["fault"], "each of the 2 fillings is right alone, so the fault is in the adding up");
}

#[test]
fn counts_are_judged_modulo_a_number() {
    assert_eq!(stress("remove", "modulo", "--seed 1 --cases 100 --mod 1009").1["verdict"], "AC");
    let unreduced = stress("remove", "none", "--seed 1 --mod 1009").1;
    assert_eq!(unreduced["likely"], "the count is not reduced by the modulus");
    run("remove gen --max-cells 100001").is_refused("needs --mod");
    run("remove stress --max-cells 200000 --mod 1009 -- true").is_refused("needs --mod");
    let long = run("remove gen --max-cells 1000000 --mod 998244353 --cases 2 --seed 1").out;
    assert!(long.lines().any(|case| case.len() > 999_999));
}

#[test]
fn given_cases_are_all_tried_and_each_failure_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let given = |text: &str, mistake: &str| {
        let path = folder.path().join("cases.txt");
        fs::write(&path, text).unwrap();
        run_with(
            "banner stress --json --input",
            &[path.to_str().unwrap(), "--", &SOLUTIONS, "banner", mistake],
        )
    };
    let cases = "s,T,N,X\n0000,4,2,1\n111,3,1,1\n00100,5,2.0,forever\n0101,4,2,1\n";
    assert_eq!(given(cases, "none").last_object()["verdict"], "AC");
    let ran = given(cases, "no-first-move-loses");
    let [first, second, total] = &ran.objects()[..] else { panic!("{ran:?}") };
    assert_eq!((ran.code, &first["input"], &second["input"]), (1, &"111 3 1 1".into(), &"0101 4 2 1".into()));
    assert!(second["place"].as_str().unwrap().ends_with("cases.txt, line 5"));
    assert_eq!((&total["cases"], &total["failed"]), (&4.into(), &2.into()));
    // An answer that comes with a case is not trusted, and the report says why it may differ.
    let published = given("0011000 7 2 1 Tina\n0000011111 10 3 1 Tie\n", "none");
    let note = published.last_object()["note"].to_string();
    assert!(
        published.code == 0 && note.contains("has 2 answers") && note.contains("is Tie, not Tina"),
        "{note}"
    );
    assert!(note.contains("--fit exact"), "{note}");
    assert!(!given("0000 4 2 1 Samuel\n", "none").last_object()["note"].to_string().contains("--fit"));
    // One case fits several misreadings, so each guess is tested on further cases.
    assert_eq!(given("0000 4 2 1\n", "always-tie").last_object()["likely"], Value::Null);
    assert!(
        given("0000 4 2 1\n", "exact-fit").last_object()["likely"].as_str().unwrap().starts_with("exact fit")
    );
    given("# none\n", "none").is_refused("no case");
}

#[test]
fn stress_passes_a_right_solution() {
    for (game, mistake, options) in [
        ("remove", "none", "--seed 1"),
        ("banner", "none", "--seed 1 --cases 200"),
        ("banner", "exact-fit", "--fit exact --seed 1 --cases 100"),
    ] {
        let (code, result) = stress(game, mistake, options);
        assert_eq!((code, &result["verdict"]), (0, &"AC".into()), "{result}");
    }
}

#[test]
fn a_seed_gives_the_same_minimal_failure_on_any_threads() {
    let found = stress("banner", "shallow-search", "--seed 5 --threads 1").1;
    assert_eq!(stress("banner", "shallow-search", "--seed 5 --threads 4").1, found);
    assert_eq!(found["input"], format!("{} 17 1 17", "0".repeat(17)));
    // 33 holes are the fewest that give 2^32 winning fillings.
    let overflow = stress("remove", "unsigned-32", "--seed 5").1;
    assert!((33..=34).contains(&overflow["input"].as_str().unwrap().matches('?').count()), "{overflow}");
}

#[test]
fn a_test_set_catches_every_wrong_solution() {
    for (game, seed) in [("remove", 1), ("banner", 2)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().to_str().unwrap();
        run_with(&format!("{game} gen --seed {seed} --cases 250 {} --dir", bounds(game)), &[path]).words();
        assert_eq!(run_with(&format!("{game} check"), &[path]).words(), "250 of 250 agree");
        let fails = |mistake: &str, number: usize| {
            let input = File::open(format!("{path}/{number:03}.in")).unwrap();
            let answer = Command::new(&*SOLUTIONS).args([game, mistake]).stdin(input).output().unwrap();
            answer.stdout != fs::read(format!("{path}/{number:03}.out")).unwrap()
        };
        for (_, mistake, _) in MISTAKES.iter().filter(|(of, ..)| *of == game) {
            assert!((1..=250).any(|number| fails(mistake, number)), "{mistake}, seed {seed}");
        }
    }
}
