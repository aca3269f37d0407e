//! The source rules on Racket: the language level, libraries, the student's own tests and what those reach.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{TestDir, files_under, find, non_empty, repo};

fn with_rules(rules: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "suite/suite.yaml",
        format!("format: 1\nlimits: {{cpu: 1s, wall: 2s}}\nsource:\n  code: {{{rules}}}\n"),
    );
    dir
}

fn grade(dir: &TestDir) -> Value {
    let run = dir.run("grade suite class --out out");
    assert!(dir.path("out/results.json").exists(), "{run}");
    dir.json("out/results.json")["submissions"].clone()
}

fn header(reader: &str, teachpacks: &str) -> String {
    format!(
        ";; The first three lines of this file were inserted by DrRacket.\n;; They record metadata.\n\
         #reader(lib \"htdp-{reader}-reader.ss\" \"lang\")((modname hw) (read-case-sensitive #t) (teachpacks ({teachpacks})))\n"
    )
}

fn findings<'a>(marked: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    non_empty(&marked["findings"]).iter().filter(move |finding| finding["kind"] == kind)
}

/// Each line at which a rule is broken, as `file:line [rule]`.
fn broken_lines(marked: &Value) -> BTreeSet<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let placed = findings(marked, "broken").filter(|finding| finding["line"].is_u64());
    placed.map(|it| format!("{}:{} [{}]", text(&it["file"]), it["line"], text(&it["rule"]))).collect()
}

/// The same for the lines that end with a rule's name in brackets.
fn marked_lines(dir: &TestDir, folder: &str) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for file in files_under(&dir.path(folder)) {
        for (index, line) in fs::read_to_string(&file).unwrap().lines().enumerate() {
            let mark = line.rsplit_once("; [").filter(|_| line.ends_with(']'));
            lines.extend(
                mark.map(|(_, rule)| {
                    format!("{}:{} [{rule}", file.file_name().unwrap().display(), index + 1)
                }),
            );
        }
    }
    lines
}

fn copy(dir: &TestDir, from: &str, to: &str) {
    for file in files_under(repo(from).as_ref()) {
        dir.write(&format!("{to}/{}", file.file_name().unwrap().display()), fs::read(&file).unwrap());
    }
}

fn verdict<'a>(marked: &'a Value, rule: &str) -> &'a str {
    find(&marked["cases"], &format!("code/{rule}"))["verdict"].as_str().unwrap()
}

fn says(marked: &Value, kind: &str, words: &str) -> bool {
    findings(marked, kind).any(|finding| finding["sentence"].as_str().unwrap().contains(words))
}

fn assert_fixtures(names: &[&str]) -> Value {
    let dir = with_rules("points: 6, language_level: bsl, own_tests: true, target_coverage: 100%");
    for name in names {
        copy(&dir, &format!("tests/fixtures/racket-rules/{name}"), &format!("class/{name}"));
    }
    let class = grade(&dir);
    for name in names {
        assert_eq!(broken_lines(find(&class, name)), marked_lines(&dir, &format!("class/{name}")), "{name}");
    }
    class
}

