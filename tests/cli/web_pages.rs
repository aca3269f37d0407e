//! The browser driver: confinement, limits, virtual time, finding and serving a page, and pictures.
//!
//! Most pages here show no game. They tell what they found by throwing an error, which the failure quotes.

use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};

use crate::settings::{Setting, every_setting};
use crate::support::{Run, TestDir, files_under, repo, verdicts};

const CHECK: &str = "check suite --submission work";

/// A suite with one case, and a submission with this page.
fn with_page(keys: &str, page: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", format!("game: tetris-web\n{keys}"))
        .write("suite/gravity/falls/case.yaml", "rule: falls\n")
        .write("suite/gravity/falls/input.txt", "")
        .write("work/index.html", page);
    dir
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(repo(&format!("tests/fixtures/web-pages/{name}.html"))).unwrap()
}

fn reaches_nothing(setting: Setting) {
    let (stream, datagrams) = std::iter::repeat_with(|| TcpListener::bind("127.0.0.1:0").unwrap())
        .find_map(|stream| UdpSocket::bind(stream.local_addr().unwrap()).ok().map(|socket| (stream, socket)))
        .unwrap();
    let dir = with_page("", "");
    let page = fixture("reaches-out").replace("PORT", &stream.local_addr().unwrap().port().to_string());
    dir.write("secret.js", "got.push('the secret')")
        .write("work/index.html", page.replace("SECRET", dir.path("secret.js").to_str().unwrap()));
    Run::of(setting.command(&dir, CHECK)).exits(1).says("made 10 attempts, and got []");
    stream.set_nonblocking(true).and_then(|()| datagrams.set_nonblocking(true)).unwrap();
    assert_eq!(stream.accept().unwrap_err().kind(), ErrorKind::WouldBlock, "{setting:?}");
    assert_eq!(datagrams.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock, "{setting:?}");
}

