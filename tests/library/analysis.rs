use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;
use stripwise::banner::{self, Fit, Lifetime, Placement, SolveError, Solver, Strip, Value};
use stripwise::show::View;
use stripwise::{Analysis, Budget, Limit, Monitor, remove};

use crate::literal::{Banners, Minimax, strings};

fn banner_start(game: &Banners) -> banner::Position {
    let placement =
        Placement::new(game.width as u64).unwrap().with_fit(if game.exact { Fit::Exact } else { Fit::Any });
    let strip = std::str::from_utf8(&game.strip).unwrap().parse().unwrap();
    banner::Position::new(&strip, placement, Lifetime::turns(game.turns as u64).unwrap()).unwrap()
}

/// A budget that is cancelled once it has been looked at so many times.
pub fn cancelled_at(looks: usize) -> Budget {
    let seen = AtomicUsize::new(0);
    let monitor = Monitor::with_watcher(move |monitor| {
        if seen.fetch_add(1, Relaxed) == looks {
            monitor.cancel();
        }
    });
    Budget::new().monitor(&monitor)
}

fn field_start(field: &str) -> remove::Position {
    remove::Position::new(field.parse().unwrap()).unwrap()
}

/// Every field with up to `inner_cells` between its ends, at the start and after each first move.
pub fn fields_with_either_mover(inner_cells: usize) -> Vec<remove::Position> {
    let mut positions = Vec::new();
    for inner in (0..=inner_cells).flat_map(|length| strings("ox", length)) {
        let start = field_start(&format!("o{inner}x"));
        for cell in start.legal_moves() {
            positions.push(start.play(cell).unwrap());
        }
        positions.push(start);
    }
    positions
}

/// `play` takes the legal moves, and no other cell on the strip or just off it.
fn assert_only_legal_moves_play(position: &impl Analysis, cells: usize) {
    let playable: Vec<usize> = (0..cells + 2).filter(|&cell| position.play(cell).is_ok()).collect();
    assert_eq!(playable, position.legal_moves());
}

#[test]
fn remove_moves_and_lines_agree_with_minimax() {
    let mut minimax = Minimax::default();
    let budget = Budget::new();
    for position in fields_with_either_mover(9) {
        let mut field = position.field().cells().to_vec();
        let mut mover = position.mover();
        let mut expected = Vec::new();
        for at in Minimax::moves(&field, mover.symbol()) {
            let after = [&field[..at], &field[at + 1..]].concat();
            expected.push((at + 1, minimax.outcome(&after, mover.opponent().symbol())));
        }
        assert_eq!(position.move_values(&mut (), &budget).unwrap(), expected);
        assert_only_legal_moves_play(&position, field.len());

        let value = position.value(&mut (), &budget).unwrap();
        for cell in position.best_line(&mut (), &budget).unwrap() {
            assert_eq!(minimax.outcome(&field, mover.symbol()), value);
            assert!(Minimax::moves(&field, mover.symbol()).contains(&(cell - 1)));
            field.remove(cell - 1);
            mover = mover.opponent();
        }
        assert!(Minimax::moves(&field, mover.symbol()).is_empty());
        assert_eq!(minimax.outcome(&field, mover.symbol()), value);
    }
}

#[test]
fn banner_moves_and_lines_agree_with_the_real_game_graph() {
    let mut solver = Solver::new();
    let mut rng = Rng::with_seed(1);
    let short_strips = (1..=8).flat_map(|cells| strings("01", cells));
    let empty_strips = (9..=14).map(|cells| "0".repeat(cells));
    for strip in short_strips.chain(empty_strips) {
        for width in 1..=3 {
            for turns in 1..=6 {
                let has_huge_graph = width == 1 && turns > 2 && strip.matches('0').count() > 5;
                if has_huge_graph {
                    continue;
                }
                for exact in [false, true] {
                    let game = Banners { strip: strip.clone().into(), width, turns, exact };
                    check_a_random_game(&game, &mut solver, &mut rng);
                }
            }
        }
    }
}

