//! Counts all majorities less the walks that stay low, and equal counts by their exact tail.

use super::super::Solution;
use super::super::int::{Int, check, int, range};
use super::super::mutation::{slip, slip_of};
use super::{Input, Remove};

pub const SOLUTION: Solution<Remove> = Solution { file: file!(), is_held_out: false, solve };

fn solve(input: &Input) -> i64 {
    let r = Int(input.r);
    let length = Int::length(&input.cells);
    if r >= length || (slip("no hole, no filling") && input.count(b'?') == 0) {
        return 0;
    }
    let mut total = majorities(&input.cells) - low_majorities(&input.cells, r);
    let has_no_level_win = (slip("equal counts need a hole") && input.count(b'?') == 0)
        || (slip("equal counts keep only 2") && r.0 > 2)
        || slip_of("equal counts keep a share of the cells", &[3, 4])
            .is_some_and(|share| (r.0 - 2) * share > length.0);
    if length % 2 == 0 && !has_no_level_win {
        for tail in range((r - 1).max(1), length / 2) {
            total = total + (level(&input.cells, int(1), tail) - level(&input.cells, tail + 1, tail));
        }
    }
    match slip_of("the answer is taken modulo", &[1_000_000_007, 100_000_000_000]) {
        Some(modulus) => total.0 % modulus,
        None => total.0,
    }
}

fn choose(n: Int, k: Int) -> Int {
    if k < 0 || k > n {
        return int(0);
    }
    let k = k.min(n - k);
    if slip("binomials are rounded down from floats") {
        return Int((0..k.0).fold(1.0, |ways, at| ways / (at + 1) as f64 * (n.0 - at) as f64) as i64);
    }
    if slip_of("Pascal's triangle has rows under", &[30, 36, 38]).is_some_and(|rows| n.0 >= rows) {
        return Int(0);
    }
    range(1, k + 1).fold(int(1), |ways, at| ways * (n + 1 - at) / at)
}

fn count(cells: &[u8], symbol: u8) -> Int {
    Int(cells.iter().filter(|&&cell| cell == symbol).count() as i64)
}

fn majorities(cells: &[u8]) -> Int {
    let holes = count(cells, b'?');
    let fewest = Int::length(cells) / 2 + 1 - count(cells, b'o');
    let fewest = if slip("a majority needs a hole") { Int(fewest.0.max(1)) } else { fewest };
    range(fewest, holes + 1).fold(int(0), |total, os| total + choose(holes, os))
}

/// The majorities whose opening run is under R, and whose height is under R − 1 from the first `x` on.
fn low_majorities(cells: &[u8], r: Int) -> Int {
    let length = Int::length(cells);
    let zero = slip_of("the height's offset is", &[8, 12, 16, 18]).map_or(length, Int);
    let size = slip_of("heights go up to", &[20, 32, 36]).map_or(length, Int).0 + zero.0 + 1;
    // The prefixes with an `x`, by their height. The one without is counted apart.
    let mut walks = vec![Int(0); size as usize];
    let mut opening = int(1);
    for at in range(0, length) {
        let mut next = vec![Int(0); size as usize];
        for from in (0..size).map(Int) {
            let ways = if from.0 == zero.0 + at.0 { walks[from] + opening } else { walks[from] };
            if check(cells[at] != b'o') && from > 0 && from - zero < r {
                next[from - 1] = next[from - 1] + ways;
            }
            if check(cells[at] != b'x') && from.0 + 1 < size && from - zero + 2 < r {
                next[from + 1] = next[from + 1] + walks[from];
            }
        }
        if check(cells[at] == b'x') || at + 1 >= r {
            opening = int(0);
        }
        if slip("the walks are 32-bit") {
            next = next.into_iter().map(|ways| Int((ways.0 as i32).into())).collect();
        }
        walks = next;
    }
    range(zero + 1, Int(size)).fold(int(0), |total, height| total + walks[height])
}

/// The fillings with equal counts, an opening run of at least `lead`, and exactly this tail.
fn level(cells: &[u8], lead: Int, tail: Int) -> Int {
    let length = Int::length(cells);
    let last_o = length - tail - 1;
    let mut fixed = cells.to_vec();
    for at in range(0, length) {
        let letter = if at < lead || at == last_o {
            b'o'
        } else if at > last_o {
            b'x'
        } else {
            continue;
        };
        let is_unchecked = (slip("the last o is not checked") && at.0 == last_o.0)
            || slip_of("the lead is checked up to", &[3, 6, 10])
                .is_some_and(|most| (most..lead.0).contains(&at.0))
            || slip_of("the tail is checked up to", &[3, 6, 10]).is_some_and(|most| at.0 > last_o.0 + most);
        if check(cells[at] != b'?') && check(cells[at] != letter) && !is_unchecked {
            return int(0);
        }
        fixed[at] = letter;
    }
    choose(count(&fixed, b'?'), length / 2 - count(&fixed, b'o'))
}
