//! What is particular to Windows.

use std::fs;
use std::process::Command;

use crate::sources::has_tool;
use crate::{PROGRAM, run_with};

const QUICK: &str = "remove stress --json --seed 1 --max-cells 2 --time-limit 20";

#[test]
fn the_launcher_stands_in_for_the_stub_of_the_store() {
    if !has_tool("python") {
        return;
    }
    let folder = tempfile::Builder::new().suffix(" a b").tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let judge = || {
        let mut command = Command::new(PROGRAM);
        command.args(QUICK.split(' ')).arg(folder.path().join("a.py")).env("PATH", folder.path());
        command.output().unwrap()
    };
    write("a.py", "def f(field, R): return 0\n");
    write("python.bat", "@echo Python was not found 1>&2\r\n@exit /b 9009\r\n");
    let refused = judge();
    let message = String::from_utf8_lossy(&refused.stderr);
    assert!(
        refused.status.code() == Some(2) && message.contains("python exited with code 9009"),
        "{refused:?}"
    );

    write("py.bat", &format!("@\"{}\" %2 %3\r\n", which::which("python").unwrap().display()));
    let judged = judge();
    assert!(judged.status.success(), "{judged:?}");
}

#[test]
fn a_program_of_msys2_can_print() {
    if !has_tool("bash") {
        return;
    }
    let ran = run_with(&format!("{QUICK} --layout line -- bash -c"), &["echo noted >&2; echo 7"]);
    let report = ran.last_object();
    assert!(report["actual"] == "7" && report["stderr"].as_str().unwrap().ends_with("noted"), "{report}");
}

#[test]
fn a_flood_of_errors_keeps_its_end() {
    if !has_tool("python") {
        return;
    }
    let flood =
        "import sys\nfor _ in range(2_000): sys.stderr.write('y' * 9_999 + '\\n')\nsys.exit('the end')";
    let report = run_with(&format!("{QUICK} --layout line -- python -c"), &[flood]).last_object();
    assert!(report["verdict"] == "RE" && report["stderr"].as_str().unwrap().ends_with("the end"), "{report}");
}

#[test]
fn no_descendant_outlives_a_run() {
    if !has_tool("python") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    // The child holds a file open, which cannot be deleted for as long as it lives.
    let child = "import sys, time; held = open(sys.argv[1], 'w'); print(flush=True); time.sleep(100)";
    let parent = "import subprocess, sys\n\
                  subprocess.Popen([sys.executable, '-c', *sys.argv[1:]], stdout=-1).stdout.readline()\nprint(0)";
    let held = folder.path().join("held");
    let ran =
        run_with(&format!("{QUICK} --layout line -- python -c"), &[parent, child, held.to_str().unwrap()]);
    assert_eq!(ran.last_object()["verdict"], "AC");
    fs::remove_file(held).unwrap();
}
