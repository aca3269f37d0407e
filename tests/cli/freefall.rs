//! The shipped Freefall suite, its engine and its example class.

use std::fs;
use std::path::{Path, PathBuf};

use playmark::engine::{Chance, Seeded};

use crate::support::{TestDir, files_under, find, non_empty, repo};

fn case_folders() -> Vec<PathBuf> {
    let inputs = files_under(Path::new(&repo("cases/freefall")))
        .into_iter()
        .filter(|file| file.ends_with("input.txt"));
    let folders: Vec<PathBuf> = inputs.map(|file| file.parent().unwrap().into()).collect();
    assert!(folders.iter().any(|case| is_from_handout(case)));
    folders
}

fn is_from_handout(case: &Path) -> bool {
    case.file_name().unwrap().to_str().unwrap().starts_with("handout-")
}

#[test]
fn replay_gives_the_handouts_transcripts_byte_for_byte() {
    let dir = TestDir::new();
    let mut cases: Vec<_> = case_folders().into_iter().filter(|case| is_from_handout(case)).collect();
    cases.sort_by_key(|case| case.file_name().unwrap().to_owned());
    let mut all = String::new();
    for case in &cases {
        let expected = fs::read_to_string(case.join("expected.txt")).unwrap();
        assert_eq!(dir.run(&format!("replay '{}'", case.display())).exits(0).stdout, expected);
        let script = fs::read(case.join("input.txt")).unwrap();
        assert_eq!(dir.run_with_input(&["replay", "--game", "freefall"], &script).exits(0).stdout, expected);
        all += &expected;
    }
    // The handout's own bytes, so that `bless` cannot quietly change what is compared.
    assert_eq!(
        (cases.len(), blake3::hash(all.as_bytes()).to_hex().as_str()),
        (14, "d785140e4781d8464710d77ec79ebe805a8adebd2259dbd81d8a7b65d19b3aea")
    );
}

#[test]
fn the_shipped_cases_agree_with_the_engine() {
    let dir = TestDir::new();
    dir.run(&format!("check '{}'", repo("cases"))).exits(0).says("score 100 of 100");
    dir.run(&format!("bless --check '{}'", repo("cases"))).exits(0);
    assert!(case_folders().iter().filter(|case| !is_from_handout(case)).count() >= 100);
}

#[test]
fn each_case_uses_only_what_its_stage_has() {
    for case in case_folders() {
        let stage = match case.parent().unwrap().file_name().unwrap().to_str().unwrap() {
            "place" | "ending" | "move" | "laser" => 1,
            "shift" | "win" | "lose" => 2,
            "flip" | "tnt" => 3,
            _ => 4,
        };
        let [input, expected] =
            ["input.txt", "expected.txt"].map(|name| fs::read_to_string(case.join(name)).unwrap());
        let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let (lines, mut rest) = numbers[1..].split_at(4 * numbers[0] as usize);
        let mut needs = vec![if expected.contains("Game") { 2 } else { 1 }];
        needs.extend(lines.chunks(4).map(|line| [0, 1, 4, 3][line[3].min(3) as usize]));
        while let Some(&command) = rest.first() {
            let sky_falls = command == 3 && lines.chunks(4).any(|line| line[0] < 0);
            needs.push(if sky_falls { 4 } else { [0, 1, 1, 2, 3, 4][command as usize] });
            rest = &rest[if command == 1 || command == 5 { 2 } else { 1 }..];
        }
        assert!(needs.iter().all(|&need| need <= stage), "{} needs a later stage", case.display());
        let starts_with_a_block =
            expected.lines().skip(1).take(15).any(|row| row.contains(|digit| ('1'..='9').contains(&digit)));
        assert!(starts_with_a_block, "{} breaks the handout's promise of a block on the map", case.display());
    }
}

fn random_script(seed: u64) -> String {
    let mut chance = Seeded::new(seed);
    let mut between = |low: i64, high: i64| low + chance.pick((high - low + 1) as usize) as i64;
    let (count, lowest) = (between(1, 24), between(3, 15));
    let mut script = format!("{count}\n");
    for _ in 0..count {
        let row = if between(0, 30) == 0 { between(-152, -149) } else { between(-6, lowest) };
        let value = [1, 1, 2, 2, between(3, 9)][between(0, 4) as usize];
        script += &format!("{row} {} {} {value}\n", between(-1, 14), between(1, 8));
    }
    let drift = between(0, 1) * 2 - 1;
    for _ in 0..between(0, 50) {
        script += &match between(0, 19) {
            0..=4 => format!("1 {drift}\n"),
            5..=7 => format!("1 {}\n", between(-2, 2)),
            8..=12 => "2\n".into(),
            13..=17 => "3\n".into(),
            18 => "4\n".into(),
            _ => format!("5 {}\n", between(0, 5)),
        };
    }
    script
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn the_engine_agrees_with_the_c_solution_on_random_scripts() {
    let dir = TestDir::with_suite("format: 1\ngame: freefall\ncompare: exact\n", &[]);
    for seed in 0..1000 {
        dir.write(&format!("suite/seed-{seed}/input.txt"), random_script(seed));
    }
    dir.run("bless suite").exits(0);
    for ending in ["Game Won!", "Game Lost!"] {
        assert!(
            (0..1000).any(|seed| dir.read(&format!("suite/seed-{seed}/expected.txt")).contains(ending)),
            "no script reaches {ending}"
        );
    }
    let check = |example| {
        dir.run(&format!("check suite --submission '{}'", repo(&format!("examples/freefall/{example}"))))
    };
    check("correct").exits(0).says("1000 of 1000 cases passed");
    check("blast-too-wide").exits(1);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn the_example_class_gets_the_marks_that_its_faults_deserve_at_any_number_of_jobs() {
    let dir = TestDir::new();
    let grade = |flags| {
        dir.run(&format!("grade '{}' '{}' {flags}", repo("cases/freefall"), repo("examples/freefall")))
    };
    grade("-j 1").exits(0).says("8 of 8 submissions marked");
    grade("-j 8 --out eight").exits(0);
    assert!(dir.read("reports/freefall/results.json") == dir.read("eight/results.json"));

    let results = dir.json("eight/results.json");
    let marked = |id| find(&results["submissions"], id);
    for (id, score) in [
        ("correct", 100),
        ("loops-at-end", 98),
        ("stops-at-stage-2", 75),
        ("stage-1-only", 65),
        ("does-not-compile", 0),
    ] {
        assert_eq!((&marked(id)["score"], &marked(id)["max"]), (&score.into(), &100.into()), "{id}");
    }
    let diagnoses: Vec<_> = (results["submissions"].as_array().unwrap().iter())
        .flat_map(|marked| {
            marked["diagnoses"].as_array().into_iter().flatten().map(move |found| (marked, found))
        })
        .map(|(marked, found)| (marked["id"].as_str().unwrap(), found["mistake"].as_str().unwrap()))
        .collect();
    assert_eq!(
        diagnoses,
        [("blast-too-wide", "blast-includes-circle"), ("laser-off-by-one", "laser-destroys-four")]
    );
    for (id, group) in [
        ("loops-at-end", "ending"),
        ("laser-off-by-one", "laser"),
        ("blast-too-wide", "tnt"),
        ("crashes", "storm"),
    ] {
        for other in non_empty(&marked(id)["groups"]) {
            let lost = other["max"].as_f64().unwrap() - other["score"].as_f64().unwrap();
            assert!(
                if other["name"] == group { lost > 1.0 } else { lost < 0.5 },
                "{id} lost {lost} in {}",
                other["name"]
            );
        }
    }
}
