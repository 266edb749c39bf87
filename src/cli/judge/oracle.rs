//! The right answers, and those that misread rules would give.

use std::sync::RwLock;

use crate::cli::failure::Failure;
use crate::cli::options::Limits;
use crate::question::Question;
use crate::{Budget, Limit, Monitor};

/// Solves cases for several threads at once, within the user's limits.
pub struct Oracle<'a, J> {
    pub job: J,
    pub limits: &'a Limits,
    pub monitor: &'a Monitor,
    /// Held for reading with a share of the memory, and for writing with all of it.
    memory: RwLock<()>,
}

/// One simple way to get the rules wrong.
pub struct Misreading<J: Question> {
    pub name: &'static str,
    /// Whether it accounts for an answer. If that cannot be found out, it does not.
    pub fits: fn(&mut Seen<J>) -> bool,
}

/// A solution's answer to a case.
pub struct Seen<'a, J: Question> {
    pub oracle: &'a Oracle<'a, J>,
    pub solver: &'a mut J::Solver,
    pub case: &'a str,
    pub expected: &'a str,
    pub actual: &'a str,
}

impl<'a, J: Question> Oracle<'a, J> {
    pub fn new(job: J, limits: &'a Limits, monitor: &'a Monitor) -> Self {
        Self { job, limits, monitor, memory: RwLock::new(()) }
    }

    /// For drawing and shrinking cases. That is quick for each, but goes on for as long as the run.
    pub fn untimed(&self) -> Budget {
        Budget::new().threads(self.limits.threads()).memory(self.limits.table_memory()).monitor(self.monitor)
    }

    pub fn share(&self) -> Budget {
        self.limits.share().monitor(self.monitor)
    }

    /// A line for each line of `cases`.
    pub fn answers(&self, cases: &str, solver: &mut J::Solver) -> Result<String, Failure> {
        let answers = cases.lines().map(|case| self.answer(&self.job, case, solver));
        Ok(answers.collect::<Result<Vec<_>, _>>()?.join("\n"))
    }

    fn answer(&self, job: &J, case: &str, solver: &mut J::Solver) -> Result<String, Failure> {
        let case = job.parse(&case.split(' ').collect::<Vec<_>>())?;
        let mut solve = |budget: Budget| Ok(job.answer(&case, solver, &budget)?.to_string());
        let shared = (self.memory.read(), solve(self.share())).1;
        match shared {
            Err(Failure::Stopped(unknown)) if unknown.limit == Limit::Memory => {
                let _alone = self.memory.write();
                solve(self.limits.budget().monitor(self.monitor))
            }
            answer => answer,
        }
    }
}

impl<J: Question> Seen<'_, J> {
    /// Whether the answer is the one that `job` gives to `case`.
    pub fn answers(&mut self, job: &J, case: &str) -> bool {
        self.oracle.answer(job, case, self.solver).is_ok_and(|answer| answer == self.actual)
    }

    /// Whether the answer is right for the same case with another last value.
    pub fn answers_with_last(&mut self, change: impl Fn(u64) -> u64) -> bool {
        let last =
            self.case.rsplit_once(' ').and_then(|(rest, last)| Some((rest, change(last.parse().ok()?))));
        last.is_some_and(|(rest, last)| self.answers(&self.oracle.job, &format!("{rest} {last}")))
    }
}
