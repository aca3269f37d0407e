//! `--repairs`: a tutor's mended files, laid over a submission.

use std::fs;

use serde_json::Value;

use crate::support::{TestDir, find, non_empty};

const SUITE: &str = "format: 1\nfiles: [main.sh]\nrun: sh main.sh\n";
const BROKEN: &str = "# <b>one</b>\necho 'right\n";
const MENDED: &str = "# <b>one</b>\necho 'right'\n";

/// `ann` has a fault that `repairs/` mends, and `bob` has none.
fn class() -> TestDir {
    let dir = TestDir::with_suite(SUITE, &[("one", "", "right\n")]);
    dir.write("class/ann/main.sh", BROKEN).write("class/bob/main.sh", "echo right\n");
    dir.write("repairs/ann/main.sh", MENDED);
    dir
}

fn result(dir: &TestDir, id: &str) -> Value {
    find(&dir.json("out/results.json")["submissions"], id).clone()
}

#[test]
fn a_repair_is_marked_and_shown_and_the_original_is_kept() {
    let dir = class();
    dir.run("grade suite class --out out").exits(0);
    let (before, files) = (result(&dir, "ann"), dir.snapshot("class"));
    dir.write("penalty.csv", "student,target,action,value,reason\nann,total,multiply,0.9,It did not run\n");
    let run = dir.run("grade suite class --out out --repairs repairs --adjust penalty.csv");
    run.exits(0).says("Marked with repairs: ann.");
    let after = result(&dir, "ann");
    assert_eq!((&before["mark"], &after["mark"]), (&0.into(), &0.9.into()));
    assert_eq!(before["hash"], after["hash"]);
    assert!(dir.snapshot("class") == files);
    assert_eq!(result(&dir, "bob")["repairs"], Value::Null);

    let text = dir.read("out/feedback/ann.txt");
    let diff = "Staff changed `main.sh`:\n    --- as handed in\n    +++ as marked\n    @@ -1,2 +1,2 @@\n     \
                # <b>one</b>\n    -echo 'right\n    +echo 'right'\n";
    assert!(text.contains(diff), "{text}");
    let page = dir.read("out/feedback/ann.html");
    assert!(
        page.contains("What staff repaired") && page.contains("&lt;b&gt;one") && !page.contains("<b>one")
    );
    dir.run("report out --against out/previous").says("staff repaired it").never_says("files changed");
}

#[test]
fn the_folder_is_remembered_until_it_is_forgotten() {
    let dir = class();
    dir.run("grade suite class --out out --repairs repairs").exits(0);
    dir.write("repairs/ann/main.sh", "echo wrong\n");
    dir.run("grade suite class --out out").exits(0).says("--repairs repairs").says("repairs has changed");
    assert_eq!(result(&dir, "ann")["mark"], 1);

    fs::remove_dir_all(dir.path("repairs")).unwrap();
    dir.run("report out --forget repairs").exits(2).says("give `--forget repairs` to `grade`");
    dir.run("report out --forget all").exits(0);
    dir.run("report out --out moved").exits(0);
    dir.run("grade suite class --out moved --no-cache").exits(0);
    assert_eq!(dir.read("moved/results.json"), dir.read("out/results.json"));
    assert_eq!(result(&dir, "ann")["mark"], 1);

    dir.run("grade suite class --out out --forget repairs").exits(0);
    dir.run("grade suite class --out out").exits(0).never_says("repairs");
    assert_eq!(result(&dir, "ann")["mark"], 0);
}

#[test]
fn a_damaged_or_missing_copy_stops_the_run_instead_of_lowering_a_mark() {
    let dir = class();
    dir.run("grade suite class --out out --repairs repairs").exits(0);
    let copy = dir.snapshot("out/records").into_keys().find(|path| path.ends_with("main.sh")).unwrap();
    fs::write(copy, "").unwrap();
    dir.run("grade suite class --out out").exits(2).says("this copy is missing or has been changed");
    dir.run("grade suite class --out out --repairs repairs").exits(0);
    dir.run("grade suite class --out out").exits(0);
    fs::remove_dir_all(dir.path("out/records")).unwrap();
    dir.run("grade suite class --out out").exits(2).says("these marks were made with --repairs");
    assert_eq!(result(&dir, "ann")["mark"], 1);
}

#[test]
fn a_folder_for_nobody_is_refused_and_a_repair_that_may_be_wrong_is_pointed_out() {
    let dir = class();
    dir.write("repairs/anne/main.sh", MENDED);
    dir.run("grade suite class --out out --repairs repairs").exits(2).says("did you mean `ann`?");
    assert!(!dir.path("out/records").exists());
    dir.run("grade suite class --out out --repairs class/bob/main.sh").exits(2).says("needs a folder");

    fs::remove_dir_all(dir.path("repairs/anne")).unwrap();
    dir.write("repairs/bob/main.sh", "echo right\n").write("repairs/bob.sh", "");
    let run = dir.run("grade suite class --out out --repairs repairs");
    run.exits(0).says("the repair for `bob` changed nothing").says("bob.sh: this is in no student's folder");

    dir.write("class/ann/main.sh", "echo right # a second attempt\n");
    dir.run("grade suite class --out out")
        .says("the files of `ann` have changed since they were last repaired");
    dir.write("others/bob/main.sh", MENDED);
    dir.run("grade suite class --out out --repairs others").exits(2).says("has no folder for `ann`");
    dir.run("grade suite class --out out --repairs others --add")
        .exits(0)
        .says("Marked with repairs: ann, bob.");
    dir.run("grade suite class --out out").exits(0).says("repairs: ann, bob.").never_says("has changed");
}

#[test]
fn a_file_finds_its_place_however_the_tutor_copied_it() {
    let dir = TestDir::with_suite(SUITE, &[("one", "", "right\n")]);
    for (handed_in, repaired) in [
        ("nested/lab/main.sh", "nested/lab/main.sh"),
        ("flat/lab/main.sh", "flat/main.sh"),
        ("capitals/Main.sh", "capitals/Main.sh"),
        ("unclear/a/main.sh", "unclear/main.sh"),
    ] {
        dir.write(&format!("class/{handed_in}"), BROKEN);
        dir.write(&format!("class/repairs/{repaired}"), "sh library.sh\n");
        dir.write(&format!("class/repairs/{}", repaired.to_lowercase().replace("main", "library")), MENDED);
    }
    dir.write("class/unclear/b/main.sh", "another attempt");
    dir.run("grade suite class --out out --repairs class/repairs").exits(0).says("4 of 4 submissions marked");
    for marked in non_empty(&dir.json("out/results.json")["submissions"]) {
        let paths: Vec<_> = marked["repairs"].as_array().unwrap().iter().map(|file| &file["path"]).collect();
        assert_eq!(marked["mark"], 1, "{marked}");
        assert!(paths.len() == 2 && paths.contains(&&"main.sh".into()), "{marked}");
    }
}

#[test]
fn shards_and_check_take_the_same_folder() {
    let dir = class();
    dir.run("grade suite class --out whole --repairs repairs").exits(0);
    for shard in [1, 2] {
        dir.run(&format!("grade suite class --shard {shard}/2 --out s{shard} --repairs repairs")).exits(0);
    }
    dir.run("report s1 s2 --out out").exits(0);
    assert_eq!(dir.read("out/results.json"), dir.read("whole/results.json"));
    dir.run("check suite --submission class/ann --repairs repairs").exits(0).says("staff repaired");
    dir.run("check suite --submission class/bob --repairs repairs").exits(2).says("has no folder for `bob`");
}
