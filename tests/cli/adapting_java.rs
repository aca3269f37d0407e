//! Java as students' IDEs lay it out.

use crate::intake_downloads::{grade, is_held, is_right};
use crate::support::TestDir;

const SUITE: &str = "files: [Main.java]\nbuild: javac Main.java\nrun: java Main\nlimits: {cpu: 20s}\n";

fn class(head: &str, body: &str) -> String {
    format!("{head} {{ static public void\nmain(String... words) {{ {body} }} }}\n")
}

#[test]
fn a_project_with_packages_starts_as_the_suite_starts_it() {
    let dir = TestDir::with_suite(SUITE, &[("one", "", "right\n")]);
    let head = "\u{feff}package lab.one;\nimport lab.util.*;\npublic class Start";
    dir.write("class/ide/Lab/src/lab/one/Main.java", class(head, "lab.util.Aid.say();"))
        .write("class/ide/Lab/src/module-info.java", "module Lab {}")
        .write("class/ide/Lab/word.txt", "right\r\n")
        .write(
            "class/ide/Lab/src/lab/util/aid.java",
            "package lab.util; public class Aid { public static void say() { try { System.out.println(\
             new java.util.Scanner(new java.io.File(\"Word.txt\")).next()); } catch (Exception error) {} } }",
        );
    is_right(&grade(&dir, "class").1, "ide", "moved from lab.one, lab.util to the default package");
}

#[test]
fn the_stack_limit_is_javas_stack() {
    let dir = TestDir::with_suite(&SUITE.replace("cpu:", "stack: 64MiB, cpu:"), &[("one", "", "200000\n")]);
    let deep = "class Deep { static int go(int n) { return n == 0 ? 0 : 1 + go(n - 1); } }\n";
    dir.write("suite/one/expected-stderr.txt", "");
    dir.write("work/Main.java", class("public class Main", "System.out.println(Deep.go(200000));") + deep);
    dir.expect("pass");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn each_spelling_of_the_entry_point_is_marked_or_goes_to_a_person() {
    let dir = TestDir::with_suite(SUITE, &[("one", "", "right\n")]);
    let say = "System.out.println(\"right\");";
    dir.write("class/package/Main.java", class("package lab1; class Main", say))
        .write("class/own-name/Lab1.java", class("public class Lab1", say))
        .write("class/small/main.java", class("public class main", say))
        .write("class/nested/Main.java", class("class Outer { static class Inner", say) + "}")
        .write("class/elsewhere/Main.java", "class Main {} ".to_owned() + &class("class Other", say))
        .write("class/broken/Main.java", class("package lab1;\n\npublic class Main", "oops"));
    let marked = grade(&dir, "class").1;
    is_right(&marked, "package", "moved from lab1");
    is_right(&marked, "own-name", "started in the class Lab1");
    is_right(&marked, "small", "started in the class main");
    is_right(&marked, "nested", "Outer.Inner");
    is_held(&marked, "elsewhere", "needs-review", "the class Main has no");
    assert!(dir.read("out/feedback/broken.txt").contains("Main.java:4: error"));

    dir.write(
        "suite/suite.yaml",
        SUITE.replace("javac", "javac -d .").replace("java Main", "java -cp . course.Main"),
    );
    dir.write("work/Main.java", class("public class Main", say)).expect("pass");
}

#[test]
fn tests_copies_and_a_module_file_do_not_break_a_build_of_every_file() {
    let dir =
        TestDir::with_suite(&SUITE.replace("javac Main.java", "javac *.java"), &[("one", "", "right\n")]);
    let main = class("public class Main", "System.out.println(\"right\");");
    dir.write("class/ide/Main.java", &main)
        .write("class/ide/Old.java", &main)
        .write("class/ide/MainTest.java", "import org.junit.Test; class MainTest {}")
        .write("class/ide/module-info.java", "module lab {}");
    is_right(&grade(&dir, "class").1, "ide", "tests that need a library: MainTest.java");
}
