//! RemoveGame's counts by plain recurrences, which reach much further than minimax.

use stripwise::remove::Count;

fn occurrences(cells: &[u8], symbol: u8) -> usize {
    cells.iter().filter(|&&cell| cell == symbol).count()
}

/// Whether the pattern can open with `lead` letters `o` and close with `tail` letters `x`.
fn runs_fit(pattern: &[u8], lead: usize, tail: usize) -> bool {
    !pattern[..lead].contains(&b'x') && !pattern[pattern.len() - tail..].contains(&b'o')
}

/// Whether Ciel can save `r` of the `os` letters `o` in a prefix of this length.
fn saves(r: usize, os: usize, length: usize) -> bool {
    let xs = length - os;
    os >= r + xs.saturating_sub(1)
}

/// Applies the closed form cell by cell, sharing nothing with the library's barriers and binomials.
pub fn count_by_states(pattern: &str, r: usize) -> Count {
    wins_with_a_majority(pattern.as_bytes(), r) + wins_with_equal_counts(pattern.as_bytes(), r)
}

fn wins_with_a_majority(pattern: &[u8], r: usize) -> Count {
    // The number of prefixes for each count of `o`: those that have not saved r, and those that have.
    let no_prefixes = vec![[Count::ZERO, Count::ZERO]; pattern.len() + 1];
    let mut ways = no_prefixes.clone();
    ways[0][0] = Count::ONE;
    for (length, &cell) in (1..).zip(pattern) {
        let mut next = no_prefixes.clone();
        for letter in [b'o', b'x'] {
            if cell != letter && cell != b'?' {
                continue;
            }
            for (os_before, [not_saved, saved]) in ways[..length].iter().enumerate() {
                let os = os_before + usize::from(letter == b'o');
                next[os][usize::from(saves(r, os, length))] += not_saved;
                next[os][1] += saved;
            }
        }
        ways = next;
    }
    ways[pattern.len() / 2 + 1..].iter().map(|[_, saved]| saved).sum()
}

fn wins_with_equal_counts(pattern: &[u8], r: usize) -> Count {
    let half = pattern.len() / 2;
    let mut total = Count::ZERO;
    if pattern.len() % 2 == 1 || r > half {
        return total;
    }
    let mut factorials = vec![Count::ONE];
    for n in 1..=pattern.len() {
        factorials.push(&factorials[n - 1] * n);
    }
    for lead in 1..half {
        let tail = lead.max(r.saturating_sub(1));
        let middle = &pattern[lead + 1..pattern.len() - tail];
        let holes = occurrences(middle, b'?');
        let os = lead + occurrences(middle, b'o');
        if runs_fit(pattern, lead, tail) && pattern[lead] != b'o' && (os..=os + holes).contains(&half) {
            let missing_os = half - os;
            total += &factorials[holes] / (&factorials[missing_os] * &factorials[holes - missing_os]);
        }
    }
    total
}

/// The count for an odd length and r ≥ 2, where only a majority wins, by Pascal's rule cell by cell.
pub fn residue_by_states(pattern: &str, r: usize, modulus: u32) -> u64 {
    // By how many holes are `o`: all prefixes, and those that have not saved r.
    let mut all = vec![1];
    let mut not_saved = vec![1];
    let mut os = 0;
    for (length, cell) in (1..).zip(pattern.bytes()) {
        os += usize::from(cell == b'o');
        if cell == b'?' {
            all = next_row(&all, modulus);
            not_saved = next_row(&not_saved, modulus);
        }
        while !not_saved.is_empty() && saves(r, os + not_saved.len() - 1, length) {
            not_saved.pop();
        }
    }
    let missing_os = (pattern.len() / 2 + 1).saturating_sub(os);
    let modulus = u64::from(modulus);
    let with_majority =
        |row: Vec<u32>| row.into_iter().skip(missing_os).map(u64::from).sum::<u64>() % modulus;
    (with_majority(all) + modulus - with_majority(not_saved)) % modulus
}

/// One step of Pascal's rule.
fn next_row(row: &[u32], modulus: u32) -> Vec<u32> {
    let Some(&last) = row.last() else {
        return Vec::new();
    };
    let mut next = Vec::with_capacity(row.len() + 1);
    next.push(row[0]);
    next.extend(row.iter().zip(&row[1..]).map(|(left, right)| {
        let sum = left.wrapping_add(*right);
        sum.min(sum.wrapping_sub(modulus))
    }));
    next.push(last);
    next
}

/// The draws, from the rules' closed form, for each opening and closing run in turn.
pub fn draws_by_runs(pattern: &str) -> Count {
    let pattern = pattern.as_bytes();
    let cells = pattern.len();
    let os = cells / 2;
    let is_even = cells.is_multiple_of(2);
    let mut triangle = vec![vec![Count::ONE]];
    for n in 0..cells {
        let sums = triangle[n].windows(2).map(|pair| &pair[0] + &pair[1]);
        triangle.push([Count::ONE].into_iter().chain(sums).chain([Count::ONE]).collect());
    }
    let mut draws = Count::ZERO;
    if is_even && runs_fit(pattern, os, os) {
        // In this filling nobody can move.
        draws += 1u8;
    }
    for lead in 1..os {
        for tail in 1..cells - os {
            let drawn = if is_even { lead > tail } else { lead < tail };
            if let [b'x' | b'?', middle @ .., b'o' | b'?'] = &pattern[lead..cells - tail]
                && drawn
                && runs_fit(pattern, lead, tail)
                && let Some(missing_os) = os.checked_sub(lead + 1 + occurrences(middle, b'o'))
                && let Some(ways) = triangle[occurrences(middle, b'?')].get(missing_os)
            {
                draws += ways;
            }
        }
    }
    draws
}
