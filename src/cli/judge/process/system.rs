//! What differs between Unix and Windows in looking after processes.

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

#[cfg(unix)]
mod unix {
    use std::io;

    use process_wrap::std::{ChildWrapper, ProcessGroup};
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

    pub fn group() -> ProcessGroup {
        ProcessGroup::leader()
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

    pub fn kill_and_reap(child: u32) -> io::Result<()> {
        let child = Pid::from_raw(child as i32).ok_or(io::ErrorKind::InvalidInput)?;
        process::kill_process(child, Signal::KILL)?;
        process::waitpid(Some(child), WaitOptions::empty())?;
        Ok(())
    }
}

/// A job object holds every descendant, so there are no strays.
#[cfg(windows)]
mod windows {
    use std::io;

    use process_wrap::std::{ChildWrapper, JobObject};

    pub struct Settings;

    impl Settings {
        pub fn new() -> Self {
            Self
        }
    }

    pub fn group() -> JobObject {
        JobObject
    }

    pub fn exit_code(child: &mut dyn ChildWrapper) -> Option<i32> {
        child.inner_mut().try_wait().ok()??.code()
    }

    pub fn kill_and_reap(_: u32) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
