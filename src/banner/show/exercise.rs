//! The banner game's problem, for the practice page.

use maud::{Markup, html};

use crate::show::pages::practice::{Example, Exercise, examples};

pub const EXERCISE: Exercise = Exercise {
    game: "banner",
    title: super::page::PAGE.title,
    task,
    python: include_str!("starters/solution.py"),
    javascript: include_str!("starters/solution.js"),
    tutorial: include_str!("../../../docs/tutorial-banner.md"),
    solution: include_str!("../../../examples/banner.py"),
};

const EXAMPLES: [Example; 3] = [
    Example { arguments: r#""0000", 4, 2, 1"#, answer: "Tina", address: "/banner?s=0000&n=2&x=1" },
    Example { arguments: r#""00100", 5, 2, 2"#, answer: "Samuel", address: "/banner?s=00100&n=2&x=2" },
    Example { arguments: r#""00100", 5, 2, 1"#, answer: "Tie", address: "/banner?s=00100&n=2&x=1" },
];

fn task() -> Markup {
    html! {
        p {
            "A strip " code { "s" } " has T cells, each empty (" code { "0" } ") or blocked (" code { "1" }
            "). Tina and Samuel take turns, and Tina starts. A move covers N adjacent empty cells with a "
            "banner. It stays up for the next X turns, a turn being one player's move, and then vanishes. "
            "Whoever cannot move loses."
        }
        p {
            "Both play their best. Return the winner, " code { "Tina" } " or " code { "Samuel" } ". If there "
            "is no first move, or the game never ends, return " code { "Tie" } "."
        }
        p { "The bounds are " span.bound { "1 ≤ N ≤ T ≤ 200" } " and " span.bound { "1 ≤ X ≤ 20" } "." }
        (examples("s, T, N, X", &EXAMPLES))
        p.faint {
            "A program that reads " code { "s T N X" } " from standard input and prints the answer will do "
            "too. The original problem's " a href="/banner?s=0011000&n=2&x=1" { "samples" } " contradict its "
            "rules, and the judge follows the rules."
        }
    }
}
