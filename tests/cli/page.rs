//! `index.html` and the feedback pages, in a real browser.

pub mod browser;
mod player;
mod tutoring;

use browser::Browser;
use serde_json::{Value, json};

use crate::support::{SHELL_SUITE, TestDir};

const IDS: &str = "#table tbody a";

/// Marks of 10, 4, 4 and 0 in `out/`, and a refusal.
fn small_class() -> TestDir {
    let dir = TestDir::with_suite(
        &format!("{SHELL_SUITE}groups: {{easy: {{points: 4}}, hard: {{points: 6}}}}"),
        &[("easy/one", "1\n", "1\n"), ("hard/two", "2\n", "2\n")],
    );
    for (id, program) in [("z1", "cat"), ("z2", "echo 1"), ("z10", "echo 1"), ("z3", "echo no")] {
        dir.write(&format!("class/{id}/main.sh"), program);
    }
    dir.write("class/z4.zip", "not an archive").run("grade suite class --out out").exits(1);
    dir
}

/// Changes the stored results, and draws them in `again/incomplete/`. Only an incomplete run is not marked afresh.
fn redraw(dir: &TestDir, change: impl FnOnce(&mut Value)) {
    let mut results = dir.json("out/results.json");
    change(&mut results);
    results["complete"] = json!(false);
    dir.write("changed.json", results.to_string()).run("report changed.json --out again").exits(3);
}

#[test]
fn a_class_is_sorted_searched_and_read_by_keyboard_alone() {
    let (dir, mut browser) = (small_class(), Browser::start());
    redraw(&dir, |results| {
        results["roll"] =
            json!({"without_submission": ["z9"], "without_student": ["z3"], "remarks": ["z3 is near Z3."]});
        let z2 = &mut results["submissions"][2];
        z2["student"] = json!({"name": "Zoë Example"});
        z2["handed_in"] = json!({"at": "2026-03-02T09:30:00Z"});
        z2["working"] =
            json!([{"kind": "late", "what": "1 day late: less 1", "reason": "No extension", "total": 3}]);
        z2["mark"] = json!(3);
        z2["notes"] = json!(["`Main.sh` was renamed"]);
        z2["diagnoses"] =
            json!([{"mistake": "always-one", "hint": "Read the input.", "cases": ["hard/two"]}]);
    });
    browser.open(&dir.path("again/incomplete/index.html"), "");
    assert_eq!(browser.texts(".figures dd"), ["4.25", "3.5", "0", "10"]);
    assert_eq!(browser.texts(".chart b").concat(), "1001100001");
    assert_eq!(browser.texts("#most-failed li"), ["hard/two 3", "easy/one 1"]);
    assert_eq!(browser.texts("#first-failures b"), ["2", "1"]);
    assert_eq!(browser.texts("#mistakes li"), ["always-one Read the input. 1"]);
    assert_eq!(browser.texts("#attention .tag"), ["Refused", "No student", "No submission", "Gradebook"]);
    assert_eq!(browser.texts("#attention .names"), ["z4", "z3", "z9"]);
    assert_eq!(browser.texts("#table tbody tr")[2], "z2 late Zoë Example 3 1/2 4 0");
    assert_eq!(browser.texts("#table .h4"), ["0"; 4]);

    browser
        .tab_to("#first-failures .pick")
        .press(&["Enter"])
        .shows("#count", "2 of 5 students with the same first");
    assert_eq!(browser.texts(IDS), ["z10", "z2"]);
    browser.press(&["Escape"]).tab_to("thead button").press(&["Enter"]);
    assert_eq!(browser.texts(IDS), ["z1", "z2", "z3", "z4", "z10"]);
    assert_eq!(browser.press(&["Tab", "Tab", "Enter"]).texts(IDS), ["z3", "z2", "z10", "z1", "z4"]);
    assert_eq!(browser.press(&[" "]).texts(IDS), ["z1", "z10", "z2", "z3", "z4"]);
    assert_eq!(browser.texts("[aria-sort=descending]"), ["Mark of 10"]);

    assert_eq!(browser.press(&["/", "Z", "O", "E"]).texts(IDS), ["z2"]);
    browser
        .press(&["Enter"])
        .shows("h1:focus", "Zoë Example")
        .shows(".top", "z2 Handed in on 2 Mar 2026 at 09:30:00 UTC 3 / 10");
    browser.shows(".working", "1 day late: less 1 No extension 3 Mark, out of 10 3");
    browser
        .shows(".sheet", "Main.sh was renamed")
        .shows(".hint", "Read the input.")
        .shows(".diff", "− 2 + 1");
    browser.press(&["Escape"]).shows("a:focus", "z2").press(&["Escape", "ArrowDown", "ArrowDown", "Enter"]);
    browser
        .shows("h1", "z10")
        .press(&["p"])
        .shows("#position", "1 of 5")
        .press(&["n"])
        .shows("#position", "2 of 5");

    let fits = "document.documentElement.scrollWidth <= innerWidth";
    assert_eq!(browser.resize(360).eval(fits), true);
    assert_eq!(browser.press(&["Escape"]).shows("h1", "suite").eval(fits), true);

    a_large_class_is_listed_a_page_at_a_time(&dir, &mut browser);
    part_of_a_class_has_a_banner(&dir, &mut browser);
    browser.assert_quiet();
}

