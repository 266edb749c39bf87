//! The `stripwise` program: text → validated case → solver → typed result → text, JSON or SVG.

mod banner;
mod batch;
mod check;
mod explain;
mod failure;
mod input;
mod judge;
mod options;
mod output;
mod play;
mod relay;
mod remove;
mod server;
mod typed;
mod watch;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};

use failure::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  stripwise remove count 'o??x' 2
  stripwise remove explain 'o??x' 2
  stripwise banner solve 00100 5 2 2
  stripwise banner solve --input cases.txt
  stripwise banner stress mine.py
  stripwise explore

Exit codes: 0 done, 1 something that was checked is wrong, 2 bad input or usage,
3 a time or memory limit ended the search, 130 interrupted.";

/// Solves TopCoder's RemoveGame and the disappearing-banner game exactly
#[derive(Parser)]
#[command(name = "stripwise", version, after_help = EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// RemoveGame: Ciel (o) and Toastman (x) delete each other's characters
    #[command(subcommand, after_help = remove::HELP)]
    Remove(remove::Command),
    /// The banner game: Tina and Samuel cover empty cells with banners that vanish
    #[command(subcommand, after_help = banner::HELP)]
    Banner(banner::Command),
    /// Explore both games in a browser
    Explore(server::Options),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(stripwise completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// Runs the program on its arguments, its own name first, and returns the exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let result = match Arguments::try_parse_from(arguments) {
        Ok(Arguments { command }) => match command {
            Command::Remove(command) => command.run(),
            Command::Banner(command) => command.run(),
            Command::Explore(options) => server::serve(&options),
            Command::Completions { shell } => completions(shell),
        },
        Err(message) => Ok(print_usage(&message)),
    };
    // A host other than Rust's `main` would not flush.
    let _ = io::stdout().flush();
    result.unwrap_or_else(Failure::report) as u8
}

/// Prints what the parser has in place of a command: a usage error, the help or the version.
fn print_usage(message: &clap::Error) -> Status {
    // If that fails there is nowhere left to say so.
    let _ = message.print();
    if message.use_stderr() { Status::BadInput } else { Status::Done }
}

fn completions(shell: clap_complete::Shell) -> Result<Status, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "stripwise", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}
