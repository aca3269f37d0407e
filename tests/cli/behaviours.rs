//! Groups that are split into behaviours, and the feedback that rests on them.

use serde_json::Value;

use crate::support::{TestDir, find, repo};

const SUITE: &str = "format: 1
run: sh main.sh
groups:
  sums:
    points: 10
    behaviours:
      small: {share: 3, description: Small numbers are added.}
      large: {share: 1, description: Large numbers are added.}
  trials: {points: 0}
";

/// Each case expects its own input. The student gets `large` wrong, and the trial.
fn dir() -> TestDir {
    let cases = [("sums/a", "small"), ("sums/b", "small"), ("sums/c", "small"), ("sums/big", "large")];
    let dir = TestDir::with_suite(SUITE, &[("trials/odd", "odd\n", "odd\n")]);
    for (id, behaviour) in cases {
        for file in ["input.txt", "expected.txt"] {
            dir.write(&format!("suite/{id}/{file}"), format!("{behaviour}\n"));
        }
        dir.write(&format!("suite/{id}/case.yaml"), format!("behaviours: {behaviour}\n"));
    }
    dir.write("work/main.sh", "echo small");
    dir
}

#[test]
fn a_behaviour_is_worth_its_share_however_many_cases_name_it() {
    let dir = dir();
    std::fs::remove_dir_all(dir.path("suite/sums/c")).unwrap();
    let (run, marked) = dir.check("");
    assert_eq!(marked["exact_score"], "15/2");
    assert_eq!(find(&find(&marked["groups"], "sums")["behaviours"], "small")["score"], 7.5);
    assert_eq!((&marked["failures"][0]["cost"], &marked["failures"][1]["cost"]), (&2.5.into(), &0.into()));
    run.says("lost on large")
        .says("2 of 3 cases passed")
        .says("leaves out 1 case that failed but had no points");

    dir.write("suite/sums/extra/input.txt", "").write("suite/sums/extra/expected.txt", "small\n");
    assert_eq!(dir.check("").1["exact_score"], "8", "a case that names none has a weight of its own");
    assert_eq!(dir.check("--filter sums/a").1["max"], 3);
}

#[test]
fn a_count_of_failed_cases_leaves_out_those_that_are_worth_nothing() {
    let dir = dir();
    dir.write("suite/suite.yaml", format!("{SUITE}build: exit 1\n"));
    dir.check("").0.says("FAIL 4 cases (build-failed)").says("0 of 4 cases passed");
}

#[test]
fn feedback_says_what_works_before_what_does_not() {
    let dir = dir();
    dir.write("class/z1/main.sh", "echo small").run("grade suite class --out out").exits(0).says("3/4");
    let expected = "\
Feedback on suite for z1

Mark: 7.5 out of 10
  Scored 7.5 of 10
  3 of 4 cases passed.

What works
  In sums: Small numbers are added.

Where points were lost
  group  cases  points
  sums     3/4  7.5/10  lost on large

FAIL sums/big (wrong-output), which cost 2.5 points
";
    let text = dir.read("out/feedback/z1.txt");
    assert!(text.starts_with(expected), "{text}");
    assert!(text.contains("1 more failure, which cost") && !text.contains("trials/odd"), "{text}");
    let page = dir.read("out/feedback/z1.html");
    assert!(page.contains("Large numbers are added") && page.contains("trials/odd"), "{page}");
}

#[test]
fn a_fault_that_cost_points_does_not_count_cases_that_are_worth_none() {
    let dir = dir();
    dir.write("suite/trials/odd/input.txt", "large\n").write("suite/trials/odd/expected.txt", "large\n");
    let (run, marked) = dir.check("");
    assert_eq!(marked["failures"].as_array().unwrap().len(), 1);
    run.says("FAIL sums/big").never_says("in the same way");
}

