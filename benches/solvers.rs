//! Each job at small and large sizes, through the library and the program, beside textbook solvers.
//! Every benchmark checks its answer. Long counts are checked modulo a prime.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/common/literal.rs"]
mod literal;

use std::io::{Seek, Write};
use std::process::Command;

use divan::{AllocProfiler, Bencher};
use stripwise::banner::{Lifetime, Placement, Position, Solver, Strip};
use stripwise::remove::{Field, Outcome, Pattern};
use stripwise::{Analysis, Budget};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const PRIME: u64 = 1_000_000_007;

fn main() {
    divan::main();
}

/// Cells drawn from `symbols` by a fixed generator.
fn pattern(cells: usize, symbols: &[u8]) -> String {
    let states = std::iter::successors(Some(48_271u64), |state| Some(state * 48_271 % 0x7fff_ffff));
    let inner: String =
        states.take(cells - 2).map(|state| char::from(symbols[state as usize % symbols.len()])).collect();
    format!("o{inner}x")
}

fn expected<K: PartialEq, V: Copy>(table: &[(K, V)], key: K) -> V {
    table.iter().find(|(known, _)| *known == key).expect("every size has an answer").1
}

fn cores() -> Budget {
    Budget::new().threads(0)
}

fn strip(cells: u64) -> Strip {
    Strip::from_runs(vec![cells]).unwrap()
}

mod remove {
    use stripwise::remove::{LongPattern, Modulus};

    use super::*;

    /// With R = ⌊√cells⌋.
    const COUNTS: [(usize, u64); 5] =
        [(16, 1), (40, 39_293_565), (1_000, 912_035_433), (20_000, 26_860_344), (100_000, 373_964_352)];

    #[divan::bench(args = [16, 40, 1_000, 20_000, 100_000], max_time = 1)]
    fn count(bencher: Bencher, cells: usize) {
        let (pattern, budget): (Pattern, _) = (pattern(cells, b"ox????????").parse().unwrap(), cores());
        bencher.bench_local(|| {
            assert_eq!(
                pattern.count_within(cells.isqrt() as u64, &budget).unwrap() % PRIME,
                expected(&COUNTS, cells)
            )
        });
    }

    /// A prime with a transform of its own, and one that borrows three.
    #[divan::bench(consts = [998_244_353, PRIME], args = [100_000, 1_000_000, 10_000_000], max_time = 1)]
    fn count_mod<const P: u64>(bencher: Bencher, cells: usize) {
        let counts = [
            (100_000, [540_495_229, expected(&COUNTS, 100_000)]),
            (1_000_000, [252_298_532, 891_512_401]),
            (10_000_000, [780_570_956, 692_750_191]),
        ];
        let count = expected(&counts, cells)[usize::from(P == PRIME)];
        let (pattern, budget): (LongPattern, _) = (pattern(cells, b"ox????????").parse().unwrap(), cores());
        let (r, modulus) = (cells.isqrt() as u64, Modulus::new(P).unwrap());
        bencher.bench_local(|| assert_eq!(pattern.count_mod(r, modulus, &budget), Ok(count)));
    }

    /// Patterns of 40 cells, of which a tenth are holes, with R from 1 to 20.
    #[divan::bench(max_time = 1)]
    fn parse_and_count_1000_with_few_holes(bencher: Bencher) {
        let cells = pattern(38_002, b"oooooooooxxxxxxxxx??");
        let texts: Vec<String> = (0..1_000).map(|at| format!("o{}x", &cells[1 + 38 * at..][..38])).collect();
        let count =
            |(text, r): (&String, u64)| u64::try_from(text.parse::<Pattern>().unwrap().count(r)).unwrap();
        bencher.bench_local(|| assert_eq!(texts.iter().zip((1..=20).cycle()).map(count).sum::<u64>(), 8_448));
    }

    #[divan::bench(max_time = 1)]
    fn count_16_by_textbook_minimax() {
        let outcomes = literal::Minimax::default().fillings(&pattern(16, b"ox????????"));
        let wins = outcomes.iter().filter(|outcome| matches!(outcome, Outcome::Ciel(4..))).count();
        assert_eq!(wins as u64, expected(&COUNTS, 16));
    }

