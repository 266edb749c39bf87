use crate::{feed, run, run_with};

#[test]
fn remove_cases_as_people_write_them() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        "\u{feff}o??x 2\r\nox?o?ox 3\r\n".encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let texts = [
        "o??x 2\nox?o?ox 3",
        "o??x 2\rox?o?ox 3\r",
        "o??x 2.00E+00\nox?o?ox 0.3e1\n",
        "  O??X\t2  ox?o?ox \n\n 3\n",
        "2\no??x\n2\nox?o?ox\n3\n",
        "# two\n\n2 o??x 2 ox?o?ox 3\n",
        "\"o??x\", 2 # first\n{'ox?o?ox', 3}\n",
        "“o??x”\u{a0}2\n(ox?o?ox;3.0)\n",
        "\u{feff}sep=;\r\n100 hard cases;\r\n;\r\nR;Field\r\n2;o??x\r\n;\r\n3;ox?o?ox\r\n",
        "id,\"a note\",Pattern,R\n1,\"easy, short\",o??x,2\n2,,ox?o?ox,3\n",
        "#,field,r\n1,o??x,2\n2,ox?o?ox,3\n",
        "# pattern R\nfield,R\no??x,2\n# ox,1\nox?o?ox,3\n",
        "| field | R |\n|---|---|\n| o??x | 2 |\n| ox?o?ox | 3 |\n",
        "field,R\no??x,2\nR,field\n3,ox?o?ox\n",
        "Field,A,B,R,Points\no??x,Ciel’s,Toastman’s,2,10\nox?o?ox,5\" wide,, 3",
        "Field,R,Note\no??x,2,\"compare with\no???x,3\"\nox?o?ox, 3, \"a, \"\"b\"\"\"",
        "id,Field,R\n\"#1\",o??x,2\n2,ox?o?ox,3",
        "id,Field,R\n#1,o??x,2\n#2,ox?o?ox,3",
        "Input #1: o??x 2\nInput #2:\nox?o?ox 3",
        "Example 1: Input: o??x 2 #\nTest case 2: field = ox?o?ox, R = 3",
        "field,R,time (s)\no??x,2,0.5\nox?o?ox,3,1",
        "field R time (s)\no??x 2 0.5\nox?o?ox 3 1",
        "field length;Field [o, x or ?];R (at least)\n4;o??x;2\n7;ox?o?ox;3",
        "| # | field | R |\n| # 1 | o??x | 2 |\n| 2 | ox?o?ox | 3 |",
        "{\"R\": 2, \"input\": \"o??x\"}\n{\"input\": \"ox?o?ox\", \"R\": 3}",
        "2\nField,R\no??x,2\nox?o?ox,3",
        "Case #,Field,R\n1,o??x,2\n2,ox?o?ox,3",
        "Note,Field,R\nsee #4,o??x,2\n,ox?o?ox,3 # last",
        "| **Field** | R |\n|:-:|--:|\n| `o??x` | 2 |\n|ox?o?ox|3|",
        "{\"id\": 7, \"field\": \"o??x\", \"R\": 2}\n{\"r\": \"3\", \"tags\": [1, {}], \"field\": \"ox\\u003fo?ox\"}",
        "[\n  {\n    \"field\": \"o??x\",\n    \"R\": 2\n  }, {\"field\": \"ox?o?ox\", \"R\": 3}\n]",
        "[\n[\"o??x\", 2],\n[\"ox?o?ox\", 3]\n]",
        "field = \"o??x\"\nR = 2\n\nr: 3, pattern: ox?o?ox\n",
        "{\"field\": \"o??x\", \"R\": 2}\n{\"field\": \"ox?o?ox\", \"R\": 3}\n",
    ];
    let latin1 = b"F\xe4lle\nfield R\no??x 2\nox?o?ox 3\n".to_vec();
    for bytes in
        texts.map(Vec::from).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1])
    {
        assert_eq!(feed("remove count", &bytes).words(), "2 3", "{}", String::from_utf8_lossy(&bytes));
    }
    assert_eq!(feed("remove solve", "field,R\noxx,2\nox,1\n").words(), "Toastman 2 Draw");
    assert_eq!(feed("remove count", "").words(), "");
    assert_eq!(feed("remove count", "0\n").words(), "");
}

