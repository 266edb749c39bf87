//! The judge on 500 cases, compilation included, beside a process for each case. It needs g++, Java and
//! Python. Every run must end in `AC`.

use std::fs;
use std::path::Path;
use std::process::Command;

use divan::Bencher;

const PROGRAM: &str = env!("CARGO_BIN_EXE_stripwise");
const LANGUAGES: [&str; 3] = ["cpp", "java", "python"];

fn main() {
    divan::main();
}

fn run(folder: &Path, program: &str, arguments: &str) -> String {
    let output = Command::new(program).args(arguments.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Puts a right TopCoder class into `folder`, and returns its file's name.
fn class(language: &str, folder: &Path) -> String {
    let name = format!("RemoveGame.{}", if language == "python" { "py" } else { language });
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/classes").join(&name), folder.join(&name))
        .unwrap();
    name
}

fn stress(folder: &Path, solution: &str) {
    let verdict = run(folder, PROGRAM, &format!("remove stress --seed 1 {solution}"));
    assert!(verdict.starts_with("AC: all 500 cases"), "{verdict}");
}

#[divan::bench(args = LANGUAGES, sample_count = 5, sample_size = 1)]
fn source_file(bencher: Bencher, language: &str) {
    let folder = tempfile::tempdir().unwrap();
    let name = class(language, folder.path());
    bencher.bench_local(|| stress(folder.path(), &name));
}

#[divan::bench(args = LANGUAGES, sample_count = 1, sample_size = 1)]
fn process_for_each_case(bencher: Bencher, language: &str) {
    let (driver, build, command) = match language {
        "cpp" => ("driver.cpp", Some(("g++", "-O2 -o solution driver.cpp")), "./solution"),
        "java" => ("Driver.java", Some(("javac", "Driver.java RemoveGame.java")), "java -cp . Driver"),
        _ => ("driver.py", None, "python3 driver.py"),
    };
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    class(language, folder);
    fs::write(folder.join(driver), run(folder, PROGRAM, &format!("remove driver {language}"))).unwrap();
    bencher.bench_local(|| {
        if let Some((compiler, arguments)) = build {
            run(folder, compiler, arguments);
        }
        stress(folder, &format!("-- {command}"));
    });
}

#[divan::bench(args = ["remove", "banner"], max_time = 1)]
fn draw_500_cases(game: &str) {
    assert_eq!(
        run(Path::new("."), PROGRAM, &format!("{game} gen --seed 1 --cases 500")).lines().count(),
        500
    );
}
