//! `prompts: ignore`, on programs in several languages.

use crate::support::{TestDir, find, verdicts};

const SUITE: &str = "reference: solution\nbuild: sh build.sh\nrun: sh run.sh\nlimits: {cpu: 20s}\ncompare: {prompts: ignore}\n";
const REFERENCE: &str = "a = int(input('First: '))\nb = int(input('Second: '))\nprint('Sum:', a + b)\n";

fn write_program(dir: &TestDir, folder: &str, file: &str, source: &str) {
    let (build, run) = match file.rsplit('.').next().unwrap() {
        "c" => ("gcc -w -o main main.c", "./main"),
        "cpp" => ("g++ -o main main.cpp", "./main"),
        "java" => ("javac Main.java", "java Main"),
        "js" => ("", "node main.js"),
        _ => ("", "python3 main.py"),
    };
    dir.write(&format!("{folder}/{file}"), source)
        .write(&format!("{folder}/build.sh"), build)
        .write(&format!("{folder}/run.sh"), format!("exec {run}"));
}

fn blessed(file: &str, reference: &str, input: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", SUITE).write("suite/one/input.txt", input);
    write_program(&dir, "suite/solution", file, reference);
    dir.run("bless suite").exits(0);
    dir
}

/// Each program is right if its name starts with `right`.
fn assert_marked_as_named(dir: &TestDir, suite: &str, programs: &[(&str, &str, &str)]) {
    programs
        .iter()
        .for_each(|(name, file, source)| write_program(dir, &format!("class/{name}"), file, source));
    dir.run(&format!("grade {suite} class --out marks")).exits(0);
    let results = dir.json("marks/results.json");
    for (name, ..) in programs {
        let marked = find(&results["submissions"], name);
        assert_eq!(verdicts(marked) == ["pass"], name.starts_with("right"), "{marked:#}");
    }
}

fn in_c(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ int a, b; {body} }}\n")
}

#[test]
fn prompts_may_be_in_a_programs_own_words_in_a_students_copy_too() {
    let dir = blessed("main.py", REFERENCE, "3\n4\n");
    assert_eq!(dir.read("suite/one/expected.txt"), "{{prompt: First:}}\n{{prompt: Second:}}\nSum: 7\n");
    dir.run("pack student suite --out copy").exits(0);
    let unflushed =
        r#"printf("a? "); scanf("%d", &a); printf("b? "); scanf("%d", &b); printf("Sum: %d\n", a + b);"#;
    let node = "const rl = require('readline').createInterface({input: process.stdin, output: process.stdout});\n\
                rl.question('x = ', a => rl.question('y = ', b => { console.log('Sum:', +a + +b); rl.close(); }));";
    assert_marked_as_named(
        &dir,
        "copy",
        &[
            (
                "right-c",
                "main.c",
                &in_c(&format!(r#"{unflushed} printf("Press Enter to exit"); getchar();"#)),
            ),
            ("right-node", "main.js", node),
            ("right-silent", "main.py", "print('Sum:', int(input()) + int(input()))"),
            (
                "right-all-first",
                "main.py",
                "import sys\nprint('Sum:', sum(map(int, sys.stdin)))\ninput('Press Enter')",
            ),
            ("right-pause", "main.py", &format!("{REFERENCE}input('\\nHit return when done')")),
            ("right-pause-in-dutch", "main.py", &format!("{REFERENCE}input('Klaar? ')")),
            ("wrong-sum", "main.py", "print('Sum:', input('One: ') + input('Two: '))"),
            ("wrong-before-pause", "main.py", "input(); input(); input('Sum: 70')"),
            ("wrong-extra-read", "main.py", &format!("{REFERENCE}int(input('First: '))")),
        ],
    );
    dir.run("check copy --submission class/wrong-sum")
        .exits(1)
        .says("expected `7`, got `34`")
        .says("as a terminal would show it: | One: 3 | Two: 4 | Sum: 34")
        .fits_80_columns();
}

#[test]
fn prompts_are_found_between_values_on_one_line() {
    let prompting = |first: &str, second: &str| {
        in_c(&format!(
            r#"printf("{first}"); scanf("%d", &a); printf("{second}"); scanf("%d", &b); printf("Sum: %d\n", a + b);"#
        ))
    };
    let dir = blessed("main.c", &prompting("Width: ", "Height: "), "3 4\n");
    assert_marked_as_named(
        &dir,
        "suite",
        &[
            ("right-c", "main.c", &prompting("w?\\n", "h?\\n")),
            ("right-line", "main.py", "print('Sum:', sum(map(int, input('Both: ').split())))"),
            (
                "right-one-read",
                "main.py",
                "import os\nos.write(1, b'> ')\nprint('Sum:', sum(map(int, os.read(0, 99).split())))",
            ),
            ("wrong-label", "main.py", "input('Both: '); print(7)"),
        ],
    );
}

#[test]
fn bless_keeps_marks_that_staff_have_changed_and_a_long_input_is_refused() {
    let dir = blessed("main.py", REFERENCE, "3\n4\n");
    dir.write("suite/one/expected.txt", "{{prompt: any}}\n{{prompt}}\nSum: 7\n");
    dir.run("bless suite --check").exits(0);
    dir.write("suite/one/input.txt", "3\n5\n").run("bless suite --check").exits(1).says("Sum: 8");
    dir.write("suite/one/input.txt", "1\n".repeat(10_001))
        .run("bless suite")
        .exits(2)
        .says("input.txt:10001:");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn java_and_cpp_may_have_their_own_prompts() {
    let dir = blessed("main.py", REFERENCE, "3\n4\n");
    let java = |print: &str, sign: &str| {
        format!(
            r#"public class Main {{ public static void main(String[] args) {{ var in = new java.util.Scanner(System.in);
               System.out.{print}("Give a number: "); int a = in.nextInt();
               System.out.{print}("And one more"); int b = in.nextInt(); in.nextLine();
               System.out.println("Sum: " + (a {sign} b)); System.out.{print}("Press Enter to quit."); in.nextLine(); }} }}"#
        )
    };
    let cpp = r#"#include <iostream>
                 int main() { std::ios::sync_with_stdio(false); int a, b; std::cout << "A: "; std::cin >> a;
                 std::cout << "B: "; std::cin >> b; std::cout << "Sum: " << a + b << "\n"; }"#;
    assert_marked_as_named(
        &dir,
        "suite",
        &[
            ("right-print", "Main.java", &java("print", "+")),
            ("right-println", "Main.java", &java("println", "+")),
            ("wrong-println", "Main.java", &java("println", "*")),
            ("right-cpp", "main.cpp", cpp),
        ],
    );
}
