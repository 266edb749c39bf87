//! The pages for someone who wants to solve a contest's problem: its task, and its tutorial.
//!
//! Nothing here runs a solution. In `stripwise.html`, the scripts of `web/practice/` put an editor in
//! the place of the element `#practice`. From a server, that element says where to be judged instead.

mod tutorial;

use maud::{Markup, html};

use super::frame::terminal;

/// It leads to the first game's task.
pub const PATH: &str = "/practice";
pub const STYLE: &str = include_str!("style.css");

/// A game's problem, as something to practise.
pub struct Exercise {
    /// The game's name in addresses and commands.
    pub game: &'static str,
    pub title: &'static str,
    /// The task, which needs no other page to be understood.
    pub task: fn() -> Markup,
    /// The code that the editor starts with, in Python.
    pub python: &'static str,
    /// The same in JavaScript.
    pub javascript: &'static str,
    /// The tutorial's Markdown.
    pub tutorial: &'static str,
    /// The Python program that the tutorial arrives at.
    pub solution: &'static str,
}

impl Exercise {
    pub fn task_path(&self) -> String {
        format!("{PATH}/{}", self.game)
    }

    pub fn tutorial_path(&self) -> String {
        format!("/tutorial/{}", self.game)
    }

    /// The task beside the place for a solution, under links to `all` the exercises.
    pub fn task_page(&self, all: &[Self]) -> Markup {
        html! {
            div.exercises {
                h1 { "Practice" }
                nav.sides aria-label="Games" {
                    @for exercise in all {
                        @let is_current = exercise.game == self.game;
                        a href=(exercise.task_path()) aria-current=[is_current.then_some("page")] {
                            (exercise.title)
                        }
                    }
                }
            }
            div.exercise {
                section.card.task {
                    h2 { "The task" }
                    ((self.task)())
                    p { "If you are stuck, read " a #tutorial href=(self.tutorial_path()) { "the tutorial" } "." }
                }
                (self.where_to_be_judged())
            }
        }
    }

    fn where_to_be_judged(&self) -> Markup {
        let command = format!("stripwise {} stress solution.py", self.game);
        html! {
            section.card #practice data-game=(self.game) {
                h2 { "Get a solution judged" }
                p {
                    "This server runs no code. The same page in the file " code { "stripwise.html" } " has an "
                    "editor and the judge, and " code { "cargo page" } " writes that file."
                }
                (terminal("Or save your solution, and judge it in a terminal:", &command))
                p { "To start in Python:" }
                pre data-language="python" { (self.python) }
                p { "Or in JavaScript, as " code { "solution.js" } ":" }
                pre data-language="javascript" { (self.javascript) }
            }
        }
    }
}

/// A case of a task, with its answer.
pub struct Example {
    /// The values, as a function gets them.
    pub arguments: &'static str,
    pub answer: &'static str,
    /// The explorer's page for it.
    pub address: &'static str,
}

/// A table in which each answer links to its reason.
pub fn examples(parameters: &str, examples: &[Example]) -> Markup {
    html! {
        table #examples {
            tr { th { (parameters) } th { "Answer" } }
            @for example in examples {
                tr {
                    td { code { (example.arguments) } }
                    td { a href=(example.address) { (example.answer) } }
                }
            }
        }
    }
}
