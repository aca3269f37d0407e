//! What the server refuses, and what it keeps from the browser.

use serde_json::json;

use super::marker::Marker;
use super::{PROGRAM, SUITE, assert_has, assert_lacks, class_of, graded};

#[test]
fn a_request_without_the_secret_or_from_elsewhere_gets_nothing() {
    let dir = graded(&["z1"]);
    let ana = Marker::start(&dir, "out --as ana --port 0");
    let root = &ana.root;
    let (status, head, _) = ana.http(&format!("GET {root}"), "", "");
    assert_eq!(status, 200);
    for header in ["default-src 'none'", "frame-ancestors 'none'", "Referrer-Policy: no-referrer", "no-store"]
    {
        assert_has(&head, header);
    }
    let change =
        json!({"id": "t-1", "student": ana.row("z1")["handle"], "do": "comment", "text": "x"}).to_string();
    let wrong = format!("/{}/", "0".repeat(32));
    for (start, headers, status) in [
        ("GET /".to_owned(), "", 404),
        ("GET /results.json".into(), "", 404),
        (format!("GET {wrong}"), "", 404),
        (format!("GET {}/", &root[..20]), "", 404),
        (format!("POST {wrong}change"), "", 404),
        (format!("GET {root}results.json"), "", 404),
        (format!("GET {root}../roster.csv"), "", 404),
        (format!("GET {root}pictures/../../roster.csv"), "", 404),
        (format!("GET {root}pictures/%2e%2e%2f%2e%2e%2froster.csv"), "", 404),
        (format!("GET {root}{}", dir.path("roster.csv").display()), "", 404),
        (format!("GET {root}change"), "", 404),
        (format!("GET {root}"), "Host: elsewhere.invalid\r\n", 403),
        (format!("POST {root}change"), "Origin: http://elsewhere.invalid\r\n", 403),
        (format!("POST {root}change"), "Origin: http://127.0.0.1\r\n", 403),
        (format!("POST {root}change"), "Origin: null\r\n", 403),
    ] {
        let (found, _, body) = ana.http(&start, headers, &change);
        assert_eq!((found, &*body), (status, ""), "{start} {headers}");
    }
    assert_lacks(
        ana.post("view", &json!({"student": "../roster.csv", "file": "../../roster.csv"})).1,
        "id,mark",
    );
    assert_eq!(ana.try_change("z1", json!({"do": "comment", "text": "x".repeat(300_000)})).0, 413);
    assert_eq!(ana.http(&format!("POST {root}change"), "", "{").0, 400);
    ana.refuses("z1", json!({"do": "comment", "text": "x".repeat(20_001)}), "limit of 20000")
        .refuses("z1", json!({"do": "comment", "text": "x", "student": "z9"}), "not in the run")
        .refuses("z1", json!({"do": "comment", "line": "style", "item": "Nope"}), "no deduction `Nope`")
        .refuses("z1", json!({"do": "points", "line": "style", "points": "-1"}), "0 or more")
        .refuses(
            "z1",
            json!({"do": "adjust", "target": "total", "action": "add", "value": "1", "reason": " "}),
            "needs a reason",
        );
    assert!(!dir.path("out/marking").exists());

    dir.run(&format!("mark out --as ben --port {}", ana.port)).exits(2).says("give another --port");
    dir.run("mark out --as ../ana").exits(2).says("cannot be a marker's name");
    dir.run("mark out --as ana --only stlye").exits(2).says("did you mean `style`");
    dir.run("mark class --as ana").exits(2).says("no results.json");
}

#[test]
fn hidden_names_never_reach_the_browser() {
    let dir = class_of(SUITE, &[]);
    let folder = "class/Maxine Example_4471_assignsubmission_file_";
    let code = "// Author: M. E.\n// maxine wrote this; write to someone@example.org\nclass ExampleGame { int maximum; }\n";
    dir.write(&format!("{folder}/main.sh"), format!("{PROGRAM}echo by Maxine\n"))
        .write(&format!("{folder}/ExampleGame.java"), code);
    dir.write("class/Other Sample_4472_assignsubmission_file_/main.sh", PROGRAM);
    dir.run("grade suite class --out out").exits(0);
    let ana = Marker::start(&dir, "out --as ana --hide-names");
    let mut sent = ana.http(&format!("GET {}", ana.root), "", "").2;
    for row in ana.rows() {
        let tabs = ana.post("view", &json!({"student": row["handle"]})).1["student"]["tabs"].clone();
        for rest in tabs.as_str().unwrap().split("data-file=\"").skip(1) {
            sent += &ana
                .post("view", &json!({"student": row["handle"], "file": rest.split('"').next()}))
                .1
                .to_string();
        }
    }
    for name in ["Maxine", "maxine", "Example", "Sample", "4471", "M. E.", "someone@"] {
        assert_lacks(&sent, name);
    }
    for kept in ["▒▒▒Game.java", "maximum", "wrote this", "by ▒▒▒", "Student "] {
        assert_has(&sent, kept);
    }
    ana.post("names", &json!(false));
    assert_eq!(ana.row("4471")["name"], "Maxine Example");
}
