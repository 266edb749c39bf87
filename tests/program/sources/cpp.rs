use std::fs;

use super::{BANNER, REMOVE, assert_verdicts, has_tool, stress};

const HEAD: &str = "#include <string>\nusing namespace std;\n";
/// Right for the samples and up to three cells.
const COUNT: &str =
    "(f.size() == 6 ? (R == 1 ? 9 : R == 4 ? 5 : 1) : f.size() == 3 && f[1] != 'x' && R <= 2)";

#[track_caller]
fn remove(source: &str, expected: &[&str]) -> serde_json::Value {
    assert_verdicts(REMOVE, "a.cpp", &format!("{HEAD}{}", source.replace("COUNT", COUNT)), expected)
}

#[test]
fn a_topcoder_class_runs_among_its_habits() {
    if !has_tool("g++") {
        return;
    }
    let class = "#include <cstdio>\nint left, calls;\n// BEGIN CUT HERE\n#include \"missing.h\"\n// END CUT HERE\n\
                 typedef string S;\nstruct RemoveGame { long long countWinning(S f, int R); };\n#define int long long\n\
                 int RemoveGame::countWinning(S f, signed R) {\n  volatile char big[32 << 20];\n  \
                 for (int at = 0; at < sizeof big; at += 4096) big[at] = 1;\n  puts(\"debug\");\n  return calls++ + COUNT;\n}\n\
                 signed main() {}\n";
    remove(class, &["AC RemoveGame.countWinning(field, R)"]);
    let fraction =
        "class RemoveGame { public: double countWinning(string f, int R) { return COUNT + 0.5; } };";
    assert_eq!(remove(fraction, &["WA RemoveGame.countWinning(field, R)"])["actual"], "0.5");
}

#[test]
fn gcc_takes_what_old_judges_took() {
    // Clang takes neither habit, and it is what macOS calls g++.
    if !has_tool("g++") || cfg!(target_os = "macos") || std::env::var_os("CXX").is_some() {
        return;
    }
    let class = "struct RemoveGame { long RemoveGame::countWinning(string f, int R) { return COUNT; } };\nmain() {}\n";
    remove(class, &["AC RemoveGame.countWinning(field, R)"]);
}

#[test]
fn a_leetcode_class_gets_its_headers() {
    if !has_tool("g++") {
        return;
    }
    let class = "#include <map>\nclass Solution {\n  string wrong(string s, int T, int N, int X) { return \"Tie\"; }\npublic:\n  \
                 string winner(int N, int& X, string& s) {\n    return count(s.begin(), s.end(), '0') == N ? \"Tina\" : \"Tie\";\n  }\n};\n";
    assert_verdicts(BANNER, "a.cpp", class, &["AC Solution.winner(N, X, s)"]);
}

#[test]
fn all_headers_can_be_included_at_once() {
    if !has_tool("g++") {
        return;
    }
    let source = "#include <bits/stdc++.h>\nlong long solve(string f, int R) {\n  register int narrow[] = {f.size()};\n  \
                  priority_queue<bitset<8> *> unused;\n  return accumulate(narrow, narrow, 0) + COUNT;\n}\n";
    remove(source, &["AC solve(field, R)"]);
    // These headers may declare std::string without defining it.
    for header in ["iosfwd", "vector", "algorithm"] {
        let source = format!("#include <{header}>\nint solve(const char *f, int R) {{ return 7; }}\n");
        assert_verdicts(REMOVE, "a.cpp", &source, &["WA solve(field, R)"]);
    }
}

#[test]
fn functions_are_found_among_macros_templates_and_helpers() {
    if !has_tool("g++") {
        return;
    }
    let source = r#"#define OPEN(a, b) { a + b
#define DEFINE(name) long name(const char *f, int R)
template <class A, class B> auto add(A a, B b) { return a + b; }
template <class T> struct Box { long inner(string s, int r) const { return '}'; } };
struct Pair { Pair(string s, int r) : size{r} {} int size; bool operator()(string s, int r) { return 0; } };
void show(string s, int r) {}
long gcd(long a, long b) { return b ? gcd(b, a % b) : a; }
long helper(string s, int depth) { return depth ? helper(s, 0) : 1'000 * sizeof R"x(}")x" * 0; }
namespace mine { __int128 right(const string &f, long R, int depth = 0) { long count = helper(f, R); return count + COUNT; } }
DEFINE(count) { return 0; }
auto lambda = [](string f, int R) -> long { return COUNT; };
#ifdef LOCAL
int main() { scanf("%*s"); }
#endif
"#;
    remove(source, &["AC mine.right(field, R)", "AC lambda(field, R)", "WA count(field, R)"]);
}

#[test]
fn a_main_that_reads_is_the_solution_and_a_demo_is_not() {
    if !has_tool("g++") {
        return;
    }
    let reading = "#include <cstdio>\nlong part(string f, int R) { return 0; }\nint main() {\n  int cases = 0, R; char s[9];\n  \
                   scanf(\"%d\", &cases);\n  while (cases-- && scanf(\"%s %d\", s, &R) == 2) {\n    string f = s;\n    \
                   printf(\"%ld\\n\", part(f, R) + COUNT);\n  }\n}\n";
    remove(reading, &["AC counted"]);
    let demo = "#include <cstdio>\nlong solve(string f, int R) { return COUNT; }\nint main() { printf(\"%ld\", solve(\"ox\", 1)); }\n";
    remove(demo, &["AC solve(field, R)"]);
}

#[test]
fn globals_that_are_not_reset_cause_a_note_and_no_blame() {
    if !has_tool("g++") {
        return;
    }
    let class = fs::read_to_string("benches/classes/RemoveGame.cpp").unwrap();
    // Putting the plain globals back is enough for the first. The second needs a fork for each call.
    let on_the_heap =
        class.replace("long long ways[41][41][2], ", "auto ways = new long long[41][41][2]();\nlong long ");
    assert_ne!(class, on_the_heap);
    for source in [class, on_the_heap] {
        let called = ["AC RemoveGame.countWinning(field, R)"];
        let report = assert_verdicts("remove stress --cases 400", "a.cpp", &source, &called);
        assert!(report["note"].as_str().unwrap().contains("depend on earlier calls"), "{report}");
    }
}

#[test]
fn failures_are_named() {
    if !has_tool("g++") {
        return;
    }
    stress(REMOVE, "mine.cpp", "long f(char *s, int r) {\n  return oops;\n}\n").is_refused("mine.cpp:2:10");
    let hidden = "// long f(string s, int r) {\nint add(int a, int b) { return a + b; }\nauto t = \"cin\";\n";
    stress(REMOVE, "a.cpp", hidden).is_refused("a solution is a function that takes (field, R)");
    let report =
        remove("long g(string f, int R) { if (f == \"o?x\") f.at(9); return COUNT; }", &["RE g(field, R)"]);
    assert!(
        report["input"] == "o?x 1" && report["stderr"].as_str().unwrap().contains("out_of_range"),
        "{report}"
    );
    let crashing = "long g(string f, int R) { if (f == \"o?x\") *(volatile int *)8 = 0; return COUNT; }";
    let cause = remove(crashing, &["RE g(field, R)"])["cause"].to_string();
    assert!(cause.contains(if cfg!(windows) { "access violation" } else { "SIGSEGV" }), "{cause}");
}
