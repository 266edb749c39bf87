//! From a source file to a program that can be run.

mod entry;
mod language;
mod outline;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use entry::Entry;
use language::{LANGUAGES, Language};
use outline::Outline;
use tempfile::TempDir;

use super::run::{Allowed, Family, Launch, Program, Unstarted, heap};
use super::solution::Solution;
use super::statement::Statement;
use crate::Monitor;
use crate::cli::failure::Failure;

/// How much of a compiler's complaint is shown.
const ERROR_LINES: usize = 40;

pub struct Source<'a> {
    path: &'a Path,
    original: PathBuf,
    language: &'static Language,
    text: String,
    outline: Outline<'static>,
    statement: &'static Statement,
}

/// What the names in a recipe stand for.
struct Names(Vec<(&'static str, OsString)>);

impl Names {
    /// Values are put into words, so their own spaces and braces mean nothing.
    fn word(&self, template: &str) -> OsString {
        let mut word = OsString::new();
        for (at, part) in template.split(['{', '}']).enumerate() {
            let value = self.0.iter().find(|(name, _)| at % 2 == 1 && *name == part);
            word.push(value.map_or(part.as_ref(), |(_, value)| value.as_os_str()));
        }
        word
    }

    fn command(&self, template: &str) -> Launch {
        let words = template.split(' ').map(|word| self.word(word)).collect();
        Launch { words, is_confined: true, ..Launch::default() }
    }
}

impl<'a> Source<'a> {
    pub fn read(path: &'a Path, statement: &'static Statement) -> Result<Self, Failure> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(language) = LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension))
        else {
            let known: Vec<String> = LANGUAGES
                .iter()
                .map(|language| format!("{} (.{})", language.name, language.extensions[0]))
                .collect();
            return Err(Failure::input(format_args!(
                "{} is not a source file in {}; give any other program after `--`, as in `-- ./a.out`",
                path.display(),
                known.join(", ")
            )));
        };
        let unreadable = |error| Failure::file("read", path, &error);
        let (bytes, original) =
            (fs::read(path).map_err(unreadable)?, std::path::absolute(path).map_err(unreadable)?);
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
        Ok(Self { path, original, language, outline: Outline::new(&text, &language.syntax), text, statement })
    }

    /// The ways in which to run it, the likeliest first. Each is built when it is taken.
    pub fn solutions<'b>(
        &self,
        function: Option<&str>,
        is_program: bool,
        memory: Option<u64>,
        (family, monitor): (&'b Family, &'b Monitor),
    ) -> Result<impl Iterator<Item = Result<Solution<'b>, Failure>>, Failure> {
        let entries = entry::entries(&self.outline, self.language, self.statement, function, is_program);
        let entries = entries.map_err(|problem| Failure::input(problem).at(self.path.display()))?;
        Ok(entries.into_iter().map(move |entry| {
            let unusable = |error| Failure::file("use a temporary folder in", &env::temp_dir(), &error);
            let build = TempDir::with_prefix("stripwise-").map_err(unusable)?;
            let is_resident = self.language.can_stay && !self.outline.has(self.language.syntax.unshared);
            let names = self.names(&entry, build.path(), is_resident, memory);
            self.copy(&names, build.path()).map_err(unusable)?;
            let (recipe, function) = match &entry {
                Entry::Program(_) => (&self.language.program, None),
                Entry::Function(function, order) => {
                    let arguments: Vec<&str> = order.iter().map(|&at| self.statement.values[at][0]).collect();
                    (
                        &self.language.function,
                        Some(format!("{}({})", entry::path(function), arguments.join(", "))),
                    )
                }
            };
            let is_other = |other: &String| !matches!(entry, Entry::Function(called, _) if entry::path(called) == *other);
            let fitting = entry::fitting(&self.outline, self.statement).into_iter();
            let uncalled = fitting.map(|(other, _)| entry::path(other)).filter(is_other).collect();
            self.build(recipe.builds, &names, family, monitor)?;
            let launch =
                Launch { is_resident, is_muted: function.is_some(), memory, ..names.command(recipe.run) };
            Ok(Solution::built(Program::new(launch, family, monitor), self.path, (function, uncalled), build))
        }))
    }

    fn names(&self, entry: &Entry, build: &Path, is_resident: bool, memory: Option<u64>) -> Names {
        let (language, syntax) = (self.language, &self.language.syntax);
        let (function, order) = match entry {
            Entry::Program(main) => (*main, &[][..]),
            Entry::Function(function, order) => (Some(*function), &order[..]),
        };
        let (scopes, name) = function.map_or((&[][..], ""), |function| (&function.scopes, &function.name));
        let package = self.outline.outermost(syntax.package).map(|package| format!("{package}."));
        let order: Vec<String> = order.iter().map(usize::to_string).collect();
        let mut names = Names(vec![
            ("build", build.into()),
            ("original", self.original.clone().into()),
            ("folder", self.original.parent().unwrap_or(build).into()),
            ("public", self.outline.outermost(syntax.public).unwrap_or("Source").into()),
            ("scope", (package.unwrap_or_default() + &scopes.join(language.separator)).into()),
            ("name", name.into()),
            ("order", order.join(",").into()),
            ("mode", if is_resident { "resident" } else { "once" }.into()),
            ("heap", heap(memory.unwrap_or(16 << 30)).to_string().into()),
        ]);
        let callee = match entry {
            Entry::Program(_) => OsString::new(),
            Entry::Function(function, _) if function.is_method => names.word(language.method),
            Entry::Function(..) => [scopes, &[name.into()]].concat().join(language.separator).into(),
        };
        names.0.extend([("callee", callee), ("copy", build.join(names.word(language.copy)).into())]);
        names
    }

    fn copy(&self, names: &Names, build: &Path) -> io::Result<()> {
        let is_bare = self.outline.has(r"\bSolution\b") && !self.outline.has(self.language.syntax.import);
        fs::write(
            names.word("{copy}"),
            [if is_bare { self.language.prelude } else { "" }, &self.text].concat(),
        )?;
        self.language.drivers.iter().try_for_each(|(name, driver)| fs::write(build.join(name), driver))
    }

    /// If no command succeeds, the errors are those of the first.
    fn build(
        &self,
        commands: &[&str],
        names: &Names,
        family: &Family,
        monitor: &Monitor,
    ) -> Result<(), Failure> {
        let mut errors = None;
        for command in commands {
            let compiler = Program::new(names.command(command), family, monitor);
            let run = compiler.run("", Allowed::Shared(Duration::MAX));
            let run = run.map_err(|unstarted| unstarted.failure(&compiler, Some(self.path)))?;
            if run.is_clean() {
                return Ok(());
            }
            errors.get_or_insert(run.errors + &run.output);
        }
        let Some(errors) = errors else { return Ok(()) };
        let errors = errors.replace(&*names.word("{copy}").to_string_lossy(), &self.path.to_string_lossy());
        let lines = errors
            .lines()
            .filter(|line| !line.starts_with("In file included from") || !line.contains("call.cpp"));
        Err(Unstarted::broken(self.path, &lines.take(ERROR_LINES).collect::<Vec<_>>().join("\n")))
    }
}
