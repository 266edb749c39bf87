//! Improves `taxes.txt` by simulated annealing, and prints the new file:
//!
//! ```sh
//! cargo test --release --no-default-features --lib tune_taxes -- --ignored --nocapture
//! ```
//!
//! The search's taxes are fitted to the sums that seeded games had to search, and the long runs' taxes
//! to single runs of all lengths. It starts from the file as it is, where a missing block means no taxes.

use std::array::from_fn;
use std::fmt::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;

use super::ceiling::{self, Ceiling};
use super::classes::{Classes, Id, SPARE};
use super::floor::{self, Floor};
use super::long::Long;
use super::sum::Sum;
use super::taxes::{BARRED, SYMBOLS, Taxes};
use super::{Book, Switches};
use crate::banner::nim;
use crate::banner::span::{Parity, Span};
use crate::{Budget, Monitor};

/// The widths that have blocks, each with the room of the games that its search is tuned on.
const WIDTHS: [(usize, usize); 9] =
    [(2, 200), (3, 140), (4, 125), (5, 115), (6, 110), (7, 105), (8, 105), (12, 100), (24, 90)];
/// The search has taxes of its own for this many δ.
const SEARCH_DELTAS: usize = 16;
/// Samples have only the classes that hold the first this many moves, which keeps a step quick.
const SAMPLED_MOVES: usize = 20_000;
/// Each generation plays this many games, and keeps up to this many sums of each kind.
const GAMES: usize = 50;
const SAMPLES: usize = 700;
/// The steps that go into replacing one lane.
const STEPS: usize = 250;

/// For each sample and lane, a bound in quarters of a wasted move. Less is better.
type Costs<const LANES: usize> = Vec<[i32; LANES]>;

/// Replaces one lane `rounds` times. All lanes look for its successor at once, each by its own chain
/// of changes. `draw` gives a tax for a δ, and the stages before `first_stage` stay as they are.
fn anneal<const STAGES: usize, const LANES: usize>(
    taxes: &mut Taxes<STAGES, LANES>,
    (first_stage, rounds): (usize, usize),
    rng: &mut Rng,
    draw: fn(&mut Rng, usize) -> i16,
    costs: impl Fn(&Taxes<STAGES, LANES>) -> Costs<LANES>,
) {
    let deltas = taxes.by_delta.len();
    let copy = |to: &mut Taxes<STAGES, LANES>, lane: usize, from: &Taxes<STAGES, LANES>, source: usize| {
        let rows = to.by_delta.as_flattened_mut().iter_mut().zip(from.by_delta.as_flattened());
        rows.for_each(|(to, from)| to[lane] = from[source]);
    };
    for round in 0..rounds {
        let now = costs(taxes);
        let without = |gone: usize| {
            let others =
                move |cost: &[i32; LANES]| (0..LANES).filter(|&at| at != gone).map(|at| cost[at]).min();
            now.iter().filter_map(others)
        };
        let least_useful = (0..LANES).min_by_key(|&lane| without(lane).sum::<i32>()).unwrap();
        let replaced = if round % 2 == 0 { least_useful } else { rng.usize(..LANES) };
        let others: Vec<i32> = without(replaced).collect();

        let (mut chains, mut scores, mut best) = (taxes.clone(), [f32::MAX; LANES], -1);
        (0..LANES).for_each(|lane| {
            copy(&mut chains, lane, taxes, if lane == 0 { replaced } else { rng.usize(..LANES) })
        });
        for step in 0..STEPS {
            let mut tried = chains.clone();
            for lane in (0..LANES).filter(|_| step > 0) {
                for _ in 0..[1, 1, 1, 2, 2, 3][rng.usize(..6)] {
                    let (stage, delta) = (rng.usize(first_stage..STAGES), rng.usize(1..deltas));
                    let (tax, last) = (draw(rng, delta), if rng.u8(..3) > 0 { stage } else { STAGES - 1 });
                    tried.by_delta[delta][stage..=last].iter_mut().for_each(|taxes| taxes[lane] = tax);
                }
            }
            // The successor is the lane that gains most on the others. A chain also scores by coming close.
            let (mut gains, mut gaps) = ([0; LANES], [0; LANES]);
            for (cost, other) in costs(&tried).iter().zip(&others) {
                gains = from_fn(|lane| gains[lane] + (other - cost[lane]).max(0));
                gaps = from_fn(|lane| gaps[lane] + (cost[lane] - other).min(6));
            }
            for lane in 0..LANES {
                let score = (gaps[lane] - 8 * gains[lane]) as f32 / others.len() as f32;
                let temperature = 0.3 * (lane * (STEPS - step)) as f32 / (LANES * STEPS) as f32;
                if score <= scores[lane] - temperature * rng.f32().max(1e-4).ln() {
                    scores[lane] = score;
                    copy(&mut chains, lane, &tried, lane);
                }
                if gains[lane] > best {
                    best = gains[lane];
                    copy(taxes, replaced, &tried, lane);
                }
            }
        }
    }
}

