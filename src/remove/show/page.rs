//! RemoveGame in the explorer: a pattern's count, or a field to play.

use maud::{Markup, html};

use super::{Breakdown, Filling, Row, Tally};
use crate::read::{number, pasted};
use crate::remove::field::{Field, Pattern};
use crate::remove::position::Position;
use crate::remove::question;
use crate::show::pages::form::{Example, examples, hidden, main_box, small_box};
use crate::show::pages::frame::{terminal, too_long_to_draw};
use crate::show::pages::{Content, Page, Query, Start, board};
use crate::show::words::{capital, grouped, shortened};
use crate::show::{Error, Unknown, View};
use crate::{Budget, Limit, MAX_POSITION_CELLS};

pub const PAGE: Page =
    Page { path: "/remove", title: "RemoveGame", style: include_str!("page.css"), form, content };

const EXAMPLES: [Example; 4] = [
    Example { text: "the first example", address: "/remove?field=o%3F%3Fx&r=2" },
    Example { text: "a longer pattern", address: "/remove?field=ox????o?????x??x&r=4" },
    Example { text: "one move wins", address: "/remove?field=oxoxox" },
    Example { text: "a race to save characters", address: "/remove?field=oxooooxxoxxoxoox" },
];

fn form(query: &Query) -> Markup {
    html! {
        p.rules {
            "A " dfn { "field" } " is a row of characters that starts with Ciel's o and ends with Toastman's "
            "x. Ciel moves first, and they take turns to delete one of the other's characters that has one "
            "of their own somewhere on each side. When the mover cannot, whoever has more left wins, and "
            "equal numbers draw. The winner keeps as many as possible, and the loser leaves the winner as "
            "few as possible."
        }
        p.rules {
            "A " dfn { "pattern" } " may also hold ?, and a " dfn { "filling" } " puts o or x for each. The "
            "contest asks: in how many fillings does Ciel win with at least R characters left?"
        }
        form action=(PAGE.path) autocomplete="off" {
            (main_box("field", query.text("field"), "Pattern or field, or a whole case pasted"))
            (small_box("r", query.text("r"), "R, the fewest left"))
            (hidden(query, "as"))
            button { "Show" }
        }
        (examples(&EXAMPLES))
    }
}

fn content(query: &Query, budget: &Budget) -> Result<Content, Error> {
    let Some(typed) = query.get("field") else { return Ok(Content::Nothing) };
    let case = pasted(question::ANSWERED, typed)?;
    let text = case.subject();
    let pattern: Pattern = text.parse()?;
    if text != typed {
        // A whole case has been pasted. Each of its values goes to its own box.
        return Ok(Content::Redirect(
            query.with("field", text).with_if_given("r", case.get("R")).to_string(),
        ));
    }
    let r = match query.get("r") {
        Some(r) => Some(number(1, "R", r)?),
        None => None,
    };
    let asked = Asked { pattern, r, query };
    Ok(match text.parse() {
        Ok(field) => asked.game(field, budget),
        Err(_) => asked.count(budget),
    })
}

/// The case that a query asks about.
struct Asked<'a> {
    pattern: Pattern,
    r: Option<u64>,
    query: &'a Query,
}

