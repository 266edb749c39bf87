//! The banner game in the explorer: a strip to play.

use maud::{Markup, html};

use super::form::{MAP_PATH, PATH, fit_choice, placement, rules};
use crate::banner::position::Position;
use crate::banner::question;
use crate::banner::rules::Fit;
use crate::banner::strip::Strip;
use crate::read::{number, pasted};
use crate::show::pages::frame::{alert, examples, input, terminal};
use crate::show::pages::{self, Content, Page, Query, Start};
use crate::show::words::{capital, plural, shortened};
use crate::show::{Error, View};
use crate::{Budget, MAX_POSITION_CELLS};

pub const PAGE: Page = Page { path: PATH, title: "Banner game", form, content };

const EXAMPLES: [(&str, &str); 5] = [
    ("the first sample", "/banner?s=0011000&n=2&x=1"),
    ("the second sample", "/banner?s=0000011111&n=3&x=1"),
    ("a win for Samuel", "/banner?s=000000000&n=2&x=4"),
    ("just in time", "/banner?s=00000000000001000000000000&n=3&x=6"),
    ("banners that never vanish", "/banner?cells=30&n=2&x=forever"),
];

/// `cells` in place of `s` is an empty strip, which keeps the map's many links short.
fn empty_cells(query: &Query) -> Option<Result<u64, Error>> {
    Some(query.get("cells"))
        .filter(|cells| !cells.is_empty())
        .map(|cells| Ok(number(0, "the length", cells)?))
}

fn form(query: &Query) -> Markup {
    let empty = empty_cells(query).and_then(Result::ok).filter(|&cells| cells <= MAX_POSITION_CELLS as u64);
    let strip = empty.map_or_else(|| query.get("s").into(), |cells| "0".repeat(cells as usize));
    html! {
        (rules())
        form action=(PATH) autocomplete="off" {
            (input("s", &strip, "Strip, or a whole case pasted", true))
            (input("n", query.get("n"), "N, cells covered", false))
            (input("x", query.get("x"), "X, turns or forever", false))
            (fit_choice(query))
            (query.kept("as"))
            button { "Show" }
        }
        (examples(&EXAMPLES))
    }
}

fn content(query: &Query, budget: &Budget) -> Result<Content, Error> {
    let (strip, short, argument) = match empty_cells(query).transpose()? {
        Some(cells) => {
            (Strip::from_runs(vec![cells])?, plural(cells, "empty cell"), format!("--runs {cells}"))
        }
        None if query.get("s").is_empty() && query.get("n").is_empty() => return Ok(Content::Nothing),
        None => {
            let [text, length, n, x, _] = pasted(question::ANSWERED, query.get("s"))?;
            let strip = question::strip(&text, Some(&*length).filter(|length| !length.is_empty()))?;
            if text != query.get("s") {
                return Ok(Content::Redirect(
                    query.with("s", text).with_some("n", &n).with_some("x", &x).to_string(),
                ));
            }
            (strip, shortened(&text, 32), text)
        }
    };
    let (placement, lifetime) = (placement(query)?, question::lifetime(query.get("x"))?);
    let (width, is_exact) = (placement.width(), placement.fit() == Fit::Exact);
    let arguments =
        format!("{argument} -n {width} -x {lifetime}{}", if is_exact { " --fit exact" } else { "" });
    let position = match Position::new(&strip, placement, lifetime) {
        Ok(position) => position,
        Err(error) => {
            let words = format!("{}. A terminal gives the result:", capital(error));
            return Ok(Content::Refused(alert(&terminal(
                &words,
                &format!("stripwise banner solve {arguments}"),
            ))));
        }
    };
    let address = query.only(&[if empty_cells(query).is_some() { "cells" } else { "s" }, "n", "x", "fit"]);
    let remark = html! {
        p.examples {
            @if position.note().is_some() {
                a.button #other-fit href=(address.with("fit", if is_exact { "" } else { "exact" })) {
                    @if is_exact { "See it by the written rules" } @else { "See it with exact fit" }
                }
            }
            @if width <= MAX_POSITION_CELLS as u64 {
                a href=(Query::parse(MAP_PATH).with("n", width).with("fit", query.get("fit"))) { "Map of empty strips at N = " (width) }
            }
        }
    };
    let name = format!("{short}, N = {width}, X = {lifetime}{}", if is_exact { ", exact fit" } else { "" });
    let command = format!("stripwise banner explain {arguments}");
    Ok(pages::game(Start { position, address, name, command, remark }, query, budget))
}