pub(super) fn ceiling_tax(rng: &mut Rng, delta: usize) -> i16 {
    [BARRED, rng.i16(0..=2), rng.i16(if delta == 1 { 0 } else { -4 }..=4)][rng.usize(..3)]
}

pub(super) fn floor_tax(rng: &mut Rng, delta: usize) -> i16 {
    [4 * rng.i16(-1..=1), rng.i16(0..=4), rng.i16(-8..=8)][rng.usize(..3)] * i16::from(delta > 1)
}

pub(super) fn with_classes(mut book: Book, longest: u16) -> Book {
    book.extend_nims(longest.into(), usize::MAX, &Budget::new()).unwrap();
    book.runs.extend(&mut book.classes, &book.nims, usize::MAX, &Budget::new()).unwrap();
    book
}

/// The sum after a random move and a random answer, unless nothing is left.
fn two_moves_on(classes: &Classes, sum: &Sum, rng: &mut Rng) -> Option<Sum> {
    let mut step = |sum: &Sum| {
        let moves = sum.distinct().flat_map(|id| classes[id].moves.iter().map(move |played| (id, played)));
        let moves: Vec<_> = moves.filter(|(_, played)| sum.nim == 0 || played.delta == sum.nim).collect();
        rng.choice(moves).map(|(id, played)| sum.play(classes, id, played))
    };
    step(sum).and_then(|next| step(&next)).filter(|later| !later.ids.is_empty())
}

/// Plays seeded games for a while each. Returns their classes, the sums that were found to be under
/// their ceilings, and those that were found to be over their floors.
fn searched_sums(book: Book, room: usize, rng: &mut Rng) -> (Classes, [Vec<Sum>; 2]) {
    let width = book.classes.width;
    let mut book = with_classes(book, (width * room) as u16);
    for _ in 0..GAMES {
        let cells = rng.usize(width * room * 3 / 4..width * room);
        let cut = rng.usize(..cells / 2) * rng.usize(..2);
        let parity = u128::from(book.nims[cut] != book.nims[cells - cut]);
        let steps = AtomicUsize::new(0);
        let monitor = Monitor::with_watcher(move |monitor| {
            if steps.fetch_add(1, Relaxed) == 1_000 {
                monitor.cancel();
            }
        });
        let mut span = Span { low: parity, high: (room as u128).up_to_parity_of(parity) };
        let runs = [cut, cells - cut].into_iter();
        let _ = book.narrow(runs, cells - cut, &mut span, None, 1 << 30, &Budget::new().monitor(&monitor));
    }
    let (classes, mut sums) = (book.classes, [Vec::new(), Vec::new()]);
    let mut moves = 0;
    let sampled = (SPARE + 1..classes.len() as Id).take_while(|&id| {
        moves += classes[id].moves.len();
        moves < SAMPLED_MOVES
    });
    let sampled: Vec<Id> = sampled.collect();
    for (mut key, found) in book.team.table().entries() {
        let mut sum = Sum::of(&classes, []);
        for &id in &sampled {
            while key.is_multiple_of(classes[id].prime.into()) {
                key /= u128::from(classes[id].prime);
                sum.add(&classes, id);
            }
        }
        // A key leaves out the spare move.
        sum.add(&classes, sum.nim.min(SPARE));
        if key == 1 && found.high + 2 <= sum.ceiling(&classes) {
            sums[0].push(sum);
        } else if key == 1 && found.low >= sum.floor() + 2 {
            sums[1].push(sum);
        }
    }
    for sums in &mut sums {
        rng.shuffle(sums);
        sums.truncate(SAMPLES);
        // Without these, the lanes that spared a search would seem useless.
        let later: Vec<Sum> = sums.iter().filter_map(|sum| two_moves_on(&classes, sum, rng)).collect();
        sums.extend(later);
    }
    (classes, sums)
}

