//! Runs every `console` block in the README and the docs, each file in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::PROGRAM;

#[test]
fn transcripts_show_what_the_program_prints() {
    let path =
        format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for doc in
        docs.filter(|doc| doc.extension().is_some_and(|end| end == "md")).chain([PathBuf::from("README.md")])
    {
        let (text, folder) = (fs::read_to_string(&doc).unwrap(), tempfile::tempdir().unwrap());
        for block in text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap()) {
            for exchange in block.split("\n$ ").skip(1) {
                let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
                let mut shell = Command::new("sh");
                let output = shell
                    .args(["-c", &format!("exec 2>&1; {command}")])
                    .env("PATH", &path)
                    .current_dir(&folder)
                    .output()
                    .unwrap();
                assert_eq!(
                    String::from_utf8_lossy(&output.stdout).trim_end(),
                    expected.trim_end(),
                    "{}: {command}",
                    doc.display()
                );
                commands += 1;
            }
        }
    }
    assert!(commands > 20);
}
