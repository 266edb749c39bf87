use std::fs;

use super::{BANNER, PYTHON, REMOVE, assert_verdicts, has_tool, stress, stress_with, verdicts};
use crate::run_with;

/// Right for the samples and up to three cells.
const COUNT: &str = "({1: 9, 4: 5, 5: 1}[R] if len(f) == 6 else int(len(f) == 3 and f[1] != 'x' and R <= 2))";
const WINNER: &str = "({(3, 2): 'Tina', (2, 5): 'Samuel'}.get((N, X), 'Tie') if len(s) == 6 \
                      else 'Tina' if s.count('0') == N else 'Tie')";

#[track_caller]
fn remove(source: &str, expected: &[&str]) -> serde_json::Value {
    assert_verdicts(REMOVE, "a.py", &source.replace("COUNT", COUNT), expected)
}

#[track_caller]
fn banner(source: &str, expected: &[&str]) -> serde_json::Value {
    assert_verdicts(BANNER, "a.py", &source.replace("WINNER", WINNER), expected)
}

#[test]
fn what_a_contest_would_call_comes_first() {
    if !has_tool(PYTHON) {
        return;
    }
    remove(
        "def fast(field, R): return 7\nclass RemoveGame:\n    def countWinning(self, f, R):\n        print('debug')\n        return COUNT\n",
        &["AC RemoveGame.countWinning(field, R)"],
    );
    let class = "class Solution:\n    def _wrong(self, s, T, N, X): return 'Tie'\n    \
                 def winner(self, s: 'str', N: int, X: int, seen: List[int] = None) -> str:\n        \
                 assert Counter(s) and reduce and math.inf\n        return WINNER\n";
    for ending in [
        "",
        "assert False\n",
        "import unittest\nunittest.main()\n",
        "if __name__ == '__main__': input(); 1 / 0\n",
        "def compare(s, T, N, X): return Solution().winner(s, N, X) == 'Tie'\n",
    ] {
        banner(&format!("{class}{ending}"), &["AC Solution.winner(s, N, X)"]);
    }
}

#[test]
fn helpers_are_left_out_and_every_other_solution_is_judged() {
    if !has_tool(PYTHON) {
        return;
    }
    let right = "def right(f, R): return COUNT\n";
    remove(&format!("{right}def capped(p, r): return min(right(p, r), 0)\n"), &["WA capped(field, R)"]);
    let helped = "def part(f, R): return 0\nsolve = lambda f, R: part(f, R) + COUNT\n";
    assert_eq!(remove(helped, &["AC solve(field, R)"])["passed_over"][0], "part, which is a helper of solve");
    remove(&format!("def wrong(f, R): return 0\n{right}"), &["AC right(field, R)", "WA wrong(field, R)"]);
    remove(
        &format!("def broken(f, R): return f[99]\n{right}"),
        &["AC right(field, R)", "RE broken(field, R)"],
    );
    // Neither a variable nor a string's method is a call of the function with that name.
    remove(
        "def count(f, R): return 0\ndef right(f, R):\n    count = f.count('o')\n    return COUNT\n",
        &["AC right(field, R)", "WA count(field, R)"],
    );
    let others = "def add(a, b): return a + b\ndef wins(field, R): return right(field, R) > 0\n";
    let report = remove(&format!("{right}{others}"), &["AC right(field, R)"]);
    assert_eq!(report["passed_over"][1], "wins, which returned \"True\" for o????x 1");
    let hidden =
        "def memo(f):\n    return lambda *values: f(*values)\n@memo\ndef solve(f, R): return COUNT\n";
    remove(hidden, &["AC solve(field, R)"]);

    let two = format!("{right}def g(R, f): return right(f, R) + 1\n").replace("COUNT", COUNT);
    assert_verdicts(&format!("{REMOVE} --function right"), "a.py", &two, &["AC right(field, R)"]);
    assert_verdicts(&format!("{REMOVE} --function g"), "a.py", &two, &["WA g(R, field)"]);
    stress(&format!("{REMOVE} --function h"), "a.py", &two).is_refused("no function h that takes (field, R)");
}

