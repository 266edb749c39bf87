//! `solve` and `threshold`.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::Budget;
use crate::banner::{Fit, Lifetime, Outcome, Placement, Solver, Strip, Threshold, question};
use crate::cli::failure::Failure;
use crate::cli::job::{Job, Judged};
use crate::read::{Fault, Format};

pub struct FindThreshold(pub Fit);

/// A threshold, or a tie if there is no first move.
#[derive(Serialize)]
pub struct Found {
    #[serde(flatten)]
    pub outcome: Decided,
    pub threshold: Option<u128>,
}

impl From<Option<Threshold>> for Found {
    fn from(found: Option<Threshold>) -> Self {
        let outcome = found.map_or(Outcome::Tie, |found| Outcome::Win(found.winner));
        Self { outcome: Decided(outcome), threshold: found.map(|found| found.moves) }
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outcome.fmt(f)?;
        self.threshold.map_or(Ok(()), |moves| write!(f, " {moves}"))
    }
}

impl Job for FindThreshold {
    type Case = (Strip, Placement);
    type Solver = Solver;
    type Answer = Found;

    const FORMAT: Format = question::THRESHOLD;

    fn parse(&self, values: &[&str]) -> Result<Self::Case, Fault> {
        Ok((question::strip(values[0], Some(values[1]))?, question::placement(values[2], self.0)?))
    }

    fn answer(
        &self,
        (strip, placement): &Self::Case,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Found, Failure> {
        Ok(solver.threshold(strip, *placement, budget)?.into())
    }
}

pub struct Solve(pub Fit);

pub struct Decided(pub Outcome);

impl fmt::Display for Decided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Decided {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("outcome", self.to_string())])
    }
}

impl Job for Solve {
    type Case = ((Strip, Placement), Lifetime);
    type Solver = Solver;
    type Answer = Decided;

    const FORMAT: Format = question::SOLVE;

    fn parse(&self, values: &[&str]) -> Result<Self::Case, Fault> {
        Ok((FindThreshold(self.0).parse(values)?, question::lifetime(values[3])?))
    }

    fn answer(
        &self,
        ((strip, placement), lifetime): &Self::Case,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Decided, Failure> {
        Ok(Decided(solver.solve(strip, *placement, *lifetime, budget)?))
    }
}

impl Judged for Solve {
    const WITH_ANSWER: Format = question::ANSWERED;

    fn spelled(text: &str) -> Result<String, String> {
        question::spelled(text)
    }

    fn other_reading(&self) -> Option<(Self, &'static str)> {
        Some(if self.0 == Fit::Any {
            (Self(Fit::Exact), "--fit exact")
        } else {
            (Self(Fit::Any), "--fit any")
        })
    }
}
