//! How a failure in a game, a build or a crash explains itself.

use std::fs;

use crate::support::{C_SUITE, Run, TestDir, find, repo};

const FREEFALL: &str = "format: 1\ngame: freefall\n";
/// Four stones in column 8: a wasted shot, a move, and then a shot that hits.
const THIRD_STEP_HITS: &str = "4\n1 8 1 1\n2 8 1 1\n3 8 1 1\n4 8 1 1\n2\n1 1\n2\n1 -1\n";

fn example(name: &str) -> String {
    fs::read_to_string(repo(&format!("examples/freefall/{name}/freefall.c"))).unwrap()
}

/// A Freefall suite with these scripts, blessed.
fn game(keys: &str, scripts: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::with_suite(&format!("{FREEFALL}{keys}"), &[]);
    scripts.iter().for_each(|(id, script)| _ = dir.write(&format!("suite/{id}/input.txt"), script));
    dir.run("bless suite").exits(0);
    dir
}

/// A one-case Freefall suite, and a program that prints the right transcript as `edit` leaves it.
fn edited_transcript(script: &str, edit: impl Fn(String) -> String) -> TestDir {
    let dir = game("files: [actual]\nrun: cat actual\n", &[("one", script)]);
    dir.write("work/actual", edit(dir.read("suite/one/expected.txt")));
    dir
}

fn step(dir: &TestDir) -> serde_json::Value {
    dir.json("out/results.json")["submissions"][0]["cases"][0]["step"].clone()
}

#[test]
fn a_wrong_board_names_its_step_and_marks_its_cells() {
    let dir = game("", &[("one", THIRD_STEP_HITS)]);
    dir.write("suite/one/case.yaml", "description: Three at most.\nhint: Count them.\n");
    let run = dir.write("work/freefall.c", example("laser-off-by-one")).expect("wrong-output");
    run.says("step 3, `2`: fire the laser")
        .says("Three at most.")
        .says("Hint: Count them.")
        .fits_80_columns();
    run.says("The board before this step:").says("Row 1, column 8 should be `1`, but is `0`");
    let marked: Vec<&str> =
        run.stdout.lines().filter(|line| line.contains('[') && line.contains('|')).collect();
    assert_eq!(marked, ["   1 | 0 0 0 0 0 0 0 0[1]0 0 0 0 0 0 |   1 | 0 0 0 0 0 0 0 0[0]0 0 0 0 0 0 |"]);
    assert_eq!(step(&dir), 3);
}

