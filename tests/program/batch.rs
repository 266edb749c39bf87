use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::{feed, finish, run, start};

#[test]
fn json_objects() {
    assert_eq!(run("remove count o??x 2 --json").last_object(), json!({ "count": "2" }));
    assert_eq!(
        run("remove solve oxxxxoooox --json").last_object(),
        json!({ "outcome": "Ciel 2", "winner": "Ciel", "left": 2 })
    );
    assert_eq!(run("banner solve 00100 -n 2 -x 2 --json").last_object(), json!({ "outcome": "Samuel" }));
    assert_eq!(
        run("banner threshold 00100 -n 2 --json").last_object(),
        json!({ "outcome": "Samuel", "threshold": 2 })
    );
    assert_eq!(
        run("banner threshold 00100 -n 3 --json").last_object(),
        json!({ "outcome": "Tie", "threshold": null })
    );
    let huge = run(&format!("banner threshold -n 1 --json --runs {}", ["1000000000000000000"; 20].join(",")));
    assert!(huge.out.contains("\"threshold\":20000000000000000000}"));
    assert_eq!(
        run("banner table -n 2 -x 3 --up-to 7 --json").out.lines().last(),
        Some(r#"{"cells":7,"nim":1,"outcome":"Tina"}"#)
    );
}

#[test]
fn a_case_on_an_open_pipe_is_answered_at_once() {
    for (command, exchanges) in [
        ("remove count", [("o??x 2\n", "2\n"), ("o??x\r\n3\r\n", "1\n")]),
        ("banner solve", [("10\n2 1 1\n", "Tina\n"), ("s=00100 T=5 N=2 X=2\n", "Samuel\n")]),
        ("banner solve", [("2\n1 1 1 1\n", "Tie\n"), ("0000 4 2 1\n", "Tina\n")]),
    ] {
        let mut child = start(command, &[]);
        let mut answers = BufReader::new(child.stdout.take().unwrap());
        for (case, expected) in exchanges {
            child.stdin.as_mut().unwrap().write_all(case.as_bytes()).unwrap();
            let mut answer = String::new();
            answers.read_line(&mut answer).unwrap();
            assert_eq!(answer, expected);
        }
        assert_eq!(finish(child).code, 0);
    }
}

#[test]
fn a_slip_on_an_open_pipe_is_reported_at_once() {
    let mut child = start("remove count", &[]);
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"0??x\n").unwrap();
    finish(child).is_refused("line 1, column 1");
}

#[test]
fn the_library_returns_its_exit_code() {
    let code = |words: &[&str]| stripwise::cli::run(["stripwise"].iter().chain(words).map(Into::into));
    assert_eq!(code(&["--version"]), 0);
    assert_eq!(code(&["remove", "no-such-command"]), 2);
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(b"o?0x 2\n").unwrap();
    assert_eq!(code(&["remove", "count", "--threads", "2", "--input", file.path().to_str().unwrap()]), 2);
}

#[test]
fn order_does_not_depend_on_the_threads() {
    let mut rng = fastrand::Rng::with_seed(1);
    // A few cases are hard enough to be put off.
    let lengths: Vec<usize> =
        (0..5_000).map(|at| if at % 1_700 == 9 { 310 + at % 7 } else { rng.usize(1..90) }).collect();
    let cases: String = lengths.iter().map(|&cells| format!("{} {cells} 3\n", "0".repeat(cells))).collect();
    let alone = feed("banner threshold --threads 1", &cases);
    assert_eq!(alone.out.lines().count(), lengths.len());
    assert_eq!(alone.out.lines().nth(9), Some(&*run("banner threshold --runs 312 -n 3").words()));
    for threads in [2, 7] {
        assert_eq!(feed(&format!("banner threshold --threads {threads}"), &cases).words(), alone.words());
    }
}

