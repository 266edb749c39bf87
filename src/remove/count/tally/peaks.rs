//! Counts the fillings of some cells by their *peak*: the largest surplus of `o` over `x` in a prefix.
//!
//! Make every hole an `o`, and call the cell at which the surplus first reaches v *record* v. A filling
//! can reach a new height only at a record. With an `x` in t of the holes so far, its height there is
//! v − 2t.
//!
//! One walk follows the fillings while their peak is exactly H. They *arrive* at the records H, H + 2,
//! and so on, and *leave* at the records in between, where they arrive for the walk of H + 1. From one
//! record to the next they obey Pascal's rule.
//!
//! ```text
//! pattern    o  x  ?  ?  ?  x  ?  ?  ?
//! surplus    1  0  1  2  3  2  3  4  5
//! record     1        2  3        4  5
//! t          0        0  1        1  2     for H = 1
//!            in       out in      out in
//! ```
//!
//! Over one run of holes, each hole is a record. We call that *straight*. There the reflection principle
//! gives each peak's counts from those before, with no walk.

use fearless_simd::Simd;

use super::primes::Moduli;
use super::walk::Walker;

/// A cell at which the surplus is higher than ever before, if every hole is an `o`.
#[derive(Clone, Copy)]
pub(super) struct Record {
    /// The cells up to and including it.
    cells: usize,
    /// The holes among those.
    pub holes: usize,
}

/// The course of the surplus over some cells, if every hole is an `o`.
pub(super) struct Course {
    /// The one at v is the first to reach v. Record 0 comes before the first cell.
    records: Vec<Record>,
    /// From this record on, there is one for each hole, up to the last.
    straight_from: Option<usize>,
    pub holes: usize,
    /// The surplus after the last cell.
    pub surplus: isize,
}

impl Course {
    pub(super) fn new(cells: &[u8]) -> Self {
        let mut records = vec![Record { cells: 0, holes: 0 }];
        let mut holes = 0;
        let mut surplus = 0;
        for (index, &cell) in cells.iter().enumerate() {
            holes += usize::from(cell == b'?');
            surplus += if cell == b'x' { -1 } else { 1 };
            if surplus == records.len() as isize {
                records.push(Record { cells: index + 1, holes });
            }
        }
        Self { straight_from: straight_from(&records, holes), records, holes, surplus }
    }

    /// The highest peak of any filling.
    pub(super) fn highest_peak(&self) -> usize {
        self.records.len() - 1
    }

    /// Whether the course is straight from the record before that of `peak`.
    pub(super) fn is_straight_before(&self, peak: usize) -> bool {
        self.straight_from.is_some_and(|record| record < peak)
    }
}

/// The first of the closing `records` that are one hole apart, if the last comes after all the `holes`.
fn straight_from(records: &[Record], holes: usize) -> Option<usize> {
    let from_the_end = records.iter().rev().enumerate();
    let straight = from_the_end.take_while(|&(later, record)| record.holes + later == holes).count();
    if straight == 0 { None } else { Some(records.len() - straight) }
}

/// The fillings of a course that have the peak 0, then 1, and so on.
pub(super) struct Peaks<'a, S: Simd> {
    course: &'a Course,
    next_peak: usize,
    walker: Walker<S>,
}

impl<'a, S: Simd> Peaks<'a, S> {
    #[inline(always)]
    pub(super) fn new(moduli: Moduli<S>, course: &'a Course) -> Self {
        Self { course, next_peak: 0, walker: Walker::new(moduli, course.records.len()) }
    }

    /// The fillings that have the next peak, by their number of holes with an `x`. Any that are past
    /// the end of the list are zero.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> &[S::u32s] {
        let course = self.course;
        let peak = self.next_peak;
        self.next_peak += 1;
        if peak > course.highest_peak() {
            return &[];
        }
        if course.is_straight_before(peak) {
            // A peak that is one higher takes the place of one `x`, unless the filling ends above it.
            let min_xs = (course.highest_peak() - peak).div_ceil(2);
            self.walker.ways.remove(0);
            self.walker.ways[..min_xs].fill(self.walker.moduli.zero());
        } else {
            self.walker.walk(peak, &course.records, course.holes, course.holes);
        }
        &self.walker.ways
    }
}

/// The ways in which a course first reaches the height 1, then 2, and so on.
pub(super) struct FirstPassages<'a, S: Simd> {
    course: &'a Course,
    /// The latest height.
    height: usize,
    /// The records up to which its arrivals are known.
    known: usize,
    walker: Walker<S>,
}

impl<'a, S: Simd> FirstPassages<'a, S> {
    #[inline(always)]
    pub(super) fn new(moduli: Moduli<S>, course: &'a Course) -> Self {
        Self {
            course,
            height: 0,
            known: course.records.len(),
            walker: Walker::new(moduli, course.records.len()),
        }
    }

    /// Each number of cells after which the next height can first be reached, with the ways to fill them.
    /// It stops at `max_cells`, which must not grow from one call to the next.
    #[inline(always)]
    pub(super) fn advance(&mut self, max_cells: usize) -> impl Iterator<Item = (usize, S::u32s)> {
        let wanted = self.course.records.partition_point(|record| record.cells <= max_cells);
        let records = &self.course.records[..wanted];
        let peak = self.height;
        self.height += 1;
        if self.course.is_straight_before(peak) && wanted < self.known {
            // The first hole of a run leaves one less to climb, or one more.
            let Walker { moduli, arrivals, .. } = &mut self.walker;
            for record in (self.height..wanted).step_by(2) {
                arrivals[record] = moduli.difference(arrivals[record + 1], arrivals[record]);
            }
        } else if self.height < wanted {
            // A filling with more `x` than this is too low to leave by the last record.
            let max_xs = (wanted - 1 - peak) / 2;
            self.walker.walk(peak, records, records[wanted - 1].holes, max_xs);
        }
        self.known = wanted;
        let cells = records.iter().map(|record| record.cells);
        cells.zip(self.walker.arrivals.iter().copied()).skip(self.height).step_by(2)
    }
}
