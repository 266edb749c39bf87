//! The judge on solutions that are closures, with no process at all.

use std::time::Duration;

use stripwise::judge::{
    Argument, Batch, End, Entry, Function, Input, Isolation, Judgement, Options, Outline, Run, Runner, Scope,
    Verdict, block_on,
};
use stripwise::remove::{self, Pattern};
use stripwise::show::Error;

/// A case, and what a solution may know beside it.
struct Call<'a> {
    pattern: &'a str,
    r: u64,
    isolation: Isolation,
    /// How many calls its process has had before.
    earlier_calls: usize,
}

impl Call<'_> {
    fn right(&self) -> Run {
        Run::answered(self.pattern.parse::<Pattern>().unwrap().count(self.r).to_string())
    }
}

struct Closure<F> {
    solution: F,
    /// The most runs that it makes of a batch.
    most_runs: usize,
}

impl<F: FnMut(Call) -> Run> Runner for Closure<F> {
    type Error = Error;

    async fn run(&mut self, batch: &Batch<'_>) -> Result<Vec<Option<Run>>, Error> {
        let mut runs = vec![None; batch.inputs.len()];
        for (at, input) in batch.inputs.iter().enumerate().take(self.most_runs) {
            let Input::Arguments(arguments) = input else { panic!("{input:?}") };
            let [Argument::Text(pattern), Argument::Number(r)] = arguments.as_slice() else {
                panic!("{input:?}")
            };
            let earlier_calls = if batch.isolation == Isolation::Reused { at } else { 0 };
            runs[at] =
                Some((self.solution)(Call { pattern, r: *r, isolation: batch.isolation, earlier_calls }));
        }
        Ok(runs)
    }

    fn isolations(&self, _: Entry) -> &[Isolation] {
        &[Isolation::Reused, Isolation::Fresh, Isolation::NewProcess]
    }
}

fn judged(options: Options, most_runs: usize, solution: impl FnMut(Call) -> Run) -> Judgement {
    let judge = remove::judge(remove::aim::Bounds::CONTEST, None, options).unwrap();
    let outline = Outline::of_function(Function::new("count", &["field", "R"]));
    block_on(judge.stress(&mut Closure { solution, most_runs }, &outline)).unwrap()
}

fn with_cases(cases: usize) -> Options {
    let mut options = Options::new(1);
    options.cases = Some(cases);
    options
}

#[test]
fn the_bulk_shares_a_process_and_some_cases_of_all_sizes_run_fresh() {
    let mut fresh = Vec::new();
    let mut reused = 0;
    let judgement = judged(with_cases(3_000), usize::MAX, |call| {
        match call.isolation {
            Isolation::Reused => reused += 1,
            _ => fresh.push(call.pattern.len()),
        }
        call.right()
    });
    assert!(judgement.to_string().starts_with("AC: all 3000 cases pass"), "{judgement}");
    assert_eq!((reused, judgement.summary().note.as_ref()), (2_900, None));
    assert!(fresh.contains(&2) && fresh.contains(&40));
}

#[test]
fn a_brute_force_shows_its_mistake_before_its_slowness() {
    for seed in 0..5 {
        let judgement = judged(Options::new(seed), usize::MAX, |call| match call.pattern.len() {
            8.. => Run { end: End::OutOfTime, ..Run::default() },
            7 if call.r == 2 => Run::answered("-1"),
            _ => call.right(),
        });
        assert_eq!((judgement.verdict(), &judgement.summary().also), (Verdict::WA, &None), "{judgement}");
    }
}

#[test]
fn a_failure_counts_only_if_it_happens_alone() {
    let judgement = judged(with_cases(1_000), usize::MAX, |call| match call.earlier_calls {
        0 => call.right(),
        _ => Run::answered("-1"),
    });
    assert!(judgement.to_string().starts_with("AC: all 1000 cases pass"), "{judgement}");
    assert!(judgement.summary().note.as_ref().unwrap().contains("depend on earlier calls"));

    let slow_in_company = judged(with_cases(1_000), usize::MAX, |call| match call.earlier_calls {
        7 => Run { end: End::OutOfTime, ..Run::default() },
        _ => call.right(),
    });
    assert_eq!((slow_in_company.verdict(), &slow_in_company.summary().note), (Verdict::AC, &None));
}

#[test]
fn a_failure_that_does_not_come_again_is_still_told() {
    for (flaky, verdict) in [(Isolation::Fresh, Verdict::AC), (Isolation::NewProcess, Verdict::WA)] {
        let mut calls = 0;
        let judgement = judged(with_cases(50), usize::MAX, |call| {
            calls += 1;
            let is_wrong = calls == 10 || (calls == 80 && flaky == call.isolation);
            if is_wrong { Run::answered("-1") } else { call.right() }
        });
        assert_eq!(judgement.verdict(), verdict, "{judgement}");
        assert!(judgement.summary().note.as_ref().unwrap().contains("vary from run to run"));
    }
}

#[test]
fn a_case_that_fails_while_the_solution_is_chosen_is_not_forgotten() {
    let judgement = judged(with_cases(1), usize::MAX, |call| match (call.pattern, call.r) {
        ("o????x", 4) => Run::answered("0"),
        _ => call.right(),
    });
    // No simpler case fails, so the report must not say that this one was shrunk.
    let text = judgement.to_string();
    assert!(text.starts_with("WA") && text.contains("o????x 4") && !text.contains("shrunk"), "{text}");
}

#[test]
fn the_report_does_not_depend_on_how_far_a_runner_gets_in_a_batch() {
    let report = |most_runs| {
        let solution = |call: Call| {
            if call.r == 13 && call.pattern.contains("xo?") { Run::answered("-1") } else { call.right() }
        };
        judged(with_cases(3_000), most_runs, solution).to_string()
    };
    assert!(report(1).contains("input     oxo?x 13"), "{}", report(1));
    assert_eq!([report(7), report(usize::MAX)], [report(1), report(1)]);
}

#[test]
fn a_spent_time_budget_ends_the_run_and_claims_no_more_than_was_run() {
    let mut options = Options::new(1);
    options.time_budget = Some(Duration::ZERO);
    let mut runs = 0;
    let judgement = judged(options, 1, |call| {
        runs += 1;
        call.right()
    });
    let Scope::Drawn { cases, out_of_time, .. } = judgement.summary().scope else { panic!("{judgement}") };
    // Three runs are of the samples that show how to call it.
    assert!(out_of_time && cases + 3 == runs && cases > 0, "{judgement}");
    assert!(judgement.to_string().contains("time budget") && judgement.summary().covered.is_none());
}
