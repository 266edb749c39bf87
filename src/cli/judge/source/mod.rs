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
mod tokens;

use std::fs;
use std::path::{Path, PathBuf};

use self::build::Build;
use super::executable::Executable;
use super::process::Supervisor;
use crate::cli::failure::Failure;

struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    build: fn(&Build) -> Result<Executable, Failure>,
}

const LANGUAGES: &[Language] = &[
    Language { name: "C++", extensions: &["cpp", "cc", "cxx", "c++"], build: cpp::build },
    Language { name: "Java", extensions: &["java"], build: java::build },
    Language { name: "Python", extensions: &["py"], build: python::build },
    Language { name: "JavaScript", extensions: &["js", "cjs", "mjs"], build: javascript::build },
    Language { name: "C", extensions: &["c"], build: |build| compiled::C.build(build) },
    Language { name: "Go", extensions: &["go"], build: |build| compiled::GO.build(build) },
    Language { name: "Rust", extensions: &["rs"], build: |build| compiled::RUST.build(build) },
];

pub struct Source {
    /// As the user gave it.
    path: PathBuf,
    absolute_path: PathBuf,
    language: &'static Language,
    /// Without its `CUT HERE` regions.
    text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let language = language_of(path)?;
        let unreadable = |error| Failure::file("read", path, &error);
        let bytes = fs::read(path).map_err(unreadable)?;
        let text = cut_here::remove_regions(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'));
        Ok(Self {
            path: path.into(),
            absolute_path: std::path::absolute(path).map_err(unreadable)?,
            language,
            text: text.map_err(|problem| Failure::input(problem).at(path.display()))?,
        })
    }

    pub fn build(&self, supervisor: &Supervisor, memory_limit: Option<u64>) -> Result<Executable, Failure> {
        let build = Build::new(self, supervisor, memory_limit)?;
        let executable = (self.language.build)(&build)?;
        Ok(Executable { origin: Some(build.into_origin()), ..executable })
    }

    /// Where the files are that it includes or imports.
    fn folder(&self) -> &Path {
        self.absolute_path.parent().unwrap_or(&self.absolute_path)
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
