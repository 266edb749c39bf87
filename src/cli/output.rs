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
    let write = |file: &File| {
        let mut out = BufWriter::new(file);
        write!(out, "{content}").and_then(|()| out.flush())
    };
    let replace = || {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A device or a pipe.
            return write(&File::create(path)?);
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let new = tempfile::Builder::new()
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
        if let Some(old) = old {
            File::options().append(true).open(path)?;
            new.as_file().set_permissions(old.permissions())?;
        }
        write(new.as_file())?;
        Ok(new.persist(target).map(drop)?)
    };
    replace().map_err(|error: io::Error| Failure::file("write", path, &error))
}
