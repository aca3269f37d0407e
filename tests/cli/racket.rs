//! Finding and loading Racket submissions, with one case of Ducks to show that they run.

use std::fs;

use crate::support::{Run, TestDir, find, repo};

const SUITE: &str = "format: 1\ngame: ducks\nlimits: {memory: 64MiB}\n";
const GEN_BLOCKS: &str = "(define (gen-blocks n x y c)
  (if (= n 0) empty (cons (list x y c) (gen-blocks (- n 1) x (+ y 30) c))))\n";

fn dir() -> TestDir {
    TestDir::with_suite(SUITE, &[("part1-generate/two", "wall 2 90 150 blue\n", "")])
}

fn header(level: &str, teachpacks: &str) -> String {
    format!(
        ";; The first three lines of this file were inserted by DrRacket.\n;; They record metadata.\n\
         #reader(lib \"htdp-{level}-reader.ss\" \"lang\")((modname hw) (read-case-sensitive #t) (teachpacks ({teachpacks})))\n"
    )
}

/// Grades `class/`, and asserts each submission's verdict and some words of its message.
fn expect(dir: &TestDir, expected: &[(&str, &str, &str)]) {
    let run = dir.run("grade suite class --out out");
    let class = &dir.json(if run.code == 3 { "out/incomplete/results.json" } else { "out/results.json" })["submissions"];
    assert_eq!(class.as_array().unwrap().len(), expected.len());
    let is_wrong = |(id, verdict, words): &&(&str, &str, &str)| {
        let case = &find(class, id)["cases"][0];
        case["verdict"] != *verdict || !case["message"].as_str().unwrap_or_default().contains(words)
    };
    let wrong: Vec<_> =
        expected.iter().filter(is_wrong).map(|(id, ..)| (id, &find(class, id)["cases"][0])).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(!class.to_string().contains("/work"), "{class}");
}

