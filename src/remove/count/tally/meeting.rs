//! The wide wins of a pattern with many holes, from two halves that meet in the middle.
//!
//! The second half is read from the end, in the mirror. Take a filling that has a surplus of E at its
//! end. No prefix of it has a surplus above A just if its first half has a peak of at most A, and its
//! mirrored second half one of at most A − E. In the middle, both halves are then at the same *depth*
//! under their bounds. So each count is a sum over depths of products of two counts of halves.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::Wins;
use super::peaks::{Course, FirstPassages, Peaks};
use super::primes::{Moduli, primes_for};
use crate::remove::count::basis::Basis;
use crate::remove::count::meter::Meter;
use crate::remove::field::mirrored;
use crate::remove::{Count, Pattern};
use crate::{Budget, Limit};

/// With fewer holes, starting threads costs more than it saves.
const MIN_HOLES_FOR_THREADS: usize = 300;

/// The wins in which Ciel starts ahead, or Toastman at least two ahead.
pub(super) fn wide_wins(level: Level, pattern: &Pattern, budget: &Budget) -> Result<Wins<Count>, Limit> {
    let plan = Plan::new(pattern);
    let primes = primes_for(pattern.holes);
    let lanes = dispatch!(level, simd => lanes(simd));
    let groups: Vec<&[u32]> = primes.chunks(lanes).collect();

    let threads = threads_that_fit(pattern, groups.len() * lanes, budget)?;
    let budget = &budget.clone().threads(threads);
    let meter = Meter::new(groups.len() * plan.steps(), budget);
    let residues = budget.map(
        groups.len(),
        |group| dispatch!(level, simd => plan.residues(Moduli::new(simd, groups[group]), &meter)),
    )?;

    let basis = Basis::new(primes, budget)?;
    let numbers = |lists: Vec<&Vec<u32>>| {
        budget.map(plan.results(), |left| {
            Ok(basis.number(lists.iter().flat_map(|list| &list[left * lanes..][..lanes]).copied()))
        })
    };
    Ok(Wins {
        ciel: numbers(residues.iter().map(|wins| &wins.ciel).collect())?,
        toastman: numbers(residues.iter().map(|wins| &wins.toastman).collect())?,
    })
}

fn lanes<S: Simd>(_: S) -> usize {
    S::u32s::LEN
}

/// How many threads are of use and have room in the budget's memory, with so many residues a number.
fn threads_that_fit(pattern: &Pattern, residues: usize, budget: &Budget) -> Result<usize, Limit> {
    const WIDEST_REGISTER: usize = 64;
    let cells = pattern.cells.len() + 2;
    // Each player has a result for each cell. It has its residues, its number, and its place in lists.
    let bytes_per_result = residues * size_of::<u32>() + pattern.holes / 7 + 200;
    // A thread's lists have up to twelve registers a cell, with what they reserve as they grow.
    let bytes_per_thread = 12 * cells * WIDEST_REGISTER;
    let wanted = if pattern.holes < MIN_HOLES_FOR_THREADS { 1 } else { budget.threads };
    budget.threads_that_fit(wanted, 2 * cells * bytes_per_result, bytes_per_thread)
}

/// What is known of a pattern before any prime is chosen.
struct Plan<'a> {
    pattern: &'a Pattern,
    /// The cells before the middle hole.
    front: Course,
    /// The other cells, in the mirror.
    back: Course,
    /// All the cells, in the mirror.
    mirror: Course,
    /// The highest peak of any filling or its mirror.
    highest_peak: usize,
}

impl<'a> Plan<'a> {
    fn new(pattern: &'a Pattern) -> Self {
        let cells = &pattern.cells[..];
        let middle = memchr::memchr_iter(b'?', cells).nth(pattern.holes / 2).unwrap_or(0);
        let (front, back) = cells.split_at(middle);
        let mirror = Course::new(&mirrored(cells));
        Self {
            pattern,
            front: Course::new(front),
            back: Course::new(&mirrored(back)),
            highest_peak: Course::new(cells).highest_peak().max(mirror.highest_peak()),
            mirror,
        }
    }

    /// Every winner keeps fewer characters than this.
    fn results(&self) -> usize {
        self.highest_peak + 2
    }

    /// The steps that [`residues`](Self::residues) reports.
    fn steps(&self) -> usize {
        (self.highest_peak + 1) + (self.pattern.longest_lead - 1)
    }

