//! Counts prefixes by whether they have saved R, and equal counts by binomials, as the tutorial does.

use super::super::Solution;
use super::super::int::{Int, check, int, range};
use super::super::mutation::{slip, slip_of};
use super::{Input, Remove};

pub const SOLUTION: Solution<Remove> = Solution { file: file!(), is_held_out: false, solve };

fn solve(input: &Input) -> i64 {
    if let Some(answer) = shortcut(input) {
        return answer;
    }
    let r = Int(input.r.min(slip_of("R is capped at", &[20, 21, 32, 38, 39]).unwrap_or(input.r)));
    let total = (majority_wins(&input.cells, r) + level_wins(&input.cells, r)).0;
    if let Some(bits) = slip_of("the total keeps its low bits", &[31, 32, 36, 37]) {
        return total % (1 << bits);
    }
    if slip("the total is a float") { total as f32 as i64 } else { total }
}

/// An answer that seems plain without counting.
fn shortcut(input: &Input) -> Option<i64> {
    let length = input.cells.len() as i64;
    let [os, xs, holes] = [b'o', b'x', b'?'].map(|symbol| input.count(symbol));
    let lead = input.cells.iter().take_while(|&&cell| cell == b'o').count() as i64;
    let r = input.r;
    let none_counts = (slip("half the cells are x") && 2 * xs >= length)
        || (slip("R is all the possible o") && r >= os + holes)
        || (slip("R is above the fixed o") && r > os && holes < 4)
        || (slip("R is above the best surplus") && r > os + holes - xs + 2)
        || (slip("R is within one of the length") && r >= length - 1)
        || (slip("R is far above half") && 4 * r > 3 * length)
        || (slip("there are few cells") && length < 4);
    let all_count = (slip("the lead saves R") && lead >= r && 2 * os >= length)
        || (slip("a majority keeps 1") && r == 1 && 2 * os >= length)
        || (slip("a majority keeps 3") && r <= 3 && 2 * os > length)
        || (slip("a majority keeps its surplus and 3") && r <= os - xs - holes + 3 && 2 * os > length);
    if none_counts {
        Some(0)
    } else if all_count {
        Some(1 << holes)
    } else {
        None
    }
}

fn majority_wins(cells: &[u8], r: Int) -> Int {
    let length = Int::length(cells);
    let size = slip_of("the table's size is", &[32, 39, 40]).unwrap_or(64);
    // The prefixes by their number of `o`, and then by whether they have saved enough.
    let mut ways = vec![[Int(0); 2]; size];
    ways[int(0)][0] = int(1);
    for at in range(0, length) {
        let mut longer = vec![[Int(0); 2]; size];
        for before in range(0, at + 1) {
            for letter in [b'o', b'x'] {
                if check(cells[at] != b'?') && check(cells[at] != letter) {
                    continue;
                }
                let os = if letter == b'o' { before + 1 } else { before };
                let saves = saved(os, (at + 1) - os, at, length) >= r;
                for had_enough in [false, true] {
                    let has_enough = usize::from(check(had_enough) || saves);
                    let mut sum = longer[os][has_enough] + ways[before][usize::from(had_enough)];
                    if let Some(bits) = slip_of("the table keeps its low bits", &[31, 32, 34]) {
                        sum.0 %= 1 << bits;
                    }
                    longer[os][has_enough] = sum;
                }
            }
        }
        ways = longer;
    }
    let mut total = int(0);
    for os in range(0, length) {
        if os * 2 > length {
            total = total + ways[os][1];
        }
    }
    total
}

/// What Ciel can save of a prefix.
fn saved(os: Int, xs: Int, at: Int, length: Int) -> Int {
    let is_ignored = slip_of("prefixes count up to", &[20, 32, 38]).is_some_and(|most| at.0 >= most)
        || slip_of("prefixes count with x up to", &[8, 12, 16]).is_some_and(|most| xs.0 > most)
        || (slip("a prefix needs an x") && xs.0 == 0)
        || (slip("the first cell is no prefix") && at.0 == 0)
        || (slip("the whole is no prefix") && at.0 + 1 == length.0);
    if is_ignored { Int(0) } else { os - (xs - 1).max(0) }
}

fn level_wins(cells: &[u8], r: Int) -> Int {
    let length = Int::length(cells);
    let half = length / 2;
    let mut total = int(0);
    if length % 2 == 1 || r > half {
        return total;
    }
    let longest_lead = slip_of("leads stop before", &[4, 8, 12, 16, 19]).unwrap_or(half.0);
    for lead in range(1, Int(half.0.min(longest_lead))) {
        let tail = lead.max(r - 1);
        let mut fits = check(cells[lead] != b'o');
        for at in range(0, lead) {
            fits &= check(cells[at] != b'x');
        }
        for at in range(length - tail, length) {
            fits &= check(cells[at] != b'o');
        }
        if slip("the tail is exact") {
            fits &= cells[Int(length.0 - tail.0 - 1)] != b'x';
        }
        let mut holes = int(0);
        let mut wanted = half - lead;
        for at in range(lead + 1, length - tail) {
            match cells[at] {
                b'?' => holes = holes + 1,
                b'o' => wanted = wanted - 1,
                _ => {}
            }
        }
        if check(fits) && wanted >= 0 && wanted <= holes {
            total = total + choose(holes, wanted);
        } else if slip("the first lead that fails is the last") {
            break;
        }
    }
    total
}

fn choose(n: Int, k: Int) -> Int {
    if slip("factorials overflow") {
        let factorial = |n: i64| (1..=n).fold(1i64, i64::wrapping_mul);
        return Int(factorial(n.0) / factorial(k.0) / factorial(n.0 - k.0));
    }
    if slip("there is no way to choose from nothing") && n.0 == 0 {
        return Int(0);
    }
    let mut ways = int(1);
    for taken in range(0, k) {
        ways = ways * (n - taken) / (taken + 1);
    }
    match slip_of("binomials keep their low bits", &[31, 32, 33]) {
        Some(bits) => Int(ways.0 % (1 << bits)),
        None => ways,
    }
}
