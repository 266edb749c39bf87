//! The judge's reports as HTML. The words are the library's, and all that a solution wrote is escaped.

use maud::{Markup, html};
use stripwise::judge::{Judgement, Report, Verdict};
use stripwise::show::Error;

/// The rows that hold a case or a solution's own words, in which every space counts.
const VERBATIM_ROWS: [&str; 5] = ["input", "sent", "expected", "actual", "stderr"];

/// `game` is the game's name in addresses.
pub fn judgement(judgement: &Judgement, game: &str) -> Markup {
    html! {
        @for report in &judgement.reports {
            section.report.(if report.verdict == Verdict::AC { "win" } else { "loss" }) {
                h2 { (report.headline()) }
                dl {
                    @for (label, text) in report.rows() {
                        dt { (label) }
                        dd.verbatim[VERBATIM_ROWS.contains(&label)] data-row=(label) {
                            (row(report, label, &text, game))
                        }
                    }
                }
            }
        }
    }
}

/// Where the terminal names a command or a file, the page has a link.
fn row(report: &Report, label: &str, text: &str, game: &str) -> Markup {
    match (label, &report.failing) {
        ("why", Some(failing)) => {
            html! { a #why href={ "#" (failing.address) } { "Open this case in the explorer" } }
        }
        ("hint", _) => html! { a href={ "#/tutorial/" (game) } { (text) } },
        _ => html! { (text) },
    }
}

/// Why there is no verdict.
pub fn refusal(error: &Error) -> Markup {
    html! {
        section.report.even {
            h2 { "No verdict" }
            p.verbatim { (error) }
        }
    }
}
