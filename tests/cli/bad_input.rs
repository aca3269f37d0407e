//! Bad suites, scripts and paths get file, line and cause. Oddly saved ones just work.

use std::fs;

use crate::support::{SHELL_SUITE, TestDir, files_under, repo};

#[test]
fn a_bad_suite_file_names_its_line_and_cause() {
    for (yaml, line, cause) in [
        ("format: 1\nrun: cat\nlimts: {cpu: 1s}\n", 3, "unknown key `limts`; did you mean `limits`?"),
        ("run: cat\nlimits:\n  cpu: 1s\n  memroy: 1GiB\n", 4, "did you mean `memory`?"),
        ("run: cat\nlimits:\n  wall: 1s\n  cpu: soon\n", 4, "found `soon`"),
        ("run: cat\nlimits: {cpu: -1}\n", 2, "a time from 1ms"),
        ("run: cat\nlimits: {cpu: 1e300}\n", 2, "a time from 1ms"),
        ("run: cat\nlimits: {memory: 256}\n", 2, "16MB or more"),
        ("run: cat\nlimits: {processes: 0}\n", 2, "limits.processes"),
        ("format: 1\ngame: freefal\n", 2, "did you mean `freefall`?"),
        ("# later\nformat: 2\nnew_key: 1\n", 2, "not format 2"),
        ("format: 1\n", 1, "a suite needs `run`"),
        ("", 1, "a suite needs `run`"),
        ("```yaml\nrun: cat\n```\n", 1, "a Markdown fence"),
        ("run:\u{a0}cat\nlimits:\n\u{a0}\u{a0}cpu: soon\n", 3, "found `soon`"),
        ("- a list\n", 1, "expected keys such as"),
        ("format: 1\nrun: cat < in.txt\n", 2, "no shell reads this line"),
        ("format: 1\nrun: cat 'open\n", 2, "quote"),
        ("run: cat\nexit: 0\nrun: sh\n", 3, "`run` is given twice"),
        ("run: cat\ngroups:\n  g: {points: 1}\n  g: {points: 2}\n", 4, "`g` is given twice"),
        ("run: cat\nlimits:\n\tcpu: 1s\n", 3, "indented with a tab"),
        ("run: cat\nfiles: [a.c\n", 3, "did not find expected"),
        ("run: cat\nfiles: [../a.c]\n", 2, "inside the submission"),
        ("run: cat\ncompare: exactly\n", 2, "did you mean `exact`?"),
        ("run: cat\ncompare:\n  ignore_case: true\n  ignorecase: true\n", 4, "did you mean `ignore_case`?"),
        ("run: cat\nexit: 256\n", 2, "0 to 255"),
        ("run: cat\nreference: nowhere\n", 2, "there is no `nowhere`"),
        ("run: cat\ngroups:\n  other: {points: 1}\n", 2, "`g` holds cases, but is not listed"),
        ("run: cat\ngroups:\n  g: {points: 1}\n  ghost: {points: 1}\n", 4, "`ghost` has no cases"),
        ("run: cat\ngroups:\n  g:\n    points: -1\n", 4, "0 or more"),
        ("run: cat\ngroups:\n  g:\n    points: 1\n    curve: {50: 120}\n", 5, "a curve runs from"),
        ("run: cat\ngroups: {g: {points: 1}}\nunclean_end:\n  group: h\n", 4, "unknown group `h`"),
    ] {
        let dir = TestDir::with_suite(yaml, &[("g/one", "", "")]);
        dir.write("work/main.sh", "")
            .run("check suite --submission work")
            .exits(2)
            .says(&format!("suite/suite.yaml:{line}: "))
            .says(cause);
    }
}

