//! A strip's words.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::look::{Look, looks};
use crate::banner::position::{Position, Value};
use crate::banner::rules::Fit;
use crate::banner::solver::Solver;
use crate::banner::value::{Outcome, Player, SolveError, Threshold};
use crate::show::View;
use crate::show::words::{cells, plural};
use crate::{Analysis, Budget};

/// A sample in the contest's statement. Both have X = 1.
struct Sample {
    strip: &'static str,
    width: u64,
    /// The answer that the statement prints.
    printed: Outcome,
}

const SAMPLES: [Sample; 2] = [
    Sample { strip: "0011000", width: 2, printed: Outcome::Win(Player::Tina) },
    Sample { strip: "0000011111", width: 3, printed: Outcome::Tie },
];

impl Sample {
    fn starts_at(&self, position: &Position) -> bool {
        position.moves_made() == 0
            && position.lifetime().get() == Some(1)
            && position.placement().width() == self.width
            && position.blocked().eq(self.strip.bytes().map(|cell| cell == b'1'))
    }
}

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
    /// The cells of the banner that starts at `cell`, in words.
    fn banner_cells(&self, cell: usize) -> String {
        cells(cell..=cell + self.width() - 1)
    }

    /// What a move needs, such as `run of 2 empty cells`.
    fn needed_run(&self) -> String {
        let exactly = if self.placement().fit() == Fit::Exact { "exactly " } else { "" };
        format!("run of {exactly}{}", plural(self.placement().width(), "empty cell"))
    }

    /// The number of the move after which the game's first banner vanishes, if it ever does.
    fn first_vanishing(&self) -> Option<u128> {
        self.lifetime().get().map(|turns| u128::from(turns) + 1)
    }

    fn reason_for_tie(&self) -> String {
        // A game with moves is a tie only if banners vanish.
        let vanishing = self.first_vanishing().unwrap_or_default();
        format!(
            "Play never ends: neither side can force a win before the first banner vanishes after move \
             {vanishing}, and from then on the mover can always refill the place just freed."
        )
    }

    fn reason_for_win(&self, winner: Player, last_move: Option<usize>) -> String {
        let when = match last_move {
            Some(last) => format!("after move {last}"),
            None => "in the end".into(),
        };
        let banners = match self.first_vanishing() {
            Some(vanishing) => format!(
                "The first banner is up until move {vanishing} has been made, so none vanishes in time."
            ),
            None => "No banner ever vanishes.".into(),
        };
        let run = self.needed_run();
        let loser = winner.opponent();
        format!("{winner} can play so that {when} there is no {run} left for {loser}. {banners}")
    }

    /// Who would win from here if banners stayed up for longer, as a sentence.
    fn win_with_larger_x(&self, solver: &mut Solver, budget: &Budget) -> Result<Option<String>, SolveError> {
        if self.is_short() {
            let Some(Threshold { winner, moves }) = self.threshold(solver, budget)? else { return Ok(None) };
            return Ok(Some(format!("{winner} would win from X = {moves} on.")));
        }
        let Threshold { winner, moves } = self.latest_threshold(solver, budget)?;
        Ok(Some(format!("{winner} would win if X were large enough, at the latest from X = {moves} on.")))
    }
}

impl View for Position {
    type Look = Look;

    const PLAYERS: [&str; 2] = ["Tina", "Samuel"];
    const TEXT_LEGEND: &str = ". is empty, # is blocked, Tt is Tina's banner, Ss is Samuel's";
    const PICTURE_LEGEND: &str = "T3 is Tina's banner with 3 turns left, and S is Samuel's. Shaded cells are \
                                  blocked. On dashed ones a banner has just vanished.";
    const MOVE: &str = "the number of your banner's leftmost cell";
    const MEASURE: &str = "the number of the game's last move";

    fn side(&self) -> usize {
        self.mover() as usize
    }

    /// Moves are numbered from the start of the game, since X is measured against them.
    fn move_number(&self) -> usize {
        self.moves_made() + 1
    }

    /// Once a banner has vanished there are moves for ever, but none of them matters.
    fn is_over(&self) -> bool {
        self.endless_move().is_some() || self.legal_moves().is_empty()
    }

    fn looks(&self, moves: &[usize]) -> Vec<Look> {
        looks(self, moves)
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
        if self.is_over() {
            return self.ending();
        }
        match value.outcome {
            Outcome::Win(winner) => self.reason_for_win(winner, value.last_move),
            Outcome::Tie => self.reason_for_tie(),
        }
    }

    /// For a tie, this adds who would win if banners stayed up for longer.
    fn full_reason(&self, value: Value, solver: &mut Solver, budget: &Budget) -> Result<String, SolveError> {
        let reason = self.reason(value);
        if value.outcome != Outcome::Tie || self.is_over() {
            return Ok(reason);
        }
        Ok(match self.win_with_larger_x(solver, budget)? {
            Some(win) => format!("{reason} {win}"),
            None => reason,
        })
    }

    fn note(&self) -> Option<String> {
        let Sample { width, printed, .. } = SAMPLES.iter().find(|sample| sample.starts_at(self))?;
        Some(match self.placement().fit() {
            Fit::Any => format!(
                "The statement prints {printed} for this sample, which contradicts its own rules: that \
                 answer needs exact fit, where a banner must fill a whole run of exactly {width} empty cells."
            ),
            Fit::Exact => format!(
                "The statement prints {printed} for this sample too, but its rules do not ask for exact fit: \
                 they allow a banner on any {width} adjacent empty cells, which gives another answer."
            ),
        })
    }

    fn group(moves: RangeInclusive<usize>) -> String {
        if moves.start() == moves.end() {
            format!("start at cell {}", moves.start())
        } else {
            format!("start at any of {}-{}", moves.start(), moves.end())
        }
    }

    fn narrate(&self, cell: usize) -> String {
        let mut words = format!("{} covers {}", self.mover(), self.banner_cells(cell));
        if let Some(oldest) = self.banners().next()
            && oldest.turns_left == Some(1)
        {
            words += &format!("; {}'s banner on {} vanishes", oldest.owner, self.banner_cells(oldest.cell));
        }
        words
    }

    fn ending(&self) -> String {
        let run = self.needed_run();
        if self.endless_move().is_some() {
            "Each move now frees a place for the next, so play repeats for ever: a tie.".into()
        } else if self.moves_made() == 0 {
            format!("There is no {run}, so Tina has no first move. That is a tie, whatever X is.")
        } else {
            format!("There is no {run} for {}, so {} wins.", self.mover(), self.mover().opponent())
        }
    }
}
