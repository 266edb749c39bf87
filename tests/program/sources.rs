//! Source files, as people write them.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::{PROGRAM, Ran, run, run_with};

/// Runs `stress` on a file, and checks that nothing is left beside it or in the temporary folder.
fn stress(words: &str, name: &str, source: &str) -> Ran {
    let (folder, temporary) =
        (tempfile::Builder::new().suffix(" {a b}").tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join(name), source).unwrap();
    let mut command = Command::new(PROGRAM);
    command.args(words.split(' ')).args([name, "--json", "--seed", "1"]).current_dir(&folder);
    let output = command.env("TMPDIR", temporary.path()).output().unwrap();
    assert_eq!([&folder, &temporary].map(|folder| fs::read_dir(folder).unwrap().count()), [1, 0]);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
}

/// Up to three cells, a field counts only if it is `oox` and R is at most 2.
const REMOVE: &str = "remove stress --max-cells 3 --time-limit 20";
/// With X = 1 on up to two cells, Tina wins if exactly one banner fits, and otherwise it is a tie.
const BANNER: &str = "banner stress --max-cells 2 --max-x 1 --time-limit 20";

/// `how` is the function that is called, or the layout of a program.
#[track_caller]
fn passes(words: &str, name: &str, how: &str, source: &str) {
    let result = stress(words, name, source).last_object();
    assert!(result["verdict"] == "AC" && (result["function"] == how || result["layout"] == how), "{result}");
}

fn found(words: &str, name: &str, source: &str) -> (String, Value) {
    let result = stress(words, name, source).last_object();
    (format!("{} {}", result["verdict"].as_str().unwrap(), result["cause"].as_str().unwrap_or("")), result)
}

#[test]
fn a_file_that_cannot_be_entered_is_refused() {
    run("remove stress missing.py").is_refused("cannot read missing.py");
    run("remove stress ./a.out").is_refused("after `--`");
    let two = "def fast(field, R):\n    return 0\n\ndef slow(field, R):\n    return 0\n";
    stress(REMOVE, "a.py", two).is_refused("several functions fit: fast, slow; choose one with --function");
    stress(&format!("{REMOVE} --function other"), "a.py", two)
        .is_refused("no function other that takes (field, R)");
    let checked =
        "def fast(field, R):\n    return 0\n\ndef compare(field, R):\n    return fast(field, R) * 0\n";
    stress(REMOVE, "a.py", checked).is_refused("several functions fit: fast, compare");
    let hidden = "// long f(string s, int r) {\nint add(int a, int b) { return a + b; }\nauto t = \"cin\";\n";
    stress(REMOVE, "a.cpp", hidden).is_refused("neither a function that takes (field, R) and returns");
}

/// The refusal lists the functions that were found, and so needs no compiler.
#[test]
fn functions_are_found_among_macros_templates_and_helpers() {
    let cpp = r"#define OPEN(a, b) { a + b
#define all(v) v.begin(), v.end()
template <class T> class Box {
 public:
  Box(string s, int r) : size(r) {}
  long inner(string s, int r) const { return '}'; }
};
void show(string s, int r) {}
long helper(string s, int depth) { if (depth) { return helper(s, 0); } return 1'000; }
auto outer(const std::string &s, int r) -> long long { return helper(s, r); }";
    stress(REMOVE, "a.cpp", cpp).is_refused("fit: Box.inner, outer;");
    let java = r#"class A<T> extends B<T> {
  @SuppressWarnings("}") long one(final String s, int r) throws java.io.IOException { return '"'; }
  static class C { long two(char[] s, long r) { return 0; } }
  int size(Map<String, Long> s) { return 0; }
}"#;
    stress(REMOVE, "A.java", java).is_refused("fit: A.one, A.C.two;");
    let python = "class A(object):
    '''def no(s, r):'''
    def __init__(self, s, r): pass

    @staticmethod
    def one(s: str,
            r: int = 1) -> int:
        def nested(s, r): return 0

def two(s, r, *rest): return 0";
    stress(REMOVE, "a.py", python).is_refused("fit: A.one, two;");
}

