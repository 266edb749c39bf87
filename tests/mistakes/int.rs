//! A whole number whose operators, constants and ranges make mechanical mistakes.

use std::cmp::Ordering;
use std::ops::{Add, BitXor, Div, Index, IndexMut, Mul, Rem, Sub};

use super::mutation::Origin::Mechanical;
use super::mutation::{crash, spend, variant};

/// Its field is for the plumbing, such as sorting and hashing, which makes no mistakes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Int(pub i64);

impl Int {
    pub fn length<T>(items: &[T]) -> Self {
        Self(items.len() as i64)
    }

    #[track_caller]
    pub fn min(self, other: impl Operand) -> Self {
        compute(Operator::Min, "min", self, other.int())
    }

    #[track_caller]
    pub fn max(self, other: impl Operand) -> Self {
        compute(Operator::Max, "max", self, other.int())
    }
}

/// A constant, which may be off by one.
#[track_caller]
#[inline(always)]
pub fn int(constant: i64) -> Int {
    Int(constant + variant(Mechanical, "constant", &[-1, 1]).unwrap_or(0))
}

/// The numbers from `start` to just under `end`. Either may be off by one.
#[track_caller]
pub fn range(start: impl Operand, end: Int) -> impl Iterator<Item = Int> {
    let start = start.int().0;
    let end = end.0.saturating_add(variant(Mechanical, "range's end", &[-1, 1]).unwrap_or(0));
    spend(end.saturating_sub(start).max(0) as u64);
    (start..end).map(Int)
}

/// A condition, which may be taken for granted or never hold.
#[track_caller]
pub fn check(condition: bool) -> bool {
    variant(Mechanical, "condition", &[true, false]).unwrap_or(condition)
}

/// The right side of an operator: a number, or a constant.
pub trait Operand: Copy {
    #[track_caller]
    fn int(self) -> Int;
}

impl Operand for Int {
    fn int(self) -> Int {
        self
    }
}

impl Operand for i64 {
    fn int(self) -> Int {
        int(self)
    }
}

#[derive(Clone, Copy, Debug)]
enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    DivUp,
    Rem,
    Xor,
    Or,
    Min,
    Max,
    LeftOnly,
    RightOnly,
}

impl Operator {
    /// What is written in its place.
    fn slips(self) -> &'static [Self] {
        match self {
            Self::Add => &[Self::Sub, Self::Max, Self::LeftOnly, Self::RightOnly],
            Self::Sub | Self::Mul => &[Self::Add, Self::LeftOnly],
            Self::Div | Self::DivUp => &[Self::DivUp, Self::Rem, Self::LeftOnly],
            Self::Rem => &[Self::Div, Self::LeftOnly],
            Self::Xor | Self::Or => &[Self::Add, Self::Or, Self::LeftOnly, Self::RightOnly],
            Self::Min => &[Self::Max, Self::LeftOnly, Self::RightOnly],
            Self::Max => &[Self::Min, Self::LeftOnly, Self::RightOnly],
            Self::LeftOnly | Self::RightOnly => &[],
        }
    }
}

#[track_caller]
#[inline(always)]
fn compute(operator: Operator, what: &'static str, Int(left): Int, Int(right): Int) -> Int {
    Int(match variant(Mechanical, what, operator.slips()).unwrap_or(operator) {
        Operator::Div | Operator::DivUp | Operator::Rem if right == 0 => crash(),
        Operator::Add => left.wrapping_add(right),
        Operator::Sub => left.wrapping_sub(right),
        Operator::Mul => left.wrapping_mul(right),
        Operator::Div => left.div_euclid(right),
        Operator::DivUp => (left + right - 1).div_euclid(right),
        Operator::Rem => left.rem_euclid(right),
        Operator::Xor => left ^ right,
        Operator::Or => left | right,
        Operator::Min => left.min(right),
        Operator::Max => left.max(right),
        Operator::LeftOnly => left,
        Operator::RightOnly => right,
    })
}

macro_rules! operator {
    ($trait:ident, $method:ident, $operator:ident, $symbol:literal) => {
        impl<T: Operand> $trait<T> for Int {
            type Output = Self;

            #[track_caller]
            #[inline]
            fn $method(self, other: T) -> Self {
                compute(Operator::$operator, $symbol, self, other.int())
            }
        }
    };
}

operator!(Add, add, Add, "+");
operator!(Sub, sub, Sub, "-");
operator!(Mul, mul, Mul, "*");
operator!(Div, div, Div, "/");
operator!(Rem, rem, Rem, "%");
operator!(BitXor, bitxor, Xor, "^");

#[track_caller]
#[inline(always)]
fn compare(symbol: &'static str, slips: &[&'static str], Int(left): Int, Int(right): Int) -> bool {
    match variant(Mechanical, symbol, slips).unwrap_or(symbol) {
        "<" => left < right,
        "<=" => left <= right,
        "==" => left == right,
        ">=" => left >= right,
        ">" => left > right,
        constant => constant == "true",
    }
}

impl<T: Operand> PartialEq<T> for Int {
    #[track_caller]
    fn eq(&self, other: &T) -> bool {
        compare("==", &["<=", ">=", "true", "false"], *self, other.int())
    }
}

impl<T: Operand> PartialOrd<T> for Int {
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        Some(self.0.cmp(&other.int().0))
    }

    #[track_caller]
    fn lt(&self, other: &T) -> bool {
        compare("<", &["<=", ">", "true", "false"], *self, other.int())
    }

    #[track_caller]
    fn le(&self, other: &T) -> bool {
        compare("<=", &["<", "==", "true", "false"], *self, other.int())
    }

    #[track_caller]
    fn gt(&self, other: &T) -> bool {
        compare(">", &[">=", "<", "true", "false"], *self, other.int())
    }

    #[track_caller]
    fn ge(&self, other: &T) -> bool {
        compare(">=", &[">", "==", "true", "false"], *self, other.int())
    }
}

impl<T> Index<Int> for [T] {
    type Output = T;

    fn index(&self, at: Int) -> &T {
        self.get(at.0 as usize).unwrap_or_else(|| crash())
    }
}

impl<T> Index<Int> for Vec<T> {
    type Output = T;

    fn index(&self, at: Int) -> &T {
        &self.as_slice()[at]
    }
}

impl<T> IndexMut<Int> for Vec<T> {
    fn index_mut(&mut self, at: Int) -> &mut T {
        self.get_mut(at.0 as usize).unwrap_or_else(|| crash())
    }
}
