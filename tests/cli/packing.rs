//! `pack student` and `pack gradescope`.

use std::process::Command;

use serde_json::Value;

use crate::support::{Run, SHELL_SUITE, TestDir, files_under, find, repo};

/// All that students must not get says `sesame`.
fn dir() -> TestDir {
    let yaml = "# sesame\nreference: solution\nsupply: given\nrun: [sh, main.sh, 1.10]\nscale: 50\n\
                checks: {tidy: {run: 'true', points: 1}, sesame: {run: sh sesame.sh, points: 1, hidden: true, supply: sesame}}\n\
                groups:\n  open: {points: 10}\n  shut: {points: 4, hidden: true}\n";
    let cases = [
        ("open/a", "a\n", "a\n"),
        ("open/b", "b\n", "b\n"),
        ("open/sesame", "sesame\n", "sesame\n"),
        ("shut/x", "sesame\n", "sesame\n"),
    ];
    let dir = TestDir::with_suite(yaml, &cases);
    dir.write("suite/open/sesame/case.yaml", "hidden: true")
        .write("suite/open/b/case.yaml", "compare: {checker: judge.sh}")
        .write("suite/judge.sh", "#!/bin/sh\ncmp -s - \"$2\" && exit 42; exit 43")
        .write("suite/solution/main.sh", "cat # sesame")
        .write("suite/given/lib.sh", "")
        .write("suite/sesame/sesame.sh", "")
        .write("suite/open/a/.notes", "sesame")
        .write("suite/open/a/expected.txt.orig", "sesame")
        .write("suite/notes.md", "sesame");
    dir
}

fn mentions(dir: &TestDir, folder: &str, word: &str) -> bool {
    let says = |file: &std::path::PathBuf| {
        format!("{file:?}{}", String::from_utf8_lossy(&std::fs::read(file).unwrap())).contains(word)
    };
    files_under(&dir.path(folder)).iter().any(says)
}

fn unzip(dir: &TestDir, zip: &str, folder: &str) {
    zip::ZipArchive::new(std::fs::File::open(dir.path(zip)).unwrap())
        .unwrap()
        .extract(dir.path(folder))
        .unwrap();
}

#[test]
fn a_bonus_does_not_lift_a_students_score_past_what_the_visible_cases_offer() {
    let cases = [("core/a", "a\n", "a\n"), ("core/b", "b\n", "b\n"), ("extra/c", "c\n", "c\n")];
    let dir = TestDir::with_suite(
        "run: cat\ngroups: {core: {points: 10}, extra: {points: 2, bonus: true}}",
        &cases,
    );
    dir.write("suite/core/b/case.yaml", "hidden: true")
        .write("work/any", "")
        .run("pack student suite")
        .exits(0);
    dir.run("check suite-student --submission work").exits(0).says("score 5 of 5");
}

#[test]
fn a_students_copy_has_nothing_hidden_and_gives_each_case_the_same_points() {
    let dir = dir();
    dir.run("pack student suite").exits(0).says("3 visible cases, and leaves out 3 hidden ones");
    dir.run("pack student suite --out for/them.zip").exits(0);
    unzip(&dir, "for/them.zip", "unzipped");
    dir.write("work/main.sh", "test $1 = 1.10 -a -e lib.sh && tr b c");
    for copy in ["suite-student", "unzipped/suite"] {
        assert!(mentions(&dir, "suite", "sesame") && !mentions(&dir, copy, "sesame"));
        dir.run(&format!("check {copy} --submission work --out out"))
            .exits(1)
            .says("score 4.33 of 7.67, for the visible cases only");
        assert!(dir.read("out/summary.md").contains("visible cases only"));
    }
    dir.run("pack student suite").exits(2).says("already exists");
    dir.run("pack student suite --out suite/copy").exits(2).says("inside the suite");
    dir.run("pack student suite/open --out part").exits(2).says("part of a suite");
    std::os::unix::fs::symlink("../solution/main.sh", dir.path("suite/given/model.sh")).unwrap();
    dir.run("pack student suite --out leaky").exits(2).says("holds the reference");
    assert!(!dir.path("leaky").exists() && !dir.path("suite/copy").exists());
}

