//! Ordinary programs inside the sandbox: languages, toolchains, the choice of mode, and determinism.

use std::process::Command;

use crate::settings::{compile, every_setting, settings};
use crate::support::{C_SUITE, Run, SHELL_SUITE, TestDir, verdicts};

fn doubles(keys: &str, files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::with_suite(keys, &[("one", "21\n", "42\n")]);
    files.iter().for_each(|(name, text)| _ = dir.write(&format!("work/{name}"), text));
    dir
}

/// With only the system's own tools, in both confined modes.
fn works_confined(keys: &str, files: &[(&str, &str)]) {
    let dir = doubles(keys, files);
    for setting in settings(&["full", "landlock"]) {
        let mut command = setting.command(&dir, "check suite --submission work");
        command.env("PATH", "/usr/bin:/bin");
        assert_eq!(Run::of(command).exits(0).times("1 of 1 case passed"), 1, "{setting:?}");
    }
}

const C_DOUBLES: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";

#[test]
fn c_works_with_make_and_with_address_sanitizer() {
    works_confined("build: make\nrun: ./main", &[("main.c", C_DOUBLES), ("Makefile", "main: main.o\n")]);
    works_confined(&format!("{C_SUITE}sanitize: true"), &[("main.c", C_DOUBLES)]);
    works_confined("build: gcc -fsanitize=address -o main main.c\nrun: ./main", &[("main.c", C_DOUBLES)]);
}

#[test]
fn cpp_works() {
    let source = "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n << '\\n'; }";
    works_confined("build: g++ -o main main.cc\nrun: ./main", &[("main.cc", source)]);
}

#[test]
fn python_works() {
    let source = "import subprocess, tempfile, threading\nthreading.Thread().start()\ntempfile.TemporaryFile()\nsubprocess.run(['expr', input(), '*', '2'])";
    works_confined("run: python3 main.py", &[("main.py", source)]);
}

#[test]
fn java_works() {
    let source = "class Main { public static void main(String[] a) throws Exception { java.io.File.createTempFile(\"tmp\", null); String s = \"\"; while (s.length() < 40000) s += 1; System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }";
    works_confined("build: javac Main.java\nrun: java Main", &[("Main.java", source)]);
}

#[test]
fn shell_works() {
    let script = "set -e; n=$(cat /dev/stdin); f=$(mktemp); echo \"echo $((2 * n))\" > $f; chmod +x $f; cp -p $f g; cat <(./g) > /dev/stdout";
    works_confined("run: bash main.sh", &[("main.sh", script)]);
}

#[test]
fn the_rust_toolchain_that_built_these_tests_works() {
    let dir = doubles("build: rustc main.rs\nrun: ./main", &[("main.rs", "fn main() { println!(\"42\") }")]);
    for mode in ["full", "landlock"] {
        dir.check(&format!("--sandbox {mode}")).0.exits(0);
    }
}

#[test]
fn a_version_managers_toolchain_works_and_any_other_is_named_with_its_key() {
    for (root, bin, marks, is_known) in [
        ("home/.pyenv", "shims", "versions/x", true),
        ("home/miniforge", "bin", "conda-meta/history", true),
        ("home/tools", "bin", "notes", false),
    ] {
        let dir = doubles("run: twice", &[("notes", "")]);
        dir.write(&format!("{root}/{marks}"), "").write(&format!("{root}/lib/factor"), "2");
        dir.write_script(
            &format!("{root}/{bin}/twice"),
            &format!("#!/bin/sh\nread n; echo $((n * $(cat {}/lib/factor)))", dir.path(root).display()),
        );
        for setting in settings(&["full", "landlock"]) {
            let check = |yaml: &str| {
                let mut command =
                    setting.command(dir.write("suite/suite.yaml", yaml), "check suite --submission work");
                command.env("PATH", format!("{}/{bin}:/usr/bin:/bin", dir.path(root).display()));
                Run::of(command)
            };
            if is_known {
                check("run: twice").exits(0);
            } else {
                check("run: twice")
                    .exits(3)
                    .says("harness-error")
                    .says("tools/bin/twice")
                    .says(&format!("`allow: [{}]`", dir.path(root).display()));
                dir.write("work/main.sh", "twice");
                check(SHELL_SUITE).exits(1).says("needs-review").says("tools/bin/twice");
                check("run: twice\nallow: [~/tools]").exits(0);
            }
        }
    }
}

#[test]
fn a_staff_file_that_the_sandbox_hides_is_no_students_fault() {
    let dir = doubles("", &[("notes", "")]);
    let driver = dir.write("staff/driver.sh", "echo 42").path("staff/driver.sh");
    for setting in settings(&["full", "landlock"]) {
        setting
            .check(dir.write("suite/suite.yaml", format!("run: sh {}", driver.display())))
            .exits(3)
            .says("the sandbox hides");
        setting
            .check(dir.write("suite/suite.yaml", format!("run: sh {0}\nallow: [{0}]", driver.display())))
            .exits(0);
    }
}