fn a_large_class_is_listed_a_page_at_a_time(dir: &TestDir, browser: &mut Browser) {
    redraw(dir, |results| {
        let like = |number: usize| {
            let mut marked = results["submissions"][usize::from(number < 129)].clone();
            marked["id"] = json!(format!("s{number:03}"));
            marked
        };
        results["submissions"] = (0..130).map(like).collect();
    });
    assert_eq!(browser.resize(1280).open(&dir.path("again/incomplete/index.html"), "").texts(IDS).len(), 100);
    assert_eq!(browser.press(&["/"]).type_in("s12").texts(IDS).len(), 10);
    browser
        .press(&["Escape"])
        .tab_to("th:nth-child(2) button")
        .press(&["Enter", "Enter"])
        .shows("[aria-sort=descending]", "Mark");
    assert_eq!(browser.texts(IDS)[..2], ["s129", "s000"]);
    browser.eval("document.querySelector('#more').click()");
    assert_eq!(browser.shows("a:focus", "s099").texts(IDS).len(), 130);
}

fn part_of_a_class_has_a_banner(dir: &TestDir, browser: &mut Browser) {
    dir.run("grade suite class --shard 1/2 --filter 'easy/*' --out shard");
    browser
        .open(&dir.path("shard/index.html"), "")
        .shows(".banner", "shard 1 of 2")
        .shows(".banner", "Only some");
    assert!(browser.open(&dir.path("out/index.html"), "").shows("h1", "suite").texts(".banner").is_empty());
    browser.open(&dir.path("again/incomplete/index.html"), "#student/s000");
    browser.shows("h1", "s000").shows(".banner", "Do not publish its marks");
}

#[test]
fn hostile_names_and_output_are_shown_as_text() {
    const OUTPUT: &[u8] =
        b"</script><script>hit=1</script>\n]]><!--<img src=x onerror=hit=1>\n\0\x1b[2J\xe2\x80\xae\xff&lt;\n";
    const SHOWN: &str =
        "</script><script>hit=1</script> ]]><!--<img src=x onerror=hit=1> <NUL><ESC>[2J<U+202E><0xFF>&lt;";
    let names = [
        ("\"'><img src=x onerror=hit=1>", "\"'><img src=x onerror=hit=1>"),
        ("<!--<script>", "<!--<script>"),
        ("=1+1", "=1+1"),
        ("__proto__", "__proto__"),
        ("constructor", "constructor"),
        ("table", "table"),
        ("x\u{202e}y\x1b[31m\n]]>#%41", "x<U+202E>y<ESC>[31m<LF>]]>#%41"),
    ];
    let dir = TestDir::with_suite(SHELL_SUITE, &[("<b>/\"<i>&", "", "right\n")]);
    for (name, _) in names {
        dir.write(&format!("class/{name}/text"), OUTPUT)
            .write(&format!("class/{name}/main.sh"), "cat text; cat text >&2");
    }
    dir.run("grade suite class --out out").exits(0);
    redraw(&dir, |results| {
        let text = "</script><img src=x>\0\u{202e}";
        results["roll"] = json!({"without_submission": [text], "without_student": [], "remarks": [text]});
        for marked in results["submissions"].as_array_mut().unwrap() {
            marked["student"] = json!({"name": text, "other_ids": [text]});
            marked["notes"] = json!([text]);
            marked["failures"][0]["for_staff"] = json!(["Staff only"]);
            marked["working"] = json!([{"kind": "late", "what": text, "reason": text, "total": 0}]);
            marked["diagnoses"] = json!([{"mistake": text, "hint": text, "cases": ["<b>/\"<i>&"]}]);
        }
    });

    let mut browser = Browser::start();
    let assert_inert = |browser: &mut Browser| {
        let signs = "[typeof hit, document.images.length, /[\\0\\x1b\\u202e\\ufffd]/.test(document.body.textContent)]";
        assert_eq!(browser.eval(signs), json!(["undefined", 0, false]));
    };
    browser.open(&dir.path("again/incomplete/index.html"), "").shows("#most-failed", "<b>/\"<i>&");
    assert_eq!(browser.texts(IDS), names.map(|(_, shown)| shown));
    assert_eq!(browser.press(&["/"]).type_in("__proto__").texts(IDS), ["__proto__"]);
    browser.press(&["Escape", "Enter"]);
    for (_, shown) in names {
        browser
            .shows(".sheet .top", shown)
            .shows("h1", "</script><img src=x><NUL><U+202E>")
            .shows(".quote", SHOWN);
        assert_inert(browser.shows(".diff", "</script><script>hit=1</script>"));
        browser.shows(".quote", "Staff only").press(&["n"]);
    }
    let feedback = browser.eval("document.querySelector('#feedback').getAttribute('href')");
    browser.open(&dir.path(&format!("again/incomplete/{}", feedback.as_str().unwrap())), "");
    assert_inert(browser.shows(".top", names[6].1).shows(".quote", SHOWN));
    assert_eq!(browser.eval("document.body.textContent.includes('Staff only')"), false);
    browser.assert_quiet();

    // Were any text to get through as markup, the page's policy would still not run it.
    browser.eval("document.body.append(Object.assign(document.createElement('script'), {text: 'hit = 1'}))");
    assert_inert(&mut browser);
    assert!(json!(browser.complaints()).to_string().contains("Content Security Policy"));
}
