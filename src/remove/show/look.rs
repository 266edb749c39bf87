//! A field's shapes: rings for Ciel and crosses for Toastman.

use maud::{Markup, html};

use crate::remove::position::Position;
use crate::remove::value::Player;
use crate::show;
use crate::show::svg::{Border, FAINT, PAPER, SIDES, define_tile, lay_tiles};

const _: () = assert!(crate::MAX_POSITION_CELLS <= u16::MAX as usize, "a look holds a cell's number");

/// How a cell of a field is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// Ciel's `o`.
    Ring,
    /// Toastman's `x`.
    Cross,
    /// Where a character has just been deleted.
    Deleted {
        /// Who has deleted it.
        by: Player,
        /// The number that its cell had then.
        cell: u16,
    },
}

/// The cells of `position`, with those that these legal moves delete left in their places.
pub(super) fn looks(position: &Position, moves: &[usize]) -> Vec<Look> {
    let look = |&character: &u8| if character == b'o' { Look::Ring } else { Look::Cross };
    let mut looks: Vec<Look> = position.field().cells().iter().map(look).collect();
    let mut mover = position.mover();
    for &cell in moves {
        // Each move counts only the cells that the moves before it have left.
        let mut remaining = looks.iter_mut().filter(|look| !matches!(look, Look::Deleted { .. }));
        if let Some(look) = remaining.nth(cell - 1) {
            *look = Look::Deleted { by: mover, cell: cell as u16 };
        }
        mover = mover.opponent();
    }
    looks
}

impl show::Look for Look {
    fn symbol(self, _cell: usize) -> char {
        match self {
            Self::Ring => 'o',
            Self::Cross => 'x',
            Self::Deleted { .. } => '_',
        }
    }

    fn html(self, _cell: usize) -> Markup {
        match self {
            Self::Ring => html! { i.ring {} },
            Self::Cross => html! { i.cross {} },
            Self::Deleted { by: Player::Ciel, .. } => html! { i.dashed.deleted.side0 { "C" } },
            Self::Deleted { by: Player::Toastman, .. } => html! { i.dashed.deleted.side1 { "T" } },
        }
    }

    fn former_number(self) -> Option<usize> {
        match self {
            Self::Deleted { cell, .. } => Some(cell.into()),
            Self::Ring | Self::Cross => None,
        }
    }

    fn svg_definitions() -> Markup {
        let ring = html! { circle cx="16" cy="16" r="7.5" fill="none" stroke=(SIDES[0]) stroke-width="3" {} };
        let cross = html! {
            path d="M9 9l14 14M23 9L9 23" stroke=(SIDES[1]) stroke-width="3" stroke-linecap="round" {}
        };
        let dash = html! { path d="M11 16h10" stroke=(FAINT) stroke-width="2" {} };
        html! {
            (define_tile("ring", PAPER, Border::Solid, ring))
            (define_tile("cross", PAPER, Border::Solid, cross))
            (define_tile("gone", PAPER, Border::Dashed, dash))
        }
    }

    fn svg_row(row: &[Self]) -> Markup {
        html! {
            (lay_tiles(row, "ring", |look| look == Self::Ring))
            (lay_tiles(row, "cross", |look| look == Self::Cross))
            (lay_tiles(row, "gone", |look| look.former_number().is_some()))
        }
    }

    /// Every cell is a tile.
    fn svg_pieces(_row: &[Self]) -> usize {
        0
    }
}
