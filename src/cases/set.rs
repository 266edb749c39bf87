//! Draws a planned set a few cases at a time, and replaces those that it already has.

use std::collections::VecDeque;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;

use super::Generator;
use super::plan::{Plan, Recipe, Source};
use crate::{Budget, Limit};

/// A batch has about this many cells.
const BATCH_CELLS: usize = 1 << 19;
/// A batch has at most this many cases.
const BATCH_CASES: usize = 1_024;
/// How often a case that the set already has is drawn again.
const REDRAWS: u64 = 6;

type Boxed<T> = Box<dyn Iterator<Item = T> + Send>;

/// A set of test cases, all different, that grow from tiny ones up to the bounds. They are made a few
/// at a time, as they are taken. The same seed, count and bounds give the same cases under any
/// [`Budget`]. If that runs out, the limit is the last item.
pub struct Cases<C> {
    cases: Boxed<Result<C, Limit>>,
    total: usize,
}

impl<C> Cases<C> {
    pub(crate) fn new<G>(generator: G, seed: u64, count: usize, budget: &Budget) -> Result<Self, Limit>
    where
        G: Generator<Case = C>,
        C: Send + 'static,
    {
        let total = generator.count_up_to(count, budget)?;
        let source = Source::new(generator, seed, total);
        let drawing = Drawing {
            plan: Plan::new(&source, total, budget)?,
            source,
            budget: budget.clone(),
            spares: Box::new(generator.every_case()),
            hashes: FxHashSet::default(),
            ready: VecDeque::new(),
            has_failed: false,
        };
        Ok(Self { cases: Box::new(drawing), total })
    }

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

impl<C> fmt::Debug for Cases<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").field("total", &self.total).finish_non_exhaustive()
    }
}

/// A set that is partly drawn.
struct Drawing<G: Generator> {
    source: Source<G>,
    plan: Plan,
    budget: Budget,
    /// These stand in where a recipe gives nothing new.
    spares: Boxed<G::Case>,
    /// Of the cases so far. A collision can only make a new case pass for an old one, and be replaced.
    hashes: FxHashSet<u64>,
    /// The cases that are drawn but not yet taken.
    ready: VecDeque<G::Case>,
    has_failed: bool,
}

impl<G: Generator> Drawing<G> {
    /// Draws the next recipes on all threads. Repeats are replaced afterwards and in order, so that
    /// the number of threads makes no difference.
    fn draw_batch(&mut self) -> Result<(), Limit> {
        let size = (BATCH_CELLS / self.source.generator.max_cells()).clamp(self.budget.threads, BATCH_CASES);
        let recipes: Vec<Recipe> = self.plan.by_ref().take(size).collect();
        let source = &self.source;
        let budget = &self.budget;
        let share = budget.quiet();
        let drawn = budget.map_with(recipes.len(), G::Solver::default, |solver, at| {
            source.draw(recipes[at], 0, solver, &share)
        })?;
        let mut solver = G::Solver::default();
        for (recipe, case) in recipes.into_iter().zip(drawn) {
            let case = if self.is_new(&case) { Some(case) } else { self.replacement(recipe, &mut solver)? };
            if let Some(case) = case {
                self.hashes.insert(Self::hash(&case));
                self.ready.push_back(case);
            }
        }
        Ok(())
    }

    /// A new case by the same recipe, or else the smallest case that the set lacks.
    fn replacement(&mut self, recipe: Recipe, solver: &mut G::Solver) -> Result<Option<G::Case>, Limit> {
        for attempt in 1..=REDRAWS {
            let case = self.source.draw(recipe, attempt, solver, &self.budget)?;
            if self.is_new(&case) {
                return Ok(Some(case));
            }
        }
        while let Some(case) = self.spares.next() {
            if self.is_new(&case) {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    fn is_new(&self, case: &G::Case) -> bool {
        !self.hashes.contains(&Self::hash(case))
    }

    fn hash(case: &G::Case) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(case)
    }
}

impl<G: Generator> Iterator for Drawing<G> {
    type Item = Result<G::Case, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        if self.ready.is_empty()
            && let Err(limit) = self.draw_batch()
        {
            self.has_failed = true;
            return Some(Err(limit));
        }
        self.ready.pop_front().map(Ok)
    }
}
