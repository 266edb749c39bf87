//! The paths under a straight staircase, by the reflection principle.
//!
//! Over one run of `?`, the ceilings rise on every step up to a *corner*, and then on every other step.
//! That is a straight line: it allows a path a fixed surplus of `o` over `x`.

use super::binomial::{self, Binomial};
use super::number::Arithmetic;
use super::staircase::Staircase;
use crate::{Budget, Limit};

/// A point on a path.
struct Point {
    /// The steps made so far.
    done: usize,
    /// How many of them were `o`.
    k: usize,
    /// How much the surplus of `o` may still grow without crossing the line.
    room: usize,
}

/// The number of paths, or `None` if the staircase is not straight. Its first ceiling is 0, and at some
/// step it does not rise.
pub(super) fn paths_under<A: Arithmetic>(
    arithmetic: A,
    stairs: &Staircase<'_>,
    budget: &Budget,
) -> Result<Option<A::Number>, Limit> {
    let rises = stairs.ceilings.windows(2).take_while(|step| step[0] < step[1]).count();
    let corner = rises + 1;

    if follows(stairs, corner, |done| (done + rises) / 2) {
        let start = Point { done: 0, k: 0, room: rises };
        return paths_from(arithmetic, stairs, start, budget).map(Some);
    }

    // Where a barrier needs an `x`, the line is one lower, and only the path that starts with all `o`
    // may be above it. That path steps back onto the line at the corner.
    if follows(stairs, corner, |done| (done + rises - 1) / 2) {
        let back_on_the_line = Point { done: corner, k: rises, room: 0 };
        let mut paths = paths_from(arithmetic, stairs, back_on_the_line, budget)?;
        if rises > 0 {
            let start = Point { done: 0, k: 0, room: rises - 1 };
            paths += &paths_from(arithmetic, stairs, start, budget)?;
        }
        return Ok(Some(paths));
    }
    Ok(None)
}

/// Whether, from the corner on, the ceilings are on `line` until they level off at the last one.
fn follows(stairs: &Staircase<'_>, corner: usize, line: impl Fn(usize) -> usize) -> bool {
    let top = stairs.ceiling(stairs.steps());
    (corner..=stairs.steps()).all(|done| stairs.ceiling(done) == line(done).min(top))
}

/// The ways to go on from `point` to an end of the staircase without crossing the line.
fn paths_from<A: Arithmetic>(
    arithmetic: A,
    stairs: &Staircase<'_>,
    point: Point,
    budget: &Budget,
) -> Result<A::Number, Limit> {
    let steps = stairs.steps() - point.done;
    let top = stairs.ceiling(stairs.steps());
    let min_os = stairs.min_end.saturating_sub(point.k);
    let max_os = (top - point.k).min((steps + point.room) / 2).min(steps);
    let all = (min_os..=max_os).map(|os| Binomial { n: steps, k: os });

    // Reflect a path up to where it first crosses the line. That pairs the paths that cross with all
    // the paths that have `room + 1` fewer `o`.
    let shift = point.room + 1;
    let crossing = (min_os.max(shift)..=max_os).map(|os| Binomial { n: steps, k: os - shift });

    let mut paths = binomial::sum(arithmetic, all, budget)?;
    paths -= &binomial::sum(arithmetic, crossing, budget)?;
    Ok(paths)
}
