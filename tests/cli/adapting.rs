//! What worked on the student's own computer is marked here, or goes to a person.

use crate::downloads::{Member, member, zip};
use crate::intake_downloads::{grade, ids, is_held, is_right};
use crate::support::{TestDir, find};

pub fn utf_16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn suite(yaml: &str) -> TestDir {
    TestDir::with_suite(yaml, &[("one", "", "café\n")])
}

fn c_program(top: &str, body: &str) -> String {
    format!("#include <stdio.h>\r\n{top}\r\nint main(void) {{ {body} }}\r\n")
}

#[test]
fn source_code_is_read_as_windows_editors_save_it() {
    let dir = suite("files: [main.sh]\nrun: sh main.sh\n");
    let script = "if true; then\r\necho café\r\nfi\r\n";
    let russian = "# Эта программа печатает одно слово и сразу завершает работу\nprintf 'caf\\303\\251\\n'\n";
    dir.write("class/crlf/main.sh", script)
        .write("class/cr/main.sh", script.replace('\n', ""))
        .write("class/bom/main.sh", format!("\u{feff}{script}"))
        .write("class/wide/main.sh", utf_16(script))
        .write("class/western/main.sh", encoding_rs::WINDOWS_1252.encode(script).0)
        .write("class/russian/main.sh", encoding_rs::WINDOWS_1251.encode(russian).0)
        .write("class/data/main.sh", "read word < word.txt; test $word = x && echo café")
        .write("class/data/word.txt", "x\r\n")
        .write("class/unmarked/main.sh", &utf_16("exit 1")[2..])
        .write("class/wrong/main.sh", utf_16("echo tea\r\n"));
    let before = dir.snapshot("class");
    let class = grade(&dir, "class").1;
    for (id, note) in [
        ("crlf", "main.sh had Windows line ends"),
        ("cr", "had CR line ends"),
        ("bom", "byte order mark"),
        ("wide", "UTF-16"),
        ("western", "windows-1252"),
        ("russian", "windows-1251"),
        ("data", "word.txt had Windows line ends"),
    ] {
        is_right(&class, id, note);
    }
    is_held(&class, "unmarked", "needs-review", "main.sh holds NUL bytes");
    assert_eq!(find(&class, "wrong")["score"], 0);
    assert_eq!(dir.snapshot("class"), before);
}

#[test]
fn python_keeps_the_encoding_that_it_states_and_the_modules_that_it_imports() {
    let dir = suite("files: [main.py, aid.py]\nrun: python3 main.py\n");
    dir.write("class/stated/main.py", b"# coding: latin-1\nprint('caf\xe9')\n")
        .write("class/stated/aid.py", "")
        .write("class/renamed/main.py", b"import Aid # Zo\xeb\n")
        .write("class/renamed/Aid.py", "print('café')");
    let class = grade(&dir, "class").1;
    is_right(&class, "stated", "");
    is_right(&class, "renamed", "Aid.py was also kept");
}

#[test]
fn a_mended_file_is_adapted_too() {
    let dir = suite("files: [main.sh]\nrun: sh main.sh\n");
    dir.write("class/ada/main.sh", utf_16("true\r\necho tea\r\n"));
    dir.write("repairs/ada/main.sh", utf_16("true\r\necho café\r\n"));
    let class = grade(&dir, "class --repairs repairs").1;
    is_right(&class, "ada", "UTF-16");
    assert!(find(&class, "ada")["repairs"][0]["diff"].to_string().contains("tea"));
}

#[test]
fn a_name_in_code_finds_its_file_whatever_its_capitals() {
    let dir = suite("files: [a.c]\nbuild: if [ -f Makefile ]; then make; else gcc -o a *.c; fi\nrun: ./a\n");
    let (header, plain) = ("#define WORD \"café\"\n", c_program("", "puts(\"café\");"));
    let reader = c_program("", "char b[9]; fputs(fgets(b, 9, fopen(\"Words.TXT\", \"r\")), stdout);");
    dir.write("suite/one/words.txt", "café\n")
        .write(
            "class/header/a.c",
            utf_16(&c_program("#include <Math.h>\n#include \"Lib\\Aid.h\"", "puts(WORD);")),
        )
        .write("class/header/lib/aid.h", header)
        .write("class/data/a.c", reader)
        .write("class/make/a.c", &plain)
        .write("class/make/Makefile", "all: A.o\r\n\tgcc -o a A.o\r\n-include *.d\r\n")
        .write("class/make/a.d", "a.o: a.c C:/MinGW/include/stdio.h\n")
        .write("class/option/a.c", &plain)
        .write("class/option/-aid.c", "int aid;")
        .write("class/windows/a.c", c_program("#include <conio.h>", "puts(\"café\");"));
    let class = grade(&dir, "class").1;
    is_right(&class, "header", "Math.h as math.h");
    is_right(&class, "data", "Words.TXT as words.txt");
    is_right(&class, "make", "an earlier build made them: a.d");
    is_right(&class, "option", "-aid.c was taken as _aid.c");
    is_held(&class, "windows", "needs-review", "a.c uses conio.h");
}

