//! The words for a wrong line, for a common error, and for a reference that cannot be blessed.

use crate::support::{C_SUITE, SHELL_SUITE, TestDir};

#[test]
fn a_difference_is_named_by_its_whole_word_or_number() {
    for (expected, printed, words) in [
        ("Total: 1250", "Total: 1350", "column 9: expected `1250`, got `1350`"),
        ("Total: 1250", "Total: 125", "expected `1250`, got `125`"),
        ("It is -3.50.", "It is 3.50.", "expected `-3.50`, got `3.50`"),
        ("1,250 in all", "1,350 in all", "expected `1,250`, got `1,350`"),
        ("Hello, world!", "Hello, World!", "expected `world`, got `World`"),
        ("Done.", "Done!", "expected `.`, got `!`"),
        ("a b", "ab", "expected a space, got `b`"),
        ("Größe", "Grüße", "so `Grüße` instead of `Größe`"),
        ("café", "cafe\u{301}", "expected `é` (U+00E9), got `e` followed by the combining mark U+0301"),
        ("cafe\u{301}", "café", "-cafe<U+0301>"),
        ("e\u{301}", "e\u{300}", "expected the combining mark U+0301, got the combining mark U+0300"),
    ] {
        let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", expected)]);
        dir.write("work/main.sh", format!("echo '{printed}'")).expect("wrong-output").says(words);
    }
}

#[test]
fn each_python_error_gets_its_own_sentence() {
    let cases = [("a", "0\n", ""), ("b", "x\n", ""), ("c", "1\n", "")];
    let dir = TestDir::with_suite("run: python3 main.py", &cases);
    let (run, marked) = dir.write("work/main.py", "n = int(input())\n1 / n\ninput()").check("--explain all");
    run.says("At line 1 of `main.py`, `int()` was given text")
        .says("At line 2 of `main.py`, the program divided by zero.")
        .says("At line 3 of `main.py`, the program asked for more input");
    assert_eq!(marked["failures"][0]["evidence"][0]["kind"], "text");
}

#[test]
fn javas_errors_are_explained_and_keep_their_layout() {
    let dir = TestDir::with_suite(
        "build: javac Main.java\nrun: java Main\nlimits: {cpu: 20s}",
        &[("one", "4\n5\n", "9\n")],
    );
    let source = "class Main {\n\tstatic int next() { return new java.util.Scanner(System.in).nextInt(); }\n\
                  \tpublic static void main(String[] words) { System.out.println(next() + next()); }\n}";
    dir.write("work/Main.java", source)
        .expect("bad-exit")
        .says("At line 2 of `Main.java`, a `Scanner`")
        .says("make a single `Scanner`")
        .never_says("<TAB>");
    let run = dir.write("work/Main.java", source.replace("+ next()", "+ nxt()")).expect("build-failed");
    run.says("At line 3 of `Main.java`, the program uses a name that has not been declared");
    let column = |text: &str| run.stdout.lines().find_map(|line| line.find(text)).unwrap();
    assert!(column("nxt());") > 70 && column("nxt());") == column("^"), "{run}");
}

#[test]
fn common_errors_in_c_are_explained() {
    let dir = TestDir::with_suite(C_SUITE, &[("one", "", "")]);
    dir.write("work/main.c", "int main(void) {\n  return 0\n}")
        .expect("build-failed")
        .says("expected a semicolon");
    dir.write("work/main.c", "int mian(void) { return 0; }")
        .expect("build-failed")
        .says("has no `main` function");
    dir.write_c("work/main.c", "char *text = malloc(1); free(text); free(text);")
        .expect("crash")
        .says("called `free` twice");
}

#[test]
fn bless_advises_on_the_real_cause() {
    let dir = TestDir::with_suite(
        "reference: solution\nrun: python3 main.py\nlimits: {cpu: 500ms}",
        &[("one", "", "")],
    );
    for (source, words) in [
        ("import random\nprint(random.random())", "`random: seeded`"),
        ("print(hash('a'))", "hash order"),
        ("for n in range(10 ** 9): pass", "raise `cpu` under `limits`"),
        (
            "import os\nfor n in range(10 ** 9 * int(os.environ['PYTHONHASHSEED'])): pass",
            "raise `cpu` under `limits`",
        ),
        ("print(1 / 0)", "divided by zero"),
    ] {
        let run = dir.write("suite/solution/main.py", source).run("bless suite");
        run.exits(1).says(words).never_says("clock: seeded").never_says("exit: recorded");
    }
}
