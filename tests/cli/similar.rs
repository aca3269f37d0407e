//! `playmark similar`, and what `grade` says of identical submissions.

#[path = "../../benches/speed/similar/classes.rs"]
mod classes;
#[path = "../../benches/speed/similar/disguises.rs"]
mod disguises;
mod forms;

use classes::{Ranking, SETS, TASKS, write_class};

use crate::support::{SHELL_SUITE, TestDir, repo};

const STYLES: [&str; 6] = ["textbook", "plain-loops", "sets", "classes", "numbers-first", "flat-list"];

/// One of six independent solutions of one task.
fn solution(index: usize) -> String {
    let path = format!("tests/fixtures/similar/independent/mines-python/{}/mines.py", STYLES[index]);
    std::fs::read_to_string(repo(&path)).unwrap()
}

/// A function that shares little with that of any other seed.
fn unlike(seed: usize) -> String {
    use playmark::engine::{Chance, Seeded};
    let mut chance = Seeded::new(seed as u64);
    let mut line = || {
        let [one, two, three, four] =
            [(); 4].map(|()| ["+", "-", "*", "/", "%", "<<", "&", "|"][chance.pick(8)]);
        let [first, second] =
            [(); 2].map(|()| ["abs(a)", "a[b]", "b.c", "len(b)", "b", "min(a, b)"][chance.pick(6)]);
        format!("    yield ({first} {one} b) {two} a {three} ({second} {four} 2)\n")
    };
    format!("\ndef work(a, b):\n{}", [(); 8].map(|()| line()).concat())
}

/// The rows of `out/pairs.csv`, each as its two ids and its score.
fn pairs(dir: &TestDir) -> Vec<(String, f64)> {
    let sheet = dir.read("out/pairs.csv");
    let rows =
        sheet.strip_prefix("first,second,score\n").unwrap().lines().map(|row| row.rsplit_once(',').unwrap());
    rows.map(|(pair, score)| (pair.into(), score.parse().unwrap())).collect()
}

fn score(dir: &TestDir, pair: &str) -> f64 {
    pairs(dir).iter().find(|(listed, _)| listed == pair).map_or(0.0, |(_, score)| *score)
}

fn close_pairs(dir: &TestDir) -> Vec<String> {
    let mut close: Vec<String> =
        pairs(dir).into_iter().filter(|(_, score)| *score >= 35.0).map(|(pair, _)| pair).collect();
    close.sort();
    close
}

fn assert_copies_come_first(sets: &[&str], tasks: &[(&str, &[&str])]) {
    for set in sets {
        for &task in tasks {
            let dir = TestDir::new();
            write_class(&dir.path("class"), task, set).unwrap();
            if Ranking::of(&dir.path("class"), "").unwrap().true_pairs > 0 {
                dir.run("similar class --out out --show 0").exits(0);
                let ranking = Ranking::of(&dir.path("class"), &dir.read("out/pairs.csv")).unwrap();
                let found = (ranking.average_precision, ranking.worst_rank);
                assert_eq!(found, (1.0, ranking.true_pairs), "{set} {}: {:?}", task.0, pairs(&dir));
            }
        }
    }
}

