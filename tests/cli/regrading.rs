//! The cache: what is run again and what is not, and runs that are killed, starved or doubled.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{Run, TestDir, eventually, files_under, find};

/// Programs write to a ledger, which no sandbox would allow, so that the tests can see what ran.
const GRADE: &str = "grade suite class --out out --sandbox off -j 2";

fn yaml(dir: &TestDir, rest: &str) -> String {
    let ledger = dir.path("ledger").display().to_string();
    format!("build: echo build $(cat name) >> {ledger} && sh -n main.sh\nrun: sh main.sh {ledger}\n{rest}")
}

/// Each student gets case `n` wrong if their number divides it. The last does not build.
fn class(students: usize, cases: usize) -> TestDir {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", yaml(&dir, "groups: {g: {points: 100}}"));
    for case in 1..=cases {
        dir.write(&format!("suite/g/{case}/input.txt"), format!("{case}\n"))
            .write(&format!("suite/g/{case}/expected.txt"), "right\n");
    }
    for student in 2..students + 2 {
        let program = format!(
            "read n; echo s{student} $n >> $1; [ $((n % {student})) = 0 ] && echo wrong $n || echo right"
        );
        dir.write(&format!("class/s{student}/name"), format!("s{student}"))
            .write(&format!("class/s{student}/main.sh"), if student > students { "if" } else { &program });
    }
    dir
}

/// What has run since this was last asked, sorted.
fn ran(dir: &TestDir) -> Vec<String> {
    let mut lines: Vec<String> =
        fs::read_to_string(dir.path("ledger")).unwrap_or_default().lines().map(String::from).collect();
    dir.write("ledger", "");
    lines.sort();
    lines
}

fn undisturbed(dir: &TestDir) -> String {
    let _ = fs::remove_dir_all(dir.path("fresh"));
    dir.run("grade suite class --out fresh --sandbox off").exits(0);
    ran(dir);
    dir.read("fresh/results.json")
}

#[test]
fn only_what_could_change_a_verdict_is_run_again() {
    let dir = class(3, 3);
    dir.run(GRADE).exits(0);
    let everything = ran(&dir);
    assert_eq!(everything.len(), 3 + 2 * 3);
    let regrade = |expected: &[&str]| {
        dir.run(GRADE).exits(0);
        assert_eq!(ran(&dir), expected);
        assert_eq!(dir.read("out/results.json"), undisturbed(&dir));
    };
    regrade(&[]);

    dir.write("suite/suite.yaml", yaml(&dir, "groups: {g: {points: 7}}"));
    dir.write("suite/g/1/case.yaml", "points: 5\nhint: Look again.");
    fs::rename(dir.path("suite/g/3"), dir.path("suite/g/three")).unwrap();
    regrade(&[]);
    assert_eq!(find(&dir.json("out/results.json")["submissions"], "s2")["score"], 6);

    for (file, content) in [
        ("expected.txt", "wrong 2\n"),
        ("case.yaml", "limits: {cpu: 3s}"),
        ("case.yaml", "compare: exact"),
        ("case.yaml", "seed: 5"),
        ("data.txt", "more"),
    ] {
        dir.write(&format!("suite/g/2/{file}"), content);
        regrade(&["s2 2", "s3 2"]);
    }
    dir.write("class/s3/notes.txt", "a new file");
    regrade(&["build s3", "s3 1", "s3 2", "s3 3"]);

    let everything: Vec<&str> = everything.iter().map(String::as_str).collect();
    dir.write("suite/suite.yaml", yaml(&dir, "build_limits: {cpu: 30s}"));
    regrade(&everything);
    dir.run(&format!("{GRADE} --no-cache")).exits(0).never_says("reused");
    assert_eq!(ran(&dir), everything);
    dir.run(GRADE).exits(0).says("9 of 9 results reused");
}

#[test]
fn after_any_change_to_the_suite_the_cache_gives_what_a_fresh_run_does() {
    let groups = "groups: {g: {points: 8}}";
    let with_end = "unclean_end: {group: end}\ngroups: {g: {points: 8}, end: {points: 2}}";
    let builds = "run: sh main.sh\nbuild: {light: echo ok > made, dark: echo bad > made}";
    let dir = TestDir::with_suite("", &[("g/a", "", "ok\n"), ("g/b", "", "ok\n")]);
    dir.write("class/ada/main.sh", "cat made; echo $WORD >&2; exit 3");
    for (suite, case) in [
        (format!("exit: any\n{groups}"), ""),
        (format!("exit: any\n{groups}"), "build: dark"),
        (format!("exit: any\n{groups}"), "build: dark"),
        (format!("compare: {{filter: sort}}\n{groups}"), ""),
        (format!("compare: {{filter: sort}}\n{with_end}"), ""),
        (format!("exit: 3\n{groups}"), "env: {WORD: said}"),
        (format!("exit: 3\n{groups}"), "env: {WORD: said}\nbuild: dark\nhidden: true"),
        (format!("{groups}\nchecks: {{old: {{run: 'false', points: 1}}}}"), ""),
        (format!("{groups}\nchecks: {{new: {{run: 'false', points: 1}}}}"), ""),
    ] {
        dir.write("suite/suite.yaml", format!("{builds}\n{suite}")).write("suite/g/b/case.yaml", case);
        dir.run(GRADE).exits(0);
        assert_eq!(dir.read("out/results.json"), undisturbed(&dir), "{suite}\n{case}");
    }
}

