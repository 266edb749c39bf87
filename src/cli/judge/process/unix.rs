//! Looks after processes on Linux and macOS. `windows.rs` has the same functions.

use std::io;
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};

/// The stack that judges give.
const STACK: u64 = 256 << 20;

/// While it lives, orphans become our children, and new processes inherit a large stack.
pub struct Settings {
    old_stack: Rlimit,
}

impl Settings {
    pub fn new() -> Self {
        let old_stack = process::getrlimit(Resource::Stack);
        let most = old_stack.maximum.unwrap_or(u64::MAX);
        let current = old_stack.current.map(|bytes| bytes.max(STACK).min(most));
        // Where the system refuses either, solutions run without it.
        let _ = process::setrlimit(Resource::Stack, Rlimit { current, ..old_stack });
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { old_stack }
    }
}

impl Drop for Settings {
    fn drop(&mut self) {
        let _ = process::setrlimit(Resource::Stack, self.old_stack);
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(None);
    }
}

/// Starts a process as the leader of a new group.
pub fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    CommandWrap::from(command).wrap(ProcessGroup::leader()).spawn()
}

/// Kills the group, and the leader even if it has left that.
pub fn kill_group(leader: &mut dyn ChildWrapper) {
    // These fail if there is nothing left to kill.
    let _ = leader.start_kill();
    let _ = leader.inner_mut().kill();
    let _ = leader.inner_mut().wait();
}

/// The exit code, or minus the signal. This leaves the child unreaped, so that its id still names its group.
pub fn exit_code(child: &mut dyn ChildWrapper) -> Option<i32> {
    let id = Pid::from_raw(child.id() as i32)?;
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let Ok(status) = process::waitid(WaitId::Pid(id), options) else {
        // With SIGCHLD ignored the system reaps it, and its code is lost.
        return Some(0);
    };
    let status = status?;
    status.exit_status().or(status.terminating_signal().map(|signal| -signal))
}

/// What a negative exit code says of the process.
pub fn describe_crash(code: i32) -> String {
    let signal = code.saturating_neg();
    let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
    format!("was killed by signal {signal} ({name})")
}

pub fn kill_and_reap(child: u32) -> io::Result<()> {
    let child = Pid::from_raw(child as i32).ok_or(io::ErrorKind::InvalidInput)?;
    process::kill_process(child, Signal::KILL)?;
    process::waitpid(Some(child), WaitOptions::empty())?;
    Ok(())
}