    /// The wide wins modulo some primes. Each result takes as many entries as there are lanes.
    #[inline(always)]
    fn residues<S: Simd>(&self, moduli: Moduli<S>, meter: &Meter<'_>) -> Result<Wins<u32>, Limit> {
        let Wins { mut ciel, toastman } = self.wins_by_peak(moduli, meter)?;
        // Ciel keeps one more than the peak, except where only her lead reaches it.
        for (lead, fillings) in self.peaks_only_in_the_lead(moduli, meter)?.into_iter().enumerate() {
            ciel[lead + 1] = moduli.difference(ciel[lead + 1], fillings);
            ciel[lead] = moduli.reduce(ciel[lead] + fillings);
        }
        let flat = |list: &[S::u32s]| list.iter().flat_map(|lanes| lanes.as_slice()).copied().collect();
        Ok(Wins { ciel: flat(&ciel), toastman: flat(&toastman) })
    }

    /// The wide wins as if Ciel always kept one more than the peak. Toastman keeps the mirror's peak.
    #[inline(always)]
    fn wins_by_peak<S: Simd>(&self, moduli: Moduli<S>, meter: &Meter<'_>) -> Result<Wins<S::u32s>, Limit> {
        let mut front = Half::new(moduli, &self.front);
        let mut back = Half::new(moduli, &self.back);
        // The two bounds differ by 0 or 1, which is the end of a filling that is no wide win. So the
        // earlier bounds of one half give just the other half's wide wins.
        let head_start = self.pattern.cells.len() % 2;
        if head_start == 1 {
            back.raise_to(0);
            back.add_to_earlier();
        }

        let zeros = vec![moduli.zero(); self.results()];
        let mut at_most = Wins { ciel: zeros.clone(), toastman: zeros };
        for bound in 0..=self.highest_peak {
            meter.budget.check()?;
            front.raise_to(bound);
            back.raise_to(bound + head_start);
            at_most.ciel[bound + 1] = front.joined_to_earlier(&back);
            at_most.toastman[bound + head_start] = back.joined_to_earlier(&front);
            front.add_to_earlier();
            back.add_to_earlier();
            meter.add(1);
        }

        let mut wins = at_most;
        for left in (1..self.results()).rev() {
            wins.ciel[left] = moduli.difference(wins.ciel[left], wins.ciel[left - 1]);
        }
        for left in (1..=self.highest_peak + head_start).rev() {
            wins.toastman[left] = moduli.difference(wins.toastman[left], wins.toastman[left - 1]);
        }
        Ok(wins)
    }

    /// For each lead, Ciel's wide wins in which the surplus never gets back to that of the lead.
    ///
    /// In the mirror, such a filling reaches its peak for the first time just before the lead. Ciel is
    /// ahead if that peak is less than the lead.
    #[inline(always)]
    fn peaks_only_in_the_lead<S: Simd>(
        &self,
        moduli: Moduli<S>,
        meter: &Meter<'_>,
    ) -> Result<Vec<S::u32s>, Limit> {
        let cells = self.pattern.cells.len();
        let longest_lead = self.pattern.longest_lead;
        let mut fillings = vec![moduli.zero(); longest_lead + 1];
        let mut passages = FirstPassages::new(moduli, &self.mirror);
        for peak in 1..longest_lead {
            meter.budget.check()?;
            let shortest_lead = peak + 1;
            for (cells_after_lead, ways) in passages.advance(cells - shortest_lead) {
                if let Some(sum) = fillings.get_mut(cells - cells_after_lead) {
                    *sum = moduli.reduce(*sum + ways);
                }
            }
            meter.add(1);
        }
        Ok(fillings)
    }
}

/// The fillings of one half whose peak is within a bound, as that bound rises.
struct Half<'a, S: Simd> {
    moduli: Moduli<S>,
    course: &'a Course,
    peaks: Peaks<'a, S>,
    bound: usize,
    /// The fillings within the bound, by their number of holes with an `x`.
    ways: Vec<S::u32s>,
    /// The fillings that end at each depth, added up over the earlier bounds. Depth d is at
    /// `earlier[d % 2][d / 2]`.
    earlier: [Vec<S::u32s>; 2],
}

impl<'a, S: Simd> Half<'a, S> {
    #[inline(always)]
    fn new(moduli: Moduli<S>, course: &'a Course) -> Self {
        let peaks = Peaks::new(moduli, course);
        let ways = vec![moduli.zero(); course.holes + 1];
        Self { moduli, course, peaks, bound: 0, ways, earlier: [Vec::new(), Vec::new()] }
    }

    /// The bounds must be 0, 1, 2, and so on.
    #[inline(always)]
    fn raise_to(&mut self, bound: usize) {
        self.bound = bound;
        self.moduli.add_to(&mut self.ways, self.peaks.advance());
    }

