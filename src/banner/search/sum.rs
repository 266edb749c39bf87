//! A position of the search: a multiset of classes, with its running totals.

use std::array::from_fn;

use smallvec::SmallVec;

use super::ceiling::{self, Ceiling, Lanes};
use super::classes::{Class, Classes, Id, Move, NONE, SPARE};
use super::floor;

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
    /// The sums of the classes' levels.
    ceilings: Lanes,
    floors: floor::Lanes,
}

/// A move of the winner's, and what the table and the ceilings need to know of the sum that it leaves.
pub(super) struct Reply {
    pub index: usize,
    pub waste: i32,
    pub key: Option<u128>,
    pub ceiling: i32,
}

impl Sum {
    pub(super) fn of(classes: &Classes, ids: impl IntoIterator<Item = Id>) -> Self {
        let mut sum = Self {
            ids: SmallVec::new(),
            nim: 0,
            room: 0,
            key: 1,
            key_size: 0,
            ceilings: Lanes::default(),
            floors: floor::Lanes::default(),
        };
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
        let (mut nim, mut nims) = (0, [0; SPLIT_RUNS]);
        nims.iter_mut().zip(smallest.iter().rev()).for_each(|(nim, &id)| *nim = classes[id].nim);
        // A Gray code visits the subsets, those of the smallest runs first.
        let steps = (1..1u32 << smallest.len()).filter(move |step| {
            nim ^= nims[step.trailing_zeros() as usize % SPLIT_RUNS];
            nim == 0
        });
        steps.filter_map(move |step| {
            let chosen = |at: usize| (step ^ step >> 1) >> (smallest.len() - 1 - at) & 1 == 1;
            let repeats = |at: usize| smallest[at - 1] == smallest[at] && chosen(at - 1) && !chosen(at);
            if (1..smallest.len()).any(repeats) {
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

    /// `None` if the product of the primes does not fit.
    pub(super) fn exact_key(&self) -> Option<u128> {
        (self.key_size <= KEY_SIZE).then_some(self.key)
    }

    /// With the loser to move, the waste is at most this.
    pub(super) fn ceiling(&self, classes: &Classes) -> i32 {
        let [heat, _] = self.heats(classes);
        least_ceiling(from_fn(|lane| self.ceilings[lane] - heat[lane]))
    }

    /// With the loser to move, the waste is at least this.
    pub(super) fn floor(&self) -> i32 {
        greatest_floor(self.floors)
    }

    /// The floor and the ceiling on the waste, whoever is to move.
    pub(super) fn bounds(&self, classes: &Classes) -> (i32, i32) {
        if self.nim == 0 {
            return (self.floor(), self.ceiling(classes));
        }
        let heats = self.heats(classes);
        let replies = self.distinct().flat_map(|id| self.replies(classes, id, &heats));
        (self.floor_of_reply(classes), replies.map(|reply| reply.waste + reply.ceiling).fold(0, i32::max))
    }

    /// With the winner to move, the waste is at least this.
    pub(super) fn floor_of_reply(&self, classes: &Classes) -> i32 {
        let bonuses = self.ids.iter().map(|&id| classes[id].floor.bonus(self.nim));
        let ([tax], bonus) = (classes.floor_taxes.on(self.nim), bonuses.fold([0; floor::LANES], floor::max));
        greatest_floor(from_fn(|lane| self.floors[lane] + tax[lane] + bonus[lane]))
    }

    /// For each of the loser's moves in `id`, its waste and the [`floor_of_reply`](Self::floor_of_reply)
    /// that it leaves, added up.
    #[inline]
    pub(super) fn floors_of_moves(&self, classes: &Classes, id: Id) -> impl Iterator<Item = i32> {
        let at = self.ids.iter().position(|&other| other == id).unwrap_or(0);
        let (mut delta, mut level, mut elsewhere) = (0, [0; floor::LANES], [0; floor::LANES]);
        classes[id].moves.iter().map(move |played| {
            if delta != played.delta {
                delta = played.delta;
                let ([tax], others) =
                    (classes.floor_taxes.on(delta), self.ids[..at].iter().chain(&self.ids[at + 1..]));
                level = from_fn(|lane| self.floors[lane] - classes[id].floor.level[lane] + tax[lane]);
                elsewhere =
                    others.map(|&id| classes[id].floor.bonus(delta)).fold([0; floor::LANES], floor::max);
            }
            let (_, waste, [a, b]) = played.with(|part| &classes[part].floor);
            let bonus = floor::max(elsewhere, floor::max(a.bonus(delta), b.bonus(delta)));
            i32::from(waste)
                + greatest_floor(from_fn(|lane| level[lane] + a.level[lane] + b.level[lane] + bonus[lane]))
        })
    }

    /// The winner's moves in `id`, without building their sums. `heats` is from [`heats`](Self::heats).
    #[inline]
    pub(super) fn replies(
        &self,
        classes: &Classes,
        id: Id,
        [most, next]: &[Lanes; 2],
    ) -> impl Iterator<Item = Reply> {
        let (class, own) = (&classes[id], classes[id].ceiling.heat());
        let heat: Lanes = from_fn(|lane| if own[lane] == most[lane] { next[lane] } else { most[lane] });
        let others: Lanes = from_fn(|lane| self.ceilings[lane] - class.ceiling.level()[lane]);
        class.moves_with(self.nim).map(move |index| {
            let (_, waste, [a, b]) = class.moves[index].with(|part| &classes[part]);
            let key = self
                .key
                .wrapping_mul(class.inverse)
                .wrapping_mul((u64::from(a.prime) * u64::from(b.prime)).into());
            let fits = self.key_size - class.key_size + a.key_size + b.key_size <= KEY_SIZE;
            let ceiling = ceiling_with(&others, &heat, &a.ceiling, &b.ceiling);
            Reply { index, waste: waste.into(), key: fits.then_some(key), ceiling }
        })
    }

    /// The most heat of any run, and the next most.
    #[inline]
    pub(super) fn heats(&self, classes: &Classes) -> [Lanes; 2] {
        self.ids.iter().map(|&id| classes[id].ceiling.heat()).fold(
            [Lanes::default(); 2],
            |[most, next], heat| {
                [
                    from_fn(|lane| most[lane].max(heat[lane])),
                    from_fn(|lane| next[lane].max(most[lane].min(heat[lane]))),
                ]
            },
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
        self.ceilings = from_fn(|lane| self.ceilings[lane] + sign * class.ceiling.level()[lane]);
        self.floors = from_fn(|lane| self.floors[lane] + sign * class.floor.level[lane]);
    }
}

/// The ceiling of `a`, `b` and other runs, which have these `levels` and this most `heat`.
#[inline(never)] // Inlined, it loses its vector instructions.
fn ceiling_with(levels: &Lanes, heat: &Lanes, a: &Ceiling, b: &Ceiling) -> i32 {
    let heat: Lanes = from_fn(|lane| heat[lane].max(a.heat()[lane]).max(b.heat()[lane]));
    least_ceiling(from_fn(|lane| levels[lane] + a.level()[lane] + b.level()[lane] - heat[lane]))
}

#[inline(always)]
fn least_ceiling(levels: Lanes) -> i32 {
    i32::from(levels.into_iter().fold(i16::MAX, i16::min) / ceiling::UNIT)
}

#[inline(always)]
fn greatest_floor(levels: floor::Lanes) -> i32 {
    floor::whole(levels.into_iter().fold(0, i16::max))
}
