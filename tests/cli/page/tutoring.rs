//! What a head tutor does with the pages: finding students, following a case, and printing.

use serde_json::json;

use super::browser::Browser;
use super::{IDS, redraw, small_class};
use crate::marks::HEAD;
use crate::support::TestDir;

#[test]
fn late_and_adjusted_students_are_found_and_a_class_is_printed_whole() {
    let (dir, mut browser) = (small_class(), Browser::start());
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + "\nlate: {deduct: 1 per day}\n");
    let times = ["z1", "z2", "z3"].map(|id| format!("{id},2026-03-01 09:00\n")).concat();
    dir.write("times.csv", format!("student,time\n{times}z10,2026-03-02 09:00\n"));
    dir.write("appeals.csv", format!("{HEAD}z2,hard,set,50%,Half right\n"));
    let records =
        "--deadline '2026-03-01 10:00' --zone Europe/Paris --handed-in times.csv --adjust appeals.csv";
    dir.run(&format!("grade suite class --out out {records}")).exits(1);

    browser.open(&dir.path("out/index.html"), "").shows("#table thead", "Mark of 10");
    assert_eq!(browser.texts(".tools .pick"), ["adjusted 1", "late 1"]);
    assert_eq!(
        browser.tab_to(".tools .pick").press(&["Enter"]).texts("#table tbody tr"),
        ["z2 adjusted 7 1/2 4 3*"]
    );
    browser
        .press(&["Enter"])
        .shows(".groups", "hard adjusted from 0 0/1 3/6")
        .press(&["Escape"])
        .shows("a:focus", "z2");
    assert_eq!(browser.press(&["Escape"]).type_in("late").texts(IDS), ["z10"]);
    browser
        .press(&["Enter"])
        .shows(".working", "23 hours late")
        .shows(".top", "Handed in at 2026-03-02 09:00");
    browser.shows(".top", "due at 2026-03-01 10:00");

    a_case_opens_its_own_failure(&dir, &mut browser);
    names_are_found_sorted_and_all_printed(&dir, &mut browser);
    browser.assert_quiet();
}

/// For `z3`, `hard/two` costs more and so comes first.
fn a_case_opens_its_own_failure(dir: &TestDir, browser: &mut Browser) {
    browser
        .open(&dir.path("out/index.html"), "")
        .eval("document.querySelectorAll('#most-failed .pick')[1].click()");
    browser.shows("a:focus", "z3").press(&["Enter"]).shows(".failure[open]", "easy/one");
    assert_eq!(browser.texts(".failure .body").len(), 1);

    browser.open(&dir.path("out/feedback/z3.html"), "");
    assert_eq!(
        printed(browser, "[...document.querySelectorAll('.diff')].filter(e => e.checkVisibility()).length"),
        2
    );
    assert_eq!(
        printed(browser, "getComputedStyle(document.querySelector('.diff .actual')).printColorAdjust"),
        "exact"
    );
    assert_eq!(browser.texts(".failure .body").len(), 1);
}

fn names_are_found_sorted_and_all_printed(dir: &TestDir, browser: &mut Browser) {
    let names = [
        "Łukasz Example",
        "Søren Example",
        "Đặng Example",
        "Weiß Example",
        "O'Brien Example",
        "Abel Example",
    ];
    redraw(dir, |results| {
        let like = |number: usize| {
            let mut marked = results["submissions"][0].clone();
            marked["id"] = json!(format!("s{number:03}"));
            marked["student"] = json!({"name": names.get(number)});
            marked
        };
        results["submissions"] = (0..300).map(like).collect();
    });
    browser.open(&dir.path("again/incomplete/index.html"), "").press(&["/"]);
    for (number, typed) in ["lukasz", "soren", "dang", "weiss", "o’brien"].into_iter().enumerate() {
        assert_eq!(browser.press(&["Escape"]).type_in(typed).texts(IDS), [format!("s00{number}")]);
    }
    browser.press(&["Escape"]).tab_to("th:nth-child(2) button").press(&["Enter"]);
    assert_eq!(browser.texts(IDS)[..7], ["s005", "s002", "s000", "s004", "s001", "s003", "s006"]);

    let rows_in_view =
        "(({offsetHeight, scrollHeight}) => offsetHeight >= scrollHeight)(document.querySelector('.scroll'))
        && document.querySelectorAll('#table tbody tr').length";
    assert_eq!(printed(browser, rows_in_view), 300);
    assert_eq!(browser.texts(IDS).len(), 100);
}

/// Prints the page, and gives what `expression` was at that moment.
fn printed(browser: &mut Browser, expression: &str) -> serde_json::Value {
    browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
    browser.eval(&format!(
        "addEventListener('beforeprint', () => window.onPaper = {expression}, {{once: true}})"
    ));
    browser.call("Page.printToPDF", json!({}));
    browser.call("Emulation.setEmulatedMedia", json!({"media": ""}));
    browser.eval("window.onPaper")
}
