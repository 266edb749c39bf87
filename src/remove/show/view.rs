//! A field's words and shapes.

use serde::{Serialize, Serializer};

use crate::Analysis;
use crate::remove::position::Position;
use crate::remove::value::{Outcome, Player};
use crate::show::words::plural;
use crate::show::{Look, View};

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys {
            outcome: String,
            winner: Option<String>,
            left: Option<usize>,
        }
        let (winner, left) = self.winner().map(|(winner, left)| (winner.to_string(), left)).unzip();
        Keys { outcome: self.to_string(), winner, left }.serialize(serializer)
    }
}

impl View for Position {
    const PLAYERS: [&str; 2] = ["Ciel", "Toastman"];
    const TEXT_LEGEND: &str = "o is Ciel's, x is Toastman's, _ has just been deleted";
    const PICTURE_LEGEND: &str =
        "Rings are Ciel's and crosses Toastman's. A dashed cell has just been deleted.";
    const MOVE: &str = "the number of a cell to delete";
    const MEASURE: &str = "how many characters the winner keeps";

    fn side(&self) -> usize {
        self.mover() as usize
    }

    fn looks(&self, moves: &[usize]) -> Vec<Look> {
        let look = |&cell: &u8| if cell == b'o' { Look::Ring } else { Look::Cross };
        let mut looks: Vec<Look> = self.field().cells().iter().map(look).collect();
        for cell in moves {
            looks
                .iter_mut()
                .filter(|look| **look != Look::Gone)
                .nth(cell - 1)
                .into_iter()
                .for_each(|look| *look = Look::Gone);
        }
        looks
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

    fn reason(&self, value: Outcome) -> String {
        if self.legal_moves().is_empty() {
            return format!("No x stands before an o, so nobody can move. {}", self.ending());
        }
        let (mover, other, facts) =
            (self.mover(), self.mover().opponent(), self.field().assess(self.mover()));
        let ([own, theirs], [targets, replies]) = (facts.counts, facts.targets);
        if let Some((winner, left)) = value.winner().filter(|_| facts.is_safe_lead()) {
            let (loser, end) = (winner.opponent(), if winner == Player::Ciel { "left" } else { "right" });
            return format!(
                "{winner} leads by {} to {}, and since they delete in turn, {loser} can never catch up. {winner} deletes \
                 from the {end} to join characters to that end, where they are safe, and saves {left}.",
                own.max(theirs),
                own.min(theirs),
            );
        }
        let stakes = if own == theirs {
            format!("Both have {own}, so {mover} wins by making the last move and draws otherwise.")
        } else {
            format!("{other} leads by one, so {mover} draws by making the last move and loses otherwise.")
        };
        let last = if facts.mover_finishes() { mover } else { other };
        format!(
            "{stakes} {mover} has {} to delete and {other} has {replies}, so {last} finishes first.",
            plural(targets, "character")
        )
    }

    fn narrate(&self, cell: usize) -> String {
        format!("{} deletes cell {cell}", self.mover())
    }

    fn ending(&self) -> String {
        match self.field().assess(self.mover()).outcome {
            Outcome::Draw => "Both have the same number left: a draw.".into(),
            value => format!("{}.", Self::verdict(value)),
        }
    }
}