#[test]
fn a_text_file_stays_short_however_much_is_wrong() {
    let dir = TestDir::with_suite("format: 1\nrun: sh main.sh\n", &[]);
    for number in 1..=40 {
        dir.write(&format!("suite/c{number}/input.txt"), "")
            .write(&format!("suite/c{number}/expected.txt"), format!("{number}\n"));
        dir.write(&format!("suite/c{number}/case.yaml"), format!("points: {number}\n"));
    }
    dir.write("class/z1/main.sh", "echo none").run("grade suite class --out out").exits(0);
    let text = dir.read("out/feedback/z1.txt");
    let listed: Vec<&str> =
        text.lines().filter_map(|line| line.strip_prefix("FAIL ")?.split(' ').next()).collect();
    assert_eq!(listed[..3], ["c40", "c39", "c38"]);
    assert!(text.lines().count() <= 100, "{text}");
    assert_eq!(dir.read("out/feedback/z1.html").matches("<details class=\"failure\"").count(), 40);
}

#[test]
fn an_appeal_and_a_students_copy_keep_each_cases_worth() {
    let dir = dir();
    dir.write("class/z1/main.sh", "echo small");
    dir.write("appeal.csv", "student,target,action,value,reason\nz1,sums/big,set,50%,Half right\n");
    dir.run("grade suite class --out out --adjust appeal.csv").exits(0);
    assert_eq!(dir.json("out/results.json")["submissions"][0]["mark"], 8.75);

    dir.write("suite/sums/a/case.yaml", "behaviours: small\nhidden: true\npoints: 2\n");
    dir.write("suite/sums/big/case.yaml", "behaviours: large\nhidden: true\n");
    dir.run("pack student suite --out copy").exits(0);
    dir.run("check copy/sums --submission work").exits(0).says("score 3.75 of 3.75").never_says("large");
}

#[test]
fn a_mistaken_name_is_an_error_with_its_line() {
    let dir = dir();
    dir.write("suite/sums/big/case.yaml", "points: 1\nbehaviours: [lrage]\n");
    dir.run("check suite --submission work").exits(2).says("case.yaml:2").says("did you mean `large`?");
    dir.write("suite/sums/big/case.yaml", "points: 1\n");
    dir.check("").0.says("suite.yaml:8").says("no case with points names the behaviour `large`");
    dir.write("suite/suite.yaml", format!("{SUITE}unclean_end: {{group: sums, behaviour: small}}\n"));
    dir.run("check suite --submission work").exits(2).says("no one case can name it");
    dir.write("suite/suite.yaml", "format: 1\nrun: sh main.sh\n");
    assert_eq!(dir.check("").1["exact_score"], "3", "a suite that lists none can use the same cases");
}

#[test]
fn each_games_page_lists_the_behaviours_of_its_suites() {
    for (suite, game) in ["freefall", "treasure", "ducks", "tetris", "tetris-web", "tetra"]
        .map(|game| (game, game))
        .into_iter()
        .chain([("tetra-full", "tetra")])
    {
        let read = |path: String| std::fs::read_to_string(repo(&path)).unwrap();
        let keys: Value = serde_yaml::from_str(&read(format!("cases/{suite}/suite.yaml"))).unwrap();
        let page = read(format!("docs/games/{game}.md"));
        let groups = keys["groups"].as_object().unwrap().values();
        let behaviours: Vec<_> =
            groups.filter_map(|group| group["behaviours"].as_object()).flatten().collect();
        assert!(behaviours.len() > 10, "{suite}");
        for (name, keys) in behaviours {
            let is_its_row = |row: &str| {
                let cells: Vec<&str> = row.split('|').map(str::trim).collect();
                [&*format!("`{name}`"), &*keys["share"].to_string(), keys["description"].as_str().unwrap()]
                    .iter()
                    .all(|cell| cells.contains(cell))
            };
            assert!(page.lines().any(is_its_row), "docs/games/{game}.md lacks {name} of {suite}");
        }
    }
}
