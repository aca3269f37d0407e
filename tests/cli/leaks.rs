//! `leaks`: points for freeing memory.

use crate::support::{C_SUITE, TestDir, find};

const ECHO: &str = "char *word = malloc(9);\nscanf(\"%8s\", word); puts(word);\n";

fn dir(keys: &str) -> TestDir {
    TestDir::with_suite(&format!("{C_SUITE}{keys}\n"), &[("a", "a\n", "a\n"), ("b", "b\n", "b\n")])
}

#[test]
fn a_leak_costs_its_points_once_and_names_its_line() {
    let dir = dir("leaks: {points: 3}");
    dir.write_c("work/main.c", &format!("{ECHO}free(word);")).expect("pass").says("score 5 of 5");
    let (run, marked) = dir.write_c("work/main.c", ECHO).check("");
    run.exits(1)
        .says("score 2 of 5")
        .says("in the case `a`")
        .says("main.c:8, and never freed (9 bytes in 1 block)");
    run.says("char *word = malloc(9);").says("playmark check suite/leaks --submission work");
    assert_eq!(find(&marked["cases"], "leaks")["verdict"], "wrong-output");
    dir.run("check suite/leaks --submission work").exits(1).says("score 0 of 3");
}

#[test]
fn a_leak_in_a_hidden_case_shows_nothing_of_that_case() {
    let dir = dir("leaks: {points: 3}\nsanitize: true");
    dir.write("suite/b/case.yaml", "hidden: true\n");
    let (run, _) = dir.write_c("work/main.c", &format!("{ECHO}if (*word != 'b') free(word);")).check("");
    run.says("score 2 of 5").says("in a hidden case").never_says("9 bytes");
    dir.run("pack student suite --out copy").exits(0);
    dir.run("check copy --submission work").exits(0).says("score 4 of 4");
}

#[test]
fn memory_that_is_still_pointed_to_counts_only_if_the_suite_says_so() {
    let program = "#include <iostream>\n#include <string>\nstd::string *word;\nint main() {\n\
                   std::ios::sync_with_stdio(false);\nword = new std::string;\nstd::cin >> *word;\nstd::cout << *word << '\\n';\n}\n";
    let keys = "build: g++ -o main main.cpp\nrun: ./main\nleaks:\n  points: 3\n";
    let dir = TestDir::with_suite(keys, &[("a", "a\n", "a\n")]);
    dir.write("work/main.cpp", program).expect("pass");
    let (run, _) = dir.write("suite/suite.yaml", format!("{keys}  reachable: true\n")).check("");
    run.says("score 1 of 4").says("main.cpp:6").never_says("main.cpp:5");
}

#[test]
fn wrong_output_is_not_charged_twice_and_an_empty_program_earns_nothing() {
    let dir = dir("leaks: {points: 3}");
    dir.write_c("work/main.c", &format!("puts(\"hello\"); {ECHO}free(word);"))
        .check("")
        .0
        .says("score 3 of 5");
    dir.write_c("work/main.c", "").check("").0.says("score 0 of 5").says("allocates no memory");
    dir.write("work/main.c", "int main( {").expect("build-failed");
}

#[test]
fn leaks_in_a_suite_that_cannot_have_them_are_refused() {
    for (keys, cause) in [
        ("run: sh main.sh\nleaks: {points: 1}", "this suite has no `build`"),
        (
            "run: ./main\nleaks: {points: 1}\nbuild: make\nmanual: {leaks: {points: 1}}",
            "already called `leaks`",
        ),
        ("run: ./main\nleaks: 5", "a map such as `{points: 5}`"),
    ] {
        let dir = TestDir::with_suite(keys, &[("a", "", "")]);
        dir.write("work/main.sh", "")
            .run("check suite --submission work")
            .exits(2)
            .says("suite.yaml:2")
            .says(cause);
    }
}

#[test]
fn a_dialogue_that_stops_early_shows_no_leak() {
    let dir = dir("leaks: {points: 3}");
    dir.write("suite/c/case.yaml", "dialogue: [reject]\n");
    let program =
        "char *word = malloc(9);\nif (scanf(\"%8s\", word) != 1) return 1;\nputs(word); free(word);";
    dir.write_c("work/main.c", program).check("").0.says("score 6 of 6");
}
