//! What every page has around its content, and the home page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{PAGES, Query};
use crate::cli::show::svg;

/// A link's text and its address.
pub type Example = (&'static str, &'static str);

pub fn page(title: &str, path: &str, body: &Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · stripwise" }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    a.brand href="/" { "stripwise" }
                    nav aria-label="Pages" {
                        @for page in PAGES { a href=(page.path) aria-current=[(page.path == path).then_some("page")] { (page.title) } }
                    }
                }
                main { h1 { (title) } (body) }
                svg.tiles aria-hidden="true" { (svg::definitions()) }
            }
        }
    }
}

pub fn home() -> Markup {
    html! {
        p.lead { "Enter a position or pick an example. Every legal move is marked with its exact value." }
        @for page in PAGES {
            h2 { a href=(page.path) { (page.title) } }
            ((page.form)(&Query::parse(page.path)))
        }
    }
}

pub fn alert(message: &str) -> Markup {
    html! { p.alert role="alert" { (message) } }
}

/// A labelled text box that keeps what was typed. A `wide` one takes the rest of its row.
pub fn input(query: &Query, name: &str, label: &str, placeholder: &str, wide: bool) -> Markup {
    html! {
        label.wide[wide] {
            (label)
            input name=(name) value=(query.get(name)) placeholder=(placeholder) required autocomplete="off" autocapitalize="off" spellcheck="false";
        }
    }
}

pub fn examples(examples: &[Example]) -> Markup {
    html! { p.examples { "Examples:" @for (text, url) in examples { " " a href=(url) { (text) } } } }
}
