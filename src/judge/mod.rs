//! The judge: finds a small case that someone's solution gets wrong, and names the likely mistake.
//!
//! It starts no process and opens no file. It asks a [`Runner`] to run the solution on some inputs, and
//! is told what came back. So the same judge serves a terminal, a Python callable and a browser. Its
//! methods are `async` only because a browser cannot wait for a worker. Elsewhere, [`block_on`] runs them.
//!
//! One run goes through these files, in this order:
//!
//! | File | Job |
//! |---|---|
//! | `choose/` | From the [`Outline`] of a source file to the functions and programs that are its solutions |
//! | `search.rs` | Tries drawn cases until one fails. `given.rs` tries the user's own instead |
//! | `session.rs` | Sends a `queue.rs` of cases to the runner, and gives each a verdict against `oracle.rs` |
//! | `findings.rs` | Takes what the search has found through the last three |
//! | `shrink.rs` | Makes the failing case as small as it can |
//! | `diagnose.rs` | Looks for a misreading of the rules that explains the answers |
//! | `report/` | Says it all, as text or JSON |
//!
//! ```
//! use stripwise::judge::{Batch, Function, Options, Outline, Run, Runner, Verdict, block_on};
//! use stripwise::remove;
//! use stripwise::show::Error;
//!
//! /// Stands for a solution that always answers 0.
//! struct Zero;
//!
//! impl Runner for Zero {
//!     type Error = Error;
//!
//!     async fn run(&mut self, batch: &Batch<'_>) -> Result<Vec<Option<Run>>, Error> {
//!         Ok(batch.inputs.iter().map(|_| Some(Run::answered("0"))).collect())
//!     }
//! }
//!
//! let judge = remove::judge(remove::aim::Bounds::CONTEST, None, Options::new(1))?;
//! let outline = Outline::of_function(Function::new("count", &["field", "R"]));
//! let judgement = block_on(judge.stress(&mut Zero, &outline))?;
//! assert_eq!(judgement.verdict(), Verdict::WA);
//! assert!(judgement.to_string().contains("input     oox 1"));
//! # Ok::<(), Error>(())
//! ```

mod choose;
mod diagnose;
mod findings;
mod given;
mod layout;
mod options;
mod oracle;
mod outline;
mod problem;
mod queue;
mod report;
mod runner;
mod search;
mod session;
mod shrink;
mod trial;

pub(crate) use given::GivenCase;
pub use layout::Layout;
pub use options::Options;
pub(crate) use oracle::Oracle;
pub use outline::{Entry, Function, Outline, Parameter, Program};
pub use pollster::block_on;
pub use problem::Problem;
pub(crate) use problem::{Misreading, Observation, Parts, Size, Statement};
pub use report::{FailingInput, Judgement, Report, Scope};
pub use runner::{Activity, Argument, Batch, End, Input, Isolation, Run, Runner};
pub(crate) use shrink::{cuts, smaller};
pub use trial::Verdict;

use self::session::Session;
use crate::cases::Cases;
use crate::show::Error;

/// A judge for one game's problem, within some bounds. Each game's function `judge` makes one.
#[derive(Debug)]
pub struct Judge<P: Problem> {
    pub(crate) problem: P,
    pub(crate) bounds: P::Bounds,
    pub(crate) options: Options,
}

impl<P: Problem> Judge<P> {
    /// Judges each solution in the outline on drawn cases, from tiny ones up to the bounds.
    ///
    /// If it is unclear what to run, or nothing that runs gives an answer, that is an error and no verdict.
    pub async fn stress<R: Runner>(&self, runner: &mut R, outline: &Outline) -> Result<Judgement, R::Error> {
        let choice = choose::solutions(self, runner, outline).await?;
        let mut reports = Vec::new();
        for call in &choice.calls {
            let mut session = Session::new(self, runner, call);
            let findings = search::run(&mut session).await?;
            reports.push(vec![findings.report(&mut session).await?]);
        }
        Ok(Judgement::new(reports, choice.passed_over))
    }

    /// The set of `count` cases that has the judge's seed.
    pub(crate) fn draw(&self, count: usize) -> Result<Cases<P::Case>, Error> {
        Ok(Cases::new(self.bounds, self.options.seed, count, &self.options.budget)?)
    }

    /// [`stress`](Self::stress) on the user's own cases. Each one that fails is reported as it is.
    pub(crate) async fn try_given<R: Runner>(
        &self,
        runner: &mut R,
        outline: &Outline,
        given: &[GivenCase<P>],
    ) -> Result<Judgement, R::Error> {
        let choice = choose::solutions(self, runner, outline).await?;
        let mut reports = Vec::new();
        for call in &choice.calls {
            reports.push(given::run(Session::new(self, runner, call), given).await?);
        }
        Ok(Judgement::new(reports, choice.passed_over))
    }
}
