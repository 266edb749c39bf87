//! RemoveGame's problem, for the practice page.

use maud::{Markup, html};

use crate::show::pages::practice::{Example, Exercise, examples};

pub const EXERCISE: Exercise = Exercise {
    game: "remove",
    title: super::page::PAGE.title,
    task,
    python: include_str!("starters/solution.py"),
    javascript: include_str!("starters/solution.js"),
    tutorial: include_str!("../../../docs/tutorial-remove.md"),
    solution: include_str!("../../../examples/remove.py"),
};

const EXAMPLES: [Example; 3] = [
    Example { arguments: r#""oxox", 2"#, answer: "1", address: "/remove?field=oxox&r=2" },
    Example { arguments: r#""o??x", 2"#, answer: "2", address: "/remove?field=o%3F%3Fx&r=2" },
    Example { arguments: r#""o????x", 3"#, answer: "7", address: "/remove?field=o%3F%3F%3F%3Fx&r=3" },
];

fn task() -> Markup {
    html! {
        p {
            "A row of characters starts with Ciel's " code { "o" } " and ends with Toastman's " code { "x" }
            ". They take turns, and Ciel starts. A move deletes one of the opponent's characters that has "
            "one of the mover's somewhere on each side."
        }
        p {
            "When the mover cannot move, whoever has more characters left wins, and equal numbers draw. Each "
            "prefers a win to a draw, and a draw to a loss. The winner keeps as many as possible, and the "
            "loser leaves the winner as few as possible."
        }
        p {
            "In " code { "field" } ", some characters between the ends may be " code { "?" } ". Return the "
            "number of ways to put " code { "o" } " or " code { "x" } " for each, so that Ciel wins with at "
            "least R characters left."
        }
        p { "The field has 2 to 40 characters, and " span.bound { "1 ≤ R ≤ 40" } "." }
        (examples("field, R", &EXAMPLES))
        p.faint {
            "A program that reads " code { "field R" } " from standard input and prints the answer will do too."
        }
    }
}