#[test]
fn only_a_check_gets_its_own_files_and_a_secret_in_supply_is_pointed_out() {
    let dir = dir();
    let (_, marked) =
        dir.write("work/main.sh", "cat; cat sesame.sh 2>/dev/null; ls | grep sesame; true").check("");
    assert_eq!(["open/a", "sesame"].map(|id| find(&marked["cases"], id)["verdict"].clone()), ["pass"; 2]);
    let (_, marked) = dir.write("suite/sesame/sesame.sh", "exit 1").check("");
    assert_eq!(find(&marked["cases"], "sesame")["verdict"], "bad-exit");
    dir.run("pack student suite --out safe").exits(0).never_says("warning");
    dir.write("suite/given/sesame.sh", "")
        .run("pack student suite")
        .says("only hidden tests name `sesame.sh`");
    dir.run("pack gradescope suite --out work/main.sh").exits(2).says("is not a zip");
}

#[test]
fn a_students_copy_has_no_secret_seed() {
    let dir = TestDir::new();
    let groups = "move: {points: 1, hidden: false, generate: {scripts: 2, seed: sesame}}, laser: {points: 1, generate: {scripts: 2}}";
    dir.write("suite/suite.yaml", format!("game: freefall\ngroups: {{{groups}}}"))
        .write("suite/secret-seed.txt", "sesame");
    dir.run("pack student suite --out copy").exits(0);
    assert!(!mentions(&dir, "copy", "sesame") && !mentions(&dir, "copy", "laser"));
    assert_eq!(
        dir.read("copy/move/generated-002/input.txt"),
        dir.run("replay suite/move/generated-002 --input").stdout
    );
    dir.run("check copy").exits(0).says("2 of 2 cases passed");
}

/// Lays the zip out as Gradescope does. A script that starts the binary spares packing all of it.
fn upload(dir: &TestDir, suite: &str, flags: &str) {
    dir.write_script(
        "launcher",
        &format!("#!/bin/sh\nexec {} \"$@\" $MORE_FLAGS", env!("CARGO_BIN_EXE_playmark")),
    );
    dir.run(&format!("pack gradescope {suite} --out upload.zip {flags}")).exits(0).says("Autograder Points");
    unzip(dir, "upload.zip", "autograder/source");
    std::fs::copy(dir.path("autograder/source/run_autograder"), dir.path("autograder/run_autograder"))
        .unwrap();
}

fn autograde(dir: &TestDir, more_flags: &str) -> Run {
    let mut command = Command::new("bash");
    command.arg("./run_autograder").current_dir(dir.path("autograder")).env("MORE_FLAGS", more_flags);
    Run::of(command)
}

/// The results, once they are seen to keep to Gradescope's specification.
fn results(dir: &TestDir) -> Value {
    let results = dir.json("autograder/results/results.json");
    let is_visibility = |value: &Value| {
        ["visible", "hidden", "after_due_date", "after_published"].iter().any(|word| value == word)
    };
    assert!(
        results["score"].is_number()
            && results["execution_time"].is_number()
            && is_visibility(&results["visibility"])
    );
    assert_eq!(
        [&results["output_format"], &results["test_output_format"], &results["stdout_visibility"]],
        ["ansi", "ansi", "hidden"]
    );
    for test in results["tests"].as_array().unwrap() {
        assert!(test["name"].is_string() && is_visibility(&test["visibility"]), "{test}");
        assert!(test["status"] == "passed" || test["status"] == "failed", "{test}");
    }
    results
}

