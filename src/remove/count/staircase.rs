//! The lattice paths that a long count comes down to.
//!
//! A path makes one step for each hole, and its k is the number of holes that it has filled with `o`.

use std::borrow::Cow;

/// The paths whose k rises by 0 or 1 at each step, that keep k ≤ `ceilings[j]` after each j steps,
/// and that end with k ≥ `min_end`. One starts at each k from 0 to the first ceiling.
///
/// The ceilings rise by 0 or 1, and end at `min_end` or above.
pub(super) struct Staircase<'a> {
    pub ceilings: Cow<'a, [i32]>,
    pub min_end: usize,
}

impl Staircase<'_> {
    pub(super) fn steps(&self) -> usize {
        self.ceilings.len() - 1
    }

    /// The least k that can still end high enough after `done` steps.
    pub(super) fn floor(&self, done: usize) -> usize {
        (self.min_end + done).saturating_sub(self.steps())
    }

    /// The largest k after `done` steps.
    pub(super) fn ceiling(&self, done: usize) -> usize {
        self.ceilings[done] as usize
    }

    /// One more than the largest k after `done` steps.
    pub(super) fn above(&self, done: usize) -> usize {
        self.ceiling(done) + 1
    }

    /// How many values of k matter after `done` steps: those from the floor to the ceiling.
    pub(super) fn width(&self, done: usize) -> usize {
        self.above(done) - self.floor(done)
    }

    /// Two staircases that meet: all but the last `back` steps, and those steps walked backwards.
    ///
    /// Both end equally wide, and a whole path is one from each that end at the same place in that
    /// width. "The way back" in `docs/method-remove.md` has an example.
    pub(super) fn halves(&self, back: usize) -> [Staircase<'_>; 2] {
        let middle = self.steps() - back;
        let forward = Staircase {
            ceilings: self.ceilings[..=middle].into(),
            min_end: self.min_end.saturating_sub(back),
        };

        // Backwards, k is the number of `x` that a path can still afford: its `o` so far, plus the
        // steps left, less `min_end`. Undoing an `x` raises that by 1, and undoing an `o` leaves it.
        let from_the_end = self.ceilings[middle..].iter().rev().enumerate();
        let affordable =
            from_the_end.map(|(steps_left, ceiling)| ceiling + steps_left as i32 - self.min_end as i32);
        let backward =
            Staircase { ceilings: affordable.collect(), min_end: back.saturating_sub(self.min_end) };
        [forward, backward]
    }
}