#[test]
fn auto_takes_the_strongest_mode_and_only_check_goes_on_with_none() {
    let dir = doubles(SHELL_SUITE, &[("main.sh", "echo 42")]);
    compile(dir.write("class/ada/main.sh", "echo 42"), "without", "without");
    let without = |what: &str, line: &str| {
        let mut command = Command::new(dir.path("without"));
        command.args([what, env!("CARGO_BIN_EXE_playmark")]).args(line.split(' ')).current_dir(dir.path(""));
        Run::of(command)
    };
    dir.run("grade suite class --out out").exits(0).says("sandbox: full");
    without("namespaces", "grade suite class --out out").exits(0).says("sandbox: landlock");
    assert_eq!(dir.json("out/timings.json")["submissions"][0]["environment"]["sandbox"], "landlock");
    without("namespaces", "check suite --submission work --sandbox full")
        .exits(3)
        .says("user namespaces are not allowed");
    without("both", "check suite --submission work").exits(0).says("warning: running with no isolation");
    without("both", "grade suite class --out refused").exits(3).says("--sandbox off");
    assert!(!dir.path("refused/results.json").exists());
    without("both", "grade suite class --out out --sandbox off").exits(0).never_says("warning");

    dir.run("doctor").exits(0).says("will use full").says("ok gcc").says("ok sanitizers");
    without("namespaces", "doctor").exits(0).says("missing full").says("sysctl").says("will use landlock");
    without("both", "doctor").exits(0).says("missing landlock").says("There is no isolation here");
}

/// Blesses two cases with different seeds from this C program, and checks that every later run prints the same.
/// The suite fixes all that `bless` would otherwise change for its second run.
fn assert_repeats(mode: &str, body: &str) -> [String; 2] {
    let dir = TestDir::with_suite(
        &format!(
            "{C_SUITE}reference: ../work\nclock: seeded\nexit: unchecked\nenv: {{TZ: UTC, PYTHONHASHSEED: 0}}\nlimits: {{wall: 100s}}"
        ),
        &[("a", "", ""), ("b", "", "")],
    );
    let source = dir.write("suite/b/case.yaml", "seed: 5").write_c("work/main.c", body).read("work/main.c");
    // A program that sets an alarm keeps its real sleeps.
    dir.write("work/main.c", format!("#include <sys/time.h>\n{}", source.replace("alarm(60);", "")));
    dir.run(&format!("bless suite -j 2 --sandbox {mode}")).exits(0);
    for jobs in [1, 2] {
        dir.check(&format!("-j {jobs} --sandbox {mode}")).0.exits(0);
    }
    ["a", "b"].map(|case| dir.read(&format!("suite/{case}/expected.txt")))
}

