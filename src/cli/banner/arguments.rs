//! A case on the command line: in the statement's order, or as a strip and options.

use clap::Args;

use crate::banner::case::Case;
use crate::banner::question::{self, Board};
use crate::banner::{Fit, Position, Strip};
use crate::cli::failure::Failure;
use crate::cli::typed::typed;
use crate::read::{Format, Pasted, number, quoted};

#[derive(Args)]
pub struct Reading {
    /// Where a banner may go: on `any` N adjacent empty cells, as the rules say, or on an `exact`
    /// run of N, which gives the published sample answers
    #[arg(long, default_value = "any", value_name = "any|exact")]
    pub fit: Fit,
}

/// A strip, given in one of two ways.
#[derive(Args)]
#[group(id = "case", multiple = false)]
struct Cells {
    /// 0 for an empty cell and 1 for a blocked one; or the whole case, in the statement's order
    #[arg(allow_negative_numbers = true)]
    strip: Vec<String>,
    /// The strip as the lengths of its empty runs, each up to 10^18
    #[arg(long, value_name = "LENGTH,...", allow_hyphen_values = true)]
    runs: Option<String>,
}

#[derive(Args)]
pub struct BoardArguments {
    #[command(flatten)]
    cells: Cells,
    /// How many cells a banner covers
    #[arg(short, short_alias = 'N', requires = "case", allow_negative_numbers = true)]
    n: Option<String>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct CaseArguments {
    #[command(flatten)]
    pub board: BoardArguments,
    /// For how many turns a banner stays up, or `forever`
    #[arg(short, short_alias = 'X', requires = "case", allow_negative_numbers = true)]
    x: Option<String>,
}

/// Lengths with commas or spaces between them, perhaps in brackets.
fn runs(text: &str) -> Result<Strip, Failure> {
    let list = text.trim().trim_matches(['[', ']', '(', ')', '{', '}']).trim_end_matches(',');
    let mut lengths = Vec::new();
    for item in list.split([',', ';', '|']) {
        if item.trim().is_empty() {
            return Err(Failure::input("a run is missing"));
        }
        for word in item.split_whitespace() {
            lengths.push(run_length(word)?);
        }
    }
    Ok(Strip::from_runs(lengths)?)
}

/// A length that starts with 0 is likely to be part of a number such as `1,001`.
fn run_length(word: &str) -> Result<u64, Failure> {
    if word.len() > 1 && word.starts_with('0') {
        let advice = "write lengths in digits only, with commas between runs";
        return Err(Failure::input(format_args!("a run is {}, which starts with 0; {advice}", quoted(word))));
    }
    Ok(number(0, "a run", word)?)
}

/// A value that may be among the arguments or in its option.
fn either<'a>(name: &str, argument: Option<&'a str>, option: Option<&'a str>) -> Result<&'a str, Failure> {
    let usage = format!("-{} <{name}>", name.to_lowercase());
    match (argument, option) {
        (None, None) => Err(Failure::input(format_args!(
            "{name} is missing; give {usage}, or the whole case in the statement's order"
        ))),
        (None, Some(value)) | (Some(value), None) => Ok(value),
        _ => Err(Failure::input(format_args!("{name} is given twice: in the case, and with {usage}"))),
    }
}

impl BoardArguments {
    /// With the values among the arguments, which may include X.
    fn with_rest(&self, format: Format) -> Result<Option<(Board, Pasted)>, Failure> {
        let case = typed(format, &self.cells.strip)?;
        let strip = match &self.cells.runs {
            Some(text) => runs(text)?,
            None if self.cells.strip.is_empty() => return Ok(None),
            None => question::strip(case.subject(), case.get("T"))?,
        };
        let placement =
            question::placement(either("N", case.get("N"), self.n.as_deref())?, self.reading.fit)?;
        Ok(Some((Board { strip, placement }, case)))
    }

    pub fn case(&self) -> Result<Option<Board>, Failure> {
        Ok(self.with_rest(question::THRESHOLD)?.map(|(case, _)| case))
    }
}

impl CaseArguments {
    pub fn case(&self) -> Result<Option<Case>, Failure> {
        let Some((Board { strip, placement }, values)) = self.board.with_rest(question::SOLVE)? else {
            return Ok(None);
        };
        let lifetime = question::lifetime(either("X", values.get("X"), self.x.as_deref())?)?;
        Ok(Some(Case { strip, placement, lifetime }))
    }

    pub fn start(&self) -> Result<Position, Failure> {
        let case = self.case()?.ok_or_else(|| Failure::input("give a strip, or --runs"))?;
        Ok(Position::new(&case.strip, case.placement, case.lifetime)?)
    }
}
