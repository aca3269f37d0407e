//! Python cases are forked from an interpreter that has already started, and cannot tell.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Run, TestDir, find, repo, verdicts};

/// The one on the PATH may be behind a shim, which takes ten times as long to spawn.
const PYTHON: &str = "/usr/bin/python3";
const FORKED: &str = "forked Python from an interpreter that had already started";
const INPUT: &str = "café\nsecond line\n";
const ARGUMENTS: [&str; 4] = ["plain", "", "two wörds", "-u"];

/// The programs of the fixture, each as its files.
fn awkward_programs() -> BTreeMap<String, Vec<(String, String)>> {
    let mut programs: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for file in fs::read_to_string(repo("tests/fixtures/awkward-python.txt")).unwrap().split("\n=== ").skip(1)
    {
        let (path, text) = file.split_once('\n').unwrap();
        let (program, name) = path.split_once('/').unwrap();
        programs.entry(program.into()).or_default().push((name.into(), format!("{text}\n")));
    }
    programs
}

/// A suite with a case for each awkward program, which expects all that it does when it is run with no playmark.
/// Also gives the verdict that each should get.
fn awkward_suite(python: &str) -> (TestDir, BTreeMap<String, &'static str>) {
    let dir = TestDir::with_suite(&format!("run: {python} main.py\nstderr: compare\nexit: recorded\n"), &[]);
    dir.write("work/main.py", "print('each case has a main.py of its own')\n");
    let mut wanted = BTreeMap::new();
    for (index, (name, files)) in awkward_programs().into_iter().enumerate() {
        for (file, text) in files {
            dir.write(&format!("suite/{name}/{file}"), &text).write(&format!("bare/{name}/{file}"), text);
        }
        let arguments = if index % 2 == 1 || name == "argv" { &ARGUMENTS[..] } else { &[] };
        let folder = dir.path(&format!("bare/{name}")).canonicalize().unwrap();
        // Under `nohup` it would inherit ignored signals, which no case does.
        let mut bare = Command::new("/usr/bin/env");
        bare.args(["--default-signal", python, "main.py"]).args(arguments);
        bare.current_dir(&folder).env_clear().process_group(0);
        bare.envs([
            ("LANG", "C.UTF-8"),
            ("PYTHONHASHSEED", "0"),
            ("PATH", "/usr/bin:/bin"),
            ("HOME", "/nonexistent"),
        ]);
        let mut child =
            bare.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // It may have ended without reading.
        let _ = child.stdin.take().unwrap().write_all(INPUT.as_bytes());
        let output = child.wait_with_output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap().replace(&format!("{}/", folder.display()), "");
        dir.write(&format!("suite/{name}/input.txt"), INPUT)
            .write(&format!("suite/{name}/case.yaml"), json!({ "args": arguments }).to_string())
            .write(&format!("suite/{name}/expected.txt"), output.stdout)
            .write(&format!("suite/{name}/expected-stderr.txt"), errors)
            .write(&format!("suite/{name}/expected-exit.txt"), output.status.code().unwrap_or(0).to_string());
        wanted.insert(name, if output.status.code().is_some() { "pass" } else { "crash" });
    }
    (dir, wanted)
}

/// Checks `work/` forked and with `--no-fork`, and asserts that results.json is the same. Returns the first run.
#[track_caller]
fn check_both_ways(dir: &TestDir, flags: &str) -> (Run, Value) {
    let (spawned, _) = dir.check(&format!("-v -j 1 --no-fork {flags}"));
    spawned.never_says(FORKED).says("spawned Python, as --no-fork was given");
    let when_spawned = dir.read("out/results.json");
    let (forked, marked) = dir.check(&format!("-v -j 1 {flags}"));
    assert_eq!(dir.read("out/results.json"), when_spawned);
    (forked, marked)
}

fn check_awkward_programs(python: &str, modes: &[&str]) {
    let (dir, wanted) = awkward_suite(python);
    assert!(wanted.len() >= 50 && wanted.values().filter(|verdict| **verdict == "crash").count() == 3);
    for mode in modes {
        let (run, marked) = check_both_ways(&dir, &format!("--sandbox {mode}"));
        for (name, verdict) in &wanted {
            assert_eq!(find(&marked["cases"], name)["verdict"], *verdict, "{name} in {mode}\n{run}");
            run.says(&format!("{name}: {FORKED}"));
        }
    }
}

