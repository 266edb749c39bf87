//! Finds each run's class: an earlier one that the search cannot tell from it, or a new one.

use rustc_hash::FxHashMap;

use super::classes::{Classes, Id, Move, NONE};
use super::compare::Comparer;
use crate::banner::nim;
use crate::{Budget, Limit};

/// What a run amounts to in any sum: a class, perhaps a spare move, and a fixed waste.
#[derive(Clone, Copy)]
pub(super) struct Reduced {
    pub class: Id,
    pub spare: bool,
    pub waste: u8,
}

#[derive(Default)]
pub(super) struct Runs {
    pub by_length: Vec<Reduced>,
    /// The classes whose moves have each hash.
    by_moves: FxHashMap<u64, Vec<Id>>,
}

impl Runs {
    pub(super) fn bytes(&self) -> usize {
        2 * size_of::<Reduced>() * self.by_length.len() + 80 * self.by_moves.capacity()
    }

    /// Classifies every run that `nims` has a value for, in O(L² log L) and at most `memory` bytes.
    pub(super) fn extend(
        &mut self,
        classes: &mut Classes,
        nims: &[u16],
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let mut comparer = Comparer::default();
        for length in self.by_length.len()..nims.len() {
            let (room, slack) = (length / classes.width, length % classes.width);
            let reduced = if room < 2 {
                Reduced { class: NONE, spare: room == 1, waste: 0 }
            } else if slack > 0 && slack + room < classes.width {
                // Too few spare cells to tell it from the run before: see `Placement::narrowed`.
                self.by_length[length - 1]
            } else {
                budget.check()?;
                if self.bytes() + classes.bytes() + 32 * length > memory
                    || classes.len() > usize::from(Id::MAX)
                {
                    return Err(Limit::Memory);
                }
                self.classify(classes, length, nims, &mut comparer)
            };
            self.by_length.push(reduced);
        }
        Ok(())
    }

    fn classify(
        &mut self,
        classes: &mut Classes,
        length: usize,
        nims: &[u16],
        comparer: &mut Comparer,
    ) -> Reduced {
        let room = length / classes.width;
        let reduced = nim::moves(nims, classes.width, length).map(|(delta, waste, parts)| {
            let [a, b] = parts.map(|part| self.by_length[part]);
            let parts = [a.class.max(b.class), a.class.min(b.class)];
            Move { delta, parts, spare: a.spare != b.spare, waste: a.waste + b.waste + waste }.packed()
        });
        let mut packed: Vec<u64> = reduced.collect();
        packed.dedup();
        packed.sort_unstable();
        packed.dedup();
        let moves: Vec<Move> = packed.iter().copied().map(Move::unpacked).collect();

        let hash = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, &packed);
        let same = |&&id: &&Id| {
            *classes[id].moves == moves && classes[id].nim == nims[length] && classes[id].room == room as i32
        };
        if let Some(&class) = self.by_moves.get(&hash).and_then(|ids| ids.iter().find(same)) {
            return Reduced { class, spare: false, waste: 0 };
        }
        let class = classes.push(length, nims[length], moves);
        if room <= classes.switches.compared_room
            && let Some((class, spare, waste)) = comparer.simpler(classes, class)
        {
            classes.pop();
            return Reduced { class, spare, waste };
        }
        self.by_moves.entry(hash).or_default().push(class);
        Reduced { class, spare: false, waste: 0 }
    }
}
