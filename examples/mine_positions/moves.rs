//! How unnatural a move is, on many scales.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::game::{Game, Move, Runs};

const MEASURES: usize = 9;
const SUMMARIES: usize = 9;
const DISTANCES: usize = 5;
const FEATURES: usize = 10;
/// Ties are left unbroken, or broken by the position or by the order of generation, either way round.
const TIE_BREAKS: usize = 5;

/// Each measure gives an order either way round, with each tie-break. Each summary has its look-alikes
/// counted with each tie-break but the first. A move may have each feature, or lack it.
pub const SCALES: usize = MEASURES * 2 * TIE_BREAKS + SUMMARIES * (TIE_BREAKS - 1) + DISTANCES + 2 * FEATURES;

/// A move with what a solution might know it by.
pub struct Described {
    pub played: Move,
    /// What a solution might sort moves by.
    measures: [u8; MEASURES],
    /// What a solution might take the resulting position for.
    summaries: [u64; SUMMARIES],
}

impl Described {
    pub fn new(game: &Game, played: Move) -> Self {
        let after = &played.after;
        let [shorter, longer] = played.parts;
        let rooms: Runs = after.iter().map(|&run| game.room(run)).collect();
        let nims: Runs = after.iter().map(|&run| game.nim(run)).collect();
        let lengths: Runs = after.chunk_by(u8::eq).map(|equal| equal[0]).collect();
        let cells: u8 = after.iter().sum();
        let measures = [
            // This one leaves everything to the tie-break.
            0,
            game.total_room(after),
            game.floor(after),
            cells,
            after.len() as u8,
            after.last().copied().unwrap_or(0),
            played.run,
            shorter,
            longer - shorter,
        ];
        let summaries = [
            hash(&lengths),
            hash(cells),
            hash((cells, after.len())),
            hash(&rooms),
            hash(&nims),
            hash((&rooms, &nims)),
            hash((game.total_room(after), game.nim_sum(after), after.len())),
            hash(&after[..after.len().min(4)]),
            hash(&after[after.len().saturating_sub(4)..]),
        ];
        Self { played, measures, summaries }
    }
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// On each scale, how far a search must look to find `moves[at]`, which is a best move.
pub fn costs(game: &Game, runs: &[u8], moves: &[Described], at: usize, is_best: &[bool]) -> Vec<u8> {
    let this = &moves[at];
    // How many moves come before it in each order, and how many worse ones that look like it.
    let mut ranks = [[[0; TIE_BREAKS]; 2]; MEASURES];
    let mut look_alikes = [[0; TIE_BREAKS - 1]; SUMMARIES];
    for (index, other) in moves.iter().enumerate() {
        if index == at {
            continue;
        }
        let has_lower_position = other.played.after < this.played.after;
        let wins_tie = [false, has_lower_position, !has_lower_position, index < at, index > at];
        for (measure, [rising, falling]) in ranks.iter_mut().enumerate() {
            match other.measures[measure].cmp(&this.measures[measure]) {
                Ordering::Less => count(rising, &[true; TIE_BREAKS]),
                Ordering::Greater => count(falling, &[true; TIE_BREAKS]),
                Ordering::Equal => {
                    count(rising, &wins_tie);
                    count(falling, &wins_tie);
                }
            }
        }
        for (summary, counts) in look_alikes.iter_mut().enumerate() {
            if !is_best[index] && other.summaries[summary] == this.summaries[summary] {
                count(counts, &wins_tie[1..]);
            }
        }
    }
    let distances = distances(game, runs, &this.played);
    let features = features(game, runs, &this.played).map(|has| [u8::from(has), u8::from(!has)]);
    [ranks.as_flattened().as_flattened(), look_alikes.as_flattened(), &distances, features.as_flattened()]
        .concat()
}

fn count(counts: &mut [u8], is_counted: &[bool]) {
    for (count, &is_counted) in counts.iter_mut().zip(is_counted) {
        *count += u8::from(is_counted);
    }
}

/// How far the move is from its run's end and middle, and its run from the shortest and the longest.
fn distances(game: &Game, runs: &[u8], played: &Move) -> [u8; DISTANCES] {
    let [shorter, longer] = played.parts;
    let from_end = game.room(shorter);
    let from_middle = game.room((longer - shorter) / 2);
    let lengths = || runs.chunk_by(u8::eq).map(|equal| equal[0]);
    let shorter_runs = lengths().filter(|&run| run < played.run).count();
    let longer_runs = lengths().filter(|&run| run > played.run).count();
    [from_end, from_middle, from_end.min(from_middle), shorter_runs as u8, longer_runs as u8]
}

/// What a solution might rule a move out for, or insist on.
fn features(game: &Game, runs: &[u8], played: &Move) -> [bool; FEATURES] {
    let [shorter, longer] = played.parts;
    let is_wasteful = game.room(shorter) + game.room(longer) + 1 < game.room(played.run);
    let copies = |run: u8| runs.iter().filter(|&&other| other == run).count();
    [
        is_wasteful,
        shorter == longer,
        shorter == longer && game.room(shorter) > 3,
        shorter == 0,
        longer == 0,
        game.room(shorter) == 1,
        game.room(played.run) == 1,
        game.nim(played.run) == 0,
        copies(played.run) > 1,
        copies(shorter) + copies(longer) > 0,
    ]
}
