//! Runs someone else's program on one input, and leaves nothing of it running.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Limit, Monitor};
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::cli::failure::Failure;

/// More standard output than this is no answer, and ends the run.
const MOST_OUTPUT: usize = 1 << 20;
/// How much of the end of standard error is kept.
const KEPT_ERRORS: usize = 2_000;
const TICK: Duration = Duration::from_millis(5);
/// How long to wait for the pipes to close after the kill. Only a process that has left the group
/// can hold them open.
const GRACE: Duration = Duration::from_millis(200);

pub struct Program<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    pub time_limit: Duration,
    pub monitor: &'a Monitor,
}

pub struct Run {
    pub end: End,
    pub output: String,
    pub errors: String,
}

pub enum End {
    Exited(ExitStatus),
    OutOfTime,
    Flooded,
}

type Captured = Arc<Mutex<Vec<u8>>>;

/// Kills the whole process group however the run ends.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // This fails if the group is already gone.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().kill();
    }
}

impl Program<'_> {
    pub fn run(&self, input: String) -> Result<Run, Failure> {
        let cannot_run = |error: io::Error| {
            let (name, advice) = (self.command[0].display(), "as in `-- ./a.out` or `-- python3 mine.py`");
            Failure::input(format_args!(
                "cannot run {name}: {error}; give an executable and its arguments as separate words, {advice}"
            ))
        };
        let mut group = self.spawn().map_err(cannot_run)?;
        let started = Instant::now();
        let (open, closed) = mpsc::channel();
        let output = capture(group.0.stdout().take(), open.clone(), |bytes| bytes.len() <= MOST_OUTPUT);
        let errors = capture(group.0.stderr().take(), open, |bytes| {
            bytes.drain(..bytes.len().saturating_sub(KEPT_ERRORS));
            true
        });
        if let Some(mut stdin) = group.0.stdin().take() {
            // A program may leave without reading. Dropping the pipe gives it the end of its input.
            thread::spawn(move || stdin.write_all(input.as_bytes()));
        }

        let mut nap = Duration::from_micros(10);
        let end = loop {
            // The pipes close just before the program has exited, or much later if it has children.
            let pipes_closed = closed.recv_timeout(TICK) == Err(RecvTimeoutError::Disconnected);
            let status = group.0.inner_mut().try_wait().map_err(cannot_run)?;
            if self.monitor.poll() {
                return Err(Limit::Cancelled.into());
            } else if output.lock().is_ok_and(|bytes| bytes.len() > MOST_OUTPUT) {
                break End::Flooded;
            } else if let Some(status) = status {
                break End::Exited(status);
            } else if started.elapsed() > self.time_limit {
                break End::OutOfTime;
            } else if pipes_closed {
                thread::sleep(nap);
                nap = TICK.min(2 * nap);
            }
        };
        drop(group);
        let _ = closed.recv_timeout(GRACE);
        let text = |bytes: Captured| {
            bytes.lock().map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap_or_default()
        };
        Ok(Run { end, output: text(output), errors: text(errors) })
    }

    fn spawn(&self) -> io::Result<Group> {
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command
                .args(&self.command[1..])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Group)
    }
}

/// Reads a pipe on its own thread while `keep` says so, and drops `open` when that ends.
fn capture(
    pipe: Option<impl Read + Send + 'static>,
    open: Sender<()>,
    keep: fn(&mut Vec<u8>) -> bool,
) -> Captured {
    let captured = Captured::default();
    let shared = Arc::clone(&captured);
    thread::spawn(move || {
        let (_open, mut pipe, mut buffer) = (open, pipe?, [0; 1 << 14]);
        loop {
            let count = pipe.read(&mut buffer).ok().filter(|&count| count > 0)?;
            let mut bytes = shared.lock().ok()?;
            bytes.extend_from_slice(&buffer[..count]);
            if !keep(&mut bytes) {
                return Some(());
            }
        }
    });
    captured
}

/// Such as `was killed by signal 11 (SIGSEGV)` or `exited with code 1`.
pub fn describe(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
        return format!("was killed by signal {signal} ({name})");
    }
    format!("exited with code {}", status.code().unwrap_or(-1))
}