#[test]
fn the_gradescope_bundle_gives_the_score_that_check_does() {
    let dir = TestDir::new();
    upload(&dir, &repo("cases/freefall"), "");
    let mut setup = Command::new("bash");
    setup.arg(dir.path("autograder/source/setup.sh"));
    Run::of(setup).exits(0).says("playmark 0.");
    let source = std::fs::read(repo("examples/freefall/laser-off-by-one/freefall.c")).unwrap();
    autograde(dir.write("autograder/submission/freefall.c", source), "").exits(0);
    dir.run(&format!("check {} --submission autograder/submission --out out", repo("cases/freefall")))
        .exits(1);

    let (results, checked) = (results(&dir), &dir.json("out/results.json")["submissions"][0]);
    assert_eq!(results["score"], checked["score"]);
    let sum = |key: &str| {
        results["tests"].as_array().unwrap().iter().filter_map(|test| test[key].as_f64()).sum::<f64>()
    };
    // The tests show the points before any curve, as the behaviours do.
    let groups = checked["groups"].as_array().unwrap().iter();
    let behaviours = groups.flat_map(|group| group["behaviours"].as_array().unwrap());
    let before_curves: f64 = behaviours.map(|behaviour| behaviour["score"].as_f64().unwrap()).sum();
    assert!((sum("score") - before_curves).abs() < 1e-9 && (sum("max_score") - 100.0).abs() < 1e-9);
    let failed = find(&results["tests"], checked["failures"][0]["case"].as_str().unwrap());
    assert!(
        failed["status"] == "failed" && failed["output"].as_str().unwrap().contains("fire the laser"),
        "{failed}"
    );
}