    /// The fewest `x` with which a filling ends within the bound, and the depth at which it then ends.
    /// Each further `x` makes that two deeper.
    #[inline(always)]
    fn shallowest(&self) -> End {
        match self.bound.checked_add_signed(-self.course.surplus) {
            Some(depth) => End { xs: 0, depth },
            None => {
                let excess = self.course.surplus as usize - self.bound;
                End { xs: excess.div_ceil(2).min(self.ways.len()), depth: excess % 2 }
            }
        }
    }

    /// The whole fillings that keep to this half's bound, and to one of the other half's earlier ones.
    #[inline(always)]
    fn joined_to_earlier(&self, other: &Self) -> S::u32s {
        let End { xs, depth } = self.shallowest();
        let ways_to_go_on = other.earlier[depth % 2].get(depth / 2..).unwrap_or_default();
        self.moduli.dot_product(&self.ways[xs..], ways_to_go_on)
    }

    /// Makes the present bound one of the earlier ones.
    #[inline(always)]
    fn add_to_earlier(&mut self) {
        let End { xs, depth } = self.shallowest();
        let ways = &self.ways[xs..];
        let sums = &mut self.earlier[depth % 2];
        // The deepest end only gets deeper, so this cuts nothing off.
        sums.resize(depth / 2 + ways.len(), self.moduli.zero());
        self.moduli.add_to(&mut sums[depth / 2..], ways);
    }
}

/// Where a filling of one half ends.
struct End {
    /// Its holes with an `x`.
    xs: usize,
    /// How far its surplus is under the bound.
    depth: usize,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::remove::Outcome;
    use crate::remove::count::vector_levels;

    /// The wide wins, from valuing each filling.
    fn by_listing(pattern: &Pattern) -> Wins<Count> {
        let zeros = vec![Count::ZERO; Plan::new(pattern).results()];
        let mut wins = Wins { ciel: zeros.clone(), toastman: zeros };
        for field in pattern.fillings() {
            let os = field.cells().iter().filter(|&&cell| cell == b'o').count();
            let xs = field.cells().len() - os;
            match field.outcome() {
                Outcome::Ciel(left) if os > xs => wins.ciel[left] += 1u8,
                Outcome::Toastman(left) if xs > os + 1 => wins.toastman[left] += 1u8,
                _ => {}
            }
        }
        wins
    }

    fn assert_agrees_with_listing(inner: &str) {
        let pattern: Pattern = format!("o{inner}x").parse().unwrap();
        let wins = wide_wins(Level::new(), &pattern, &Budget::new());
        assert_eq!(wins, Ok(by_listing(&pattern)), "{pattern}");
    }

    #[test]
    fn every_pattern_up_to_10_cells_agrees_with_its_fillings() {
        for length in 0..=8 {
            for number in 0..3usize.pow(length) {
                let cell = |place| ['o', 'x', '?'][number / 3usize.pow(place) % 3];
                assert_agrees_with_listing(&(0..length).map(cell).collect::<String>());
            }
        }
    }

    #[test]
    fn walks_of_several_passes_agree_with_their_fillings() {
        let mut rng = fastrand::Rng::with_seed(1);
        for letters in ["ox", "o", "x", "oox", "oxx"].repeat(20) {
            let mut inner = vec!['?'; 13];
            for _ in 0..rng.usize(1..30) {
                inner.push(rng.choice(letters.bytes()).unwrap().into());
            }
            rng.shuffle(&mut inner);
            assert_agrees_with_listing(&String::from_iter(inner));
        }
    }

    #[test]
    fn straight_courses_agree_with_their_fillings() {
        for inner in ["?????????????", "oo????????????", "?????????????xxx", "???xo??????xo???"] {
            let pattern: Pattern = format!("o{inner}x").parse().unwrap();
            let plan = Plan::new(&pattern);
            for course in [plan.front, plan.back, plan.mirror] {
                assert!(course.is_straight_before(5) && course.highest_peak() > 5, "{pattern}");
            }
            assert_agrees_with_listing(inner);
        }
    }

    #[test]
    fn every_vector_width_tallies_alike() {
        let pattern: Pattern = format!("o{}x", "???o??x??".repeat(70)).parse().unwrap();
        let tally = |level| wide_wins(level, &pattern, &Budget::new().threads(2)).unwrap();
        let expected = tally(Level::new());
        // The tail is too short for a narrow win to keep this many.
        let keeps_100: Count = expected.ciel[100..].iter().sum();
        assert_eq!(keeps_100, pattern.count(100));
        for level in vector_levels() {
            assert_eq!(tally(level), expected);
        }
    }
}