#[test]
fn a_bad_case_names_its_file_and_cause() {
    for (file, content, words) in [
        (
            "one/case.yaml",
            "points: 1\ndescripton: x\n",
            "suite/one/case.yaml:2: unknown key `descripton`; did you mean `description`?",
        ),
        ("one/case.yaml", "hint: x\nbuild: dark\n", "suite/one/case.yaml:2: unknown build variant `dark`"),
        ("one/case.yaml", "options:\n  dark: true\n", "suite/one/case.yaml:2: unknown option `dark`"),
        (
            "one/case.yaml",
            "limits: {output: 1B}\n",
            "suite/one/expected.txt: this is longer than `limits.output`",
        ),
        ("one/case.yml", "", "suite/one: rename case.yml"),
        ("one/input.txt", "1\r\n0 0 1 1\r\n\r\n7\r\n", "suite/one/input.txt:4: there is no command 7"),
        ("one/input.txt", "1\n\x1b[2J\n", "found `<ESC>[2J`"),
        ("two/input.txt", "1 0 0 1 1", "suite/two: there is no expected.txt"),
        ("two/expected.txt", "", "suite/two: this case has no input.txt"),
        ("input.txt", "", "a case needs a folder of its own"),
    ] {
        let dir = TestDir::with_suite("format: 1\ngame: freefall\n", &[("one", "1 0 0 1 1", "text")]);
        dir.write(&format!("suite/{file}"), content).run("check suite").exits(2).says(words);
    }
}

#[test]
fn finding_nothing_to_run_is_an_error_with_its_reason() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("laser/one", "", "")]);
    dir.write("work/main.sh", "").write("bare/suite.yaml", SHELL_SUITE).write("file", "");
    fs::create_dir(dir.path("empty")).unwrap();
    dir.write("broken/suite.yaml", "run: a\nsource: {style: {points: many}}\n");
    for (line, words) in [
        ("check", "cases: there is no such file or folder"),
        ("check broken/style", "broken/suite.yaml:2:"),
        ("check empty", "there is no suite.yaml"),
        ("check bare --submission work", "bare: no cases to run"),
        ("check file", "this is a file"),
        ("check suite --submission work --filter 'lazer/*'", "`lazer/*` matches no case"),
        ("check suite --submission work --filter 'laser/*' --filter laser", "`laser` matches no case"),
        ("check suite --submission work --filter '[a'", "unclosed"),
        ("check suite --submission work -j 0", "--jobs"),
        ("check suite --submission nobody", "nobody: there is no such file or folder"),
        ("check suite --submission work --out file/below", "a file is in the way"),
        ("grade suite empty", "holds no submissions"),
        ("grade suite nowhere", "nowhere: there is no such file or folder"),
        ("replay suite/laser/one", "give --game"),
        ("replay --game freefall nowhere.txt", "nowhere.txt: there is no such file or folder"),
        ("replay --game freefall", "<stdin>:1: the script ends"),
        ("replay --game freefall --set dark=1", "unknown option `dark`"),
        ("replay --game pong", "unknown game `pong`"),
    ] {
        dir.run(line).exits(2).says(words);
    }
    fs::create_dir(dir.path("suite/laser/empty")).unwrap();
    dir.run("check suite --submission work").exits(2).says("suite/laser/empty: this folder is empty");
    assert!(!dir.path("reports").exists());
}

#[test]
fn a_file_past_the_limit_is_refused_without_being_read() {
    let dir = TestDir::with_suite("format: 1\ngame: freefall\n", &[("one", "", "")]);
    fs::File::create(dir.path("suite/one/input.txt")).unwrap().set_len(1 << 40).unwrap();
    for line in ["check suite", "replay suite/one"] {
        dir.run(line).exits(2).says("input.txt").says("limit of 64 MiB");
    }
}

#[test]
fn files_saved_with_a_bom_crlf_or_utf16_give_the_same_results() {
    let results = |save: &dyn Fn(String) -> Vec<u8>| {
        let dir = TestDir::with_suite("format: 1\ngame: freefall\ngroups:\n  laser:\n    points: 10\n", &[]);
        let case = repo("cases/freefall/laser/three-at-most");
        for file in files_under(case.as_ref()) {
            dir.write(
                &format!("suite/laser/one/{}", file.file_name().unwrap().display()),
                fs::read(&file).unwrap(),
            );
        }
        for file in files_under(&dir.path("suite")) {
            fs::write(&file, save(fs::read_to_string(&file).unwrap())).unwrap();
        }
        dir.run("bless suite --check").exits(0);
        for example in ["correct", "laser-off-by-one"] {
            dir.write(
                &format!("class/{example}.c"),
                fs::read(repo(&format!("examples/freefall/{example}/freefall.c"))).unwrap(),
            );
        }
        dir.run("grade suite class").exits(0).never_says("warning");
        (dir.read("reports/suite/results.json"), dir.run("replay suite/laser/one").stdout)
    };
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let clean = results(&String::into_bytes);
    assert_eq!(results(&|text| windows(text).into_bytes()), clean);
    assert_eq!(results(&|text| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect()), clean);
}
