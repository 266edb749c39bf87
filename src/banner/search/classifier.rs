//! Finds each run's class: an earlier one that the search cannot tell from it, or a new one.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::classes::{Classes, Id, Move, NONE};
use super::compare::Comparer;
use crate::banner::nim;
use crate::{Budget, Limit};

/// What an entry of `by_moves` takes, with its vector.
const ENTRY_BYTES: usize = 80;
/// What the lists of a run's moves take for each of its cells, while it is classified.
const SCRATCH_BYTES: usize = 32;

/// What a run amounts to in any sum: a class, perhaps a spare move, and a fixed waste.
#[derive(Clone, Copy)]
pub(super) struct ReducedRun {
    pub class: Id,
    pub spare: bool,
    pub waste: u8,
}

impl ReducedRun {
    fn exactly(class: Id) -> Self {
        Self { class, spare: false, waste: 0 }
    }
}

#[derive(Default)]
pub(super) struct Classifier {
    pub by_length: Vec<ReducedRun>,
    /// The classes whose moves have each hash.
    by_moves: FxHashMap<u64, Vec<Id>>,
}

impl Classifier {
    /// It allows for the vector's next doubling.
    pub(super) fn bytes(&self) -> usize {
        2 * size_of_val(&*self.by_length) + ENTRY_BYTES * self.by_moves.capacity()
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
            let room = length / classes.width;
            let slack = length % classes.width;
            let run = if room < 2 {
                ReducedRun { class: NONE, spare: room == 1, waste: 0 }
            } else if slack > 0 && slack + room < classes.width {
                // It has the same shape as the run before: see the method page's wide banners.
                self.by_length[length - 1]
            } else {
                budget.check()?;
                if self.bytes() + classes.bytes() + SCRATCH_BYTES * length > memory {
                    return Err(Limit::Memory);
                }
                self.classify(classes, length, nims, &mut comparer)?
            };
            self.by_length.push(run);
        }
        Ok(())
    }

    fn classify(
        &mut self,
        classes: &mut Classes,
        length: usize,
        nims: &[u16],
        comparer: &mut Comparer,
    ) -> Result<ReducedRun, Limit> {
        let room = length / classes.width;
        let packed = self.packed_moves(nims, classes.width, length);
        let moves: Vec<Move> = packed.iter().copied().map(Move::unpacked).collect();

        let hash = FxBuildHasher.hash_one(&packed);
        for &id in self.by_moves.get(&hash).into_iter().flatten() {
            let class = &classes[id];
            if *class.moves == moves && class.nim == nims[length] && class.room == room as i32 {
                return Ok(ReducedRun::exactly(id));
            }
        }

        // The comparison plays the run, so it needs a class for the time being.
        let id = classes.push(length, nims[length], moves)?;
        if room <= classes.config.compared_room
            && let Some(simpler) = comparer.simpler(classes, id)
        {
            classes.pop();
            return Ok(simpler);
        }
        self.by_moves.entry(hash).or_default().push(id);
        Ok(ReducedRun::exactly(id))
    }

    /// A run's moves with their parts reduced, [packed](Move::packed), sorted and each once.
    fn packed_moves(&self, nims: &[u16], width: usize, length: usize) -> Vec<u64> {
        let moves = nim::moves(nims, width, length).map(|played| {
            let [a, b] = played.parts.map(|part| self.by_length[part]);
            Move {
                delta: played.delta,
                parts: [a.class.max(b.class), a.class.min(b.class)],
                spare: a.spare != b.spare,
                waste: played.waste + a.waste + b.waste,
            }
        });
        let mut packed: Vec<u64> = moves.map(Move::packed).collect();
        // With wide banners most neighbours are equal, so this leaves less to sort.
        packed.dedup();
        packed.sort_unstable();
        packed.dedup();
        packed
    }
}
