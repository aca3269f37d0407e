//! From opening the page to the student's feedback and the gradebook, with the keyboard alone.

use serde_json::{Value, json};

use super::marker::Marker;
use super::{SUITE, assert_has, assert_lacks, class_of, graded, result};
use crate::page::browser::Browser;

const MARKUP: &str = "<img src=x onerror=document.title=1></script><b>";
const SAVED: &str = "[aria-busy=false] #saving";

#[test]
fn a_class_is_marked_from_the_keyboard_and_reaches_the_feedback_and_the_gradebook() {
    let (dir, mut browser) = (class_of(SUITE, &["z1", "z2", "z3"]), Browser::start());
    dir.write("class/z1/<i onclick=x>.c", format!("int main(void) {{ return 0; }} /* {MARKUP} */\n"));
    std::fs::remove_file(dir.path("class/z3/main.sh")).unwrap();
    dir.write("class/z3/a/main.sh", "echo 1\n").write("class/z3/b/main.sh", "echo 2\n");
    dir.run("grade suite class --out out --gradebook roster.csv").exits(1).says("playmark mark out --as");
    let ana = Marker::start(&dir, "out --as ana");

    browser
        .visit(&ana.address)
        .shows("h1", "z1")
        .shows("#code", "factor=2")
        .shows("#progress", "0 of 3 marked");
    browser.press(&["?"]).shows("#help", "Next unmarked").press(&["Enter"]);
    browser
        .press(&["j", "j", "j", "1"])
        .shows(".chosen + .note", "Magic numbers style −2")
        .shows("#total", "18 / 20");
    browser.press(&["2"]).shows("#total", "15 / 20").press(&["u"]).shows("#total", "18 / 20");
    browser.press(&["U"]).shows("#total", "15 / 20").press(&["x"]).shows("#total", "18 / 20");
    browser.press(&["]"]).shows("#tabs [aria-current=true]", "<i onclick=x>.c").shows("#code .c", MARKUP);
    assert_eq!(browser.texts("#code .k"), ["return"]);
    browser.press(&["j", "c"]).shows(".editor", "Save").type_in(&format!("{MARKUP} as in secret/big-one"));
    browser.press(&["Enter"]).shows(".listing .note", MARKUP);
    browser
        .press(&["C"])
        .shows(".editor", "Save")
        .type_in("Copied?")
        .press(&["Tab"])
        .eval("document.activeElement.click()");
    browser.press(&["Enter"]).shows("#general .note", "Copied? markers only");
    assert_eq!(browser.eval("document.querySelectorAll('img, i, .note b b').length"), 0);
    browser.press(&["r"]).shows("#code", "Points by group");

    // The keys do not wait for the page, and each must still reach the right student.
    browser.press(&["d", "1", "a"]).shows("#palette", "Too long").type_in("No tests").press(&["Enter"]);
    browser.shows("#item-dialog", "Points off").type_in("1.5").press(&["Enter"]).shows("#total", "16.5 / 20");
    browser.press(&["m"]).shows("form:focus-within", "/ 10").type_in("11").press(&["Enter"]);
    browser.shows("#toast", "more than the maximum of 10").press(&["d"]).shows("h1", "z3");
    browser.shows(".alerts", "This needs a person").shows("#tabs", "a/main.sh b/main.sh");
    browser
        .press(&["t"])
        .shows("form:focus-within", "Settle")
        .type_in("12")
        .press(&["Tab"])
        .type_in("Read by hand");
    browser.press(&["Enter"]).shows("#total", "12 / 20").shows("#progress", "3 of 3 marked");

    browser.eval("document.querySelector('[data-command=edit-item]').click()");
    browser.shows("#item-dialog", "2 students now");
    browser.type_in("1").press(&["Enter"]).shows("#rows", "z1 9 z2 7.5");
    browser.press(&["o"]).shows(".spreads", "ana 2 8.25 1.06").press(&["Enter"]);
    browser.press(&["P"]).shows("#toast", "a mark for 3 of 3");
    assert_eq!(dir.read("out/gradebook.csv"), "id,mark\nz1,19\nz2,17.5\nz3,12\n");
    // The one refusal.
    assert_eq!(browser.complaints().len(), 1);

    browser.visit(&format!("file://{}", dir.path("out/feedback/z1.html").display()));
    browser
        .shows(".mark", "19 / 20")
        .shows(".working", "-1 Magic numbers")
        .shows(".commented", "read number");
    browser.shows("[data-line='3'] ~ .note", "Magic numbers style -1 Name each number.");
    browser.shows(".listing .note", &format!("{MARKUP} as in [...]"));
    assert_eq!(browser.eval("document.querySelectorAll('img').length"), 0);
    assert_eq!(browser.complaints(), Vec::<Value>::new());
    ana.stop().exits(0).never_says("Published");
    let text = dir.read("out/feedback/z1.txt");
    assert_has(&text, "  main.sh, line 3: factor=2\n    Magic numbers (style -1)\n    Name each number.\n");
    for secret in ["Copied", "big-one", "No tests", "z3"] {
        assert_lacks(&text, secret);
        assert_lacks(dir.read("out/feedback/z1.html").split("<body>").last().unwrap(), secret);
    }
    assert_has(dir.read("out/feedback/z3.txt"), "Read by hand");
}