#[test]
fn awkward_programs_do_the_same_forked_and_spawned() {
    check_awkward_programs(PYTHON, &["auto"]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn awkward_programs_do_the_same_in_every_sandbox() {
    check_awkward_programs(PYTHON, &["full", "landlock", "off"]);
}

/// A suite whose cases are named from 1, are given their name as input, and expect `ok`. The `program` is among each
/// case's own files, which are not searched for signs of chance, so no case is run twice.
fn numbered(yaml: &str, count: usize, program: &str) -> TestDir {
    let dir = TestDir::with_suite(yaml, &[]);
    for name in 1..=count {
        dir.write(&format!("suite/{name}/input.txt"), format!("{name}\n"))
            .write(&format!("suite/{name}/expected.txt"), "ok\n")
            .write(&format!("suite/{name}/probe.py"), program);
    }
    dir.write("work/main.py", "import probe\n");
    dir
}

fn usual_suite() -> String {
    format!("run: {PYTHON} main.py\n")
}

/// Asserts that `python` gives a forked case all that it gives when `env` starts it, which playmark leaves alone.
fn check_surroundings(python: &str) {
    let program = "import os, random, resource, time, zlib
mine = [[resource.getrlimit(limit) for limit in range(16)], list(os.environ.items()), os.getcwd(), os.umask(0)]
mine += [os.getpid(), os.getppid(), os.getpgrp(), os.getsid(0), os.getuid(), os.nice(0), os.kill(1, 0)]
mine += [os.listdir('/proc/self/fd'), os.popen('echo $$ $PLAYMARK_SEED').read()]
mine += [random.random(), os.urandom(4), time.time(), time.sleep(0.001), time.monotonic()]
print('digest-%08x' % zlib.crc32(repr(mine).encode()))";
    let dir = numbered(&format!("run: env {python} main.py\nrandom: seeded\n"), 3, program);
    dir.write("suite/2/case.yaml", "seed: 77\nargs: [a]\n");
    let digests = ["1", "2"].map(|case| {
        let run = dir.run(&format!("check suite/{case} --submission work --sandbox full -v"));
        run.says("spawned Python, as a shell line or another program starts it").never_says(FORKED);
        format!("{}\n", &run.stdout[run.stdout.find("digest-").unwrap()..][..15])
    });
    assert_ne!(digests[0], digests[1]);
    dir.write("suite/suite.yaml", format!("run: {python} main.py\nrandom: seeded\n"));
    for (case, digest) in [("1", &digests[0]), ("2", &digests[1]), ("3", &digests[0])] {
        dir.write(&format!("suite/{case}/expected.txt"), digest);
    }
    let (run, _) = check_both_ways(&dir, "--sandbox full");
    assert_eq!(run.exits(0).times(FORKED), 3);
}

#[test]
fn a_forked_case_has_the_same_process_limits_seed_and_clock() {
    check_surroundings(PYTHON);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn the_python_on_the_path_is_forked_alike_even_behind_a_shim() {
    check_surroundings("python3");
}

#[test]
fn objects_have_the_same_addresses_and_unseeded_chance_still_differs() {
    let dir = numbered(&usual_suite(), 3, "class Thing: pass\nprint(Thing(), object(), [].append)");
    dir.write("suite/2/case.yaml", "args: [a, bb]\n");
    check_both_ways(&dir, "--sandbox full").0.says("<probe.Thing");

    // A package may import `random` as Python starts, and so seed it before any fork.
    let dir = numbered("", 3, "import random\nprint('drew-%d' % random.getrandbits(60))");
    fs::write(virtual_environment(&dir).join("early.pth"), "import random\n").unwrap();
    // Failures that look different are each shown.
    for case in 1..=3 {
        dir.write(&format!("suite/{case}/case.yaml"), format!("args: [a{case}]\n"));
    }
    let (run, _) = dir.check("-v -j 1 --sandbox off");
    let draws = run.stdout.split("drew-").skip(1).filter_map(|rest| rest.split_whitespace().next());
    assert_eq!(draws.collect::<BTreeSet<_>>().len(), 3, "{run}");
    run.says(FORKED).never_says("spawned Python");
}

#[test]
fn limits_give_the_same_verdicts() {
    let program = "import os, time
case = input()
if case == '1':
    while True: pass
if case == '2':
    held = b'x' * (200 << 20)
    time.sleep(30)
if case == '3':
    while True: print('x' * 999)
if case == '4':
    for _ in range(12):
        if not os.fork(): break
    time.sleep(30)
if case == '5':
    with open('big', 'wb') as big:
        for _ in range(8): big.write(b'x' * (1 << 20))
if case == '6' and not os.fork():
    os.setsid()
    time.sleep(30)
print('ok')";
    let limits = "limits: {cpu: 400ms, memory: 64MiB, output: 64KiB, processes: 6, disk: 2MiB}\n";
    let dir = numbered(&(usual_suite() + limits), 7, program);
    // How far a program gets before a limit stops it varies, so only the verdicts are compared.
    let (run, marked) = dir.check("-v -j 1");
    assert_eq!(verdicts(&marked), verdicts(&dir.check("--no-fork").1));
    let wanted = ["timeout", "memory-limit", "output-limit", "crash", "output-limit", "pass", "pass"];
    assert_eq!(verdicts(&marked), wanted, "{run}");
    run.says("was still running");
    (1..=7).for_each(|case| _ = run.says(&format!("{case}: {FORKED}")));
}

/// Finds the interpreter that this case came from, which is the only other child of the worker.
const FIND_INTERPRETER: &str = "import os, signal
parent = os.getppid()
[other] = set(map(int, open(f'/proc/{parent}/task/{parent}/children').read().split())) - {os.getpid()}
";

#[test]
fn a_case_can_neither_read_nor_signal_the_interpreter() {
    let attempts = "
def is_refused(attempt):
    try:
        attempt()
    except PermissionError:
        return True
refusals = [is_refused(lambda: open(f'/proc/{other}/{name}', 'rb').read(1)) for name in ('mem', 'environ', 'fd/60')]
if tuple(map(int, os.uname().release.split('.')[:2])) >= (6, 12):
    refusals += [is_refused(lambda: os.kill(other, signal.SIGKILL)), is_refused(lambda: os.killpg(other, signal.SIGSTOP))]
os.mkdir('folder')
os.rename('main.py', 'folder/moved.py')
print('ok' if all(refusals) else refusals)";
    let dir = numbered(&usual_suite(), 3, &[FIND_INTERPRETER, attempts].concat());
    for mode in ["full", "landlock"] {
        assert_eq!(dir.check(&format!("-v -j 1 --sandbox {mode}")).0.exits(0).times(FORKED), 3);
    }
}

#[test]
fn what_an_unconfined_case_does_to_the_interpreter_reaches_no_other_case() {
    let harm = "
print('ok' if os.sched_getscheduler(0) == os.SCHED_OTHER else 'slowed')
harm = int(input()) % 4
if harm:
    os.kill(other, [signal.SIGKILL, signal.SIGSTOP, signal.SIGINT][harm - 1])
else:
    os.sched_setscheduler(other, os.SCHED_BATCH, os.sched_param(0))";
    let dir = numbered(&usual_suite(), 8, &[FIND_INTERPRETER, harm].concat());
    assert_eq!(dir.check("-v -j 1 --sandbox off").0.exits(0).times(FORKED), 8);
}

#[test]
fn no_two_students_share_an_interpreter() {
    let dir = numbered(&usual_suite(), 3, &FIND_INTERPRETER.replace("[other] =", "others ="));
    for student in ["a", "b"] {
        dir.write(
            &format!("class/{student}/main.py"),
            format!("import probe\nprint('ok')\nprint('{student}', len(probe.others), 'waiting')\n"),
        );
    }
    // The first student's interpreter is still there when the second gets one.
    let run = dir.run("grade suite class --out out -j 1 -v");
    assert_eq!(run.exits(0).times(FORKED), 6);
    let results = dir.read("out/results.json");
    assert!(results.contains(" 1 waiting") && results.contains(" 2 waiting"), "{results}");
}

#[test]
fn verbose_says_which_cases_are_spawned_and_why() {
    let dir = numbered(&usual_suite(), 0, "");
    dir.write("work/main.py", "print('ok')\n").write("work/script", format!("#!{PYTHON} -u\nprint('ok')\n"));
    dir.write_script("tools/python3", &format!("#!/bin/sh\nexec {PYTHON} \"$@\"\n"));
    dir.write("suite/suite.yaml", usual_suite() + &format!("allow: [{}]\n", dir.path("tools").display()));
    let cases = [
        ("options", format!("run: {PYTHON} -I main.py"), "the command has no script, or an option"),
        ("module", format!("run: {PYTHON} -m main"), "the command has no script, or an option"),
        ("shell", format!("run: sh -c '{PYTHON} main.py'"), "a shell line or another program starts it"),
        (
            "wrapper",
            format!("run: {} main.py", dir.path("tools/python3").display()),
            "its name leads to a wrapper",
        ),
        ("path", "env: {PYTHONPATH: lib}".into(), "the case sets a variable that changes how Python starts"),
        (
            "hashes",
            "env: {PYTHONHASHSEED: random}".into(),
            "the case sets a variable that changes how Python",
        ),
        ("long", format!("args: [{}]", "x".repeat(40_000)), "its arguments are very long"),
    ];
    let alike = (1..=4).map(|number| (format!("script-{number}"), "run: ./script".to_owned()));
    let own_variables =
        (1..=3).map(|number| (format!("variable-{number}"), format!("env: {{OWN: x{number}}}")));
    for (name, keys) in
        cases.iter().map(|(name, keys, _)| (name.to_string(), keys.clone())).chain(alike).chain(own_variables)
    {
        dir.write(&format!("suite/{name}/case.yaml"), keys).write(&format!("suite/{name}/input.txt"), "");
        dir.write(&format!("suite/{name}/expected.txt"), "ok\n");
    }
    let (run, _) = dir.check("-v -j 1");
    for (name, _, why) in cases {
        run.exits(0).says(&format!("{name}: spawned Python, as {why}"));
    }
    run.says("variable-2: spawned Python, as too few runs have had the same script, variables and limits");
    let forked_scripts = (1..=4).filter(|number| run.times(&format!("script-{number}: {FORKED}")) > 0);
    assert!(forked_scripts.count() >= 2, "{run}");

    dir.run("check suite/script-1 suite/script-2 --submission work -v -j 1").exits(0).never_says(FORKED);
    dir.write(
        "work/script",
        format!("#!{PYTHON}\nprint('ok' * ('script' in open('/proc/self/cmdline').read()))\n"),
    );
    dir.run("check suite/script-1 --submission work -v").exits(0).says("as the program may read /proc");
}

#[test]
fn an_interpreter_that_does_more_than_start_is_spawned() {
    let dir = numbered("", 3, "print('ok')");
    let packages = virtual_environment(&dir);
    fs::write(packages.join("early.pth"), "import sys; sys.held = open(sys.executable, 'rb')\n").unwrap();
    let (run, _) = dir.check("-v -j 1 --sandbox off");
    assert_eq!(run.exits(0).times("as this interpreter could not be made to wait for a case"), 3);
}

/// Makes the suite run in a new virtual environment, and returns the folder of its packages.
fn virtual_environment(dir: &TestDir) -> PathBuf {
    let made = Command::new(PYTHON).args(["-m", "venv", "--without-pip"]).arg(dir.path("venv")).status();
    assert!(made.unwrap().success());
    dir.write("suite/suite.yaml", format!("run: {} main.py\n", dir.path("venv/bin/python").display()));
    fs::read_dir(dir.path("venv/lib")).unwrap().next().unwrap().unwrap().path().join("site-packages")
}

#[test]
fn dialogues_are_forked_too() {
    let dir = TestDir::with_suite(&usual_suite(), &[]);
    for name in 1..=3 {
        let steps = format!("dialogue:\n- expect: 'Name?'\n- send: n{name}\n- expect: Hello n{name}\n");
        dir.write(&format!("suite/{name}/case.yaml"), steps);
    }
    dir.write("work/main.py", "print('Hello', input('Name? '))\n");
    assert_eq!(check_both_ways(&dir, "").0.exits(0).times(FORKED), 3);
}
