//! A position of the search: a sum of classes, with totals that are kept up to date move by move.

use std::array::from_fn;

use smallvec::SmallVec;

use super::ceiling::{self, Ceiling};
use super::classes::{Class, Classes, Id, Move, NONE, SIZE_OF_A_BIT, SPARE};
use super::floor;

/// A key is exact while its size is at most this.
const MAX_KEY_SIZE: u32 = SIZE_OF_A_BIT * u128::BITS;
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
    ceiling_levels: ceiling::Lanes,
    floor_levels: floor::Lanes,
}

/// A move of the winner's, and what the table and the ceilings need to know of the sum that it leaves.
pub(super) struct Reply {
    pub class: Id,
    /// Which of its class's moves it is.
    pub index: usize,
    pub waste: i32,
    pub key: Option<u128>,
    pub ceiling: i32,
}

/// The two greatest heats among a sum's runs, in each lane.
#[derive(Default)]
pub(super) struct Heats {
    first: ceiling::Lanes,
    second: ceiling::Lanes,
}

impl Heats {
    /// The greatest heat once a run with the heat `gone` has left the sum.
    #[inline(always)]
    fn without(&self, gone: &ceiling::Lanes) -> ceiling::Lanes {
        from_fn(|lane| if gone[lane] == self.first[lane] { self.second[lane] } else { self.first[lane] })
    }
}

impl Sum {
    pub(super) fn of(classes: &Classes, ids: impl IntoIterator<Item = Id>) -> Self {
        let mut sum = Self {
            ids: SmallVec::new(),
            nim: 0,
            room: 0,
            key: 1,
            key_size: 0,
            ceiling_levels: ceiling::Lanes::default(),
            floor_levels: floor::Lanes::default(),
        };
        for id in ids {
            sum.add(classes, id);
        }
        sum
    }

    /// Each class once.
    pub(super) fn distinct(&self) -> impl Iterator<Item = Id> {
        self.ids.chunk_by(Id::eq).map(|same| same[0])
    }

    /// Some ways to split a sum of nim-sum 0 into two such parts, the one with less room first.
    pub(super) fn splits(&self, classes: &Classes) -> impl Iterator<Item = (Self, Self)> {
        // The largest run always stays behind, so that no split comes up again with its parts swapped.
        let candidates = self.ids.len().saturating_sub(1).min(SPLIT_RUNS);
        let smallest = &self.ids[self.ids.len() - candidates..];
        ZeroSubsets::of(classes, smallest).filter_map(move |subset| self.split_off(classes, smallest, subset))
    }

    /// Splits off a subset of the `smallest` runs, unless another subset has the same classes.
    fn split_off(&self, classes: &Classes, smallest: &[Id], subset: u32) -> Option<(Self, Self)> {
        let is_chosen = |at: usize| subset >> (smallest.len() - 1 - at) & 1 == 1;
        // Of equal runs, only the last ones are ever chosen.
        let skips_a_copy =
            |at: usize| smallest[at - 1] == smallest[at] && is_chosen(at - 1) && !is_chosen(at);
        if (1..smallest.len()).any(skips_a_copy) {
            return None;
        }
        let part = Self::of(classes, (0..smallest.len()).filter(|&at| is_chosen(at)).map(|at| smallest[at]));
        let mut rest = self.clone();
        for &id in &part.ids {
            rest.remove(classes, id);
        }
        Some(if part.room > rest.room { (rest, part) } else { (part, rest) })
    }

    /// The sum after the move `played` in a run of the class `id`.
    pub(super) fn play(&self, classes: &Classes, id: Id, played: &Move) -> Self {
        // This copies the ids faster than `clone` does.
        let mut next = Self { ids: SmallVec::from_slice(&self.ids), ..*self };
        next.remove(classes, id);
        let spare = if played.spare { SPARE } else { NONE };
        for part in [played.parts[0], played.parts[1], spare] {
            next.add(classes, part);
        }
        next
    }

    /// `None` if the product of the primes does not fit.
    pub(super) fn exact_key(&self) -> Option<u128> {
        if_exact(self.key, self.key_size)
    }

    /// With the loser to move, the waste is at most this.
    pub(super) fn ceiling(&self, classes: &Classes) -> i32 {
        let heat = self.heats(classes).first;
        least_ceiling(from_fn(|lane| self.ceiling_levels[lane] - heat[lane]))
    }