fn ceiling_costs(classes: &Classes, sums: &[Sum], taxes: &ceiling::Taxes) -> Costs<{ ceiling::LANES }> {
    let mut all = vec![Ceiling::default(); 2];
    for id in SPARE + 1..=sums.iter().map(|sum| sum.ids[0]).max().unwrap_or(0) {
        let moves = classes[id].moves.iter().map(|played| played.with(|part| &all[usize::from(part)]));
        all.push(Ceiling::new(taxes, moves));
    }
    let cost = |sum: &Sum| {
        let (mut level, mut heat) = (ceiling::Lanes::default(), ceiling::Lanes::default());
        for run in sum.ids.iter().map(|&id| &all[usize::from(id)]) {
            level = from_fn(|lane| level[lane] + run.level()[lane]);
            heat = from_fn(|lane| heat[lane].max(run.heat()[lane]));
        }
        from_fn(|lane| 2 * i32::from(level[lane] - heat[lane]))
    };
    sums.iter().map(cost).collect()
}

fn floor_costs(classes: &Classes, sums: &[Sum], taxes: &floor::Taxes) -> Costs<{ floor::LANES }> {
    let mut all = vec![Floor::default(); 2];
    for id in SPARE + 1..=sums.iter().map(|sum| sum.ids[0]).max().unwrap_or(0) {
        let moves = classes[id].moves.iter().map(|played| played.with(|part| &all[usize::from(part)]));
        all.push(Floor::new(taxes, classes[id].nim, classes[id].room, moves));
    }
    let level =
        |sum: &Sum, lane: usize| sum.ids.iter().map(|&id| all[usize::from(id)].level[lane]).sum::<i16>();
    sums.iter().map(|sum| from_fn(|lane| -i32::from(level(sum, lane)))).collect()
}

fn write<const STAGES: usize, const LANES: usize>(
    title: &str,
    width: usize,
    taxes: &Taxes<STAGES, LANES>,
) -> String {
    let mut text = format!("\n[{title} {width}]");
    for (lane, stage) in
        (0..LANES).flat_map(|lane| (STAGES.min(2) - 1..STAGES).map(move |stage| (lane, stage)))
    {
        let symbol = |taxes: &[[i16; LANES]; STAGES]| {
            SYMBOLS.get((taxes[stage][lane] + 8) as usize).map_or('-', |&symbol| symbol.into())
        };
        let start = if stage < 2 { '\n' } else { ' ' };
        write!(text, "{start}{}", taxes.by_delta[1..].iter().map(symbol).collect::<String>()).unwrap();
    }
    text + "\n"
}

