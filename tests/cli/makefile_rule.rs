//! The `makefile` rule: honest styles pass, and each fault breaks its own part and no other.

use serde_json::Value;

use crate::support::{TestDir, find};

const SUITE: &str = "format: 1\nbuild: make\nrun: ./game\nsource:\n  make:\n    points: 7\n    except: given.*\n    \
                     makefile: {flags: [-Wall, -ansi], conditional: DARK=1}\n";

const CODE: [(&str, &str); 6] = [
    ("main.c", "#include \"map.h\"\nint main(void) { return sight() - SIGHT; }\n"),
    (
        "map.c",
        "#include \"map.h\"\n#include \"given.h\"\nint sight(void) {\n#ifdef NIGHT\nreturn 0;\n#endif\nreturn SIGHT; }\n",
    ),
    ("map.h", "#include \"sizes.h\"\nint sight(void);\n"),
    ("sizes.h", "#define SIGHT 3 /* even when it is DARK */\n"),
    ("given.h", "int given(void);\n"),
    ("level.txt", "1\n"),
];

const TOP: &str =
    "CC = gcc\nCFLAGS = -Wall -ansi\nOBJ = main.o map.o\nifdef DARK\nCFLAGS += -DNIGHT\nendif\n";
const LINK: &str = "game: $(OBJ)\n\t$(CC) $(OBJ) -o game\n";
const OBJECTS: &str = "main.o: main.c map.h sizes.h\n\t$(CC) $(CFLAGS) -c main.c\n\
                       map.o: map.c map.h sizes.h\n\t$(CC) $(CFLAGS) -c map.c\n";
const CLEAN: &str = "clean:\n\trm -f game $(OBJ)\n";

