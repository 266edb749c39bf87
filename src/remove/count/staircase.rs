//! The lattice paths that a long count comes down to.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Budget, Progress};

/// The paths whose k rises by 0 or 1 at each step, that keep k ≤ `ceilings[j]` after each j steps,
/// and that end with k ≥ `need`. One starts at each k from 0 to the first ceiling.
///
/// The ceilings rise by 0 or 1, and end at `need` or above.
pub(super) struct Staircase<'a> {
    pub ceilings: Cow<'a, [i32]>,
    pub need: usize,
}

impl Staircase<'_> {
    pub(super) fn steps(&self) -> usize {
        self.ceilings.len() - 1
    }

    /// The least k that can still end high enough after `done` steps.
    pub(super) fn floor(&self, done: usize) -> usize {
        (self.need + done).saturating_sub(self.steps())
    }

    /// One more than the largest k after `done` steps.
    pub(super) fn above(&self, done: usize) -> usize {
        self.ceilings[done] as usize + 1
    }

    /// How many values of k matter after `done` steps.
    pub(super) fn width(&self, done: usize) -> usize {
        self.above(done) - self.floor(done)
    }

    /// All but the last `back` steps, and those steps walked backwards from every end. Both halves
    /// end equally wide, and a whole path is one from each that meet at the same place in that width.
    ///
    /// Backwards, k counts the steps that do not rise, from the most that a path can have.
    pub(super) fn halves(&self, back: usize) -> [Staircase<'_>; 2] {
        let (forth, need) = (self.steps() - back, self.need);
        let backwards = (-(need as i32)..).zip(self.ceilings[forth..].iter().rev());
        [
            Staircase { ceilings: self.ceilings[..=forth].into(), need: need.saturating_sub(back) },
            Staircase {
                ceilings: backwards.map(|(shift, ceiling)| ceiling + shift).collect(),
                need: back.saturating_sub(need),
            },
        ]
    }
}

/// One measure of progress for all the threads on a staircase.
pub(super) struct Meter<'a> {
    pub budget: &'a Budget,
    done: AtomicUsize,
    steps: usize,
}

impl<'a> Meter<'a> {
    pub(super) fn new(stairs: &Staircase<'_>, budget: &'a Budget) -> Self {
        Self { budget, done: AtomicUsize::new(0), steps: stairs.steps() }
    }

    /// Reports that the work of this many more steps is done.
    pub(super) fn add(&self, steps: usize) {
        self.budget.report(Progress::Steps(self.done.fetch_add(steps, Relaxed) + steps, self.steps));
    }
}