#[test]
fn the_printed_command_reproduces_the_failure_whatever_the_names() {
    let dir = game("", &[("it's $(here)", THIRD_STEP_HITS), ("passes", "1 0 0 1 1")]);
    dir.write("-my work; x/freefall.c", example("laser-off-by-one"));
    let first = dir.run("check suite '--submission=-my work; x'");
    let command = first.stdout.split("To see this again:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let mut shell = std::process::Command::new("sh");
    let playmark = dir.command(&[]);
    shell
        .args(["-c", command])
        .current_dir(dir.path(""))
        .envs(playmark.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Run::of(shell).exits(1).says("step 3, `2`: fire the laser").says("0 of 1 case passed");
}

#[test]
fn one_cause_prints_once_however_many_cases_it_fails() {
    let dir = TestDir::new();
    dir.write("work/freefall.c", example("correct").replace("lines of stone?", "lines of stones?"));
    let run = dir.run(&format!("check '{}' --submission work", repo("cases/freefall")));
    run.exits(1).says("step 0").says("line 1, column 24: expected `stone`, got `stones`").never_says("Hint");
    assert_eq!((run.times("FAIL"), run.times("--- expected")), (1, 1));
}

#[test]
fn different_causes_print_apart_up_to_the_number_asked_for() {
    let dir = game("", &[("flip", "1 0 0 1 1 4"), ("shift", "1 0 0 1 1 3"), ("storm", "1 0 0 1 1 5 4")]);
    dir.write("work/freefall.c", example("stage-1-only"));
    assert_eq!(dir.check("").0.times("FAIL"), 3);
    let run = dir.check("--explain 1").0;
    assert_eq!(run.says("2 more failures").says("a gravity storm to the right").times("FAIL"), 1);
}

#[test]
fn a_misplaced_player_is_marked_on_both_boards() {
    let dir = edited_transcript("1 0 0 1 1  1 1", |text| {
        text.replace(&format!("{:16}P", ""), &format!("{:12}P", ""))
    });
    assert_eq!(dir.expect("wrong-output").says("step 1, `1 1`: move the player right").times("[P]"), 2);
}

#[test]
fn ending_the_game_at_the_wrong_time_is_blamed_on_the_right_step() {
    let first_boards =
        |text: &str, boards: usize| text.split_inclusive('\n').take(1 + 16 * boards).collect::<String>();
    let early = edited_transcript(THIRD_STEP_HITS, |text| first_boards(&text, 2) + "Game Won!\n");
    early.expect("wrong-output").says("step 1, `2`").says("printed `Game Won!`, but the game is not over");
    let never = edited_transcript("1 0 7 1 1  1 0  2", |text| text.replace("Game Won!\n", ""));
    never.expect("wrong-output").says("step 2, `2`").says("-Game Won!");
    let played_on = edited_transcript("1 0 7 1 1  2  3", |text| text + "0 0 0\n");
    played_on.expect("wrong-output").says("step 1, `2`").says("The game ends here");
    let stopped = edited_transcript(THIRD_STEP_HITS, |text| first_boards(&text, 2));
    stopped.expect("wrong-output").says("step 2, `1 1`").says("printed nothing for this step");
}

#[test]
fn a_build_failure_shows_the_compilers_words_once() {
    let dir = game("", &[("a", "1 0 0 1 1"), ("b", "1 0 0 2 1")]);
    let run = dir.write("work/freefall.c", example("does-not-compile")).expect("build-failed");
    assert_eq!(run.fits_80_columns().times("error: expected"), 1, "{run}");
}

#[test]
fn a_linker_error_reads_the_same_on_every_run() {
    let dir = TestDir::with_suite(C_SUITE, &[("one", "", "")]);
    dir.write_c("work/main.c", "void nowhere(void); nowhere();").expect("build-failed").says("nowhere");
    let first = dir.read("out/results.json");
    dir.expect("build-failed");
    assert_eq!(first, dir.read("out/results.json"));
}

#[test]
fn a_crash_is_traced_to_its_step_and_line() {
    let dir = game("", &[("one", "1 5 5 1 1  1 1  5 2")]);
    let source = example("crashes");
    let line = source.lines().position(|line| line.contains("*ahead == 0")).unwrap() + 1;
    let run = dir.write("work/freefall.c", source).expect("crash");
    run.says("SIGSEGV")
        .says("at step 2, `5 2`")
        .says(&format!("freefall.c:{line}"))
        .says("*ahead == 0")
        .fits_80_columns();
    assert_eq!(step(&dir), 2);
}

#[test]
fn sanitizers_reach_a_compiler_that_make_runs() {
    let dir = TestDir::with_suite("format: 1\nbuild: make\nrun: ./main\n", &[("one", "", "")]);
    dir.write("work/Makefile", "main: main.o\n\tgcc -o main main.o\n");
    dir.write_c("work/main.c", "char *p = malloc(9);\nfree(p);\nfree(p);")
        .expect("crash")
        .says("main.c:10")
        .says("freed the same memory twice");
}

#[test]
fn sanitize_makes_a_silent_memory_error_a_crash() {
    let dir = TestDir::with_suite(C_SUITE, &[("one", "", "ok\n")]);
    dir.write_c("work/main.c", "char *p = malloc(9);\np[9] = 1; puts(\"ok\");").expect("pass");
    dir.write("suite/suite.yaml", format!("{C_SUITE}sanitize: true\n"))
        .expect("crash")
        .says("main.c:9")
        .never_says("Shadow");
    dir.write_c("work/main.c", "char *p = malloc(9);\np[8] = 1; puts(\"ok\");").expect("pass");
}

#[test]
fn any_fault_at_the_end_of_input_costs_the_ending_group_only() {
    let keys = "limits: {cpu: 200ms, output: 64KiB}\nunclean_end: {group: ending}\ngroups: {play: {points: 8}, ending: {points: 2}}\n";
    let dir = game(keys, &[("play/shots", THIRD_STEP_HITS), ("ending/stops", "1 0 0 1 1")]);
    let again = "char b[481]; memset(b, ' ', 480); for (int i = 0; i < 465; i++) b[i] = i % 31 == 30 ? 10 : i % 31 % 2 ? 32 : '0'; b[479] = 'P'; b[480] = 0; puts(b);";
    for (ending, verdict) in [
        ("for (;;) {}", "timeout"),
        ("for (;;) puts(\"more\");", "output-limit"),
        ("abort();", "crash"),
        (again, "wrong-output"),
    ] {
        // None of these flushes the boards that it has drawn.
        dir.write_c("work/freefall.c", &format!("int game(void); game(); {ending}"));
        dir.write(
            "work/freefall.c",
            format!("{}#define main game\n{}", dir.read("work/freefall.c"), example("correct")),
        )
        .expect(verdict);
        let marked = &dir.json("out/results.json")["submissions"][0];
        assert_eq!(
            (&marked["score"], &find(&marked["groups"], "ending")["score"]),
            (&8.into(), &0.into()),
            "{ending}"
        );
    }
}

#[test]
fn wrong_boards_or_playing_on_are_not_excused_by_a_loop() {
    let keys = "files: [main.sh]\nrun: sh main.sh\nunclean_end: {group: ending}\ngroups: {play: {points: 8}, ending: {points: 2}}\n";
    for (script, print, score) in [
        ("1 0 7 1 1  2", "cat right", 8),
        ("1 0 7 1 1  2  3", "cat right", 0),
        ("1 0 7 1 1  3", "tr 1 2 < right", 0),
    ] {
        let dir = game(keys, &[("play/one", script)]);
        dir.write("work/right", dir.read("suite/play/one/expected.txt"));
        dir.write("work/main.sh", format!("{print}; yes | head -c 9000000")).expect("output-limit");
        assert_eq!(dir.json("out/results.json")["submissions"][0]["score"], score, "{script}");
    }
}