#[test]
fn parameters_are_filled_as_their_author_meant() {
    if !has_tool(PYTHON) {
        return;
    }
    for (parameters, renaming, called) in [
        ("s, n, k, memo=None", "N, X = n, k", "f(s, N, X)"),
        ("s, N, X, size", "pass", "f(s, N, X, T)"),
        ("s, n, m, k", "N, X = m, k", "f(s, T, N, X)"),
        ("s, a, b, c=20", "N, X = b, c", "f(s, T, N, X)"),
        ("X, text, N", "s = text", "f(X, s, N)"),
    ] {
        banner(
            &format!("def f({parameters}):\n    {renaming}\n    return WINNER\n"),
            &[&format!("AC {called}")],
        );
    }
}

#[test]
fn a_member_of_an_enum_of_strings_is_its_text() {
    if !has_tool(PYTHON) {
        return;
    }
    let members =
        "import enum\nWinner = enum.Enum('Winner', {w: w for w in ['Tina', 'Samuel', 'Tie']}, type=str)\n";
    banner(&format!("{members}def f(s, N, X): return Winner(WINNER)\n"), &["AC f(s, N, X)"]);
}

#[test]
fn what_is_unclear_gets_no_verdict() {
    if !has_tool(PYTHON) {
        return;
    }
    stress(REMOVE, "a.py", "def f(s, r):\n    return (\n").is_refused("a.py\", line 2");
    stress(REMOVE, "a.py", "def f(s, r):\n    print(0)\n").is_refused("f returned nothing for o????x 1");
    stress(REMOVE, "a.py", "def f(s): return 0\n").is_refused("the file has only f");
    stress(REMOVE, "a.py", "input()\nprint('many')\n").is_refused("it printed \"many\"");
    stress(REMOVE, "a.py", "import missing\n@missing.fast\ndef f(s, r): return 0\n")
        .is_refused("No module named");
    for python_2 in ["print 'a'\n", "def f(s, r): return len(xrange(r))\n", "print(raw_input())\n"] {
        stress(REMOVE, "a.py", python_2).is_refused("Python 2");
    }
    // `n` is the length here. The samples show that, unless the function is wrong too.
    banner("def f(s, n, length, X):\n    N = length\n    return WINNER\n", &["AC f(s, T, N, X)"]);
    stress(BANNER, "a.py", "def f(s, n, length, x): return 'Tie'\n")
        .is_refused("as f(s, N, T, X) it returned \"Tie\" for 000100 6 3 2, and as f(s, T, N, X) it");
    // The program wants an input of its own kind, so the function may be only a part of the solution.
    let part = "def part(f, R): return 0\nR, f = input().split(';')\nprint(part(f, R) + 1)\n";
    stress(REMOVE, "a.py", part).is_refused("printed no answer in any layout");
}

#[test]
fn a_failing_line_leaves_no_older_definition() {
    if !has_tool(PYTHON) {
        return;
    }
    let right = "def solve(f, R): return COUNT\n";
    remove(
        &format!("{right}assert solve('ox', 1) == 9\ndef solve(f, R): return 0\n"),
        &["WA solve(field, R)"],
    );
    let decorated = format!("{right}@missing\ndef solve(f, R): return 0\n").replace("COUNT", COUNT);
    stress(REMOVE, "a.py", &decorated).is_refused("NameError");
}

#[test]
fn programs_run_in_their_layouts() {
    if !has_tool(PYTHON) {
        return;
    }
    let threaded = "import threading\ndef main():\n    f = input()\n    R = int(input())\n    print(COUNT)\n\
                    if __name__ == '__main__': threading.Thread(target=main).start()\n";
    remove(threaded, &["AC split"]);
    remove(
        "def part(f, R): return 0\nf, R = open(0).read().split()\nR = int(R)\nprint(part(f, R) + COUNT)\n",
        &["AC line"],
    );
    remove(
        "import sys\ninput = sys.stdin.readline\ndef solve(f, R): return COUNT\nprint(solve('ox', 1))\n",
        &["AC solve(field, R)"],
    );
    let ranked = "import os\nout = open(os.environ['OUTPUT_PATH'], 'w')\ns = input()\nT, N, X = (int(input()) for _ in range(3))\n\
                  print('debug')\nout.write(WINNER)\n";
    banner(ranked, &["AC column"]);
    banner("s, T, N, X = (eval(input().split('=')[1]) for _ in range(4))\nprint(WINNER)\n", &["AC labelled"]);
}

