//! Asks whether the game ends within the turns that are left, as the tutorial does.

use rustc_hash::FxHashMap;
use stripwise::banner::{Outcome, Player};

use super::super::Solution;
use super::super::int::{Int, int, range};
use super::super::mutation::{deeper, slip, slip_of, spend};
use super::{Banner, Input, MOVE_STEPS};

pub const SOLUTION: Solution<Banner> = Solution { file: file!(), is_held_out: false, solve };

/// Lengths, the shortest first.
pub type Runs = Vec<i64>;

/// For each length: what a move can leave, the nim-value, and the shortest run that plays alike.
pub struct Tables {
    pub n: Int,
    pub splits: Vec<Vec<[i64; 2]>>,
    pub nims: Vec<Int>,
    pub twins: Vec<i64>,
}

impl Tables {
    pub fn new(n: Int, longest: Int) -> Self {
        let mut tables = Self { n, splits: Vec::new(), nims: Vec::new(), twins: Vec::new() };
        for length in range(0, longest + 1) {
            let mut splits = Vec::new();
            for left in range(0, (length - n) / 2 + 1) {
                let [a, b] = [left, length - n - left].map(|part| tables.twins[part]);
                splits.push([a.min(b), a.max(b)]);
            }
            splits.sort_unstable();
            splits.dedup();
            let nim = tables.nim_of(length, &splits);
            tables.splits.push(splits);
            tables.nims.push(nim);
            tables.twins.push(tables.twin_of_last());
        }
        tables
    }

    fn nim_of(&self, length: Int, splits: &[[i64; 2]]) -> Int {
        if let Some(period) = slip_of("nim-values have a period from the start", &[34])
            && self.n.0 == 2
            && length.0 >= period + 2
        {
            return self.nims[Int(length.0 - period)];
        }
        let reached: Vec<i64> =
            splits.iter().map(|&[a, b]| (self.nims[Int(a)] ^ self.nims[Int(b)]).0).collect();
        let nim = (0..).find(|value| !reached.contains(value)).unwrap();
        Int(nim.min(slip_of("nim-values stop at", &[1, 3, 4, 5, 7, 8, 9, 10, 15]).unwrap_or(nim)))
    }

    fn twin_of_last(&self) -> i64 {
        let last = self.splits.len() - 1;
        let room = |length: usize| length / self.n.0 as usize;
        let is_alike = |&other: &usize| {
            let is_as_roomy = room(other) == room(last);
            if let Some(least) = slip_of("twins share room and nim-value, from room", &[0, 4, 6, 9, 12]) {
                if room(last) >= least {
                    return is_as_roomy && self.nims[other].0 == self.nims[last].0;
                }
            } else if let Some(most) = slip_of("twins share their room, up to", &[2, 3]) {
                if room(last) <= most {
                    return is_as_roomy;
                }
            } else if slip("twins have as many splits") {
                return is_as_roomy && self.splits[other].len() == self.splits[last].len();
            }
            self.splits[other] == self.splits[last]
        };
        (0..=last).find(is_alike).unwrap() as i64
    }

    pub fn nim_sum(&self, runs: &[i64]) -> Int {
        let mut sum = int(0);
        for &run in runs {
            sum = sum ^ self.nims[Int(run)];
        }
        Int(sum.0 & slip_of("the nim-sum is cut to the mask", &[3, 7, 15]).unwrap_or(-1))
    }
}

fn solve(input: &Input) -> Outcome {
    let mut gaps = input.gaps();
    if slip("the last run is lost") {
        gaps.pop();
    }
    let longest = gaps.iter().copied().max().unwrap_or(0);
    let longest = longest.min(slip_of("tables stop at", &[63, 100, 127, 150, 199]).unwrap_or(longest));
    let tables = Tables::new(Int(input.n), Int(longest));
    gaps.retain(|&gap| Int(gap) >= tables.n);
    gaps.truncate(slip_of("runs are kept up to", &[8, 10, 16, 19, 20]).unwrap_or(gaps.len()));
    let mut start: Runs = gaps.iter().map(|&gap| tables.twins[Int(gap.min(longest))]).collect();
    start.sort_unstable();
    if start.is_empty() {
        return if slip("no first move loses") { Outcome::Win(Player::Samuel) } else { Outcome::Tie };
    }
    let turns = input.x.min(slip_of("X is capped at", &[10, 15, 16, 18, 19]).unwrap_or(input.x));
    let winner = if tables.nim_sum(&start) == 0 { Player::Samuel } else { Player::Tina };
    let mut search = Search { tables, memo: FxHashMap::default() };
    if search.ends_within(&start, Int(turns)) { Outcome::Win(winner) } else { Outcome::Tie }
}

