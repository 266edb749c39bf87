//! What the banner game's pages share: the rules, and the width and fit in their forms.

use maud::{Markup, html};

use crate::banner::question;
use crate::banner::rules::{Fit, Placement};
use crate::show::Error;
use crate::show::pages::Query;

pub const PATH: &str = "/banner";
pub const MAP_PATH: &str = "/map";

pub fn rules() -> Markup {
    html! {
        p.rules {
            "A " dfn { "strip" } " has empty cells (0) and blocked ones (1). Tina moves first, and she and "
            "Samuel take turns to cover N adjacent empty cells with a banner. It stays up for the next X "
            "turns, a turn being one player's move, and then vanishes. Whoever cannot move loses. If there "
            "is no first move, or best play never ends, it is a tie."
        }
        p.rules {
            dfn { "Exact fit" } " is another reading, which gives the statement's sample answers: a banner "
            "must fill a whole " dfn { "run" } ", the empty cells between blocked ones, banners or ends."
        }
    }
}

/// The width and the fit that a query asks for.
pub fn placement(query: &Query) -> Result<Placement, Error> {
    let fit = match query.get("fit") {
        Some(fit) => fit.parse().map_err(|error| Error::input(format_args!("the fit {error}")))?,
        None => Fit::Any,
    };
    Ok(question::placement(query.text("n"), fit)?)
}

/// What a command needs at its end for this fit.
pub fn fit_option(fit: Fit) -> &'static str {
    match fit {
        Fit::Any => "",
        Fit::Exact => " --fit exact",
    }
}

/// What a case's name needs at its end for this fit.
pub fn fit_words(fit: Fit) -> &'static str {
    match fit {
        Fit::Any => "",
        Fit::Exact => ", exact fit",
    }
}

pub fn fit_choice(query: &Query) -> Markup {
    html! {
        label {
            "Where a banner goes"
            select name="fit" autocomplete="off" {
                option value="any" { "anywhere" }
                option value="exact" selected[query.text("fit").parse() == Ok(Fit::Exact)] { "exact fit" }
            }
        }
    }
}
