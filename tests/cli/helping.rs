//! `--help` and shell completion.

use std::process::Command;

use crate::support::{Run, TestDir};

/// The commands that `playmark PARENT --help` lists.
fn commands(dir: &TestDir, parent: &str) -> Vec<String> {
    let help = dir.run(&format!("{parent} --help")).exits(0).stdout.clone();
    let list = help
        .split_once("Commands:\n")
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
