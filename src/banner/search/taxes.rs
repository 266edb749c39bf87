//! The taxes behind floors and ceilings, one schedule in each vector lane.
//!
//! The winner must answer a move that changes the nim-sum by δ with a move that changes it by the
//! same δ. So a tax that depends on δ cancels over each pair of moves, and any taxes give valid
//! bounds. Those in `taxes.txt` give good ones. That file explains its notation, and the tuner
//! writes it.

use super::config::MAX_SEARCH_MOVES;
use crate::Limit;

/// A tax too high for the move ever to count, as long as no level is past [`MAX_LEVEL`].
pub(super) const BARRED: i16 = 16_500;
/// No other tax is larger than this, either way.
pub(super) const MAX_TAX: i16 = 8;
/// No run and no searched sum has a level past this, either way. That keeps 16-bit sums from wrapping.
///
/// A long run's levels are checked against it. A class's are checked against [`MAX_TAX`] for each
/// unit of its room, so that the sum of a searchable position's levels needs no check.
pub(super) const MAX_LEVEL: i16 = 8_000;

const _: () = {
    assert!(MAX_SEARCH_MOVES * MAX_TAX as u64 <= MAX_LEVEL as u64);
    // A move's value is the levels of two runs and its waste, which has far less than this margin.
    let most_value = 2 * MAX_LEVEL as i32 + 200;
    assert!(most_value < BARRED as i32);
    assert!(most_value + BARRED as i32 <= i16::MAX as i32);
};

/// Refuses levels that are past `most`, either way.
pub(super) fn check_levels(levels: &[i16], most: i16) -> Result<(), Limit> {
    if levels.iter().all(|level| (-most..=most).contains(level)) { Ok(()) } else { Err(Limit::Length) }
}

pub(super) const FILE: &str = include_str!("taxes.txt");

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Taxes<const STAGES: usize, const LANES: usize> {
    /// Indexed by δ, stage and lane. The last δ stands for all larger ones, and δ = 0 has no tax.
    pub by_delta: Vec<[[i16; LANES]; STAGES]>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum TaxError {
    #[error("{0:?} is not a tax")]
    Symbol(char),
    #[error("a block has more lines than there are lanes")]
    TooManyLanes,
    #[error("a line has more words than there are stages")]
    TooManyStages,
}

impl<const STAGES: usize, const LANES: usize> Taxes<STAGES, LANES> {
    /// The last block of `taxes.txt` that has this title and applies at `width`. Without such a
    /// block there are no taxes.
    pub(super) fn built_in(title: &str, width: usize, taxed_deltas: u16) -> Self {
        let block = find_block(title, width).unwrap_or("");
        Self::parse(block, taxed_deltas).unwrap_or_else(|error| panic!("taxes.txt, {title}: {error}"))
    }

    /// A block has a line for each lane, and a line has a word for each of the last stages. Lanes and
    /// stages that are left out have no taxes.
    pub(super) fn parse(block: &str, taxed_deltas: u16) -> Result<Self, TaxError> {
        let mut taxes = Self { by_delta: vec![[[0; LANES]; STAGES]; usize::from(taxed_deltas) + 1] };
        for (lane, line) in block.trim().lines().enumerate() {
            if lane == LANES {
                return Err(TaxError::TooManyLanes);
            }
            let mut stages = (0..STAGES).rev();
            for word in line.rsplit(' ') {
                let stage = stages.next().ok_or(TaxError::TooManyStages)?;
                taxes.parse_word(word, stage, lane)?;
            }
        }
        Ok(taxes)
    }

    /// A word has the taxes from δ = 1 on, and its last one applies to all larger δ.
    fn parse_word(&mut self, word: &str, stage: usize, lane: usize) -> Result<(), TaxError> {
        let mut rows = self.by_delta[1..].iter_mut();
        let mut last = None;
        for symbol in word.chars() {
            let tax = tax_of(symbol)?;
            if let Some(row) = rows.next() {
                row[stage][lane] = tax;
            }
            last = Some(tax);
        }
        // An empty word comes from a stray space.
        let last = last.ok_or(TaxError::Symbol(' '))?;
        for row in rows {
            row[stage][lane] = last;
        }
        Ok(())
    }

    /// The taxes on a move with this δ, by stage and lane.
    #[inline(always)]
    pub(super) fn on(&self, delta: u16) -> &[[i16; LANES]; STAGES] {
        &self.by_delta[usize::from(delta).min(self.by_delta.len() - 1)]
    }
}

/// A block starts with its title and the least width that it applies at, as in `[long floors 12]`.
fn find_block(title: &str, width: usize) -> Option<&'static str> {
    for block in FILE.rsplit('[') {
        if let Some(rest) = block.strip_prefix(title) {
            let (least_width, lines) = rest.split_once(']').expect("taxes.txt closes its headings");
            let least_width: usize =
                least_width.trim().parse().expect("taxes.txt has a width in each heading");
            if least_width <= width {
                return Some(lines);
            }
        }
    }
    None
}

pub(super) fn tax_of(symbol: char) -> Result<i16, TaxError> {
    match symbol {
        '0'..='8' => Ok(symbol as i16 - '0' as i16),
        'a'..='h' => Ok(-1 - (symbol as i16 - 'a' as i16)),
        '-' => Ok(BARRED),
        _ => Err(TaxError::Symbol(symbol)),
    }
}

#[cfg(test)]
mod tests {
    use super::super::{ceiling, floor};
    use super::{BARRED, FILE, TaxError, Taxes};

    #[test]
    fn a_word_gives_the_last_stage_its_taxes() {
        let taxes = Taxes::<2, 1>::parse("8-ah", 5).unwrap();
        assert_eq!(taxes.by_delta, [0, 8, BARRED, -1, -8, -8].map(|tax| [[0], [tax]]));
    }

    #[test]
    fn a_typo_is_refused() {
        let error = |block| Taxes::<2, 2>::parse(block, 3).unwrap_err();
        assert_eq!(error("0O2"), TaxError::Symbol('O'));
        assert_eq!(error("09"), TaxError::Symbol('9'));
        assert_eq!(error("00000i"), TaxError::Symbol('i'), "it is past the taxed δ");
        assert_eq!(error("02 \n02"), TaxError::Symbol(' '));
        assert_eq!(error("0\n0\n0"), TaxError::TooManyLanes);
        assert_eq!(error("0 0 0"), TaxError::TooManyStages);
    }

    #[test]
    fn every_heading_has_a_known_title() {
        let titles = ["[search ceilings ", "[search floors ", "[long ceilings ", "[long floors "];
        for heading in FILE.lines().filter(|line| line.starts_with('[')) {
            assert!(titles.iter().any(|title| heading.starts_with(title)), "{heading}");
        }
    }

    #[test]
    fn the_built_in_taxes_keep_to_what_the_proofs_need() {
        for width in 2..=64 {
            for purpose in ["search", "long"] {
                let ceilings = ceiling::Taxes::built_in(&format!("{purpose} ceilings"), width, 32);
                assert!(ceilings.by_delta.iter().all(|stages| stages[0] == [0; ceiling::LANES]));
                assert!(ceilings.on(1).as_flattened().iter().all(|&tax| tax >= 0));
                let is_present = ceilings.by_delta.as_flattened().as_flattened().contains(&BARRED);
                assert!(is_present, "{purpose} {width}");

                let floors = floor::Taxes::built_in(&format!("{purpose} floors"), width, 32);
                assert_eq!(floors.on(1), &[[0; floor::LANES]]);
                assert!(!floors.by_delta.as_flattened().as_flattened().contains(&BARRED));
            }
        }
    }
}
