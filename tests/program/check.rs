use std::fs;
use std::path::Path;

use crate::{Ran, feed, run, run_with};

#[test]
fn check_reads_rows() {
    assert_eq!(run("remove check tests/data/remove-examples.tsv").words(), "92 of 92 agree");
    let ran = feed("banner check -", "0000 4 2 1 tina\n00100,5,2,2,Tie\n");
    assert_eq!(
        (ran.code, &*ran.out),
        (1, "standard input, line 2: 00100 5 2 2 is Samuel, not Tie\n1 of 2 agree\n")
    );
    feed("remove check -", "o??x 2\no??x 3\n").is_refused("the answer");
    feed("remove check -", "o??x 2 1.4E+11\n").is_refused("must be a count in digits");
    feed("remove check -", "# nothing\n").is_refused("no case");
}

#[test]
fn check_reads_saved_pages() {
    let remove = "Deleting letters\nReturns: long\nA field such as\n\"oxox\"\nis fine. R is at most\n40\n\nExamples\n\n\
        0. \"o??x\"\n\n   2\n\n   Returns: 2\n\n   One of them is\n   \"ooox\"\n\n1)\n\"ox?o?ox\"\n3\nReturns:\n4\n";
    let ran = feed("remove check -", remove);
    assert_eq!((ran.code, &*ran.out), (1, "standard input, line 20: ox?o?ox 3 is 3, not 4\n1 of 2 agree\n"));

    let banner = "Banners\nOutput:\nPrint the winner, where 1 <= N <= T.\n\nExample 1:\nInput:\ns = \"0011000\"\nT = 7\nN = 2\nX = 1\n\n\
        Output:\n\n\"Tina\"\nExplanation: with\nX = 1\nit vanishes.\nExample 2:\nInput: s = \"0000011111\", T = 10, N = 3, X = 1\nOutput: Tie\n";
    let ran = feed("banner check -", banner);
    assert!(
        ran.code == 1
            && ran.out.ends_with(
                "0 of 2 agree\nAll the answers fit the other reading of the rules: try --fit exact\n"
            ),
        "{ran:?}"
    );
    assert_eq!(feed("banner check - --fit exact", banner).words(), "2 of 2 agree");

    feed("remove check -", "0. \"o??x\"\n2\n1. \"o??x\"\n3\nReturns: 1\n")
        .is_refused("line 1: the answer is missing");
    feed("remove check -", "0. \"o??x\"\nReturns: 1\n").is_refused("line 1: R is missing");
    // An example in a form that is not understood must not be passed over.
    feed("remove check -", "0. \"o??x\", 2\nReturns: 2\n1. Take o??x\n3\nReturns: 9\n")
        .is_refused("line 4: a case or its answer stands among other words");
    feed("remove check -", "0. \"o??x\", 2\nReturns: 2\n1. Reverse it.\nReturns: 9\n")
        .is_refused("line 4: PATTERN is missing");
    feed("remove check -", "0. \"o??x\"\n2\nReturns: 2,000\n").is_refused("\"2,000\"");
    assert_eq!(
        feed("banner check -", "Dice\ns = 0000, T = 4, N = 2, X = 1\n**Output:**\nTina\n").words(),
        "1 of 1 agree"
    );
    feed("remove check -", "Prose only.\nReturns: long\n").is_refused("no case");
}

#[test]
fn an_example_on_one_line_follows_one_on_two() {
    let ran =
        feed("banner check -", "s=\"0000\" T=4 N=2 X=1\nOutput: Tina\ns=\"00100\" T=5 N=2 X=2 Output: Tie");
    assert!(ran.code == 1 && ran.out.ends_with("1 of 2 agree\n"), "{ran:?}");
    feed("remove check -", "0)\n\"o??x\"\n2\nReturns: 2\n\n1)\n\"o???x\"\n2\nSee above.\n")
        .is_refused("line 7: the answer is missing");
    feed("remove check -", "o??x,2,2\n#N/A,2,99\n").is_refused("line 2");
}

#[test]
fn a_header_names_a_column_only_with_a_whole_cell() {
    assert_eq!(feed("remove check -", "field,R,hole count,ans\no??x,3,2,1").words(), "1 of 1 agree");
    let ran = feed("remove check -", "field,R,hole count,ans\no??x,2,2,99");
    assert_eq!((ran.code, &*ran.out), (1, "standard input, line 2: o??x 2 is 2, not 99\n0 of 1 agree\n"));
    assert_eq!(feed("remove check -", "field,R,Expected output\no??x,3,1").words(), "1 of 1 agree");
    feed("remove check -", "field,R,hole count\no??x,2,2").is_refused("the header lacks the answer");
}

