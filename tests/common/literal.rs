//! Solvers written straight from the rules, with none of the library's mathematics.
//! The benchmarks use them as their baseline.

use std::collections::HashMap;

use stripwise::{banner, remove};

/// Plain minimax for RemoveGame.
#[derive(Default)]
pub struct Minimax(HashMap<(Vec<u8>, u8), i32>);

impl Minimax {
    /// The indices that `mover` (`b'o'` or `b'x'`) may delete.
    pub fn moves(field: &[u8], mover: u8) -> Vec<usize> {
        let legal =
            |&at: &usize| field[at] != mover && field[..at].contains(&mover) && field[at..].contains(&mover);
        (0..field.len()).filter(legal).collect()
    }

    pub fn outcome(&mut self, field: &[u8], mover: u8) -> remove::Outcome {
        match self.score(field, mover) {
            0 => remove::Outcome::Draw,
            left if left > 0 => remove::Outcome::Ciel(left as usize),
            left => remove::Outcome::Toastman(-left as usize),
        }
    }

    /// Every filling of a pattern, with its outcome.
    pub fn fillings(&mut self, pattern: &str) -> Vec<remove::Outcome> {
        if !pattern.contains('?') {
            return vec![self.outcome(pattern.as_bytes(), b'o')];
        }
        ["o", "x"].iter().flat_map(|letter| self.fillings(&pattern.replacen('?', letter, 1))).collect()
    }

    /// The winner's count: positive for Ciel and negative for Toastman.
    fn score(&mut self, field: &[u8], mover: u8) -> i32 {
        if let Some(&known) = self.0.get(&(field.to_vec(), mover)) {
            return known;
        }
        let os = field.iter().filter(|&&cell| cell == b'o').count() as i32;
        let xs = field.len() as i32 - os;
        let next = if mover == b'o' { b'x' } else { b'o' };
        let scores = Self::moves(field, mover)
            .into_iter()
            .map(|at| self.score(&[&field[..at], &field[at + 1..]].concat(), next));
        let best = if mover == b'o' { scores.max() } else { scores.min() };
        let score = best.unwrap_or((os - xs).signum() * os.max(xs));
        self.0.insert((field.to_vec(), mover), score);
        score
    }
}

/// The banner game with banners that do vanish. A state lists the leftmost indices of the banners
/// that are up, oldest first.
pub struct Banners {
    pub strip: Vec<u8>,
    pub width: usize,
    pub turns: usize,
    pub exact: bool,
}

impl Banners {
    pub fn moves(&self, up: &[usize]) -> Vec<usize> {
        let covered = |at: usize| up.iter().any(|&start| (start..start + self.width).contains(&at));
        let empty = |at: usize| self.strip.get(at) == Some(&b'0') && !covered(at);
        let whole = |at: usize| !empty(at.wrapping_sub(1)) && !empty(at + self.width);
        (0..self.strip.len())
            .filter(|&at| (at..at + self.width).all(empty) && (!self.exact || whole(at)))
            .collect()
    }

    pub fn after(&self, up: &[usize], at: usize) -> Vec<usize> {
        [&up[usize::from(up.len() == self.turns)..], &[at]].concat()
    }

    /// Retrograde analysis of the whole game graph: for each state, how many moves are left if the
    /// winner hurries and the loser stalls. The mover wins if that is odd. `None` is endless play.
    pub fn distances(&self) -> HashMap<Vec<usize>, Option<usize>> {
        let (mut states, mut ids) = (vec![vec![]], HashMap::from([(vec![], 0)]));
        let (mut parents, mut undecided) = (vec![vec![]], vec![]);
        while let Some(up) = states.get(undecided.len()).cloned() {
            let moves = self.moves(&up);
            for &at in &moves {
                let next = self.after(&up, at);
                let id = *ids.entry(next.clone()).or_insert_with(|| {
                    states.push(next);
                    parents.push(vec![]);
                    states.len() - 1
                });
                parents[id].push(undecided.len());
            }
            undecided.push(moves.len());
        }
        let mut distances: Vec<Option<usize>> =
            undecided.iter().map(|&moves| (moves == 0).then_some(0)).collect();
        let mut queue: std::collections::VecDeque<usize> =
            (0..states.len()).filter(|&id| undecided[id] == 0).collect();
        while let Some(id) = queue.pop_front() {
            let distance = distances[id].unwrap();
            for &parent in &parents[id] {
                undecided[parent] -= 1;
                if distances[parent].is_none() && (distance.is_multiple_of(2) || undecided[parent] == 0) {
                    distances[parent] = Some(distance + 1);
                    queue.push_back(parent);
                }
            }
        }
        states.into_iter().zip(distances).collect()
    }

    pub fn outcome(&self) -> banner::Outcome {
        Self::outcome_of(self.distances()[&vec![]])
    }

    /// The outcome of a game with this many moves in all.
    pub fn outcome_of(moves: Option<usize>) -> banner::Outcome {
        match moves {
            None | Some(0) => banner::Outcome::Tie,
            Some(moves) if moves % 2 == 1 => banner::Outcome::Win(banner::Player::Tina),
            Some(_) => banner::Outcome::Win(banner::Player::Samuel),
        }
    }
}

/// The textbook recursion for the length of the game with permanent banners, over sorted runs.
pub struct Remoteness {
    width: usize,
    known: HashMap<Vec<u16>, usize>,
}

impl Remoteness {
    pub fn new(width: usize) -> Self {
        Self { width, known: HashMap::new() }
    }

    pub fn of(&mut self, runs: &[u16]) -> usize {
        let width = self.width as u16;
        let mut runs: Vec<u16> = runs.iter().copied().filter(|&run| run >= width).collect();
        runs.sort_unstable();
        if let Some(&known) = self.known.get(&runs) {
            return known;
        }
        let mut lengths = vec![];
        for (at, &run) in runs.iter().enumerate() {
            for left in 0..=(run - width) / 2 {
                lengths
                    .push(1 + self.of(&[&runs[..at], &[left, run - width - left], &runs[at + 1..]].concat()));
            }
        }
        let wins = lengths.iter().filter(|&length| length % 2 == 1);
        let length = *wins.min().or(lengths.iter().max()).unwrap_or(&0);
        self.known.insert(runs, length);
        length
    }
}

/// Nim-values of the runs from 0 to `longest` cells, by the definition.
pub fn nim_values(width: usize, longest: usize) -> Vec<usize> {
    let mut values: Vec<usize> = vec![];
    for run in 0..=longest {
        let mut reached = vec![false; 2 * run + 1];
        for left in 0..(run + 1).saturating_sub(width) {
            reached[values[left] ^ values[run - width - left]] = true;
        }
        values.push(reached.iter().position(|&reached| !reached).unwrap());
    }
    values
}

/// Every string of `length` characters from `symbols`.
pub fn strings(symbols: &str, length: usize) -> Vec<String> {
    let longer = |all: Vec<String>, _| {
        all.iter().flat_map(|start| symbols.chars().map(move |symbol| format!("{start}{symbol}"))).collect()
    };
    (0..length).fold(vec![String::new()], longer)
}