    #[divan::bench(args = [20_000, 100_000], max_time = 1)]
    fn count_only_holes(bencher: Bencher, cells: usize) {
        let pattern: Pattern = pattern(cells, b"?").parse().unwrap();
        bencher.bench_local(|| {
            assert_eq!(
                pattern.count(200) % PRIME,
                expected(&[(20_000, 964_756_429), (100_000, 131_482_439)], cells)
            )
        });
    }

    /// `ooxoox…` gains one `o` for each three cells, and Ciel one more from the first move.
    #[divan::bench(args = [39, 9_999_999], max_time = 1)]
    fn solve(bencher: Bencher, cells: usize) {
        let text = "oox".repeat(cells / 3);
        bencher.bench_local(|| {
            assert_eq!(text.parse::<Field>().unwrap().outcome(), Outcome::Ciel(cells / 3 + 2))
        });
    }

    /// These patterns are of even length and start with `ox`, so no filling is a draw. A tally's draws
    /// are whatever its other results leave.
    #[divan::bench(args = [40, 1_000, 3_000, 5_000], max_time = 1)]
    fn tally(bencher: Bencher, cells: usize) {
        let (text, budget) = (pattern(cells, b"ox????????"), cores());
        bencher.bench_local(|| {
            let tally = text.parse::<Pattern>().unwrap().tally(&budget).unwrap();
            assert!(tally.len() > cells && tally.iter().all(|&(outcome, _)| outcome != Outcome::Draw));
        });
    }
}

mod banner {
    use super::*;

    /// Neighbouring lengths differ a thousandfold in time, so they are timed in bands of this many.
    const BAND: u64 = 25;

    /// By the longest strip and N, the sum of a band's thresholds.
    const BANDS: [((u64, u64), u128); 6] = [
        ((200, 2), 2_221),
        ((200, 3), 1_435),
        ((400, 2), 4_611),
        ((400, 3), 3_021),
        ((570, 5), 2_585),
        ((800, 8), 2_231),
    ];

    /// Runs too long to search: by cells and N, the bounds that must be reached or bettered.
    const BOUNDS: [((u64, u64), (u128, u128)); 4] = [
        ((20_000, 2), (9_455, 9_635)),
        ((20_000, 3), (6_099, 6_477)),
        ((20_000, 4), (4_495, 4_855)),
        ((20_000, 8), (2_177, 2_413)),
    ];

    #[divan::bench(args = BOUNDS.map(|(case, _)| case), max_time = 1)]
    fn bounds((cells, n): (u64, u64)) {
        let result = Solver::new().threshold(&strip(cells), Placement::new(n).unwrap(), &cores());
        let Err(stripwise::banner::SolveError::Unfinished(known)) = result else { panic!("{result:?}") };
        let (low, high) = expected(&BOUNDS, (cells, n));
        assert!(low <= known.at_least && known.at_most <= high, "{known}");
    }

    /// Each sample is one length, with empty tables. So the median and the slowest are the band's.
    #[divan::bench(args = BANDS.map(|(band, _)| band), sample_count = BAND as u32, sample_size = 1)]
    fn threshold(bencher: Bencher, (longest, n): (u64, u64)) {
        let placement = Placement::new(n).unwrap();
        let budget = cores();
        let mut thresholds = Vec::new();
        bencher.bench_local(|| {
            let cells = longest - thresholds.len() as u64;
            let threshold = Solver::new().threshold(&strip(cells), placement, &budget).unwrap();
            thresholds.push(threshold.unwrap().moves);
        });
        // `cargo test` takes only one sample.
        if thresholds.len() as u64 == BAND {
            assert_eq!(thresholds.iter().sum::<u128>(), expected(&BANDS, (longest, n)));
        }
    }

    #[divan::bench(max_time = 1)]
    fn threshold_75_3() {
        let threshold = Solver::new().threshold(&strip(75), Placement::new(3).unwrap(), &cores()).unwrap();
        assert_eq!(threshold.unwrap().moves, 23);
    }

