//! Runs someone else's program on one input, within limits, and leaves nothing of it running.
//!
//! A run has a folder of its own, in which the files `input`, `output` and `errors` are its standard
//! streams. Files never block, so one thread can watch a run.
//!
//! A *resident* program is a driver that outlasts its cases, which saves its start. It runs a case for
//! each byte on its standard input, and opens the three files anew for each. When it is ready, and
//! after each case, it writes the file `status`: a line with the exit code, or minus the signal. It may
//! also exit as the case would, and is then started again.

mod family;
mod streams;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::thread::sleep;
use std::time::{Duration, Instant};

pub use family::Family;
use family::{Exit, Process};
use streams::Streams;
use tempfile::TempDir;

use crate::cli::failure::Failure;
use crate::threads::lock;
use crate::{Limit, Monitor};

/// No process fills more bytes than this in a nanosecond, so a brief run needs no weighing.
const FASTEST_FILL: u64 = 16;
const TICK: Duration = Duration::from_millis(5);

/// A command, and how to treat it.
#[derive(Clone, Default)]
pub struct Launch {
    /// The program and its arguments.
    pub words: Vec<OsString>,
    /// Whether it works in the run's folder. Otherwise it works in ours.
    pub is_confined: bool,
    pub is_resident: bool,
    /// Whether it writes `output` by name, so that what it prints does not count.
    pub is_muted: bool,
    /// The most bytes that one of its processes may hold.
    pub memory: Option<u64>,
}

pub struct Program<'a> {
    launch: Launch,
    family: &'a Family,
    monitor: &'a Monitor,
    /// Those that no run is using.
    seats: Mutex<Vec<Seat<'a>>>,
}

/// Where one run at a time takes place.
struct Seat<'a> {
    process: Option<Process<'a>>,
    folder: TempDir,
}

/// How long a run may take.
#[derive(Clone, Copy)]
pub enum Allowed {
    Shared(Duration),
    /// No other run takes place meanwhile.
    Alone(Duration),
}

#[derive(Clone)]
pub struct Run {
    pub end: End,
    pub time: Duration,
    pub output: String,
    /// The end of standard error.
    pub errors: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Exited(Exit),
    OutOfTime,
    /// With the bytes that it held.
    OutOfMemory(u64),
    Flooded,
}

/// Why there was no run.
pub enum Unstarted {
    /// The system cannot start the program.
    Refused(io::Error),
    /// A resident program ended before it was ready, with these words.
    Broken(String),
    Failed(Failure),
}

impl From<io::Error> for Unstarted {
    fn from(error: io::Error) -> Self {
        Self::Failed(Failure::file("use a temporary folder in", &env::temp_dir(), &error))
    }
}

impl Unstarted {
    /// `source` is the file that the program builds or runs, if it is not the user's own command.
    pub fn failure(self, program: &Program, source: Option<&Path>) -> Failure {
        let name = program.launch.words[0].display();
        match (self, source) {
            (Self::Failed(failure), _) => failure,
            (Self::Broken(errors), _) => Self::broken(source.unwrap_or(Path::new("it")), &errors),
            (Self::Refused(error), Some(source)) => Failure::input(format_args!(
                "{} needs {name}, which cannot be run: {error}; install it, or give a command after `--`",
                source.display()
            )),
            (Self::Refused(error), None) => Failure::input(format_args!(
                "cannot run {name}: {error}; give an executable and its arguments as separate words, as in \
                 `-- ./a.out` or `-- python3 mine.py`"
            )),
        }
    }

    pub fn broken(source: &Path, errors: &str) -> Failure {
        Failure::input(format_args!("{} does not compile:\n{}", source.display(), errors.trim_end()))
    }
}

/// A JVM holds garbage until its heap is full, so the heap is limited instead of the process. This is
/// the heap whose old generation has `bytes`, beside a young one of an eighth of that.
pub fn heap(bytes: u64) -> u64 {
    (bytes.clamp(8 << 20, 1 << 40) / 8 * 9).next_multiple_of(2 << 20)
}

impl Run {
    pub fn is_clean(&self) -> bool {
        self.end == End::Exited(Exit(0))
    }

    /// Whether a JVM has reached its own limit.
    pub fn has_full_heap(&self) -> bool {
        self.errors.contains("java.lang.OutOfMemoryError")
    }
}

