//! Proves that a short run behaves like a simpler one in every sum.
//!
//! This is the comparison of combinatorial games, with scores: each move that one side could gain
//! from is either matched by a move to the same nim-value, or undone by a reply back to the first.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::classes::{Classes, Id, NONE, SPARE};
use super::classifier::ReducedRun;
use super::sum::Sum;

/// The sums compared are short, so their keys are exact.
type Key = (u128, bool);

#[derive(Default)]
pub(super) struct Comparer {
    wastes: FxHashMap<Key, i32>,
    proofs: FxHashMap<(Key, Key, i32), bool>,
}

impl Comparer {
    /// An earlier class that can stand for `class`, the latest one, with a spare move or not, and
    /// a fixed waste. If there is one, `class` is forgotten, and its id may be used again.
    pub(super) fn simpler(&mut self, classes: &Classes, class: Id) -> Option<ReducedRun> {
        let run = Sum::of(classes, [class]);
        let found = (NONE..class).filter(|&other| other != SPARE).find_map(|other| {
            let spare = classes[other].nim != run.nim;
            let simple = Sum::of(classes, [other, Id::from(spare)]);
            if simple.nim != run.nim {
                return None;
            }
            let waste = self.waste(classes, &run) - self.waste(classes, &simple);
            let same =
                self.at_most(classes, &run, &simple, waste) && self.at_most(classes, &simple, &run, -waste);
            if !same {
                return None;
            }
            Some(ReducedRun { class: other, spare, waste: u8::try_from(waste).ok()? })
        })?;
        // No move leads to `class`, so it occurs only alone.
        self.wastes.remove(&key(&run));
        self.proofs.retain(|&(a, b, _), _| a != key(&run) && b != key(&run));
        Some(found)
    }

    /// The waste of best play in `sum` alone.
    fn waste(&mut self, classes: &Classes, sum: &Sum) -> i32 {
        if let Some(&known) = self.wastes.get(&key(sum)) {
            return known;
        }
        let moves = after(classes, sum, (sum.nim != 0).then_some(0));
        let wastes = moves.iter().map(|(next, waste)| waste + self.waste(classes, next));
        let best = if sum.nim == 0 { wastes.min() } else { wastes.max() }.unwrap_or(0);
        self.wastes.insert(key(sum), best);
        best
    }

    /// True only if waste(a + h) ≤ waste(b + h) + `margin` for every h. The nim-values are equal.
    fn at_most(&mut self, classes: &Classes, a: &Sum, b: &Sum, margin: i32) -> bool {
        if key(a) == key(b) {
            return margin >= 0;
        }
        if let Some(&known) = self.proofs.get(&(key(a), key(b), margin)) {
            return known;
        }
        let proved = self.waste(classes, a) <= self.waste(classes, b) + margin
            // The loser's moves in b.
            && after(classes, b, None).iter().all(|(b1, w)| {
                after(classes, a, Some(b1.nim)).iter().any(|(a1, v)| self.at_most(classes, a1, b1, margin + w - v))
                    || after(classes, b1, Some(b.nim)).iter().any(|(b2, v)| self.at_most(classes, a, b2, margin + w + v))
            })
            // The winner's moves in a.
            && after(classes, a, None).iter().all(|(a1, w)| {
                after(classes, b, Some(a1.nim)).iter().any(|(b1, v)| self.at_most(classes, a1, b1, margin - w + v))
                    || after(classes, a1, Some(a.nim)).iter().any(|(a2, v)| self.at_most(classes, a2, b, margin - w - v))
            });
        self.proofs.insert((key(a), key(b), margin), proved);
        proved
    }
}

fn key(sum: &Sum) -> Key {
    (sum.key, sum.ids.last() == Some(&SPARE))
}

/// The sums that one move leads to, with its waste: all of them, or those with this nim-value.
fn after(classes: &Classes, sum: &Sum, nim: Option<u16>) -> SmallVec<[(Sum, i32); 4]> {
    let moves = sum.distinct().flat_map(|id| classes[id].moves.iter().map(move |m| (id, m)));
    let wanted = moves.filter(|(_, m)| nim.is_none_or(|nim| nim == sum.nim ^ m.delta));
    wanted.map(|(id, m)| (sum.play(classes, id, m), i32::from(m.waste))).collect()
}
