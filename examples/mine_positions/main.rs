//! Mines the banner game's most telling cases, and prints them as `src/banner/cases/mined.txt` has them.
//!
//! A wrong search gives the right answer unless X is at the threshold or just under it, and then only
//! if every best line needs what the search lacks. So for each N, the tool values up to half a
//! million positions in full (`table.rs`). It grades each on how unnatural its best moves are (`moves.rs`) and
//! how badly plain estimates miss it (`grades.rs`). Then it lists a few that reach the highest grades
//! between them (`choice.rs`).

mod choice;
mod game;
mod grades;
mod moves;
mod table;

use choice::{Candidate, Shortlist};
use fastrand::Rng;
use game::{Game, Runs};
use table::{Side, Table};

/// The contest's bounds.
const MAX_CELLS: usize = 200;
const MAX_X: u8 = 20;
/// A game with room for more banners lasts longer than any X.
const MAX_ROOM: usize = 27;

const WIDTHS: [usize; 16] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 17, 22];
/// For each N, this many random strips are valued, with all that they lead to.
const STRIPS: usize = 100_000;
/// How many cases are printed.
const CASES: usize = 250;

fn main() {
    let mut candidates = Vec::new();
    for n in WIDTHS {
        candidates.extend(shortlist(n));
    }
    println!("# N, X and the runs of each case, the most telling first.");
    println!("# Made by `cargo run --release --example mine_positions`.");
    for Candidate { n, x, runs, .. } in choice::most_telling(candidates, CASES) {
        let runs: Vec<String> = runs.iter().map(u8::to_string).collect();
        println!("{n} {x} {}", runs.join(" "));
    }
}

fn shortlist(n: usize) -> Vec<Candidate> {
    let game = Game::new(n);
    let mut table = Table::new(&game);
    let rng = &mut Rng::with_seed(n as u64);
    for _ in 0..STRIPS {
        table.threshold(&random_position(&game, rng));
    }
    eprintln!("N = {n}: {} positions", table.len());
    let mut shortlist = Shortlist::default();
    for runs in table.positions() {
        let threshold = table.threshold(&runs);
        if !(2..=MAX_X + 1).contains(&threshold) {
            continue;
        }
        let estimates = grades::estimates(&game, &mut table, &runs);
        for side in [Side::Winner, Side::Loser] {
            // The winner has just enough turns to finish, or the loser just enough moves to last.
            let x = if side == Side::Winner { threshold } else { threshold - 1 };
            if x <= MAX_X {
                let grades = grades::of(&game, table.entry(&runs), &runs, &estimates, side);
                shortlist.offer(Candidate { n, x, runs: runs.clone(), side, grades });
            }
        }
    }
    shortlist.into_candidates()
}

/// Long and short runs, as many as the bounds take.
fn random_position(game: &Game, rng: &mut Rng) -> Runs {
    let mut runs = Runs::new();
    // Each run counts with a blocked cell, which the last does without.
    let mut cells_left = MAX_CELLS + 1;
    loop {
        let room_left = MAX_ROOM - usize::from(game.total_room(&runs));
        let longest = cells_left.min((room_left + 1) * game.n).saturating_sub(1);
        if longest < game.n {
            return game.position(runs);
        }
        let most = if rng.bool() { longest } else { longest.min(4 * game.n) };
        let run = rng.usize(game.n..=most);
        runs.push(run as u8);
        cells_left -= run + 1;
    }
}
