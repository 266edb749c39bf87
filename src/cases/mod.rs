//! Seeded sets of test cases, aimed at the mistakes that solutions make.
//!
//! Up to half of a set covers the bounds. Each value of a case is at its least, at its most, or in one
//! of three bands between. The set has every pair of extremes with every outcome that it can have,
//! and then, as far as its size allows, every pair of bands. The rest takes turns between a game's
//! kinds of case, from tiny ones up to the largest.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::iter::{from_fn, successors};

use fastrand::Rng;

use crate::threads::queue;
use crate::{Budget, Limit};

/// About this many cells of cases are made at once.
const CHUNK_CELLS: usize = 1 << 19;
/// How often a case that the set already has is drawn again.
const REDRAWS: u64 = 6;
/// A lone case is taken from a series of this length.
const SERIES: usize = 100;

/// A bound on test cases is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} must be from {least} to {most}")]
pub struct BoundsError {
    name: &'static str,
    least: usize,
    most: usize,
}

pub(crate) fn within(
    name: &'static str,
    value: usize,
    least: usize,
    most: usize,
) -> Result<usize, BoundsError> {
    if (least..=most).contains(&value) { Ok(value) } else { Err(BoundsError { name, least, most }) }
}

/// A game's cases within some bounds.
pub(crate) trait Aim: Copy + Sync {
    type Case: Hash + Send;
    type Solver: Default;

    /// How many kinds of case [`aimed`](Self::aimed) makes.
    const KINDS: usize;
    /// How many settings the dials of [`spread`](Self::spread) have together.
    const SETTINGS: usize;

    /// The most cells that a case may have.
    fn largest(&self) -> usize;

    /// A case of up to `cells` cells, aimed at one kind of mistake.
    fn aimed(
        &self,
        kind: usize,
        cells: usize,
        rng: &mut Rng,
        solver: &mut Self::Solver,
        budget: &Budget,
    ) -> Result<Self::Case, Limit>;

    /// A case from anywhere in the bounds. Together, the settings reach every corner of them.
    fn spread(&self, dials: Dials, rng: &mut Rng) -> Self::Case;

    fn profile(
        &self,
        case: &Self::Case,
        solver: &mut Self::Solver,
        budget: &Budget,
    ) -> Result<Profile, Limit>;

    /// Every case within the bounds, the smallest first.
    fn every(self) -> impl Iterator<Item = Self::Case> + Send;
}

/// One setting of several dials, as the digits of a number.
pub(crate) struct Dials(pub usize);

impl Dials {
    /// What the next dial points to.
    pub fn read<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        let digit = self.0 % N;
        self.0 /= N;
        choices[digit]
    }
}

/// Where a case lies within the bounds.
pub(crate) struct Profile {
    pub cells: usize,
    /// One for each of its values.
    pub bands: Vec<Band>,
    /// Which of the game's outcomes it has, by any numbering.
    pub outcome: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Band {
    Least,
    Third(u8),
    Most,
    /// By how much a value passes the most that makes a difference: 1, or 2 for more.
    Past(u8),
}

impl Band {
    pub fn of(value: usize, least: usize, most: usize) -> Self {
        match value {
            _ if value <= least => Self::Least,
            _ if value >= most => Self::Most,
            _ => Self::Third((3 * (value - least) as u64 / (most - least) as u64) as u8),
        }
    }
}

impl Profile {
    /// Each pair of the values' bands that are `wanted`, with the outcome.
    fn pairs(&self, wanted: fn(Band) -> bool) -> impl Iterator<Item = ([(usize, Band); 2], u8)> {
        let bands = move || self.bands.iter().copied().enumerate().filter(move |&(_, band)| wanted(band));
        bands()
            .enumerate()
            .flat_map(move |(at, one)| bands().skip(at).map(move |other| ([one, other], self.outcome)))
    }
}

/// How to make a case again. A set is planned as these, so that it need not fit in memory.
#[derive(Clone, Copy)]
enum Recipe {
    Spread { setting: usize },
    Aimed { index: usize, cells: usize },
}

#[derive(Clone, Copy)]
struct Maker<A> {
    aim: A,
    seed: u64,
}

impl<A: Aim> Maker<A> {
    /// The case depends on nothing but the bounds, the seed, the recipe and the `draw`.
    fn make(
        &self,
        recipe: Recipe,
        draw: u64,
        solver: &mut A::Solver,
        budget: &Budget,
    ) -> Result<A::Case, Limit> {
        budget.check()?;
        let rng = |stream: usize| {
            let stir = |seed: u64, more: u64| Rng::with_seed(seed ^ more).u64(..);
            Rng::with_seed([self.seed, stream as u64, draw].into_iter().fold(0, stir))
        };
        match recipe {
            Recipe::Spread { setting } => Ok(self.aim.spread(Dials(setting), &mut rng(2 * setting))),
            Recipe::Aimed { index, cells } => {
                let rng = &mut rng(2 * index + 1);
                match index % (A::KINDS + 1) {
                    kind if kind < A::KINDS => self.aim.aimed(kind, cells, rng, solver, budget),
                    _ => Ok(self.aim.spread(Dials(rng.u32(..) as usize), rng)),
                }
            }
        }
    }

