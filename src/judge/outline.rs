//! What a source file has that could be run. The language itself reports this, and the judge chooses.

use serde::Deserialize;

/// The functions and the programs of a source file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Outline {
    /// Every function and method that is not inside another.
    pub functions: Vec<Function>,
    /// Each way to start the file as a program.
    pub programs: Vec<Program>,
    /// What went wrong while the file was loaded. It may be why a function is missing.
    pub load_errors: String,
}

/// One thing in an [`Outline`] that can be run, by its index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// It takes arguments, and returns the answer.
    Function(usize),
    /// It reads standard input, and prints the answer.
    Program(usize),
}

/// A function or a method.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Function {
    /// The classes and namespaces around it, the outermost first.
    pub scope: Vec<String>,
    /// Its own name.
    pub name: String,
    /// What stands for it in [`uses`](Self::uses). Several functions may share one.
    pub id: String,
    /// The ids of all that its code mentions.
    pub uses: Vec<String>,
    /// Its parameters, without `self`. `None` if the runner cannot call it with a case.
    pub parameters: Option<Vec<Parameter>>,
    /// Whether it is hidden from code outside its class.
    pub is_private: bool,
}

/// A function's parameter.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Parameter {
    /// Its name, which is empty if it has none.
    pub name: String,
    /// Whether it takes text and not a number, if its type tells.
    pub is_text: Option<bool>,
    /// Whether it may be left out.
    pub is_optional: bool,
}

/// A `main`, or the top level of a script.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Program {
    /// The class that holds it, in a language that has one.
    pub scope: Vec<String>,
    /// The ids of the functions that its code mentions.
    pub uses: Vec<String>,
}

impl Outline {
    /// For a single function.
    pub fn of_function(function: Function) -> Self {
        Self { functions: vec![function], ..Self::default() }
    }

    /// For a program whose inside is not known.
    pub fn of_program() -> Self {
        Self { programs: vec![Program::default()], ..Self::default() }
    }

    /// Such as `Solution.winner`, `Main.main` or `the program`.
    pub(super) fn name(&self, entry: Entry) -> String {
        match entry {
            Entry::Function(index) => self.functions[index].path(),
            Entry::Program(_) if self.programs.len() == 1 => "the program".into(),
            Entry::Program(index) => format!("{}.main", self.programs[index].scope.join(".")),
        }
    }

    /// Whether one entry's code leads to another, directly or through further functions.
    pub(super) fn calls(&self, caller: Entry, callee: Entry) -> bool {
        let Entry::Function(callee) = callee else { return false };
        let mut reached = vec![false; self.functions.len()];
        let mut unexplored = vec![match caller {
            Entry::Function(index) => &self.functions[index].uses,
            Entry::Program(index) => &self.programs[index].uses,
        }];
        while let Some(uses) = unexplored.pop() {
            for (function, is_reached) in self.functions.iter().zip(&mut reached) {
                if !*is_reached && uses.contains(&function.id) {
                    *is_reached = true;
                    unexplored.push(&function.uses);
                }
            }
        }
        reached[callee]
    }
}

impl Function {
    /// A function that calls no other, with parameters of these names and of any type.
    pub fn new(name: &str, parameters: &[&str]) -> Self {
        let parameters =
            parameters.iter().map(|&name| Parameter { name: name.into(), ..Parameter::default() });
        Self { name: name.into(), id: name.into(), parameters: Some(parameters.collect()), ..Self::default() }
    }

    /// Such as `Solution.winner`.
    pub fn path(&self) -> String {
        let mut names = self.scope.clone();
        names.push(self.name.clone());
        names.join(".")
    }
}
