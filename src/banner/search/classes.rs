//! The runs of one width, reduced to classes that the search cannot tell apart.
//!
//! A run of L cells has room for ⌊L/N⌋ banners, and a move *wastes* 1 if it takes away room for
//! two. A game lasts as many moves as there was room for, less its waste. So the winner, who
//! hurries, wants much waste, and the loser little.

use super::ceiling::{self, Ceiling};
use super::floor::{self, Floor};
use super::hints::Hints;
use super::switches::Switches;

/// An index into [`Classes`].
pub(super) type Id = u16;
/// A run with no move.
pub(super) const NONE: Id = 0;
/// A run with exactly one move. Two of them cancel: each player answers one with the other.
pub(super) const SPARE: Id = 1;

/// A move in a class.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Move {
    /// How the nim-value changes, by xor.
    pub delta: u16,
    pub parts: [Id; 2],
    pub spare: bool,
    pub waste: u8,
}

impl Move {
    /// Its δ, its waste, and what `of` gives for its two parts.
    #[inline(always)]
    pub(super) fn with<T>(&self, of: impl Fn(Id) -> T) -> (u16, u8, [T; 2]) {
        (self.delta, self.waste, [of(self.parts[0]), of(self.parts[1])])
    }

    /// The whole move in one word, δ first, which sorts faster than its fields.
    pub(super) fn packed(self) -> u64 {
        let Self { delta, parts: [a, b], spare, waste } = self;
        u64::from(delta) << 48
            | u64::from(a) << 32
            | u64::from(b) << 16
            | u64::from(spare) << 8
            | u64::from(waste)
    }

    pub(super) fn unpacked(word: u64) -> Self {
        let parts = [(word >> 32) as Id, (word >> 16) as Id];
        Self { delta: (word >> 48) as u16, parts, spare: word >> 8 & 1 == 1, waste: word as u8 }
    }
}

pub(super) struct Class {
    pub nim: u16,
    /// How many banners the shortest run of the class has room for.
    pub room: i32,
    pub ceiling: Ceiling,
    pub floor: Floor,
    /// An odd prime of its own, which makes a product of them an exact key.
    pub prime: u32,
    /// The prime's inverse modulo 2¹²⁸.
    pub inverse: u128,
    /// At least 16 × log₂ of the prime, and more if keys are to have fewer bits.
    pub key_size: u32,
    /// Sorted by δ.
    pub moves: Box<[Move]>,
    /// Where each δ starts in `moves`.
    starts: Box<[u32]>,
    pub hints: Hints,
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
    pub switches: Switches,
    pub ceiling_taxes: ceiling::Taxes,
    pub floor_taxes: floor::Taxes,
    classes: Vec<Class>,
    /// What the classes' moves take.
    move_bytes: usize,
}

impl std::ops::Index<Id> for Classes {
    type Output = Class;

    fn index(&self, id: Id) -> &Class {
        &self.classes[usize::from(id)]
    }
}

impl Classes {
    pub(super) fn new(width: usize, switches: Switches) -> Self {
        let mut new = Self {
            width,
            switches,
            classes: Vec::new(),
            ceiling_taxes: ceiling::Taxes::read("search ceilings", width, switches.taxed_deltas),
            floor_taxes: floor::Taxes::read("search floors", width, switches.taxed_deltas),
            move_bytes: 0,
        };
        new.push(0, 0, Vec::new());
        new.push(width, 1, vec![Move { delta: 1, parts: [NONE; 2], spare: false, waste: 0 }]);
        new
    }

    pub(super) fn len(&self) -> usize {
        self.classes.len()
    }

    /// It allows for the vectors' next doubling.
    pub(super) fn bytes(&self) -> usize {
        self.move_bytes + 2 * self.len() * size_of::<Class>()
    }

    /// Adds the class of a run of `length` cells. Its `moves` are sorted, and lead to earlier classes.
    pub(super) fn push(&mut self, length: usize, nim: u16, moves: Vec<Move>) -> Id {
        let (id, room) = (self.classes.len() as Id, (length / self.width) as i32);
        let (mut ceiling, mut floor, mut prime) = (Ceiling::default(), Floor::default(), 1u32);
        let mut hints = if id == SPARE { Hints::of_spare() } else { Hints::of_nothing() };
        if id > SPARE {
            ceiling =
                Ceiling::new(&self.ceiling_taxes, moves.iter().map(|m| m.with(|part| &self[part].ceiling)));
            floor = Floor::new(
                &self.floor_taxes,
                nim,
                room,
                moves.iter().map(|m| m.with(|part| &self[part].floor)),
            );
            let parts = moves.iter().map(|m| m.with(|part| &self[part].hints));
            hints = Hints::new(length as f32 / self.width as f32, &ceiling, &floor, parts);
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
        let key_size = (16.0 * f64::from(prime).log2()) as u32 + u32::from(prime > 1);
        self.move_bytes +=
            (size_of::<Move>() + size_of::<f32>()) * moves.len() + size_of_val(&*starts) + floor.bytes();
        self.classes.push(Class {
            nim,
            room,
            ceiling,
            floor,
            prime,
            inverse,
            key_size: key_size * 128 / self.switches.key_bits,
            hints,
            moves: moves.into(),
            starts,
        });
        id
    }

    /// Forgets the latest class.
    pub(super) fn pop(&mut self) {
        self.classes.pop();
    }
}
