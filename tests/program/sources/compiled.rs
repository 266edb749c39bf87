use super::{BANNER, assert_verdicts, has_tool, stress};

#[test]
fn c_go_and_rust_are_programs() {
    let c = "#include <stdio.h>\nint main() {\n  char s[9]; int t, n, x;\n  scanf(\"%s %d %d %d\", s, &t, &n, &x);\n  \
             for (int at = 0; at < t; at++) n -= s[at] == '0';\n  puts(n ? \"Tie\" : \"Tina\");\n}\n";
    let go = "package main\nimport (\"fmt\"; \"strings\")\nfunc main() {\n  var s string\n  var t, n int\n  fmt.Scan(&s, &t, &n)\n  \
              if strings.Count(s, \"0\") == n { fmt.Println(\"Tina\") } else { fmt.Println(\"Tie\") }\n}\n";
    let rust = "fn main() {\n  let text = std::io::read_to_string(std::io::stdin()).unwrap();\n  \
                let words: Vec<&str> = text.split_whitespace().collect();\n  let fits = words[0].matches('0').count().to_string() == words[2];\n  \
                println!(\"{}\", if fits { \"Tina\" } else { \"Tie\" });\n}\n";
    for (tool, name, source) in [("gcc", "a.c", c), ("go", "a.go", go), ("rustc", "a.rs", rust)] {
        if has_tool(tool) {
            assert_verdicts(BANNER, name, source, &["AC line"]);
            stress(BANNER, name, &format!("{source}oops oops oops")).is_refused(&format!("{name}:"));
        }
    }
}

#[test]
#[cfg(unix)]
fn the_printed_drivers_run_topcoder_classes_unchanged() {
    use std::fs;
    use std::process::Command;

    use crate::run;

    // Each class answers with the length and R, which shows that both have reached it.
    let cpp = "#include <string>\nusing namespace std;\nstruct RemoveGame { long long countWinning(string f, int R) \
               { return f.size() * 10000000000 + R; } };\n#define int long long\nsigned main() { return 1; }\n";
    let java = "public class RemoveGame { public long countWinning(String f, int R) { return f.length() * 10000000000L + R; } }\n";
    let python = "class RemoveGame:\n    def countWinning(self, f, R):\n        return len(f) * 10**10 + R\n";
    for (tool, language, driver, class, source, script) in [
        ("g++", "cpp", "driver.cpp", "RemoveGame.cpp", cpp, "g++ -O2 -o solution driver.cpp && ./solution"),
        ("javac", "java", "Driver.java", "RemoveGame.java", java, "javac *.java && java -cp . Driver"),
        ("python3", "python", "driver.py", "RemoveGame.py", python, "python3 driver.py"),
    ] {
        if !has_tool(tool) {
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(driver), run(&format!("remove driver {language}")).out).unwrap();
        fs::write(folder.path().join(class), source).unwrap();
        let script = format!("echo 'o??x 3' | ({script})");
        let output = Command::new("sh").args(["-c", &script]).current_dir(&folder).output().unwrap();
        assert_eq!(output.stdout, b"40000000003\n", "{output:?}");
    }
}
