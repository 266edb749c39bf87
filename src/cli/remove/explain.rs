//! `explain` for a field or a count, and `tally`.

use std::io::{self, BufWriter, Write};

use crate::cli::explain::{self, Moves, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::typed::typed;
use crate::cli::{output, watch};
use crate::read::number;
use crate::remove::{Breakdown, Pattern, Position, Tally, question};
use crate::{Limit, MAX_POSITION_CELLS};

pub fn explain(arguments: &[String], moves: &Moves, options: &Options) -> Result<Status, Failure> {
    let case = typed(question::COUNT, arguments)?;
    let text = case.subject();
    let pattern: Pattern = text.parse()?;
    if case.get("R").is_none() && (pattern.holes() == 0 || text.len() > MAX_POSITION_CELLS) {
        return explain::run(Position::new(text.parse()?)?, moves, "", options);
    }
    let Some(r) = case.get("R") else {
        return Err(Failure::input(
            "R is missing; give it after the pattern, or see every result with `tally`",
        ));
    };
    if moves.moves.is_some() {
        return Err(Failure::input("--moves takes a field without ? and without R"));
    }
    let r = number(1, "R", r)?;
    let breakdown =
        watch::solving(options.limits.budget(), |budget| Ok(Breakdown::new(&pattern, r, budget)?))?;
    if let (Some(path), Some(tally)) = (&options.svg, &breakdown.results) {
        output::save(path, tally.picture())?;
    }
    let stopped = match breakdown.stopped {
        // A pattern that is too long for a tally still has its count. Only a picture needs more.
        Some(Limit::Length) if options.svg.is_none() => None,
        stopped => stopped,
    };
    options.print(&breakdown, stopped)
}

pub fn tally(pattern: String, options: &Options) -> Result<Status, Failure> {
    let pattern: Pattern = typed(question::SOLVE, &[pattern])?.subject().parse()?;
    let tally = watch::solving(options.limits.budget(), |budget| Ok(Tally::new(&pattern, budget)?))?;
    if let Some(path) = &options.svg {
        output::save(path, tally.picture())?;
    }
    if !options.json {
        return options.print(&tally, None);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for row in &tally.rows {
        output::json_line(&mut out, row)?;
    }
    out.flush()?;
    Ok(Status::Done)
}
