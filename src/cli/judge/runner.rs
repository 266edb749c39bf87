//! Answers the judge's batches with processes, on several threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::executable::Executable;
use super::process::{RunLimits, Scratch, Supervisor};
use super::{driver, program};
use crate::cli::failure::Failure;
use crate::judge::{Activity, Batch, End, Entry, Input, Isolation, Run, Runner};
use crate::threads::{lock, queue};

/// A driver starts only for at least this many inputs, if there are as many.
const LEAST_SHARE: usize = 4;

pub struct ProcessRunner<'a> {
    pub executable: &'a Executable,
    pub supervisor: &'a Supervisor,
    pub threads: usize,
    pub memory_limit: Option<u64>,
    /// What the spinner shows.
    pub status: Arc<Mutex<String>>,
    /// Whether some run has ended cleanly with an output.
    pub has_answered: bool,
}

/// What the processes of one batch have in common.
pub struct Job<'a> {
    pub executable: &'a Executable,
    pub supervisor: &'a Supervisor,
    pub batch: &'a Batch<'a>,
    pub limits: RunLimits,
    /// Set once a run has failed, after which the judge may need no more.
    has_failed: AtomicBool,
}

impl Job<'_> {
    /// Whether no further input should start, in a share whose first one started at `start`.
    pub fn is_over(&self, start: Instant) -> bool {
        self.has_failed.load(Relaxed) || start.elapsed() > self.batch.time_slice
    }

    /// Runs the inputs at these places in one process, as far as it gets.
    fn run_share(&self, places: &[usize], scratch: &Scratch) -> Result<Vec<Run>, Failure> {
        let runs = match (self.batch.entry, self.batch.isolation, &self.batch.inputs[places[0]]) {
            (Entry::Program(index), Isolation::NewProcess, Input::Stdin(input)) => {
                vec![program::run(self, &self.executable.programs[index], input, scratch)?]
            }
            _ => driver::run(self, places, scratch)?,
        };
        if runs.iter().any(|run| run.end != End::Clean) {
            self.has_failed.store(true, Relaxed);
        }
        Ok(runs)
    }
}

impl ProcessRunner<'_> {
    /// The places of the inputs for each process. They take turns, so that all work on early ones.
    fn shares(&self, batch: &Batch) -> Vec<Vec<usize>> {
        let inputs = batch.inputs.len();
        let processes = match batch.isolation {
            Isolation::NewProcess => inputs,
            _ => self.threads.min(inputs / LEAST_SHARE).max(1),
        };
        (0..processes).map(|first| (first..inputs).step_by(processes).collect()).collect()
    }
}

impl Runner for ProcessRunner<'_> {
    type Error = Failure;

    async fn run(&mut self, batch: &Batch<'_>) -> Result<Vec<Option<Run>>, Failure> {
        let job = Job {
            executable: self.executable,
            supervisor: self.supervisor,
            batch,
            limits: RunLimits { time: batch.time_limit, memory: self.memory_limit },
            has_failed: AtomicBool::new(false),
        };
        let shares = self.shares(batch);
        let start = Instant::now();
        let run_share = |scratch: &mut std::io::Result<Scratch>, at: usize| {
            if at >= self.threads && job.is_over(start) {
                return Ok(Vec::new());
            }
            job.run_share(&shares[at], scratch.as_ref().map_err(Scratch::failure)?)
        };
        let results = queue(self.threads, shares.len(), Scratch::new, run_share, || {});
        self.supervisor.kill_strays();

        let mut runs = vec![None; batch.inputs.len()];
        for (places, share) in shares.iter().zip(results?) {
            for (&place, run) in places.iter().zip(share) {
                self.has_answered |= run.end == End::Clean && !run.output.is_empty();
                runs[place] = Some(run);
            }
        }
        Ok(runs)
    }

    fn isolations(&self, entry: Entry) -> &[Isolation] {
        self.executable.isolations(entry)
    }

    fn show(&mut self, activity: &Activity) {
        *lock(&self.status) = activity.to_string();
    }
}
