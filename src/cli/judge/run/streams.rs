//! The files through which a run gets its input and gives its results.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// More standard output than this is no answer, and ends the run.
const MOST_OUTPUT: u64 = 1 << 20;
/// How much of the end of standard error is kept. It holds the longest trace that Java prints.
const KEPT_ERRORS: u64 = 1 << 18;

pub struct Streams<'a> {
    folder: &'a Path,
    output: File,
    errors: File,
    /// The end of what `errors` held when it was last emptied.
    earlier: Vec<u8>,
}

impl<'a> Streams<'a> {
    /// The files are new, so nothing that is left of an earlier run can write to them.
    pub fn new(folder: &'a Path, input: &str) -> io::Result<Self> {
        for name in ["input", "output", "errors"] {
            let _ = fs::remove_file(folder.join(name));
        }
        fs::write(folder.join("input"), input)?;
        let (output, errors) =
            (File::create_new(folder.join("output"))?, File::create_new(folder.join("errors"))?);
        Ok(Self { folder, output, errors, earlier: Vec::new() })
    }

    pub fn folder(&self) -> &Path {
        self.folder
    }

    /// The program's standard input, output and error.
    pub fn ends(&self) -> io::Result<[File; 3]> {
        let append = |name: &str| File::options().append(true).open(self.folder.join(name));
        Ok([File::open(self.folder.join("input"))?, append("output")?, append("errors")?])
    }

    /// What a resident program has reported since the last call.
    pub fn take_status(&self) -> Option<i32> {
        let path = self.folder.join("status");
        let status = fs::read_to_string(&path).ok()?.strip_suffix('\n')?.trim().parse().ok()?;
        fs::remove_file(path).ok().map(|()| status)
    }

    /// Whether there is too much output. It also keeps standard error from filling the disk.
    pub fn is_flooded(&mut self) -> io::Result<bool> {
        if self.errors.metadata()?.len() > 16 * KEPT_ERRORS {
            self.earlier = tail(&self.errors)?;
            self.errors.set_len(0)?;
        }
        Ok(self.output.metadata()?.len() > MOST_OUTPUT)
    }

    pub fn output(&self) -> io::Result<String> {
        let mut bytes = Vec::new();
        (&self.output).take(MOST_OUTPUT).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// Without the line in which a JVM repeats the options that it was given.
    pub fn errors(&self) -> io::Result<String> {
        let bytes = [&self.earlier[..], &tail(&self.errors)?].concat();
        let text = String::from_utf8_lossy(&bytes);
        Ok(text
            .split_inclusive('\n')
            .filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS"))
            .collect())
    }
}

fn tail(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(KEPT_ERRORS)))?;
    file.take(2 * KEPT_ERRORS).read_to_end(&mut bytes)?;
    Ok(bytes)
}
