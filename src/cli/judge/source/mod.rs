//! From a source file to an [`Executable`].
//!
//! Each language builds a copy of the file in a temporary folder, and asks its own tools for the
//! [`Outline`](crate::judge::Outline). Which function to judge is not decided here.

mod build;
mod calls;
mod compiled;
mod cpp;
mod cut_here;
mod definitions;
mod java;
mod javascript;
mod python;
mod specimen;
mod tokens;
mod tool;

use std::fs;
use std::path::{Path, PathBuf};

use self::build::Build;
use self::tool::Tool;
use super::executable::{Executable, Words};
use super::process::Supervisor;
use crate::cli::failure::Failure;

struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    tool: Tool,
    /// A program that prints 42, and that any sound tool can build and run.
    specimen: &'static str,
    build: fn(&Build) -> Result<Executable, Failure>,
}

const LANGUAGES: &[Language] = &[
    cpp::CPP,
    java::JAVA,
    python::PYTHON,
    javascript::JAVASCRIPT,
    compiled::C,
    compiled::GO,
    compiled::RUST,
];

pub struct Source {
    /// As the user gave it.
    path: PathBuf,
    absolute_path: PathBuf,
    /// Where the files are that it includes or imports.
    folder: PathBuf,
    language: &'static Language,
    /// Without its `CUT HERE` regions.
    text: String,
}

/// The tools that have been found for a source file's language.
pub struct Toolchain<'a> {
    source: &'a Source,
    supervisor: &'a Supervisor,
    /// The compiler or the interpreter.
    command: Words,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let language = language_of(path)?;
        let unreadable = |error| Failure::file("read", path, &error);
        let bytes = fs::read(path).map_err(unreadable)?;
        let text = cut_here::remove_regions(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'));
        let absolute_path = std::path::absolute(path).map_err(unreadable)?;
        Ok(Self {
            path: path.into(),
            folder: absolute_path.parent().unwrap_or(&absolute_path).into(),
            absolute_path,
            language,
            text: text.map_err(|problem| Failure::input(problem).at(path.display()))?,
        })
    }

    pub fn find_toolchain<'a>(&'a self, supervisor: &'a Supervisor) -> Result<Toolchain<'a>, Failure> {
        let command = self.language.tool.find(self, supervisor)?;
        Ok(Toolchain { source: self, supervisor, command })
    }
}

impl Toolchain<'_> {
    pub fn build(&self, memory_limit: Option<u64>) -> Result<Executable, Failure> {
        let build = Build::new(self, memory_limit)?;
        let executable = (self.source.language.build)(&build)?;
        Ok(Executable { origin: Some(build.into_origin()), ..executable })
    }
}

fn language_of(path: &Path) -> Result<&'static Language, Failure> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if let Some(language) =
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    {
        return Ok(language);
    }
    let known: Vec<String> =
        LANGUAGES.iter().map(|language| format!("{} (.{})", language.name, language.extensions[0])).collect();
    Err(Failure::input(format_args!(
        "{} is not a source file in {}; give any other program after `--`, as in `-- ./a.out`",
        path.display(),
        known.join(", ")
    )))
}