#[test]
fn the_clock_starts_from_the_seed_and_addresses_are_fixed() {
    let body = r#"long a = time(0), b = time(0); struct timeval t; gettimeofday(&t, 0); srand(time(0));
        printf("%ld %ld %ld %d %p %p\n", a, b, (long)t.tv_usec, rand(), malloc(1), (void *)main);"#;
    for mode in ["full", "landlock", "off"] {
        let [first, second] = assert_repeats(mode, body);
        assert!(
            first.starts_with("1700000000 1700000001 ") && second.starts_with("1700000005 1700000006 "),
            "{first}{second}"
        );
        // `bless` refuses an address on the stack, so the failure that quotes it is compared.
        let dir = TestDir::with_suite(C_SUITE, &[("one", "", "")]);
        dir.write_c("work/main.c", r#"int local; printf("%p\n", (void *)&local);"#);
        let runs = [1, 2].map(|jobs| dir.check(&format!("-j {jobs} --sandbox {mode}")).1);
        assert!(runs[0] == runs[1] && runs[0]["failures"].to_string().contains("0x"), "{runs:?}");
    }
}

#[test]
fn the_full_sandbox_also_fixes_the_folder_process_id_and_environment() {
    let dir =
        TestDir::with_suite(C_SUITE, &[("a", "", "/playmark/work 2\n"), ("b", "", "/playmark/work 2\n")]);
    dir.write_c("work/main.c", r#"printf("%s %d\n", getcwd(0, 0), getpid()); fflush(stdout); system("{ env; id -u; uname -n; } | cksum");"#);
    // Each case fails by printing more than its first line, and so quotes what follows.
    let runs = [1, 2].map(|jobs| dir.check(&format!("-j {jobs} --sandbox full")).1);
    assert_eq!(runs[0], runs[1]);
    let [failure] = &runs[0]["failures"].as_array().unwrap()[..] else { panic!("{}", runs[0]) };
    assert!(failure["headline"].as_str().unwrap().starts_with("line 2"), "{failure}");
}

#[test]
fn sleeps_take_no_real_time_but_still_count_against_the_wall_limit() {
    let uptime = r#"fscanf(fopen("/proc/uptime", "r"), "%lf", "#;
    let body = format!(
        r#"double a, b; {uptime}&a); long start = time(0); sleep(50); {uptime}&b); printf("%ld %d\n", time(0) - start, b - a < 50);"#
    );
    assert_eq!(assert_repeats("full", &body)[0], "51 1\n");

    let dir = TestDir::with_suite(&format!("{C_SUITE}limits: {{wall: 300ms}}"), &[("one", "", "")]);
    dir.write("work/main.c", "#include <unistd.h>\nint main(void) { usleep(200000); usleep(200000); }")
        .expect("timeout");
}

#[test]
fn a_program_that_waits_for_its_child_sleeps_for_real() {
    let dir = TestDir::with_suite(C_SUITE, &[("one", "", "slept\n")]);
    let body = r#"double a, b; fscanf(fopen("/proc/uptime", "r"), "%lf", &a); if (!fork()) return 0; usleep(100000);
        fscanf(fopen("/proc/uptime", "r"), "%lf", &b); puts(b - a > 0.05 ? "slept" : "skipped");"#;
    dir.write_c("work/main.c", body).expect("pass");
}

#[test]
fn every_mode_gives_the_same_results() {
    let dir = TestDir::with_suite(
        &format!("{C_SUITE}limits: {{cpu: 200ms}}"),
        &["a", "c", "l", "w"].map(|id| (id, id, "a\n")),
    );
    dir.write_c(
        "work/main.c",
        "int c = getchar(); if (c == 'c') abort(); while (c == 'l') {} printf(\"%c\\n\", c);",
    );
    let results = every_setting().into_iter().map(|setting| {
        Run::of(setting.command(&dir, "check suite --submission work --out out")).exits(1);
        dir.read("out/results.json")
    });
    assert_eq!(results.collect::<std::collections::BTreeSet<_>>().len(), 1);
    assert_eq!(
        verdicts(&dir.json("out/results.json")["submissions"][0]),
        ["pass", "crash", "timeout", "wrong-output"]
    );
}

#[test]
fn temporary_files_signals_and_a_library_found_by_its_full_path_work() {
    let ids: Vec<String> = (0..8).map(|index| index.to_string()).collect();
    let build = "gcc -shared -o libmine.so -x c /dev/null && gcc -o main main.c -Wl,--no-as-needed,-rpath,$PWD -L. -lmine";
    let dir = TestDir::with_suite(
        &format!("build: {build}\nrun: ./main"),
        &Vec::from_iter(ids.iter().map(|id| (id.as_str(), "", ""))),
    );
    let body = r#"sigaction(SIGCHLD, &(struct sigaction){.sa_handler = (void *)getpid}, 0); int children[8];
        for (int i = 0; i < 8; i++) if (!(children[i] = fork())) sleep(30), _exit(0);
        for (int i = 0; i < 8; i++) if (kill(children[i], SIGTERM)) perror("kill"), exit(1);
        return !tmpfile();"#;
    dir.write_c("work/main.c", body);
    for setting in every_setting() {
        Run::of(setting.command(&dir, "check suite --submission work -j 4")).exits(0);
    }
}

#[test]
fn what_the_sandbox_refuses_goes_to_a_person() {
    let dir = TestDir::with_suite(&C_SUITE.replace("gcc", "gcc -include sys/shm.h"), &[("one", "", "")]);
    dir.write_c(
        "work/main.c",
        r#"if (shmctl(shmget(IPC_PRIVATE, 8, 0600), IPC_RMID, 0)) perror("shm"), exit(1);"#,
    );
    dir.expect("needs-review").says("the `full` sandbox refuses");
    dir.check("--sandbox off").0.exits(0);
}

#[test]
fn deadlines_and_suites_that_ask_get_the_real_clock() {
    let is_real = r#"puts(time(0) > 1750000000 ? "real" : "seeded");"#;
    let dir = TestDir::with_suite(
        &C_SUITE.replace("gcc", "gcc -pthread -include semaphore.h"),
        &[("one", "", "real\n")],
    );
    dir.write_c(
        "work/main.c",
        &format!("{is_real} if (getenv(\"NEVER\")) sem_timedwait(malloc(99), malloc(99));"),
    )
    .expect("pass");
    dir.write_c("work/main.c", is_real).expect("wrong-output");
    dir.write("suite/suite.yaml", format!("{C_SUITE}clock: real")).expect("pass");
}

#[test]
fn landlock_lets_a_program_change_the_mode_of_its_own_files_only() {
    let dir = doubles(SHELL_SUITE, &[("main.sh", "")]);
    let outside = dir.write("outside", "").path("outside");
    let mode = || std::os::unix::fs::MetadataExt::mode(&outside.metadata().unwrap());
    // Only root can give the file to the account that its programs run as.
    let _ = std::os::unix::fs::chown(&outside, Some(65534), None);
    let before = mode();
    dir.write(
        "work/main.sh",
        format!("chmod 777 {}; echo echo 42 > own; chmod +x own; ./own", outside.display()),
    );
    for setting in settings(&["landlock"]) {
        setting.check(&dir).exits(0);
        assert_eq!(mode(), before);
    }
}
