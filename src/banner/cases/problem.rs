//! What the judge needs to know of the banner game.

use super::misreadings::GameMisreading;
use super::{Bounds, shrink};
use crate::banner::Fit;
use crate::banner::case::Case;
use crate::banner::question::{ANSWERED, Decision, SOLVE, SolveGame};
use crate::judge::{Judge, Options, Problem, Size, Statement};
use crate::read::Format;
use crate::{Budget, MAX_POSITION_CELLS};

/// A search of sorted runs with a memo takes games of up to this much room.
const PLAIN_SEARCH_ROOM: usize = 12;
/// From this N on, most of a run's moves play alike.
const WIDE_BANNER: usize = 4;

/// A judge for the outcome, by the bounds' reading of the rules.
pub fn judge(bounds: Bounds, options: Options) -> Judge<SolveGame> {
    Judge { problem: SolveGame { fit: bounds.fit }, bounds, options }
}

#[allow(private_interfaces, reason = "other crates only name the trait")]
impl Problem for SolveGame {
    type Bounds = Bounds;
    type Misreading = GameMisreading;

    const WITH_ANSWER: Format = ANSWERED;
    /// T can be left out, as it is the strip's length.
    const STATEMENT: Statement =
        Statement { text_name: SOLVE.columns[0][0], optional_column: Some(1), method: None };

    fn read_answer(text: &str) -> Result<Decision, String> {
        Decision::read(text)
    }

    fn resembles_answer(text: &str) -> bool {
        Decision::read(text).is_ok()
    }

    fn other_reading(&self) -> Option<(Self, &'static str)> {
        match self.fit {
            Fit::Any => Some((Self { fit: Fit::Exact }, "--fit exact")),
            Fit::Exact => Some((Self { fit: Fit::Any }, "--fit any")),
        }
    }

    fn reread(&self, case: &Case) -> Case {
        Case { placement: case.placement.with_fit(self.fit), ..case.clone() }
    }

    fn text(case: &Case) -> String {
        case.cells().into()
    }

    fn numbers(case: &Case) -> Vec<u64> {
        let cells = case.cells().len() as u64;
        vec![cells, case.placement.width(), case.lifetime.get().unwrap_or(cells)]
    }

    fn samples(&self) -> [Case; 3] {
        [(3, 2), (2, 5), (2, 1)].map(|(n, x)| Case::from_cells("000100", n, x, self.fit))
    }

    /// The cells, the places for a first banner, and the moves that matter.
    fn size(case: &Case) -> Size {
        let places = case.strip.runs().map(|run| (run as usize + 1).saturating_sub(case.n())).sum();
        let room: usize = case.rooms().sum();
        Size([case.cells().len(), places, case.x().min(room)])
    }

    fn simpler(case: &Case, bounds: Bounds, budget: &Budget) -> impl Iterator<Item = Case> {
        shrink::simpler(case, bounds.max_x, budget.clone())
    }

    fn misreadings(&self) -> Vec<GameMisreading> {
        GameMisreading::all(self.fit)
    }

    fn speed_hint(case: &Case) -> &'static str {
        let room: usize = case.rooms().sum();
        if room <= PLAIN_SEARCH_ROOM {
            "steps 1 to 3 of the tutorial (docs/tutorial-banner.md) search only the runs' lengths, with a memo"
        } else if room <= case.x() || room - room.div_ceil(4) > case.x() {
            "step 4 of the tutorial (docs/tutorial-banner.md) stops the search at bounds"
        } else if case.n() >= WIDE_BANNER {
            "step 5 of the tutorial (docs/tutorial-banner.md) merges runs that play alike"
        } else {
            "steps 4 and 6 of the tutorial (docs/tutorial-banner.md) stop at bounds, and try the likely move first"
        }
    }

    fn explain_command(&self, case: &Case) -> String {
        let strip = case.cells();
        let command = if strip.len() <= MAX_POSITION_CELLS { "explain" } else { "solve" };
        let fit = if self.fit == Fit::Exact { " --fit exact" } else { "" };
        format!("stripwise banner {command} {strip} -n {} -x {}{fit}", case.placement.width(), case.lifetime)
    }

    fn address(case: &Case) -> String {
        let placement = case.placement;
        format!(
            "/banner?s={}&n={}&x={}&fit={}",
            case.cells(),
            placement.width(),
            case.lifetime,
            placement.fit()
        )
    }
}