    /// With the loser to move, the waste is at least this.
    pub(super) fn floor(&self) -> i32 {
        greatest_floor(self.floor_levels)
    }

    /// The floor on the waste, whoever is to move.
    pub(super) fn least_waste(&self, classes: &Classes) -> i32 {
        if self.nim == 0 { self.floor() } else { self.floor_of_reply(classes) }
    }

    /// The ceiling on the waste, whoever is to move.
    pub(super) fn most_waste(&self, classes: &Classes) -> i32 {
        if self.nim == 0 {
            return self.ceiling(classes);
        }
        let heats = self.heats(classes);
        let mut most = 0;
        for id in self.distinct() {
            for reply in self.replies(classes, id, &heats) {
                most = most.max(reply.waste + reply.ceiling);
            }
        }
        most
    }

    /// With the winner to move, the waste is at least this.
    fn floor_of_reply(&self, classes: &Classes) -> i32 {
        let [tax] = classes.floor_taxes.on(self.nim);
        let bonus = best_bonus(classes, self.ids.iter(), self.nim);
        greatest_floor(from_fn(|lane| self.floor_levels[lane] + tax[lane] + bonus[lane]))
    }

    /// For each of the loser's moves in `id`, its waste and the [`floor_of_reply`](Self::floor_of_reply)
    /// that it leaves, added up. It builds none of the sums.
    #[inline]
    pub(super) fn floors_of_moves(&self, classes: &Classes, id: Id) -> impl Iterator<Item = i32> {
        let class = &classes[id];
        let at = self.ids.iter().position(|&other| other == id).expect("the class is in the sum");
        // The moves come sorted by δ, from 1 on, and what the other runs add depends on nothing else.
        let mut delta = 0;
        let mut taxed_others = [0; floor::LANES];
        let mut bonus_elsewhere = [0; floor::LANES];
        class.moves.iter().map(move |played| {
            if delta != played.delta {
                delta = played.delta;
                let [tax] = classes.floor_taxes.on(delta);
                taxed_others = from_fn(|lane| self.floor_levels[lane] - class.floor.level[lane] + tax[lane]);
                bonus_elsewhere =
                    best_bonus(classes, self.ids[..at].iter().chain(&self.ids[at + 1..]), delta);
            }
            let [a, b] = played.map(|part| &classes[part].floor).parts;
            let bonus = floor::max(bonus_elsewhere, floor::max(a.bonus(delta), b.bonus(delta)));
            let levels = from_fn(|lane| taxed_others[lane] + a.level[lane] + b.level[lane] + bonus[lane]);
            i32::from(played.waste) + greatest_floor(levels)
        })
    }

    /// The winner's moves in `id`. It builds none of the sums. `heats` is from [`heats`](Self::heats).
    #[inline]
    pub(super) fn replies(&self, classes: &Classes, id: Id, heats: &Heats) -> impl Iterator<Item = Reply> {
        let class = &classes[id];
        let other_heat = heats.without(class.ceiling.heat());
        let other_levels = from_fn(|lane| self.ceiling_levels[lane] - class.ceiling.level()[lane]);
        class.moves_with(self.nim).map(move |index| {
            let played = class.moves[index].map(|part| &classes[part]);
            let [a, b] = played.parts;
            let primes = u64::from(a.prime) * u64::from(b.prime);
            let key = self.key.wrapping_mul(class.inverse).wrapping_mul(primes.into());
            let key_size = self.key_size - class.key_size + a.key_size + b.key_size;
            let ceiling = ceiling_with(&other_levels, &other_heat, &a.ceiling, &b.ceiling);
            Reply { class: id, index, waste: played.waste.into(), key: if_exact(key, key_size), ceiling }
        })
    }

    #[inline]
    pub(super) fn heats(&self, classes: &Classes) -> Heats {
        let mut heats = Heats::default();
        for &id in &self.ids {
            let heat = classes[id].ceiling.heat();
            heats.second = from_fn(|lane| heats.second[lane].max(heats.first[lane].min(heat[lane])));
            heats.first = from_fn(|lane| heats.first[lane].max(heat[lane]));
        }
        heats
    }

