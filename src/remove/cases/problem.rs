//! What the judge needs to know of RemoveGame.

use super::misreadings::CountMisreading;
use super::{Bounds, shrink};
use crate::Budget;
use crate::cases::Generator;
use crate::judge::{Judge, Options, Parts, Problem, Size, Statement};
use crate::read::Format;
use crate::remove::case::Case;
use crate::remove::question::{ANSWERED, CountWins, FIELD, Wins};
use crate::remove::{LongPattern, MAX_TALLY_CELLS, Modulus, Pattern};
use crate::show::Error;

/// A solution that is too slow with this many `?` is likely to try every filling.
const MANY_HOLES: usize = 8;

/// A judge for the count, exactly or modulo a number. It refuses bounds that are too long to count.
pub fn judge(bounds: Bounds, modulus: Option<Modulus>, options: Options) -> Result<Judge<CountWins>, Error> {
    let most = modulus.map_or(Pattern::MAX_CELLS, LongPattern::max_cells);
    if bounds.max_cells() > most {
        return Err(Error::input(format_args!(
            "--max-cells above {most} needs --mod with a prime between it and 2^31, such as 998244353"
        )));
    }
    Ok(Judge { problem: CountWins { modulus }, bounds, options })
}

#[allow(private_interfaces, reason = "other crates only name the trait")]
impl Problem for CountWins {
    type Bounds = Bounds;
    type Misreading = CountMisreading;

    const WITH_ANSWER: Format = ANSWERED;
    const STATEMENT: Statement =
        Statement { text_name: FIELD, optional_column: None, method: Some("countWinning") };

    fn read_answer(text: &str) -> Result<Wins, String> {
        Wins::read(text)
    }

    /// Any number does, such as `-5` after an overflow or `2.5` after a division.
    fn resembles_answer(text: &str) -> bool {
        text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
            && text.parse::<f64>().is_ok()
    }

    fn text(case: &Case) -> String {
        case.pattern.to_string()
    }

    fn numbers(case: &Case) -> Vec<u64> {
        vec![case.r]
    }

    fn samples(&self) -> [Case; 3] {
        [1, 4, 5].map(|r| Case::of("o????x", r))
    }

    fn size(case: &Case) -> Size {
        Size([case.pattern.cells().len(), case.pattern.holes(), 0])
    }

    fn simpler(case: &Case, _: Bounds, _: &Budget) -> impl Iterator<Item = Case> {
        shrink::simpler(case)
    }

    fn parts(case: &Case) -> Option<Parts<Case>> {
        Some(shrink::fillings(case))
    }

    fn misreadings(&self) -> Vec<CountMisreading> {
        CountMisreading::all(self.modulus)
    }

    fn speed_hint(case: &Case) -> &'static str {
        if case.pattern.holes() >= MANY_HOLES {
            "step 4 of the tutorial (docs/tutorial-remove.md) counts the fillings without trying each"
        } else {
            "steps 1 to 3 of the tutorial (docs/tutorial-remove.md) find a field's result without a search"
        }
    }

    fn explain_command(&self, case: &Case) -> String {
        let Case { pattern, r } = case;
        if pattern.cells().len() <= MAX_TALLY_CELLS {
            return format!("stripwise remove explain '{pattern}' {r}");
        }
        match self.modulus {
            Some(modulus) => format!("echo '{case}' | stripwise remove count --mod {modulus}"),
            None => format!("stripwise remove count '{pattern}' {r}"),
        }
    }

    fn address(case: &Case) -> String {
        format!("/remove?field={}&r={}", case.pattern.to_string().replace('?', "%3F"), case.r)
    }
}
