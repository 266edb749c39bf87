//! Finds the game's length by alpha-beta search, with a table of proved bounds.

use rustc_hash::FxHashMap;
use stripwise::banner::{Outcome, Player};

use super::super::Solution;
use super::super::int::{Int, check, int};
use super::super::mutation::{deeper, slip, slip_of, spend};
use super::deadline::{Runs, Tables};
use super::{Banner, Input, MOVE_STEPS};

pub const SOLUTION: Solution<Banner> = Solution { file: file!(), is_held_out: false, solve };

fn solve(input: &Input) -> Outcome {
    let gaps = input.gaps();
    let x = Int(input.x);
    let tables = Tables::new(Int(input.n), Int(gaps.iter().copied().max().unwrap_or(0)));
    let start = position(gaps.iter().map(|&gap| tables.twins[Int(gap)]));
    let mut search = Search { tables, known: FxHashMap::default(), visits: 0 };
    let length = search.length_by_parts(&start, x);
    if length < 1 || length > x {
        Outcome::Tie
    } else if search.tables.nim_sum(&start) == 0 {
        Outcome::Win(Player::Samuel)
    } else {
        Outcome::Win(Player::Tina)
    }
}

fn position(runs: impl Iterator<Item = i64>) -> Runs {
    let mut runs: Runs = runs.filter(|&run| run > 0).collect();
    runs.sort_unstable();
    runs
}

#[derive(Clone, Copy)]
struct Interval {
    low: Int,
    high: Int,
}

struct Search {
    tables: Tables,
    known: FxHashMap<Runs, Interval>,
    visits: usize,
}

/// Runs whose length is found apart from the others', and added.
#[derive(Clone, Copy, Debug)]
enum Apart {
    Pairs,
    NimZero,
    RoomUpTo(i64),
    RoomFrom(i64),
}

/// What is taken to make two moves in a run alike.
#[derive(Clone, Copy, Debug)]
enum Alike {
    NimSum,
    NimSumAndRoom,
    Nims,
    Rooms,
    RoomsAndNims,
}

impl Search {
    fn length_by_parts(&mut self, runs: &[i64], x: Int) -> Int {
        let choices = [
            Apart::Pairs,
            Apart::NimZero,
            Apart::RoomUpTo(1),
            Apart::RoomUpTo(3),
            Apart::RoomFrom(6),
            Apart::RoomFrom(14),
        ];
        let Some(apart) = slip_of("lengths add, for", &choices) else {
            return self.length(runs, Interval { low: x, high: x + 1 }, &[], 0);
        };
        let mut parts = [Runs::new(), Runs::new()];
        for equal in runs.chunk_by(i64::eq) {
            for (at, &run) in equal.iter().enumerate() {
                let is_apart = match apart {
                    Apart::Pairs => at < equal.len() / 2 * 2,
                    Apart::NimZero => self.tables.nims[Int(run)].0 == 0,
                    Apart::RoomUpTo(room) => run / self.tables.n.0 <= room,
                    Apart::RoomFrom(room) => run / self.tables.n.0 >= room,
                };
                parts[usize::from(is_apart)].push(run);
            }
        }
        let window = Interval { low: Int(0), high: Int(x.0 + 1) };
        Int(parts.iter().map(|part| self.length(part, window, &[], 0).0).sum())
    }

    /// The length if it is inside the window, and otherwise a bound that shows on which side it is.
    /// `fresh` is what the last move left.
    fn length(&mut self, runs: &[i64], window: Interval, fresh: &[i64], depth: usize) -> Int {
        let mut bounds = self.known.get(runs).copied().unwrap_or_else(|| self.first_bounds(runs));
        if bounds.low >= window.high || bounds.low == bounds.high {
            return bounds.low;
        }
        if bounds.high <= window.low {
            return bounds.high;
        }
        self.visits += 1;
        let is_too_deep = |most: usize| depth >= most;
        let is_too_late = |most: usize| self.visits > most;
        if slip_of("the room is the length from depth", &[1, 2, 4, 6, 8, 10]).is_some_and(is_too_deep)
            || slip_of("the room is the length after visits", &[30, 100, 300, 1_000]).is_some_and(is_too_late)
        {
            return bounds.high;
        }
        if slip_of("the floor is the length from depth", &[1, 2, 4, 6, 8, 10]).is_some_and(is_too_deep)
            || slip_of("the floor is the length after visits", &[30, 100, 300, 1_000])
                .is_some_and(is_too_late)
        {
            return bounds.low;
        }
        let length = deeper(|| self.best(runs, window, fresh, depth));
        if length > window.low || slip("an upper bound is stored as exact") {
            bounds.low = length;
        }
        if length < window.high || slip("a lower bound is stored as exact") {
            bounds.high = length;
        }
        self.known.insert(runs.to_vec(), bounds);
        length
    }

