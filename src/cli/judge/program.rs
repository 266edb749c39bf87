//! Runs a program on one input, in a process of its own.

use std::ffi::OsString;
use std::io::Seek;

use super::process::{Meter, Scratch};
use super::runner::Job;
use crate::cli::failure::Failure;
use crate::judge::Run;

pub fn run(job: &Job, words: &[OsString], input: &str, scratch: &Scratch) -> Result<Run, Failure> {
    let origin = job.executable.origin.as_ref();
    let mut streams = scratch.new_streams(input)?;
    let mut command = scratch.command(words, job.limits.memory);
    if origin.is_some() {
        scratch.confine(&mut command);
    }
    streams.connect(&mut command)?;
    let mut process = job.supervisor.spawn(command, origin.map(|origin| origin.path.as_path()))?;

    let mut meter = Meter::from_process_start(job.limits);
    let end = process.wait(&mut meter, &mut streams)?;
    let seconds = meter.seconds_so_far();
    drop(process);

    // The program shares the file's position with us.
    let has_read = streams.input.stream_position().is_ok_and(|position| position > 0);
    let run = Run { end, output: streams.output()?, errors: streams.errors()?, seconds, has_read };
    scratch.interpret(run, origin.map(|origin| origin.path.as_path()))
}
