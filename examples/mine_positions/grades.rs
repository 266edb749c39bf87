//! Grades a case on many properties. A higher grade is harder on more solutions.

use super::game::{Game, Runs};
use super::table::{Entry, Side, Table};

/// A value's grade is how many of these it reaches.
const STEPS: [u8; 19] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 16, 17, 19, 20, 21, 32, 64];
pub const TOP_GRADE: usize = STEPS.len();

/// What the threshold might be taken for.
pub fn estimates(game: &Game, table: &mut Table, runs: &Runs) -> Vec<i32> {
    let mut estimates = by_room(game, runs);
    estimates.extend(by_simpler_positions(game, table, runs).map(i32::from));
    estimates
}

/// The room less a waste that is in line with the room, or with the number of runs.
fn by_room(game: &Game, runs: &Runs) -> Vec<i32> {
    let rooms: Vec<i32> = runs.iter().map(|&run| game.room(run).into()).collect();
    let total: i32 = rooms.iter().sum();
    let divisible = rooms.iter().filter(|&&room| room > 1).count() as i32;
    let mut wastes = Vec::new();
    for share in [3, 4, 5, 6, 7, 8, 10, 12, 16, 20] {
        for quarters in 0..4 {
            let offset = (share * quarters + 2) / 4;
            wastes.push(rooms.iter().map(|room| (room + offset) / share).sum());
            wastes.push((total + offset) / share);
        }
    }
    for more in -2..=4 {
        wastes.extend([more + 2, more + divisible, more + rooms.len() as i32]);
    }
    for each in 1..=3 {
        wastes.extend([each * divisible, each * rooms.len() as i32]);
        for share in [3, 4] {
            wastes.push(rooms.iter().map(|room| each.min((room + 2) / share)).sum());
        }
    }
    wastes.into_iter().map(|waste| total - waste).collect()
}

/// The thresholds of parts added up, and those of positions that look like this one.
fn by_simpler_positions(game: &Game, table: &mut Table, runs: &Runs) -> [u8; 6] {
    let pairs: Runs = runs.chunk_by(u8::eq).flat_map(|equal| &equal[equal.len() % 2..]).copied().collect();
    let unpaired: Runs = runs.chunk_by(u8::eq).flat_map(|equal| &equal[..equal.len() % 2]).copied().collect();
    let (zeros, others): (Runs, Runs) = runs.iter().copied().partition(|&run| game.nim(run) == 0);
    let look_alike = |run: u8| {
        let is_alike = |&other: &u8| game.room(other) == game.room(run) && game.nim(other) == game.nim(run);
        (0..run).find(is_alike).unwrap_or(run)
    };
    let long_look_alike = |run: u8| if game.room(run) < 10 { run } else { look_alike(run) };
    [
        runs.iter().map(|&run| table.threshold(&game.position([run]))).sum(),
        table.threshold(&unpaired) + table.threshold(&pairs),
        table.threshold(&unpaired) + game.total_room(&pairs),
        table.threshold(&others) + table.threshold(&zeros),
        table.threshold(&game.position(runs.iter().copied().map(look_alike))),
        table.threshold(&game.position(runs.iter().copied().map(long_look_alike))),
    ]
}

/// The grades of the case in which `side` must play well.
pub fn of(game: &Game, entry: &Entry, runs: &Runs, estimates: &[i32], side: Side) -> Vec<u8> {
    let demands = &entry.demands[side as usize];
    let mut values = demands.costs.to_vec();
    values.push((demands.risk * 64.0) as u8);

    // A solution may trust an estimate only when one of the players is to move.
    let threshold = i32::from(entry.threshold);
    let nim_sum = game.nim_sum(runs);
    for estimate in estimates {
        let error = if side == Side::Winner { estimate - threshold } else { threshold - estimate };
        let is_missed = u8::from(error > 0);
        values.extend(if nim_sum == 0 { [is_missed, 0] } else { [0, is_missed] });
    }

    let needs_search = demands.risk > 0.0;
    let sizes = [
        game.n as u8,
        entry.threshold,
        runs.len() as u8,
        runs.chunk_by(u8::eq).count() as u8,
        runs.chunk_by(u8::eq).map(<[u8]>::len).max().unwrap_or(0) as u8,
        runs.last().map_or(0, |run| run / 9),
        runs.iter().map(|&run| game.nim(run)).max().unwrap_or(0),
        // The lowest bit of the nim-sum.
        nim_sum & nim_sum.wrapping_neg(),
    ];
    values.extend(sizes.map(|size| if needs_search { size } else { 0 }));
    values.into_iter().map(|value| STEPS.partition_point(|&step| step <= value) as u8).collect()
}
