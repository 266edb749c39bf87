//! How a failing case is made simpler, and how it splits into its fillings.

use std::iter::repeat_with;

use fastrand::Rng;

use crate::judge::{Parts, cuts, smaller};
use crate::remove::Field;
use crate::remove::case::Case;

/// Up to this many cells, two cuts at once are tried too. They can keep equal counts equal.
const TWO_CUTS_CELLS: usize = 16;
/// How many of the `?` are tried as a letter.
const FILLED_HOLES: usize = 256;
/// Up to this many holes, every filling is a part. Beyond, as many are drawn.
const ALL_FILLINGS_HOLES: usize = 8;

impl Case {
    /// For text that is known to be a pattern.
    pub(super) fn of(pattern: &str, r: u64) -> Self {
        Self { pattern: pattern.parse().expect("it starts with o, ends with x, and has only cells"), r }
    }
}

/// Shorter patterns, then smaller R, and then patterns with one `?` less.
pub(super) fn simpler(case: &Case) -> impl Iterator<Item = Case> + use<> {
    let pattern = case.pattern.to_string();
    let cells = pattern.len() as u64;
    let r = case.r;

    let shorter = shorter_patterns(&pattern).flat_map(move |text| {
        let scaled = r.saturating_mul(text.len() as u64).div_ceil(cells);
        [scaled, r, r.saturating_sub(1).max(1)].map(|r| Case::of(&text, r))
    });
    let same_pattern = case.pattern.clone();
    let lower = smaller(r as usize).map(move |r| Case { pattern: same_pattern.clone(), r: r as u64 });
    let holes: Vec<usize> = pattern.match_indices('?').take(FILLED_HOLES).map(|(at, _)| at).collect();
    let filled = holes.into_iter().flat_map(move |at| {
        ["o", "x"].map(|letter| Case::of(&[&pattern[..at], letter, &pattern[at + 1..]].concat(), r))
    });
    shorter.chain(lower).chain(filled)
}

fn shorter_patterns(pattern: &str) -> impl Iterator<Item = String> + use<> {
    let mut cut_twice = Vec::new();
    if pattern.len() <= TWO_CUTS_CELLS {
        let one_shorter = inner_cuts(pattern).filter(|text| text.len() + 1 == pattern.len());
        cut_twice.extend(one_shorter.flat_map(|text| inner_cuts(&text)));
    }
    inner_cuts(pattern).chain(cut_twice)
}

/// The first cell and the last stay.
fn inner_cuts(pattern: &str) -> impl Iterator<Item = String> + use<> {
    cuts(pattern.to_owned(), 1..pattern.len() - 1)
}

/// A count is the sum of its fillings' counts, each of which is 0 or 1.
pub(super) fn fillings(case: &Case) -> Parts<Case> {
    let text = case.pattern.to_string();
    let r = case.r;
    if let Ok(field) = text.parse::<Field>() {
        let result = match field.outcome().winner() {
            Some((winner, left)) => format!("{winner} wins it with {left} left"),
            None => "it is a draw".into(),
        };
        let fault_if_right = format!("this single filling is misjudged: {result}");
        return Parts { cases: Box::new(std::iter::empty()), fault_if_right };
    }
    if let Some(pattern) = case.pattern.as_pattern()
        && pattern.holes() <= ALL_FILLINGS_HOLES
    {
        let cases: Vec<Case> = pattern.fillings().map(|field| Case::of(&field.to_string(), r)).collect();
        let fault_if_right =
            format!("each of the {} fillings is right alone, so the fault is in the adding up", cases.len());
        return Parts { cases: Box::new(cases.into_iter()), fault_if_right };
    }
    let count = 1 << ALL_FILLINGS_HOLES;
    let mut rng = Rng::with_seed(0);
    let drawn = repeat_with(move || Case::of(&random_filling(&text, &mut rng), r));
    Parts {
        cases: Box::new(drawn.take(count)),
        fault_if_right: format!(
            "{count} random fillings are each right alone, so the fault seems to be in the adding up"
        ),
    }
}

/// The share of `o` is drawn too, so that the fillings have all kinds of result.
fn random_filling(pattern: &str, rng: &mut Rng) -> String {
    let share = rng.f64();
    let fill = |cell| match cell {
        '?' if rng.f64() < share => 'o',
        '?' => 'x',
        letter => letter,
    };
    pattern.chars().map(fill).collect()
}
