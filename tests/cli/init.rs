//! `init`

use crate::support::TestDir;

#[test]
fn a_python_assignment_with_float_output_goes_from_init_to_grades() {
    let dir = TestDir::new();
    let program = |mean: &str| {
        format!("xs: list[float] = [float(x) for x in input().split()]\nprint(f'mean={{{mean}}}, done.')\n")
    };
    dir.write("mean.py", program("sum(xs) / len(xs)"))
        .write("inputs/thirds.txt", "1 1 2\n")
        .write("inputs/whole.txt", "\u{feff}2 4\r\n")
        .write("class/z1/mean.py", program("sum(xs) / len(xs):.5f"))
        .write("class/z2.py", program("sum(xs) // len(xs)"))
        .write("class/z3/notes.txt", "");
    let init = "init --reference mean.py --inputs inputs --float-tolerance 1e-4";
    dir.run(init).exits(0).says("2 cases").says("playmark grade cases/mean CLASS");
    assert_eq!(dir.read("cases/mean/tests/whole/expected.txt"), "mean=3.0, done.\n");
    dir.run("grade cases/mean class").exits(0);
    let text = dir.read("reports/mean/grades.csv");
    let mut sheet = csv::Reader::from_reader(text.trim_start_matches('\u{feff}').as_bytes());
    let column = sheet.headers().unwrap().iter().position(|name| name == "score").unwrap();
    let scores: Vec<String> =
        sheet.records().flatten().map(|row| format!("{} {}", &row[0], &row[column])).collect();
    assert_eq!(scores, ["z1 2", "z2 1", "z3 0"]);

    let before = dir.snapshot("");
    dir.run(init).exits(2).says("never overwrites");
    assert_eq!(dir.snapshot(""), before);
}

#[test]
fn each_game_gives_a_suite_that_its_engine_passes() {
    let dir = TestDir::new();
    for game in ["freefall", "tetris", "treasure", "ducks", "tetra", "tetra-full"] {
        dir.run(&format!("init --game {game}")).exits(0).says(&format!("check cases/{game} --submission"));
    }
    assert_eq!(dir.run("check cases/treasure cases/tetra-full").exits(0).times("reference on"), 2);
    assert!(dir.read("cases/tetra-full/suite.yaml").contains("mode: full"));
    dir.run("init --game tetirs").exits(2).says("did you mean `tetris`?");
    dir.run("init cases/ducks/inner --game ducks").exits(2).says("inside the suite");
}

#[test]
fn a_project_with_a_makefile_is_built_and_its_cases_take_arguments() {
    let dir = TestDir::new();
    dir.write("lab/Makefile", "BIN = greet\nall: $(BIN)\n")
        .write(
            "lab/greet.c",
            "#include <stdio.h>\nint main(int count, char **words) { puts(words[count - 1]); }",
        )
        .write("lab/tests/names/two.args", "'a b'\n");
    std::fs::create_dir(dir.path("suite")).unwrap();
    dir.run("init suite --reference lab --inputs lab/tests").exits(0);
    assert_eq!(dir.read("suite/names/two/expected.txt"), "a b\n");
    assert!(!dir.path("suite/solution/tests").exists());
}

#[test]
fn a_solution_that_needs_input_or_a_command_is_told_so() {
    let dir = TestDir::new();
    dir.write("sum.sh", "read line")
        .run("init --reference sum.sh")
        .exits(1)
        .says("cases/sum/tests/first/input.txt");
    dir.write("sum.xyz", "").run("init other --reference sum.xyz").exits(2).says("give --run");
    assert!(!dir.path("other").exists());
}

#[test]
fn a_solution_among_its_inputs_is_no_case_and_its_data_is_pointed_out() {
    let dir = TestDir::new();
    dir.write("lab/sol.sh", "cat; cat words.dat 2>/dev/null; true").write("lab/one.txt", "1\n");
    dir.run("init a --reference lab/sol.sh --inputs lab").exits(0);
    dir.write("lab/words.dat", "")
        .run("init b --reference lab --inputs lab")
        .exits(0)
        .says("words.dat: the solution names this file");
    for suite in ["a", "b"] {
        assert!(
            dir.path(&format!("{suite}/tests/one")).exists()
                && !dir.path(&format!("{suite}/tests/sol")).exists()
        );
    }
}

#[test]
fn a_file_that_arguments_name_goes_to_that_case() {
    let dir = TestDir::new();
    dir.write("sol.sh", "cat \"$1\"").write("in/poem.txt", "verse\n").write("in/input.txt", "prose\n");
    dir.write("in/one.args", "poem.txt").write("in/two.args", "input.txt");
    dir.run("init suite --reference sol.sh --inputs in").exits(0).never_says("warning");
    assert_eq!(dir.read("suite/tests/one/expected.txt"), "verse\n");
    assert_eq!(dir.read("suite/tests/two/expected.txt"), "prose\n");
    assert_eq!(dir.path("suite/tests").read_dir().unwrap().count(), 2);
}
