//! A strip's words and shapes.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use crate::banner::position::{Position, Value};
use crate::banner::rules::Fit;
use crate::banner::solver::Solver;
use crate::banner::value::{Outcome, Player, SolveError, Threshold};
use crate::show::words::{cells, plural};
use crate::show::{Look, View};
use crate::{Analysis, Budget};

/// The statement's samples, all with X = 1: the strip, N, and the answer that it prints.
const SAMPLES: [(&str, u64, Outcome); 2] =
    [("0011000", 2, Outcome::Win(Player::Tina)), ("0000011111", 3, Outcome::Tie)];

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys {
            outcome: String,
            last_move: Option<usize>,
        }
        Keys { outcome: self.outcome.to_string(), last_move: self.last_move }.serialize(serializer)
    }
}

impl Position {
    fn covered(&self, cell: usize) -> RangeInclusive<usize> {
        cell..=cell + self.reach() - 1
    }

    /// What a move needs, after the word "no".
    fn room(&self) -> String {
        let exactly = if self.placement().fit() == Fit::Exact { "exactly " } else { "" };
        format!("run of {exactly}{}", plural(self.placement().width(), "empty cell"))
    }
}

impl View for Position {
    const PLAYERS: [&str; 2] = ["Tina", "Samuel"];
    const TEXT_LEGEND: &str = ". is empty, # is blocked, Tt is Tina's banner, Ss is Samuel's";
    const PICTURE_LEGEND: &str = "T3 is Tina's banner with 3 turns left, and S is Samuel's. Shaded cells are \
                                  blocked. On dashed ones a banner has just vanished.";
    const MOVE: &str = "the number of your banner's leftmost cell";
    const MEASURE: &str = "the number of the game's last move";

    fn side(&self) -> usize {
        self.mover() as usize
    }

    fn made(&self) -> usize {
        self.moves_made()
    }

    fn reach(&self) -> usize {
        self.placement().width().min(self.blocked().len() as u64) as usize
    }

    fn looks(&self, moves: &[usize]) -> Vec<Look> {
        let mut looks: Vec<Look> =
            self.blocked().map(|blocked| if blocked { Look::Hatched } else { Look::Plain }).collect();
        let mut paint = |cell: usize, look: Look| looks[cell - 1..][..self.reach()].fill(look);
        let mut after = self.clone();
        for &cell in moves {
            after = after.play(cell).unwrap_or(after);
            after.endless_move().inspect(|&vanished| paint(vanished, Look::Cleared));
        }
        for banner in after.banners() {
            let (side, gauge) = (banner.owner as usize, banner.turns_left.zip(self.lifetime().get()));
            let is_new = moves.contains(&banner.cell);
            paint(
                banner.cell,
                Look::Bar { start: banner.cell, side, initial: ['T', 'S'][side], gauge, is_new },
            );
        }
        looks
    }

    fn outcome(value: Value) -> String {
        value.outcome.to_string()
    }

    fn measure(value: Value) -> Option<usize> {
        value.last_move
    }

    fn verdict(value: Value) -> String {
        match (value.outcome, value.last_move) {
            (Outcome::Tie, _) => "Tie".into(),
            (winner, Some(last)) => format!("{winner} wins on move {last}"),
            (winner, None) => format!("{winner} wins"),
        }
    }

    fn reason(&self, value: Value) -> String {
        if self.legal_moves().is_empty() || self.endless_move().is_some() {
            return self.ending();
        }
        let vanishes = self.lifetime().get().map(|turns| u128::from(turns) + 1);
        let Outcome::Win(winner) = value.outcome else {
            return format!(
                "Play never ends: neither side can force a win before the first banner vanishes after move {}, \
                 and from then on the mover can always refill the place just freed.",
                vanishes.unwrap_or_default()
            );
        };
        let when = value.last_move.map_or("in the end".into(), |last| format!("after move {last}"));
        let banners = vanishes.map_or("No banner ever vanishes.".into(), |vanishes| {
            format!("The first banner is up until move {vanishes} has been made, so none vanishes in time.")
        });
        format!(
            "{winner} can play so that {when} there is no {} left for {}. {banners}",
            self.room(),
            winner.opponent()
        )
    }

    /// Who would win a tie from here if banners stayed up for longer.
    fn aside(
        &self,
        value: Value,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Option<String>, SolveError> {
        if value.outcome != Outcome::Tie || self.legal_moves().is_empty() || self.endless_move().is_some() {
            return Ok(None);
        }
        if self.is_timed() {
            let words = |Threshold { winner, moves }| format!("{winner} would win from X = {moves} on.");
            return Ok(self.threshold(solver, budget)?.map(words));
        }
        let (winner, last) = self.eventual_win(solver, budget)?;
        Ok(Some(format!("{winner} would win if X were large enough, at the latest from X = {last} on.")))
    }

    fn note(&self) -> Option<String> {
        let is_this = |&(strip, width, _): &(&str, u64, Outcome)| {
            self.blocked().eq(strip.bytes().map(|cell| cell == b'1')) && self.placement().width() == width
        };
        let (_, width, printed) = SAMPLES
            .into_iter()
            .find(is_this)
            .filter(|_| self.lifetime().get() == Some(1) && self.made() == 0)?;
        Some(match self.placement().fit() {
            Fit::Any => format!(
                "The statement prints {printed} for this sample, which contradicts its own rules: that answer needs \
                 exact fit, where a banner must fill a whole run of exactly {width} empty cells."
            ),
            Fit::Exact => format!(
                "The statement prints {printed} for this sample too, but its rules do not ask for exact fit: they allow \
                 a banner on any {width} adjacent empty cells, which gives another answer."
            ),
        })
    }

    fn group(moves: RangeInclusive<usize>) -> String {
        format!("start at {}", cells(moves).replace("cells", "any of"))
    }

    fn narrate(&self, cell: usize) -> String {
        let mut words = format!("{} covers {}", self.mover(), cells(self.covered(cell)));
        if let Some(oldest) = self.banners().next().filter(|oldest| oldest.turns_left == Some(1)) {
            words += &format!("; {}'s banner on {} vanishes", oldest.owner, cells(self.covered(oldest.cell)));
        }
        words
    }

    fn ending(&self) -> String {
        if self.endless_move().is_some() {
            "Each move now frees a place for the next, so play repeats for ever: a tie.".into()
        } else if self.moves_made() == 0 {
            format!("There is no {}, so Tina has no first move. That is a tie, whatever X is.", self.room())
        } else {
            format!("There is no {} for {}, so {} wins.", self.room(), self.mover(), self.mover().opponent())
        }
    }
}
