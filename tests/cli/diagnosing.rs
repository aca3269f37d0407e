//! Diagnosis, on programs with one planted bug each.

use crate::planted_bugs;
use crate::support::{TestDir, find, repo};

#[test]
fn a_known_mistake_is_named_and_its_near_relatives_are_not() {
    let chosen = [
        "blast-includes-circumference",
        "blast-takes-three-four-five-cells",
        "laser-takes-four-after-flip",
        "last-column-laser-takes-two",
        "radius-eight-acts-as-seven",
    ];
    let (dir, mut bugs) = (TestDir::new(), planted_bugs::all().unwrap());
    // Making each source shows that all still fit the example.
    bugs.retain(|bug| !bug.source().is_empty() && chosen.contains(&&*bug.name));
    assert_eq!(bugs.len(), chosen.len());
    bugs.iter().for_each(|bug| _ = dir.write(&format!("class/{}/freefall.c", bug.name), bug.source()));
    let filters = ["tnt", "laser", "flip"].map(|group| format!("--filter '{group}/*'")).join(" ");
    dir.run(&format!("grade {} class --out out {filters}", repo("cases/freefall")))
        .exits(0)
        .says("1 submission with blast-includes-circle");
    let results = dir.json("out/results.json");
    for bug in bugs {
        let marked = find(&results["submissions"], &bug.name);
        let named =
            marked["diagnoses"].as_array().into_iter().flatten().map(|one| one["mistake"].as_str().unwrap());
        assert_eq!(Vec::from_iter(named), Vec::from_iter(bug.known_as.as_deref()), "{}", bug.name);
    }
    assert!(dir.read("out/summary.md").contains("| blast-includes-circle | 1 |"));
}
