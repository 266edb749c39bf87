//! Python. Its driver makes the outline with `ast` and `inspect`.

use super::build::{Build, words};
use crate::cli::failure::Failure;
use crate::cli::judge::executable::{Driver, Executable, Words};
use crate::judge::{Function, Isolation};

const DRIVER_FILES: [(&str, &str); 3] = [
    ("stripwise_driver.py", include_str!("../../../../drivers/python/stripwise_driver.py")),
    ("stripwise_load.py", include_str!("../../../../drivers/python/stripwise_load.py")),
    ("stripwise_outline.py", include_str!("../../../../drivers/python/stripwise_outline.py")),
];
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// A fresh copy is a fork.
const ISOLATIONS: &[Isolation] = if cfg!(unix) {
    &[Isolation::Reused, Isolation::Fresh, Isolation::NewProcess]
} else {
    &[Isolation::Reused, Isolation::NewProcess]
};

pub(super) fn build(build: &Build) -> Result<Executable, Failure> {
    build.write("source.py", &build.source.text)?;
    for (name, text) in DRIVER_FILES {
        build.write(name, text)?;
    }
    let driver = |interpreter: &str| -> Words {
        words![interpreter, "-B", build.path("stripwise_driver.py"), &build.source.absolute_path]
    };
    let outline = build.script_outline(&[driver(PYTHON), words!["outline"]].concat())?;
    // The command may be a script that looks for the real interpreter, which takes longer than its start.
    let interpreter = build.read("interpreter").filter(|path| !path.is_empty());
    let words = driver(interpreter.as_deref().unwrap_or(PYTHON));
    Ok(Executable {
        programs: vec![[words.clone(), words!["program"]].concat()],
        driver: Some(Driver {
            words,
            reads_environment: false,
            function_targets: outline.functions.iter().map(Function::path).collect(),
            program_targets: vec![String::new()],
            function_isolations: ISOLATIONS,
            program_isolations: ISOLATIONS,
        }),
        outline,
        origin: None,
    })
}