    #[inline]
    pub(super) fn add(&mut self, classes: &Classes, id: Id) {
        if id == SPARE && self.ids.last() == Some(&SPARE) {
            self.remove(classes, SPARE);
        } else if id != NONE {
            // A step of insertion sort, which beats `insert` on so few ids.
            self.ids.push(id);
            let ids = &mut self.ids[..];
            let mut at = ids.len() - 1;
            while at > 0 && ids[at - 1] < id {
                ids.swap(at - 1, at);
                at -= 1;
            }
            self.key = self.key.wrapping_mul(classes[id].prime.into());
            self.add_to_totals(&classes[id], 1);
        }
    }

    /// `id` must be in the sum.
    #[inline]
    fn remove(&mut self, classes: &Classes, id: Id) {
        // From the first run of this class on, each id is overwritten by the next.
        let ids = &mut self.ids[..];
        for at in 1..ids.len() {
            if ids[at - 1] <= id {
                ids[at - 1] = ids[at];
            }
        }
        self.ids.pop();
        self.key = self.key.wrapping_mul(classes[id].inverse);
        self.add_to_totals(&classes[id], -1);
    }

    /// `sign` is 1 for a run that joins the sum, and −1 for one that leaves it.
    #[inline]
    fn add_to_totals(&mut self, class: &Class, sign: i16) {
        self.nim ^= class.nim;
        self.room += i32::from(sign) * class.room;
        self.key_size = self.key_size.wrapping_add_signed(i32::from(sign) * class.key_size as i32);
        self.ceiling_levels = from_fn(|lane| self.ceiling_levels[lane] + sign * class.ceiling.level()[lane]);
        self.floor_levels = from_fn(|lane| self.floor_levels[lane] + sign * class.floor.level[lane]);
    }
}

/// The subsets of a few runs that have nim-sum 0, but for the empty one. In each, bit 0 stands for
/// the last run. They come in the order of a Gray code, so a step adds or removes one run, and the
/// subsets of the last runs come first.
struct ZeroSubsets {
    /// The runs' nim-values, by bit.
    nims: [u16; SPLIT_RUNS],
    steps: std::ops::Range<u32>,
    /// The nim-sum of the subset that the steps have come to.
    nim: u16,
}

impl ZeroSubsets {
    fn of(classes: &Classes, ids: &[Id]) -> Self {
        let mut nims = [0; SPLIT_RUNS];
        for (nim, &id) in nims.iter_mut().zip(ids.iter().rev()) {
            *nim = classes[id].nim;
        }
        Self { nims, steps: 1..1 << ids.len(), nim: 0 }
    }
}

impl Iterator for ZeroSubsets {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        for step in &mut self.steps {
            // The remainder changes nothing, and spares a bounds check.
            self.nim ^= self.nims[step.trailing_zeros() as usize % SPLIT_RUNS];
            if self.nim == 0 {
                return Some(step ^ step >> 1);
            }
        }
        None
    }
}

#[inline(always)]
fn if_exact(key: u128, size: u32) -> Option<u128> {
    if size <= MAX_KEY_SIZE { Some(key) } else { None }
}

/// The greatest bonus that any of these runs has for a reply with this δ.
#[inline(always)]
fn best_bonus<'a>(classes: &Classes, ids: impl Iterator<Item = &'a Id>, delta: u16) -> floor::Lanes {
    ids.map(|&id| classes[id].floor.bonus(delta)).fold([0; floor::LANES], floor::max)
}

/// The ceiling of `a`, `b` and other runs, which have these total `levels` and this greatest `heat`.
#[inline(never)] // Inlined, it loses its vector instructions.
fn ceiling_with(levels: &ceiling::Lanes, heat: &ceiling::Lanes, a: &Ceiling, b: &Ceiling) -> i32 {
    let heat: ceiling::Lanes = from_fn(|lane| heat[lane].max(a.heat()[lane]).max(b.heat()[lane]));
    least_ceiling(from_fn(|lane| levels[lane] + a.level()[lane] + b.level()[lane] - heat[lane]))
}

#[inline(always)]
fn least_ceiling(levels: ceiling::Lanes) -> i32 {
    i32::from(levels.into_iter().fold(i16::MAX, i16::min) / ceiling::UNIT)
}

#[inline(always)]
fn greatest_floor(levels: floor::Lanes) -> i32 {
    floor::waste_of(levels.into_iter().fold(0, i16::max))
}
