//! Finding the work among what was handed in.

use crate::downloads::{Member, dir, member, zip};
use crate::intake_downloads::{grade, is_held, is_right};
use crate::support::{TestDir, files_under, find, repo};

fn suite(yaml: &str) -> TestDir {
    TestDir::with_suite(yaml, &[("one", "right\n", "right\n")])
}

/// Files by name and content, each with `prefix` in front of its name.
fn files(prefix: &str, files: &[(&str, &str)]) -> Vec<Member> {
    files.iter().map(|(name, content)| member(&format!("{prefix}{name}"), content)).collect()
}

#[test]
fn a_required_file_is_found_under_the_names_that_students_give_it() {
    let dir = dir();
    dir.write_members(
        "class",
        &files(
            "",
            &[
                ("capitals/task/Main.SH", "cat"),
                ("capitals/report.pdf", ""),
                ("numbered/main-1.sh", "cat"),
                ("notepad/main.sh.txt", "cat"),
                ("own-name/z123_lab.sh", "cat"),
                ("own-name/notes.txt", ""),
                ("language/main.py", ""),
                ("pasted/work.docx", ""),
                ("link/where.txt", "https://example.org/mine"),
                ("apart/src/main.sh", ". ../lib.sh"),
                ("apart/lib.sh", "cat"),
            ],
        ),
    );
    let class = grade(&dir, "class").1;
    is_right(&class, "capitals", "outside that folder: report.pdf");
    is_right(&class, "numbered", "main-1.sh was taken as main.sh");
    is_right(&class, "notepad", "main.sh.txt was taken as main.sh");
    is_right(&class, "own-name", "z123_lab.sh was taken as main.sh");
    is_held(&class, "language", "needs-review", "main.py may be meant");
    is_held(&class, "pasted", "needs-review", "work.docx may hold it");
    is_held(&class, "link", "needs-review", "where.txt may hold it");
    is_held(&class, "apart", "needs-review", "it needs lib.sh");
}

#[test]
fn a_makefile_marks_the_work_where_no_file_is_required() {
    let dir = suite("build: make\nrun: ./game\n");
    let rules = "game: game.c map.h\n\tgcc -o game game.c\n";
    let (source, header) = (
        "#include \"map.h\"\nint main(void) { puts(WORD); }",
        "int puts(const char *);\n#define WORD \"right\"",
    );
    let project = |prefix| files(prefix, &[("Makefile", rules), ("game.c", source), ("map.h", header)]);
    dir.write_members(
        "class.zip",
        &[
            member("loose_101_1_Makefile-1", rules),
            member("loose_101_2_game-2.c", source),
            member("loose_101_3_map-1.h", header),
            member("enclosed_102_4_a.zip", zip(&project("game/"))),
            member("enclosed_102_5_report.pdf", ""),
            member("split_103_6_Makefile.txt", rules),
            member("split_103_7_code.zip", zip(&project("")[1..])),
            member("two_104_8_a.zip", zip(&[project("new/"), project("old/")[..2].to_vec()].concat())),
            member("shut_105_9_Makefile", rules),
            member("shut_105_10_code.7z", ""),
            member("bare_106_11_game.c", source),
        ],
    );
    let class = grade(&dir, "class.zip").1;
    is_right(&class, "101", "map-1.h was taken as map.h");
    is_right(&class, "102", "from the folder game");
    is_right(&class, "103", "Makefile.txt was taken as Makefile");
    assert!(["102", "103"].iter().all(|id| find(&class, id)["hash"] == find(&class, "101")["hash"]));
    is_held(&class, "104", "needs-review", "(new/Makefile, old/Makefile)");
    is_held(&class, "105", "refused", "code.7z");
    is_held(&class, "106", "needs-review", "no makefile");
}

#[test]
fn a_program_that_is_a_script_is_found() {
    let dir = suite("build: if [ -f Makefile ]; then make; fi\nrun: ./tetris\n");
    let script = "#!/bin/sh\ncat\n";
    let class = [("a/tetris/tetris", script), ("b/tetris-1", script), ("c.sh", script), ("d/tetris.py", "")];
    let class = grade(dir.write_members("class", &files("", &class)), "class").1;
    ["a", "b", "c"].iter().for_each(|id| is_right(&class, id, "was taken"));
    is_held(&class, "d", "needs-review", "tetris.py may be meant");
}

#[test]
fn a_folder_that_the_suite_names_is_not_an_enclosing_one() {
    for yaml in [
        "run: sh src/main.sh",
        "run: sh -c 'cd src && sh main.sh'",
        "run: sh -c 'sh src/*.sh'",
        "run: find src -type f -exec sh {} +",
        "files: [src/main.sh]\nrun: sh src/main.sh",
    ] {
        let dir = suite(yaml);
        let class =
            files("", &[("bare/src/main.sh", "echo right"), ("enclosed/lab/src/main.sh", "echo right")]);
        let class = grade(dir.write_members("class", &class), "class").1;
        is_right(&class, "enclosed", "from the folder lab\"");
        assert_eq!(find(&class, "bare")["hash"], find(&class, "enclosed")["hash"], "{yaml}");
    }
}

#[test]
fn what_the_code_refers_to_is_left_as_it_is() {
    let dir = suite("run: sh main.sh\n");
    let main = "test -f data.zip && . ./part-1.sh # not part.sh";
    dir.write_members("work", &files("", &[("main.sh", main), ("part-1.sh", "cat"), ("data.zip", "PK")]));
    dir.write("work/tests/main.sh", "").expect("pass").never_says("Note");
}

#[test]
fn the_games_examples_are_found_in_a_canvas_download() {
    for (case, example) in [
        ("freefall/laser/three-at-most", "freefall/correct"),
        ("ducks/part1-generate/one-block", "ducks/correct-two-files-centres"),
    ] {
        let upload = |(index, path): (usize, std::path::PathBuf)| {
            let name = path.file_name().unwrap().to_str().unwrap().replace('.', "-1.");
            member(&format!("exampleada_4471_99{index}_{name}"), std::fs::read(path).unwrap())
        };
        let example = files_under(repo(&format!("examples/{example}")).as_ref());
        TestDir::new()
            .write_members("class.zip", &example.into_iter().enumerate().map(upload).collect::<Vec<_>>())
            .run(&format!("check '{}' --submission class.zip --student 4471", repo(&format!("cases/{case}"))))
            .exits(0)
            .says("was taken as");
    }
}
