//! A game in progress, as an address holds it: the moves so far, and who plays which side.

use std::collections::VecDeque;

use super::query::Query;
use crate::show::look::Look;
use crate::show::moves::{Played, move_list, play_moves};
use crate::show::view::View;
use crate::show::words::capital;

/// How many of the latest moves are kept with their positions.
const RECENT_MOVES: usize = 100;
/// A strip of more cells than this takes several lines, and may be taller than the window.
const SHORT_CELLS: usize = 28;

/// Who has chosen a move. That does not follow from its side, since the user may change sides or ask
/// for the engine's move. The parameter `by` has a letter for each move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chooser {
    User,
    Engine,
    /// The address does not say.
    Unrecorded,
}

impl Chooser {
    fn from_letter(letter: Option<char>) -> Self {
        match letter {
            Some('u') => Self::User,
            Some('e') => Self::Engine,
            _ => Self::Unrecorded,
        }
    }

    fn letter(self) -> char {
        match self {
            Self::User => 'u',
            Self::Engine => 'e',
            Self::Unrecorded => '_',
        }
    }
}

pub struct Game<P> {
    /// The address of the start, without a side.
    start: Query,
    /// The side that the user plays. With `None` the user moves for both.
    pub user: Option<usize>,
    /// The cells of all the moves so far.
    pub moves: Vec<usize>,
    /// Who has chosen each of them.
    pub choosers: Vec<Chooser>,
    /// The latest of them, oldest first.
    pub recent: VecDeque<Played<P>>,
    pub position: P,
    /// Whether the strip takes several lines.
    pub is_long: bool,
    /// What is wrong with the first move of the address that is not in `moves`.
    pub fault: Option<String>,
}

impl<P: View> Game<P> {
    /// The query's moves from `position`, which has the address `start`.
    pub fn new(mut position: P, start: Query, query: &Query) -> Self {
        let is_long = position.looks(&[]).len() > SHORT_CELLS;
        let mut moves = Vec::new();
        let mut recent = VecDeque::new();
        let replay = play_moves(&mut position, query.text("moves"), |played| {
            moves.push(played.cell);
            recent.push_back(played);
            if recent.len() > RECENT_MOVES {
                recent.pop_front();
            }
        });
        let mut letters = query.text("by").chars();
        let choosers = moves.iter().map(|_| Chooser::from_letter(letters.next())).collect();
        let user = users_side(&position, query);
        Self { start, user, moves, choosers, recent, position, is_long, fault: replay.err().map(capital) }
    }

    pub fn is_users_turn(&self) -> bool {
        self.user == Some(self.position.side())
    }

    pub fn is_engines_turn(&self) -> bool {
        self.user.is_some() && !self.is_users_turn()
    }

    /// The cells, with what each side's last move has changed picked out.
    pub fn looks(&self) -> Vec<P::Look> {
        let first = self.recent.len().saturating_sub(2);
        let cells: Vec<usize> = self.recent.range(first..).map(|played| played.cell).collect();
        match self.recent.get(first) {
            Some(played) => played.before.looks(&cells),
            None => self.position.looks(&[]),
        }
    }

    /// Where among the [`looks`](Self::looks), counted from 1, the move is that should be in view. It
    /// is the last move, unless that is the engine's reply to the user's.
    pub fn place_of_move(&self) -> Option<usize> {
        let mut latest = self.recent.iter().rev();
        let last = latest.next()?;
        let Some(earlier) = latest.next() else { return Some(last.cell) };
        if self.is_users_turn() && self.choosers.ends_with(&[Chooser::User, Chooser::Engine]) {
            return Some(earlier.cell);
        }
        // The last move's cell was counted without any that the earlier move took away.
        let mut remaining = (1..).zip(earlier.looks()).filter(|(_, look)| look.former_number().is_none());
        let (place, _) = remaining.nth(last.cell - 1)?;
        Some(place)
    }

    /// The address of this position, with this side for the user.
    pub fn link_as(&self, user: Option<usize>) -> String {
        self.link(&self.moves, &self.choosers, user)
    }

    /// The address after one more move.
    pub fn link_after(&self, cell: usize, chooser: Chooser) -> String {
        let moves = [self.moves.as_slice(), &[cell]].concat();
        let choosers = [self.choosers.as_slice(), &[chooser]].concat();
        self.link(&moves, &choosers, self.user)
    }

    /// The address before the last move of the user's side, if it has made one.
    pub fn link_back(&self) -> Option<String> {
        // On the user's turn, the engine's reply is taken back as well.
        let taken_back = if self.is_users_turn() { 2 } else { 1 };
        let kept = self.moves.len().checked_sub(taken_back)?;
        Some(self.link(&self.moves[..kept], &self.choosers[..kept], self.user))
    }

    /// The address of the start, if the user's side has made a move.
    pub fn link_to_start(&self) -> Option<String> {
        self.link_back()?;
        Some(self.link(&[], &[], self.user))
    }

    fn link(&self, moves: &[usize], choosers: &[Chooser], user: Option<usize>) -> String {
        let mut query = self.start.clone();
        if let Some(user) = user {
            query = query.with("as", P::PLAYERS[user].to_lowercase());
        }
        let letters: String = choosers.iter().map(|chooser| chooser.letter()).collect();
        let letters = letters.trim_end_matches(Chooser::Unrecorded.letter());
        let fragment = if self.is_long && !moves.is_empty() { "move" } else { "board" };
        format!("{}#{fragment}", query.with("moves", move_list(moves)).with("by", letters))
    }
}

/// `as` names the user's side. Without it, `auto` gives the user the side that is to move, or the
/// other one if `reply` asks the engine to move.
fn users_side<P: View>(position: &P, query: &Query) -> Option<usize> {
    let named = P::PLAYERS.iter().position(|name| name.eq_ignore_ascii_case(query.text("as")));
    if named.is_some() {
        return named;
    }
    match (query.get("auto"), query.get("reply")) {
        (Some(_), None) => Some(position.side()),
        (Some(_), Some(_)) => Some(1 - position.side()),
        (None, _) => None,
    }
}
