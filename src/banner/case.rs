//! One case of the contest's task.

use std::fmt;

use super::{Fit, Lifetime, Placement, Strip};

/// A strip, N and X. It displays as its line of input, `s T N X`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub(crate) strip: Strip,
    pub(crate) placement: Placement,
    pub(crate) lifetime: Lifetime,
}

impl Case {
    /// For a test case. `cells` is a valid strip, and neither number is 0.
    pub(crate) fn from_cells(cells: &str, n: usize, x: usize, fit: Fit) -> Self {
        Self {
            strip: cells.parse().expect("a test case has cells"),
            placement: Placement::new(n as u64).expect("a test case's N is at least 1").with_fit(fit),
            lifetime: Lifetime::turns(x as u64).expect("a test case's X is at least 1"),
        }
    }

    /// The strip as text: s.
    pub fn cells(&self) -> &str {
        // Only the command line makes a case from runs, and it never asks for the text.
        self.strip.text().expect("a test case's strip is text")
    }

    /// The strip.
    pub fn strip(&self) -> Strip {
        self.strip.clone()
    }

    /// N and the fit.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// X.
    pub fn lifetime(&self) -> Lifetime {
        self.lifetime
    }

    /// N, for arithmetic on a test case.
    pub(crate) fn n(&self) -> usize {
        usize::try_from(self.placement.width()).unwrap_or(usize::MAX)
    }

    /// X, likewise. No game has more moves than its strip has cells, so T stands for `forever`.
    pub(crate) fn x(&self) -> usize {
        match self.lifetime.get() {
            Some(turns) => usize::try_from(turns).unwrap_or(usize::MAX),
            None => self.cells().len(),
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.cells();
        write!(f, "{cells} {} {} {}", cells.len(), self.placement.width(), self.x())
    }
}
