//! `source`: how its rules meet points, caps, people's sheets and the rest of playmark.

use serde_json::{Value, json};

use crate::support::{TestDir, files_under, find, repo};

const STANDARD: &str = "source:\n  standard:\n    points: 6\n    \
                        forbid: [global-variable, goto, continue, break-outside-switch, multiple-returns]\n    \
                        forbid_calls: [exit]\n";
const NO_LOOPS: &str = "source:\n  style: {points: 2, forbid: [loop]}\n";
const CLEAN: &str = "print('a')\n";
const LOOPS: &str = "for letter in 'a':\n    print(letter)\n";
const UNSURE: &str = "print('a')\nif False:\n    eval('exit()')\n";

/// With a group `core` of 10 points, which a program that prints `a` earns.
fn python_suite(keys: &str) -> TestDir {
    let yaml = format!("run: python3 main.py\ngroups: {{core: {{points: 10}}}}\n{keys}");
    TestDir::with_suite(&yaml, &[("core/one", "", "a\n")])
}

fn places(marked: &Value) -> Vec<String> {
    let findings = marked["findings"].as_array().into_iter().flatten();
    findings.map(|it| format!("{}:{}", it["file"].as_str().unwrap(), it["line"])).collect()
}

fn marks(dir: &TestDir) -> Vec<Value> {
    let results = dir.json("out/results.json");
    results["submissions"].as_array().unwrap().iter().map(|marked| marked["mark"].clone()).collect()
}

#[test]
fn a_broken_rule_costs_its_share_once_and_every_report_shows_where() {
    let dir = TestDir::with_suite(STANDARD, &[]);
    dir.write("class/ada/main.c", "int a;\r\nint b; /* <b> \x1b */\r\nint main(void) { return 0; }\r\n");
    dir.run("grade suite class --out out").exits(0);
    let marked = &dir.json("out/results.json")["submissions"][0];
    assert_eq!((&marked["score"], &marked["failures"][0]["cost"]), (&json!(5), &json!(1)));
    assert_eq!(
        marked["findings"][0],
        json!({"group": "standard", "rule": "global-variable", "kind": "broken", "file": "main.c", "line": 1,
               "code": "int a;", "sentence": "`a` is a global variable, which is not allowed"})
    );
    for report in ["out/feedback/ada.txt", "out/feedback/ada.html", "out/index.html"] {
        let text = dir.read(report);
        assert!(text.contains("main.c:2: int b;") && !text.contains('\x1b'), "{report}");
        assert_eq!(text.contains("/* <b>"), report.ends_with(".txt"));
    }
    dir.run("check suite/standard/global-variable --submission class/ada").exits(1).says("main.c:1: int a;");
    dir.run("check suite --filter '*/goto' --submission class/ada").exits(0).says("score 1 of 1");
    dir.write("work/notes.txt", "").expect("missing-file").says("no code of its own");
    dir.write("work/main.rb", "puts 1").expect("needs-review");
}

#[test]
fn shares_curves_and_patterns_shape_a_group() {
    let keys = "source:\n  a: {points: 8, forbid: [loop, lambda], shares: {loop: 3}}\n  \
                b: {points: 8, forbid: [loop, lambda], curve: {50: 25}}\n  \
                c: {points: 8, forbid: loop, except: 'test_*'}\n  d: {points: 8, forbid: loop, files: [lib]}\n";
    let dir = TestDir::with_suite(keys, &[]);
    let (_, marked) = dir.write("work/main.py", CLEAN).write("work/lib/test_a.py", LOOPS).check("");
    assert_eq!(["a", "b", "c", "d"].map(|name| find(&marked["groups"], name)["score"].clone()), [2, 2, 8, 0]);
}

#[test]
fn only_what_the_builds_compile_is_judged_and_both_builds_are() {
    let yaml = format!("build: {{default: make, dark: make DARK=1}}\nrun: ./main\n{STANDARD}");
    let dir = TestDir::with_suite(&yaml, &[]);
    let makefile = "ifdef DARK\nMORE = night.c -Dleave=exit\nendif\n\
                    main:\n\tgcc -o main main.c $(MORE)\ntest:\n\tgcc -o test test.c\n";
    dir.write("work/Makefile", makefile)
        .write("work/main.c", "int main(void) { return 0; }\n")
        .write("work/night.c", "#include <stdlib.h>\nvoid f(void) { leave(1); }\n")
        .write("work/test.c", "int failures;\nint main(void) { return 0; }\n")
        .write("work/old/main.c", "int old;\n")
        .write("work/notes.h", "this is not C");
    let (run, marked) = dir.check("");
    assert_eq!(places(&marked), ["night.c:2"]);
    run.says("left out what the program does not use: notes.h, old/main.c, test.c");
}

