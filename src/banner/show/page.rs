//! The banner game in the explorer: a strip to play.

use maud::{Markup, html};

use super::form::{MAP_PATH, PATH, fit_choice, fit_option, fit_words, placement, rules};
use crate::banner::position::Position;
use crate::banner::question;
use crate::banner::rules::Fit;
use crate::banner::strip::Strip;
use crate::read::{number, pasted};
use crate::show::pages::form::{
    Example, examples, main_box, separator_among_cells, separator_error, small_box,
};
use crate::show::pages::frame::too_long_to_draw;
use crate::show::pages::{Content, Page, Query, Start, board};
use crate::show::words::{plural, shortened};
use crate::show::{Error, View};
use crate::{Budget, MAX_POSITION_CELLS};

pub const PAGE: Page =
    Page { path: PATH, title: "Banner game", style: include_str!("page.css"), rules, form, content };

const EXAMPLES: [Example; 5] = [
    Example { text: "the first sample", address: "/banner?s=0011000&n=2&x=1" },
    Example { text: "the second sample", address: "/banner?s=0000011111&n=3&x=1" },
    Example { text: "a win for Samuel", address: "/banner?s=000000000&n=2&x=4" },
    Example { text: "just in time", address: "/banner?s=00000000000001000000000000&n=3&x=6" },
    Example { text: "banners that never vanish", address: "/banner?cells=30&n=2&x=forever" },
];

fn form(query: &Query) -> Markup {
    html! {
        form action=(PATH) autocomplete="off" {
            (main_box("s", &strip_text(query), "Strip, or a whole case pasted"))
            (small_box("n", query.typed("n"), "N, cells covered"))
            (small_box("x", query.typed("x"), "X, turns or forever"))
            (fit_choice(query))
            button { "Show" }
        }
        (examples(&EXAMPLES))
    }
}

/// `cells` in place of `s` is the length of an empty strip, which keeps the map's many links short.
fn empty_cells(query: &Query) -> Result<Option<u64>, Error> {
    match query.get("cells") {
        Some(cells) => Ok(Some(number(0, "the length", cells)?)),
        None => Ok(None),
    }
}

/// What the strip's box holds.
fn strip_text(query: &Query) -> String {
    match empty_cells(query) {
        Ok(Some(cells)) if cells <= MAX_POSITION_CELLS as u64 => "0".repeat(cells as usize),
        _ => query.typed("s").into(),
    }
}

/// A strip, with the ways in which a page refers to it.
struct NamedStrip {
    strip: Strip,
    /// In a few words.
    name: String,
    /// On a command line.
    argument: String,
    /// The parameter that holds it in an address.
    parameter: &'static str,
}

fn content(query: &Query, budget: &Budget) -> Result<Content, Error> {
    if let Some(cells) = empty_cells(query)? {
        let named = NamedStrip {
            strip: Strip::from_runs(vec![cells])?,
            name: plural(cells, "empty cell"),
            argument: format!("--runs {cells}"),
            parameter: "cells",
        };
        return game(&named, query, budget);
    }
    if query.get("s").is_none() && query.get("n").is_none() {
        return Ok(Content::Nothing);
    }
    let typed = query.text("s");
    if let Some(separator) = separator_among_cells(typed, question::ANSWERED.symbols) {
        refuse_unless_whole_case(query, separator)?;
    }
    let plain = spread_over_boxes(query)?;
    if plain.text("s") != typed {
        return Ok(Content::Redirect(plain.to_string()));
    }
    let strip = question::strip(typed, None)?;
    let named = NamedStrip { strip, name: shortened(typed, 32), argument: typed.into(), parameter: "s" };
    game(&named, query, budget)
}

/// The query with each value of a pasted case in its own box. It fails unless all the values are
/// valid, so that an error leaves the boxes as they were typed.
fn spread_over_boxes(query: &Query) -> Result<Query, Error> {
    let case = pasted(question::ANSWERED, query.text("s"))?;
    question::strip(case.subject(), case.get("T"))?;
    let plain = query.with("s", case.subject());
    let plain = plain.with_if_given("n", case.get("N")).with_if_given("x", case.get("X"));
    placement(&plain)?;
    question::lifetime(plain.text("x"))?;
    Ok(plain)
}

/// A text such as `0,1,1,1` could be four cells, or s, T, N and X. It is taken for a whole case only
/// if it is a valid one, and the other boxes do not suggest that it is just the strip.
fn refuse_unless_whole_case(query: &Query, separator: char) -> Result<(), Error> {
    let error = separator_error("strip", separator);
    let without_numbers = query.without("n").without("x");
    if spread_over_boxes(&without_numbers).is_err() {
        return Err(Error::Input(error));
    }
    if query.get("n").is_some() || query.get("x").is_some() {
        return Err(Error::input(format_args!(
            "{error}, or empty the boxes for N and X if it is a whole case"
        )));
    }
    Ok(())
}

/// The game on a strip, under the query's rules.
fn game(named: &NamedStrip, query: &Query, budget: &Budget) -> Result<Content, Error> {
    let placement = placement(query)?;
    let lifetime = question::lifetime(query.text("x"))?;
    let width = placement.width();
    let arguments = format!("{} -n {width} -x {lifetime}{}", named.argument, fit_option(placement.fit()));
    let Ok(position) = Position::new(&named.strip, placement, lifetime) else {
        return Ok(too_long_to_draw(&format!("stripwise banner solve {arguments}")));
    };
    let address = query.only(&[named.parameter, "n", "x", "fit"]);
    let start = Start {
        name: format!("{}, N = {width}, X = {lifetime}{}", named.name, fit_words(placement.fit())),
        command: format!("stripwise banner explain {arguments}"),
        remark: related_links(&position, &address),
        variables: Some(format!("--banner-cells:{}", position.width())),
        position,
        address,
    };
    Ok(board(&start, query, budget))
}

/// A link to the map, and for one of the statement's samples a link to its other reading.
fn related_links(position: &Position, address: &Query) -> Markup {
    let is_sample = position.note().is_some();
    let width = position.placement().width();
    let map = Query::new(MAP_PATH).with("n", width).with("fit", address.text("fit"));
    let (other_reading, invitation) = match position.placement().fit() {
        Fit::Any => (address.with("fit", Fit::Exact), "See it with exact fit"),
        Fit::Exact => (address.without("fit"), "See it by the written rules"),
    };
    html! {
        p.examples {
            @if is_sample {
                a.button #other-fit href=(other_reading) { (invitation) }
            }
            @if width <= MAX_POSITION_CELLS as u64 {
                a href=(map) { "Map of empty strips at N = " (width) }
            }
        }
    }
}
