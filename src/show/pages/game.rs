//! A game in progress, as an address holds it: the moves so far, and who plays which side.

use std::collections::VecDeque;

use super::query::Query;
use crate::show::moves::{Played, move_list, play_moves};
use crate::show::view::View;
use crate::show::words::capital;

/// How many of the latest moves are kept with their positions.
const RECENT_MOVES: usize = 100;

pub struct Game<P> {
    /// The address of the start, without a side.
    start: Query,
    /// The side that the user plays. With `None` the user moves for both.
    pub user: Option<usize>,
    /// The cells of all the moves so far.
    pub moves: Vec<usize>,
    /// The latest of them, oldest first.
    pub recent: VecDeque<Played<P>>,
    pub position: P,
    /// What is wrong with the first move of the address that is not in `moves`.
    pub fault: Option<String>,
}

impl<P: View> Game<P> {
    /// The query's moves from `position`, which has the address `start`.
    pub fn new(mut position: P, start: Query, query: &Query) -> Self {
        let mut moves = Vec::new();
        let mut recent = VecDeque::new();
        let replay = play_moves(&mut position, query.text("moves"), |played| {
            moves.push(played.cell);
            recent.push_back(played);
            if recent.len() > RECENT_MOVES {
                recent.pop_front();
            }
        });
        let user = users_side(&position, query);
        Self { start, user, moves, recent, position, fault: replay.err().map(capital) }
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

    /// The address of this position, with this side for the user.
    pub fn link_as(&self, user: Option<usize>) -> String {
        self.link(&self.moves, user)
    }

    /// The address after one more move.
    pub fn link_after(&self, cell: usize) -> String {
        let mut moves = self.moves.clone();
        moves.push(cell);
        self.link(&moves, self.user)
    }

    /// The address before the user's last move, if they have made one.
    pub fn link_back(&self) -> Option<String> {
        // On the user's turn, the engine's reply is taken back as well.
        let taken_back = if self.is_users_turn() { 2 } else { 1 };
        let kept = self.moves.len().checked_sub(taken_back)?;
        Some(self.link(&self.moves[..kept], self.user))
    }

    /// The address of the start, if the user has made a move.
    pub fn link_to_start(&self) -> Option<String> {
        self.link_back()?;
        Some(self.link(&[], self.user))
    }

    fn link(&self, moves: &[usize], user: Option<usize>) -> String {
        let mut query = self.start.clone();
        if let Some(user) = user {
            query = query.with("as", P::PLAYERS[user].to_lowercase());
        }
        format!("{}#board", query.with("moves", move_list(moves)))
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
