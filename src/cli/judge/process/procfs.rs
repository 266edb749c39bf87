//! What Linux's `/proc` says of the processes that we have started. Elsewhere it says nothing.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::iter::successors;
use std::time::Duration;

/// The unit of the times in `/proc`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// What a process and its descendants have used.
pub struct Usage {
    /// Processor time, that of descendants which have ended included.
    pub time: Duration,
    /// Whether one of them is running, or waiting for a core or a disk.
    pub is_runnable: bool,
    /// The most bytes that one of them has held. A JVM is left out, as its heap is limited instead.
    pub peak_memory: u64,
}

struct Stat {
    parent: u32,
    time: Duration,
    is_runnable: bool,
}

/// Lists the processes that may be ours.
pub struct ProcessTable {
    /// Those that no run can have started. Passing over them keeps each look quick.
    foreign: HashSet<u32>,
}

impl ProcessTable {
    /// For before any run has started.
    pub fn new() -> Self {
        Self { foreign: process_ids() }
    }

    /// Stops looking at a process.
    pub fn ignore(&mut self, id: u32) {
        self.foreign.insert(id);
    }

    /// Our own children.
    pub fn children(&mut self) -> Vec<u32> {
        let own = std::process::id();
        self.snapshot().into_iter().filter(|(_, stat)| stat.parent == own).map(|(id, _)| id).collect()
    }

    /// The usage of `root` and its descendants. A peak of memory is exact only above `memory_limit`.
    pub fn usage(&mut self, root: u32, memory_limit: Option<u64>) -> Option<Usage> {
        let processes = self.snapshot();
        processes.get(&root)?;
        let mut usage = Usage { time: Duration::ZERO, is_runnable: false, peak_memory: 0 };
        for (&id, stat) in &processes {
            let ancestors = successors(Some(id), |id| Some(processes.get(id)?.parent));
            if !ancestors.take(processes.len()).any(|ancestor| ancestor == root) {
                continue;
            }
            usage.time += stat.time;
            usage.is_runnable |= stat.is_runnable;
            let peak = peak_memory(id).unwrap_or(0);
            if memory_limit.is_some_and(|limit| peak > limit) && is_native(id) {
                usage.peak_memory = usage.peak_memory.max(peak);
            }
        }
        Some(usage)
    }

    fn snapshot(&mut self) -> HashMap<u32, Stat> {
        let ids = process_ids();
        self.foreign.retain(|id| ids.contains(id));
        let mut processes = HashMap::new();
        for id in ids {
            if self.foreign.contains(&id) {
                continue;
            }
            let Some(stat) = stat(id) else { continue };
            if stat.parent != std::process::id() && self.foreign.contains(&stat.parent) {
                self.foreign.insert(id);
            } else {
                processes.insert(id, stat);
            }
        }
        processes
    }
}

fn process_ids() -> HashSet<u32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

fn read(id: u32, file: &str) -> Option<String> {
    let bytes = fs::read(format!("/proc/{id}/{file}")).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn stat(id: u32) -> Option<Stat> {
    let text = read(id, "stat")?;
    // The command's name comes first, in brackets, and may hold anything. Then come the state, the
    // parent, nine other fields, and the user and system times of the process and of its ended children.
    let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
    let ticks: u32 = fields.get(11..15)?.iter().filter_map(|field| field.parse::<u32>().ok()).sum();
    Some(Stat {
        parent: fields[1].parse().ok()?,
        time: CLOCK_TICK * ticks,
        is_runnable: matches!(fields[0], "R" | "D"),
    })
}

fn peak_memory(id: u32) -> Option<u64> {
    let status = read(id, "status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

/// Whether it is known to be no JVM.
fn is_native(id: u32) -> bool {
    read(id, "maps").is_some_and(|maps| !maps.is_empty() && !maps.contains("libjvm"))
}