#[test]
fn nothing_is_lost_to_a_closed_tab_a_failed_save_or_a_killed_server() {
    let (dir, mut browser) = (graded(&["z1", "z2"]), Browser::start());
    let ana = Marker::start(&dir, "out --as ana");
    browser
        .visit(&ana.address)
        .shows("h1", "z1")
        .press(&["j", "j", "c"])
        .shows(".editor", "Save")
        .type_in("Half a");
    let closing = browser.new_tab();
    let second = browser.switch_to(closing);
    browser.call("Page.close", json!({}));
    browser.switch_to(second);
    browser.visit(&ana.address).shows("[data-line='2'] + .editor", "Save");
    browser
        .press(&["d"])
        .shows("#toast", "Save or discard")
        .press(&["End"])
        .eval("document.activeElement.setSelectionRange(6, 6)");
    browser.type_in(" thought").press(&["Enter"]).shows(".note", "Half a thought");

    let first = browser.new_tab();
    browser.visit(&ana.address).shows(".note", "Half a thought").press(&["2"]).shows("#total", "17 / 20");
    let second = browser.switch_to(first);
    browser.shows("#total", "17 / 20").shows(SAVED, "Saved");

    let file = dir.path("out/marking/ana.jsonl");
    std::fs::rename(&file, dir.path("out/marking/ana (copy).jsonl")).unwrap();
    std::fs::create_dir(&file).unwrap();
    browser.press(&["C"]).shows(".editor", "Save").type_in("Past a bad disk").press(&["Enter"]);
    browser
        .shows("#unsaved", "1 change is not saved")
        .shows("#unsaved", "ana.jsonl")
        .shows("#saving", "Not saved");
    std::fs::remove_dir(&file).unwrap();
    browser.shows("#general", "Past a bad disk").shows(SAVED, "Saved");

    let old_address = ana.address.clone();
    drop(ana);
    browser.press(&["C"]).shows(".editor", "Save").type_in("Past a kill").press(&["Enter", "d"]);
    browser.shows("#unsaved", "2 changes are not saved").shows("#unsaved", "Past a kill");
    let ana = Marker::start(&dir, "out --as ana");
    assert_ne!(ana.address, old_address);
    browser.switch_to(second);
    browser.visit(&ana.address).shows("#progress", "1 of 2 marked").shows(SAVED, "Saved");
    ana.stop().exits(0).says("a mark for 1 of 2");
    let z1 = result(&dir, "z1");
    let texts: Vec<&Value> =
        z1["comments"].as_array().unwrap().iter().map(|comment| &comment["text"]).collect();
    assert_eq!(
        (&z1["mark"], texts),
        (
            &json!(17),
            ["", "Past a bad disk", "Past a kill", "Half a thought"].map(Value::from).iter().collect()
        )
    );
}
