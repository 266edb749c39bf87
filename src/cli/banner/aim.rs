//! What the judge needs to know of the banner game: its cases, how they shrink, and how it is misread.

use clap::Args;

use super::Reading;
use crate::Budget;
use crate::aim::Cases;
use crate::banner::aim::{self, Case};
use crate::banner::question::SolveGame as Solve;
use crate::banner::{Fit, Solver};
use crate::cli::failure::Failure;
use crate::cli::judge::{Misreading, Seen, Statement, Tests, cuts, smaller};
use crate::judge::Problem;

#[derive(Args)]
pub struct Bounds {
    /// The longest strip
    #[arg(long, value_name = "CELLS", default_value = "200", value_parser = clap::value_parser!(u32).range(1..=aim::Bounds::MAX_CELLS as i64))]
    max_cells: u32,
    /// The largest X
    #[arg(long, value_name = "TURNS", default_value = "20", value_parser = clap::value_parser!(u32).range(1..))]
    max_x: u32,
    #[command(flatten)]
    reading: Reading,
}

fn parse(case: &str, fit: Fit) -> Case {
    let value = |at: usize| case.split(' ').nth(at).unwrap_or_default();
    let number = |at: usize| value(at).parse().unwrap_or(usize::MAX);
    Case::from_cells(value(0), number(2), number(3), fit)
}

/// Whether the answer is right for another X. One that would take a long search is not tried.
fn with_x(seen: &mut Seen<Solve>, change: fn(u64) -> u64) -> bool {
    let case = parse(seen.case, seen.oracle.job.fit);
    match change(case.x() as u64) {
        0 => seen.actual == "Tie",
        x if x < case.cells().len() as u64
            && !Case::from_cells(case.cells(), case.n(), x as usize, case.placement.fit()).is_quick() =>
        {
            false
        }
        _ => seen.answers_with_last(change),
    }
}

impl Tests for Bounds {
    type Job = Solve;
    type Aimed = Case;

