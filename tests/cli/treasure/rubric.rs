//! The lines of Treasure's rubric that the code settles, on untidy programs.

use serde_json::Value;

use crate::support::{TestDir, find, repo};

const NOT_GENERIC: &str = "game-in-the-node-missing-headers";
const TWO_LISTS: &str = "generated-rules-list-of-walls";

fn rules(marked: &Value, kind: &str) -> Vec<String> {
    let findings = marked["findings"].as_array().unwrap().iter().filter(|finding| finding["kind"] == kind);
    let mut rules: Vec<String> = findings.map(|finding| finding["rule"].as_str().unwrap().into()).collect();
    rules.sort();
    rules.dedup();
    rules
}

#[test]
fn each_fault_is_charged_once_and_a_sheet_for_the_released_suite_outranks_the_tool() {
    let (dir, suite, class) =
        (TestDir::new(), repo("cases/treasure"), repo("tests/fixtures/rubric/treasure"));
    dir.run(&format!("grade '{suite}' '{class}' --out out")).exits(1);
    let class = dir.json("out/results.json")["submissions"].take();

    // Its `terminal.c` has a global variable, no guard, no flags and no prerequisites, and none of that counts.
    let marked = find(&class, NOT_GENERIC);
    assert_eq!(
        rules(marked, "broken"),
        ["continue", "generic-list", "header-guards", "multiple-returns", "prerequisites"]
    );
    assert_eq!(rules(marked, "evidence"), ["comments", "generic-list", "heap-array", "structure"]);
    assert_eq!(find(&marked["groups"], "undo")["score"], 10);
    assert_eq!((&marked["score"], &marked["max"]), (&82.75.into(), &91.into()));

    let marked = find(&class, TWO_LISTS);
    assert_eq!(rules(marked, "broken"), ["call-exit", "clean", "flags", "standard"]);
    assert_eq!(
        (rules(marked, "unsure"), &marked["status"]),
        (vec!["generic-list".into()], &"needs-review".into())
    );

    let columns = "student,makefile,comments,structure,coding-standard,allocation,limits-on-marks";
    dir.write("sheet.csv", format!("{columns}\n{NOT_GENERIC},5,2,3,5,5,0\n{TWO_LISTS},3,1,1,3,4,0\n"));
    dir.run("report out --manual sheet.csv");
    let class = dir.json("out/results.json")["submissions"].take();
    let marked = find(&class, NOT_GENERIC);
    assert_eq!((&marked["mark"], &marked["out_of"]), (&95.into(), &100.into()));
}
