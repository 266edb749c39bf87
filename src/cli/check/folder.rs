//! Finds the tests in a folder, in any of the layouts that judges use.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use crate::cli::failure::{Failure, note};

/// In the order of precedence between answers.
#[derive(Clone, Copy)]
enum Role {
    Input,
    Answer,
    Output,
}

/// What a folder, the start of a file's name or its extension says about the file.
fn role(word: &str) -> Option<Role> {
    match &*word.to_lowercase() {
        "in" | "inp" | "input" | "inputs" => Some(Role::Input),
        "ans" | "answer" | "answers" => Some(Role::Answer),
        "out" | "output" | "outputs" => Some(Role::Output),
        _ => None,
    }
}

/// The name of the test that a file belongs to, and its role there. `path` is within the folder.
fn test_of(path: &Path) -> Option<(PathBuf, Role)> {
    let (folders, stem) =
        (path.parent()?.iter().map(|name| name.to_string_lossy()), path.file_stem()?.to_string_lossy());
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (start, number) =
        stem.split_at(stem.find(|symbol: char| !symbol.is_alphabetic()).unwrap_or(stem.len()));
    let by_folder = folders.clone().filter_map(|name| role(&name)).next_back();
    let (name, role_here) = match (&*extension, role(&extension), role(start)) {
        (_, Some(role), _) => (format!("{stem}.in"), role),
        ("a", ..) => (stem.to_string(), Role::Answer),
        ("txt" | "", _, Some(role)) => (format!("in{number}.txt"), role),
        ("", ..) if by_folder.is_none() && start.is_empty() => (stem.to_string(), Role::Input),
        _ => (stem.to_string(), by_folder?),
    };
    let folders = folders.map(|name| if role(&name).is_some() { "input".into() } else { name.into_owned() });
    Some((folders.chain([name]).collect(), role_here))
}

/// Every file under `folder`, but for dot files and Kattis's invalid tests. Links are followed.
fn files(folder: &Path, seen: &mut HashSet<PathBuf>, found: &mut Vec<PathBuf>) -> Result<(), Failure> {
    let cannot_read = |error| Failure::file("read", folder, &error);
    if !seen.insert(folder.canonicalize().map_err(cannot_read)?) {
        note(format_args!("passed over {}, which links to a folder that has been read", folder.display()));
        return Ok(());
    }
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(cannot_read)?;
    paths.sort_by_key(|path| (path.is_symlink(), path.clone()));
    for path in paths {
        match &*path.file_name().unwrap_or_default().to_string_lossy() {
            "invalid_input" | "invalid_inputs" | "invalid_answer" | "invalid_output" => {}
            name if name.starts_with('.') => {}
            _ if path.is_dir() => files(&path, seen, found)?,
            _ => found.push(path),
        }
    }
    Ok(())
}

/// Each test's input with its answer file, if it has one. Every other file is named as passed over.
pub fn tests(folder: &Path) -> Result<Vec<(PathBuf, Option<PathBuf>)>, Failure> {
    let (mut paths, mut tests) = (Vec::new(), BTreeMap::<PathBuf, [Option<PathBuf>; 3]>::new());
    let pass_over = |path: &PathBuf, why: &str| note(format_args!("passed over {}: {why}", path.display()));
    files(folder, &mut HashSet::new(), &mut paths)?;
    for path in paths {
        let Some((test, role)) = path.strip_prefix(folder).ok().and_then(test_of) else {
            pass_over(&path, "it is not named like a test");
            continue;
        };
        if let Some(twin) = tests.entry(test).or_default()[role as usize].replace(path.clone()) {
            return Err(Failure::input(format_args!(
                "{} and {} belong to the same test; keep one",
                twin.display(),
                path.display()
            )));
        }
    }
    let pair = |[input, answer, output]: [Option<PathBuf>; 3]| {
        let mut answers = answer.into_iter().chain(output);
        let test = input.map(|input| (input, answers.next()));
        answers.for_each(|path| {
            pass_over(&path, if test.is_some() { "the test has an answer file" } else { "it has no input" })
        });
        test
    };
    Ok(tests.into_values().filter_map(pair).collect())
}