#[test]
fn what_drracket_runs_is_loaded() {
    let dir = dir();
    let teachpacks = r#"(lib "image.ss" "teachpack" "2htdp") (lib "universe.ss" "teachpack" "2htdp")"#;
    let every_clause = r#"
        (: draw (Number -> Any))
        (define (draw w) (empty-scene 10 10))
        (define (key w k) (if (key=? k "q") (stop-with w) w))
        (define (mouse w x y e) (if (mouse=? e "drag") (make-package w 'hi) w))
        (check-expect (error "tests are not run") 1)
        (if (exact? 0.1) 'fine (error "decimals are exact"))
        (bitmap "art/duck.xbm")
        (big-bang 0 (on-draw draw 10 10) (on-tick add1 1/28 100) (on-key key) (on-release key) (on-mouse mouse)
          (on-pad (pad-handler (up add1))) (stop-when zero? draw) (check-with number?) (name "x") (state true)
          (record? false) (close-on-stop true) (display-mode 'normal))
        (animate draw)"#;
    let text = format!("\u{feff}{}{GEN_BLOCKS}{every_clause}", header("beginner", teachpacks));
    // A picture that was not found would send this wrong answer to a person.
    dir.write("class/windows/my work/HW 4.RKT", text.replace("y 30", "y 31").replace('\n', "\r\n"))
        .write(
            "class/windows/my work/art/duck.xbm",
            "#define d_width 8\n#define d_height 1\nstatic char d_bits[] = { 0xff };\n",
        )
        .write("class/windows/my work/HW 4.RKT~", "(")
        .write("class/windows/compiled/old.rkt", GEN_BLOCKS);
    dir.write("class/boxes/hw.rkt", fs::read(repo("tests/cli/programs/boxes.rkt")).unwrap());
    dir.write("class/beginner/hw.txt", format!("(define (filter x) (square x 'solid 'red))\n{GEN_BLOCKS}"));
    let noisy = "(displayln \"{}\") (eprintf \"oh\") (read-line) (bitmap/url \"http://localhost/duck.png\")";
    dir.write("class/noisy/hw4.rkt", format!("#lang racket\n(require 2htdp/image)\n{GEN_BLOCKS}{noisy}"))
        .write("class/noisy/hw2.rkt", "#lang racket\n(define (step-launch l) l)");
    expect(
        &dir,
        &[
            ("windows", "wrong-output", "30 pixels below the last"),
            ("boxes", "pass", ""),
            ("beginner", "pass", ""),
            ("noisy", "pass", ""),
        ],
    );
}

#[test]
fn what_cannot_be_marked_says_why() {
    let dir = dir();
    let racket = |body: &str| format!("#lang racket/base\n(define empty '())\n{body}");
    dir.write("class/early/hw.rkt", format!("{}(define A B)\n(define B 1)\n", header("beginner", "")))
        .write("class/unclosed/hw.rkt", racket("\n(define (f x)\n"))
        .write("class/exits/hw.rkt", racket("(exit 0)"))
        .write("class/deep/hw.rkt", racket("(define (gen-blocks n x y c) (if (= n 1) (list (list x y c)) (cons n (gen-blocks n x y c))))"))
        .write("class/library/hw.rkt", racket("(require no-such/library)(from-the-library)"))
        .write("class/picture/hw.rkt", racket(&format!("(require 2htdp/image)(define DUCK (bitmap/file \"gone.png\")){}", GEN_BLOCKS.replace("30", "(if (image? DUCK) 3 30)"))))
        .write("class/twice/a.rkt", racket(GEN_BLOCKS))
        .write("class/twice/b.rkt", racket(&GEN_BLOCKS.replace("30", "3")))
        .write("class/essay/hw.pdf", "%PDF");
    expect(
        &dir,
        &[
            ("early", "build-failed", "hw.rkt, line 4: B is used here before its definition"),
            ("unclosed", "build-failed", "hw.rkt, line 4: read-syntax: expected a `)`"),
            ("exits", "build-failed", "the program ended itself"),
            ("deep", "memory-limit", "used up its memory"),
            ("library", "needs-review", "does not load here"),
            ("picture", "needs-review", "30 pixels below the last"),
            ("twice", "needs-review", "several files may be the program (`a.rkt`, `b.rkt`)"),
            ("essay", "needs-review", "no Racket file"),
        ],
    );
}

#[test]
fn a_machine_without_racket_is_told_what_to_install() {
    let dir = dir();
    dir.write("work/hw.rkt", GEN_BLOCKS);
    let mut command = dir.command(&["check", "suite", "--submission", "work"]);
    command.env("PATH", dir.path("work"));
    Run::of(command).exits(3).says("harness-error").says("sudo apt-get install racket");
}

#[test]
fn a_case_that_brings_racket_down_costs_no_other_case() {
    let cases = ["1", "2", "3"]
        .map(|count| (format!("part1-generate/{count}"), format!("wall {count} 90 150 blue\n")));
    let dir =
        TestDir::with_suite(SUITE, &Vec::from_iter(cases.iter().map(|(id, script)| (&**id, &**script, ""))));
    let dies = "(define (gen-blocks n x y c)
      (when (and (= n 2) (= x 90)) (system \"kill -KILL $PPID\"))
      (for/list ([i n]) (list x (+ y (* 30 i)) c)))";
    let (run, marked) = dir.write("work/hw.rkt", format!("#lang racket\n{dies}")).check("");
    assert_eq!(crate::support::verdicts(&marked), ["pass", "needs-review", "pass"], "{run}");
}

#[test]
fn a_timeout_while_racket_was_kept_waiting_is_tried_again() {
    let cases = ["1", "2", "3"]
        .map(|count| (format!("part1-generate/{count}"), format!("wall {count} 90 150 blue\n")));
    let cases = Vec::from_iter(cases.iter().map(|(id, script)| (&**id, &**script, "")));
    let dir = TestDir::with_suite("format: 1\ngame: ducks\nlimits: {wall: 1s}\n", &cases);
    // Only the first time, it stops its own process for a while, and then waits out the limit.
    let stalls = format!(
        "#lang racket/base (require racket/system)
        (define (gen-blocks n x y c)
          (when (and (= n 2) (= x 90) (not (directory-exists? {mark:?})))
            (make-directory {mark:?})
            (system \"kill -STOP $PPID; sleep 1; kill -CONT $PPID\")
            (sleep 20))
          (for/list ([i n]) (list x (+ y (* 30 i)) c)))",
        mark = dir.path("stalled")
    );
    let (run, marked) = dir.write("work/hw.rkt", stalls).check("--sandbox off");
    assert!(dir.path("stalled").exists());
    assert_eq!(crate::support::verdicts(&marked), ["pass"; 3], "{run}");
}

#[test]
fn what_one_case_changes_does_not_reach_the_next() {
    let cases = ["a", "b"].map(|name| format!("part1-generate/{name}"));
    let dir = TestDir::with_suite(
        SUITE,
        &Vec::from_iter(cases.iter().map(|id| (&**id, "wall 2 90 150 blue\n", ""))),
    );
    // Its walls are right only if nothing is left of an earlier call.
    let counting = "(define calls 0) (define-struct tally (n)) (define table (make-hash))
      (define held (list (make-tally 0) (vector 0) (box 0)))
      (define (gen-blocks n x y c)
        (local [(define drift (+ calls (tally-n (first held)) (vector-ref (second held) 0)
                                 (unbox (third held)) (hash-count table)))]
          (begin
            (when (= x 90)
              (begin (set! calls 1) (set-tally-n! (first held) 1) (vector-set! (second held) 0 1)
                     (set-box! (third held) 1) (hash-set! table 1 1)))
            (build-list n (lambda (i) (list x (+ y drift (* 30 i)) c))))))";
    let (run, marked) = dir.write("work/hw.rkt", header("advanced", "") + counting).check("");
    assert_eq!(crate::support::verdicts(&marked), ["pass"; 2], "{run}");
}

#[test]
fn the_compiled_driver_is_kept_for_the_next_run() {
    let dir = dir();
    dir.write("work/hw.rkt", format!("#lang racket/base\n(define empty null)\n{GEN_BLOCKS}"));
    let check = || {
        let mut command = dir.command(&["check", "suite", "--submission", "work"]);
        command.env("XDG_CACHE_HOME", dir.path("caches"));
        Run::of(command).exits(0);
        dir.snapshot("caches")
    };
    let first = check();
    assert!(first.len() == 1 && check() == first);
}
