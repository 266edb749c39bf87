//! Plans a set as a list of recipes, so that its cases need not fit in memory together.

use std::ops::Range;

use super::random::seeded;
use super::{Generator, between, cover, one_of};
use crate::{Budget, Limit};

/// A lone case is taken from a series of this length.
const SERIES: usize = 100;

/// How to draw a case.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    /// A case in the generator's corner with this index.
    Corner { index: usize },
    /// The hard case with this index.
    Hard { index: usize },
    /// A case of the kind whose turn it is.
    Turn { turn: usize, cells: usize },
}

/// Turns recipes into cases.
pub(super) struct Source<G: Generator> {
    pub generator: G,
    seed: u64,
    corners: Vec<G::Corner>,
    hard: Vec<G::Case>,
}

impl<G: Generator> Source<G> {
    /// For a set of `count` cases.
    pub fn new(generator: G, seed: u64, count: usize) -> Self {
        let hard = generator.hard_cases(count, &mut seeded(&[seed]));
        Self { generator, seed, corners: generator.corners(), hard }
    }

    /// The case depends on nothing but the bounds, the seed, the recipe and the number of the attempt.
    pub fn draw(
        &self,
        recipe: Recipe,
        attempt: u64,
        solver: &mut G::Solver,
        budget: &Budget,
    ) -> Result<G::Case, Limit> {
        budget.check()?;
        match recipe {
            Recipe::Corner { index } => {
                let rng = &mut seeded(&[self.seed, 2 * index as u64, attempt]);
                Ok(self.generator.draw_corner(self.corners[index], rng))
            }
            Recipe::Hard { index } => Ok(self.hard[index].clone()),
            Recipe::Turn { turn, cells } => {
                let rng = &mut seeded(&[self.seed, 2 * turn as u64 + 1, attempt]);
                // After every round of the kinds comes a case from anywhere in the bounds.
                match G::KINDS.get(turn % (G::KINDS.len() + 1)) {
                    Some(&kind) => self.generator.draw_kind(kind, cells, rng, solver, budget),
                    None => Ok(self.generator.draw_corner(one_of(&self.corners, rng), rng)),
                }
            }
        }
    }

    /// Up to `most` corners that cover the bounds.
    fn cover(&self, most: usize, budget: &Budget) -> Result<Vec<Chosen>, Limit> {
        if most == 0 {
            return Ok(Vec::new());
        }
        let share = budget.quiet();
        let measured = budget.map_with(self.corners.len(), G::Solver::default, |solver, index| {
            let recipe = Recipe::Corner { index };
            let case = self.draw(recipe, 0, solver, &share)?;
            let profile = self.generator.profile(&case, solver, &share)?;
            Ok((Chosen { recipe, cells: G::cells(&case) }, profile))
        })?;
        let (candidates, profiles): (Vec<_>, Vec<_>) = measured.into_iter().unzip();
        Ok(cover::choose(&profiles, most).into_iter().map(|index| candidates[index]).collect())
    }
}

/// A recipe whose case is known, and that case's size.
#[derive(Clone, Copy)]
struct Chosen {
    recipe: Recipe,
    cells: usize,
}

/// The recipes of a set: the chosen ones and a series of growing cases, merged by size.
pub(super) struct Plan {
    /// What is left of the cover and the hard cases, the largest first.
    chosen: Vec<Chosen>,
    /// What is left of the series.
    steps: Range<usize>,
    series_length: usize,
    /// A short series is not always to start with the same kinds.
    first_turn: usize,
    max_cells: usize,
}

impl Plan {
    pub fn new<G: Generator>(source: &Source<G>, count: usize, budget: &Budget) -> Result<Self, Limit> {
        let mut chosen = source.cover(source.generator.corner_cases(count), budget)?;
        for (index, case) in source.hard.iter().enumerate() {
            chosen.push(Chosen { recipe: Recipe::Hard { index }, cells: G::cells(case) });
        }
        chosen.sort_by_key(|chosen| chosen.cells);
        chosen.reverse();

        let rng = &mut seeded(&[source.seed, count as u64]);
        let series_length = count - chosen.len();
        let mut plan = Self {
            chosen,
            steps: 0..series_length,
            series_length,
            first_turn: between(0, SERIES, rng),
            max_cells: source.generator.max_cells(),
        };
        if count == 1 {
            let step = between(SERIES / 5, SERIES - 1, rng);
            plan.steps = step..step + 1;
            plan.series_length = SERIES;
        }
        Ok(plan)
    }

    /// The first tenth of the series is tiny, and the last two fifths are as large as the bounds allow.
    fn cells_at(&self, step: usize) -> usize {
        if step + 1 == self.series_length {
            return self.max_cells;
        }
        let progress = step as f64 / self.series_length as f64;
        let largest = self.max_cells as f64;
        let cells = match progress {
            ..0.1 => 4.0 + 80.0 * progress,
            ..0.6 => 12.0 * (largest / 12.0).powf((progress - 0.1) / 0.5),
            _ => largest,
        };
        cells.min(largest) as usize
    }
}

impl Iterator for Plan {
    type Item = Recipe;

    fn next(&mut self) -> Option<Recipe> {
        if let Some(&Chosen { recipe, cells }) = self.chosen.last()
            && (self.steps.is_empty() || cells <= self.cells_at(self.steps.start))
        {
            self.chosen.pop();
            return Some(recipe);
        }
        let step = self.steps.next()?;
        Some(Recipe::Turn { turn: self.first_turn + step, cells: self.cells_at(step) })
    }
}