    const STATEMENT: &'static Statement = &Statement {
        values: &[&["s", "strip"], &["T", "length"], &["N", "width"], &["X", "turns"]],
        optional: Some(1),
        method: None,
        samples: ["000100 6 3 2", "000100 6 2 5", "000100 6 2 1"],
    };

    fn job(&self) -> Solve {
        Solve { fit: self.reading.fit }
    }

    fn cases(&self, seed: u64, count: usize, budget: &Budget) -> Result<Cases<Case>, Failure> {
        let bounds = aim::Bounds::new(self.max_cells as usize, self.max_x).map_err(Failure::input)?;
        Ok(bounds.with_fit(self.reading.fit).cases(seed, count, budget)?)
    }

    /// No game is longer than its strip, so T stands for `forever`.
    fn line(strip: &str, numbers: &[Option<u64>]) -> String {
        numbers
            .iter()
            .fold(strip.into(), |line, number| format!("{line} {}", number.unwrap_or(strip.len() as u64)))
    }

    fn simpler(&self, case: &str, budget: Budget) -> Box<dyn Iterator<Item = String>> {
        let (case, max_x, mut solver) = (parse(case, self.reading.fit), self.max_x as usize, Solver::new());
        let (strip, n, x, fit) = (&case.cells().to_owned(), case.n(), case.x(), self.reading.fit);
        let (cells, placement) = (strip.len(), case.placement());
        let playable = strip.split('1').filter(|run| run.len() >= n).collect::<Vec<_>>().join("1");
        let [wide, long, same] = [(); 3].map(|()| strip.clone());
        let narrower = smaller(n).flat_map(move |to| {
            let runs = wide
                .split('1')
                .map(|run| "0".repeat(placement.narrowed(run.len() as u64, to as u64) as usize));
            [(runs.collect::<Vec<_>>().join("1"), to), (wide.clone(), to)]
        });
        let one_less = (0..cells.saturating_sub(n)).step_by(n.max(cells / 64));
        let one_less = one_less.map(move |at| [&long[..at], &long[at + n..]].concat());
        let shorter = cuts(strip.clone(), 0..cells).chain(one_less).map(move |cut| (cut, n));
        let games = [(playable, n)].into_iter().chain(narrower).chain(shorter);
        let games = games.filter(move |(cut, to)| *to <= cut.len() && (cut.len(), *to) < (cells, n));

        let mut threshold =
            move |case: &Case| case.threshold(&mut solver, &budget).ok().flatten().unwrap_or(0);
        let before = threshold(&case);
        let smaller_games = games.flat_map(move |(strip, n)| {
            // X keeps its distance from the threshold, or else its value.
            let kept = Case::from_cells(&strip, n, x, fit);
            [
                Case::from_cells(
                    &strip,
                    n,
                    (x + threshold(&kept)).saturating_sub(before).clamp(1, max_x),
                    fit,
                ),
                kept,
            ]
        });
        let sooner = smaller(x).map(move |x| Case::from_cells(&same, n, x, fit));
        Box::new(smaller_games.chain(sooner).filter(Case::is_quick).map(|case| case.to_string()))
    }

    fn size(case: &str) -> [u64; 3] {
        let case = parse(case, Fit::Any);
        let (strip, n, x) = (case.cells(), case.n(), case.x());
        let places: usize = strip.split('1').map(|run| (run.len() + 1).saturating_sub(n)).sum();
        let room: usize = strip.split('1').map(|run| run.len() / n).sum();
        [strip.len(), places, x.min(room)].map(|size| size as u64)
    }

    fn misreadings(&self) -> Vec<Misreading<Solve>> {
        const ROUNDS: &str = "X counted in rounds: a turn is one player's move";
        vec![
            Misreading {
                name: "X off by one: banners vanish a turn too early",
                fits: |seen| with_x(seen, |x| x - 1),
            },
            Misreading {
                name: "X off by one: banners stay up a turn too long",
                fits: |seen| with_x(seen, |x| x.saturating_add(1)),
            },
            Misreading { name: ROUNDS, fits: |seen| with_x(seen, |x| x.saturating_mul(2) - 1) },
            Misreading { name: ROUNDS, fits: |seen| with_x(seen, |x| x.saturating_mul(2)) },
            Misreading { name: ROUNDS, fits: |seen| with_x(seen, |x| x.saturating_mul(2) | 1) },
            Misreading {
                name: "banners never vanish: X is not used",
                fits: |seen| with_x(seen, |_| u32::MAX.into()),
            },
            Misreading {
                name: match self.reading.fit {
                    Fit::Exact => {
                        "any fit: banners also go on runs of more than N cells, which --fit any allows"
                    }
                    _ => "exact fit: banners go only on runs of exactly N cells, which --fit exact asks for",
                },
                fits: |seen| {
                    let other = seen
                        .oracle
                        .job
                        .other_reading()
                        .filter(|(job, _)| parse(seen.case, job.fit).is_quick());
                    other.is_some_and(|(job, _)| seen.answers(&job, seen.case))
                },
            },
            Misreading {
                name: "no first move taken for a loss: it is a tie",
                fits: |seen| {
                    let case = parse(seen.case, seen.oracle.job.fit);
                    let can_move = case.strip().runs().any(|run| case.placement().moves_in(run).1 > 0);
                    seen.actual == if can_move { seen.expected } else { "Samuel" }
                },
            },
        ]
    }

    fn why(&self, case: &str) -> String {
        let case = parse(case, self.reading.fit);
        let (strip, n, x, fit) = (case.cells(), case.n(), case.x(), self.reading.fit);
        let command = if strip.len() <= crate::MAX_POSITION_CELLS { "explain" } else { "solve" };
        format!(
            "stripwise banner {command} {strip} -n {n} -x {x}{}",
            if fit == Fit::Exact { " --fit exact" } else { "" }
        )
    }
}