#[test]
fn state_that_is_left_over_causes_a_note_and_no_blame() {
    if !has_tool(PYTHON) {
        return;
    }
    let counting = "calls = []\ndef f(f, R):\n    calls.append(f)\n    return len(calls) - 1 + RIGHT\n";
    let example = fs::read_to_string("benches/classes/RemoveGame.py").unwrap();
    let source = format!(
        "{}\n{}",
        example.replace("countWinning", "count"),
        counting.replace("RIGHT", "RemoveGame().count(f, R)")
    );
    let report = assert_verdicts("remove stress --cases 300", "a.py", &source, &["AC f(field, R)"]);
    assert!(
        report["note"].as_str().unwrap().contains("depend on earlier calls") && report["cases"] == 300,
        "{report}"
    );
}

#[test]
fn failures_are_tied_to_their_cases() {
    if !has_tool(PYTHON) {
        return;
    }
    let failing = |action: &str| {
        let source =
            format!("import os, time\ndef g(f, R):\n    if f == 'o?x': {action}\n    return {COUNT}\n");
        stress("remove stress --max-cells 3 --time-limit 0.3 --memory-limit 64MiB", "a.py", &source)
            .last_object()
    };
    for (action, verdict, cause) in [
        ("return f[9]", "RE", "raised an exception"),
        #[cfg(unix)]
        ("os.abort()", "RE", "was killed by signal 6"),
        ("os._exit(7)", "RE", "exited with code 7"),
        ("return print(1)", "WA", "returned nothing"),
        ("return 0.5", "WA", "returned a wrong answer"),
        ("sum(range(10**12))", "TLE", "was stopped after"),
        #[cfg(target_os = "linux")]
        ("x = [1] * 10**7; sum(range(10**12))", "MLE", "was stopped at"),
    ] {
        let report = failing(action);
        assert_eq!(report["verdict"], verdict, "{report}");
        assert!(report["cause"].as_str().unwrap().starts_with(cause), "{report}");
        assert!(report["input"].as_str().unwrap().starts_with("o?x"), "{report}");
    }
    let trace = failing("return f[9]")["stderr"].to_string();
    assert!(
        trace.contains("line 3, in g") && trace.contains("IndexError") && !trace.contains("stripwise_"),
        "{trace}"
    );
}

#[test]
fn the_streams_are_in_utf_8() {
    if !has_tool(PYTHON) {
        return;
    }
    let source = format!(
        "import sys\ndef f(f, R):\n    print('→')\n    print('→', file=sys.stderr)\n    return {COUNT} + 1\n"
    );
    let ran = stress_with(REMOVE, "a.py", &source, |command| {
        command.env("PYTHONIOENCODING", "cp1252");
    });
    assert_eq!([&ran.last_object()["verdict"], &ran.last_object()["stderr"]], ["WA", "→"]);
}

#[test]
fn a_program_gets_the_same_bytes_on_every_system() {
    if !has_tool(PYTHON) {
        return;
    }
    let reading = "import sys\ntext = sys.stdin.buffer.read().decode()\nassert '\\r' not in text\nf, R = text.split()\n";
    remove(&format!("{reading}R = int(R)\nprint(COUNT)\n"), &["AC line"]);
}

#[test]
fn a_count_may_be_very_long() {
    if !has_tool(PYTHON) {
        return;
    }
    // At R = 1, a field of odd length counts if it has a majority of `o`: half of them all, here.
    let folder = tempfile::tempdir().unwrap();
    let [cases, source] =
        ["cases.txt", "a.py"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(&cases, format!("o{}x 1\n", "?".repeat(14_999))).unwrap();
    fs::write(&source, "def f(s, r):\n    return 2 ** (len(s) - 3)\n").unwrap();
    assert!(run_with("remove stress --input", &[&cases, &source]).words().starts_with("AC"));
}

#[test]
fn pypy_may_stand_for_python() {
    if !has_tool("pypy3") {
        return;
    }
    let source = format!("import __pypy__\ndef solve(f, R): return __pypy__ and {COUNT}\n");
    let ran = stress_with(REMOVE, "a.py", &source, |command| {
        command.env("STRIPWISE_PYTHON", "pypy3");
    });
    assert_eq!(verdicts(&ran), ["AC solve(field, R)"], "{ran:?}");
}