#[test]
fn code_that_does_not_build_is_judged_if_it_parses_and_otherwise_goes_to_a_person() {
    let dir =
        TestDir::with_suite(&format!("build: gcc main.c\nrun: ./a.out\n{STANDARD}"), &[("core/one", "", "")]);
    dir.write("work/main.c", "int a;\nint main(void) { return missing; }\n").check("").0.says("score 5 of 7");
    let (run, marked) = dir.write("work/main.c", "int main(void) {\n    return 1 +;\n}\n").check("");
    run.says("main.c:2: return 1 +;");
    assert_eq!((&marked["status"], &marked["awaits"]), (&json!("needs-review"), &json!(["standard"])));
    // The compiler takes this, and the grammar does not. It can bear on none of the rules.
    let odd = "int main(void) {\n    __auto_type a = 0; _Atomic(int) b = (int) sizeof(_Atomic(int) *);\n    return a;\n}\n";
    dir.write("work/main.c", odd).check("").0.says("score 7 of 7");
}

#[test]
fn given_code_breaks_no_rule_and_meets_none() {
    let keys = "supply: given\nstarter: starter\nsource:\n  style: {points: 3, forbid: [loop], forbid_calls: [exit], require: [recursion]}\n";
    let dir = python_suite(keys);
    let given = "def walk(n):\n    for _ in range(n):\n        walk(0)\n";
    dir.write("suite/given/tools.py", given).write("suite/starter/main.py", "def stop():\n    exit()\n");
    dir.write("work/tools.py", "while True: pass\n")
        .write(
            "work/mine.py",
            format!("\u{feff}# My copy\n{given}").replace('\n', "\r\n").replace("    ", "\t"),
        )
        .write("work/scratch.py", LOOPS)
        .write("work/main.py", format!("import tools, mine\ndef stop():\n    exit()\n{given}{CLEAN}"));
    let (run, marked) = dir.check("");
    run.says("score 12 of 13").says("must use recursion");
    assert_eq!(marked["findings"].as_array().unwrap().len(), 1);
    let changed = format!("def stop():\n    exit(1)\n{CLEAN}");
    assert_eq!(dir.write("work/main.py", changed).check("--filter '*exit'").1["findings"][0]["line"], 2);
}

#[test]
fn a_macro_of_staffs_is_not_the_students_but_what_is_given_to_it_is() {
    let dir = TestDir::with_suite(&format!("supply: given\n{STANDARD}"), &[]);
    dir.write(
        "suite/given/check.h",
        "int checks;\n#define CHECK(test) do { if (!(test)) exit(1); } while (0)\n",
    );
    dir.write(
        "work/main.c",
        "#include \"check.h\"\nvoid f(void) {\n    CHECK(1);\n    CHECK((exit(0), 1));\n}\n",
    );
    assert_eq!(places(&dir.check("").1), ["main.c:4"]);
}

#[test]
fn a_person_settles_a_doubt_and_outranks_the_tool() {
    let dir = python_suite("source:\n  style: {points: 4, forbid: [loop], forbid_calls: [exit]}\n");
    for (id, code) in [("a", CLEAN), ("b", LOOPS), ("c", UNSURE), ("d", LOOPS), ("e", UNSURE)] {
        dir.write(&format!("class/{id}/main.py"), code);
    }
    dir.run("grade suite class --out out").says("main.py:3: eval('exit()')");
    assert_eq!(marks(&dir), [json!(14), json!(12), Value::Null, json!(12), Value::Null]);
    dir.write("marks.csv", "student,style,core,comment\na,1,0,\nb,4,,\nc,3,,Only a string.\nd,,,See me.\n");
    dir.run("grade suite class --out out --manual marks.csv").says("list the group under `overrule`");
    assert_eq!(marks(&dir), [json!(11), json!(14), json!(13), json!(12), Value::Null]);
    let feedback = |id: &str| dir.read(&format!("out/feedback/{id}.txt"));
    assert!(feedback("a").contains("style 1 of 4, in place of the tool's 4"));
    assert!(!feedback("b").contains("FAIL") && feedback("d").contains("FAIL style/loop"));
    assert!(feedback("c").contains("Only a string.") && !feedback("c").contains("cannot decide"));
    assert!(feedback("d").contains("See me."));
    let first = dir.read("out/results.json");
    dir.run("report out");
    assert_eq!(dir.read("out/results.json"), first);
    dir.run("report out --forget manual");
    assert_eq!(marks(&dir), [json!(14), json!(12), Value::Null, json!(12), Value::Null]);
    dir.write("typo.csv", "student,style\na,5\n")
        .run("report out --manual typo.csv")
        .exits(2)
        .says("typo.csv:2");
}

