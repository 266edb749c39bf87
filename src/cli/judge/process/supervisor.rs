//! Starts processes, and sees to it that none of them or their descendants is left behind.
//!
//! Each process leads a group, which is killed at its end. On Linux a descendant that has left the group
//! becomes our child once its parent has gone, and is killed as a *stray*. A signal goes only to a child
//! that we have not reaped, or to its group, so it cannot meet a reused id.

use std::ffi::OsStr;
use std::io::{self, Seek};
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use process_wrap::std::ChildWrapper;

use super::meter::{Meter, RunLimits};
use super::procfs::ProcessTable;
use super::scratch::Scratch;
use super::streams::Streams;
use super::system;
use crate::cli::failure::Failure;
use crate::judge::{End, Run};
use crate::threads::lock;
use crate::{Limit, Monitor};

pub struct Supervisor {
    table: Mutex<ProcessTable>,
    monitor: Monitor,
    _settings: system::Settings,
}

/// A process that we have started. Dropping it kills its group.
pub struct Process<'a> {
    child: Box<dyn ChildWrapper>,
    supervisor: &'a Supervisor,
}

/// An exit code, or minus the signal that killed the process.
#[derive(Clone, Copy)]
pub struct Exit(pub i32);

impl Exit {
    pub fn end(self) -> End {
        match self.0 {
            0 => End::Clean,
            code @ 1.. => End::Crashed(format!("exited with code {code}")),
            code => End::Crashed(system::describe_crash(code)),
        }
    }
}

impl Supervisor {
    /// Cancelling the monitor ends every run.
    pub fn new(monitor: &Monitor) -> Self {
        Self {
            table: Mutex::new(ProcessTable::new()),
            monitor: monitor.clone(),
            _settings: system::Settings::new(),
        }
    }

    /// `source` is the file that the command builds or runs, unless it is the user's own command.
    pub fn spawn(&self, command: Command, source: Option<&Path>) -> Result<Process<'_>, Failure> {
        let program = command.get_program().to_owned();
        match system::spawn_group(command) {
            Ok(child) => Ok(Process { child, supervisor: self }),
            Err(error) => Err(cannot_start(&program, source, &error)),
        }
    }

    /// Runs a command on one input, until it exits or is past a limit. Its streams are files in `scratch`.
    pub fn run(
        &self,
        mut command: Command,
        source: Option<&Path>,
        input: &str,
        limits: RunLimits,
        scratch: &Scratch,
    ) -> Result<Run, Failure> {
        let mut streams = scratch.new_streams(input)?;
        streams.connect(&mut command)?;
        let mut process = self.spawn(command, source)?;

        let mut meter = Meter::from_process_start(limits);
        let end = process.wait(&mut meter, &mut streams)?;
        let seconds = meter.seconds_so_far();
        drop(process);

        // The process shares the file's position with us.
        let has_read = streams.input.stream_position().is_ok_and(|position| position > 0);
        let run = Run { end, output: streams.output()?, errors: streams.errors()?, seconds, has_read };
        scratch.interpret(run, source)
    }

    /// For when no [`Process`] is alive, so that every child that we still have is a stray.
    pub fn kill_strays(&self) {
        let mut table = lock(&self.table);
        loop {
            let strays = table.children();
            if strays.is_empty() {
                return;
            }
            for stray in strays {
                if system::kill_and_reap(stray).is_err() {
                    table.ignore(stray);
                }
            }
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.kill_strays();
    }
}

fn cannot_start(program: &OsStr, source: Option<&Path>, error: &io::Error) -> Failure {
    let program = program.display();
    match source {
        Some(source) => {
            Failure::input(format_args!("{} needs {program}, which cannot be run: {error}", source.display()))
        }
        None => Failure::input(format_args!(
            "cannot run {program}: {error}; give an executable and its arguments as separate words, as in \
             `-- ./a.out` or `-- python3 mine.py`"
        )),
    }
}

impl Process<'_> {
    /// How it has ended, if it has.
    pub fn exit(&mut self) -> Option<Exit> {
        system::exit_code(&mut *self.child).map(Exit)
    }

    /// How the run ends, if it is past a limit. Ctrl-C is an error.
    pub fn check(&self, meter: &mut Meter, streams: &mut Streams) -> Result<Option<End>, Failure> {
        if self.supervisor.monitor.poll() {
            return Err(Limit::Cancelled.into());
        }
        if !meter.is_look_due() {
            return Ok(None);
        }
        if streams.is_flooded()? {
            return Ok(Some(End::Flooded));
        }
        let usage = lock(&self.supervisor.table).usage(self.child.id(), meter.memory_limit());
        Ok(meter.record(usage))
    }

    /// Waits until it exits or is past a limit.
    fn wait(&mut self, meter: &mut Meter, streams: &mut Streams) -> Result<End, Failure> {
        loop {
            if let Some(exit) = self.exit() {
                return Ok(if streams.is_flooded()? { End::Flooded } else { exit.end() });
            }
            if let Some(end) = self.check(meter, streams)? {
                return Ok(end);
            }
            meter.pause();
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        system::kill_group(&mut *self.child);
    }
}
