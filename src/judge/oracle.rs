//! The right answers.

use super::Judge;
use super::options::Options;
use super::problem::Problem;
use crate::Budget;
use crate::show::Error;

/// Solves cases within the user's limits, and keeps its tables from one to the next.
pub(crate) struct Oracle<'a, P: Problem> {
    pub problem: &'a P,
    options: &'a Options,
    solver: P::Solver,
}

impl<'a, P: Problem> Oracle<'a, P> {
    pub fn new(judge: &'a Judge<P>) -> Self {
        Self { problem: &judge.problem, options: &judge.options, solver: P::Solver::default() }
    }

    /// The budget for a case that starts now.
    pub fn budget(&self) -> Budget {
        let budget = self.options.budget.clone();
        match self.options.solver_timeout {
            Some(timeout) => budget.timeout(timeout),
            None => budget,
        }
    }

    pub fn answer(&mut self, case: &P::Case) -> Result<P::Answer, Error> {
        let budget = self.budget();
        // A small case is solved without a look at the budget, and a run may have only small ones.
        self.options.budget.check()?;
        self.problem.answer(case, &mut self.solver, &budget)
    }

    pub fn answers(&mut self, cases: &[P::Case]) -> Result<Vec<P::Answer>, Error> {
        cases.iter().map(|case| self.answer(case)).collect()
    }
}
