//! The classes of runs at one width. Runs of one class play alike in every sum, so the search sees
//! only classes.

use std::ops::{Index, Range};

use super::ceiling::{self, Ceiling};
use super::config::{Config, MAX_SEARCH_MOVES};
use super::floor::{self, Floor};
use super::hints::Hints;
use super::taxes::{MAX_TAX, check_levels};
use crate::Limit;
use crate::banner::nim::RunMove;

/// An index into [`Classes`].
pub(super) type Id = u16;
/// A run with no move.
pub(super) const NONE: Id = 0;
/// A *spare move*: a run with exactly one move. Two of them cancel, as each player answers one with
/// the other.
pub(super) const SPARE: Id = 1;

/// A key's size is counted in sixteenths of a bit.
pub(super) const SIZE_OF_A_BIT: u32 = 16;

/// A move in a class.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Move {
    /// How the nim-value changes, by xor.
    pub delta: u16,
    /// The classes that it leaves.
    pub parts: [Id; 2],
    /// Whether it also leaves a spare move.
    pub spare: bool,
    pub waste: u8,
}

impl Move {
    /// The move with each part replaced by what `of` gives for it. A spare move is left out, since it
    /// adds nothing to any bound.
    #[inline(always)]
    pub(super) fn map<T>(&self, of: impl Fn(Id) -> T) -> RunMove<T> {
        RunMove { delta: self.delta, waste: self.waste, parts: self.parts }.map(of)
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
    /// An odd prime of its own, which makes a product of them an exact key. It is 1 for [`NONE`] and
    /// [`SPARE`], which keys leave out.
    pub prime: u32,
    /// The prime's inverse modulo 2¹²⁸. Multiplying a key by it takes the class out.
    pub inverse: u128,
    /// At least what the prime adds to a key's size, and more if keys are to have fewer than 128 bits.
    pub key_size: u32,
    /// Sorted by δ.
    pub moves: Box<[Move]>,
    /// Where each δ starts in `moves`, up to one more than the largest.
    starts: Box<[u32]>,
    pub hints: Hints,
}

impl Class {
    /// The class [`NONE`].
    fn without_moves() -> Self {
        Self {
            nim: 0,
            room: 0,
            ceiling: Ceiling::default(),
            floor: Floor::default(),
            prime: 1,
            inverse: 1,
            key_size: 0,
            moves: [].into(),
            starts: [].into(),
            hints: Hints::of_nothing(),
        }
    }

    /// The class [`SPARE`].
    fn spare() -> Self {
        let moves = [Move { delta: 1, parts: [NONE; 2], spare: false, waste: 0 }];
        Self {
            nim: 1,
            room: 1,
            starts: starts_of_deltas(&moves),
            moves: moves.into(),
            hints: Hints::of_spare(),
            ..Self::without_moves()
        }
    }

    /// The indices of the moves with this δ.
    pub(super) fn moves_with(&self, delta: u16) -> Range<usize> {
        match self.starts.get(usize::from(delta)..usize::from(delta) + 2) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    /// What it takes beside its own size.
    fn bytes(&self) -> usize {
        size_of_val(&*self.moves)
            + size_of_val(&*self.hints.factors)
            + size_of_val(&*self.starts)
            + self.floor.bytes()
    }
}

pub(super) struct Classes {
    pub width: usize,
    pub config: Config,
    pub ceiling_taxes: ceiling::Taxes,
    pub floor_taxes: floor::Taxes,
    classes: Vec<Class>,
    /// What the classes take beside their own size.
    heap_bytes: usize,
}

impl Index<Id> for Classes {
    type Output = Class;

    fn index(&self, id: Id) -> &Class {
        &self.classes[usize::from(id)]
    }
}

impl Classes {
    pub(super) fn new(width: usize, config: Config) -> Self {
        assert!(config.searched_room <= MAX_SEARCH_MOVES, "the levels of a larger sum may not fit 16 bits");
        Self {
            width,
            config,
            ceiling_taxes: ceiling::Taxes::built_in("search ceilings", width, config.taxed_deltas),
            floor_taxes: floor::Taxes::built_in("search floors", width, config.taxed_deltas),
            classes: vec![Class::without_moves(), Class::spare()],
            heap_bytes: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.classes.len()
    }

    /// It allows for the vector's next doubling.
    pub(super) fn bytes(&self) -> usize {
        self.heap_bytes + 2 * self.len() * size_of::<Class>()
    }

    /// Adds the class of a run of `length` cells, which has room for two banners or more and can be
    /// searched. Its `moves` are sorted, and lead to earlier classes.
    pub(super) fn push(&mut self, length: usize, nim: u16, moves: Vec<Move>) -> Result<Id, Limit> {
        let id = Id::try_from(self.len()).map_err(|_| Limit::Memory)?;
        let room = (length / self.width) as i32;

        let to_ceilings = moves.iter().map(|played| played.map(|part| &self[part].ceiling));
        let ceiling = Ceiling::new(&self.ceiling_taxes, to_ceilings);
        let to_floors = moves.iter().map(|played| played.map(|part| &self[part].floor));
        let floor = Floor::new(&self.floor_taxes, nim, room, to_floors);
        // This keeps the levels of every searchable sum within `MAX_LEVEL`.
        let most_level = MAX_TAX * room as i16;
        check_levels(ceiling.levels.as_flattened(), most_level)?;
        check_levels(&floor.level, most_level)?;

        let to_hints = moves.iter().map(|played| played.map(|part| &self[part].hints));
        let hints = Hints::new(length as f32 / self.width as f32, &ceiling, &floor, to_hints);
        let prime = next_odd_prime(self[id - 1].prime);
        let key_size = (f64::from(SIZE_OF_A_BIT) * f64::from(prime).log2()) as u32 + 1;
        let class = Class {
            nim,
            room,
            ceiling,
            floor,
            prime,
            inverse: inverse_of(prime.into()),
            key_size: key_size * u128::BITS / self.config.key_bits,
            starts: starts_of_deltas(&moves),
            moves: moves.into(),
            hints,
        };
        self.heap_bytes += class.bytes();
        self.classes.push(class);
        Ok(id)
    }

    /// Forgets the latest class.
    pub(super) fn pop(&mut self) {
        if let Some(class) = self.classes.pop() {
            self.heap_bytes -= class.bytes();
        }
    }
}

fn starts_of_deltas(moves: &[Move]) -> Box<[u32]> {
    let deltas = moves.last().map_or(0, |last| usize::from(last.delta) + 2);
    let start = |delta| moves.partition_point(|played| usize::from(played.delta) < delta) as u32;
    (0..deltas).map(start).collect()
}

/// The least prime above the `odd` number, other than 2.
fn next_odd_prime(odd: u32) -> u32 {
    let mut candidate = odd + 2;
    while (3..=candidate.isqrt()).any(|divisor| candidate.is_multiple_of(divisor)) {
        candidate += 2;
    }
    candidate
}

/// The inverse modulo 2¹²⁸, by Newton's iteration. An odd number is its own inverse in the low 3 bits,
/// and each step doubles the bits that are right.
fn inverse_of(odd: u128) -> u128 {
    let mut inverse = odd;
    for _ in 0..6 {
        inverse = inverse.wrapping_mul(2u128.wrapping_sub(odd.wrapping_mul(inverse)));
    }
    inverse
}
