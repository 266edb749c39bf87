//! A pattern's fillings by result, and how a count is made up of them.

use std::fmt::{self, Display};

use dashu_int::UBig as Count;
use maud::html;
use serde::{Serialize, Serializer};

use crate::remove::TallyError;
use crate::remove::field::{Field, Pattern};
use crate::remove::value::Outcome;

use crate::show::svg::{self, FAINT, SIDES};
use crate::show::text::heading;
use crate::show::words::{capital, grouped, plural, wrapped};
use crate::{Budget, Limit};

/// Up to this many `?`, every filling is listed.
const LISTED_HOLES: usize = 8;
/// Beyond that, and up to this many cells, one is listed for each result.
const SAMPLED_CELLS: usize = 500;

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// A pattern's fillings by result, from Ciel's best to Toastman's. It displays as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Tally {
    /// The results that some filling gives.
    pub rows: Vec<Row>,
    #[serde(skip)]
    holes: usize,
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
    /// Of all fillings, and of the most frequent result's.
    #[serde(skip)]
    share: f64,
    #[serde(skip)]
    pub(super) bar: f64,
}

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

fn counts(outcome: Outcome, r: u64) -> bool {
    matches!(outcome, Outcome::Ciel(left) if left as u64 >= r)
}

/// Such as `4 fillings` or `2^70 fillings`.
pub(super) fn all_fillings(holes: usize) -> String {
    plural(if holes < 64 { grouped(1u64 << holes) } else { format!("2^{holes}") }, "filling")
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

impl Tally {
    /// See [`Pattern::tally`].
    pub fn new(pattern: &Pattern, budget: &Budget) -> Result<Self, TallyError> {
        let (tally, holes) = (pattern.tally(budget)?, pattern.holes());
        // Rounded down, from 52 binary places.
        let share = |count: &Count| ((count << 52) >> holes).to_f64().value() / 2f64.powi(52);
        let most = tally.iter().map(|(_, count)| share(count)).fold(0.0, f64::max);
        let row = |(outcome, count)| Row {
            outcome,
            share: share(&count),
            bar: share(&count) / most,
            count,
            counts: None,
        };
        Ok(Self { rows: tally.into_iter().map(row).collect(), holes })
    }

    /// A bar chart, which displays as SVG.
    pub fn picture(&self) -> impl Display {
        Chart(self)
    }
}

impl Breakdown {
    /// Fails only if the budget does not reach to the count itself.
    pub fn new(pattern: &Pattern, r: u64, budget: &Budget) -> Result<Self, Limit> {
        let count = pattern.count_within(r, budget)?;
        let (mut results, stopped) = match Tally::new(pattern, budget) {
            Ok(tally) => (Some(tally), None),
            Err(TallyError::Unfinished(limit)) => (None, Some(limit)),
            Err(_) => (None, Some(Limit::Length)),
        };
        let rows = results.as_mut().map_or(&mut [][..], |tally| &mut tally.rows);
        rows.iter_mut().for_each(|row| row.counts = Some(counts(row.outcome, r)));

        let lefts: Vec<usize> = rows
            .iter()
            .filter(|row| row.counts == Some(true))
            .filter_map(|row| Some(row.outcome.winner()?.1))
            .collect();
        let parts = match (&lefts[..], stopped) {
            (_, Some(Limit::Length)) => " The pattern is too long to split that up by result.".into(),
            (_, Some(limit)) => format!(" {} before that was split up by result.", capital(limit)),
            ([], _) => String::new(),
            ([only], _) => format!(" She keeps {only}."),
            ([most, .., fewest], _) => format!(" That adds up her wins with {fewest} to {most} left."),
        };
        let share = match grouped(&count) {
            digits if digits.len() > 40 => "that many".into(),
            digits => digits,
        };
        let reason = format!(
            "A filling puts o or x for each ?. Of {}, Ciel wins {share} with at least {} left.{parts}",
            all_fillings(pattern.holes()),
            plural(r, "character"),
        );

        let all_fillings = pattern.holes() <= LISTED_HOLES && pattern.cells().len() <= SAMPLED_CELLS;
        let samples = rows
            .iter()
            .filter(|_| pattern.cells().len() <= SAMPLED_CELLS)
            .filter_map(|row| pattern.filling_with(row.outcome));
        let fields: Vec<Field> = if all_fillings { pattern.fillings().collect() } else { samples.collect() };
        let filling =
            |field: Field| Filling { outcome: field.outcome(), counts: counts(field.outcome(), r), field };
        Ok(Self {
            count,
            reason,
            results,
            fillings: fields.into_iter().map(filling).collect(),
            all_fillings,
            stopped,
        })
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |row: &Row| row.counts.map_or("", |counts| if counts { "  * " } else { "    " });
        let indent = self.rows.first().map_or(0, |row| mark(row).len());
        writeln!(f, "{:indent$}{:13}  {:>6}  {:30}  Fillings", "", "Result", "Share", "")?;
        for row in &self.rows {
            let bar = "█".repeat((30.0 * row.bar).round() as usize);
            writeln!(
                f,
                "{}{:13}  {:>6}  {bar:30}  {}",
                mark(row),
                row.outcome.to_string(),
                row.percent(),
                row.count
            )?;
        }
        writeln!(f, "{:indent$}{} in all", "", all_fillings(self.holes).replace(',', ""))
    }
}

impl Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bold = heading(f);
        writeln!(f, "{bold}{}{bold:#}\n{}", self.count, wrapped(&self.reason))?;
        self.results
            .iter()
            .try_for_each(|tally| write!(f, "\n{bold}By result{bold:#} (* counts)\n{tally}"))?;
        if !self.fillings.is_empty() {
            let title = if self.all_fillings { "Every filling" } else { "A filling for each result" };
            writeln!(f, "\n{bold}{title}{bold:#} (* counts)")?;
        }
        let line = |Filling { field, outcome, counts }: &Filling| {
            writeln!(f, "  {} {field}  {outcome}", if *counts { '*' } else { ' ' })
        };
        self.fillings.iter().try_for_each(line)
    }
}

struct Chart<'a>(&'a Tally);

impl Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = format!("{}, by result", all_fillings(self.0.holes));
        svg::frame(f, (520, 44 + 24 * self.0.rows.len()), &title, |f| {
            f.write_str(&html! { text x="8" y="22" font-size="16" font-weight="600" { (title) } }.0)?;
            self.0.rows.iter().enumerate().try_for_each(|(at, row)| {
                let (y, length) = (36 + 24 * at, (260.0 * row.bar).ceil().max(1.0));
                let fill = row.outcome.winner().map_or(FAINT, |(winner, _)| SIDES[winner as usize]);
                let bar = html! {
                    g {
                        title { (row.outcome) ": " (row.count) }
                        text x="120" y=(y + 14) text-anchor="end" { (row.outcome) }
                        rect x="128" y=(y) width=(length) height="18" rx="2" fill=(fill) {}
                        text x=(134.0 + length) y=(y + 14) fill=(FAINT) { (row.percent()) @if row.counts == Some(true) { ", counts" } }
                    }
                };
                f.write_str(&bar.0)
            })
        })
    }
}
