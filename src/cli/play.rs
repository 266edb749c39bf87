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
    position: P,
    /// The user's moves so far, which `undo` takes back.
    user_moves: Vec<UserMove<P>>,
    solver: P::Solver,
    limits: &'a Limits,
    out: anstream::Stdout,
    input: Lines,
}

struct UserMove<P> {
    before: P,
    was_mistake: bool,
}

/// What happens next.
enum Turn<P> {
    Move { cell: usize, next: P },
    Undo,
    Quit,
}

/// `user` is the user's side, as an index into the game's players.
pub fn run<P: View>(start: P, user: usize, limits: &Limits) -> Result<Status, Failure> {
    let mut game = Game {
        position: start,
        user_moves: Vec::new(),
        solver: P::Solver::default(),
        limits,
        out: anstream::stdout(),
        input: Lines::stdin(),
    };
    writeln!(game.out, "You are {}. {}", P::PLAYERS[user], instructions::<P>())?;
    writeln!(game.out, "({})", P::TEXT_LEGEND)?;
    loop {
        let is_users_turn = game.position.side() == user;
        let turn = if game.position.is_over() {
            game.finish()?
        } else if is_users_turn {
            game.ask_user()?
        } else {
            game.ask_engine()?
        };
        match turn {
            Turn::Move { cell, next } => {
                writeln!(game.out, "{}.", game.position.narrate(cell))?;
                if is_users_turn {
                    game.review_user_move(&next)?;
                }
                game.position = next;
            }
            Turn::Undo => game.undo(),
            Turn::Quit => return Ok(Status::Done),
        }
    }
}

fn instructions<P: View>() -> String {
    format!("Type {}, or hint, undo or quit.", P::MOVE)
}

impl<P: View> Game<'_, P> {
    /// Asks the solver about the present position, within the user's limits.
    fn think<T, E: Into<Error>>(
        &mut self,
        question: impl FnOnce(&P, &mut P::Solver, &Budget) -> Result<T, E>,
    ) -> Result<T, Failure> {
        watch::solving(self.limits.budget(), |budget| {
            let answer: Result<T, Error> =
                question(&self.position, &mut self.solver, budget).map_err(E::into);
            Ok(answer?)
        })
    }

    fn ask_engine(&mut self) -> Result<Turn<P>, Failure> {
        let Some(cell) = self.think(P::best_move)? else { return Ok(Turn::Quit) };
        let next = self.position.play(cell).map_err(Failure::input)?;
        Ok(Turn::Move { cell, next })
    }

    fn ask_user(&mut self) -> Result<Turn<P>, Failure> {
        self.draw()?;
        loop {
            let word = self.prompt(self.position.mover_name())?;
            if let Ok(cell) = word.parse() {
                match self.position.play(cell) {
                    Ok(next) => return Ok(Turn::Move { cell, next }),
                    Err(illegal) => writeln!(self.out, "That move is not legal: {illegal}.")?,
                }
                continue;
            }
            match word.as_str() {
                "hint" | "h" | "?" => self.hint()?,
                "undo" | "u" if self.user_moves.is_empty() => {
                    writeln!(self.out, "There is no move of yours to take back.")?;
                }
                "undo" | "u" => return Ok(Turn::Undo),
                "quit" | "q" | "exit" => return Ok(Turn::Quit),
                _ => writeln!(self.out, "{}", instructions::<P>())?,
            }
        }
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

    fn hint(&mut self) -> Result<(), Failure> {
        let explanation = self.think(|position, solver, budget| {
            Ok::<_, Error>(Explanation::of_moves(position.clone(), solver, budget))
        })?;
        write!(self.out, "Your moves (* is best):\n{:#}", Moves(&explanation))?;
        Ok(())
    }

    /// Records the user's move to `next`, and points it out if it gives away a win or a level game.
    fn review_user_move(&mut self, next: &P) -> Result<(), Failure> {
        let [had, has] = self.think(|position, solver, budget| {
            Ok::<_, P::Error>([position.value(solver, budget)?, next.value(solver, budget)?])
        })?;
        // Standings are ordered from best to worst.
        let was_mistake = self.position.standing(has) > self.position.standing(had);
        if was_mistake && let Some(mistake) = self.position.mistake(had, has) {
            writeln!(self.out, "{mistake}")?;
        }
        self.user_moves.push(UserMove { before: self.position.clone(), was_mistake });
        Ok(())
    }

    fn undo(&mut self) {
        if let Some(last) = self.user_moves.pop() {
            self.position = last.before;
        }
    }

    /// Shows the result. Someone at a terminal who has made a mistake may still go back.
    fn finish(&mut self) -> Result<Turn<P>, Failure> {
        self.draw()?;
        writeln!(self.out, "{HEADING}{}{HEADING:#}", self.position.ending())?;
        let has_erred = self.user_moves.iter().any(|made| made.was_mistake);
        if !has_erred || !io::stdin().is_terminal() {
            return Ok(Turn::Quit);
        }
        let word = self.prompt("undo or quit")?;
        Ok(if word.starts_with('u') { Turn::Undo } else { Turn::Quit })
    }

    fn draw(&mut self) -> io::Result<()> {
        write!(self.out, "\n{}", ruled(&self.position.looks(&[]), 2))
    }
}
