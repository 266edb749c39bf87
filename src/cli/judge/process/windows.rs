//! Looks after processes on Windows. `unix.rs` has the same functions.
//!
//! A job object holds every descendant of a process, so there are no strays.

use std::io;
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

/// A process inherits nothing that matters here. Its stack is set when it is linked.
pub struct Settings;

impl Settings {
    pub fn new() -> Self {
        Self
    }
}

/// Starts a process in a new job, which ends with us even if we are killed.
pub fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    CommandWrap::from(command).wrap(JobObject).wrap(KillOnDrop).spawn()
}

/// Waits until the whole job has ended, since its files cannot be replaced while it holds them.
pub fn kill_group(leader: &mut dyn ChildWrapper) {
    if leader.start_kill().is_ok() {
        // It fails only if the job is gone.
        let _ = leader.wait();
    }
}

/// The leader's exit code, whether or not its descendants still run.
pub fn exit_code(leader: &mut dyn ChildWrapper) -> Option<i32> {
    let job = leader.inner_mut();
    let process = job.inner_mut();
    process.try_wait().ok()??.code()
}

/// What a negative exit code says of the process.
pub fn describe_crash(code: i32) -> String {
    let status = code.cast_unsigned();
    let name = match status {
        0xC000_0005 => "access violation",
        0xC000_001D => "illegal instruction",
        0xC000_0094 => "division by zero",
        0xC000_00FD => "stack overflow",
        0xC000_0135 | 0xC000_0139 => "a DLL is missing or of the wrong version",
        0xC000_0374 => "heap corruption",
        0xC000_0409 => "abort",
        _ => return format!("exited with code {code}"),
    };
    format!("crashed with status {status:#X} ({name})")
}

pub fn kill_and_reap(_: u32) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
