//! Prints how many wrong solutions the test cases catch, and the mistakes that some set misses.
//!
//! `cargo run --release --example catch_mistakes [TEXT]` tries the solutions whose path holds TEXT.

#[path = "../tests/mistakes/mod.rs"]
mod mistakes;

use std::fmt;

use mistakes::banner::Banner;
use mistakes::mutation::{Mistake, Origin};
use mistakes::remove::Remove;
use mistakes::{Game, Tests, Trial};

const SEEDS: [u64; 5] = [101, 102, 103, 104, 105];
/// How many random cases are searched for a witness.
const RANDOM_CASES: usize = 30_000;

fn main() {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    try_game::<Remove>(&wanted);
    try_game::<Banner>(&wanted);
}

fn try_game<G: Game>(wanted: &str) {
    let sets = SEEDS.map(Tests::<G>::set_of_100);
    let default_runs = SEEDS.map(Tests::default_run);
    let random = Tests::random(RANDOM_CASES);
    for solution in G::SOLUTIONS.iter().filter(|solution| solution.file.contains(wanted)) {
        let trials = Trials {
            sets: sets.iter().map(|tests| Trial::new(solution, tests)).collect(),
            default_runs: default_runs.iter().map(|tests| Trial::new(solution, tests)).collect(),
            random: Trial::new(solution, &random),
        };
        let mistakes = solution.mistakes();
        for origin in [Origin::ThoughtOut, Origin::Mechanical] {
            let mut score = Score::default();
            for mistake in mistakes.iter().filter(|mistake| mistake.origin == origin) {
                trials.add(mistake, &mut score);
            }
            let part = if solution.is_held_out { "held out" } else { "used in design" };
            println!("{} ({part}), {origin:?}: {score}", solution.file);
        }
    }
}

struct Trials<'a, G: Game> {
    sets: Vec<Trial<'a, G>>,
    default_runs: Vec<Trial<'a, G>>,
    random: Trial<'a, G>,
}

impl<G: Game> Trials<'_, G> {
    fn add(&self, mistake: &Mistake, score: &mut Score) {
        score.tried += 1;
        let mut searched = self.sets.iter().chain([&self.default_runs[0], &self.random]);
        let Some(witness) = searched.find_map(|trial| trial.witness(mistake)) else { return };
        let catches = |trials: &[Trial<G>]| trials.iter().filter_map(|trial| trial.witness(mistake)).count();
        let by_sets = catches(&self.sets);
        let by_default_runs = catches(&self.default_runs);
        if by_sets < SEEDS.len() {
            println!(
                "  {by_sets} sets and {by_default_runs} runs catch {}; it fails {witness}",
                mistake.name
            );
        }
        score.wrong += 1;
        score.caught_by_sets += by_sets;
        score.caught_by_default_runs += by_default_runs;
    }
}

/// Catches are summed over the seeds.
#[derive(Default)]
struct Score {
    tried: usize,
    wrong: usize,
    caught_by_sets: usize,
    caught_by_default_runs: usize,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |caught: usize| 100.0 * caught as f64 / (self.wrong * SEEDS.len()) as f64;
        write!(
            f,
            "{} of {} are wrong; a set of 100 catches {:.1}% and the default run {:.1}%",
            self.wrong,
            self.tried,
            percent(self.caught_by_sets),
            percent(self.caught_by_default_runs),
        )
    }
}