#[test]
fn a_missing_tool_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (name, source, tool) in [
        ("a.py", "input()", "python3"),
        ("a.cpp", "int main() {}", "g++"),
        ("A.java", "class A { static void main(String[] a) {} }", "javac"),
    ] {
        fs::write(folder.path().join(name), source).unwrap();
        let mut command = Command::new(PROGRAM);
        let output =
            command.args(["banner", "stress", name]).current_dir(&folder).env("PATH", "").output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(&format!("{name} needs {tool}")),
            "{output:?}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn python_runs_in_every_form() {
    let count = "int(len(f) == 3 and f[1] != 'x' and R <= 2)";
    let fresh = "import sys\ncalls = []\nclass RemoveGame:\n    def countWinning(self, f, R):\n        \
                 calls.append(f); print('debug'); assert len(calls) == 1 and not hasattr(sys, 'mark')\n        sys.mark = 1\n";
    passes(REMOVE, "a.py", "RemoveGame.countWinning(field, R)", &format!("{fresh}        return {count}\n"));
    let helped = format!(
        "def help(a, b): return a\ndef solve(f: str, R: int, memo={{}}) -> int:\n    return help({count}, 0)\n"
    );
    passes(REMOVE, "a.py", "solve(field, R)", &format!("{helped}print(solve('ox', 1))\n"));
    passes(
        &format!("{REMOVE} --function g"),
        "a.py",
        "g(R, field)",
        &format!("{helped}def g(R, f): return solve(f, R)\n"),
    );
    let threaded =
        format!("import threading\ndef main():\n    f = input()\n    R = int(input())\n    print({count})\n");
    passes(
        REMOVE,
        "a.py",
        "split",
        &format!("{threaded}if __name__ == '__main__': threading.Thread(target=main).start()\n"),
    );

    let class = "class Solution:\n    def winner(self, s, N, X):\n        return 'Tina' if s.count('0') == N else 'Tie'\n";
    passes(BANNER, "a.py", "Solution.winner(s, N, X)", class);
    passes(
        BANNER,
        "a.py",
        "Solution.winner(s, N, X)",
        &format!("{class}if __name__ == '__main__': input(); 1 / 0\n"),
    );
    let asking = "if __name__ == '__main__':\n    s, T, N, X = input('Case? ').split()\n    print(Solution().winner(s, int(N), X))\n";
    passes(BANNER, "a.py", "Solution.winner(s, N, X)", &format!("{class}{asking}"));
    let tests = "def show(s, T, N, X):\n    print(Solution().winner(s, N, X))\ndef compare(s, T, N, X):\n    return Solution().winner(s, N, X) == 'Tie'\n";
    for ending in ["", "assert False\n", "import unittest\nunittest.main()\n"] {
        passes(BANNER, "a.py", "Solution.winner(s, N, X)", &format!("{class}{tests}{ending}"));
    }
    let ranked = "import os\ns, T, N, X = (input() for _ in range(4))\nopen(os.environ['OUTPUT_PATH'], 'w').write(Solution().winner(s, int(N), X))\n";
    passes(BANNER, "a.py", "column", &format!("{class}{ranked}"));
    let labelled =
        "s, T, N, X = (eval(input().split('=')[1]) for _ in range(4))\nprint(Solution().winner(s, N, X))\n";
    passes(BANNER, "a.py", "labelled", &format!("{class}{labelled}"));
}

#[test]
#[ignore = "needs Python"]
fn python_failures_are_tied_to_their_cases() {
    stress(REMOVE, "a.py", "def f(s, r):\n    return (\n").is_refused("a.py\", line 2");
    let failing = |action: &str| {
        let source = format!(
            "import os\ndef f(s, r):\n    if s == 'o?x': {action}\n    return int(s == 'oox' and r < 3)\n"
        );
        found("remove stress --max-cells 3 --time-limit 1 --memory-limit 64MiB", "a.py", &source)
    };
    for (action, cause) in [
        ("return s[9]", "RE exited with code 1"),
        ("os.abort()", "RE was killed by signal 6"),
        ("return print(1)", "WA returned nothing"),
        ("__import__('time').sleep(99)", "TLE was stopped"),
        ("x = [1] * 10**7; __import__('time').sleep(99)", "MLE was stopped"),
    ] {
        let (said, result) = failing(action);
        assert!(said.starts_with(cause) && result["input"].as_str().unwrap().starts_with("o?x"), "{result}");
    }
    let trace = failing("return s[9]").1["stderr"].to_string();
    assert!(
        trace.contains("line 3, in f") && trace.contains("IndexError") && !trace.contains("forking"),
        "{trace}"
    );
}