#[test]
fn banner_cases_as_people_write_them() {
    for text in [
        "0000 4 2 1\n00100 5 2 2\n",
        "2\n0000\n4 2 1\n00100\n5 2 2\n",
        "s T N X\n0000\n4 2 1\n00100 5 2 Forever\n",
        "Cases\r\nX\tN (width)\tT\ts\r\n1\t2\t4\t=\"0000\"\r\n2\t2\t5\t'00100\r\n",
        "Input: s = \"0000\"\nT = 4\nN = 2\nX = 1\n\nS=\"00100\", t=5, x=2, n=2\n",
    ] {
        assert_eq!(feed("banner solve", text).words(), "Tina Samuel", "{text}");
    }
    assert_eq!(feed("banner threshold", "s=00100 T=5 N=2 X=9\ns=1 T=1 N=1 X=9\n").words(), "Samuel 2 Tie");
}

#[test]
fn a_first_number_that_looks_like_a_strip() {
    for (text, answers) in [
        ("1\n0000 4 2 1\n".to_string(), "Tina".to_string()),
        ("1 0000 4 2 1\n".into(), "Tina".into()),
        ("1\n10\n2 1 1\n".into(), "Tina".into()),
        ("1\n1 1 1 5\n".into(), "Tie".into()),
        ("1\n1\n1 1 5\n".into(), "Tie".into()),
        ("1\n1\n1\n1\n5\n".into(), "Tie".into()),
        ("1\n1 1 5\n0\n1 1 5\n".into(), "Tie Tina".into()),
        ("1\n1\n1\n5\n0\n1\n1\n5\n".into(), "Tie Tina".into()),
        ("10\n2 1 1\n".into(), "Tina".into()),
        ("100\n3\n1\n2\n".into(), "Samuel".into()),
        ("1000000000\n10 9 1\n".into(), "Tina".into()),
        (format!("10\n{}", "10\n2 1 1\n".repeat(10)), ["Tina"; 10].join(" ")),
        (format!("100\n{}", "100 3 1 2\n".repeat(100)), ["Samuel"; 100].join(" ")),
    ] {
        assert_eq!(feed("banner solve", &text).words(), answers, "{text}");
    }
    assert_eq!(feed("banner threshold", "1\n1\n1 1\n").words(), "Tie");
    assert_eq!(feed("banner threshold", "1\n1 1\n00\n2 1\n").words(), "Tie Samuel 2");
}

#[test]
fn a_bad_case_stops_the_run_after_the_answers_before_it() {
    let (count, solve) = (("remove count", "o??x 2\n", "2\n"), ("banner solve", "0000 4 2 1\n", "Tina\n"));
    for ((command, good, answer), bad, message) in [
        (count, "  \"o?0x\", 2", "line 2, column 6: '0' is not a cell"),
        (count, "\u{a0}o×x 2", "line 2, column 3: '×'"),
        (count, "x?ox 2", "line 2, column 1: the first cell must be o"),
        (count, "o?xo 2", "line 2, column 4: the last cell must be x"),
        (count, "o??x -1", "cannot be negative"),
        (count, "o??x 99999999999999999999999", "too large"),
        (count, "o??x 2.5", "must be a whole number"),
        (count, "o??x 1.000", "must be a whole number"),
        (count, "o??x 1.2E+02", "must be a whole number"),
        (count, "o??x 1,000", "one value too many"),
        (count, "o??x", "line 2: R is missing"),
        (count, "field = o??x\nfield = ox", "line 2: R is missing"),
        (count, "Output:\nox", "not one of the labels"),
        (count, "Q = 3", "not one of the labels"),
        (count, "More cases", "line 2, column 1: 'M'"),
        (("remove solve", "ox\n", "Draw\n"), "o?x", "line 2, column 2: a field cannot hold ?"),
        (solve, "# columns: s T X N", "remove its # to make it the header"),
        (solve, "1.1E+11,12,2,2", "save that column as text"),
        (solve, "00100,5,,2,1", "N is empty"),
        (solve, "0000 4 2 1,000,000", "one value too many"),
        (count, "#2 o??x 3", "\"#2\" is not a value"),
        (count, "#ox 1", "start it with one # and a space"),
        (count, "Input # 2: ox 1", "would be passed over"),
        (solve, "0020 4 2 1", "line 2, column 3: '2'"),
        (solve, "0000 4 0 1", "N must be at least 1"),
        (solve, "0000 4 2 0", "X must be at least 1"),
        (solve, "100,5,2,2", "leading zeros"),
        (solve, "0000 4 2\n10100 5 2 2", "line 2: X is missing"),
        (solve, "0000\n4 2\n00100\n5 2 2", "is a value missing?"),
        (solve, "0000 4 2 1 1", "one value too many"),
    ] {
        let ran = feed(command, format!("{good}{bad}\n{good}"));
        ran.is_refused(message);
        assert_eq!(ran.out, answer, "{bad}");
    }
}

