//! Programs that misbehave, and signals.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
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
    for _ in 0..2_000 {
        if condition() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    false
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

/// Tests in a shell's background inherit an ignored SIGINT, which stripwise would respect. A child inherits
/// no handler, so one that does the default makes it interruptible.
fn start_interruptible(words: &str, more: &[&str]) -> Child {
    let always = Arc::new(AtomicBool::new(true));
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
    start(words, more)
}

fn send(signal: &str, child: &Child) {
    let kill = format!("kill -s {signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn no_descendant_outlives_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let leaves = |name: &str| format!("(sleep 100 & echo $! >> {})", folder.path().join(name).display());

    assert_eq!(
        stress("--json --layout line --time-limit 0.5", &format!("{}; sleep 100", leaves("timeout")))
            .last_object()["verdict"],
        "TLE"
    );
    assert!(have_ended(&folder.path().join("timeout")));

    // The grandchild holds the pipes open, which must not turn a right answer into a timeout.
    assert_eq!(verdict(&format!("{}; exec \"$0\" remove count", leaves("exit")))["verdict"], "AC");
    assert!(have_ended(&folder.path().join("exit")));

    let judge = start_interruptible(
        "remove stress --time-limit 0 -- sh -c",
        &[&format!("{}; sleep 100", leaves("interrupt"))],
    );
    assert!(eventually(|| fs::metadata(folder.path().join("interrupt")).is_ok_and(|file| file.len() > 0)));
    send("INT", &judge);
    assert_eq!(finish(judge).code, 130);
    assert!(have_ended(&folder.path().join("interrupt")));
}

#[test]
fn a_closed_terminal_ends_the_solution_unless_under_nohup() {
    // A child inherits no handler, so this undoes any `nohup` that the tests run under.
    let always = Arc::new(AtomicBool::new(true));
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGHUP, always).unwrap();
    for (launcher, code) in [("env", 130), ("nohup", 0)] {
        let folder = tempfile::tempdir().unwrap();
        let script = "echo $$ >> ids; until [ -e go ]; do sleep 0.01; done; exec \"$0\" remove count";
        let mut judge = Command::new(launcher);
        judge.arg(PROGRAM).args("remove stress --max-cells 2 --time-limit 0 -- sh -c".split(' '));
        let mut judge =
            judge.args([script, PROGRAM]).current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();
        let ids = folder.path().join("ids");
        assert!(eventually(|| fs::metadata(&ids).is_ok_and(|file| file.len() > 0)));
        send("HUP", &judge);
        if launcher == "nohup" {
            fs::write(folder.path().join("go"), "").unwrap();
        }
        assert_eq!(judge.wait().unwrap().code(), Some(code));
        assert!(have_ended(&ids));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_descendant_escapes_by_leaving_its_group() {
    let folder = tempfile::tempdir().unwrap();
    let ids = folder.path().join("ids");
    let leave = |through: &str| {
        let mark = format!("{}/$$", folder.path().display());
        let child = format!("sh -c 'echo $$ >> {}; : > $0; exec sleep 100' {mark}", ids.display());
        format!("{through} {child} & until [ -e {mark} ]; do sleep 0.01; done; rm {mark}")
    };
    let script = format!("{}; {}; exec \"$0\" remove count", leave("env -i setsid"), leave("timeout 100"));
    assert_eq!(verdict(&script)["verdict"], "AC");
    assert!(fs::read_to_string(&ids).unwrap().lines().all(|id| !Path::new("/proc").join(id).exists()));
}

#[test]
fn one_slow_start_is_no_timeout() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("mkdir {}/started && sleep 100; \"$0\" remove count", folder.path().display());
    assert_eq!(stress("--json --layout line --time-limit 1", &script).last_object()["verdict"], "AC");
}

#[test]
fn a_slow_solution_is_still_checked_for_wrong_answers() {
    let slow = "read p r; case $p in *\\?*) sleep 100;; esac";
    let judge = |rest: &str| {
        let words = "remove stress --json --seed 1 --cases 40 --layout line --time-limit 0.5 -- sh -c";
        run_with(words, &[&format!("{slow}; {rest}"), PROGRAM]).last_object()
    };
    let found = judge("[ ${#p} -gt 38 ] && echo 7 || \"$0\" remove count $p $r");
    assert!(found["verdict"] == "WA" && found["also"].as_str().unwrap().contains("was stopped"), "{found}");
    let found = judge("\"$0\" remove count $p $r");
    assert!(found["verdict"] == "TLE" && found["seconds"].as_f64().unwrap() >= 0.75, "{found}");
    assert!(found["input"].as_str().unwrap().contains('?') && found["skipped"] != 0, "{found}");
    assert!(found["hint"].as_str().unwrap().contains("tutorial"), "{found}");
}

#[test]
fn a_busy_loop_is_stopped() {
    let words = "remove stress --json --max-cells 2 --layout line --time-limit 0.2 -- sh -c";
    let script = "read p r; while [ $p = ox ]; do :; done; \"$0\" remove count $p $r";
    let found = run_with(words, &[script, PROGRAM]).last_object();
    assert_eq!([&found["verdict"], &found["input"]], ["TLE", "ox 1"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_holds_too_much_memory_is_stopped() {
    let hog = "(text=$(yes | head -c 40000000); sleep 100); true";
    let found = stress("--json --layout line --time-limit 60 --memory-limit 16MiB", hog).last_object();
    assert!(
        found["verdict"] == "MLE" && found["cause"].as_str().unwrap().ends_with("limit is 16 MiB"),
        "{found}"
    );
}

#[test]
fn the_layout_is_found_and_named() {
    let answer = "\"$0\" remove count \"$p\" \"$r\"";
    for (layout, reading) in [
        ("line", "read p r"),
        ("split", "read p; read r || exit"),
        ("labelled", "eval \"$(sed 's/ = /=/')\"; p=$field r=$R"),
    ] {
        let found = verdict(&format!("{reading}; {answer}"));
        assert_eq!([&found["verdict"], &found["layout"]], ["AC", layout]);
    }
    let counted = format!("read n; for i in $(seq $n); do read p r; {answer}; done");
    assert!(stress("--threads 2", &counted).out.contains("layout    counted, as the default"));
    stress("--layout line", &counted).is_refused("printed nothing for o????x 1");

    // This one keeps its first R.
    let stale = verdict(&format!("read n; for i in $(seq $n); do read p q; r=${{r:-$q}}; {answer}; done"));
    assert_eq!((&stale["verdict"], stale["input"].as_str().unwrap().lines().count()), (&"WA".into(), 2));
}

#[test]
fn an_output_that_is_no_answer_is_described() {
    stress("--threads 1", "true").is_refused("printed no answer in any layout");
    stress("--threads 1", "echo Usage: mine FILE").is_refused("it printed \"Usage: mine FILE\"");
    let silent = stress("--max-cells 2", "read p r; [ $p = ox ] || \"$0\" remove count $p $r").out;
    assert!(silent.contains("printed nothing") && silent.contains("sent      \"ox 1\\n\""), "{silent}");
    assert_eq!(verdict("printf 'Count: '; \"$0\" remove count")["cause"], "printed more than the answer");
    let shouted = run_with("banner stress --json -- sh -c", &["\"$0\" banner solve | tr a-z A-Z", PROGRAM]);
    assert_eq!(shouted.last_object()["cause"], "printed an answer that differs only in letter case");
}

#[test]
fn an_answer_may_go_to_the_output_path() {
    assert_eq!(verdict("echo debug; \"$0\" remove count > \"$OUTPUT_PATH\"")["verdict"], "AC");
}

/// The run lasts longer than the limit, as it would on a busy machine, but takes little processor time.
#[test]
#[cfg(target_os = "linux")]
fn time_spent_waiting_does_not_count() {
    let napping = "for _ in 1 2 3; do sleep 0.2; i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done; done";
    let script = format!("read p r; if [ $p = ox ]; then {napping}; fi; \"$0\" remove count $p $r");
    let ran = run_with("remove stress --json --max-cells 2 --time-limit 0.5 -- sh -c", &[&script, PROGRAM]);
    assert_eq!(ran.last_object()["verdict"], "AC");
}

#[test]
fn the_input_is_closed() {
    assert_eq!(verdict("input=$(cat); echo \"$input\" | \"$0\" remove count")["verdict"], "AC");
}

#[test]
fn floods_neither_block_nor_time_out() {
    let flood = stress("--json --layout line", "yes").last_object();
    assert_eq!([&flood["verdict"], &flood["cause"]], ["WA", "printed more than 1 MiB"]);
    assert_eq!(verdict("yes | head -c 20000000 >&2; \"$0\" remove count")["verdict"], "AC");
    let noisy = verdict("yes | head -c 20000000 >&2; echo the end >&2; echo 7");
    assert!(
        noisy["stderr"].as_str().is_some_and(|errors| errors.ends_with("the end") && errors.len() <= 2_000)
    );
}

#[test]
fn a_program_may_leave_without_reading() {
    let ran = run("banner stress --json --seed 1 --cases 1 --max-cells 100000 -- echo Tina Tina");
    assert_eq!((ran.code, &ran.last_object()["verdict"]), (1, &"WA".into()));
}

#[test]
fn white_space_is_forgiven_and_other_invisible_differences_are_shown() {
    for format in ["%s\\r\\n", " %s  \\n\\n", "%s"] {
        assert_eq!(verdict(&format!("printf '{format}' $(\"$0\" remove count)"))["verdict"], "AC");
    }
    stress("--threads 1", "printf '\\357\\273\\277'; \"$0\" remove count").is_refused("\"\\u{feff}9\"");
}

#[test]
fn a_crash_comes_with_its_signal_and_its_last_words() {
    let crash = stress("--layout line", "echo out of range >&2; kill -SEGV $$");
    assert!(
        crash.code == 1
            && crash.out.starts_with("RE")
            && crash.out.contains("SIGSEGV")
            && crash.out.contains("stderr    out of range")
    );
    assert_eq!(
        stress("--json --layout line", "\"$0\" remove count; exit 3").last_object()["cause"],
        "exited with code 3"
    );
    // Without a layout, a program that fails in each may only want another.
    stress("--threads 1", "echo bad input >&2; exit 3")
        .is_refused("exited with code 3 for o????x 1:\n    bad input");
}

/// A narrower banner on the same strip is a longer game, which shrinking must not try to solve.
#[test]
fn shrinking_ends_on_large_cases() {
    let script = "read s t n x; if [ $t -gt 500 ] && [ $n -gt 5 ]; then echo Nobody; else exec \"$0\" banner solve $s -n $n -x $x; fi";
    let ran = run_with(
        "banner stress --json --layout line --seed 3 --max-cells 1500 --max-x 60 --cases 60 --time-limit 0 -- sh -c",
        &[script, PROGRAM],
    );
    assert!(ran.last_object()["input"].as_str().unwrap().ends_with(" 501 6 1"), "{ran:?}");
}

#[test]
fn a_missing_command_is_a_usage_error() {
    run("remove stress -- ./no-such-program").is_refused("cannot run ./no-such-program");
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_search_says_what_it_has_proved() {
    let search = start_interruptible("banner threshold --runs 900 -n 3 --threads 2", &[]);
    // A second thread shows that the search has begun.
    assert!(eventually(|| fs::read_dir(format!("/proc/{}/task", search.id())).unwrap().count() > 1));
    send("INT", &search);
    let ran = finish(search);
    assert!(
        ran.code == 130 && ran.out == "Unknown\n" && ran.err.contains("the threshold is between"),
        "{ran:?}"
    );
}