struct Search {
    tables: Tables,
    memo: FxHashMap<Vec<i64>, bool>,
}

struct Move {
    run: i64,
    parts: [i64; 2],
    after: Runs,
}

#[derive(Clone, Copy, Debug)]
enum Key {
    NoTurns,
    Set,
    Total,
    TotalAndCount,
    Rooms,
    Nims,
    RoomsAndNims,
    Summary,
    Longest(usize),
    Shortest(usize),
    Hash(i64),
}

#[derive(Clone, Copy, Debug)]
enum Only {
    NoWaste,
    WasteIfAny,
    WithinCells(i64),
    WithinBanners(i64),
    EndsAndMiddle,
    LongestRuns(usize),
    ShortestRuns(usize),
    FirstByLength(usize),
    LastByLength(usize),
    Likeliest(usize),
}

const ONLY: &[Only] = &[
    Only::NoWaste,
    Only::WasteIfAny,
    Only::WithinCells(0),
    Only::WithinCells(3),
    Only::WithinCells(10),
    Only::WithinCells(25),
    Only::WithinBanners(1),
    Only::WithinBanners(2),
    Only::WithinBanners(3),
    Only::WithinBanners(5),
    Only::EndsAndMiddle,
    Only::LongestRuns(1),
    Only::LongestRuns(2),
    Only::LongestRuns(3),
    Only::ShortestRuns(1),
    Only::ShortestRuns(2),
    Only::ShortestRuns(3),
    Only::FirstByLength(1),
    Only::FirstByLength(3),
    Only::FirstByLength(8),
    Only::LastByLength(1),
    Only::LastByLength(3),
    Only::LastByLength(8),
    Only::Likeliest(1),
    Only::Likeliest(2),
    Only::Likeliest(3),
    Only::Likeliest(4),
    Only::Likeliest(6),
    Only::Likeliest(10),
    Only::Likeliest(20),
];

impl Search {
    fn ends_within(&mut self, runs: &[i64], turns: Int) -> bool {
        let key = self.key(runs, turns);
        if let Some(&known) = self.memo.get(&key) {
            return known;
        }
        let ends = deeper(|| self.search(runs, turns));
        self.memo.insert(key, ends);
        ends
    }

    fn search(&mut self, runs: &[i64], turns: Int) -> bool {
        let sum = self.tables.nim_sum(runs);
        if sum > 0 {
            let mut moves = self.moves(runs, sum);
            moves.sort_by_cached_key(|played| self.room(&played.after).0);
            if let Some(only) = slip_of("the winner tries only", ONLY) {
                self.restrict(&mut moves, runs, only);
            }
            return moves.iter().any(|played| self.ends_within(&played.after, turns - 1));
        }
        // The loser is to move, so the number of moves left is even.
        if self.ceiling(runs) / 2 <= turns / 2 {
            return true;
        }
        if self.floor(runs) > turns / 2 * 2 {
            return false;
        }
        let mut moves = self.moves(runs, sum);
        moves.sort_by_cached_key(|played| -self.floor(&played.after).0);
        if let Some(only) = slip_of("the loser tries only", ONLY) {
            self.restrict(&mut moves, runs, only);
        }
        moves.iter().all(|played| self.ends_within(&played.after, turns - 1))
    }

    /// Every move of the loser's, or those of the winner's that keep the win.
    fn moves(&self, runs: &[i64], sum: Int) -> Vec<Move> {
        let nims = &self.tables.nims;
        let mut moves = Vec::new();
        for (at, &run) in runs.iter().enumerate() {
            if runs[..at].contains(&run) {
                continue;
            }
            for &parts in &self.tables.splits[Int(run)] {
                let change = nims[Int(run)] ^ (nims[Int(parts[0])] ^ nims[Int(parts[1])]);
                if sum == 0 || change == sum {
                    let mut after = [&runs[..at], &parts, &runs[at + 1..]].concat();
                    after.retain(|&run| run > 0);
                    after.sort_unstable();
                    moves.push(Move { run, parts, after });
                }
            }
        }
        spend(MOVE_STEPS * moves.len() as u64);
        moves
    }

