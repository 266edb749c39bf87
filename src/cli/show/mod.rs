//! Positions as people see them: explained, drawn and played. Written once for both games.

pub mod explain;
pub mod play;
pub mod svg;
mod text;

use std::ops::RangeInclusive;

use crate::{Analysis, Budget};

use crate::cli::failure::Failure;

/// A game's words and shapes.
pub trait View: Analysis<Error: Into<Failure>> {
    /// The first player and the second.
    const PLAYERS: [&str; 2];
    /// What the symbols of a text drawing mean.
    const TEXT_LEGEND: &str;
    /// What the shapes of a picture mean.
    const PICTURE_LEGEND: &str;
    /// The number that names a move.
    const MOVE: &str;
    /// What [`measure`](Self::measure) means.
    const MEASURE: &str;
    /// Whether a cell has the same number after a move as before it.
    const KEEPS_ITS_CELLS: bool;

    /// An index into [`PLAYERS`](Self::PLAYERS).
    fn side(&self) -> usize;

    /// The cells from left to right, with the move that led here picked out.
    fn spans(&self, last: Option<usize>) -> Vec<Span>;

    /// A value as `solve` prints it.
    fn outcome(value: Self::Value) -> String;

    /// The number that goes with a win: the characters left, or the last move.
    fn measure(value: Self::Value) -> Option<usize>;

    /// A value in words, such as `Ciel wins with 2 left`.
    fn verdict(value: Self::Value) -> String;

    /// The JSON keys that go with `outcome`.
    fn details(value: Self::Value) -> serde_json::Value;

    /// Why the position has its value, in a sentence or two.
    fn reason(&self, value: Self::Value, solver: &mut Self::Solver, budget: &Budget) -> String;

    /// Neighbouring moves, such as `cells 2-5`.
    fn group(moves: RangeInclusive<usize>) -> String {
        cells(moves)
    }

    /// A legal move in words, such as `Ciel deletes cell 2`.
    fn narrate(&self, cell: usize) -> String;

    /// How a game ends that has reached this position and is over or endless.
    fn ending(&self) -> String;

    fn mover(&self) -> &'static str {
        Self::PLAYERS[self.side()]
    }
}

/// Neighbouring cells that look alike.
#[derive(Clone, Copy)]
pub struct Span {
    /// The number of cells before it.
    pub start: usize,
    pub cells: usize,
    pub look: Look,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Ring,
    Cross,
    /// The character that has just been deleted.
    Gone,
    Empty,
    Blocked,
    Banner {
        side: usize,
        initial: char,
        /// The turns left and the turns in all, unless it is permanent.
        life: Option<(u64, u64)>,
        is_new: bool,
    },
}

/// One span for each stretch of equal looks.
pub fn spans_of(looks: impl Iterator<Item = Look>) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for (start, look) in looks.enumerate() {
        match spans.last_mut() {
            Some(span) if span.look == look => span.cells += 1,
            _ => spans.push(Span { start, cells: 1, look }),
        }
    }
    spans
}

pub fn width(spans: &[Span]) -> usize {
    spans.iter().map(|span| span.start + span.cells).max().unwrap_or(0)
}

/// Such as `cell 3` or `cells 3-5`.
pub fn cells(range: RangeInclusive<usize>) -> String {
    if range.start() == range.end() {
        format!("cell {}", range.start())
    } else {
        format!("cells {}-{}", range.start(), range.end())
    }
}

/// Such as `1 move` or `2 moves`.
pub fn plural(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Everything that there is to say about a position.
pub struct Report<P: View> {
    pub position: P,
    pub value: P::Value,
    pub reason: String,
    pub moves: Vec<(usize, P::Value)>,
    pub line: Vec<usize>,
}

/// Neighbouring moves of equal value.
pub struct Group<V> {
    pub cells: RangeInclusive<usize>,
    pub value: V,
    pub is_best: bool,
}

/// A move of a line.
pub struct Step<P> {
    pub before: P,
    pub cell: usize,
    pub after: P,
}

impl<P: View> Report<P> {
    pub fn new(position: P, solver: &mut P::Solver, budget: &Budget) -> Result<Self, Failure> {
        let value = position.value(solver, budget).map_err(Into::into)?;
        let moves = position.move_values(solver, budget).map_err(Into::into)?;
        let line = position.best_line(solver, budget).map_err(Into::into)?;
        Ok(Self { reason: position.reason(value, solver, budget), position, value, moves, line })
    }

    pub fn groups(&self) -> impl Iterator<Item = Group<P::Value>> {
        self.moves.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1).map(|group| {
            let (first, value) = group[0];
            Group { cells: first..=first + group.len() - 1, value, is_best: P::keeps(self.value, value) }
        })
    }

    pub fn steps(&self) -> impl Iterator<Item = Step<P>> {
        self.line.iter().scan(self.position.clone(), |position, &cell| {
            let after = position.play(cell).ok()?;
            Some(Step { before: std::mem::replace(position, after.clone()), cell, after })
        })
    }

    /// How the line ends, in a sentence.
    pub fn ending(&self) -> String {
        self.steps().last().map_or_else(|| self.position.ending(), |step| step.after.ending())
    }
}
