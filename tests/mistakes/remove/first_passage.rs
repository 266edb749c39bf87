//! Tries every filling of a few holes. With more, it counts majorities by where they first save R, and
//! equal counts by their lead and their tail.

use super::super::Solution;
use super::super::int::{Int, check, int, range};
use super::super::mutation::{slip, slip_of};
use super::{Input, Remove};

pub const SOLUTION: Solution<Remove> = Solution { file: file!(), is_held_out: true, solve };

/// Up to this many holes, every filling is tried.
const FEW_HOLES: i64 = 3;

fn solve(input: &Input) -> i64 {
    let r = Int(input.r);
    if input.count(b'?') <= FEW_HOLES {
        return fillings(input.cells.clone(), r).0;
    }
    let tables = Tables::new(&input.cells);
    (majority_wins(&input.cells, r, &tables) + level_wins(&input.cells, r, &tables)).0
}

fn fillings(mut cells: Vec<u8>, r: Int) -> Int {
    let Some(hole) = cells.iter().position(|&cell| cell == b'?') else {
        return if kept(&cells) >= r { int(1) } else { int(0) };
    };
    cells[hole] = b'o';
    let with_o = fillings(cells.clone(), r);
    cells[hole] = b'x';
    with_o + fillings(cells, r)
}

/// What Ciel wins a field with, or 0.
fn kept(cells: &[u8]) -> Int {
    let length = Int::length(cells);
    let lead = Int(cells.iter().take_while(|&&cell| cell == b'o').count() as i64);
    let tail = Int(cells.iter().rev().take_while(|&&cell| cell == b'x').count() as i64);
    let mut height = lead;
    let mut best = lead;
    for at in range(lead, length) {
        height = if cells[at] == b'o' { height + 1 } else { height - 1 };
        let is_ignored = (slip("a prefix that dips under 0 ends the search") && height.0 < 0)
            || (slip("only the first half can be saved") && 2 * at.0 > length.0 + 4);
        if is_ignored {
            let os = cells.iter().filter(|&&cell| cell == b'o').count();
            height.0 = 2 * os as i64 - length.0;
            break;
        }
        best = best.max(height + 1);
    }
    let is_over = lead + tail == length && !slip("a finished game goes on");
    if height > 0 {
        best
    } else if height == 0 && !is_over && lead <= tail {
        if slip("a race keeps the lead and one") { Int(lead.0 + 1) } else { tail + 1 }
    } else {
        int(0)
    }
}

struct Tables {
    pascal: Vec<Vec<Int>>,
    /// For each prefix, its holes, its `o` and its `x`.
    holes: Vec<Int>,
    os: Vec<Int>,
    xs: Vec<Int>,
}

impl Tables {
    fn new(cells: &[u8]) -> Self {
        let running = |symbol: u8| {
            let mut counts = vec![int(0)];
            for &cell in cells {
                counts.push(counts[counts.len() - 1] + Int((cell == symbol).into()));
            }
            counts
        };
        let holes = running(b'?');
        let rows = holes[cells.len()] + 1;
        let mut pascal = vec![vec![Int(0); 42]; 42];
        for n in range(0, rows) {
            pascal[n][0] = int(1);
            for k in range(1, n + 1) {
                pascal[n][k] = pascal[n - 1][k] + pascal[n - 1][k - 1];
                if slip("the triangle is unsigned 32-bit") {
                    pascal[n][k].0 &= 0xffff_ffff;
                }
            }
        }
        Self { pascal, holes, os: running(b'o'), xs: running(b'x') }
    }

    /// The ways for the cells from `start` to just before `end` to have this many `o`.
    fn ways(&self, start: Int, end: Int, os: Int) -> Int {
        let holes = self.holes[end] - self.holes[start];
        let wanted = os - (self.os[end] - self.os[start]);
        let wanted = if slip("too many o count as just enough") { Int(wanted.0.max(0)) } else { wanted };
        if wanted < 0 || wanted > holes { int(0) } else { self.pascal[holes][wanted] }
    }
}

fn majority_wins(cells: &[u8], r: Int, tables: &Tables) -> Int {
    let length = Int::length(cells);
    let mut total = int(0);
    // The prefixes that have not saved R, by their `x`.
    let mut waiting = vec![Int(0); 42];
    waiting[0] = int(1);
    for end in range(1, length + 1) {
        let cell = cells[end - 1];
        let mut next = vec![Int(0); 42];
        let most_xs = slip_of("a prefix has fewer x than", &[10, 15, 18, 19]).unwrap_or(end.0 + 1);
        for xs in range(0, end + 1).take(most_xs as usize) {
            let mut ways = if check(cell != b'x') { waiting[xs] } else { int(0) };
            if check(cell != b'o') && xs > 0 {
                ways = ways + waiting[xs - 1];
            }
            let os = end - xs;
            let has_saved = if xs == 0 { os >= r } else { os - xs + 1 >= r };
            if !has_saved {
                next[xs] = ways;
            } else if ways.0 != 0 {
                total = total + ways * endings(end, os, length, tables);
            }
        }
        waiting = next;
    }
    total
}

/// The ways to go on to a majority from a prefix with this many `o`.
fn endings(start: Int, os: Int, length: Int, tables: &Tables) -> Int {
    if slip("a prefix with half the o has won") && 2 * os.0 >= length.0 {
        return Int(1 << (tables.holes[length].0 - tables.holes[start].0));
    }
    let mut endings = int(0);
    for all in range(length / 2 + 1, length) {
        endings = endings + tables.ways(start, length, all - os);
    }
    if slip("the endings are 32-bit") { Int((endings.0 as i32).into()) } else { endings }
}

fn level_wins(cells: &[u8], r: Int, tables: &Tables) -> Int {
    let length = Int::length(cells);
    let half = length / 2;
    let mut total = int(0);
    if half * 2 < length {
        return total;
    }
    for lead in range(1, half) {
        if tables.xs[lead] > 0 || check(cells[lead] == b'o') {
            continue;
        }
        let longest = slip_of("the tail is at most this much longer", &[2, 6, 12])
            .map_or(half.0, |more| lead.0 + more + 1);
        for tail in range(lead, Int(longest.min(half.0))) {
            let last_o = length - tail - 1;
            let fits = tables.os[last_o + 1] == tables.os[length] && check(cells[last_o] != b'x');
            if fits && tail + 1 >= r {
                total = total + tables.ways(lead + 1, last_o, half - lead - 1);
            }
        }
        if slip("the shortest lead is the only one") {
            break;
        }
    }
    total
}
