//! A field's words.

use serde::{Serialize, Serializer};

use super::look::{Look, looks};
use crate::remove::position::Position;
use crate::remove::value::{Outcome, Player};
use crate::show::View;
use crate::show::words::plural;

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys {
            outcome: String,
            winner: Option<String>,
            left: Option<usize>,
        }
        let winner = self.winner().map(|(winner, _)| winner.to_string());
        let left = self.winner().map(|(_, left)| left);
        Keys { outcome: self.to_string(), winner, left }.serialize(serializer)
    }
}

impl Position {
    /// The reason when the winner is too far ahead to be caught, and keeps `left` characters.
    fn reason_for_safe_lead(&self, winner: Player, left: usize) -> String {
        let [own, theirs] = self.field().assess(self.mover()).counts;
        let more = own.max(theirs);
        let fewer = own.min(theirs);
        let loser = winner.opponent();
        let end = if winner == Player::Ciel { "left" } else { "right" };
        format!(
            "{winner} leads by {more} to {fewer}, and since they delete in turn, {loser} can never catch up. \
             {winner} deletes from the {end} to join characters to that end, where they are safe, and saves \
             {left}."
        )
    }

    /// The reason when the counts are so close that the last move decides.
    fn reason_for_race(&self) -> String {
        let mover = self.mover();
        let other = mover.opponent();
        let facts = self.field().assess(mover);
        let [own, theirs] = facts.counts;
        let stakes = if own == theirs {
            format!("Both have {own}, so {mover} wins by making the last move and draws otherwise.")
        } else {
            format!("{other} leads by one, so {mover} draws by making the last move and loses otherwise.")
        };
        let [targets, replies] = facts.targets;
        let targets = plural(targets, "character");
        let finisher = if facts.mover_finishes() { mover } else { other };
        format!(
            "{stakes} {mover} has {targets} to delete and {other} has {replies}, so {finisher} finishes first."
        )
    }
}

impl View for Position {
    type Look = Look;

    const PLAYERS: [&str; 2] = ["Ciel", "Toastman"];
    const TEXT_LEGEND: &str = "o is Ciel's, x is Toastman's, _ has just been deleted";
    const PICTURE_LEGEND: &str =
        "Rings are Ciel's and crosses Toastman's. A dashed cell has just been deleted.";
    const PAGE_LEGEND: &str = "Rings are Ciel's and crosses Toastman's. A dashed cell has just been deleted: \
                               C by Ciel, and T by Toastman. The cells that are left are numbered afresh.";
    const MOVE: &str = "the number of a cell to delete";
    const MEASURE: &str = "how many characters the winner keeps";

    fn side(&self) -> usize {
        self.mover() as usize
    }

    /// A field does not record how it came about, so its moves are numbered afresh.
    fn move_number(&self) -> usize {
        1
    }

    fn looks(&self, moves: &[usize]) -> Vec<Look> {
        looks(self, moves)
    }

    fn outcome(value: Outcome) -> String {
        value.to_string()
    }

    fn measure(value: Outcome) -> Option<usize> {
        value.winner().map(|(_, left)| left)
    }

    fn verdict(value: Outcome) -> String {
        match value.winner() {
            Some((winner, left)) => format!("{winner} wins with {left} left"),
            None => "Draw".into(),
        }
    }

    fn reason(&self, value: Outcome) -> String {
        if self.is_over() {
            return format!("No x stands before an o, so nobody can move. {}", self.ending());
        }
        let is_safe_lead = self.field().assess(self.mover()).is_safe_lead();
        match value.winner() {
            Some((winner, left)) if is_safe_lead => self.reason_for_safe_lead(winner, left),
            _ => self.reason_for_race(),
        }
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
