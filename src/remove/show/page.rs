//! RemoveGame in the explorer: a pattern's count, or a field to play.

use maud::{Markup, html};

use super::{Breakdown, Filling, Row, Tally};
use crate::read::{number, pasted};
use crate::remove::Count;
use crate::remove::field::{Field, Pattern};
use crate::remove::position::Position;
use crate::remove::question;
use crate::show::pages::form::{
    Example, examples, main_box, separator_among_cells, separator_error, small_box,
};
use crate::show::pages::frame::{terminal, too_long_to_draw};
use crate::show::pages::{Content, Page, Query, Start, board};
use crate::show::words::{capital, grouped, shortened};
use crate::show::{Error, Unknown, View};
use crate::{Budget, Limit, MAX_POSITION_CELLS};

pub const PAGE: Page =
    Page { path: "/remove", title: "RemoveGame", style: include_str!("page.css"), rules, form, content };

const EXAMPLES: [Example; 4] = [
    Example { text: "the first example", address: "/remove?field=o%3F%3Fx&r=2" },
    Example { text: "a longer pattern", address: "/remove?field=ox????o?????x??x&r=4" },
    Example { text: "one move wins", address: "/remove?field=oxoxox" },
    Example { text: "a race to save characters", address: "/remove?field=oxooooxxoxxoxoox" },
];
/// A count with more digits than this is folded away, under a headline that gives their number.
const MOST_HEADLINE_DIGITS: usize = 90;

fn rules() -> Markup {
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
    }
}

fn form(query: &Query) -> Markup {
    html! {
        form action=(PAGE.path) autocomplete="off" {
            (main_box("field", query.typed("field"), "Pattern or field, or a whole case pasted"))
            (small_box("r", query.typed("r"), "R, the fewest left"))
            button { "Show" }
        }
        (examples(&EXAMPLES))
    }
}

fn content(query: &Query, budget: &Budget) -> Result<Content, Error> {
    let Some(typed) = query.get("field") else { return Ok(Content::Nothing) };
    if let Some(separator) = separator_among_cells(typed, question::ANSWERED.symbols) {
        return Err(Error::Input(separator_error("pattern", separator)));
    }
    // A whole case may have been pasted. Each of its values goes to its own box, but only if all are
    // valid, so that an error leaves the boxes as they were typed.
    let case = pasted(question::ANSWERED, typed)?;
    let text = case.subject();
    let plain = query.with("field", text).with_if_given("r", case.get("R"));
    let pattern: Pattern = text.parse()?;
    let r = match plain.get("r") {
        Some(r) => Some(number(1, "R", r)?),
        None => None,
    };
    if text != typed {
        return Ok(Content::Redirect(plain.to_string()));
    }
    let asked = Asked { pattern, r, query };
    Ok(match text.parse() {
        Ok(field) => asked.game(field, budget),
        Err(_) => asked.count(budget),
    })
}

/// The count, of which no digit is ever left out without a word.
fn headline(count: &Count) -> Markup {
    let count = grouped(count);
    let digits = count.chars().filter(char::is_ascii_digit).count();
    html! {
        @if digits <= MOST_HEADLINE_DIGITS {
            h2.verdict { "Answer: " span.count { (breaking_after_commas(&count)) } }
        } @else {
            h2.verdict { "Answer: " span.count { (breaking_after_commas(&shortened(&count, 30))) } }
            details #digits {
                summary { "Show all " (grouped(digits)) " digits" }
                p.count { (breaking_after_commas(&count)) }
            }
        }
    }
}

/// A long number then wraps between its groups of digits, not within one.
fn breaking_after_commas(number: &str) -> Markup {
    html! {
        @for group in number.split_inclusive(',') {
            (group)
            @if group.ends_with(',') { wbr; }
        }
    }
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
                (headline(&breakdown.count))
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
        format!("{}#board", self.query.only(&["r"]).with("field", field))
    }
}
