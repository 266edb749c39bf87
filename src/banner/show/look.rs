//! A strip's shapes: its cells, and the banners that lie over them.

use maud::{Markup, html};

use crate::banner::position::{Banner, Position};
use crate::banner::rules::Lifetime;
use crate::banner::value::Player;
use crate::show::svg::{Border, CELL, INK, PAPER, SIDES, define_tile, lay_tiles, stretches};
use crate::{Analysis, show};

/// On a page, a banner's first cell has room for a number of turns up to this.
const MOST_TURNS_ON_A_PAGE: u64 = 999;

/// How a cell of a strip is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// An empty cell.
    Empty,
    /// An empty cell from which a banner has just vanished.
    Freed,
    /// A blocked cell.
    Blocked,
    /// A cell under a banner.
    Covered {
        /// The banner.
        banner: Banner,
        /// Its rightmost cell, counted from 1.
        last_cell: usize,
        /// How long it stays up in all.
        lifetime: Lifetime,
        /// Whether it has just been placed.
        is_new: bool,
    },
}

/// The cells after these legal moves, with the banners that they place and free picked out.
pub(super) fn looks(start: &Position, moves: &[usize]) -> Vec<Look> {
    let look = |is_blocked: bool| if is_blocked { Look::Blocked } else { Look::Empty };
    let mut looks: Vec<Look> = start.blocked().map(look).collect();
    let mut position = start.clone();
    for &cell in moves {
        if let Ok(next) = position.play(cell) {
            position = next;
        }
        if let Some(vanished) = position.endless_move() {
            looks[position.under(vanished)].fill(Look::Freed);
        }
    }
    for banner in position.banners() {
        let last_cell = banner.cell + position.width() - 1;
        let is_new = moves.contains(&banner.cell);
        let look = Look::Covered { banner, last_cell, lifetime: position.lifetime(), is_new };
        looks[position.under(banner.cell)].fill(look);
    }
    looks
}

/// The letter that stands for a player.
pub(super) fn initial(player: Player) -> char {
    match player {
        Player::Tina => 'T',
        Player::Samuel => 'S',
    }
}

impl show::Look for Look {
    fn symbol(self, cell: usize) -> char {
        match self {
            Self::Empty | Self::Freed => '.',
            Self::Blocked => '#',
            Self::Covered { banner, .. } if banner.cell == cell => initial(banner.owner),
            Self::Covered { banner, .. } => initial(banner.owner).to_ascii_lowercase(),
        }
    }

    fn html(self, cell: usize) -> Markup {
        match self {
            Self::Empty => html! { i {} },
            Self::Freed => html! { i.dashed {} },
            Self::Blocked => html! { i.blocked {} },
            Self::Covered { banner, last_cell, is_new, .. } => {
                let side = banner.owner as usize;
                let is_first = cell == banner.cell;
                let is_last = cell == last_cell;
                html! {
                    i.banner.{ "side" (side) }.first[is_first].last[is_last].new[is_new] {
                        @if is_first { (page_label(banner)) }
                    }
                }
            }
        }
    }

    fn svg_definitions() -> Markup {
        let hatching = html! { path d="M4 16L16 4M4 28L28 4M16 28l12-12" stroke="#9aa5b1" {} };
        html! {
            (define_tile("plain", PAPER, Border::Solid, html! {}))
            (define_tile("cleared", PAPER, Border::Dashed, html! {}))
            (define_tile("hatched", "#52606d", Border::Solid, hatching))
        }
    }

    fn svg_row(row: &[Self]) -> Markup {
        html! {
            (lay_tiles(row, "plain", |look| look == Self::Empty))
            (lay_tiles(row, "cleared", |look| look == Self::Freed))
            (lay_tiles(row, "hatched", |look| look == Self::Blocked))
            @for stretch in stretches(row) {
                @if let Self::Covered { banner, lifetime, is_new, .. } = stretch.look {
                    (svg_banner(banner, stretch.cells, lifetime, is_new))
                }
            }
        }
    }

    /// Each banner is a piece.
    fn svg_pieces(row: &[Self]) -> usize {
        stretches(row).filter(|stretch| matches!(stretch.look, Self::Covered { .. })).count()
    }
}

/// Such as `T3`.
fn page_label(banner: Banner) -> Markup {
    let turns_left = banner.turns_left.filter(|&turns| turns <= MOST_TURNS_ON_A_PAGE);
    html! {
        (initial(banner.owner))
        @if let Some(turns) = turns_left { span { (turns) } }
    }
}

/// A banner shows the turns that it has left twice: as a number, and as a line that shrinks.
fn svg_banner(banner: Banner, cells: usize, lifetime: Lifetime, is_new: bool) -> Markup {
    let left = (banner.cell - 1) * CELL + 1;
    let width = cells * CELL - 2;
    // Each cell has room for two digits.
    let turns_that_fit = banner.turns_left.filter(|&turns| turns < 100u64.saturating_pow(cells as u32));
    html! {
        rect x=(left) y="1" width=(width) height="30" rx="4" fill=(SIDES[banner.owner as usize])
            stroke=[is_new.then_some(INK)] stroke-width=[is_new.then_some(3)] {}
        text x=(left + width / 2) y="19" text-anchor="middle" fill=(PAPER) font-weight="600" font-size="13" {
            (initial(banner.owner))
            @if let Some(turns) = turns_that_fit { (turns) }
        }
        @if let (Some(turns_left), Some(all_turns)) = (banner.turns_left, lifetime.get()) {
            @let full_length = (width - 8) as u128;
            @let length = (full_length * u128::from(turns_left)).div_ceil(u128::from(all_turns));
            path d={ "M" (left + 4) " 25h" (length) } stroke=(PAPER) stroke-width="2" {}
        }
    }
}