/// Checks each position of one game of random moves, until banners have begun to vanish.
fn check_a_random_game(game: &Banners, solver: &mut Solver, rng: &mut Rng) {
    let budget = Budget::new();
    let distances = game.distances();
    let value = |up: &Vec<usize>, made: usize| {
        let last_move = distances[up].map(|left| made + left).filter(|&last| last > 0);
        Value { outcome: Banners::outcome_of(last_move), last_move }
    };
    let mut position = banner_start(game);
    let mut up = Vec::new();
    for made in 0..game.turns + 3 {
        let mut expected = Vec::new();
        for at in game.moves(&up) {
            expected.push((at + 1, value(&game.after(&up, at), made + 1)));
        }
        assert_eq!(position.value(solver, &budget), Ok(value(&up, made)));
        assert_eq!(position.move_values(solver, &budget).unwrap(), expected);
        assert_only_legal_moves_play(&position, game.strip.len());
        assert!(position.banners().map(|banner| banner.cell - 1).eq(up.iter().copied()));
        let line = position.best_line(solver, &budget).unwrap();
        replay(game, up.clone(), made, &line, value(&up, made));

        let Some(at) = rng.choice(game.moves(&up)) else { break };
        position = position.play(at + 1).unwrap();
        up = game.after(&up, at);
    }
}

/// The line is legal, and it ends as `value` claims or in a position seen before.
fn replay(game: &Banners, mut up: Vec<usize>, mut made: usize, line: &[usize], value: Value) {
    let mut seen = HashSet::new();
    for &cell in line {
        assert!(game.moves(&up).contains(&(cell - 1)));
        seen.insert((up.clone(), made % 2));
        up = game.after(&up, cell - 1);
        made += 1;
    }
    match value.last_move {
        Some(last) => assert!(made == last && game.moves(&up).is_empty()),
        None => assert!(seen.contains(&(up.clone(), made % 2)) || (made == 0 && game.moves(&up).is_empty())),
    }
}

/// Plays the engine against random moves, and returns the value at the start and at the end.
fn against_random<P: View>(
    start: &P,
    engine_side: usize,
    solver: &mut P::Solver,
    rng: &mut Rng,
) -> [P::Value; 2] {
    let budget = Budget::new();
    let mut position = start.clone();
    while !position.is_over() {
        let cell = if position.side() == engine_side {
            position.best_move(solver, &budget).unwrap()
        } else {
            rng.choice(position.legal_moves())
        };
        position = position.play(cell.unwrap()).unwrap();
    }
    [start, &position].map(|position| position.value(solver, &budget).unwrap())
}

/// The more of it there is, the better for Ciel.
fn ciels_score(outcome: remove::Outcome) -> i32 {
    match outcome {
        remove::Outcome::Ciel(left) => left as i32,
        remove::Outcome::Draw => 0,
        remove::Outcome::Toastman(left) => -(left as i32),
    }
}

#[test]
fn the_engine_never_does_worse_than_a_fields_value() {
    let mut rng = Rng::with_seed(2);
    for round in 0..400 {
        let inner: String = (0..round % 39).map(|_| rng.choice(['o', 'x']).unwrap()).collect();
        let start = field_start(&format!("o{inner}x"));
        let [value, end] = against_random(&start, 0, &mut (), &mut rng).map(ciels_score);
        assert!(end >= value);
        let [value, end] = against_random(&start, 1, &mut (), &mut rng).map(ciels_score);
        assert!(end <= value);
    }
}

