//! The taxes behind floors and ceilings, one schedule in each vector lane.
//!
//! The winner must answer a move that changes the nim-sum by δ with a move that changes it by the
//! same δ. So a tax that depends on δ cancels over each pair of moves, and any taxes give valid
//! bounds. Those in `taxes.txt` give good ones. `tuner.rs` writes that file.

/// A tax too high for the move ever to count, as long as no level is past [`MAX_LEVEL`].
pub(super) const BARRED: i16 = 16_500;
/// No other tax is larger than this, either way.
pub(super) const MAX_TAX: i16 = 8;
/// Two such levels and a tax add up within 16 bits. A position that can be searched stays within this.
pub(super) const MAX_LEVEL: i16 = 8_000;

/// How each tax from −8 to 8 is written.
pub(super) const SYMBOLS: &[u8; 17] = b"hgfedcba012345678";

#[derive(Clone)]
pub(super) struct Taxes<const STAGES: usize, const LANES: usize> {
    /// By δ, up to one that stands for all larger ones. Then by stage.
    pub by_delta: Vec<[[i16; LANES]; STAGES]>,
}

impl<const STAGES: usize, const LANES: usize> Taxes<STAGES, LANES> {
    /// The block of `taxes.txt` with this title and the largest width up to `width`.
    pub(super) fn read(title: &str, width: usize, most_deltas: u16) -> Self {
        let mut blocks = include_str!("taxes.txt").rsplit('[').filter_map(|block| {
            let (from, lanes) = block.strip_prefix(title)?.split_once(']')?;
            (from.trim().parse::<usize>().ok()? <= width).then_some(lanes)
        });
        Self::parse(blocks.next().unwrap_or_default(), most_deltas)
    }

    /// A line for each lane, with a word for each of the last stages.
    pub(super) fn parse(block: &str, most_deltas: u16) -> Self {
        let mut by_delta = vec![[[0; LANES]; STAGES]; usize::from(most_deltas) + 1];
        for (lane, schedule) in block.trim().lines().enumerate() {
            for (stage, symbols) in (0..STAGES).rev().zip(schedule.rsplit(' ')) {
                let mut taxes = symbols.bytes().map(|symbol| {
                    SYMBOLS.iter().position(|&known| known == symbol).map_or(BARRED, |at| at as i16 - MAX_TAX)
                });
                for delta in 1..by_delta.len() {
                    by_delta[delta][stage][lane] = taxes.next().unwrap_or(by_delta[delta - 1][stage][lane]);
                }
            }
        }
        Self { by_delta }
    }

    #[inline(always)]
    pub(super) fn on(&self, delta: u16) -> &[[i16; LANES]; STAGES] {
        &self.by_delta[usize::from(delta).min(self.by_delta.len() - 1)]
    }
}

/// The sum in each lane, over some levels that each count a number of times.
pub(super) fn total<const LANES: usize>(levels: impl Iterator<Item = ([i16; LANES], u64)>) -> [i128; LANES] {
    levels.fold([0; LANES], |total, (level, count)| {
        std::array::from_fn(|lane| total[lane] + i128::from(level[lane]) * i128::from(count))
    })
}
