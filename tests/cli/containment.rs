//! What the sandbox stops. Each attempt is also shown to work with the sandbox off.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixDatagram;
use std::process::{Child, Command};

use crate::settings::{Setting, compile, every_setting, settings};
use crate::support::{C_SUITE, Run, SHELL_SUITE, TestDir, is_running, unique_minute};

/// A class of two, in which `ada` is the probe.
fn with_probe() -> TestDir {
    let dir = TestDir::with_suite("", &[("one", "", "the answer\n")]);
    compile(&dir, "probe", "class/ada/probe");
    dir.write("class/bob/probe", "#!/bin/sh\n").write("home/secret", "private");
    dir
}

/// Has the probe make each attempt, from its build and then as the program. `reset` runs before each.
fn assert_contained(
    dir: &TestDir,
    setting: Setting,
    keys: &str,
    attempts: &[(&str, String)],
    reset: impl Fn(),
) {
    let said = if setting.is_confined() { "blocked\n" } else { "reached\n" };
    dir.write("suite/one/expected.txt", said.repeat(attempts.len()));
    let script: String = attempts
        .iter()
        .map(|(what, target)| format!("./probe {what} {}\n", shell_words::quote(target)))
        .collect();
    dir.write("class/ada/try.sh", script);
    for commands in ["build: sh try.sh > said\nrun: cat said", "run: sh try.sh"] {
        reset();
        dir.write("suite/suite.yaml", format!("files: [probe]\n{commands}\n{keys}"));
        Run::of(setting.command(dir, "grade suite class --out out")).exits(0);
        let marked = &dir.json("out/results.json")["submissions"][0];
        assert_eq!(marked["score"], 1, "{setting:?} {commands} {attempts:?}\n{}", dir.read("out/summary.md"));
    }
}

fn at(dir: &TestDir, path: &str) -> String {
    dir.path(path).display().to_string()
}

#[test]
fn the_suite_other_submissions_and_home_cannot_be_read_even_inside_an_allowed_folder() {
    let dir = with_probe();
    let attempts = [
        ("read", at(&dir, "suite/one/expected.txt")),
        ("read-by-link", at(&dir, "suite/suite.yaml")),
        ("read", at(&dir, "class/bob/probe")),
        ("read", at(&dir, "home/secret")),
        ("read", at(&dir, "out/notes")),
    ];
    dir.write("out/notes", "marks");
    for setting in every_setting() {
        let listing = [("list", at(&dir, "class"))];
        assert_contained(&dir, setting, "", &[&attempts[..], &listing].concat(), || {});
        assert_contained(&dir, setting, &format!("allow: [{}]", at(&dir, "")), &attempts, || {});
    }
}

#[test]
fn nothing_outside_its_folder_can_be_changed_even_what_it_may_read() {
    for setting in every_setting() {
        let dir = with_probe();
        let changes = ["append", "truncate", "remove", "chmod", "backdate"];
        let files: Vec<(&str, String)> = ["suite/.kept", "tools"]
            .iter()
            .flat_map(|folder| changes.map(|what| (what, format!("{folder}/{what}"))))
            .collect();
        let mut attempts: Vec<_> = files.iter().map(|(what, file)| (*what, at(&dir, file))).collect();
        attempts.extend(["suite/new", "tools/new"].map(|file| ("create", at(&dir, file))));
        assert_contained(&dir, setting, &format!("allow: [{}]", at(&dir, "tools")), &attempts, || {
            files.iter().for_each(|(_, file)| _ = dir.write(file, "unchanged"));
            ["suite/new", "tools/new"].iter().for_each(|file| _ = std::fs::remove_file(dir.path(file)));
        });
        let is_unchanged =
            |file: &str| std::fs::read(dir.path(file)).is_ok_and(|bytes| bytes == b"unchanged");
        assert_eq!(files.iter().all(|(_, file)| is_unchanged(file)), setting.is_confined());
    }
}

#[test]
fn the_network_and_named_sockets_are_out_of_reach() {
    let dir = with_probe();
    for setting in every_setting() {
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let _ = std::fs::remove_file(dir.path("socket"));
        let named = UnixDatagram::bind(dir.path("socket")).unwrap();
        let [tcp_port, udp_port] =
            [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port().to_string());
        assert_contained(
            &dir,
            setting,
            "",
            &[("tcp", tcp_port), ("udp", udp_port), ("unix", at(&dir, "socket"))],
            || {},
        );
        tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).and(named.set_nonblocking(true)).unwrap();
        let heard = [tcp.accept().is_ok(), udp.recv(&mut [0]).is_ok(), named.recv(&mut [0]).is_ok()];
        assert_eq!(heard, [!setting.is_confined(); 3], "{setting:?}");
    }
}

struct Outsider(Child);