    fn first_bounds(&self, runs: &[i64]) -> Interval {
        let mut low = int(0);
        let mut high = int(0);
        for &run in runs {
            let room = Int(run) / self.tables.n;
            low = low + (room * 3 + 1) / 4;
            high = high + room;
        }
        let parity = self.tables.nim_sum(runs).min(1);
        if let Some(percent) = slip_of("a game lasts this percentage of its room", &[80, 85, 90]) {
            low.0 = high.0 * percent / 100;
        }
        if let Some(room) = slip_of("nothing more is wasted up to a room of", &[5, 7, 9, 12])
            && high.0 <= room
        {
            low.0 = high.0 - 1;
        }
        if let Some(room) = slip_of("two moves are wasted from a room of", &[10, 16, 20])
            && high.0 >= room
        {
            high.0 = (high.0 - 2).max(low.0 + 1);
        }
        Interval { low: low + (low + parity) % 2, high: high - (high + parity) % 2 }
    }

    fn best(&mut self, runs: &[i64], mut window: Interval, fresh: &[i64], depth: usize) -> Int {
        let is_winner = self.tables.nim_sum(runs) > 0;
        let mut moves = self.moves(runs);
        if is_winner {
            let is_fresh = |played: &Move| fresh.contains(&played.run);
            if slip("the winner answers in the same run") && moves.iter().any(is_fresh) {
                moves.retain(is_fresh);
            }
            let leaves_pairs =
                |played: &Move| played.after.chunk_by(i64::eq).all(|equal| equal.len() % 2 == 0);
            if slip("the winner mirrors") && moves.iter().any(leaves_pairs) {
                moves.retain(leaves_pairs);
            }
        }
        let orders: [fn(&Move) -> i64; 4] = [
            |played| played.after.iter().sum(),
            |played| played.after.len() as i64,
            |played| played.after.iter().map(|run| run * run).sum(),
            |played| played.parts[0] * played.parts[1],
        ];
        let beams = [0, 1, 2, 3].map(|order| [1, 2, 5, 12].map(|width| (order, width)));
        let beam = if is_winner {
            slip_of("the winner's beam has (order, width)", beams.as_flattened())
        } else {
            slip_of("the loser's beam has (order, width)", beams.as_flattened())
        };
        if let Some((order, width)) = beam {
            moves.sort_by_key(orders[order]);
            moves.truncate(width);
        }
        moves.sort_by_cached_key(|played| {
            let room: i64 = played.after.iter().map(|run| run / self.tables.n.0).sum();
            if is_winner { room } else { -room }
        });
        let mut best = if is_winner { int(200) } else { int(0) };
        for played in moves {
            let later = Interval { low: window.low - 1, high: window.high - 1 };
            let length = self.length(&played.after, later, &played.parts, depth + 1) + 1;
            if is_winner {
                best = best.min(length);
                window.high = window.high.min(best);
            } else {
                best = best.max(length);
                window.low = window.low.max(best);
            }
            if window.low >= window.high {
                break;
            }
        }
        best
    }

    fn moves(&self, runs: &[i64]) -> Vec<Move> {
        let tables = &self.tables;
        let sum = tables.nim_sum(runs);
        let likenesses =
            [Alike::NimSum, Alike::NimSumAndRoom, Alike::Nims, Alike::Rooms, Alike::RoomsAndNims];
        let alike = slip_of("one move is tried of those with the same", &likenesses);
        let stride = slip_of("the shorter part is a multiple of", &[2, 3, 5]).unwrap_or(1);
        let mut moves = Vec::new();
        for (at, &run) in runs.iter().enumerate() {
            let mut tried = Vec::new();
            for &parts in &tables.splits[Int(run)] {
                let change = tables.nim_sum(&parts) ^ tables.nims[Int(run)];
                let is_allowed = if sum == 0 { parts[0] % stride == 0 } else { change == sum };
                if !is_allowed || check(runs[..at].contains(&run)) {
                    continue;
                }
                if let Some(alike) = alike {
                    let likeness = self.likeness(parts, alike);
                    if tried.contains(&likeness) {
                        continue;
                    }
                    tried.push(likeness);
                }
                let after = position(runs[..at].iter().chain(&runs[at + 1..]).chain(&parts).copied());
                moves.push(Move { run, parts, after });
            }
        }
        spend(MOVE_STEPS * moves.len() as u64);
        moves
    }

    fn likeness(&self, parts: [i64; 2], alike: Alike) -> Vec<i64> {
        let nims = parts.map(|part| self.tables.nims[Int(part)].0);
        let rooms = parts.map(|part| part / self.tables.n.0);
        match alike {
            Alike::NimSum => vec![nims[0] ^ nims[1]],
            Alike::NimSumAndRoom => vec![nims[0] ^ nims[1], rooms[0] + rooms[1]],
            Alike::Nims => nims.to_vec(),
            Alike::Rooms => rooms.to_vec(),
            Alike::RoomsAndNims => [rooms, nims].concat(),
        }
    }
}

struct Move {
    run: i64,
    parts: [i64; 2],
    after: Runs,
}
