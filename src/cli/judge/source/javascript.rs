//! JavaScript, run by Node. Its driver makes the outline from the values that the file defines.

use super::Language;
use super::build::{Build, words};
use super::tool::Tool;
use crate::cli::failure::Failure;
use crate::cli::judge::executable::{Driver, Executable};
use crate::judge::{Function, Isolation};

pub(super) const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    tool: Tool { variable: None, commands: &["node"], own_path: Some(&["-p", "process.execPath"]) },
    specimen: "console.log('42');\n",
    build,
};

const DRIVER_FILES: [(&str, &str); 3] = [
    ("dev-stdin.cjs", include_str!("../../../../drivers/javascript/dev-stdin.cjs")),
    ("driver.mjs", include_str!("../../../../drivers/javascript/driver.mjs")),
    ("solution.mjs", include_str!("../../../../drivers/javascript/solution.mjs")),
];

fn build(build: &Build) -> Result<Executable, Failure> {
    for (name, text) in DRIVER_FILES {
        build.write(name, text)?;
    }
    let mut node = build.tool.to_vec();
    if cfg!(target_os = "linux") {
        // Node counts its stack in KiB, and must not count on more than the system gives.
        node.push("--stack-size=65536".into());
    }
    if cfg!(windows) {
        node.extend(words!["--require", build.path("dev-stdin.cjs")]);
    }
    let source = &build.source.absolute_path;
    let words = [node.clone(), words![build.path("driver.mjs"), source]].concat();
    let outline = build.script_outline(&[words.clone(), words!["outline"]].concat())?;
    // A module can be loaded only once in a process.
    let is_module = source.extension().is_some_and(|extension| extension == "mjs");
    Ok(Executable {
        programs: vec![[node, words![source]].concat()],
        driver: Some(Driver {
            words,
            reads_environment: false,
            function_targets: outline.functions.iter().map(Function::path).collect(),
            program_targets: Vec::new(),
            function_isolations: if is_module {
                &[Isolation::Reused, Isolation::NewProcess]
            } else {
                &[Isolation::Reused, Isolation::Fresh, Isolation::NewProcess]
            },
            program_isolations: &[Isolation::NewProcess],
        }),
        outline,
        origin: None,
    })
}