/// Each generation adds the sums that the last one's taxes left to the search.
fn tune_search(width: usize, room: usize, generations: usize) -> String {
    let Classes { mut ceiling_taxes, mut floor_taxes, .. } = Classes::new(width, Switches::default());
    let (mut rng, mut under, mut over) = (Rng::with_seed(2), Vec::new(), Vec::new());
    ceiling_taxes.by_delta.truncate(SEARCH_DELTAS + 1);
    floor_taxes.by_delta.truncate(SEARCH_DELTAS + 1);
    for _ in 0..generations {
        let mut book = Book::new(width, Switches::default());
        (book.classes.ceiling_taxes, book.classes.floor_taxes) = (ceiling_taxes.clone(), floor_taxes.clone());
        let (classes, [more_under, more_over]) = searched_sums(book, room, &mut rng);
        under.extend(more_under);
        over.extend(more_over);
        anneal(&mut ceiling_taxes, (1, 32), &mut rng, ceiling_tax, |taxes| {
            ceiling_costs(&classes, &under, taxes)
        });
        anneal(&mut floor_taxes, (0, 12), &mut rng, floor_tax, |taxes| floor_costs(&classes, &over, taxes));
    }
    write("search ceilings", width, &ceiling_taxes) + &write("search floors", width, &floor_taxes)
}

fn tune_long(width: usize) -> String {
    let (mut nims, mut rng, budget) = (Vec::new(), Rng::with_seed(3), Budget::new());
    let (shorter, longer) = (400 + 50 * width, 1_000 + 50 * width);
    nim::extend(&mut nims, width, longer, usize::MAX, &budget).unwrap();
    let new = || Long::new(width, Switches::default());
    let Long { mut ceiling_taxes, mut floor_taxes, .. } = new();
    anneal(&mut ceiling_taxes, (1, 24), &mut rng, ceiling_tax, |taxes| {
        let mut long = new();
        long.ceiling_taxes = taxes.clone();
        long.extend_ceilings(&nims[..shorter], usize::MAX, &budget).unwrap();
        // A stage that rises faster than the first would outgrow its 16 bits in longer runs.
        let excess = |run: &Ceiling, lane: usize| {
            run.levels.iter().map(|level| level[lane] - run.levels[0][lane]).max()
        };
        let cost =
            |run: &Ceiling| from_fn(|lane| i32::from(2 * run.level()[lane] + excess(run, lane).unwrap()));
        long.ceilings.iter().map(cost).collect()
    });
    anneal(&mut floor_taxes, (0, 8), &mut rng, floor_tax, |taxes| {
        let mut long = new();
        long.floor_taxes = taxes.clone();
        long.extend_floors(&nims, usize::MAX, &budget).unwrap();
        long.floors.iter().map(|run| run.level.map(|level| -i32::from(level))).collect()
    });
    write("long ceilings", width, &ceiling_taxes) + &write("long floors", width, &floor_taxes)
}

#[test]
#[ignore = "a tool, which takes minutes"]
fn tune_taxes() {
    let file = include_str!("taxes.txt");
    print!("{}", &file[..file.find("\n[").unwrap()]);
    for (width, room) in WIDTHS {
        print!("{}{}", tune_search(width, room, 4), tune_long(width));
    }
}

#[test]
fn annealing_lowers_ceilings_and_keeps_its_file_readable() {
    let (mut rng, book) = (Rng::with_seed(4), Book::new(3, Switches::default()));
    let (classes, [sums, _]) = searched_sums(book, 60, &mut rng);
    let costs = |taxes: &ceiling::Taxes| ceiling_costs(&classes, &sums, taxes);
    let total = |taxes: &ceiling::Taxes| {
        costs(taxes).into_iter().filter_map(|cost| cost.into_iter().min()).sum::<i32>()
    };
    let mut taxes = ceiling::Taxes::parse("", 16);
    let untaxed = total(&taxes);
    anneal(&mut taxes, (1, 1), &mut rng, ceiling_tax, costs);
    assert!(total(&taxes) < untaxed);
    assert_eq!(
        ceiling::Taxes::parse(write("", 3, &taxes).split_once(']').unwrap().1, 16).by_delta,
        taxes.by_delta
    );
}
