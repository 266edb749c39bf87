//! Positions and explanations drawn in characters. `{:#}` adds colour, which repeats the words.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};

use super::explanation::Explanation;
use super::look::Look;
use super::view::View;
use super::words::wrapped;
use crate::Standing;

/// `style`, if the formatter asks for colour.
fn styled(f: &fmt::Formatter<'_>, style: Style) -> Style {
    if f.alternate() { style } else { Style::new() }
}

/// Bold, if the formatter asks for colour.
pub fn heading(f: &fmt::Formatter<'_>) -> Style {
    styled(f, Style::new().bold())
}

/// One character a cell.
pub fn row(looks: &[impl Look]) -> String {
    (1..).zip(looks).map(|(cell, look)| look.symbol(cell)).collect()
}

/// A row under cell numbers that read downwards: the tens, where there are any, over the units.
pub fn ruled(looks: &[impl Look], indent: usize) -> String {
    let margin = " ".repeat(indent);
    let tens: String = (1..=looks.len() / 10).map(|ten| format!("{ten:>10}")).collect();
    let units: String = "1234567890".chars().cycle().take(looks.len()).collect();
    let mut lines = String::new();
    for line in [tens, units, row(looks)] {
        if !line.is_empty() {
            lines += &format!("{margin}{line}\n");
        }
    }
    lines
}

/// An explanation's moves, one line for each group.
pub struct Moves<'a, P: View>(pub &'a Explanation<P>);

impl<P: View> Display for Moves<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(explanation) = self;
        let width = explanation.groups().map(|group| P::group(group.cells).len()).max().unwrap_or(0);
        for group in explanation.groups() {
            let colour = match explanation.standing_after(group.first) {
                Some(Standing::Win) => AnsiColor::Green.on_default(),
                Some(Standing::Loss) => AnsiColor::Red.on_default(),
                Some(Standing::Even) | None => Style::new(),
            };
            let style = styled(f, colour);
            let mark = if group.first.is_best { '*' } else { ' ' };
            let cells = P::group(group.cells);
            writeln!(f, "  {mark} {cells:width$}  {style}{}{style:#}", group.first.verdict())?;
        }
        Ok(())
    }
}

impl<P: View> Display for Explanation<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bold = heading(f);
        writeln!(f, "{bold}{}{bold:#}", self.outcome())?;
        writeln!(f, "{}", wrapped(&self.reason))?;
        if let Some(note) = &self.note {
            writeln!(f, "\n{}", wrapped(note))?;
        }
        if self.moves.is_empty() {
            return write_line(f, self);
        }
        writeln!(f, "\n{bold}{}'s moves{bold:#} (* is best)", self.position.mover_name())?;
        Moves(self).fmt(f)?;
        write_line(f, self)?;
        writeln!(f, "{}", wrapped(&self.ending()))
    }
}

/// Writes the position, and under it a numbered row for each move of the best line.
fn write_line<P: View>(f: &mut fmt::Formatter<'_>, explanation: &Explanation<P>) -> fmt::Result {
    let bold = heading(f);
    let title = if explanation.line.is_empty() { "Position" } else { "Best line" };
    writeln!(f, "\n{bold}{title}{bold:#} ({})", P::TEXT_LEGEND)?;

    let first_number = explanation.position.move_number();
    let last_number = first_number + explanation.line.len() - 1;
    let number_width = 2 + last_number.to_string().len();
    let start = explanation.position.looks(&[]);
    let row_width = start.len();
    f.write_str(&ruled(&start, number_width + 2))?;
    for (number, played) in (first_number..).zip(explanation.steps()) {
        writeln!(f, "{number:number_width$}  {:row_width$}  {}", row(&played.looks()), played.narrate())?;
    }
    Ok(())
}
