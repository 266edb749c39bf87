//! Source files, as people write them. A test runs if its language's tool is on `PATH`.

mod compiled;
mod cpp;
mod java;
mod javascript;
mod python;
#[cfg(unix)]
mod tools;

use std::io::Write;
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::{PROGRAM, Ran, run};

/// Up to three cells, a field counts only if it is `oox` and R is at most 2. The samples are `o????x`.
const REMOVE: &str = "remove stress --max-cells 3 --time-limit 20";
/// With X = 1 on up to two cells, Tina wins if exactly one banner fits, and otherwise it is a tie.
const BANNER: &str = "banner stress --max-cells 2 --max-x 1 --time-limit 20";

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Whether the tool is on `PATH`. If not, this says that the test is skipped, or fails it if the tool is
/// among the words of `STRIPWISE_REQUIRE_TOOLS`.
pub fn has_tool(tool: &str) -> bool {
    if which::which(tool).is_ok() {
        return true;
    }
    let required = env::var("STRIPWISE_REQUIRE_TOOLS").unwrap_or_default();
    assert!(!required.split(' ').any(|name| name == tool), "{tool} is not on PATH");
    // The test runner would hide what `eprintln!` prints.
    let test = std::thread::current();
    let message = format!("skipped {}: {tool} is not on PATH\n", test.name().unwrap());
    std::io::stderr().write_all(message.as_bytes()).unwrap();
    false
}

/// Runs `stress` on a file, and checks that nothing is left beside it or in the temporary folder.
fn stress(words: &str, name: &str, source: &str) -> Ran {
    stress_with(words, name, source, |_| {})
}

fn stress_with(words: &str, name: &str, source: &str, arrange: impl FnOnce(&mut Command)) -> Ran {
    let folder = tempfile::Builder::new().suffix(" {a b}").tempdir().unwrap();
    let temporary = tempfile::Builder::new().suffix(" é d").tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    let mut command = Command::new(PROGRAM);
    command.args(words.split(' ')).args([name, "--json", "--seed", "1"]).current_dir(&folder);
    arrange(command.env("TMPDIR", temporary.path()).env("TMP", temporary.path()));
    let output = command.output().unwrap();
    assert_eq!([&folder, &temporary].map(|folder| fs::read_dir(folder).unwrap().count()), [1, 0]);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
}

/// Each verdict with the function that was called, or with the layout of a program.
fn verdicts(ran: &Ran) -> Vec<String> {
    let verdict = |report: &Value| {
        let how = report["function"].as_str().or(report["layout"].as_str()).unwrap();
        format!("{} {how}", report["verdict"].as_str().unwrap())
    };
    ran.objects().iter().map(verdict).collect()
}

#[track_caller]
fn assert_verdicts(words: &str, name: &str, source: &str, expected: &[&str]) -> Value {
    let ran = stress(words, name, source);
    assert_eq!(verdicts(&ran), expected, "{source}\n{ran:?}");
    assert_eq!(ran.code, i32::from(expected.iter().any(|verdict| !verdict.starts_with("AC"))));
    ran.last_object()
}

#[test]
fn a_file_that_cannot_be_read_is_refused() {
    run("remove stress missing.py").is_refused("cannot read missing.py");
    run("remove stress ./a.out").is_refused("after `--`");
    stress(REMOVE, "a.cpp", "int a;\n// BEGIN CUT HERE\n").is_refused("line 2 has BEGIN CUT HERE");
}

#[test]
fn a_missing_tool_is_named() {
    for (name, tool) in [
        ("a.py", PYTHON),
        ("a.cpp", "g++"),
        ("A.java", "javac"),
        ("a.js", "node"),
        ("a.c", "gcc"),
        ("a.go", "go"),
        ("a.rs", "rustc"),
    ] {
        let ran = stress_with(BANNER, name, "", |command| {
            command.env("PATH", "").env_remove("CXX").env_remove("CC");
        });
        ran.is_refused(&format!("{name} needs {tool}"));
    }
}
