//! Positions and explanations drawn in characters. `{:#}` adds colour, which repeats the words.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};

use super::explanation::Explanation;
use super::view::{Look, View};
use super::words::wrapped;
use crate::Standing;

/// `style`, if the formatter asks for colour.
fn styled(f: &fmt::Formatter<'_>, style: Style) -> Style {
    if f.alternate() { style } else { Style::new() }
}

pub fn heading(f: &fmt::Formatter<'_>) -> Style {
    styled(f, Style::new().bold())
}

/// One character a cell.
pub fn row(looks: &[Look]) -> String {
    let symbol = |(cell, &look): (usize, &Look)| match look {
        Look::Ring => 'o',
        Look::Cross => 'x',
        Look::Gone => '_',
        Look::Plain | Look::Cleared => '.',
        Look::Hatched => '#',
        Look::Bar { start, initial, .. } if start == cell => initial,
        Look::Bar { initial, .. } => initial.to_ascii_lowercase(),
    };
    (1..).zip(looks).map(symbol).collect()
}

/// A row under cell numbers that read downwards: the tens, where there are any, over the units.
pub fn ruled(looks: &[Look], indent: usize) -> String {
    let units = (1..=looks.len()).map(|cell| char::from(b'0' + (cell % 10) as u8)).collect();
    let tens: String = (1..=looks.len() / 10).map(|ten| format!("{ten:>10}")).collect();
    let lines = [tens, units, row(looks)].into_iter().filter(|line| !line.is_empty());
    lines.map(|line| format!("{:indent$}{line}\n", "")).collect()
}

/// An explanation's moves, one line for each group.
pub struct Moves<'a, P: View>(pub &'a Explanation<P>);

impl<P: View> Display for Moves<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.0.groups().map(|(cells, _)| P::group(cells).len()).max().unwrap_or(0);
        for (cells, first) in self.0.groups() {
            let colour = match first.value.as_ref().map(|&value| self.0.position.standing(value)) {
                Ok(Standing::Win) => AnsiColor::Green.on_default(),
                Ok(Standing::Loss) => AnsiColor::Red.on_default(),
                _ => Style::new(),
            };
            let (style, mark) = (styled(f, colour), if first.is_best { '*' } else { ' ' });
            writeln!(f, "  {mark} {:columns$}  {style}{}{style:#}", P::group(cells), first.verdict())?;
        }
        Ok(())
    }
}

impl<P: View> Display for Explanation<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bold = heading(f);
        writeln!(f, "{bold}{}{bold:#}\n{}", self.outcome(), wrapped(&self.reason))?;
        self.note.iter().try_for_each(|note| writeln!(f, "\n{}", wrapped(note)))?;
        if !self.moves.is_empty() {
            writeln!(f, "\n{bold}{}'s moves{bold:#} (* is best)", self.position.mover_name())?;
            Moves(self).fmt(f)?;
        }
        let title = if self.line.is_empty() { "Position" } else { "Best line" };
        let (start, digits) =
            (self.position.looks(&[]), (self.position.made() + self.line.len()).to_string().len() + 2);
        write!(f, "\n{bold}{title}{bold:#} ({})\n{}", P::TEXT_LEGEND, ruled(&start, digits + 2))?;
        for (number, (before, cell)) in (self.position.made() + 1..).zip(self.steps()) {
            let (row, columns) = (row(&before.looks(&[cell])), start.len());
            writeln!(f, "{number:digits$}  {row:columns$}  {}", before.narrate(cell))?;
        }
        if self.moves.is_empty() { Ok(()) } else { writeln!(f, "{}", wrapped(&self.ending())) }
    }
}