#[test]
fn a_bad_row_or_object_stops_the_run() {
    for (command, text, message) in [
        ("banner threshold", "00100,5,,2", "line 1: N is empty"),
        ("remove count", "field,R value\no??x,3", "the header lacks R"),
        ("remove count", "field,R,pattern\no??x,3,ox", "more than one column for PATTERN"),
        ("remove count", "See field = ox, R = 1\nfield,R\no??x,3", "line 1"),
        ("remove count", "See\n> ox\n> 1\nfield,R\no??x,3", "line 3: a case or its answer"),
        ("remove count", r#"{"more": ["ox\n1"], "field": "o??x", "R": 2}"#, "\"more\" holds another case"),
        ("remove count", r#"{"input": "field=ox R=1 field=o??x R=2"}"#, "PATTERN is given twice"),
        ("remove count", r#"{"field": "ox", "input": "o??x 2"}"#, "PATTERN is given twice"),
        ("remove count", "field,R\n#N/A,3", "line 2"),
        ("remove count", "field,R\no? ?x,3", "\"o? ?x\", which has a space in it"),
        ("remove count", "field,R,note\no??x,3,\"open\nox,1,", "line 2: a quote in this row is never closed"),
        (
            "remove count",
            "field,R,note\no??x,3,\"open\nox,1,\"again\n",
            "line 2: a quote in this row is not closed",
        ),
        ("remove count", "field\tR\tnote\no??x\t2\t\"\nox\t1\t\"\n", "takes in the next rows"),
        ("banner solve", "s,N,X\n0000,2,1", "the header lacks T"),
        ("banner solve", "s,T,N,X\n0000,4,,1", "line 2: N is missing"),
        ("banner solve", "s,T,N,X\n0000,4,2,\"1,000\"", "more than one value"),
        ("banner solve", "s,T,N,X\n0000,4,2,1,000", "more values than the header"),
        ("remove count", r#"{"field": "o??x", "R": 2, "R": 3}"#, "R is given twice"),
        ("remove count", r#"{"field": "o??x"}"#, "R is missing"),
        ("remove count", r#"{"field": "o??x", "R": 2"#, "not closed"),
    ] {
        let ran = feed(command, text);
        ran.is_refused(message);
        assert_eq!(ran.out, "", "{text}");
    }
}

#[test]
fn a_spreadsheets_error_is_no_comment() {
    for error in ["#N/A", "#SPILL!", "#WERT!", "########"] {
        for (header, separator) in
            [("", " "), ("", ","), ("", "\t"), ("field,R\n", ","), ("field\tR\n", "\t")]
        {
            let ran = feed("remove count", format!("{header}o??x{separator}2\n{error}{separator}3\n"));
            ran.is_refused(&format!("\"{error}\" is not a value"));
            assert_eq!(ran.out, "2\n");
        }
        assert_eq!(feed("remove count", format!("id,field,R\n{error},o??x,2")).words(), "2");
    }
}

#[test]
fn an_example_that_check_reads_is_a_case_on_the_command_line() {
    for example in [
        "Example 1: Input: s = \"0011000\", T = 7, N = 2, X = 1 Output: Tie",
        "Example 1:\n**Input:** s = \"0011000\", T = 7, N = 2, X = 1\n**Output:** Tie\nExplanation: none",
        "> Input #1: 0011000 7 2 1\n> Output #1: Tie",
        "0)\n\"0011000\"\n7\n2\n1\nReturns: \"Tie\"",
        "# the first\nwinner = Tie, s = 0011000, T = 7, N = 2, X = 1 # as printed",
        r#"{"id": 7, "output": "Tie", "input": "0011000 7 2 1"}"#,
    ] {
        assert_eq!(feed("banner check -", example).words(), "1 of 1 agree", "{example}");
        assert_eq!(run_with("banner solve", &[example]).words(), "Tie", "{example}");
    }
    run_with("remove count", &["o??x 2 Returns: 2 Example 2: ox 1"]).is_refused("more than one example");
    run("remove count o??x 1,000").is_refused("one value too many");
}

#[test]
fn a_case_on_the_command_line_is_read_as_in_a_file() {
    for (command, arguments, answer) in [
        ("banner solve", &["0011000", "7", "2", "1"][..], "Tie"),
        ("banner solve --fit exact", &["s = “0011000”, T = 7, N = 2, X = 1"], "Tina"),
        ("banner solve", &["Example 1: Input: s = \"0011000\", T = 7, N = 2, X = 1"], "Tie"),
        ("banner threshold", &["00100", "5", "2"], "Samuel 2"),
        ("banner threshold -n 2 --runs", &["[2, 2]"], "Samuel 2"),
        ("remove count", &["\"o??x\", 2"], "2"),
    ] {
        assert_eq!(run_with(command, arguments).words(), answer);
    }
    assert!(run("banner explain 0000 4 2 1").words().starts_with("Tina"));
    run("banner solve 0011000 6 2 1").is_refused("but T is 6");
    run("banner solve 0011000 7 2 1 -x 3").is_refused("X is given twice");
    run("banner threshold 00100 5 2 2").is_refused("one value too many");
    run("remove count o??x 4#5").is_refused("#");
    for runs in ["1,001", "4#5", "4,,5"] {
        run_with("banner solve -n 2 -x 9 --runs", &[runs]).is_refused("a run is");
    }
}

#[test]
fn a_bad_first_line_is_not_taken_for_a_title() {
    feed("remove count", "o?ax 2\nfield R\no??x 2\n").is_refused("line 1, column 3");
    feed("remove count", "a,o??x,2\nid,field,R\nb,o??x,3\n")
        .is_refused("line 1: this row stands above the header");
    feed("banner solve", "# s T X N\n0000 4 1 2\n")
        .is_refused("line 1: this comment names the values in another order");
    feed("remove count", "Practice\no??x 2\n").is_refused("line 1, column 1");
    feed("banner solve", "101\n4 2 1\n").is_refused("line 2: the strip has length 3, but T is 4");
}

#[test]
fn a_count_of_cases_must_match() {
    let few = feed("remove count", "3\no??x 2\n");
    few.is_refused("line 1: this gives the number of cases as 3, but the input has 1");
    let many = feed("remove count", "1\no??x 2\no??x 3\n");
    many.is_refused("line 3: this is case 2");
    assert_eq!([few.out, many.out], ["2\n", "2\n"]);
}

#[test]
fn files_are_named_in_messages() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.txt");
    run_with("remove count --input", &[path.to_str().unwrap()]).is_refused("cannot read");
    std::fs::write(&path, "\n\nox 1 2\n").unwrap();
    run_with("remove solve", &[path.to_str().unwrap()]).is_refused("give it as --input");
    assert!(!run_with("remove explain", &[path.to_str().unwrap()]).err.contains("--input"));
    run_with("remove count --input", &[path.to_str().unwrap()]).is_refused("cases.txt, line 3");
}

#[test]
fn size_limits_hold_on_both_sides() {
    let field = |cells: usize| format!("{}x", "o".repeat(cells - 1));
    assert_eq!(feed("remove solve", field(10_000_000)).words(), "Ciel 9999999");
    feed("remove solve", field(10_000_001)).is_refused("more than 10000000 cells");
    assert_eq!(feed("remove count", field(100_000) + " 1").words(), "1");
    feed("remove count", field(100_001) + " 1").is_refused("more than 100000 cells");
    feed("banner solve", "0".repeat(51 << 20)).is_refused("longer than 50 MiB");
    assert_eq!(run("banner solve --runs 1000000000000000000 -n 2 -x 20").words(), "Tie");
    run("banner solve --runs 1000000000000000001 -n 2 -x 20").is_refused("the limit is 10^18");
    run("banner solve --runs 1000001 -n 3 -x forever").is_refused("up to 1000000 cells");
    assert_eq!(run("banner explain --runs 2000 -n 7 -x 2").code, 0);
    run("banner explain --runs 2001 -n 7 -x 2").is_refused("more than 2000 cells");
    run_with("remove tally", &[&field(5_001)]).is_refused("at most 5000 cells");
}

#[test]
fn bad_arguments_are_usage_errors() {
    run("remove count o??x").is_refused("R is missing");
    run("remove count o??x -2").is_refused("cannot be negative");
    run("remove count o??x 2 --input cases").is_refused("cannot be used with");
    run("banner solve 000 -n 2").is_refused("-x <X>");
    run("banner solve 000 --runs 3 -n 2 -x 1").is_refused("cannot be used with");
    run("banner solve --runs 3,-4 -n 2 -x 1").is_refused("cannot be negative");
    run("banner solve 000 -n 2 -x 1 --memory 64").is_refused("with its unit");
}

#[test]
fn mangled_input_never_panics() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces = [
        "1", "10", "0000", "4", "o??x", "s", "T", "N", "X", "R", "field", "Output:", "=", ",", "\"", "#",
        " ", " ", "\n", "\n", "é", "\u{a0}", "-",
    ];
    for command in
        ["remove count", "banner solve", "banner threshold", "remove check -", "banner check -"].repeat(60)
    {
        let text: String = (0..rng.usize(..24)).map(|_| rng.choice(pieces).unwrap()).collect();
        let ran = feed(command, &text);
        assert!([0, 1, 2].contains(&ran.code) && !ran.err.contains("panicked"), "{text:?}: {ran:?}");
    }
}