#[test]
fn on_gradescope_only_staff_see_a_hidden_case_even_with_no_sandbox() {
    let dir = dir();
    upload(&dir, "suite", "--binary launcher --hidden-visibility after_published");
    let peek =
        format!("cat {}/suite/*/shut/x/input.txt 2>/dev/null", dir.path("autograder/source").display());
    dir.write("autograder/submission/main.sh", format!("{peek}; cat; echo more"));
    // Only root can run programs as another user.
    for flags in
        ["", "--sandbox off"].into_iter().take(if rustix::process::geteuid().is_root() { 2 } else { 1 })
    {
        std::fs::set_permissions(dir.path(""), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        autograde(&dir, flags).exits(0).says("sesame");
        let results = results(&dir);
        assert!(!results.to_string().contains("sesame"), "{results}");
        assert_eq!(find(&results["tests"], "Hidden cases")["visibility"], "after_published");
        assert_eq!(find(&results["tests"], "Points by group")["visibility"], "after_published");
        assert_eq!(
            (&results["score"], &find(&results["tests"], "open/a")["visibility"]),
            (&2.into(), &"visible".into())
        );
    }
}

#[test]
fn when_the_time_budget_ends_a_slow_group_has_not_starved_the_others() {
    let slow: Vec<String> = (0..200).map(|index| format!("a/{index}")).collect();
    let cases: Vec<_> =
        slow.iter().map(|id| (id.as_str(), "30", "")).chain([("b/1", "0", ""), ("b/2", "0", "")]).collect();
    let dir = TestDir::with_suite(&format!("{SHELL_SUITE}limits: {{wall: 500ms}}"), &cases);
    dir.run("pack gradescope suite --out none.zip --time-budget 9ms").exits(2).says("at least 1s");
    upload(&dir, "suite", "--binary launcher --time-budget 10s");
    autograde(dir.write("autograder/submission/main.sh", "sleep $(cat)"), "-j 2").exits(0);
    let results = results(&dir);
    assert_eq!(results["score"], 2);
    assert!(results["output"].as_str().unwrap().contains("time was used up"), "{results}");
}

#[test]
fn a_machines_fault_gives_gradescope_no_score() {
    let dir = TestDir::with_suite(&format!("{SHELL_SUITE}requires: [no-such-tool]"), &[("one", "", "")]);
    upload(&dir, "suite", "--binary launcher");
    let mut setup = Command::new("bash");
    setup.arg(dir.path("autograder/source/setup.sh"));
    Run::of(setup).exits(1).says("needs no-such-tool");
    dir.write("autograder/submission/main.sh", "").write("autograder/results/results.json", "{}");
    autograde(&dir, "").exits(3);
    assert!(!dir.path("autograder/results/results.json").exists());
}

#[test]
fn a_hidden_checks_files_are_never_packed_for_students() {
    for (keys, open) in [("", "tests"), ("", "./tests/"), ("", "linked"), ("supply: tests\n", "plain")] {
        let checks = format!(
            "checks:\n  open: {{run: 'true', points: 1, supply: {open}}}\n  \
             shut: {{run: 'true', points: 1, supply: tests, hidden: true}}"
        );
        let dir = TestDir::with_suite(&format!("{SHELL_SUITE}{keys}{checks}"), &[("one", "", "")]);
        dir.write("suite/tests/secret.sh", "").write("suite/plain/notes", "").write("suite/linked/notes", "");
        std::os::unix::fs::symlink("../tests/secret.sh", dir.path("suite/linked/secret.sh")).unwrap();
        dir.run("pack student suite --out copy").exits(2).says("students would get").says("secret.sh");
        assert!(!dir.path("copy").exists());
    }
}

/// Runs setup.sh where every package seems to be installed.
fn set_up(dir: &TestDir) -> Run {
    dir.write_script("bin/dpkg", "#!/bin/sh\n");
    let mut setup = Command::new("bash");
    setup.arg(dir.path("autograder/source/setup.sh"));
    setup.env("PATH", format!("{}:{}", dir.path("bin").display(), std::env::var("PATH").unwrap()));
    Run::of(setup)
}

#[test]
fn a_suite_of_checks_alone_is_packed_and_tried_when_the_image_is_built() {
    for (line, code, words) in [
        ("python3 main.py", 0, "autograder is ready"),
        ("python3 -m no_such_linter main.py", 1, "needs `no_such_linter`"),
    ] {
        let dir = TestDir::new();
        dir.write(
            "suite/suite.yaml",
            format!("files: [main.py]\nchecks: {{runs: {{run: {line}, points: 3}}}}"),
        );
        dir.run("pack student suite").exits(0);
        upload(&dir, "suite", "--binary launcher");
        set_up(&dir).exits(code).says(words);
        if code == 0 {
            dir.write("autograder/submission/main.py", "pass")
                .write("autograder/submission_metadata.json", "{}");
            autograde(&dir, "").exits(0);
            assert_eq!(results(&dir)["score"], 3);
            let metadata = dir.path("autograder/submission_metadata.json").metadata().unwrap();
            assert_eq!(std::os::unix::fs::MetadataExt::mode(&metadata) & 0o077, 0);
        }
    }
}

#[test]
fn the_image_gets_what_the_suite_needs_and_no_more() {
    let yaml = "run: racket main.rkt\nbuild: grep -E '(a|cmp b)' main.rkt\nlimits: {memory: 1GiB}\n\
                checks: {tests: {run: python3 -m pytest, points: 1, supply: tests}}";
    let dir = TestDir::with_suite(yaml, &[("one", "", "")]);
    upload(dir.write("suite/tests/test_it.py", "import os, numpy as np"), "suite", "--binary launcher");
    let setup = dir.read("autograder/source/setup.sh");
    assert!(setup.contains("packages=(python3 python3-numpy python3-pytest racket)"), "{setup}");
    assert!(!setup.contains("cmp") && !setup.contains("--no-install-recommends"), "{setup}");
    dir.run("pack gradescope suite --binary launcher").exits(0).says("768 MB");

    let mut for_arm = std::fs::read("/bin/true").unwrap();
    for_arm[18] = 183;
    for program in [&b"notes"[..], &for_arm] {
        dir.write("program", program)
            .run("pack gradescope suite --binary program")
            .exits(2)
            .says("x86-64 Linux");
    }
}
