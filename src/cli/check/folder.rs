//! Finds the tests in a folder, in any of the layouts that judges use.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use crate::cli::failure::{Failure, note};

/// Folders whose files test a problem's validator or checker, in Kattis's and Polygon's packages.
const TOOL_TESTS: [&str; 6] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_output",
    "validator-tests",
    "checker-tests",
];

pub struct Test {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// The tests in `folder` and its subfolders. Other files are named on standard error.
pub fn tests(folder: &Path) -> Result<Vec<Test>, Failure> {
    let mut paths = Vec::new();
    list_files(folder, &mut HashSet::new(), &mut paths)?;

    let mut by_test = BTreeMap::<PathBuf, Files>::new();
    for path in paths {
        match path.strip_prefix(folder).ok().and_then(test_of) {
            Some((test, role)) => by_test.entry(test).or_default().add(role, path)?,
            None => pass_over(&path, "it is not named like a test"),
        }
    }

    let mut tests = Vec::new();
    for Files { input, answer, output } in by_test.into_values() {
        let Some(input) = input else {
            for path in [answer, output].into_iter().flatten() {
                pass_over(&path, "it has no input");
            }
            continue;
        };
        if let (Some(_), Some(output)) = (&answer, &output) {
            pass_over(output, "the test has an answer file");
        }
        tests.push(Test { input, answer: answer.or(output) });
    }
    Ok(tests)
}

fn pass_over(path: &Path, why: &str) {
    note(format_args!("passed over {}: {why}", path.display()));
}

#[derive(Clone, Copy)]
enum Role {
    Input,
    Answer,
    /// It serves as the answer if there is none. Beside one, it is some solution's output.
    Output,
}

impl Role {
    /// What a folder's name, the start of a file's name or its extension says about the file.
    fn named(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "in" | "inp" | "input" | "inputs" => Some(Self::Input),
            "ans" | "answer" | "answers" => Some(Self::Answer),
            "out" | "output" | "outputs" => Some(Self::Output),
            _ => None,
        }
    }
}

/// The files of one test.
#[derive(Default)]
struct Files {
    input: Option<PathBuf>,
    answer: Option<PathBuf>,
    output: Option<PathBuf>,
}

impl Files {
    fn add(&mut self, role: Role, path: PathBuf) -> Result<(), Failure> {
        let slot = match role {
            Role::Input => &mut self.input,
            Role::Answer => &mut self.answer,
            Role::Output => &mut self.output,
        };
        if let Some(other) = slot {
            return Err(Failure::input(format_args!(
                "{} and {} belong to the same test; keep one",
                other.display(),
                path.display()
            )));
        }
        *slot = Some(path);
        Ok(())
    }
}

/// A name that all the files of a test share, and this file's role. `path` is within the folder.
fn test_of(path: &Path) -> Option<(PathBuf, Role)> {
    let mut test = PathBuf::new();
    let mut folder_role = None;
    for folder in path.parent()? {
        match Role::named(&folder.to_string_lossy()) {
            Some(role) => {
                folder_role = Some(role);
                test.push("input");
            }
            None => test.push(folder),
        }
    }

    let stem = path.file_stem()?.to_string_lossy();
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let number = stem.trim_start_matches(char::is_alphabetic);
    let letters = &stem[..stem.len() - number.len()];
    let (name, role) = if let Some(role) = Role::named(&extension) {
        // NAME.in, NAME.ans
        (format!("{stem}.in"), role)
    } else if extension == "a" {
        // 01.a
        (stem.to_string(), Role::Answer)
    } else if let ("txt" | "", Some(role)) = (extension.as_str(), Role::named(letters)) {
        // input1.txt, output1.txt
        (format!("in{number}.txt"), role)
    } else if let Some(role) = folder_role {
        // input/NAME, output/NAME
        (stem.to_string(), role)
    } else if extension.is_empty() && letters.is_empty() {
        // 01
        (stem.to_string(), Role::Input)
    } else {
        return None;
    };
    Some((test.join(name), role))
}

/// Adds the files under `folder` to `files`. Links are followed, but no folder is read twice.
fn list_files(
    folder: &Path,
    visited: &mut HashSet<PathBuf>,
    files: &mut Vec<PathBuf>,
) -> Result<(), Failure> {
    let cannot_read = |error| Failure::file("read", folder, &error);
    let is_new = visited.insert(folder.canonicalize().map_err(cannot_read)?);
    if !is_new {
        note(format_args!("passed over {}, which links to a folder that has been read", folder.display()));
        return Ok(());
    }
    for path in entries(folder).map_err(cannot_read)? {
        if is_left_out(&path) {
            continue;
        }
        if path.is_dir() {
            list_files(&path, visited, files)?;
        } else {
            files.push(path);
        }
    }
    Ok(())
}

/// A folder's entries by name. Links come last, so that a folder is read under its own name.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        paths.push(entry?.path());
    }
    paths.sort_by_cached_key(|path| (path.is_symlink(), path.clone()));
    Ok(paths)
}

/// Whether a file or a folder is known to hold no tests of solutions.
fn is_left_out(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Polygon numbers its stress settings like tests.
    let is_polygon_stresses = name == "stresses" && path.with_file_name("problem.xml").is_file();
    name.starts_with('.') || TOOL_TESTS.contains(&&*name) || is_polygon_stresses
}