#[test]
#[ignore = "needs Python"]
fn python_may_return_a_very_long_count() {
    // At R = 1, a field of odd length counts if it has a majority of `o`: half of them all, here.
    let folder = tempfile::tempdir().unwrap();
    let [cases, source] =
        ["cases.txt", "a.py"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(&cases, format!("o{}x 1\n", "?".repeat(14_999))).unwrap();
    fs::write(&source, "def f(s, r):\n    return 2 ** (len(s) - 3)\n").unwrap();
    assert!(run_with("remove stress --input", &[&cases, &source]).words().starts_with("AC"));
}

#[test]
#[ignore = "needs g++"]
fn cpp_runs_in_every_form() {
    let head = "#include <string>\nusing namespace std;\n";
    let count = "f.size() == 3 && f[1] != 'x' && R <= 2";
    let class = format!(
        "{head}#include <cstdio>\nint left, calls;\nstruct RemoveGame {{ long long countWinning(string f, int R); }};\n\
         #define int long long\nint RemoveGame::countWinning(string f, signed R) {{\n  volatile char big[32 << 20];\n  \
         for (int at = 0; at < sizeof big; at += 4096) big[at] = 1;\n  puts(\"debug\");\n  return calls++ + ({count});\n}}\nmain() {{}}\n"
    );
    passes(REMOVE, "a.cpp", "RemoveGame.countWinning(field, R)", &class);
    let bare =
        format!("{head}namespace mine {{ __int128 solve(const string &f, long R) {{ return {count}; }} }}\n");
    passes(REMOVE, "a.cc", "mine.solve(field, R)", &bare);
    let site = "class Solution {\npublic:\n  string winner(string& s, int T, int N, int X) {\n    \
                return count(s.begin(), s.end(), '0') == N ? \"Tina\" : \"Tie\";\n  }\n};\n";
    passes(BANNER, "a.cpp", "Solution.winner(s, T, N, X)", site);
    let program = "#include <cstdio>\nint main() {\n  int cases = 0, t, n, x; char s[9];\n  scanf(\"%d\", &cases);\n  \
                   while (cases-- && scanf(\"%s %d %d %d\", s, &t, &n, &x) == 4) {\n    \
                   for (int at = 0; at < t; at++) n -= s[at] == '0';\n    puts(n ? \"Tie\" : \"Tina\");\n  }\n}\n";
    passes(BANNER, "a.cpp", "counted", program);
    stress(REMOVE, "mine.cpp", "long f(char *s, int r) {\n  return oops;\n}\n").is_refused("mine.cpp:2:10");
}

#[test]
#[ignore = "needs Java"]
fn java_runs_in_every_form() {
    let count = "f.length() == 3 && f.charAt(1) != 'x' && R <= 2 ? 1 : 0";
    let class = format!(
        "package a.b;\npublic class RemoveGame {{\n  static int calls;\n  static long[] kept = new long[5 << 20];\n  \
         public long countWinning(String f, int R) {{\n    System.out.println(\"debug\");\n    \
         for (int at = 0; at < 200; at++) kept[at] = new byte[1 << 20].length;\n    return calls++ + ({count});\n  }}\n}}\n"
    );
    passes(
        &format!("{REMOVE} --memory-limit 64MiB"),
        "mine.java",
        "RemoveGame.countWinning(field, R)",
        &class,
    );
    let site = "class Solution {\n  private static String winner(int T, int N, int X, String s) {\n    \
                List<Character> empty = new ArrayList<>();\n    for (char c : s.toCharArray()) if (c == '0') empty.add(c);\n    \
                return empty.size() == N ? \"Tina\" : \"Tie\";\n  }\n}\n";
    passes(BANNER, "a.java", "Solution.winner(T, N, X, s)", site);
    for (input, ending) in
        [("System.in", "System.exit(0);"), ("System.in", ""), ("new FileInputStream(FileDescriptor.in)", "")]
    {
        let program = format!(
            "import java.io.*;\npublic class Main {{\n  public static void main(String[] a) {{\n    new Thread(() -> {{\n      \
             java.util.Scanner in = new java.util.Scanner({input});\n      String f = in.nextLine();\n      \
             int R = in.nextInt();\n      System.out.println({count});\n      {ending}\n    }}).start();\n  }}\n}}\n"
        );
        passes(REMOVE, "Main.java", "split", &program);
    }
    stress(REMOVE, "mine.java", "class A {\n  long f(String s, int r) { return s; }\n}\n")
        .is_refused("mine.java:2");
}

#[test]
#[ignore = "needs Java"]
fn java_failures_are_named() {
    let failing = |body: &str| {
        let source = format!("class A {{ long f(String s, int r) {{ {body} }} }}");
        found(&format!("{REMOVE} --memory-limit 64MiB"), "A.java", &source)
    };
    let (said, result) = failing("return f(s, r) + 1;");
    assert_eq!(said, "RE exited with code 1");
    assert!(
        result["stderr"].as_str().unwrap().starts_with("java.lang.StackOverflowError\n\tat A.f"),
        "{result}"
    );
    assert_eq!(failing("return new long[20 << 20].length;").0, "MLE ran out of memory; the limit is 64 MiB");
}
