//! A tally and a breakdown as tables for the terminal.

use std::fmt::{self, Display};

use super::breakdown::{Breakdown, Filling};
use super::tally::{Tally, number_of_fillings};
use crate::show::text::heading;
use crate::show::words::wrapped;

/// The longest bar, in characters.
const BAR_WIDTH: usize = 30;

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Where there is an R, a margin holds a star for each row that counts.
        let has_r = self.rows.iter().any(|row| row.counts.is_some());
        let margin = if has_r { "    " } else { "" };
        writeln!(f, "{margin}{:13}  {:>6}  {:BAR_WIDTH$}  Fillings", "Result", "Share", "")?;
        for row in &self.rows {
            let mark = if row.counts == Some(true) { "  * " } else { margin };
            let outcome = row.outcome.to_string();
            let bar = "█".repeat((BAR_WIDTH as f64 * row.bar).round() as usize);
            writeln!(f, "{mark}{outcome:13}  {:>6}  {bar:BAR_WIDTH$}  {}", row.percent(), row.count)?;
        }
        // The counts above have no commas either.
        let total = number_of_fillings(self.holes).replace(',', "");
        writeln!(f, "{margin}{total} in all")
    }
}

impl Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bold = heading(f);
        writeln!(f, "{bold}{}{bold:#}", self.count)?;
        writeln!(f, "{}", wrapped(&self.reason))?;
        if let Some(tally) = &self.results {
            write!(f, "\n{bold}By result{bold:#} (* counts)\n{tally}")?;
        }
        if !self.fillings.is_empty() {
            let title = if self.all_fillings { "Every filling" } else { "A filling for each result" };
            writeln!(f, "\n{bold}{title}{bold:#} (* counts)")?;
        }
        for Filling { field, outcome, counts } in &self.fillings {
            let mark = if *counts { '*' } else { ' ' };
            writeln!(f, "  {mark} {field}  {outcome}")?;
        }
        Ok(())
    }
}