    #[divan::bench(max_time = 1)]
    fn threshold_75_3_by_textbook_recursion() {
        assert_eq!(literal::Remoteness::new(3).of(&[75]), 23);
    }

    /// A hard case within the contest's bounds, a huge case with its
    /// small twin, and a case that bounds decide.
    const OUTCOMES: [((u64, u64), &str); 4] = [
        ((194, 7), "Tie"),
        ((1_000_000_000_000, 45_000_000_000), "Tina"),
        ((506, 23), "Tina"),
        ((10_000_000, 2), "Tie"),
    ];

    #[divan::bench(args = OUTCOMES.map(|(case, _)| case), max_time = 1)]
    fn solve_at_x_20(bencher: Bencher, (cells, n): (u64, u64)) {
        let (placement, lifetime, budget) =
            (Placement::new(n).unwrap(), Lifetime::turns(20).unwrap(), cores());
        bencher.bench_local(|| {
            let outcome = Solver::new().solve(&strip(cells), placement, lifetime, &budget).unwrap();
            assert_eq!(outcome.to_string(), expected(&OUTCOMES, (cells, n)));
        });
    }

    const NIM_VALUES: [(u64, u16); 2] = [(10_000, 33), (100_000, 565)];

    #[divan::bench(args = [10_000, 100_000], max_time = 1)]
    fn nim_value(cells: u64) {
        let value = Solver::new().nim_value(&strip(cells), Placement::new(3).unwrap(), &Budget::new());
        assert_eq!(value, Ok(expected(&NIM_VALUES, cells)));
    }

    #[divan::bench(max_time = 1)]
    fn nim_value_10000_by_definition() {
        assert_eq!(literal::nim_values(3, 10_000)[10_000], usize::from(expected(&NIM_VALUES, 10_000)));
    }

    #[divan::bench(args = [194, 2_000], max_time = 1)]
    fn every_move_and_best_line(cells: u64) {
        let position =
            Position::new(&strip(cells), Placement::new(9).unwrap(), Lifetime::turns(20).unwrap()).unwrap();
        let (mut solver, budget) = (Solver::new(), Budget::new());
        assert_eq!(position.move_values(&mut solver, &budget).unwrap().len() as u64, cells - 8);
        let last_move = position.value(&mut solver, &budget).unwrap().last_move;
        assert_eq!(
            Some(position.best_line(&mut solver, &budget).unwrap().len()),
            last_move.or(position.repeats_within())
        );
    }
}

/// Whole processes. The memory columns show the benchmark's own use, not theirs.
mod program {
    use super::*;

    fn time(bencher: Bencher, command: &str, input: &str, ending: &str) {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        bencher.bench_local(|| {
            file.rewind().unwrap();
            let mut program = Command::new(env!("CARGO_BIN_EXE_stripwise"));
            let output = program.args(command.split(' ')).stdin(file.try_clone().unwrap()).output().unwrap();
            assert!(output.status.success() && output.stdout.ends_with(ending.as_bytes()));
        });
    }

    #[divan::bench(max_time = 1)]
    fn banner_solve_hard_contest_case(bencher: Bencher) {
        time(bencher, "banner solve", &format!("{} 194 7 20", "0".repeat(194)), "Tie\n");
    }

    #[divan::bench(max_time = 1)]
    fn banner_explain_hard_contest_case(bencher: Bencher) {
        time(bencher, "banner explain --runs 199 -n 2 -x 20", "", "a tie.\n");
    }

    #[divan::bench(max_time = 1)]
    fn remove_count_the_examples_2000_times(bencher: Bencher) {
        let rows = include_str!("../tests/data/remove-examples.tsv")
            .lines()
            .skip(2)
            .map(|row| row.rsplit_once('\t').unwrap());
        let (cases, counts): (String, String) =
            rows.map(|(case, count)| (case.replace('\t', " ") + "\n", format!("{count}\n"))).unzip();
        time(bencher, "remove count", &cases.repeat(2_000), &counts.repeat(2_000));
    }
}
