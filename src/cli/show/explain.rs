//! `explain`: the verdict, the reason, every move's value and the best line.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::text::{HEADING, row, ruler, standing_style, wrapped};
use super::{Report, View, svg, width};
use crate::cli::failure::{Failure, Status};
use crate::cli::options::Limits;
use crate::cli::watch;

#[derive(Args)]
pub struct Options {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Also draw a picture into this SVG file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
}

pub fn run<P: View>(position: P, options: &Options) -> Result<Status, Failure> {
    let report = watch::solving(options.limits.budget(), |budget| {
        Report::new(position, &mut P::Solver::default(), budget)
    })?;
    if let Some(path) = &options.svg {
        svg::save(path, &svg::line(&report, 0, usize::MAX)?)?;
    }
    let mut out = BufWriter::new(anstream::stdout().lock());
    if options.json { writeln!(out, "{}", to_json(&report)) } else { write_text(&mut out, &report) }?;
    out.flush()?;
    Ok(Status::Done)
}

fn to_json<P: View>(report: &Report<P>) -> Value {
    let valued = |mut object: Value, value: P::Value| {
        object["outcome"] = json!(P::outcome(value));
        for (key, detail) in P::details(value).as_object().into_iter().flatten() {
            object[key] = detail.clone();
        }
        object
    };
    let mut object = valued(json!({}), report.value);
    object["reason"] = json!(report.reason);
    object["moves"] =
        report.moves.iter().map(|&(cell, value)| valued(json!({ "cell": cell }), value)).collect();
    let line = report.steps().map(|step| json!({ "cell": step.cell, "player": step.before.mover(), "outcome": P::outcome(report.value) }));
    object["line"] = line.collect();
    object
}

fn write_text<P: View>(out: &mut impl Write, report: &Report<P>) -> io::Result<()> {
    writeln!(out, "{HEADING}{}{HEADING:#}\n{}", P::outcome(report.value), wrapped(&report.reason))?;
    if !report.moves.is_empty() {
        writeln!(out, "\n{HEADING}{}'s moves{HEADING:#} (* is best)", report.position.mover())?;
        write_moves(out, report)?;
    }
    writeln!(
        out,
        "\n{HEADING}{}{HEADING:#} ({})",
        if report.line.is_empty() { "Position" } else { "Best line" },
        P::TEXT_LEGEND
    )?;
    let start = report.position.spans(None);
    let (columns, digits) = (width(&start), report.line.len().to_string().len() + 2);
    for line in ruler(columns).into_iter().chain([row(&start)]) {
        writeln!(out, "{:digits$}  {line}", "")?;
    }
    for (number, step) in (1..).zip(report.steps()) {
        let row = row(&step.after.spans(Some(step.cell)));
        writeln!(out, "{number:digits$}  {row:columns$}  {}", step.before.narrate(step.cell))?;
    }
    if report.line.is_empty() { Ok(()) } else { writeln!(out, "{}", wrapped(&report.ending())) }
}

pub(super) fn write_moves<P: View>(out: &mut impl Write, report: &Report<P>) -> io::Result<()> {
    let columns = report.groups().map(|group| P::group(group.cells).len()).max().unwrap_or(0);
    for group in report.groups() {
        let (style, mark) =
            (standing_style(report.position.standing(group.value)), if group.is_best { '*' } else { ' ' });
        writeln!(
            out,
            "  {mark} {:columns$}  {style}{}{style:#}",
            P::group(group.cells),
            P::verdict(group.value)
        )?;
    }
    Ok(())
}
