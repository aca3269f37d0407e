//! Limits, descendants and fresh folders.

use std::process::Stdio;

use crate::support::{C_SUITE, Run, SHELL_SUITE, TestDir, eventually, is_running, unique_minute, verdicts};

fn c_program(keys: &str, body: &str) -> TestDir {
    let dir = TestDir::with_suite(&format!("{C_SUITE}{keys}\n"), &[("one", "", "right\n")]);
    dir.write_c("work/main.c", body);
    dir
}

fn script(keys: &str, text: &str) -> TestDir {
    let dir = TestDir::with_suite(&format!("{SHELL_SUITE}{keys}\n"), &[("one", "", "right\n")]);
    dir.write("work/main.sh", text);
    dir
}

const RIGHT: &str = r#"puts("right"); fflush(stdout);"#;

#[test]
fn a_program_that_prints_for_ever_meets_the_output_limit() {
    for stream in ["stdout", "stderr"] {
        let dir = c_program(
            "limits: {cpu: 20s}",
            &format!(r#"for (;;) fputs("{}\n", {stream});"#, "spam ".repeat(50)),
        );
        let run = dir.expect("output-limit");
        run.says("more than the limit of 8 MiB").fits_80_columns();
        assert!(run.stdout.len() < 10_000 && dir.read("out/results.json").len() < 10_000);
    }
}

#[test]
fn the_right_output_and_then_a_bad_end_is_never_a_pass() {
    let hog = "for (int i = 0; i < 100; i++) memset(malloc(1 << 20), 1, 1 << 20);";
    for (keys, ending, verdict, words) in [
        ("limits: {cpu: 200ms}", "for (;;) {}", "timeout", "used up its 200ms of processor time"),
        ("", "abort();", "crash", "SIGABRT"),
        ("exit: any", "raise(SIGKILL);", "crash", "SIGKILL"),
        ("limits: {memory: 32MiB}", hog, "memory-limit", "32 MiB of memory"),
        ("", "return 3;", "bad-exit", "status 3 instead of 0"),
        ("exit: 3", "return 0;", "bad-exit", "status 0 instead of 3"),
        (
            "limits: {disk: 1KiB}",
            r#"write(fileno(fopen("f", "w")), calloc(1, 1024), 1024); pwrite(3, "x", 1, 1024);"#,
            "output-limit",
            "files",
        ),
    ] {
        let dir = c_program(keys, &format!("{RIGHT} {ending}"));
        dir.expect(verdict).says(words);
        let marked = &dir.json("out/results.json")["submissions"][0];
        assert_eq!((&marked["score"], &marked["cases"][0]["output_right"]), (&0.into(), &true.into()));
    }
    c_program("exit: any", &format!("{RIGHT} return 3;")).expect("pass");
}

#[test]
fn memory_that_is_only_reserved_or_is_shared_is_not_charged() {
    c_program("limits: {memory: 32MiB}", r#"if (malloc(1 << 30)) puts("right");"#).expect("pass");
    let share = "memset(malloc(20 << 20), 1, 20 << 20); for (int i = 0; i < 4; i++) if (!fork()) { sleep(5); _exit(0); } usleep(200000);";
    c_program("limits: {memory: 48MiB}", &format!("{RIGHT} {share}")).expect("pass");
}

#[test]
fn a_program_does_not_pay_for_playmarks_own_memory() {
    let cases = ["a", "b", "c"].map(|name| (name, "", "right\n"));
    for run in ["echo right", "/usr/bin/python3 -S main.py"] {
        let dir = TestDir::with_suite(&format!("run: {run}\nlimits: {{memory: 16MB}}\n"), &cases);
        dir.write("work/main.py", "print('right')\n");
        for mode in ["full", "landlock", "off"] {
            dir.check(&format!("-j 1 --sandbox {mode}")).0.exits(0);
        }
    }
}

#[test]
fn children_count_towards_the_limits() {
    let children = |count, work| {
        format!("{RIGHT} for (int i = 0; i < {count}; i++) if (!fork()) {{ alarm(30); {work} }} sleep(30);")
    };
    c_program("limits: {memory: 48MiB}", &children(4, "memset(malloc(20 << 20), 1, 20 << 20); pause();"))
        .expect("memory-limit");
    c_program("limits: {cpu: 300ms}", &children(2, "for (;;) {}")).expect("timeout").says("processor time");
    c_program("limits: {processes: 4}", &children(8, "pause();"))
        .expect("crash")
        .says("limit of 4 processes");
}

#[test]
fn output_lost_in_a_crash_is_recovered_or_said_to_be_missing() {
    let crash = "*(volatile int *)0 = 1;";
    let run = c_program("", &format!(r#"puts("almost"); {crash}"#)).expect("crash");
    run.says("SIGSEGV").says("recovered").says("+almost");
    c_program("", &format!(r#"printf("no newline"); {crash}"#))
        .expect("crash")
        .says("SIGSEGV")
        .says("may be missing");
}

#[test]
fn a_sleeper_is_ended_at_the_wall_limit_even_if_it_ignores_sigterm() {
    let minute = unique_minute();
    let dir = script("limits: {wall: 300ms}", &format!("trap '' TERM INT HUP; echo right; sleep {minute}"));
    dir.expect("timeout").says("still waiting after 300ms");
    assert!(!is_running(&minute));
    script("limits: {wall: 300ms}", "echo right; kill -STOP $$").expect("timeout");
}

#[test]
fn a_child_left_behind_delays_nothing_and_is_ended() {
    // Each child outlasts the wall limit, so waiting for it would be a timeout.
    for start in ["sleep MINUTE &", "(setsid sh -c 'sleep MINUTE & sleep MINUTE' &); sleep 0.2"] {
        let minute = unique_minute();
        script("limits: {wall: 30s}", &format!("{}\necho right", start.replace("MINUTE", &minute)))
            .expect("pass");
        assert!(!is_running(&minute), "{start}");
    }
}

#[test]
fn killing_playmark_ends_its_programs_and_leaves_no_folder() {
    for mode in ["full", "landlock", "off"] {
        let minute = unique_minute();
        let dir = script("limits: {wall: 50s}", &format!("sleep {minute}"));
        std::fs::create_dir(dir.path("scratch")).unwrap();
        let mut command = dir.command(&["check", "suite", "--submission", "work", "--sandbox", mode]);
        let mut playmark = command.env("TMPDIR", dir.path("scratch")).stdout(Stdio::null()).spawn().unwrap();
        eventually("the program starts", || is_running(&minute));
        playmark.kill().unwrap();
        playmark.wait().unwrap();
        eventually("all is cleared away", || {
            !is_running(&minute) && dir.path("scratch").read_dir().unwrap().count() == 0
        });
    }
}

#[test]
fn large_input_output_and_errors_at_once_do_not_deadlock() {
    let text = "0123456789abcde\n".repeat(1 << 16);
    let dir = TestDir::with_suite(C_SUITE, &[("one", &text, &text)]);
    let echo = "char b[4096]; for (int n, i = 0; (n = read(0, b, 4096)) > 0; i++) { write(1, b, n); if (i < 50) write(2, b, 4096); }";
    dir.write_c("work/main.c", echo).expect("pass");
    dir.write("suite/one/expected.txt", "right\n").write_c("work/main.c", RIGHT).expect("pass");
}

#[test]
fn programs_well_inside_their_limit_pass_at_1_job_and_at_16() {
    let ids: Vec<String> = (0..16).map(|index| format!("case-{index}")).collect();
    let cases: Vec<_> = ids.iter().map(|id| (id.as_str(), "", "right\n")).collect();
    let dir = TestDir::with_suite(&format!("{C_SUITE}limits: {{cpu: 1s, wall: 1s}}\n"), &cases);
    dir.write_c("work/main.c", &format!("while (clock() < CLOCKS_PER_SEC * 3 / 10) {{}} {RIGHT}"));
    for jobs in ["-j 1", "-j 16"] {
        let (run, marked) = dir.check(jobs);
        assert_eq!(verdicts(&marked), ["pass"; 16], "{run}");
    }
}

#[test]
fn no_case_sees_what_another_left() {
    let dir =
        TestDir::with_suite(SHELL_SUITE, &[("a", "", "fresh\n"), ("b", "", "fresh\n"), ("c", "", "fresh\n")]);
    let look_then_leave = r#"
        for marker in marker "$HOME/marker" "$TMPDIR/marker" locked data/extra; do test -e "$marker" && echo "$marker"; done
        cat data/note
        touch marker "$HOME/marker" "$TMPDIR/marker" data/extra
        echo stale > data/note; echo 'echo tampered' > main.sh.new; mv main.sh.new main.sh
        mkdir -p locked/deep; chmod 0 locked/deep locked"#;
    dir.write("work/main.sh", look_then_leave).write("work/data/note", "fresh\n");
    let before = dir.snapshot("work");
    assert_eq!(verdicts(&dir.check("-j 1").1), ["pass"; 3]);
    assert_eq!(dir.snapshot("work"), before);
}

#[test]
fn a_program_gets_the_cases_files_and_arguments_but_not_its_answers() {
    let dir = TestDir::with_suite(
        SHELL_SUITE,
        &[("one", "", "main.sh\nmap.txt\nfrom the case\n[a b][$HOME][7]\n")],
    );
    dir.write("suite/one/case.yaml", "args: [a b, $HOME, 7]\n")
        .write("suite/one/map.txt", "from the case\r\n");
    dir.write("suite/one/expected.txt~", "a backup").write("work/map.txt", "from the student\n");
    dir.write("work/main.sh", r#"ls -A; cat map.txt; printf '[%s]' "$@""#).expect("pass");
}

#[test]
fn a_link_made_by_the_build_is_replaced_and_not_written_through() {
    let dir = script("", "cat data/map.txt");
    dir.write("outside/map.txt", "untouched").write("suite/one/data/map.txt", "right\n");
    dir.write(
        "suite/suite.yaml",
        format!("{SHELL_SUITE}build: ln -s {} data\n", dir.path("outside").display()),
    );
    dir.check("--sandbox off").0.exits(0);
    assert_eq!(dir.read("outside/map.txt"), "untouched");
}

#[test]
fn the_users_environment_does_not_reach_a_program() {
    let dir = script("", r#"echo "right$SECRET"; test "$TZ $LANG" = "UTC C.UTF-8""#);
    let mut command = dir.command(&["check", "suite", "--submission", "work"]);
    command.env("SECRET", "leaked").env("TZ", "Australia/Sydney").env("LANG", "de_DE");
    Run::of(command).exits(0);
}

#[test]
fn each_case_runs_on_the_variant_that_it_names() {
    let yaml = "format: 1\nrun: cat made\nbuild:\n  light: echo light >> made\n  dark: echo dark >> made\n";
    let dir = TestDir::with_suite(yaml, &[("a", "", "light\n"), ("b", "", "dark\n")]);
    dir.write("suite/b/case.yaml", "build: dark\n").write("work/notes", "").expect("pass");
}

#[test]
fn a_build_has_limits_too() {
    script("build: sleep 30\nbuild_limits: {wall: 300ms}", "")
        .expect("build-failed")
        .says("still waiting after 300ms");
}

#[test]
fn unflushed_output_is_judged_whole_whatever_ends_the_program() {
    let keys =
        "limits: {memory: 32MiB}\nunclean_end: {group: end}\ngroups: {one: {points: 8}, end: {points: 2}}";
    let surplus = r#"puts("right"); for (volatile int i = 0; i < 9000000; i++) {} puts("wrong"); abort();"#;
    let hog = r#"puts("right"); for (int i = 0; i < 400; i++) memset(malloc(1 << 20), 1, 1 << 20); pause();"#;
    for (body, score) in [(surplus, 0), (hog, 8)] {
        assert_eq!(c_program(keys, body).check("").1["score"], score, "{body}");
    }
}
