//! RemoveGame in the explorer: a field to play, or a pattern's tally.

use crate::Budget;
use maud::{Markup, html};

use super::tally::Tally;
use crate::cli::explorer::{self, Content, Example, Page, Query};
use crate::cli::failure::Failure;

pub const PAGE: Page = Page { path: "/remove", title: "RemoveGame", form, content };

const EXAMPLES: [Example; 4] = [
    ("a narrow win", "/remove?field=oxxxxoooox"),
    ("one move wins", "/remove?field=oxoxox"),
    ("a race to save characters", "/remove?field=oxooooxxoxxoxoox"),
    ("a pattern's tally", "/remove?field=ox????o?????x??x"),
];

fn form(query: &Query) -> Markup {
    html! {
        p.lead {
            "Ciel (o) and Toastman (x) take turns to delete one of the other's characters that has one of their own "
            "somewhere on each side. When no move is left, whoever has more wins."
        }
        form action=(PAGE.path) {
            (explorer::input(query, "field", "Field of o and x, or a pattern with ?", "oxxxxoooox", true))
            button { "Show" }
        }
        (explorer::examples(&EXAMPLES))
    }
}

fn content(query: &Query, budget: &Budget) -> Result<Content, Failure> {
    let field = query.get("field");
    if field.is_empty() {
        return Ok(Content::Shown(html! {}));
    }
    if !field.contains('?') {
        return explorer::game(super::position(field)?, &["field"], query, budget);
    }
    let tally = Tally::new(field, budget)?;
    Ok(Content::Shown(html! {
        section.card.chart {
            (tally.chart())
            details {
                summary { "Exact counts" }
                table {
                    tr { th scope="col" { "Result" } th scope="col" { "Fillings" } }
                    @for row in &tally.rows { tr { td { (row.outcome) } td.count { (row.count) } } }
                }
            }
        }
    }))
}