    /// Keeps only some of the moves, unless that leaves none.
    fn restrict(&self, moves: &mut Vec<Move>, runs: &[i64], only: Only) {
        let n = self.tables.n.0;
        let wastes = |played: &Move| played.run / n - played.parts[0] / n - played.parts[1] / n == 2;
        let mut lengths = runs.to_vec();
        lengths.dedup();
        let is_kept = |at: usize| {
            let played = &moves[at];
            match only {
                Only::NoWaste => !wastes(played),
                Only::WasteIfAny => wastes(played),
                Only::WithinCells(cells) => played.parts[0] <= cells,
                Only::WithinBanners(banners) => played.parts[0] <= banners * n,
                Only::EndsAndMiddle => played.parts[0] == 0 || played.parts[1] - played.parts[0] <= 1,
                Only::LongestRuns(most) => lengths.iter().filter(|&&run| run > played.run).count() < most,
                Only::ShortestRuns(most) => lengths.iter().filter(|&&run| run < played.run).count() < most,
                Only::FirstByLength(most) => {
                    moves.iter().filter(|other| other.after < played.after).count() < most
                }
                Only::LastByLength(most) => {
                    moves.iter().filter(|other| other.after > played.after).count() < most
                }
                Only::Likeliest(most) => at < most,
            }
        };
        let kept: Vec<bool> = (0..moves.len()).map(is_kept).collect();
        if kept.contains(&true) {
            let mut kept = kept.into_iter();
            moves.retain(|_| kept.next().unwrap());
        }
    }

    fn room(&self, runs: &[i64]) -> Int {
        let mut room = int(0);
        for &run in runs {
            room = room + Int(run) / self.tables.n;
        }
        room
    }

    /// The game lasts no longer.
    fn ceiling(&self, runs: &[i64]) -> Int {
        let n = self.tables.n.0;
        let room = self.room(runs);
        if let Some(share) = slip_of("each run wastes one in", &[4, 6, 8, 10, 12, 16]) {
            return Int(room.0 - runs.iter().map(|run| run / n / share).sum::<i64>());
        }
        if let Some(share) = slip_of("the game wastes one in", &[6, 10, 14, 20]) {
            return Int(room.0 - room.0 / share);
        }
        room
    }

    /// The loser, to move, can make the game last this long.
    fn floor(&self, runs: &[i64]) -> Int {
        let n = self.tables.n;
        let room = self.room(runs);
        let guesses = [(1, 4), (0, 4), (0, 3), (2, 5), (3, 5), (3, 6), (4, 6), (4, 7), (6, 8), (8, 10)];
        if let Some((offset, share)) = slip_of("a run wastes at most (room + a) / b", &guesses) {
            return Int(room.0 - runs.iter().map(|run| (run / n.0 + offset) / share).sum::<i64>());
        }
        if let Some((offset, share)) = slip_of("the game wastes at most (room + a) / b", &guesses) {
            return Int(room.0 - (room.0 + offset) / share);
        }
        if let Some(most) = slip_of("the game wastes at most", &[1, 2, 3, 4, 5]) {
            return Int(room.0 - most);
        }
        if let Some(more) = slip_of("the game wastes one for each run, and", &[0, 1, 2]) {
            return Int(room.0 - runs.len() as i64 - more);
        }
        let mut waste = int(0);
        for &run in runs {
            waste = waste + (Int(run) / n + 2) / 4;
        }
        room - waste
    }

    fn key(&self, runs: &[i64], turns: Int) -> Vec<i64> {
        let keys = [
            Key::NoTurns,
            Key::Set,
            Key::Total,
            Key::TotalAndCount,
            Key::Rooms,
            Key::Nims,
            Key::RoomsAndNims,
            Key::Summary,
            Key::Longest(2),
            Key::Longest(3),
            Key::Longest(5),
            Key::Shortest(2),
            Key::Shortest(3),
            Key::Shortest(5),
            Key::Hash(3),
            Key::Hash(10),
        ];
        let room = |&run: &i64| run / self.tables.n.0;
        let nim = |&run: &i64| self.tables.nims[Int(run)].0;
        let total: i64 = runs.iter().sum();
        let mut key = match slip_of("the memo's key is", &keys) {
            None => runs.to_vec(),
            Some(Key::NoTurns) => return runs.to_vec(),
            Some(Key::Set) => runs.chunk_by(|a, b| a == b).map(|equal| equal[0]).collect(),
            Some(Key::Total) => vec![total],
            Some(Key::TotalAndCount) => vec![total, runs.len() as i64],
            Some(Key::Rooms) => runs.iter().map(room).collect(),
            Some(Key::Nims) => runs.iter().map(nim).collect(),
            Some(Key::RoomsAndNims) => runs.iter().map(room).chain(runs.iter().map(nim)).collect(),
            Some(Key::Summary) => vec![self.room(runs).0, self.tables.nim_sum(runs).0, runs.len() as i64],
            Some(Key::Longest(most)) => runs.iter().rev().take(most).copied().collect(),
            Some(Key::Shortest(most)) => runs.iter().take(most).copied().collect(),
            Some(Key::Hash(base)) => {
                vec![runs.iter().fold(0, |hash: i64, run| hash.wrapping_mul(base) ^ run)]
            }
        };
        key.push(turns.0);
        key
    }
}