#[test]
fn a_cap_is_charged_to_its_rule_and_a_person_can_lift_or_impose_it() {
    let dir = python_suite(
        "overrule: [core]\nsource:\n  plain: {caps: {core: 60%}, forbid: [loop], forbid_calls: [exit]}\n",
    );
    let wrong = UNSURE.replace("'a'", "'b'");
    for (id, code) in [("a", CLEAN), ("b", LOOPS), ("c", UNSURE), ("d", LOOPS), ("e", &wrong)] {
        dir.write(&format!("class/{id}/main.py"), code);
    }
    dir.run("grade suite class --out out");
    // The last could lose nothing by its doubt.
    assert_eq!(marks(&dir), [json!(10), json!(6), Value::Null, json!(6), json!(0)]);
    let capped = dir.read("out/feedback/b.txt");
    assert!(capped.contains("`core` is capped at 6") && capped.contains("which cost 4 points"), "{capped}");
    dir.write("marks.csv", "student,plain,core\na,broken,\nb,kept,\nc,Broken,\nd,,9\n");
    dir.run("report out --manual marks.csv").exits(0);
    assert_eq!(marks(&dir), [6, 10, 6, 9, 0]);
    assert!(dir.read("out/feedback/a.txt").contains("plain is broken, so core is capped at 6"));
    assert!(!dir.read("out/feedback/b.txt").contains("is capped"));
    dir.write("bad.csv", "student,plain\na,0\n")
        .run("report out --manual bad.csv")
        .exits(2)
        .says("write `kept`");
}

#[test]
fn a_sheet_for_lines_that_have_since_become_automatic_gives_the_same_total() {
    let dir = python_suite("manual: {style: {points: 5}, comments: {points: 2}, limits: {points: 0}}\n");
    dir.write("class/a/main.py", CLEAN).write("class/b/main.py", LOOPS);
    dir.write("old.csv", "student,style,comments,limits,limits comment\na,3,0.5,,\nb,5,2,0,Fine.\n");
    dir.run("grade suite class --out before --manual old.csv").exits(0);
    let keys = "source:\n  style: {points: 5, forbid: loop}\n  guards: {points: 1, forbid: loop, part_of: comments}\n\
                manual: {prose: {points: 1, part_of: comments, evidence: [global-variables]}, limits: {points: 0}}\n";
    dir.write("suite/suite.yaml", python_suite(keys).read("suite/suite.yaml"));
    dir.run("grade suite class --out out --manual old.csv").exits(0);
    assert_eq!(marks(&dir), [13.5, 17.0]);
    let old = dir.json("before/results.json");
    assert_eq!(marks(&dir), ["a", "b"].map(|id| find(&old["submissions"], id)["mark"].clone()));
    dir.write("class/a/main.py", format!("n = []\ndef f():\n    n.append(1)\n{CLEAN}"));
    dir.write("new.csv", "student,prose,comments\na,0.5,Clear.\nb,1,\n");
    dir.run("grade suite class --out new --manual new.csv").exits(0).says("16.5/17").says("11/17");
    assert!(dir.read("new/feedback/a.txt").contains("Clear."));
    assert!(
        dir.read("new/index.html").contains("main.py:1: n = []")
            && !dir.read("new/feedback/a.html").contains("n = []")
    );
    dir.write("some.csv", "student,style\nb,5\n");
    dir.run("grade suite class --out some --manual some.csv").exits(0).says("15/16");
}

#[test]
fn stored_verdicts_and_shards_give_the_same_results_until_a_rule_changes() {
    let dir = python_suite(NO_LOOPS);
    dir.write("class/a/main.py", CLEAN).write("class/b/main.py", LOOPS);
    dir.run("grade suite class --out out --cache cache -j 1").exits(0);
    dir.run("grade suite class --out again --cache cache -v").never_says("the source rules start from");
    for shard in 1..=2 {
        dir.run(&format!("grade suite class --out shard{shard} --no-cache --shard {shard}/2"));
    }
    dir.run("report shard1 shard2 --out merged").exits(0);
    assert_eq!(
        [dir.read("again/results.json"), dir.read("merged/results.json")],
        [(); 2].map(|()| dir.read("out/results.json"))
    );
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml").replace("[loop]", "[loop], except: main.py"));
    dir.run("grade suite class --out out --cache cache");
    assert_eq!(marks(&dir), [12, 12]);
}

