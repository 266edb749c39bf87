//! A right solution for each game, and plausible wrong ones: `solutions GAME MISTAKE`.
//! The judge's tests compile this file on its own.

use std::collections::HashMap;

fn remove(pattern: &str, r: i64, mistake: &str) -> String {
    let r = r + i64::from(mistake == "more-than-r") - i64::from(mistake == "r-too-low");
    let cells = pattern.len() as i64;
    // Prefixes by their `o`, whether they have reached r, and their opening `o` and closing `x`.
    let mut ways = HashMap::from([((0, false, 0, 0), 1u64)]);
    for (at, cell) in (1..).zip(pattern.chars()) {
        let mut next = HashMap::new();
        for (&(os, reached, lead, tail), count) in &ways {
            for is_o in [true, false].into_iter().filter(|&is_o| cell == '?' || (cell == 'o') == is_o) {
                let os = os + i64::from(is_o);
                let saved = match mistake {
                    "first-move-forgotten" => os - (at - os),
                    "first-move-always" => os - (at - os) + 1,
                    "final-counts" => if at == cells { os } else { 0 },
                    _ => os - (at - os - 1).max(0),
                };
                let state = (os, reached || saved >= r, lead + i64::from(os == at), if is_o { 0 } else { tail + 1 });
                *next.entry(state).or_insert(0) += count;
            }
        }
        if mistake == "table-32" {
            next.values_mut().for_each(|count| *count = u64::from(*count as u32));
        }
        ways = next;
    }
    let wins = |&(os, reached, lead, tail): &(i64, bool, i64, i64)| match (2 * os - cells, mistake) {
        (1.., _) => reached,
        (0, "level-missed") => false,
        (0, "draws-win") if lead > tail || lead == os => r <= lead,
        (-1, "draws-win") => lead < os && lead < tail && r <= lead,
        (0, "over-is-won") => lead <= tail && tail + 1 >= r,
        (0, "strictly-longer-tail") => lead < tail && tail + 1 >= r,
        (0, _) => lead < os && lead <= tail && tail + 1 >= r,
        _ => false,
    };
    let total: u64 = ways.iter().filter(|(state, _)| wins(state)).map(|(_, count)| count).sum();
    match mistake {
        "signed-32" => (total as i32).to_string(),
        "unsigned-32" => (total as u32).to_string(),
        "modulo" => (total % 1009).to_string(),
        "holes-counted-once" => total.min(1).to_string(),
        _ => total.to_string(),
    }
}

/// How long a game with permanent banners lasts if the winner hurries and the loser stalls.
fn length(mut runs: Vec<usize>, n: usize, known: &mut HashMap<Vec<usize>, usize>) -> usize {
    runs.retain(|&run| run >= n);
    runs.sort_unstable();
    if n == 1 || runs.iter().all(|&run| run < 2 * n) {
        return runs.iter().map(|run| run / n).sum();
    }
    if let Some(&length) = known.get(&runs) {
        return length;
    }
    let mut lengths = vec![];
    for (at, &run) in runs.iter().enumerate() {
        for left in 0..=(run - n) / 2 {
            lengths.push(1 + length([&runs[..at], &[left, run - n - left], &runs[at + 1..]].concat(), n, known));
        }
    }
    let best = *lengths.iter().filter(|&length| length % 2 == 1).min().or(lengths.iter().max()).unwrap();
    *known.entry(runs).or_insert(best)
}

fn banner(strip: &str, n: usize, x: usize, mistake: &str) -> String {
    let mut runs: Vec<usize> = strip.split('1').map(str::len).collect();
    match mistake {
        "last-run-dropped" if runs.len() > 1 => drop(runs.pop()),
        "exact-fit" => runs.retain(|&run| run == n),
        _ => {}
    }
    let threshold = length(runs.clone(), n, &mut HashMap::new());
    if threshold == 0 {
        return if mistake == "no-first-move-loses" { "Samuel" } else { "Tie" }.into();
    }
    let most: usize = runs.iter().map(|run| run / n).sum();
    let length = match mistake {
        "nim-values-alone" => 0,
        "x-too-short" => threshold + 1,
        "x-too-long" => threshold - 1,
        "x-in-rounds" => threshold.div_ceil(2),
        "always-tie" => usize::MAX,
        "fewest-banners" => runs.iter().map(|run| (run + n - 1) / (2 * n - 1)).sum(),
        "most-banners" => most,
        "most-banners-by-parity" => most - (most - threshold) % 2,
        "shallow-search" if threshold > 16 => usize::MAX,
        _ => threshold,
    };
    let last = if mistake == "parity-of-room" { most } else { threshold };
    if length <= x { ["Samuel", "Tina"][last % 2] } else { "Tie" }.into()
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let answer = match (&*arguments[1], &input.split_whitespace().collect::<Vec<_>>()[..]) {
        ("remove", [pattern, r]) => remove(pattern, r.parse().unwrap(), &arguments[2]),
        ("banner", [strip, _, n, x]) => banner(strip, n.parse().unwrap(), x.parse().unwrap(), &arguments[2]),
        _ => panic!("unexpected input: {input:?}"),
    };
    println!("{answer}");
}
