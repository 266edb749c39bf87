//! The program, end to end. The tests that need a POSIX shell are left out on Windows.

mod batch;
mod browser;
mod check;
#[cfg(unix)]
mod docs;
mod explain;
mod explorer;
mod generate;
mod input;
mod judge;
mod practice;
#[cfg(unix)]
mod processes;
mod sources;
mod webdriver;
#[cfg(windows)]
mod windows;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_stripwise");

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    /// Standard output as words, after a clean run.
    fn words(&self) -> String {
        assert_eq!((self.code, &*self.err), (0, ""), "{self:?}");
        self.out.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn last_object(&self) -> Value {
        self.objects().pop().unwrap_or_else(|| panic!("{self:?}"))
    }

    #[track_caller]
    fn is_refused(&self, message: &str) {
        assert!(self.code == 2 && self.err.contains(message), "wanted {message:?}: {self:?}");
    }
}

/// `words` is split at spaces, and each of `more` is one argument.
fn start(words: &str, more: &[&str]) -> Child {
    let mut command = Command::new(PROGRAM);
    command
        .args(words.split(' '))
        .args(more)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
}

fn run(words: &str) -> Ran {
    run_with(words, &[])
}

fn run_with(words: &str, more: &[&str]) -> Ran {
    finish(start(words, more))
}

fn feed(words: &str, input: impl AsRef<[u8]>) -> Ran {
    let (mut child, input) = (start(words, &[]), input.as_ref().to_vec());
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(&input));
    finish(child)
}
