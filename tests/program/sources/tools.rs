//! Compilers and interpreters that are stubs, old, broken or hidden behind a version manager.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::TempDir;

use super::{BANNER, has_tool, stress_with, verdicts};
use crate::{PROGRAM, Ran};

const PYTHON_SOLUTION: &str = "def f(s, N, X): return 'Tina' if s.count('0') == N else 'Tie'\n";
const CPP_SOLUTION: &str = "class Solution { public: string f(string s, int N, int X) \
                            { return count(s.begin(), s.end(), '0') == N ? \"Tina\" : \"Tie\"; } };\n";

/// A folder of shell scripts, each with its name.
fn scripts(scripts: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::Builder::new().suffix(" bin").tempdir().unwrap();
    for (name, script) in scripts {
        // A file that this process has had open for writing may still be open in another test's fork,
        // and could not be run.
        let path = folder.path().join(name);
        let mut shell = Command::new("sh");
        assert!(
            shell
                .args(["-c", "printf '#!/bin/sh\\n%s\\n' \"$1\" > \"$0\""])
                .arg(&path)
                .arg(script)
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder
}

fn path_with(folder: &TempDir) -> String {
    format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap())
}

fn stress_on_path(folder: &TempDir, options: &str, name: &str, source: &str) -> Ran {
    stress_with(&format!("{BANNER}{options}"), name, source, |command| {
        command.env("PATH", path_with(folder)).env_remove("CXX").env_remove("CC");
    })
}

fn real(tool: &str) -> String {
    which::which(tool).unwrap().display().to_string()
}

#[test]
fn a_stub_is_named_and_the_file_is_not_blamed() {
    let files = ["a.py", "a.cpp", "A.java", "a.js", "a.c", "a.go", "a.rs"];
    let tools = ["python3", "g++", "javac", "node", "gcc", "go", "rustc"];
    for script in ["echo Install me first >&2; exit 49", "exit 0", "exit 1", "echo Welcome"] {
        for (file, tool) in files.into_iter().zip(tools) {
            let folder = scripts(&[(tool, script), ("python", script)]);
            let ran = stress_on_path(&folder, " --layout line", file, "");
            ran.is_refused(tool);
            assert!(ran.out.is_empty() && !ran.err.contains(&format!("{file} does not compile")), "{ran:?}");
            assert_eq!(ran.err.contains("Install me first"), script.contains("Install"), "{ran:?}");
        }
    }
}

#[test]
fn a_compiler_whose_programs_do_not_start_gives_no_verdict() {
    let broken = "printf '#!/bin/sh\\necho no libc >&2; exit 127' > solution.exe; chmod +x solution.exe";
    let ran = stress_on_path(&scripts(&[("gcc", broken)]), " --layout line", "a.c", "");
    ran.is_refused("the tools for C do not work");
    ran.is_refused("no libc");
}

#[test]
fn java_is_taken_from_beside_javac() {
    if !has_tool("javac") {
        return;
    }
    let class = "class A { String f(String s, int N, int X) { return s.replace(\"1\", \"\").length() == N ? \"Tina\" : \"Tie\"; } }";
    let old_java = ("java", "echo UnsupportedClassVersionError >&2; exit 1");
    assert_eq!(verdicts(&stress_on_path(&scripts(&[old_java]), "", "A.java", class)), ["AC A.f(s, N, X)"]);
    let both = scripts(&[old_java, ("javac", &format!("exec '{}' \"$@\"", real("javac")))]);
    stress_on_path(&both, "", "A.java", class).is_refused("the tools for Java do not work");
}

#[test]
fn a_stub_gives_way_to_the_next_python() {
    if !has_tool("python3") {
        return;
    }
    let folder =
        scripts(&[("python3", "exit 49"), ("python", &format!("exec '{}' \"$@\"", real("python3")))]);
    assert_eq!(verdicts(&stress_on_path(&folder, "", "a.py", PYTHON_SOLUTION)), ["AC f(s, N, X)"]);
}

#[test]
fn a_version_manager_sees_the_folder_of_the_file() {
    let javascript = "const f = (s, N, X) => s.split('0').length - 1 == N ? 'Tina' : 'Tie';";
    for (tool, name, source) in [("python3", "a.py", PYTHON_SOLUTION), ("node", "a.js", javascript)] {
        if !has_tool(tool) {
            continue;
        }
        let shim = format!("[ -e .version ] && exec '{}' \"$@\"", real(tool));
        let folder = scripts(&[(tool, &shim), ("python", "exit 1")]);
        fs::write(folder.path().join(".version"), "").unwrap();
        fs::write(folder.path().join(name), source).unwrap();
        let mut judge = Command::new(PROGRAM);
        judge.args(BANNER.split(' ')).arg(folder.path().join(name)).env("PATH", path_with(&folder));
        let output = judge.output().unwrap();
        assert!(output.stdout.starts_with(b"AC"), "{output:?}");
    }
}

#[test]
fn an_old_compiler_builds_what_it_can() {
    if !has_tool("g++") {
        return;
    }
    let refusing = |standards: &str| {
        let refusal = "echo unrecognized option >&2; exit 1";
        scripts(&[(
            "g++",
            &format!("case $1 in {standards}) {refusal};; esac; exec '{}' \"$@\"", real("g++")),
        )])
    };
    let old = refusing("*2a | *1z");
    assert_eq!(verdicts(&stress_on_path(&old, "", "a.cpp", CPP_SOLUTION)), ["AC Solution.f(s, N, X)"]);
    let modern = "template <class T> concept Any = true;\nint main() {}\n";
    stress_on_path(&old, "", "a.cpp", modern).is_refused("g++ knows no standard after C++14");
    stress_on_path(&refusing("-std=*"), "", "a.cpp", CPP_SOLUTION)
        .is_refused("the tools for C++ do not work");
}

#[test]
fn cxx_names_the_compiler() {
    if !has_tool("g++") {
        return;
    }
    let folder = scripts(&[("g++", "exit 1"), ("mine", &format!("exec '{}' \"$@\"", real("g++")))]);
    let with_cxx = |cxx: &str| {
        stress_with(BANNER, "a.cpp", CPP_SOLUTION, |command| {
            command.env("PATH", path_with(&folder)).env("CXX", cxx);
        })
    };
    for cxx in ["mine -pipe", folder.path().join("mine").to_str().unwrap()] {
        assert_eq!(verdicts(&with_cxx(cxx)), ["AC Solution.f(s, N, X)"]);
    }
    with_cxx("no-such-compiler").is_refused("Correct CXX");
}
