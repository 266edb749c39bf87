//! The runs of one width, reduced to classes that the search cannot tell apart.
//!
//! A run of L cells has room for ⌊L/N⌋ banners, and a move *wastes* 1 if it takes away room for
//! two. A game lasts as many moves as there was room for, less its waste. So the winner, who
//! hurries, wants much waste, and the loser little.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::ceiling::{LANES, Lanes, Potential};
use super::compare::Comparer;
use crate::{Budget, Limit};

/// An index into [`Classes`].
pub(super) type Id = u16;
/// A run with no move.
pub(super) const NONE: Id = 0;
/// A run with exactly one move. Two of them cancel: each player answers one with the other.
pub(super) const SPARE: Id = 1;

/// Runs with room for up to this many banners are compared with the shorter classes.
const COMPARED_ROOM: usize = 8;
/// The heuristic tables are indexed by δ modulo this.
pub(super) const DELTAS: usize = 32;

/// What a run amounts to in any sum: a class, perhaps a spare move, and a fixed waste.
#[derive(Clone, Copy)]
pub(super) struct Reduced {
    pub class: Id,
    pub spare: bool,
    pub waste: u8,
}

/// A move in a class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Move {
    /// How the nim-value changes, by xor.
    pub delta: u16,
    pub parts: [Id; 2],
    pub spare: bool,
    pub waste: u8,
}

impl Move {
    /// The whole move in one word, δ first, which sorts faster than its fields.
    fn packed(&self) -> u64 {
        let fields =
            [self.delta, self.parts[0], self.parts[1], u16::from(self.spare) << 8 | u16::from(self.waste)];
        fields.into_iter().fold(0, |packed, field| packed << 16 | u64::from(field))
    }
}

pub(super) struct Class {
    pub nim: u16,
    /// How many banners the shortest run of the class has room for.
    pub room: i32,
    pub ceiling: Lanes,
    /// An odd prime of its own, which makes a product of them an exact key.
    pub prime: u32,
    /// The prime's inverse modulo 2¹²⁸.
    pub inverse: u128,
    /// At least 16 × log₂ of the prime.
    pub key_size: u32,
    /// Sorted by δ.
    pub moves: Box<[Move]>,
    /// Where each δ starts in `moves`.
    starts: Box<[u32]>,
    pub hints: Hints,
}

/// Guesses that order the search and never decide it. The constants were fitted to node counts.
#[derive(Default)]
pub(super) struct Hints {
    /// The likely waste, less a penalty for size: what the winner looks for.
    pub promise: f32,
    /// The logarithm of the likely size of a refutation: what the loser avoids.
    pub danger: f32,
    /// For each move, the factor by which it changes that size.
    pub factors: Box<[f32]>,
    /// The sum of `factors` for each δ.
    pub replies: [f32; DELTAS],
}

impl Class {
    /// The indices of the moves with this δ.
    pub(super) fn moves_with(&self, delta: u16) -> std::ops::Range<usize> {
        match self.starts.get(usize::from(delta)..usize::from(delta) + 2) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        }
    }
}

pub(super) struct Classes {
    pub width: usize,
    classes: Vec<Class>,
    potentials: Vec<Potential>,
    /// By length.
    runs: Vec<Reduced>,
    /// The classes whose moves have each hash.
    by_moves: FxHashMap<u64, Vec<Id>>,
    bytes: usize,
}

impl std::ops::Index<Id> for Classes {
    type Output = Class;

    fn index(&self, id: Id) -> &Class {
        &self.classes[usize::from(id)]
    }
}

impl Classes {
    pub(super) fn new(width: usize) -> Self {
        let (classes, potentials, runs) = Default::default();
        let mut new = Self { width, classes, potentials, runs, by_moves: FxHashMap::default(), bytes: 0 };
        new.push(0, 0, Vec::new());
        new.push(width, 1, vec![Move { delta: 1, parts: [NONE; 2], spare: false, waste: 0 }]);
        new
    }

