//! The processes that runs start, and all their descendants.
//!
//! Each run's process leads a group, which is killed at its end. On Linux a descendant that has left
//! the group becomes our child once its parent has gone, and is killed as a *stray*. A signal goes only
//! to a child that we have not reaped, or to its group, so it cannot meet a reused id.

use std::collections::{HashMap, HashSet};
use std::process::{ChildStdin, Command};
use std::sync::{Mutex, MutexGuard, RwLock};
use std::{fmt, fs, io};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::threads::lock;

/// An exit code, or minus the signal that killed the process.
#[derive(Clone, Copy, PartialEq)]
pub struct Exit(pub i32);

/// Such as `was killed by signal 11 (SIGSEGV)` or `exited with code 1`.
impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if cfg!(unix) && self.0 < 0 {
            let name = signal_hook::low_level::signal_name(-self.0).unwrap_or("unnamed");
            return write!(f, "was killed by signal {} ({name})", -self.0);
        }
        write!(f, "exited with code {}", self.0)
    }
}

pub struct Family {
    register: Mutex<Register>,
    /// Each run holds it for reading.
    turns: RwLock<()>,
    _settings: system::Settings,
}

#[derive(Default)]
struct Register {
    leaders: HashSet<u32>,
    /// Processes that no run can have started. Passing over them makes a census quick.
    others: HashSet<u32>,
}

/// What `/proc` says of a process.
struct Member {
    parent: u32,
    /// The most bytes that it has held.
    peak: u64,
}

/// A run's own process. Dropping it kills its group.
pub struct Process<'a> {
    child: Box<dyn ChildWrapper>,
    family: &'a Family,
}

fn ids() -> HashSet<u32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

fn member(id: u32) -> Option<Member> {
    let status = fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let field =
        |name: &str| status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next());
    let kibibytes = field("VmHWM:").and_then(|peak| peak.parse().ok()).unwrap_or(0u64);
    Some(Member { parent: field("PPid:")?.parse().ok()?, peak: kibibytes << 10 })
}

impl Register {
    /// Every process that a run may have started.
    fn census(&mut self) -> HashMap<u32, Member> {
        let (ids, own) = (ids(), std::process::id());
        self.others.retain(|id| ids.contains(id));
        let mut members: HashMap<u32, Member> =
            ids.difference(&self.others).filter_map(|&id| Some((id, member(id)?))).collect();
        members.retain(|&id, member| {
            !(member.parent != own && self.others.contains(&member.parent) && self.others.insert(id))
        });
        members
    }

    fn strays(&mut self) -> Vec<u32> {
        let children = self.census().into_iter().filter(|(_, member)| member.parent == std::process::id());
        children.map(|(id, _)| id).filter(|id| !self.leaders.contains(id)).collect()
    }
}

impl Family {
    pub fn new() -> Self {
        let register = Mutex::new(Register { others: ids(), ..Register::default() });
        Self { register, turns: RwLock::new(()), _settings: system::Settings::new() }
    }

    fn register(&self) -> MutexGuard<'_, Register> {
        lock(&self.register)
    }

    /// Does a run, beside others or alone, and then kills the strays.
    pub(super) fn turn<T>(&self, is_alone: bool, run: impl FnOnce() -> T) -> T {
        let turn = (is_alone.then(|| self.turns.write()), (!is_alone).then(|| self.turns.read()));
        let result = run();
        drop(turn);
        if !self.register().strays().is_empty() {
            // Nothing tells whose a stray is, so the other runs finish first.
            let _alone = self.turns.write();
            self.kill_strays();
        }
        result
    }

    fn kill_strays(&self) {
        let mut register = self.register();
        while let strays @ [_, ..] = &register.strays()[..] {
            register.others.extend(strays.iter().filter(|&&id| system::kill_and_reap(id).is_none()));
        }
    }

    pub(super) fn spawn(&self, command: Command) -> io::Result<Process<'_>> {
        let mut register = self.register();
        let child = CommandWrap::from(command).wrap(system::group()).spawn()?;
        register.leaders.insert(child.id());
        Ok(Process { child, family: self })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill_strays();
    }
}

impl Process<'_> {
    pub fn stdin(&mut self) -> Option<&mut ChildStdin> {
        self.child.stdin().as_mut()
    }

    /// How it has ended, if it has.
    pub fn exit(&mut self) -> Option<Exit> {
        system::exit(&mut *self.child).map(Exit)
    }

    /// The bytes that it or a descendant has held, if they are above `limit`. A JVM limits itself.
    pub fn held_above(&self, limit: u64) -> Option<u64> {
        let members = self.family.register().census();
        let is_ours = |id: u32| {
            let line = std::iter::successors(Some(id), |id| Some(members.get(id)?.parent));
            line.take(members.len()).any(|id| id == self.child.id())
        };
        let is_native = |id: u32| {
            fs::read_to_string(format!("/proc/{id}/maps"))
                .is_ok_and(|maps| !maps.is_empty() && !maps.contains("libjvm"))
        };
        let heavy =
            members.iter().filter(|&(&id, member)| member.peak > limit && is_ours(id) && is_native(id));
        heavy.map(|(_, member)| member.peak).max()
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        let (mut register, id) = (self.family.register(), self.child.id());
        // These fail if there is nothing left to kill.
        let _ = self.child.start_kill();
        let _ = self.child.inner_mut().kill();
        register.leaders.remove(&id);
    }
}

#[cfg(unix)]
mod system {
    use process_wrap::std::{ChildWrapper, ProcessGroup};
    use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};

    /// The stack that judges give.
    const STACK: u64 = 256 << 20;

    /// While it lives, orphans become our children, and new processes inherit a large stack.
    pub struct Settings(Rlimit);

    impl Settings {
        pub fn new() -> Self {
            let old = process::getrlimit(Resource::Stack);
            let current = old.current.map(|bytes| bytes.max(STACK).min(old.maximum.unwrap_or(u64::MAX)));
            let _ = process::setrlimit(Resource::Stack, Rlimit { current, ..old });
            #[cfg(target_os = "linux")]
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Self(old)
        }
    }

    impl Drop for Settings {
        fn drop(&mut self) {
            let _ = process::setrlimit(Resource::Stack, self.0);
            #[cfg(target_os = "linux")]
            let _ = process::set_child_subreaper(None);
        }
    }

    pub fn group() -> ProcessGroup {
        ProcessGroup::leader()
    }

    /// This leaves the child unreaped, so that its id still names its group.
    pub fn exit(child: &mut dyn ChildWrapper) -> Option<i32> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let Ok(status) = process::waitid(WaitId::Pid(Pid::from_raw(child.id() as i32)?), options) else {
            // With SIGCHLD ignored the system reaps it, and its code is lost.
            return Some(0);
        };
        status?.exit_status().or(status?.terminating_signal().map(|signal| -signal))
    }

    pub fn kill_and_reap(child: u32) -> Option<()> {
        let child = Pid::from_raw(child as i32)?;
        process::kill_process(child, Signal::KILL).ok()?;
        process::waitpid(Some(child), WaitOptions::empty()).ok().map(drop)
    }
}

/// A job object holds every descendant, so there are no strays.
#[cfg(windows)]
mod system {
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

    pub fn exit(child: &mut dyn ChildWrapper) -> Option<i32> {
        child.inner_mut().try_wait().ok()??.code()
    }

    pub fn kill_and_reap(_: u32) -> Option<()> {
        None
    }
}
