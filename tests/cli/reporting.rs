//! The report files, colour and progress.

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::support::{Run, SHELL_SUITE, TestDir};
use crate::terminal::Terminal;

const NAME: &str = "=1+1 \"Jo\", <b>|[x](y)*a*\x1b[31m\n#";

/// A class with a pass, a refusal, and a failure whose name and output are hostile.
fn hostile() -> (TestDir, Run) {
    let dir = TestDir::with_suite(
        &format!("{SHELL_SUITE}groups: {{g: {{points: 2}}}}"),
        &[("g/<one>&", "", "right\n"), ("g/two", "", "right\n")],
    );
    dir.write(
        &format!("class/{NAME}/text"),
        b"\x1b[2J\0]]><script>alert(1)</script>\n```\n\xff\xef\xbf\xbe\xc2\x9b\x07\n# heading\n",
    );
    dir.write(&format!("class/{NAME}/main.sh"), "cat text; cat text >&2")
        .write("class/ada/main.sh", "echo right")
        .write("class/bob.zip", "");
    let run = dir.run("grade suite class --out out");
    run.exits(1);
    (dir, run)
}

fn assert_inert(text: &str) {
    assert_eq!(text.chars().find(|&character| character.is_control() && character != '\n'), None, "{text}");
}

#[test]
fn hostile_output_and_names_are_text_in_the_terminal_and_in_json() {
    let (dir, graded) = hostile();
    let checked = Run::of(dir.command(&["check", "suite", "--submission", &format!("class/{NAME}")]));
    checked.says("<ESC>[2J<NUL>]]><script>alert(1)</script>").says("<0xFF><U+FFFE><U+009B><U+0007>");
    [&graded.stdout, &graded.stderr, &checked.stdout].into_iter().for_each(|text| assert_inert(text));
    std::fs::remove_dir_all(dir.path("out/cache")).unwrap();
    dir.snapshot("out").values().for_each(|(bytes, _)| assert_inert(str::from_utf8(bytes).unwrap()));
    assert_eq!(dir.json("out/results.json")["submissions"][0]["id"], NAME);
    assert!(dir.json("out/timings.json")["submissions"][1]["wall_seconds"].as_f64() > Some(0.0));
}

#[test]
fn junit_parses_strictly_and_has_what_ci_services_read() {
    let xml = hostile().0.read("out/junit.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let all = |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
    let root = document.root_element();
    assert_eq!(["tests", "failures", "errors"].map(|name| root.attribute(name).unwrap()), ["5", "2", "1"]);
    assert_eq!(
        ["testsuite", "testcase", "failure", "error", "script"].map(|tag| all(tag).count()),
        [3, 5, 2, 1, 0]
    );
    assert!(
        all("testsuite")
            .chain(all("testcase"))
            .all(|node| node.has_attribute("name") && node.has_attribute("time"))
    );
    assert!(
        all("failure").chain(all("error")).all(|node| node.has_attribute("message") && node.text().is_some())
    );
    assert_eq!(all("testcase").next().unwrap().attribute("name"), Some("g/<one>&"));
    assert!(all("failure").next().unwrap().text().unwrap().contains("<NUL>]]><script>"));
}

#[test]
fn markdown_gains_no_tag_link_cell_or_heading_from_a_student() {
    let markdown = hostile().0.read("out/summary.md");
    let (mut text, mut headings, mut cells) = (String::new(), 0, 0);
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. } | Tag::Emphasis) => {
                panic!("{event:?} in\n{markdown}")
            }
            Event::Start(Tag::Heading { .. }) => headings += 1,
            Event::Start(Tag::TableCell) => cells += 1,
            Event::Text(piece) => text += &piece,
            _ => {}
        }
    }
    assert_eq!((headings, cells), (3, 4 * 5 + 3 * 2), "{markdown}");
    assert!(
        text.contains("<b>|[x](y)*a*<ESC>[31m<LF>#marked0/2") && text.contains("<script>alert(1)</script>"),
        "{text}"
    );
}

#[test]
fn the_csv_has_no_formula_and_leaves_a_withheld_mark_blank() {
    let sheet = hostile().0.read("out/grades.csv");
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(sheet.as_bytes()).into_records();
    let rows: Vec<Vec<String>> = rows.map(|row| row.unwrap().iter().map(String::from).collect()).collect();
    assert_eq!(rows[0], ["id", "suite", "status", "score", "max", "mark", "group:g", "notes"]);
    assert_eq!(rows[1][0], "'=1+1 \"Jo\", <b>|[x](y)*a*<ESC>[31m<LF>#");
    assert_eq!(rows[2], ["ada", "suite", "marked", "2", "2", "2", "2", ""]);
    assert_eq!(rows[3][..7], ["bob", "suite", "refused", "", "2", "", ""]);
}

/// All that playmark writes to a terminal.
fn on_a_terminal(dir: &TestDir, arguments: &[&str], env: &[(&str, &str)]) -> String {
    let mut command = dir.command(arguments);
    command.envs(env.iter().copied());
    let mut terminal = Terminal::start(&command, 80, 24);
    terminal.exit_code();
    terminal.all_output()
}

#[test]
fn a_terminal_gets_colour_and_a_bar_and_ci_gets_plain_lines() {
    let (dir, piped) = hostile();
    piped.says("[3/3]").never_says("/6 cases");
    let grade = ["grade", "suite", "class"];
    let shown = on_a_terminal(&dir, &grade, &[]);
    assert!(shown.contains("/6 cases") && !shown.contains("[3/3]") && shown.contains("\x1b[32m"), "{shown}");
    assert!(!on_a_terminal(&dir, &grade, &[("NO_COLOR", "1")]).contains("\x1b[32m"));
    assert!(!on_a_terminal(&dir, &[&grade[..], &["--color", "never"]].concat(), &[]).contains("\x1b[32m"));
    let in_ci = on_a_terminal(&dir, &grade, &[("CI", "true")]);
    assert!(in_ci.contains("[3/3]") && !in_ci.contains("/6 cases"), "{in_ci}");
}

#[test]
fn colour_adds_nothing_that_the_plain_text_lacks() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", "count: 12\n")]);
    dir.write("work/main.sh", "echo count: 13");
    let coloured = dir.run("check suite --submission work --color always").stdout;
    assert!(coloured.contains("\x1b[7m\x1b[31m3\x1b[0m"), "{coloured:?}");
    assert_eq!(
        anstream::adapter::strip_str(&coloured).to_string(),
        dir.run("check suite --submission work").stdout
    );
}
