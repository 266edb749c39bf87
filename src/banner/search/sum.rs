//! A position of the search: a multiset of classes, with its running totals.

use smallvec::SmallVec;

use super::ceiling::Lanes;
use super::classes::{Class, Classes, Id, Move, NONE, SPARE};

/// A key is exact while its size is at most this.
const KEY_SIZE: u32 = 16 * 128;
/// A split draws one part from this many of the smallest runs.
const SPLIT_RUNS: usize = 8;

#[derive(Clone)]
pub(super) struct Sum {
    /// Largest first, without [`NONE`] and with at most one [`SPARE`].
    pub ids: SmallVec<[Id; 16]>,
    pub nim: u16,
    pub room: i32,
    /// The product of the classes' primes modulo 2¹²⁸. It leaves out the spare move, which the
    /// nim-sum gives away.
    pub key: u128,
    key_size: u32,
    ceiling: Lanes,
}

/// What the table and the ceilings need to know of a sum whose nim-value is 0.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    /// `None` if the product of the primes does not fit.
    pub key: Option<u128>,
    /// The waste is at most this.
    pub ceiling: i32,
}

impl Glance {
    #[inline]
    fn new(key: u128, key_size: u32, ceiling: Lanes) -> Self {
        Self {
            key: (key_size <= KEY_SIZE).then_some(key),
            ceiling: i32::from(ceiling.into_iter().fold(i16::MAX, i16::min) / 2),
        }
    }
}

impl Sum {
    pub(super) fn of(classes: &Classes, ids: impl IntoIterator<Item = Id>) -> Self {
        let mut sum =
            Self { ids: SmallVec::new(), nim: 0, room: 0, key: 1, key_size: 0, ceiling: Lanes::default() };
        ids.into_iter().for_each(|id| sum.add(classes, id));
        sum
    }

    /// Each class once.
    pub(super) fn distinct(&self) -> impl Iterator<Item = Id> {
        self.ids.chunk_by(Id::eq).map(|same| same[0])
    }

    /// Some ways to split a sum of nim-sum 0 into two such parts, the one with less room first.
    pub(super) fn splits(&self, classes: &Classes) -> impl Iterator<Item = (Self, Self)> {
        let smallest = &self.ids[self.ids.len().saturating_sub(SPLIT_RUNS).max(1).min(self.ids.len())..];
        let mut nim = 0;
        // A Gray code visits the subsets, those of the smallest runs first.
        (1..1u32 << smallest.len()).filter_map(move |step| {
            nim ^= classes[smallest[smallest.len() - 1 - step.trailing_zeros() as usize]].nim;
            let chosen = |at: usize| (step ^ step >> 1) >> (smallest.len() - 1 - at) & 1 == 1;
            let repeats = |at: usize| smallest[at - 1] == smallest[at] && chosen(at - 1) && !chosen(at);
            if nim != 0 || (1..smallest.len()).any(repeats) {
                return None;
            }
            let part = Self::of(classes, (0..smallest.len()).filter(|&at| chosen(at)).map(|at| smallest[at]));
            let mut rest = self.clone();
            part.ids.iter().for_each(|&id| rest.remove(classes, id));
            Some(if part.room > rest.room { (rest, part) } else { (part, rest) })
        })
    }

    pub(super) fn play(&self, classes: &Classes, id: Id, played: &Move) -> Self {
        let mut next = Self { ids: SmallVec::from_slice(&self.ids), ..*self };
        next.remove(classes, id);
        for part in [played.parts[0], played.parts[1], Id::from(played.spare)] {
            next.add(classes, part);
        }
        next
    }

    #[inline]
    pub(super) fn glance(&self) -> Glance {
        Glance::new(self.key, self.key_size, self.ceiling)
    }

    /// The glance of [`play`](Self::play), without building the sum.
    #[inline]
    pub(super) fn glance_after(&self, classes: &Classes, class: &Class, played: &Move) -> Glance {
        let (a, b) = (&classes[played.parts[0]], &classes[played.parts[1]]);
        Glance::new(
            self.key
                .wrapping_mul(class.inverse)
                .wrapping_mul((u64::from(a.prime) * u64::from(b.prime)).into()),
            self.key_size - class.key_size + a.key_size + b.key_size,
            std::array::from_fn(|lane| {
                self.ceiling[lane] - class.ceiling[lane] + a.ceiling[lane] + b.ceiling[lane]
            }),
        )
    }

    #[inline]
    pub(super) fn add(&mut self, classes: &Classes, id: Id) {
        if id == SPARE && self.ids.last() == Some(&SPARE) {
            self.remove(classes, SPARE);
        } else if id != NONE {
            self.ids.push(id);
            let ids = &mut self.ids[..];
            let mut at = ids.len() - 1;
            while at > 0 && ids[at - 1] < id {
                ids.swap(at - 1, at);
                at -= 1;
            }
            self.count(&classes[id], classes[id].prime.into(), 1);
        }
    }

    /// `id` is in the sum.
    #[inline]
    pub(super) fn remove(&mut self, classes: &Classes, id: Id) {
        let ids = &mut self.ids[..];
        for at in 1..ids.len() {
            if ids[at - 1] <= id {
                ids[at - 1] = ids[at];
            }
        }
        self.ids.pop();
        self.count(&classes[id], classes[id].inverse, -1);
    }

    #[inline]
    fn count(&mut self, class: &Class, factor: u128, sign: i16) {
        self.nim ^= class.nim;
        self.room += i32::from(sign) * class.room;
        self.key = self.key.wrapping_mul(factor);
        self.key_size = self.key_size.wrapping_add_signed(i32::from(sign) * class.key_size as i32);
        self.ceiling = std::array::from_fn(|lane| self.ceiling[lane] + sign * class.ceiling[lane]);
    }
}
