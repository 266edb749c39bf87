//! Puts what went wrong in a run into words.

use crate::judge::problem::Problem;
use crate::judge::runner::{End, Run};
use crate::judge::session::Session;
use crate::judge::trial::{Trial, Verdict};
use crate::show::words::shortened;

/// How much of the end of standard error is shown, in lines and in bytes.
const ERROR_LINES: usize = 14;
const ERROR_BYTES: usize = 2_000;
/// How many frames of a Java or JavaScript trace are shown.
const FRAMES: usize = 3;

/// The words that follow "the function" or "the program", such as `printed nothing`.
pub(in crate::judge) fn cause<P: Problem, R>(session: &Session<'_, P, R>, trial: &Trial<P>) -> String {
    let options = &session.judge.options;
    let gave = session.call.verb();
    let seconds = trial.run.seconds;
    let time_limit = match options.time_limit {
        Some(limit) => format!("; the limit is {} s", limit.as_secs_f64()),
        None => String::new(),
    };
    let memory_limit = match options.memory_limit {
        Some(bytes) => format!("; the limit is {} MiB", mebibytes(bytes)),
        None => String::new(),
    };
    match &trial.run.end {
        End::OutOfTime => format!("was stopped after {seconds:.2} s{time_limit}"),
        End::Idle => format!("was stopped after waiting for {seconds:.2} s{time_limit}"),
        End::OutOfMemory(Some(held)) => format!("was stopped at {} MiB{memory_limit}", mebibytes(*held)),
        End::OutOfMemory(None) => format!("ran out of memory{memory_limit}"),
        End::Flooded => format!("{gave} more than {} MiB", mebibytes(Run::MAX_OUTPUT as u64)),
        End::Crashed(how) => how.clone(),
        End::Clean if trial.verdict == Verdict::TLE => format!("took {seconds:.2} s{time_limit}"),
        End::Clean => format!("{gave} {}", wrong_output(trial)),
    }
}

fn mebibytes(bytes: u64) -> u64 {
    bytes.div_ceil(1 << 20)
}

fn wrong_output<P: Problem>(trial: &Trial<P>) -> &'static str {
    let actual = trial.run.output.trim_ascii();
    if actual.is_empty() {
        return "nothing";
    }
    if let [expected] = trial.expected.as_slice() {
        let expected = expected.to_string();
        if actual.eq_ignore_ascii_case(&expected) {
            return "an answer that differs only in letter case";
        }
        if actual.split_whitespace().next_back() == Some(&expected) {
            return "more than the answer";
        }
    }
    "a wrong answer"
}

/// The end of standard error. Java and JavaScript name an exception before its frames, so most of
/// those are left out.
pub(in crate::judge) fn last_words(errors: &str) -> String {
    let mut lines = Vec::new();
    let mut frames = 0;
    for line in errors.trim_end().lines() {
        let is_frame = line.starts_with("\tat ") || line.starts_with("    at ");
        frames = if is_frame { frames + 1 } else { 0 };
        if frames <= FRAMES {
            lines.push(line);
        } else if frames == FRAMES + 1 {
            lines.push("\t...");
        }
    }
    let mut last = Vec::new();
    let mut bytes = 0;
    for line in lines.iter().rev().take(ERROR_LINES) {
        let line = shortened(line, 200);
        bytes += line.len() + 1;
        if bytes > ERROR_BYTES {
            break;
        }
        last.push(line);
    }
    last.reverse();
    last.join("\n")
}
