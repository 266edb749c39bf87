//! Python. Its driver makes the outline with `ast` and `inspect`.

use super::Language;
use super::build::{Build, words};
use super::tool::Tool;
use crate::cli::failure::Failure;
use crate::cli::judge::executable::{Driver, Executable};
use crate::judge::{Function, Isolation};

pub(super) const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    tool: Tool {
        // The wheel's command sets it to its own interpreter.
        variable: Some("STRIPWISE_PYTHON"),
        commands: if cfg!(windows) { &["python", "py -3", "python3"] } else { &["python3", "python"] },
        own_path: Some(&["-c", PRINT_OWN_PATH]),
    },
    specimen: "print(42)\n",
    build,
};

const PRINT_OWN_PATH: &str = "import sys; sys.version_info >= (3, 7) or sys.exit('it is older than Python 3.7'); print(sys.executable)";
const DRIVER_FILES: [(&str, &str); 3] = [
    ("stripwise_driver.py", include_str!("../../../../drivers/python/stripwise_driver.py")),
    ("stripwise_load.py", include_str!("../../../../drivers/python/stripwise_load.py")),
    ("stripwise_outline.py", include_str!("../../../../drivers/python/stripwise_outline.py")),
];
/// A fresh copy is a fork.
const ISOLATIONS: &[Isolation] = if cfg!(unix) {
    &[Isolation::Reused, Isolation::Fresh, Isolation::NewProcess]
} else {
    &[Isolation::Reused, Isolation::NewProcess]
};

fn build(build: &Build) -> Result<Executable, Failure> {
    build.write("source.py", &build.source.text)?;
    for (name, text) in DRIVER_FILES {
        build.write(name, text)?;
    }
    let arguments = words!["-B", build.path("stripwise_driver.py"), &build.source.absolute_path];
    let words = [build.tool, &arguments].concat();
    let outline = build.script_outline(&[words.clone(), words!["outline"]].concat())?;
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