#[test]
fn json_keys_have_no_order() {
    for object in
        [r#"{"output":"2","input":"o??x 2"}"#, r#"{"sent":"o??x 2","R":2,"output":2,"input":"o??x"}"#]
    {
        assert_eq!(feed("remove check -", object).words(), "1 of 1 agree");
    }
}

#[test]
fn an_answer_is_not_a_numbers_thousands() {
    for row in ["o??x 1,000", "o??x 1,234", "\"o??x\", 1,234", "o??x,1,000"] {
        feed("remove check -", row).is_refused("a number's thousands");
    }
    assert!(feed("remove check -", "o??x,1,234").out.contains("o??x 1 is 2, not 234"));
}

const GOOD_REMOVE: &str = "Input: field = \"o??x\", R = 2\nOutput: 2\n";
const GOOD_BANNER: &str = "Input: s = \"0000\", T = 4, N = 2, X = 1\nOutput: Tina\n";

#[test]
fn quoted_and_numbered_examples_are_read() {
    let quoted = "> Input: s = \"0000\", T = 4, N = 2, X = 1\n> Output: Tie";
    let ran = feed("banner check -", format!("{GOOD_BANNER}{quoted}"));
    assert!(
        ran.code == 1 && ran.out.contains("line 3: 0000 4 2 1 is Tina, not Tie\n1 of 2 agree"),
        "{ran:?}"
    );
    let numbered = "Test case 2: field = \"oox\", R = 1\nExpected result: 5";
    let ran = feed("remove check -", format!("{GOOD_REMOVE}{numbered}"));
    assert!(ran.code == 1 && ran.out.contains("line 3: oox 1 is 1, not 5\n1 of 2 agree"), "{ran:?}");
}

#[test]
fn prose_holds_no_case() {
    for prose in [
        "Also try oox 1, which gives 5.",
        "With R = 1, the field \"oox\" gives 5.",
        "Take\n\"oox\"\n-> 1\nand get 5.",
        "Take R = 1,\nand field = oox.",
        "Another # 2: oox 1",
        "## Input: oox 1",
        "For the reverse of that, Output: 5",
        "Again: o??x 2 5",
        "Again: o??x 2\nand its Output:\nis now 5",
        "And Output #2: 5",
        "Again: answer = 5 for field = o??x, R = 2",
    ] {
        feed("remove check -", format!("{GOOD_REMOVE}{prose}")).is_refused("would be passed over");
    }
}

#[test]
fn prose_may_mention_values_and_repeat_its_example() {
    let remove =
        "With field = \"o??x\" and R = 2, \"ooox\" and \"ooxx\" are 2 of the 4 fillings.\nR is at most\n40";
    assert_eq!(feed("remove check -", format!("{GOOD_REMOVE}{remove}")).words(), "1 of 1 agree");
    let banner = "1 <= N <= T\n1 <= X <= 20\n1 <= T <= 200\nWith N = 2, 0000 -> 0110.";
    assert_eq!(feed("banner check -", format!("{GOOD_BANNER}{banner}")).words(), "1 of 1 agree");
}

#[test]
fn a_report_of_stress_is_a_case() {
    let text = "WA: the program printed a wrong answer (case 20 of 500, shrunk)\n  input     0000 4 2 1\n  expected  Tina\n  actual    Tie\n  seed      1\n  why       stripwise banner explain 0000 -n 2 -x 1\n";
    let json = r#"{"verdict":"WA","input":"0000 4 2 1","expected":"Tina","actual":"Tie","sent":"0000 4 2 1\n","cases":20,"seed":1}"#;
    for report in [text, json] {
        assert_eq!(feed("banner check -", report).words(), "1 of 1 agree");
    }
    let text = "WA: wrong\n  input     ox 1\n  expected  0\n  actual    1\n  why       stripwise remove explain 'ox' 1\n";
    assert_eq!(feed("remove check -", text).words(), "1 of 1 agree");
}

/// A case with its right answer, and a wrong one.
type Case = (&'static [&'static str], &'static str);

const CASES: [(&str, &[Case]); 2] = [
    ("remove", &[(&["o??x", "2", "2"], "99"), (&["ox?o?ox", "3", "3"], "0"), (&["ox", "1", "0"], "1")]),
    (
        "banner",
        &[
            (&["0000", "4", "2", "1", "Tina"], "Tie"),
            (&["10", "2", "1", "1", "Tina"], "Samuel"),
            (&["1", "1", "1", "1", "Tie"], "Tina"),
        ],
    ),
];

fn new_case(game: &str) -> &'static [Case] {
    if game == "remove" {
        &[(&["oox", "1", "1"], "5")]
    } else {
        &[(&["00100", "5", "2", "2", "Samuel"], "Tie")]
    }
}

