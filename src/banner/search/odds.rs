//! Learns, during a search, which goals are likely to be reached. It only orders the work.
//!
//! A class whose ceiling is too high in one sum tends to be so in others. So a logistic
//! regression with one weight for each class foretells results far better than the bounds alone.

use super::classes::{Classes, Id};
use super::hints::{BASE_ODDS, GOAL_ODDS, HEADROOM_ODDS, LEARNING_RATE, LEAST_LEARNING_RATE};
use super::sum::{Reply, Sum};

/// One thread's model. *Odds* are the logarithm of the odds that a sum's waste reaches a goal.
#[derive(Default)]
pub(super) struct Odds {
    /// By class.
    weights: Vec<Weight>,
}

struct Weight {
    /// What a run of the class adds to the odds.
    value: f32,
    /// One more than the sum of the squared errors that it has learnt from. Its steps shrink with the
    /// root of this, as in AdaGrad.
    squared_errors: f32,
}

impl Odds {
    /// A model that gives every class the same weight.
    #[cfg(test)]
    pub(super) fn with_weight(classes: &Classes, value: f32) -> Self {
        Self { weights: (0..classes.len()).map(|_| Weight { value, squared_errors: 1.0 }).collect() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Weight>() * self.weights.capacity()
    }

    /// What a model of these `classes` can take. It allows for the vector's doubling.
    pub(super) fn most_bytes(classes: &Classes) -> usize {
        2 * size_of::<Weight>() * classes.len()
    }

    /// Gives each class that is new its first weight.
    pub(super) fn cover(&mut self, classes: &Classes) {
        for id in self.weights.len()..classes.len() {
            self.weights.push(Weight { value: classes[id as Id].hints.first_weight, squared_errors: 1.0 });
        }
    }

    /// The odds that `sum` reaches `goal`, with the loser to move.
    pub(super) fn of(&self, classes: &Classes, sum: &Sum, goal: i32) -> f32 {
        odds(self.weight_of(sum), sum.ceiling(classes), goal)
    }

    /// The odds that the winner reaches `goal` by this `reply`, in a sum of this [`weight`](Self::weight_of).
    #[inline]
    pub(super) fn of_reply(&self, classes: &Classes, weight: f32, reply: &Reply, goal: i32) -> f32 {
        let [a, b] = classes[reply.class].moves[reply.index].parts;
        let weight_after = weight - self.value(reply.class) + self.value(a) + self.value(b);
        odds(weight_after, reply.ceiling, goal - reply.waste)
    }

    pub(super) fn weight_of(&self, sum: &Sum) -> f32 {
        sum.ids.iter().map(|&id| self.value(id)).sum()
    }

    /// Takes one step of gradient descent towards a result that has been proved.
    pub(super) fn learn(&mut self, classes: &Classes, sum: &Sum, goal: i32, reached: bool) {
        let chance = 1.0 / (1.0 + (-self.of(classes, sum, goal)).exp());
        let error = f32::from(reached) - chance;
        for &id in &sum.ids {
            let weight = &mut self.weights[usize::from(id)];
            weight.squared_errors += error * error;
            let rate = LEARNING_RATE / weight.squared_errors.sqrt();
            weight.value += error * rate.max(LEAST_LEARNING_RATE);
        }
    }

    fn value(&self, id: Id) -> f32 {
        self.weights[usize::from(id)].value
    }
}

fn odds(weight: f32, ceiling: i32, goal: i32) -> f32 {
    BASE_ODDS + weight + HEADROOM_ODDS * (ceiling - goal) as f32 - GOAL_ODDS * goal as f32
}
