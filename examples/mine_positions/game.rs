//! The game with permanent banners of one width.

use smallvec::SmallVec;

use super::MAX_CELLS;

/// A position: the runs that take a banner, the shortest first. Each is the shortest that plays alike.
pub type Runs = SmallVec<[u8; 16]>;

pub struct Game {
    pub n: usize,
    /// For each length, the two parts that a move can leave, the shorter first.
    splits: Vec<Vec<[u8; 2]>>,
    nims: Vec<u8>,
    twins: Vec<u8>,
}

pub struct Move {
    /// The run that it is made in.
    pub run: u8,
    pub parts: [u8; 2],
    pub after: Runs,
}

impl Game {
    pub fn new(n: usize) -> Self {
        let mut game = Self { n, splits: Vec::new(), nims: Vec::new(), twins: Vec::new() };
        for length in 0..=MAX_CELLS {
            let mut splits = Vec::new();
            if let Some(rest) = length.checked_sub(n) {
                splits.extend((0..=rest / 2).map(|left| [game.twins[left], game.twins[rest - left]]));
            }
            splits.sort_unstable();
            splits.dedup();
            let reached: Vec<u8> = splits.iter().map(|parts| game.nim_sum(parts)).collect();
            let nim = (0..).find(|value| !reached.contains(value)).expect("some value is missing");
            let twin = game.splits.iter().position(|other| *other == splits).unwrap_or(length);
            game.splits.push(splits);
            game.nims.push(nim);
            game.twins.push(twin as u8);
        }
        game
    }

    pub fn position(&self, lengths: impl IntoIterator<Item = u8>) -> Runs {
        let twins = lengths.into_iter().map(|length| self.twins[usize::from(length)]);
        let mut runs: Runs = twins.filter(|&run| run > 0).collect();
        runs.sort_unstable();
        runs
    }

    /// Every move of the loser's, or those of the winner's that keep the win. They come by run, the
    /// shortest first, and then from the run's end to its middle.
    pub fn moves(&self, runs: &[u8]) -> Vec<Move> {
        let sum = self.nim_sum(runs);
        let mut moves = Vec::new();
        for (at, &run) in runs.iter().enumerate() {
            if runs[..at].contains(&run) {
                continue;
            }
            for &parts in &self.splits[usize::from(run)] {
                if sum == 0 || sum == self.nim(run) ^ self.nim_sum(&parts) {
                    let after =
                        self.position(runs[..at].iter().chain(&runs[at + 1..]).chain(&parts).copied());
                    moves.push(Move { run, parts, after });
                }
            }
        }
        moves
    }

    pub fn nim(&self, run: u8) -> u8 {
        self.nims[usize::from(run)]
    }

    pub fn nim_sum(&self, runs: &[u8]) -> u8 {
        runs.iter().fold(0, |sum, &run| sum ^ self.nim(run))
    }

    pub fn room(&self, run: u8) -> u8 {
        run / self.n as u8
    }

    /// No game lasts longer.
    pub fn total_room(&self, runs: &[u8]) -> u8 {
        runs.iter().map(|&run| self.room(run)).sum()
    }

    /// The loser can make the game last this long.
    pub fn floor(&self, runs: &[u8]) -> u8 {
        runs.iter().map(|&run| self.room(run) - (self.room(run) + 2) / 4).sum()
    }
}
