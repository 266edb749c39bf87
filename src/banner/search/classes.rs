//! The runs of one width, reduced to classes that the search cannot tell apart.
//!
//! A run of L cells has room for ⌊L/N⌋ banners, and a move *wastes* 1 if it takes away room for
//! two. A game lasts as many moves as there was room for, less its waste. So the winner, who
//! hurries, wants much waste, and the loser little.

use super::ceiling::{LANES, Lanes, Potential};
use super::hints::Hints;
use super::switches::Switches;

/// An index into [`Classes`].
pub(super) type Id = u16;
/// A run with no move.
pub(super) const NONE: Id = 0;
/// A run with exactly one move. Two of them cancel: each player answers one with the other.
pub(super) const SPARE: Id = 1;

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
    pub(super) fn packed(&self) -> u64 {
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
    classes: Vec<Class>,
    potentials: Vec<Potential>,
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
        let mut new = Self { width, switches, classes: Vec::new(), potentials: Vec::new(), move_bytes: 0 };
        new.push(0, 0, Vec::new());
        new.push(width, 1, vec![Move { delta: 1, parts: [NONE; 2], spare: false, waste: 0 }]);
        new
    }

    pub(super) fn len(&self) -> usize {
        self.classes.len()
    }

    /// It allows for the vectors' next doubling.
    pub(super) fn bytes(&self) -> usize {
        self.move_bytes + 2 * self.len() * (size_of::<Class>() + size_of::<Potential>())
    }

    /// Adds the class of a run of `length` cells. Its `moves` are sorted, and lead to earlier classes.
    pub(super) fn push(&mut self, length: usize, nim: u16, moves: Vec<Move>) -> Id {
        let id = self.classes.len() as Id;
        let (mut potential, mut prime) = (Potential::default(), 1u32);
        let mut hints = if id == SPARE { Hints::of_spare() } else { Hints::default() };
        if id > SPARE {
            let of = |id: Id| &self.potentials[usize::from(id)];
            let taxed = |delta: u16| if delta < self.switches.taxed_deltas { delta } else { u16::MAX };
            potential = Potential::new(
                moves.iter().map(|m| (taxed(m.delta), m.waste, of(m.parts[0]), of(m.parts[1]))),
            );
            hints = Hints::new(
                length as f32 / self.width as f32,
                potential.ceiling().into_iter().map(f32::from).sum::<f32>() / (2 * LANES) as f32,
                moves.iter().map(|m| (m.delta, m.waste, m.parts.map(|part| &self[part].hints))),
            );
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
        self.move_bytes += (size_of::<Move>() + size_of::<f32>()) * moves.len() + size_of_val(&*starts);
        self.classes.push(Class {
            nim,
            room: (length / self.width) as i32,
            ceiling: potential.ceiling(),
            prime,
            inverse,
            key_size: key_size * 128 / self.switches.key_bits,
            hints,
            moves: moves.into(),
            starts,
        });
        self.potentials.push(potential);
        id
    }

    /// Forgets the latest class.
    pub(super) fn pop(&mut self) {
        self.classes.pop();
        self.potentials.pop();
    }
}
