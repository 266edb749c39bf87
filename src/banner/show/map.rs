//! The map: who wins on an empty strip, by its length and by X.

use maud::{Markup, html};

use super::form::{MAP_PATH, PATH, fit_choice, fit_option, fit_words, placement, rules};
use super::look::initial;
use crate::banner::rules::{Fit, Lifetime, Placement};
use crate::banner::solver::Solver;
use crate::banner::strip::Strip;
use crate::banner::value::{Outcome, SolveError};
use crate::read::number;
use crate::show::pages::form::{Example, examples, small_box};
use crate::show::pages::frame::{alert, terminal};
use crate::show::pages::{Content, Page, Query};
use crate::show::words::{grouped, plural};
use crate::show::{Error, Unknown};
use crate::{Budget, MAX_POSITION_CELLS};

pub const PAGE: Page =
    Page { path: MAP_PATH, title: "Banner map", style: include_str!("map.css"), rules, form, content };

const EXAMPLES: [Example; 3] = [
    Example { text: "N = 2", address: "/map?n=2" },
    Example { text: "N = 3", address: "/map?n=3" },
    Example { text: "N = 7", address: "/map?n=7" },
];
const DEFAULT_WIDTH: &str = "2";
/// The columns are X from 1 to this, the contest's bound.
const MOST_TURNS: u64 = 20;
const MOST_ROWS: u64 = 50;
/// A page's rows span the room for at most this many banners. Further on, nearly everything is a tie.
const BANNERS_A_PAGE: u64 = 25;
/// Every entry links to its game, so the map ends where the games do.
const LONGEST: u64 = MAX_POSITION_CELLS as u64;

fn width_text(query: &Query) -> &str {
    query.get("n").unwrap_or(DEFAULT_WIDTH)
}

fn form(query: &Query) -> Markup {
    html! {
        form action=(MAP_PATH) autocomplete="off" {
            (small_box("n", width_text(query), "N, cells covered"))
            (fit_choice(query))
            button { "Show" }
        }
        (examples(&EXAMPLES))
    }
}

fn content(query: &Query, budget: &Budget) -> Result<Content, Error> {
    let query = query.with("n", width_text(query));
    let placement = placement(&query)?;
    let width = placement.width();
    if width > LONGEST {
        let words = format!("The map takes N up to {LONGEST}. A terminal lists longer strips:");
        let up_to = width.saturating_mul(BANNERS_A_PAGE).min(1_000_000);
        return Ok(Content::Refused(alert(&terminal(&words, &table_command(placement, up_to)))));
    }
    let lengths = Lengths::new(&query, width)?;
    let name = format!("N = {width}{}", fit_words(placement.fit()));
    let body = html! {
        section.card #answer {
            h2 { "Who wins on an empty strip at " (name) }
            p.legend {
                "Each row is a length, and each column an X up to the contest's " (MOST_TURNS) ". T is a win "
                "for Tina, S for Samuel, and a dot is a tie. Click one to play it."
            }
            div.scroll.whole tabindex="0" role="group" aria-label="Map" {
                (table(&lengths, placement, budget)?)
            }
            (paging(&lengths, &query))
            @if lengths.last() == LONGEST {
                (terminal("A terminal goes further:", &table_command(placement, 10 * LONGEST)))
            }
        }
    };
    Ok(Content::Shown { name, body })
}

/// The lengths of strip that a page has rows for.
struct Lengths {
    /// Where the first page starts, which is one cell short of a banner.
    shortest: u64,
    first: u64,
    /// The number of rows on a full page.
    rows: u64,
}

impl Lengths {
    fn new(query: &Query, width: u64) -> Result<Self, Error> {
        let shortest = (width - 1).max(1);
        let first = match query.get("from") {
            Some(from) => number(0, "the first length", from)?.clamp(shortest, LONGEST),
            None => shortest,
        };
        Ok(Self { shortest, first, rows: MOST_ROWS.min(BANNERS_A_PAGE * width) })
    }

    fn last(&self) -> u64 {
        LONGEST.min(self.first + self.rows - 1)
    }
}

/// Where the rows start and end, with links to the pages before and after.
fn paging(lengths: &Lengths, query: &Query) -> Markup {
    let page_from = |first: u64| query.only(&["n", "fit"]).with("from", first);
    html! {
        p #cut {
            "The rows run from " (grouped(lengths.first)) " to " (plural(grouped(lengths.last()), "cell"))
            ", where the map is cut off. "
            @if lengths.first > lengths.shortest {
                a.button href=(page_from(lengths.first.saturating_sub(lengths.rows))) { "Shorter strips" } " "
            }
            @if lengths.last() < LONGEST {
                a.button href=(page_from(lengths.last() + 1)) { "Longer strips" }
            }
        }
    }
}

fn table_command(placement: Placement, up_to: u64) -> String {
    let width = placement.width();
    let fit = fit_option(placement.fit());
    format!("stripwise banner table -n {width} -x {MOST_TURNS} --up-to {up_to}{fit}")
}

fn table(lengths: &Lengths, placement: Placement, budget: &Budget) -> Result<Markup, Error> {
    let mut solver = Solver::new();
    Ok(html! {
        table.map {
            thead {
                tr {
                    th scope="col" { "X" }
                    @for turns in 1..=MOST_TURNS { th scope="col" { (turns) } }
                }
            }
            @for cells in lengths.first..=lengths.last() {
                @let strip = Strip::from_runs(vec![cells])?;
                tr {
                    th scope="row" { (cells) }
                    @for lifetime in (1..=MOST_TURNS).flat_map(Lifetime::turns) {
                        @let outcome = solver.solve(&strip, placement, lifetime, budget);
                        td { (entry(cells, placement, lifetime, outcome)) }
                    }
                }
            }
        }
    })
}

/// One outcome, as a link to its game.
fn entry(
    cells: u64,
    placement: Placement,
    lifetime: Lifetime,
    outcome: Result<Outcome, SolveError>,
) -> Markup {
    let (class, letter, words) = match outcome {
        Ok(Outcome::Win(winner)) => {
            (Some(["side0", "side1"][winner as usize]), initial(winner), format!("{winner} wins"))
        }
        Ok(Outcome::Tie) => (None, '·', Outcome::Tie.to_string()),
        Err(_) => (None, '?', Unknown::WORD.into()),
    };
    let fit = if placement.fit() == Fit::Exact { "&fit=exact" } else { "" };
    html! {
        a class=[class]
            href={ (PATH) "?cells=" (cells) "&n=" (placement.width()) "&x=" (lifetime) (fit) }
            aria-label={ (plural(cells, "cell")) ", X = " (lifetime) ": " (words) } { (letter) }
    }
}