    /// Up to `most` cases that cover the bounds, with their sizes, the smallest first.
    fn cover(&self, most: usize, budget: &Budget) -> Result<Vec<(usize, Recipe)>, Limit> {
        let (settings, share) = (if most == 0 { 0 } else { A::SETTINGS }, budget.quiet());
        let profiles = queue(budget.threads, settings, A::Solver::default, |solver, setting| {
            budget.check()?;
            self.aim.profile(&self.make(Recipe::Spread { setting }, 0, solver, &share)?, solver, &share)
        })?;
        let (mut chosen, mut covered) = (Vec::new(), HashSet::new());
        for wanted in [|band| !matches!(band, Band::Third(_)), |_| true] {
            // Those that add the most come first. A gain only falls, so each is counted when its turn comes.
            let mut gains = vec![usize::MAX; settings];
            while chosen.len() < most
                && let Some((setting, &gain)) = gains.iter().enumerate().max_by_key(|&(_, gain)| gain)
                && gain > 0
            {
                let profile = &profiles[setting];
                gains[setting] = profile.pairs(wanted).filter(|pair| !covered.contains(pair)).count();
                if gains[setting] == gain {
                    covered.extend(profile.pairs(|_| true));
                    chosen.push((profile.cells, Recipe::Spread { setting }));
                }
            }
        }
        chosen.sort_by_key(|&(cells, _)| cells);
        Ok(chosen)
    }

    /// Case `index` of a series of `count`, with its size. The first fifth is tiny, and the last two
    /// fifths are as large as the bounds allow.
    fn series(&self, index: usize, count: usize) -> (usize, Recipe) {
        let (progress, largest) = ((index + 1) as f64 / count as f64, self.aim.largest() as f64);
        let cells = match progress {
            ..0.2 => 2.0 + 50.0 * progress,
            ..0.6 => 12.0 * (largest / 12.0).powf((progress - 0.2) / 0.4),
            _ => largest,
        };
        let cells = cells.min(largest) as usize;
        // A short series starts at any kind.
        (cells, Recipe::Aimed { index: index + (self.seed % SERIES as u64) as usize, cells })
    }

