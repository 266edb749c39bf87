//! What the judge needs to know of RemoveGame: its cases, how they shrink, and how it is misread.

use std::iter::repeat_with;

use clap::Args;
use fastrand::Rng;

use super::Modulo;
use crate::Budget;
use crate::aim::Cases;
use crate::cli::failure::Failure;
use crate::cli::judge::{Misreading, Seen, Statement, Tests, cuts, smaller};
use crate::remove::question::CountWins as Count;
use crate::remove::{self, Field, LongPattern, MAX_TALLY_CELLS, Outcome, Pattern, aim};

/// Up to this many holes, every filling of a wrong count is tried alone. Beyond, as many are drawn.
const ALL_FILLINGS: usize = 8;
/// Draws are counted up to this many cells.
const DRAW_CELLS: usize = 500;

#[derive(Args)]
pub struct Bounds {
    /// The longest pattern, and the largest R: up to 100,000, or a million with a prime --mod
    #[arg(long, value_name = "CELLS", default_value = "40", value_parser = clap::value_parser!(u32).range(2..=aim::Bounds::MAX_CELLS as i64))]
    max_cells: u32,
    #[command(flatten)]
    modulo: Modulo,
}

impl Bounds {
    /// Refuses patterns that are too long to count.
    pub fn checked(&self) -> Result<&Self, Failure> {
        let most = self.modulo.modulus.map_or(Pattern::MAX_CELLS, LongPattern::max_cells);
        if self.max_cells as usize > most {
            return Err(Failure::input(format_args!(
                "--max-cells above {most} needs --mod with a prime between it and 2^31, such as 998244353"
            )));
        }
        Ok(self)
    }
}

fn values(case: &str) -> (&str, usize) {
    let (pattern, r) = case.split_once(' ').unwrap_or_default();
    (pattern, r.parse().unwrap_or(usize::MAX))
}

/// The last 64 bits of a count.
fn low_word(count: &str) -> u64 {
    count.bytes().fold(0, |word, digit| word.wrapping_mul(10).wrapping_add(u64::from(digit - b'0')))
}

/// How many characters a draw leaves depends on the line of play, so only at R = 1 must all count.
fn counts_draws(seen: &mut Seen<Count>) -> Option<bool> {
    let (pattern, r) = values(seen.case);
    let pattern: Pattern = pattern.parse().ok().filter(|_| pattern.len() <= DRAW_CELLS)?;
    let tally = pattern.tally(&seen.oracle.share()).ok()?;
    let draws = tally
        .into_iter()
        .find(|(outcome, _)| *outcome == Outcome::Draw)
        .unwrap_or((Outcome::Draw, 0u8.into()))
        .1;
    let (least, actual): (remove::Count, remove::Count) =
        (seen.expected.parse().ok()?, seen.actual.parse().ok()?);
    let most = &least + draws;
    Some(if r == 1 { actual == most } else { (least..=most).contains(&actual) })
}

impl Tests for Bounds {
    type Job = Count;
    type Aimed = aim::Case;

