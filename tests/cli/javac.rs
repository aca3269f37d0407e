//! `javac` is made to start sooner, and no student can tell.

use crate::support::{Run, TestDir};

const MAKING: &str = "making an archive of javac's classes";

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn an_archive_changes_no_class_and_no_message_and_is_kept() {
    let yaml = "build: javac -Xlint:all Main.java\nrun: sh -c 'ls -A; cksum *.class'\n";
    let dir = TestDir::with_suite(yaml, &[("one", "", "")]);
    let right = "class Main { Runnable run = () -> System.out.println(\"a\" + this); enum Kind { A } }\n";
    let wrong = "class Main { java.util.List raw; int count = \"many\"; void f() { g(); } }\n";
    for (student, source) in [("a", right), ("b", wrong)] {
        dir.write(&format!("class/{student}/Main.java"), source);
        for copy in ["1", "2"] {
            dir.write(&format!("larger/{student}{copy}/Main.java"), format!("{source}// {copy}\n"));
        }
    }
    let grade = |class: &str, out: &str| {
        let mut command = dir.command(&["grade", "suite", class, "--out", out, "-v", "-j", "1"]);
        command.env("XDG_CACHE_HOME", dir.path("caches"));
        Run::of(command)
    };
    grade("class", "without").exits(0).never_says(MAKING);
    grade("larger", "making").exits(0).says(MAKING);
    grade("class", "with")
        .exits(0)
        .says("javac-driver-")
        .says("as its sources and compiler have not changed");
    let results = dir.read("with/results.json");
    assert_eq!(results, dir.read("without/results.json"));
    assert!(results.contains("Main$Kind.class") && results.contains("incompatible types"), "{results}");
}

#[test]
fn a_stand_in_for_javac_sees_the_options_and_gets_its_own_copy_of_the_archive() {
    let dir = TestDir::with_suite("", &[("one", "", "Main.java\nseen\n-XX:TieredStopAtLevel=1 whole\n")]);
    let javac = r#"#!/bin/sh
archive=${1#*=}
case $1 in
-J-XX:ArchiveClassesAtExit=*) echo whole >"$archive" ;;
-J-XX:SharedArchiveFile=*) echo "${JAVA_TOOL_OPTIONS##* }" $(cat "$archive") >seen; echo spoilt >"$archive" ;;
*) echo without >seen ;;
esac
"#;
    dir.write_script("tools/javac", javac);
    let tools = dir.path("tools");
    let keys =
        format!("build: javac Main.java\nrun: sh -c 'ls -A; cat seen'\nallow: [{}]\n", tools.display());
    dir.write("suite/suite.yaml", keys);
    for student in 1..=6 {
        dir.write(&format!("class/{student}/Main.java"), format!("class Main {{ int own{student}; }}\n"));
    }
    let run = |arguments: &[&str]| {
        let mut command = dir.command(arguments);
        command
            .env("XDG_CACHE_HOME", dir.path("caches"))
            .env("PATH", format!("{}:/usr/bin:/bin", tools.display()));
        Run::of(command)
    };
    assert_eq!(run(&["grade", "suite", "class", "--out", "out", "-v", "-j", "1"]).exits(0).times(MAKING), 1);
    let results = dir.json("out/results.json");
    let passed = results["submissions"].as_array().unwrap().iter().filter(|marked| marked["score"] == 1);
    assert_eq!(passed.count(), 3, "{results}");

    let finds_javac = "build: test -x \"$(command -v javac)\"\nrun: 'true'";
    dir.write("suite/suite.yaml", format!("{finds_javac}\nallow: [{}]\n", tools.display()));
    dir.write("suite/one/expected.txt", "");
    run(&["check", "suite", "--submission", "class/1"]).exits(0);
}
