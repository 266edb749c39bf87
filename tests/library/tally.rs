//! Tallies of many holes, against counts, plain recurrences and each other.

use std::collections::HashMap;

use fastrand::Rng;
use stripwise::remove::{Count, Outcome};
use stripwise::{Budget, Monitor, Progress};

use crate::recurrences::{count_by_states, draws_by_runs};
use crate::remove::{pattern, random_pattern, wins};

/// A tally that must come from two halves that meet. Nothing else in a tally reports progress.
fn tally_by_halves(text: &str, threads: usize) -> Vec<(Outcome, Count)> {
    let monitor = Monitor::new();
    let tally = pattern(text).tally(&Budget::new().threads(threads).monitor(&monitor)).unwrap();
    let Some(Progress::Steps(done, steps)) = monitor.take_progress() else {
        panic!("the halves did not meet");
    };
    // The last reports of several threads may come in any order.
    assert!(done == steps || threads > 1 && done < steps, "{done} of {steps}");
    tally
}

fn wins_in(tally: &[(Outcome, Count)], r: usize) -> Count {
    tally.iter().filter(|row| wins(row.0, r)).map(|row| &row.1).sum()
}

#[test]
fn a_big_tally_agrees_with_each_count_and_a_plain_recurrence() {
    let mut rng = Rng::with_seed(13);
    let random = (0..60).map(|_| {
        let cells = rng.usize(70..400);
        random_pattern(&mut rng, cells)
    });
    let long_leads = ["?", "??????o", "?o", "?????xo"].map(|cells| format!("o{}x", cells.repeat(71)));
    let mut tallied = 0;
    for text in random.chain(long_leads).filter(|text| pattern(text).holes() > 63) {
        let tally = tally_by_halves(&text, 1);
        for r in 0..=text.len() {
            assert_eq!(wins_in(&tally, r), pattern(&text).count(r as u64), "{text} {r}");
        }
        for r in [1, 2, 9, 40] {
            assert_eq!(wins_in(&tally, r), count_by_states(&text, r), "{text} {r}");
        }
        tallied += 1;
    }
    assert!(tallied >= 40, "{tallied}");
}

/// At an even length Toastman wins just if he is ahead, and keeps the mirror's largest surplus. An `x`
/// after the mirror's first cell gives Ciel the same wins, since her first move can delete it.
#[test]
fn toastmans_wins_in_a_big_tally_are_ciels_in_the_mirror() {
    let mut rng = Rng::with_seed(14);
    for cells in (200..260).step_by(2) {
        let inner: String = (2..cells).map(|_| rng.choice(['o', 'x', '?', '?', '?']).unwrap()).collect();
        let text = format!("o{inner}x");
        let swapped = inner.replace('o', "X").replace('x', "O");
        let mirror: String = swapped.chars().rev().collect();
        let for_ciel = pattern(&format!("ox{mirror}x"));
        let tally = tally_by_halves(&text, 1);
        for r in 0..cells {
            let keeps_r = |row: &&(Outcome, Count)| matches!(row.0, Outcome::Toastman(left) if left >= r);
            let his: Count = tally.iter().filter(keeps_r).map(|row| &row.1).sum();
            assert_eq!(his, for_ciel.count(r as u64), "{text} {r}");
        }
    }
}

#[test]
fn the_longest_tallies_agree_with_some_counts() {
    let mut rng = Rng::with_seed(15);
    let random: String = (0..4_997).map(|_| rng.choice(['o', 'x', '?']).unwrap()).collect();
    for inner in ["?".repeat(4_998), random] {
        let text = format!("o{inner}x");
        let tally = tally_by_halves(&text, 3);
        for r in [1, 2, 3, 60, 61, 700, 1_500, 2_500, 4_999] {
            assert_eq!(wins_in(&tally, r), pattern(&text).count(r as u64), "{r}");
        }
    }
}

#[test]
fn a_big_tally_is_the_sum_of_the_tallies_with_one_hole_filled() {
    let mut rng = Rng::with_seed(5);
    let tally = |text: &str| pattern(text).tally(&Budget::new().threads(2)).unwrap();
    // At 64 holes the whole takes the path for big numbers, and its halves the one for words.
    for fixed in 2..12 {
        let mut inner: Vec<char> = "?"
            .repeat(if fixed < 10 { 64 } else { 150 })
            .chars()
            .chain("ox".chars().cycle().take(fixed - 2))
            .collect();
        rng.shuffle(&mut inner);
        let text = format!("o{}x", String::from_iter(inner));
        let mut halves: HashMap<Outcome, Count> = HashMap::new();
        for (outcome, count) in ["o", "x"].iter().flat_map(|letter| tally(&text.replacen('?', letter, 1))) {
            *halves.entry(outcome).or_default() += count;
        }
        assert_eq!(tally(&text).into_iter().collect::<HashMap<_, _>>(), halves, "{text}");
    }
}

/// A tally's draws are what its other results leave, so this checks those too.
#[test]
fn the_draws_of_a_big_tally_agree_with_a_count_by_runs() {
    let mut rng = Rng::with_seed(8);
    let mut beyond_a_word = 0;
    for text in (2..160).map(|cells| random_pattern(&mut rng, cells)) {
        let tally = pattern(&text).tally(&Budget::new()).unwrap();
        let draws: Count = tally.into_iter().filter(|row| row.0 == Outcome::Draw).map(|row| row.1).sum();
        assert_eq!(draws, draws_by_runs(&text), "{text}");
        beyond_a_word += usize::from(draws > Count::from(u64::MAX));
    }
    assert!(beyond_a_word >= 20, "{beyond_a_word}");
}
