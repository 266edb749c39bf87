//! Asks whether the winner can waste enough room, and merges runs by their shape instead of by a table.

use rustc_hash::FxHashMap;
use stripwise::banner::{Outcome, Player};

use super::super::Solution;
use super::super::int::{Int, check, int, range};
use super::super::mutation::{deeper, slip, slip_of, spend};
use super::{Banner, Input, MOVE_STEPS};

pub const SOLUTION: Solution<Banner> = Solution { file: file!(), is_held_out: true, solve };

fn solve(input: &Input) -> Outcome {
    let n = Int(input.n);
    let x = Int(input.x);
    let mut runs = Vec::new();
    let mut run = int(0);
    for cell in input.strip.bytes().chain([b'1']) {
        if cell == b'0' {
            run = run + 1;
        } else {
            runs.push(run.0);
            run = int(0);
        }
    }
    let room = Int(runs.iter().map(|&run| (Int(run) / n).0).sum());
    if room == 0 || room > x * 2 {
        return Outcome::Tie;
    }
    if slip_of("it is a tie if the room is above X by", &[1, 2, 3, 4]).is_some_and(|more| room.0 > x.0 + more)
    {
        return Outcome::Tie;
    }
    let mut search = Search::new(n, Int(runs.iter().copied().max().unwrap_or(0)) + n);
    let start = search.position(runs.iter().map(|&run| search.shape(Int(run)).0).collect());
    let winner = if search.nim_sum(&start) > 0 { Player::Tina } else { Player::Samuel };
    if n == 1 {
        return if room <= x { Outcome::Win(winner) } else { Outcome::Tie };
    }
    // Tina's wins take an odd number of moves, and Samuel's an even number.
    let moves = if winner == Player::Tina { x - (x + 1) % 2 } else { x - x % 2 };
    if search.can_waste(&start, room - moves) { Outcome::Win(winner) } else { Outcome::Tie }
}

struct Search {
    n: Int,
    nims: Vec<Int>,
    /// For each length, the most that it adds to the waste.
    wastes: Vec<Int>,
    /// By length, and by whether they are the winner's.
    known_splits: FxHashMap<(i64, bool), Vec<Split>>,
    memo: FxHashMap<(Vec<i64>, i64), bool>,
}

struct Split {
    parts: [i64; 2],
    waste: Int,
    /// What it does to the nim-sum.
    change: Int,
}

struct Move {
    waste: Int,
    after: Vec<i64>,
}

impl Search {
    fn new(n: Int, longest: Int) -> Self {
        let mut nims: Vec<Int> = Vec::new();
        let bits = slip_of("the set of nim-values has this many bits", &[4, 6, 8]).unwrap_or(64);
        let reach = slip_of("nim-values come from the first splits", &[8, 16, 32, 64]).unwrap_or(i64::MAX);
        for length in range(0, longest + 1) {
            let mut reached = 0u64;
            for left in range(0, length - n + 1).take(reach as usize) {
                let value = nims[left] ^ nims[length - left - n];
                reached |= 1 << value.0.rem_euclid(bits);
            }
            nims.push(Int(reached.trailing_ones().into()));
        }
        let wastes = (0..).zip(&nims).map(|(run, &nim)| most_waste_in(Int(run), nim, n)).collect();
        Self { n, nims, wastes, known_splits: FxHashMap::default(), memo: FxHashMap::default() }
    }

    fn nim_sum(&self, runs: &[i64]) -> Int {
        runs.iter().fold(int(0), |sum, &run| sum ^ self.nims[Int(run)])
    }

    /// A run plays alike however much it lacks for one more banner, beyond its room and one.
    fn shape(&self, run: Int) -> Int {
        let next = run / self.n + 1;
        let lack = next * self.n - run;
        let cap = slip_of("what a run lacks matters up to", &[1, 2, 3, 4, 6, 8]).unwrap_or(lack.0);
        let share = slip_of("what a run lacks matters up to a share of its room", &[2, 3]).unwrap_or(1);
        next * self.n - Int(lack.0.min(cap)).min(Int((next.0 + share - 1) / share))
    }

    /// Two runs that take exactly one move each cancel.
    fn position(&self, mut runs: Vec<i64>) -> Vec<i64> {
        runs.retain(|&run| Int(run) >= self.n);
        let count = runs.len();
        runs.retain(|&run| Int(run) >= self.n * 2);
        let spare_moves = Int((count - runs.len()) as i64);
        if spare_moves % 2 == 1 {
            runs.push(self.n.0);
        }
        runs.sort_unstable();
        if let Some(room) = slip_of("pairs cancel up to a room of", &[2, 3, 4, 6, 9]) {
            let kept =
                |equal: &[i64]| if equal[0] / self.n.0 <= room { equal.len() % 2 } else { equal.len() };
            runs = runs.chunk_by(i64::eq).flat_map(|equal| &equal[..kept(equal)]).copied().collect();
        }
        if let Some(room) = slip_of("runs of nim-value 0 are dropped up to a room of", &[4, 6, 10]) {
            runs.retain(|&run| run / self.n.0 > room || self.nims[Int(run)].0 > 0);
        }
        runs
    }

