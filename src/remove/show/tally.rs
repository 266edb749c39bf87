//! A pattern's fillings by result, with each result's share of them.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::Budget;
use crate::remove::{Count, Outcome, Pattern, TallyError};
use crate::show::words::{grouped, plural};

/// A pattern's fillings by result, from Ciel's best to Toastman's. It displays as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Tally {
    /// The results that some filling gives.
    pub rows: Vec<Row>,
    #[serde(skip)]
    pub(super) holes: usize,
}

/// One result of a [`Tally`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// The result.
    #[serde(serialize_with = "as_text")]
    pub outcome: Outcome,
    /// How many fillings give it.
    #[serde(serialize_with = "as_text")]
    pub count: Count,
    /// Whether they are part of the count, if there is an R.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<bool>,
    /// `count` as a fraction of all fillings.
    #[serde(skip)]
    share: f64,
    /// The length of its bar in a chart, where the most frequent result has 1.
    #[serde(skip)]
    pub(super) bar: f64,
}

impl Tally {
    /// See [`Pattern::tally`].
    pub fn new(pattern: &Pattern, budget: &Budget) -> Result<Self, TallyError> {
        let tally = pattern.tally(budget)?;
        let holes = pattern.holes();
        let largest_share = tally.iter().map(|(_, count)| share(count, holes)).fold(0.0, f64::max);
        let mut rows = Vec::with_capacity(tally.len());
        for (outcome, count) in tally {
            let share = share(&count, holes);
            rows.push(Row { outcome, count, counts: None, share, bar: share / largest_share });
        }
        Ok(Self { rows, holes })
    }
}

impl Row {
    /// A share is rounded, but never to none or all.
    pub(super) fn percent(&self) -> String {
        match 100.0 * self.share {
            ..0.05 => "<0.1%".into(),
            99.95..100.0 => ">99.9%".into(),
            percent => format!("{percent:.1}%"),
        }
    }
}

/// `count` / 2^`holes`, rounded down to 52 binary places. Both numbers may be too large for an `f64`.
fn share(count: &Count, holes: usize) -> f64 {
    ((count << 52) >> holes).to_f64().value() / 2f64.powi(52)
}

/// How many fillings so many holes have, such as `4 fillings` or `2^70 fillings`.
pub(super) fn number_of_fillings(holes: usize) -> String {
    let number = if holes < 64 { grouped(1u64 << holes) } else { format!("2^{holes}") };
    plural(number, "filling")
}

/// Serializes a value as the string that it displays as.
pub(super) fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
