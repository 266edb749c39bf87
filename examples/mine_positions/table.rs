//! Values every position that some strips lead to, with what its best lines ask of a search.

use rustc_hash::FxHashMap;

use super::game::{Game, Runs};
use super::moves::{Described, SCALES, costs};

/// The careless search of [`Demands::risk`] overlooks a move with this probability.
const CARELESSNESS: f32 = 0.02;

/// The player who must play well for the answer to be right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Winner,
    Loser,
}

/// What one side needs in order to reach the threshold against all the other's best moves.
#[derive(Clone)]
pub struct Demands {
    /// On each scale of `moves.rs`, the cost that some move must have, whatever the side's strategy.
    pub costs: [u8; SCALES],
    /// The probability that a careless search finds no strategy.
    pub risk: f32,
}

impl Demands {
    const NONE: Self = Self { costs: [0; SCALES], risk: 0.0 };
}

pub struct Entry {
    pub threshold: u8,
    /// By [`Side`].
    pub demands: [Demands; 2],
}

pub struct Table<'a> {
    game: &'a Game,
    entries: FxHashMap<Runs, Box<Entry>>,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, entries: FxHashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn positions(&self) -> Vec<Runs> {
        let mut positions: Vec<Runs> = self.entries.keys().cloned().collect();
        positions.sort_unstable();
        positions
    }

    /// The position must have been valued.
    pub fn entry(&self, runs: &Runs) -> &Entry {
        &self.entries[runs]
    }

    /// Values the position and all that it leads to.
    pub fn threshold(&mut self, runs: &Runs) -> u8 {
        if let Some(entry) = self.entries.get(runs) {
            return entry.threshold;
        }
        let game = self.game;
        let moves: Vec<Described> =
            game.moves(runs).into_iter().map(|played| Described::new(game, played)).collect();
        let lengths: Vec<u8> =
            moves.iter().map(|described| 1 + self.threshold(&described.played.after)).collect();
        let mover = if game.nim_sum(runs) == 0 { Side::Loser } else { Side::Winner };
        let best = if mover == Side::Winner { lengths.iter().min() } else { lengths.iter().max() };
        let threshold = best.copied().unwrap_or(0);
        let is_best: Vec<bool> = lengths.iter().map(|&length| length == threshold).collect();
        let demands = [Side::Winner, Side::Loser].map(|side| {
            if self.is_settled(runs, threshold, side) {
                Demands::NONE
            } else if side == mover {
                self.demands_on_mover(runs, &moves, &is_best, side)
            } else {
                self.demands_on_other(&moves, &is_best, side)
            }
        });
        self.entries.insert(runs.clone(), Box::new(Entry { threshold, demands }));
        threshold
    }

    /// Whether a plain bound, with the parity, shows that the side reaches the threshold.
    fn is_settled(&self, runs: &Runs, threshold: u8, side: Side) -> bool {
        match side {
            Side::Winner => self.game.total_room(runs) <= threshold + 1,
            Side::Loser => self.game.floor(runs) + 1 >= threshold,
        }
    }

    /// The mover needs only one of the best moves.
    fn demands_on_mover(&self, runs: &Runs, moves: &[Described], is_best: &[bool], side: Side) -> Demands {
        let mut demands = Demands { costs: [u8::MAX; SCALES], risk: 1.0 };
        for at in (0..moves.len()).filter(|&at| is_best[at]) {
            let now = costs(self.game, runs, moves, at, is_best);
            let later = &self.entry(&moves[at].played.after).demands[side as usize];
            for (scale, cost) in demands.costs.iter_mut().enumerate() {
                *cost = now[scale].max(later.costs[scale]).min(*cost);
            }
            demands.risk *= CARELESSNESS + (1.0 - CARELESSNESS) * later.risk;
        }
        demands
    }

    /// The other player must be ready for each of them.
    fn demands_on_other(&self, moves: &[Described], is_best: &[bool], side: Side) -> Demands {
        let mut demands = Demands::NONE;
        for at in (0..moves.len()).filter(|&at| is_best[at]) {
            let later = &self.entry(&moves[at].played.after).demands[side as usize];
            for (cost, &later) in demands.costs.iter_mut().zip(&later.costs) {
                *cost = later.max(*cost);
            }
            demands.risk += (1.0 - demands.risk) * later.risk;
        }
        demands
    }
}
