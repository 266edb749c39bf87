//! Finds out whether a function is a solution, and in which order it takes a case's values.

use super::call::Call;
use super::samples::{self, Extent, Samples};
use super::{Finding, arguments, first_line};
use crate::judge::Judge;
use crate::judge::outline::{Entry, Function, Outline};
use crate::judge::problem::Problem;
use crate::judge::runner::{End, Runner};

/// What Python and JavaScript, which check no types before a call, raise for an argument of the wrong one.
const TYPE_ERROR: &str = "TypeError";

pub(super) async fn examine<P: Problem, R: Runner>(
    judge: &Judge<P>,
    runner: &mut R,
    outline: &Outline,
    index: usize,
) -> Result<Finding, R::Error> {
    let function = &outline.functions[index];
    let orders = arguments::orders::<P>(function);
    let mut attempts = Vec::new();
    let mut may_be_a_solution = false;
    for order in orders.orders {
        let call = Call::function::<P>(outline, Entry::Function(index), order);
        let samples = samples::run(judge, runner, &call, Extent::WhileWithinLimits).await?;
        let passes_samples = samples.all_pass();
        let is_an_attempt = is_an_attempt(function, &samples);
        if passes_samples || (is_an_attempt && orders.is_certain) {
            return Ok(Finding::Solution(Call { passes_samples, ..call }));
        }
        if orders.is_certain {
            return Ok(Finding::NoSolution(samples.description));
        }
        may_be_a_solution |= !samples.answers().is_empty();
        attempts.push(format!("as {} it {}", call.name, first_line(&samples.description)));
    }
    let reason = format!("got one of three tiny cases wrong: {}", attempts.join(", and "));
    Ok(if may_be_a_solution {
        Finding::Unclear(format!("{reason}; give its parameters the statement's names"))
    } else {
        Finding::NoSolution(reason)
    })
}

/// Whether the function tries to answer the question, however badly.
///
/// One that only ever crashes or hangs does, or a broken solution could hide beside a right one. The
/// exception is one such as `add(a, b)`, which only rejects the arguments' types.
fn is_an_attempt<P: Problem>(function: &Function, samples: &Samples<P>) -> bool {
    if !samples.answers().is_empty() {
        return true;
    }
    if samples.trials.iter().any(|trial| trial.run.end == End::Clean) {
        return false;
    }
    let rejects_types = samples.trials.iter().all(|trial| trial.run.errors.contains(TYPE_ERROR));
    !rejects_types || arguments::names_the_text::<P>(function) || P::STATEMENT.method == Some(&function.name)
}