    /// The recipes of a set, merged by size.
    fn plan(self, count: usize, budget: &Budget) -> Result<impl Iterator<Item = Recipe> + use<A>, Limit> {
        let mut cover = self.cover(count / 2, budget)?.into_iter().peekable();
        let lone = Rng::with_seed(self.seed).u32(SERIES as u32 / 5..SERIES as u32) as usize;
        let rest = count - cover.len();
        let (indices, length) = if count == 1 { (lone..lone + 1, SERIES) } else { (0..rest, rest) };
        let mut series = indices.map(move |index| self.series(index, length)).peekable();
        Ok(from_fn(move || {
            let is_next =
                |(cells, _): &(usize, Recipe)| series.peek().is_none_or(|(other, _)| cells <= other);
            cover.next_if(is_next).or_else(|| series.next()).map(|(_, recipe)| recipe)
        }))
    }
}

/// A set of test cases, all different, that grow from tiny ones up to the bounds. They are made a few
/// at a time, as they are taken. The same seed, count and bounds give the same cases under any
/// [`Budget`]. If that runs out, the limit is the last item.
pub struct Cases<C> {
    cases: Box<dyn Iterator<Item = Result<C, Limit>> + Send>,
    total: usize,
}

impl<C: Hash + Send + 'static> Cases<C> {
    pub(crate) fn new<A>(aim: A, seed: u64, count: usize, budget: &Budget) -> Result<Self, Limit>
    where
        A: Aim<Case = C> + Send + 'static,
    {
        let (maker, total) = (Maker { aim, seed }, aim.every().take(count).count());
        let (mut plan, mut every, budget) = (maker.plan(total, budget)?, aim.every(), budget.clone());
        // Equal hashes can only make a new case pass for an old one, and be replaced.
        let (mut seen, hasher) = (HashSet::new(), BuildHasherDefault::<DefaultHasher>::default());
        let mut chunk = move || {
            let most = (CHUNK_CELLS / aim.largest()).clamp(budget.threads, 1_024);
            let (recipes, share): (Vec<Recipe>, _) = (plan.by_ref().take(most).collect(), budget.quiet());
            let drawn = queue(budget.threads, recipes.len(), A::Solver::default, |solver, at| {
                budget.check().and_then(|()| maker.make(recipes[at], 0, solver, &share))
            })?;
            let (mut cases, mut solver) = (Vec::new(), A::Solver::default());
            for (recipe, case) in recipes.into_iter().zip(drawn) {
                let again = (1..=REDRAWS).map(|draw| maker.make(recipe, draw, &mut solver, &budget));
                let mut choices = [Ok(case)].into_iter().chain(again).chain(every.by_ref().map(Ok));
                let is_new = |case: &Result<C, _>| {
                    case.as_ref().map_or(true, |case| seen.insert(hasher.hash_one(case)))
                };
                cases.extend(choices.find(is_new).transpose()?);
            }
            Ok(cases)
        };
        let mut is_over = false;
        let chunks = from_fn(move || {
            let cases: Vec<_> = match (!is_over).then(&mut chunk)? {
                Ok(cases) => cases.into_iter().map(Ok).collect(),
                Err(limit) => vec![Err(limit)],
            };
            is_over = !matches!(cases.last(), Some(Ok(_)));
            Some(cases)
        });
        Ok(Self { cases: Box::new(chunks.flatten()), total })
    }
}

impl<C> Cases<C> {
    /// How many cases the whole set has: as many as were asked for, or all that the bounds allow.
    pub fn total(&self) -> usize {
        self.total
    }
}

impl<C> Iterator for Cases<C> {
    type Item = Result<C, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        self.cases.next()
    }
}

impl<C> std::fmt::Debug for Cases<C> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cases").field("total", &self.total).finish_non_exhaustive()
    }
}

/// A number from `least` to `most`, or `least` if there is none.
pub(crate) fn between(least: usize, most: usize, rng: &mut Rng) -> usize {
    rng.u64(least as u64..=most.max(least) as u64) as usize
}

/// A number from 1 to `most` whose every order of magnitude is as likely as another.
pub(crate) fn magnitude(most: usize, rng: &mut Rng) -> usize {
    let top = most >> between(0, most.max(1).ilog2() as usize, rng);
    between(top / 2 + 1, top, rng)
}

/// Every text of `length` symbols.
pub(crate) fn texts(symbols: &'static [u8], length: usize) -> impl Iterator<Item = String> {
    let next = move |digits: &Vec<usize>| {
        let at = digits.iter().rposition(|&digit| digit + 1 < symbols.len())?;
        Some([&digits[..at], &[digits[at] + 1], &vec![0; length - at - 1]].concat())
    };
    successors(Some(vec![0; length]), next)
        .map(|digits| digits.into_iter().map(|digit| char::from(symbols[digit])).collect())
}