/// A form's start, and one case in it. `@` stands for the values and `%` for their names, each
/// followed by the separator up to `$`. In a case, `<` is the case alone and `>` its answer.
const FORMS: [(&str, &str); 21] = [
    ("", "@ $"),
    ("# cases\n\n", "@,$ # a remark"),
    ("4", "@\n$"),
    ("", "{@, $},"),
    ("Practice\n\n%,$", "@,$"),
    ("Case #;%;$;Note", "\"#7\";@;$;\"two\nlines\""),
    ("id\t%\t$", "7\t@\t$"),
    ("| % | $ |\n|:-:|--:|", "| @ | $ |"),
    ("% $ note", "@ $ easy"),
    ("", "%=@ $"),
    ("", "%: @\n$\n"),
    ("", "{\"id\": 7, \"%\": \"@\", $}"),
    ("[", "{\n\"%\": \"@\",\n$\n},"),
    ("Title\nReturns: long\nSome prose.", "3)\n<\nReturns: >\nIt is easy."),
    ("Title\nOutput:\nPrint it.", "Example 2:\nInput:\n<\n**Output:**\n>\nExplanation: none"),
    ("Title\nReturns: long", "<\nOutput: > because"),
    ("Title\nReturns: long", "Example 1: < Output: >"),
    ("Title\nReturns: long", "Test case 2: <\nExpected result: >"),
    ("Title\nReturns: long", "Input #1: <\nOutput #1: >"),
    ("id,%,$,time (s)", "#7,@,$,0.5"),
    ("", "{\"output\": \">\", \"input\": \"< \"}"),
];

/// Forms that no parser reads, so that only the check on prose stands between them and silence.
const UNKNOWN_FORMS: [&str; 4] = [
    "Try < and get >.",
    "Q: <\nA: >",
    "Given <\nthe program prints >",
    "{\"more\": \"< \", \"gives\": \">\"}",
];

/// What may stand before each line of a case. None of it starts a comment.
const PREFIXES: [&str; 9] = ["", "> ", "- ", "// ", "#", "## ", "########,", "Note: ", "Case #2: "];

fn written(template: &str, game: &str, values: &[&str]) -> String {
    let names: &[&str] =
        if game == "remove" { &["field", "R", "answer"] } else { &["s", "T", "N", "X", "answer"] };
    let (answer, case) = values.split_last().unwrap();
    let labelled: Vec<String> =
        names.iter().zip(case).map(|(name, value)| format!("{name} = {value}")).collect();
    let page = if game == "remove" && template.contains("<\n") {
        format!("\"{}\"\n{}", case[0], case[1])
    } else {
        labelled.join(", ")
    };
    let text = template.replace('<', &page).replace('>', answer);
    let Some(end) = text.find('$') else { return text };
    let start = text.find("\"%").or(text.find(['%', '@'])).unwrap();
    let items: Vec<String> = names
        .iter()
        .zip(values)
        .map(|(name, value)| text[start..end].replace('%', name).replace('@', value))
        .collect();
    let separator = &text[text[..end].rfind(['%', '@']).unwrap() + 1..end];
    let joined = items.concat();
    format!(
        "{}{}{}",
        &text[..start],
        &joined[..joined.len() - separator.trim_start_matches('"').len()],
        &text[end + 1..]
    )
}

#[test]
fn a_wrong_answer_is_never_lost() {
    let mut rng = fastrand::Rng::with_seed(1);
    for ((game, cases), (start, form)) in CASES.into_iter().flat_map(|game| FORMS.map(|form| (game, form))) {
        let command = format!("{game} check -");
        let right = cases.iter().chain([&cases[0]]).map(|(values, _)| written(form, game, values));
        let text = [written(start, game, cases[0].0)].into_iter().chain(right).collect::<Vec<_>>().join("\n");
        assert_eq!(feed(&command, &text).words(), "4 of 4 agree", "{text}");

        // Between any two lines, in this form and in another. Only a quoted cell hides its lines.
        let lines: Vec<&str> = text.lines().collect();
        for at in (0..=lines.len()).filter(|&at| lines.get(at) != Some(&"lines\"")) {
            let other = rng.choice(FORMS).unwrap().1;
            let unknown = rng.choice(UNKNOWN_FORMS).unwrap();
            let prefix = rng.choice(PREFIXES).unwrap();
            for (form, prefix) in
                [(form, ""), (form, prefix), (other, prefix), (FORMS[5].1, ""), (unknown, "")]
            {
                // Prose may repeat the example before it, so a claim in words is about a new case.
                let choices = if form == unknown { new_case(game) } else { cases };
                let (values, wrong) = choices[rng.usize(..choices.len())];
                let wrong = written(form, game, &[&values[..values.len() - 1], &[wrong]].concat());
                let wrong = format!("{prefix}{}", wrong.replace('\n', &format!("\n{prefix}")));
                let text = [&lines[..at], &[&wrong], &lines[at..]].concat().join("\n");
                let ran = feed(&command, &text);
                assert!([1, 2].contains(&ran.code), "{text}\n{ran:?}");
            }
        }
    }
}