    pub(super) fn of_run(&self, length: usize) -> Reduced {
        self.runs[length]
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Classifies every run that `nims` has a value for, in O(L² log L) and at most `memory` bytes.
    pub(super) fn extend(&mut self, nims: &[u16], memory: usize, budget: &Budget) -> Result<(), Limit> {
        let mut comparer = Comparer::default();
        for length in self.runs.len()..nims.len() {
            let (room, slack) = (length / self.width, length % self.width);
            let reduced = if room < 2 {
                Reduced { class: NONE, spare: room == 1, waste: 0 }
            } else if slack > 0 && slack + room < self.width {
                // Too few spare cells to tell it from the run before: see `solver::scale`.
                self.runs[length - 1]
            } else {
                budget.check()?;
                if self.bytes + 32 * length > memory || self.classes.len() > usize::from(Id::MAX) {
                    return Err(Limit::Memory);
                }
                self.classify(length, nims, &mut comparer)
            };
            self.runs.push(reduced);
            self.bytes += 2 * size_of::<Reduced>();
        }
        Ok(())
    }

    fn classify(&mut self, length: usize, nims: &[u16], comparer: &mut Comparer) -> Reduced {
        let (rest, room, slack) = (length - self.width, length / self.width, length % self.width);
        let mut moves = Vec::with_capacity(rest / 2 + 1);
        for first in (0..=rest / 2).step_by(self.width) {
            for left in first..(first + self.width).min(rest / 2 + 1) {
                let (a, b) = (self.runs[left], self.runs[rest - left]);
                moves.push(Move {
                    delta: nims[length] ^ nims[left] ^ nims[rest - left],
                    parts: [a.class.max(b.class), a.class.min(b.class)],
                    spare: a.spare != b.spare,
                    waste: a.waste + b.waste + u8::from(left - first > slack),
                });
            }
        }
        moves.dedup();
        moves.sort_unstable_by_key(Move::packed);
        moves.dedup();

        let hash = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, &moves);
        let same = |&&id: &&Id| {
            *self[id].moves == moves && self[id].nim == nims[length] && self[id].room == room as i32
        };
        if let Some(&class) = self.by_moves.get(&hash).and_then(|ids| ids.iter().find(same)) {
            return Reduced { class, spare: false, waste: 0 };
        }
        let class = self.push(length, nims[length], moves);
        if room <= COMPARED_ROOM
            && let Some(simpler) = comparer.simpler(self, class)
        {
            self.classes.pop();
            self.potentials.pop();
            return simpler;
        }
        self.by_moves.entry(hash).or_default().push(class);
        Reduced { class, spare: false, waste: 0 }
    }

    fn push(&mut self, length: usize, nim: u16, moves: Vec<Move>) -> Id {
        let id = self.classes.len() as Id;
        let (mut potential, mut prime) = (Potential::default(), 1u32);
        if id > SPARE {
            let of = |id: Id| &self.potentials[usize::from(id)];
            potential =
                Potential::new(moves.iter().map(|m| (m.delta, m.waste, of(m.parts[0]), of(m.parts[1]))));
            prime = self[id - 1].prime + 2;
            while (3..=prime.isqrt()).any(|divisor| prime.is_multiple_of(divisor)) {
                prime += 2;
            }
        }
        // Newton's iteration doubles the correct bits each time, from 3.
        let odd = u128::from(prime);
        let inverse = (0..6).fold(odd, |x, _| x.wrapping_mul(2u128.wrapping_sub(odd.wrapping_mul(x))));
        let deltas = moves.last().map_or(0, |last| usize::from(last.delta) + 2);
        let starts: Box<[u32]> =
            (0..deltas).map(|delta| moves.partition_point(|m| usize::from(m.delta) < delta) as u32).collect();
        let ceiling = potential.ceiling();
        self.bytes += 2 * (size_of::<Class>() + size_of::<Potential>()) + 12 * moves.len() + 4 * deltas;
        self.classes.push(Class {
            nim,
            room: (length / self.width) as i32,
            ceiling,
            prime,
            inverse,
            key_size: (16.0 * f64::from(prime).log2()) as u32 + u32::from(prime > 1),
            hints: self.hints(id, length, &ceiling, &moves),
            moves: moves.into(),
            starts,
        });
        self.potentials.push(potential);
        id
    }

    fn hints(&self, id: Id, length: usize, ceiling: &Lanes, moves: &[Move]) -> Hints {
        if id <= SPARE {
            return Hints {
                factors: [1.0].into(),
                replies: from_fn(|delta| f32::from(delta == 1)),
                ..Hints::default()
            };
        }
        let room = length as f32 / self.width as f32;
        let size = room.powf(1.1) - 0.5;
        let waste = ceiling.iter().map(|&level| f32::from(level)).sum::<f32>() / (2 * LANES) as f32;
        let danger = 0.65 * waste + 0.16 * size - 0.12 * room + 0.2;
        let factor = |m: &Move| {
            (m.parts.iter().map(|&part| self[part].hints.danger).sum::<f32>() - danger
                + 0.65 * f32::from(m.waste))
            .exp()
        };
        let factors: Box<[f32]> = moves.iter().map(factor).collect();
        let mut replies = [0.0; DELTAS];
        for (m, factor) in moves.iter().zip(&factors) {
            replies[usize::from(m.delta) % DELTAS] += factor;
        }
        Hints { promise: 0.55 * waste - 0.09 * size + 0.1 * room, danger, factors, replies }
    }
}