#[test]
fn disguised_copies_rank_above_independent_solutions() {
    assert_copies_come_first(&SETS[..2], &TASKS[4..5]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn disguised_copies_rank_above_independent_solutions_in_every_language() {
    assert_copies_come_first(&SETS[..2], TASKS);
}

#[test]
fn the_reports_are_the_same_on_every_run_and_keep_students_text_inert() {
    let dir = TestDir::new();
    let hostile = solution(0).replace("You lose", "</li><script>alert(1)</script>\x1b[2J");
    dir.write("class/=1+1/<b>.py", &hostile)
        .write("class/bo,\"x\".py", solution(0))
        .write("class/cy.py", solution(1));
    let run = dir.run("similar class --out out");
    run.exits(0).says("Compared 3 submissions").says("1 cluster").says("never proof").fits_80_columns();
    let (page, sheet) = (dir.read("out/index.html"), dir.read("out/pairs.csv"));
    assert!(sheet.starts_with("first,second,score\n'=1+1,\"bo,\"\"x\"\"\",9"), "{sheet}");
    assert!(pairs(&dir).is_sorted_by(|one, next| one.1 >= next.1));
    assert!(
        page.contains("&lt;script&gt;alert(1)")
            && page.contains("&lt;b&gt;.py")
            && page.contains("never proof")
    );
    assert!(!page.contains("<script") && !page.contains('\x1b') && !page.contains("src="));
    assert!(page.contains("<li class=\"same\">def count_mines(board, row, col):</li>"));

    let mut again = dir.command(&["similar", "class", "--out", "out"]);
    assert!(again.env("RAYON_NUM_THREADS", "1").output().unwrap().status.success());
    assert!((page, sheet) == (dir.read("out/index.html"), dir.read("out/pairs.csv")));
}

#[test]
fn starter_code_never_counts() {
    let dir = TestDir::new();
    dir.write("starter/given.py", solution(0)).write("class/idle/work.py", solution(0));
    for (id, seed) in [("ada", 1), ("bo", 1), ("cy", 2)] {
        dir.write(&format!("class/{id}/work.py"), solution(0) + &unlike(seed));
    }
    dir.run("similar class --starter starter --out out").exits(0).says("Little to compare (idle)");
    assert_eq!(close_pairs(&dir), ["ada,bo"]);
    assert!(
        !dir.read("out/pairs.csv").contains("idle") && !dir.read("out/index.html").contains("count_mines")
    );
    dir.run("similar class --starter nowhere --out out").exits(2).says("nowhere: there is no such file");
}

#[test]
fn what_most_of_a_class_shares_is_discounted_but_a_ring_of_five_is_found() {
    let dir = TestDir::new();
    for index in 0..20 {
        let own = unlike(if index < 5 { 0 } else { index });
        dir.write(&format!("class/s{index:02}.py"), solution(2) + &own);
    }
    dir.run("similar class --out out").exits(0).says("1 cluster").says("s00, s01, s02, s03, s04");
    assert_eq!(close_pairs(&dir).len(), 10);
    assert!(score(&dir, "s00,s04") > 80.0 && pairs(&dir)[10].1 < 20.0, "{:?}", pairs(&dir));
}

#[test]
fn copies_are_found_in_a_class_of_two_or_three() {
    let dir = TestDir::new();
    dir.write("class/ada.py", solution(3));
    dir.run("similar class --out out").exits(0).says("No two submissions share code");
    for (id, count) in [("bo", 1), ("cy", 3)] {
        dir.write(&format!("class/{id}.py"), solution(3)).run("similar class --out out").exits(0);
        assert!(pairs(&dir).len() == count && pairs(&dir).iter().all(|(_, score)| *score > 90.0));
    }
}

#[test]
fn archives_are_compared_with_the_class_and_not_with_each_other() {
    let dir = TestDir::new();
    dir.write("class/ada.py", solution(0)).write("class/bo.py", solution(1));
    dir.write("old/2023/cy.py", solution(2)).write("old/2023/di.py", solution(2));
    dir.write_members(
        "2024.zip",
        &[("ada.py".into(), solution(0).into()), ("ed.py".into(), solution(2).into())],
    );
    let run = dir.run("similar class --archive old/2023 --archive 2024.zip --out out");
    run.exits(0).says("Compared 2 submissions, and 4 from the archives");
    assert_eq!(close_pairs(&dir), ["ada,2024/ada"]);
    assert!(pairs(&dir).iter().all(|(pair, _)| !pair.starts_with("20")));
    dir.run("similar class --archive ./class --out out").exits(2).says("given twice");
}

#[test]
fn teammates_are_passed_over() {
    let dir = TestDir::new();
    for id in ["ada", "bo", "cy"] {
        dir.write(&format!("class/{id}.py"), solution(0));
    }
    dir.write("teams.csv", "student,team\nada,red\nbo,red\ncy,blue\n");
    dir.run("similar class --teams teams.csv --out out").exits(0);
    assert_eq!(close_pairs(&dir), ["ada,cy", "bo,cy"]);

    let metadata = "submission_1:\n  :submitters:\n  - :sid: z1\n  - :sid: z2\nsubmission_2:\n  :submitters:\n  - :sid: z3\n";
    dir.write("export/submission_metadata.yml", metadata);
    dir.write("export/submission_1/a.py", solution(0)).write("export/submission_2/b.py", solution(0));
    dir.run("similar export --out out").exits(0).says("Gradescope download");
    assert_eq!(close_pairs(&dir), ["z1,z3", "z2,z3"]);
}

#[test]
fn a_submission_that_cannot_be_compared_is_named_and_stops_no_other() {
    let dir = TestDir::new();
    let deep = |depth: usize| format!("x = {}1{}\n", "[1, ".repeat(depth), "]".repeat(depth));
    dir.write("class/ada/work.py", solution(0)).write("class/ada/data.py", "x = 1\n".repeat(100_000));
    dir.write_members(
        "class/bo.zip",
        &[("lab/Work.PY.txt".into(), solution(0).replace('\n', "\r\n").into())],
    );
    dir.write("class/broken.zip", "PK\x03\x04")
        .write("class/essay/report.pdf", "%PDF")
        .write("class/binary.c", "\0\0\0");
    dir.write(
        "class/nested.rkt",
        format!("(define (f x) {}1{}", "(if x (g x) ".repeat(490), ")".repeat(491)),
    );
    dir.write("class/chained.java", format!("class A {{ int f() {{ return a{}; }} }}", ".b()".repeat(490)));
    dir.write("class/deep.py", deep(600))
        .write("class/nearly.py", deep(490))
        .write("class/typo.py", solution(0) + "def (\n");
    let run = dir.run("similar class --out out");
    run.exits(0)
        .says("Not compared (broken): the archive")
        .says("Not compared (essay): it holds no source code");
    run.says("Not compared (binary): damaged, or not text")
        .says("(ada): past the limit of 512 KiB of code: data.py");
    run.says("(deep): deep.py: it was compared as plain text")
        .says("(typo): typo.py: line")
        .never_says("(nearly)");
    assert_eq!(close_pairs(&dir), ["ada,bo", "ada,typo", "bo,typo"]);
    assert!(dir.read("out/index.html").contains("It holds no source code."));
}

#[test]
fn libraries_and_build_products_are_left_out() {
    let dir = TestDir::new();
    for (seed, id) in ["ada", "bo"].into_iter().enumerate() {
        dir.write(&format!("class/{id}/work.py"), unlike(seed));
        for path in [
            "vendor/a.py",
            "build/lib/b.py",
            ".venv/c.py",
            "env/lib/site-packages/d.py",
            "node_modules/e/e.py",
        ] {
            dir.write(&format!("class/{id}/{path}"), solution(0));
        }
        dir.write(&format!("class/{id}/lib/f.py"), format!("# Copyright Example\n{}", solution(0)));
    }
    dir.write("class/cy/build/work.py", unlike(0))
        .write("class/di/lib/own.py", unlike(1))
        .write("class/di/main.py", "run()");
    dir.run("similar class --out out").exits(0);
    assert_eq!(close_pairs(&dir), ["ada,cy", "bo,di"]);
    assert!(dir.read("out/index.html").contains("vendor/a.py"));
}

#[test]
fn the_reports_never_go_where_students_look_or_over_other_files() {
    let dir = TestDir::new();
    dir.write("class/ada/work.py", unlike(1)).write("class/bo/work.py", unlike(1)).write("starter/a.py", "");
    dir.write("run/results.json", "{}")
        .write("run/feedback/ada.html", "")
        .write("site/index.html", "Welcome");
    std::os::unix::fs::symlink(dir.path("run/feedback"), dir.path("link")).unwrap();
    let before = dir.snapshot("");
    for (out, words) in [
        ("run", "holds a marked run"),
        ("run/new/..", "holds a marked run"),
        ("run/feedback", "feedback that students get"),
        ("link/deep/er", "feedback that students get"),
        ("class", "students' own files"),
        ("class/ada", "students' own files"),
        ("class/ada/new", "students' own files"),
        ("starter/new", "in the starter code"),
        ("site", "did not write"),
        ("site/index.html", "this is a file"),
    ] {
        dir.run(&format!("similar class --starter starter --out {out}")).exits(2).says(words);
    }
    assert!(dir.snapshot("") == before);
    for out in ["run/similar", "class/similar", "class/similar"] {
        dir.run(&format!("similar class --out {out}")).exits(0).says("Compared 2").never_says("Not compared");
    }
}

#[test]
fn a_rare_wrong_output_is_noted_and_a_common_one_is_not() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "1\n", "right\n"), ("two", "2\n", "right\n")]);
    for (index, second) in ["odd", "odd", "other", "right", "right"].into_iter().enumerate() {
        let program = format!("read n\nif [ $n = 1 ]; then echo common; else echo {second}; fi # {index}\n");
        dir.write(&format!("class/s{index}/main.sh"), program);
    }
    dir.run("grade suite class --out run").exits(0);
    let marks = dir.snapshot("run");
    let run = dir.run("similar class --run run --out out");
    run.exits(0).says("1 pair with the same rare wrong output").says("s0 and s1, on 1 case");
    assert!(dir.read("out/index.html").contains("On 1 case: two.") && dir.snapshot("run") == marks);

    dir.write("old/results.json", dir.read("run/results.json").replace("\"wrong_output\"", "\"unknown\""));
    dir.run("similar class --run old --out out").exits(0).says("an older playmark marked this run");
    dir.write("other/ada.py", "")
        .run("similar other --run run --out out")
        .exits(2)
        .says("no submission of this class");
}

#[test]
fn grade_tells_only_staff_of_identical_submissions() {
    let cases = ["1", "2", "3", "4", "5"].map(|number| (number, number, number));
    let dir = TestDir::with_suite(SHELL_SUITE, &cases);
    let starter = "printf 1 # TODO";
    let programs = [("copy", "cat"), ("team", "cat -"), ("idle", starter), ("empty", "")];
    for (name, program) in programs {
        dir.write(&format!("class/{name}1/main.sh"), program)
            .write(&format!("class/{name}2/main.sh"), program);
    }
    dir.write("teams.csv", "student,team\nteam1,red\nteam2,red\n");
    let run = dir.run("grade suite class --teams teams.csv --out run");
    run.says("Identical files: copy1, copy2.").says("not proof");
    assert_eq!(run.times("Identical files:"), 1, "{run}");
    let telling = |path: &&std::path::PathBuf| {
        std::fs::read_to_string(path).is_ok_and(|text| text.contains("Identical"))
    };
    assert_eq!(Vec::from_iter(dir.snapshot("run").keys().filter(telling)), [&dir.path("run/index.html")]);
}
