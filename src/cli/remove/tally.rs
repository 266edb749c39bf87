//! `tally`: a pattern's fillings by result, as a table, a chart or JSON.

use std::io::{self, BufWriter, Write};

use crate::Budget;
use crate::remove::{Count, Outcome, Pattern};
use clap::Args;
use maud::{Markup, html};
use serde_json::json;

use crate::cli::failure::{Failure, Status};
use crate::cli::input::Fault;
use crate::cli::show::explain;
use crate::cli::show::svg::{self, FAINT, SIDES};
use crate::cli::watch;

#[derive(Args)]
#[group(id = "tally")]
pub struct Options {
    /// o, x and ?, in quotes, up to 5,000 cells
    pattern: String,
    #[command(flatten)]
    output: explain::Options,
}

pub struct Tally {
    pub rows: Vec<Row>,
    holes: usize,
}

pub struct Row {
    pub outcome: Outcome,
    pub count: Count,
    /// Of all fillings, and of the most frequent result's.
    share: f64,
    bar: f64,
}

impl Row {
    /// A share is rounded, but never to none or all.
    fn percent(&self) -> String {
        match 100.0 * self.share {
            ..0.05 => "<0.1%".into(),
            99.95..100.0 => ">99.9%".into(),
            percent => format!("{percent:.1}%"),
        }
    }
}

impl Tally {
    pub fn new(pattern: &str, budget: &Budget) -> Result<Self, Failure> {
        let pattern: Pattern = pattern.parse().map_err(Fault::from)?;
        let holes = pattern.cells().iter().filter(|&&cell| cell == b'?').count();
        // Rounded down, from 52 binary places.
        let share = |count: &Count| ((count << 52) >> holes).to_f64().value() / 2f64.powi(52);
        let tally = pattern.tally(budget)?;
        let most = tally.iter().map(|(_, count)| share(count)).fold(0.0, f64::max);
        let row = |(outcome, count): (Outcome, Count)| Row {
            outcome,
            share: share(&count),
            bar: share(&count) / most,
            count,
        };
        Ok(Self { rows: tally.into_iter().map(row).collect(), holes })
    }

    pub fn title(&self) -> String {
        match self.holes {
            0 => "1 filling".into(),
            holes @ ..64 => format!("{} fillings", 1u64 << holes),
            holes => format!("2^{holes} fillings"),
        }
    }

    pub fn chart(&self) -> Markup {
        let body = html! {
            text x="8" y="22" font-size="16" font-weight="600" { (self.title()) ", by result" }
            @for (at, row) in self.rows.iter().enumerate() {
                @let (y, length) = (36 + 24 * at, (260.0 * row.bar).ceil().max(1.0));
                g {
                    title { (row.outcome) ": " (row.count) }
                    text x="120" y=(y + 14) text-anchor="end" { (row.outcome) }
                    rect x="128" y=(y) width=(length) height="18" rx="2" fill=(row.outcome.winner().map_or(FAINT, |(winner, _)| SIDES[winner as usize])) {}
                    text x=(134.0 + length) y=(y + 14) fill=(FAINT) { (row.percent()) }
                }
            }
        };
        svg::picture(460, 44 + 24 * self.rows.len(), &self.title(), &body)
    }
}

pub fn run(Options { pattern, output: options }: &Options) -> Result<Status, Failure> {
    let tally = watch::solving(options.limits.budget(), |budget| Tally::new(pattern, budget))?;
    if let Some(path) = &options.svg {
        svg::save(path, &tally.chart())?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if options.json {
        for row in &tally.rows {
            writeln!(
                out,
                "{}",
                json!({ "outcome": row.outcome.to_string(), "count": row.count.to_string() })
            )?;
        }
    } else {
        writeln!(out, "{:13}  {:>6}  {:30}  Fillings", "Result", "Share", "")?;
        for row in &tally.rows {
            let bar = "█".repeat((30.0 * row.bar).round() as usize);
            writeln!(out, "{:13}  {:>6}  {bar:30}  {}", row.outcome.to_string(), row.percent(), row.count)?;
        }
        writeln!(out, "{} in all", tally.title())?;
    }
    out.flush()?;
    Ok(Status::Done)
}
