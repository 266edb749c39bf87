//! The search for a threshold, and the bounds that guide it.
//!
//! A run of L cells has *room* for ⌊L/N⌋ banners, and a move *wastes* 1 if it takes away room for
//! two. A game lasts as many moves as there was room for, less its waste. The *loser* moves at
//! nim-sum 0 and wants little waste. The *winner* moves back to 0 and wants much. A move's *δ* is its
//! change to the nim-sum, by xor. A *floor* is a lower bound on the waste and a *ceiling* an upper
//! one. `docs/method-banner.md` has the proofs.
//!
//! | Modules | Job |
//! |---|---|
//! | [`engine`] | Holds the tables for one width, and picks the means for a question. Start here. |
//! | [`classifier`], [`compare`], [`classes`] | Reduce runs to classes that play alike. |
//! | [`floor`], [`ceiling`], [`taxes`] | Bound the waste by numbers that add over runs. |
//! | [`long_runs`], [`periodic`] | Give such bounds to runs that are too long to search. |
//! | [`raised_floors`], [`pairs`] | Raise the floors of long runs, by a search of pairs of runs. |
//! | [`fitting`], [`mutation`] | Lower the ceilings of many short runs, by fitting taxes to them. |
//! | [`reduced`], [`narrowing`] | Turn a question into searches that ask whether the waste reaches a goal. |
//! | [`proof`], [`sum`], [`table`] | The depth-first search, its positions and its transposition table. |
//! | [`order`], [`odds`], [`hints`] | Choose which moves and splits to try first. |
//! | [`pool`], [`worker`], [`busy`] | Run one search on several threads, within a budget. |

mod busy;
mod ceiling;
mod classes;
mod classifier;
mod compare;
mod config;
mod engine;
mod fitting;
mod floor;
mod hints;
mod long_runs;
mod multiset;
mod mutation;
mod narrowing;
mod odds;
mod order;
mod pairs;
mod periodic;
mod pool;
mod proof;
mod raised_floors;
mod reduced;
mod sum;
mod table;
mod taxes;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "tune"))]
pub mod tuner;
mod worker;

pub(super) use self::config::Config;
pub use self::config::MAX_SEARCH_MOVES;
pub(super) use self::engine::Engine;
pub(super) use self::long_runs::MAX_BOUNDED_CELLS;
pub(super) use self::periodic::waste_at_width_2;
