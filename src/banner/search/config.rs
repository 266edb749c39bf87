//! The sizes at which the search changes its method. None changes an answer, and tests lower them
//! so that small games take every path.

/// The search takes positions with room for up to this many banners.
pub const MAX_SEARCH_MOVES: u64 = 1_000;

#[derive(Clone, Copy, Debug)]
pub(in crate::banner) struct Config {
    /// A position with more room than this is not searched whole. At most [`MAX_SEARCH_MOVES`].
    pub searched_room: u64,
    /// A game that may last more moves than this gets the long runs' bounds first.
    pub long_moves: u128,
    /// The floors of runs of up to this many cells are raised by a search of pairs.
    pub paired_cells: u16,
    /// Runs with up to this much room are compared with the shorter classes.
    pub compared_room: usize,
    /// A sum whose key needs more bits than this is not stored. At most 128.
    pub key_bits: u32,
    /// The transposition table grows within this many bytes, even if the budget has more.
    pub table_bytes: usize,
    /// Each δ up to this has taxes of its own, and the larger ones share the last.
    pub taxed_deltas: u16,
    /// How many nodes a thread first spends on one end of a span, before it tries the other.
    pub first_quota: usize,
    /// When the quota times the room has grown to this, a long game's search pauses for closer bounds.
    pub first_try: usize,
    /// A search runs on one thread for this many nodes, before the others are started.
    pub solo_nodes: usize,
    /// Threads mark the sums that they are in as busy from this much room on.
    pub marked_room: i32,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            searched_room: MAX_SEARCH_MOVES,
            long_moves: 200,
            paired_cells: 3_000,
            compared_room: 10,
            key_bits: 128,
            table_bytes: usize::MAX,
            taxed_deltas: 32,
            first_quota: 1 << 11,
            first_try: 1 << 21,
            solo_nodes: 512,
            marked_room: 24,
        }
    }
}