#[test]
fn with_no_sandbox_a_page_still_reaches_no_listener_and_no_file() {
    reaches_nothing(Setting { mode: "off", other_user: None });
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_page_reaches_nothing_in_any_mode_as_any_user() {
    every_setting().into_iter().for_each(reaches_nothing);
}

#[test]
fn an_endless_loop_is_a_timeout_that_names_its_function() {
    let dir = with_page("limits: {cpu: 500ms}", "<script src=game.js></script>");
    dir.write(
        "work/game.js",
        "const next = (n) => n + 1;\nfunction spin() {\n  for (let n = 0; ; ) n = next(n) % 7;\n}\nspin();",
    );
    dir.expect("timeout").says("stopped responding, in the code that starts at game.js, line 2");
}

#[test]
fn a_page_that_fills_its_heap_meets_the_memory_limit() {
    let page = "<script>const all = []; while (all.length < 400) all.push(Array(1 << 17).fill(0.5))</script>";
    with_page("limits: {memory: 64MiB, cpu: 20s}", page).expect("memory-limit");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn memory_outside_the_heap_and_endless_dialogs_and_reloads_are_stopped() {
    let buffers =
        "const all = []; while (all.length < 28) all.push(new Uint8Array(64 << 20).fill(1)); while (all);";
    for (script, cpu, verdict) in [
        (buffers, 20, "memory-limit"),
        ("while (true) alert('again')", 1, "timeout"),
        ("setTimeout(async () => { while (true) await null }, 50)", 1, "timeout"),
        ("location.reload()", 2, "needs-review"),
    ] {
        with_page(&format!("limits: {{cpu: {cpu}s}}"), &format!("<script>{script}</script>")).expect(verdict);
    }
}

#[test]
fn dialogs_are_answered_and_a_page_that_leaves_is_stopped() {
    let page =
        "<script>alert(1); if (confirm(2)) location = `http://elsewhere.invalid/${prompt(3, 'go')}`</script>";
    let dir = with_page("", page);
    let (run, marked) = dir.check("--sandbox landlock");
    run.says("left the game for http://elsewhere.invalid/go");
    assert_eq!(verdicts(&marked), ["needs-review"]);
}

#[test]
fn time_is_virtual_and_files_come_in_the_order_asked_for() {
    let dir = with_page("", &fixture("time-and-order"));
    let picture = |padding: usize| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'>{}</svg>", " ".repeat(padding))
    };
    dir.write("work/large.svg", picture(1 << 18))
        .write("work/small.svg", picture(0))
        .write("work/later.js", "export const word = 'imported';");
    let run = dir.expect("needs-review");
    run.says("index.html, line 7: Error: after 30 frames: 500 ms, 500 ms, 5 ticks, large,small,fetched, imported, false")
        .says("the box is half way")
        .says("chance gives 0.9798691663891077 at 1700000000000")
        .says("the page asked for Later.js, and was given later.js");
}

#[test]
fn dropping_unseen_frames_changes_no_pixel() {
    with_page("", &fixture("draws-in-many-ways"))
        .expect("needs-review")
        .says("red pixels: 48 48 408 48 56 56");
}

#[test]
fn a_missing_library_goes_to_a_person_until_the_suite_gives_it() {
    let address = "https://cdn.invalid/helper/2.1/Helper.min.js?v=3";
    let page = format!(
        "<script src='{address}' integrity='sha256-AAAA' crossorigin></script>\n<script>help()</script>"
    );
    let dir = with_page("", &page);
    dir.expect("needs-review")
        .says(&format!("needs a script from another site: {address}"))
        .says("index.html, line 2: ReferenceError: help is not defined");

    dir.write("suite/suite.yaml", "game: tetris-web\nlibraries:\n  '*/helper*.js': lib/helper.js\n");
    dir.run(CHECK).exits(2).says("suite.yaml:3").says("there is no file `lib/helper.js`");
    dir.write("suite/lib/helper.js", "function help() { throw Error('it was given') }");
    dir.run("pack student suite --out copy").exits(0);
    dir.run("check copy --submission work").says("line 2: Error: it was given").never_says("another site");
}

#[test]
fn the_game_is_found_among_other_pages_with_the_packages_that_it_loads() {
    let dir = with_page("", "<p>See the folder client.</p>");
    let game = "<canvas></canvas><script src='/node_modules/used/main.js'></script><script src='JS\\Game.js'></script>";
    dir.write("work/client/tetris.html", game)
        .write("work/client/js/game.js", "onkeydown = null;\nthrow Error(`the game ran with ${used}`)")
        .write("work/lib/demo/index.html", "<canvas></canvas><script>onkeydown = null</script>")
        .write("work/node_modules/used/main.js", "const used = 'its package';")
        .write("work/node_modules/unused/index.html", game);
    dir.expect("needs-review")
        .says("the page that was marked is client/tetris.html")
        .says("the game ran with its package")
        .says("left out, as tools made them: node_modules");
}

#[test]
fn a_person_chooses_between_two_games_and_looks_for_a_missing_one() {
    let dir = with_page("", "<p>Two versions.</p>");
    dir.write("work/one/index.html", "<script>1</script>").write("work/two/index.html", "<script>2</script>");
    dir.expect("needs-review").says("several pages may be the game (one/index.html, two/index.html)");
    dir.write("scripts/game.js", "");
    dir.run("check suite --submission scripts").exits(1).says("has no web page").says("It holds: game.js");
}

#[test]
fn without_a_browser_marks_are_withheld_and_the_cure_is_given() {
    let dir = with_page("", "");
    let run = |line: &str, name: &str, value: &str| {
        let mut command = dir.command(&line.split(' ').collect::<Vec<_>>());
        command.env_remove("PLAYMARK_BROWSER").env(name, value);
        Run::of(command)
    };
    run(CHECK, "PATH", "/nonexistent").exits(3).says("harness-error").says("sudo apt-get install chromium");
    run(CHECK, "PLAYMARK_BROWSER", "nonesuch").exits(3).says("PLAYMARK_BROWSER is set to `nonesuch`");
    run(CHECK, "PLAYMARK_BROWSER", "false").exits(3).says("false does not work on this machine");
}

#[test]
fn a_gradescope_autograder_installs_a_browser_and_tries_it() {
    let dir = with_page("", "");
    dir.write("small", "#!/bin/sh\n");
    dir.run("pack gradescope suite --out a.zip --binary small").exits(0).says("choose a larger container");
    let mut zip = zip::ZipArchive::new(std::fs::File::open(dir.path("a.zip")).unwrap()).unwrap();
    let setup = std::io::read_to_string(zip.by_name("setup.sh").unwrap()).unwrap();
    assert!(setup.contains("browser=chromium") && setup.contains("files=(index.html)"), "{setup}");
}

/// The picture files of a run, by name.
fn pictures(dir: &TestDir, out: &str) -> Vec<String> {
    let files = files_under(&dir.path(&format!("{out}/pictures")));
    let names = files.iter().map(|file| file.file_name().unwrap().to_str().unwrap().to_owned());
    names.filter(|name| name.ends_with(".png")).collect()
}

#[test]
fn pictures_outlast_the_cache_and_a_merge_and_those_of_hidden_cases_stay_hidden() {
    let dir = with_page("", "");
    let example = repo("examples/tetris-web/up-does-not-stop-falling");
    for file in files_under(example.as_ref()) {
        dir.write(
            &format!("class/z1/{}", file.strip_prefix(&example).unwrap().display()),
            std::fs::read(&file).unwrap(),
        );
    }
    dir.write("suite/gravity/falls/case.yaml", "rule: suspends\n").write("class/z2/notes.js", "");
    dir.run("grade suite class --out first --cache cache");
    let taken = pictures(&dir, "first");
    assert_eq!(taken.len(), 2);
    let (staff, results) = (dir.read("first/index.html"), dir.read("first/results.json"));
    assert!(taken.iter().all(|name| staff.contains(&format!("pictures/{name}"))));
    assert!(!results.contains("png") && !results.contains("picture"), "{results}");
    assert_eq!(dir.read("first/feedback/z1.html").matches("data:image/png;base64,iVBOR").count(), 2);
    assert!(dir.read("first/feedback/z1.txt").contains("pictures of the screen"));

    dir.run("grade suite class --out one --shard 1/2 --cache cache -v").says("reusing 1 stored result");
    dir.run("grade suite class --out two --shard 2/2 --cache cache");
    dir.run("report one two --out merged");
    assert_eq!(pictures(&dir, "merged"), taken);
    assert_eq!(dir.read("merged/results.json"), results);
    assert_eq!(dir.read("merged/feedback/z1.html"), dir.read("first/feedback/z1.html"));

    // The same run, as it would be stored had its case been hidden.
    let mut stored = dir.json("merged/results.json");
    let z1 = &mut stored["submissions"][0];
    (z1["cases"][0]["hidden"], z1["failures"][0]["hidden"]) = (true.into(), true.into());
    z1["hidden"] = serde_json::json!({"cases": 1, "passed": 0, "score": 0, "max": 1});
    dir.write("merged/results.json", stored.to_string()).run("report merged --out hidden");
    assert_eq!(pictures(&dir, "hidden"), taken);
    assert!(!dir.read("hidden/feedback/z1.html").contains("image/png"));
    assert!(!dir.read("hidden/feedback/z1.txt").contains("pictures"));

    // A regrade removes the pictures that no longer belong, and no other file.
    dir.write("first/pictures/mine.png", "");
    std::fs::remove_dir_all(dir.path("class/z1")).unwrap();
    dir.write("class/z1/notes.js", "").run("grade suite class --out first --cache cache");
    assert_eq!(pictures(&dir, "first"), ["mine.png"]);
}
