//! A report as text: a headline, and a labelled row for each thing that there is to say.

use std::fmt;

use super::{FailingInput, Judgement, Report, Scope};
use crate::judge::trial::Verdict;
use crate::show::words::{plural, shortened};

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reports: Vec<String> = self.reports.iter().map(Report::to_string).collect();
        f.write_str(&reports.join("\n"))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        for (label, text) in self.rows() {
            for (number, line) in text.lines().enumerate() {
                let label = if number == 0 { label } else { "" };
                write!(f, "\n  {label:8}  {line}")?;
            }
        }
        Ok(())
    }
}

impl Report {
    /// The first line of its text.
    pub fn headline(&self) -> String {
        let verdict = self.verdict;
        let subject = if self.function.is_some() { "the function" } else { "the program" };
        match (&self.scope, &self.failing) {
            (Scope::Drawn { cases, seed, out_of_time: false, .. }, None) => {
                format!("AC: {} (seed {seed})", all_pass(*cases))
            }
            (Scope::Drawn { cases, seed, out_of_time: true, .. }, None) => {
                format!("AC: {}, which is as many as the time budget allowed (seed {seed})", all_pass(*cases))
            }
            (Scope::Drawn { cases, is_shrunk, .. }, Some(FailingInput { cause, .. })) => {
                let shrunk = if *is_shrunk { ", shrunk" } else { "" };
                format!("{verdict}: {subject} {cause} (case {cases}{shrunk})")
            }
            (Scope::Place { place }, Some(FailingInput { cause, .. })) => {
                format!("{verdict}: {subject} {cause} ({place})")
            }
            (Scope::Place { place }, None) => format!("{verdict} ({place})"),
            (Scope::Given { cases, failed: 0, unknown: 0 }, _) => format!("AC: {}", all_pass(*cases)),
            (Scope::Given { cases, failed, unknown: 0 }, _) => {
                format!("{failed} of {} failed", plural(cases, "case"))
            }
            (Scope::Given { cases, failed, unknown }, _) => {
                format!("{failed} of {} failed, {unknown} unknown", plural(cases, "case"))
            }
        }
    }

    /// The rest of its text, as labels and what they say. No text is empty or has a control character
    /// but for tabs and line breaks.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let mut rows = Rows::default();
        if let Some(failing) = &self.failing {
            self.add_failing_input(failing, &mut rows);
        }
        rows.add("likely", self.likely.as_ref());
        rows.add("fault", self.fault.as_ref());
        rows.add("also", self.also.as_ref());
        rows.add("covered", self.covered.as_ref());
        rows.add("unknown", Some(self.unsolved.join("\n")));
        rows.add("note", self.note.as_ref());
        rows.add("called", self.called.as_ref());
        rows.add("left out", Some(self.passed_over.join("\n")));
        if let Some(layout) = &self.layout
            && self.is_layout_found
            && !matches!(self.scope, Scope::Place { .. })
        {
            rows.add("layout", Some(format!("{layout}, as the default did not suit the program")));
        }
        rows.add("others", self.others.as_ref());
        if let Some(failing) = &self.failing {
            rows.add("hint", failing.hint);
            if let Scope::Drawn { seed, .. } = self.scope {
                rows.add("seed", Some(seed.to_string()));
            }
            rows.add("why", Some(&failing.why));
        }
        rows.0
    }

    fn add_failing_input(
        &self,
        FailingInput { input, expected, actual, stderr, sent, .. }: &FailingInput,
        rows: &mut Rows,
    ) {
        rows.add("input", Some(input));
        // A program that says nothing may have waited for something else than it got.
        let is_silent = actual.is_empty() && self.verdict == Verdict::WA;
        if let Some(sent) = sent
            && (is_silent || sent.trim_end() != input)
        {
            rows.add("sent", Some(quoted(&shortened(sent, 400))));
        }
        rows.add("expected", Some(expected));
        let is_plain = actual.lines().count() == expected.lines().count()
            && actual.bytes().all(|byte| byte.is_ascii_graphic() || byte == b'\n');
        rows.add("actual", Some(if is_plain || actual.is_empty() { actual.clone() } else { quoted(actual) }));
        rows.add("stderr", Some(stderr));
    }
}

#[derive(Default)]
struct Rows(Vec<(&'static str, String)>);

impl Rows {
    /// Adds a row, unless there is nothing to say.
    fn add(&mut self, label: &'static str, text: Option<impl AsRef<str>>) {
        let Some(text) = text else { return };
        let is_unprintable = |symbol: char| symbol.is_control() && symbol != '\t' && symbol != '\n';
        if !text.as_ref().is_empty() {
            self.0.push((label, text.as_ref().replace(is_unprintable, "\u{fffd}")));
        }
    }
}

fn all_pass(cases: usize) -> String {
    if cases == 1 { "the case passes".into() } else { format!("all {cases} cases pass") }
}

/// `text` in quotes, with whatever cannot be seen written as an escape.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.escape_default())
}
