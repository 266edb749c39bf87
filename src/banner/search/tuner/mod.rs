//! Improves `taxes.txt` by simulated annealing. `examples/tune_taxes.rs` runs it.
//!
//! The search's taxes are fitted to the sums that seeded games had to search, and the long runs' taxes
//! to single runs of all lengths. It starts from the file as it is, where a missing block means no taxes.

mod anneal;
mod costs;
mod samples;

use fastrand::Rng;

use self::anneal::Annealing;
use self::samples::Samples;
use super::classes::Classes;
use super::long_runs::LongRuns;
use super::mutation::Mutation;
use super::taxes::{self, Taxes};
use super::{Config, Engine, ceiling, floor};
use crate::Budget;
use crate::banner::nim;

/// A width that has blocks of its own in the file.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// N.
    pub width: usize,
    /// The room of the games that its search is tuned on.
    room: usize,
}

/// In the order of the file.
pub const TARGETS: [Target; 9] = [
    Target { width: 2, room: 200 },
    Target { width: 3, room: 140 },
    Target { width: 4, room: 125 },
    Target { width: 5, room: 115 },
    Target { width: 6, room: 110 },
    Target { width: 7, room: 105 },
    Target { width: 8, room: 105 },
    Target { width: 12, room: 100 },
    Target { width: 24, room: 90 },
];

/// The search has taxes of its own for this many δ.
const SEARCH_DELTAS: usize = 16;
/// Each generation adds to the samples the sums that the last one's taxes left to the search.
const GENERATIONS: usize = 4;

/// The text of the file before its first block.
pub fn preamble() -> &'static str {
    taxes::FILE.split_once("\n[").map_or(taxes::FILE, |(preamble, _)| preamble)
}

impl Target {
    /// The text of this width's four blocks, after tuning.
    pub fn tune(self) -> String {
        self.tune_search() + &self.tune_long_runs()
    }

    fn tune_search(self) -> String {
        let mut rng = Rng::with_seed(2);
        let Classes { mut ceiling_taxes, mut floor_taxes, .. } = Classes::new(self.width, Config::default());
        ceiling_taxes.by_delta.truncate(SEARCH_DELTAS + 1);
        floor_taxes.by_delta.truncate(SEARCH_DELTAS + 1);

        let mut samples = Samples::default();
        for _ in 0..GENERATIONS {
            let mut engine = Engine::new(self.width, Config::default());
            engine.classes.ceiling_taxes = ceiling_taxes.clone();
            engine.classes.floor_taxes = floor_taxes.clone();
            samples.add_games(&mut engine, self.room, &mut rng);

            let ceiling_costs =
                |taxes: &_| costs::ceilings_of_sums(taxes, &engine.classes, &samples.under_ceiling);
            CEILINGS.improve(&mut ceiling_taxes, 32, &mut rng, ceiling_costs);
            let floor_costs = |taxes: &_| costs::floors_of_sums(taxes, &engine.classes, &samples.over_floor);
            FLOORS.improve(&mut floor_taxes, 12, &mut rng, floor_costs);
        }
        self.blocks("search", &ceiling_taxes, &floor_taxes)
    }

    fn tune_long_runs(self) -> String {
        let mut rng = Rng::with_seed(3);
        let LongRuns { mut ceiling_taxes, mut floor_taxes, .. } =
            LongRuns::new(self.width, Config::default());
        let ceiling_cells = 400 + 50 * self.width;
        let floor_cells = 1_000 + 50 * self.width;
        let mut nims = Vec::new();
        nim::extend(&mut nims, self.width, floor_cells, usize::MAX, &Budget::new())
            .expect("there is no limit");

        let ceiling_costs = |taxes: &_| costs::ceilings_of_runs(taxes, self.width, &nims[..ceiling_cells]);
        CEILINGS.improve(&mut ceiling_taxes, 24, &mut rng, ceiling_costs);
        let floor_costs = |taxes: &_| costs::floors_of_runs(taxes, self.width, &nims);
        FLOORS.improve(&mut floor_taxes, 8, &mut rng, floor_costs);
        self.blocks("long", &ceiling_taxes, &floor_taxes)
    }

    fn blocks(self, purpose: &str, ceilings: &ceiling::Taxes, floors: &floor::Taxes) -> String {
        let width = self.width;
        let ceilings = lines_of(ceilings, CEILINGS.mutation.first_stage);
        let floors = lines_of(floors, FLOORS.mutation.first_stage);
        format!("\n[{purpose} ceilings {width}]\n{ceilings}\n[{purpose} floors {width}]\n{floors}")
    }
}

const CEILINGS: Annealing = Annealing { mutation: Mutation::OF_CEILINGS };
const FLOORS: Annealing = Annealing { mutation: Mutation { first_stage: 0, draw_tax: draw_floor_tax } };

fn draw_floor_tax(rng: &mut Rng, delta: usize) -> i16 {
    if delta == 1 {
        return 0;
    }
    match rng.u8(..3) {
        0 => floor::UNIT * rng.i16(-1..=1),
        1 => rng.i16(0..=4),
        _ => rng.i16(-8..=8),
    }
}

/// The taxes from `first_stage` on, as [`Taxes::parse`] reads them.
fn lines_of<const STAGES: usize, const LANES: usize>(
    taxes: &Taxes<STAGES, LANES>,
    first_stage: usize,
) -> String {
    let mut text = String::new();
    for lane in 0..LANES {
        let word = |stage: usize| taxes.by_delta[1..].iter().map(|row| symbol_of(row[stage][lane])).collect();
        let words: Vec<String> = (first_stage..STAGES).map(word).collect();
        text += &words.join(" ");
        text.push('\n');
    }
    text
}

fn symbol_of(tax: i16) -> char {
    ('!'..='z').find(|&symbol| taxes::tax_of(symbol) == Ok(tax)).expect("every tax has a symbol")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn annealing_lowers_ceilings() {
        let mut rng = Rng::with_seed(4);
        let mut engine = Engine::new(3, Config::default());
        let mut samples = Samples::default();
        samples.add_games(&mut engine, 60, &mut rng);
        let costs =
            |taxes: &ceiling::Taxes| costs::ceilings_of_sums(taxes, &engine.classes, &samples.under_ceiling);
        let total =
            |taxes: &_| costs(taxes).into_iter().filter_map(|cost| cost.into_iter().min()).sum::<i32>();

        let mut taxes = ceiling::Taxes::parse("", 16).unwrap();
        let untaxed = total(&taxes);
        CEILINGS.improve(&mut taxes, 1, &mut rng, costs);
        assert!(total(&taxes) < untaxed);
    }

    #[test]
    fn the_file_is_written_as_it_was_read() {
        let mut text = preamble().to_owned();
        for target in TARGETS {
            for (purpose, deltas) in
                [("search", SEARCH_DELTAS as u16), ("long", Config::default().taxed_deltas)]
            {
                let ceilings = Taxes::built_in(&format!("{purpose} ceilings"), target.width, deltas);
                let floors = Taxes::built_in(&format!("{purpose} floors"), target.width, deltas);
                text += &target.blocks(purpose, &ceilings, &floors);
            }
        }
        assert_eq!(text, taxes::FILE);
    }
}