#[test]
fn a_windows_name_counts_only_where_the_program_needs_windows_for_it() {
    let dir = suite("files: [a.c]\nbuild: gcc -o a *.c\nrun: ./a\n");
    let wrong = [
        ("comment", "// #include <conio.h>\n/* not\nscanf_s(x) */", ""),
        ("string", "", r#"puts("\" strrev(s) or <windows.h>");"#),
        ("variable", "char strrev[9];", ""),
        ("function", "char *strrev(char *s)\n{ return s; }", "strrev(0);"),
        ("macro", "#define scanf_s scanf", r#"scanf_s("x");"#),
        ("helper", "char *strupr(char *);", "strupr(0);"),
        ("header", "#include \"process.h\"", ""),
    ];
    let held = [
        ("call", "// Don't\nchar *strrev(char *);", "putchar('\"'); if (strrev(0)) { }", "strrev"),
        ("quoted", "#include \"process.h\"", "", "process.h"),
        ("capitals", "# include<Windows.h> // for Sleep", "", "Windows.h"),
    ];
    for (id, top, body) in wrong.into_iter().chain(held.map(|(id, top, body, _)| (id, top, body))) {
        dir.write(&format!("class/{id}/a.c"), c_program(top, body));
    }
    dir.write("class/helper/aid.c", "char *strupr(char *s) { return s; }")
        .write("class/header/process.h", "\n");
    let class = grade(&dir, "class").1;
    for (id, ..) in wrong {
        assert_eq!(find(&class, id)["score"], 0, "{}", find(&class, id));
    }
    for (id, _, _, name) in held {
        is_held(&class, id, "needs-review", &format!("a.c uses {name}, which only Windows has"));
    }

    let dir = suite("files: [a.py]\nrun: python3 a.py\n");
    dir.write("class/words/a.py", "# import msvcrt\n\"\"\"It's\nwinreg\"\"\"\nprint('winsound')\n")
        .write("class/own/a.py", "import winsound\n")
        .write("class/own/winsound.py", "pass\n")
        .write("class/import/a.py", "try:\n    import msvcrt\nexcept ImportError:\n    pass\n");
    let class = grade(&dir, "class").1;
    assert_eq!(["words", "own"].map(|id| find(&class, id)["score"].as_f64()), [Some(0.0); 2]);
    is_held(&class, "import", "needs-review", "a.py uses msvcrt");
}

#[test]
fn files_that_the_student_never_built_do_not_break_the_build() {
    let dir = suite("files: [a.c]\nbuild: gcc -o a *.c\nrun: ./a\n");
    let plain = c_program("", "puts(\"café\");");
    dir.write("class/copy/a.c", &plain)
        .write("class/copy/a_old.c", c_program("", "puts(\"tea\");"))
        .write("class/selection/a.c", &plain)
        .write("class/selection/tempCodeRunnerFile.c", "puts(")
        .write("class/folder/a.c", &plain)
        .write("class/folder/a/Debug/a.log", "")
        .write("class/helper/a.c", c_program("void aid(void);", "aid();"))
        .write("class/helper/aid.c", "#include <stdio.h>\n// for main()\nvoid aid(void) { puts(\"café\"); }");
    let class = grade(&dir, "class").1;
    is_right(&class, "copy", "cannot be built together with a.c: a_old.c");
    is_right(&class, "selection", "an editor made them");
    is_right(&class, "folder", "the folder a was left out");
    is_right(&class, "helper", "");
}

#[test]
fn what_only_the_students_own_computer_has_goes_to_a_person() {
    let dir = suite("files: [a.c]\nbuild: gcc -o a a.c\nrun: ./a\n");
    dir.write("class/maths/a.c", c_program("#include <math.h>", "return sqrt(getchar());"))
        .write("class/void/a.c", "#include <stdio.h>\nvoid main() { puts(\"café\"); }")
        .write("class/typo/a.c", c_program("#include <math.h>", "return sqrt(getchar()) + sqtr(2);"));
    let class = grade(&dir, "class").1;
    is_held(&class, "maths", "needs-review", "`sqrt` from the maths library");
    is_held(&class, "void", "needs-review", "`void main`");
    assert_eq!(find(&class, "typo")["score"], 0);

    let dir = suite("files: [main.py]\nrun: python3 main.py\n");
    dir.write("class/package/main.py", "import colourful_text")
        .write("class/data/main.py", "import os\nprint(open(os.path.join('Data', 'w.txt')).read())")
        .write("class/data/data/w.txt", b"caf\xe9")
        .write("class/stated/main.py", "print(open('w.txt', encoding='latin-1').read())")
        .write("class/stated/w.txt", b"caf\xe9");
    let class = grade(&dir, "class").1;
    is_held(&class, "package", "needs-review", "`colourful_text`, which is neither in the submission nor");
    is_right(&class, "data", "Data as data");
    is_right(&class, "stated", "");
}

#[test]
fn a_name_that_the_program_prints_is_not_changed() {
    let dir = TestDir::with_suite("run: sh main.sh\n", &[("one", "", "MAIN.SH\n")]);
    dir.write("work/main.sh", "echo MAIN.SH").expect("pass");
}

#[test]
fn what_tools_leave_behind_is_left_out() {
    let dir = suite("files: [main.sh]\nrun: sh main.sh\n");
    let work = |others: Vec<Member>| zip(&[vec![member("lab/main.sh", "echo café")], others].concat());
    let many = |folder: &str| {
        Vec::from_iter((0..5001).map(|number| member(&format!("lab/{folder}/big/{number}"), "")))
    };
    dir.write("class/npm.zip", work(many("node_modules")));
    dir.write(
        "class/cached.zip",
        work(vec![member("lab/.ipynb_checkpoints/main.sh", ""), member("lab/__pycache__/a.pyc", "")]),
    );
    dir.write("w/main.sh", "echo café").write("w/env/pyvenv.cfg", "").write("w/env/bin/activate", "");
    dir.write("w/env/lib/python3/site-packages/pip/main.sh", "");
    let mut tar = tar::Builder::new(Vec::new());
    tar.append_dir_all("lab", dir.path("w")).unwrap();
    let mut link = tar::Header::new_gnu();
    link.set_entry_type(tar::EntryType::Symlink);
    link.set_size(0);
    tar.append_link(&mut link, "lab/env/bin/python", "python3").unwrap();
    dir.write("class/linked.tar", tar.into_inner().unwrap());
    dir.write("class/needy/main.sh", "exit 1").write("class/needy/aid.py", "import numpy as np");
    dir.write("class/needy/.venv/Lib/site-packages/numpy/__init__.py", "");
    let class = grade(&dir, "class").1;
    is_right(&class, "npm", "as tools made them: lab/node_modules");
    is_right(&class, "cached", "__pycache__");
    is_right(&class, "linked", "lab/env/bin");
    is_held(&class, "needy", "needs-review", "the package numpy");
}

#[test]
fn a_number_that_canvas_put_before_the_first_dot_is_taken_off() {
    let dir = suite("files: [my.main.sh]\nrun: sh my.main.sh\n");
    dir.write("class/one_5101_9001_my-1.main.sh", "cat words.v2.txt")
        .write("class/one_5101_9002_words-1.v2.txt", "café\n")
        .write("class/two_5102_9003_my.main.sh", "echo tea")
        .write("class/two_5102_9004_my-2.main.sh", "echo café");
    let class = grade(&dir, "class").1;
    is_right(&class, "5101", "words-1.v2.txt was taken as words.v2.txt");
    is_right(&class, "5102", "my-2.main.sh was uploaded later");
}

#[test]
fn the_number_in_a_teams_name_is_no_user_id() {
    for names in [
        ["team_101_4471_99001_main.sh", "team_102_4473_99003_main.sh"],
        ["lab_1001_4471_99001_main.sh", "lab_1002_4473_99003_main.sh"],
        ["red_101_4471_99001_main.sh", "blue_102_4473_99003_main.sh"],
        ["ada_4471_99001_5123456_main.sh", "bob_4473_99003_5123457_main.sh"],
    ] {
        let dir = suite("run: sh main.sh\n");
        dir.write_members("class", &names.map(|name| member(name, "echo café")));
        assert_eq!(ids(&grade(&dir, "class").1), ["4471", "4473"], "{names:?}");
    }
}

#[test]
fn a_blackboard_download_may_be_in_any_language() {
    for word in ["poging", "försök", "尝试"] {
        let dir = suite("run: sh main.sh\n");
        let stem = format!("Lab_1_u_1_{word}_2026-03-01-16-30-00");
        let list = format!("Bestanden:\n\tOorspronkelijk: my aid.sh\n\tBestandsnaam: {stem}_my20aid.sh\n");
        dir.write(&format!("class/{stem}.txt"), format!("Naam: Aa One (u_1)\n{list}"))
            .write(&format!("class/{stem}_main.sh"), "sh 'my aid.sh'")
            .write(&format!("class/{stem}_my20aid.sh"), "echo café");
        is_right(&grade(&dir, "class").1, "u_1", "");
    }
}

#[test]
fn the_log_names_each_file_that_is_adapted_or_left_out() {
    let dir = suite("files: [main.sh]\nrun: sh main.sh\n");
    dir.write("class/ada/lab/Main.sh", "echo café\r\n").write("class/ada/lab/.DS_Store", "");
    (0..10).for_each(|number| _ = dir.write(&format!("class/ada/{number}.pdf"), ""));
    let run = dir.run("-v grade suite class");
    run.exits(0).says("ada: lab/.DS_Store was left out").says("ada: 9.pdf was left out");
    run.says("ada: Main.sh was moved to main.sh").says("ada: main.sh had Windows line ends");
}
