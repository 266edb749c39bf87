//! How the count for a pattern and R is made up.

use serde::Serialize;

use super::tally::{Tally, as_text, number_of_fillings};
use crate::remove::{Count, Field, Outcome, Pattern, TallyError};
use crate::show::words::{capital, grouped, plural};
use crate::{Budget, Limit};

/// No fillings are listed for a pattern with more cells than this.
const MAX_LISTED_CELLS: usize = 500;
/// Up to this many `?`, every filling is listed. Beyond that, one is listed for each result.
const MAX_HOLES_TO_LIST_ALL: usize = 8;
/// A count that is written longer than this is not repeated in the reason.
const MAX_REPEATED_LENGTH: usize = 40;

/// The count for a pattern and R, with what it is made of. It displays as the program's text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// The fillings that Ciel wins with at least R characters left.
    #[serde(serialize_with = "as_text")]
    pub count: Count,
    /// How that is made up, in a few sentences.
    pub reason: String,
    /// The fillings by result, unless a limit was reached first.
    pub results: Option<Tally>,
    /// Every filling if there are up to 256. Otherwise, up to 500 cells, one for each result.
    pub fillings: Vec<Filling>,
    /// Whether that is every filling.
    pub all_fillings: bool,
    /// The limit that left the results unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Limit>,
}

/// One way to fill in a pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Filling {
    /// The field.
    #[serde(serialize_with = "as_text")]
    pub field: Field,
    /// Its result.
    #[serde(serialize_with = "as_text")]
    pub outcome: Outcome,
    /// Whether it is part of the count.
    pub counts: bool,
}

impl Breakdown {
    /// Fails only if the budget does not reach to the count itself.
    pub fn new(pattern: &Pattern, r: u64, budget: &Budget) -> Result<Self, Limit> {
        let count = pattern.count_within(r, budget)?;
        let tally = marked_tally(pattern, r, budget);
        let reason = summary(pattern, r, &count) + &detail(&tally);

        let is_listed = pattern.cells().len() <= MAX_LISTED_CELLS;
        let all_fillings = is_listed && pattern.holes() <= MAX_HOLES_TO_LIST_ALL;
        let fields: Vec<Field> = if all_fillings {
            pattern.fillings().collect()
        } else if is_listed && let Ok(tally) = &tally {
            tally.rows.iter().filter_map(|row| pattern.filling_with(row.outcome)).collect()
        } else {
            Vec::new()
        };
        let fillings = fields.into_iter().map(|field| Filling::new(field, r)).collect();

        let stopped = tally.as_ref().err().copied();
        Ok(Self { count, reason, results: tally.ok(), fillings, all_fillings, stopped })
    }
}

impl Filling {
    fn new(field: Field, r: u64) -> Self {
        let outcome = field.outcome();
        Self { field, outcome, counts: counts(outcome, r) }
    }
}

/// Whether a filling with this result is part of the count for `r`.
fn counts(outcome: Outcome, r: u64) -> bool {
    matches!(outcome, Outcome::Ciel(left) if left as u64 >= r)
}

/// The pattern's tally, in which each row says whether it counts.
fn marked_tally(pattern: &Pattern, r: u64, budget: &Budget) -> Result<Tally, Limit> {
    let mut tally = Tally::new(pattern, budget).map_err(|error| match error {
        TallyError::TooLong => Limit::Length,
        TallyError::Unfinished(limit) => limit,
    })?;
    for row in &mut tally.rows {
        row.counts = Some(counts(row.outcome, r));
    }
    Ok(tally)
}

/// The sentences that say what was counted.
fn summary(pattern: &Pattern, r: u64, count: &Count) -> String {
    let mut wins = grouped(count);
    if wins.len() > MAX_REPEATED_LENGTH {
        wins = "that many".into();
    }
    format!(
        "A filling puts o or x for each ?. Of {}, Ciel wins {wins} with at least {} left.",
        number_of_fillings(pattern.holes()),
        plural(r, "character"),
    )
}

/// A space and a sentence on which results count, or on why that is unknown. Empty if none counts.
fn detail(tally: &Result<Tally, Limit>) -> String {
    let rows = match tally {
        Ok(tally) => &tally.rows,
        Err(Limit::Length) => return " The pattern is too long to split that up by result.".into(),
        Err(limit) => return format!(" {} before that was split up by result.", capital(limit)),
    };
    let mut kept = Vec::new();
    for row in rows {
        if let (Outcome::Ciel(left), Some(true)) = (row.outcome, row.counts) {
            kept.push(left);
        }
    }
    match kept.as_slice() {
        [] => String::new(),
        [only] => format!(" She keeps {only}."),
        [most, .., fewest] => format!(" That adds up her wins with {fewest} to {most} left."),
    }
}
