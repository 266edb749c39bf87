use std::collections::HashMap;
use std::fmt::Debug;
use std::time::Duration;

use fastrand::Rng;
use stripwise::remove::{
    Count, CountError, Field, FieldError, LongPattern, Modulus, Outcome, Pattern, TallyError,
};
use stripwise::{Budget, Limit, Monitor, Progress};

use crate::analysis::cancelled_at;
use crate::literal::{Minimax, strings};
use crate::recurrences::{count_by_states, residue_by_states};

pub fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

pub fn random_pattern(rng: &mut Rng, cells: usize) -> String {
    let symbols = rng
        .choice(["ox?", "ox????", "?", "ooxx?", "oo????x", "xx??????o", "ox????????????????????"])
        .unwrap();
    let inner: String =
        (2..cells).map(|_| rng.choice(symbols.as_bytes()).map(|&symbol| symbol as char).unwrap()).collect();
    format!("o{inner}x")
}

fn fills(field: &Field, pattern: &str) -> bool {
    let fits = |(&cell, was): (&u8, u8)| cell != b'?' && (cell == was || was == b'?');
    field.cells().len() == pattern.len() && field.cells().iter().zip(pattern.bytes()).all(fits)
}

pub fn wins(outcome: Outcome, r: usize) -> bool {
    matches!(outcome, Outcome::Ciel(left) if left >= r)
}

fn count_mod(text: &str, r: usize, modulus: u64, budget: &Budget) -> Result<u64, CountError> {
    text.parse::<LongPattern>().unwrap().count_mod(r as u64, Modulus::new(modulus).unwrap(), budget)
}

#[test]
fn published_examples() {
    let rows: Vec<Vec<&str>> = include_str!("../data/remove-examples.tsv")
        .lines()
        .skip(2)
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 92);
    for row in rows {
        assert_eq!(pattern(row[0]).count(row[1].parse().unwrap()).to_string(), row[2], "{row:?}");
    }
}

#[test]
fn every_field_up_to_14_cells_agrees_with_minimax() {
    let mut minimax = Minimax::default();
    for inner in (0..=12).flat_map(|length| strings("ox", length)) {
        let field = format!("o{inner}x");
        assert_eq!(
            field.parse::<Field>().unwrap().outcome(),
            minimax.outcome(field.as_bytes(), b'o'),
            "{field}"
        );
    }
}

#[test]
fn longer_fields_agree_with_minimax() {
    let mut minimax = Minimax::default();
    let mut rng = Rng::with_seed(1);
    for cells in (15..=20).cycle().take(300) {
        let field = format!("o{}x", (2..cells).map(|_| rng.choice(['o', 'x']).unwrap()).collect::<String>());
        assert_eq!(
            field.parse::<Field>().unwrap().outcome(),
            minimax.outcome(field.as_bytes(), b'o'),
            "{field}"
        );
    }
}

