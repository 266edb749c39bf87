//! A game in progress, as an address holds it: the moves so far, and who plays which side.

use super::query::Query;
use crate::show::view::{View, play_moves};
use crate::show::words::capital;

/// How many of the latest moves are kept with their positions.
const LISTED_MOVES: usize = 100;

pub struct Game<P> {
    /// The address of the start, without a side.
    start: Query,
    /// The side that the user plays. With `None` the user moves for both.
    pub user: Option<usize>,
    pub moves: Vec<usize>,
    /// The latest moves, each with the position that it was made in.
    pub latest: Vec<(P, usize)>,
    pub position: P,
    /// What is wrong with the first move of the address that is not in `moves`.
    pub fault: Option<String>,
}

impl<P: View> Game<P> {
    /// The query's moves from `position`, which has the address `start`.
    pub fn new(mut position: P, start: Query, query: &Query) -> Self {
        let (mut moves, mut latest) = (Vec::new(), Vec::new());
        let fault = play_moves(&mut position, query.get("moves"), |before, cell| {
            latest.drain(..usize::from(latest.len() == LISTED_MOVES));
            latest.push((before, cell));
            moves.push(cell);
        });
        // `auto` gives the engine the side that is not the user's, and `reply` says that it is to move.
        let implied = (!query.get("auto").is_empty())
            .then(|| position.side() ^ usize::from(!query.get("reply").is_empty()));
        let user = P::PLAYERS.iter().position(|name| name.eq_ignore_ascii_case(query.get("as"))).or(implied);
        Self { start, user, moves, latest, position, fault: fault.err().map(capital) }
    }

    pub fn is_engines_turn(&self) -> bool {
        self.user.is_some_and(|user| user != self.position.side())
    }

    pub fn listed(moves: &[usize]) -> String {
        moves.iter().map(usize::to_string).collect::<Vec<_>>().join("-")
    }

    /// The address after these moves, with this side for the user.
    pub fn link(&self, moves: &[usize], user: Option<usize>) -> String {
        let side = user.map_or_else(String::new, |user| P::PLAYERS[user].to_lowercase());
        format!("{}#board", self.start.with("as", side).with("moves", Self::listed(moves)))
    }

    pub fn after(&self, cell: usize) -> String {
        self.link(&[&self.moves[..], &[cell]].concat(), self.user)
    }

    /// The address before the user's last move.
    pub fn back(&self) -> Option<String> {
        let undone = if self.user == Some(self.position.side()) { 2 } else { 1 };
        Some(self.link(&self.moves[..self.moves.len().checked_sub(undone)?], self.user))
    }
}
