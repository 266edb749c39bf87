//! The map: who wins on an empty strip, by its length and by X.

use maud::{Markup, html};

use super::form::{MAP_PATH, PATH, fit_choice, placement, rules};
use crate::banner::rules::{Fit, Lifetime, Placement};
use crate::banner::solver::Solver;
use crate::banner::strip::Strip;
use crate::banner::value::Outcome;
use crate::read::number;
use crate::show::pages::frame::{alert, examples, input, terminal};
use crate::show::pages::{Content, Page, Query};
use crate::show::words::{grouped, plural};
use crate::show::{Error, Unknown};
use crate::{Budget, MAX_POSITION_CELLS};

pub const PAGE: Page = Page { path: MAP_PATH, title: "Banner map", form, content };

const EXAMPLES: [(&str, &str); 3] = [("N = 2", "/map?n=2"), ("N = 3", "/map?n=3"), ("N = 7", "/map?n=7")];
/// The columns are X from 1 to this, the contest's bound.
const TURNS: u64 = 20;
const MOST_ROWS: u64 = 50;
/// A page has rows for this many banners' room. Further on, nearly everything is a tie.
const ROOM: u64 = 25;

fn with_width(query: &Query) -> Query {
    query.with("n", 2).with_some("n", query.get("n"))
}

fn form(query: &Query) -> Markup {
    html! {
        (rules())
        form action=(MAP_PATH) autocomplete="off" {
            (input("n", with_width(query).get("n"), "N, cells covered", false))
            (fit_choice(query))
            button { "Show" }
        }
        (examples(&EXAMPLES))
    }
}

fn content(query: &Query, budget: &Budget) -> Result<Content, Error> {
    let (query, longest) = (&with_width(query), MAX_POSITION_CELLS as u64);
    let placement = placement(query)?;
    let (width, is_exact) = (placement.width(), placement.fit() == Fit::Exact);
    let table = |up_to: u64| {
        format!(
            "stripwise banner table -n {width} -x {TURNS} --up-to {up_to}{}",
            if is_exact { " --fit exact" } else { "" }
        )
    };
    if width > longest {
        let words = format!("The map takes N up to {longest}. A terminal lists longer strips:");
        return Ok(Content::Refused(alert(&terminal(
            &words,
            &table(width.saturating_mul(ROOM).min(1_000_000)),
        ))));
    }
    let shortest = (width - 1).max(1);
    let first = number(
        0,
        "the first length",
        query.with("from", shortest).with_some("from", query.get("from")).get("from"),
    )?;
    let (first, rows) = (first.clamp(shortest, longest), MOST_ROWS.min(ROOM * width));
    let (last, mut solver) = (longest.min(first + rows - 1), Solver::new());
    let page = |from: u64| query.only(&["n", "fit"]).with("from", from);
    let name = format!("N = {width}{}", if is_exact { ", exact fit" } else { "" });
    let body = html! {
        section.card #answer {
            h2 { "Who wins on an empty strip at " (name) }
            p.legend {
                "Each row is a length, and each column an X up to the contest's " (TURNS) ". T is a win for Tina, S for Samuel, and "
                "a dot is a tie. Click one to play it."
            }
            div.scroll.whole tabindex="0" role="group" aria-label="Map" {
                table.map {
                    thead { tr { th scope="col" { "X" } @for turns in 1..=TURNS { th scope="col" { (turns) } } } }
                    @for cells in first..=last { (row(cells, placement, &mut solver, budget)?) }
                }
            }
            p #cut {
                "The rows run from " (grouped(first)) " to " (plural(grouped(last), "cell")) ", where the map is cut off. "
                @if first > shortest { a.button href=(page(first.saturating_sub(rows))) { "Shorter strips" } " " }
                @if last < longest { a.button href=(page(last + 1)) { "Longer strips" } }
            }
            @if last == longest { (terminal("A terminal goes further:", &table(10 * longest))) }
        }
    };
    Ok(Content::Shown(name, body))
}

fn row(cells: u64, placement: Placement, solver: &mut Solver, budget: &Budget) -> Result<Markup, Error> {
    let (strip, width) = (Strip::from_runs(vec![cells])?, placement.width());
    let fit = if placement.fit() == Fit::Exact { "&fit=exact" } else { "" };
    Ok(html! {
        tr {
            th scope="row" { (cells) }
            @for lifetime in (1..=TURNS).flat_map(Lifetime::turns) {
                @let (class, letter, words) = match solver.solve(&strip, placement, lifetime, budget) {
                    Ok(Outcome::Win(winner)) => (Some(["side0", "side1"][winner as usize]), ["T", "S"][winner as usize], format!("{winner} wins")),
                    Ok(tie) => (None, "·", tie.to_string()),
                    Err(_) => (None, "?", Unknown::WORD.into()),
                };
                td {
                    a class=[class] href={ (PATH) "?cells=" (cells) "&n=" (width) "&x=" (lifetime) (fit) } aria-label={ (plural(cells, "cell")) ", X = " (lifetime) ": " (words) } { (letter) }
                }
            }
        }
    })
}