    const STATEMENT: &'static Statement = &Statement {
        values: &[&["field", "pattern", "s"], &["R"]],
        optional: None,
        method: Some("countWinning"),
        samples: ["o????x 1", "o????x 4", "o????x 5"],
    };

    fn job(&self) -> Count {
        Count { modulus: self.modulo.modulus }
    }

    fn cases(&self, seed: u64, count: usize, budget: &Budget) -> Result<Cases<aim::Case>, Failure> {
        Ok(aim::Bounds::new(self.max_cells as usize).map_err(Failure::input)?.cases(seed, count, budget)?)
    }

    fn line(pattern: &str, numbers: &[Option<u64>]) -> String {
        format!("{} {}", pattern.to_lowercase(), numbers[0].unwrap_or_default())
    }

    fn simpler(&self, case: &str, _: Budget) -> Box<dyn Iterator<Item = String>> {
        let (pattern, r) = values(case);
        let (cells, whole) = (pattern.len(), pattern.to_owned());
        let cut = |text: String| cuts(text.clone(), 1..text.len() - 1);
        // In a short pattern, two cuts at once can keep equal counts equal.
        let once = (cells <= 16).then(|| cut(whole.clone())).into_iter().flatten();
        let twice = once.filter(move |text| text.len() + 1 == cells).flat_map(cut);
        let shorter = cut(whole.clone()).chain(twice).flat_map(move |text| {
            let scaled = (r as u64 * text.len() as u64).div_ceil(cells as u64) as usize;
            [scaled, r, (r - 1).max(1)].map(|r| format!("{text} {r}"))
        });
        let holes: Vec<usize> = pattern.match_indices('?').take(256).map(|(at, _)| at).collect();
        let fills = holes.into_iter().flat_map(move |at| [(Some((at, "o")), r), (Some((at, "x")), r)]);
        let same_length = smaller(r).map(|r| (None, r)).chain(fills).map(move |(fill, r)| match fill {
            Some((at, letter)) => format!("{}{letter}{} {r}", &whole[..at], &whole[at + 1..]),
            None => format!("{whole} {r}"),
        });
        Box::new(shorter.chain(same_length))
    }

    fn size(case: &str) -> [u64; 3] {
        let (pattern, _) = values(case);
        [pattern.len() as u64, pattern.matches('?').count() as u64, 0]
    }

    fn misreadings(&self) -> Vec<Misreading<Count>> {
        const OVERFLOW: &str = "32-bit overflow: the count needs a wider type";
        let any = [
            Misreading {
                name: "R off by one: a win needs at least R characters left, not more than R",
                fits: |seen| seen.answers_with_last(|r| r.saturating_add(1)),
            },
            Misreading {
                name: "R off by one: wins with only R - 1 characters left are counted",
                fits: |seen| seen.answers_with_last(|r| r.max(2) - 1),
            },
            Misreading {
                name: "equal counts missed: Ciel can also win a field with as many x as o",
                // One more closing `x` changes no majority, and leaves no field level.
                fits: |seen| match values(seen.case) {
                    (pattern, r) if pattern.len().is_multiple_of(2) => {
                        seen.answers(&seen.oracle.job, &format!("{pattern}x {r}"))
                    }
                    _ => seen.actual == seen.expected,
                },
            },
        ];
        let exact = [
            Misreading { name: "draws counted as wins", fits: |seen| counts_draws(seen) == Some(true) },
            Misreading {
                name: OVERFLOW,
                fits: |seen| seen.actual.parse() == Ok(low_word(seen.expected) as i32),
            },
            Misreading {
                name: OVERFLOW,
                fits: |seen| seen.actual.parse() == Ok(low_word(seen.expected) as u32),
            },
        ];
        let reduced = [Misreading::<Count> {
            name: "the count is not reduced by the modulus",
            fits: |seen| {
                let both = seen.actual.parse::<remove::Count>().ok().zip(seen.oracle.job.modulus);
                both.is_some_and(|(count, modulus)| (count % modulus.get()).to_string() == seen.expected)
            },
        }];
        any.into_iter()
            .chain(if self.modulo.modulus.is_some() { Vec::from(reduced) } else { exact.into() })
            .collect()
    }

    fn parts(&self, case: &str) -> Option<(Box<dyn Iterator<Item = String>>, String)> {
        let (pattern, r) = values(case);
        let (holes, whole, mut rng) = (pattern.matches('?').count(), pattern.to_owned(), Rng::with_seed(0));
        let count = if holes == 0 { 0 } else { 1 << holes.min(ALL_FILLINGS) };
        let if_right = match (holes, pattern.parse().as_ref().map(Field::outcome)) {
            (_, Ok(outcome)) => {
                let result =
                    outcome.winner().map(|(winner, left)| format!("{winner} wins it with {left} left"));
                format!("this single filling is misjudged: {}", result.as_deref().unwrap_or("it is a draw"))
            }
            (..=ALL_FILLINGS, _) => {
                format!("each of the {count} fillings is right alone, so the fault is in the adding up")
            }
            _ => format!(
                "{count} random fillings are each right alone, so the fault seems to be in the adding up"
            ),
        };
        let all = pattern.parse::<Pattern>().ok().filter(|_| holes <= ALL_FILLINGS);
        let all: Vec<String> =
            all.iter().flat_map(Pattern::fillings).take(count).map(|field| field.to_string()).collect();
        let drawn = repeat_with(move || {
            let share = rng.f64();
            whole
                .chars()
                .map(|cell| if cell == '?' { ['x', 'o'][usize::from(rng.f64() < share)] } else { cell })
                .collect()
        });
        let fillings = all.into_iter().chain(drawn).take(count);
        Some((Box::new(fillings.map(move |field: String| format!("{field} {r}"))), if_right))
    }

    fn why(&self, case: &str) -> String {
        let (pattern, r) = case.split_once(' ').unwrap_or_default();
        match self.modulo.modulus {
            _ if pattern.len() <= MAX_TALLY_CELLS => format!("stripwise remove explain '{pattern}' {r}"),
            Some(modulus) => format!("echo '{case}' | stripwise remove count --mod {modulus}"),
            None => format!("stripwise remove count '{pattern}' {r}"),
        }
    }
}