#[test]
fn failing_tests_and_unreached_code_are_found_and_nothing_like_them() {
    let class = assert_fixtures(&["beginner"]);
    let marked = &class[0];
    assert!(says(marked, "broken", "it expected 5, but got 4"));
    assert!(says(marked, "broken", "it did not finish in time in `forever` (line 29)"));
    assert!(says(marked, "broken", "the tests reach 16 of the program's 26 branches (61%)"));
    assert!(says(marked, "evidence", "a test passes only with some random numbers"));
    assert!(
        findings(marked, "broken")
            .any(|finding| finding["code"] == "(check-expect (double 2) 5) ; [own-tests]")
    );
    // 2 points for the language, and 2 × 16/26 for coverage.
    assert!((marked["score"].as_f64().unwrap() - (2.0 + 2.0 * 16.0 / 26.0)).abs() < 1e-9);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn rackunit_several_files_and_lost_headers_are_judged() {
    assert_fixtures(&["rackunit", "no-header"]);
}

#[test]
fn a_header_names_the_level_however_it_is_written() {
    let dir = with_rules("points: 1, language_level: [bsl+, isl]");
    let mark = |text: String| format!("{} ; [language-level]\n", text.trim_end());
    let files = [
        // It has a slip, and comes first, so the others need not be compiled.
        header("beginner-abbr", "") + "(define (f x)",
        header("intermediate", "").replace(".ss", ".rkt"),
        format!("\u{feff}{}", header("intermediate", "").replace('\n', "\r\n")),
        "#lang htdp/bsl+\n; #lang racket\n\"#lang racket\"".into(),
        "#| #lang racket #| nested |# |#\n#;(#lang racket)\n#!htdp/isl".into(),
        "(module hw lang/htdp-intermediate)".into(),
        mark(header("beginner", "")),
        mark(header("intermediate-lambda", "")),
        mark("#lang htdp/isl+".into()),
        mark(format!("#|\n{}|#\n#lang racket/base", header("intermediate", ""))),
        mark("; #lang htdp/isl\n#lang s-exp lang/htdp-advanced".into()),
        mark("#lang typed/racket".into()),
    ];
    for (index, text) in files.iter().enumerate() {
        dir.write(&format!("class/many/{index:02}.rkt"), text);
    }
    let class = grade(&dir);
    assert_eq!(broken_lines(&class[0]), marked_lines(&dir, "class/many"));
    assert!(says(&class[0], "broken", "is Beginning Student, but it must be Beginning Student with List"));
}

#[test]
fn libraries_are_found_in_every_form() {
    let dir = with_rules("points: 1, allow_imports: [2htdp/image, 2htdp/universe, racket/list]");
    let teachpack = |name: &str| format!("(lib \"{name}\" \"teachpack\" \"2htdp\")");
    let forms = r#"#lang racket
        (require 2htdp/image (lib "universe.ss" "2htdp") teachpack/2htdp/image (lib "2htdp/image.rkt"))
        (require (prefix-in math: 2htdp/image) (only-in racket/list first) (for-meta 1 racket/list))
        (require "header.rkt" (submod "." inner) 'inner (quote inner) (for-label racket/set) (multi-in 2htdp [image]))
        ; (require racket/set)
        #;(require racket/set)
        (display "(require racket/set)") '(require racket/set) (teachpacks (racket/set))
        (require 2htdp/image racket/set) ; [imports]
        (require (prefix-in s: (only-in racket/set set))) ; [imports]
        (require (combine-in 2htdp/image (rename-in racket/set [set bag]))) ; [imports]
        (require (for-syntax racket/set)) ; [imports]
        (require (lib "set.rkt" "racket")) ; [imports]
        (require (multi-in racket [list set])) ; [imports]
        (require (planet someone/something)) ; [imports]
        (#%require (only racket/set set)) ; [imports]
        (define (f) (local-require racket/set) 1) ; [imports]
        (dynamic-require 'racket/set 'set) ; [imports]
        (lazy-require [racket/set (set)]) ; [imports]
        (module+ test [require rackunit]) ; [imports]
        "#;
    let other = header("beginner", &(teachpack("image.ss") + &teachpack("abstraction.rkt")));
    dir.write("class/text/forms.rkt", forms)
        .write(
            "class/text/header.rkt",
            header("beginner", &(teachpack("image.rkt") + &teachpack("universe.ss"))),
        )
        .write("class/text/other.rkt", format!("{} ; [imports]\n", other.trim_end()));
    let pictures = fs::read_to_string(repo("tests/cli/programs/boxes.rkt")).unwrap();
    dir.write("class/pictures/hw.rkt", &pictures)
        .write(
            "class/pictures-and-set/hw.rkt",
            pictures.replace("(require 2htdp/image)", "(require  racket/set)"),
        )
        .write("class/damaged/hw.rkt", &pictures[..pictures.len() / 2]);
    let class = grade(&dir);
    assert_eq!(broken_lines(find(&class, "text")), marked_lines(&dir, "class/text"));
    assert_eq!(verdict(find(&class, "pictures"), "imports"), "pass");
    assert_eq!(Vec::from_iter(broken_lines(find(&class, "pictures-and-set"))), ["hw.rkt:4 [imports]"]);
    assert_eq!(verdict(find(&class, "damaged"), "imports"), "needs-review");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn tests_that_are_missing_or_cannot_run_say_why() {
    let dir = with_rules("points: 2, own_tests: true, min_coverage: 60%");
    let racket =
        |body: &str| format!("#lang racket/base\n(require rackunit)\n(define (f n) (if n 1 2))\n{body}");
    let rows = [
        ("good", racket("(check-equal? (f #t) 1) (display (+ 1 (read)))"), "pass", "pass", "passes 1"),
        (
            "none",
            racket("; (check-equal? (f #t) 1)"),
            "broken-rule",
            "broken-rule",
            "has no tests of its own",
        ),
        ("idle", racket("(check-true #t)"), "pass", "broken-rule", "(0%), but must reach 60%"),
        ("slip", racket("(g)"), "broken-rule", "broken-rule", "does not load: g: unbound identifier"),
        ("reads", racket("(define n (read))"), "needs-review", "needs-review", "waits for input"),
        (
            "unrun",
            racket("(define (t) (check-true #t))"),
            "needs-review",
            "needs-review",
            "none of them is at",
        ),
        (
            "library",
            racket("(require no/such) (check-true (g))"),
            "needs-review",
            "needs-review",
            "cannot be run here",
        ),
        (
            "picture",
            "(define (f n) (square n 'solid 'red))\n(check-expect (f 1) . )".into(),
            "needs-review",
            "pass",
            "a picture in it is missing",
        ),
    ];
    for (name, text, ..) in &rows {
        dir.write(&format!("class/{name}/hw.rkt"), text);
    }
    let class = grade(&dir);
    for (name, _, tests, coverage, words) in rows {
        let marked = find(&class, name);
        assert_eq!(
            [verdict(marked, "own-tests"), verdict(marked, "coverage")],
            [tests, coverage],
            "{marked}"
        );
        assert!(marked["findings"].to_string().contains(words), "{marked}");
    }
}

#[test]
fn a_game_shares_its_process_and_shows_staff_the_tests_at_no_cost() {
    let suite = "format: 1\ngame: ducks\nsource:\n  tests: {own_tests: true, evidence_only: true}\n";
    let dir = TestDir::with_suite(suite, &[("part1-generate/two", "wall 2 90 150 blue\n", "")]);
    // Its first test passes only if nothing is left of the referee's calls.
    let program = "#lang racket/base (require rackunit)
        (define count! (let ([calls 0]) (lambda () (set! calls (add1 calls)) calls)))
        (define (gen-blocks n x y c) (count!) (for/list ([i n]) (list x (+ y (* 30 i)) c)))
        (check-equal? (count!) 1)
        (check-equal? (gen-blocks 0 0 0 0) 'wall)";
    dir.write("class/one/hw.rkt", program).write("class/one/draft.rkt", "#lang racket/base (oops");
    dir.run("grade suite class --out out -v").exits(0).never_says("starting Racket for the source rules");
    let marked = &dir.json("out/results.json")["submissions"][0];
    assert_eq!(marked["score"], marked["max"]);
    assert!(says(marked, "evidence", "has 2 tests of its own, and passes 1"), "{marked}");
    assert!(dir.read("out/index.html").contains("For staff, at no cost"));
    assert!(!dir.read("out/feedback/one.html").contains("test fails"));
}

#[test]
fn bad_keys_are_refused() {
    for (rules, words) in [
        ("language_level: bls", "unknown language level"),
        ("min_coverage: 0.9", "such as `90%`"),
        ("min_coverage: 101%", "such as `90%`"),
        ("min_coverage: 50%, target_coverage: 90%", "has the rule `coverage` twice"),
        ("own_tests: true, points: 1, evidence_only: true", "cannot have `points` or `caps`"),
    ] {
        let dir = with_rules(rules);
        dir.write("work/hw.rkt", "1")
            .run("check suite --submission work")
            .exits(2)
            .says("suite.yaml")
            .says(words);
    }
}