#[test]
fn no_cache_leaves_no_old_entry_for_a_later_run() {
    let dir = class(3, 2);
    dir.run(GRADE).exits(0);
    dir.write("out/cache/results/mine.txt", "");
    dir.run("check suite --submission class/s2 --sandbox off --cache out/cache --no-cache").exits(1);
    ran(&dir);
    dir.run(GRADE).exits(0);
    assert!(ran(&dir).contains(&"s3 1".into()) && dir.path("out/cache/results/mine.txt").exists());
}

#[test]
fn a_compiler_that_is_killed_is_tried_again_and_never_costs_a_mark() {
    let dir = TestDir::with_suite("", &[("one", "", "right\n")]);
    let lives = dir.path("lives").display().to_string();
    // gcc starts each of its parts through the wrapper, which dies while `lives` has a line left.
    dir.write("suite/suite.yaml", "build: gcc -wrapper sh,wrapper.sh -o main main.c\nrun: ./main")
        .write(
            "class/ada/wrapper.sh",
            format!("test -s {lives} && sed -i 1d {lives} && kill -9 $$; exec \"$@\""),
        )
        .write_c("class/ada/main.c", r#"puts("right");"#);
    dir.write("lives", "1\n2\n").run(GRADE).exits(1).says("The compiler was killed");
    dir.write("lives", "1\n").run(GRADE).exits(0);
    assert_eq!(dir.json("out/results.json")["submissions"][0]["score"], 1);
}

#[test]
fn a_shard_that_was_killed_is_not_merged_from_its_earlier_run() {
    let dir = class(2, 1);
    let shard = |index: usize| format!("grade suite class --sandbox off --shard {index}/2 --out part{index}");
    dir.run(&shard(1)).exits(0);
    dir.run(&shard(2).replace("off", "full")).exits(0);
    dir.run("report part1 part2").exits(0).says("`off` sandbox and some in `full`");
    let program = dir.read("class/s2/main.sh");
    ran(dir.write("class/s2/main.sh", "echo waiting >> $1; sleep 30"));
    let mut playmark = start(&dir, &shard(1));
    eventually("it is running", || dir.read("ledger").contains("waiting"));
    playmark.kill().unwrap();
    playmark.wait().unwrap();
    dir.run("report part1/results.json part2").exits(2).says("did not finish");
    dir.write("class/s2/main.sh", program).run(&shard(1)).exits(0);
    dir.run("report part1 part2").exits(0);
}

#[test]
fn a_changed_tool_or_allowed_file_is_noticed() {
    let dir = TestDir::with_suite("", &[("one", "", "new\n")]);
    let (tool, data) = (dir.path("bin/tool"), dir.path("data"));
    dir.write("suite/suite.yaml", format!("run: {}\nallow: [{}]", tool.display(), data.display()));
    let score = |script: &str, word: &str| {
        if fs::read_to_string(&tool).unwrap_or_default() != script {
            dir.write_script("bin/tool", script);
        }
        dir.write("class/ada/work", "").write("data/word", word).run(GRADE).exits(0);
        dir.json("out/results.json")["submissions"][0]["score"].clone()
    };
    let reads = format!("#!/bin/sh\ncat {}/word", data.display());
    assert_eq!(
        [score("#!/bin/sh\necho old", "new"), score(&reads, "new"), score(&reads, "older")],
        [0, 1, 0]
    );
}

#[test]
fn what_withholds_a_mark_is_never_stored() {
    let dir = TestDir::with_suite("run: sh main.sh", &[("one", "", "right\n")]);
    let script = format!("[ -e {} ] && echo right || kill -SYS $$", dir.path("mended").display());
    dir.write("class/ada/main.sh", script).run(GRADE).exits(1).says("needs-review");
    dir.write("mended", "").run(GRADE).exits(0);
    assert_eq!(dir.json("out/results.json")["submissions"][0]["score"], 1);
}

#[test]
fn check_trusts_no_cache_that_it_was_not_given() {
    let dir = class(2, 1);
    for (flags, runs) in [("--out out", 2), ("--out out", 2), ("--cache kept", 2), ("--cache kept", 0)] {
        dir.run(&format!("check suite --submission class/s2 --sandbox off {flags}")).exits(0);
        assert_eq!(ran(&dir).len(), runs, "{flags}");
    }
}

#[test]
fn a_damaged_entry_is_made_again() {
    let dir = class(3, 4);
    let expected = undisturbed(&dir);
    dir.run(GRADE).exits(0);
    ran(&dir);
    type Damage = fn(Vec<u8>, &[u8]) -> Vec<u8>;
    let damages: [Damage; 4] = [
        |bytes, _| bytes[..bytes.len() - 9].into(),
        |bytes, _| bytes.iter().enumerate().map(|(index, byte)| byte ^ u8::from(index % 60 == 59)).collect(),
        |_, _| Vec::new(),
        |_, another| another.into(),
    ];
    for damage in damages {
        for part in ["out/cache/results", "out/cache/builds"] {
            let files = files_under(&dir.path(part));
            let contents: Vec<_> = files.iter().map(|file| fs::read(file).unwrap()).collect();
            for (index, file) in files.iter().enumerate() {
                fs::write(file, damage(contents[index].clone(), &contents[(index + 1) % files.len()]))
                    .unwrap();
            }
        }
        dir.run(GRADE).exits(0);
        assert!(ran(&dir).contains(&"build s2".into()));
        assert_eq!(dir.read("out/results.json"), expected);
        dir.run(GRADE).exits(0);
        assert_eq!(ran(&dir), [""; 0]);
    }
}

fn start(dir: &TestDir, line: &str) -> std::process::Child {
    let mut command = dir.command(&line.split(' ').collect::<Vec<_>>());
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_run_that_is_killed_at_any_moment_resumes_to_the_same_results() {
    let (students, cases) = (9, 10);
    let dir = class(students, cases);
    let (expected, all) = (undisturbed(&dir), students + (students - 1) * cases);
    for moment in [0, 1, all / 3, 2 * all / 3, all] {
        let _ = fs::remove_dir_all(dir.path("out"));
        let mut playmark = start(&dir, GRADE);
        eventually("enough has run", || dir.read("ledger").lines().count() >= moment);
        playmark.kill().unwrap();
        playmark.wait().unwrap();
        assert!(fs::read_to_string(dir.path("out/results.json")).map_or(true, |found| found == expected));
        ran(&dir);

        dir.run(GRADE).exits(0);
        assert_eq!(dir.read("out/results.json"), expected);
        // Each of the two jobs may lose the batch that it had in hand.
        let again = ran(&dir).len();
        assert!(again <= all - moment + 2 * (cases + 1), "{again} ran again after {moment}");
        let mut left = files_under(&dir.path("out"));
        left.retain(|file| file.to_string_lossy().contains(".playmark-"));
        assert!(left.is_empty(), "{left:?} after {moment}");
    }
}

#[test]
fn after_a_full_disk_the_next_run_gives_the_same_results() {
    let dir = class(6, 6);
    let expected = undisturbed(&dir);
    // The disk is a small one of the test's own, which holds the reports, the cache and the scratch folders.
    let script = r#"mkdir -p disk && mount -t tmpfs -o size=$1 tmpfs disk || exit 99
        grade() { TMPDIR=$PWD/disk "$0" grade suite class --out disk/out --sandbox off; }
        grade; first=$?; ls disk/out > listing
        mount -o remount,size=64m disk && grade && cp disk/out/results.json resumed.json && exit $first"#;
    for size in ["4k", "32k", "80k"] {
        let _ = fs::remove_file(dir.path("resumed.json"));
        let mut command = Command::new("unshare");
        command
            .args(["-Urm", "sh", "-c", script, env!("CARGO_BIN_EXE_playmark"), size])
            .current_dir(dir.path(""));
        Run::of(command).exits(3);
        assert!(!dir.read("listing").contains("results.json"));
        assert_eq!(dir.read("resumed.json"), expected);
    }
}

#[test]
fn two_runs_on_one_folder_take_turns_and_two_may_share_a_cache() {
    let dir = class(6, 6);
    let expected = undisturbed(&dir);
    let both = |lines: [&str; 2]| {
        for run in lines.map(|line| start(&dir, line)) {
            Run::from(run.wait_with_output().unwrap()).exits(0);
        }
    };
    both([GRADE; 2]);
    assert_eq!(ran(&dir).len(), 6 + 5 * 6);
    assert_eq!(dir.read("out/results.json"), expected);

    let [one, two] =
        ["one", "two"].map(|out| format!("grade suite class --out {out} --cache shared --sandbox off"));
    both([&one, &two]);
    assert_eq!([dir.read("one/results.json"), dir.read("two/results.json")], [&*expected; 2]);
    dir.run(&one).exits(0).says("36 of 36 results reused");
    assert_eq!(dir.read("one/results.json"), expected);
}
