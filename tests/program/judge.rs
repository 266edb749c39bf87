use std::collections::BTreeSet;
use std::fs::{self, File};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::{PROGRAM, feed, run, run_with};

const MISTAKES: [(&str, &str); 22] = [
    ("remove", "signed-32"),
    ("remove", "unsigned-32"),
    ("remove", "draws-win"),
    ("remove", "level-missed"),
    ("remove", "over-is-won"),
    ("remove", "strictly-longer-tail"),
    ("remove", "more-than-r"),
    ("remove", "r-too-low"),
    ("remove", "first-move-forgotten"),
    ("remove", "first-move-always"),
    ("remove", "final-counts"),
    ("banner", "nim-values-alone"),
    ("banner", "x-too-short"),
    ("banner", "x-too-long"),
    ("banner", "x-in-rounds"),
    ("banner", "fewest-banners"),
    ("banner", "most-banners"),
    ("banner", "most-banners-by-parity"),
    ("banner", "parity-of-room"),
    ("banner", "shallow-search"),
    ("banner", "no-first-move-loses"),
    ("banner", "last-run-dropped"),
];

static SOLUTIONS: LazyLock<String> = LazyLock::new(|| {
    // Test runners that use one process a test may build it several times at once.
    let (folder, path) = (
        tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
        concat!(env!("CARGO_TARGET_TMPDIR"), "/solutions"),
    );
    let built = folder.path().join("solutions");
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

fn stress(game: &str, mistake: &str, options: &str) -> (i32, Value) {
    let ran = run_with(&format!("{game} stress --json {options} --"), &[&SOLUTIONS, game, mistake, PROGRAM]);
    (ran.code, ran.last_object())
}

#[test]
fn stress_catches_every_wrong_solution() {
    for (seed, (game, mistake)) in MISTAKES.into_iter().enumerate() {
        let (code, found) = stress(game, mistake, &format!("--seed {seed}"));
        assert_eq!((code, &found["verdict"]), (1, &"WA".into()), "{mistake}");
        let exact = feed(
            if game == "remove" { "remove count" } else { "banner solve" },
            found["input"].as_str().unwrap(),
        )
        .words();
        assert!(found["expected"] == exact && found["actual"] != exact, "{found}");
    }
}

#[test]
fn stress_passes_a_right_solution() {
    for (game, mistake, options) in [
        ("remove", "none", "--seed 1"),
        ("banner", "none", "--seed 1"),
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
fn the_default_test_set_catches_every_wrong_solution() {
    for (game, seed) in [("remove", 1), ("remove", 2), ("banner", 1), ("banner", 2)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().to_str().unwrap();
        run_with(&format!("{game} gen --seed {seed} --dir"), &[path]).words();
        assert_eq!(run_with(&format!("{game} check"), &[path]).words(), "100 of 100 agree");
        let fails = |mistake: &str, number: usize| {
            let input = File::open(format!("{path}/{number:03}.in")).unwrap();
            let answer =
                Command::new(&*SOLUTIONS).args([game, mistake, PROGRAM]).stdin(input).output().unwrap();
            answer.stdout != fs::read(format!("{path}/{number:03}.out")).unwrap()
        };
        for (_, mistake) in MISTAKES.iter().filter(|(of, _)| *of == game) {
            assert!((1..=100).any(|number| fails(mistake, number)), "{mistake}, seed {seed}");
        }
    }
}

#[test]
fn generated_cases_keep_to_their_bounds() {
    for (cells, x) in [(1, 1), (2, 1), (3, 2), (200, 20), (3_000, 300)] {
        for fit in ["any", "exact"] {
            let cases =
                run(&format!("banner gen --cases 120 --seed 1 --max-cells {cells} --max-x {x} --fit {fit}"))
                    .out;
            for values in cases.lines().map(|case| {
                case.split(' ').skip(1).map(|value| value.parse().unwrap()).collect::<Vec<usize>>()
            }) {
                assert!(values[1] <= values[0] && values[0] <= cells && values[2] <= x, "{values:?}");
            }
            assert_eq!(feed(&format!("banner solve --fit {fit}"), &cases).words().split(' ').count(), 120);
        }
    }
    for cells in [2, 3, 4, 5, 40, 301] {
        let cases = run(&format!("remove gen --cases 300 --seed 1 --max-cells {cells}")).out;
        let sizes: Vec<(usize, usize)> = cases
            .lines()
            .map(|case| case.split_once(' ').unwrap())
            .map(|(pattern, r)| (pattern.len(), r.parse().unwrap()))
            .collect();
        assert_eq!(sizes.iter().map(|size| size.0).max(), Some(cells));
        assert!(sizes.iter().all(|(_, r)| (1..=cells).contains(r)));
        assert_eq!(feed("remove count", &cases).code, 0);
    }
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
    fs::remove_file(&mine).unwrap();
    run_with("remove check", &[path]).is_refused("002.in: there is no .out or .ans");
}

#[test]
#[ignore = "needs g++, Java and Python"]
fn drivers_run_topcoder_classes_unchanged() {
    // Each class answers with the length and R, which shows that both have reached it.
    for (language, driver, class, source, build, command) in [
        (
            "cpp",
            "driver.cpp",
            "RemoveGame.cpp",
            "#include <string>\nusing namespace std;\nstruct RemoveGame { long long countWinning(string f, int R) { return f.size() * 10000000000 + R; } };\n#define int long long\nsigned main() { return 1; }\n",
            "g++ -O2 -o solution driver.cpp",
            "./solution",
        ),
        (
            "java",
            "Driver.java",
            "RemoveGame.java",
            "public class RemoveGame { public long countWinning(String f, int R) { return f.length() * 10000000000L + R; } }\n",
            "javac Driver.java RemoveGame.java",
            "java -cp . Driver",
        ),
        (
            "python",
            "driver.py",
            "RemoveGame.py",
            "class RemoveGame:\n    def countWinning(self, f, R):\n        return len(f) * 10**10 + R\n",
            "true",
            "python3 driver.py",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(driver), run(&format!("remove driver {language}")).out).unwrap();
        fs::write(folder.path().join(class), source).unwrap();
        let script = format!("{build} && echo 'o??x 3' | {command}");
        let output = Command::new("sh").args(["-c", &script]).current_dir(&folder).output().unwrap();
        assert_eq!(output.stdout, b"40000000003\n", "{output:?}");
    }
}
