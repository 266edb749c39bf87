//! Answers as lines of text or JSON, and files that are replaced whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::Serialize;

use super::failure::Failure;

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

#[inline]
pub fn line(out: &mut impl Write, value: &(impl Display + Serialize), json: bool) -> io::Result<()> {
    if json { json_line(out, value) } else { writeln!(out, "{value}") }
}

/// Writes beside the file and then renames, so that a failure leaves the old one as it was.
pub fn save(path: &Path, content: impl Display) -> Result<(), Failure> {
    replace(path, &content).map_err(|error| Failure::file("write", path, &error))
}

fn replace(path: &Path, content: &impl Display) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced.
        return write(&File::create(path)?, content);
    }
    // A link stays, and the file that it leads to is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    let new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        // Renaming would replace even a read-only file, so this checks that it may be written.
        File::options().append(true).open(path)?;
        new.as_file().set_permissions(old.permissions())?;
    }
    write(new.as_file(), content)?;
    new.persist(target)?;
    Ok(())
}

fn write(file: &File, content: &impl Display) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write!(out, "{content}")?;
    out.flush()
}
