//! `play`: a game against the perfect engine, in the terminal.

use std::io::{self, IsTerminal, Write};

use anstyle::Style;

use super::failure::{Failure, Status};
use super::input::Lines;
use super::options::Limits;
use super::watch;
use crate::Budget;
use crate::show::text::{Moves, ruled};
use crate::show::{Error, Explanation, View};

const HEADING: Style = Style::new().bold();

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
    writeln!(
        game.out,
        "You are {}. Type {}, or hint, undo or quit.\n({})",
        P::PLAYERS[side],
        P::MOVE,
        P::TEXT_LEGEND
    )?;
    // The positions in which the user has moved, and whether that move was a mistake.
    let (mut position, mut earlier) = (start, Vec::<(P, bool)>::new());
    loop {
        let turn = if position.endless_move().is_some() || position.legal_moves().is_empty() {
            game.finish(&position, earlier.iter().any(|&(_, was_mistake)| was_mistake))?
        } else if position.side() == side {
            game.ask(&position, !earlier.is_empty())?
        } else {
            game.choose(&position)?
        };
        match turn {
            Turn::Move(cell, next) => {
                writeln!(game.out, "{}.", position.narrate(cell))?;
                if position.side() == side {
                    let is_mistake = game.comment(&position, &next)?;
                    earlier.push((position, is_mistake));
                }
                position = next;
            }
            Turn::Undo => position = earlier.pop().map_or(position, |(before, _)| before),
            Turn::Quit => return Ok(Status::Done),
        }
    }
}

impl<P: View> Game<'_, P> {
    fn think<T, E: Into<Error>>(
        &mut self,
        question: impl FnOnce(&mut P::Solver, &Budget) -> Result<T, E>,
    ) -> Result<T, Failure> {
        watch::solving(self.limits.budget(), |budget| {
            Ok(question(&mut self.solver, budget).map_err(Into::<Error>::into)?)
        })
    }

    fn choose(&mut self, position: &P) -> Result<Turn<P>, Failure> {
        let cell = self.think(|solver, budget| position.best_move(solver, budget))?;
        Ok(cell.and_then(|cell| Some(Turn::Move(cell, position.play(cell).ok()?))).unwrap_or(Turn::Quit))
    }

    /// The user's next line, in lower case. The end of the input is `quit`.
    fn prompt(&mut self, prompt: &str) -> Result<String, Failure> {
        write!(self.out, "{prompt}> ")?;
        self.out.flush()?;
        if let Some(line) = self.input.line()? {
            return Ok(line.trim().to_lowercase());
        }
        writeln!(self.out)?;
        Ok("quit".into())
    }

    /// Shows the result. Someone at a terminal who has made a mistake may still go back.
    fn finish(&mut self, position: &P, after_mistake: bool) -> Result<Turn<P>, Failure> {
        self.draw(position)?;
        writeln!(self.out, "{HEADING}{}{HEADING:#}", position.ending())?;
        let goes_back =
            after_mistake && io::stdin().is_terminal() && self.prompt("undo or quit")?.starts_with('u');
        Ok(if goes_back { Turn::Undo } else { Turn::Quit })
    }

    fn ask(&mut self, position: &P, can_undo: bool) -> Result<Turn<P>, Failure> {
        self.draw(position)?;
        loop {
            let word = self.prompt(position.mover_name())?;
            match (word.as_str(), word.parse().map(|cell| (cell, position.play(cell)))) {
                (_, Ok((cell, Ok(next)))) => return Ok(Turn::Move(cell, next)),
                (_, Ok((_, Err(illegal)))) => writeln!(self.out, "That move is not legal: {illegal}.")?,
                ("hint" | "h" | "?", _) => {
                    let hint = self.think(|solver, budget| {
                        Ok::<_, Error>(Explanation::of_moves(position.clone(), solver, budget))
                    })?;
                    write!(self.out, "Your moves (* is best):\n{:#}", Moves(&hint))?;
                }
                ("undo" | "u", _) if can_undo => return Ok(Turn::Undo),
                ("undo" | "u", _) => writeln!(self.out, "There is no move of yours to take back.")?,
                ("quit" | "q" | "exit", _) => return Ok(Turn::Quit),
                _ => writeln!(self.out, "Type {}, or hint, undo or quit.", P::MOVE)?,
            }
        }
    }

    /// Points out a move that makes the user's result worse, and says whether it does.
    fn comment(&mut self, before: &P, after: &P) -> Result<bool, Failure> {
        let [had, has] = self.think(|solver, budget| {
            Ok::<_, P::Error>([before.value(solver, budget)?, after.value(solver, budget)?])
        })?;
        let mistake = before.mistake(had, has).filter(|_| before.standing(has) > before.standing(had));
        mistake.iter().try_for_each(|mistake| writeln!(self.out, "{mistake}"))?;
        Ok(mistake.is_some())
    }

    fn draw(&mut self, position: &P) -> io::Result<()> {
        write!(self.out, "\n{}", ruled(&position.looks(&[]), 2))
    }
}
