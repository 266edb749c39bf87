//! Programs that misbehave, and signals.

use std::fs;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;

use crate::{PROGRAM, Ran, finish, run, run_with, start};

/// In `script`, `$0` is stripwise.
fn stress(options: &str, script: &str) -> Ran {
    run_with(&format!("remove stress --seed 1 --cases 6 {options} -- sh -c"), &[script, PROGRAM])
}

fn verdict(script: &str) -> Value {
    stress("--json --time-limit 20", script).last_object()
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..2_000).any(|_| condition() || (std::thread::sleep(Duration::from_millis(10)), false).1)
}

/// Whether every process whose id is in the file has ended. A zombie has.
fn have_ended(file: &Path) -> bool {
    let ids = fs::read_to_string(file).unwrap();
    let is_running = |id: &str| {
        Command::new("ps")
            .args(["-o", "stat=", "-p", id])
            .output()
            .unwrap()
            .stdout
            .first()
            .is_some_and(|&state| state != b'Z')
    };
    !ids.is_empty() && eventually(|| !ids.lines().any(is_running))
}

fn interrupt(child: &Child) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
}

#[test]
fn no_descendant_outlives_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let leaves = |name: &str| format!("(sleep 100 & echo $! >> {})", folder.path().join(name).display());

    assert_eq!(
        stress("--json --time-limit 0.5", &format!("{}; sleep 100", leaves("timeout"))).last_object()["verdict"],
        "TLE"
    );
    assert!(have_ended(&folder.path().join("timeout")));

    // The grandchild holds the pipes open, which must not turn a right answer into a timeout.
    assert_eq!(verdict(&format!("{}; exec \"$0\" remove count", leaves("exit")))["verdict"], "AC");
    assert!(have_ended(&folder.path().join("exit")));

    let judge =
        start("remove stress --time-limit 0 -- sh -c", &[&format!("{}; sleep 100", leaves("interrupt"))]);
    assert!(eventually(|| fs::metadata(folder.path().join("interrupt")).is_ok_and(|file| file.len() > 0)));
    interrupt(&judge);
    assert_eq!(finish(judge).code, 130);
    assert!(have_ended(&folder.path().join("interrupt")));
}

#[test]
fn the_input_is_closed() {
    assert_eq!(verdict("input=$(cat); echo \"$input\" | \"$0\" remove count")["verdict"], "AC");
}

#[test]
fn floods_neither_block_nor_time_out() {
    let flood = verdict("yes");
    assert_eq!([&flood["verdict"], &flood["cause"]], ["WA", "printed more than 1 MiB"]);
    assert_eq!(verdict("yes | head -c 20000000 >&2; \"$0\" remove count")["verdict"], "AC");
    let noisy = verdict("yes | head -c 20000000 >&2; echo the end >&2");
    assert!(
        noisy["stderr"].as_str().is_some_and(|errors| errors.ends_with("the end") && errors.len() <= 2_000)
    );
}

#[test]
fn a_program_may_leave_without_reading() {
    let ran = run("banner stress --json --seed 1 --cases 1 --max-cells 100000 -- true");
    assert_eq!((ran.code, &ran.last_object()["verdict"]), (1, &"WA".into()));
}

#[test]
fn white_space_is_forgiven_and_other_invisible_differences_are_shown() {
    for format in ["%s\\r\\n", " %s  \\n\\n", "%s"] {
        assert_eq!(verdict(&format!("printf '{format}' $(\"$0\" remove count)"))["verdict"], "AC");
    }
    let marked = stress("--threads 1", "printf '\\357\\273\\277'; \"$0\" remove count");
    assert!(marked.code == 1 && marked.out.contains("actual    \"\\u{feff}0\""), "{marked:?}");
}

#[test]
fn a_crash_comes_with_its_signal_and_its_last_words() {
    let crash = stress("--threads 1", "echo out of range >&2; kill -SEGV $$");
    assert!(
        crash.code == 1
            && crash.out.starts_with("RE")
            && crash.out.contains("SIGSEGV")
            && crash.out.contains("stderr    out of range")
    );
    assert_eq!(verdict("\"$0\" remove count; exit 3")["cause"], "exited with code 3");
}

/// A narrower banner on the same strip is a longer game, which shrinking must not try to solve.
#[test]
fn shrinking_ends_on_large_cases() {
    let script = "read s t n x; if [ $t -gt 1500 ] && [ $n -gt 5 ]; then echo Nobody; else \"$0\" banner solve $s -n $n -x $x; fi";
    let ran = run_with(
        "banner stress --json --seed 3 --max-cells 4000 --max-x 60 --cases 60 --time-limit 0 -- sh -c",
        &[script, PROGRAM],
    );
    assert!(ran.last_object()["input"].as_str().unwrap().ends_with(" 1501 6 1"), "{ran:?}");
}

#[test]
fn a_missing_command_is_a_usage_error() {
    run("remove stress -- ./no-such-program").is_refused("cannot run ./no-such-program");
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_search_says_what_it_has_proved() {
    let search = start("banner threshold --runs 900 -n 3 --threads 2", &[]);
    // A second thread shows that the search has begun.
    assert!(eventually(|| fs::read_dir(format!("/proc/{}/task", search.id())).unwrap().count() > 1));
    interrupt(&search);
    let ran = finish(search);
    assert!(
        ran.code == 130 && ran.out == "Unknown\n" && ran.err.contains("the threshold is between"),
        "{ran:?}"
    );
}
