//! The `stripwise` program.

fn main() -> std::process::ExitCode {
    stripwise::cli::run(std::env::args_os()).into()
}
