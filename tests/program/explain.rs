use serde_json::Value;

use crate::{feed, run, run_with};

fn listed(list: &Value) -> Vec<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|entry| format!("{} {}", entry["cell"], entry["outcome"].as_str().unwrap()))
        .collect()
}

#[test]
fn json_lists_every_move_and_the_line() {
    let field = run("remove explain oxoxox --json").last_object();
    assert_eq!(field["outcome"], "Ciel 2");
    assert_eq!(listed(&field["moves"]), ["2 Draw", "4 Ciel 2"]);
    assert_eq!(listed(&field["line"]), ["4 Ciel 2", "3 Ciel 2", "2 Ciel 2"]);

    let strip = run("banner explain 0000 -n 2 -x 1 --json").last_object();
    assert_eq!(listed(&strip["moves"]), ["1 Tie", "2 Tina", "3 Tie"]);
    assert_eq!(listed(&strip["line"]), ["2 Tina"]);
}

#[test]
fn a_tie_says_which_kind_it_is() {
    assert!(run("banner explain 0010 -n 3 -x 1").words().contains("Tina has no first move"));
    let endless = run("banner explain --runs 40 -n 3 -x 4").words();
    let threshold = run("banner threshold --runs 40 -n 3").words();
    let moves = threshold.strip_prefix("Tina ").unwrap();
    assert!(endless.contains("Play never ends"));
    assert!(endless.contains(&format!("Tina would win from X = {moves} on")));
}

#[test]
fn a_tally_has_a_line_for_each_result() {
    assert_eq!(
        run("remove tally o?x --json").words(),
        r#"{"outcome":"Ciel 2","count":"1"} {"outcome":"Toastman 2","count":"1"}"#
    );
}

#[test]
fn a_count_is_explained_by_its_fillings() {
    let count = run("remove explain o??x 2 --json").last_object();
    let filling =
        |field, outcome, counts| serde_json::json!({ "field": field, "outcome": outcome, "counts": counts });
    let all = [
        filling("ooox", "Ciel 3", true),
        filling("ooxx", "Draw", false),
        filling("oxox", "Ciel 2", true),
        filling("oxxx", "Toastman 3", false),
    ];
    assert_eq!((&count["count"], &count["fillings"]), (&"2".into(), &all.to_vec().into()));

    let long = run_with("remove explain --json", &[&format!("o{}x", "?o?x?".repeat(8)), "6"]).last_object();
    let results = long["results"].as_array().unwrap();
    let fillings = long["fillings"].as_array().unwrap();
    let counted = results
        .iter()
        .filter(|row| row["counts"] == true)
        .map(|row| row["count"].as_str().unwrap().parse::<u64>().unwrap());
    assert_eq!(long["count"], counted.sum::<u64>().to_string());
    assert!(results.iter().map(|row| &row["outcome"]).eq(fillings.iter().map(|filling| &filling["outcome"])));
}

#[test]
fn a_limit_keeps_the_verdict() {
    let ran = run("banner explain --runs 600 -n 3 -x 197 --memory 1MiB --json");
    let known = ran.last_object();
    assert!(ran.code == 3 && known["stopped"] == "memory" && !ran.out.contains("Samuel wins if"), "{ran:?}");
    assert!(known["outcome"] == "Tina" || known["winner"] == "Tina", "{known}");
    assert_eq!(known["moves"].as_array().unwrap().len(), 598);
}

#[test]
fn a_table_without_x_lists_thresholds() {
    let row = run("banner table -n 3 --up-to 200 --json").last_object();
    assert_eq!([&row["outcome"], &row["threshold"]], [&Value::from("Tina"), &61.into()]);
}

#[test]
fn a_table_goes_on_after_a_limit() {
    let ran = run("banner table -n 3 --up-to 420 --timeout 0.001 --json");
    let rows = ran.objects();
    assert_eq!((ran.code, rows.len(), &rows[420]["outcome"]), (3, 421, &"Unknown".into()));
    assert!(ran.err.contains("420 cells: the time limit"));
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_old_picture() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.svg"), "old").unwrap();
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" remove explain oxoxoxoxox --svg old.svg";
    let ran = std::process::Command::new("sh")
        .args(["-c", script, crate::PROGRAM])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert_eq!(std::fs::read_to_string(folder.path().join("old.svg")).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn pictures_are_written_only_for_good_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.svg");
    let draw = |command: &str| {
        (run_with(command, &["--svg", path.to_str().unwrap()]).code, std::fs::read_to_string(&path).unwrap())
    };
    let (code, banners) = draw("banner explain 000000000 -n 2 -x 4");
    // Tina's first banner ages from four turns left to one.
    assert!(
        code == 0
            && banners.starts_with("<svg xmlns")
            && [">T4<", ">T3<", ">T2<", ">T1<"].iter().all(|label| banners.contains(label))
    );
    assert_eq!(draw("remove explain o?x"), (2, banners));
    assert!(draw("remove explain oxoxox").1.contains("Toastman deletes cell 3"));
    assert!(draw("remove tally o??x").1.contains("25.0%"));
}

#[test]
fn play_explains_hints_and_takes_back() {
    let game = feed("remove play oxoxoxox", "undo\n1\n99\nwhat\nhint\n2\nundo\n4\nquit\n").words();
    let expected = [
        "no move of yours",
        "cell 1 is your own",
        "numbered 1 to 8",
        "Type the number of a cell",
        "* cell 4 Ciel wins with 2 left",
        "That throws away the win",
        "Ciel deletes cell 4. Toastman deletes",
    ];
    let mut rest = game.as_str();
    for words in expected {
        let Some((_, after)) = rest.split_once(words) else { panic!("{words}: {game}") };
        rest = after;
    }
}

#[test]
fn play_ends_with_the_result() {
    assert!(feed("banner play 00100 -n 2 -x 2 --as Samuel", "1\n4\n").words().ends_with("so Samuel wins."));
    assert!(feed("banner play 0011000 -n 2 -x 1", "1\n").words().ends_with("a tie."));
    assert!(feed("remove play oxoxox --as toastman", "3\n").words().ends_with("Ciel wins with 2 left."));
}