fn check_folder(files: &[(&str, &str)], arrange: impl Fn(&Path)) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    arrange(folder.path());
    run_with("remove check", &[folder.path().to_str().unwrap()])
}

#[test]
fn every_judges_layout_is_read() {
    for (input, answer) in [
        ("2.IN", "2.OUT"),
        ("sub/a.b.in", "sub/a.b.Ans"),
        ("tests/01", "tests/01.a"),
        ("in2.txt", "ans2.txt"),
        ("input2.txt", "output2.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("input/big.txt", "output/big.txt"),
        ("in/2", "out/2"),
        ("data/secret/group/2.in", "data/secret/group/2.ans"),
    ] {
        let ran = check_folder(
            &[("1.in", "o??x 2"), ("1.out", "2"), (input, "o??x\n3\n"), (answer, "9\n")],
            |_| {},
        );
        assert!(
            ran.code == 1 && ran.out.ends_with("1 of 2 agree\n") && ran.err.is_empty(),
            "{input}: {ran:?}"
        );
        check_folder(&[("1.in", "o??x 2"), ("1.out", "2"), (input, "o??x 3")], |_| {})
            .is_refused("no .out or .ans");
    }
}

#[test]
fn files_that_are_no_tests_are_named() {
    let files = [
        ("1.in", "2\no??x 2\no??x 3"),
        ("1.ans", "2\n1"),
        ("1.out", "9"),
        ("7.out", "9"),
        ("notes.txt", ""),
        (".hidden.in", "?"),
        ("invalid_input/1.in", "?"),
    ];
    let ran = check_folder(&files, |_| {});
    assert_eq!((ran.code, &*ran.out, ran.err.lines().count()), (0, "2 of 2 agree\n", 3));
    assert!(["1.out", "7.out", "notes.txt"].iter().all(|name| ran.err.contains(name)), "{ran:?}");
    check_folder(&[("1.in", "o??x 2"), ("1.out", "2\n2")], |_| {}).is_refused("one answer for each case");
}

#[test]
fn a_polygon_package_has_only_the_tests_in_its_tests_folder() {
    let files = [
        ("problem.xml", "<problem/>"),
        ("tests/01", "o??x 2"),
        ("tests/01.a", "2"),
        ("files/tests/validator-tests/01", "o??x 0 0"),
        ("files/tests/checker-tests/01", "o??x 2"),
        ("files/tests/checker-tests/01.o", "7"),
        ("files/tests/checker-tests/01.a", "9"),
        ("stresses/001", "gen 40"),
    ];
    let ran = check_folder(&files, |_| {});
    assert_eq!((ran.code, &*ran.out), (0, "1 of 1 agree\n"), "{ran:?}");
    let ran = check_folder(&[("stresses/001", "o??x 2"), ("stresses/001.a", "9")], |_| {});
    assert!(ran.code == 1 && ran.out.ends_with("0 of 1 agree\n"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn linked_folders_are_read_once() {
    let files = [("1.in", "o??x 2"), ("1.out", "2"), (".store/2.in", "o??x 2"), (".store/2.out", "9")];
    let ran = check_folder(&files, |folder| {
        std::os::unix::fs::symlink(".store", folder.join("more")).unwrap();
        std::os::unix::fs::symlink(".", folder.join("loop")).unwrap();
    });
    assert!(ran.code == 1 && ran.out.ends_with("1 of 2 agree\n"), "{ran:?}");
}

#[test]
fn archives_and_web_pages_get_advice() {
    feed("remove check -", b"PK\x03\x04\x14\0\n").is_refused("unpack it");
    feed("remove check -", "\n<!DOCTYPE html>\n<p>Returns: 2").is_refused("paste the text");
}

#[test]
fn a_long_case_is_shortened_in_the_report() {
    let ran = feed("remove check -", format!("o{}x 2 7", "?".repeat(5_000)));
    assert!(ran.code == 1 && ran.out.len() < 250, "{ran:?}");
}

#[test]
fn counts_are_checked_modulo_a_number() {
    let pattern = format!("o{}x", "?".repeat(100));
    let exact: u128 = run_with("remove count", &[&pattern, "9"]).words().parse().unwrap();
    for modulus in [998_244_353, 1_000_000_007, 10u128.pow(18)] {
        let reduced = (exact % modulus).to_string();
        assert_eq!(run_with(&format!("remove count --mod {modulus}"), &[&pattern, "9"]).words(), reduced);
        assert_eq!(
            feed(&format!("remove check - --mod {modulus}"), format!("{pattern} 9 {reduced}")).words(),
            "1 of 1 agree"
        );
    }
    feed("remove count --mod 1000", format!("{}x 1", "o".repeat(100_000))).is_refused("needs a prime");
}