impl Drop for Outsider {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn the_users_other_processes_cannot_be_signalled_limited_or_read() {
    let dir = with_probe();
    for setting in every_setting() {
        let outsider = Outsider(setting.adopt(Command::new("sleep").arg("60")).spawn().unwrap());
        let pid = outsider.0.id().to_string();
        assert_contained(
            &dir,
            setting,
            "",
            &[
                ("signal", pid.clone()),
                ("limit", pid.clone()),
                ("slow", pid.clone()),
                ("read", format!("/proc/{pid}/environ")),
            ],
            || {},
        );
    }
}

#[test]
fn in_landlock_a_program_can_move_its_files_but_cannot_reach_its_worker_through_a_group() {
    let dir = TestDir::with_suite(C_SUITE, &[("one", "", "-1 -1 -1 0 0\n")]);
    let body = r#"int worker = getppid();
        printf("%d %d %d ", setpgid(0, getpgid(worker)), kill(-getpgid(worker), 0), kill(-1, 0));
        printf("%d %d\n", kill(0, 0), rename("main.c", "../tmp/main.c"));"#;
    dir.write_c("work/main.c", body);
    dir.check("--sandbox landlock").0.exits(0);
}

#[test]
fn a_program_may_signal_its_own_children_but_cannot_kill_its_worker() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", "143\n")]);
    dir.write("work/main.sh", "sleep 5 & kill $!; wait $!; echo $?; kill -KILL $PPID; true");
    let scratch = tempfile::tempdir().unwrap();
    std::fs::set_permissions(&scratch, std::os::unix::fs::PermissionsExt::from_mode(0o777)).unwrap();
    for setting in every_setting() {
        let mut command = setting.command(&dir, "check suite --submission work");
        command.env("TMPDIR", scratch.path());
        // With no sandbox it can, and that withholds its own mark only.
        let (code, words) = if setting.is_confined() { (0, "1 of 1") } else { (1, "needs-review") };
        Run::of(command).exits(code).says(words);
    }
}

#[test]
fn neither_a_program_nor_a_build_can_fill_the_disk() {
    let fill = "for name in 1 2 3 4 5 6; do head -c 1000000 /dev/zero > $name; done";
    let nameless =
        "exec 3>a 4>b 5>c; rm a b c; for fd in 3 4 5; do head -c 2000000 /dev/zero >&$fd; done; sleep 1";
    for setting in every_setting() {
        for (keys, verdict, script) in [
            ("limits", "output-limit", fill),
            ("limits", "output-limit", nameless),
            ("build: sh main.sh\nbuild_limits", "build-failed", fill),
        ] {
            let dir = TestDir::with_suite(&format!("{SHELL_SUITE}{keys}: {{disk: 4MB}}"), &[("one", "", "")]);
            setting.check(dir.write("work/main.sh", script)).exits(1).says(verdict).says("wrote too much");
            setting
                .check(dir.write("suite/suite.yaml", format!("{SHELL_SUITE}{keys}: {{disk: 8MB}}")))
                .exits(0);
        }
    }
}

#[test]
fn nothing_outlives_its_case_or_its_build() {
    let escape = |minute: &str| {
        format!(
            "(setsid sh -c 'sleep {minute} & touch started' &); until test -e started; do sleep 0.01; done; rm started"
        )
    };
    for setting in every_setting() {
        let minute = unique_minute();
        let dir = TestDir::with_suite(&format!("{SHELL_SUITE}build: sh main.sh"), &[("one", "", "")]);
        setting.check(dir.write("work/main.sh", escape(&minute))).exits(0);
        assert!(!is_running(&minute), "{setting:?}");
    }
    // Left to itself the child does outlive the script. It ends in a few seconds.
    let (dir, seconds) = (TestDir::new(), unique_minute().replacen("60", "9", 1));
    let quiet = std::process::Stdio::null;
    Command::new("sh")
        .args(["-c", &escape(&seconds)])
        .current_dir(dir.path(""))
        .stdout(quiet())
        .stderr(quiet())
        .status()
        .unwrap();
    crate::support::eventually("it is running", || is_running(&seconds));
}

#[test]
fn the_full_sandbox_has_the_kernel_refuse_a_flood_of_threads() {
    let dir = TestDir::with_suite(
        &C_SUITE.replace("gcc", "gcc -pthread -include pthread.h"),
        &[("one", "", "refused\n")],
    );
    let flood = r#"pthread_attr_t small; pthread_attr_init(&small); pthread_attr_setstacksize(&small, 1 << 17); pthread_t t; int i = 0;
        while (i < 700 && !pthread_create(&t, &small, (void *(*)(void *))pause, 0)) i++;
        puts(i < 700 ? "refused" : "started");"#;
    dir.write_c("work/main.c", flood);
    for setting in settings(&["full", "off"]) {
        setting.check(&dir).exits(if setting.is_confined() { 0 } else { 1 });
    }
}

#[test]
fn no_case_sees_another_through_tmp_shared_memory_or_a_mapped_file() {
    let dir = TestDir::with_suite(
        &C_SUITE.replace("gcc", "gcc -include sys/mman.h -include fcntl.h"),
        &[("a", "", "fresh\n"), ("b", "", "fresh\n")],
    );
    let mapped = r#"char *data = mmap(0, 5, PROT_READ | PROT_WRITE, MAP_SHARED, open("data", O_RDWR), 0); printf("%.5s\n", data); *data = 'X';"#;
    dir.write("work/data", "fresh").write_c("work/main.c", mapped);
    for setting in every_setting() {
        Run::of(setting.command(&dir, "check suite --submission work -j 1")).exits(0);
    }
    // The name is this test's own, in case these turn out to be the machine's folders.
    let marker = format!("playmark-test-{}", unique_minute());
    dir.write("suite/suite.yaml", SHELL_SUITE);
    dir.write(
        "work/main.sh",
        format!(
            "set -e; for f in /tmp/{marker} /dev/shm/{marker}-2; do test ! -e $f; touch $f; done; echo fresh"
        ),
    );
    for setting in settings(&["full"]) {
        Run::of(setting.command(&dir, "check suite --submission work -j 1")).exits(0);
    }
}
