//! Judges what is in the practice page's editor.

use std::time::Duration;

use stripwise::judge::{Judgement, Layout, Options, Outline};
use stripwise::show::Error;
use stripwise::{banner, remove};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::runner::{Sandbox, SandboxRunner};
use crate::verdict;

/// Somebody is waiting at the page, so it tries cases for less long than a terminal does.
const TIME_BUDGET: Duration = Duration::from_secs(20);
/// Python is slower as WebAssembly, so it gets this many times the usual limit for a case.
const PYTHON_ALLOWANCE: u32 = 3;

/// A game, by its name in addresses.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Game {
    Remove = "remove",
    Banner = "banner",
}

/// What a solution is written in.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Python = "python",
    JavaScript = "javascript",
}

/// The verdict on the solution in the sandbox, or why there is none, as HTML.
#[wasm_bindgen]
pub async fn judge(game: Game, language: Language, seed: u32, sandbox: Sandbox) -> String {
    let runner = SandboxRunner::new(sandbox);
    let html = match judge_source(game, options(language, seed), runner).await {
        Ok(judgement) => verdict::judgement(&judgement, game.to_str()),
        Err(error) => verdict::refusal(&error),
    };
    html.into_string()
}

/// What the page says of the time that a solution gets.
#[wasm_bindgen]
pub fn limits(language: Language) -> String {
    let seconds = options(language, 0).time_limit.unwrap_or_default().as_secs();
    let case = match language {
        Language::Python => format!(
            "Python is slower in a browser, so a case may take {seconds} s, which is {PYTHON_ALLOWANCE} times \
             the terminal's limit."
        ),
        _ => format!("A case may take {seconds} s."),
    };
    format!("{case} The judge tries as many cases as fit in {} s.", TIME_BUDGET.as_secs())
}

fn options(language: Language, seed: u32) -> Options {
    let mut options = Options::new(seed.into());
    options.time_budget = Some(TIME_BUDGET);
    if language == Language::Python {
        options.time_limit = options.time_limit.map(|limit| limit * PYTHON_ALLOWANCE);
    }
    options
}

/// The terminal finds out how a program wants its input, and gives no verdict if it never answers. Here
/// the task has named the layout, so a program that only hangs, floods or crashes is judged in that one.
async fn judge_source(game: Game, options: Options, mut runner: SandboxRunner) -> Result<Judgement, Error> {
    let mut as_program = options.clone();
    as_program.layout = Some(Layout::Line);

    let Some(outline) = runner.outline(options.time_limit).await? else {
        // Code that does not get through its top level can only be a program.
        return stress(game, as_program, &mut runner, &Outline::of_program()).await;
    };
    runner.set_functions(&outline.functions);
    match stress(game, options, &mut runner, &outline).await {
        Err(refusal) if runner.has_read() => {
            stress(game, as_program, &mut runner, &outline).await.or(Err(refusal))
        }
        result => result,
    }
}

async fn stress(
    game: Game,
    options: Options,
    runner: &mut SandboxRunner,
    outline: &Outline,
) -> Result<Judgement, Error> {
    match game {
        Game::Remove => {
            remove::judge(remove::aim::Bounds::CONTEST, None, options)?.stress(runner, outline).await
        }
        Game::Banner => banner::judge(banner::aim::Bounds::CONTEST, options).stress(runner, outline).await,
        // wasm-bindgen adds a variant for any other string.
        _ => Err(Error::Input("there is no such game".into())),
    }
}
