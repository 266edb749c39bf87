//! One way to hand a case to a solution.

use crate::judge::layout::Layout;
use crate::judge::outline::{Entry, Outline};
use crate::judge::problem::{Problem, value_names};
use crate::judge::runner::{Argument, Input};
use crate::read::SUBJECT;

/// A function with the order of its arguments, or a program with its layout.
pub(in crate::judge) struct Call {
    pub entry: Entry,
    /// Such as `Solution.winner(s, N, X)` or `the program`.
    pub name: String,
    /// Whether it got the problem's samples right when it was chosen.
    pub passes_samples: bool,
    pub(super) form: Form,
}

pub(super) enum Form {
    /// For each argument, the column of the case's value that it is.
    Arguments(Vec<usize>),
    Stdin(Layout),
}

impl Call {
    pub(super) fn function<P: Problem>(outline: &Outline, entry: Entry, columns: Vec<usize>) -> Self {
        let names = value_names::<P>();
        let arguments: Vec<&str> = columns.iter().map(|&column| names[column]).collect();
        let name = format!("{}({})", outline.name(entry), arguments.join(", "));
        Self { entry, name, passes_samples: false, form: Form::Arguments(columns) }
    }

    pub(super) fn program(outline: &Outline, entry: Entry, layout: Layout) -> Self {
        Self { entry, name: outline.name(entry), passes_samples: false, form: Form::Stdin(layout) }
    }

    pub fn is_program(&self) -> bool {
        matches!(self.form, Form::Stdin(_))
    }

    /// How it gives an answer.
    pub fn verb(&self) -> &'static str {
        if self.is_program() { "printed" } else { "returned" }
    }

    /// A program's layout.
    pub fn layout(&self) -> Option<Layout> {
        match self.form {
            Form::Arguments(_) => None,
            Form::Stdin(layout) => Some(layout),
        }
    }

    /// A function takes one case at a time.
    pub fn input<P: Problem>(&self, cases: &[P::Case]) -> Input {
        let columns = match &self.form {
            Form::Stdin(layout) => return Input::Stdin(layout.file::<P>(cases)),
            Form::Arguments(columns) => columns,
        };
        let numbers = P::numbers(&cases[0]);
        let argument = |&column: &usize| match column {
            SUBJECT => Argument::Text(P::text(&cases[0])),
            _ => Argument::Number(numbers[column - 1]),
        };
        Input::Arguments(columns.iter().map(argument).collect())
    }
}