/// A name, the replacements that make it from the usual makefile, and the parts that it breaks.
type Row = (&'static str, &'static [(&'static str, &'static str)], &'static str);

fn grade(rows: &[Row], flags: &str) -> (TestDir, Value) {
    let dir = TestDir::with_suite(SUITE, &[]);
    for (name, edits, _) in rows {
        let mut makefile = [TOP, LINK, OBJECTS, CLEAN].concat();
        for (old, new) in *edits {
            assert!(makefile.contains(old), "{name}: {old}");
            makefile = makefile.replace(old, new);
        }
        let file = if *name == "odd-name" { "MakeFile" } else { "makefile" };
        dir.write(&format!("class/{name}/{file}"), makefile);
        CODE.iter().for_each(|(file, text)| _ = dir.write(&format!("class/{name}/{file}"), text));
    }
    dir.run(&format!("grade suite class --out out {flags}"));
    let class = dir.json("out/results.json")["submissions"].take();
    (dir, class)
}

fn assert_rows(rows: &[Row]) -> (TestDir, Value) {
    let (dir, class) = grade(rows, "");
    for (name, _, broken) in rows {
        let marked = find(&class, name);
        let findings = marked["findings"].as_array().into_iter().flatten();
        let mut found: Vec<&str> =
            findings.filter(|it| it["kind"] != "evidence").map(|it| it["rule"].as_str().unwrap()).collect();
        found.sort_unstable();
        found.dedup();
        assert_eq!(found.join(" "), *broken, "{name}: {:#}", marked["findings"]);
        assert_eq!(marked["score"], 7 - found.len(), "{name}");
    }
    (dir, class)
}

#[test]
fn each_fault_breaks_its_own_part_at_its_own_line() {
    let (dir, class) = assert_rows(&[
        ("usual", &[], ""),
        ("implicit", &[(OBJECTS, "$(OBJ): map.h sizes.h\n")], ""),
        ("clears-the-screen", &[("-o game\n", "-o game\n\tclear\n")], ""),
        ("indirect-header", &[("map.c map.h sizes.h", "map.c map.h")], "prerequisites"),
        ("flags-not-passed", &[("$(CFLAGS) -c main.c", "-c main.c")], "flags"),
        ("variable-passed-over", &[("$(CC)", "gcc")], "variables"),
        ("wrong-macro", &[("-DNIGHT", "-DDARK")], "conditional"),
        ("greedy-clean", &[("rm -f game", "rm -f *.txt game")], "clean"),
        ("wrong-target", &[("game: $(OBJ)", "all: $(OBJ)")], "targets"),
        ("one-command", &[(LINK, "game: *.c *.h\n\t$(CC) $(CFLAGS) *.c -o game\n")], "objects"),
    ]);
    let finding = &find(&class, "indirect-header")["findings"][0];
    assert_eq!((&finding["file"], &finding["line"]), (&"makefile".into(), &11.into()));
    let feedback =
        dir.read("out/feedback/indirect-header.txt").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(feedback.contains("does not build `map.o` again after a change to `sizes.h`"), "{feedback}");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn honest_styles_pass() {
    assert_rows(&[
        ("odd-name", &[], ""),
        ("windows", &[("\n", "\r\n")], ""),
        ("pattern", &[(OBJECTS, "%.o: %.c $(wildcard *.h)\n\t@$(CC) $(CFLAGS) -c $< -o $@\n")], ""),
        ("suffix", &[(OBJECTS, ".c.o:\n\t${CC} ${CFLAGS} -c $<\n$(OBJ): map.h \\\n  sizes.h\n")], ""),
        ("mmd", &[(OBJECTS, "CFLAGS += -MMD -MP\n-include $(OBJ:.o=.d)\n"), ("rm -f", "rm -f *.d")], ""),
        ("md", &[(OBJECTS, "CFLAGS += -MD\n-include $(OBJ:.o=.d)\n"), ("rm -f", "rm -f *.d")], ""),
        (
            "mm",
            &[(OBJECTS, ".deps: *.c\n\t$(CC) -MM $^ >$@\n-include .deps\n"), ("rm -f", "rm -f .deps")],
            "",
        ),
        (
            "own-folder",
            &[
                ("main.o map.o", "obj/main.o obj/map.o"),
                (
                    OBJECTS,
                    "obj/%.o: %.c map.h sizes.h | obj\n\t$(CC) $(CFLAGS) -c $(CURDIR)/$< -o $@\nobj:\n\tmkdir obj\n",
                ),
                ("rm -f game $(OBJ)", "$(RM) -r obj game"),
            ],
            "",
        ),
        ("full-path", &[("= gcc", "= /usr/bin/gcc")], ""),
        (
            "other-spellings",
            &[("-ansi", "-std=c90"), ("-DNIGHT", "-D NIGHT=1"), ("ifdef DARK", "ifeq ($(DARK),1)")],
            "",
        ),
        ("cleans-first", &[("endif", "DARK: clean game\nendif"), ("rm -f", "rm")], ""),
        ("always-cleans", &[(LINK, "all: clean game\ngame: $(OBJ)\n\t$(CC) $^ -o $@\n")], ""),
        ("strips", &[("-o game\n", "-o game\n\tstrip game\n")], ""),
        ("parallel", &[("OBJ =", "MAKEFLAGS += -j4\nUNUSED = -lm\nOBJ =")], ""),
        ("writes-a-header", &[("CFLAGS += -DNIGHT", "$(shell echo '#define NIGHT' >>given.h)")], ""),
    ]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn disguises_fail() {
    assert_rows(&[
        ("header-in-a-comment", &[("main.c map.h sizes.h", "main.c # map.h sizes.h")], "prerequisites"),
        (
            "headers-on-the-link",
            &[(OBJECTS, ""), ("game: $(OBJ)", "game: $(OBJ) map.h sizes.h")],
            "prerequisites",
        ),
        ("order-only", &[("map.c map.h", "map.c | map.h")], "prerequisites"),
        ("no-source", &[("map.o: map.c", "map.o:")], "prerequisites"),
        ("never-linked-again", &[("game: $(OBJ)", "game: main.o | map.o")], "prerequisites"),
        ("mmd-not-included", &[(OBJECTS, "CFLAGS += -MMD\n"), ("rm -f", "rm -f *.d")], "prerequisites"),
        (
            "a-script",
            &[(
                LINK,
                "all:\n\t$(CC) $(CFLAGS) -c main.c\n\t$(CC) $(CFLAGS) -c map.c\n\t$(CC) $(OBJ) -o game\n",
            )],
            "prerequisites targets",
        ),
        (
            "one-recipe",
            &[(
                LINK,
                "game: *.c *.h\n\t$(CC) $(CFLAGS) -c main.c\n\t$(CC) $(CFLAGS) -c map.c\n\t$(CC) $(OBJ) -o game\n",
            )],
            "objects",
        ),
        ("flag-undone", &[("-ansi", "-ansi -std=c99")], "flags"),
        ("warnings-off", &[("-Wall", "-Wall -w")], "flags"),
        ("flags-lost-in-the-dark", &[("CFLAGS +=", "CFLAGS =")], "flags"),
        ("always-dark", &[("-ansi", "-ansi -DNIGHT")], "conditional"),
        ("macro-for-the-wrong-file", &[("CFLAGS +=", "main.o: CFLAGS +=")], "conditional"),
        ("no-clean", &[(CLEAN, "")], "clean"),
        ("clean-only-talks", &[("rm -f", "@echo rm -f")], "clean"),
        ("program-left", &[("rm -f game", "rm -f")], "clean"),
        (
            "no-variables",
            &[
                (TOP, ""),
                ("$(CC)", "gcc"),
                ("$(OBJ)", "main.o map.o"),
                ("$(CFLAGS)", "-Wall -ansi $(if $(DARK),-DNIGHT)"),
            ],
            "variables",
        ),
    ]);
}

#[test]
fn a_mistake_in_the_code_costs_the_makefile_nothing_and_one_that_stops_make_goes_to_a_person() {
    let (_, class) = grade(
        &[
            ("bad-code", &[("-ansi", "-ansi -Dreturn=retrun")], ""),
            ("spaces", &[("\t", "    ")], ""),
            ("object-first", &[("game: $(OBJ)", "main.o:\ngame: $(OBJ)")], ""),
        ],
        "",
    );
    assert_eq!(find(&class, "bad-code")["score"], 7);
    assert_eq!(find(&class, "object-first")["status"], "needs-review");
    assert_eq!(find(&class, "spaces")["status"], "needs-review");
}

#[test]
fn the_findings_are_the_same_in_every_sandbox() {
    let rows: &[Row] = &[
        (
            "needs-a-folder",
            &[("main.o: main.c", "main.o: logs main.c"), (CLEAN, "logs:\n\tmkdir logs\n")],
            "",
        ),
        ("never-built", &[("game: $(OBJ)", "game: map.o")], ""),
    ];
    let [full, landlock, off] =
        ["full", "landlock", "off"].map(|mode| grade(rows, &format!("--sandbox {mode}")).1);
    assert_eq!(find(&full, "needs-a-folder")["score"], 6, "only `clean` is missing");
    assert!(find(&full, "never-built")["findings"].to_string().contains("`main.o`, which make never builds"));
    assert_eq!((&full, &full), (&landlock, &off));
}

#[test]
fn bad_settings_are_refused_with_their_line() {
    for (keys, error) in [
        ("{require: [prerequisite]}", "did you mean `prerequisites`"),
        ("{flags: [Wall]}", "expected one flag"),
        ("{conditional: 'DARK=1; ls'}", "what is typed after `make`"),
    ] {
        let dir = TestDir::with_suite(
            &format!("build: make\nrun: ./a\nsource:\n  make:\n    makefile: {keys}\n"),
            &[],
        );
        dir.run("check suite --submission suite").exits(2).says("suite.yaml:5").says(error);
    }
}

#[test]
fn clean_may_remove_an_old_copy_of_the_program_that_was_handed_in() {
    let dir = TestDir::with_suite(SUITE, &[]);
    dir.write("ada/makefile", [TOP, LINK, OBJECTS, CLEAN].concat());
    CODE.iter().for_each(|(file, text)| _ = dir.write(&format!("ada/{file}"), text));
    dir.write("ada/game", "damaged on its way\n");
    dir.run("check suite --submission ada").exits(0);
}

#[test]
fn clean_may_remove_any_old_program_where_the_suite_builds_nothing() {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", "source:\n  make: {points: 1, makefile: {require: [clean]}}\n");
    dir.write("ada/makefile", [TOP, LINK, OBJECTS, CLEAN, "\trm -f demo\n"].concat());
    CODE.iter().for_each(|(file, text)| _ = dir.write(&format!("ada/{file}"), text));
    dir.write("ada/demo", "\x7fELF\0\0\0\0");
    dir.run("check suite --submission ada").exits(0);
}
