//! Shards, and `report`.

use crate::support::{SHELL_SUITE, TestDir, files_under, repo};

fn class(students: usize) -> TestDir {
    let yaml = format!("{SHELL_SUITE}groups: {{g: {{points: 10}}}}");
    let dir =
        TestDir::with_suite(&yaml, &[("g/a", "a\n", "a\n"), ("g/b", "b\n", "b\n"), ("g/c", "c\n", "c\n")]);
    for student in 0..students {
        dir.write(&format!("class/s{student}/main.sh"), ["cat", "echo a", "tr c x"][student % 3]);
    }
    dir
}

fn grade_shards(dir: &TestDir, what: &str, of: usize) {
    for index in 1..=of {
        dir.run(&format!("grade {what} --shard {index}/{of} --out part{index}")).exits(0);
    }
}

#[test]
fn merged_shards_give_the_same_reports_as_one_run() {
    let dir = TestDir::new();
    let what = format!("{} {} --filter '*/handout-*'", repo("cases/freefall"), repo("examples/freefall"));
    dir.run(&format!("grade {what} --out whole")).exits(0);
    grade_shards(&dir, &what, 3);
    dir.run("report part3 part1 part2/results.json --out merged").exits(0);
    dir.run("report whole --out again").exits(0);
    for out in ["merged", "again"] {
        let files = files_under(&dir.path(out));
        assert!(files.len() >= 5);
        for name in files.iter().map(|file| file.strip_prefix(dir.path(out)).unwrap().to_str().unwrap()) {
            if !["timings.json", "junit.xml"].contains(&name) {
                assert!(
                    dir.read(&format!("{out}/{name}")) == dir.read(&format!("whole/{name}")),
                    "{out}/{name}"
                );
            }
        }
    }
}

