//! A field's words and shapes.

use crate::remove::{Outcome, Player, Position};
use crate::{Analysis, Budget};

use super::jobs::Solve;
use crate::cli::job::Job;
use crate::cli::show::{Look, Span, View, plural, spans_of};

/// How many characters a player has.
fn count(position: &Position, player: Player) -> usize {
    position.field().cells().iter().filter(|&&cell| cell == player.symbol()).count()
}

/// How many of them the opponent may delete: all but those at the player's own end.
fn exposed(position: &Position, player: Player) -> usize {
    let (cells, own) = (position.field().cells().iter(), |&&cell: &&u8| cell == player.symbol());
    count(position, player)
        - if player == Player::Ciel {
            cells.take_while(own).count()
        } else {
            cells.rev().take_while(own).count()
        }
}

impl View for Position {
    const PLAYERS: [&str; 2] = ["Ciel", "Toastman"];
    const TEXT_LEGEND: &str = "o is Ciel's, x is Toastman's, _ has just been deleted";
    const PICTURE_LEGEND: &str =
        "Rings are Ciel's and crosses Toastman's. A dashed cell has just been deleted.";
    const MOVE: &str = "the number of a cell to delete";
    const MEASURE: &str = "the number is how many characters the winner keeps";
    const KEEPS_ITS_CELLS: bool = false;

    fn side(&self) -> usize {
        self.mover() as usize
    }

    fn spans(&self, last: Option<usize>) -> Vec<Span> {
        let mut looks: Vec<Look> = self
            .field()
            .cells()
            .iter()
            .map(|&cell| if cell == b'o' { Look::Ring } else { Look::Cross })
            .collect();
        last.inspect(|cell| looks.insert(cell - 1, Look::Gone));
        spans_of(looks.into_iter())
    }

    fn outcome(value: Outcome) -> String {
        value.to_string()
    }

    fn measure(value: Outcome) -> Option<usize> {
        value.winner().map(|(_, left)| left)
    }

    fn verdict(value: Outcome) -> String {
        value.winner().map_or("Draw".into(), |(winner, left)| format!("{winner} wins with {left} left"))
    }

    fn details(value: Outcome) -> serde_json::Value {
        Solve::json(&value)
    }

    fn reason(&self, value: Outcome, (): &mut (), _: &Budget) -> String {
        if self.legal_moves().is_empty() {
            return format!("No x stands before an o, so nobody can move. {}", self.ending());
        }
        let (mover, other) = (self.mover(), self.mover().opponent());
        let (own, theirs) = (count(self, mover), count(self, other));
        if let Some((winner, left)) = value.winner().filter(|_| own > theirs || own + 1 < theirs) {
            let (loser, end) = (winner.opponent(), if winner == Player::Ciel { "left" } else { "right" });
            return format!(
                "{winner} leads by {} to {}, and since they delete in turn, {loser} can never catch up. {winner} deletes \
                 from the {end} to join characters to that end, where they are safe, and saves {left}.",
                own.max(theirs),
                own.min(theirs),
            );
        }
        let (targets, replies) = (exposed(self, other), exposed(self, mover));
        let stakes = if own == theirs {
            format!("Both have {own}, so {mover} wins by making the last move and draws otherwise.")
        } else {
            format!("{other} leads by one, so {mover} draws by making the last move and loses otherwise.")
        };
        let last = if targets <= replies { mover } else { other };
        format!(
            "{stakes} {mover} has {} to delete and {other} has {replies}, so {last} finishes first.",
            plural(targets as u64, "character")
        )
    }

    fn narrate(&self, cell: usize) -> String {
        format!("{} deletes cell {cell}", self.mover())
    }

    fn ending(&self) -> String {
        match self.value(&mut (), &Budget::new()) {
            Ok(Outcome::Draw) => "Both have the same number left: a draw.".into(),
            Ok(value) => format!("{}.", Self::verdict(value)),
        }
    }
}