    fn can_waste(&mut self, runs: &[i64], goal: Int) -> bool {
        if goal <= 0 {
            return true;
        }
        if goal > self.most_waste(runs) {
            return false;
        }
        let key = self.key(runs, goal);
        if let Some(&known) = self.memo.get(&key) {
            return known;
        }
        let sum = self.nim_sum(runs);
        let mut moves = self.moves(runs, sum);
        moves.sort_by_cached_key(|played| {
            let hope = 4 * played.waste.0 + self.most_waste(&played.after).0;
            if sum.0 == 0 { hope } else { -hope }
        });
        let mut reaches = |played: &Move| deeper(|| self.can_waste(&played.after, goal - played.waste));
        let can = if sum == 0 { moves.iter().all(&mut reaches) } else { moves.iter().any(&mut reaches) };
        self.memo.insert(key, can);
        can
    }

    fn most_waste(&self, runs: &[i64]) -> Int {
        runs.iter().fold(int(0), |most, &run| most + self.wastes[Int(run)])
    }

    fn key(&self, runs: &[i64], goal: Int) -> (Vec<i64>, i64) {
        let mut key = runs.to_vec();
        if let Some(bits) = slip_of("the key is a hash with this many bits", &[6, 8, 10, 12, 14]) {
            let hash =
                runs.iter().fold(0u64, |hash, &run| (hash ^ run as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
            key = vec![(hash >> (64 - bits)) as i64];
        } else if let Some(bits) = slip_of("the key has this many bits for a length", &[3, 4, 5, 6]) {
            key = runs.iter().map(|run| run % (1 << bits)).collect();
        } else if let Some(power) = slip_of("the key is a sum of powers", &[2, 3]) {
            key = vec![runs.iter().map(|run| run.pow(power)).sum()];
        } else if slip("the key is the product") {
            key = vec![runs.iter().copied().fold(1, i64::wrapping_mul)];
        } else if slip("the key is the xor") {
            key = vec![runs.iter().fold(0, |xor, run| xor ^ run)];
        } else if slip("the key is the ends and the count") {
            key = runs.first().into_iter().chain(runs.last()).copied().chain([runs.len() as i64]).collect();
        }
        (key, goal.0.min(slip_of("the key has the goal up to", &[0, 2]).unwrap_or(goal.0)))
    }

    /// What a player can do in one run.
    fn splits(&self, run: Int, is_winner: bool) -> Vec<Split> {
        let n = self.n;
        let mut splits: Vec<Split> = Vec::new();
        for left in range(0, (run - n) / 2 + 1) {
            let right = run - n - left;
            let parts = [left, right].map(|part| self.shape(part).0);
            if !self.is_overlooked(left.0, right.0, is_winner)
                && splits.iter().all(|other| other.parts != parts)
            {
                let waste = run / n - (left / n + right / n + 1);
                let change = self.nims[run] ^ (self.nims[left] ^ self.nims[right]);
                splits.push(Split { parts, waste, change });
            }
        }
        splits
    }

    fn moves(&mut self, runs: &[i64], sum: Int) -> Vec<Move> {
        let is_winner = sum.0 != 0;
        let mut moves = Vec::new();
        for (at, &run) in runs.iter().enumerate() {
            if runs[..at].contains(&run) {
                continue;
            }
            if !self.known_splits.contains_key(&(run, is_winner)) {
                self.known_splits.insert((run, is_winner), self.splits(Int(run), is_winner));
            }
            for split in &self.known_splits[&(run, is_winner)] {
                if !check(is_winner) || split.change == sum {
                    let after = self.position([&runs[..at], &runs[at + 1..], &split.parts].concat());
                    moves.push(Move { waste: split.waste, after });
                }
            }
        }
        spend(MOVE_STEPS * moves.len() as u64);
        let most = if sum.0 == 0 {
            slip_of("the loser tries the first moves", &[1, 2, 4, 8, 16, 32])
        } else {
            slip_of("the winner tries the first moves", &[1, 2, 4, 8, 16])
        };
        moves.truncate(most.unwrap_or(moves.len()));
        moves
    }

    fn is_overlooked(&self, left: i64, right: i64, is_winner: bool) -> bool {
        let n = self.n.0;
        if is_winner {
            (slip("the winner never plays at an end of a long run") && left == 0 && right >= 4 * n)
                || (slip("the winner never halves a long run") && left == right && left >= 4 * n)
                || (slip("the winner never leaves two long runs") && left >= 8 * n)
        } else {
            (slip("the loser leaves a multiple of N") && left % n != 0)
                || (slip("the loser leaves no move on one side") && left >= n)
                || (slip("the loser leaves at most a spare move on one side") && left >= 2 * n)
                || (slip("the loser keeps to the outer quarters") && 3 * left > right)
                || (slip("the loser keeps to the ends and the middle half") && left > 0 && 3 * left < right)
                || (slip("the loser never halves a run") && left == right && left > 0)
                || (slip("the loser leaves a nim-value under 2") && self.nims[Int(left)].0 > 1)
        }
    }
}

fn most_waste_in(run: Int, nim: Int, n: Int) -> Int {
    let room = run / n;
    let cap = slip_of("a run wastes at most", &[1, 2, 3]).unwrap_or(room.0);
    let is_safe = slip_of("nothing is wasted up to a room of", &[2, 3, 4, 5])
        .is_some_and(|up_to| room.0 <= up_to)
        || (slip("nothing is wasted at nim-value 1") && nim.0 == 1)
        || (slip("nothing is wasted in an odd room") && room.0 % 2 == 1)
        || (slip("nothing is wasted in a full run") && (run.0 + 1) % n.0 == 0);
    if is_safe { Int(0) } else { Int(((room + 2) / 4).0.min(cap)) }
}
