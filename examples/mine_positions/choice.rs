//! Chooses cases that reach the highest grades between them.

use std::rc::Rc;

use super::game::Runs;
use super::grades::TOP_GRADE;
use super::table::Side;

/// How many cases a shortlist keeps for each side and property.
const KEPT: usize = 8;
/// To have a property at all is worth this many of its further grades.
const FIRST_GRADE: f64 = 3.0;
/// Each time that a grade is reached, reaching it again is worth this much of what it was.
const DECAY: f64 = 0.07;

#[derive(Clone)]
pub struct Candidate {
    pub n: usize,
    pub x: u8,
    pub runs: Runs,
    pub side: Side,
    /// One for each property.
    pub grades: Vec<u8>,
}

#[derive(Clone)]
struct Ranked {
    /// The grade on the list's property, and then the sum of all grades.
    merit: (u8, usize),
    candidate: Rc<Candidate>,
}

/// For each side and property, the cases with the highest grades, the best first.
#[derive(Default)]
pub struct Shortlist([Vec<Vec<Ranked>>; 2]);

impl Shortlist {
    pub fn offer(&mut self, candidate: Candidate) {
        let candidate = Rc::new(candidate);
        let sum = candidate.grades.iter().map(|&grade| usize::from(grade)).sum();
        let lists = &mut self.0[candidate.side as usize];
        lists.resize(candidate.grades.len(), Vec::new());
        for (list, &grade) in lists.iter_mut().zip(&candidate.grades) {
            let merit = (grade, sum);
            if grade == 0 || list.get(KEPT - 1).is_some_and(|last| last.merit >= merit) {
                continue;
            }
            let at = list.partition_point(|other| other.merit >= merit);
            list.insert(at, Ranked { merit, candidate: Rc::clone(&candidate) });
            list.truncate(KEPT);
        }
    }

    pub fn into_candidates(self) -> Vec<Candidate> {
        // Of the lists that share a case, only the last gives it up.
        self.0.into_iter().flatten().flatten().filter_map(|ranked| Rc::into_inner(ranked.candidate)).collect()
    }
}

/// `count` cases, each of which adds the most to those before it.
pub fn most_telling(mut candidates: Vec<Candidate>, count: usize) -> Vec<Candidate> {
    let properties = candidates[0].grades.len();
    // By side and property, what each grade is still worth beyond the one below it.
    let mut fresh = [1.0; TOP_GRADE];
    fresh[0] = FIRST_GRADE;
    let mut worth = [Side::Winner, Side::Loser].map(|_| vec![fresh; properties]);
    let mut chosen = Vec::new();
    for _ in 0..count {
        let gains: Vec<f64> = candidates.iter().map(|case| gain(case, &worth[case.side as usize])).collect();
        let Some(best) = (0..gains.len()).max_by(|&a, &b| gains[a].total_cmp(&gains[b])) else { break };
        let case = candidates.swap_remove(best);
        for (steps, &grade) in worth[case.side as usize].iter_mut().zip(&case.grades) {
            for step in &mut steps[..usize::from(grade)] {
                *step *= DECAY;
            }
        }
        chosen.push(case);
    }
    chosen
}

fn gain(case: &Candidate, worth: &[[f64; TOP_GRADE]]) -> f64 {
    worth.iter().zip(&case.grades).flat_map(|(steps, &grade)| &steps[..usize::from(grade)]).sum()
}
