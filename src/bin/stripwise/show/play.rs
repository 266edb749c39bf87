//! `play`: a game against the perfect engine, in the terminal.

use std::io::{self, Write};

use stripwise::{Budget, Standing};

use super::explain::write_moves;
use super::text::{HEADING, row, ruler};
use super::{Report, View, width};
use crate::failure::{Failure, Status};
use crate::input::{Lines, Next};
use crate::options::Limits;
use crate::watch;

const COMMANDS: &str = "Type a cell's number, or hint, undo or quit.";

struct Game<'a, P: View> {
    solver: P::Solver,
    limits: &'a Limits,
    out: anstream::Stdout,
    input: Lines,
}

enum Turn<P> {
    Move(usize, P),
    Undo,
    Quit,
}

/// `side` is the user's, as an index into the game's players.
pub fn run<P: View>(start: P, side: usize, limits: &Limits) -> Result<Status, Failure> {
    let mut game =
        Game { solver: P::Solver::default(), limits, out: anstream::stdout(), input: Lines::stdin() };
    writeln!(game.out, "You are {}. {COMMANDS}\n({})", P::PLAYERS[side], P::TEXT_LEGEND)?;
    // The positions in which the user has moved.
    let (mut position, mut earlier) = (start, Vec::new());
    while position.endless_move().is_none() && !position.legal_moves().is_empty() {
        let turn = if position.side() == side {
            game.ask(&position, !earlier.is_empty())?
        } else {
            game.choose(&position)?
        };
        match turn {
            Turn::Move(cell, next) => {
                writeln!(game.out, "{}.", position.narrate(cell))?;
                if position.side() == side {
                    game.comment(&position, &next)?;
                    earlier.push(position);
                }
                position = next;
            }
            Turn::Undo => position = earlier.pop().unwrap_or(position),
            Turn::Quit => return Ok(Status::Done),
        }
    }
    game.draw(&position)?;
    writeln!(game.out, "{HEADING}{}{HEADING:#}", position.ending())?;
    Ok(Status::Done)
}

impl<P: View> Game<'_, P> {
    fn think<T, E: Into<Failure>>(
        &mut self,
        question: impl FnOnce(&mut P::Solver, &Budget) -> Result<T, E>,
    ) -> Result<T, Failure> {
        watch::solving(self.limits.budget(), |budget| question(&mut self.solver, budget)).map_err(Into::into)
    }

    fn choose(&mut self, position: &P) -> Result<Turn<P>, Failure> {
        let cell = self.think(|solver, budget| position.best_move(solver, budget))?;
        Ok(cell.and_then(|cell| Some(Turn::Move(cell, position.play(cell).ok()?))).unwrap_or(Turn::Quit))
    }

    fn ask(&mut self, position: &P, can_undo: bool) -> Result<Turn<P>, Failure> {
        self.draw(position)?;
        let mut line = String::new();
        loop {
            write!(self.out, "{}> ", position.mover())?;
            self.out.flush()?;
            let Next::Ready(()) = self.input.next(true, &mut line)? else {
                writeln!(self.out)?;
                return Ok(Turn::Quit);
            };
            let word = line.trim().to_lowercase();
            match (word.as_str(), word.parse().map(|cell| (cell, position.play(cell)))) {
                (_, Ok((cell, Ok(next)))) => return Ok(Turn::Move(cell, next)),
                (_, Ok((_, Err(illegal)))) => writeln!(self.out, "That move is not legal: {illegal}.")?,
                ("hint" | "h" | "?", _) => {
                    let report =
                        self.think(|solver, budget| Report::new(position.clone(), solver, budget))?;
                    writeln!(self.out, "Your moves (* is best):")?;
                    write_moves(&mut self.out, &report)?;
                }
                ("undo" | "u", _) if can_undo => return Ok(Turn::Undo),
                ("undo" | "u", _) => writeln!(self.out, "There is no move of yours to take back.")?,
                ("quit" | "q" | "exit", _) => return Ok(Turn::Quit),
                _ => writeln!(self.out, "{COMMANDS}")?,
            }
        }
    }

    /// Points out a move that makes the user's result worse.
    fn comment(&mut self, before: &P, after: &P) -> Result<(), Failure> {
        let [had, has] = self.think(|solver, budget| {
            Ok::<_, P::Error>([before.value(solver, budget)?, after.value(solver, budget)?])
        })?;
        if before.standing(has) > before.standing(had) {
            let lost = if before.standing(had) == Standing::Win {
                "throws away the win"
            } else {
                "loses a game that you could have held"
            };
            writeln!(self.out, "That {lost}. Before: {}. Now: {}.", P::verdict(had), P::verdict(has))?;
        }
        Ok(())
    }

    fn draw(&mut self, position: &P) -> io::Result<()> {
        let spans = position.spans(None);
        writeln!(self.out, "\n  {}\n  {}", ruler(width(&spans)).join("\n  "), row(&spans))
    }
}