#[test]
fn a_limit_gives_unknown_and_the_batch_goes_on() {
    let cases = format!("00100 5 2\n{} 900 3\n0000 4 2\n", "0".repeat(900));
    let ran = feed("banner threshold --timeout 0.2", &cases);
    assert_eq!((ran.code, &*ran.out), (3, "Samuel 2\nUnknown\nTina 1\n"));
    assert!(
        ran.err.contains(
            "line 2: the time limit was reached. Tina wins if X is large enough; the threshold is between"
        ),
        "{ran:?}"
    );

    let unknown = &feed("banner threshold --memory 1MiB --json", &cases).objects()[1];
    assert_eq!([&unknown["outcome"], &unknown["limit"], &unknown["winner"]], ["Unknown", "memory", "Tina"]);
    assert!(unknown["at_least"].as_u64().unwrap() < unknown["at_most"].as_u64().unwrap());
}

#[test]
fn a_case_that_fits_the_memory_alone_fits_in_a_batch() {
    let case = format!("o{}x 50\n", "??o???x".repeat(1_700));
    let fits = |&size: &u32| feed(&format!("remove count --memory {size}KiB"), &case).code == 0;
    let alone = |&size: &u32| run(&format!("remove count --memory {size}KiB {}", case.trim())).code == 0;
    let least = (1_024..).step_by(256).find(alone).unwrap();
    assert!(least > 1_024 && fits(&least));
    assert_eq!(
        feed(&format!("remove count --memory {least}KiB"), case.repeat(3)).words().split(' ').count(),
        3
    );
}

#[test]
#[cfg(target_os = "linux")]
fn threads_that_cannot_start_are_done_without() {
    let cases = format!("{} 300 3\n", "0".repeat(300));
    for (command, input) in
        [("banner threshold", &*cases), ("remove count", &format!("o{}x 9\n", "??o?x".repeat(900)))]
    {
        let mut program = std::process::Command::new(crate::PROGRAM);
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).and_then(|()| std::io::Seek::rewind(&mut file)).unwrap();
        // No address space holds a stack of this size.
        program
            .args(command.split(' '))
            .args(["--threads", "4"])
            .env("RUST_MIN_STACK", (1u64 << 60).to_string());
        assert_eq!(program.stdin(file).output().unwrap().stdout, feed(command, input).out.as_bytes());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_was_ignored_stays_ignored() {
    let script = "trap '' INT TERM; \"$0\" banner threshold --runs 900 -n 3 --timeout 0.6 & \
                  for _ in 1 2 3 4; do sleep 0.1; kill -INT $!; kill -TERM $!; done; wait $!";
    let ran = std::process::Command::new("sh").args(["-c", script, crate::PROGRAM]).output().unwrap();
    assert_eq!(ran.status.code(), Some(3), "{ran:?}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for command in [
        "remove count --threads 1",
        "remove count --threads 3",
        "banner table -n 2 -x 5 --up-to 100000",
        "remove explain oxoxox",
        "banner gen --cases 9999",
        "completions zsh",
    ] {
        let mut child = start(command, &[]);
        drop(child.stdout.take());
        // The input stays open, so only the closed output can end the run. One answer may still get
        // through, while a process that another test is starting holds a copy of the pipe.
        let mut stdin = child.stdin.take().unwrap();
        while stdin.write_all(b"o??x 2\n").is_ok() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert_eq!(finish(child).words(), "", "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in [
        &["remove", "count", "o??x", "2"][..],
        &["remove", "tally", "o??x"],
        &["remove", "explain", "oxox"],
        &["banner", "gen"],
    ] {
        let mut command = std::process::Command::new(crate::PROGRAM);
        command
            .args(arguments)
            .stdout(std::fs::File::create("/dev/full").unwrap())
            .stderr(std::process::Stdio::piped());
        finish(command.spawn().unwrap()).is_refused("cannot write the output");
    }
    run("remove explain oxox --svg /dev/full").is_refused("cannot write /dev/full");
}

#[test]
fn help_has_examples_and_no_colour_in_a_pipe() {
    for command in [
        "--help",
        "remove --help",
        "remove count --help",
        "banner solve --help",
        "banner stress --help",
        "explore --help",
    ] {
        let help = run(command).words();
        assert!(help.contains("Example") && !help.contains('\x1b'), "{help}");
    }
    assert!(run("banner --help").words().contains("published samples contradict"));
    assert_eq!(run("--version").words(), format!("stripwise {}", env!("CARGO_PKG_VERSION")));
    assert!(run("completions bash").words().contains("threshold"));
}