impl Asked<'_> {
    fn name(&self) -> String {
        let pattern = shortened(&self.pattern.to_string(), 44);
        match self.r {
            Some(r) => format!("{pattern}, R = {r}"),
            None => pattern,
        }
    }

    /// Without an R, every win counts.
    fn fewest_left(&self) -> u64 {
        self.r.unwrap_or(1)
    }

    /// The game on a pattern without `?`, which is this field.
    fn game(&self, field: Field, budget: &Budget) -> Content {
        let command = format!("stripwise remove explain {field}");
        let Ok(position) = Position::new(field) else {
            return too_long_to_draw(&format!("stripwise remove solve {}", self.pattern));
        };
        let start = Start {
            position,
            address: self.query.only(&["field", "r"]),
            name: self.name(),
            command,
            remark: self.whether_it_counts(),
            variables: None,
        };
        board(&start, self.query, budget)
    }

    /// The contest's answer for a field, if there is an R.
    fn whether_it_counts(&self) -> Markup {
        let Some(r) = self.r else { return html! {} };
        let count = self.pattern.count(r);
        let verdict = if count.is_one() { "counts" } else { "does not count" };
        html! {
            p.note {
                "At R = " (r) " this field " strong { (verdict) } ". "
                "As a pattern without ?, its answer is " (count) "."
            }
        }
    }

    /// The contest's answer for a pattern, and the fillings that make it up.
    fn count(&self, budget: &Budget) -> Content {
        let body = match Breakdown::new(&self.pattern, self.fewest_left(), budget) {
            Ok(breakdown) => html! {
                (self.answer_card(&breakdown))
                @if let Some(tally) = &breakdown.results { (self.results_card(tally)) }
                @if breakdown.all_fillings { (self.fillings_card(&breakdown.fillings)) }
            },
            Err(limit) => self.unknown_card(limit),
        };
        Content::Shown { name: self.name(), body }
    }

    fn command_without_timeout(&self, job: &str) -> String {
        format!("stripwise remove {job} '{}' {} --timeout 0", self.pattern, self.fewest_left())
    }

    fn unknown_card(&self, limit: Limit) -> Markup {
        let words = format!("{}. A terminal can take longer:", capital(limit));
        html! {
            section.card #answer {
                h2.verdict { (Unknown::WORD) }
                (terminal(&words, &self.command_without_timeout("count")))
            }
        }
    }

    fn answer_card(&self, breakdown: &Breakdown) -> Markup {
        // A pattern that is too long to split up by result is too long for a terminal as well.
        let terminal_goes_further = breakdown.stopped.is_some_and(|limit| limit != Limit::Length);
        html! {
            section.card #answer {
                p.asked {
                    (self.name())
                    @if self.r.is_none() { ". No R is given, so every win of Ciel's counts, as at R = 1." }
                }
                h2.verdict { "Answer: " span.count { (grouped(&breakdown.count)) } }
                p { (breakdown.reason) }
                @if terminal_goes_further {
                    div.note {
                        (terminal("A terminal can take longer:", &self.command_without_timeout("explain")))
                    }
                }
            }
        }
    }

    fn results_card(&self, tally: &Tally) -> Markup {
        html! {
            section.card #results {
                h2 { "Fillings by result" }
                p.legend {
                    "The rows with a ✓ add up to the answer. Click a result to play a filling that gives it."
                }
                table.tally {
                    tr {
                        th scope="col" { "Result" }
                        th scope="col" { "Share" }
                        th.count scope="col" { "Fillings" }
                        th scope="col" { span.spoken { "Counts" } }
                    }
                    @for row in &tally.rows { (self.result_row(row)) }
                }
            }
        }
    }

    fn result_row(&self, row: &Row) -> Markup {
        let counts = row.counts == Some(true);
        let colour = match row.outcome.winner() {
            Some((winner, _)) => format!("side{}", winner as usize),
            None => "draw".into(),
        };
        let is_playable = self.pattern.cells().len() <= MAX_POSITION_CELLS;
        let sample = if is_playable { self.pattern.filling_with(row.outcome) } else { None };
        let link = sample.map(|field| self.link_to(&field));
        html! {
            tr.counts[counts] {
                td { a href=[link] { (Position::verdict(row.outcome)) } }
                td.share {
                    i.(colour) style=(format!("--bar:{:.3}", row.bar)) {}
                    " " small { (row.percent()) }
                }
                td.count { (grouped(&row.count)) }
                td { @if counts { "✓" } }
            }
        }
    }

    fn fillings_card(&self, fillings: &[Filling]) -> Markup {
        html! {
            section.card #fillings {
                h2 { "Every filling" }
                ul.tiles {
                    @for filling in fillings {
                        li.counts[filling.counts] {
                            a href=(self.link_to(&filling.field)) {
                                code { (filling.field) }
                                span { (Position::verdict(filling.outcome)) }
                                small { @if filling.counts { "✓ counts" } @else { "does not count" } }
                            }
                        }
                    }
                }
            }
        }
    }

    /// The address of the game on one filling.
    fn link_to(&self, field: &Field) -> String {
        format!("{}#board", self.query.only(&["r", "as"]).with("field", field))
    }
}