#[test]
fn the_engine_never_does_worse_than_a_strips_value() {
    let mut solver = Solver::new();
    let mut rng = Rng::with_seed(2);
    let mut check = |cells: usize, width: usize, turns: usize, rng: &mut Rng| {
        let strip = (0..cells).map(|_| if rng.usize(0..60) == 0 { b'1' } else { b'0' }).collect();
        let start = banner_start(&Banners { strip, width, turns, exact: false });
        // These are Tina's standings, which are ordered from best to worst.
        let [value, end] = against_random(&start, 0, &mut solver, rng).map(|value| start.standing(value));
        assert!(end <= value);
        let [value, end] = against_random(&start, 1, &mut solver, rng).map(|value| start.standing(value));
        assert!(end >= value);
    };
    for _ in 0..390 {
        let width = rng.usize(2..8);
        let turns = rng.usize(1..=20);
        let cells = width * turns + rng.usize(0..4 * width);
        check(cells, width, turns, &mut rng);
    }
    // These are long games, whose wins come without a length.
    for _ in 0..10 {
        check(300, 2, 500, &mut rng);
    }
}

#[test]
fn illegal_moves_are_explained() {
    let field = field_start("oxoxx");
    assert_eq!(
        [0, 1, 4].map(|cell| field.play(cell).unwrap_err()),
        [
            remove::IllegalMove::NoSuchCell(5),
            remove::IllegalMove::OwnCharacter(1),
            remove::IllegalMove::NotEnclosed(4)
        ]
    );
    let game = |exact| banner_start(&Banners { strip: b"001000".into(), width: 2, turns: 3, exact });
    let played = game(false).play(1).unwrap();
    assert_eq!(
        [2, 3, 6].map(|cell| played.play(cell).unwrap_err()),
        [banner::IllegalMove::Covered(2), banner::IllegalMove::Blocked(3), banner::IllegalMove::PastTheEnd]
    );
    assert_eq!(game(true).play(4), Err(banner::IllegalMove::NotExact));
}

#[test]
fn a_fields_best_move_is_the_first_preferred_one_that_keeps_its_value() {
    let budget = Budget::new();
    let value = |position: &remove::Position| position.value(&mut (), &budget).unwrap();
    let mut found_by_halving = 0;
    for position in fields_with_either_mover(11) {
        let moves = position.preferred_moves();
        let first = moves.iter().find(|&&cell| value(&position.play(cell).unwrap()) == value(&position));
        assert_eq!(position.best_move(&mut (), &budget).unwrap().as_ref(), first, "{position:?}");
        found_by_halving += usize::from(first != moves.first());
    }
    assert!(found_by_halving > 1_000, "{found_by_halving}");
}

#[test]
fn a_long_line_of_easy_moves_stops_on_the_way() {
    let strip = Strip::from_runs(vec![300]).unwrap();
    let start = banner::Position::new(&strip, Placement::new(1).unwrap(), Lifetime::FOREVER).unwrap();
    let line = start.best_line(&mut Solver::new(), &cancelled_at(20));
    let Err(SolveError::Unfinished(known)) = line else { panic!("{line:?}") };
    assert_eq!((known.limit, known.at_least, known.at_most), (Limit::Cancelled, 300, 300));
}

#[test]
fn a_strip_of_very_many_runs_stops_on_the_way_with_true_bounds() {
    let strip: Strip = "0001".repeat(800_001).parse().unwrap();
    let with_a_choice: Strip = format!("{strip}0000").parse().unwrap();
    let placement = Placement::new(2).unwrap();
    for (strip, min_stops) in [(strip, 3), (with_a_choice, 6)] {
        let threshold = |budget: &Budget| Solver::new().threshold(&strip, placement, budget);
        let moves = threshold(&Budget::new()).unwrap().unwrap().moves;
        for looks in 0..min_stops {
            let Err(SolveError::Unfinished(known)) = threshold(&cancelled_at(looks)) else {
                panic!("there was no stop at look {looks}");
            };
            assert_eq!(known.limit, Limit::Cancelled);
            assert!((known.at_least..=known.at_most).contains(&moves), "{known}");
        }
    }
}
