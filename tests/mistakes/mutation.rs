//! Runs a right solution with one mistake switched on.
//!
//! A solution marks the mistakes that were thought out for it with [`slip`] and [`slip_of`]. It computes
//! with [`Int`](super::int::Int), whose every operator and constant can go wrong too. A mistake is known
//! by its place in the source, and a survey finds the places by running the solution.

use std::cell::{Cell, RefCell};
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};

/// A solution that recurses deeper than this has lost its way.
const MAX_DEPTH: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    ThoughtOut,
    Mechanical,
}

/// A place where a solution can go wrong. The operators of one expression may share a location.
#[derive(Clone, Copy)]
struct Site {
    location: &'static Location<'static>,
    what: &'static str,
}

impl PartialEq for Site {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.location.line() == other.location.line()
            && self.location == other.location
            && self.what == other.what
    }
}

pub struct Mistake {
    pub name: String,
    pub origin: Origin,
    site: Site,
    variant: usize,
}

impl Mistake {
    pub fn file(&self) -> &'static str {
        self.site.location.file()
    }
}

#[derive(Clone, Copy)]
enum Mode {
    Right,
    Survey,
    Wrong { site: Site, variant: usize },
}

/// Why a solution gave no answer.
#[derive(Debug, PartialEq, Eq)]
pub enum Stop {
    Crash,
    OutOfSteps,
}

thread_local! {
    static MODE: Cell<Mode> = const { Cell::new(Mode::Right) };
    static STEPS_LEFT: Cell<u64> = const { Cell::new(0) };
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static SITES: RefCell<Vec<Site>> = const { RefCell::new(Vec::new()) };
    static MISTAKES: RefCell<Vec<Mistake>> = const { RefCell::new(Vec::new()) };
}

/// Runs `solution`, with the mistake if there is one, and takes its steps from `steps`.
pub fn run<T>(mistake: Option<&Mistake>, steps: &mut u64, solution: impl FnOnce() -> T) -> Result<T, Stop> {
    let mode = match mistake {
        Some(mistake) => Mode::Wrong { site: mistake.site, variant: mistake.variant },
        None => Mode::Right,
    };
    let result = run_in(mode, *steps, solution);
    *steps = STEPS_LEFT.get();
    result
}

/// The mistakes at all the places that `solution` passes on these cases.
pub fn survey<C, T>(cases: &[C], steps: u64, solution: fn(&C) -> T) -> Vec<Mistake> {
    for case in cases {
        assert_ne!(run_in(Mode::Survey, steps, || solution(case)).err(), Some(Stop::Crash));
    }
    SITES.take();
    MISTAKES.take()
}

fn run_in<T>(mode: Mode, steps: u64, solution: impl FnOnce() -> T) -> Result<T, Stop> {
    MODE.set(mode);
    STEPS_LEFT.set(steps);
    DEPTH.set(0);
    match catch_unwind(AssertUnwindSafe(solution)) {
        Ok(answer) => Ok(answer),
        Err(payload) => Err(payload.downcast().map_or(Stop::Crash, |stop| *stop)),
    }
}

/// Ends the run as an index out of range would, but prints nothing.
pub fn crash() -> ! {
    resume_unwind(Box::new(Stop::Crash))
}

pub fn spend(steps: u64) {
    match STEPS_LEFT.get().checked_sub(steps) {
        Some(left) => STEPS_LEFT.set(left),
        None => resume_unwind(Box::new(Stop::OutOfSteps)),
    }
}

/// Makes a recursive call, within the limits on steps and depth.
pub fn deeper<T>(call: impl FnOnce() -> T) -> T {
    spend(1);
    let depth = DEPTH.get();
    if depth == MAX_DEPTH {
        crash();
    }
    DEPTH.set(depth + 1);
    let result = call();
    DEPTH.set(depth);
    result
}

/// Whether this mistake is to be made.
#[track_caller]
#[inline(always)]
pub fn slip(what: &'static str) -> bool {
    slip_of(what, &[()]).is_some()
}

/// Which of these like mistakes is to be made, if any.
#[track_caller]
#[inline(always)]
pub fn slip_of<T: Copy + Debug>(what: &'static str, variants: &[T]) -> Option<T> {
    variant(Origin::ThoughtOut, what, variants)
}

#[track_caller]
#[inline(always)]
pub fn variant<T: Copy + Debug>(origin: Origin, what: &'static str, variants: &[T]) -> Option<T> {
    let here = Site { location: Location::caller(), what };
    match MODE.get() {
        Mode::Wrong { site, variant } if site == here => return Some(variants[variant]),
        Mode::Survey => record(here, origin, variants),
        Mode::Right | Mode::Wrong { .. } => {}
    }
    None
}

#[cold]
fn record<T: Debug>(site: Site, origin: Origin, variants: &[T]) {
    if SITES.with_borrow(|sites| sites.contains(&site)) {
        return;
    }
    SITES.with_borrow_mut(|sites| sites.push(site));
    for (variant, value) in variants.iter().enumerate() {
        let name = format!("{}: {} {value:?}", site.location, site.what);
        MISTAKES.with_borrow_mut(|mistakes| mistakes.push(Mistake { name, origin, site, variant }));
    }
}
