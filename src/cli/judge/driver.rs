//! Runs several inputs in one process, through a language's driver. `drivers/README.md` has the protocol.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use super::executable::Driver;
use super::process::{Exit, Meter, Scratch};
use super::runner::Job;
use crate::cli::failure::Failure;
use crate::judge::{Argument, End, Input, Isolation, Run};

/// Why a driver's process is watched no longer.
enum Stop {
    /// It has given all the replies that are wanted.
    Answered,
    /// It has ended before that.
    Exited(End),
    /// Its present input is past a limit.
    Overran(End),
}

/// The runs of the inputs at these places, as far as the process gets. There is at least one.
pub fn run(job: &Job, places: &[usize], scratch: &Scratch) -> Result<Vec<Run>, Failure> {
    let driver = job.executable.driver.as_ref().expect("only a driver offers this way to run");
    let source = job.executable.source();
    let requests: String = places.iter().map(|&place| request(&job.batch.inputs[place])).collect();
    scratch.create("requests", &requests)?;
    let mut replies = Replies::new(scratch.create("replies", "")?);
    let mut streams = scratch.new_streams("")?;
    let mut command = command(job, driver, scratch);
    streams.connect(&mut command)?;
    command.stdout(Stdio::null());
    let mut process = job.supervisor.spawn(command, source)?;

    let mut meter = Meter::while_loading(job.limits);
    let mut ready_since = None;
    let stop = loop {
        // The exit is looked at first, so that no reply before it is missed.
        let exit = process.exit();
        let earlier_replies = replies.runs.len();
        if replies.read_on()? {
            if ready_since.is_none() {
                ready_since = Some(Instant::now());
            } else if let Some(run) = replies.runs.get_mut(earlier_replies) {
                run.seconds = meter.seconds_so_far();
            }
            meter = Meter::from_now(job.limits);
            let has_enough = !replies.runs.is_empty() && ready_since.is_some_and(|start| job.is_over(start));
            if replies.has_ended(places.len()) || has_enough {
                break Stop::Answered;
            }
        }
        if let Some(exit) = exit {
            break Stop::Exited(exit.end());
        }
        if let Some(overrun) = process.check(&mut meter, &mut streams)? {
            break Stop::Overran(overrun);
        }
        meter.pause();
    };
    let seconds = meter.seconds_so_far();
    drop(process);

    let mut runs = replies.runs;
    match stop {
        Stop::Answered => {}
        // A driver may stop early of its own accord. If the solution has exited instead, the judge asks
        // again for that input, and then it is the first.
        Stop::Exited(End::Clean) if !runs.is_empty() => {}
        Stop::Exited(end) | Stop::Overran(end) => {
            runs.push(Run { end, output: streams.output()?, seconds, ..Run::default() });
        }
    }
    let mut last = runs.pop().expect("a process ends with a reply or a failure");
    last.errors = streams.errors()?;
    runs.push(scratch.interpret(last, source)?);
    Ok(runs)
}

fn command(job: &Job, driver: &Driver, scratch: &Scratch) -> Command {
    let mode = match job.batch.isolation {
        // In a new process, one call needs nothing more.
        Isolation::Reused | Isolation::NewProcess => "reused",
        Isolation::Restored => "restored",
        Isolation::Fresh => "fresh",
    };
    let target = driver.target(job.batch.entry);
    let mut command = scratch.command(&driver.words, job.limits.memory);
    scratch.confine(&mut command);
    if driver.reads_environment {
        command.env("STRIPWISE_MODE", mode).env("STRIPWISE_TARGET", target);
    } else {
        command.args([mode, target]);
    }
    command
}

fn request(input: &Input) -> String {
    let line = match input {
        Input::Stdin(text) => text.replace('\n', "\t"),
        Input::Arguments(arguments) => {
            let word = |argument: &Argument| match argument {
                Argument::Text(text) => format!("t{text}"),
                Argument::Number(number) => format!("n{number}"),
            };
            arguments.iter().map(word).collect::<Vec<_>>().join(" ")
        }
    };
    line + "\n"
}

/// The file that a driver appends to.
struct Replies {
    file: File,
    /// What has been read, but is not a whole reply yet.
    unparsed: Vec<u8>,
    runs: Vec<Run>,
}

impl Replies {
    fn new(file: File) -> Self {
        Self { file, unparsed: Vec::new(), runs: Vec::new() }
    }

    /// Whether every input has its reply, or one has failed.
    fn has_ended(&self, inputs: usize) -> bool {
        self.runs.len() >= inputs || self.runs.last().is_some_and(|run| run.end != End::Clean)
    }

    /// Takes in what is new, and says whether the driver has become ready or has replied since.
    fn read_on(&mut self) -> Result<bool, Failure> {
        self.file.read_to_end(&mut self.unparsed).map_err(|error| Scratch::failure(&error))?;
        let mut rest = self.unparsed.as_slice();
        rest = rest.strip_prefix(b"ready\n").unwrap_or(rest);
        while self.runs.last().is_none_or(|run| run.end == End::Clean)
            && let Some((run, after)) = parse_reply(rest)
        {
            self.runs.push(run);
            rest = after;
        }
        let parsed = self.unparsed.len() - rest.len();
        self.unparsed.drain(..parsed);
        Ok(parsed > 0)
    }
}

/// The first reply and what follows it, if it is whole.
fn parse_reply(bytes: &[u8]) -> Option<(Run, &[u8])> {
    let line_end = memchr::memchr(b'\n', bytes)?;
    let (status, length) = str::from_utf8(&bytes[..line_end]).ok()?.split_once(' ')?;
    let (output, rest) = bytes[line_end + 1..].split_at_checked(length.parse().ok()?)?;
    let end = match status.parse() {
        _ if output.len() > Run::MAX_OUTPUT => End::Flooded,
        Ok(code) => Exit(code).end(),
        Err(_) => End::Crashed("raised an exception".into()),
    };
    Some((Run { end, output: String::from_utf8_lossy(output).into(), ..Run::default() }, rest))
}
