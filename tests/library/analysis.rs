use std::collections::HashSet;

use fastrand::Rng;
use stripwise::banner::{self, Fit, Lifetime, Placement, Solver, Value};
use stripwise::{Analysis, Budget, remove};

use crate::literal::{Banners, Minimax, strings};

fn banner_start(game: &Banners) -> banner::Position {
    let placement =
        Placement::new(game.width as u64).unwrap().with_fit(if game.exact { Fit::Exact } else { Fit::Any });
    let strip = std::str::from_utf8(&game.strip).unwrap().parse().unwrap();
    banner::Position::new(&strip, placement, Lifetime::turns(game.turns as u64).unwrap()).unwrap()
}

fn field_start(field: &str) -> remove::Position {
    remove::Position::new(field.parse().unwrap()).unwrap()
}

#[test]
fn remove_moves_and_lines_agree_with_minimax() {
    let (mut minimax, budget) = (Minimax::default(), Budget::new());
    let starts =
        (0..=9).flat_map(|length| strings("ox", length)).map(|inner| field_start(&format!("o{inner}x")));
    for position in starts.flat_map(|start| {
        start
            .legal_moves()
            .into_iter()
            .map(|cell| start.play(cell).unwrap())
            .chain([start.clone()])
            .collect::<Vec<_>>()
    }) {
        let (mut field, mut mover) = (position.field().cells().to_vec(), position.mover());
        let mut after = |at: usize| {
            minimax.outcome(&[&field[..at], &field[at + 1..]].concat(), mover.opponent().symbol())
        };
        let expected: Vec<_> =
            Minimax::moves(&field, mover.symbol()).into_iter().map(|at| (at + 1, after(at))).collect();
        assert_eq!(position.move_values(&mut (), &budget).unwrap(), expected);
        assert!((0..field.len() + 2).filter(|&cell| position.play(cell).is_ok()).eq(position.legal_moves()));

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
    let (mut solver, budget, mut rng) = (Solver::new(), Budget::new(), Rng::with_seed(1));
    for strip in (1..=8).flat_map(|cells| strings("01", cells)).chain((9..=14).map(|cells| "0".repeat(cells)))
    {
        for (width, turns, exact) in
            (1..=3).flat_map(|n| (1..=6).flat_map(move |x| [(n, x, false), (n, x, true)]))
        {
            if width == 1 && turns > 2 && strip.matches('0').count() > 5 {
                continue;
            }
            let game = Banners { strip: strip.clone().into(), width, turns, exact };
            let distances = game.distances();
            let value = |up: &Vec<usize>, made: usize| {
                let last_move = distances[up].map(|left| made + left).filter(|&last| last > 0);
                Value { outcome: Banners::outcome_of(last_move), last_move }
            };
            // Check each position of one random game.
            let (mut position, mut up) = (banner_start(&game), vec![]);
            for made in 0..turns + 3 {
                let expected: Vec<_> = game
                    .moves(&up)
                    .into_iter()
                    .map(|at| (at + 1, value(&game.after(&up, at), made + 1)))
                    .collect();
                assert_eq!(position.value(&mut solver, &budget), Ok(value(&up, made)));
                assert_eq!(position.move_values(&mut solver, &budget).unwrap(), expected);
                assert!(
                    (0..strip.len() + 2)
                        .filter(|&cell| position.play(cell).is_ok())
                        .eq(position.legal_moves())
                );
                assert!(position.banners().map(|banner| banner.cell - 1).eq(up.iter().copied()));
                replay(
                    &game,
                    up.clone(),
                    made,
                    &position.best_line(&mut solver, &budget).unwrap(),
                    value(&up, made),
                );

                let Some(at) = rng.choice(game.moves(&up)) else { break };
                (position, up) = (position.play(at + 1).unwrap(), game.after(&up, at));
            }
        }
    }
}

/// The line is legal, and it ends as `value` claims or in a position seen before.
fn replay(game: &Banners, mut up: Vec<usize>, mut made: usize, line: &[usize], value: Value) {
    let mut seen = HashSet::new();
    for &cell in line {
        assert!(game.moves(&up).contains(&(cell - 1)));
        seen.insert((up.clone(), made % 2));
        (up, made) = (game.after(&up, cell - 1), made + 1);
    }
    match value.last_move {
        Some(last) => assert!(made == last && game.moves(&up).is_empty()),
        None => assert!(seen.contains(&(up.clone(), made % 2)) || (made == 0 && game.moves(&up).is_empty())),
    }
}

/// Plays the engine against random moves, and returns the value at the start and at the end.
fn against_random<P: Analysis>(
    start: &P,
    engine_side: usize,
    solver: &mut P::Solver,
    rng: &mut Rng,
) -> [P::Value; 2] {
    let (mut position, budget) = (start.clone(), Budget::new());
    for made in 0.. {
        let cell = if made % 2 == engine_side {
            position.best_move(solver, &budget).unwrap()
        } else {
            rng.choice(position.legal_moves())
        };
        let Some(cell) = cell.filter(|_| position.endless_move().is_none()) else { break };
        position = position.play(cell).unwrap();
    }
    assert!(position.legal_moves().is_empty() || position.endless_move().is_some());
    [start, &position].map(|position| position.value(solver, &budget).unwrap())
}

#[test]
fn the_engine_never_does_worse_than_the_value() {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(2));
    for (round, side) in (0..400).flat_map(|round| [(round, 0), (round, 1)]) {
        let sign = if side == 0 { 1 } else { -1 };
        let inner: String = (0..round % 39).map(|_| rng.choice(['o', 'x']).unwrap()).collect();
        let [value, end] =
            against_random(&field_start(&format!("o{inner}x")), side, &mut (), &mut rng).map(|outcome| {
                match outcome {
                    remove::Outcome::Ciel(left) => left as i32,
                    remove::Outcome::Draw => 0,
                    remove::Outcome::Toastman(left) => -(left as i32),
                }
            });
        assert!(sign * end >= sign * value);

        // The last rounds are long games, whose wins come without a length.
        let (width, turns) = if round < 390 { (rng.usize(2..8), rng.usize(1..=20)) } else { (2, 500) };
        let cells = if round < 390 { width * turns + rng.usize(0..4 * width) } else { 300 };
        let strip = (0..cells).map(|_| if rng.usize(0..60) == 0 { b'1' } else { b'0' }).collect();
        let start = banner_start(&Banners { strip, width, turns, exact: false });
        let [value, end] =
            against_random(&start, side, &mut solver, &mut rng).map(|value| start.standing(value) as i32);
        assert!(sign * end <= sign * value);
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
