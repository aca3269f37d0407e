//! Runs the commands of the README and of each page of the manual, and follows their links.
//!
//! In a page, a block with `title="PATH"` is a file. Each line of an `sh` block must exit with 0, or as
//! its comment says. Each line of a `text` block straight after it must be in what those printed.

use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::support::{Run, TestDir, files_under, repo};

/// These need a person, or would build or test playmark itself. The last is an exhaustive test of its own.
const NOT_RUN: &[&str] =
    &["playmark play ", "playmark mark ", "scripts/test", "cargo install ", "cargo run --release -- audit "];

fn pages() -> Vec<PathBuf> {
    let docs = files_under(repo("docs").as_ref())
        .into_iter()
        .filter(|file| file.extension().is_some_and(|end| end == "md"));
    let pages: Vec<PathBuf> = [repo("README.md").into()].into_iter().chain(docs).collect();
    assert!(pages.len() > 1, "the manual was not found");
    pages
}

struct Block {
    info: String,
    text: String,
    follows_a_block: bool,
}

fn blocks(page: &str) -> Vec<Block> {
    let (mut blocks, mut end) = (Vec::new(), 0);
    for (event, range) in Parser::new(page).into_offset_iter() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
            let lines: Vec<&str> = page[range.clone()].lines().collect();
            let text = lines[1..lines.len() - 1].iter().map(|line| format!("{line}\n")).collect();
            blocks.push(Block {
                info: info.to_string(),
                text,
                follows_a_block: page[end..range.start].trim().is_empty(),
            });
            end = range.end;
        }
    }
    blocks
}

/// A checkout, and the files that a page takes its reader to have.
fn dir_for(page: &str) -> TestDir {
    let dir = TestDir::new();
    std::fs::create_dir(dir.path("cases")).unwrap();
    let makes_suites = matches!(page, "starting-a-suite.md" | "importing.md");
    for suite in Path::new(&repo("cases")).read_dir().unwrap().map(Result::unwrap).filter(|_| !makes_suites) {
        std::os::unix::fs::symlink(suite.path(), dir.path("cases").join(suite.file_name())).unwrap();
    }
    std::os::unix::fs::symlink(repo("examples"), dir.path("examples")).unwrap();
    let program = std::fs::read(repo("examples/freefall/correct/freefall.c")).unwrap();
    let download = |names: &[&str]| {
        let members: Vec<_> = names.iter().map(|&name| (name.into(), program.clone())).collect();
        dir.write_members("submissions.zip", &members);
    };
    match page {
        "classes.md" => {
            download(&["exampleada_LATE_4471_990213_freefall.c", "examplebo_4472_990214_freefall.c"])
        }
        "marking-a-class.md" => {
            download(&["z123.c", "z124.c", "z125.c", "z126.c"]);
            dir.write(
                "times.csv",
                "student,time\n".to_owned()
                    + &["3", "4", "5", "6"].map(|last| format!("z12{last},2020-07-13 09:00\n")).concat(),
            )
            .write("extensions.csv", "student,extension\nz123,48h\n")
            .write("exported.csv", "id,mark\nz123,\nz124,\nz125,\nz126,\n");
        }
        "sharding.md" => {
            dir.write("class/z123/freefall.c", &program).write("class/z124/freefall.c", &program);
        }
        "importing.md" => {
            dir.write("lab03/tests.txt", "files=double.c\nfirst stdin='2' expected_stdout='4'\n")
                .write("problems/hello/problem.yaml", "name: Hello");
            for name in ["problems/hello/data/sample/1", "problems/hello/data/secret/1", "old-tests/1"] {
                dir.write(&format!("{name}.in"), "2\n").write(&format!("{name}.ans"), "4\n");
            }
        }
        _ => {}
    }
    dir
}

fn run(dir: &TestDir, line: &str, cache: &Path) -> Run {
    // The pages mark the same examples over and over, so they share one cache.
    // The guide's searches are cut short, and exhaustive tests run them in full.
    let shim = r#"playmark() {
        case "$1 $2" in
            "check "* | "grade "*) set -- "$@" --cache "$CACHE" ;;
            "hunt cases/sokoban" | "audit cases/sokoban") set -- "$@" --scripts 60 ;;
        esac
        command playmark "$@"
    }"#;
    let mut bash = Command::new("bash");
    bash.args([
        "-o",
        "pipefail",
        "-c",
        &format!("{shim}\n{}", line.replace("cargo run --release --", "playmark")),
    ]);
    for (name, value) in dir.command(&[]).get_envs() {
        match value {
            Some(value) => bash.env(name, value),
            None => bash.env_remove(name),
        };
    }
    bash.current_dir(dir.path("")).env("CACHE", cache);
    Run::of(bash)
}

#[test]
fn every_command_in_the_manual_runs_and_prints_what_the_page_says() {
    let (cache, mut commands) = (TestDir::new(), 0);
    for page in pages() {
        let name = page.file_name().unwrap().to_str().unwrap();
        let (dir, mut printed) = (dir_for(name), None::<Run>);
        let blocks = blocks(&std::fs::read_to_string(&page).unwrap());
        // A reference page may show a sheet after the command that takes it.
        for block in blocks.iter().filter(|block| block.info.starts_with("csv title=")) {
            dir.write(block.info["csv title=".len()..].trim_matches('"'), &block.text);
        }
        for Block { info, text, follows_a_block } in blocks {
            let before = printed.take().filter(|_| follows_a_block);
            if let Some((_, title)) = info.split_once("title=") {
                dir.write(title.trim_matches('"'), text);
            } else if let ("text", Some(before)) = (&*info, before) {
                for part in
                    text.lines().flat_map(|line| line.split("...")).filter(|part| !part.trim().is_empty())
                {
                    assert!(before.times(part) > 0, "{name} shows `{part}`, but:\n{before}");
                }
            } else if info == "sh" {
                let mut all = Run { code: 0, stdout: String::new(), stderr: String::new() };
                for line in text
                    .replace("\\\n", "")
                    .lines()
                    .filter(|line| !NOT_RUN.iter().any(|start| line.starts_with(start)))
                {
                    let ran = run(&dir, line, &cache.path(""));
                    let expected =
                        line.split_once("# exits with ").map_or(0, |(_, code)| code.parse().unwrap());
                    assert_eq!(ran.code, expected, "{name}: {line}\n{ran}");
                    all.stdout += &(ran.stdout + &ran.stderr);
                    commands += 1;
                }
                printed = Some(all);
            }
        }
    }
    assert!(commands > 25, "only {commands} commands were found");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        heading
            .to_lowercase()
            .replace(' ', "-")
            .replace(|one: char| !one.is_alphanumeric() && !"-_".contains(one), "")
    };
    for page in pages() {
        for event in Parser::new_ext(&std::fs::read_to_string(&page).unwrap(), Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                continue;
            };
            let (file, part) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{page:?} links to {dest_url}");
            let has_heading = |text: String| {
                text.lines()
                    .any(|line| line.starts_with('#') && anchor(line.trim_start_matches(['#', ' '])) == part)
            };
            assert!(
                part.is_empty() || has_heading(std::fs::read_to_string(target).unwrap()),
                "{page:?} links to {dest_url}"
            );
        }
    }
}
