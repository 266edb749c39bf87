use std::fs;
use std::process::Command;

use super::{BANNER, REMOVE, assert_verdicts, has_tool, stress};

/// Right for the samples and up to three cells.
const COUNT: &str = "(f.length() == 6 ? (R == 1 ? 9 : R == 4 ? 5 : 1) : f.length() == 3 && f.charAt(1) != 'x' && R <= 2 ? 1 : 0)";

#[track_caller]
fn remove(source: &str, expected: &[&str]) -> serde_json::Value {
    let words = format!("{REMOVE} --memory-limit 64MiB");
    assert_verdicts(&words, "mine.java", &source.replace("COUNT", COUNT), expected)
}

/// Such as 17, or 1 for Java 8.
fn version() -> u32 {
    let output = Command::new("javac").arg("-version").output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let number = text.split("javac ").nth(1).unwrap().split(|symbol: char| !symbol.is_ascii_digit()).next();
    number.unwrap().parse().unwrap()
}

#[test]
fn a_topcoder_class_runs_among_its_habits() {
    if !has_tool("javac") {
        return;
    }
    let class = "package a.b;\nimport java.util.concurrent.*;\npublic class RemoveGame {\n  static int calls;\n  \
                 static long[] kept = new long[5 << 20];\n  static ExecutorService pool = Executors.newFixedThreadPool(1);\n  \
                 private long countWinning(char[] f, int R) { return 7; }\n  \
                 public long countWinning(String f, int R) throws Exception {\n    System.out.println(\"debug }\");\n    \
                 for (int at = 0; at < 200; at++) kept[at] = new byte[1 << 20].length;\n    \
                 return calls++ + pool.submit(() -> COUNT).get();\n  }\n  // BEGIN CUT HERE\n  oops\n  // END CUT HERE\n}\n";
    remove(class, &["AC RemoveGame.countWinning(field, R)"]);
}

#[test]
fn a_leetcode_class_gets_its_imports() {
    if !has_tool("javac") {
        return;
    }
    let class = "import java.math.BigInteger;\nclass Solution {\n  @SuppressWarnings(\"}\") String winner(int T, int N, int X, String s) {\n    \
                 List<Character> empty = new ArrayList<>();\n    for (char c : s.toCharArray()) if (c == '0') empty.add(c);\n    \
                 return empty.size() == N ? \"Tina\" : other(s, T, N, X);\n  }\n  \
                 public static String other(String s, int T, int N, int X) { return \"Tie\"; }\n}\n";
    assert_verdicts(BANNER, "a.java", class, &["AC Solution.winner(T, N, X, s)"]);
}

#[test]
fn the_main_that_reads_is_the_solution() {
    if !has_tool("javac") {
        return;
    }
    for (input, ending) in
        [("System.in", "System.exit(0);"), ("System.in", ""), ("new FileInputStream(FileDescriptor.in)", "")]
    {
        let program = format!(
            "import java.io.*;\nclass Gen {{ public static void main(String[] a) {{ System.out.println(\"ox 1\"); }} }}\n\
             public class Main implements Runnable {{\n  static long part(String f, int R) {{ return 0; }}\n  \
             public static void main(String[] a) {{ new Thread(new Main()).start(); }}\n  public void run() {{\n    \
             java.util.Scanner in = new java.util.Scanner({input});\n    String f = in.nextLine();\n    int R = in.nextInt();\n    \
             System.out.println(part(f, R) + COUNT);\n    {ending}\n  }}\n}}\n"
        );
        remove(&program, &["AC split"]);
    }
}

#[test]
fn what_newer_versions_allow_runs() {
    if !has_tool("javac") {
        return;
    }
    if version() >= 17 {
        let class = "class A {\n  static String usage = \"\"\"\n    }\n    \"\"\";\n  long f(String f, int R) {\n    \
                     return java.util.random.RandomGenerator.getDefault().nextInt(1) + COUNT;\n  }\n}\n";
        remove(class, &["AC A.f(field, R)"]);
    }
    if version() >= 25 {
        let program = "long part(String f, int R) { return 0; }\nvoid main() {\n  String f = IO.readln();\n  \
                       int R = Integer.parseInt(IO.readln());\n  IO.println(part(f, R) + COUNT);\n}\n";
        remove(program, &["AC split"]);
    }
}

#[test]
fn statics_that_are_not_reset_cause_a_note_and_no_blame() {
    if !has_tool("javac") {
        return;
    }
    let class = fs::read_to_string("benches/classes/RemoveGame.java").unwrap();
    let called = ["AC RemoveGame.countWinning(field, R)"];
    let report = assert_verdicts("remove stress --cases 400", "a.java", &class, &called);
    assert!(report["note"].as_str().unwrap().contains("depend on earlier calls"), "{report}");
}

#[test]
fn failures_are_named() {
    if !has_tool("javac") {
        return;
    }
    stress(REMOVE, "mine.java", "class A {\n  long f(String s, int r) { return s; }\n}\n")
        .is_refused("mine.java:2");
    let report = remove("class A { long f(String s, int r) { return f(s, r) + 1; } }", &["RE A.f(field, R)"]);
    assert!(
        report["stderr"].as_str().unwrap().starts_with("java.lang.StackOverflowError\n\tat A.f"),
        "{report}"
    );
    let report = remove(
        "class A { long f(String s, int r) { return new long[20 << 20].length; } }",
        &["MLE A.f(field, R)"],
    );
    assert_eq!(report["cause"], "ran out of memory; the limit is 64 MiB");
}