#[test]
fn counts_and_tallies_agree_with_minimax_on_every_filling() {
    let mut minimax = Minimax::default();
    let mut rng = Rng::with_seed(2);
    let small = (0..=7).flat_map(|length| strings("ox?", length)).map(|inner| format!("o{inner}x"));
    for text in small.chain((10..=14).cycle().take(150).map(|cells| random_pattern(&mut rng, cells))) {
        let pattern = pattern(&text);
        let outcomes = minimax.fillings(&text);
        for r in 0..=text.len() + 1 {
            let expected = outcomes.iter().filter(|&&outcome| wins(outcome, r)).count();
            assert_eq!(pattern.count(r as u64), expected.into(), "{text} {r}");
        }
        let mut expected: HashMap<Outcome, Count> = HashMap::new();
        for outcome in outcomes {
            *expected.entry(outcome).or_default() += 1u8;
        }
        assert_eq!(
            pattern.tally(&Budget::new()).unwrap().into_iter().collect::<HashMap<_, _>>(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn there_is_a_filling_for_just_the_results_that_minimax_finds() {
    let mut minimax = Minimax::default();
    let mut rng = Rng::with_seed(6);
    let small = (0..=8).flat_map(|length| strings("ox?", length)).map(|inner| format!("o{inner}x"));
    for text in small.chain((11..=14).cycle().take(150).map(|cells| random_pattern(&mut rng, cells))) {
        let pattern = pattern(&text);
        let outcomes = minimax.fillings(&text);
        let fillings: Vec<Field> = pattern.fillings().collect();
        assert_eq!(fillings.len(), 1 << pattern.holes());
        assert!(fillings.is_sorted_by(|a, b| a.cells() < b.cells()), "{text}");
        assert!(fillings.iter().all(|field| fills(field, &text)), "{text}");
        let wins =
            (0..=text.len()).chain([usize::MAX]).flat_map(|n| [Outcome::Ciel(n), Outcome::Toastman(n)]);
        for outcome in wins.chain([Outcome::Draw]) {
            let field = pattern.filling_with(outcome).filter(|field| fills(field, &text));
            let found = field.map(|field| minimax.outcome(field.cells(), b'o'));
            assert_eq!(found, outcomes.contains(&outcome).then_some(outcome), "{text} {outcome}");
        }
    }
}

#[test]
fn every_result_of_a_big_tally_has_a_filling() {
    let mut rng = Rng::with_seed(7);
    for text in (20..200).map(|cells| random_pattern(&mut rng, cells)) {
        for (outcome, _) in pattern(&text).tally(&Budget::new()).unwrap() {
            let field = pattern(&text).filling_with(outcome).filter(|field| fills(field, &text));
            assert_eq!(field.map(|field| field.outcome()), Some(outcome), "{text}");
        }
    }
}

#[test]
fn long_patterns_with_few_holes_agree_with_their_fillings() {
    let mut rng = Rng::with_seed(3);
    for cells in 100..140 {
        let mut cells: Vec<u8> = (0..cells).map(|at| b"ox"[at % 2]).collect();
        rng.shuffle(&mut cells);
        let holes: Vec<usize> = rng.choose_multiple(0..cells.len(), 8);
        let filled = |fill: &dyn Fn(usize) -> u8| {
            let mut cells = cells.clone();
            for (bit, &at) in holes.iter().enumerate() {
                cells[at] = fill(bit);
            }
            format!("o{}x", String::from_utf8(cells).unwrap())
        };
        let outcomes: Vec<Outcome> = (0..256)
            .map(|set| filled(&|bit| b"ox"[set >> bit & 1]).parse::<Field>().unwrap().outcome())
            .collect();
        for r in 1..20 {
            let expected = outcomes.iter().filter(|&&outcome| wins(outcome, r)).count();
            assert_eq!(pattern(&filled(&|_| b'?')).count(r as u64), expected.into());
        }
    }
}

#[test]
fn big_counts_agree_with_a_plain_recurrence() {
    let mut rng = Rng::with_seed(4);
    for cells in (56..=150).chain(56..=150).chain([400, 401, 790, 1_001]) {
        let text = random_pattern(&mut rng, cells);
        for r in [rng.usize(1..5), rng.usize(1..2 * cells.isqrt()), rng.usize(1..cells)] {
            assert_eq!(pattern(&text).count(r as u64), count_by_states(&text, r), "{text} {r}");
        }
    }
}

#[test]
fn one_run_of_holes_agrees_with_a_plain_recurrence() {
    for (start, end) in [("o", "x"), ("ooo", "xx"), ("oxx", "ooox"), ("ooxo", "xxxxoox"), ("o", "ooooooox")] {
        for (holes, r) in [63, 64, 65].into_iter().flat_map(|holes| (1..76).map(move |r| (holes, r))) {
            let text = format!("{start}{}{end}", "?".repeat(holes));
            assert_eq!(pattern(&text).count(r as u64), count_by_states(&text, r), "{text} {r}");
        }
    }
}

#[test]
fn threads_do_not_change_a_count() {
    let text = format!("o{}x", "??o???x".repeat(430));
    let expected = count_by_states(&text, 40);
    for threads in [1, 2, 3, 8] {
        assert_eq!(pattern(&text).count_within(40, &Budget::new().threads(threads)), Ok(expected.clone()));
    }
}

/// Checks a count of odd length by a plain recurrence, modulo a prime that no count is made from.
/// Returns the steps of its progress, which are holes for Pascal's rule and primes for residues.
fn steps_of_checked_count(text: &str, r: usize, budget: Budget) -> usize {
    let monitor = Monitor::new();
    let count = pattern(text).count_within(r as u64, &budget.monitor(&monitor)).unwrap();
    assert_ne!(count, Count::ZERO);
    assert_eq!(&count % 1_000_000_007u64, residue_by_states(text, r, 1_000_000_007));
    let Some(Progress::Steps(_, steps)) = monitor.take_progress() else { panic!("nothing was walked") };
    steps
}

#[test]
fn a_count_in_little_memory_comes_from_residues() {
    let text = format!("o{}x", "??o???x".repeat(1_001));
    for r in [40, 2_500] {
        assert_eq!(steps_of_checked_count(&text, r, Budget::new()), 5_005);
        assert_eq!(steps_of_checked_count(&text, r, Budget::new().memory(400_000)), 5_005usize.div_ceil(30));
    }
}

#[test]
fn a_long_count_with_a_large_r_comes_from_residues() {
    let text = format!("o{}?x", "?????????o?????????x".repeat(1_300));
    let primes = steps_of_checked_count(&text, 12_000, Budget::new().threads(3));
    assert!((23_401 / 30..23_401 / 29).contains(&primes), "{primes}");
}

#[test]
fn counts_modulo_any_number_agree_with_exact_counts() {
    // Primes with a transform of their own, primes without, small primes, and all the rest.
    let moduli = [998_244_353, 7_340_033, 40_961, 1_000_000_007, 2_013_265_921, (1 << 31) - 1, 5_003, 2_003];
    let moduli = moduli.into_iter().chain([2, 3, 46_337 * 46_337, 1 << 30, (1 << 32) - 5, Modulus::MAX]);
    let mut rng = Rng::with_seed(9);
    let sizes = [2, 40, 70, 2_002, 2_003, 2_050, 4_098, 5_002, 5_003, 7_170];
    for cells in sizes.into_iter().cycle().take(5 * sizes.len()) {
        let text = random_pattern(&mut rng, cells);
        for r in [rng.usize(0..4), rng.usize(1..3 * cells.isqrt()), rng.usize(1..cells)] {
            let exact = pattern(&text).count(r as u64);
            for modulus in moduli.clone() {
                assert_eq!(count_mod(&text, r, modulus, &Budget::new()), Ok(&exact % modulus), "{text} {r}");
            }
        }
    }
}

#[test]
fn steep_and_flat_staircases_agree_with_a_plain_recurrence() {
    let mut rng = Rng::with_seed(10);
    for _ in 0..40 {
        let mut text = String::from("o");
        for _ in 0..rng.usize(3..14) {
            text += &rng
                .choice(["?", "?", "?o", "?x", "??o", "??x", "o", "x"])
                .unwrap()
                .repeat(rng.usize(1..1_500));
        }
        // Closing `o` lower the majority that the holes must make, and `x` raise it.
        text += &rng.choice(["o", "x"]).unwrap().repeat(rng.usize(..1_000));
        text += if text.len() % 2 == 0 { "x" } else { "?x" };
        let r = rng.usize(2..1_500);
        let exact = pattern(&text).count(r as u64);
        for prime in [998_244_353, 1_000_000_007] {
            let expected = residue_by_states(&text, r, prime as u32);
            assert_eq!(count_mod(&text, r, prime, &Budget::new()), Ok(expected), "{text} {r}");
            assert_eq!(&exact % prime, expected, "{text} {r}");
        }
    }
}

#[test]
fn a_long_pattern_agrees_with_a_plain_recurrence_on_any_threads() {
    let mut rng = Rng::with_seed(11);
    let inner: String = (0..120_001).map(|_| rng.choice(['o', 'x', '?']).unwrap()).collect();
    let text = format!("o{inner}x");
    for prime in [998_244_353, 1_000_000_007] {
        let expected = residue_by_states(&text, 600, prime as u32);
        assert_ne!(expected, residue_by_states(&text, 601, prime as u32));
        for threads in [1, 2, 256] {
            assert_eq!(count_mod(&text, 600, prime, &Budget::new().threads(threads)), Ok(expected));
        }
    }
}

/// A count modulo a prime that must come from halving. The closed forms report no progress, and
/// Pascal's rule is not used on a pattern that is too long for an exact count.
fn count_by_halving(text: &str, r: usize, prime: u64) -> u64 {
    assert!(text.len() > Pattern::MAX_CELLS);
    let monitor = Monitor::new();
    let count = count_mod(text, r, prime, &Budget::new().threads(2).monitor(&monitor)).unwrap();
    let Some(Progress::Steps(halved, steps)) = monitor.take_progress() else {
        panic!("no staircase was walked");
    };
    assert_eq!(steps, text.matches('?').count());
    assert!(halved > steps / 10 * 9, "only {halved} of {steps} steps were reached by halving");
    count
}

/// No plain recurrence reaches this length. Filling a hole shifts every later step, so the three
/// counts cut their staircases into different stretches.
#[test]
fn at_a_million_cells_a_hole_counts_as_its_o_plus_its_x() {
    const R: usize = 1_500;
    let mut rng = Rng::with_seed(12);
    let inner: String = (0..1_000_000).map(|_| rng.choice(['o', 'x', '?', '?', '?']).unwrap()).collect();
    let text = format!("o{inner}x");
    let holes: Vec<usize> = text.match_indices('?').map(|(cell, _)| cell).collect();

    // The first prime has a transform of its own, and the second borrows three.
    for prime in [998_244_353, 1_000_000_007] {
        let whole = count_by_halving(&text, R, prime);
        assert_ne!(whole, count_by_halving(&text, R + 1, prime), "R must matter");
        // One hole is on the forward walk, and one on the way back.
        for hole in [holes[holes.len() / 5], holes[holes.len() / 5 * 4]] {
            let filled = |letter| format!("{}{letter}{}", &text[..hole], &text[hole + 1..]);
            let with_o = count_by_halving(&filled('o'), R, prime);
            let with_x = count_by_halving(&filled('x'), R, prime);
            assert!(with_o != 0 && with_x != 0 && with_o != with_x, "{with_o} and {with_x}");
            assert_eq!((with_o + with_x) % prime, whole, "cell {hole} modulo {prime}");
        }
    }
}

#[test]
fn each_modulus_has_its_longest_pattern() {
    let most = |modulus| LongPattern::max_cells(Modulus::new(modulus).unwrap());
    assert_eq!([998_244_353, (1 << 31) - 1, 10_000_019].map(most), [10_000_000; 3]);
    assert_eq!([2, 99_991, 1_000_000_000, 46_337 * 46_337, 2_147_483_659].map(most), [100_000; 5]);
    assert_eq!(most(100_003), 100_002);

    let modulus = Modulus::new(100_003).unwrap();
    let text = |cells| format!("o{}x", "?".repeat(cells - 2));
    let longest = LongPattern::parse_for(&text(100_002), modulus).unwrap();
    assert_eq!(longest.as_pattern(), None);
    // Only the filling with no more `x` keeps all the rest.
    assert_eq!(longest.count_mod(100_001, modulus, &Budget::new()), Ok(1));
    let limit = 100_002;
    assert_eq!(
        LongPattern::parse_for(&text(limit + 1), modulus),
        Err(FieldError::TooLongForModulus { limit })
    );
    assert_eq!(count_mod(&text(limit + 1), 1, 100_003, &Budget::new()), Err(CountError::TooLong { limit }));
    assert_eq!(text(10_000_001).parse::<LongPattern>(), Err(FieldError::TooLong { limit: 10_000_000 }));
    for bad in ["", "0", "1", "-7", "1e9+7", "1000000000000000001", "99999999999999999999"] {
        assert!(bad.parse::<Modulus>().is_err(), "{bad}");
    }
    assert_eq!("1000000007".parse::<Modulus>().unwrap().to_string(), "1000000007");
}

#[test]
fn what_fits_in_memory_on_one_thread_fits_on_any() {
    fn check<T: PartialEq + Debug, E>(job: impl Fn(&Budget) -> Result<T, E>) {
        let sizes = std::iter::successors(Some(1_000), |bytes| Some(bytes + bytes / 8));
        let fits = |bytes| Some((bytes, job(&Budget::new().memory(bytes)).ok()?));
        let (bytes, answer) = sizes.take(100).find_map(fits).unwrap();
        assert!(bytes > 100_000, "{bytes}");
        assert_eq!(job(&Budget::new().memory(bytes).threads(256)).ok().as_ref(), Some(&answer));
        assert_eq!(job(&Budget::new().threads(5)).ok(), Some(answer));
    }
    let text = |repeats| format!("o{}x", "??o???x".repeat(repeats));
    check(|budget| pattern(&text(1_100)).count_within(9, budget));
    check(|budget| count_mod(&text(8_000), 9, 998_244_353, budget));
    check(|budget| pattern(&text(50)).tally(budget));
}

/// Cancels `job` at its first look at the budget, then at its second, and so on, until it finishes with
/// the answer that it gives unwatched. Returns how often it was stopped.
fn stops<T: PartialEq + Debug, E: PartialEq + Debug + From<Limit>>(
    threads: usize,
    job: impl Fn(&Budget) -> Result<T, E>,
) -> usize {
    let mut stops = 0;
    loop {
        let result = job(&cancelled_at(stops).threads(threads));
        if result != Err(Limit::Cancelled.into()) {
            assert_eq!(result, job(&Budget::new()));
            return stops;
        }
        stops += 1;
    }
}

#[test]
fn a_count_modulo_a_prime_stops_at_any_point() {
    let text = format!("o{}x", "??o???x".repeat(7_000));
    assert!(stops(3, |budget| count_mod(&text, 9, 998_244_353, budget)) > 20);
}

#[test]
fn one_binomial_stops_on_the_way() {
    // With so small an R, the count is a few binomials from the middle of a long row.
    let holes = pattern(&format!("o{}x", "?".repeat(5_000)));
    assert!(stops(1, |budget| holes.count_within(5, budget)) > 10);
}

#[test]
fn a_search_for_very_many_gates_stops_on_the_way() {
    // Every filling passes a gate, so nothing else is long.
    let text = format!("o{}{}x", "?".repeat(1_500), "o".repeat(1_400_000));
    assert!(stops(1, |budget| count_mod(&text, 9, 998_244_353, budget)) > 5);
}

#[test]
fn a_tally_stops_at_any_point() {
    for repeated in ["??o???x", "??????o", "???????"] {
        let long = pattern(&format!("o{}x", repeated.repeat(14)));
        assert!(stops(1, |budget| long.tally(budget)) > 100);
    }
}

#[test]
fn a_spent_budget_gives_no_count() {
    let long = pattern(&format!("o{}x", "??o???x".repeat(500)));
    let monitor = Monitor::new();
    monitor.cancel();
    assert_eq!(long.count_within(9, &Budget::new().threads(2).monitor(&monitor)), Err(Limit::Cancelled));
    assert_eq!(long.count_within(9, &Budget::new().timeout(Duration::ZERO)), Err(Limit::Time));
    assert_eq!(long.count_within(9, &Budget::new().memory(1_000)), Err(Limit::Memory));
    assert_eq!(long.tally(&Budget::new().timeout(Duration::ZERO)), Err(TallyError::Unfinished(Limit::Time)));
}

#[test]
fn bad_text_names_its_fault() {
    assert_eq!("".parse::<Pattern>(), Err(FieldError::Start));
    assert_eq!("?ox".parse::<Pattern>(), Err(FieldError::Start));
    assert_eq!("o".parse::<Pattern>(), Err(FieldError::End { cell: 1 }));
    assert_eq!("o?×x".parse::<Pattern>(), Err(FieldError::Symbol { symbol: '×', cell: 3 }));
    assert_eq!("oo?x".parse::<Field>(), Err(FieldError::Hole { cell: 3 }));
    assert_eq!("o".repeat(100_001).parse::<Pattern>(), Err(FieldError::TooLong { limit: 100_000 }));
    for cells in [3, 15, 16, 17, 63, 64, 65, 140] {
        let text = format!("o{}x", "?".repeat(cells - 2));
        for at in 0..cells {
            let with =
                |symbol: &str| format!("{}{symbol}{}", &text[..at], &text[at + 1..]).parse::<Pattern>();
            assert_eq!(with("\0"), Err(FieldError::Symbol { symbol: '\0', cell: at + 1 }));
            assert_eq!(with("O"), with("o"));
            assert_eq!(with("X"), with("x"));
        }
    }
    assert_eq!("OxX".parse::<Field>().unwrap().to_string(), "oxx");
    assert_eq!(pattern("o??x").count(u64::MAX), Count::ZERO);
}