#[test]
fn a_merge_refuses_what_is_not_all_the_shards_of_one_class_and_suite() {
    let dir = class(2);
    grade_shards(&dir, "suite class", 3);
    dir.run("report part1 part2 part3")
        .exits(0)
        .says("2 of 2 submissions marked")
        .says("Nothing was written");
    dir.run("grade suite class --shard 2/2 --out half").exits(0);
    dir.run("grade suite class --out whole").exits(0);
    dir.write("class/late/main.sh", "cat").run("grade suite class --shard 3/3 --out larger").exits(0);
    dir.write("suite/g/a/expected.txt", "z\n").run("grade suite class --shard 3/3 --out edited").exits(0);
    dir.write("garbled/results.json", "{\n\"format\": 1,\n").write("newer/results.json", r#"{"format": 99}"#);
    dir.write("killed/incomplete/results.json", "");
    for (runs, words) in [
        ("part1 part3", "shard 2/3 of this class is missing"),
        ("part2", "shards 1/3, 3/3 of this class are missing"),
        ("part1 part2 part2 part3", "shard 2/3 is given twice"),
        ("part1 half", "half: this is one of 2 shards"),
        ("part1 part2 larger", "larger: this shard is of a class with other students"),
        ("part1 part2 edited", "edited: this was marked with a different suite"),
        ("part1 part2 part3 whole", "whole: this is a whole run"),
        ("whole whole", "`s0` is in another of the runs too"),
        ("garbled", "garbled/results.json:3: these are not playmark's results"),
        ("newer", "not format 99"),
        ("killed", "did not finish"),
        ("suite", "no results.json"),
    ] {
        dir.run(&format!("report {runs} --out merged")).exits(2).says(words);
        assert!(!dir.path("merged").exists());
    }
    dir.write("part2/incomplete/results.json", "")
        .run("report part1 part2 part3")
        .exits(2)
        .says("part2: the latest run");
    for flags in ["--shard 1/2", "--shard 0/2 --out x", "--shard 3/2 --out x", "--shard 2 --out x"] {
        dir.run(&format!("grade suite class {flags}")).exits(2);
    }
}

#[test]
fn whether_nothing_builds_is_asked_of_the_whole_class_and_not_of_a_shard() {
    let dir = class(10);
    dir.write("suite/suite.yaml", format!("{SHELL_SUITE}build: test -e builds"));
    grade_shards(&dir, "suite class", 2);
    dir.run("report part1 part2 --out merged").exits(3).says("submission could be built");
    assert!(!dir.path("merged/results.json").exists());
    dir.write("class/s0/builds", "");
    grade_shards(&dir, "suite class", 2);
    dir.run("report part1 part2 --out merged").exits(0);
}

#[test]
fn neither_a_shard_nor_a_check_replaces_the_reports_of_a_class() {
    let dir = class(3);
    dir.run("grade suite class --out out").exits(0);
    let before = dir.snapshot("out");
    for line in ["grade suite class --shard 1/2", "check suite --submission class/s0"] {
        dir.run(&format!("{line} --out out")).exits(2).says("marks of a whole class");
    }
    assert!(dir.snapshot("out") == before);
}

#[test]
fn results_that_were_replaced_can_be_written_again_as_they_were() {
    let dir = class(1);
    dir.write(
        "suite/suite.yaml",
        format!("{SHELL_SUITE}late: {{deadline: 2026-03-02 17:00, zone: UTC, zero: true}}"),
    )
    .write("times.csv", "student,time\ns0,2026-03-01 09:00")
    .write("appeals.csv", "student,target,action,value,reason\ns0,total,set,1,Copied");
    dir.run("grade suite class --out out --handed-in times.csv").exits(0);
    let before = dir.read("out/results.json");
    dir.run("report out --adjust appeals.csv").exits(0);
    dir.run("report out/previous --out restored").exits(0);
    assert_eq!(dir.read("restored/results.json"), before);
}

#[test]
fn against_lists_whose_marks_moved_and_why() {
    let dir = class(5);
    dir.run("grade suite class --out out").exits(0).never_says("--against");
    dir.run("report out --against out").exits(0).says("0 marks moved");

    dir.write("suite/g/c/expected.txt", "x\n")
        .write("class/s4/main.sh", "cat")
        .write("class/s5/main.sh", "cat");
    std::fs::remove_dir_all(dir.path("class/s3")).unwrap();
    dir.run("grade suite class --out out --replace")
        .exits(0)
        .says("playmark report out --against out/previous");
    dir.run("grade suite class --out out").exits(0).never_says("--against");
    dir.run("report out --against out/previous")
        .exits(0)
        .says("s0: 10/10 -> 6.67/10 1 case now failing: g/c")
        .never_says("s1")
        .says("s2: 6.67/10 -> 10/10 1 case now passing: g/c")
        .says("s3: 10/10 -> absent the submission is no longer in the class")
        .says("s4: 3.33/10 -> 6.67/10 the submission's files changed 1 case now passing: g/b")
        .says("s5: absent -> 6.67/10 the submission is new")
        .says("5 marks moved, in a class of 5");

    dir.write("suite/suite.yaml", format!("{SHELL_SUITE}groups: {{g: {{points: 30}}}}"));
    dir.run("grade suite class --out out").exits(0);
    dir.run("report out --against out/previous").says("s1: 3.33/10 -> 10/30 the group g is worth 30, not 10");
}

#[test]
fn shards_of_every_kind_of_case_merge_to_the_same_results() {
    for kind in ["c", "interactive", "python"] {
        let (dir, fixture) = (TestDir::new(), repo(&format!("tests/fixtures/every-kind/{kind}")));
        let what = format!("{fixture}/suite {fixture}/class");
        dir.run(&format!("grade {what} --out whole")).exits(0);
        grade_shards(&dir, &what, 2);
        dir.run("report part1 part2 --out merged").exits(0);
        assert_eq!(dir.read("merged/results.json"), dir.read("whole/results.json"));
        let results = dir.json("merged/results.json");
        let full = results["submissions"].as_array().unwrap().iter().filter(|one| one["score"] == one["max"]);
        assert_eq!(full.count(), 1, "{kind}");
    }
}
