//! Which of the machine's programs a suite needs.

use std::path::Path;

use super::{Case, Suite};

impl Suite {
    /// The machine's programs that its own commands name.
    pub fn tools(&self) -> Vec<String> {
        let mut tools: indexmap::IndexSet<&str> = self.requires.iter().map(String::as_str).collect();
        tools.extend(self.builds.iter().flat_map(|line| commands_of(line)));
        let checker_builds = self.cases.iter().filter_map(|case| case.checker.as_ref()?.build.as_deref());
        tools.extend(checker_builds.flat_map(commands_of));
        for command in self.cases.iter().flat_map(Case::commands) {
            tools.extend(command.first().map(String::as_str));
            if command.first().is_some_and(|first| first == "env") {
                tools.extend(command[1..].iter().map(String::as_str).find(|word| !word.contains('=')));
            }
            if let [shell, flag, line, ..] = command
                && shell.ends_with("sh")
                && flag == "-c"
            {
                tools.extend(commands_of(line));
            }
        }
        tools
            .into_iter()
            .filter(|tool| !tool.contains('/') || Path::new(tool).is_absolute())
            .map(String::from)
            .collect()
    }
}

/// The first word of each command in a shell line.
fn commands_of(line: &str) -> impl Iterator<Item = &str> {
    let leads_in = |word: &&str| {
        word.contains('=') || ["if", "then", "else", "elif", "do", "!", "{", "exec", "env"].contains(word)
    };
    let commands = line.split(['\n', ';', '&', '|', '(', ')']);
    commands
        .filter_map(move |command| command.split_whitespace().find(|word| !leads_in(word)))
        .map(|word| word.trim_matches(['"', '\'']))
}
