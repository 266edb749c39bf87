//! Every legal move with its value: marked on the cells, and listed in a table.

use maud::{Markup, html};

use super::game::{Chooser, Game};
use crate::Standing;
use crate::show::explanation::{Explanation, Group, Move};
use crate::show::look::Look;
use crate::show::text;
use crate::show::view::View;

/// How a move's value is marked.
struct Mark {
    class: &'static str,
    letter: char,
}

impl Mark {
    /// The standing is `None` if the value is not known.
    fn of(standing: Option<Standing>) -> Self {
        match standing {
            Some(Standing::Win) => Self { class: "win", letter: 'W' },
            Some(Standing::Even) => Self { class: "even", letter: '=' },
            Some(Standing::Loss) => Self { class: "loss", letter: 'L' },
            None => Self { class: "open", letter: '?' },
        }
    }
}

/// The numbered cells. Each one that names a legal move is a link that makes it.
pub fn strip<P: View>(game: &Game<P>, explanation: &Explanation<P>) -> Markup {
    let place_of_move = game.place_of_move();
    let mut cells = Vec::new();
    let mut number = 0;
    for (place, look) in (1..).zip(game.looks()) {
        let id = if Some(place) == place_of_move { Some("move") } else { None };
        if let Some(former) = look.former_number() {
            let face = html! { small { s { (former) } } (look.html(place)) };
            cells.push(html! { span id=[id] aria-hidden="true" { (face) } });
            continue;
        }
        number += 1;
        let face = html! { small { (number) } (look.html(place)) };
        cells.push(match explanation.moves.binary_search_by_key(&number, |legal| legal.cell) {
            Ok(index) => move_link(game, explanation, &explanation.moves[index], id, &face),
            Err(_) => html! { span id=[id] aria-hidden="true" { (face) } },
        });
    }
    html! {
        p.spoken { "The cells are " (text::row(&game.position.looks(&[]))) " (" (P::TEXT_LEGEND) ")." }
        div.strip {
            @for cell in cells { (cell) }
        }
    }
}

/// A cell's `face`, with the mark of its move under it.
fn move_link<P: View>(
    game: &Game<P>,
    explanation: &Explanation<P>,
    legal: &Move<P>,
    id: Option<&str>,
    face: &Markup,
) -> Markup {
    let mark = Mark::of(explanation.standing_after(legal));
    let label = format!("Cell {}: {}", legal.cell, described(legal));
    let measure = legal.value.as_ref().ok().and_then(|&value| P::measure(value));
    html! {
        a.move.(mark.class).best[legal.is_best] id=[id] href=(game.link_after(legal.cell, Chooser::User))
            data-cell=(legal.cell) title=(label) aria-label=(label) {
            (face)
            b {
                (mark.letter)
                @if let Some(measure) = measure { sub { (measure) } }
            }
        }
    }
}

/// A move's value in words, and whether it is a best move.
fn described<P: View>(legal: &Move<P>) -> String {
    if legal.is_best { format!("{} (best)", legal.verdict()) } else { legal.verdict() }
}

/// What the shapes and the marks on the strip mean.
pub fn legend<P: View>(explanation: &Explanation<P>) -> Markup {
    html! {
        p.legend {
            (P::PAGE_LEGEND)
            @if !explanation.moves.is_empty() {
                " Each move has a mark: for " (explanation.position.mover_name()) ", "
                b.win { "W" } " wins, " b.even { "=" } " is level and " b.loss { "L" } " loses"
                @if explanation.stopped.is_some() { ", and " b.open { "?" } " is not known" }
                "; beside it is " (P::MEASURE) ". The best moves are filled in."
            }
        }
    }
}

/// The groups of moves from winning to losing, each kind with its best moves first. Moves of unknown
/// value come last.
pub fn table<P: View>(game: &Game<P>, explanation: &Explanation<P>) -> Markup {
    let mut groups: Vec<Group<P>> = explanation.groups().collect();
    groups.sort_by_key(|group| {
        let standing = explanation.standing_after(group.first);
        (standing.is_none(), standing, !group.first.is_best)
    });
    html! {
        section.card {
            h2 { (game.position.mover_name()) "'s moves" }
            div.scroll {
                table {
                    tr {
                        th scope="col" { "Move" }
                        th scope="col" { "With best play after it" }
                    }
                    @for Group { cells, first } in groups {
                        @let mark = Mark::of(explanation.standing_after(first));
                        tr {
                            td { a href=(game.link_after(first.cell, Chooser::User)) { (P::group(cells)) } }
                            td { b.(mark.class).best[first.is_best] { (mark.letter) } " " (described(first)) }
                        }
                    }
                }
            }
        }
    }
}
