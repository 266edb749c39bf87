use super::{REMOVE, assert_verdicts, has_tool, stress};

/// Right for the samples and up to three cells.
const COUNT: &str = "(f.length == 6 ? { 1: 9, 4: 5, 5: 1 }[R] : +(f.length == 3 && f[1] != 'x' && R <= 2))";

#[track_caller]
fn remove(source: &str, expected: &[&str]) -> serde_json::Value {
    assert_verdicts(REMOVE, "a.js", &source.replace("COUNT", COUNT), expected)
}

#[test]
fn functions_and_classes_are_called() {
    if !has_tool("node") {
        return;
    }
    remove(
        "var countWinning = function(f, R) { console.log(f); return BigInt(COUNT); };",
        &["AC countWinning(field, R)"],
    );
    remove(
        "class Solution {\n  part(f, R) { return 0; }\n  count(R, f, memo = new Map()) { return this.part(f, R) + COUNT; }\n}",
        &["AC Solution.count(R, field)"],
    );
    remove("module.exports = async (f, R) => COUNT;", &["AC exports(field, R)"]);
    remove(
        "'use strict';\nconst count = (f, R) => 0;\n// faster than count\nfunction right(f, R) { let count = COUNT; return count; }\n\
         console.log(right('ox', 1));",
        &["AC right(field, R)", "WA count(field, R)"],
    );
    let module = format!("export function solve(f, R) {{ return {COUNT}; }}");
    assert_verdicts(REMOVE, "a.mjs", &module, &["AC solve(field, R)"]);
}

#[test]
fn programs_read_standard_input() {
    if !has_tool("node") {
        return;
    }
    remove(
        "const part = (f, R) => 0;\nconst [f, R] = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split(' ');\n\
         console.log(part(f, R) + COUNT);",
        &["AC line"],
    );
}

#[test]
fn failures_are_named() {
    if !has_tool("node") {
        return;
    }
    stress(REMOVE, "a.js", "function f(s, r) {\n  return );\n}").is_refused("a.js:2");
    let older = format!("var solve = (f, R) => {COUNT};\nthrow new Error('stop');\nsolve = (f, R) => 0;");
    stress(REMOVE, "a.js", &older).is_refused("Error: stop");
    let report =
        remove("function g(f, R) {\n  return f == 'o?x' ? f.no.more : COUNT;\n}", &["RE g(field, R)"]);
    let trace = report["stderr"].as_str().unwrap();
    assert!(trace.starts_with("TypeError") && trace.contains("a.js:2") && !trace.contains(".mjs"), "{trace}");
}

#[test]
fn a_module_may_have_either_extension() {
    if !has_tool("node") {
        return;
    }
    let module = format!("export const f = (f, R) => {COUNT};");
    assert_verdicts(REMOVE, "a.mjs", &module, &["AC f(field, R)"]);
    // An older Node tells a module only by its name.
    let ran = stress(REMOVE, "a.js", &module);
    assert!(ran.code == 0 || ran.err.contains("needs to be named .mjs"), "{ran:?}");
}
