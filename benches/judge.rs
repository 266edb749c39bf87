//! The judge on right solutions, compilation included. It needs g++, Java and Python. Every run must end
//! in `AC`, with all its cases tried.

use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_stripwise");
const CLASSES: [&str; 3] = ["RemoveGame.cpp", "RemoveGame.java", "RemoveGame.py"];

fn main() {
    divan::main();
}

fn run(arguments: &str) -> String {
    let mut command = Command::new(PROGRAM);
    let output = command.args(arguments.split(' ')).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn stress(game: &str, arguments: &str) {
    let report = run(&format!("{game} stress --seed 1 --time-budget 0 {arguments}"));
    assert!(report.starts_with("AC: all "), "{report}");
}

#[divan::bench(args = CLASSES, sample_count = 5, sample_size = 1)]
fn class_on_20_000_cases(class: &str) {
    stress("remove", &format!("--cases 20000 benches/classes/{class}"));
}

#[divan::bench(args = CLASSES, sample_count = 5, sample_size = 1)]
fn class_on_the_default_run(class: &str) {
    stress("remove", &format!("benches/classes/{class}"));
}

#[divan::bench(args = ["remove", "banner"], sample_count = 3, sample_size = 1)]
fn tutorial_on_the_default_run(game: &str) {
    stress(game, &format!("examples/{game}.py"));
}

#[divan::bench(args = ["remove", "banner"], max_time = 1)]
fn draw_500_cases(game: &str) {
    assert_eq!(run(&format!("{game} gen --seed 1 --cases 500")).lines().count(), 500);
}
