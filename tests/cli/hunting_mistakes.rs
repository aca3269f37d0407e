//! `audit`, and generated cases.

use crate::support::{TestDir, find, repo};

fn suite(generate: &str) -> String {
    format!(
        "format: 1\ngame: freefall\ngroups:\n  seen: {{points: 1}}\n  unseen: {{points: 3, generate: {generate}}}\n"
    )
}

fn dir_with(yaml: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", yaml).write("suite/seen/shot/input.txt", "1\n3 6 3 1\n2\n");
    dir
}

#[test]
fn the_shipped_freefall_suite_misses_no_known_mistake() {
    TestDir::new().run(&format!("audit '{}'", repo("cases/freefall"))).exits(0).says("; 0 missed");
}

#[test]
fn a_weak_suite_is_told_what_it_misses_and_can_be_mended() {
    let dir = dir_with("format: 1\ngame: freefall\n");
    dir.run("bless suite").exits(0);
    let audit = |flags| dir.run(&format!("audit suite --group move --group laser {flags}"));
    audit("").exits(1).says("MISSED no-left-edge (move)").says("MISSED laser-counts-gaps").fits_80_columns();
    audit("--fix").exits(0).says("added: suite/move/catches-no-left-edge");
    audit("").exits(0).says("; 0 missed");
    dir.run("check suite").exits(0);
    dir.run(&format!("check suite --submission '{}'", repo("examples/freefall/correct"))).exits(0);
    dir.write("work/freefall.c", format!("#define NO_LEFT_EDGE\n{}", include_str!("programs/freefall.c")));
    dir.run("check suite --submission work").exits(1).says("FAIL move/catches-no-left-edge");
}

#[test]
fn memorised_answers_earn_nothing_from_generated_cases() {
    let dir = dir_with(&suite("{scripts: 12, seed: hush}"));
    dir.run("bless suite").exits(0);
    let answer = dir.read("suite/seen/shot/expected.txt");
    dir.write(
        "class/parrot/freefall.c",
        format!("#include <stdio.h>\nint main(void) {{ fputs({answer:?}, stdout); }}\n"),
    );
    dir.write("class/honest/freefall.c", include_str!("programs/freefall.c"));
    dir.run("grade suite class --out out").exits(0);
    let results = dir.json("out/results.json");
    assert_eq!(
        ["parrot", "honest"].map(|id| find(&results["submissions"], id)["score"].as_f64()),
        [Some(1.0), Some(4.0)]
    );
    dir.run("check suite/unseen --submission class/honest").exits(0).says("12 of 12 cases passed");
}

#[test]
fn generated_cases_follow_from_the_secret_alone() {
    let transcripts = |generate: &str, secret: &str| {
        let dir = dir_with(&suite(generate));
        dir.write("suite/secret-seed.txt", secret).run("bless suite").exits(0);
        ["001", "002", "003"]
            .map(|number| dir.run(&format!("replay suite/unseen/generated-{number}")).exits(0).stdout.clone())
    };
    let first = transcripts("{scripts: 3, seed: hush}", "unused");
    assert_eq!(first, transcripts("{scripts: 9}", "\u{feff}hush\r\n"));
    assert!(first.iter().zip(transcripts("{scripts: 3}", "shush")).all(|(one, other)| *one != other));
}

#[test]
fn a_bad_generate_is_refused_with_its_line() {
    for (generate, words) in [
        ("{scripts: 3}", "needs a secret"),
        ("{scripts: 0, seed: x}", "nonzero"),
        ("{scripts: 1001, seed: x}", "at most 1000"),
        ("{scripts: 3, seed: x, topics: [lazer]}", "laser"),
        ("{scripts: 3, seed: x, stage: 9}", "from 1 to 4"),
        ("{script: 3}", "scripts"),
    ] {
        dir_with(&suite(generate)).run("check suite").exits(2).says("suite.yaml:5").says(words);
    }
    let yaml = suite("{scripts: 3, seed: x}");
    dir_with(&yaml.replace("game: freefall", "run: cat"))
        .run("check suite")
        .exits(2)
        .says("only a suite with a `game`");
    let dir = dir_with(&yaml);
    dir.write("suite/unseen/generated-002/input.txt", "1 0 0 1 1")
        .run("check suite")
        .exits(2)
        .says("rename the folder");
}
