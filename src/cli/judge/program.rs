//! Runs a program on one input, in a process of its own.

use std::ffi::OsString;

use super::process::Scratch;
use super::runner::Job;
use crate::cli::failure::Failure;
use crate::judge::Run;

pub fn run(job: &Job, words: &[OsString], input: &str, scratch: &Scratch) -> Result<Run, Failure> {
    let source = job.executable.source();
    let mut command = scratch.command(words, job.limits.memory);
    if source.is_some() {
        scratch.confine(&mut command);
    }
    job.supervisor.run(command, source, input, job.limits, scratch)
}
