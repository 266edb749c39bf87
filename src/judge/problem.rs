//! What a game tells the judge about its contest's problem.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::oracle::Oracle;
use crate::Budget;
use crate::cases::Generator;
use crate::question::Question;
use crate::read::Format;

/// The question that a contest asks, and that solutions are judged on. Only this crate's games
/// implement it, and its members are the judge's own business.
///
/// A case displays as its line of input.
#[allow(private_bounds, private_interfaces, reason = "other crates only name the trait")]
pub trait Problem:
    Question<Case: Clone + Eq + Hash + Display + 'static, Answer: Clone + PartialEq> + Sized
{
    /// How large a case may be.
    type Bounds: Generator<Case = Self::Case> + Debug;
    /// A simple way to get the rules wrong.
    type Misreading: Misreading<Self>;

    /// The question's format, with the answer as one more column.
    const WITH_ANSWER: Format;
    /// What the problem's statement asks for.
    const STATEMENT: Statement;

    /// The answer that someone has written down, or what is wrong with it.
    fn read_answer(text: &str) -> Result<Self::Answer, String>;

    /// Whether a solution meant `text` as an answer, if perhaps in the wrong form.
    fn resembles_answer(text: &str) -> bool;

    /// The same problem under the other reading of the rules, with the option that selects it.
    fn other_reading(&self) -> Option<(Self, &'static str)> {
        None
    }

    /// The case as this problem would have read it.
    fn reread(&self, case: &Self::Case) -> Self::Case {
        case.clone()
    }

    /// A case's first value, which is text.
    fn text(case: &Self::Case) -> String;

    /// Its other values, in the statement's order.
    fn numbers(case: &Self::Case) -> Vec<u64>;

    /// Tiny cases with one text. Only a solution that has read their numbers gets them all right.
    fn samples(&self) -> [Self::Case; 3];

    /// What a solution's cost may grow with.
    fn size(case: &Self::Case) -> Size;

    /// Cases that are strictly simpler, the boldest first.
    fn simpler(case: &Self::Case, bounds: Self::Bounds, budget: &Budget) -> impl Iterator<Item = Self::Case>;

    /// The cases whose answers add up to this one's, if it has such parts.
    fn parts(_case: &Self::Case) -> Option<Parts<Self::Case>> {
        None
    }

    /// The misreadings that could explain a wrong answer.
    fn misreadings(&self) -> Vec<Self::Misreading>;

    /// The step of the tutorial that helps a solution which is too slow on this case.
    fn speed_hint(case: &Self::Case) -> &'static str;

    /// The command that shows why the answer is what it is.
    fn explain_command(&self, case: &Self::Case) -> String;

    /// The explorer's address for the case.
    fn address(case: &Self::Case) -> String;
}

/// What a problem's statement asks for, beyond the values of its [`Format`].
pub(crate) struct Statement {
    /// What it calls a case's text. The numbers go by their columns' first names.
    pub text_name: &'static str,
    /// The column of a number that a function can do without.
    pub optional_column: Option<usize>,
    /// The method that the contest calls, if it has a fixed name.
    pub method: Option<&'static str>,
}

/// The statement's name for each of a case's values.
pub(super) fn value_names<P: Problem>() -> Vec<&'static str> {
    let mut names = vec![P::STATEMENT.text_name];
    names.extend(P::FORMAT.columns[1..].iter().map(|column| column[0]));
    names
}

/// A few measures of a case that a solution's cost grows with, such as its `?` or its turns. The first is
/// its number of cells.
#[derive(Clone, Copy)]
pub(crate) struct Size(pub [usize; 3]);

impl Size {
    pub fn cells(self) -> usize {
        self.0[0]
    }

    /// Whether it is at least as large as `other` in every respect.
    pub fn is_at_least(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(&own, other)| own >= other)
    }
}

/// The cases that another's answer is made up of.
pub(crate) struct Parts<C> {
    pub cases: Box<dyn Iterator<Item = C>>,
    /// Where the fault lies if a solution gets each of them right.
    pub fault_if_right: String,
}

/// A simple way to get the rules wrong. It displays as what the report says of it.
pub(crate) trait Misreading<P: Problem>: Copy + Display {
    /// Whether a solution with this misreading could give the answer. If that is dear to find out, it could not.
    fn explains(self, observation: &Observation<P>, oracle: &mut Oracle<P>) -> bool;

    /// Whether it is a special case of `other`, and so the better diagnosis where both fit.
    fn is_special_case_of(self, _other: Self) -> bool {
        false
    }
}

/// A solution's answer to a case, right or wrong.
pub(crate) struct Observation<'a, P: Problem> {
    pub case: &'a P::Case,
    pub expected: &'a P::Answer,
    /// As the solution wrote it.
    pub actual: &'a str,
}

impl<P: Problem> Observation<'_, P> {
    pub fn is_right(&self) -> bool {
        self.actual == self.expected.to_string()
    }

    /// Whether the solution gave the right answer to another case.
    pub fn answers(&self, other: &P::Case, oracle: &mut Oracle<P>) -> bool {
        oracle.answer(other).is_ok_and(|answer| self.actual == answer.to_string())
    }
}
