//! RemoveGame in the explorer: a pattern's count, or a field to play.

use maud::{Markup, html};

use super::{Breakdown, Tally};
use crate::read::{number, pasted};
use crate::remove::field::{Field, Pattern};
use crate::remove::position::Position;
use crate::remove::question;
use crate::remove::value::Outcome;
use crate::show::pages::frame::{alert, examples, input, terminal};
use crate::show::pages::{self, Content, Page, Query, Start};
use crate::show::words::{capital, grouped, shortened};
use crate::show::{Error, View};
use crate::{Budget, MAX_POSITION_CELLS};

pub const PAGE: Page = Page { path: "/remove", title: "RemoveGame", form, content };

const EXAMPLES: [(&str, &str); 4] = [
    ("the first example", "/remove?field=o%3F%3Fx&r=2"),
    ("a longer pattern", "/remove?field=ox????o?????x??x&r=4"),
    ("one move wins", "/remove?field=oxoxox"),
    ("a race to save characters", "/remove?field=oxooooxxoxxoxoox"),
];

fn form(query: &Query) -> Markup {
    html! {
        p.rules {
            "A " dfn { "field" } " is a row of characters that starts with Ciel's o and ends with Toastman's x. Ciel moves first, and "
            "they take turns to delete one of the other's characters that has one of their own somewhere on each side. When the "
            "mover cannot, whoever has more left wins, and equal numbers draw. The winner keeps as many as possible, and the loser "
            "leaves the winner as few as possible."
        }
        p.rules {
            "A " dfn { "pattern" } " may also hold ?, and a " dfn { "filling" } " puts o or x for each. The contest asks: in how many "
            "fillings does Ciel win with at least R characters left?"
        }
        form action=(PAGE.path) autocomplete="off" {
            (input("field", query.get("field"), "Pattern or field, or a whole case pasted", true))
            (input("r", query.get("r"), "R, the fewest left", false))
            (query.kept("as"))
            button { "Show" }
        }
        (examples(&EXAMPLES))
    }
}

fn content(query: &Query, budget: &Budget) -> Result<Content, Error> {
    if query.get("field").is_empty() {
        return Ok(Content::Nothing);
    }
    let [text, r, ..] = pasted(question::ANSWERED, query.get("field"))?;
    let pattern: Pattern = text.parse()?;
    if text != query.get("field") {
        return Ok(Content::Redirect(query.with("field", text).with_some("r", &r).to_string()));
    }
    let r = Some(query.get("r")).filter(|r| !r.is_empty()).map(|r| number(1, "R", r)).transpose()?;
    let address = query.only(&["field", "r"]);
    let name = shortened(&pattern.to_string(), 44) + &r.map_or_else(String::new, |r| format!(", R = {r}"));
    let Ok(field) = text.parse::<Field>() else { return Ok(count(&pattern, r, name, query, budget)) };

    let remark = html! {
        @if let Some(r) = r {
            @let counts = pattern.count(r).is_one();
            p.note { "At R = " (r) " this field " strong { @if counts { "counts" } @else { "does not count" } } ". As a pattern without ?, its answer is " (u8::from(counts)) "." }
        }
    };
    let command = format!("stripwise remove explain {field}");
    Ok(match Position::new(field) {
        Ok(position) => pages::game(Start { position, address, name, command, remark }, query, budget),
        Err(error) => Content::Refused(alert(&terminal(
            &format!("{}. A terminal gives the result:", capital(error)),
            &format!("stripwise remove solve {pattern}"),
        ))),
    })
}

/// The contest's answer. Without an R, every win counts.
fn count(pattern: &Pattern, r: Option<u64>, name: String, query: &Query, budget: &Budget) -> Content {
    let longer = |job: &str| format!("stripwise remove {job} '{pattern}' {} --timeout 0", r.unwrap_or(1));
    let breakdown = match Breakdown::new(pattern, r.unwrap_or(1), budget) {
        Ok(breakdown) => breakdown,
        Err(limit) => {
            let words = format!("{}. A terminal can take longer:", capital(limit));
            return Content::Shown(
                name,
                html! { section.card #answer { h2.verdict { "Unknown" } (terminal(&words, &longer("count"))) } },
            );
        }
    };
    let play = |field: &Field| format!("{}#board", query.only(&["r", "as"]).with("field", field));
    let is_playable = pattern.cells().len() <= MAX_POSITION_CELLS;
    let sample =
        |outcome: Outcome| is_playable.then(|| pattern.filling_with(outcome)).flatten().as_ref().map(play);
    let body = html! {
        section.card #answer {
            p.asked { (name) @if r.is_none() { ". No R is given, so every win of Ciel's counts, as at R = 1." } }
            h2.verdict { "Answer: " span.count { (grouped(&breakdown.count)) } }
            p { (breakdown.reason) }
            @if breakdown.stopped.is_some_and(|limit| limit != crate::Limit::Length) { div.note { (terminal("A terminal can take longer:", &longer("explain"))) } }
        }
        @if let Some(tally) = &breakdown.results { section.card #results { h2 { "Fillings by result" } (table(tally, sample)) } }
        @if breakdown.all_fillings {
            section.card #fillings {
                h2 { "Every filling" }
                ul.tiles {
                    @for filling in &breakdown.fillings {
                        li.counts[filling.counts] {
                            a href=(play(&filling.field)) {
                                code { (filling.field) }
                                span { (Position::verdict(filling.outcome)) }
                                small { @if filling.counts { "✓ counts" } @else { "does not count" } }
                            }
                        }
                    }
                }
            }
        }
    };
    Content::Shown(name, body)
}

fn table(tally: &Tally, sample: impl Fn(Outcome) -> Option<String>) -> Markup {
    html! {
        p.legend { "The rows with a ✓ add up to the answer. Click a result to play a filling that gives it." }
        table.tally {
            tr { th scope="col" { "Result" } th scope="col" { "Share" } th.count scope="col" { "Fillings" } th scope="col" { span.spoken { "Counts" } } }
            @for row in &tally.rows {
                @let counts = row.counts == Some(true);
                @let side = row.outcome.winner().map_or(2, |(winner, _)| winner as usize);
                tr.counts[counts] {
                    td { a href=[sample(row.outcome)] { (Position::verdict(row.outcome)) } }
                    td.share { i.{ "side" (side) } style={ "--bar:" (format!("{:.3}", row.bar)) } {} " " small { (row.percent()) } }
                    td.count { (grouped(&row.count)) }
                    td { @if counts { "✓" } }
                }
            }
        }
    }
}
