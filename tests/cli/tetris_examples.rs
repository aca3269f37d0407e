//! The Tetris example class, which was written from the protocol without sight of the engine.

use std::collections::BTreeSet;

use crate::support::{Run, TestDir, find, repo, verdicts};

#[test]
fn the_example_class_gets_the_marks_that_its_faults_deserve() {
    let dir = TestDir::new();
    let mut grade = dir.command(&["grade", &repo("cases/tetris"), &repo("examples/tetris"), "--out", "out"]);
    // A version manager's shim for python3 can take far longer to start than a case takes to run.
    grade.env("PATH", format!("/usr/bin:{}", std::env::var("PATH").unwrap()));
    Run::of(grade).exits(0).says("5 of 5 submissions marked");

    let results = dir.json("out/results.json");
    let marked = |id| find(&results["submissions"], id);
    let groups = |id, bonus: bool| {
        marked(id)["groups"].as_array().unwrap().iter().filter(move |group| (group["bonus"] == true) == bonus)
    };

    let cases = marked("correct")["cases"].as_array().unwrap();
    let failed: Vec<_> = cases.iter().filter(|case| case["verdict"] != "pass").collect();
    assert!(!cases.is_empty() && failed.is_empty(), "{failed:#?}");

    let points = |id, bonus| groups(id, bonus).map(|group| group["score"].as_f64().unwrap()).sum::<f64>();
    assert_eq!((points("correct", false), points("correct", true)), (100.0, 10.0));
    assert_eq!((points("core-only", false), points("core-only", true)), (100.0, 0.0));

    for (id, mistakes) in [
        ("correct", &[][..]),
        ("core-only", &[]),
        ("no-cascade", &["rows-shift-instead-of-falling"]),
        ("rotates-through-walls", &["turns-through-walls"]),
        ("never-resets", &["never-resets"]),
    ] {
        let named = marked(id)["diagnoses"].as_array().into_iter().flatten().map(|named| &named["mistake"]);
        assert_eq!(Vec::from_iter(named), mistakes, "{id}");
    }

    // Bonus points can make up the total, so look at the core groups one by one.
    for (id, own) in
        [("no-cascade", "score"), ("rotates-through-walls", "walls"), ("never-resets", "game-over")]
    {
        let lost = groups(id, false).filter(|group| group["score"] != group["max"]);
        assert_eq!(lost.map(|group| &group["name"]).collect::<Vec<_>>(), [own], "{id}");
        assert_eq!(BTreeSet::from_iter(verdicts(marked(id))), ["pass", "wrong-output"].into(), "{id}");
    }
}