impl<'a> Program<'a> {
    pub fn new(launch: Launch, family: &'a Family, monitor: &'a Monitor) -> Self {
        Self { launch, family, monitor, seats: Mutex::default() }
    }

    pub fn run(&self, input: &str, allowed: Allowed) -> Result<Run, Unstarted> {
        let seats = || lock(&self.seats);
        let (Allowed::Shared(time) | Allowed::Alone(time)) = allowed;
        self.family.turn(matches!(allowed, Allowed::Alone(_)), || {
            let free = seats().pop();
            let mut seat = free.map_or_else(Seat::new, Ok)?;
            let run = self.run_in(&mut seat, input, time)?;
            seats().push(seat);
            Ok(run)
        })
    }

    fn run_in(&self, seat: &mut Seat<'a>, input: &str, time: Duration) -> Result<Run, Unstarted> {
        let mut streams = Streams::new(seat.folder.path(), input)?;
        let is_new = seat.process.is_none();
        let mut process = seat.process.take().map_or_else(|| self.start(&streams), Ok)?;
        if self.launch.is_resident {
            if is_new && let (_, false) = self.watch(&mut process, &mut streams, Duration::MAX, None)? {
                return Err(Unstarted::Broken(streams.errors()?));
            }
            // If it has gone, the watch finds out how.
            let _ = process.stdin().map(|requests| requests.write_all(b"\n"));
        }
        let started = Instant::now();
        let (end, stays) = self.watch(&mut process, &mut streams, time, self.launch.memory)?;
        let time = started.elapsed();
        seat.process = stays.then_some(process);
        Ok(Run { end, time, output: streams.output()?, errors: streams.errors()? })
    }

    fn start(&self, streams: &Streams) -> Result<Process<'a>, Unstarted> {
        let Launch { words, is_confined, is_resident, is_muted, memory } = &self.launch;
        let (mut command, [input, output, errors]) = (Command::new(&words[0]), streams.ends()?);
        command.args(&words[1..]).stderr(errors).env("PYTHONINTMAXSTRDIGITS", "0");
        command.stdin(if *is_resident { Stdio::piped() } else { input.into() });
        command.stdout(if *is_muted { Stdio::null() } else { output.into() });
        if *is_confined {
            command.current_dir(streams.folder()).env("TMPDIR", streams.folder());
            // HackerRank's templates write their answer there.
            command.env("OUTPUT_PATH", streams.folder().join("output"));
        }
        if let Some(bytes) = memory {
            // Options of the user's own override these.
            let own = env::var("JAVA_TOOL_OPTIONS").unwrap_or_default();
            let options = format!("-XX:ErgoHeapSizeLimit={} -XX:NewRatio=8 {own}", heap(*bytes));
            command.env("JAVA_TOOL_OPTIONS", options);
        }
        self.family.spawn(command).map_err(Unstarted::Refused)
    }

    /// Waits for the end of a case, and says whether the process stays for another.
    fn watch(
        &self,
        process: &mut Process,
        streams: &mut Streams,
        time: Duration,
        memory: Option<u64>,
    ) -> Result<(End, bool), Unstarted> {
        let started = Instant::now();
        let mut weighed = Duration::from_nanos(memory.unwrap_or(0) / FASTEST_FILL);
        loop {
            // The clock is read first, so that a delay of our own never counts against the program.
            let elapsed = started.elapsed();
            let (exit, status) = (process.exit(), streams.take_status());
            if self.monitor.poll() {
                return Err(Unstarted::Failed(Limit::Cancelled.into()));
            } else if streams.is_flooded()? {
                return Ok((End::Flooded, false));
            } else if let Some(ended) = status.map(Exit).or(exit) {
                return Ok((End::Exited(ended), exit.is_none()));
            } else if elapsed > time {
                return Ok((End::OutOfTime, false));
            } else if elapsed > weighed + TICK {
                weighed = elapsed;
                if let Some(held) = memory.and_then(|limit| process.held_above(limit)) {
                    return Ok((End::OutOfMemory(held), false));
                }
            }
            sleep((elapsed / 8).clamp(TICK / 20, TICK));
        }
    }
}

impl Seat<'_> {
    fn new() -> io::Result<Self> {
        Ok(Self { process: None, folder: TempDir::with_prefix("stripwise-")? })
    }
}