#[test]
fn hidden_rules_stay_hidden_and_a_students_copy_has_the_rest() {
    let keys = "reference: solution\nstarter: starter\nsource:\n  style: {points: 2, forbid: [lambda]}\n  \
                secret: {points: 3, forbid: [loop], hidden: true}\n";
    let dir = python_suite(keys);
    dir.write("suite/solution/main.py", CLEAN).write("suite/starter/main.py", "# Start here.\n");
    dir.run("bless suite").exits(0).says("1 case up to date");
    dir.run("check suite").exits(0).says("score 15 of 15");
    dir.write("class/a/main.py", LOOPS).run("grade suite class --out out");
    assert_eq!(places(&dir.json("out/results.json")["submissions"][0]), ["main.py:1"]);
    assert!(
        files_under(&dir.path("out/feedback"))
            .iter()
            .all(|file| !std::fs::read_to_string(file).unwrap().contains("a loop"))
    );
    dir.run("check suite --submission class/a --out own").says("score 12 of 15").never_says("a loop");
    dir.run("pack student suite --out copy").exits(0);
    assert!(!dir.read("copy/suite.yaml").contains("loop"));
    dir.run("check copy --submission class/a").exits(0).says("score 12 of 12");
}

#[test]
fn a_mistake_in_the_keys_is_refused_with_its_line() {
    let query =
        |text: &str| format!("queries:\n      own:\n        forbid: |\n          (call)\n          {text}");
    for (keys, line, cause) in [
        ("forbid: [gotos, glboal-variable]".into(), 5, "did you mean `global-variable`?"),
        ("forbid: [header-guards]".into(), 5, "can only be required"),
        ("forbid: [goto, goto]".into(), 4, "has the rule `goto` twice"),
        ("points: 1".into(), 4, "has no rule"),
        ("forbid_calls: ['a b']".into(), 5, "expected one name"),
        ("standard: c88".into(), 5, "unknown standard `c88`"),
        ("forbid: goto\n    shares: {got: 1}".into(), 6, "did you mean `goto`?"),
        ("forbid: goto\n    caps: {cor: 1}".into(), 6, "did you mean `core`?"),
        ("forbid: goto\n    caps: {core: 11}".into(), 6, "would do nothing"),
        ("forbid: goto\n    part_of: core".into(), 6, "needs a name of its own"),
        ("forbid: goto\n  core: {forbid: goto}".into(), 6, "has the name of another group"),
        (query("(whlie_statement)"), 9, "no node called `whlie_statement`"),
        (query("(call"), 9, "check its brackets"),
        (query("((call) @c (#has? @c \"a\"))"), 9, "no predicate `#has?`"),
    ] {
        let dir = python_suite(&format!("source:\n  style:\n    {keys}\n"));
        dir.write("work/main.py", CLEAN)
            .run("check suite --submission work")
            .exits(2)
            .says(&format!("suite.yaml:{line}:"))
            .says(cause);
    }
}

#[test]
fn code_past_a_limit_goes_to_a_person() {
    let dir = TestDir::with_suite(STANDARD, &[]);
    let doubling: String = (1..40).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    let nested = format!("int a = {}1{};", "(".repeat(600), ")".repeat(600));
    let files = [format!("{doubling}M39"), nested, format!("/*{}*/", " ".repeat(2 << 20))];
    for (index, text) in files.iter().enumerate() {
        dir.write(&format!("class/s{index}/main.c"), text);
    }
    dir.write("class/t/main.c", "#include \"main.c\"\n#include \"main.c\"\n#define A A\nint A;");
    dir.run("grade suite class --out out").says("too large").says("nested more than").says("limit of 1 MiB");
    assert_eq!(marks(&dir), [Value::Null, Value::Null, Value::Null, json!(5)]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn the_correct_treasure_examples_keep_the_coding_standard() {
    let dir = TestDir::with_suite(&format!("{STANDARD}    require: [header-guards]\n"), &[]);
    let examples = std::fs::read_dir(repo("examples/treasure")).unwrap().map(|entry| entry.unwrap().path());
    let correct: Vec<_> = examples.filter(|path| path.to_string_lossy().contains("/correct-")).collect();
    assert!(correct.len() >= 3);
    for example in correct {
        dir.run(&format!("check suite --submission '{}'", example.display())).exits(0).says("score 6 of 6");
    }
}

#[test]
fn a_value_that_the_makefile_gives_hides_no_branch_from_the_standard() {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", "build: make\nrun: ./game\nsource:\n  style: {points: 1, standard: c89}\n");
    dir.write(
        "ada/makefile",
        "ifdef DARK\nMODE = -DDARK=1\nendif\ngame:\n\tcc -DSIZE=3 $(MODE) main.c -o game\n",
    );
    dir.write(
        "ada/main.c",
        "int main(void) {\nint a[SIZE];\na[0] = 0;\n#ifndef DARK\nint late;\n#endif\nreturn a[0];\n}\n",
    );
    dir.run("check suite --submission ada").exits(1).says("main.c:5: int late;");
}
