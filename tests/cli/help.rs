//! `--help`, the command reference that is made from it, and shell completion.

use std::process::Command;

use crate::support::{Run, TestDir, assert_snapshot};

/// The commands that `playmark PARENT --help` lists.
fn commands(dir: &TestDir, parent: &str) -> Vec<String> {
    let help = dir.run(&format!("{parent} --help")).exits(0).stdout.clone();
    let list = help
        .split_once("Commands:\n")
        .or(help.split_once("Formats:\n"))
        .map_or("", |(_, rest)| rest)
        .lines()
        .take_while(|line| !line.is_empty());
    let names = list
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name));
    names.map(|name| format!("{parent} {name}").trim().into()).collect()
}

#[test]
fn the_help_of_every_command_has_an_example() {
    let dir = TestDir::new();
    let top = commands(&dir, "");
    assert!(top.len() > 8, "{top:?}");
    for command in top.iter().cloned().chain(top.iter().flat_map(|parent| commands(&dir, parent))) {
        let help = dir.run(&format!("{command} --help")).exits(0).stdout.clone();
        let examples = help.split_once("\nExample").unwrap_or_else(|| panic!("{help}")).1;
        assert!(examples.contains(&format!("playmark {command}")), "{help}");
    }
}

#[test]
fn bash_completes_commands_flags_and_values() {
    let dir = TestDir::new();
    dir.write("playmark.bash", &dir.run("completions bash").exits(0).stdout);
    for (before, typed, expected) in
        [("", "gra", "grade"), ("grade", "--sha", "--shard"), ("check --sandbox", "la", "landlock")]
    {
        let script = format!(
            "source playmark.bash; COMP_WORDS=(playmark {before} {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _playmark playmark {typed} \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[@]}}\""
        );
        let mut bash = Command::new("bash");
        bash.args(["-c", &script]).current_dir(dir.path(""));
        assert_eq!(Run::of(bash).stdout.trim(), expected);
    }
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        dir.run(&format!("completions {shell}")).exits(0).says("baseline");
    }
}

#[test]
fn the_command_reference_is_up_to_date() {
    let dir = TestDir::new();
    let mut page = String::from(
        "# Commands\n\nEvery command, flag and exit code. This page is made from `playmark --help`. To change it, \
         edit the help texts in\n`src/cli/`, and run `SNAPSHOTS=overwrite cargo test --test cli command_reference`.\n",
    );
    let mut pending = vec![String::new()];
    while let Some(command) = pending.pop() {
        let mut help = dir.command(&command.split_whitespace().chain(["--help"]).collect::<Vec<_>>());
        help.env_remove("COLUMNS");
        page += &section(&command, &Run::of(help).exits(0).stdout);
        pending.extend(commands(&dir, &command).into_iter().rev());
    }
    assert_snapshot("docs/reference/commands.md", &page);
}

/// One command's `--help` as Markdown. The flags that every command takes are listed only for playmark itself.
fn section(command: &str, help: &str) -> String {
    let mut page = format!("\n## {}\n", if command.is_empty() { "playmark" } else { command });
    // A block starts with a line that is not indented, after a blank one.
    let mut blocks: Vec<String> = Vec::new();
    for paragraph in help.trim_end().split("\n\n") {
        match blocks.last_mut() {
            Some(block) if paragraph.starts_with(' ') => *block += &format!("\n{paragraph}"),
            _ => blocks.push(paragraph.into()),
        }
    }
    for block in &blocks {
        page += &match (block.strip_prefix("Usage: "), block.split_once(":\n")) {
            (Some(usage), _) => format!("\n```text\n{usage}\n```\n"),
            (_, Some((title, lines))) if title.starts_with("Example") => {
                format!("\n{title}:\n\n```text\n{}\n```\n", textwrap::dedent(lines))
            }
            (_, Some((title, lines))) => table(command, title, lines),
            _ => format!("\n{}\n", markdown(block)),
        };
    }
    page
}

fn table(command: &str, title: &str, lines: &str) -> String {
    let mut rows: Vec<(&str, String)> = Vec::new();
    for line in lines.lines() {
        let text = line.trim();
        let indent = line.len() - line.trim_start().len();
        if indent == 2 || (indent == 6 && text.starts_with("--")) {
            let (name, meaning) = text.split_once("  ").unwrap_or((text, ""));
            rows.push((name, meaning.trim().into()));
        } else {
            rows.last_mut().unwrap().1 += &format!(" {text}");
        }
    }
    let is_global = |name: &str| ["--color", "--verbose", "--help"].iter().any(|flag| name.contains(flag));
    rows.retain(|(name, _)| *name != "help" && (command.is_empty() || !is_global(name)));
    if rows.is_empty() {
        return String::new();
    }
    let heading = if title == "Exit codes" { "\n### Exit codes\n" } else { "" };
    let mut table = format!("{heading}\n| {title} | Meaning |\n|---|---|\n");
    for (name, meaning) in rows {
        let mut name = format!("`{}`", name.replace('|', "\\|"));
        if ["Commands", "Formats"].contains(&title) {
            name = format!(
                "[{name}](#{})",
                format!("{command} {}", name.trim_matches('`')).trim().replace(' ', "-")
            );
        }
        let meaning = meaning.split_whitespace().collect::<Vec<_>>().join(" ");
        let meaning = meaning.replace(" Possible values: - ", ". Values:\n").replace(" - ", "\n");
        table += &format!("| {name} | {} |\n", markdown(&meaning).replace('\n', "<br>"));
    }
    table
}

/// Escapes what Markdown would act on, outside backticks.
fn markdown(text: &str) -> String {
    let escape = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.replace('<', "&lt;").replace('*', "\\*").replace('|', "\\|"),
        _ => piece.into(),
    };
    text.split('`').enumerate().map(escape).collect::<Vec<_>>().join("`")
}
